"""The page for someone who only reads: how good, where it fails and how far to trust that."""

import numpy as np

from ... import limits
from ...core import findings
from ...core.labels import display_width
from ...core.metrics import TOP
from ..draft import Chart, Draft, Page, Rule, lines, padded
from ..expressions import if_counted, if_valid, interval, say, title_or
from ..figures import HEADLINE, further
from ..tab import Tab
from ..workings import ranking, sentences
from . import status

_LAST = 8  # column H
_ONE_PAGE = 15  # classes
_PAGE_SHAPE = 7.6  # points of height on an A4 or Letter page, per character of width


def build(tab: Tab) -> Draft:
    sheet, words = tab.draft("report"), tab.text["report"]
    name = min(max(display_width(tab.longest_name) + 3, 24), 34)
    sheet.set_widths(name, name, max(11, len(f"{tab.metrics.total:,}") + 2), 12, 17, 11, 17, 10)
    sheet.cell(1, 1, tab.options.title or tab.text["title"], "title", title_or(tab.text["title"]), to=_LAST)
    sheet.heights[1] = 26 * lines(tab.options.title, sheet.width(1, _LAST) * 0.6) + 8
    _headline(sheet, tab, 2)
    _sentences(sheet, tab, 6)

    rows, suffix = min(tab.size, limits.REPORT_CLASSES), "" if ranking.lists_all(tab) else "_weakest"
    # A tall chart would push the mistakes off the first page, so it then follows them.
    chart, mistakes = (8, 11) if tab.size <= _ONE_PAGE else (TOP + 10, 8)
    sheet.heading(chart, words[f"chart{suffix}"].format(count=rows), to=_LAST)
    _chart(sheet, tab, chart + 1, rows)
    sheet.heading(mistakes, words["confusions"], to=4)
    _confusions(sheet, tab, mistakes + 1)
    _further(sheet, tab, mistakes)
    classes = TOP + 13
    sheet.heading(classes, words[f"classes{suffix}"].format(count=rows), to=_LAST)
    _classes(sheet, tab, classes + 1, rows)

    end = classes + rows + 1
    breaks = _page_breaks(sheet, [chart, classes, end + 1]) if tab.size > _ONE_PAGE else []
    sheet.page = Page(tall=int(tab.size <= _ONE_PAGE), area=sheet.area(1, 1, end, _LAST), breaks=breaks)
    return sheet


def _headline(sheet: Draft, tab: Tab, row: int) -> None:
    words, metrics = tab.text["report"], tab.metrics
    for (key, *_), (first, last) in zip(HEADLINE, ((1, 1), (2, 2), (3, 4), (5, 6), (7, 8)), strict=True):
        sheet.cell(row, first, tab.text["names"][key], "tile_label", to=last)
        sheet.cell(row + 1, first, getattr(metrics, key), "tile_value", if_valid(f"[{key}]"), to=last)
        caption, formula = words[key], ""
        if key == "accuracy":
            formula = if_valid(say(caption, range=interval("[accuracy_low]", "[accuracy_high]")))
            caption = caption.format(range=findings.interval(metrics.accuracy_low, metrics.accuracy_high))
        sheet.cell(row + 2, first, caption, "tile_caption", formula, to=last)
    sheet.heights |= {row: 22, row + 1: 34, row + 2: 20, row + 3: 6}


def _sentences(sheet: Draft, tab: Tab, row: int) -> None:
    text, words, width = tab.text, tab.text["sentences"], sheet.width(1, _LAST)
    # Rows cannot grow by formula, so they get room for whatever the sentences may become.
    name = max(tab.longest_name, "x" * 10, key=display_width)

    def longest(*keys: str) -> str:
        parts = dict.fromkeys(("correct", "total", "accuracy", "baseline", "recall", "precision", "share"), "000.0%")
        parts |= {"lead": words["weakest_tied"], "more": words["more"], "name": name, "other": name}
        return "\n".join(words[key].format(**parts, times=words["once"], items=10, least=10, count=100) for key in keys)

    value, formula = sentences.findings(tab)
    empty = text["feeds"][tab.feed.kind]["empty_report"]
    formula = if_valid(f"IF([total]=0,{say(empty)},{formula})", "[status]")
    area = sheet.cell(row, 1, value or empty, "findings", formula, to=_LAST)
    sheet.fit(row, width, value, longest("overall", "weakest", "mistake"), status.longest(text), scale=1.1)
    status.turn_red(sheet, text, area)

    live, fixed = sentences.caveats(tab), findings.about_sources(tab.feed.sources(tab), tab.matrix.origin.ignored, text)
    value, formula = sentences.joined(tab, list(live.values()), fixed)
    sheet.cell(row + 1, 1, value, "caveats", formula, to=_LAST)
    most = "\n".join([longest(*live), *fixed])
    sheet.fit(row + 1, width, value, most, scale=0.9)


def _chart(sheet: Draft, tab: Tab, row: int, classes: int) -> None:
    height = 64 + classes * (36 if classes <= 5 else 22 if classes <= _ONE_PAGE else 18)
    sheet.heights |= {row: height / 2, row + 1: height / 2}  # one row cannot be so tall
    series = {
        "shown_recall": tab.text["names"]["class_recall"],
        "shown_precision": tab.text["names"]["class_precision"],
    }
    sheet.chart = Chart(sheet.area(row, 1, row + 1, _LAST), "chart_name", series)


def _name_style(sheet: Draft, tab: Tab, rows: range, width: float) -> str:
    """Names that are long already wrap. One that is typed later shrinks to fit."""
    count = lines(tab.longest_name, width)
    sheet.heights |= dict.fromkeys(rows, sheet.line * count + 1)
    return "name_wrapped" if count > 1 else "name"


def _confusions(sheet: Draft, tab: Tab, row: int) -> None:
    names, words, metrics = tab.text["names"], tab.text["report"], tab.metrics
    sheet.across(row, 1, [names["actual"], words["taken_for"]], "column_left")
    sheet.across(row, 3, [names["count"], words["share"]], "column_right")
    style = _name_style(sheet, tab, range(row + 1, row + TOP + 1), sheet.width(1, 1))
    top, cells = metrics.top_confusions, metrics.top_cells
    columns = (
        (style, [each.actual for each in top], "[@top_actual]"),
        (style, [each.predicted for each in top], "[@top_predicted]"),
        ("table_count", cells.values, "[@top_count]"),
    )
    for column, (style, values, formula) in enumerate(columns, 1):
        sheet.down(row + 1, column, padded(values, TOP), style, formula)
    shares = padded(cells.values / metrics.actual_totals[cells.rows], TOP)
    share = 'IF([@top_count]="","",[@top_count]/INDEX([actual_totals],[@top_slot]))'
    sheet.down(row + 1, 4, shares, "table_rate", share, key="top_share")
    sheet.rules.append(Rule(sheet.area(row + 1, 1, row + TOP, 4, "top_confusions"), '[@top_share]=""', "unruled"))


def _further(sheet: Draft, tab: Tab, top: int) -> None:
    sheet.heading(top, tab.text["report"]["further"], first=5, to=_LAST)
    for row, (key, style, formula, _) in enumerate(further(tab.matrix.ordered), top + 2):
        sheet.cell(row, 5, tab.text["names"][key], "further_label", to=7)
        sheet.cell(row, _LAST, getattr(tab.metrics, key), f"further_{style}", if_counted(formula), key=key)


def _classes(sheet: Draft, tab: Tab, row: int, rows: int) -> None:
    names, metrics, indexes = tab.text["names"], tab.metrics, ranking.listed(tab)

    def add(column: int, heading: str, style: str, values: object, formula: str, key: str = "") -> None:
        to = 2 if column == 1 else 0
        sheet.cell(row, column, names[heading], "column_left" if to else "column_right", to=to)
        formula = f'IF([@listed]="","",{formula})'
        sheet.down(row + 1, column, padded(values, rows), style, formula, key=key, to=to)

    def pick(key: str) -> tuple[np.ndarray, str]:
        return getattr(metrics, key)[indexes], f"INDEX([{key}],[@listed])"

    style = _name_style(sheet, tab, range(row + 1, row + rows + 1), sheet.width(1, 2))
    add(1, "class", style, [tab.names[i] for i in indexes], "INDEX([name],[@listed])")
    add(3, "total", "table_count", *pick("actual_totals"))
    for column, key, shown in (4, "class_recall", "shown_recall"), (6, "class_precision", "shown_precision"):
        add(column, key, "table_rate", *pick(key), key=shown)
        (lows, low), (highs, high) = pick(f"{key}_low"), pick(f"{key}_high")
        add(column + 1, "range", "table_range", list(map(findings.interval, lows, highs)), interval(low, high))
    add(8, "class_f1", "table_rate", *pick("class_f1"))
    sheet.rules.append(Rule(sheet.area(row + 1, 1, row + rows, _LAST), '[@shown_recall]=""', "unruled"))


def _page_breaks(sheet: Draft, starts: list[int]) -> list[int]:
    """Break before each section that would not fit on the rest of its page."""
    page, used, breaks = _PAGE_SHAPE * sheet.width(1, _LAST), 0.0, []
    for start, end in zip([1, *starts], starts, strict=False):
        height = sum(sheet.heights.get(row, sheet.line + 2) for row in range(start, end))
        if used and used + height > page:
            used = 0
            breaks.append(start - 1)
        used += height
    return breaks

"""The page for someone who only reads: how good, where it fails and how far to trust that."""

import numpy as np

from ... import limits
from ...core import findings
from ...core.labels import display_width
from ...core.metrics import HEADLINE, SCORES, TOP
from ..expressions import if_valid, interval, say, title_or
from ..plan import Plan
from ..sheet import Chart, Page, Rule, Sheet, lines, padded
from ..workings import ranking, sentences, statistics
from . import status

_LAST = 8  # column H
_ONE_PAGE = 15  # classes
_PAGE_SHAPE = 7.6  # points of height on an A4 or Letter page, per character of width


def build(plan: Plan) -> Sheet:
    sheet, words = plan.sheet("report"), plan.text["report"]
    name = min(max(display_width(plan.longest_name) + 3, 24), 34)
    sheet.set_widths(name, name, max(11, len(f"{plan.metrics.total:,}") + 2), 12, 17, 11, 17, 10)
    sheet.cell(1, 1, plan.title or plan.text["title"], "title", title_or(plan.text["title"]), to=_LAST)
    sheet.heights[1] = 26 * lines(plan.title, sheet.width(1, _LAST) * 0.6) + 8
    _headline(sheet, plan, 2)
    _sentences(sheet, plan, 6)

    rows, suffix = min(plan.size, limits.REPORT_CLASSES), "" if ranking.lists_all(plan) else "_weakest"
    # A tall chart would push the mistakes off the first page, so it then follows them.
    chart, mistakes = (8, 11) if plan.size <= _ONE_PAGE else (TOP + 10, 8)
    sheet.heading(chart, words[f"chart{suffix}"].format(count=rows), to=_LAST)
    _chart(sheet, plan, chart + 1, rows)
    sheet.heading(mistakes, words["confusions"], to=4)
    _confusions(sheet, plan, mistakes + 1)
    _further(sheet, plan, mistakes)
    classes = TOP + 13
    sheet.heading(classes, words[f"classes{suffix}"].format(count=rows), to=_LAST)
    _classes(sheet, plan, classes + 1, rows)

    end = classes + rows + 1
    breaks = _page_breaks(sheet, [chart, classes, end + 1]) if plan.size > _ONE_PAGE else []
    sheet.page = Page(tall=int(plan.size <= _ONE_PAGE), area=sheet.area(1, 1, end, _LAST), breaks=breaks)
    return sheet


def _headline(sheet: Sheet, plan: Plan, row: int) -> None:
    words, metrics = plan.text["report"], plan.metrics
    for key, (first, last) in zip(HEADLINE, ((1, 1), (2, 2), (3, 4), (5, 6), (7, 8)), strict=True):
        sheet.cell(row, first, plan.text["names"][key], "tile_label", to=last)
        sheet.cell(row + 1, first, getattr(metrics, key), "tile_value", if_valid(f"[{key}]"), to=last)
        caption, formula = words[key], ""
        if key == "accuracy":
            formula = if_valid(say(caption, range=interval("[accuracy_low]", "[accuracy_high]")))
            caption = caption.format(range=findings.interval(metrics.accuracy_low, metrics.accuracy_high))
        sheet.cell(row + 2, first, caption, "tile_caption", formula, to=last)
    sheet.heights |= {row: 22, row + 1: 34, row + 2: 20, row + 3: 6}


def _sentences(sheet: Sheet, plan: Plan, row: int) -> None:
    text, words, width = plan.text, plan.text["sentences"], sheet.width(1, _LAST)
    # Rows cannot grow by formula, so they get room for whatever the sentences may become.
    name = max(plan.longest_name, "x" * 10, key=display_width)

    def longest(*keys: str) -> str:
        parts = dict.fromkeys(("correct", "total", "accuracy", "baseline", "recall", "precision", "share"), "000.0%")
        parts |= {"lead": words["weakest_tied"], "more": words["more"], "name": name, "other": name}
        return "\n".join(words[key].format(**parts, times=words["once"], items=10, least=10, count=100) for key in keys)

    value, formula = sentences.findings(plan)
    empty = text["report"]["empty_log" if plan.log_rows else "empty"]
    formula = if_valid(f"IF([total]=0,{say(empty)},{formula})", "[status]")
    area = sheet.cell(row, 1, value or empty, "findings", formula, to=_LAST)
    sheet.fit(row, width, value, longest("overall", "weakest", "mistake"), status.longest(text), scale=1.1)
    status.turn_red(sheet, text, area)

    value, formula = sentences.caveats(plan)
    sheet.cell(row + 1, 1, value, "caveats", formula, to=_LAST)
    keys = ["unequal", "few", "never", *["unfinished"] * bool(plan.log_rows)]
    most = "\n".join([longest(*keys), *findings.about_sources(plan.sources, text)])
    sheet.fit(row + 1, width, value, most, scale=0.9)


def _chart(sheet: Sheet, plan: Plan, row: int, classes: int) -> None:
    height = 64 + classes * (36 if classes <= 5 else 22 if classes <= _ONE_PAGE else 18)
    sheet.heights |= {row: height / 2, row + 1: height / 2}  # one row cannot be so tall
    series = {f"shown_{key}": plan.text["names"][key] for key in ("class_recall", "class_precision")}
    sheet.chart = Chart(sheet.area(row, 1, row + 1, _LAST), "chart_name", series)


def _name_style(sheet: Sheet, plan: Plan, rows: range, width: float) -> str:
    """Names that are long already wrap. One that is typed later shrinks to fit."""
    count = lines(plan.longest_name, width)
    sheet.heights |= dict.fromkeys(rows, sheet.line * count + 1)
    return "name_wrapped" if count > 1 else "name"


def _confusions(sheet: Sheet, plan: Plan, row: int) -> None:
    names, words, metrics = plan.text["names"], plan.text["report"], plan.metrics
    sheet.across(row, 1, [names["actual"], words["taken_for"]], "column_left")
    sheet.across(row, 3, [names["count"], words["share"]], "column_right")
    style = _name_style(sheet, plan, range(row + 1, row + TOP + 1), sheet.width(1, 1))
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


def _further(sheet: Sheet, plan: Plan, top: int) -> None:
    sheet.heading(top, plan.text["report"]["further"], first=5, to=_LAST)
    for row, (key, formula) in enumerate(statistics.further(plan).items(), top + 2):
        style = "further_score" if key in SCORES else "further_rate"
        sheet.cell(row, 5, plan.text["names"][key], "further_label", to=7)
        sheet.cell(row, _LAST, getattr(plan.metrics, key), style, formula, key=key)


def _classes(sheet: Sheet, plan: Plan, row: int, rows: int) -> None:
    names, metrics, indexes = plan.text["names"], plan.metrics, ranking.listed(plan)

    def add(column: int, heading: str, style: str, values: object, formula: str, key: str = "") -> None:
        to = 2 if column == 1 else 0
        sheet.cell(row, column, names[heading], "column_left" if to else "column_right", to=to)
        formula = f'IF([@listed]="","",{formula})'
        sheet.down(row + 1, column, padded(values, rows), style, formula, key=key, to=to)

    def pick(key: str) -> tuple[np.ndarray, str]:
        return getattr(metrics, key)[indexes], f"INDEX([{key}],[@listed])"

    style = _name_style(sheet, plan, range(row + 1, row + rows + 1), sheet.width(1, 2))
    add(1, "class", style, [plan.names[i] for i in indexes], "INDEX([name],[@listed])")
    add(3, "total", "table_count", *pick("actual_totals"))
    for column, key in (4, "class_recall"), (6, "class_precision"):
        add(column, key, "table_rate", *pick(key), key=f"shown_{key}")
        (lows, low), (highs, high) = pick(f"{key}_low"), pick(f"{key}_high")
        add(column + 1, "range", "table_range", list(map(findings.interval, lows, highs)), interval(low, high))
    add(8, "class_f1", "table_rate", *pick("class_f1"))
    sheet.rules.append(Rule(sheet.area(row + 1, 1, row + rows, _LAST), '[@shown_class_recall]=""', "unruled"))


def _page_breaks(sheet: Sheet, starts: list[int]) -> list[int]:
    """Break before each section that would not fit on the rest of its page."""
    page, used, breaks = _PAGE_SHAPE * sheet.width(1, _LAST), 0.0, []
    for start, end in zip([1, *starts], starts, strict=False):
        height = sum(sheet.heights.get(row, sheet.line + 2) for row in range(start, end))
        if used and used + height > page:
            used = 0
            breaks.append(start - 1)
        used += height
    return breaks

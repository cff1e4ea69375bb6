"""The page for someone who only reads: how good, where it fails and how far to trust that."""

from ... import limits
from ...core.labels import display_width
from ...figures.spelling import say
from ...model import findings
from ..draft import Chart, ColumnSpan, Draft, Page, lines
from ..expressions import if_valid, title_or
from ..sheets import status
from ..tab import Tab
from ..workings import ranking, sentences
from . import tables, tiles
from .tiles import LAST

_TEXT = 16  # columns, left of the chart
_ONE_PAGE = 15  # classes
# Caveats that can take the room of others.
_RARE = ("bad_settings", "left_out", "absent", "too_few")


def build(tab: Tab) -> Draft:
    sheet = tab.draft("report")
    title = tab.options.title
    small = tab.size <= _ONE_PAGE
    sheet.columns.append(ColumnSpan(1, LAST, 4))
    sheet.cell(1, 1, title or tab.text["title"], "title", title_or(tab.text["title"]), to=LAST)
    sheet.heights[1] = 26 * lines(title, sheet.width(1, LAST) * 0.6) + 8

    # What was asked for comes first. What was not stays blank until it is, which at the end leaves
    # no gap.
    optional = {tiles.targets: tab.options.targets, tiles.two_way: tab.options.positive}
    sections = [
        tiles.headline,
        *(section for section, asked in optional.items() if asked),
        _sentences,
    ]
    if small and len(tab.matrix.class_names) <= tables.MATRIX_CLASSES:
        sections.append(tables.matrix)
    sections += [tables.classes_and_mistakes, tiles.further]
    if not small:
        sections.append(_tall_chart)
    sections += [section for section, asked in optional.items() if not asked]

    row, breaks = 2, []
    for section in sections:
        if section is tiles.further and not small:  # these and the tall chart fill the second page
            breaks.append(row - 1)
        row = section(sheet, tab, row)
    sheet.page = Page(tall=int(small), area=sheet.area(1, 1, row - 1, LAST), breaks=breaks)
    return sheet


def _sentences(sheet: Draft, tab: Tab, row: int) -> int:
    """Rows cannot grow by formula, so they get room for what the sentences may become.

    The chart stands beside that.
    """
    text = tab.text
    words = tab.text["sentences"]
    small = tab.size <= _ONE_PAGE
    last = _TEXT if small else LAST
    width = sheet.width(1, last)
    name = max(tab.longest_name, "x" * 10, key=display_width)

    def longest(*keys: str) -> str:
        parts = dict.fromkeys(
            ("correct", "total", "accuracy", "baseline", "recall", "precision", "share"), "000.0%"
        )
        parts |= {
            "lead": words["weakest_tied"],
            "more": words["more"],
            "name": name,
            "other": name,
            "names": name,
        }
        return "\n".join(
            words[key].format(**parts, times=words["once"], items=10, least=10, count=100)
            for key in keys
        )

    sheet.heading(row, text["report"]["in_words"], to=last)
    value, formula = sentences.findings(tab)
    empty = text["feeds"][tab.feed.kind]["empty_report"]
    formula = if_valid(f"IF([total]=0,{say(empty)},{formula})", "[status]")
    area = sheet.cell(row + 1, 1, value or empty, "findings", formula, to=last)
    most = longest("overall", "weakest", "mistake").replace("\n", "\n\n")
    sheet.fit(row + 1, width, value, most, status.longest(text))
    status.turn_red(sheet, text, area)

    live = sentences.caveats(tab)
    fixed = findings.about_sources(tab.feed.sources(tab), tab.matrix.origin, text)
    value, formula = sentences.joined(tab, list(live.values()), fixed)
    sheet.cell(row + 2, 1, value, "caveats", formula, to=last)
    likely = [key for key, each in live.items() if each.value or key not in _RARE]
    sheet.fit(row + 2, width, value, "\n".join([longest(*likely), *fixed]), scale=0.82)
    if small:
        sheet.heading(row, text["report"]["chart"], first=last + 2, to=LAST)
        sheet.heights[row + 2] = max(
            sheet.heights[row + 2], 50 + 19 * tab.size - sheet.heights[row + 1]
        )
        _chart(sheet, tab, row + 1, last + 2)
    return row + 3


def _tall_chart(sheet: Draft, tab: Tab, row: int) -> int:
    classes = min(tab.size, limits.REPORT_CLASSES)
    wording = tab.text["report"]["chart" if ranking.lists_all(tab) else "chart_weakest"]
    sheet.heading(row, wording.format(count=classes), to=LAST)
    # One row cannot be so tall.
    sheet.heights |= dict.fromkeys((row + 1, row + 2), 32 + 7 * classes)
    _chart(sheet, tab, row + 1, 1)
    return row + 3


def _chart(sheet: Draft, tab: Tab, row: int, left: int) -> None:
    names = tab.text["names"]
    series = {"shown_recall": names["class_recall"], "shown_precision": names["class_precision"]}
    sheet.chart = Chart(sheet.area(row, left, row + 1, LAST), "chart_name", series)

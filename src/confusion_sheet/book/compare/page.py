"""The Compare sheet: the verdict, a row for each tab, a chart, and further tables."""

from collections.abc import Iterable, Sequence

from ...core import rounding
from ...core.labels import display_width
from ...core.stamps import END, LIST_HEADER, Stamp
from ...figures.differences import BETTER, CHANCE, WORSE
from ...model.findings import about_rows
from ...model.verdicts import VERDICT_KEYS
from ..draft import Chart, ColumnSpan, Draft, Page, Rule, lines
from ..expressions import NA, first_true, interval, say, signed, title_or
from ..scope import Area
from ..sheets import status
from ..tab import Tab
from ..workings.facts import hide_columns
from . import tables
from .fetching import PROBLEMS, State, worded
from .tab_list import TabList
from .tables import LAST

_FULL_NAME, STAMP = LAST + 1, LAST + 2  # columns
_TOP = LIST_HEADER + 1
_ONE_PAGE = 85  # rows


def build(lead: Tab, listing: TabList) -> Draft:
    sheet = lead.draft("compare")
    names = [tab.name for tab in listing.tabs]
    widest = max(map(display_width, [lead.longest_name, *names]))
    sheet.set_widths(min(max(widest + 3, 18), 34))
    sheet.columns.append(ColumnSpan(2, LAST, 9))
    sheet.columns.append(ColumnSpan(_FULL_NAME, _FULL_NAME, 36, hidden=not listing.renamed))
    hide_columns(sheet, STAMP, 4)
    sheet.cell(1, STAMP, str(Stamp(listing.comparison.kind, listing.rows, STAMP)), "working")
    sheet.hidden_rows.add(1)

    title = lead.options.title
    usual_title = listing.words["title"]
    sheet.cell(2, 1, title or usual_title, "title", title_or(usual_title), to=LAST)
    sheet.heights[2] = 26 * lines(title, sheet.width(1, LAST) * 0.6) + 8
    _headline(sheet, listing, 3)

    sheet.heights[LIST_HEADER] = listing.header_lines * sheet.line
    add_yellow(
        sheet, listing, 1, "tab_names", listing.each(names, None), "input_text", span="name_list"
    )
    _figures(sheet, listing)
    _words(sheet, listing)
    sheet.cell(_TOP + listing.rows, STAMP, END, "working")
    row = listing.add_own_cells(sheet, _TOP + listing.rows)

    chosen_rows = about_rows(listing.comparison.origin, lead.text)
    explanation = "\n".join([*chosen_rows, listing.words["how"], listing.words["reading"]])
    sheet.cell(row, 1, explanation, "help", to=LAST)
    sheet.fit(row, sheet.width(1, LAST), explanation, scale=0.9)
    _chart(sheet, listing, row + 1)

    sections = [tables.add_two_way, tables.add_classes]
    if not lead.options.positive:  # the two-way view is then blank, which at the end leaves no gap
        sections.reverse()
    row += 2
    for section in sections:
        row = section(sheet, listing, row + 1)

    sheet.cursor = (_TOP + len(names), 1)
    last = _FULL_NAME if listing.renamed else LAST
    sheet.page = Page(tall=int(row <= _ONE_PAGE), area=sheet.area(2, 1, row, last))
    return sheet


def by_verdict(wordings: dict[str, str], **parts: str) -> str:
    choices = [say(wordings[VERDICT_KEYS[verdict]], **parts) for verdict in (WORSE, CHANCE, BETTER)]
    return f"CHOOSE([@tab_verdict]+2,{','.join(choices)})"


def add_yellow(
    sheet: Draft,
    listing: TabList,
    column: int,
    key: str,
    values: Sequence[object],
    style: str,
    *,
    span: str,
) -> Area:
    """Its key is in hidden row 1. Formulas read it through `span`, a range with locked ends."""
    heading = "list_left" if style == "input_text" else "list_right"
    sheet.cell(1, column, key, "working")
    sheet.cell(LIST_HEADER, column, listing.words["columns"][key], heading)
    area = sheet.down(_TOP, column, values, style, key=key)
    sheet.area(LIST_HEADER, column, area.bottom + 1, column, span)
    return area


def add_figure(
    sheet: Draft,
    listing: TabList,
    columns: tuple[int, int],
    key: str,
    style: str,
    values: Iterable[object],
    formula: str,
) -> None:
    first, last = columns
    heading = "list_word" if style == "table_word" else "list_right"
    sheet.cell(LIST_HEADER, first, listing.words["columns"][key], heading, to=last)
    sheet.down(_TOP, first, listing.each(values), style, formula, key=key, to=last)


def _headline(sheet: Draft, listing: TabList, row: int) -> None:
    words = listing.words
    said = [
        listing.headline(),
        'IF([bad_positive]=0,"",CHAR(10)&[positive_message])',
        f'IF([positive_classes]=0,"",CHAR(10)&{say(words["see_misses"])})',
    ]
    problems = say(
        listing.text["matrix"]["problems"], count="[list_problems]", first="[list_message]"
    )
    instead = [("[list_problems]>0", problems), ("SUM([compared])=0", say(words["waiting"]))]
    value = "\n".join(listing.verdicts.main())
    area = sheet.cell(row, 1, value, "verdict", first_true(instead, "&".join(said)), to=LAST)
    room = "\n" * (listing.headline_lines - 1)
    sheet.fit(row, sheet.width(1, LAST), value + "\n", room, scale=1.1)
    status.turn_red(sheet, listing.text, area)


def _figures(sheet: Draft, listing: TabList) -> None:
    comparison = listing.comparison

    def add_own(
        columns: tuple[int, int], key: str, style: str, values: Iterable[object], formula: str
    ) -> None:
        if_good = f'IF(OR([@state]<>{State.GOOD},[list_moved]>0),"",{formula})'
        add_figure(sheet, listing, columns, key, style, values, if_good)

    add_own((2, 2), "tab_total", "table_count", comparison.tab_total, "[@items]")
    add_own((3, 3), "tab_accuracy", "table_key_rate", comparison.tab_accuracy, "[@own_accuracy]")
    ranges = [rounding.interval(*tab.metrics.ends("accuracy")) for tab in listing.tabs]
    add_own((4, 5), "tab_range", "table_range", ranges, interval("[@own_low]", "[@own_high]"))
    add_own(
        (6, 6),
        "tab_macro_f1",
        "table_rate",
        comparison.tab_macro_f1,
        listing.reach("[@prefix]", "macro_f1"),
    )

    gaps = comparison.tab_difference
    add_figure(sheet, listing, (7, 7), "tab_difference", "table_difference", gaps, "[@difference]")
    ends = {end: signed(f"[@tab_difference_{end}]") for end in ("low", "high")}
    span = f'IF([@compared]=0,"",{say(listing.words["span"], **ends)})'
    spans = map(listing.verdicts.span, range(len(listing.tabs)))
    add_figure(sheet, listing, (8, 9), "tab_span", "table_range", spans, span)

    figures = sheet.area(_TOP, 2, _TOP + listing.rows - 1, listing.word_column - 1, "tab_figures")
    sheet.rules.append(Rule(figures, f"[.tab_figures]={NA}", "faint"))


def _words(sheet: Draft, listing: TabList) -> None:
    """The verdict on each tab, or what is wrong with its row, and its full name."""
    words, verdicts = listing.words, listing.verdicts
    cases = [
        (f"[@row_state]={State.SPARE}", '""'),
        (f"[@row_state]>{State.GOOD}", worded(words["flags"], "[@row_state]")),
        ("[@items]=0", say(words["no_items"])),
    ]
    formula = first_true(cases, listing.word(by_verdict(words)))
    values = map(verdicts.word, range(len(listing.tabs)))
    add_figure(
        sheet, listing, (listing.word_column, LAST), "tab_word", "table_word", values, formula
    )
    add_figure(
        sheet,
        listing,
        (_FULL_NAME, _FULL_NAME),
        "tab_labels",
        "table_word",
        verdicts.names,
        "[@real_name]",
    )

    looks = {words["better"]: "right_1", words["worse"]: "wrong_0"}
    for state in PROBLEMS:
        looks[words["flags"][state.name.lower()]] = "problem"
    area = sheet.scope["tab_word"]._replace(right=LAST)
    for wording, look in looks.items():
        sheet.rules.append(Rule(area, f"[@tab_word]={say(wording)}", look))


def _chart(sheet: Draft, listing: TabList, row: int) -> None:
    sheet.heading(row, listing.words["chart"], to=LAST)
    sheet.heights[row + 1] = 190
    series = {key: listing.words["columns"][key] for key in ("tab_accuracy", "tab_macro_f1")}
    sheet.chart = Chart(sheet.area(row + 1, 1, row + 1, LAST), "listed_name", series, upright=True)

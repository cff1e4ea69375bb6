"""The Compare sheet: the verdict, a row for each tab, a chart, and each class by tab."""

from collections.abc import Iterable

import numpy as np

from ... import limits
from ...core import findings
from ...core.labels import display_width
from ...core.marks import END, LIST_HEADER, Mark
from ...core.verdicts import MODELS_SAID
from ..draft import Chart, Columns, Draft, Page, Rule, Validation, lines
from ..expressions import NA, interval, say, title_or
from ..sheets import status
from ..tab import Tab
from ..workings import steps
from . import sentences, testing, two_way
from .listing import BAND, Listing
from .reaching import PROBLEMS, State

_LAST, _LABEL, _MARK = 14, 15, 16  # columns
_TOP = LIST_HEADER + 1
_ONE_PAGE = 85  # rows


def build(lead: Tab, listing: Listing) -> Draft:
    sheet, words = lead.draft("compare"), listing.words
    widest = max(map(display_width, [lead.longest_name, *(tab.name for tab in listing.tabs)]))
    sheet.set_widths(min(max(widest + 3, 18), 34))
    sheet.columns.append(Columns(2, _LAST, 9))
    sheet.columns.append(Columns(_LABEL, _LABEL, 36, hidden=not listing.renamed))
    steps.hide_columns(sheet, _MARK, 4)
    sheet.cell(1, _MARK, str(Mark(listing.kind, listing.rows, _MARK)), "working")
    sheet.hidden_rows.add(1)

    sheet.cell(
        2, 1, lead.options.title or words["title"], "title", title_or(words["title"]), to=_LAST
    )
    sheet.heights[2] = 26 * lines(lead.options.title, sheet.width(1, _LAST) * 0.6) + 8
    _verdict(sheet, listing, 3)
    _entries(sheet, listing)
    _figures(sheet, listing)
    sheet.cell(LIST_HEADER, _LABEL, words["columns"]["tab_labels"], "list_word")
    sheet.down(_TOP, _LABEL, listing.each(listing.verdicts.names), "table_word", "[@real_name]")

    row = _TOP + listing.rows
    sheet.cell(row, _MARK, END, "working")
    if listing.kind == "models":
        sheet.heights[row] = 4
        _pair_origins(sheet, listing, row + 1)
        row += 2
    sheet.cell(row, 1, words["how"] + "\n" + words["reading"], "help", to=_LAST)
    sheet.fit(row, sheet.width(1, _LAST), words["how"] + "\n" + words["reading"], scale=0.9)
    _chart(sheet, listing, row + 1)
    if lead.options.positive:
        end = _classes(sheet, listing, two_way.add(sheet, listing, row + 3, _LAST) + 1)
    else:  # it stays blank until a class is marked, which at the end leaves no gap
        end = two_way.add(sheet, listing, _classes(sheet, listing, row + 3) + 1, _LAST)
    sheet.cursor = (_TOP + len(listing.tabs), 1)
    last = _LABEL if listing.renamed else _LAST
    sheet.page = Page(tall=int(end <= _ONE_PAGE), area=sheet.area(2, 1, end, last))
    return sheet


def _verdict(sheet: Draft, listing: Listing, row: int) -> None:
    value = "\n".join(listing.verdicts.main())
    area = sheet.cell(row, 1, value, "verdict", sentences.main(listing), to=_LAST)
    most = (
        min(listing.rows, MODELS_SAID + 2) if listing.kind == "models" else 5
    )  # lines that it may come to need
    sheet.fit(row, sheet.width(1, _LAST), value + "\n", "\n" * (most - 1), scale=1.1)
    status.turn_red(sheet, listing.text, area)


def _entries(sheet: Draft, listing: Listing) -> None:
    """The yellow columns.

    Each has its key in hidden row 1, and is read through a range with locked ends.
    """
    words, comparison = listing.words, listing.comparison

    def add(column: int, key: str, span: str, values: Iterable[object], style: str) -> None:
        sheet.cell(1, column, key, "working")
        sheet.cell(
            LIST_HEADER,
            column,
            words["columns"][key],
            "list_left" if style == "input_text" else "list_right",
        )
        area = sheet.down(_TOP, column, listing.each(values, None), style, key=key)
        sheet.area(LIST_HEADER, column, area.bottom + 1, column, span)
        if style == "input":
            errors = listing.text["matrix"]["count_title"], words["pair_error"]
            sheet.validations.append(Validation(area, "whole", str(limits.TOTAL - 1), *errors))

    add(1, "tab_names", "name_list", (tab.name for tab in listing.tabs), "input_text")
    if listing.kind == "models":
        add(
            10,
            "tab_fixed",
            "fixed_column",
            (None if np.isnan(n) else n for n in comparison.tab_fixed),
            "input",
        )
        add(
            11,
            "tab_broken",
            "broken_column",
            (None if np.isnan(n) else n for n in comparison.tab_broken),
            "input",
        )
    sheet.heights[LIST_HEADER] = (3 if listing.kind == "models" else 2) * sheet.line


def _pair_origins(sheet: Draft, listing: Listing, row: int) -> None:
    """The model that the two yellow numbers were counted against, and the counts that ours came
    with.
    """
    words, comparison = listing.words, listing.comparison
    sheet.cell(row, 1, words["against"], "footnote", to=9)
    area = sheet.cell(row, 10, listing.tabs[0].name, "input_tick", to=11)
    sheet.area(row, 9, row, 12, "against_row")
    sheet.validations.append(
        Validation(area, "list", "[tab_names]", words["against_title"], words["against_error"])
    )
    stored = {
        "stored_fixed": comparison.tab_fixed,
        "stored_broken": comparison.tab_broken,
        "stored_checksum": listing.checksums,
    }
    for column, (key, numbers) in enumerate(stored.items(), _MARK + 1):
        sheet.cell(1, column, key, "working")
        sheet.down(
            _TOP,
            column,
            listing.each((None if np.isnan(n) else n for n in numbers), None),
            "working",
            key=key,
        )


def _figures(sheet: Draft, listing: Listing) -> None:
    words, comparison, verdicts = listing.words, listing.comparison, listing.verdicts
    tabs = range(len(listing.tabs))

    def add(
        first: int, last: int, key: str, style: str, values: Iterable[object], formula: str
    ) -> None:
        heading = "list_word" if key == "tab_word" else "list_right"
        sheet.cell(LIST_HEADER, first, words["columns"][key], heading, to=last)
        sheet.down(_TOP, first, listing.each(values), style, formula, key=key, to=last)

    def if_good(formula: str) -> str:
        return f'IF(OR([@state]<>{State.GOOD},[list_moved]>0),"",{formula})'

    def if_items(formula: str) -> str:
        return if_good(f"IF([@items]=0,{NA},{formula})")

    ranges = (
        findings.interval(tab.metrics.accuracy_low, tab.metrics.accuracy_high)
        for tab in listing.tabs
    )
    difference = "ROUND([@right]/[@items]-[@other_right]/[@other_items],14)"
    add(2, 2, "tab_total", "table_count", comparison.tab_total, if_good("[@items]"))
    add(
        3,
        3,
        "tab_accuracy",
        "table_key_rate",
        comparison.tab_accuracy,
        if_items("[@right]/[@items]"),
    )
    add(4, 5, "tab_range", "table_range", ranges, if_items(interval("[@own_low]", "[@own_high]")))
    add(6, 6, "tab_macro_f1", "table_rate", comparison.tab_macro_f1, if_items(_macro_f1(listing)))
    add(
        7,
        7,
        "tab_difference",
        "table_difference",
        comparison.tab_difference,
        testing.if_compared(difference),
    )
    add(8, 9, "tab_span", "table_range", map(verdicts.span, tabs), sentences.span(listing))
    first = 10
    if listing.kind == "models":
        add(12, 12, "tab_p", "table_p", comparison.tab_p, testing.if_compared(testing.mid_p()))
        first = 13
    add(first, _LAST, "tab_word", "table_word", map(verdicts.word, tabs), sentences.word(listing))

    looks = {words["better"]: "right_1", words["worse"]: "wrong_0"}
    looks |= {words["flags"][state.name.lower()]: "problem" for state in PROBLEMS}
    for wording, look in looks.items():
        area = sheet.area(_TOP, first, _TOP + listing.rows - 1, _LAST)
        sheet.rules.append(Rule(area, f"[@tab_word]={say(wording)}", look))
    figures = sheet.area(_TOP, 2, _TOP + listing.rows - 1, first - 1, "tab_figures")
    sheet.rules.append(Rule(figures, f"[.tab_figures]={NA}", "faint"))


def _macro_f1(listing: Listing) -> str:
    averaged, f1 = listing.reach("[@prefix]", "averaged"), listing.reach("[@prefix]", "class_f1")
    return f"IF(SUM({averaged})=0,{NA},SUMIF({averaged},1,{f1})/SUM({averaged}))"


def _chart(sheet: Draft, listing: Listing, row: int) -> None:
    columns = listing.words["columns"]
    sheet.heading(row, listing.words["chart"], to=_LAST)
    sheet.heights[row + 1] = 190
    series = {"tab_accuracy": columns["tab_accuracy"], "tab_macro_f1": columns["tab_macro_f1"]}
    sheet.chart = Chart(sheet.area(row + 1, 1, row + 1, _LAST), "listed_name", series, upright=True)


def _classes(sheet: Draft, listing: Listing, row: int) -> int:
    """Gives the last row."""
    words = listing.words
    sheet.heading(row, words["classes"], to=_LAST)
    value = listing.verdicts.extremes()
    sheet.cell(row + 1, 1, value, "plain_text", sentences.extremes(listing), to=_LAST)
    sheet.fit(row + 1, sheet.width(1, _LAST), value, "\n")
    row += 2
    for key in "class_recall", "class_precision":
        for start in range(0, listing.rows, BAND):
            _class_names(sheet, listing, row)
            _class_table(sheet, listing, row, range(start, min(start + BAND, listing.rows)), key)
            row += listing.size + 2
    return row - 1


def _class_names(sheet: Draft, listing: Listing, row: int) -> None:
    sheet.cell(row + 1, 1, listing.text["names"]["class"], "list_left")
    names = sheet.down(row + 2, 1, listing.tabs[0].names, "name", "[@lead_name]")
    sheet.rules.append(Rule(names, f'{names.cell(1).local()}=""', "unruled"))


def _class_table(sheet: Draft, listing: Listing, row: int, tabs: range, key: str) -> None:
    left = 2
    totals = "tab_actual" if key == "class_recall" else "tab_predicted"
    sheet.cell(row, left, listing.words["tables"][key], "subheading", to=left + 5)
    sheet.heights[row] = sheet.line + 6
    sheet.fit(
        row + 1, 9, *(listing.tabs[tab].name for tab in tabs if tab < len(listing.tabs)), scale=0.9
    )
    for column, tab in enumerate(tabs, left):
        number, name, values = tab + 1, "", [""] * listing.size
        if tab < len(listing.tabs):
            own = listing.tabs[tab]
            name = own.name
            values = np.where(
                np.equal(own.names, ""), "", getattr(own.metrics, key).astype(object)
            ).tolist()
        sheet.cell(row + 1, column, name, "list_right", f"[listed_name:{number}]")
        unused = f"[@tab_actual:{number}]+[@tab_predicted:{number}]=0"
        rate = f"IF({unused},{NA},[@tab_correct:{number}]/MAX([@{totals}:{number}],1))"
        formula = f'IF(OR([state:{number}]<>{State.GOOD},[@lead_name]=""),"",{rate})'
        sheet.down(row + 2, column, values, "table_rate", formula)
    table = sheet.area(row + 2, left, row + listing.size + 1, left + len(tabs) - 1)
    sheet.rules.append(Rule(table, f'{table.cell(1).local()}=""', "unruled"))
    sheet.rules.append(Rule(table, f"{table.cell(1).local()}={NA}", "faint"))

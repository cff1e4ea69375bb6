"""The lower tables of the Compare sheet, with a column for each tab. Each gives its last row."""

from collections.abc import Iterator

from ...figures.table import TWO_WAY
from ..draft import Draft, Rule
from ..expressions import NA, first_true, say
from ..scope import Area
from . import fetching
from .fetching import State
from .tab_list import BAND, TabList

LAST = BAND + 1  # column


def _bands(listing: TabList) -> Iterator[range]:
    """The indexes of the rows of the list, as many at a time as fit across the page."""
    for start in range(0, listing.rows, BAND):
        yield range(start, min(start + BAND, listing.rows))


def _unrule_blanks(sheet: Draft, area: Area) -> None:
    sheet.rules.append(Rule(area, f'{area.cell(1).local()}=""', "unruled"))


def add_classes(sheet: Draft, listing: TabList, row: int) -> int:
    sheet.heading(row, listing.words["classes"], to=LAST)
    extremes = listing.verdicts.extremes()
    sheet.cell(row + 1, 1, extremes, "plain_text", fetching.extremes(listing), to=LAST)
    sheet.fit(row + 1, sheet.width(1, LAST), extremes, "\n")
    row += 2
    for key in "class_recall", "class_precision":
        for band in _bands(listing):
            _class_table(sheet, listing, row, band, key)
            row += listing.size + 2
    return row - 1


def _class_table(sheet: Draft, listing: TabList, row: int, band: range, key: str) -> None:
    names = listing.each(tab.name for tab in listing.tabs)
    sheet.cell(row, 2, listing.words["tables"][key], "subheading", to=7)
    sheet.heights[row] = sheet.line + 6
    sheet.cell(row + 1, 1, listing.text["names"]["class"], "list_left")
    sheet.fit(row + 1, 9, *(names[index] for index in band), scale=0.9)
    _unrule_blanks(sheet, sheet.down(row + 2, 1, listing.tabs[0].names, "name", "[@lead_name]"))

    for column, index in enumerate(band, 2):
        number, values = index + 1, [""] * listing.size
        if index < len(listing.tabs):
            named = len(listing.comparison.class_names)
            values[:named] = getattr(listing.tabs[index].metrics, key)[:named].tolist()
        sheet.cell(row + 1, column, names[index], "list_right", f"[listed_name:{number}]")
        is_blank = f'OR([state:{number}]<>{State.GOOD},[@lead_name]="")'
        formula = f'IF({is_blank},"",{listing.reach_class(f"[prefix:{number}]", key)})'
        sheet.down(row + 2, column, values, "table_rate", formula)
    table = sheet.area(row + 2, 2, row + listing.size + 1, len(band) + 1)
    _unrule_blanks(sheet, table)
    sheet.rules.append(Rule(table, f"{table.cell(1).local()}={NA}", "faint"))


def add_two_way(sheet: Draft, listing: TabList, row: int) -> int:
    """It is blank until some class is positive."""
    is_shown = bool(listing.comparison.options.positive)

    def add(
        row: int, column: int, value: str | float, style: str, formula: str, to: int = 0
    ) -> None:
        if_shown = f'IF([positive_classes]=0,"",{formula})'
        sheet.cell(row, column, value if is_shown else "", style, if_shown, to=to)

    wording = listing.text["report"]["two_way"]
    heading = wording.format(names=listing.tabs[0].findings.positive_names) if is_shown else ""
    headings = [
        ("[bad_positive]>0", say(listing.text["sentences"]["bad_settings"])),
        ("[positive_classes]>0", say(wording, names="[positive_names]")),
    ]
    sheet.cell(row, 1, heading, "heading", first_true(headings, '""'), to=LAST)
    sheet.heights[row] = 28
    row += 1
    legend = listing.words["two_way_legend"]
    add(row, 1, legend, "help", say(legend), to=LAST)

    names = listing.each(tab.name for tab in listing.tabs)
    styles = {"missed": "table_count", "false_alarms": "table_count"}
    styles |= {figure.key: "table_rate" for figure in TWO_WAY}
    for band in _bands(listing):
        row += 1
        for column, index in enumerate(band, 2):
            add(row, column, names[index], "quiet_heading", f"[listed_name:{index + 1}]")
        _unrule_blanks(sheet, sheet.area(row + 1, 1, row + len(styles), len(band) + 1))
        for key, style in styles.items():
            row += 1
            label = listing.text["names"][key]
            add(row, 1, label, "name", say(label))
            values = listing.each(listing.comparison.figure(f"own_{key}"))
            for column, index in enumerate(band, 2):
                formula = f'IF([state:{index + 1}]={State.GOOD},[own_{key}:{index + 1}],"")'
                add(row, column, values[index], style, formula)
    return row

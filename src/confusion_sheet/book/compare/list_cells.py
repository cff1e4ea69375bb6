"""The yellow list of tabs, which stands beside the Compare page and is not printed."""

from collections.abc import Sequence

from ...core.labels import display_width
from ...core.stamps import END, LIST_HEADER, Stamp
from ...figures.spelling import say
from ..draft import Draft, Rule
from ..expressions import first_true
from ..scope import Area
from ..workings.facts import hide_columns
from .fetching import State, worded
from .tab_list import TabList

TOP = LIST_HEADER + 1
_PAGE_STEPS = 12  # hidden columns that are kept for the page


def add(sheet: Draft, listing: TabList, column: int) -> int:
    """Gives the first of the hidden columns that the page may use."""
    names = [tab.name for tab in listing.tabs]
    sheet.set_widths(3, min(max(*map(display_width, names), 16) + 3, 34), first=column - 1)
    yellow = listing.each(names, None)
    add_yellow(sheet, listing, column, "tab_names", yellow, "input_line", span="name_list")
    flags = column + 1 + listing.own_columns
    sheet.set_widths(*[11] * listing.own_columns, 22, first=column + 1)
    _add_flags(sheet, listing, flags)
    sheet.cell(2, column, listing.words["how"], "help_above")
    sheet.merges.append(sheet.area(2, column, 3, column + max(listing.own_columns, 1)))

    stamp = flags + 1
    sheet.cell(1, stamp, str(Stamp(listing.comparison.kind, listing.rows, stamp)), "working")
    sheet.cell(TOP + listing.rows, stamp, END, "working")
    sheet.hidden_rows.add(1)
    last = listing.add_own_cells(sheet, column + 1, stamp + 1 + _PAGE_STEPS)
    hide_columns(sheet, stamp, last - stamp + 1)
    return stamp + 1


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
    sheet.cell(1, column, key, "working")
    sheet.cell(LIST_HEADER, column, listing.words["columns"][key], "list_heading")
    area = sheet.down(TOP, column, values, style, key=key)
    sheet.area(LIST_HEADER, column, area.bottom + 1, column, span)
    return area


def _add_flags(sheet: Draft, listing: TabList, column: int) -> None:
    """What is wrong with a row."""
    words = listing.words
    cases = [
        (f"[@row_state]={State.SPARE}", '""'),
        (f"[@row_state]>{State.GOOD}", worded(words["flags"], "[@row_state]")),
        ("[@items]=0", say(words["no_items"])),
    ]
    values = listing.each(
        "" if items else words["no_items"] for items in listing.comparison.tab_total
    )
    area = sheet.down(TOP, column, values, "note", first_true(cases, '""'), key="tab_flag")
    is_a_problem = f'AND([@tab_flag]<>"",[@tab_flag]<>{say(words["no_items"])})'
    sheet.rules.append(Rule(area, is_a_problem, "problem"))

"""The report lies on a column of names and many narrow columns, which its cells span."""

from ...figures.calc import Calc, given
from ..draft import Draft, Rule
from ..tab import Tab

NAME_WIDTH = 19
FIRST, LAST = 2, 101  # of the narrow columns
HIDDEN = LAST + 2  # the first of six
BESIDE = HIDDEN + 6  # for yellow cells, which are not printed
NARROW_WIDTH = 0.93


def is_ready(tab: Tab) -> Calc:
    """Whether there are counts, and all are valid."""
    return given("[ready]", tab.metrics.total > 0)


def row_height(tab: Tab) -> float:
    """Few classes leave room for air, unless their rows may stay empty.

    Twenty must still fit a page at 8 points.
    """
    may_stay_empty = tab.size > 5 and not (tab.metrics.total and all(tab.names))
    return min(max(200 / tab.size, 12.5), 14.5 if may_stay_empty else 22)


def band(sheet: Draft, tab: Tab, row: int) -> None:
    """Colours a row of headings while its first has a text, and leaves a gap above it."""
    sheet.rules.append(Rule(sheet.area(row, 1, row, LAST), f'$A${row}<>""', "heading"))
    sheet.heights[row] = min(row_height(tab) + 2, 19)
    sheet.heights.setdefault(row - 1, row_height(tab) - 6)

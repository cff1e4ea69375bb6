"""What the sheets need to know about where a matrix's counts come from."""

from typing import NamedTuple

from ...core.origin import Source
from ..draft import Draft
from ..sheets.workings import Workings
from ..tab import Tab
from ..workings.sentences import Caveat
from ..workings.steps import Facts, Steps


class Checks(NamedTuple):
    """Further checks on the matrix tab."""

    columns: Steps
    facts: Facts
    problems: str = ""  # how many they find
    causes: tuple[tuple[str, str], ...] = ()  # a number that is above 0 after a problem, and its message


class Feed:
    kind: str  # of the tab's mark, and the key of its wording under [feeds]
    typed = False  # whether the counts are typed in
    name_formula = ""  # down column A, unless the names are typed in
    left_out_formula = ""  # likewise for the classes that stay out of the means

    def count_formula(self, tab: Tab, row: int) -> str:
        """The formula along one row of the matrix, from 0."""
        return ""

    def checks(self, sheet: Draft, tab: Tab, column: int) -> Checks:
        """`column` is where their own columns start."""
        raise NotImplementedError

    def caveats(self, tab: Tab) -> dict[str, Caveat]:
        return {}

    def sources(self, tab: Tab) -> list[Source]:
        return list(tab.matrix.origin.sources)

    def sheets(self, tab: Tab) -> list[Draft]:
        """Those that go right after the matrix."""
        return []

    def add_workings(self, workings: Workings, tab: Tab) -> None:
        pass

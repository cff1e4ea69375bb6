"""What the sheets need to know about where a matrix's counts come from."""

from typing import NamedTuple

from ...core.origin import Source
from ...figures.spelling import say
from ...text import Text
from ..draft import Draft
from ..tab import Tab
from ..workings.facts import FactColumns, Facts
from ..workings.sentences import Caveat


class Checks(NamedTuple):
    """Further checks on the matrix tab."""

    columns: FactColumns
    facts: Facts
    problems: str = ""  # how many they find
    # A number that is above 0 after a problem, and its message.
    causes: tuple[tuple[str, str], ...] = ()


class Feed:
    kind: str  # of the tab's mark, and the key of its wording under [feeds]
    typed = False  # whether the counts are typed in
    name_formula = ""  # down column A, unless the names are typed in
    left_out_formula = ""  # likewise for the classes that stay out of the means

    def wording(self, tab: Tab) -> Text:
        own: Text = tab.text["feeds"][self.kind]
        return own

    def count_formula(self, tab: Tab, row: int) -> str:
        """The formula along one row of the matrix, from 0."""
        return ""

    def checks(self, sheet: Draft, tab: Tab, column: int) -> Checks:
        """`column` is where their own columns start."""
        raise NotImplementedError

    def is_vouched(self, tab: Tab) -> bool:
        """Whether the tab says that its counts are right, though they look like a slip."""
        return False

    def status(self, tab: Tab) -> tuple[str, str]:
        """Its value and formula, once there are counts and all are valid."""
        valid = tab.text["matrix"]["valid"]
        return valid, say(valid)

    def add_entries(self, sheet: Draft, tab: Tab, row: int) -> int:
        """Further yellow cells under the summary, from `row` on.

        Gives the last row, which looks empty.
        """
        return row

    def caveats(self, tab: Tab) -> dict[str, Caveat]:
        return {}

    def sources(self, tab: Tab) -> list[Source]:
        return list(tab.matrix.origin.sources)


def only_here(tab: Tab, formula: str) -> str:
    """Pasted on another tab, the formula would be a link that dies on saving.

    There it gives text, which is flagged.
    """
    return f'IF([feed]="{tab.feed.kind}",{formula},{say(tab.text["matrix"]["paste_values"])})'

"""The tabs of a comparison, and the rows that list them on the Compare sheet."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ...core.addresses import letter
from ...core.labels import folded, match_key
from ...core.stamps import BLANK_GROUP
from ...errors import ConfusionSheetError
from ...figures.calc import Calc, given
from ...figures.spelling import say
from ...model.comparison import Comparison
from ...model.slips import checksum
from ...model.verdicts import verdicts_of
from ...text import Text
from ..draft import Draft
from ..feeds.typed import Typed
from ..scope import Scope
from ..tab import Tab

if TYPE_CHECKING:
    from ..assemble import Book

BAND = 13  # tabs that fit on one page
_NAME_LENGTH = 31  # Excel's limit, in UTF-16
_NOT_IN_NAMES = re.compile(r"[\\/?*:\[\]\x00-\x1f]|_(?=x[0-9A-Fa-f]{4}_)")
_RESERVED = ("History", "履歴")  # by Excel


class TabList:
    """What groups and models have in common. groups.py and models.py each fill in the rest."""

    rows: int  # of the list, some of them spare
    own_columns: int  # of yellow cells beside the names
    tabs_in_detail: int  # the most whose classes the page shows

    outer: Scope | None = None

    def __init__(self, comparison: Comparison, slots: list[str]) -> None:
        self.comparison = comparison
        self.slots = slots
        self.size = len(slots)
        self._check_fits()
        self.text = comparison.options.text()
        self.words = self.text["compare"] | self.text["compare"][comparison.kind]
        self.checksums = [checksum(matrix.metrics) for matrix in comparison.tabs.values()]

        self.tabs = self.make_tabs()
        self.verdicts = verdicts_of(comparison, self.text, [tab.metrics for tab in self.tabs])

    def book(self) -> "Book":
        raise NotImplementedError

    def most_tabs(self) -> int:
        raise NotImplementedError

    def make_tabs(self) -> list[Tab]:
        tabs = []
        names = tab_names(self.comparison.tab_names, self.text)
        for index, (real_name, matrix) in enumerate(self.comparison.tabs.items()):
            feed = self.feed(index)
            if real_name and names[index] != real_name:
                feed.full_name = real_name
            tabs.append(Tab(matrix, feed, self.slots, names[index]))
        return tabs

    def add_beside_page(self, sheet: Draft, column: int) -> int:
        """Gives the first of the hidden columns that the page may use."""
        from . import list_cells

        return list_cells.add(sheet, self, column)

    def unless_invalid(self, headline: str) -> str:
        wording = self.text["matrix"]["problems"]
        problems = say(wording, count="[list_problems]", first="[list_message]")
        return f"IF([list_problems]>0,{problems},{headline})"

    def feed(self, index: int) -> Typed:
        return Typed(is_compared=True)

    def different_items(self) -> Calc:
        over_tabs = "SUM" if self.comparison.adds_up else "MAX"
        return given(
            f"IF([list_problems]>0,0,{over_tabs}([items]))", self.comparison.different_items
        )

    def notes(self) -> list[Calc]:
        """For the foot of the page."""
        return self.verdicts.notes

    def add_own_cells(self, sheet: Draft, column: int, hidden: int) -> int:
        """What only this kind has in the list, and from column `hidden` on. Gives its last."""
        return hidden

    def each(self, values: Iterable[object], spare: object = "") -> list[Any]:
        """A value for each tab, then `spare` for each spare row."""
        return [*values, *[spare] * (self.rows - len(self.tabs))]

    def all(self, value: object, spare: object) -> list[Any]:
        return self.each([value] * len(self.tabs), spare)

    def reach(self, prefix: str, key: str) -> str:
        """A formula for an area of the tab with that prefix. All the tabs are laid out alike."""
        return f'INDIRECT({prefix}&"{self.tabs[0].scope[key].local()}")'

    def reach_class(self, prefix: str, key: str) -> str:
        """The same for one class's cell, in a run with a row for each class."""
        area = self.tabs[0].scope[key]
        return f'INDIRECT({prefix}&"{letter(area.left)}"&([#]+{area.top - 1}))'

    def _check_fits(self) -> None:
        tabs = len(self.comparison.tabs)
        most = self.most_tabs()
        if tabs > most:
            room = f"at most {most:,}" if most else "none"
            raise ConfusionSheetError(
                f"there are {tabs:,} {self.comparison.kind} of {self.size:,} classes, "
                f"and a workbook takes {room} of that size. "
                "The report command, or Comparison in Python, gives the figures of any number."
            )


def tab_names(names: Iterable[str], text: Text) -> list[str]:
    """Names that Excel allows for tabs, as like the real ones as may be."""
    blank = text["compare"]["blank"]
    taken = {folded(name) for name in (*_RESERVED, *BLANK_GROUP, *text["sheets"].values())}
    taken.remove(folded(text["sheets"]["matrix"]))  # a comparison has no sheet of that name
    safe = []
    for name in names:
        if not name:
            safe.append(blank)
            continue
        stem = _NOT_IN_NAMES.sub("-", match_key(name))
        candidate, number = _cut(stem, _NAME_LENGTH), 1
        while folded(candidate) in taken:
            number += 1
            candidate = f"{_cut(stem, _NAME_LENGTH - 6)} ({number})"
        taken.add(folded(candidate))
        safe.append(candidate)
    return safe


def _cut(name: str, length: int) -> str:
    return name.encode("utf-16-le")[: 2 * length].decode("utf-16-le", "ignore").strip("' ") or "-"

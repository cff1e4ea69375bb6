"""Turns positions into addresses.

Builders write formulas that name areas in brackets, much as an Excel table does. In the i-th cell of a run:

    [key]    the whole area, or its defined name    [@key]   its i-th row
    [.key]   its first cell, as a relative address  [|key]   its i-th column
    [key:3]  its third cell                         [#]      i, from 1
"""

import re
from collections.abc import Iterable
from itertools import repeat
from typing import NamedTuple

from ..core import metrics
from ..core.addresses import address, letter

LAST_ROW = 1_048_576
DEFINED_NAMES = frozenset(
    (*metrics.NAMES, "actual_totals", "predicted_totals", "input_problems", "log_actual", "log_predicted")
)
_FIELD = re.compile(r"\[([@|.#]?)(\w*)(?::(\d+))?\]")


class Area(NamedTuple):
    sheet: str
    top: int
    left: int
    bottom: int
    right: int

    def reference(self, *, lock: str = "$", seen_from: str = "") -> str:
        first, last = (f"{lock}{letter(column)}{lock}{row}" for row, column in (self[1:3], self[3:5]))
        return self.prefix(seen_from) + (first if first == last else f"{first}:{last}")

    def cell(self, nth: int) -> "Area":
        """The nth cell, from 1, in reading order."""
        down, across = divmod(nth - 1, self.right - self.left + 1)
        return Area(self.sheet, self.top + down, self.left + across, self.top + down, self.left + across)

    def local(self) -> str:
        return self.reference(lock="", seen_from=self.sheet)

    def prefix(self, seen_from: str) -> str:
        return "" if seen_from == self.sheet else f"'{self.sheet}'!"


class Layout(dict[str, Area]):
    """Every named area of a workbook."""

    def formulas(self, template: str, sheet: str, count: int = 1) -> list[str]:
        """The formula of each cell in a run of `count` cells on `sheet`."""
        pieces = _FIELD.split(template)
        parts: list[Iterable[str]] = [repeat(pieces[0], count)]
        for mark, key, nth, literal in zip(pieces[1::4], pieces[2::4], pieces[3::4], pieces[4::4], strict=True):
            field = (
                repeat(self[key].cell(int(nth)).reference(seen_from=sheet))
                if nth
                else self._field(mark, key, sheet, count)
            )
            parts += field, repeat(literal)
        return list(map("".join, zip(*parts, strict=False)))

    def defined_names(self) -> dict[str, str]:
        return {key: area.reference() for key, area in self.items() if key in DEFINED_NAMES}

    def _field(self, mark: str, key: str, sheet: str, count: int) -> Iterable[str]:
        if mark == "#":
            return map(str, range(1, count + 1))
        area = self[key]
        at = area.prefix(sheet)
        if mark == "@":
            left, right, rows = letter(area.left), letter(area.right), range(area.top, area.top + count)
            return [f"{at}${left}{r}" if left == right else f"{at}${left}{r}:${right}{r}" for r in rows]
        if mark == "|":
            top, bottom, columns = area.top, area.bottom, map(letter, range(area.left, area.left + count))
            return [f"{at}{c}${top}" if top == bottom else f"{at}{c}${top}:{c}${bottom}" for c in columns]
        if mark == ".":
            return repeat(at + address(area.top, area.left))
        if key in DEFINED_NAMES and area.sheet != sheet:  # on a copy of the sheet, a name would point back
            return repeat(key)
        return repeat(area.reference(seen_from=sheet))

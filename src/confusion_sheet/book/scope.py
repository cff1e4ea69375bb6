"""Turns named areas into addresses.

Builders write formulas that name areas in brackets, much as an Excel table does. In the i-th cell
of a run:

    [key]    the whole area, or its defined name    [@key]   its i-th row
    [.key]   its first cell, as a relative address  [|key]   its i-th column
    [key:3]  its third cell                         [@key:3] the third cell of its i-th row
    [#]      i, from 1                              [^]      the letter of column i + 1

An unknown key raises KeyError. The keys of statistics are defined in figures/, and the rest in
book/.
"""

import re
from collections.abc import Iterable
from itertools import repeat
from typing import NamedTuple

from ..core.addresses import address, letter
from ..figures import table as figures

LAST_ROW = 1_048_576
DEFINED_NAMES = frozenset(
    [
        *figures.names(),
        *figures.contrasts(),
        *(f"tab_{key}" for key in ("names", "total", "accuracy", "macro_f1", "kappa", "checksums")),
        *("actual_totals", "predicted_totals", "input_problems", "log_actual", "log_predicted"),
        *("log_answers", "log_group", "shown_model", "shown_group"),
    ]
)
_FIELD = re.compile(r"\[([@|.#^]?)(\w*)(?::(\d+))?\]")


class Area(NamedTuple):
    sheet: str
    top: int
    left: int
    bottom: int
    right: int

    def reference(self, *, lock: str = "$", seen_from: str = "") -> str:
        first = f"{lock}{letter(self.left)}{lock}{self.top}"
        last = f"{lock}{letter(self.right)}{lock}{self.bottom}"
        return self.prefix(seen_from) + (first if first == last else f"{first}:{last}")

    def local(self) -> str:
        return self.reference(lock="", seen_from=self.sheet)

    def prefix(self, seen_from: str) -> str:
        return "" if seen_from == self.sheet else sheet_prefix(self.sheet)

    def each_row(self, count: int, *, seen_from: str) -> list[str]:
        """References to so many rows of its columns, from its top down."""
        at = self.prefix(seen_from)
        left = letter(self.left)
        right = letter(self.right)
        rows = range(self.top, self.top + count)
        if left == right:
            return [f"{at}${left}{row}" for row in rows]
        return [f"{at}${left}{row}:${right}{row}" for row in rows]

    def each_column(self, count: int, *, seen_from: str) -> list[str]:
        at = self.prefix(seen_from)
        top = self.top
        bottom = self.bottom
        columns = map(letter, range(self.left, self.left + count))
        if top == bottom:
            return [f"{at}{column}${top}" for column in columns]
        return [f"{at}{column}${top}:{column}${bottom}" for column in columns]

    def cell(self, nth: int) -> "Area":
        """The nth cell, from 1, in reading order."""
        down, across = divmod(nth - 1, self.right - self.left + 1)
        return Area(
            self.sheet, self.top + down, self.left + across, self.top + down, self.left + across
        )


def sheet_prefix(name: str) -> str:
    return "'" + name.replace("'", "''") + "'!"


class Scope:
    """The named areas of one matrix tab, and of the sheets that describe it."""

    def __init__(self, outer: "Scope | None" = None) -> None:
        """A key that it lacks is looked up in the `outer` one, which alone has defined names."""
        self.areas: dict[str, Area] = {}
        self.outer = outer

    def __getitem__(self, key: str) -> Area:
        if self.outer and key not in self.areas:
            return self.outer[key]
        return self.areas[key]

    def define(self, key: str, area: Area) -> None:
        if key in self.areas:
            raise KeyError(f"{key} is both {self.areas[key].reference()} and {area.reference()}")
        self.areas[key] = area

    def defined_names(self) -> dict[str, str]:
        return {key: area.reference() for key, area in self.areas.items() if key in DEFINED_NAMES}

    def formulas(self, template: str, sheet: str, count: int = 1) -> list[str]:
        """The formula of each cell in a run of `count` cells on `sheet`."""
        parts: list[Iterable[str]] = []
        end = 0
        for field in _FIELD.finditer(template):
            parts += repeat(template[end : field.start()]), self._field(field, sheet, count)
            end = field.end()
        parts.append(repeat(template[end:], count))
        return list(map("".join, zip(*parts, strict=False)))

    def _field(self, field: re.Match[str], sheet: str, count: int) -> Iterable[str]:
        """What one bracket becomes in each cell of a run."""
        sign, key, nth = field.groups()
        if sign == "#":
            return map(str, range(1, count + 1))
        if sign == "^":
            return map(letter, range(2, count + 2))
        area = self[key].cell(int(nth)) if nth else self[key]
        if sign == "@":
            return area.each_row(count, seen_from=sheet)
        if sign == "|":
            return area.each_column(count, seen_from=sheet)
        if sign == ".":
            return repeat(area.prefix(sheet) + address(area.top, area.left))
        by_name = not nth and not self.outer and _goes_by_name(key, area, sheet)
        return repeat(key if by_name else area.reference(seen_from=sheet))


def _goes_by_name(key: str, area: Area, sheet: str) -> bool:
    if area.sheet == sheet:  # on a copy of its own sheet, a name would point back
        return False
    return key in DEFINED_NAMES and not key.startswith("false")  # `formulas` would read FALSE

"""Turns named areas into addresses.

Builders write formulas that name areas in brackets, much as an Excel table does. In the i-th cell
of a run:

    [key]    the whole area, or its defined name    [@key]   its i-th row
    [.key]   its first cell, as a relative address  [|key]   its i-th column
    [key:3]  its third cell                         [@key:3] the third cell of its i-th row
    [#]      i, from 1                              [^]      the letter of column i + 1

To find where a key is defined, search book/ for it in quotes.
"""

import re
from collections.abc import Iterable
from itertools import repeat
from typing import NamedTuple

from ..core.addresses import address, letter
from . import figures

LAST_ROW = 1_048_576
DEFINED_NAMES = frozenset(
    [
        *figures.names(),
        *(
            f"tab_{key}"
            for key in ("names", "total", "accuracy", "macro_f1", "checksums", *figures.CONTRASTS)
        ),
        *("actual_totals", "predicted_totals", "input_problems", "log_actual", "log_predicted"),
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

    def __init__(self) -> None:
        self.areas: dict[str, Area] = {}

    def __getitem__(self, key: str) -> Area:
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
        mark, key, nth = field.groups()
        if mark == "#":
            return map(str, range(1, count + 1))
        if mark == "^":
            return map(letter, range(2, count + 2))
        area = self[key]
        at = area.prefix(sheet)
        if mark == "@":
            if nth:
                area = area.cell(int(nth))
            left, right, rows = (
                letter(area.left),
                letter(area.right),
                range(area.top, area.top + count),
            )
            return [
                f"{at}${left}{r}" if left == right else f"{at}${left}{r}:${right}{r}" for r in rows
            ]
        if mark == "|":
            top, bottom, columns = (
                area.top,
                area.bottom,
                map(letter, range(area.left, area.left + count)),
            )
            return [
                f"{at}{c}${top}" if top == bottom else f"{at}{c}${top}:{c}${bottom}"
                for c in columns
            ]
        if mark == ".":
            return repeat(at + address(area.top, area.left))
        if nth:
            return repeat(area.cell(int(nth)).reference(seen_from=sheet))
        # On a copy of its own sheet, a name would point back. And `formulas` reads false_alarm_rate
        # as FALSE.
        if key in DEFINED_NAMES and area.sheet != sheet and not key.startswith("false"):
            return repeat(key)
        return repeat(area.reference(seen_from=sheet))

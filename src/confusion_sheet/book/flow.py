"""Lines of a page that close up as they come and go, since a formula cannot hide a row.

Every line that may come to show stands on the Workings sheet. The nth row of the page looks up the
nth line that is shown.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..figures.calc import Calc, Operand, as_calc
from .draft import Draft, padded
from .scope import Area
from .sheets.workings import Workings


class _Lines(NamedTuple):
    shown: Calc
    cells: Mapping[str, Operand]
    count: int  # type: ignore[assignment]


class Flow:
    def __init__(self, key: str, columns: Sequence[str]) -> None:
        """The keys of its areas begin with `key`."""
        self.key = key
        self._parts: list[_Lines] = []
        self._shown: dict[str, list[Any]] = {column: [] for column in columns}
        self._numbers: list[int] = []  # of the lines that are shown, from 1

    def add(self, shown: Calc, cells: Mapping[str, Operand], count: int = 1) -> None:
        """So many lines. Those past the end of the values are spare, and not shown."""
        self._parts.append(_Lines(shown, cells, count))

    def write(self, workings: Workings) -> None:
        sheet = workings.sheet
        workings.heading("flow")
        top = workings.row
        counts: list[int] = []
        for number, part in enumerate(self._parts):
            flags = [int(flag or 0) for flag in _filled(part.shown, part.count)]
            flag = f"{self.key}_shown_{number}"
            sheet.down(workings.row, 2, flags, "working", f"1*({part.shown.formula})", key=flag)
            for column, key in enumerate(self._shown, 3):
                values = self._write_column(workings, part, key, column, flags, flag)
                self._shown[key] += (value for value, on in zip(values, flags, strict=True) if on)
            counts += flags
            workings.row += part.count

        bottom = workings.row - 1
        self._numbers = (np.flatnonzero(counts) + 1).tolist()
        sheet.area(top, 2, bottom, 2, f"{self.key}_shown")
        sheet.area(top - 1, 1, bottom - 1, 1, f"{self.key}_above")
        so_far = f"N([@{self.key}_above])+[@{self.key}_shown]"
        sheet.down(top, 1, np.cumsum(counts), "working", so_far, key=f"{self.key}_so_far")
        for column, key in enumerate(self._shown, 3):
            sheet.area(top, column, bottom, column, f"{self.key}_{key}")

    def _write_column(
        self, workings: Workings, part: _Lines, key: str, column: int, flags: list[int], flag: str
    ) -> list[Any]:
        if key not in part.cells:
            return [""] * part.count
        cell = as_calc(part.cells[key])
        values = _filled(cell, part.count)
        values = [value if on else "" for value, on in zip(values, flags, strict=True)]
        formula = f'IF([@{flag}]=0,"",{cell.formula})'
        workings.sheet.down(workings.row, column, values, "working", formula)
        return values

    def place(self, sheet: Draft, top: int, rows: int, hidden_column: int) -> None:
        """Gives the page so many rows, once the lines have been written."""
        self._sheet, self._top, self._rows = sheet, top, rows
        numbers = [*self._numbers, *[0] * rows][:rows]
        formula = f"IFERROR(MATCH([#],[{self.key}_so_far],0),0)"
        sheet.down(top, hidden_column, numbers, "working", formula, key=f"{self.key}_line")

    def show(self, key: str, column: int, style: str, to: int = 0) -> Area:
        """One of its columns, in a column of the page. `[@{flow}_{key}_shown]` then names it."""
        line = f"[@{self.key}_line]"
        cell = f"INDEX([{self.key}_{key}],{line})"
        formula = f'IF({line}=0,"",IF(ISBLANK({cell}),"",{cell}))'
        values = padded(np.array(self._shown[key], object), self._rows)
        name = f"{self.key}_{key}_shown"
        return self._sheet.down(self._top, column, values, style, formula, key=name, to=to)


def _filled(calc: Calc, count: int) -> list[Any]:
    values = np.asarray(calc.value)
    return [values.item()] * count if values.ndim == 0 else padded(values.ravel(), count)

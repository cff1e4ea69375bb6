"""A sheet as plain data, which xlsx/ renders.

A computed cell is a formula plus its value from metrics.py.
"""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import Any, Literal, NamedTuple

import numpy as np

from ..core.counts import Cells
from ..core.labels import display_width
from .scope import Area, Scope

Value = str | int | float | None  # NaN is shown as n/a
_NARROW = " fijlrt.,:'()"  # well under the width of a digit, which is the unit of column widths


class Run(NamedTuple):
    """Cells that share a style and one formula template.

    A template in braces is one array formula for them all. LibreOffice leaves the stored results of
    cells that refer to one as they were loaded, so only a volatile formula may read it.
    """

    rows: Sequence[int]
    columns: Sequence[int]
    values: Sequence[Value]
    style: str
    formula: str = ""


class SparseCounts(NamedTuple):
    """A large matrix at B2, without its zeros."""

    cells: Cells
    size: int
    style: str
    diagonal_style: str


class ColumnSpan(NamedTuple):
    first: int
    last: int
    width: float
    style: str = ""
    hidden: bool = False


class Rule(NamedTuple):
    """Conditional formatting. Of the rules that hold for a cell, the first applies."""

    area: Area
    condition: str
    look: str
    number: str = ""  # a number format to go with the look


class Validation(NamedTuple):
    area: Area
    kind: Literal["whole", "decimal", "textLength", "list"]
    limit: str  # the most that is allowed, or the source of a list
    title: str
    error: str


class Page(NamedTuple):
    landscape: bool = False
    wide: int = 1
    tall: int = 0  # 0 is as many pages as it takes
    area: Area | None = None
    repeat_row: int = 0
    repeat_names: bool = False
    breaks: Sequence[int] = ()  # rows that end a page
    has_title: bool = False  # on the sheet itself, so that its header needs none


def lines(text: str, width: float) -> int:
    """Lines that wrapped text takes, with room for bold type and breaks between words."""
    lengths = (
        display_width(line) - 0.4 * sum(map(line.count, _NARROW)) for line in text.split("\n")
    )
    return sum(max(1, ceil(length * 1.1 / (width - 1))) for length in lengths)


def padded(values: object, length: int) -> list[object]:
    filled: list[object] = np.asarray(values, object).tolist()[:length]
    return filled + [""] * (length - len(filled))


def joined(areas: Iterable[Area]) -> list[Area]:
    """The same cells in fewer rectangles: an area that carries on the last one joins it."""
    found: list[Area] = []
    for area in areas:
        last = found[-1] if found else area
        is_below = (area.top, area.left, area.right) == (last.bottom + 1, last.left, last.right)
        is_beside = (area.left, area.top, area.bottom) == (last.right + 1, last.top, last.bottom)
        if is_below or is_beside:
            found[-1] = last._replace(bottom=area.bottom, right=area.right)
        else:
            found.append(area)
    return found


class Draft:
    def __init__(self, name: str, scope: Scope, line: int) -> None:
        self.name, self.scope = name, scope
        self.line = line  # points per line of text
        self.runs: list[Run] = []
        # By row and column: cells that differ from their run.
        self.restyled: dict[tuple[int, int], str] = {}
        self.counts: SparseCounts | None = None
        self.columns: list[ColumnSpan] = []
        self.heights: dict[int, float] = {}
        self.hidden_rows: set[int] = set()
        self.merges: list[Area] = []
        self.covered: list[tuple[Area, str]] = []  # by merges, each with its style
        self.rules: list[Rule] = []
        self.validations: list[Validation] = []
        self.is_hidden = False
        self.filter: Area | None = None
        self.frozen = (1, 1)  # the first row and column that scroll
        self.cursor = (1, 1)
        self.page = Page()

    def area(self, top: int, left: int, bottom: int, right: int, key: str = "") -> Area:
        area = Area(self.name, top, left, bottom, right)
        if key:
            self.scope.define(key, area)
        return area

    def area_of(self, run: Run) -> Area:
        return Area(self.name, run.rows[0], run.columns[0], run.rows[-1], run.columns[-1])

    def down(
        self,
        row: int,
        column: int,
        values: Any,
        style: str,
        formula: str = "",
        *,
        key: str = "",
        to: int = 0,
    ) -> Area:
        """Cells down a column, each merged as far as column `to` if that is given."""
        rows = range(row, row + len(values))
        if to > column:
            self.merges += [self.area(r, column, r, to) for r in rows]
            self.covered.append((self.area(row, column + 1, rows[-1], to), style))
        return self._add(Run(rows, [column] * len(rows), values, style, formula), key)

    def fill(self, area: Area, style: str) -> None:
        """With empty cells."""
        for row in range(area.top, area.bottom + 1):
            self.across(row, area.left, [None] * (area.right - area.left + 1), style)

    def across(
        self, row: int, column: int, values: Any, style: str, formula: str = "", *, key: str = ""
    ) -> Area:
        return self._add(
            Run([row] * len(values), range(column, column + len(values)), values, style, formula),
            key,
        )

    def cell(
        self,
        row: int,
        column: int,
        value: Value,
        style: str,
        formula: str = "",
        *,
        key: str = "",
        to: int = 0,
    ) -> Area:
        return self.down(row, column, [value], style, formula, key=key, to=to)

    def heading(self, row: int, text: str, to: int, first: int = 1) -> None:
        self.cell(row, first, text, "heading", to=to)
        self.heights[row] = 28

    def paragraph(
        self,
        row: int,
        value: str,
        style: str,
        formula: str = "",
        *,
        first: int = 1,
        key: str = "",
        room_for: str = "",
    ) -> Area:
        """Text across the first screen, in a row tall enough for it and for `room_for`."""
        last = self.column_at(110)
        self.fit(row, self.width(first, last), value, room_for, scale=0.9 if style == "help" else 1)
        return self.cell(row, first, value, style, formula, key=key, to=last)

    def fit(self, row: int, width: float, *texts: str, scale: float = 1) -> None:
        """Make a row tall enough for any of the texts.

        Excel does not fit merged or computed cells itself.
        """
        most = max((lines(text, width / scale) for text in texts), default=1)
        self.heights[row] = max(round(self.line * scale * most) + 4, self.heights.get(row, 0))

    def set_widths(self, *widths: float, first: int = 1) -> None:
        self.columns += [
            ColumnSpan(column, column, width) for column, width in enumerate(widths, first)
        ]

    def width(self, first: int, last: int) -> float:
        total = 0.0
        for columns in self.columns:
            shared = min(last, columns.last) - max(first, columns.first) + 1
            if shared > 0 and not columns.hidden:
                total += columns.width * shared
        return total

    def column_at(self, width: float) -> int:
        """The column that reaches so far from the left edge, or else the last."""
        reached, column = 0.0, 1
        for columns in sorted(each for each in self.columns if not each.hidden):
            for column in range(columns.first, columns.last + 1):
                reached += columns.width
                if reached >= width:
                    return column
        return column

    def _add(self, run: Run, key: str) -> Area:
        if isinstance(run.values, np.ndarray):
            run = run._replace(values=run.values.tolist())
        self.runs.append(run)
        return self.area(run.rows[0], run.columns[0], run.rows[-1], run.columns[-1], key)

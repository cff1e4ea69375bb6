"""Reads a matrix that someone else's tool saved: names on two axes around a block of counts."""

from collections.abc import Sequence
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from ... import limits
from ...core.addresses import address
from ...core.counts import Cells, Floats
from ...core.labels import checked_names
from ...core.origin import Origin
from ...core.questions import Questions
from ...core.relabelling import Relabelling
from ...errors import ConfusionSheetError, listed, located, option
from ...model.matrix import ConfusionMatrix
from .. import words
from ..numbers import is_number
from ..sources.files import HEAD, Row, Sheet
from . import axes, captions, checks, grid, margins
from .axes import text
from .layout import USE_PREDICTIONS, Layout, Line, by_name, by_position, ranges


class Table(NamedTuple):
    matrix: ConfusionMatrix  # as it lies in the file
    sides: set[str]  # what the file says that its rows are
    remarks: list[str]
    missing: Sequence[Line] = ()  # the classes that may stand for a missing value


def merit(head: list[Row]) -> tuple[int, int]:
    """How much these rows look like a matrix."""
    found = axes.find(head)
    numbers = sum(is_number(cell) for row in head for cell in row.cells[:HEAD])
    return found.shared if found else 0, numbers


def read(sheet: Sheet, relabelling: Relabelling, questions: Questions) -> Table:
    if heading := list_heading(sheet.head):
        raise ConfusionSheetError(
            f"row {heading.number} heads a list of items, not a matrix. Use from-predictions."
        )
    rows = _load(sheet)
    found = axes.find(rows)
    if len(tables := ranges(rows, found)) > 1:
        raise ConfusionSheetError(
            f"holds {len(tables)} tables: {', '.join(map(str, tables))}. "
            f"Choose one, as with {option('range', str(tables[0]))}."
        )
    if relabelling.renames and not (found and found.shared > 1):
        found = axes.find(rows, lambda cell: text(cell) and relabelling.name(text(cell))) or found
    layout = by_name(rows, found) if found else by_position(rows)
    return from_layout(layout.relabelled(relabelling), sheet.separator, questions)


def list_heading(head: list[Row]) -> Row | None:
    for row, below in pairwise(head[:10]):
        headings = [cell for j, cell in enumerate(row.cells[:100]) if text(below.at(j))]
        if {"actual", "predicted"} <= {words.side(str(cell)) for cell in headings}:
            found = axes.find(head)
            is_a_caption = found is not None and head[found.header] is below
            if not is_a_caption:
                return row
    return None


def _load(sheet: Sheet) -> list[Row]:
    rows, width = [], 0
    for row in sheet.filled():
        rows.append(row)
        width = max(width, len(row.cells))
        is_too_long = max(len(rows), width) > limits.CLASSES + 2 * HEAD
        if is_too_long or len(rows) * width > limits.TABLE_CELLS:
            raise ConfusionSheetError(
                f"is too large for a matrix (the limits are {limits.CLASSES:,} classes and "
                f"{limits.TABLE_CELLS:,} cells). {USE_PREDICTIONS}."
            )
    return rows


def from_layout(
    layout: Layout, separator: str, questions: Questions, *, crosstab: bool = False
) -> Table:
    checks.check_repeats(layout)
    numbers, spelling = grid.read(layout, separator)
    checks.doubt_names(numbers, questions)
    rows, columns = margins.classes(numbers, questions, crosstab=crosstab)
    with_ignored = rows @ numbers.counts @ columns
    rows &= [not line.ignored for line in layout.down]
    columns &= [not line.ignored for line in layout.across]
    body = list(compress(layout.body, rows))
    down = list(compress(layout.down, rows))
    across = list(compress(layout.across, columns))
    if not down or not across:
        raise ConfusionSheetError(
            f"no class has both a row and a column of counts. {USE_PREDICTIONS}."
        )

    checks.check_not_cut_short(body, across, separator)
    for i, j in np.argwhere(numbers.kinds[np.ix_(rows, columns)] > grid.COUNT)[:1]:
        with located(f"cell {address(body[i].number, across[j].position)}"):
            spelling.count(body[i].at(across[j].position - 1))  # raises, with the cause
    counts = numbers.counts[np.ix_(rows, columns)]
    checks.doubt_percentages(counts, captions.percent_caption(layout, across), questions)
    origin = Origin(ignored=int(with_ignored - counts.sum()), found_order=True)
    matrix = _matrix(down, across, counts).replace(origin=origin)
    return Table(
        matrix=matrix,
        sides=captions.sides_of_rows(layout, down, across),
        remarks=_remarks(layout, [*down, *across]),
        missing=checks.missing_marks(down, across),
    )


def _matrix(down: list[Line], across: list[Line], counts: Floats) -> ConfusionMatrix:
    """The classes take the order and the spelling of the rows."""
    first: dict[str, Line] = {}
    for line in *down, *across:
        first.setdefault(line.key, line)
    names = checked_names(
        [line.name for line in first.values()], [line.place for line in first.values()]
    )
    index = {key: i for i, key in enumerate(first)}
    to_row, to_column = (np.array([index[line.key] for line in lines]) for lines in (down, across))
    rows, columns = np.nonzero(counts)
    return ConfusionMatrix(
        names, Cells.summed(to_row[rows], to_column[columns], counts[rows, columns])
    )


def _remarks(layout: Layout, classes: list[Line]) -> list[str]:
    remarks = [layout.remark]
    keys = {line.key for line in classes}
    shared = layout.shared
    named = [line for line in (*layout.down, *layout.across) if line.name]
    if left_out := [line.name for line in named if line.key not in keys]:
        remarks.append(f"left out {listed(dict.fromkeys(left_out))}")
    if lone := [line.name for line in classes if line.key not in shared]:
        remarks.append(f"on one axis only: {listed(lone)}")
    return list(filter(None, remarks))

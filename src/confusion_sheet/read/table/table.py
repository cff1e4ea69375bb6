"""Reads a matrix that someone else's tool saved: names on two axes around a block of counts."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress, count
from typing import NamedTuple

from ... import limits
from ...core.addresses import address, letter
from ...core.counts import Cells
from ...core.labels import as_label, checked_names
from ...core.matrix import ConfusionMatrix
from ...errors import ConfusionSheetError, listed, located, quoted
from .. import words
from ..numbers import Spelling, is_number
from ..sources.files import HEAD, Row, Sheet, Value
from . import axes, margins
from .axes import Axes, exact
from .margins import Line

_USE_PREDICTIONS = "If it has one row per item, or per pair of labels, use from-predictions"


class Table(NamedTuple):
    matrix: ConfusionMatrix  # as it lies in the file
    sides: set[str]  # what the file says that its rows are
    remarks: list[str]


def merit(head: list[Row]) -> tuple[int, int]:
    """How much these rows look like a matrix."""
    found = axes.find(head)
    return found.shared if found else 0, sum(is_number(cell) for row in head for cell in row.cells[:HEAD])


def read(sheet: Sheet) -> Table:
    if not (found := axes.find(sheet.head)):
        for row in sheet.head[:10]:
            if {words.side(str(cell)) for cell in row.cells[:100]} >= {"actual", "predicted"}:
                raise ConfusionSheetError(
                    f"row {row.number} heads a list of items, not a matrix. Use from-predictions."
                )
    rows = _load(sheet)
    if len(rows) > HEAD:  # the first rows may not show which column holds the names, or how they compare
        found = axes.find([*rows[:HEAD], *(Row(row.number, row.cells[:100]) for row in rows[HEAD:])])
    remarks = []
    if found:
        header, below = rows[found.header], rows[found.header + 1 :]
        names = [*[""] * found.shift, *header.cells]
        if set(map(found.key, names[: found.column])) & set(map(found.key, names[found.column + 1 :])) - {""}:
            raise ConfusionSheetError(f"row {header.number} heads two tables. Keep one to a sheet.")
        down = [_line(f"row {row.number}", row.number, row.at(found.column), found) for row in below]
        width = max(len(names), *(len(row.cells) for row in below))
        names += [""] * (width - len(names))
        across = [_line(f"column {letter(j + 1)}", j, names[j], found) for j in range(found.column + 1, width)]
    else:
        below, down, across, remark = _by_position(rows)
        remarks.append(remark)
    matrix = _matrix(below, down, across, sheet.separator, remarks)
    _check_not_percent(matrix, rows, remarks)
    return Table(matrix, axes.sides_of_rows(rows, found) if found else set(), remarks)


def _check_not_percent(matrix: ConfusionMatrix, rows: list[Row], remarks: list[str]) -> None:
    """Rounded percentages look like counts. But so does a test set with 100 items of each class."""
    m = matrix.metrics
    rounding = min(len(m.class_names) // 2, 5)
    if not any((abs(totals - 100) <= rounding).all() for totals in (m.actual_totals, m.predicted_totals)):
        return
    for row in rows[:HEAD]:
        for cell in row.cells[:3]:
            if isinstance(cell, str) and words.says_percent(cell) and as_label(cell) not in m.class_names:
                raise ConfusionSheetError(
                    f"row {row.number} says {quoted(cell)}, and each class adds up to 100. Shares cannot be turned "
                    "back into counts: give the whole numbers, or if these are counts, delete that caption."
                )
    remarks.append("each class adds up to about 100, so check that these are not percentages")


def _load(sheet: Sheet) -> list[Row]:
    rows, width = [], 0
    for row in sheet.rows():
        if any(map(exact, row.cells)):
            rows.append(row)
            width = max(width, len(row.cells))
        if max(len(rows), width) > limits.CLASSES + 2 * HEAD or len(rows) * width > limits.TABLE_CELLS:
            raise ConfusionSheetError(
                f"is too large for a matrix (the limits are {limits.CLASSES:,} classes and "
                f"{limits.TABLE_CELLS:,} cells). {_USE_PREDICTIONS}."
            )
    return rows


def _line(place: str, position: int, value: Value, found: Axes) -> Line:
    name = as_label(value)
    return Line(place, position, name if found.key is exact else words.without_side(name)[0], found.key(value))


def _by_position(rows: list[Row]) -> tuple[list[Row], list[Line], list[Line], str]:
    """A square of counts with names on one axis or on none."""
    body = [row for row in rows if any(map(is_number, row.cells))]
    columns = sorted({j for row in body for j, cell in enumerate(row.cells) if is_number(cell)})
    above = rows[: rows.index(body[0])] if body else []
    if len(columns) == len(body) + 1 and above and not exact(above[-1].at(columns[0])):
        index = [exact(row.at(columns[0])) for row in body]
        if index in ([str(start + i) for i in range(len(body))] for start in (0, 1)):  # pandas and R number their rows
            body = [row._replace(cells=[*[""] * (columns[0] + 1), *row.cells[columns[0] + 1 :]]) for row in body]
            del columns[0]
    size = len(columns)
    if len(body) == size + 1 and [exact(body[0].at(j)) for j in columns] == list(map(str, range(size))):
        above.append(body.pop(0))  # pandas numbers its columns
    top = [as_label(above[-1].at(j)) for j in columns] if above else []
    side = [as_label(row.at(columns[0] - 1)) for row in body]
    if size < 2 or len(body) != size or (any(side) and top and all(top)):
        raise ConfusionSheetError(
            "has no matrix: no row and column share class names, and the numbers do not form a square of their own. "
            f"Put the same names above and beside the counts. {_USE_PREDICTIONS}."
        )
    if any(side) or (top and all(top)):
        names, remark = (side if any(side) else top, "only one axis has names, so the other is taken in the same order")
    else:
        names, remark = list(map(str, range(size))), "there are no names, so the classes are numbered from 0"
    texts = Counter(exact(cell) for row in rows for cell in row.cells if not is_number(cell))
    if misplaced := [name for name in names if name and texts[exact(name)] > 1]:
        raise ConfusionSheetError(
            f"{quoted(misplaced[0])} stands twice, but not above and to the left of the counts. Move the names there."
        )
    if words.is_vaguely_actual(names[0]) and words.side(names[1]):
        raise ConfusionSheetError(f"has the headings {listed(names)}. {_USE_PREDICTIONS}.")
    down = [Line(f"row {row.number}", row.number, name, exact(name)) for row, name in zip(body, names, strict=True)]
    across = [Line(f"column {letter(j + 1)}", j, name, exact(name)) for j, name in zip(columns, names, strict=True)]
    return body, down, across, remark


def _matrix(
    rows: list[Row], down: list[Line], across: list[Line], separator: str, remarks: list[str]
) -> ConfusionMatrix:
    shared = {line.key for line in down} & {line.key for line in across} - {""}
    _check_repeats(down, shared)
    _check_repeats(across, shared)
    positions = [line.position for line in across]
    plain = [line.position for line in across if line.key in shared and not words.is_rate(line.name)]
    blanks = any(
        "" in _pick(row, plain)
        for row, line in zip(rows, down, strict=True)
        if line.key in shared and not words.is_rate(line.name) and not words.is_total(line.name)
    )
    kept = (
        margins.classes_and_totals(down, across, lambda i, js: [rows[i].at(positions[j]) for j in js], blanks),
        margins.classes_and_totals(across, down, lambda j, ks: [rows[i].at(positions[j]) for i in ks], blanks),
    )
    lines = [down[i] for i in kept[0]], [across[j] for j in kept[1]]
    cells = _counts([rows[i] for i in kept[0]], [line.position for line in lines[1]], separator)
    totals = margins.totals(lines, cells)
    classes = [[line for i, line in enumerate(lines[axis]) if i not in totals[axis]] for axis in (0, 1)]
    margins.check_spelling(*classes)
    margins.check_not_derived(lines, cells, totals)

    first = {line.key: line for line in classes[0]}
    order = [*classes[0], *(line for line in classes[1] if line.key not in first)]
    names = checked_names([line.name for line in order], [line.place for line in order])
    index = {line.key: i for i, line in enumerate(order)}
    to = [[-1 if i in totals[axis] else index[line.key] for i, line in enumerate(lines[axis])] for axis in (0, 1)]
    left_out = dict.fromkeys(line.name for line in (*down, *across) if line.name and line.key not in index)
    lone = [line.name for line in order if line.key not in shared]
    remarks += [
        f"{what} {listed(each)}" for what, each in (("left out", left_out), ("on one axis only:", lone)) if each
    ]
    return ConfusionMatrix(names, cells.moved(*to))


def _check_repeats(lines: list[Line], shared: set[str]) -> None:
    seen: dict[str, Line] = {}
    for line in lines:
        if line.key and (line.key in shared or len(shared) < 2) and seen.setdefault(line.key, line) != line:
            raise ConfusionSheetError(
                f"{quoted(line.name)} is repeated ({seen[line.key].place} and {line.place}). "
                f"Keep one table to a sheet, with each class once. {_USE_PREDICTIONS}."
            )


def _pick(row: Row, columns: list[int]) -> Sequence[Value]:
    if columns and columns[-1] - columns[0] == len(columns) - 1 and columns[-1] < len(row.cells):
        return row.cells[columns[0] : columns[-1] + 1]
    return [row.at(j) for j in columns]


def _counts(rows: list[Row], columns: list[int], separator: str) -> Cells:
    # Each distinct spelling is read once, however large the table is.
    values = set().union(*(_pick(row, columns) for row in rows))
    short = [row for row in rows if columns and len(row.cells) <= columns[-1]]
    if short and separator and (separator == " " or not any("" in row.cells[columns[0] :] for row in rows)):
        raise ConfusionSheetError(
            f"row {short[0].number} has fewer cells than the headings, as if cut short. Write out each count, 0 too."
        )
    spelling, known = Spelling(values, separator), dict[Value, int]()
    at_rows: list[int] = []
    at_columns: list[int] = []
    found: list[int] = []
    for i, row in enumerate(rows):
        cells = _pick(row, columns)
        for value in sorted(set(cells) - known.keys(), key=cells.index):
            with located(f"cell {address(row.number, columns[cells.index(value)] + 1)}"):
                known[value] = spelling.count(value)
        counts = list(map(known.__getitem__, cells))
        at_columns += compress(count(), counts)
        found += filter(None, counts)
        at_rows += [i] * (len(found) - len(at_rows))
    return Cells.summed(at_rows, at_columns, found)

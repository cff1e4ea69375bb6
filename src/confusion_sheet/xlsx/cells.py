"""Writes a sheet's cells as XML, straight from its runs.

openpyxl cannot hold a formula and its result together, and without results, previews, Protected
View and pandas show every formula cell as blank. Making its cell objects would also take most of
the time.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product

import numpy as np

from .. import limits
from ..book.draft import Draft, Run, Value
from ..core.addresses import address, letter
from . import theme

StyleId = Callable[[str], int]
_LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_STYLE = re.compile(r' s="\d+"')
_PIECE = 2**18  # characters


def escaped(text: str) -> str:
    """Excel would decode a literal _x000D_."""
    return _LOOKS_ESCAPED.sub("_x005F_", text) if "_x" in text else text


def xml_text(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def extent(sheet: Draft) -> str:
    areas = [*map(sheet.area_of, sheet.runs), *sheet.merges]
    return "A1:" + address(max(area.bottom for area in areas), max(area.right for area in areas))


def sheet_data(sheet: Draft, style_id: StyleId) -> Iterator[str]:
    """The rows, in pieces."""
    rows = _rows(sheet, style_id)
    counts = _sparse_counts(sheet, style_id)

    piece, length = [], 0
    for row in sorted(rows.keys() | sheet.heights.keys()):
        cells = rows.pop(row, {})
        if sheet.counts and 2 <= row <= sheet.counts.size + 1:
            cells[2] = next(counts)  # all the row's counts, from column B on
        shape = ""
        if row in sheet.heights:
            shape = f' ht="{min(sheet.heights[row], limits.ROW_HEIGHT)}" customHeight="1"'
        if row in sheet.hidden_rows:
            shape += ' hidden="1"'
        piece.append(
            f'<row r="{row}"{shape}>{"".join(map(cells.__getitem__, sorted(cells)))}</row>'
        )
        length += len(piece[-1])
        if length > _PIECE:
            yield "".join(piece)
            piece, length = [], 0
    yield "".join(piece)


def _rows(sheet: Draft, style_id: StyleId) -> dict[int, dict[int, str]]:
    """Each cell, by row and column."""
    rows: dict[int, dict[int, str]] = defaultdict(dict)
    for area, style in sheet.covered:
        if theme.STYLES[style].border:  # which is all that shows of such a cell
            start = f' s="{style_id(style)}"/>'
            for row, column in product(
                range(area.top, area.bottom + 1), range(area.left, area.right + 1)
            ):
                rows[row][column] = f'<c r="{letter(column)}{row}"{start}'
    for run in sheet.runs:
        for row, column, cell in zip(
            run.rows, run.columns, _cells(sheet, run, style_id(run.style)), strict=True
        ):
            rows[row][column] = cell
    for (row, column), style in sheet.restyled.items():
        rows[row][column] = _STYLE.sub(f' s="{style_id(style)}"', rows[row][column], count=1)
    return rows


def _cells(sheet: Draft, run: Run, style: int) -> list[str]:
    starts = [
        f'<c r="{letter(column)}{row}" s="{style}"'
        for row, column in zip(run.rows, run.columns, strict=True)
    ]
    if not run.formula:
        return _constants(starts, run.values)
    if run.formula.startswith("{"):  # an array formula
        (formula,) = sheet.scope.formulas(xml_text(run.formula.strip("{}")), sheet.name)
        span = f"{address(run.rows[0], run.columns[0])}:{address(run.rows[-1], run.columns[-1])}"
        first = f'{starts[0]}><f t="array" ref="{span}">{formula}</f><v>{run.values[0]}</v></c>'
        return [first, *_constants(starts[1:], run.values[1:])]

    # Formulas name only our own sheets, whose names need no escaping.
    formulas = sheet.scope.formulas(xml_text(run.formula), sheet.name, len(starts))
    cells = []
    for start, formula, value in zip(starts, formulas, run.values, strict=True):
        if isinstance(value, str):
            cells.append(
                f'{start} t="str"><f>{formula}</f><v>{value and xml_text(escaped(value))}</v></c>'
            )
        elif value != value:  # NaN
            cells.append(f'{start} t="str"><f>{formula}</f><v>n/a</v></c>')
        else:
            cells.append(f"{start}><f>{formula}</f><v>{value}</v></c>")
    return cells


def _constants(starts: list[str], values: Sequence[Value]) -> list[str]:
    """Text is marked as text, so that a name such as =1+1 or #N/A stays one."""
    cells = []
    for start, value in zip(starts, values, strict=True):
        if value is None:
            cells.append(start + "/>")
        elif isinstance(value, str):
            cells.append(
                f'{start} t="inlineStr"><is><t '
                f'xml:space="preserve">{xml_text(escaped(value))}</t></is></c>'
            )
        else:
            cells.append(f"{start}><v>{value}</v></c>")
    return cells


def _sparse_counts(sheet: Draft, style_id: StyleId) -> Iterator[str]:
    """A row at a time, since there may be millions. Only the diagonal has cells without a count."""
    assert sheet.counts
    cells, size, style, diagonal_style = sheet.counts
    letters = [letter(column) for column in range(2, size + 2)]
    plain = style_id(style)
    for i, (start, end) in enumerate(
        pairwise(np.searchsorted(cells.rows, np.arange(size + 1)).tolist())
    ):
        columns = cells.columns[start:end].tolist()
        values = cells.values[start:end].tolist()
        after_letter = f'{i + 2}" s="{plain}"><v>'
        row = [
            f'<c r="{letters[j]}{after_letter}{value}</v></c>'
            for j, value in zip(columns, values, strict=True)
        ]
        at = bisect_left(columns, i)
        diagonal = f'<c r="{letters[i]}{i + 2}" s="{style_id(diagonal_style)}"'
        if columns[at : at + 1] == [i]:
            row[at] = f"{diagonal}><v>{values[at]}</v></c>"
        else:
            row.insert(at, diagonal + "/>")
        yield "".join(row)

"""An xlsx file as rows of cells, through openpyxl: slow, but its cost follows the filled cells."""

import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.datetime import to_excel

from ...xlsx.private import parsed_rows, shared_strings
from .files import Dated, Path, Row, Sheet, Unusable, Value, library_errors


class _SparseCells(Sequence[Value]):
    """A row that takes no room for its empty cells.

    The rows of 10,000 classes would take 800 MB as lists.
    """

    def __init__(self, filled: dict[int, Value]) -> None:
        self._filled = filled
        self._length = max(filled, default=-1) + 1

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        if not isinstance(index, slice):
            return self._filled.get(range(self._length)[index], "")
        cells: list[Value] = [""] * self._length
        for at, value in self._filled.items():
            cells[at] = value
        return cells[index]

    def __iter__(self) -> Iterator[Value]:
        yield from self[:]


@contextmanager
def sheets(path: Path) -> Iterator[list[Sheet]]:
    with open(path, "rb") as file, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # about features that we do not read
        with library_errors("an xlsx"):
            book = load_workbook(file, read_only=True, keep_links=False)
            strings = shared_strings(book)
        yield [
            Sheet(sheet.title, partial(_rows, book, sheet, strings)) for sheet in book.worksheets
        ]


def _rows(book: Any, sheet: Any, strings: list[str]) -> Iterator[Row]:
    with library_errors("an xlsx"):
        for number, parsed in parsed_rows(book, sheet, strings):
            values = (
                (cell["column"] - 1, _value(cell, formula, book.epoch)) for cell, formula in parsed
            )
            cells = _SparseCells({index: value for index, value in values if value != ""})
            formulas = frozenset(
                cell["column"] - 1 for cell, formula in parsed if formula is not None
            )
            yield Row(number, cells, formulas)


def _value(cell: dict[str, Any], formula: str | None, epoch: Any) -> Value:
    value = cell["value"]
    if value is None:
        return "" if formula is None or cell["data_type"] == "str" else Unusable(f"={formula}")
    if cell["data_type"] == "e":
        return Unusable(value)
    if isinstance(value, str):
        return (
            re.sub("_x([0-9A-Fa-f]{4})_", lambda code: chr(int(code[1], 16)), value)
            if "_x" in value
            else value
        )
    if cell["data_type"] == "d":
        return Dated(str(value), to_excel(value, epoch))  # type: ignore[no-untyped-call]
    return value if type(value) in (int, float) else str(value).upper()

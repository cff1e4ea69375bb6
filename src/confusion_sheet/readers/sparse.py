"""An xlsx file as rows of cells, through openpyxl: it knows formulas, and its cost follows the filled cells."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from xml.etree.ElementTree import iterparse

from openpyxl import load_workbook
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from .files import Path, Row, Sheet, Unusable, Value, library_errors

_ROW = FORMULA_TAG.replace("}f", "}row")


@contextmanager
def sheets(path: Path) -> Iterator[list[Sheet]]:
    with open(path, "rb") as file, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # about features that we do not read
        with library_errors("an xlsx"):
            book = load_workbook(file, read_only=True, keep_links=False)
        yield [Sheet(sheet.title, partial(_rows, book, sheet)) for sheet in book.worksheets]


def _rows(book: Any, sheet: Any) -> Iterator[Row]:
    # The public iterator gives formulas or results but not both, and visits every empty cell.
    with library_errors("an xlsx"), sheet._get_source() as source:
        parser = WorkSheetParser(source, sheet._shared_strings, True, book.epoch, book._date_formats)
        for _, element in iterparse(source):
            if element.tag != _ROW:
                continue
            parser.row_counter, parser.col_counter = int(element.get("r", parser.row_counter + 1)), 0
            cells: list[Value] = []
            formulas = set()
            for node in element if any(map(len, element)) else ():  # a row may hold formatting alone
                cell, formula = parser.parse_cell(node), node.findtext(FORMULA_TAG)
                if formula is not None:
                    formulas.add(cell["column"] - 1)
                if (value := _value(cell, formula)) != "":
                    cells += [""] * (cell["column"] - len(cells))
                    cells[cell["column"] - 1] = value
            element.clear()
            yield Row(parser.row_counter, cells, frozenset(formulas))


def _value(cell: dict[str, Any], formula: str | None) -> Value:
    value = cell["value"]
    if value is None:
        return "" if formula is None or cell["data_type"] == "str" else Unusable(f"={formula}")
    if cell["data_type"] == "e":
        return Unusable(value)
    if isinstance(value, str):
        return re.sub("_x([0-9A-Fa-f]{4})_", lambda code: chr(int(code[1], 16)), value) if "_x" in value else value
    return value if type(value) in (int, float) else str(value).upper()

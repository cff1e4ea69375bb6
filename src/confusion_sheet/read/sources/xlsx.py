"""An xlsx file as rows of cells, through openpyxl: it knows formulas, and its cost follows the filled cells."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from xml.etree.ElementTree import iterparse

from openpyxl import load_workbook
from openpyxl.cell.text import Text
from openpyxl.utils.datetime import to_excel
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from ..own.entries import Dated
from . import calamine as dense
from .files import Path, Row, Sheet, Unusable, Value, library_errors

_ROW = FORMULA_TAG.replace("}f", "}row")
_STRING = FORMULA_TAG.replace("}f", "}si")


@contextmanager
def sheets(path: Path) -> Iterator[list[Sheet]]:
    with open(path, "rb") as file, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # about features that we do not read
        with library_errors("an xlsx"):
            book = load_workbook(file, read_only=True, keep_links=False)
            strings = _shared_strings(book)
        if book.worksheets:
            yield [Sheet(sheet.title, partial(_rows, book, sheet, strings)) for sheet in book.worksheets]
        else:  # openpyxl sees no sheets in Strict Open XML
            yield dense.sheets(path)


def _shared_strings(book: Any) -> list[str]:
    """As they are stored. openpyxl's own copy is half unescaped, so _x005F_x000D_ would become a line break."""
    part = next((name for name in book._archive.namelist() if name.endswith("/sharedStrings.xml")), None)
    if part is None:
        return []
    with book._archive.open(part) as source:
        return [Text.from_tree(node).content for _, node in iterparse(source) if node.tag == _STRING]  # type: ignore[union-attr,arg-type]


def _rows(book: Any, sheet: Any, strings: list[str]) -> Iterator[Row]:
    # The public iterator gives formulas or results but not both, and visits every empty cell.
    with library_errors("an xlsx"), sheet._get_source() as source:
        parser = WorkSheetParser(source, strings, True, book.epoch, book._date_formats)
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
                if (value := _value(cell, formula, book.epoch)) != "":
                    cells += [""] * (cell["column"] - len(cells))
                    cells[cell["column"] - 1] = value
            element.clear()
            yield Row(parser.row_counter, cells, frozenset(formulas))


def _value(cell: dict[str, Any], formula: str | None, epoch: Any) -> Value:
    value = cell["value"]
    if value is None:
        return "" if formula is None or cell["data_type"] == "str" else Unusable(f"={formula}")
    if cell["data_type"] == "e":
        return Unusable(value)
    if isinstance(value, str):
        return re.sub("_x([0-9A-Fa-f]{4})_", lambda code: chr(int(code[1], 16)), value) if "_x" in value else value
    if cell["data_type"] == "d":
        return Dated(str(value), to_excel(value, epoch))  # type: ignore[no-untyped-call]
    return value if type(value) in (int, float) else str(value).upper()

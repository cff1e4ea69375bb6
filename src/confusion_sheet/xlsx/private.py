"""All that touches openpyxl's private parts, which is why its version is pinned.

It has no public way to hold a formula and its result together, and without results, previews, Protected View and
pandas show every formula cell as blank.
"""

import re
from collections.abc import Iterator
from copy import copy
from html import escape
from io import BytesIO
from typing import Any
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.cell.text import Text
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.styles.cell_style import StyleArray
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter

Value = str | int | float | None
Results = dict[str, Value]  # by address
_FORMULA_CELL = re.compile(r'(<c r="(\w+)"[^>]*)(><f[^<]*</f>)<v(?: ?/>|></v>)')
_ROW, _STRING = FORMULA_TAG.replace("}f", "}row"), FORMULA_TAG.replace("}f", "}si")
_LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
# Green triangles would mark names such as 01, and sums that rightly stop short of their neighbours.
_IGNORED = (
    '<ignoredErrors><ignoredError sqref="A1:XFD1048576" numberStoredAsText="1" formula="1" formulaRange="1"'
    ' twoDigitTextYear="1"/></ignoredErrors>'
)


def escaped(text: str) -> str:
    """Excel would decode a literal _x000D_."""
    return _LOOKS_ESCAPED.sub("_x005F_", text) if "_x" in text else text


def style_of(cell: Any) -> StyleArray:
    return copy(cell._style)  # type: ignore[no-any-return]


def set_style(column: Any, style: StyleArray) -> None:
    column._style = copy(style)


def set_cell(cell: Any, style: StyleArray, value: Value, formula: object) -> None:
    """Types are set here, not guessed, so that a name such as =1+1 or #N/A stays text."""
    cell._style = style
    if formula:
        cell._value, cell.data_type = formula, "f"
    elif isinstance(value, str):
        cell._value, cell.data_type = escaped(value), "s"
    elif value is not None:
        cell._value = value


def shared_strings(book: Any) -> list[str]:
    """As they are stored. openpyxl's own copy is half unescaped, so _x005F_x000D_ would become a line break."""
    part = next((name for name in book._archive.namelist() if name.endswith("/sharedStrings.xml")), None)
    if part is None:
        return []
    with book._archive.open(part) as source:
        nodes: Any = (node for _, node in iterparse(source) if node.tag == _STRING)
        return [Text.from_tree(node).content for node in nodes]  # type: ignore[union-attr]


def parsed_rows(book: Any, sheet: Any, strings: list[str]) -> Iterator[tuple[int, list[tuple[Any, str | None]]]]:
    """Each row's number, and its cells with their formulas. The public iterator gives formulas or results, not both."""
    with sheet._get_source() as source:
        parser = WorkSheetParser(source, strings, True, book.epoch, book._date_formats)
        for _, row in iterparse(source):
            if row.tag == _ROW:
                parser.row_counter, parser.col_counter = int(row.get("r", parser.row_counter + 1)), 0
                nodes = row if any(map(len, row)) else ()  # a row may hold formatting alone
                yield parser.row_counter, [(parser.parse_cell(node), node.findtext(FORMULA_TAG)) for node in nodes]
                row.clear()


class ResultsWriter(ExcelWriter):
    def __init__(self, workbook: Workbook, archive: ZipFile, results: dict[str, Results]) -> None:
        super().__init__(workbook, archive)
        self._zip, self._results = archive, results

    def write_worksheet(self, ws: Any) -> None:
        # As openpyxl does it, but in memory: its temporary files would outlive an interrupted run.
        ws._drawing = SpreadsheetDrawing()
        ws._drawing.charts = ws._charts
        xml = BytesIO()
        writer: Any = WorksheetWriter(ws, xml)
        writer.write()
        ws._rels = writer._rels
        self._zip.writestr(ws.path[1:], _completed(xml.getvalue(), self._results[ws.title]))
        self.manifest.append(ws)


def _completed(sheet_xml: bytes, results: Results) -> bytes:
    def fill(cell: re.Match[str]) -> str:
        start, address, formula = cell.groups()
        value = results[address]
        if isinstance(value, str):
            return f'{start} t="str"{formula}<v>{escape(escaped(value), quote=False)}</v>'
        return f"{start}{formula}<v>{value}</v>"

    xml, filled = _FORMULA_CELL.subn(fill, sheet_xml.decode())
    if filled != len(results):
        raise RuntimeError("openpyxl writes formulas in a new way, so their results cannot be stored")
    end = xml.rfind("<drawing ") if "<drawing " in xml[-400:] else xml.rfind("</worksheet>")
    return (xml[:end] + _IGNORED + xml[end:]).encode()

"""What openpyxl leaves out of a sheet: the result of each formula, and ignoredErrors.

Without results, previews, Protected View and pandas show every formula cell as blank.
"""

import re
from html import escape
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter

from ..book.sheet import Value

Results = dict[str, Value]  # by address
_FORMULA_CELL = re.compile(r'(<c r="(\w+)"[^>]*)(><f[^<]*</f>)<v(?: ?/>|></v>)')
_LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
# Green triangles would mark names such as 01, and sums that rightly stop short of their neighbours.
_IGNORED = (
    '<ignoredErrors><ignoredError sqref="A1:XFD1048576" numberStoredAsText="1" formula="1" formulaRange="1"'
    ' twoDigitTextYear="1"/></ignoredErrors>'
)


def escaped(text: str) -> str:
    """Excel would decode a literal _x000D_."""
    return _LOOKS_ESCAPED.sub("_x005F_", text) if "_x" in text else text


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

    xml = _FORMULA_CELL.sub(fill, sheet_xml.decode())
    end = xml.rfind("<drawing ") if "<drawing " in xml[-400:] else xml.rfind("</worksheet>")
    return (xml[:end] + _IGNORED + xml[end:]).encode()

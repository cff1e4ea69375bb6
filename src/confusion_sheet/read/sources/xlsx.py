"""An xlsx file as rows of cells, which know whether they are formulas.

calamine is quickest, but it holds a sheet as a full rectangle and sees no formulas. So the XML is
searched for those, and a sheet that is too wide and tall, or written in an unusual way, is streamed
by openpyxl.
"""

import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import date, time, timedelta
from functools import cache, partial
from io import BytesIO
from typing import Any
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

from python_calamine import CalamineWorkbook

from ...core.addresses import address, column_number
from . import calamine
from .files import Dated, Path, Row, Sheet, Unusable, library_errors

# Each finds a cell outside a rectangle of at most 11 million: a square one, a middling one and a
# tall one.
_OUTSIDE = [
    re.compile(rb'<c(?: (?!r="%b")|>)' % inside)
    for inside in (rb"[A-C]?[A-Z]{1,2}[1-3]?\d{1,3}", rb"[A-Z]{1,2}\d{1,4}", rb"[A-Z]\d{1,5}")
]
_FORMULA = re.compile(rb"<f[ >/]")
_FORMULA_CELL = re.compile(
    rb'<c r="([A-Z]+)(\d+)"([^>]*)>\s*<f[^>]*>([^<]*)(?:</f>)?\s*(<v[^>/]*>[^<]|<is)?'
)
_NUMBER = re.compile(rb"<v>([-+.\deE]+)</v>|</c>")


@contextmanager
def sheets(path: Path) -> Iterator[list[Sheet]]:
    with ExitStack() as stack:
        with library_errors("an xlsx"):
            archive = stack.enter_context(ZipFile(path))
            parts = _worksheet_parts(archive)
            with open(path, "rb") as file:
                book = CalamineWorkbook.from_filelike(BytesIO(file.read()))

        @cache
        def streamed() -> dict[str, Sheet]:
            from . import xlsx_stream

            return {sheet.name: sheet for sheet in stack.enter_context(xlsx_stream.sheets(path))}

        @cache
        def reader(name: str) -> Callable[[], Any]:
            xml = archive.read(parts[name])
            if b"<sheetData" not in xml or all(outside.search(xml) for outside in _OUTSIDE):
                return streamed()[name].rows
            return partial(_rows, book.get_sheet_by_name(name, load_merged_cells=False), xml)

        def rows(name: str) -> Iterator[Row]:
            with library_errors("an xlsx"):
                yield from reader(name)()

        yield [Sheet(name, partial(rows, name)) for name in parts]


def _worksheet_parts(archive: ZipFile) -> dict[str, str]:
    """By the name of each sheet, in order."""
    links = {
        link.get("Id"): link for link in fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    }
    parts = {}
    for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        link = links[next(value for key, value in sheet.items() if key.endswith("}id"))]
        if link.attrib["Type"].endswith("/worksheet"):
            parts[sheet.attrib["name"]] = posixpath.normpath(
                posixpath.join("/xl", link.attrib["Target"])
            ).lstrip("/")
    return parts


def _rows(sheet: Any, xml: bytes) -> Iterator[Row]:
    formulas = _formulas(xml)
    rows = calamine.raw_rows(sheet)
    pending = next(formulas, None)
    number = 0
    searched = 0
    while (cells := next(rows, None)) is not None or pending:
        number = number + 1
        cells = cells or []
        computed = set()
        for column in calamine.unusual(cells):
            if isinstance(cells[column], date | time | timedelta):
                searched = xml.index(b'<c r="%b"' % address(number, column + 1).encode(), searched)
                stored = _NUMBER.search(xml, searched)
                cells[column] = (
                    Dated(str(cells[column]), float(stored[1]))
                    if stored and stored[1]
                    else str(cells[column])
                )
            else:
                cells[column] = calamine.as_value(cells[column])
        while pending and pending[0] <= number:
            _, column, lacking = pending
            computed.add(column)
            if lacking:
                cells += [""] * (column + 1 - len(cells))
                cells[column] = lacking
            pending = next(formulas, None)
        yield Row(number, cells, frozenset(computed))


def _formulas(xml: bytes) -> Iterator[tuple[int, int, Unusable | None]]:
    """The row and the column index of each, and its text if its result was not stored."""
    for start in _FORMULA.finditer(xml):
        if cell := _FORMULA_CELL.match(xml, xml.rfind(b"<c ", 0, start.start())):
            letters, row, attributes, formula, result = cell.groups()
            stored = result or b't="str"' in attributes
            yield (
                int(row),
                column_number(letters.decode()) - 1,
                None if stored else Unusable(f"={formula.decode()}"),
            )

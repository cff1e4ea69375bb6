"""An ods or xlsx file as rows of cells, through calamine: quick, but it holds each sheet as a full rectangle."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum

from ... import limits
from ...errors import ConfusionSheetError
from .files import Path, Row, Sheet, Unusable, Value, library_errors

_AS_IS = (str, float, int)


def sheets(path: Path) -> list[Sheet]:
    with library_errors("an xlsx or ods"):
        _check_extent(path)
        with open(path, "rb") as file:
            book = CalamineWorkbook.from_filelike(file)
    load = cache(partial(book.get_sheet_by_name, load_merged_cells=False))

    def rows(name: str) -> Iterator[Row]:
        with library_errors("an xlsx or ods"):
            sheet = load(name)
            if sheet.start:
                margin: list[Value] = [""] * sheet.start[1]
                cells: Any
                for number, cells in enumerate(sheet.iter_rows(preserve_errors=True), 1):
                    yield Row(number, margin + [cell if type(cell) in _AS_IS else _value(cell) for cell in cells])

    names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    return [Sheet(name, partial(rows, name)) for name in names]


def _value(cell: Any) -> str:
    return Unusable(cell.value) if isinstance(cell, CellError) else str(cell).upper()


def _check_extent(path: Path) -> None:
    """Calamine ends the process when a rectangle does not fit in memory, so measure it first."""
    with ZipFile(path) as archive:
        for name in archive.namelist():
            if name == "content.xml":
                cells = sum(map(_ods_extent, archive.read(name).split(b"<table:table ")))
            elif name.startswith("xl/worksheets/"):
                cells = _xlsx_extent(archive.read(name))
            else:
                continue
            if cells > limits.SHEET_CELLS:
                raise ConfusionSheetError(
                    f"its entries span over {limits.SHEET_CELLS:,} cells, the limit for this kind of file. "
                    "Delete any stray entry far from the table, or save it as CSV."
                )


def _xlsx_extent(xml: bytes) -> int:
    last = re.match(rb'<row [^>]*?\br="(\d+)"', xml[xml.rfind(b"<row ", 0, max(xml.rfind(b"</c>"), 0)) :][:200])
    far = set(re.findall(rb'<c r="([J-Z]|[A-Z]{2,3})\d+"[^>/]*>', xml))
    width = max((sum((code - 64) * 26**i for i, code in enumerate(reversed(each))) for each in far), default=9)
    return width * int(last[1]) if last else 0


def _ods_extent(xml: bytes) -> int:
    xml = xml[: xml.rfind(b"office:value-type") + 20]  # the empty rest of a sheet is one long repeat
    height = xml.count(b"<table:table-row") + sum(map(int, re.findall(rb'rows-repeated="(\d+)"', xml)))
    gaps = re.findall(rb'columns-repeated="(\d+)"[^>]*?(?:/><[^>]*?)?value-type', xml)
    return height * max(map(int, gaps), default=1)

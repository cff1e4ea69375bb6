"""An ods or xlsx file through calamine, which is quick but holds each sheet whole."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum

from ... import limits
from ...core.addresses import column_number
from ...errors import ConfusionSheetError
from .files import Path, Row, Sheet, Unusable, Value, library_errors

_AS_IS = frozenset((str, float, int))
_ODS_MERGE = rb'rows-spanned="(?!1")'


def sheets(path: Path, *, fill_merged: bool = False) -> list[Sheet]:
    """With `fill_merged`, the value of a merged cell stands in each of its rows.

    That needs an xlsx file.
    """
    with library_errors("an xlsx or ods"):
        merged = survey(path)
        with open(path, "rb") as file:
            book = CalamineWorkbook.from_filelike(file)
    fill_merged = fill_merged and merged
    load = cache(partial(book.get_sheet_by_name, load_merged_cells=fill_merged))

    def rows(name: str) -> Iterator[Row]:
        with library_errors("an xlsx or ods"):
            sheet = load(name)
            found = _rows(sheet)
            yield from _filled_down(found, sheet.merged_cell_ranges) if fill_merged else found

    names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    return [Sheet(name, partial(rows, name)) for name in names]


def raw_rows(sheet: Any) -> Iterator[list[Any]]:
    """From row 1 and column A."""
    if sheet.start:
        margin = [""] * sheet.start[1]
        for cells in sheet.iter_rows(preserve_errors=True):
            yield margin + cells


def unusual(cells: list[Any]) -> list[int]:
    """Where the errors, dates and truth values are."""
    if _AS_IS.issuperset(map(type, cells)):
        return []
    return [column for column, cell in enumerate(cells) if type(cell) not in _AS_IS]


def _rows(sheet: Any) -> Iterator[Row]:
    for number, cells in enumerate(raw_rows(sheet), 1):
        for column in unusual(cells):
            cells[column] = as_value(cells[column])
        yield Row(number, cells)


def _filled_down(
    rows: Iterator[Row], merged: list[tuple[tuple[int, int], tuple[int, int]]]
) -> Iterator[Row]:
    starts = defaultdict(list)
    for (top, left), (bottom, _) in merged:
        starts[top + 1].append((left, bottom + 1))
    spans: dict[int, tuple[Value, int]] = {}  # by column: the value, and its last row
    for row in rows:
        spans |= {column: (row.at(column), last) for column, last in starts.get(row.number, ())}
        cells = list(row.cells)
        if any(cell != "" for cell in cells):
            for column, (value, last) in spans.items():
                if row.number <= last and column < len(cells):
                    cells[column] = value
        yield Row(row.number, cells)


def as_value(cell: Any) -> str:
    return Unusable(cell.value) if isinstance(cell, CellError) else str(cell).upper()


def survey(path: Path) -> bool:
    """Whether any cells are merged.

    Refuses a rectangle too large for memory, on which calamine ends the process.
    """
    merged = False
    with ZipFile(path) as archive:
        for name in archive.namelist():
            if name == "content.xml":
                xml = archive.read(name)
                cells = sum(map(_ods_extent, xml.split(b"<table:table ")))
                merged |= re.search(_ODS_MERGE, xml) is not None
            elif name.startswith("xl/worksheets/"):
                xml = archive.read(name)
                cells = _xlsx_extent(xml)
                merged |= b"mergeCell " in xml
            else:
                continue
            if cells > limits.SHEET_CELLS:
                raise ConfusionSheetError(
                    f"its entries span over {limits.SHEET_CELLS:,} cells, "
                    "the limit for this kind of file. "
                    "Delete any stray entry far from the table, or save it as CSV."
                )
    return merged


def _xlsx_extent(xml: bytes) -> int:
    last = re.match(
        rb'<row [^>]*?\br="(\d+)"', xml[xml.rfind(b"<row ", 0, max(xml.rfind(b"</c>"), 0)) :][:200]
    )
    far = set(re.findall(rb'<c r="([J-Z]|[A-Z]{2,3})\d+"[^>/]*>', xml))
    width = max((column_number(each.decode()) for each in far), default=9)
    return width * int(last[1]) if last else 0


def _ods_extent(xml: bytes) -> int:
    # The empty rest of a sheet is one long repeat.
    xml = xml[: xml.rfind(b"office:value-type") + 20]
    height = xml.count(b"<table:table-row") + sum(
        map(int, re.findall(rb'rows-repeated="(\d+)"', xml))
    )
    gaps = re.findall(rb'columns-repeated="(\d+)"[^>]*?(?:/><[^>]*?)?value-type', xml)
    return height * max(map(int, gaps), default=1)

"""Puts our cells into the sheets that openpyxl writes around them."""

import re
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from ..book.assemble import Book
from ..book.draft import Draft, joined
from . import cells, theme
from .private import Packer
from .render import render
from .rules import RuleWriter

_EMPTY_SHEET = re.compile(
    r'(?P<start>.*?<dimension ref=")A1:A1(?P<views>".*?)<sheetData(?: ?/>|></sheetData>)'
    r"(?P<protection><sheetProtection [^>]*/>)(?P<filter>.*?)"
    r"(?P<rest><(?:dataValidations|printOptions|pageMargins)\b.*?)"
    r"(?P<end><drawing .*|</worksheet>)",
    re.DOTALL,
)
# Green triangles would mark names such as 01, and sums that rightly stop short of their neighbours.
_IGNORED = (
    '<ignoredErrors><ignoredError sqref="A1:XFD1048576" numberStoredAsText="1" formula="1" '
    'formulaRange="1"'
    ' twoDigitTextYear="1"/></ignoredErrors>'
)
_CHANGED = "openpyxl writes sheets in a new way, so their cells cannot be put in"


def packed(book: Book) -> bytes:
    workbook, style_id = render(book)
    rules = RuleWriter(workbook)
    drafts = {sheet.name: sheet for sheet in book.sheets}

    def complete(name: str, xml: str) -> Iterator[str]:
        sheet = drafts[name]
        if not (parts := _EMPTY_SHEET.fullmatch(xml)):
            raise RuntimeError(_CHANGED)
        yield parts["start"] + cells.extent(sheet) + parts["views"] + "<sheetData>"
        yield from cells.sheet_data(sheet, style_id)
        yield "</sheetData>" + parts["protection"] + _open_ranges(sheet) + parts["filter"]
        if sheet.merges:
            yield (
                "<mergeCells>"
                + "".join(f'<mergeCell ref="{area.local()}"/>' for area in sheet.merges)
                + "</mergeCells>"
            )
        yield rules.xml(sheet) + parts["rest"] + _IGNORED + parts["end"]

    file = BytesIO()
    packer = Packer(workbook, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1), complete)
    packer.save()
    if packer.completed != len(drafts):
        raise RuntimeError(_CHANGED)
    return file.getvalue()


def _open_ranges(sheet: Draft) -> str:
    """A paste from a mail or a web page locks the cells it lands in, except in such a range."""
    areas = joined(sheet.area_of(run) for run in sheet.runs if not theme.STYLES[run.style].locked)
    if sheet.counts:
        areas.append(sheet.area(2, 2, sheet.counts.size + 1, sheet.counts.size + 1))
    if not areas:
        return ""
    addresses = " ".join(area.local() for area in areas)
    return (
        f'<protectedRanges><protectedRange sqref="{addresses}" name="Entries"/></protectedRanges>'
    )

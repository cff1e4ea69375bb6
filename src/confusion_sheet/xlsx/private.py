"""All that touches openpyxl's private parts, which is why its version is pinned."""

from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from typing import Any
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.cell.text import Text
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter

_ROW = FORMULA_TAG.replace("}f", "}row")
_STRING = FORMULA_TAG.replace("}f", "}si")


def shared_strings(book: Any) -> list[str]:
    """As stored. openpyxl half unescapes them, so _x005F_x000D_ would become a line break."""
    part = next(
        (name for name in book._archive.namelist() if name.endswith("/sharedStrings.xml")), None
    )
    if part is None:
        return []
    with book._archive.open(part) as source:
        nodes: Any = (node for _, node in iterparse(source) if node.tag == _STRING)
        return [Text.from_tree(node).content for node in nodes]  # type: ignore[union-attr]


def parsed_rows(
    book: Any, sheet: Any, strings: list[str]
) -> Iterator[tuple[int, list[tuple[Any, str | None]]]]:
    """Each row's number, and its cells with their formulas.

    The public iterator gives formulas or results, not both.
    """
    with sheet._get_source() as source:
        parser = WorkSheetParser(source, strings, True, book.epoch, book._date_formats)
        for _, row in iterparse(source):
            if row.tag == _ROW:
                parser.row_counter = int(row.get("r", parser.row_counter + 1))
                parser.col_counter = 0
                nodes = row if any(map(len, row)) else ()  # a row may hold formatting alone
                yield (
                    parser.row_counter,
                    [(parser.parse_cell(node), node.findtext(FORMULA_TAG)) for node in nodes],
                )
                row.clear()


def add_look(book: Any, look: Any) -> int:
    """Gives the number by which a conditional format refers to it."""
    book._differential_styles.styles.append(look)
    return len(book._differential_styles.styles) - 1


class Packer(ExcelWriter):
    """Saves a workbook, passing the XML of each sheet through `complete` on its way."""

    def __init__(
        self, workbook: Workbook, archive: ZipFile, complete: Callable[[str, str], Iterable[str]]
    ) -> None:
        super().__init__(workbook, archive)
        self._zip, self._complete = archive, complete
        self.completed = 0

    def write_worksheet(self, ws: Any) -> None:
        # As openpyxl does it, but in memory: its temporary files would outlive an interrupted run.
        ws._drawing = SpreadsheetDrawing()
        xml = BytesIO()
        writer: Any = WorksheetWriter(ws, xml)
        writer.write()
        ws._rels = writer._rels
        with self._zip.open(ws.path[1:], "w") as part:
            for piece in self._complete(ws.title, xml.getvalue().decode()):
                part.write(piece.encode())
        self.manifest.append(ws)
        self.completed += 1

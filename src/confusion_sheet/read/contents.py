"""Tells a file that lists items from one that holds a matrix, for the command that reads both."""

from ..errors import ConfusionSheetError
from .counts import opened_sheets
from .items import headings
from .numbers import is_number
from .own import workbook
from .reading import Reading
from .sources import delimited, json_objects, printed
from .sources.files import File, Row, Sheet, named
from .sources.text import TextFile
from .table import axes, table

_UNNAMED = {"actual": None, "predicted": None}


def holds_items(file: File, reading: Reading) -> bool:
    """A file that cannot be opened at all is for the reader of matrices to explain."""
    if file.kind == "parquet":
        return True
    try:
        if file.kind == "text":
            return _text_holds_items(file, reading)
        with opened_sheets(file, reading) as sheets:
            if workbook.find(sheets):
                return False
            heads = [reading.cropped(sheet).head for sheet in named(sheets, reading.sheet)]
            return not any(map(_is_a_matrix, filter(None, heads)))
    except ConfusionSheetError:
        return False


def _text_holds_items(file: File, reading: Reading) -> bool:
    text = reading.text(file)
    if text.start.lstrip().startswith(("{", "[")):
        return not printed.array(text) and _is_json(text)
    as_list = delimited.sheet(text, reading.range, lambda head: headings.merit(head, _UNNAMED))
    if workbook.find([as_list]):
        return workbook.without_workings(as_list) is not as_list
    if printed.array(text) or printed.is_a_report(text):
        return False
    # The captions of a matrix may look like two headings, once they are split at spaces.
    if table.list_heading(as_list.head) and as_list.separator != " ":
        return True
    return not _is_a_matrix(_as_matrix(text, reading).head)


def _is_json(text: TextFile) -> bool:
    try:
        return json_objects.opened(text) is not None
    except ConfusionSheetError:  # a broken array, for the reader of items to explain
        return True


def _as_matrix(text: TextFile, reading: Reading) -> Sheet:
    return delimited.sheet(text, reading.range, table.merit)


def _is_a_matrix(head: list[Row]) -> bool:
    """Names on two axes around numbers, or a block of numbers that is about square."""
    if table.list_heading(head):
        return False
    numbers = [sum(map(is_number, row.cells[:100])) for row in head]
    found = axes.find(head)
    if found and found.shared > 1:
        side = [axes.text(row.at(found.column)) for row in head[found.header + 1 :]]
        below = numbers[found.header + 1 :]
        if len(set(side)) >= len(side) / 4 and (max(below) > 1 or len(set(side)) == len(side)):
            return True
    if headings.merit(head, _UNNAMED).sides == 2:
        return False
    width = max(numbers, default=0)
    return width > 1 and sum(map(bool, numbers)) <= width + 3

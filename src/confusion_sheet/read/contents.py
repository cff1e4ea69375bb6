"""Tells a file that holds a matrix from one that lists items, for the command that reads both."""

from ..errors import ConfusionSheetError
from .counts import opened_sheets
from .own import workbook
from .reading import Reading
from .sources.files import File
from .table import table


def holds_matrix(file: File, reading: Reading) -> bool:
    """A file that cannot be opened as a table is for the reader of items to explain."""
    try:
        with opened_sheets(file, reading) as sheets:
            if workbook.find(sheets):
                return True
            return any(table.has_axes(reading.cropped(sheet).head) for sheet in sheets)
    except ConfusionSheetError:
        return False

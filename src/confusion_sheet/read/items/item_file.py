"""A list of items that has been opened, in whatever kind of file."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

from ...core.items import ItemTable
from ...core.labels import as_label
from ...errors import ConfusionSheetError
from ..own import workbook
from ..reading import Reading
from ..sources import delimited, files, json_lines, printed
from ..sources.files import File, Row, Sheet
from . import batches, columns, csv_rows
from .columns import ChosenColumns, Wanted

_SAMPLE_ROWS = 2_000
_SAMPLE_CELLS = 50_000
_SEARCHED = 200_000  # rows in which a label is looked for, to give its place

# Gives the rows in batches, counted by the columns with these indexes.
Batches = Callable[[ChosenColumns, list[int]], Iterator[ItemTable]]


@dataclass
class ItemFile:
    sheet: Sheet
    columns: ChosenColumns
    batches: Batches

    def data(self) -> Iterator[Row]:
        return (row for row in self.sheet.filled() if row.number > self.columns.header.number)

    @cached_property
    def sample(self) -> list[Row]:
        rows = min(_SAMPLE_ROWS, 10 + _SAMPLE_CELLS // len(self.columns.headings))
        return list(islice(self.data(), rows))

    def row_with(self, labels: Mapping[int, str]) -> str:
        """The first row with these labels in these columns, for a message."""
        return self._first(lambda row: all(as_label(row.at(i)) == labels[i] for i in labels))

    def row_holding(self, label: str) -> str:
        return self._first(lambda row: label in (as_label(row.at(i)) for i in self.columns.sides))

    def _first(self, test: Callable[[Row], bool]) -> str:
        found = next(filter(test, islice(self.data(), _SEARCHED)), None)
        return f"row {found.number}" if found else ""


def open_items(file: File, wanted: Wanted, reading: Reading) -> ItemFile:
    if file.kind == "parquet":
        sheet, source = _open_parquet(file, reading)
    elif file.kind == "text":
        sheet, source = _open_text(file, wanted, reading)
    else:
        sheet = _choose_sheet(file, wanted, reading)
        source = partial(batches.from_sheet, sheet)
    with sheet.located():
        head = files.only([sheet] if sheet.head else [], "the items").head
        return ItemFile(sheet, columns.choose(head, wanted), source)


def _open_parquet(file: File, reading: Reading) -> tuple[Sheet, Batches]:
    from ..sources import bulk

    reading.check_no_range("a Parquet file")
    return bulk.parquet_sheet(file.path), lambda _, keys: bulk.parquet_counted(file.path, keys)


def _open_text(file: File, wanted: Wanted, reading: Reading) -> tuple[Sheet, Batches]:
    text = reading.text(file)
    if objects := json_lines.sheet(text):
        reading.check_no_range("JSON Lines")
        if text.is_small:
            return objects, partial(batches.from_sheet, objects)
        return objects, partial(batches.from_json_lines, text)

    printed.check_not_foreign(text, matrix=False)
    sheet = delimited.sheet(text, reading.range, lambda head: columns.merit(head, wanted))
    log = workbook.without_workings(sheet)
    if log is not sheet:
        return log, partial(batches.from_sheet, log)
    separator = sheet.separator
    return sheet, partial(csv_rows.from_text, text, separator, reading.range, reading.questions)


def _choose_sheet(file: File, wanted: Wanted, reading: Reading) -> Sheet:
    from ..sources import calamine

    sheets = files.named(calamine.sheets(file.path, fill_merged=file.kind == "xlsx"), reading.sheet)
    if reading.sheet is None and workbook.find(sheets):
        raise ConfusionSheetError(
            "is a confusion-sheet workbook. Use from-counts, which reads its log too."
        )
    cropped = [reading.cropped(workbook.without_workings(sheet)) for sheet in sheets]
    filled = [sheet for sheet in cropped if sheet.head]
    headed = [sheet for sheet in filled if columns.merit(sheet.head, wanted).sides == 2]
    return files.only(headed or filled, "the items")

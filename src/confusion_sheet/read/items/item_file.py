"""A list of items that has been opened, in whatever kind of file."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

from ...core.labels import as_label
from ...errors import ConfusionSheetError, quoted
from ..own import workbook
from ..reading import Reading
from ..sources import delimited, files, json_objects, printed
from ..sources.batch import Batch, Request, id_number
from ..sources.files import File, Row, Sheet
from . import batches, columns, csv_rows, headings
from .columns import ChosenColumns, Wanted

_SAMPLE_ROWS = 2_000
_SAMPLE_CELLS = 50_000
_SEARCHED = 200_000  # rows in which a label is looked for, to give its place

Batches = Callable[[ChosenColumns, Request], Iterator[Batch]]


@dataclass
class ItemFile:
    name: str
    sheet: Sheet
    columns: ChosenColumns
    batches: Batches

    def every_row(self) -> Iterator[Row]:
        return (row for row in self.sheet.filled() if row.number > self.columns.header.number)

    def data(self, most: int | None = None) -> Iterator[Row]:
        """Those of the first so many rows that the user wants."""
        return filter(self.columns.where.keeps, islice(self.every_row(), most))

    @cached_property
    def sample(self) -> list[Row]:
        """The first rows. They say which columns to read, and decide nothing else."""
        rows = min(_SAMPLE_ROWS, 10 + _SAMPLE_CELLS // len(self.columns.headings))
        return list(islice(self.every_row(), rows))

    @cached_property
    def is_short(self) -> bool:
        return len(self.sample) < _SAMPLE_ROWS and not any(
            islice(self.every_row(), len(self.sample), None)
        )

    def name_of_id(self, index: int, number: int) -> str:
        """For a message."""
        cells = (row.at(index) for row in self.data(_SEARCHED))
        cell = next((each for each in cells if id_number(each) == number), None)
        if cell is None:
            return f"the ID {number}" if number >= 0 else "an ID"
        return f"the ID {quoted(as_label(cell))}"

    def find(self, labels: Mapping[int, str]) -> Row | None:
        """The first row with these labels in these columns."""
        return self._first(lambda row: all(as_label(row.at(i)) == labels[i] for i in labels))

    def row_with(self, labels: Mapping[int, str]) -> str:
        """Its place, for a message."""
        found = self.find(labels)
        return f"row {found.number}" if found else ""

    def row_holding(self, label: str) -> str:
        found = self._first(lambda row: label in (as_label(row.at(i)) for i in self.columns.sides))
        return f"row {found.number}" if found else ""

    def _first(self, test: Callable[[Row], bool]) -> Row | None:
        return next(filter(test, self.data(_SEARCHED)), None)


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
        return ItemFile(file.name, sheet, columns.choose(head, wanted), source)


def _open_parquet(file: File, reading: Reading) -> tuple[Sheet, Batches]:
    from ..sources import bulk

    reading.check_no_range("a Parquet file")
    sheet = bulk.parquet_sheet(file.path)
    return sheet, lambda _, request: bulk.parquet_batches(file.path, request)


def _open_text(file: File, wanted: Wanted, reading: Reading) -> tuple[Sheet, Batches]:
    text = reading.text(file)
    if objects := json_objects.opened(text, wanted.names()):
        reading.check_no_range("JSON")
        return objects.sheet, partial(batches.from_json, objects)

    printed.check_not_foreign(text, matrix=False)
    sheet = delimited.sheet(text, reading.range, partial(headings.merit, named=wanted.sides))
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
    headed = [sheet for sheet in filled if headings.merit(sheet.head, wanted.sides).sides == 2]
    return files.only(headed or filled, "the items")

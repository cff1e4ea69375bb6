"""A list of items that has been opened, in whatever kind of file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

import polars as pl

from ...core.labels import as_label
from ...errors import ConfusionSheetError
from ..own import workbook
from ..reading import Reading
from ..sources import delimited, files, json_lines, printed
from ..sources.files import File, Row, Sheet
from . import batches, columns, csv_batches
from .columns import Columns, Wanted

_SAMPLE_ROWS, _SAMPLE_CELLS = 2_000, 50_000
_SEARCHED = 200_000  # rows in which a label is looked for, to give its place


@dataclass
class Listing:
    sheet: Sheet
    columns: Columns
    batches: Callable[[list[int]], Iterator[pl.DataFrame]]  # grouped by the columns given

    def data(self) -> Iterator[Row]:
        return (row for row in self.sheet.filled() if row.number > self.columns.header.number)

    @cached_property
    def sample(self) -> list[Row]:
        return list(
            islice(self.data(), min(_SAMPLE_ROWS, 10 + _SAMPLE_CELLS // len(self.columns.headings)))
        )

    def row_with(self, labels: tuple[str | None, ...]) -> str:
        """The first row with these labels in the columns used, where None is any label."""
        wanted = [
            (i, label)
            for i, label in zip(self.columns.used, labels, strict=False)
            if label is not None
        ]
        return self._first(lambda row: all(as_label(row.at(i)) == label for i, label in wanted))

    def row_holding(self, label: str) -> str:
        return self._first(
            lambda row: any(as_label(row.at(i)) == label for i in self.columns.used[:2])
        )

    def _first(self, test: Callable[[Row], bool]) -> str:
        return next(
            (f"row {row.number}" for row in islice(self.data(), _SEARCHED) if test(row)), ""
        )


def open_listing(file: File, wanted: Wanted, reading: Reading) -> Listing:
    source: Callable[[Columns, list[int]], Iterator[pl.DataFrame]]
    if file.kind == "parquet":
        reading.check_no_range("a Parquet file")
        sheet, source = batches.parquet_sheet(file.path), partial(batches.from_parquet, file.path)
    elif file.kind != "text":
        sheet = _choose_sheet(file, wanted, reading)
        source = partial(batches.from_sheet, sheet)
    elif objects := json_lines.sheet(text := reading.text(file)):
        reading.check_no_range("JSON Lines")
        sheet, source = objects, partial(batches.from_json_lines, text)
    else:
        printed.check_not_foreign(text, matrix=False)
        sheet = delimited.sheet(text, reading.range, lambda head: columns.merit(head, wanted))
        source = partial(
            csv_batches.from_text, text, sheet.separator, reading.range, reading.questions
        )
        if (log := workbook.without_workings(sheet)) is not sheet:
            sheet, source = log, partial(batches.from_sheet, log)
    with sheet.located():
        found = columns.choose(files.only([sheet] if sheet.head else [], "the items").head, wanted)
    return Listing(sheet, found, partial(source, found))


def _choose_sheet(file: File, wanted: Wanted, reading: Reading) -> Sheet:
    from ..sources import calamine

    sheets = files.named(calamine.sheets(file.path, fill_merged=file.kind == "xlsx"), reading.sheet)
    if reading.sheet is None and workbook.find(sheets):
        raise ConfusionSheetError(
            "is a confusion-sheet workbook. Use from-counts, which reads its log too."
        )
    filled = [
        sheet
        for sheet in map(reading.cropped, map(workbook.without_workings, sheets))
        if sheet.head
    ]
    return files.only(
        [each for each in filled if columns.merit(each.head, wanted)[0] == 2] or filled, "the items"
    )

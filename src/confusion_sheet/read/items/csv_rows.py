"""Counts the rows of a CSV file. Polars takes the plain batches of a large one."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from ...core.labels import as_text
from ...core.questions import Questions
from ...errors import ConfusionSheetError, option
from ..sources.batch import Batch, PythonBatch, Request
from ..sources.delimited import records
from ..sources.files import Row
from ..sources.ranges import Range
from ..sources.text import TextFile, lines
from .batches import lines_of, pieces
from .columns import ChosenColumns


def from_text(
    file: TextFile,
    separator: str,
    within: Range | None,
    questions: Questions,
    columns: ChosenColumns,
    request: Request,
) -> Iterator[Batch]:
    reader = _RowReader(separator, columns, within, number=columns.header.number)
    with file.open() as stream:
        for _ in islice(records(lines(stream), separator), columns.header.number):
            pass
        for texts in pieces(stream, lambda text: _to_even_quotes(text, lines(stream))):
            if reader.is_done:
                break
            batch = None if within or file.is_small else reader.in_bulk(texts, request)
            if batch is None:
                batch = PythonBatch(reader.rows(texts, lines(stream)), request.indexes)
            yield batch
    if reader.swallowing:
        questions.doubt(
            f"row {reader.swallowing} has a quote that runs over lines which look like items. "
            f"Remove the quote, or if it does enclose one cell, add {option('as_is')}."
        )


def _to_even_quotes(text: str, rest: Iterator[str]) -> str:
    """A piece that ends inside a quoted cell would have to be read the slow way."""
    parts = [text]
    quotes = text.count('"') if '"' in text else 0
    while quotes % 2 and len(parts) < 1_000 and (line := next(rest, "")):
        parts.append(line)
        quotes += line.count('"')
    return "".join(parts)


@dataclass
class _RowReader:
    separator: str
    columns: ChosenColumns
    within: Range | None
    number: int  # of the last row read
    swallowing: int = 0  # the first row whose quotes may hide other rows
    labels: set[str] = field(default_factory=set)

    @property
    def is_done(self) -> bool:
        return self.within is not None and self.number >= self.within.bottom

    def in_bulk(self, texts: list[str], request: Request) -> Batch | None:
        """None if polars might read these lines otherwise than the csv module does."""
        from ..sources.bulk import CsvLines

        found = CsvLines(texts, self.separator, len(self.columns.headings)).batch(request)
        if found is None:
            return None
        batch, size = found
        self.number += size
        return batch

    def rows(self, texts: list[str], rest: Iterator[str]) -> Iterator[Row]:
        """The rows that start in these lines. The last may end in the `rest` of the file."""
        lines_left = sum(text.count("\n") for text in texts)
        long_rows: dict[int, list[str]] = {}
        for row, taken in records(chain(lines_of(texts), rest), self.separator, self.number + 1):
            self.number = row.number
            lines_left -= len(taken)
            if len(taken) > 1:
                long_rows[row.number] = taken
            row = self.within.cropped(row) if self.within else self._checked(row)
            self.labels.add(str(row.at(self.columns.actual)))
            yield row
            if lines_left <= 0 or self.is_done:
                break
        for number, taken in long_rows.items():
            if not self.swallowing and self._are_items(taken):
                self.swallowing = number

    def _checked(self, row: Row) -> Row:
        width = len(self.columns.headings)
        if len(row.cells) > width and any(map(as_text, row.cells[width:])):
            raise ConfusionSheetError(
                f"row {row.number} has more cells than there are headings. "
                "Put quotes around text that holds the separator, add the missing heading, "
                f"or pick the table with {option('range')}."
            )
        return row

    def _are_items(self, taken: list[str]) -> bool:
        """Prose has commas, but seldom tabs, and seldom a label just where the labels stand."""
        split = [line.split(self.separator) for line in taken]
        whole = [cells for cells in split if len(cells) >= len(self.columns.headings)]
        if self.separator == "\t":
            return len(whole) > 1
        return sum(map(self._has_label, whole)) > 1

    def _has_label(self, cells: list[str]) -> bool:
        return any(cells[i].strip() in self.labels for i in self.columns.used)

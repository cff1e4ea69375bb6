"""Counts the rows of a CSV file.

Polars takes the batches that are plain, and the csv module the others.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from io import StringIO
from itertools import chain, islice

import polars as pl

from ...core.labels import as_text
from ...core.questions import Questions
from ...errors import ConfusionSheetError, option
from ..sources.delimited import records
from ..sources.files import Row
from ..sources.ranges import Range
from ..sources.text import TextFile, lines
from .batches import ROWS, SIZE, from_rows, pieces
from .columns import Columns

_BEYOND = "beyond"  # the cell after the last heading


def from_text(
    file: TextFile,
    separator: str,
    within: Range | None,
    questions: Questions,
    columns: Columns,
    keys: list[int],
) -> Iterator[pl.DataFrame]:
    counter = _Counter(separator, columns, keys, within, number=columns.header.number)
    with file.open() as stream:
        for _ in islice(records(lines(stream), separator), columns.header.number):
            pass
        for texts in pieces(stream, lambda text: _to_even_quotes(text, lines(stream))):
            if within and counter.number >= within.bottom:
                break
            groups = None if within else counter.plainly(texts)
            yield from_rows(counter.rows(texts, lines(stream)), keys) if groups is None else groups
    if counter.swallowing:
        questions.doubt(
            f"row {counter.swallowing} has a quote that runs over lines which look like items. "
            f"Remove the quote, or if it does enclose one cell, add {option('as_is')}."
        )


def _to_even_quotes(text: str, rest: Iterator[str]) -> str:
    """A piece that ends inside a quoted cell would have to be read the slow way."""
    parts, quotes = [text], text.count('"') if '"' in text else 0
    while quotes % 2 and len(parts) < 1_000 and (line := next(rest, "")):
        parts.append(line)
        quotes += line.count('"')
    return "".join(parts)


@dataclass
class _Counter:
    separator: str
    columns: Columns
    keys: list[int]
    within: Range | None
    number: int  # of the last row read
    swallowing: int = 0  # the first row whose quotes may hide other rows
    labels: set[str] = field(default_factory=set)

    def plainly(self, texts: list[str]) -> pl.DataFrame | None:
        """None if polars might read these lines otherwise than the csv module does."""
        quoted = any('"' in text for text in texts)
        if self.separator == " " and any(
            "  " in text or "\n " in text or text[0] == " " for text in texts
        ):
            return None
        names = list(map(str, self.keys))
        try:
            batch = self._scan(texts, quoted)
        except TypeError:  # a later polars may drop the two keywords that it calls unstable
            return None
        try:
            groups = batch.group_by(names).agg(SIZE, pl.col(_BEYOND).count()).collect()
            size = int(groups[ROWS].sum())
            if quoted and _any(groups, pl.col(names).str.contains('^ +"|"$')):
                return None
            if (
                quoted
                and size != sum(text.count("\n") for text in texts)
                and self._may_hide_rows(batch, groups)
            ):
                return None
            if groups[_BEYOND].sum() and _any(batch, ~_blank(pl.col(_BEYOND))):
                return None
            if _any(groups, pl.all_horizontal(_blank(pl.col(names)))):
                # Only now are the other columns parsed, to tell a row without labels from an empty
                # one.
                groups = (
                    batch.filter(~pl.all_horizontal(_blank(pl.all())))
                    .group_by(names)
                    .agg(SIZE)
                    .collect()
                )
        except pl.exceptions.PolarsError:
            return None
        self.number += size
        return groups.select(*names, ROWS)

    def _scan(self, texts: list[str], quoted: bool) -> pl.LazyFrame:
        return pl.scan_csv(
            [text.encode() for text in texts],
            has_header=False,
            separator=self.separator,
            quote_char='"' if quoted else None,
            schema=dict.fromkeys(
                [*map(str, range(len(self.columns.headings))), _BEYOND], pl.String
            ),
            missing_columns="insert",
            extra_columns="ignore",
            truncate_ragged_lines=True,
        )

    def _may_hide_rows(self, batch: pl.LazyFrame, groups: pl.DataFrame) -> bool:
        """Whether a cell of several lines holds a tab, or a label between separators."""
        mark, labels = self.separator, groups[str(self.columns.actual)].drop_nulls().unique()
        ends = (mark, mark), (mark, "\n"), ("\n", mark)
        signs = (
            [mark]
            if mark == "\t"
            else [start + label + end for label in labels for start, end in ends]
        )
        return _any(
            batch,
            pl.all().str.contains("\n", literal=True) & pl.all().str.contains_any(signs or [mark]),
        )

    def rows(self, texts: list[str], rest: Iterator[str]) -> Iterator[Row]:
        """The rows that start in these lines. The last may end in the `rest` of the file."""
        left, width = sum(text.count("\n") for text in texts), len(self.columns.headings)
        spanning: list[tuple[int, list[list[str]]]] = []
        source = chain(chain.from_iterable(map(StringIO, texts)), rest)
        for row, taken in records(source, self.separator, self.number + 1):
            self.number, left = row.number, left - len(taken)
            if self.within:
                row = self.within.cropped(row)
            elif len(row.cells) > width and any(map(as_text, row.cells[width:])):
                raise ConfusionSheetError(
                    f"row {row.number} has more cells than there are headings. "
                    "Put quotes around text that holds "
                    "the separator, add the missing heading, "
                    f"or pick the table with {option('range')}."
                )
            self.labels.add(str(row.at(self.columns.actual)))
            if len(taken) > 1:
                whole = [
                    line.split(self.separator)
                    for line in taken
                    if line.count(self.separator) >= width - 1
                ]
                if len(whole) > 1:
                    spanning.append((row.number, whole))
            yield row
            if left <= 0 or (self.within and row.number >= self.within.bottom):
                break
        self.swallowing = self.swallowing or next(
            (number for number, whole in spanning if self._are_items(whole)), 0
        )

    def _are_items(self, split_lines: list[list[str]]) -> bool:
        """Prose has commas, but seldom tabs, and seldom a label just where the labels stand."""
        labelled = [
            cells
            for cells in split_lines
            if any(cells[i].strip() in self.labels for i in self.columns.used)
        ]
        return self.separator == "\t" or len(labelled) > 1


def _blank(cells: pl.Expr) -> pl.Expr:
    return cells.fill_null("").str.strip_chars() == ""


def _any(frame: pl.DataFrame | pl.LazyFrame, test: pl.Expr) -> bool:
    return bool(frame.lazy().select(pl.any_horizontal(test).any()).collect().item())

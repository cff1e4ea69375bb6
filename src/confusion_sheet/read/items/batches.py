"""Counts the rows of a file in polars, a batch at a time, so that memory does not grow with them."""

import os
import re
from collections.abc import Callable, Iterator
from itertools import chain, groupby, islice, repeat
from typing import TextIO

import polars as pl

from ...core.labels import as_text
from ...core.pairs import check_not_too_many
from ...errors import ConfusionSheetError, quoted
from ..sources.delimited import TextFile, lines
from ..sources.files import Path, Row, Sheet, Unusable, library_errors
from .columns import Columns

# Text is decoded three times as fast in small pieces, and polars counts faster in large batches.
_CHARACTERS, _PIECES = 2**20, 32
_ROWS = 2**19
# In a batch, column i of the file is called str(i). Cells beyond the headings go in _BEYOND.
_BEYOND = "beyond"
ROWS = "rows"


def from_text(file: TextFile, separator: str, columns: Columns) -> Iterator[pl.LazyFrame]:
    schema = dict.fromkeys([*map(str, range(len(columns.headings))), _BEYOND], pl.String)
    with file.open() as stream:
        for _ in range(columns.header.number):
            stream.readline()
        pieces = (_whole_rows(text, stream, separator) for text in iter(lambda: stream.read(_CHARACTERS), ""))
        sizes = chain([1], repeat(_PIECES))  # a small first batch shows a column of IDs before it fills the memory
        for has_quotes, alike in groupby(pieces, key=lambda piece: piece[1]):
            while batch := [text.encode() for text, _ in islice(alike, next(sizes))]:
                yield pl.scan_csv(
                    batch,
                    has_header=False,
                    separator=separator,
                    quote_char='"' if has_quotes else None,
                    schema=schema,
                    missing_columns="insert",
                    extra_columns="ignore",
                    truncate_ragged_lines=True,
                )


def _whole_rows(text: str, stream: TextIO, separator: str) -> tuple[str, bool]:
    """The text up to the end of a row, and whether its quotes enclose cells. A lone one may just mean inches."""
    text += next(lines(stream), "")
    if '"' not in text:
        return text, False
    mark = re.escape(separator)
    if f'{separator} "' in text or '" ' in text:  # polars allows no spaces outside quotes
        text = re.sub(f'{mark} +"(?!")', f'{separator}"', re.sub(f'"(?<!"") +(?=[{mark}\n])', '"', text))
    if not (text[0] == '"' or '\n"' in text or f'{separator}"' in text):
        return text, False
    quotes, more = text.count('"'), list[str]()
    while quotes % 2 and len(more) < 10_000 and (line := next(lines(stream), "")):
        quotes += line.count('"')
        more.append(line)
    text = "".join([text, *more])
    # An unclosed quote would swallow rows unnoticed.
    row = rf'\A(?:(?:"(?:[^"]|"")*"|[^"{separator}\n][^{separator}\n]*)?(?:[{separator}\n]|\z))*\z'
    if quotes % 2 or not pl.Series([text]).str.contains(row).item():
        line = next((line for line in text.split("\n") if line.count('"') % 2), text)
        raise ConfusionSheetError(
            f"a quote is unmatched or misplaced, from {quoted(line)}. Correct it, or save the file as xlsx."
        )
    return text, True


def from_sheet(sheet: Sheet, columns: Columns) -> Iterator[pl.LazyFrame]:
    rows = (row.cells for row in sheet.rows() if row.number > columns.header.number)
    while batch := list(islice(rows, _ROWS // 8)):
        frame: dict[str, list[str]] = {"others": ["x" if any(cells) else "" for cells in batch]}
        for i in columns.used:
            cells = [row[i] for row in batch]
            texts = {cell: as_text(cell) for cell in set(cells)}
            frame[str(i)] = ["" if isinstance(cell, Unusable) else texts[cell] for cell in cells]
        yield pl.LazyFrame(frame)


def _scan(path: Path) -> pl.LazyFrame:
    return pl.scan_parquet(os.path.abspath(path), glob=False, hive_partitioning=False)


def parquet_sheet(path: Path) -> Sheet:
    """For the headings, and to find a row for a message."""

    def rows() -> Iterator[Row]:
        with library_errors("a Parquet"):
            yield Row(0, _scan(path).collect_schema().names())
            for number, cells in enumerate(_scan(path).head(10_000).collect().iter_rows(), 1):
                yield Row(number, list(map(as_text, cells)))

    return Sheet("", rows)


def from_parquet(path: Path, columns: Columns) -> Iterator[pl.LazyFrame]:
    frame = _scan(path).select(pl.nth(i).alias(str(i)) for i in columns.used)
    for i, kind in zip(columns.used, frame.collect_schema().values(), strict=True):
        if kind.is_nested():
            raise ConfusionSheetError(f"column {quoted(columns.headings[i])} holds lists. Give one label per item.")
    for start in range(0, frame.select(pl.len()).collect().item(), _ROWS):
        yield frame.slice(start, _ROWS).with_columns(others=pl.lit("x"))


def grouped(batches: Iterator[pl.LazyFrame], columns: Columns, progress: Callable[[int], None]) -> pl.DataFrame:
    """Each distinct combination of the columns used, with its number of rows. Empty rows are left out."""
    keys = list(map(str, columns.used))
    total = pl.DataFrame()
    for batch in batches:
        beyond = pl.col(_BEYOND) if _BEYOND in batch.collect_schema() else pl.lit(None)
        sums = pl.len().cast(pl.Int64).alias(ROWS), beyond.count().alias(_BEYOND)
        groups = batch.group_by(keys).agg(sums).collect()
        if groups[_BEYOND].sum() and not batch.select(_blank(beyond).all()).collect().item():
            raise LongRowError
        if groups.select(pl.all_horizontal(_blank(pl.col(keys))).any()).item():
            # Only now are the other columns parsed, to tell a row without labels from an empty one.
            groups = batch.filter(~pl.all_horizontal(_blank(pl.all()))).group_by(keys).agg(sums).collect()
        total = pl.concat([total, groups.select(*keys, ROWS)]).group_by(keys).sum()
        for i in columns.used[:2]:
            check_not_too_many(total[str(i)].n_unique(), f"the labels in {quoted(columns.headings[i])}")
        progress(int(total[ROWS].sum()))
    return total


class LongRowError(Exception):
    """Some row has more cells than there are headings."""


def _blank(cells: pl.Expr) -> pl.Expr:
    return cells.cast(pl.String).fill_null("").str.strip_chars() == ""

"""Counts the rows of large files with polars, which is loaded nowhere else.

Each function gives rows as an item table, in which column i of the file is called str(i). One that
gives None leaves the lines to Python's own modules, which decide what they mean.
"""

import os
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import polars as pl

from ... import limits
from ...core.arrays import encode
from ...core.items import Column, ItemTable
from ...core.label_checks import ARGMAX
from ...core.labels import as_text
from ...errors import ConfusionSheetError, quoted
from .files import Path, Row, Sheet, library_errors

_BATCH_ROWS = 2**19
_ROWS = "rows"
_SIZE = pl.len().alias(_ROWS)
_BEYOND = "beyond"  # the cell after the last heading


def _as_column(values: pl.Series) -> Column:
    if values.dtype != pl.String:
        distinct, codes = encode(values)
        return Column.coded(map(as_text, distinct), codes)
    values = values.fill_null("")
    texts = values.unique()
    codes = values.cast(pl.Enum(texts)).to_physical().to_numpy().astype(np.int64)
    return Column.coded(map(as_text, texts.to_list()), codes)


def _as_table(groups: pl.DataFrame, names: Sequence[str]) -> ItemTable:
    columns = {name: _as_column(groups[name]) for name in names}
    return ItemTable(columns, groups[_ROWS].to_numpy().astype(np.float64))


def _blank(cells: pl.Expr) -> pl.Expr:
    return cells.fill_null("").str.strip_chars() == ""


def _any(frame: pl.DataFrame | pl.LazyFrame, test: pl.Expr) -> bool:
    return bool(frame.lazy().select(pl.any_horizontal(test).any()).collect().item())


class CsvLines:
    """Some pieces of a CSV file, each of whole lines."""

    def __init__(self, texts: list[str], separator: str, width: int) -> None:
        self.texts = texts
        self.separator = separator
        self.width = width
        self.has_quotes = any('"' in text for text in texts)

    def counted(self, keys: list[int]) -> tuple[ItemTable, int] | None:
        """The rows, and their number with the empty ones. The first key is the actual label."""
        if self.separator == " " and any(map(_has_runs_of_spaces, self.texts)):
            return None
        try:
            rows = self._scan()
        except TypeError:  # a later polars may drop the two keywords that it calls unstable
            return None
        names = list(map(str, keys))
        try:
            groups = rows.group_by(names).agg(_SIZE, pl.col(_BEYOND).count()).collect()
            size = int(groups[_ROWS].sum())
            if self.has_quotes and self._quotes_are_odd(rows, groups, names):
                return None
            if groups[_BEYOND].sum() and _any(rows, ~_blank(pl.col(_BEYOND))):
                return None
            if _any(groups, pl.all_horizontal(_blank(pl.col(names)))):
                # Only now are all columns parsed, to tell a row without labels from an empty one.
                filled = rows.filter(~pl.all_horizontal(_blank(pl.all())))
                groups = filled.group_by(names).agg(_SIZE).collect()
        except pl.exceptions.PolarsError:
            return None
        return _as_table(groups, names), size

    def _scan(self) -> pl.LazyFrame:
        names = [*map(str, range(self.width)), _BEYOND]
        return pl.scan_csv(
            [text.encode() for text in self.texts],
            has_header=False,
            separator=self.separator,
            quote_char='"' if self.has_quotes else None,
            schema=dict.fromkeys(names, pl.String),
            missing_columns="insert",
            extra_columns="ignore",
            truncate_ragged_lines=True,
        )

    def _quotes_are_odd(self, rows: pl.LazyFrame, groups: pl.DataFrame, names: list[str]) -> bool:
        """Whether a label has kept a quote, or a cell of several lines may hide rows."""
        if _any(groups, pl.col(names).str.contains('^ +"|"$')):
            return True
        if groups[_ROWS].sum() == sum(text.count("\n") for text in self.texts):
            return False
        signs = self._signs_of_a_row(groups[names[0]].drop_nulls().unique().to_list())
        has_lines = pl.all().str.contains("\n", literal=True)
        return _any(rows, has_lines & pl.all().str.contains_any(signs))

    def _signs_of_a_row(self, labels: list[str]) -> list[str]:
        """A tab, or a label between separators."""
        mark = self.separator
        if mark == "\t" or not labels:
            return [mark]
        ends = (mark, mark), (mark, "\n"), ("\n", mark)
        return [start + label + end for label in labels for start, end in ends]


def _has_runs_of_spaces(text: str) -> bool:
    return "  " in text or "\n " in text or text.startswith(" ")


def json_counted(texts: list[str], fields: Mapping[str, str]) -> ItemTable | None:
    """`fields` gives the key in the objects for each column."""
    try:
        schema = dict.fromkeys(fields.values(), pl.String)
        rows = pl.scan_ndjson("".join(texts).encode(), schema=schema).select(**fields)
        return _as_table(rows.group_by(list(fields)).agg(_SIZE).collect(), list(fields))
    except pl.exceptions.PolarsError:  # json knows Python's NaN, and the line of a real fault
        return None


def _scan_parquet(path: Path) -> pl.LazyFrame:
    return pl.scan_parquet(os.path.abspath(path), glob=False, hive_partitioning=False)


def parquet_sheet(path: Path) -> Sheet:
    """Its first rows: for the headings, for a log, and to find a row for a message."""

    def rows() -> Iterator[Row]:
        with library_errors("a Parquet"):
            frame = _scan_parquet(path)
            schema = frame.collect_schema()
            yield Row(0, schema.names())
            # Lists and the like may be huge, as pictures are, and are never labels.
            emptied = [pl.lit("").alias(name) for name, kind in schema.items() if kind.is_nested()]
            first = frame.head(2 * limits.LOG_ROWS).with_columns(emptied).collect()
            for number, cells in enumerate(first.iter_rows(), 1):
                yield Row(number, list(map(_short_text, cells)))

    return Sheet("", rows)


def _short_text(cell: object) -> str:
    return as_text(cell[:300] if isinstance(cell, bytes) else cell)


def parquet_counted(path: Path, keys: list[int]) -> Iterator[ItemTable]:
    with library_errors("a Parquet"):
        frame = _scan_parquet(path)
        schema = list(frame.collect_schema().items())
        for heading, kind in (schema[i] for i in keys):
            if kind.is_nested():
                raise ConfusionSheetError(
                    f"column {quoted(heading)} holds lists. Give one label per item. {ARGMAX}"
                )
        frame = frame.select(pl.nth(i).alias(str(i)) for i in keys)
        for start in range(0, frame.select(pl.len()).collect().item(), _BATCH_ROWS):
            groups = frame.slice(start, _BATCH_ROWS).group_by(pl.all()).agg(_SIZE).collect()
            yield _as_table(groups, list(map(str, keys)))

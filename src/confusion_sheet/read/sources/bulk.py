"""Reads the batches of large files with polars, which is loaded nowhere else.

A function that gives None leaves the lines to Python's own modules, which decide what they mean.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from ... import limits
from ...core.arrays import encode
from ...core.counts import Ints
from ...core.items import Column, ItemTable
from ...core.label_checks import ARGMAX
from ...core.labels import as_text
from ...errors import ConfusionSheetError, quoted
from .batch import Batch, Request, id_number
from .files import Path, Row, Sheet, library_errors

_BATCH_ROWS = 2**19
_ROWS = "rows"
_SIZE = pl.len().cast(pl.Int64).alias(_ROWS)
_ONE = pl.lit(1, pl.Int64).alias(_ROWS)
_HASH = "hash"
# Texts that id_number takes as they stand: ASCII without spaces, which cannot be a number.
_PLAIN_TEXT = r"^[!-~]*[A-DF-Za-df-z_/][!-~]*$"
_BEYOND = "beyond"  # the cell after the last heading


def _as_column(values: pl.Series) -> Column:
    if values.dtype != pl.String:
        distinct, codes = encode(values)
        return Column.coded(map(as_text, distinct), codes)
    values = values.fill_null("")
    texts = values.unique()
    codes = values.cast(pl.Enum(texts)).to_physical().to_numpy().astype(np.int64)
    return Column.coded(map(as_text, texts.to_list()), codes)


class PolarsBatch:
    def __init__(self, frame: pl.DataFrame) -> None:
        self.frame = frame

    def __len__(self) -> int:
        return len(self.frame)

    def rows(self, indexes: Sequence[int]) -> ItemTable:
        columns = {str(i): _as_column(self.frame[str(i)]) for i in indexes}
        return ItemTable(columns, self.frame[_ROWS].to_numpy().astype(np.float64))

    def counted(self, indexes: Sequence[int]) -> ItemTable:
        groups = self.frame.group_by(list(map(str, indexes))).agg(pl.col(_ROWS).sum())
        return PolarsBatch(groups).rows(indexes)

    def ids(self, index: int) -> Ints:
        """The two usual kinds are spared a call of id_number for each row."""
        cells = self.frame[str(index)]
        if cells.dtype.is_integer() or cells.dtype == pl.String:
            texts = cells.cast(pl.String).fill_null("")
            if texts.str.contains(r"^(0|[1-9][0-9]{0,17})$").all():
                return texts.cast(pl.Int64).to_numpy()
            if texts.str.contains(_PLAIN_TEXT).all():
                return np.fromiter(map(hash, texts.to_list()), np.int64) | -(2**63)
        return np.fromiter(map(id_number, cells.to_list()), np.int64)


def _collected(rows: pl.LazyFrame, request: Request, *more: pl.Expr) -> pl.DataFrame:
    names = list(map(str, request.indexes))
    if request.row_by_row:
        return rows.select(*names, _ONE, *more).collect()
    return rows.group_by(names).agg(_SIZE, *(each.sum() for each in more)).collect()


def sampled(batches: Sequence[Batch], indexes: Sequence[int], size: int) -> PolarsBatch:
    """So many different rows, each with its number. A hash picks them, so order plays no part."""
    names = list(map(str, indexes))
    picked = []
    for batch in batches:
        frame = _as_frame(batch, indexes)
        hashed = frame.select(*names, _ROWS, frame.select(names).hash_rows().alias(_HASH))
        picked.append(_with_lowest_hashes(hashed, size))
    groups = pl.concat(picked).group_by(*names, _HASH).agg(pl.col(_ROWS).sum())
    return PolarsBatch(_with_lowest_hashes(groups, size))


def _with_lowest_hashes(frame: pl.DataFrame, size: int) -> pl.DataFrame:
    hashes = pl.col(_HASH)
    if len(frame) > 4 * size:  # if the rows mostly differ, this leaves enough, and is quick
        some = frame.filter(hashes <= pl.lit(2**64 // len(frame) * 2 * size, pl.UInt64))
        frame = some if some[_HASH].n_unique() >= size else frame
    return frame.filter(hashes <= hashes.unique().bottom_k(size).max())


def _as_frame(batch: Batch, indexes: Sequence[int]) -> pl.DataFrame:
    if isinstance(batch, PolarsBatch):
        return batch.frame.with_columns(pl.col(pl.String).fill_null(""))
    table = batch.counted(indexes)
    texts = [pl.Series(name, column.texts(), pl.String) for name, column in table.columns.items()]
    return pl.DataFrame([*texts, pl.Series(_ROWS, table.counts.astype(np.int64))])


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

    def batch(self, request: Request) -> tuple[PolarsBatch, int] | None:
        """The rows, and their number with the empty ones."""
        if self.separator == " " and any(map(_has_runs_of_spaces, self.texts)):
            return None
        try:
            rows = self._scan()
        except TypeError:  # a later polars may drop the two keywords that it calls unstable
            return None
        names = list(map(str, request.indexes))
        try:
            groups = _collected(rows, request, pl.col(_BEYOND).is_not_null())
            size = int(groups[_ROWS].sum())
            if self.has_quotes and self._quotes_are_odd(rows, groups, names):
                return None
            if groups[_BEYOND].sum() and _any(rows, ~_blank(pl.col(_BEYOND))):
                return None
            if _any(groups.select(pl.col(names[0]).unique()), _blank(pl.all())):
                # Only now are all columns parsed, to tell a row without labels from an empty one.
                groups = _collected(rows.filter(~pl.all_horizontal(_blank(pl.all()))), request)
        except pl.exceptions.PolarsError:
            return None
        return PolarsBatch(groups), size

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
        if _any(groups, pl.col(names[:2]).str.contains('"$')) or _any(
            groups, pl.col(names).str.contains('^ +"')
        ):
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


def json_batch(
    texts: list[str], paths: Mapping[int, Sequence[str]], request: Request
) -> PolarsBatch | None:
    """`paths` has the keys that lead to each column."""
    fields = []
    for index, (first, *deeper) in paths.items():
        field = pl.col(first)
        for key in deeper:
            field = field.struct.field(key)
        fields.append(field.alias(str(index)))
    try:
        rows = pl.scan_ndjson("".join(texts).encode(), schema=_schema(list(paths.values())))
        return PolarsBatch(_collected(rows.select(fields), request))
    except pl.exceptions.PolarsError:  # json knows Python's NaN, and the line of a real fault
        return None


def _schema(paths: Sequence[Sequence[str]]) -> dict[str, Any]:
    schema = {}
    for key in dict.fromkeys(path[0] for path in paths):
        deeper = [path[1:] for path in paths if path[0] == key and path[1:]]
        schema[key] = pl.Struct(_schema(deeper)) if deeper else pl.String
    return schema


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


def parquet_batches(path: Path, request: Request) -> Iterator[PolarsBatch]:
    with library_errors("a Parquet"):
        frame = _scan_parquet(path)
        schema = list(frame.collect_schema().items())
        for heading, kind in (schema[i] for i in request.indexes):
            if kind.is_nested():
                raise ConfusionSheetError(
                    f"column {quoted(heading)} holds lists. Give one label per item. {ARGMAX}"
                )
        frame = frame.select(pl.nth(i).alias(str(i)) for i in request.indexes)
        for start in range(0, frame.select(pl.len()).collect().item(), _BATCH_ROWS):
            yield PolarsBatch(_collected(frame.slice(start, _BATCH_ROWS), request))

"""Counts the rows of a file a batch at a time, so that memory does not grow with them.

A batch is grouped by some of the file's columns, where column i is called str(i). Empty rows are
left out.
"""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from io import StringIO
from itertools import chain, islice, repeat
from typing import TextIO

import polars as pl

from ... import limits
from ...core.label_checks import ARGMAX, CHOOSE_COLUMNS, check_not_too_many
from ...core.labels import as_text
from ...errors import ConfusionSheetError, quoted
from ..sources import json_lines
from ..sources.files import Path, Row, Sheet, library_errors
from ..sources.text import TextFile, lines
from .columns import Columns

# Text is decoded three times as fast in small pieces, and polars counts faster in large batches.
_CHARACTERS, _PIECES = 2**20, 32
_ROWS = 2**19
ROWS = "rows"
SIZE = pl.len().cast(pl.Int64).alias(ROWS)


def grouped(
    batches: Iterator[pl.DataFrame],
    keys: list[list[int]],
    labels: dict[int, str],
    progress: Callable[[int], None],
) -> list[pl.DataFrame]:
    """For each list of keys, their distinct combinations with the number of rows.

    `labels` names the keys to limit.
    """
    totals = [pl.DataFrame() for _ in keys]
    for batch in batches:
        for index, own in enumerate(keys):
            names = list(map(str, own))
            totals[index] = (
                pl.concat([totals[index], batch.select(*names, ROWS)]).group_by(names).sum()
            )
            for i in labels.keys() & own:
                distinct = totals[index][str(i)].n_unique()
                check_not_too_many(
                    distinct, f"the labels in {quoted(labels[i])}", f"{CHOOSE_COLUMNS} {ARGMAX}"
                )
        progress(int(totals[0][ROWS].sum()))
    return totals


def pieces(stream: TextIO, ending: Callable[[str], str] = str) -> Iterator[list[str]]:
    """Batches of whole lines, which `ending` may lengthen.

    A small first one shows IDs before they fill the memory.
    """
    texts = (
        ending(text + next(lines(stream), ""))
        for text in iter(lambda: stream.read(_CHARACTERS), "")
    )
    for size in chain([1], repeat(_PIECES)):
        if not (
            batch := [text if text.endswith("\n") else text + "\n" for text in islice(texts, size)]
        ):
            return
        yield batch


def from_rows(rows: Iterable[Row], keys: list[int]) -> pl.DataFrame:
    sizes: Counter[tuple[object, ...]] = Counter()
    is_filled = cache(lambda key: any(map(as_text, key)))
    for row in rows:
        key = tuple(map(row.at, keys))
        if is_filled(key) or any(map(as_text, row.cells)):
            sizes[key] += 1
    frame: dict[str, list[object]] = {
        str(i): [as_text(key[k]) for key in sizes] for k, i in enumerate(keys)
    }
    return pl.DataFrame(
        frame | {ROWS: list(sizes.values())}, dict.fromkeys(frame, pl.String) | {ROWS: pl.Int64}
    )


def from_sheet(sheet: Sheet, columns: Columns, keys: list[int]) -> Iterator[pl.DataFrame]:
    rows = (row for row in sheet.rows() if row.number > columns.header.number)
    for first in rows:
        yield from_rows(chain([first], islice(rows, _ROWS // 8)), keys)


def from_json_lines(file: TextFile, columns: Columns, keys: list[int]) -> Iterator[pl.DataFrame]:
    names = {str(i): str(columns.header.cells[i]) for i in keys}
    schema, number = dict.fromkeys(names.values(), pl.String), 1
    with file.open() as stream:
        for texts in pieces(stream):
            try:
                frame = pl.scan_ndjson("".join(texts).encode(), schema=schema)
                yield frame.select(**names).group_by(list(names)).agg(SIZE).collect()
            except (
                pl.exceptions.PolarsError
            ):  # the json module knows Python's NaN, and the line of a real fault
                source = chain.from_iterable(map(StringIO, texts))
                yield from_rows(
                    json_lines.records(source, list(map(str, columns.header.cells)), number), keys
                )
            number += sum(text.count("\n") for text in texts)


def _scan(path: Path) -> pl.LazyFrame:
    return pl.scan_parquet(os.path.abspath(path), glob=False, hive_partitioning=False)


def parquet_sheet(path: Path) -> Sheet:
    """For the headings, for a log, and to find a row for a message."""

    def rows() -> Iterator[Row]:
        with library_errors("a Parquet"):
            schema = _scan(path).collect_schema()
            yield Row(0, schema.names())
            # Lists and the like may be huge, as pictures are, and are never labels.
            plain = (
                pl.lit("").alias(name) if kind.is_nested() else pl.nth(i)
                for i, (name, kind) in enumerate(schema.items())
            )
            for number, cells in enumerate(
                _scan(path).head(2 * limits.LOG_ROWS).with_columns(plain).collect().iter_rows(), 1
            ):
                yield Row(
                    number,
                    [as_text(cell[:300] if isinstance(cell, bytes) else cell) for cell in cells],
                )

    return Sheet("", rows)


def from_parquet(path: Path, columns: Columns, keys: list[int]) -> Iterator[pl.DataFrame]:
    with library_errors("a Parquet"):
        frame = _scan(path).select(pl.nth(i).alias(str(i)) for i in keys)
        for i, kind in zip(keys, frame.collect_schema().values(), strict=True):
            if kind.is_nested():
                raise ConfusionSheetError(
                    f"column {quoted(columns.headings[i])} holds lists. "
                    f"Give one label per item. {ARGMAX}"
                )
        for start in range(0, frame.select(pl.len()).collect().item(), _ROWS):
            yield frame.slice(start, _ROWS).group_by(pl.all()).agg(SIZE).collect()

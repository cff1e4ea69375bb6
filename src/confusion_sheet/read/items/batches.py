"""Counts the rows of a file a batch at a time, so that memory does not grow with them.

A batch is an item table of some columns, the keys, in which column i of the file is called str(i).
Empty rows are left out.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from io import StringIO
from itertools import chain, islice, repeat
from typing import TextIO

import numpy as np

from ...core.items import ItemTable
from ...core.labels import as_text
from ..sources import json_lines
from ..sources.files import Row, Sheet
from ..sources.text import TextFile, lines
from .columns import ChosenColumns

# Text is decoded three times as fast in small pieces, and polars counts faster in large batches.
_CHARACTERS = 2**20
_PIECES = 32
_SHEET_ROWS = 2**16


def pieces(stream: TextIO, ending: Callable[[str], str] = str) -> Iterator[list[str]]:
    """Batches of texts of whole lines, which `ending` may lengthen."""

    def texts() -> Iterator[str]:
        while text := stream.read(_CHARACTERS):
            text = ending(text + next(lines(stream), ""))
            yield text if text.endswith("\n") else text + "\n"

    source = texts()
    # A small first batch shows IDs before they fill the memory.
    for size in chain([1], repeat(_PIECES)):
        batch = list(islice(source, size))
        if not batch:
            return
        yield batch


def lines_of(texts: list[str]) -> Iterator[str]:
    return chain.from_iterable(map(StringIO, texts))


def from_rows(rows: Iterable[Row], keys: list[int]) -> ItemTable:
    sizes: Counter[tuple[object, ...]] = Counter()
    is_filled = cache(lambda cells: any(map(as_text, cells)))
    for row in rows:
        cells = tuple(map(row.at, keys))
        if is_filled(cells) or any(map(as_text, row.cells)):
            sizes[cells] += 1
    texts = [list(map(as_text, cells)) for cells in sizes]
    table = ItemTable.of_rows(list(map(str, keys)), texts)
    return ItemTable(table.columns, np.fromiter(sizes.values(), np.float64))


def from_sheet(sheet: Sheet, columns: ChosenColumns, keys: list[int]) -> Iterator[ItemTable]:
    rows = (row for row in sheet.rows() if row.number > columns.header.number)
    for first in rows:
        yield from_rows(chain([first], islice(rows, _SHEET_ROWS)), keys)


def from_json_lines(file: TextFile, columns: ChosenColumns, keys: list[int]) -> Iterator[ItemTable]:
    from ..sources import bulk

    fields = list(map(str, columns.header.cells))
    number = 1
    with file.open() as stream:
        for texts in pieces(stream):
            batch = bulk.json_counted(texts, {str(i): fields[i] for i in keys})
            if batch is None:
                batch = from_rows(json_lines.records(lines_of(texts), fields, number), keys)
            yield batch
            number += sum(text.count("\n") for text in texts)

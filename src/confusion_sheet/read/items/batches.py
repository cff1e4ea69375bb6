"""Cuts a sheet, or the lines of a text, into batches."""

from collections.abc import Callable, Iterator
from io import StringIO
from itertools import chain, islice, repeat
from typing import TextIO

from ..sources import json_objects
from ..sources.batch import Batch, PythonBatch, Request
from ..sources.files import Sheet
from ..sources.json_objects import JsonFile
from ..sources.text import lines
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


def from_sheet(sheet: Sheet, columns: ChosenColumns, request: Request) -> Iterator[Batch]:
    rows = (row for row in sheet.rows() if row.number > columns.header.number)
    for first in rows:
        yield PythonBatch(chain([first], islice(rows, _SHEET_ROWS)), request.indexes)


def from_json(file: JsonFile, columns: ChosenColumns, request: Request) -> Iterator[Batch]:
    paths = {i: file.paths[i] for i in request.indexes}
    reaches_into_lists = any(key.isdecimal() for path in paths.values() for key in path[1:])
    if file.is_array or file.text.is_small or reaches_into_lists:
        yield from from_sheet(file.sheet, columns, request)
        return
    from ..sources import bulk

    number = 1
    with file.text.open() as stream:
        for texts in pieces(stream):
            batch: Batch | None = bulk.json_batch(texts, paths, request)
            if batch is None:
                objects = json_objects.of_lines(lines_of(texts), number)
                batch = PythonBatch(file.rows(objects), request.indexes)
            yield batch
            number += sum(text.count("\n") for text in texts)

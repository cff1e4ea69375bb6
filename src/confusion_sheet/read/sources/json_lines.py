"""JSON Lines as rows of cells, under the keys that its first objects have."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from ...errors import ConfusionSheetError
from .files import Row, Sheet, Value
from .text import TextFile, lines

_KEYED = 1_000  # objects whose keys are the headings


def sheet(file: TextFile) -> Sheet | None:
    """None if the file is not JSON Lines.

    One object of lists, or of further objects, is plain JSON.
    """
    if not file.start.lstrip().startswith("{"):
        return None
    with file.open() as stream:
        try:
            _, first = next(_objects(lines(stream), 1))
        except ConfusionSheetError:
            return None
    with file.open() as stream:
        sample = [each for _, each in islice(_objects(lines(stream), 1), _KEYED)]
    if len(sample) == 1 and sum(not isinstance(value, list | dict) for value in first.values()) < 2:
        return None
    keys = list(dict.fromkeys(key for each in sample for key in each))

    def rows() -> Iterator[Row]:
        yield Row(0, keys)
        with file.open() as stream:
            yield from records(lines(stream), keys, 1)

    return Sheet("", rows)


def records(source: Iterable[str], keys: list[str], first: int) -> Iterator[Row]:
    for number, each in _objects(source, first):
        yield Row(number, [_cell(each.get(key)) for key in keys])


def _objects(source: Iterable[str], first: int) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in enumerate(source, first):
        if line.strip():
            try:
                found = json.loads(line)
            except (ValueError, RecursionError):
                found = None
            if not isinstance(found, dict):
                raise ConfusionSheetError(
                    f"line {number} is not one whole JSON object. Correct or delete it."
                )
            yield number, found


def _cell(value: Any) -> Value:
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None else value

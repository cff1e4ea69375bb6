"""JSON Lines, or a JSON array of objects, as rows of cells. A nested field is headed a.b.0.c."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import Any, TextIO

from ... import limits
from ...errors import ConfusionSheetError
from .files import Row, Sheet, Value
from .text import TextFile, lines

_KEYED = 1_000  # objects whose keys are the headings
_DEEPEST = 4  # levels of objects that give headings unasked
_PIECE = 2**20
_AFTER_OBJECT = re.compile(r"\s*([,\]])\s*")

FieldPath = tuple[str, ...]
Objects = Iterator[tuple[int, dict[str, Any]]]  # each with its number


@dataclass
class JsonFile:
    text: TextFile
    is_array: bool
    paths: list[FieldPath]  # one for each column

    @property
    def sheet(self) -> Sheet:
        def rows() -> Iterator[Row]:
            yield Row(0, [".".join(path) for path in self.paths])
            with self.text.open() as stream:
                yield from self.rows(_objects(stream, self.is_array))

        return Sheet("", rows)

    def rows(self, objects: Objects) -> Iterator[Row]:
        for number, each in objects:
            yield Row(number, [_cell(_at(each, path)) for path in self.paths])


def opened(text: TextFile, named: Sequence[str] = ()) -> JsonFile | None:
    """None for any other text. `named` are the fields that the user asks for, however deep."""
    is_array = re.match(r"\s*\[\s*\{", text.start) is not None
    if not is_array and not _starts_with_an_object(text):
        return None
    with text.open() as stream:
        sample = [each for _, each in islice(_objects(stream, is_array), _KEYED)]
    paths = {".".join(path): path for each in sample for path in _leaves(each)}
    # One object of lists, or of further objects, is not a list of items.
    plain = [value for value in sample[0].values() if not isinstance(value, list | dict)]
    if len(sample) == 1 and not is_array and len(plain) < 2:
        return None
    for name in named:
        for path in (name,), tuple(name.split(".")):
            if any(_at(each, path) is not None for each in sample):
                paths.setdefault(name, path)
    return JsonFile(text, is_array, _without_empty_parents(list(paths.values()), sample))


def _starts_with_an_object(text: TextFile) -> bool:
    if not text.start.lstrip().startswith("{"):
        return False
    with text.open() as stream:
        try:
            next(of_lines(lines(stream), 1))
        except ConfusionSheetError:
            return False
    return True


def _leaves(value: dict[str, Any], above: FieldPath = ()) -> Iterator[FieldPath]:
    for key, inner in value.items():
        if isinstance(inner, dict) and len(above) < _DEEPEST:
            yield from _leaves(inner, (*above, key))
        else:
            yield *above, key


def _without_empty_parents(paths: list[FieldPath], sample: list[dict[str, Any]]) -> list[FieldPath]:
    """A reply that is null in some objects, and has fields in others, is no column of its own."""
    parents = {path[:depth] for path in paths for depth in range(1, len(path))}

    def has_values(path: FieldPath) -> bool:
        return any(not isinstance(_at(each, path), dict | None) for each in sample)

    return [path for path in paths if path not in parents or has_values(path)]


def _at(value: Any, path: FieldPath) -> Any:
    for key in path:
        if isinstance(value, dict):
            value = value.get(key)
        elif isinstance(value, list) and key.isdecimal() and int(key[:9]) < len(value):
            value = value[int(key[:9])]
        else:
            return None
    return value


def _cell(value: Any) -> Value:
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None else value


def _objects(stream: TextIO, is_array: bool) -> Objects:
    return _of_array(lambda: stream.read(_PIECE)) if is_array else of_lines(lines(stream), 1)


def of_lines(source: Iterable[str], first: int) -> Objects:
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


def _of_array(read: Callable[[], str]) -> Objects:
    """One object at a time, since json.load would hold them all."""
    text = read()
    position = text.index("{")
    for number in count(1):
        while (step := _next_object(text, position)) is None:
            more = read()
            if not more or len(text) - position > limits.LINE_LENGTH:
                raise ConfusionSheetError(
                    f"entry {number} of the array is not one whole JSON object, or the array is "
                    "cut short there. Correct it, or get a fresh copy."
                )
            text = (text[position:] + more).lstrip()
            position = 0
        found, position, is_last = step
        yield number, found
        if is_last:
            break
    if (text[position:] + read()).strip():
        raise ConfusionSheetError("has more after the end of its JSON array. Keep one to a file.")


_decode = json.JSONDecoder().raw_decode


def _next_object(text: str, position: int) -> tuple[dict[str, Any], int, bool] | None:
    """The object, where the next starts, and whether it ends the array. None if it is cut off."""
    try:
        found, end = _decode(text, position)
    except (ValueError, RecursionError):
        return None
    after = _AFTER_OBJECT.match(text, end)
    if after is None or not isinstance(found, dict):
        return None
    return found, after.end(), after[1] == "]"

"""Figures as JSON. It is ASCII, so that no console can spoil a name."""

import json
from collections.abc import Iterable, Iterator

import numpy as np

from ..figures import table as figures
from ..model.comparison import Comparison
from ..model.matrix import ConfusionMatrix
from ..model.records import Record

Members = Iterator[tuple[str, Iterable[str]]]  # each key, with its value in pieces


def pieces(subject: ConfusionMatrix | Comparison) -> Iterator[str]:
    """In pieces, since the counts of many classes are long."""
    members = (
        _of_comparison(subject) if isinstance(subject, Comparison) else _of_matrix(subject, depth=1)
    )
    yield from _object(members, depth=0)
    yield "\n"


def lines(records: Iterable[Record]) -> Iterator[str]:
    return (json.dumps(record) + "\n" for record in records)


def _of_matrix(matrix: ConfusionMatrix, depth: int) -> Members:
    for key in figures.names(matrix.ordered):
        if key == "counts":
            yield (
                key,
                _nested("[]", map(_value, matrix.cells.by_row(len(matrix.class_names))), depth),
            )
        else:
            yield key, _value(getattr(matrix.metrics, key))
    yield "positive", _value(matrix.options.positive)
    yield "not_averaged", _value(matrix.options.not_averaged)
    yield "targets", _value(dict(matrix.options.targets))


def _of_comparison(comparison: Comparison) -> Members:
    """Groups have the keys of their total too."""
    if comparison.adds_up:
        yield from _of_matrix(comparison.combined, depth=1)
    yield "kind", _value(comparison.kind)
    yield "tabs", _tabs(comparison, depth=1)


def _tabs(comparison: Comparison, depth: int) -> Iterator[str]:
    columns = {key.removeprefix("tab_"): getattr(comparison, key) for key in figures.contrasts()}

    def of_tab(index: int, name: str) -> Members:
        yield "name", _value(name)
        yield from _of_matrix(comparison.tabs[name], depth + 2)
        yield from ((key, _value(column[index])) for key, column in columns.items())
        if name in comparison.groups:
            yield "groups", _tabs(comparison.groups[name], depth + 2)

    tabs = (_object(of_tab(*each), depth + 1) for each in enumerate(comparison.tabs))
    return _nested("[]", tabs, depth)


def _object(members: Members, depth: int) -> Iterator[str]:
    def member(key: str, value: Iterable[str]) -> Iterator[str]:
        yield json.dumps(key) + ": "
        yield from value

    return _nested("{}", (member(*each) for each in members), depth)


def _nested(brackets: str, entries: Iterable[Iterable[str]], depth: int) -> Iterator[str]:
    separator = brackets[0]
    for entry in entries:
        yield separator + "\n" + "  " * (depth + 1)
        yield from entry
        separator = ","
    yield "\n" + "  " * depth + brackets[1]


def _value(value: object) -> list[str]:
    return [json.dumps(_with_nulls(value))]


def _with_nulls(value: object) -> object:
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return list(map(_with_nulls, value))
    return None if isinstance(value, float) and np.isnan(value) else value

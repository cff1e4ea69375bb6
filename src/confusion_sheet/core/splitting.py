"""Splits counted items into groups, and pairs two models' answers item by item."""

import calendar
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .arrays import Labels
from .contrasts import Pair
from .counts import Cells, Floats, Ints
from .labels import folded, match_key, natural_order
from .pairs import Case, class_key
from .relabelling import Relabelling


class Placer:
    """Finds the class of a label as it was written, once the classes are settled."""

    def __init__(
        self,
        class_names: Sequence[str],
        case: Case,
        relabelling: Relabelling,
        spellings: Mapping[str, str],
    ) -> None:
        self._key = class_key(case)
        self._position = {self._key(name): index for index, name in enumerate(class_names)}
        self._relabelling, self._spellings = relabelling, spellings

    def of(self, label: str) -> int:
        """-1 for a label that is blank or ignored."""
        return self._of_name(self._relabelling.name(label))

    def of_actual(self, label: str) -> int:
        return self._of_name(self._relabelling.actual(label))

    def _of_name(self, name: str) -> int:
        if self._relabelling.drops(name):
            return -1
        return self._position.get(self._key(self._spellings.get(name, name)), -1)

    def each(self, labels: Labels) -> Ints:
        distinct, codes = labels
        return np.array([self.of(label) for label in distinct], np.int64)[codes]

    def actual(self, labels: Labels) -> Ints:
        distinct, codes = labels
        return np.array([self.of_actual(label) for label in distinct], np.int64)[codes]


class Items(NamedTuple):
    """Rows that each stand for `sizes` items, with the indexes of their classes."""

    actual: Ints
    predicted: Ints
    sizes: Floats

    def cells(self, rows: Ints | slice = slice(None)) -> Cells:
        actual, predicted, sizes = (each[rows] for each in self)
        counted = (actual >= 0) & (predicted >= 0)
        return Cells.summed(actual[counted], predicted[counted], sizes[counted])


def by_group(items: Items, groups: Labels) -> list[tuple[str, Cells]]:
    """Each group that has items. Two labels may come to the same name."""
    labels, codes = groups
    order = np.argsort(codes, kind="stable")
    pieces = np.split(order, np.searchsorted(codes[order], np.arange(1, len(labels))))
    found = (
        (match_key(label), items.cells(rows)) for label, rows in zip(labels, pieces, strict=True)
    )
    return [(name, cells) for name, cells in found if len(cells.values)]


def merged(groups: Iterable[tuple[str, Cells]]) -> dict[str, Cells]:
    """Each name once, in the order of `group_order`."""
    parts = defaultdict(list)
    for name, cells in groups:
        parts[name].append(cells)
    return {name: Cells.added(parts[name]) for name in group_order(parts)}


def pair(own: Items, first: Ints) -> Pair:
    """`first` has the first model's answers."""
    judged = (own.actual >= 0) & (own.predicted >= 0)
    own_right, first_right = judged & (own.predicted == own.actual), judged & (first == own.actual)
    return Pair(
        int(own.sizes[own_right & ~first_right].sum()),
        int(own.sizes[first_right & ~own_right].sum()),
    )


def group_order(names: Iterable[str]) -> list[str]:
    """Months and weekdays by the calendar, anything else in natural order, and the blank last."""
    ordered = sorted(natural_order(names), key=lambda name: not name)
    for series in calendar.month_name, calendar.month_abbr, calendar.day_name, calendar.day_abbr:
        place = {folded(name): number for number, name in enumerate(series) if name} | {"": 99}
        if all(folded(name) in place for name in ordered):
            return sorted(ordered, key=lambda name: place[folded(name)])
    return ordered

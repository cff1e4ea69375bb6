"""The signs that typed counts are a slip. book/feeds makes the same checks in the sheet.

Pasted totals: a row of totals holds half of every other column, and likewise a column. Sorted rows:
each row's right answers lie in another class's column, whose row points elsewhere too. A copied or
a changed tab: it is known by its checksum.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..core.counts import Ints, Mask
from ..core.labels import match_key
from ..figures.metrics import Metrics

TOTAL_WORDS = (
    "total",
    "totals",
    "grand total",
    "sum",
    "all",
    "summe",
    "gesamt",
    "合計",
    "総計",
    "計",
    "全体",
)
LEAST_ITEMS = 10  # fewer than this take the shape of totals by chance too easily
MANY_FITS = 4  # so many lines that add up are no chance, however few their items


class Suspect(NamedTuple):
    """The row, or the column, that is likeliest to hold totals."""

    slot: int  # from 1, or 0 while there are no items
    held: Ints  # its count in each other class's line
    fit: Ints  # 1 where that is half of the line, -1 where it is not, and 0 where the line is empty
    is_near: bool  # whether it adds up, but for one slip
    is_named: bool  # whether its name says total, and its counts bear that out

    @property
    def fits(self) -> int:
        return int((self.fit == 1).sum()) if self.is_near else 0

    @property
    def fitted(self) -> int:
        return int(self.held[self.fit == 1].sum()) if self.is_near else 0


def says_total(names: tuple[str, ...]) -> list[bool]:
    return [match_key(name).lower() in TOTAL_WORDS for name in names]


def suspects(metrics: Metrics) -> tuple[Suspect, Suspect]:
    """Among the rows, and among the columns."""
    rows, columns, values = metrics.cells
    actual = metrics.actual_totals
    predicted = metrics.predicted_totals
    named = says_total(metrics.class_names)

    def suspect(along: Ints, across: Ints, sums: Ints, crossing_sums: Ints) -> Suspect:
        if not metrics.total:
            return Suspect(0, np.zeros_like(sums), np.zeros_like(sums), False, False)
        index = named.index(True) if any(named) else int(sums.argmax())
        own = (along == index) & (across != index)
        held = np.bincount(across[own], values[own], len(sums)).astype(np.int64)
        fit = np.where(2 * held == crossing_sums, 1, -1) * (crossing_sums > 0)
        fit[index] = 0

        corner = metrics.class_correct[index]
        rest = held.sum()
        body = metrics.total - crossing_sums[index] - rest
        has_lines = np.count_nonzero(sums) > 2
        corner_fits = corner == 0 or rest <= 2 * corner <= 4 * rest
        is_near = has_lines and corner_fits and (fit == -1).sum() <= 1
        is_large = has_lines and rest > 0 and 2 * rest >= body
        is_named = any(named) and (is_large or (is_near and (fit == 1).any()))
        return Suspect(index + 1, held, fit, bool(is_near), bool(is_named))

    return suspect(rows, columns, actual, predicted), suspect(columns, rows, predicted, actual)


def totals_class(metrics: Metrics) -> int | None:
    """Its index."""
    by_row, by_column = suspects(metrics)
    for own, other in (by_row, by_column), (by_column, by_row):
        fits, fitted = own.fits, own.fitted
        if own.slot == other.slot:  # both margins were pasted, and each bears the other out
            fits = fits + other.fits
            fitted = fitted + other.fitted
        if own.is_named or fits >= MANY_FITS or (own.fits and fits > 1 and fitted >= LEAST_ITEMS):
            return own.slot - 1
    return None


LEAST_PEAK = 5  # fewer items than this gather in a wrong column by chance too easily
LEAST_CLAIMED = 2


def peaks(metrics: Metrics) -> Ints:
    """For each row, the number of another class's column that has most of its items, or 0."""
    rows, columns, values = metrics.cells
    is_peak = (
        (rows != columns) & (values >= LEAST_PEAK) & (2 * values > metrics.actual_totals[rows])
    )
    found = np.zeros(len(metrics.class_names), np.int64)
    found[rows[is_peak]] = columns[is_peak] + 1
    return found


def points_away(metrics: Metrics) -> Mask:
    """For each row, whether it is empty or has its largest count in another class's column."""
    rows, _, values = metrics.cells
    largest = np.full(len(metrics.class_names), min(metrics.total, 1))
    np.maximum.at(largest, rows, values)
    found: Mask = metrics.class_correct < largest
    return found


def claimed(metrics: Metrics) -> Mask:
    """For each column, whether another row has its peak there while its own row does not."""
    slots = np.arange(1, len(metrics.class_names) + 1)
    return np.logical_and(np.isin(slots, peaks(metrics)), points_away(metrics))


def looks_sorted(metrics: Metrics) -> bool:
    return bool(claimed(metrics).sum() >= LEAST_CLAIMED)


# Each class's right answers and totals are weighted by a square root, which no small change
# cancels.
OFFSETS = {"class_correct": 0.1, "actual_totals": 0.37, "predicted_totals": 0.73}
SCALE = 10**6
TOLERANCE = 1e-12  # a saved number keeps 15 digits


def checksum(metrics: Metrics, slots: Sequence[int] | None = None) -> float:
    """`slots` are the rows of the classes, from 1, if some spare ones lie between them."""
    places = np.arange(1, len(metrics.class_names) + 1) if slots is None else np.array(slots)
    weighted = sum(
        getattr(metrics, key) @ np.sqrt(places + offset) for key, offset in OFFSETS.items()
    )
    return float(round(weighted * SCALE))


def is_same(first: float, second: float) -> bool:
    return abs(first - second) <= TOLERANCE * second

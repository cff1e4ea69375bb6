"""Finds a class that is really the totals of the others, as when a table is pasted in with its
margins.

A row of totals holds half of every other column, and likewise a column. One slip is allowed for.
book/feeds/totals.py makes the same check in the sheet.
"""

from typing import NamedTuple

import numpy as np

from .counts import Ints
from .labels import match_key
from .metrics import Metrics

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
    actual, predicted = metrics.actual_totals, metrics.predicted_totals
    named = says_total(metrics.class_names)

    def suspect(along: Ints, across: Ints, sums: Ints, crossing_sums: Ints) -> Suspect:
        if not metrics.total:
            return Suspect(0, np.zeros_like(sums), np.zeros_like(sums), False, False)
        index = named.index(True) if any(named) else int(sums.argmax())
        own = (along == index) & (across != index)
        held = np.bincount(across[own], values[own], len(sums)).astype(np.int64)
        fit = np.where(2 * held == crossing_sums, 1, -1) * (crossing_sums > 0)
        fit[index] = 0

        corner, rest = metrics.class_correct[index], held.sum()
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
            fits, fitted = fits + other.fits, fitted + other.fitted
        if own.is_named or fits >= MANY_FITS or (own.fits and fits > 1 and fitted >= LEAST_ITEMS):
            return own.slot - 1
    return None

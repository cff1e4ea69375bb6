"""95% ranges for the macro averages and kappa, of our own construction. benchmarks/ranges.py is
their support.

Each adds a few imaginary items before taking a normal range. book/workings/ranges.py shows the same
steps.
"""

from typing import NamedTuple

import numpy as np

from .counts import Cells, Floats
from .intervals import Z_95, divide

LEAST_ITEMS = 30


class MacroRange(NamedTuple):
    shares: float  # the sum by which the imaginary items are divided
    padded: Floats  # each class's items with its imaginary ones, or 2 where it has none
    rate: Floats
    centre: float
    half: float
    low: float
    high: float


def macro(
    right: Floats, size: Floats, averaged: Floats, estimate: float, f1_of: Cells | None = None
) -> MacroRange:
    """Two right and two wrong imaginary items are shared among the averaged classes, the small ones
    getting more.
    """
    known = (size > 0) & (averaged > 0)
    share = np.where(known, divide(1, np.sqrt(size)), 0)
    extra = 2 * divide(share, share.sum(), 0)
    padded = np.where(known, size + 2 * extra, 2)
    rate = np.where(known, (right + extra) / padded, 0)
    spread = rate * (1 - rate)
    centre = rate.sum()
    variance = divide(spread, np.maximum(size, 1) + 2 * extra - 1, 0).sum()
    if f1_of is not None:
        centre += (spread / (2 * padded)).sum()  # a sample's F1 runs low by about this
        variance -= f1_overlap(f1_of, rate / (2 * padded)).sum()
    half = Z_95 * np.sqrt(max(variance, 0))
    classes = averaged.sum()
    low = max(centre - half, 0) / classes
    high = (
        min(centre + half, known.sum()) + classes - known.sum()
    ) / classes  # a class at 0/0 could be 1
    return MacroRange(
        shares=float(share.sum()),
        padded=padded,
        rate=rate,
        centre=float(centre),
        half=float(half),
        low=float(min(low, estimate)),
        high=float(max(high, estimate)),
    )


def f1_overlap(cells: Cells, slope: Floats) -> Floats:
    """By predicted class, the variance that is counted twice because each mistake is in two
    classes' F1.
    """
    rows, columns, values = cells
    return np.bincount(columns, values * (slope[rows] - slope[columns]) ** 2, len(slope)).astype(
        np.float64
    )


class KappaRange(NamedTuple):
    seen: float  # the share of disagreement
    chance: float
    lean: Floats  # each actual class's part in the influence of a mistake
    parts: Floats  # each class's part in the mean square of the influences
    half: float
    low: float
    high: float


def kappa(
    cells: Cells, right: Floats, actual: Floats, predicted: Floats, estimate: float
) -> KappaRange:
    """With 1.5 agreeing and 1.5 disagreeing imaginary items, and the variance of Fleiss, Cohen and
    Everitt (1969).
    """
    used = actual + predicted > 0
    classes, items = used.sum(), actual.sum() + 3
    agreeing, disagreeing = 1.5 / classes, 1.5 / (classes * (classes - 1))  # in each cell
    down, across = (
        np.where(used, (totals + 3 / classes) / items, 0) for totals in (actual, predicted)
    )
    seen, chance = (actual.sum() - right.sum() + 1.5) / items, 1 - (down * across).sum()
    ratio = seen / chance

    # The influence of a mistake is lean[row] + pull[column], and that of a right answer 1 less.
    lean, pull = np.where(used, 1 - 2 * ratio + ratio * across, 0), ratio * down
    leaning = np.bincount(cells.columns, cells.values * lean[cells.rows], len(used))
    leaning = leaning + disagreeing * (lean.sum() - lean) + agreeing * lean
    crossed = (2 * pull * leaning + (right + agreeing) * (1 - 2 * (lean + pull))) / items
    parts = np.where(used, down * lean**2 + across * pull**2 + crossed, 0)
    half = Z_95 * np.sqrt(max(parts.sum() - seen**2, 0) / (items - 1)) / chance
    return KappaRange(
        seen=float(seen),
        chance=float(chance),
        lean=lean,
        parts=parts,
        half=float(half),
        low=float(max(min(1 - ratio - half, estimate), -1)),
        high=float(min(max(1 - ratio + half, estimate), 1)),
    )

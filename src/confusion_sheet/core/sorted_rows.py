"""Finds rows that were sorted without their columns, which LibreOffice allows even on a locked
sheet.

Each row's right answers then lie in the column of another class, whose own row points elsewhere
too. book/feeds/typed.py makes the same check in the sheet.
"""

import numpy as np

from .counts import Ints, Mask
from .metrics import Metrics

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

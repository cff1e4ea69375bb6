"""Finds a class that is really the totals of the others, as when a table is pasted in with its margins."""

from typing import NamedTuple

import numpy as np

from .counts import Ints
from .metrics import Metrics

TOTALS_FROM = 20  # fewer items than this take the shape of totals by chance too easily


class Suspect(NamedTuple):
    """A row or a column with half of all the items, as one of totals has."""

    slot: int  # from 1, or 0 if there is none
    misfits: Ints  # 1 for each line across it of which it does not hold half


def suspects(metrics: Metrics) -> tuple[Suspect, Suspect]:
    rows, columns, values = metrics.cells

    def suspect(along: Ints, across: Ints, sums: Ints, crossing_sums: Ints) -> Suspect:
        if 2 * sums.max() != metrics.total or metrics.total < TOTALS_FROM or np.count_nonzero(sums) < 3:
            return Suspect(0, np.ones_like(sums))
        own = along == sums.argmax()
        line = np.bincount(across[own], values[own], len(sums))
        return Suspect(int(sums.argmax()) + 1, (2 * line != crossing_sums).astype(np.int64))

    actual, predicted = metrics.actual_totals, metrics.predicted_totals
    return suspect(rows, columns, actual, predicted), suspect(columns, rows, predicted, actual)


def totals_class(metrics: Metrics) -> int | None:
    """Its index."""
    return next((each.slot - 1 for each in suspects(metrics) if not each.misfits.any()), None)

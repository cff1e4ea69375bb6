"""One number that a sheet can work out for a tab's counts, by which a copy or a change is seen."""

from collections.abc import Sequence

import numpy as np

from .metrics import Metrics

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

"""The two-way view, in which the positive classes together stand against the rest, and verdicts on
targets.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .counts import Cells

TWO_WAY = ("miss_rate", "false_alarm_rate", "sensitivity", "specificity", "ppv", "npv")
TARGETS = ("accuracy", "macro_recall", "macro_precision", "macro_f1", "kappa", *TWO_WAY)
LOWER_IS_BETTER = ("miss_rate", "false_alarm_rate")
MET, NOT_MET, TOO_FEW = 1, -1, 0


class TwoWay(NamedTuple):
    caught: int  # so a dent that is called a crack is caught
    missed: int
    false_alarms: int
    cleared: int

    def fractions(self) -> dict[str, tuple[int, int]]:
        """Each figure of TWO_WAY, as so many items of so many."""
        positives, negatives = self.caught + self.missed, self.false_alarms + self.cleared
        return {
            "miss_rate": (self.missed, positives),
            "false_alarm_rate": (self.false_alarms, negatives),
            "sensitivity": (self.caught, positives),
            "specificity": (self.cleared, negatives),
            "ppv": (self.caught, self.caught + self.false_alarms),
            "npv": (self.cleared, self.cleared + self.missed),
        }


def two_way(cells: Cells, positive: NDArray[np.bool_]) -> TwoWay:
    """All zero until some class is positive."""
    if not positive.any():
        return TwoWay(0, 0, 0, 0)
    actual, predicted = positive[cells.rows], positive[cells.columns]
    return TwoWay(
        caught=int(cells.values[actual & predicted].sum()),
        missed=int(cells.values[actual & ~predicted].sum()),
        false_alarms=int(cells.values[~actual & predicted].sum()),
        cleared=int(cells.values[~actual & ~predicted].sum()),
    )


def verdict(key: str, target: float, low: float, high: float) -> int:
    """Whether the whole range meets a target, none of it does, or more items are needed."""
    low, high = (
        round(low, 12),
        round(high, 12),
    )  # or a range that reaches 100% may fall short by a hair
    if key in LOWER_IS_BETTER:
        return MET if high <= target else NOT_MET if low > target else TOO_FEW
    return MET if low >= target else NOT_MET if high < target else TOO_FEW

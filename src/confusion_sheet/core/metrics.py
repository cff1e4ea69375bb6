"""Every figure, in numpy. The rules give what scikit-learn gives by default on the same items."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .counts import Cells, Floats, Ints
from .intervals import divide, wilson

TOP = 10
TOTALS_FROM = 20  # fewer items than this take the shape of totals by chance too easily


class Confusion(NamedTuple):
    actual: str
    predicted: str
    count: int  # type: ignore[assignment]  # the contract's name, which hides tuple.count


class Suspect(NamedTuple):
    """A row or a column with half of all the items, as one of totals has."""

    slot: int  # from 1, or 0 if there is none
    misfits: Ints  # 1 for each line across it of which it does not hold half


class Metrics:
    """The figures of one matrix, which cannot be changed. A figure that is undefined is NaN."""

    def __init__(self, class_names: Sequence[str], cells: Cells) -> None:
        self.class_names, self.cells = tuple(class_names), cells
        rows, columns, values = cells
        correct = self._per_class(rows, np.where(rows == columns, values, 0))
        actual, predicted = self._per_class(rows, values), self._per_class(columns, values)
        total, right = actual.sum(), correct.sum()

        self.total, self.correct = int(total), int(right)
        self.class_correct: Ints = correct.astype(np.int64)
        self.actual_totals: Ints = actual.astype(np.int64)
        self.predicted_totals: Ints = predicted.astype(np.int64)
        self.in_use = actual + predicted > 0

        # 0/0 counts as 0 for a class in use: skipping it would reward never predicting a hard class.
        zero_if_used = np.where(self.in_use, 0.0, np.nan)
        self.class_recall = divide(correct, actual, zero_if_used)
        self.class_precision = divide(correct, predicted, zero_if_used)
        self.class_f1 = divide(2 * correct, actual + predicted)
        self.class_recall_low, self.class_recall_high = wilson(correct, actual)
        self.class_precision_low, self.class_precision_high = wilson(correct, predicted)

        self.accuracy = float(divide(right, total))
        self.accuracy_low, self.accuracy_high = map(float, wilson(right, total))
        self.baseline_accuracy = float(divide(actual.max(), total))
        self.macro_recall = recall = _mean(self.class_recall, self.in_use)
        self.macro_precision = precision = _mean(self.class_precision, self.in_use)
        self.macro_f1 = _mean(self.class_f1, self.in_use)
        self.macro_f1_of_means = float(divide(2 * recall * precision, recall + precision, 0))
        self.weighted_precision = _mean(self.class_precision, actual)
        self.weighted_f1 = _mean(self.class_f1, actual)

        # Written with disagreements, which keep their digits when one class holds nearly everything.
        self.chance_mistakes = float((actual * (total - predicted)).sum())
        self.gain = float(self.chance_mistakes - total * (total - right))
        self.spread = float((actual * (total - actual)).sum() * (predicted * (total - predicted)).sum()) ** 0.5
        self.kappa = float(divide(self.gain, self.chance_mistakes))  # Cohen (1960)
        self.matthews = float(divide(self.gain, self.spread, 0 if total else np.nan))  # Gorodkin (2004)

        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False
        self._sealed = True

    def __setattr__(self, name: str, value: object) -> None:
        if "_sealed" in vars(self):
            raise AttributeError(f"Metrics cannot be changed, so {name} cannot be set")
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"Metrics cannot be changed, so {name} cannot be deleted")

    @cached_property
    def counts(self) -> Ints:
        return self.cells.dense(len(self.class_names))

    @cached_property
    def top_cells(self) -> Cells:
        """The largest mistakes, ties in reading order."""
        rows, columns, values = self.cells
        wrong = np.flatnonzero(rows != columns)
        top = wrong[np.argsort(-values[wrong], kind="stable")[:TOP]]
        return Cells(rows[top], columns[top], values[top])

    @property
    def top_confusions(self) -> list[Confusion]:
        names = self.class_names
        return [Confusion(names[i], names[j], int(count)) for i, j, count in zip(*self.top_cells, strict=True)]

    @property
    def kappa_linear(self) -> float:
        return self._weighted_kappa(1)

    @property
    def kappa_quadratic(self) -> float:
        return self._weighted_kappa(2)

    @cached_property
    def totals_suspects(self) -> tuple[Suspect, Suspect]:
        rows, columns, _ = self.cells
        return (
            self._suspect(rows, columns, self.actual_totals, self.predicted_totals),
            self._suspect(columns, rows, self.predicted_totals, self.actual_totals),
        )

    @property
    def totals_class(self) -> int | None:
        """The index of a class whose row or column is the sum of the others, as when totals are pasted in."""
        return next((each.slot - 1 for each in self.totals_suspects if not each.misfits.any()), None)

    def _suspect(self, along: Ints, across: Ints, sums: Ints, crossing_sums: Ints) -> Suspect:
        if 2 * sums.max() != self.total or self.total < TOTALS_FROM or np.count_nonzero(sums) < 3:
            return Suspect(0, np.ones_like(sums))
        line = self._per_class(across, np.where(along == sums.argmax(), self.cells.values, 0))
        return Suspect(int(sums.argmax()) + 1, (2 * line != crossing_sums).astype(np.int64))

    def distances(self, power: int) -> tuple[Floats, Floats]:
        """Per predicted class, the summed distance to its own actual classes, and to all of them."""
        rows, columns, values = self.cells
        size = len(self.class_names)
        steps = np.abs(np.arange(1.0 - size, size)) ** power
        observed = self._per_class(columns, values * steps[rows - columns + size - 1])
        return observed, np.convolve(steps, self.actual_totals.astype(np.float64), "valid").astype(np.float64)

    def _weighted_kappa(self, power: int) -> float:
        """Cohen (1968). A class without items keeps its place on the scale."""
        observed, chance = self.distances(power)
        return float(1 - divide(self.total * observed.sum(), (chance * self.predicted_totals).sum()))

    def _per_class(self, classes: Ints, values: ArrayLike) -> Floats:
        # Floats throughout: products of totals overflow int64 from about 60,000 items.
        return np.bincount(classes, np.asarray(values, np.float64), len(self.class_names)).astype(np.float64)


def _mean(values: Floats, weights: ArrayLike) -> float:
    return float(divide(np.nansum(values * np.asarray(weights)), np.sum(weights)))

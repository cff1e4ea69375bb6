"""Every figure, in numpy. The rules give what scikit-learn gives by default on the same items."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import decisions, ranges
from .counts import Cells, Floats, Ints
from .intervals import divide, wilson
from .options import Options

TOP = 10


class Confusion(NamedTuple):
    actual: str
    predicted: str
    count: int  # type: ignore[assignment]  # the contract's name, which hides tuple.count


class Metrics:
    """The figures of one matrix, which cannot be changed. A figure that is undefined is NaN."""

    def __init__(self, class_names: Sequence[str], cells: Cells, options: Options) -> None:
        self.class_names, self.cells, self.options = tuple(class_names), cells, options
        rows, columns, values = cells
        correct = self._per_class(rows, np.where(rows == columns, values, 0))
        actual, predicted = self._per_class(rows, values), self._per_class(columns, values)
        total, right = actual.sum(), correct.sum()

        self.total, self.correct = int(total), int(right)
        self.class_correct: Ints = correct.astype(np.int64)
        self.actual_totals: Ints = actual.astype(np.int64)
        self.predicted_totals: Ints = predicted.astype(np.int64)
        self.in_use = actual + predicted > 0
        self.left_out, self.is_positive = (
            self._among(options.not_averaged),
            self._among(options.positive),
        )
        self.averaged = self.in_use & ~self.left_out
        self.unseen = (
            ~self.in_use & ~self.left_out & ~self._among([""])
        )  # named and in the means, but without items

        # 0/0 counts as 0 for a class in use: skipping it would reward never predicting a hard
        # class.
        zero_if_used = np.where(self.in_use, 0.0, np.nan)
        self.class_recall = divide(correct, actual, zero_if_used)
        self.class_precision = divide(correct, predicted, zero_if_used)
        self.class_f1 = divide(2 * correct, actual + predicted)
        self.class_recall_low, self.class_recall_high = wilson(correct, actual)
        self.class_precision_low, self.class_precision_high = wilson(correct, predicted)

        self.accuracy, self.accuracy_low, self.accuracy_high = _with_range(self.correct, self.total)
        self.baseline_accuracy = float(divide(actual.max(), total))
        self.macro_recall = recall = _mean(self.class_recall, self.averaged)
        self.macro_precision = precision = _mean(self.class_precision, self.averaged)
        self.macro_f1 = _mean(self.class_f1, self.averaged)
        self.macro_f1_of_means = float(divide(2 * recall * precision, recall + precision, 0))
        self.weighted_precision = _mean(self.class_precision, np.where(self.averaged, actual, 0))
        self.weighted_f1 = _mean(self.class_f1, np.where(self.averaged, actual, 0))

        # Written with disagreements, which keep their digits when one class holds nearly
        # everything.
        self.chance_mistakes = float((actual * (total - predicted)).sum())
        self.gain = float(self.chance_mistakes - total * (total - right))
        self.spread = (
            float((actual * (total - actual)).sum() * (predicted * (total - predicted)).sum())
            ** 0.5
        )
        self.kappa = float(divide(self.gain, self.chance_mistakes))  # Cohen (1960)
        self.matthews = float(
            divide(self.gain, self.spread, 0 if total else np.nan)
        )  # Gorodkin (2004)

        self._add_ranges(correct, actual, predicted)
        self._add_decisions()
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False
        self._sealed = True

    def _add_ranges(self, correct: Floats, actual: Floats, predicted: Floats) -> None:
        self.macro_ranges: dict[str, ranges.MacroRange] = {}
        self.kappa_range: ranges.KappaRange | None = None
        if self.total >= ranges.LEAST_ITEMS and not self.unseen.any():
            weights = self.averaged.astype(np.float64)
            if self.averaged.any():
                self.macro_ranges = {
                    "macro_recall": ranges.macro(correct, actual, weights, self.macro_recall),
                    "macro_precision": ranges.macro(
                        correct, predicted, weights, self.macro_precision
                    ),
                    "macro_f1": ranges.macro(
                        correct, (actual + predicted) / 2, weights, self.macro_f1, self.cells
                    ),
                }
            if self.in_use.sum() > 1:
                self.kappa_range = ranges.kappa(self.cells, correct, actual, predicted, self.kappa)
        self.macro_recall_low, self.macro_recall_high = _ends(self.macro_ranges.get("macro_recall"))
        self.macro_precision_low, self.macro_precision_high = _ends(
            self.macro_ranges.get("macro_precision")
        )
        self.macro_f1_low, self.macro_f1_high = _ends(self.macro_ranges.get("macro_f1"))
        self.kappa_low, self.kappa_high = _ends(self.kappa_range)

    def _add_decisions(self) -> None:
        self.two_way = decisions.two_way(self.cells, self.is_positive)
        rates = {key: _with_range(*fraction) for key, fraction in self.two_way.fractions().items()}
        self.miss_rate, self.miss_rate_low, self.miss_rate_high = rates["miss_rate"]
        self.false_alarm_rate, self.false_alarm_rate_low, self.false_alarm_rate_high = rates[
            "false_alarm_rate"
        ]
        self.sensitivity, self.sensitivity_low, self.sensitivity_high = rates["sensitivity"]
        self.specificity, self.specificity_low, self.specificity_high = rates["specificity"]
        self.ppv, self.ppv_low, self.ppv_high = rates["ppv"]
        self.npv, self.npv_low, self.npv_high = rates["npv"]

        self.accuracy_verdict = self.verdict("accuracy")
        self.macro_recall_verdict = self.verdict("macro_recall")
        self.macro_precision_verdict = self.verdict("macro_precision")
        self.macro_f1_verdict = self.verdict("macro_f1")
        self.kappa_verdict = self.verdict("kappa")
        self.miss_rate_verdict = self.verdict("miss_rate")
        self.false_alarm_rate_verdict = self.verdict("false_alarm_rate")
        self.sensitivity_verdict = self.verdict("sensitivity")
        self.specificity_verdict = self.verdict("specificity")
        self.ppv_verdict = self.verdict("ppv")
        self.npv_verdict = self.verdict("npv")

    def ends(self, key: str) -> tuple[float, float]:
        """The 95% range of a figure that can have a target."""
        return getattr(self, f"{key}_low"), getattr(self, f"{key}_high")

    def verdict(self, key: str) -> float:
        target = dict(self.options.targets).get(key)
        return np.nan if target is None else decisions.verdict(key, target, *self.ends(key))

    @property
    def class_caught(self) -> Ints:
        """For each positive class, its predictions that are of any positive class."""
        rows, columns, values = self.cells
        both = self.is_positive[rows] & self.is_positive[columns]
        return self._per_class(columns[both], values[both]).astype(np.int64)

    def _among(self, names: Sequence[str]) -> NDArray[np.bool_]:
        chosen = set(names)
        return np.array([name in chosen for name in self.class_names])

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
        return [
            Confusion(names[i], names[j], int(count))
            for i, j, count in zip(*self.top_cells, strict=True)
        ]

    @property
    def kappa_linear(self) -> float:
        return self._weighted_kappa(1)

    @property
    def kappa_quadratic(self) -> float:
        return self._weighted_kappa(2)

    def distances(self, power: int) -> tuple[Floats, Floats]:
        """Per predicted class, the summed distance to its own actual classes, and to all of them."""
        rows, columns, values = self.cells
        size = len(self.class_names)
        steps = np.abs(np.arange(1.0 - size, size)) ** power
        observed = self._per_class(columns, values * steps[rows - columns + size - 1])
        return observed, np.convolve(steps, self.actual_totals.astype(np.float64), "valid").astype(
            np.float64
        )

    def _weighted_kappa(self, power: int) -> float:
        """Cohen (1968). A class without items keeps its place on the scale."""
        observed, chance = self.distances(power)
        return float(
            1 - divide(self.total * observed.sum(), (chance * self.predicted_totals).sum())
        )

    def _per_class(self, classes: Ints, values: ArrayLike) -> Floats:
        # Floats throughout: products of totals overflow int64 from about 60,000 items.
        return np.bincount(classes, np.asarray(values, np.float64), len(self.class_names)).astype(
            np.float64
        )


def _mean(values: Floats, weights: ArrayLike) -> float:
    return float(divide(np.nansum(values * np.asarray(weights)), np.sum(weights)))


def _with_range(hits: int, items: int) -> tuple[float, float, float]:
    if not items:
        return np.nan, np.nan, np.nan
    low, high = wilson(hits, items)
    return hits / items, float(low), float(high)


def _ends(found: ranges.MacroRange | ranges.KappaRange | None) -> tuple[float, float]:
    return (found.low, found.high) if found else (np.nan, np.nan)

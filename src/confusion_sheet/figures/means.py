"""Means over the classes, and the 95% ranges of the macro averages.

The ranges are of our own construction, and benchmarks/ranges.py is their support.
"""

from .calc import IF, MAX, MIN, SQRT, SUM, Calc
from .inputs import Inputs
from .steps import Steps, share

LEAST_ITEMS = 30  # for a range of a mean, or of kappa
_IMAGINARY = 2  # right items, and as many wrong ones


def _mean(values: Calc, weights: Calc) -> Calc:
    return share(SUM(weights, values), SUM(weights))


def add_macro_means(steps: Steps, matrix: Inputs) -> None:
    recall = steps.single("macro_recall", _mean(steps["class_recall"], matrix.averaged))
    precision = steps.single("macro_precision", _mean(steps["class_precision"], matrix.averaged))
    steps.single("macro_f1", _mean(steps["class_f1"], matrix.averaged))

    harmonic_mean = IF(
        (recall + precision).equals(0), 0, 2 * recall * precision / (recall + precision)
    )
    steps.only_if(SUM(matrix.averaged) > 0).single("macro_f1_of_means", harmonic_mean)


def add_weighted_means(steps: Steps, matrix: Inputs) -> None:
    weights = matrix.averaged * matrix.actual
    steps.single("weighted_precision", _mean(steps["class_precision"], weights))
    steps.single("weighted_f1", _mean(steps["class_f1"], weights))


def add_macro_ranges(steps: Steps, matrix: Inputs) -> None:
    """Each is a normal range around the mean of the classes' rates, after padding those."""
    for name, size in ("recall", matrix.actual), ("precision", matrix.predicted):
        padded, rate = _padded(steps, matrix, name, size)
        variance = SUM(rate * (1 - rate) / (padded - 1))
        _add_ends(steps, matrix, name, SUM(rate), variance)

    size = (matrix.actual + matrix.predicted) / 2
    padded, rate = _padded(steps, matrix, "f1", size)
    slope = steps.per_class("f1_slope", rate / 2 / padded)
    bias = SUM(slope, 1 - rate)  # a sample's F1 runs low by about this
    # Each mistake is in two classes' F1, so some of its variance would be counted twice.
    overlap = matrix.down_each_column(lambda row, column: (row - column) ** 2, slope, slope)
    overlap = steps.per_class("f1_overlap", overlap)
    whole_items = padded + size.equals(0.5) / 2  # a class with half an item counts as having one
    variance = SUM(rate * (1 - rate) / (whole_items - 1)) - SUM(overlap)
    _add_ends(steps, matrix, "f1", SUM(rate) + bias, variance)


def _padded(steps: Steps, matrix: Inputs, name: str, size: Calc) -> tuple[Calc, Calc]:
    """Each class's items and its rate, with its part of the imaginary items. Small ones get more.

    A class whose rate is unknown, or is not in the mean, has a rate of 0.
    """
    is_known = matrix.averaged * (size > 0)
    part = is_known / (size + size.equals(0)) ** 0.5  # 1 / sqrt(size), and never 1 / 0
    parts = steps.single(f"{name}_shares", SUM(part))
    padded = IF(is_known, size + 2 * _IMAGINARY * part / parts, 2)
    padded = steps.per_class(f"{name}_padded", padded)
    imaginary_right = (padded - size) / 2
    rate = steps.per_class(
        f"{name}_rate", IF(is_known, (matrix.right + imaginary_right) / padded, 0)
    )
    return padded, rate


def _add_ends(steps: Steps, matrix: Inputs, name: str, rates: Calc, variance: Calc) -> None:
    """`rates` is the sum of the classes' rates, and `variance` is that sum's."""
    centre = steps.single(f"{name}_centre", rates)
    half = steps.single(f"{name}_half", steps["z"] * SQRT(MAX(variance, 0)))
    classes = SUM(matrix.averaged)
    known = SUM(steps[f"{name}_rate"] > 0)
    low = MAX(centre - half, 0) / classes
    high = (MIN(centre + half, known) + classes - known) / classes  # a rate of 0/0 could be 1

    estimate = steps[f"macro_{name}"]
    steps.single(f"macro_{name}_low", MIN(estimate, low))
    steps.single(f"macro_{name}_high", MAX(estimate, high))

"""Rates that are so many items of so many, and their 95% ranges."""

import operator
from functools import reduce

from . import table
from .calc import IF, LARGEST, MAX, MIN, SQRT, SUM, Calc, given
from .inputs import Inputs
from .steps import Shape, Steps, share
from .table import Figure

Z_95 = given("NORMSINV(0.975)", 1.959963984540054)


def wilson(hits: Calc, items: Calc, z: Calc) -> tuple[Calc, Calc]:
    """The score interval of Wilson (1927). There must be some items."""
    centre = 2 * hits + z**2
    spread = z * SQRT(z**2 + 4 * hits * (items - hits) / items)
    scale = 2 * (items + z**2)
    return MAX(0, (centre - spread) / scale), MIN(1, (centre + spread) / scale)


def fraction(steps: Steps, figure: Figure, prefix: str = "") -> tuple[Calc, Calc]:
    """A figure's numerator and denominator."""
    parts = [steps[prefix + key] for key in figure.items]
    return steps[prefix + figure.hits], reduce(operator.add, parts)


def add_wilson_range(steps: Steps, figure: Figure, shape: Shape) -> None:
    hits, items = fraction(steps, figure)
    for key, end in zip(figure.ends, wilson(hits, items, steps["z"]), strict=True):
        steps.only_if(items > 0).add(key, end, shape)


def add_class_rates(steps: Steps, matrix: Inputs) -> None:
    """0/0 counts as 0 for a class in use: skipping it would reward never predicting it."""
    in_use = steps.only_if(matrix.in_use)
    for figure, article_formula in (table.RECALL, "{recall}"), (table.PRECISION, "{precision}"):
        hits, items = fraction(steps, figure)
        rate = (hits / items).spelt(article_formula)  # book/article.py fills that in
        in_use.per_class(figure.key, IF(items.equals(0), 0, rate))
    in_use.per_class("class_f1", 2 * matrix.right / (matrix.actual + matrix.predicted))


def add_accuracy(steps: Steps) -> None:
    steps.single("accuracy", share(*fraction(steps, table.ACCURACY)))


def add_baseline(steps: Steps, matrix: Inputs) -> None:
    """The accuracy of always answering the largest class."""
    steps.single("baseline_accuracy", share(LARGEST(matrix.actual), matrix.total))


def add_two_way(steps: Steps, matrix: Inputs) -> None:
    """The positive classes together against the rest, so a dent called a crack is caught."""
    positive = matrix.positive
    from_positives = matrix.down_each_column(lambda row, column: row, positive, positive)
    class_caught = steps.per_class("class_caught", IF(positive, from_positives, 0))
    counts = two_way_counts(
        SUM(class_caught),
        SUM(positive, matrix.actual),
        SUM(positive, matrix.predicted),
        matrix.total,
    )
    for key, count in counts.items():
        steps.single(key, IF(matrix.positive_classes > 0, count, 0))
    for figure in table.TWO_WAY:
        steps.single(figure.key, share(*fraction(steps, figure)))
        add_wilson_range(steps, figure, "single")


def two_way_counts(caught: Calc, positives: Calc, alarms: Calc, total: Calc) -> dict[str, Calc]:
    """From the items that are positive, those that were called so, and those that are both."""
    return {
        "caught": caught,
        "missed": positives - caught,
        "false_alarms": alarms - caught,
        "cleared": total - positives - alarms + caught,
    }

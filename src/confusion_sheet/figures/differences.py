"""What comparisons of groups and of models share: each tab's own rates, and gaps between rates.

An array has a value for each tab, or a row for each class and a column for each tab.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from . import rates, table
from .calc import (
    IF,
    MAX,
    NA,
    NORMSINV,
    ROUND,
    SQRT,
    SUM,
    Calc,
    Operand,
    given,
    per_class,
    per_tab,
    single,
)
from .metrics import Metrics
from .steps import Steps, share

LEVEL = 0.05  # the chance of any false verdict among all the tabs
BETTER, WORSE, CHANCE = 1, -1, 0


class Score(NamedTuple):
    right: Calc
    items: Calc

    @property
    def rate(self) -> Calc:
        return self.right / self.items


class Contrasts(NamedTuple):
    """How each tab stands against the first model, or against all the other groups together."""

    steps: Steps
    compared: Calc  # 1 for each tab that has a verdict
    class_gaps: dict[str, Calc]  # of recall and of precision; "{tab}" stands for a tab's number


class TabInputs:
    """What the Workings sheet fetches from each tab."""

    def __init__(self, tabs: Sequence[Metrics]) -> None:
        self.score = Score(
            per_tab("right", [tab.correct for tab in tabs]),
            per_tab("items", [tab.total for tab in tabs]),
        )
        self.positive = per_class("positive", tabs[0].is_positive[:, None])
        self.positive_classes = single("positive_classes", tabs[0].is_positive.sum())
        self.by_class = {
            "tab_correct": np.column_stack([tab.class_correct for tab in tabs]),
            "tab_actual": np.column_stack([tab.actual_totals for tab in tabs]),
            "tab_predicted": np.column_stack([tab.predicted_totals for tab in tabs]),
            "tab_caught": np.column_stack([tab.steps["class_caught"].value for tab in tabs]),
        }

    def classes(self, key: str) -> Calc:
        """All the classes of a tab, for use inside SUM."""
        return given(f"[|{key}]", self.by_class[key])

    def cell(self, key: str) -> Calc:
        """One class of one tab."""
        return given(f"[@{key}:{{tab}}]", self.by_class[key])


def add_own_figures(steps: Steps, tabs: TabInputs) -> None:
    z = steps.single("tab_z", rates.Z_95)
    low, high = rates.wilson(*tabs.score, z)
    with_items = steps.only_if(tabs.score.items > 0)
    with_items.per_tab("own_accuracy", tabs.score.rate)
    with_items.per_tab("own_low", low)
    with_items.per_tab("own_high", high)

    counts = rates.two_way_counts(
        caught=SUM(tabs.classes("tab_caught")),
        positives=SUM(tabs.positive, tabs.classes("tab_actual")),
        alarms=SUM(tabs.positive, tabs.classes("tab_predicted")),
        total=tabs.score.items,
    )
    for key, count in counts.items():
        steps.per_tab(f"own_{key}", IF(tabs.positive_classes > 0, count, 0))
    for figure in table.TWO_WAY:
        steps.per_tab(f"own_{figure.key}", share(*rates.fraction(steps, figure, prefix="own_")))


def strict_z(comparisons: Calc) -> Calc:
    """Bonferroni's allowance for the number of comparisons."""
    return NORMSINV(1 - LEVEL / 2 / MAX(comparisons, 1))


def add_difference(steps: Steps, own: Score, other: Score, phi: Operand) -> None:
    # Rounded, so that a gap of 1.45 points is not a hair less in one program and more in another.
    steps.per_tab("difference", ROUND(own.rate - other.rate, 14))
    add_newcombe(steps, "tab_difference", own, other, phi, steps["tab_z"])


def add_newcombe(
    steps: Steps, name: str, own: Score, other: Score, phi: Operand, z: Calc
) -> tuple[Calc, Calc]:
    """The range of one rate minus another, by method 10 of Newcombe (1998).

    `phi` is how alike the two are item by item, and 0 unless the items are paired.
    """
    own_low, own_high = rates.wilson(*own, z)
    other_low, other_high = rates.wilson(*other, z)
    own_below = steps.per_tab(f"{name}_own_below", own.rate - own_low)
    own_above = steps.per_tab(f"{name}_own_above", own_high - own.rate)
    other_below = steps.per_tab(f"{name}_other_below", other.rate - other_low)
    other_above = steps.per_tab(f"{name}_other_above", other_high - other.rate)

    def reach(first: Calc, second: Calc) -> Calc:
        return SQRT(MAX(first**2 + second**2 - 2 * first * second * phi, 0))

    gap = own.rate - other.rate
    low = steps.per_tab(f"{name}_low", gap - reach(own_below, other_above))
    high = steps.per_tab(f"{name}_high", gap + reach(own_above, other_below))
    return low, high


def class_gaps(tabs: TabInputs, compared: Calc, others: dict[str, Calc]) -> dict[str, Calc]:
    """`others` has the other side's counts of each class, under the keys of `tabs.by_class`."""
    is_compared = given("[compared:{tab}]", compared.value)
    gaps = {}
    for key, totals in ("class_recall", "tab_actual"), ("class_precision", "tab_predicted"):
        own = Score(tabs.cell("tab_correct"), tabs.cell(totals))
        other = Score(others["tab_correct"], others[totals])
        gap = ROUND(own.rate - other.rate, 9)  # so that ties tie
        gaps[key] = IF(is_compared, IF(own.items * other.items > 0, gap, NA), NA)
    return gaps

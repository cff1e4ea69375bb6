"""What comparisons of groups and of models share: each tab's own figures, and gaps between rates.

An array has a value for each tab, or a row for each class and a column for each tab.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from . import rates, table, targets
from .calc import (
    IF,
    ISNUMBER,
    MAX,
    NA,
    NORMSINV,
    ROUND,
    SQRT,
    SUM,
    Calc,
    given,
    in_block,
    per_class,
    per_class_and_tab,
    per_tab,
    single,
)
from .metrics import Metrics
from .steps import Steps, share
from .table import Figure

LEVEL = 0.05  # the chance of any false verdict on one figure, among all the tabs
BETTER, WORSE, CHANCE = 1, -1, 0
# The figures that each tab works out for itself.
FETCHED = [figure for figure in table.TARGETED.values() if not figure.items]
BY_CLASS = "by_class"  # the section of the steps that are on show, for each class and tab
Ends = tuple[Calc, Calc]


class Score(NamedTuple):
    hits: Calc
    items: Calc

    @property
    def rate(self) -> Calc:
        return self.hits / self.items


class ClassCounts(NamedTuple):
    right: Calc
    actual: Calc
    predicted: Calc

    def scores(self) -> dict[str, Score]:
        return {
            "recall": Score(self.right, self.actual),
            "precision": Score(self.right, self.predicted),
            "f1": Score(2 * self.right, self.actual + self.predicted),
        }


class TabInputs:
    """What the Workings sheet fetches from each tab, and from the Settings sheet."""

    def __init__(self, steps: Steps, tabs: Sequence[Metrics]) -> None:
        def by_class(key: str, step: str) -> Calc:
            columns = np.column_stack([tab.steps[step].value for tab in tabs])
            return steps.take(key, per_class_and_tab(key, columns))

        def by_tab(key: str, name: str) -> Calc:
            return steps.take(key, per_tab(key, [getattr(tab, name) for tab in tabs]))

        lead = tabs[0]
        self.classes = ClassCounts(
            right=by_class("tab_correct", "class_correct"),
            actual=by_class("tab_actual", "actual_totals"),
            predicted=by_class("tab_predicted", "predicted_totals"),
        )
        self.caught = by_class("tab_caught", "class_caught")
        self.items = by_tab("items", "total")
        steps.take("own_accuracy_hits", by_tab("right", "correct"))
        steps.take("own_accuracy_items", self.items)
        steps.take("own_total", self.items)
        steps.take("is_usable", per_tab("is_usable", self.items.value > 0))
        for figure in FETCHED:
            for key in figure.key, *figure.ends:
                by_tab(f"own_{key}", key)

        self.positive = per_class("positive", lead.is_positive[:, None])
        self.positive_classes = steps.take(
            "positive_classes", single("positive_classes", lead.is_positive.sum())
        )
        self.is_named = per_class("lead_named", lead.is_named[:, None])
        self.left_out = per_class("lead_left_out", lead.left_out[:, None])
        for number, key in enumerate(table.TARGETED, 1):
            steps.take(f"{key}_target", given(f"[target:{number}]", lead.targets.get(key, np.nan)))


def own_score(steps: Steps, figure: Figure) -> Score:
    return Score(steps[f"own_{figure.key}_hits"], steps[f"own_{figure.key}_items"])


def add_own_figures(steps: Steps, tabs: TabInputs) -> None:
    z = steps.single("tab_z", rates.Z_95)
    counts = rates.two_way_counts(
        caught=SUM(tabs.caught),
        positives=SUM(tabs.positive, tabs.classes.actual),
        alarms=SUM(tabs.positive, tabs.classes.predicted),
        total=tabs.items,
    )
    for key, count in counts.items():
        steps.per_tab(f"own_{key}", IF(tabs.positive_classes > 0, count, 0))
    for figure in table.TWO_WAY:
        hits, items = rates.fraction(steps, figure, prefix="own_")
        steps.take(f"own_{figure.key}_hits", hits)
        steps.per_tab(f"own_{figure.key}_items", items)
    for figure in table.ACCURACY, *table.TWO_WAY:
        own = own_score(steps, figure)
        steps.per_tab(f"own_{figure.key}", share(*own))
        for key, end in zip(figure.ends, rates.wilson(*own, z), strict=True):
            steps.only_if(own.items > 0).per_tab(f"own_{key}", end)

    # Side by side, so that a sheet can look one up by its number.
    for figure in table.TARGETED.values():
        target = steps[f"{figure.key}_target"]
        own_figure = (steps[f"own_{key}"] for key in (figure.key, *figure.ends))
        standing = targets.standing(target, figure.sign, *own_figure)
        steps.only_if(ISNUMBER(target)).per_tab(f"own_{figure.key}_standing", standing)


def strict_z(comparisons: Calc) -> Calc:
    """Bonferroni's allowance for the number of comparisons."""
    return NORMSINV(1 - LEVEL / 2 / MAX(comparisons, 1))


def add_difference(steps: Steps, figure: Figure, own: Calc, other: Calc) -> Calc:
    # Rounded, so that a gap of 1.45 points is not a hair less in one program and more in another.
    return steps.per_tab(figure.difference, ROUND(own - other, 14))


def add_ends(steps: Steps, name: str, ends: Ends) -> Ends:
    return steps.per_tab(f"{name}_low", ends[0]), steps.per_tab(f"{name}_high", ends[1])


def arms(score: Score, z: Calc) -> Ends:
    """How far Wilson's range reaches below a rate, and above it."""
    low, high = rates.wilson(*score, z)
    return score.rate - low, high - score.rate


def square_and_add(gap: Calc, own: Ends, other: Ends, phi: Calc | None = None) -> Ends:
    """The range of one figure minus another from their arms: method 10 of Newcombe (1998).

    `phi` is how alike the two are item by item.
    """

    def reach(first: Calc, second: Calc) -> Calc:
        if phi is None:
            return SQRT(first**2 + second**2)
        return SQRT(MAX(first**2 + second**2 - 2 * first * second * phi, 0))

    (own_below, own_above), (other_below, other_above) = own, other
    return gap - reach(own_below, other_above), gap + reach(own_above, other_below)


def side(ends: Ends) -> Calc:
    """1 for a range above 0, -1 for one below, and 0 for one that holds it."""
    low, high = ends
    return IF(low > 0, BETTER, IF(high < 0, WORSE, CHANCE))


def add_class_figures(steps: Steps, tabs: TabInputs, other: ClassCounts) -> None:
    """Each class's figures in each tab, and their gaps to the `other` side in points."""
    shown = steps.under(BY_CLASS)
    in_use = shown.only_if(tabs.classes.actual + tabs.classes.predicted > 0)
    compared = shown.only_if(in_block(steps["compared"]))
    others = other.scores()
    for name, own in tabs.classes.scores().items():
        in_use.per_class_and_tab(f"by_class_{name}", IF(own.items.equals(0), 0, own.rate))
        gap = ROUND(100 * (own.rate - others[name].rate), 12)
        both_have_items = own.items * others[name].items > 0
        compared.per_class_and_tab(f"by_class_{name}_gap", IF(both_have_items, gap, NA))

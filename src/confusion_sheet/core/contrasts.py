"""How each matrix of a comparison stands against the others, and whether that could be chance."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from . import intervals
from .counts import Floats
from .intervals import Difference, Score, divide
from .metrics import Metrics

LEVEL = 0.05  # the chance of any false verdict among all the tabs
BETTER, WORSE, CHANCE = 1, -1, 0
GAIN_FIGURES = ("class_recall", "class_precision")


class Pair(NamedTuple):
    """Items that only this model got right, and that only the first did."""

    fixed: int
    broken: int


class Contrast(NamedTuple):
    own: Score
    other: Score  # the first model, or all the other groups together
    range: Difference
    verdict: int
    phi: float = 0
    p: float = np.nan  # of paired models
    strict: Difference | None = (
        None  # of models: the range that allows for the number of comparisons
    )
    # Of groups: the verdict before the mix of classes is allowed for, and the steps of both tests.
    unguarded: int = CHANCE
    tail: float = np.nan
    mix_gap: float = np.nan
    mix_variance: float = np.nan

    @property
    def difference(self) -> float:
        """Rounded, so that a gap of 1.45 points is not a hair under it for one program and over it
        for another.
        """
        return round(self.own.rate - self.other.rate, 14)

    @property
    def may_be_mix(self) -> bool:
        return self.unguarded != CHANCE and self.verdict == CHANCE


def score(metrics: Metrics) -> Score:
    return Score(metrics.correct, metrics.total)


def strict_z(comparisons: int) -> float:
    """Bonferroni's."""
    from statistics import NormalDist

    return NormalDist().inv_cdf(1 - LEVEL / 2 / max(comparisons, 1))


def of_models(scores: Sequence[Score], pairs: Sequence[Pair | None]) -> list[Contrast | None]:
    """None for the first model, and for any without items."""
    first = scores[0]
    z = strict_z(sum(each.items > 0 for each in scores[1:]))

    def contrast(own: Score, pair: Pair | None) -> Contrast:
        phi = intervals.paired_phi(own, first, *pair) if pair else 0
        strict = intervals.newcombe(own, first, phi, z)
        verdict = BETTER if strict.low > 0 else WORSE if strict.high < 0 else CHANCE
        p = intervals.mid_p_mcnemar(*pair) if pair else np.nan
        return Contrast(
            own, first, intervals.newcombe(own, first, phi), verdict, phi=phi, p=p, strict=strict
        )

    later = zip(scores[1:], pairs[1:], strict=True)
    return [
        None,
        *(contrast(own, pair) if own.items and first.items else None for own, pair in later),
    ]


def comparisons_among(groups: int) -> int:
    """Each of two groups against the other is the same comparison."""
    return groups if groups > 2 else 1


def pooled_classes(tabs: Sequence[Metrics]) -> tuple[Floats, Floats, Floats]:
    """Each class over all groups: its items, its recall, and its part in a variance."""
    items = np.array([each.actual_totals for each in tabs], np.float64).sum(axis=0)
    rate = np.sum([each.class_correct for each in tabs], axis=0) / np.maximum(items, 1)
    return items, rate, rate * (1 - rate) / np.maximum(items - 1, 1)


def of_groups(tabs: Sequence[Metrics]) -> list[Contrast | None]:
    """An exact test decides, since Newcombe's range raises many false alarms on small groups.

    A group with more easy items is more accurate without more skill. So a verdict stands only if
    the Cochran-Mantel-Haenszel test, which compares class by class, agrees.
    """
    whole = Score(sum(each.correct for each in tabs), sum(each.total for each in tabs))
    groups = sum(each.total > 0 for each in tabs)
    comparisons = comparisons_among(groups)
    z, (items, rate, spread) = strict_z(comparisons), pooled_classes(tabs)

    def contrast(tab: Metrics) -> Contrast:
        own = score(tab)
        rest = Score(whole.right - own.right, whole.items - own.items)
        tail, outward = (
            intervals.hypergeometric_tail(own, whole),
            WORSE if own.rate < whole.rate else BETTER,
        )
        unguarded = outward if 2 * tail * comparisons < LEVEL else CHANCE
        gap = float(own.right - tab.actual_totals @ rate)
        variance = float((tab.actual_totals * (items - tab.actual_totals)) @ spread)
        verdict = unguarded if outward * gap - 0.5 > z * variance**0.5 else CHANCE
        steps = {"tail": tail, "mix_gap": gap, "mix_variance": variance}
        return Contrast(
            own, rest, intervals.newcombe(own, rest), verdict, unguarded=unguarded, **steps
        )  # type: ignore[arg-type]

    return [contrast(tab) if tab.total and groups > 1 else None for tab in tabs]


def fits(pair: Pair, own: Score, first: Score) -> bool:
    """Whether two models with these scores can differ in so many items."""
    if own.items != first.items or pair.fixed - pair.broken != own.right - first.right:
        return False
    if pair.fixed != int(pair.fixed):
        return False
    return 0 <= pair.broken <= first.right and 0 <= pair.fixed <= first.items - first.right


def gains(tabs: Sequence[Metrics], compared: Sequence[bool], *, pooled: bool) -> list[Floats]:
    """For recall and for precision: a row for each class and a column for each tab, NaN where a
    side has no items.
    """
    right = np.column_stack([each.class_correct for each in tabs])
    found = []
    for totals in [each.actual_totals for each in tabs], [each.predicted_totals for each in tabs]:
        items = np.column_stack(totals)
        if pooled:
            other = divide(right.sum(1, keepdims=True) - right, items.sum(1, keepdims=True) - items)
        else:
            other = divide(right[:, :1], items[:, :1])
        found.append(
            np.where(compared, np.round(divide(right, items) - other, 9), np.nan)
        )  # rounded, so that ties tie
    return found

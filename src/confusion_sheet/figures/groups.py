"""Each group against all the others together, and whether its gaps could be chance."""

from collections.abc import Sequence

import numpy as np

from . import differences, table
from .calc import (
    ABS,
    EXP,
    GAMMALN,
    IF,
    INT,
    ISNUMBER,
    MAX,
    NA,
    SQRT,
    SUM,
    Calc,
    all_tabs,
    given,
    per_class,
    per_tab,
    single,
)
from .differences import CHANCE, LEVEL, ClassCounts, Score, TabInputs, arms
from .metrics import Metrics
from .steps import Shape, Steps
from .table import Figure

JUDGED = (*table.ERROR_RATES, table.ACCURACY)
TAIL_TERMS = 200  # enough for four standard deviations
_STRIDES_PER_SD = 50


@np.errstate(all="ignore")
def compare(groups: Sequence[Metrics]) -> Steps:
    steps = Steps("contrasts")
    tabs = TabInputs(steps, groups)
    differences.add_own_figures(steps, tabs)
    filled = single("usable", np.count_nonzero(tabs.items.value))
    steps.take("compared", per_tab("compared", ((tabs.items > 0) * (filled > 1)).value))

    for figure in table.ERROR_RATES:
        verdict = _exact_verdict(steps, figure)
        steps.per_tab(figure.difference_verdict, verdict)
    unguarded = steps.per_tab("unguarded", _exact_verdict(steps, table.ACCURACY))

    pooled = ClassCounts(*map(_over_all_groups, tabs.classes))
    # A group with more easy items is more accurate without more skill.
    agrees = _agrees_class_by_class(steps, tabs, pooled, unguarded)
    steps.only_if(ISNUMBER(unguarded)).per_tab("tab_verdict", IF(agrees, unguarded, CHANCE))

    rest = (whole - own for whole, own in zip(pooled, tabs.classes, strict=True))
    differences.add_class_figures(steps, tabs, ClassCounts(*rest))
    return steps


def _exact_verdict(every_tab: Steps, figure: Figure) -> Calc:
    """An exact test decides, since Newcombe's range raises many false alarms on small groups."""
    key = figure.key
    own = differences.own_score(every_tab, figure)
    whole = Score(
        every_tab.single(f"{key}_all_hits", SUM(all_tabs(own.hits))),
        every_tab.single(f"{key}_all_items", SUM(all_tabs(own.items))),
    )
    has_both_sides = every_tab["compared"] * (own.items > 0) * (own.items < whole.items)
    compared = every_tab.per_tab(f"{key}_compared", has_both_sides)
    # Each of two groups against the other is the same comparison.
    groups = SUM(all_tabs(compared))
    comparisons = every_tab.single(f"{key}_comparisons", IF(groups > 2, groups, 1))

    steps = every_tab.only_if(compared)
    rest = Score(
        steps.per_tab(f"{key}_other_hits", whole.hits - own.hits),
        steps.per_tab(f"{key}_other_items", whole.items - own.items),
    )
    gap = differences.add_difference(steps, figure, own.rate, rest.rate)
    z = steps["tab_z"]
    ends = differences.square_and_add(gap, arms(own, z), arms(rest, z))
    differences.add_ends(steps, figure.difference, ends)

    outward = steps.per_tab(f"{key}_outward", IF(own.rate < whole.rate, -1, 1))
    tail = hypergeometric_tail(steps, key, own, whole, outward, "per_tab")
    verdict = IF(2 * tail * comparisons < LEVEL, figure.sign * outward, CHANCE)
    return IF(ISNUMBER(tail), verdict, NA)


def hypergeometric_tail(
    steps: Steps, key: str, group: Score, whole: Score, outward: Calc, shape: Shape
) -> Calc:
    """The chance of a score as far out as the group's, had its items been drawn from the whole.

    It is summed term by term, since LibreOffice's HYPGEOM.DIST gives 0 for tens of thousands of
    items. From some 10,000 items on, each term stands for a stride of several scores.
    """
    variance = group.items * whole.rate * (1 - whole.rate) * (1 - group.items / whole.items)
    stride = steps.add(f"{key}_stride", 1 + INT(SQRT(variance) / _STRIDES_PER_SD), shape)
    term = per_class("term", np.arange(TAIL_TERMS)[:, None])
    hits = group.hits + outward * (stride * term + (stride - 1) / 2)

    # The table of hits and others, inside and outside the group, has these cells and margins.
    all_others = whole.items - whole.hits
    cells = hits, whole.hits - hits, group.items - hits, all_others - group.items + hits
    margins = whole.hits, all_others, group.items, whole.items - group.items

    is_possible = (cells[0] >= 0) * (cells[1] >= 0) * (cells[2] >= 0) * (cells[3] >= 0)
    log_chance = 0 - GAMMALN(whole.items + 1)
    for margin in margins:
        log_chance += GAMMALN(margin + 1)
    for cell in cells:
        log_chance -= GAMMALN(ABS(cell) + 1)  # ABS spares an impossible term from being an error
    tail = stride * SUM(is_possible * EXP(is_possible * log_chance))
    # Gnumeric cannot work this out without an array formula, and then gives no verdict.
    return steps.add(f"{key}_tail", tail.spelt(f"IFERROR({tail.formula},{NA.formula})"), shape)


def _over_all_groups(block: Calc) -> Calc:
    row = block.formula.replace(":{tab}", "")
    return given(f"SUM({row})", block.value.sum(axis=1, keepdims=True))


def _agrees_class_by_class(
    every_tab: Steps, tabs: TabInputs, pooled: ClassCounts, verdict: Calc
) -> Calc:
    """Cochran-Mantel-Haenszel: the right answers beyond a group's mix, against their variance."""
    items = every_tab.per_class("pooled_items", pooled.actual)
    rate = every_tab.per_class("pooled_rate", pooled.right / MAX(items, 1))
    spread = every_tab.per_class("pooled_spread", rate * (1 - rate) / MAX(items - 1, 1))
    z = every_tab.single("strict_z", differences.strict_z(every_tab["accuracy_comparisons"]))

    steps = every_tab.only_if(every_tab["compared"])
    own_items = tabs.classes.actual
    gap = steps.per_tab("mix_gap", steps["right"] - SUM(own_items, rate))
    variance = steps.per_tab("mix_variance", SUM(own_items, items - own_items, spread))
    return verdict * gap - 0.5 > z * SQRT(variance)

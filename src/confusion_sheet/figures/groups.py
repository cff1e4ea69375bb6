"""Each group against all the others together, and whether its gap could be chance."""

from collections.abc import Sequence

import numpy as np

from . import differences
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
    given,
    per_class,
    per_tab,
    single,
)
from .differences import BETTER, CHANCE, LEVEL, WORSE, Contrasts, Score, TabInputs
from .metrics import Metrics
from .steps import Steps

TAIL_TERMS = 200  # enough for four standard deviations
_STRIDES_PER_SD = 50


@np.errstate(all="ignore")
def compare(groups: Sequence[Metrics]) -> Contrasts:
    """An exact test decides, since Newcombe's range raises many false alarms on small groups.

    A group with more easy items is more accurate without more skill. So its verdict stands only
    if a test that compares class by class agrees.
    """
    tabs = TabInputs(groups)
    every_tab = Steps("contrasts")
    own = tabs.score
    differences.add_own_figures(every_tab, tabs)
    whole = Score(
        every_tab.single("all_right", given("SUM([right])", own.right.value.sum())),
        every_tab.single("all_items", given("SUM([items])", own.items.value.sum())),
    )
    filled = single("usable", np.count_nonzero(own.items.value))
    # Each of two groups against the other is the same comparison.
    comparisons = every_tab.single("comparisons", IF(filled > 2, filled, 1))
    z = every_tab.single("strict_z", differences.strict_z(comparisons))
    pooled = _pooled_classes(every_tab, tabs)

    compared = per_tab("compared", ((own.items > 0) * (filled > 1)).value)
    steps = every_tab.only_if(compared)
    rest = Score(
        steps.per_tab("other_right", whole.right - own.right),
        steps.per_tab("other_items", whole.items - own.items),
    )
    differences.add_difference(steps, own, rest, phi=0)

    outward = steps.per_tab("outward", IF(own.rate < whole.rate, WORSE, BETTER))
    tail = _hypergeometric_tail(steps, own, whole, outward)
    tested = every_tab.only_if(ISNUMBER(tail))
    unguarded = tested.per_tab("unguarded", IF(2 * tail * comparisons < LEVEL, outward, CHANCE))
    gap, variance = _same_mix(steps, tabs, *pooled)
    tested.per_tab("tab_verdict", IF(outward * gap - 0.5 > z * SQRT(variance), unguarded, CHANCE))

    others = {key: _over_all_groups(tabs, key) - tabs.cell(key) for key in tabs.by_class}
    return Contrasts(every_tab, compared, differences.class_gaps(tabs, compared, others))


def _hypergeometric_tail(steps: Steps, group: Score, whole: Score, outward: Calc) -> Calc:
    """The chance of a score as far out as the group's, had its items been drawn from the whole.

    It is summed term by term, since LibreOffice's HYPGEOM.DIST gives 0 for tens of thousands of
    items. From some 10,000 items on, each term stands for a stride of several scores.
    """
    variance = group.items * whole.rate * (1 - whole.rate) * (1 - group.items / whole.items)
    stride = steps.per_tab("stride", 1 + INT(SQRT(variance) / _STRIDES_PER_SD))
    term = per_class("term", np.arange(TAIL_TERMS)[:, None])
    right = group.right + outward * (stride * term + (stride - 1) / 2)

    # The table of right and wrong, inside and outside the group, has these cells and margins.
    all_wrong = whole.items - whole.right
    cells = right, whole.right - right, group.items - right, all_wrong - group.items + right
    margins = whole.right, all_wrong, group.items, whole.items - group.items

    is_possible = (cells[0] >= 0) * (cells[1] >= 0) * (cells[2] >= 0) * (cells[3] >= 0)
    log_chance = 0 - GAMMALN(whole.items + 1)
    for margin in margins:
        log_chance += GAMMALN(margin + 1)
    for cell in cells:
        log_chance -= GAMMALN(ABS(cell) + 1)  # ABS spares an impossible term from being an error
    tail = stride * SUM(is_possible * EXP(is_possible * log_chance))
    # Gnumeric cannot work this out without an array formula, and then gives no verdict.
    return steps.per_tab("tail", tail.spelt(f"IFERROR({tail.formula},{NA.formula})"))


def _over_all_groups(tabs: TabInputs, key: str) -> Calc:
    return given(f"SUM([@{key}])", tabs.by_class[key].sum(axis=1, keepdims=True))


def _pooled_classes(steps: Steps, tabs: TabInputs) -> tuple[Calc, Calc, Calc]:
    """Each class over all the groups: its items, its recall, and its part in a variance."""
    items = steps.per_class("pooled_items", _over_all_groups(tabs, "tab_actual"))
    rate = steps.per_class("pooled_rate", _over_all_groups(tabs, "tab_correct") / MAX(items, 1))
    spread = steps.per_class("pooled_spread", rate * (1 - rate) / MAX(items - 1, 1))
    return items, rate, spread


def _same_mix(
    steps: Steps, tabs: TabInputs, items: Calc, rate: Calc, spread: Calc
) -> tuple[Calc, Calc]:
    """Cochran-Mantel-Haenszel: the right answers beyond a group's mix, and their variance."""
    own_items = tabs.classes("tab_actual")
    gap = steps.per_tab("mix_gap", tabs.score.right - SUM(own_items, rate))
    variance = steps.per_tab("mix_variance", SUM(own_items, items - own_items, spread))
    return gap, variance

"""Each later model against the first, and whether its gap could be chance."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from . import differences
from .calc import AND, BINOMDIST, IF, INT, ISNUMBER, MAX, MIN, SQRT, Calc, given, per_tab, single
from .differences import BETTER, CHANCE, WORSE, Contrasts, Score, TabInputs
from .metrics import Metrics
from .steps import Steps


class Pair(NamedTuple):
    """Items that only this model got right, and that only the first did."""

    fixed: int
    broken: int


@np.errstate(all="ignore")
def compare(models: Sequence[Metrics], pairs: Sequence[Pair | None]) -> Contrasts:
    tabs = TabInputs(models)
    every_tab = Steps("contrasts")
    own = tabs.score
    first = Score(single("base_right", models[0].correct), single("base_items", models[0].total))
    fixed = per_tab("fixed", [pair.fixed if pair else np.nan for pair in pairs])
    broken = per_tab("broken", [pair.broken if pair else np.nan for pair in pairs])
    every_tab.take("pair_fits", _fits(own, first, fixed, broken))
    differences.add_own_figures(every_tab, tabs)

    is_later = np.arange(len(models)) > 0
    compared = per_tab("compared", is_later & (own.items.value > 0) & (models[0].total > 0))
    comparisons = given("SUM([compared])", compared.value.sum())
    z = every_tab.single("strict_z", differences.strict_z(comparisons))

    steps = every_tab.only_if(compared)
    is_paired = ISNUMBER(fixed)
    phi = steps.per_tab("phi", IF(is_paired, _likeness(own, first, fixed, broken), 0))
    differences.add_difference(steps, own, first, phi)
    low, high = differences.add_newcombe(steps, "strict", own, first, phi, z)
    steps.per_tab("tab_verdict", IF(low > 0, BETTER, IF(high < 0, WORSE, CHANCE)))
    every_tab.only_if(AND(compared, is_paired)).per_tab("p", _mid_p_mcnemar(fixed, broken))

    of_first = {
        key: given(f"INDEX([@{key}],1,[base])", counts[:, :1])
        for key, counts in tabs.by_class.items()
    }
    return Contrasts(every_tab, compared, differences.class_gaps(tabs, compared, of_first))


def _fits(own: Score, first: Score, fixed: Calc, broken: Calc) -> Calc:
    """Whether two models with these scores can differ in so many items."""
    return AND(
        own.items.equals(first.items),
        (fixed - broken).equals(own.right - first.right),
        fixed.equals(INT(fixed)),
        MIN(fixed, broken) >= 0,
        broken <= first.right,
        fixed <= first.items - first.right,
    )


def _likeness(own: Score, first: Score, fixed: Calc, broken: Calc) -> Calc:
    """Phi of the two models' right and wrong answers, with Newcombe's correction."""
    both_right = own.right - fixed
    both_wrong = own.items - own.right - broken
    cross = both_right * both_wrong - fixed * broken
    corrected = IF(cross > 0, MAX(cross - own.items / 2, 0), cross)
    margins = own.right * (own.items - own.right) * first.right * (first.items - first.right)
    return IF(margins.equals(0), 0, corrected / SQRT(margins))


def _mid_p_mcnemar(fixed: Calc, broken: Calc) -> Calc:
    """Two-sided, as in Fagerland, Lydersen and Laake (2013). No disagreement at all gives 1."""
    fewer, both = MIN(fixed, broken), fixed + broken
    exactly = BINOMDIST(fewer, both, 0.5, 0)
    at_most = BINOMDIST(fewer, both, 0.5, 1)
    return IF(both.equals(0), 1, IF(fixed.equals(broken), 1 - exactly / 2, 2 * at_most - exactly))

"""Two models on the same items: the tests and ranges that use what they did alike."""

from typing import NamedTuple

from .calc import AND, BINOMDIST, IF, INT, MAX, MIN, SQRT, SUM, Calc, in_block
from .differences import ClassCounts, Ends, Score
from .steps import Steps


class Agreement(NamedTuple):
    """For each class."""

    both_right: Calc
    both_wrong_as: Calc  # the items of other classes that both models called this one


def fits(own: Score, first: Score, fixed: Calc, broken: Calc) -> Calc:
    """Whether two models with these scores can differ in so many items."""
    return AND(
        own.items.equals(first.items),
        (fixed - broken).equals(own.hits - first.hits),
        fixed.equals(INT(fixed)),
        MIN(fixed, broken) >= 0,
        broken <= first.hits,
        fixed <= first.items - first.hits,
    )


def likeness(own: Score, first: Score, fixed: Calc, broken: Calc) -> Calc:
    """Phi of the two models' right and wrong answers, with Newcombe's correction."""
    both_right = own.hits - fixed
    both_wrong = own.items - own.hits - broken
    cross = both_right * both_wrong - fixed * broken
    corrected = IF(cross > 0, MAX(cross - own.items / 2, 0), cross)
    margins = own.hits * (own.items - own.hits) * first.hits * (first.items - first.hits)
    return IF(margins.equals(0), 0, corrected / SQRT(margins))


def mid_p_mcnemar(fixed: Calc, broken: Calc) -> Calc:
    """Two-sided, as in Fagerland, Lydersen and Laake (2013). No disagreement at all gives 1."""
    fewer, both = MIN(fixed, broken), fixed + broken
    exactly = BINOMDIST(fewer, both, 0.5, 0)
    at_most = BINOMDIST(fewer, both, 0.5, 1)
    return IF(both.equals(0), 1, IF(fixed.equals(broken), 1 - exactly / 2, 2 * at_most - exactly))


def around(gap: Calc, centre: Calc, half: Calc) -> Ends:
    """A padded range, stretched if need be to hold the real gap."""
    return MAX(MIN(centre - half, gap), -1), MIN(MAX(centre + half, gap), 1)


def rate_gap(own: Score, first: Score, both: Calc) -> tuple[Calc, Calc]:
    """The centre and standard error of a gap between rates, of whose hits `both` are shared.

    As in Bonett and Price (2012), each model gets one imaginary hit that the other lacks.
    """
    items = own.items + 2
    centre = (own.hits - first.hits) / items
    changed = (own.hits + first.hits - 2 * both + 2) / items
    return centre, SQRT(MAX(changed - centre**2, 0) / items)


class _Slopes(NamedTuple):
    """Of one model, for each class."""

    f1: Calc  # padded
    gain: Calc  # in it, from one more right item
    loss: Calc  # from one more miss, or one more false answer


def macro_f1_gap(
    steps: Steps, is_paired: Calc, own: ClassCounts, first: ClassCounts, alike: Agreement, use: Calc
) -> tuple[Calc, Calc]:
    """The centre and standard error of a gap in macro F1. `use` is 1 for a class in the mean.

    An item moves the gap through its actual class, and through its wrong answers. The counts give
    each of the two sums of squares, and the sum of their roots bounds the standard error of the
    delta method from above. This is our own construction; benchmarks/ranges.py is its support.
    """
    blocks = steps.only_if(in_block(is_paired))

    # One imaginary fixed item and one broken are shared among the classes. Small ones get more.
    size = (own.actual + own.predicted + first.actual + first.predicted) / 4
    part = blocks.per_class_and_tab("paired_part", IF(use, 1 / SQRT(size), 0))
    parts = steps.only_if(is_paired).per_tab("paired_parts", SUM(part))
    extra = blocks.per_class_and_tab("paired_extra", part / in_block(parts))

    def slopes(name: str, model: ClassCounts) -> _Slopes:
        size = (model.actual + model.predicted) / 2
        padded = size + 2 * extra
        f1 = blocks.per_class_and_tab(f"{name}_f1", IF(use, (model.right + extra) / padded, 0))
        scale = IF(use, 1 / SQRT(padded * (MAX(size, 1) + 2 * extra - 1)), 0)
        scale = blocks.per_class_and_tab(f"{name}_scale", scale)
        return _Slopes(f1, gain=(1 - f1) * scale, loss=f1 * scale / 2)

    old, new = slopes("paired_first", first), slopes("paired_own", own)
    fixed = own.right - alike.both_right
    broken = first.right - alike.both_right
    neither = own.actual - own.right - broken
    by_actual = (
        SUM(alike.both_right, (new.gain - old.gain) ** 2)
        + SUM(neither, (new.loss - old.loss) ** 2)
        + SUM(fixed + extra, (new.gain + old.loss) ** 2)
        + SUM(broken + extra, (old.gain + new.loss) ** 2)
    )
    by_answer = (
        SUM(first.predicted - first.right + extra, old.loss**2)
        + SUM(own.predicted - own.right + extra, new.loss**2)
        - 2 * SUM(alike.both_wrong_as, old.loss, new.loss)
    )
    classes = SUM(use)
    return SUM(new.f1 - old.f1) / classes, (SQRT(by_actual) + SQRT(by_answer)) / classes

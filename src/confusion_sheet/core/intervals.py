"""Ranges and tests for proportions. book/workings has the same arithmetic as formulas."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .counts import Floats

Z_95 = 1.959963984540054
TAIL_TERMS = 200  # of a hypergeometric tail; enough for four standard deviations at STRIDES_PER_SD
STRIDES_PER_SD = 50


def divide(top: ArrayLike, bottom: ArrayLike, otherwise: ArrayLike = np.nan) -> Floats:
    """The one guarded division."""
    nothing = np.equal(bottom, 0)
    return np.where(nothing, otherwise, np.divide(top, np.where(nothing, 1.0, bottom)))


def wilson(hits: ArrayLike, items: ArrayLike, z: float = Z_95) -> tuple[Floats, Floats]:
    """The score interval of Wilson (1927); undefined on zero items."""
    k, n = np.asarray(hits, np.float64), np.asarray(items, np.float64)
    centre, spread = 2 * k + z**2, z * np.sqrt(z**2 + divide(4 * k * (n - k), n))
    scale = 2 * (n + z**2)
    return np.maximum((centre - spread) / scale, 0), np.minimum((centre + spread) / scale, 1)


class Score(NamedTuple):
    right: int
    items: int

    @property
    def rate(self) -> float:
        return self.right / self.items


class Difference(NamedTuple):
    """The range of one rate minus another, and the margins of each rate that it is built from."""

    low: float
    high: float
    own_below: float
    own_above: float
    other_below: float
    other_above: float


def newcombe(own: Score, other: Score, phi: float = 0, z: float = Z_95) -> Difference:
    """Method 10 of Newcombe (1998), in both of his papers: `phi` is 0 unless the items are paired."""
    (own_low, own_high), (other_low, other_high) = wilson(*own, z), wilson(*other, z)
    own_below, own_above = own.rate - float(own_low), float(own_high) - own.rate
    other_below, other_above = other.rate - float(other_low), float(other_high) - other.rate

    def reach(first: float, second: float) -> float:
        return math.sqrt(max(first**2 + second**2 - 2 * phi * first * second, 0))

    low = own.rate - other.rate - reach(own_below, other_above)
    high = own.rate - other.rate + reach(own_above, other_below)
    return Difference(low, high, own_below, own_above, other_below, other_above)


def paired_phi(own: Score, other: Score, only_own: int, only_other: int) -> float:
    """How alike two models are, item by item, with Newcombe's correction."""
    both, neither = own.right - only_own, own.items - own.right - only_other
    cross: float = both * neither - only_own * only_other
    if cross > 0:
        cross = max(cross - own.items / 2, 0)
    spread = own.right * (own.items - own.right) * other.right * (other.items - other.right)
    return cross / math.sqrt(spread) if spread else 0.0


def mid_p_mcnemar(only_own: int, only_other: int) -> float:
    """Two-sided, as in Fagerland, Lydersen and Laake (2013). No disagreement at all gives 1."""
    fewer, both = min(only_own, only_other), only_own + only_other
    if both == 0:
        return 1.0
    at = math.exp(_log_choose(both, fewer) - both * math.log(2))
    if only_own == only_other:
        return 1 - at / 2
    # Each term follows from the last. Those over 12 standard deviations away add nothing.
    counts = np.arange(fewer, max(0, fewer - 20 - 6 * math.isqrt(both)), -1, dtype=np.float64)
    return at * (1 + 2 * float(np.cumprod(counts / (both - counts + 1)).sum()))


def tail_stride(group: Score, whole: Score) -> int:
    """1 unless the group has some 10,000 items or more, whose tail is then summed in wider steps."""
    variance = group.items * whole.rate * (1 - whole.rate) * (1 - group.items / whole.items)
    return 1 + int(math.sqrt(variance) / STRIDES_PER_SD)


def hypergeometric_tail(group: Score, whole: Score) -> float:
    """The chance of a score as far out as the group's, on its side, had its items been drawn from
    the whole.
    """
    outward, stride = -1 if group.rate < whole.rate else 1, tail_stride(group, whole)
    wrong, chance = whole.items - whole.right, 0.0
    draws = _log_choose(whole.items, group.items)
    for step in range(TAIL_TERMS):
        right = group.right + outward * (stride * step + (stride - 1) / 2)
        if not max(0, group.items - wrong) <= right <= min(group.items, whole.right):
            break
        chance += math.exp(
            _log_choose(whole.right, right) + _log_choose(wrong, group.items - right) - draws
        )
    return stride * chance


def _log_choose(items: float, chosen: float) -> float:
    return math.lgamma(items + 1) - math.lgamma(chosen + 1) - math.lgamma(items - chosen + 1)

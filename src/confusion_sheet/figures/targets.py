"""The verdict on a target."""

from .calc import IF, ISNUMBER, ROUND, Calc

MET, NOT_MET, TOO_FEW = 1, -1, 0


def verdict(target: Calc, low: Calc, high: Calc, lower_is_better: Calc) -> Calc:
    """Whether the whole 95% range meets the target, none of it does, or more items are needed."""
    has_range = ISNUMBER(low)
    low, high = ROUND(low, 12), ROUND(high, 12)  # or a range up to 100% may fall short by a hair
    at_least = IF(low >= target, MET, IF(high < target, NOT_MET, TOO_FEW))
    at_most = IF(high <= target, MET, IF(low > target, NOT_MET, TOO_FEW))
    return IF(has_range, IF(lower_is_better, at_most, at_least), TOO_FEW)

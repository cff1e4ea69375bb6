"""Figures as text. figures/spelling.py has the formulas that give the same text in a sheet."""

from decimal import ROUND_HALF_UP, Decimal
from math import isnan


def _rounded(value: float) -> int:
    """As a spreadsheet does it: from 15 digits, halves up."""
    return int(Decimal(f"{value:.15g}").quantize(Decimal(1), ROUND_HALF_UP))


def percent(share: float) -> str:
    """With more decimals where it would round to 0% or 100% and is not."""
    if isnan(share):
        return "n/a"
    tenths = _rounded(share * 1000)
    thousandths = _rounded(share * 10**5)
    is_at_an_end = round(share, 14) in (0, 1)
    if tenths not in (0, 1000) or is_at_an_end:
        return f"{tenths / 10:.1f}%"
    if thousandths not in (0, 10**5):
        return f"{thousandths / 1000:.3f}%"
    return "<0.001%" if share < 0.5 else ">99.999%"


def points(gap: float) -> str:
    """A gap between two rates, in percentage points."""
    rounded = round(gap, 14)
    return ("-" if rounded < 0 else "+") + percent(abs(rounded)).removesuffix("%")


def exact_percent(share: float) -> str:
    """A target keeps the decimals that it was given."""
    digits = f"{share * 100:.7f}".rstrip("0")
    return f"{digits}0%" if digits.endswith(".") else f"{digits}%"


def score(value: float) -> str:
    if isnan(value):
        return "n/a"
    return f"{_rounded(value * 1000) / 1000:.3f}"

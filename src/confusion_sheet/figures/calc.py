"""Arithmetic that yields a spreadsheet formula together with its value.

    >>> hits, items = single("hits", 3), single("items", 4)
    >>> rate = IF(items.equals(0), NA, hits / items)
    >>> rate.formula, float(rate.value)
    ('IF([items]=0,"n/a",[hits]/[items])', 0.75)

A name in brackets is a cell or a column, which book/scope.py turns into an address. A value is a
numpy array of numbers or of texts. Its first axis runs over the classes, if it has any, and its
last over the tabs.
"""

import math
import re
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

import numpy as np

from .spelling import in_quotes

# How tightly a formula holds together, which says when it needs parentheses.
_COMPARISON, _JOIN, _SUM, _PRODUCT, _POWER, _ATOM = range(6)


class Calc:
    """A formula and its value.

    `formula` is as it stands in one class's row, and `summed` as it stands inside SUM, where it
    covers all the classes. That is None if Excel could do so only in an array formula.
    """

    __slots__ = ("binding", "formula", "summed", "value")

    def __init__(self, formula: str, value: Any, summed: str | None, binding: int = _ATOM) -> None:
        self.formula = formula
        self.value = value
        self.summed = summed
        self.binding = binding

    def __add__(self, other: "Operand") -> "Calc":
        return _operation(self, "+", other)

    def __radd__(self, other: float) -> "Calc":
        return _operation(other, "+", self)

    def __sub__(self, other: "Operand") -> "Calc":
        return _operation(self, "-", other)

    def __rsub__(self, other: float) -> "Calc":
        return _operation(other, "-", self)

    def __mul__(self, other: "Operand") -> "Calc":
        return _operation(self, "*", other)

    def __rmul__(self, other: float) -> "Calc":
        return _operation(other, "*", self)

    def __truediv__(self, other: "Operand") -> "Calc":
        return _operation(self, "/", other)

    def __rtruediv__(self, other: float) -> "Calc":
        return _operation(other, "/", self)

    def __pow__(self, other: "Operand") -> "Calc":
        return _operation(self, "^", other)

    def __lt__(self, other: "Operand") -> "Calc":
        return _operation(self, "<", other)

    def __le__(self, other: "Operand") -> "Calc":
        return _operation(self, "<=", other)

    def __gt__(self, other: "Operand") -> "Calc":
        return _operation(self, ">", other)

    def __ge__(self, other: "Operand") -> "Calc":
        return _operation(self, ">=", other)

    def __and__(self, other: "Operand") -> "Calc":
        """Joins texts, as in a sheet."""
        return _operation(self, "&", other)

    def equals(self, other: "Operand") -> "Calc":
        return _operation(self, "=", other)

    def __bool__(self) -> bool:
        raise TypeError("a sheet must decide this for itself: use IF")

    def spelt(self, formula: str) -> "Calc":
        """The same value under another formula."""
        return Calc(formula, self.value, None, _PRODUCT)


Operand = Calc | float | str


def _array(value: Any) -> Any:
    array = np.asarray(value)
    return array.astype(object if array.dtype.kind in "OU" else np.float64, copy=False)


def given(formula: str, value: Any) -> Calc:
    """A value that the sheet has under this formula, in every row and inside SUM alike."""
    return Calc(formula, _array(value), formula)


def single(key: str, value: Any) -> Calc:
    return given(f"[{key}]", value)


def per_class(key: str, values: Any) -> Calc:
    return Calc(f"[@{key}]", _array(values), f"[{key}]")


def per_tab(key: str, values: Any) -> Calc:
    return given(f"[@{key}]", values)


def per_class_and_tab(key: str, values: Any) -> Calc:
    """A block, in which "{tab}" stands for a tab's number. SUM gives each tab its column's sum."""
    return Calc(f"[@{key}:{{tab}}]", _array(values), f"[|{key}]")


_OWN_ROW = re.compile(r"\[@(\w+)\]")


def in_block(of_tab: Calc) -> Calc:
    """A value of each tab, as it stands in that tab's column of a block."""
    return Calc(_OWN_ROW.sub(r"[\1:{tab}]", of_tab.formula), of_tab.value, None, of_tab.binding)


def all_tabs(of_tab: Calc) -> Calc:
    """A value of each tab, for SUM to run over the tabs. A spare row holds a blank text."""
    formula = _OWN_ROW.sub(r"[\1]", of_tab.formula)
    return Calc(formula, of_tab.value, formula, of_tab.binding)


def of_row(of_tab: Calc, row: Calc) -> Calc:
    """The value of the tab in this row of the list, from 1."""
    index = max(int(row.value.item()) - 1, 0)
    return given(f"INDEX({all_tabs(of_tab).formula},{row.formula})", of_tab.value[index])


NA = given('"n/a"', np.nan)


def as_calc(operand: Operand) -> Calc:
    if isinstance(operand, Calc):
        return operand
    if isinstance(operand, str):
        return given(in_quotes(operand), operand)
    text = repr(operand)
    return Calc(text, np.float64(operand), text, _SUM if operand < 0 else _ATOM)


_OPERATORS: dict[str, tuple[int, Callable[[Any, Any], Any]]] = {
    "&": (_JOIN, lambda left, right: np.asarray(left + right, object)),
    "+": (_SUM, np.add),
    "-": (_SUM, np.subtract),
    "*": (_PRODUCT, np.multiply),
    "/": (_PRODUCT, np.divide),
    "^": (_POWER, np.power),
    "=": (_COMPARISON, np.equal),
    "<": (_COMPARISON, np.less),
    "<=": (_COMPARISON, np.less_equal),
    ">": (_COMPARISON, np.greater),
    ">=": (_COMPARISON, np.greater_equal),
}


def _operation(first: Operand, sign: str, second: Operand) -> Calc:
    left, right = as_calc(first), as_calc(second)
    binding, apply = _OPERATORS[sign]

    # Programs differ on which power of a^b^c comes first.
    is_loose = left.binding < binding or left.binding == binding == _POWER
    start, middle = ("(", ")" + sign) if is_loose else ("", sign)
    middle, end = (middle + "(", ")") if right.binding <= binding else (middle, "")

    value = apply(left.value, right.value)
    if binding == _COMPARISON:
        value = value * 1.0  # in a sheet, TRUE+TRUE is 2
    summed = left.summed and right.summed and f"{start}{left.summed}{middle}{right.summed}{end}"
    return Calc(f"{start}{left.formula}{middle}{right.formula}{end}", value, summed, binding)


def _function(
    name: str, apply: Callable[..., Any], *, takes_ranges: bool = False
) -> Callable[..., Calc]:
    """With `takes_ranges`, Excel applies it cell by cell inside SUMPRODUCT."""

    def call(*operands: Operand) -> Calc:
        arguments = list(map(as_calc, operands))
        formula = f"{name}({','.join(each.formula for each in arguments)})"
        summed = None
        if all(each.summed == each.formula for each in arguments):
            summed = formula
        elif takes_ranges and all(each.summed for each in arguments):
            summed = f"{name}({','.join(str(each.summed) for each in arguments)})"
        return Calc(formula, apply(*(each.value for each in arguments)), summed)

    return call


def _round(value: Any, digits: Any) -> Any:
    """Halves go away from zero, where numpy's would go to the even neighbour."""
    return np.sign(value) * np.floor(np.abs(value) * 10**digits + 0.5) / 10**digits + 0.0


def _log_gamma(value: float) -> float:
    return math.lgamma(value) if value > 0 else math.nan


def _half_binomial(hits: float, trials: float, chance: float, cumulative: float) -> float:
    """For a chance of one half, and no more hits than half of the trials."""
    if not 0 <= hits <= trials / 2 or chance != 0.5:
        return math.nan
    ways = _log_gamma(trials + 1) - _log_gamma(hits + 1) - _log_gamma(trials - hits + 1)
    exactly = math.exp(ways - trials * math.log(2))
    if not cumulative:
        return exactly
    # Each term follows from the last. Those over 12 standard deviations away add nothing.
    fewer = np.arange(hits, max(0, hits - 20 - 6 * math.isqrt(int(trials))), -1)
    return exactly * (1 + float(np.cumprod(fewer / (trials - fewer + 1)).sum()))


def _normal_quantile(chance: float) -> float:
    from statistics import NormalDist  # slow to load, and only comparisons need it

    return NormalDist().inv_cdf(chance)


IF = _function("IF", lambda test, then, otherwise: np.where(test != 0, then, otherwise))
AND = _function("AND", lambda *tests: reduce(np.logical_and, tests) * 1.0)
OR = _function("OR", lambda *tests: reduce(np.logical_or, tests) * 1.0)
ISNUMBER = _function("ISNUMBER", lambda value: ~np.isnan(value) * 1.0)
MAX = _function("MAX", lambda *values: reduce(np.maximum, values))
MIN = _function("MIN", lambda *values: reduce(np.minimum, values))
SQRT = _function("SQRT", np.sqrt)
LOG10 = _function("LOG10", np.log10)
INT = _function("INT", np.floor)
ROUND = _function("ROUND", _round)
ABS = _function("ABS", np.abs, takes_ranges=True)
EXP = _function("EXP", np.exp, takes_ranges=True)
GAMMALN = _function("GAMMALN", np.vectorize(_log_gamma, otypes=[float]), takes_ranges=True)
BINOMDIST = _function("BINOMDIST", np.vectorize(_half_binomial, otypes=[float]))
NORMSINV = _function("NORMSINV", np.vectorize(_normal_quantile, otypes=[float]))


def first_true(cases: Iterable[tuple[Calc, Operand]], otherwise: Operand) -> Calc:
    """Nested IFs: the result of the first case whose condition holds."""
    result = as_calc(otherwise)
    for condition, then in reversed(list(cases)):
        result = IF(condition, then, result)
    return result


def SUM(*factors: Calc) -> Calc:
    """Over the classes, the sum of the factors' product. A factor that is n/a counts as 0."""
    texts = [_over_classes(factor) for factor in factors]
    is_plain = len(factors) == 1 and factors[0].binding == _ATOM and texts[0].startswith("[")
    product = reduce(np.multiply, (factor.value for factor in factors))
    total = np.add.reduce(product, axis=0, where=product == product)
    return given(f"{'SUM' if is_plain else 'SUMPRODUCT'}({','.join(texts)})", total)


def LARGEST(column: Calc) -> Calc:
    return given(f"MAX({_over_classes(column)})", column.value.max(axis=0))


def _over_classes(calc: Calc) -> str:
    if calc.summed is None:
        raise TypeError(f"{calc.formula} cannot be summed in one cell: make it a step first")
    return f"1*({calc.summed})" if calc.binding == _COMPARISON else calc.summed

"""Text that yields its formula together with its value, as calc.py does for numbers."""

import operator
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from string import Formatter
from typing import Any

import numpy as np

from ..core import rounding
from . import calc, spelling
from .calc import IF, ISNUMBER, SUM, Calc, Operand, as_calc, first_true, given

NEW_LINE = given("CHAR(10)", "\n")
NAMES_LISTED = 5


def _writer(formula: Callable[[str], str], text: Callable[[float], str]) -> Callable[[Calc], Calc]:
    def text_or_blank(number: float) -> str:
        return text(number) if np.isfinite(number) else ""  # in a branch that IF does not take

    def write(number: Calc) -> Calc:
        argument = (1 * number).formula.removeprefix("1*")  # in brackets, if it needs them
        values = np.frompyfunc(text_or_blank, 1, 1)(np.asarray(number.value))
        return given(formula(argument), np.asarray(values, object))

    return write


percent = _writer(spelling.percent, rounding.percent)
exact_percent = _writer(spelling.exact_percent, rounding.exact_percent)
points = _writer(spelling.points, rounding.points)
score = _writer(spelling.score, rounding.score)
whole = _writer("FIXED({},0)".format, "{:,.0f}".format)


def or_na(write: Callable[[Calc], Calc], number: Calc, text: Mapping[str, Any]) -> Calc:
    return IF(ISNUMBER(number), write(number), text["undefined"])


def joined(*parts: Operand) -> Calc:
    return reduce(operator.and_, map(as_calc, parts))


def say(wording: str, **fields: Operand) -> Calc:
    """A text from text/, with its {fields} filled in."""
    parts: list[Operand] = []
    for literal, field, _, _ in Formatter().parse(wording):
        if literal:
            parts.append(literal)
        if field:
            parts.append(fields[field])
    return joined(*parts)


def when(condition: Calc, text: Operand) -> Calc:
    return IF(condition, text, "")


def by_code(code: Calc, texts: Mapping[int, Operand], otherwise: Operand = "") -> Calc:
    return first_true(((code.equals(key), text) for key, text in texts.items()), otherwise)


def without_first(characters: int, text: Calc) -> Calc:
    values = np.frompyfunc(lambda each: each[characters:], 1, 1)(text.value)
    return given(f"MID({text.formula},{characters + 1},32000)", np.asarray(values, object))


def lines(*texts: Calc) -> Calc:
    """Those that are not blank. Each should be a step, since its formula is written twice."""
    return without_first(1, joined(*(IF(text.equals(""), "", NEW_LINE & text) for text in texts)))


def series(parts: Sequence[tuple[Calc, Operand]], comma: str, last: str) -> Calc:
    """The parts whose condition holds, as in "a, b and c"."""
    conditions = [condition for condition, _ in parts]
    pieces = []
    for index, (condition, part) in enumerate(parts):
        earlier, later = conditions[:index], conditions[index + 1 :]
        mark = IF(calc.OR(*later), comma, last) if later else last
        pieces.append(when(condition, when(calc.OR(*earlier), mark) & part if earlier else part))
    return joined(*pieces)


def listed(
    chosen: Calc, names: Calc, numbers: str, comma: str, more: str, most: int = NAMES_LISTED
) -> Calc:
    """The first few names of the classes, or of the tabs, that are chosen.

    `numbers` is the key of a column that numbers them, and `more` words how many are left.
    """
    count = SUM(chosen)
    pieces: list[Calc] = []
    for nth in range(1, most + 1):
        place = spelling.first_of(str(chosen.summed), f"[{numbers}]", str(nth))
        name = given(f"INDEX({names.summed},{place})", _nth(nth, chosen.value, names.value))
        pieces.append(when(count >= nth, joined(comma, name) if pieces else name))
    rest = when(count > most, say(more, count=whole(count - most)))
    return joined(*pieces, rest)


def _nth(nth: int, chosen: Any, names: Any) -> Any:
    """The first name, where so many are not chosen."""
    return np.asarray(names.ravel()[(chosen.cumsum(axis=0) >= nth).argmax(axis=0)], object)

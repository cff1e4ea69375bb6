"""Counts as people and programs spell them."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from .. import limits
from ..errors import ConfusionSheetError, quoted

_NOTHING = frozenset(("", "-", "–", "—", "―", "−", "ー", "."))
_PLAIN = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]{1,3})?")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,. '’])(?:[0-9]{2,3}\1)*[0-9]{3}(?:(?!\1)[.,][0-9]+)?")
_EITHER = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().removeprefix("'")


def is_number(value: object) -> bool:
    if not isinstance(value, str):
        return True
    text = _tidy(value).removesuffix("%").strip()
    return bool(_PLAIN.fullmatch(text) or _GROUPED.fullmatch(text))


def is_share(value: object) -> bool:
    """Whether a number is a percentage or has a fraction, whichever way its marks are read."""
    if not isinstance(value, str):
        return isinstance(value, float) and not value.is_integer()
    return is_number(value) and (
        "%" in value or (not _GROUPED.fullmatch(_tidy(value)) and _read(value) % 1 != 0)
    )


def is_nothing(value: object) -> bool:
    return isinstance(value, str) and _tidy(value) in _NOTHING


def _read(text: str) -> float:
    return float(_tidy(text).replace(",", "."))


class Spelling:
    """Reads the counts of one table.

    Whether 1.234 is a thousand or a fraction depends on its neighbours.
    """

    def __init__(self, values: Iterable[object], separator: str = "") -> None:
        texts = {_tidy(value) if isinstance(value, str) else "1" for value in values}
        # For each mark that the table settles: whether it groups thousands.
        self._groups: dict[str, bool] = {}
        for mark in ".,":
            groups = _groups_thousands(mark, texts, separator)
            if groups is not None:
                self._groups[mark] = groups

    def count(self, value: object) -> int:
        if is_nothing(value):
            return 0
        if not is_number(value):
            raise not_a_count(value)
        if not isinstance(value, str):
            return whole(value)
        text = _tidy(value)
        if (either := _EITHER.fullmatch(text)) and either[1] not in self._groups:
            raise ConfusionSheetError(
                f"{quoted(value)} may have a thousands separator or decimals. "
                "Save the counts as plain digits."
            )
        if (grouped := _GROUPED.fullmatch(text)) and (not either or self._groups[either[1]]):
            text = text.replace(grouped[1], "")
        if "%" in text:
            raise not_a_count(value)
        return whole(Decimal(text.replace(",", ".")), value)


def _groups_thousands(mark: str, texts: set[str], separator: str) -> bool | None:
    """None if the numbers do not tell."""
    telling = [text for text in texts if mark in text and not _EITHER.fullmatch(text)]
    if any((found := _GROUPED.fullmatch(text)) and found[1] == mark for text in telling):
        return True
    if any(map(is_number, telling)):
        return False
    has_plain = any(text.isdecimal() and text != "0" for text in texts)
    if separator != ",":
        return True if has_plain else None  # a fixed number of decimals would show in every cell
    # Commas between the cells come from a place with decimal points.
    if mark == ",":
        return True
    return None if has_plain else False


def whole(number: object, shown: object = None) -> int:
    """A number as a count."""
    if isinstance(number, int | float | Decimal) and 0 <= number < limits.TOTAL and number % 1 == 0:
        return int(number)
    raise not_a_count(number if shown is None else shown)


def not_a_count(value: object) -> ConfusionSheetError:
    if isinstance(value, str) and value.startswith("="):
        step = (
            "If it is a formula, it has no stored result: "
            "open and save the file in a spreadsheet program"
        )
    elif is_share(value):
        step = "Shares cannot be turned back into counts: give the whole numbers"
    else:
        step = "Give a whole number from 0, under 10^15"
    return ConfusionSheetError(f"{quoted(value)} is not a count. {step}.")

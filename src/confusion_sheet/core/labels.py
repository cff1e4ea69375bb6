"""What a class name is: how it is cleaned, compared, checked and ordered."""

import re
import unicodedata
from collections.abc import Iterable, KeysView, Mapping, Sequence, Set
from decimal import Decimal
from typing import Any

import numpy as np

from .. import limits
from ..errors import ConfusionSheetError, quoted

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_DECIMAL = re.compile(r"-?[0-9]+(\.[0-9]+)?")
# A whole number that went through a float: 4.0, 4,0 or 4.000e+00. Not 01.0, nor 1.000, which may be
# 1000.
_FLOATED = re.compile(r"-?((0|[1-9][0-9]{0,14})([.,]00?|\.0{4,})|[0-9]\.[0-9]+[eE]\+[01][0-9])")
# How R, pandas, databases, spreadsheets and training code write a missing value.
_MISSING = re.compile(
    r"NA|<NA>|NaT|nan|NaN|NAN|(?i:n/a|null|undefined)|\\N|-100|-99+|#[A-Z][A-Z/0]+[!?]|#N/A"
)


def as_text(value: object) -> str:
    """A value as a spreadsheet shows it, trimmed and NFC-normalised. Missing values are blank."""
    if isinstance(value, str):
        text = value.replace("\r\n", "\n").replace("\r", "\n")
        return unicodedata.normalize("NFC", text.strip().strip("\ufeff\u200b").strip())
    if isinstance(value, float | Decimal):
        return _number_as_text(value)
    if value is None or type(value).__name__ in ("NAType", "NaTType", "MaskedConstant"):
        return ""
    return as_text(_unwrapped(value))


def _number_as_text(number: float | Decimal) -> str:
    if isinstance(number, Decimal):
        return "" if number.is_nan() else f"{number.normalize():f}"
    if number != number:  # NaN
        return ""
    return str(int(number)) if number.is_integer() else str(number)


def _unwrapped(value: object) -> object:
    """The plain value inside bytes, an Arrow scalar, a numpy scalar or a tensor."""
    if isinstance(value, bytes):
        return value.decode("utf-8", "surrogateescape")
    if hasattr(value, "as_py"):
        return value.as_py()
    if not hasattr(value, "__array__") or np.asarray(value).size != 1:
        return str(value)
    array = np.asarray(value)
    if array.dtype.kind == "f":  # through its text, or a float32 0.1 would become 0.10000000149
        return float(str(array.flat[0]))
    return array.item()


def as_label(value: object) -> str:
    """A label from data, where `4.0` is `4`."""
    text = as_text(value)
    if _FLOATED.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return str(int(number))
    return text


def match_key(name: str) -> str:
    """Names that differ only in their spaces look the same, so they are the same."""
    return " ".join(name.split())


def distinct(names: Iterable[str]) -> list[str]:
    """Each name once, as it is first written."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(match_key(name), name)
    return list(first.values())


def folded(name: str) -> str:
    """Equal for names that may be one, typed in two ways: Cat, CAT, Ｃａｔ and "Cat."."""
    return match_key(unicodedata.normalize("NFKC", name).casefold()).rstrip(".。")


def check_text(text: str, what: str, longest: int = limits.NAME_LENGTH) -> None:
    if found := NOT_XML.search(text):
        raise ConfusionSheetError(
            f"{what} holds the character U+{ord(found[0]):04X}, which a workbook cannot store. "
            "Remove it."
        )
    if len(text) > longest:
        raise ConfusionSheetError(
            f"{what} has {len(text):,} characters; the limit is {longest:,}. Shorten it."
        )


def check_class_count(count: int) -> None:
    if count < 2:
        raise ConfusionSheetError(
            f"a matrix needs at least 2 classes, not {count}. Name the others too."
        )
    if count > limits.CLASSES:
        raise ConfusionSheetError(
            f"{count:,} classes do not fit a sheet; the limit is {limits.CLASSES:,}. "
            "Merge some of them."
        )


def in_order(names: Any, what: str) -> list[object]:
    """Names from a container that has one order, and holds nothing but the names."""
    if isinstance(names, str):
        raise ConfusionSheetError(f"{what} must be a list, not the one text {quoted(names)}.")
    unordered = isinstance(names, Set) and not isinstance(names, KeysView)
    if unordered or isinstance(names, bytes | bytearray | Mapping) or hasattr(names, "columns"):
        step = (
            "Use ConfusionMatrix.from_frame"
            if hasattr(names, "columns")
            else "List the names in their order"
        )
        raise ConfusionSheetError(f"{what} must be a list, not a {type(names).__name__}. {step}.")
    found = list(
        np.asarray(names).flat
        if hasattr(names, "__array__") and not hasattr(names, "__iter__")
        else names
    )
    if any(
        isinstance(name, list) or (isinstance(name, np.ndarray) and name.size > 1) for name in found
    ):
        raise ConfusionSheetError(f"{what} must be a flat list. The counts come after the names.")
    return found


def checked_names(values: Iterable[object], places: Sequence[str] = ()) -> tuple[str, ...]:
    """Clean class names, or say which one is unusable. `places` says where each came from."""
    names = tuple(map(as_text, in_order(values, "class names")))
    check_class_count(len(names))
    seen: dict[str, str] = {}
    for index, name in enumerate(names):
        place = places[index] if places else f"class {index + 1}"
        if not name:
            raise ConfusionSheetError(f"the name of {place} is blank. Name it, or leave it out.")
        check_text(name, f"the name of {place}")
        if (first := seen.setdefault(match_key(name), place)) != place:
            raise ConfusionSheetError(
                f"the name {quoted(name)} is repeated ({first} and {place}). "
                "Give each class its own name."
            )
    return names


def means_missing(name: str) -> bool:
    return _MISSING.fullmatch(name) is not None


def is_decimal(name: str) -> bool:
    return _DECIMAL.fullmatch(name) is not None


def natural_order(names: Iterable[str]) -> list[str]:
    """Numbers by value, then text with its digits by value: 2 before 10, and a2 before a10."""

    def key(name: str) -> tuple[float, list[int | str], str]:
        parts = re.split(r"(\d{1,99})", name.casefold())
        value = float(name) if is_decimal(name) else float("inf")
        return value, [int(part) if i % 2 else part for i, part in enumerate(parts)], name

    return sorted(names, key=key)


def display_width(text: str) -> int:
    """Columns that the text takes: Japanese characters take two, combining marks none."""
    if text.isascii():
        return len(text)
    visible = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)

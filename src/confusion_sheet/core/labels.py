"""What a class name is: how it is cleaned, compared, checked and ordered."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from .. import limits
from ..errors import ConfusionSheetError, quoted

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_DECIMAL = re.compile(r"-?[0-9]+(\.[0-9]+)?")
# A whole number that went through a float: 4.0, 4,0 or 4.000e+00. Not 01.0, nor 1.000, which may be 1000.
_FLOATED = re.compile(r"-?((0|[1-9][0-9]{0,14})([.,]00?|\.0{4,})|[0-9]\.[0-9]+[eE]\+[01][0-9])")


def as_text(value: object) -> str:
    """A value as a spreadsheet shows it, trimmed and NFC-normalised. Missing values are blank."""
    if isinstance(value, str):
        text = value.replace("\r\n", "\n").replace("\r", "\n").strip().strip("\ufeff\u200b").strip()
        return unicodedata.normalize("NFC", text)
    if isinstance(value, float):
        return "" if value != value else str(int(value)) if value.is_integer() else str(value)
    return "" if value is None else as_text(str(value))


def as_label(value: object) -> str:
    """A label from data, where `4.0` is `4`."""
    text = as_text(value)
    if _FLOATED.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return str(int(number))
    return text


def match_key(name: str) -> str:
    """Names that differ only in their spaces look the same, so they are the same."""
    return " ".join(name.split())


def folded(name: str) -> str:
    """Equal for names that may be one, typed in two ways: Cat, CAT, Ｃａｔ and "Cat."."""
    return match_key(unicodedata.normalize("NFKC", name).casefold()).rstrip(".。")


def check_text(text: str, what: str, longest: int = limits.NAME_LENGTH) -> None:
    if found := NOT_XML.search(text):
        raise ConfusionSheetError(
            f"{what} holds the character U+{ord(found[0]):04X}, which a workbook cannot store. Remove it."
        )
    if len(text) > longest:
        raise ConfusionSheetError(f"{what} has {len(text):,} characters; the limit is {longest:,}. Shorten it.")


def check_class_count(count: int) -> None:
    if count < 2:
        raise ConfusionSheetError(f"a matrix needs at least 2 classes, not {count}. Name the others too.")
    if count > limits.CLASSES:
        raise ConfusionSheetError(
            f"{count:,} classes do not fit a sheet; the limit is {limits.CLASSES:,}. Merge some of them."
        )


def checked_names(values: Iterable[object], places: Sequence[str] = ()) -> tuple[str, ...]:
    """Clean class names, or say which one is unusable. `places` says where each came from."""
    if isinstance(values, str):
        raise ConfusionSheetError(f"class names must be a list, not the one text {quoted(values)}.")
    names = tuple(map(as_text, values))
    check_class_count(len(names))
    seen: dict[str, str] = {}
    for index, name in enumerate(names):
        place = places[index] if places else f"class {index + 1}"
        if not name:
            raise ConfusionSheetError(f"the name of {place} is blank. Name it, or leave it out.")
        check_text(name, f"the name of {place}")
        if (first := seen.setdefault(match_key(name), place)) != place:
            raise ConfusionSheetError(
                f"the name {quoted(name)} is repeated ({first} and {place}). Give each class its own name."
            )
    return names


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

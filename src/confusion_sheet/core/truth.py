"""False and True stand for 0 and 1, as after `score > 0.5`.

One file or model may use each spelling.
"""

from collections.abc import Collection, Iterable, Mapping

from .labels import means_missing

DIGITS = {"false": "0", "true": "1"}


def digit_of(label: str) -> str:
    """0 or 1 for a truth value in either spelling, and a blank for any other label."""
    return label if label in ("0", "1") else DIGITS.get(label.lower(), "")


def has_both_spellings(labels: Iterable[str]) -> bool:
    values = [label for label in labels if digit_of(label)]
    return any(map(str.isdigit, values)) and not all(map(str.isdigit, values))


def respellings(
    actual: set[str], answers: set[str], classes: Collection[str] | None, renames: Mapping[str, str]
) -> dict[str, str]:
    """One spelling for each truth value: that of the classes given, or else the digit.

    The labels are those of every column and file. Nothing changes unless the actual classes are
    truth values.
    """
    is_two_way = all(digit_of(label) or means_missing(label) for label in actual)
    renamed_away = any(digit_of(old) and not digit_of(new) for old, new in renames.items())
    if not is_two_way or renamed_away or not has_both_spellings(actual | answers):
        return {}
    if classes is not None and has_both_spellings(classes):
        return {}
    chosen = {"0": "0", "1": "1"} | {digit_of(name): name for name in classes or ()}
    return {label: chosen[digit_of(label)] for label in actual | answers if digit_of(label)}

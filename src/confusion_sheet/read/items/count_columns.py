"""The signs that a row stands for several items. Counted as one, it gives a plausible matrix."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ...core.labels import as_label
from .. import words
from ..numbers import is_number, is_share
from ..sources.files import Row
from .columns import ChosenColumns

_ID = re.compile(r"(?i:|id|no\.?|index|idx|row|#|番号|unnamed: 0|\w+[ _](id|no))|\w+I[Dd]")


def possible(columns: ChosenColumns, sample: list[Row]) -> list[str]:
    """The headings of the columns that may count items: by name, or as no row repeats another."""
    pairs = [(row.at(columns.actual), row.at(columns.predicted)) for row in sample]
    others = {}
    for i in range(len(columns.headings)):
        if i not in columns.used:
            others[i] = [str(row.at(i)) for row in sample]
    ids = [i for i in others if _are_ids(columns.headings[i], others[i], first=i < columns.actual)]
    # A mere row number says nothing, since grouped files have one too.
    has_ids = any(_names_items(columns.headings[i], others[i]) for i in ids)
    groupings = {i: values for i, values in others.items() if _could_group(values)}

    def never_repeats(count: int) -> bool:
        if not _twins(pairs):
            return True
        if has_ids or len(groupings) > 20:
            return False
        return _is_grouped(pairs, [values for i, values in groupings.items() if i != count])

    found = []
    for i in sorted(others.keys() - columns.taken):
        heading = columns.headings[i]
        if words.means(heading, "count"):
            found.append(heading)
        elif i not in ids and not words.side(heading) and _could_count(others[i]):
            # Grouped files that were joined repeat their pairs.
            may_be_joined = len(others) == 1 and words.means(heading, "size")
            if may_be_joined or never_repeats(i):
                found.append(heading)
    return found


def _names_items(heading: str, ids: list[str]) -> bool:
    return not is_number(ids[0]) or heading.lower().endswith("id")


def _could_group(values: list[str]) -> bool:
    return len(set(values)) <= 0.7 * len(values) and not _shares(values)


def _is_grouped(pairs: Sequence[object], groupings: list[list[str]]) -> bool:
    """Whether no pair of labels comes twice in a group, though chance would have it so."""
    groups = [tuple(values[row] for values in groupings) for row in range(len(pairs))]
    expected = _twins(pairs) * _twins(groups) / math.comb(len(pairs), 2)
    return expected >= 0.25 and not _twins(zip(groups, pairs, strict=True))


def _twins(values: Iterable[object]) -> int:
    """How many pairs of rows are equal."""
    return sum(n * (n - 1) // 2 for n in Counter(values).values())


def _shares(values: list[str]) -> bool:
    return any(map(is_share, set(values[:100])))


def _could_count(values: list[str]) -> bool:
    """Whole numbers, and not mere flags."""
    distinct = set(map(as_label, set(values[:200]))) - {""}
    numbers = {value for value in distinct if is_number(value) and not value.startswith("-")}
    return 2 * len(numbers) > len(distinct) and not numbers <= {"0", "1"} and not _shares(values)


def _are_ids(heading: str, values: list[str], *, first: bool) -> bool:
    """Values that never repeat: text, a running number, or numbers under a heading such as ID."""
    if len(set(values)) < len(values):
        return False
    numbers = [float(label) for label in map(as_label, values[:200]) if label.isdecimal()]
    steps = {b - a for a, b in pairwise(numbers)}
    if not numbers:
        return not any(map(is_number, values[:200]))
    if first and steps == {1}:
        return True
    are_rising = min(steps, default=1) > 0
    return _ID.fullmatch(heading) is not None and (first or are_rising)

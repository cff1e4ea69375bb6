"""The signs that a row stands for several items.

Counting it as one would give a plausible wrong matrix.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from ...core.labels import as_label
from .. import words
from ..numbers import is_number, is_share
from ..sources.files import Row
from .columns import Columns

_ID = re.compile(r"(?i:|id|no\.?|index|idx|row|#|番号|unnamed: 0|\w+[ _](id|no))|\w+I[Dd]")


def possible_counts(columns: Columns, sample: list[Row]) -> list[str]:
    """The headings of the columns that may count items: by their name, or because no row repeats
    another's key.
    """
    pairs = [(row.at(columns.actual), row.at(columns.predicted)) for row in sample]
    others = {
        i: [str(row.at(i)) for row in sample]
        for i in range(len(columns.headings))
        if i not in columns.used
    }
    ids = [
        i
        for i, values in others.items()
        if _are_ids(columns.headings[i], values, first=i < columns.actual)
    ]
    # A mere row number says nothing, since grouped files have one too.
    identified = any(
        not is_number(others[i][0]) or columns.headings[i].lower().endswith("id") for i in ids
    )
    groupings = [
        i
        for i, values in others.items()
        if len(set(values)) <= 0.7 * len(values) and not _shares(values)
    ]

    def never_repeats(count: int) -> bool:
        if not _twins(pairs):
            return True
        if identified or len(groupings) > 20:
            return False
        groups = [
            tuple(others[i][row] for i in groupings if i != count) for row in range(len(sample))
        ]
        # Items with many attributes do not repeat either, but nobody would expect them to.
        expected = _twins(pairs) * _twins(groups) / _twins([0] * len(sample))
        return expected >= 0.25 and not _twins(zip(groups, pairs, strict=True))

    found = []
    for i, values in others.items():
        if i in columns.taken:
            continue
        heading = columns.headings[i]
        if words.means(heading, "count"):
            found.append(heading)
        elif i not in ids and not words.side(heading) and _could_count(values):
            joined = len(others) == 1 and words.means(
                heading, "size"
            )  # from several grouped files, so keys repeat
            if joined or never_repeats(i):
                found.append(heading)
    return found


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
    """Values that never repeat, and are text, a running number, or numbers under a heading such as
    "id".
    """
    if len(set(values)) < len(values):
        return False
    numbers = [float(label) for label in map(as_label, values[:200]) if label.isdecimal()]
    steps = {b - a for a, b in pairwise(numbers)}
    if not numbers:
        return not any(map(is_number, values[:200]))
    return (first and steps == {1}) or (
        _ID.fullmatch(heading) is not None and (first or min(steps, default=1) > 0)
    )

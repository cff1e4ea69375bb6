"""Finds the row of headings in a list of items, and what each heading names."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from ...core.labels import as_text
from .. import words
from ..numbers import is_number
from ..sources.files import Row

_SEARCHED = 20_000  # cells in which the headings are sought, since a file may be very wide
Named = Mapping[str, str | None]  # for each side, the heading that the user gave
Test = Callable[[str], bool]


class Merit(NamedTuple):
    """How much some rows look like a list of items."""

    sides: int  # of the two, how many a heading names
    even_rows: int


def matches(headings: list[str], key: str, name: str | None, *, loosely: bool = True) -> list[int]:
    """The columns that pass the strictest test which any passes."""
    if name is None:
        tests = _tests_of_side(headings, key, loosely)
    else:
        tests = [
            lambda heading: heading == as_text(name),
            lambda heading: words.bare(heading) == words.bare(as_text(name)) != "",
        ]
    for test in tests:
        if found := [i for i, heading in enumerate(headings) if test(heading)]:
            return found
    return []


def _tests_of_side(headings: list[str], side: str, loosely: bool) -> list[Test]:
    def is_plain(heading: str) -> bool:
        return words.side(heading) == side

    def is_vague(heading: str) -> bool:
        return side == "actual" and words.means(heading, "vaguely actual")

    if not loosely:
        return [is_plain, is_vague]
    facing = words.opposite(side)
    subjects = {words.subject(each) for each in headings if words.hinted_side(each) == facing}

    def is_hinted(heading: str) -> bool:
        return words.hinted_side(heading) == side

    def is_counterpart(heading: str) -> bool:
        """As "species" or "true species" is to "predicted species"."""
        could_be = is_hinted(heading) or (side == "actual" and not words.hinted_side(heading))
        return could_be and words.subject(heading) in subjects - {""}

    return [is_plain, is_vague, is_counterpart, is_hinted]


def _sides_found(row: Row, named: Named, *, loosely: bool = True) -> int:
    headings = [as_text(cell)[:300] for cell in row.cells]
    return sum(bool(matches(headings, side, named[side], loosely=loosely)) for side in named)


def header(head: list[Row], named: Named) -> Row:
    """The first row that names both columns, or else the likeliest, to list in a message."""
    width = Counter(len(row.cells) for row in head).most_common(1)[0][0]
    for row in head[: 3 + _SEARCHED // width]:
        if _sides_found(row, named, loosely=False) == 2:
            return row
    return _likeliest(head, named)


def _likeliest(head: list[Row], named: Named) -> Row:
    """A row of different texts over all the columns, though an index needs no heading."""
    filled = {row.number: [cell for cell in row.cells if cell != ""] for row in head}
    usual = Counter(map(len, filled.values())).most_common(1)[0][0]

    def could_head(row: Row) -> bool:
        cells = filled[row.number]
        has_index = row.cells[0] == "" or row is head[0]
        is_full = len(cells) >= usual or (has_index and len(cells) == usual - 1 > 1)
        return is_full and len(set(cells)) == len(cells) and not any(map(is_number, cells))

    worded = [row for row in head if could_head(row)][:5]
    if worded:
        return max(worded, key=lambda row: _sides_found(row, named) == 2)
    return max(head, key=lambda row: min(usual, len(filled[row.number])))


def merit(head: list[Row], named: Named) -> Merit:
    if not head:
        return Merit(0, 0)
    found = header(head, named)
    even_rows = sum(len(row.cells) == len(found.cells) > 1 for row in head)
    return Merit(_sides_found(found, named), even_rows)

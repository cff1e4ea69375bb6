"""Finds a matrix's two axes: the row and the column that share the most names."""

import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from ...core.labels import as_label, match_key
from .. import words
from ..numbers import is_number
from ..sources.files import HEAD, Row, Value

Name = Callable[[Value], str]
_NAME_COLUMNS = 10  # filled columns in which the names are sought
_PREFIX_END = re.compile(
    r"(?<=[\s_:.=)-])(?![\s_])|(?<=[^\W\d])(?=\d)|(?<=[a-z])(?=[A-Z])|(?<=[^ -~])(?=[A-Z])"
)
_SUFFIX_START = re.compile(r"(?<![\s_])(?=[\s_(（\[.-])")


@lru_cache(2**16)
def text(value: Value) -> str:
    return match_key(as_label(value))


def _without_sides(names: list[str]) -> list[str]:
    return [words.without_side(name)[0] for name in names]


def _without_affixes(names: list[str], *, prefix: bool, suffix: bool) -> list[str]:
    """Without what most names start or end with, in whatever language."""
    filled = {name[:300] for name in names if name}

    def commonest(affixes: list[str]) -> str:
        uses = Counter(affixes)
        # As little as may be, unless both ends go.
        sign = 1 if prefix and suffix else -1
        best = max(uses, key=lambda affix: (uses[affix], sign * len(affix)), default="")
        return best if uses[best] >= max(2, len(filled) / 3) else ""

    start = commonest(
        [name[: cut.start()] for name in filled for cut in _PREFIX_END.finditer(name) if prefix]
    )
    end = commonest(
        [name[cut.start() :] for name in filled for cut in _SUFFIX_START.finditer(name) if suffix]
    )
    return [name.removeprefix(start).removesuffix(end) for name in names]


def _without_common_start(names: list[str]) -> list[str]:
    """Without all that every class starts with, so that "Oak-" stays where only some have it."""
    classes = {name for name in names if name and not words.means(name, "total", "rate", "count")}
    shared = os.path.commonprefix(list(classes))[:300] if len(classes) > 1 else ""  # noqa: RUF071
    cuts = [cut.start() for cut in _PREFIX_END.finditer(min(classes, default="")[:300])]
    end = max((cut for cut in cuts if cut <= len(shared)), default=0)
    return [name.removeprefix(shared[:end]) for name in names]


def _loosely(name: str) -> str:
    """R turns a heading "1" into X1 or V1, and "big cat" into big.cat."""
    return re.sub(r"^[xv](?=\d)", "", re.sub(r"(?<=.)[\s._-]+", " ", name.casefold()))


class NameStyle(NamedTuple):
    """A way in which the two axes may write the same class."""

    clean: Callable[[list[str]], list[str]]  # from an axis's headings to its class names
    key: Callable[[str], str]  # equal on both axes for the same class

    def keys(self, names: set[str]) -> set[str]:
        """None at all, if this style would merge two names."""
        keys = set(map(self.key, self.clean(list(names))))
        return keys if len(keys) == len(names) else set()


EXACT = NameStyle(list, str)
_AFFIXED = [
    NameStyle(partial(_without_affixes, prefix=prefix, suffix=suffix), _loosely)
    for prefix, suffix in ((True, False), (False, True), (True, True))
]
_AFFIXED.append(NameStyle(_without_common_start, _loosely))
STYLES = (EXACT, NameStyle(_without_sides, str), NameStyle(_without_sides, _loosely), *_AFFIXED)


class Axes(NamedTuple):
    shared: int  # how many names are on both
    header: int  # an index into the rows
    column: int  # the index of the names down the side
    shift: int  # 1 if the header starts a cell early, as R writes it
    style: NameStyle


def find(rows: Sequence[Row], name: Name = text) -> Axes | None:
    """The strictest style that matches two names places the axes.

    A looser one may then match more of them.
    """
    places = _places(rows)
    found = []
    for style in STYLES:
        found += [_axes(rows, *place, style, name) for place in places]
        found = [each for each in found if each.shared]
        if any(each.shared > 1 for each in found):
            break
    if not found:
        return None
    best = max(found, key=lambda each: each.shared)
    return placed(rows, best.header, best.column, best.shift, name)


def _places(rows: Sequence[Row]) -> list[tuple[int, int, int]]:
    """Each header, column and shift that is worth trying."""
    filled = {j for row in rows[:HEAD] for j, cell in enumerate(row.cells[:100]) if text(cell)}
    # Rightmost first, so that a row index loses a tie with the names beside it.
    columns = sorted(filled)[:_NAME_COLUMNS][::-1]
    places = []
    for header, row in enumerate(rows[: min(HEAD, len(rows) - 1)]):
        places += [(header, column, 0) for column in columns if _could_be_a_corner(row, column)]
        widths_below = [len(below.cells) for below in rows[header + 1 : header + 3]]
        if text(row.at(0)) and len(row.cells) + 1 in widths_below:
            places.append((header, 0, 1))
    return places


def _could_be_a_corner(row: Row, column: int) -> bool:
    """pandas writes 0 for an axis that came from an unnamed column."""
    if text(row.at(column)) == "0":
        return not any(map(is_number, row.cells[column + 1 : column + 3]))
    return not is_number(row.at(column))


def placed(rows: Sequence[Row], header: int, column: int, shift: int, name: Name = text) -> Axes:
    """The axes at this place, in the style that matches most names."""
    return max(
        (_axes(rows, header, column, shift, style, name) for style in STYLES),
        key=lambda each: each.shared,
    )


def _axes(
    rows: Sequence[Row], header: int, column: int, shift: int, style: NameStyle, name: Name
) -> Axes:
    row = rows[header]
    headings = set(map(name, set(row.cells[column + 1 - shift :]))) - {""}
    top = style.keys(headings)
    side: set[str] = set()
    if top:
        side = style.keys({name(below.at(column)) for below in rows[header + 1 :]} - {""})
    shared = top & side
    if style in _AFFIXED and len(shared) < 2:
        shared = set()
    if shared & headings and (shift or not text(row.at(column))) and all(map(is_number, shared)):
        # Counts can happen to repeat on two axes of a table that has no names.
        above = rows[header - 1].cells if header else ()
        among_counts = any(map(is_number, row.cells[:column])) or sum(map(is_number, above)) > 1
        if among_counts or 2 * len(shared) <= min(len(top), len(side)):
            shared = set()
    return Axes(shared=len(shared), header=header, column=column, shift=shift, style=style)

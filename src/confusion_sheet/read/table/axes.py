"""Finds a matrix's two axes: the row and the column that share the most names."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...core.labels import as_label, match_key
from .. import words
from ..numbers import is_number
from ..sources.files import Row, Value

_NAME_COLUMNS = 10  # filled columns in which the names are sought


@lru_cache(2**16)
def exact(value: Value) -> str:
    return match_key(as_label(value))


@lru_cache(2**16)
def _unprefixed(value: Value) -> str:
    return exact(words.without_side(exact(value))[0])


@lru_cache(2**16)
def _loose(value: Value) -> str:
    """R turns a heading "1" into X1 or V1, and "big cat" into big.cat."""
    return re.sub(r"^[xv](?=\d)", "", re.sub(r"[\s._-]+", " ", _unprefixed(value).casefold()))


class Axes(NamedTuple):
    shared: int  # how many names are on both
    header: int  # an index into the rows
    column: int  # the index of the names down the side
    shift: int  # 1 if the header starts a cell early, as R writes it
    key: Callable[[Value], str]  # how names are compared


def find(rows: Sequence[Row]) -> Axes | None:
    best = None
    filled = sorted({index for row in rows for index, cell in enumerate(row.cells[:100]) if exact(cell)})
    for header, row in enumerate(rows[:-1]):
        below = rows[header + 1 :]
        short = exact(row.at(0)) != "" and len(row.cells) + 1 in (len(each.cells) for each in below[:2])
        # Rightmost first, so that a row index loses a tie with the names beside it.
        for column, shift in [*((c, 0) for c in reversed(filled[:_NAME_COLUMNS])), *[(0, 1)] * short]:
            corner = "" if shift else exact(row.at(column))
            if corner and is_number(corner):
                continue
            across, down = set(row.cells[column + 1 - shift :]), {each.at(column) for each in below}
            for key in exact, _unprefixed, _loose:
                top, side = _keys(across, key), _keys(down, key)
                shared = top & side
                if len(shared) <= (best.shared if best else 0):
                    continue
                if key is not exact and (len(top), len(side)) != (len(_keys(across)), len(_keys(down))):
                    continue  # this looser reading would merge two names
                if not corner and all(map(is_number, shared)):
                    # Counts can happen to repeat on two axes of a table that has no names.
                    before = [*row.cells[: column * (1 - shift)], *(rows[header - 1].cells[1:] if header else ())]
                    if sum(is_number(cell) for cell in before) or 2 * len(shared) <= min(len(top), len(side)):
                        continue
                best = Axes(len(shared), header, column, shift, key)
    return best


def _keys(values: Iterable[Value], key: Callable[[Value], str] = exact) -> set[str]:
    return set(map(key, values)) - {""}


def sides_of_rows(rows: Sequence[Row], axes: Axes) -> set[str]:
    """All that the corner, the captions, notes and the names' prefixes say that the rows are."""
    header, below, column = rows[axes.header], rows[axes.header + 1 :], axes.column
    across = header.cells[column + 1 - axes.shift :]
    down = [row.at(column) for row in below]
    corner = "" if axes.shift else str(header.at(column))
    of_rows = [cell for row in (header, *below) for cell in row.cells[:column]]
    of_columns = list(rows[axes.header - 1].cells[column + 1 :]) if axes.header else []
    if exact(down[0]) not in _keys(across) and not _keys(below[0].cells[column + 1 :]) and words.side(str(down[0])):
        # As pandas prints it: the rows have a caption of their own, so the corner heads the columns.
        of_rows, of_columns, corner = [*of_rows, down[0]], [*of_columns, corner], ""

    notes = (str(cell) for row in (*rows[: axes.header], *below[-3:]) for cell in row.cells[: column + 2])
    said = {words.side_of_rows(corner), *map(words.stated_side_of_rows, notes)}
    for captions, names, turn in (of_rows, down, str), (of_columns, across, words.opposite):
        sides = {words.side(str(caption)) for caption in set(captions)}
        said |= set(map(turn, sides)) if len(sides - {""}) == 1 else set()
        if axes.key is not exact:
            prefixes = [words.without_side(name)[1] for name in _keys(names)]
            said |= {turn(side) for side in set(prefixes) if 2 * prefixes.count(side) > len(prefixes)}
    return said - {""}

"""Tells a table's classes from what surrounds them: rates, remarks and totals."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import NamedTuple

import numpy as np

from ...core.counts import Cells, Floats
from ...core.metrics import divide
from ...errors import ConfusionSheetError, quoted
from .. import words
from ..numbers import is_nothing, is_number, is_share
from ..sources.files import Value

_CONVINCING = 10  # fewer items than this add up by chance too easily
_MARGIN = 8  # the most lines of figures that are looked for beside the counts


class Line(NamedTuple):
    """A row or a column of the table."""

    place: str  # "row 3" or "column B"
    position: int  # in the file, so that gaps show
    name: str
    key: str  # equal on both axes for the same class


def classes_and_totals(
    lines: Sequence[Line], others: Sequence[Line], cells: Callable[[int, list[int]], list[Value]], blanks: bool
) -> list[int]:
    """Indexes of the lines that hold counts. `blanks` says whether this table leaves zeros blank."""
    keys, own = {other.key for other in others} - {""}, {line.key for line in lines} - {""}
    plausible = [j for j, other in enumerate(others) if other.key and not words.is_rate(other.name)]
    core = [j for j in plausible if others[j].key in own and not words.is_tally(others[j].name)] or plausible
    last = max((i for i, line in enumerate(lines) if line.key in keys and not words.is_rate(line.name)), default=-1)
    kept: list[int] = []
    ended = False
    for i, line in enumerate(lines):
        matched, rate = line.key in keys, words.is_rate(line.name)
        if matched and (i <= last or last < 0) and not words.is_total(line.name) and not rate:
            kept.append(i)
            continue
        inner = cells(i, core)
        numbers = {value for value in set(cells(i, plausible)) if is_number(value)}
        numbers -= set() if line.key else {0, "0"}  # a spare slot
        shares = any(map(is_share, numbers))
        full = all(is_number(value) or (value != "" and is_nothing(value)) for value in set(inner))
        apart = ended or bool(kept and line.position > lines[kept[-1]].position + 1)
        if words.is_total(line.name):
            counts = bool(numbers) or (matched and i < last)  # formulas without results leave no numbers
        elif matched:
            counts = i <= last or last < 0 or not (shares or ended)
            if counts and i > last >= 0 and all(float(value) <= 100 for value in numbers if str(value).isdecimal()):
                raise ConfusionSheetError(
                    f"{line.place} ({quoted(line.name)}) may be a class or a rate. Delete it if it is a rate; "
                    "if it is a class, move it before another."
                )
        elif rate or not numbers or (shares and all(re.match(r"[01]?[.,]|[01]$|.*%", str(n)) for n in numbers)):
            counts = False
        elif full or (blanks and not apart):
            counts = True
            if ended and i > last and line.key and not words.is_tally(line.name):
                raise _unclear(line)
        elif apart:
            counts = False
        else:
            raise _unclear(line)
        kept += [i] * counts
        ended |= i >= last and (words.is_total(line.name) or (not counts and any(map(str, inner))))
    return kept


def _unclear(line: Line) -> ConfusionSheetError:
    return ConfusionSheetError(
        f"{line.place} ({quoted(line.name)}) has numbers, but may not be a class of this table. "
        "Delete it, or if it is a class, give it both a row and a column."
    )


def totals(axes: tuple[list[Line], list[Line]], cells: Cells) -> tuple[set[int], set[int]]:
    """The rows and the columns that are totals. A caption, or being last, makes a suspect; adding up decides."""
    suspects = [{i for i, line in enumerate(lines) if _captioned(line) or i == len(lines) - 1 > 1} for lines in axes]
    index = [{line.key: i for i, line in enumerate(lines) if line.key} for lines in axes]
    cleared = []
    while suspects[0] or suspects[1]:
        failures = []
        for axis in 0, 1:
            for i in suspects[axis]:
                twin = index[1 - axis].get(axes[axis][i].key)
                fit = _fit(axes, cells, suspects, axis, i)
                if not fit.exact or (twin is not None and twin not in suspects[1 - axis]):
                    failures.append((_captioned(axes[axis][i]), i, axis, twin, fit))
        if not failures:
            break
        # One at a time, since a class among the suspects keeps the real totals from adding up.
        _, i, axis, twin, fit = min(failures, key=lambda failure: failure[:3])
        suspects[axis].discard(i)
        suspects[1 - axis].discard(twin)
        cleared.append((axes[axis][i], twin is not None, fit))

    for line, matched, fit in cleared:
        if _captioned(line) and (not matched or (words.is_total(line.name) and fit.nearly)):
            raise ConfusionSheetError(
                f"{line.place} ({quoted(line.name)}) is not the total of the other counts, nor clearly a class. "
                "Correct or delete it, or if it is a class, give it a name, a row and a column."
            )
    for axis in 0, 1:
        for line in (axes[axis][i] for i in suspects[axis] if not _captioned(axes[axis][i])):
            if cells.values.sum() < 4 * _CONVINCING:
                raise ConfusionSheetError(
                    f"{line.place} ({quoted(line.name)}) equals the sum of the others. If it is a total, delete it; "
                    "if it is a class, add a Total row and column."
                )
    return suspects[0], suspects[1]


def _captioned(line: Line) -> bool:
    return not line.key or words.is_tally(line.name)


class _Fit(NamedTuple):
    exact: bool
    nearly: bool  # as totals do after a count was changed


class _Crossing(NamedTuple):
    """For each class that a line crosses: the line's entry, and what the counts add up to without it."""

    entries: Floats
    sums: Floats
    turned: Floats  # the class's sum on the other axis
    right: Floats

    def tallies(self) -> list[Floats]:
        _, sums, turned, right = self
        return [sums, turned, right, sums - right, turned - right, sums.sum() - sums - turned + right]


def _crossing(axes: tuple[list[Line], list[Line]], cells: Cells, aside: list[set[int]], axis: int, i: int) -> _Crossing:
    lines, others = axes[axis], axes[1 - axis]
    own, other = (cells.rows, cells.columns) if axis == 0 else (cells.columns, cells.rows)
    inner = ~np.isin(own, list(aside[axis])) & ~np.isin(other, list(aside[1 - axis]))
    crossed = [j for j in range(len(others)) if j not in aside[1 - axis]]
    index = {line.key: k for k, line in enumerate(lines)}
    twins = np.array([index.get(line.key, len(lines)) for line in others], int)
    entries, sums, right = (
        np.bincount(other, cells.values * chosen, len(others))[crossed].astype(float)
        for chosen in (own == i, inner, inner & (twins[other] == own))
    )
    turned = np.bincount(own, cells.values * inner, len(lines) + 1)[twins][crossed].astype(float)
    return _Crossing(entries, sums, turned, right)


def _fit(axes: tuple[list[Line], list[Line]], cells: Cells, suspects: list[set[int]], axis: int, i: int) -> _Fit:
    line, found = axes[axis][i], _crossing(axes, cells, suspects, axis, i)
    entries, sums, ways = found.entries, found.sums, found.tallies()
    if not _captioned(line):
        corner = cells.values[cells[axis] == i].sum() - entries.sum()
        return _Fit(bool(sums.any() and (entries == sums).all() and corner in (0, sums.sum())), False)
    if line.key in {other.key for other in axes[1 - axis]}:
        last = i == len(axes[axis]) - 1
        ways = [sums, 0 * sums] if words.is_total(line.name) and last else [sums] * bool(sums.any())
    nearly = 2 * ((entries == sums) & (sums > 0)).sum() >= len(sums) or (2 * entries > sums).all()
    return _Fit(any((entries == way).all() for way in ways), bool(nearly))


def check_not_derived(axes: tuple[list[Line], list[Line]], cells: Cells, totals: tuple[set[int], set[int]]) -> None:
    """A line that only one axis has may be no class but mistakes or a rounded rate, under a caption new to us."""
    for axis, lines in enumerate(axes):
        keys = {other.key for other in axes[1 - axis]}
        lone = [i for i, line in enumerate(lines) if line.key not in keys and i not in totals[axis]]
        for place, i in enumerate(lone[-_MARGIN:]):
            for beside in [i], lone[-_MARGIN:][place:], lone:
                aside = [{*each, *beside} if side == axis else each for side, each in enumerate(totals)]
                entries, sums, turned, right = found = _crossing(axes, cells, aside, axis, i)
                rates = [divide(right, sums, 0), divide(right, turned, 0), divide(2 * right, sums + turned, 0)]
                ways = [*found.tallies(), *(100 * each for rate in rates for each in (rate, 1 - rate))]
                telling = np.count_nonzero(entries) > 1 and entries.sum() >= _CONVINCING
                if telling and any((abs(entries - way) < 1).all() for way in ways):
                    raise ConfusionSheetError(
                        f"{lines[i].place} ({quoted(lines[i].name)}) can be worked out from the other counts, as "
                        "a tally or a rate can. Delete it, or if it is a class, give it both a row and a column."
                    )


def check_spelling(rows: list[Line], columns: list[Line]) -> None:
    """A name that is spelt two ways would become two classes, and its right answers mistakes."""
    down, across = {line.key for line in rows}, {line.key for line in columns}
    lone_rows = {i: line for i, line in enumerate(rows) if line.key not in across}
    lone_columns = {j: line for j, line in enumerate(columns) if line.key not in down}
    facing = len(rows) == len(columns) and lone_rows.keys() == lone_columns.keys()
    for i, row in lone_rows.items():
        digits = re.findall(r"\d+", row.key)
        alike = {line.key: line for line in lone_columns.values() if re.findall(r"\d+", line.key) == digits}
        close = get_close_matches(row.key, alike, 1, 0.8) if len(lone_rows) < 100 else []
        if column := lone_columns[i] if facing else alike[close[0]] if close else None:
            raise ConfusionSheetError(
                f"{row.place} is {quoted(row.name)} but {column.place} is {quoted(column.name)}. Spell them alike "
                "if they are one class; if they are two, give each a row and a column."
            )

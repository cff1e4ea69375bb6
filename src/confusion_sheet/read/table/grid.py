"""A table's cells as numbers, and the sums that can be drawn from them."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.counts import Floats, Mask, shares_of
from ...errors import ConfusionSheetError
from .. import words
from ..numbers import Spelling, is_number, is_share
from ..sources.files import Value
from .layout import Layout, Line

BLANK, COUNT, SHARE, ODD_NUMBER, TEXT = range(5)
CONVINCING = 10  # fewer items than this add up by chance too easily


class Sum(NamedTuple):
    """A line beside the sum of some others, class by class."""

    entries: Floats
    total: Floats
    parts: Mask  # the lines added up

    @property
    def miss(self) -> float:
        return float(abs(self.total - self.entries).sum() / max(self.total.sum(), 1))

    @property
    def close(self) -> bool:
        """As a total is after some counts were changed."""
        equal = self.total[(self.entries == self.total) & (self.total > 0)]
        if 2 * len(equal) >= len(self.total) and equal.sum() >= CONVINCING:
            return True
        return self.miss <= (0.2 if self.total.sum() >= CONVINCING else 0)


@dataclass
class Grid:
    """Seen along one axis, so that the same rule serves for rows and for columns."""

    lines: list[Line]
    others: list[Line]  # the lines that cross them
    counts: Floats  # 0 where a cell holds no count
    kinds: NDArray[np.int8]
    shared: set[str]  # the keys that both axes have

    def turned(self) -> "Grid":
        return Grid(self.others, self.lines, self.counts.T, self.kinds.T, self.shared)

    def among(self, keys: set[str]) -> Mask:
        return np.array([line.key in keys for line in self.lines], bool)

    def crossing(self, keys: set[str]) -> Mask:
        return np.array([line.key in keys for line in self.others], bool)

    @cached_property
    def lone(self) -> Mask:
        """The lines of this axis alone that could be classes: named, with counts and no shares."""
        plain = self.crossing(
            {
                line.key
                for line in self.others
                if line.key in self.shared and not line.has_margin_word
            }
        )
        lone = np.array([line.key not in self.shared and line.name != "" for line in self.lines])
        for i in np.flatnonzero(lone):
            is_total = words.means(self.lines[i].name, "total")
            lone[i] = COUNT in self.kinds[i] and SHARE not in self.kinds[i, plain] and not is_total
        return lone

    def between(self, keys: set[str]) -> Mask:
        passed = self.among(keys).cumsum()
        inside: Mask = (passed > 0) & (passed < passed[-1])
        return inside & self.lone

    def closest_sum(self, i: int, keys: set[str]) -> Sum:
        """Line i as the total of these classes, with or without the lone lines on their side."""
        inner = self.among(keys)
        crossing = self.crossing(keys)
        place = np.arange(len(self.lines))
        near = self.lone & (place < i if inner[:i].any() else place > i)
        plain = near & [not line.has_margin_word for line in self.lines]
        wanted = np.array([not line.ignored for line in self.lines])
        choices = [inner | extra for extra in (near, plain, near & self.between(keys), False)]
        distinct = {parts.tobytes(): parts for each in choices for parts in (each, each & wanted)}
        sums = (
            Sum(self.counts[i, crossing], (parts @ self.counts)[crossing], parts)
            for parts in distinct.values()
        )
        return min(sums, key=lambda each: each.miss)

    def derivation(self, i: int, lines: Mask, crossing: Mask) -> str:
        """How line i follows from these classes: as a rounded "rate", as a "tally", or not."""
        index = {self.lines[k].key: k for k in np.flatnonzero(lines).tolist()}
        columns = [j for j in np.flatnonzero(crossing).tolist() if self.others[j].key in index]
        twins = [index[self.others[j].key] for j in columns]
        sums = (lines @ self.counts)[columns]
        turned = (self.counts @ crossing)[twins]
        right = self.counts[twins, columns]
        entries = self.counts[i, columns]
        # Recall and precision, whichever is which, and F1.
        shares = [
            shares_of(right, sums, 0),
            shares_of(right, turned, 0),
            shares_of(2 * right, sums + turned, 0),
        ]
        ways = {
            "rate": [100 * each for share in shares for each in (share, 1 - share)],
            "tally": [
                sums,
                turned,
                right,
                sums - right,
                turned - right,
                sums.sum() - sums - turned + right,
            ],
        }
        fits = (kind for kind in ways if any((abs(entries - way) < 1).all() for way in ways[kind]))
        return next(fits, "") if np.count_nonzero(entries) > 1 else ""


def read(layout: Layout, separator: str) -> tuple[Grid, Spelling]:
    """Each distinct spelling is read once, however large the table is."""
    index: dict[Value, int] = defaultdict(count().__next__)
    width = layout.across[-1].position
    shared = layout.shared
    codes = np.full((len(layout.body), width), index[""], np.int32)
    for i, row in enumerate(layout.body):
        codes[i, : len(row.cells)] = list(map(index.__getitem__, row.cells[:width]))
    codes = codes[:, [line.position - 1 for line in layout.across]]

    values = list(index)
    shared_rows = [line.key in shared for line in layout.down]
    shared_columns = [line.key in shared for line in layout.across]
    inner = codes[np.ix_(shared_rows, shared_columns)]
    inner_values = [values[code] for code in np.flatnonzero(np.bincount(inner.ravel()))]
    spelling = Spelling(inner_values, separator)
    counts = np.zeros(len(values))
    kinds = np.zeros(len(values), np.int8)
    for code, value in enumerate(values):
        try:
            counts[code] = spelling.count(value)
            kinds[code] = COUNT if is_number(value) else BLANK
        except ConfusionSheetError:
            kinds[code] = SHARE if is_share(value) else ODD_NUMBER if is_number(value) else TEXT
    return Grid(layout.down, layout.across, counts[codes], kinds[codes], shared), spelling

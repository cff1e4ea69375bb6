"""Counts held as their non-zero cells, so that cost does not grow with the classes squared."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import limits
from ..errors import ConfusionSheetError

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]


class Cells(NamedTuple):
    """Non-zero counts in reading order. Rows are actual classes, columns predicted."""

    rows: Ints
    columns: Ints
    values: Ints

    @classmethod
    def summed(cls, rows: ArrayLike, columns: ArrayLike, values: ArrayLike | None = None) -> Self:
        """Add up the entries that fall in the same cell.

        Without `values`, each entry is one item.
        """
        rows = np.asarray(rows, np.int64)
        columns = np.asarray(columns, np.int64)
        # Exact below limits.TOTAL.
        weights = None if values is None else np.asarray(values, np.float64)
        if weights is not None and weights.sum() >= limits.TOTAL:
            raise ConfusionSheetError(
                "the counts add up to 10^15 or more, which Excel cannot hold exactly. "
                "Check the largest."
            )
        width = int(columns.max(initial=0)) + 1
        codes = rows * width + columns
        # A table of every cell is then quicker than a sort.
        if codes.max(initial=0) < 8 * len(codes):
            sums = np.bincount(codes, weights)
            codes = np.arange(len(sums))
        else:
            codes, inverse = np.unique(codes, return_inverse=True)
            sums = np.bincount(inverse, weights)
        filled = sums > 0
        cells = cls(codes[filled] // width, codes[filled] % width, sums[filled].astype(np.int64))
        for array in cells:
            array.flags.writeable = False
        return cells

    @classmethod
    def added(cls, parts: Sequence["Cells"]) -> Self:
        return cls.summed(*map(np.concatenate, zip(*parts, strict=True)))

    def moved(self, rows: ArrayLike, columns: ArrayLike | None = None) -> Self:
        """The same counts with row i at `rows[i]`, and columns likewise.

        Those sent to -1 are left out.
        """
        down = np.asarray(rows, np.int64)[self.rows]
        across = np.asarray(rows if columns is None else columns, np.int64)[self.columns]
        kept = (down >= 0) & (across >= 0)
        return self.summed(down[kept], across[kept], self.values[kept])

    def by_row(self, size: int) -> Iterator[list[int]]:
        ends = np.searchsorted(self.rows, np.arange(size + 1))
        for start, end in pairwise(ends):
            yield (
                np.bincount(self.columns[start:end], self.values[start:end], size)
                .astype(np.int64)
                .tolist()
            )

    def dense(self, size: int) -> Ints:
        counts = np.zeros((size, size), np.int64)
        counts[self.rows, self.columns] = self.values
        counts.flags.writeable = False
        return counts


def shares_of(parts: Floats | Ints, wholes: Floats | Ints, otherwise: float = np.nan) -> Floats:
    """`otherwise` stands where the whole is 0."""
    shares = np.full(np.broadcast(parts, wholes).shape, otherwise, np.float64)
    return np.divide(parts, wholes, out=shares, where=wholes != 0)

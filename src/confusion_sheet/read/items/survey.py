"""What the other columns of a list hold, judged from the whole file whatever its order.

Up to a size, every different row is kept. Beyond that, a hash of each row picks a sample.
"""

from functools import cached_property

import numpy as np

from ...core.counts import Floats
from ...core.items import Column, ItemTable
from ...core.labels import NOT_XML, as_label
from .. import words
from ..numbers import is_share
from ..sources.batch import Batch
from .columns import ChosenColumns
from .item_file import ItemFile

SIZE = 20_000  # different rows
FEW = 200  # the most values of a column that could hold groups, splits or models
_MOST_COLUMNS = 40


def surveyed_columns(file: ItemFile) -> list[int]:
    """The unused columns that are worth reading. None are in a long list of only IDs and scores."""
    chosen = file.columns
    telling: list[int] = []
    varied: list[int] = []
    for i in chosen.others:
        values = {str(row.at(i)) for row in file.sample}
        is_varied = len(values) > FEW
        if any(map(NOT_XML.search, values)) or values == {""}:  # bytes, or nothing that we read
            continue
        if _has_telling_heading(chosen.headings[i]):
            telling.insert(0, i)
        elif not is_varied:
            telling.append(i)
        elif sum(map(is_share, list(values)[:20])) < 10:
            varied.append(i)
    pairs = {(row.at(chosen.actual), row.at(chosen.predicted)) for row in file.sample}
    could_be_grouped = len(pairs) == len(file.sample)
    is_short = file.is_short and any(words.names_items(chosen.headings[i]) for i in varied)
    if not telling and chosen.by is None and not could_be_grouped and not is_short:
        return []
    ids = [i for i in varied if words.names_items(chosen.headings[i])]
    return sorted(list(dict.fromkeys([*ids, *telling, *varied]))[:_MOST_COLUMNS])


def _has_telling_heading(heading: str) -> bool:
    return words.means(heading, "count", "size", "weight", "model") or bool(
        words.hinted_side(heading)
    )


class Sampler:
    def __init__(self, indexes: list[int]) -> None:
        self.indexes = indexes
        self.batches: list[Batch] = []

    def add(self, batch: Batch) -> None:
        self.batches.append(batch)
        if sum(map(len, self.batches)) > SIZE:
            from ..sources import bulk

            self.batches = [bulk.sampled(self.batches, self.indexes, SIZE)]

    def table(self) -> ItemTable:
        return ItemTable.stacked([batch.rows(self.indexes) for batch in self.batches])


class Survey:
    """Rows of the file that have a label, with its columns by their indexes."""

    def __init__(self, rows: ItemTable, chosen: ChosenColumns, others: list[int], of: int) -> None:
        """`of` is the number of rows in the file that the user wants."""
        self.chosen = chosen
        self.headings = chosen.headings
        self.others = others
        self.file_rows = of
        rows = chosen.where.of(rows)
        self.share = rows.total / of  # of the file
        sides = [str(i) for i in chosen.sides]
        rows = rows.mapped(as_label, *sides)
        is_heading = rows[sides[0]].where(as_label(self.headings[chosen.actual]).__eq__)
        is_heading &= rows[sides[1]].where(as_label(self.headings[chosen.predicted]).__eq__)
        has_label = rows[sides[0]].where(bool) | rows[sides[1]].where(bool)
        self.table = rows.where(has_label & ~is_heading).merged()
        self.rows = self.table.total

    def __getitem__(self, index: int) -> Column:
        return self.table[str(index)]

    def values(self, index: int) -> set[str]:
        return self._values[index]

    @cached_property
    def _values(self) -> dict[int, set[str]]:
        return {int(name): column.used() for name, column in self.table.columns.items()}

    def distinct(self, *indexes: int) -> int:
        """The number of different rows, going by these columns."""
        return len(self.table.only(*map(str, indexes)).merged())

    def twins(self, *indexes: int) -> float:
        """The number of pairs of rows that are equal in these columns."""
        sizes = self.table.only(*map(str, indexes)).merged().counts if indexes else self.rows
        return float(np.sum(sizes * (sizes - 1) / 2))

    @cached_property
    def groupings(self) -> list[int]:
        """The unused columns with a few values."""
        return [i for i in self.others if 2 <= len(self.values(i)) <= FEW]

    @cached_property
    def items(self) -> Floats:
        """How many items each row stands for."""
        if self.chosen.count is None:
            return self.table.counts
        counts = self[self.chosen.count].mapped(lambda text: as_label(text).replace(",", ""))
        return self.table.counts * counts.numbers(
            lambda text: int(text[:15]) if text.isdecimal() else 0
        )

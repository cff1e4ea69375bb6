"""Some rows of a file of items. A file is read a batch at a time, so that memory stays flat."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple, Protocol

import numpy as np

from ...core.counts import Ints
from ...core.items import ItemTable
from ...core.labels import as_label, as_text
from .files import Row


class Request(NamedTuple):
    indexes: list[int]  # of the columns to read. The first holds the actual labels
    row_by_row: bool = False  # otherwise equal rows may come as one, with their number


class Batch(Protocol):
    """In its tables, column i of the file is called str(i). Empty rows are left out."""

    def __len__(self) -> int: ...

    def rows(self, indexes: Sequence[int]) -> ItemTable:
        """These columns, in the order of the batch."""

    def counted(self, indexes: Sequence[int]) -> ItemTable:
        """These columns, with equal rows as one."""

    def ids(self, index: int) -> Ints:
        """The `id_number` of each row."""


NO_ID = -1


def id_number(cell: object) -> int:
    """Numbers take less room than texts. A whole number stays itself, and a text is below 0."""
    label = as_label(cell)
    if not label:
        return NO_ID
    if len(label) <= 18 and label.isdecimal() and str(int(label)) == label:
        return int(label)
    return hash(label) | -(2**63)


class PythonBatch:
    def __init__(self, rows: Iterable[Row], indexes: Sequence[int]) -> None:
        numbers: dict[tuple[object, ...], int] = defaultdict(count().__next__)
        is_filled = cache(lambda cells: any(map(as_text, cells)))
        codes = []
        for row in rows:
            cells = tuple(map(row.at, indexes))
            if is_filled(cells) or any(map(as_text, row.cells)):
                codes.append(numbers[cells])
        text = cache(as_text)
        distinct = [tuple(map(text, cells)) for cells in numbers]
        table = ItemTable.of_rows(list(map(str, indexes)), distinct)
        self.table = table.where(np.array(codes, np.int64))

    def __len__(self) -> int:
        return len(self.table)

    def rows(self, indexes: Sequence[int]) -> ItemTable:
        return self.table.only(*map(str, indexes))

    def counted(self, indexes: Sequence[int]) -> ItemTable:
        return self.rows(indexes).merged()

    def ids(self, index: int) -> Ints:
        return self.table[str(index)].numbers(id_number)

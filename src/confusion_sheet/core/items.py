"""The item table: named columns of coded labels, and the number of items that each row stands for.

Every list becomes one, whether it comes from a file, from memory or from a log.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, Self

import numpy as np

from .counts import Cells, Floats, Ints, Mask


def answer(number: int) -> str:
    """The name of a column of answers, from 0."""
    return f"answer {number}"


def note(heading: str) -> str:
    """The name of a column of notes. Every log has the one without a heading of its own."""
    return f"note {heading}"


ACTUAL = "actual"
PREDICTED = answer(0)
GROUP = "group"
ID = "id"
NOTE = note("")
WAS = "was"  # in a log, the actual label that someone has since changed, or a blank
FIRST = "first model"  # beside a later model's answers, those of the first


class Column(NamedTuple):
    labels: list[str]  # each once, though not all need be in use
    codes: Ints  # for each row, the index of its label

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        index: dict[str, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(index.__getitem__, texts), np.int64)
        return cls(list(index), codes)

    @classmethod
    def coded(cls, labels: Iterable[str], codes: Ints) -> Self:
        """From labels that may repeat."""
        distinct = cls.of(labels)
        if len(distinct.labels) == len(distinct.codes):
            return cls(distinct.labels, codes)
        return cls(distinct.labels, distinct.codes[codes])

    @classmethod
    def stacked(cls, parts: Sequence[Self]) -> Self:
        labels: list[str] = []
        codes = []
        for part in parts:
            codes.append(part.codes + len(labels))
            labels += part.labels
        return cls.coded(labels, np.concatenate(codes))

    def mapped(self, change: Callable[[str], str]) -> Self:
        return self.coded(map(change, self.labels), self.codes)

    def where(self, test: Callable[[str], object]) -> Mask:
        return np.array([bool(test(label)) for label in self.labels], bool)[self.codes]

    def numbers(self, number: Callable[[str], int]) -> Ints:
        return np.array(list(map(number, self.labels)), np.int64)[self.codes]

    def texts(self) -> list[str]:
        return list(map(self.labels.__getitem__, self.codes.tolist()))

    def in_order_of_appearance(self) -> list[str]:
        """The labels in use."""
        return [self.labels[code] for code in dict.fromkeys(self.codes.tolist())]

    def used(self) -> set[str]:
        return {self.labels[code] for code in np.flatnonzero(np.bincount(self.codes))}


@dataclass(frozen=True, eq=False)
class ItemTable:
    columns: Mapping[str, Column]
    counts: Floats

    @classmethod
    def of_columns(cls, columns: Mapping[str, Column]) -> Self:
        """With a row for each item."""
        rows = len(next(iter(columns.values())).codes)
        return cls(columns, np.broadcast_to(1.0, rows))

    @classmethod
    def of_rows(cls, names: Sequence[str], rows: Sequence[Sequence[str]]) -> Self:
        return cls.of_columns(
            {name: Column.of(row[i] for row in rows) for i, name in enumerate(names)}
        )

    @classmethod
    def stacked(cls, parts: Sequence[Self]) -> Self:
        """One under another. A column that some of them lack is blank there."""
        names = dict.fromkeys(name for part in parts for name in part.columns)
        columns = {name: Column.stacked([part.or_blank(name) for part in parts]) for name in names}
        return cls(columns, np.concatenate([part.counts for part in parts]))

    def __getitem__(self, name: str) -> Column:
        return self.columns[name]

    def or_blank(self, name: str) -> Column:
        return self[name] if name in self else Column([""], np.zeros(len(self), np.int64))

    def __contains__(self, name: str) -> bool:
        return name in self.columns

    def __len__(self) -> int:
        return len(self.counts)

    @property
    def total(self) -> int:
        return int(self.counts.sum())

    @property
    def answers(self) -> list[str]:
        """The names of its columns of answers."""
        return [name for name in self.columns if name == FIRST or name.startswith("answer ")]

    @property
    def notes(self) -> dict[str, str]:
        """The heading of each column of notes that has one."""
        notes = (name for name in self.columns if name.startswith(NOTE) and name != NOTE)
        return {name: name.removeprefix(NOTE) for name in notes}

    @property
    def is_finished(self) -> Mask:
        """For each row, whether it has an actual label and every answer."""
        has_labels = [self[name].where(bool) for name in (ACTUAL, *self.answers)]
        is_finished: Mask = np.all(has_labels, axis=0)
        return is_finished

    @property
    def is_unfinished(self) -> Mask:
        """For each row of a log, whether it was begun but lacks a label."""
        has_entries = [self[name].where(bool) for name in (ID, ACTUAL, *self.answers)]
        is_begun: Mask = np.any(has_entries, axis=0)
        return is_begun & ~self.is_finished

    def rows(self, *names: str) -> Iterator[tuple[str, ...]]:
        return zip(*(self[name].texts() for name in names), strict=True)

    def sizes(self, name: str) -> Counter[str]:
        """The number of items with each label that is in use."""
        labels, codes = self[name]
        sums = np.bincount(codes, self.counts, len(labels)).tolist()
        return Counter({label: int(size) for label, size in zip(labels, sums, strict=True) if size})

    def pairs(self) -> tuple[list[str], Cells]:
        """The counts by actual label and answer, which both index one list of labels."""
        both = Column.stacked([self[ACTUAL], self[PREDICTED]])
        rows, columns = np.split(both.codes, 2)
        return both.labels, Cells.summed(rows, columns, self.counts)

    def only(self, *names: str) -> Self:
        """Those of these columns that it has."""
        return type(self)({name: self[name] for name in names if name in self}, self.counts)

    def with_columns(self, columns: Mapping[str, Column]) -> Self:
        return type(self)({**self.columns, **columns}, self.counts)

    def with_counts(self, counts: Floats) -> Self:
        """Without the rows that then stand for no item."""
        return type(self)(self.columns, counts).where(counts > 0)

    def mapped(self, change: Callable[[str], str], *names: str) -> Self:
        return self.with_columns(
            {name: self[name].mapped(change) for name in names if name in self}
        )

    def where(self, rows: Mask | Ints) -> Self:
        columns = {
            name: Column(labels, codes[rows]) for name, (labels, codes) in self.columns.items()
        }
        return type(self)(columns, self.counts[rows])

    def merged(self) -> Self:
        """With one row for all those that are alike."""
        keys, possible = np.zeros(1, np.int64), 1
        for labels, codes in self.columns.values():
            if possible * len(labels) >= 2**62:
                _, keys = np.unique(keys, return_inverse=True)
                possible = len(self)
            keys = codes if possible == 1 else keys * len(labels) + codes
            possible *= len(labels)
        if possible > 8 * len(self):  # else a table of every possible row is quicker than a sort
            _, keys = np.unique(keys, return_inverse=True)

        is_one_each = self.counts.strides == (0,)
        sums = np.bincount(keys, None if is_one_each else self.counts)
        examples = np.zeros(len(sums), np.int64)
        examples[keys] = np.arange(len(keys))
        filled = sums > 0
        return type(self)(self.where(examples[filled]).columns, sums[filled].astype(np.float64))

    def split(self, name: str) -> dict[str, Self]:
        """The rows of each label that is in use in a column."""
        labels, codes = self[name]
        order = np.argsort(codes, kind="stable")
        pieces = np.split(order, np.searchsorted(codes[order], np.arange(1, len(labels))))
        return {
            label: self.where(rows)
            for label, rows in zip(labels, pieces, strict=False)
            if len(rows)
        }

    def by_model(self) -> list[Self]:
        """A table for each column of answers, in which a later model stands beside the first.

        All the models together could have as many different rows as there are items.
        """
        first, *later = self.answers
        shared = self.only(*(name for name in self.columns if name not in later))
        tables = [shared]
        for name in later:
            tables.append(shared.with_columns({FIRST: self[first], PREDICTED: self[name]}))
        return [table.merged() for table in tables]

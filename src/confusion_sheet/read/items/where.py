"""Keeps only the rows that the user asks for."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...core.counts import Mask
from ...core.items import ItemTable
from ...core.labels import as_label, as_text, folded, match_key, natural_order
from ...core.questions import Questions
from ...errors import ConfusionSheetError, listed, option, option_spelt, quoted
from ..sources.files import Row

Conditions = tuple[tuple[str, tuple[str, ...]], ...]  # each heading, with the values to keep


def conditions(where: Mapping[str, object] | None) -> Conditions:
    if not isinstance(where, Mapping | None):
        raise ConfusionSheetError(f'{option("where")} takes a dict, such as {{"split": "test"}}.')
    found = []
    for heading, given in (where or {}).items():
        values = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        found.append((as_text(heading), tuple(map(_key, values))))
    return tuple(found)


def described(where: Conditions) -> tuple[str, ...]:
    return tuple(f"{heading} = {' / '.join(values)}" for heading, values in where)


def keeping(heading: str, values: Sequence[str]) -> str:
    """The option that keeps these rows, for a message."""
    flags = " ".join(f"--where {quoted(f'{heading}={value}')}" for value in values)
    given = quoted(values[0]) if len(values) == 1 else f"[{', '.join(map(quoted, values))}]"
    return option_spelt(keyword=f"where={{{quoted(heading)}: {given}}}", flag=flags)


def _key(cell: object) -> str:
    return match_key(as_label(cell))


class RowFilter(NamedTuple):
    """A row must have one of the values in each of the columns."""

    values: tuple[tuple[int, tuple[str, ...]], ...] = ()

    @property
    def indexes(self) -> list[int]:
        return [index for index, _ in self.values]

    def keeps(self, row: Row) -> bool:
        return all(_key(row.at(index)) in values for index, values in self.values)

    def mask(self, rows: ItemTable) -> Mask:
        kept = np.ones(len(rows), bool)
        for index, values in self.values:
            kept &= rows[str(index)].mapped(_key).where(values.__contains__)
        return kept

    def of(self, rows: ItemTable) -> ItemTable:
        return rows.where(self.mask(rows)) if self.values else rows


class ValuesSeen:
    """What the filter's columns hold, so that a value that is misspelt loses no rows unnoticed."""

    _MOST = 10_000

    def __init__(self, row_filter: RowFilter) -> None:
        self.wanted = dict(row_filter.values)
        self.seen: dict[int, set[str]] = {index: set() for index in self.wanted}

    def add(self, rows: ItemTable) -> None:
        for index, seen in self.seen.items():
            labels = set(map(_key, rows[str(index)].labels))
            if len(seen) > self._MOST:
                alike = set(map(folded, self.wanted[index]))
                labels = {label for label in labels if folded(label) in alike}
            seen |= labels

    def check(self, headings: Sequence[str], questions: Questions) -> None:
        for index, wanted in self.wanted.items():
            seen = natural_order(self.seen[index])
            heading = quoted(headings[index])
            if absent := [value for value in wanted if value not in seen]:
                raise ConfusionSheetError(
                    f"no row has {listed(absent)} in column {heading}. "
                    f"Give {option('where')} one of {listed(seen, 12)}."
                )
            alike = set(map(folded, wanted))
            if twins := [each for each in seen if folded(each) in alike and each not in wanted]:
                questions.doubt(
                    f"column {heading} also has {listed(twins)}. To keep those rows too, use "
                    f"{keeping(headings[index], [*wanted, *twins])}; "
                    f"to leave them out, add {option('as_is')}."
                )

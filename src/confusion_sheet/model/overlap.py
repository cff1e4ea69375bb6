"""What a later model and the first did alike. It pairs more figures than accuracy."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from ..core.classes import Classes
from ..core.counts import Mask
from ..core.items import ACTUAL, FIRST, PREDICTED, Column, ItemTable
from ..core.labels import match_key
from ..figures.models import Pair, Tallies


@dataclass(frozen=True)
class Overlap:
    """Classes go by their `match_key`, so that it holds in any order of them."""

    pair: Pair
    both_right: Mapping[str, int]
    both_wrong_as: Mapping[str, int]  # the items of other classes that both called this one
    # A list gives the items that both got wrong, which serve any positive classes. A workbook has
    # only how many both missed, and both raised a false alarm on, for those it was written with.
    both_wrong: ItemTable | None = field(default=None, compare=False)
    errors: Mapping[frozenset[str], tuple[float, float]] = field(
        default_factory=dict, compare=False
    )

    @classmethod
    def of_items(cls, items: ItemTable, classes: Classes) -> Self:
        keys = list(map(match_key, classes.names))
        sides = ACTUAL, FIRST, PREDICTED
        columns = {name: Column(keys, classes.of(items[name])) for name in sides}
        items = ItemTable(columns, items.counts)
        actual, first, own = (column.codes for column in columns.values())
        fixed = items.where((own == actual) & (first != actual))
        broken = items.where((own != actual) & (first == actual))
        return cls(
            pair=Pair(fixed.total, broken.total),
            both_right=items.where((own == actual) & (first == actual)).sizes(ACTUAL),
            both_wrong_as=items.where((own != actual) & (first == own)).sizes(PREDICTED),
            both_wrong=items.where((own != actual) & (first != actual)),
        )

    def tallies(self, slots: Sequence[str], positive: Sequence[str]) -> Tallies:
        keys = list(map(match_key, slots))
        return Tallies(
            np.array([self.both_right.get(key, 0) for key in keys]),
            np.array([self.both_wrong_as.get(key, 0) for key in keys]),
            *self._errors(frozenset(map(match_key, positive))),
        )

    def _errors(self, positive: frozenset[str]) -> tuple[float, float]:
        if (items := self.both_wrong) is None:
            return self.errors.get(positive, (np.nan, np.nan))

        def is_positive(name: str) -> Mask:
            return items[name].where(positive.__contains__)

        actual, first, own = map(is_positive, (ACTUAL, FIRST, PREDICTED))
        return items.where(actual & ~first & ~own).total, items.where(~actual & first & own).total

    def renamed(self, new_name: Callable[[str], str]) -> Self:
        """No two classes may get the same name."""

        def new_key(key: str) -> str:
            return match_key(new_name(key))

        def moved(counts: Mapping[str, int]) -> Counter[str]:
            return Counter({new_key(key): count for key, count in counts.items()})

        wrong = self.both_wrong
        return replace(
            self,
            both_right=moved(self.both_right),
            both_wrong_as=moved(self.both_wrong_as),
            both_wrong=None if wrong is None else wrong.mapped(new_key, *wrong.columns),
            errors={frozenset(map(new_key, keys)): both for keys, both in self.errors.items()},
        )

"""The signs that a row among the items is no item, but a heading, a total or another footer."""

from collections import Counter
from functools import cached_property
from itertools import chain

from ...core.items import ACTUAL, PREDICTED, ItemTable
from ...core.labels import as_label, is_decimal
from ...core.questions import Questions
from ...core.relabelling import ignoring
from ...errors import listed, option
from .. import words
from ..numbers import is_number
from .item_file import ItemFile

_MOST = 3  # rows asked about, each of which is looked up in the file
_SHORT = 20_000  # items of a file that is read again for the captions of its rows
Labels = tuple[str, ...]  # an actual label and an answer


def doubt(file: ItemFile, pairs: ItemTable, questions: Questions) -> None:
    """`pairs` has each pair of labels once."""
    signs = _Signs(file, pairs)
    are_named = None not in file.columns.wanted.sides.values()
    if not are_named and signs.headings_are_labels():
        questions.doubt(
            f"the headings in row {file.columns.header.number} are labels too, so that row may be "
            f"an item. Add a row of headings, or if this is one, add {option('as_is')}."
        )
    for pair in signs.non_items()[:_MOST]:
        label = min(pair, key=signs.uses.__getitem__)
        step = f"Drop it with {ignoring(label)}"
        is_a_margin = pair[0] == pair[1] and signs.is_a_total(pair)  # a whole row and column
        if signs.uses[label] > 1 and not is_a_margin:
            step = f"Leave it out with {option('range')}"
        questions.doubt(
            f"{_described(file, pair)} looks like a heading, a total or a summary. "
            f"{step}, or if it is an item, add {option('as_is')}."
        )


def _described(file: ItemFile, pair: Labels) -> str:
    """With its first cell, where a footer has its caption."""
    row = file.find(dict(zip(file.columns.sides, pair, strict=True)))
    if row is None:
        return f"a row ({listed(pair)})"
    caption = as_label(row.at(0))
    cells = pair if caption in ("", *pair) else (caption, *pair)
    return f"row {row.number} ({listed(cells)})"


class _Signs:
    def __init__(self, file: ItemFile, pairs: ItemTable) -> None:
        self.file = file
        self.columns = file.columns
        self.headings = list(map(as_label, file.columns.headings))
        self.total = pairs.total
        self.sizes = dict(zip(pairs.rows(ACTUAL, PREDICTED), pairs.counts.tolist(), strict=True))
        self.uses = Counter(chain.from_iterable(map(set, self.sizes)))  # in how many pairs
        self.footers = self._captioned_footers()
        self.usual_kinds = {is_number(label) for label in self.uses if self._is_common(label)}
        self.loners = sum(size == 1 and self._is_apart(pair) for pair, size in self.sizes.items())

    def _captioned_footers(self) -> set[Labels]:
        """The numbers in the label columns of a row such as "Total, 3, 3", if they stand once."""
        lone = {
            pair for pair, size in self.sizes.items() if size == 1 and all(map(is_number, pair))
        }
        if not lone or not self.columns.others or self.total > _SHORT:
            return set()
        found: dict[str, list[Labels]] = {}
        for row in self.file.data():
            for cell in map(row.at, self.columns.others[:3]):
                if words.means(str(cell), "total", "rate", "summary"):
                    found.setdefault(str(cell), []).append(
                        tuple(as_label(row.at(i)) for i in self.columns.sides)
                    )
        return lone & {pairs[0] for pairs in found.values() if len(pairs) == 1}

    def _is_common(self, label: str) -> bool:
        return self.uses[label] > 1 or self.sizes.get((label, label), 0) > 1

    def _is_apart(self, pair: Labels) -> bool:
        """Whether it has both its labels to itself."""
        return self.uses[pair[0]] == self.uses[pair[1]] == 1

    def headings_are_labels(self) -> bool:
        # pandas numbers the columns that have no names.
        are_numbered = self.headings == list(map(str, range(len(self.headings))))
        uses = [self.uses[self.headings[i]] for i in self.columns.sides]
        return not are_numbered and min(uses) > 0 and max(uses) > 1

    def non_items(self) -> list[Labels]:
        if len(self.sizes) < 2:
            return []
        return sorted(filter(self._is_no_item, filter(self._stands_out, self.sizes)))

    def _stands_out(self, pair: Labels) -> bool:
        actual, answer = pair
        return (
            actual == answer or pair in self.footers or 1 in (self.uses[actual], self.uses[answer])
        )

    def _is_no_item(self, pair: Labels) -> bool:
        if self._is_a_heading(pair):
            return True
        if self.columns.count is None and self.sizes[pair] > 1:
            return False
        signs = self.is_a_total, self._is_a_column_total, self._are_types, self._is_unlike_the_rest
        return pair in self.footers or any(sign(pair) for sign in signs)

    def _are_types(self, pair: Labels) -> bool:
        """As in a row "int, string, string" under the headings."""
        if not self._is_apart(pair) or not all(words.means(label, "type") for label in pair):
            return False
        return sum(words.means(label, "type") for label in self.uses) == len(set(pair))

    def _is_a_column_total(self, pair: Labels) -> bool:
        """Numbers that no other row has, and which sum up, count or average their columns."""
        if not self._is_apart(pair) or not all(map(is_decimal, pair)) or self.total < 20:
            return False
        value = float(pair[0])
        rest = self._numbers
        if not rest:
            return False
        is_a_mean = value % 1 != 0 and all(each % 1 == 0 for each in rest)
        is_far = value > 2 * max(rest) + 2
        column_sum = sum(number * size for number, size in rest.items())
        rows = sum(rest.values())
        return is_a_mean or (
            is_far and min(abs(value - column_sum), abs(value - rows)) <= value / 20
        )

    @cached_property
    def _numbers(self) -> Counter[float]:
        """The items of each actual label that is a number, if it is not a lone one."""
        sizes: Counter[float] = Counter()
        for (actual, _), size in self.sizes.items():
            if is_decimal(actual) and self._is_common(actual):
                sizes[float(actual)] += int(size)
        return sizes

    def _is_a_heading(self, pair: Labels) -> bool:
        if pair[0] == pair[1] or not self._is_apart(pair):
            return False
        return all(label in self.headings or words.side(label) for label in pair)

    def is_a_total(self, pair: Labels) -> bool:
        if pair[0] == pair[1]:
            return self.columns.count is not None and self._sums_up(pair[0])
        return any(self.uses[label] == 1 and words.means(label, "total", "rate") for label in pair)

    def _sums_up(self, label: str) -> bool:
        """Whether its right answers are as many as all the items without it."""
        size = self.sizes[label, label]
        if 4 * size < self.total:
            return False
        rest = [own for pair, own in self.sizes.items() if label not in pair]
        is_no_chance = words.means(label, "total") or (len(rest) > 2 and size >= 10)
        return sum(rest) == size and is_no_chance

    def _is_unlike_the_rest(self, pair: Labels) -> bool:
        """Whatever its words: a number among names, or a lone mistake between unknown labels."""
        if not self._is_apart(pair):
            return False
        kinds = set(map(is_number, pair))
        if len(kinds) == 2 or (len(self.usual_kinds) == 1 and kinds != self.usual_kinds):
            return True
        # Rare classes stand apart too, but those seldom come singly.
        is_exceptional = self.loners <= 2 < len(self.sizes) and self.total >= len(self.uses)
        return pair[0] != pair[1] and is_exceptional

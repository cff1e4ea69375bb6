"""From (actual, predicted) pairs to classes and counts, for labels in memory and in files alike."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, Self

import numpy as np

from ..errors import ConfusionSheetError, listed, option, quoted
from .arrays import Labels
from .counts import Cells, Mask
from .label_checks import Where, alike, check_plausible, doubt_labels
from .labels import (
    as_label,
    check_class_count,
    check_text,
    folded,
    in_order,
    is_decimal,
    is_missing_mark,
    match_key,
    natural_order,
)
from .questions import Questions
from .relabelling import Relabelling, as_mistakes, ignoring
from .truth import respellings

Case = Literal["keep", "merge"] | None


class Pairs(NamedTuple):
    """Counts of pairs of labels that are not yet classes."""

    labels: list[str]  # each once
    cells: Cells  # rows and columns index the labels

    @classmethod
    def joined(cls, left: list[str], right: list[str], cells: Cells) -> Self:
        """From counts whose rows index `left`, and whose columns index `right`."""
        index = {label: i for i, label in enumerate(dict.fromkeys(left + right))}
        return cls(
            list(index),
            cells.moved([index[each] for each in left], [index[each] for each in right]),
        )

    @classmethod
    def added(cls, parts: Sequence[Self]) -> Self:
        labels: list[str] = []
        shifted = []
        for part in parts:
            shifted.append(
                (part.cells.rows + len(labels), part.cells.columns + len(labels), part.cells.values)
            )
            labels += part.labels
        return cls.joined(labels, labels, Cells(*map(np.concatenate, zip(*shifted, strict=True))))

    @property
    def total(self) -> int:
        return int(self.cells.values.sum())

    def sides(self) -> list[set[str]]:
        """The labels in use as actual, and those in use as predicted."""
        return [
            {self.labels[i] for i in np.flatnonzero(np.bincount(side))} for side in self.cells[:2]
        ]

    def real_answers(self) -> set[str]:
        """The answers given for items whose actual class is not a mark for a missing value."""
        return self.only(~self.having(filter(is_missing_mark, self.labels), 0)).sides()[1]

    def having(self, labels: Iterable[str], side: int) -> Mask:
        """For each cell, whether its actual (0) or predicted (1) label is one of these."""
        wanted = set(labels)
        return np.array([label in wanted for label in self.labels], bool)[self.cells[side]]

    def only(self, kept: Mask) -> Self:
        return self._replace(cells=Cells(*(array[kept] for array in self.cells)))

    def respelt(self, spellings: Mapping[str, str]) -> Self:
        labels = [spellings.get(label, label) for label in self.labels]
        return self.joined(labels, labels, self.cells) if spellings else self

    def relabelled(self, relabelling: Relabelling) -> Self:
        """Renamed, and without the items ignored."""
        pairs = self
        if relabelling:
            actual, predicted = (
                list(map(rename, self.labels)) for rename in (relabelling.actual, relabelling.name)
            )
            pairs = self.joined(actual, predicted, self.cells)
        ignored = list(filter(relabelling.drops, pairs.labels))
        return pairs.only(~pairs.having(ignored, 0) & ~pairs.having(ignored, 1))


def truth_spellings(
    pairs: Pairs, classes: list[str] | None, relabelling: Relabelling
) -> dict[str, str]:
    """`pairs` are those of every model and file."""
    actual, answers = pairs.sides()
    return respellings(actual, answers, classes, relabelling.renames)


def given_classes(classes: Iterable[object] | None) -> list[str] | None:
    return None if classes is None else [as_label(name) for name in in_order(classes, "classes")]


def count_pairs(actual: Labels, predicted: Labels, relabelling: Relabelling) -> tuple[Pairs, int]:
    """The pairs of two sequences, and the number of items ignored."""
    (left, rows), (right, columns) = actual, predicted
    if len(rows) != len(columns):
        raise ConfusionSheetError(
            f"there are {len(rows):,} actual labels but {len(columns):,} predicted. "
            "Give one of each per item."
        )
    pairs = Pairs.joined(left, right, Cells.summed(rows, columns)).relabelled(relabelling)
    for side, used, labels, codes in zip(
        ("actual", "predicted"), pairs.sides(), (left, right), (rows, columns), strict=True
    ):
        if "" in used:
            rename, step = relabelling.actual, f"Drop those items with {ignoring('')}."
            if side == "predicted":
                rename = relabelling.name
                step = (
                    f"Count those items as mistakes with {as_mistakes('')}, "
                    f"or drop them with {ignoring('')}."
                )
            blank = np.array([not rename(label) for label in labels])[codes]
            raise ConfusionSheetError(
                f"the {side} label at index {blank.argmax()} is blank ({blank.sum():,} in "
                f"all). {step}"
            )
    return pairs, len(rows) - pairs.total


def check_labels(pairs: Pairs, questions: Questions) -> None:
    """The checks on labels in memory, where no list of classes vouches for them."""
    check_plausible(
        pairs.sides(), pairs.total, ("the actual labels", "the predicted labels"), step="", least=20
    )
    doubt_labels(pairs.sides(), pairs.real_answers(), questions, where=lambda label: "")


def class_key(case: Case) -> Callable[[str], str]:
    """A function that is equal for the labels of one class."""
    return folded if case == "merge" else match_key


def classify(
    pairs: Pairs,
    *,
    classes: list[str] | None,
    case: Case,
    ordered: bool,
    where: Where = lambda label: "",
) -> tuple[list[str], Cells]:
    """Decide the classes and their order, and move the counts there."""
    if case not in (None, "keep", "merge"):
        raise ConfusionSheetError(f'case must be "keep" or "merge", not {quoted(case)}.')

    key = class_key(case)
    labels, cells = pairs
    uses: dict[str, int] = defaultdict(int)
    for side in cells.rows, cells.columns:
        for label, items in zip(
            labels, np.bincount(side, cells.values, len(labels)).tolist(), strict=True
        ):
            if items:
                uses[label] += items
    for label in uses:
        try:
            check_text(label, f"the label {quoted(label)}")
        except ConfusionSheetError as error:
            raise ConfusionSheetError(where(label) + error.text) from None

    if classes is None:
        # The commonest spelling names the class.
        spellings = sorted(uses, key=lambda label: (-uses[label], len(label), label))
        names = natural_order({key(label): label for label in reversed(spellings)}.values())
        _check_found_classes(names, case, ordered, where)
    else:
        names = classes
    position = {key(name): index for index, name in enumerate(names)}
    if case == "merge" and len(position) < len(names):
        raise ConfusionSheetError(
            f"{option('classes')} names a class twice, once letter case is merged. List it once."
        )
    if outside := natural_order(label for label in uses if key(label) not in position):
        step = f"Add it to {option('classes')}"
        if (
            outside[0] not in pairs.real_answers()
        ):  # dropping wrong answers would raise every figure
            step += f", drop its items with {ignoring(outside[0])}"
        if folded(outside[0]) in map(folded, names):
            step = f"Use {option('case', 'merge')}"
        raise ConfusionSheetError(
            f"{where(outside[0])}not among the classes given: {listed(outside)}. "
            f"{step}, or correct the label with {option('rename')}."
        )
    return names, cells.moved([position.get(key(label), 0) for label in labels])


def _check_found_classes(names: list[str], case: Case, ordered: bool, where: Where) -> None:
    if len(names) < 2:
        raise ConfusionSheetError(
            f"a matrix needs at least 2 classes, and the labels have {listed(names) or 'none'}. "
            f"List all the classes with {option('classes')}."
        )
    check_class_count(len(names))
    if case is None and (twins := alike(names, folded)):
        raise ConfusionSheetError(
            f"{where(twins[0])}labels differ only by letter case, width or a full stop: "
            f"{listed(twins)}. "
            f"Use {option('case', 'merge')} if they are one class, "
            f"or {option('case', 'keep')} if they are not."
        )
    if ordered and not all(map(is_decimal, names)):
        raise ConfusionSheetError(
            f"{option('ordered')} needs the order of {listed(names)}. "
            f"List them from lowest to highest with {option('classes')}."
        )

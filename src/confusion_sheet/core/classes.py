"""Decides which classes the labels of some items stand for, and in which order."""

from collections.abc import Iterable, Sequence
from typing import Literal

from ..errors import ConfusionSheetError, listed, option, quoted
from . import truth
from .counts import Cells, Ints
from .items import ACTUAL, PREDICTED, Column, ItemTable
from .label_checks import Where, alike, real_answers
from .labels import (
    as_label,
    check_class_count,
    check_text,
    folded,
    in_order,
    is_decimal,
    match_key,
    natural_order,
)
from .relabelling import Relabelling, ignoring

Case = Literal["keep", "merge"] | None


def given_classes(classes: Iterable[object] | None) -> list[str] | None:
    if classes is None:
        return None
    return [as_label(name) for name in in_order(classes, "classes")]


class Classes:
    """The names of the classes, and the class of each label."""

    def __init__(self, names: Sequence[str], case: Case = None) -> None:
        self.names = list(names)
        self._key = folded if case == "merge" else match_key
        self._indexes = {self._key(name): index for index, name in enumerate(names)}

    def index(self, label: str) -> int:
        """-1 for a label that is no class."""
        return self._indexes.get(self._key(label), -1)

    def of(self, column: Column) -> Ints:
        return column.numbers(self.index)

    def cells(self, items: ItemTable) -> Cells:
        """The counts of the items that have a class on both sides."""
        rows = self.of(items[ACTUAL])
        columns = self.of(items[PREDICTED])
        counted = (rows >= 0) & (columns >= 0)
        return Cells.summed(rows[counted], columns[counted], items.counts[counted])


class ClassRules:
    """What the user has said about the classes of a list."""

    def __init__(
        self,
        relabelling: Relabelling,
        classes: Iterable[object] | None,
        case: Case,
        ordered: bool,
        other: object = None,
    ) -> None:
        if case not in (None, "keep", "merge"):
            raise ConfusionSheetError(f'case must be "keep" or "merge", not {quoted(case)}.')
        self.relabelling = relabelling
        self.given = given_classes(classes)
        self.case = case
        self.ordered = ordered
        self.other = None if other is None else as_label(other)
        if self.other == "":
            raise ConfusionSheetError(f"{option('other')} is blank. Give a name, such as Other.")
        if self.other and not relabelling.drops(""):
            relabelling.renames.setdefault("", self.other)

    def key(self, label: str) -> str:
        """The same for the actual labels of one class, as a file has them."""
        name = self.relabelling.actual(label)
        return truth.digit_of(name) or (folded if self.case == "merge" else match_key)(name)

    def spellings(self, pooled: ItemTable) -> dict[str, str]:
        """One spelling for each truth value, and one name for the answers that are off the list."""
        actual = pooled[ACTUAL].used()
        answers = pooled[PREDICTED].used()
        spellings = truth.respellings(actual, answers, self.given, self.relabelling.renames)
        if self.other is None:
            return spellings
        off_list = self._off_list(actual, answers - spellings.keys())
        if match_key(self.other) in map(match_key, actual) and (off_list or self.other in answers):
            raise ConfusionSheetError(
                f"{quoted(self.other)} is the actual class of some items, for which an answer off "
                f"the list would count as right. Give {option('other')} another name."
            )
        if off_list == answers:
            raise ConfusionSheetError(
                f"no answer is a class: {listed(natural_order(answers), 3)}. "
                f"Check the columns, or match the names with {option('rename')}."
            )
        return spellings | dict.fromkeys(off_list, self.other)

    def _off_list(self, actual: set[str], answers: set[str]) -> set[str]:
        """An answer that differs from a class only by its case is left to be asked about."""
        key = match_key if self.case == "keep" else folded
        known = set(map(key, actual.union(self.given or ())))
        return {label for label in answers if key(label) not in known}

    def left_out(self, class_names: Sequence[str]) -> tuple[str, ...]:
        """Of the means."""
        return tuple(
            name for name in class_names if self.other and match_key(name) == match_key(self.other)
        )

    def classes(self, pooled: ItemTable, where: Where = lambda label: "") -> Classes:
        """`where` gives the place of a label, for a message."""
        uses = pooled.sizes(ACTUAL) + pooled.sizes(PREDICTED)
        for label in uses:
            try:
                check_text(label, f"the label {quoted(label)}")
            except ConfusionSheetError as error:
                raise ConfusionSheetError(where(label) + error.text) from None
        if self.given is not None:
            needs_other = self.other in uses and not self.left_out(self.given)
            given = [*self.given, str(self.other)] if needs_other else self.given
            return self._as_listed(given, uses, pooled, where)

        # Of the labels of one class, the commonest names it.
        key = folded if self.case == "merge" else match_key
        names: dict[str, str] = {}
        for label in sorted(uses, key=lambda label: (-uses[label], len(label), label)):
            names.setdefault(key(label), label)
        found = sorted(natural_order(names.values()), key=lambda name: name == self.other)
        self._check_found(found, where)
        return Classes(found, self.case)

    def _as_listed(
        self, names: list[str], labels: Iterable[str], pooled: ItemTable, where: Where
    ) -> Classes:
        if self.case == "merge" and alike(names, folded):
            raise ConfusionSheetError(
                f"{option('classes')} names a class twice, once letter case is merged. "
                "List it once."
            )
        classes = Classes(names, self.case)
        outside = natural_order(label for label in labels if classes.index(label) < 0)
        if not outside:
            return classes
        advice = f"Add it to {option('classes')}"
        if folded(outside[0]) in map(folded, names):
            advice = f"Use {option('case', 'merge')}"
        elif pooled[ACTUAL].used().isdisjoint(outside):
            advice = (
                f"Count such answers as mistakes with {option('other', 'other')}, "
                f"add it to {option('classes')}"
            )
        elif outside[0] not in real_answers(pooled):  # dropping wrong answers raises every figure
            advice += f", drop its items with {ignoring(outside[0])}"
        raise ConfusionSheetError(
            f"{where(outside[0])}not among the classes given: {listed(outside)}. "
            f"{advice}, or correct the label with {option('rename')}."
        )

    def _check_found(self, names: list[str], where: Where) -> None:
        if len(names) < 2:
            raise ConfusionSheetError(
                "a matrix needs at least 2 classes, "
                f"and the labels have {listed(names) or 'none'}. "
                f"List all the classes with {option('classes')}."
            )
        check_class_count(len(names))
        twins = alike(names, folded)
        if twins and self.case is None:
            raise ConfusionSheetError(
                f"{where(twins[0])}labels differ only by letter case, width or a full stop: "
                f"{listed(twins)}. Use {option('case', 'merge')} if they are one class, "
                f"or {option('case', 'keep')} if they are not."
            )
        if self.ordered and not all(map(is_decimal, names)):
            raise ConfusionSheetError(
                f"{option('ordered')} needs the order of {listed(names)}. "
                f"List them from lowest to highest with {option('classes')}."
            )


def pool(tables: Iterable[ItemTable]) -> ItemTable:
    """The answers of every model and file together."""
    return ItemTable.stacked([table.only(ACTUAL, PREDICTED) for table in tables]).merged()


def respelt(items: ItemTable, spellings: dict[str, str]) -> ItemTable:
    if not spellings:
        return items
    return items.mapped(lambda label: spellings.get(label, label), ACTUAL, *items.answers)

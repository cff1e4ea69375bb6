"""Counts labels that a program holds, by the rules for a list in a file."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..errors import ConfusionSheetError
from .arrays import as_column
from .classes import Classes, ClassRules, pool, respelt
from .groups import named_groups
from .items import ACTUAL, GROUP, ItemTable, answer
from .label_checks import check_plausible, doubt_free_answers, doubt_labels
from .origin import Origin
from .questions import Questions
from .relabelling import Relabelling, as_mistakes, ignoring


class Counted(NamedTuple):
    classes: Classes
    tables: list[ItemTable]  # one for each model
    groups: dict[str, ItemTable]
    origin: Origin


def count_labels(
    actual: Iterable[object],
    models: Sequence[Iterable[object]],
    groups: Iterable[object] | None,
    rules: ClassRules,
    questions: Questions,
) -> Counted:
    items = rules.relabelling.renamed(_as_table(actual, models, groups))
    _check_no_blank(items, rules.relabelling)
    tables = rules.relabelling.without_ignored(items).by_model()

    spellings = rules.spellings(pool(tables))
    tables = [respelt(table, spellings) for table in tables]
    with questions.raised():
        if rules.given is None:  # a list of the classes would vouch for them
            for table in tables:
                check_plausible(table, ("the actual labels", "the predicted labels"), "", least=20)
                doubt_labels(table, questions, where=lambda label: "")
            doubt_free_answers(pool(tables), questions, where=lambda label: "")
        classes = rules.classes(pool(tables))
        by_group = {} if groups is None else named_groups(tables[0], rules.case, questions)
    origin = Origin(ignored=len(items) - tables[0].total, found_order=rules.given is None)
    return Counted(classes, tables, by_group, origin)


def _as_table(
    actual: Iterable[object], models: Sequence[Iterable[object]], groups: Iterable[object] | None
) -> ItemTable:
    columns = {ACTUAL: as_column(actual, "actual")}
    size = len(columns[ACTUAL].codes)
    for number, labels in enumerate(models):
        column = columns[answer(number)] = as_column(labels, "predicted")
        if len(column.codes) != size:
            raise ConfusionSheetError(
                f"there are {size:,} actual labels but {len(column.codes):,} predicted. "
                "Give one of each per item."
            )
    if groups is not None:
        column = columns[GROUP] = as_column(groups, "group")
        if len(column.codes) != size:
            raise ConfusionSheetError(
                f"there are {size:,} items but {len(column.codes):,} in by=. "
                "Give each item's group."
            )
    return ItemTable.of_columns(columns)


def _check_no_blank(items: ItemTable, relabelling: Relabelling) -> None:
    for name in ACTUAL, *items.answers:
        if "" not in items[name].labels or relabelling.drops(""):
            continue
        blank = items[name].where(lambda label: not label)
        if not relabelling.without_ignored(items.where(blank)):
            continue
        side = "actual"
        step = f"Drop those items with {ignoring('')}."
        if name != ACTUAL:
            side = "predicted"
            step = (
                f"Count those items as mistakes with {as_mistakes('')}, "
                f"or drop them with {ignoring('')}."
            )
        raise ConfusionSheetError(
            f"the {side} label at index {blank.argmax()} is blank ({blank.sum():,} in all). {step}"
        )

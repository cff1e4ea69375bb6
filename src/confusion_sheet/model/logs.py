"""What the rows of a log amount to: a matrix, models, groups, or models that each have groups."""

from collections.abc import Sequence
from dataclasses import replace

from ..core.classes import Classes
from ..core.items import ACTUAL, GROUP, ItemTable
from ..core.labels import distinct, match_key
from ..core.origin import Origin
from ..core.relabelling import Relabelling
from .comparison import Comparison, Subject
from .matrix import ConfusionMatrix
from .settings import Settings

# A list without groups, pasted from the column of groups, has its classes there.
SHIFTED_SHARE, SHIFTED_ROWS = 0.6, 5


def looks_shifted(items: ItemTable) -> bool:
    """Whether most rows have their actual class as their group."""
    if GROUP not in items:
        return False
    rows = items.where(items[ACTUAL].where(bool)).rows(GROUP, ACTUAL)
    alike = [match_key(group) == match_key(actual) for group, actual in rows]
    return sum(alike) > max(SHIFTED_SHARE * len(alike), SHIFTED_ROWS)


def group_names(items: ItemTable) -> list[str]:
    """In order of appearance among the rows that have an actual label."""
    if GROUP not in items:
        return []
    return distinct(items.where(items[ACTUAL].where(bool))[GROUP].in_order_of_appearance())


def by_group(items: ItemTable, names: Sequence[str]) -> dict[str, ItemTable]:
    keys = items[GROUP].mapped(match_key)
    return {name: items.where(keys.where(match_key(name).__eq__)) for name in names}


def subject_of(items: ItemTable, class_names: Sequence[str], options: Settings) -> Subject:
    """A row that lacks one answer is left out of every model."""
    classes = Classes(class_names)
    finished = items.where(items.is_finished).only(ACTUAL, *items.answers, GROUP)
    tables = dict(zip(options.log_answers or [""], finished.by_model(), strict=False))
    groups = {}
    if any(names := group_names(items)):
        for name, own in tables.items():
            groups[name] = Comparison.of_parts("groups", by_group(own, names), classes, Origin())
    if len(tables) > 1:
        models = Comparison.of_parts("models", tables, classes, Origin())
        return models.replace(groups=groups, items=items, options=options)
    if groups:
        (of_only_model,) = groups.values()
        return of_only_model.replace(items=items, options=options)
    return ConfusionMatrix(class_names, classes.cells(finished), items=items, options=options)


def relabelled(subject: Subject, relabelling: Relabelling) -> Subject:
    """A comparison that has its rows is counted again, and so stays paired."""
    if isinstance(subject, ConfusionMatrix) or not subject.items:
        return subject.relabelled(relabelling)
    items = relabelling.of_log(subject.items)
    new_names = {name: relabelling.name(name) for name in subject.class_names}
    kept = [name for name in new_names.values() if not relabelling.drops(name)]
    answers = sorted(label for name in items.answers for label in items[name].used() if label)
    classes = distinct([*kept, *answers])
    ignored = subject.origin.ignored + len(subject.items) - len(items)
    counted = subject_of(items, classes, subject.options.renamed(new_names, classes))
    return counted.replace(ordered=subject.ordered, origin=replace(subject.origin, ignored=ignored))

"""Keeps the items of some files for a log, in their order. Logs are short, so this reads again."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from ... import limits
from ...core.classes import Case, Classes, respelt
from ...core.items import ACTUAL, GROUP, ID, NOTE, ItemTable, answer, note
from ...core.labels import as_label, as_text
from ...core.relabelling import Relabelling
from ...errors import ConfusionSheetError, items, option
from ...model import logs
from ...model.comparison import Subject
from ...model.matrix import ConfusionMatrix
from ...model.settings import Settings
from .item_file import ItemFile


def room(needed: int, rows: int | Literal["all"]) -> int:
    """The rows of the log, which must hold so many items."""
    if rows == "all":
        rows = limits.log_rows_for(needed)
    if needed <= min(rows, limits.LOG_ROWS):
        return rows
    step = f"Raise {option('log')}, or use {option('log', 'all')}"
    if needed > limits.LOG_ROWS:
        step = f"A log takes up to {limits.LOG_ROWS:,}"
    raise ConfusionSheetError(f"{items(needed)} do not fit in a log of {rows:,} rows. {step}.")


def read_log(
    files: Sequence[ItemFile], classes: Classes, relabelling: Relabelling, spellings: dict[str, str]
) -> ItemTable:
    """An item that lacks a label is kept, unfinished."""
    log = ItemTable.stacked(list(map(_rows, files)))
    log = respelt(relabelling.of_log(log), spellings)

    def is_known(label: str) -> bool:
        return not label or classes.index(label) >= 0

    def class_name(label: str) -> str:
        return classes.names[classes.index(label)] if label else ""

    labels = ACTUAL, *log.answers
    is_an_item = np.all([log[name].where(is_known) for name in labels], axis=0)  # and no headings
    return log.where(is_an_item).mapped(class_name, *labels)


def _rows(file: ItemFile) -> ItemTable:
    chosen = file.columns
    labels = {ACTUAL: chosen.actual}
    labels |= {answer(number): i for number, i in enumerate([chosen.predicted, *chosen.later])}
    if chosen.by is not None:
        labels[GROUP] = chosen.by
    texts = {ID: chosen.id, NOTE: None}
    texts |= {
        note(heading): i for heading, i in zip(chosen.wanted.notes, chosen.notes, strict=True)
    }
    rows = []
    for row in file.data():
        cells = [as_label(row.at(i)) for i in labels.values()]
        cells += ["" if i is None else as_text(row.at(i)) for i in texts.values()]
        if any(cells):
            rows.append(cells)
    return ItemTable.of_rows([*labels, *texts], rows)


def in_groups(log: ItemTable, names: Sequence[str], case: Case) -> ItemTable:
    """Spelt as these, and sorted by them, since a sheet finds groups in order of appearance."""
    groups = Classes(names, case)
    places = groups.of(log[GROUP])
    spelt = log.mapped(
        lambda label: names[at] if (at := groups.index(label)) >= 0 else label, GROUP
    )
    if logs.group_names(spelt) == list(names):
        return spelt
    return spelt.where(np.argsort(np.where(places < 0, len(names), places), kind="stable"))


def with_log(subject: Subject, log: ItemTable, settings: Settings) -> Subject:
    logged = logs.subject_of(log, subject.class_names, settings)
    logged = logged.replace(ordered=subject.ordered, origin=subject.origin)
    if _counts(logged) != _counts(subject):
        raise ConfusionSheetError(
            f"some rows cannot be told from headings. Delete those, or drop {option('log')}."
        )
    return logged


def _counts(subject: Subject) -> list[ConfusionMatrix]:
    """A group whose rows are all unfinished is in a log, though it has no counts."""
    if isinstance(subject, ConfusionMatrix):
        return [subject]
    return [subject.combined] if subject.adds_up else list(subject.tabs.values())

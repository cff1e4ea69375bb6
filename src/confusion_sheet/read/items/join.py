"""Puts the answers of several models side by side, by the IDs of their items."""

from collections.abc import Callable, Mapping

import numpy as np

from ...core.counts import Ints
from ...core.items import ACTUAL, PREDICTED, Column, ItemTable, answer
from ...errors import ConfusionSheetError, option, quoted
from ..sources.batch import NO_ID
from .same_items import Identified, repeated_id


def joined(models: Mapping[str, Identified], class_key: Callable[[str], str]) -> ItemTable:
    """A row for each item of any model. One that a model lacks has no answer there.

    `class_key` is the same for labels of one class, and blank for no class.
    """
    models = {name: _checked(name, own) for name, own in models.items()}
    every_id = np.concatenate([own.ids for own in models.values()])
    ids, places = np.unique(every_id, return_inverse=True)
    if len(models) > 1 and len(ids) == len(every_id):
        raise ConfusionSheetError(
            f"the models have no ID in common. Check that {option('id')} names the same items in "
            "each, or if their items differ, compare them as groups."
        )
    ends = np.cumsum([len(own.ids) for own in models.values()])
    rows = dict(zip(models, np.split(places, ends[:-1]), strict=True))

    columns = {ACTUAL: _actual(models, rows, ids, class_key)}
    for number, (name, own) in enumerate(models.items()):
        labels, codes = own.rows[PREDICTED]
        answers = np.full(len(ids), len(labels))
        answers[rows[name]] = codes
        columns[answer(number)] = Column.coded([*labels, ""], answers)
    return ItemTable.of_columns(columns)


def _checked(name: str, own: Identified) -> Identified:
    """Without the rows that have neither an ID nor a label."""
    file = own.file
    if (own.ids == NO_ID).any():
        has_label = own.rows[ACTUAL].where(bool) | own.rows[PREDICTED].where(bool)
        if (has_label & (own.ids == NO_ID)).any():
            raise ConfusionSheetError(
                f"{file.name}: {file.row_with({own.column: ''}) or 'a row'} has no ID, so it "
                "cannot be matched with the other models. Give it one, or delete it."
            )
        has_id = own.ids != NO_ID
        own = own._replace(ids=own.ids[has_id], rows=own.rows.where(has_id))
    if (number := repeated_id(own.ids)) is not None:
        item = file.name_of_id(own.column, number)
        raise ConfusionSheetError(
            f"{file.name}: {quoted(name)} has {item} more than once. "
            f"Keep one run with {option('where')}, or name another column with {option('id')}."
        )
    return own


def _actual(
    models: Mapping[str, Identified],
    rows: Mapping[str, Ints],
    ids: Ints,
    class_key: Callable[[str], str],
) -> Column:
    """Each item's label, from the first model that has one."""
    labels = [""]
    keys = {"": 0}
    codes = np.zeros(len(ids), np.int64)
    key_of_label = [0]
    for name, own in models.items():
        column = own.rows[ACTUAL]
        own_codes = column.codes + len(labels)
        labels += column.labels
        key_of_label += [keys.setdefault(class_key(label), len(keys)) for label in column.labels]

        so_far = codes[rows[name]]
        known, given = np.take(key_of_label, so_far), np.take(key_of_label, own_codes)
        differs = (known != given) & (known > 0) & (given > 0)
        if differs.any():
            row = int(differs.argmax())
            item = own.file.name_of_id(own.column, int(own.ids[row]))
            raise ConfusionSheetError(
                f"{own.file.name}: "
                f"{item} has the actual class {quoted(labels[own_codes[row]])} for "
                f"{quoted(name)}, but {quoted(labels[so_far[row]])} for an earlier model "
                f"({differs.sum():,} such IDs). Correct them, or check that {option('id')} names "
                "items and does not merely number the rows."
            )
        codes[rows[name]] = np.where(known > 0, so_far, own_codes)
    return Column.coded(labels, codes)

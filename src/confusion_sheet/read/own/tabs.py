"""Reads one matrix tab of ours."""

from typing import NamedTuple

from ...core.labels import as_text
from ...core.questions import Questions
from ...core.stamps import FULL_NAME, SHORT_NAME, VOUCHED, YES
from ...model.matrix import ConfusionMatrix
from ...model.slips import checksum
from ..sources.files import Row
from . import entries, settings, stamped
from .stamped import StampedSheet

# Rows from the last class to the end of the yellow cells, with room for some that were inserted.
_UNDER = 30


class Filled(NamedTuple):
    matrix: ConfusionMatrix
    slots: list[str]  # the name in each, or a blank
    is_vouched: bool = False  # whether it says that its counts are right as they stand

    @property
    def checksum(self) -> float:
        named = [slot for slot, name in enumerate(self.slots, 1) if name]
        return checksum(self.matrix.metrics, named)


def typed(tab: StampedSheet, questions: Questions) -> Filled:
    with questions.at(tab.sheet.place):
        rows, slots = rows_and_slots(tab)
        names = entries.class_names(slots)
        counts = entries.typed_counts(rows, slots, tab.sheet.separator)
        matrix = ConfusionMatrix(names, counts, not_averaged=settings.left_out(tab, rows, slots))
        is_vouched = as_text(stamped.keyed_row(tab, rows, VOUCHED).at(1)).lower() in YES
        if not is_vouched:
            entries.doubt_shape(matrix, questions)
    return Filled(matrix, slots, is_vouched)


def full_name(tab: StampedSheet) -> str:
    """The name that a tab could not take, if it has one. A copy under another name does not."""
    rows = entries.first_rows(tab.sheet, tab.stamp.size + _UNDER)
    full = as_text(stamped.keyed_row(tab, rows, FULL_NAME).at(1))
    short = as_text(stamped.keyed_row(tab, rows, SHORT_NAME).at(1))
    return full if short.lower() == as_text(tab.sheet.name).lower() else ""


def rows_and_slots(tab: StampedSheet) -> tuple[list[Row], list[str]]:
    rows = entries.first_rows(tab.sheet, tab.stamp.size + _UNDER)
    if tab.stamp.format > 1:
        stamped.check_rows_in_place(tab, rows)
    return rows, entries.slot_names(rows, tab.stamp.size)

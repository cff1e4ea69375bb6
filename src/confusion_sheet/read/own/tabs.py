"""Reads one matrix tab of ours, with the log that it tallies if there is one."""

from typing import NamedTuple

from ... import limits
from ...core.marks import LOG_HEADER
from ...core.matrix import ConfusionMatrix
from ...core.options import Options
from ...core.questions import Questions
from ...errors import ConfusionSheetError
from ..sources.files import Row
from . import aims, entries, format_2
from .entries import RESCUE
from .format_2 import Tab


class Filled(NamedTuple):
    matrix: ConfusionMatrix
    slots: list[str]  # the name in each, or a blank


def typed(tab: Tab, questions: Questions) -> Filled:
    with questions.at(tab.sheet.place):
        rows, slots = _rows_and_slots(tab)
        names, counts = entries.class_names(slots), entries.typed_counts(rows, slots, tab.sheet.separator)
        matrix = ConfusionMatrix(names, counts, not_averaged=aims.left_out(rows, slots, tab.mark))
        entries.doubt_totals(matrix, questions)
    return Filled(matrix, slots)


def logged(tab: Tab, log: Tab) -> Filled:
    with tab.sheet.located():
        rows, slots = _rows_and_slots(tab)
        names = entries.class_names(slots)
    with log.sheet.located():
        if -1 in log.columns[:2]:
            raise ConfusionSheetError(f"its hidden first row, or a column of labels, was moved or deleted. {RESCUE}.")
        span = range(LOG_HEADER + 1, LOG_HEADER + 1 + min(log.mark.size, limits.LOG_ROWS))
        matrix = ConfusionMatrix.from_log(names, entries.log_entries(log.sheet.rows(), log.columns, span, names))
    with tab.sheet.located():
        entries.check_tallies(rows, slots, matrix)
        left_out = aims.left_out(rows, slots, tab.mark)
    return Filled(matrix.replace(options=Options(log_rows=len(span)), not_averaged=left_out), slots)


def _rows_and_slots(tab: Tab) -> tuple[list[Row], list[str]]:
    rows = entries.first_rows(tab.sheet, tab.mark.size + 3)
    if tab.mark.format > 1:
        format_2.check_rows_in_place(tab, rows)
    return rows, entries.slot_names(rows, tab.mark.size)

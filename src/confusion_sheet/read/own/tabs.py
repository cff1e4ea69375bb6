"""Reads one matrix tab of ours, with the log that it tallies if there is one."""

from collections.abc import Callable
from typing import NamedTuple

from ... import limits
from ...core.addresses import letter
from ...core.checksum import checksum
from ...core.labels import as_text
from ...core.marks import FULL_NAME, LOG_HEADER, SHORT_NAME, VOUCHED, YES
from ...core.matrix import ConfusionMatrix
from ...core.options import Options
from ...core.questions import Questions
from ...errors import ConfusionSheetError, listed
from ...text import LANGUAGES, Text, load
from ..sources.files import Row
from . import aims, entries, marked
from .entries import RESCUE
from .marked import Tab

# Rows from the last class to the end of the yellow cells, with room for some that were inserted.
_UNDER = 30


class Filled(NamedTuple):
    matrix: ConfusionMatrix
    slots: list[str]  # the name in each, or a blank
    is_vouched: bool = False  # whether it says that its counts are right as they stand

    @property
    def checksum(self) -> float:
        return checksum(
            self.matrix.metrics, [slot for slot, name in enumerate(self.slots, 1) if name]
        )


def typed(tab: Tab, questions: Questions) -> Filled:
    with questions.at(tab.sheet.place):
        rows, slots = _rows_and_slots(tab)
        names, counts = (
            entries.class_names(slots),
            entries.typed_counts(rows, slots, tab.sheet.separator),
        )
        matrix = ConfusionMatrix(names, counts, not_averaged=aims.left_out(tab, rows, slots))
        is_vouched = as_text(marked.keyed_row(tab, rows, VOUCHED).at(1)).lower() in YES
        if not is_vouched:
            entries.doubt_shape(matrix, questions)
    return Filled(matrix, slots, is_vouched)


def full_name(tab: Tab) -> str:
    """The name that a tab could not take, if it has one. A copy under another name does not."""
    rows = entries.first_rows(tab.sheet, tab.mark.size + _UNDER)
    full, short = (
        as_text(marked.keyed_row(tab, rows, key).at(1)) for key in (FULL_NAME, SHORT_NAME)
    )
    return full if short.lower() == as_text(tab.sheet.name).lower() else ""


def logged(tab: Tab, log: Tab, note: Callable[[str], None]) -> Filled:
    with tab.sheet.located():
        rows, slots = _rows_and_slots(tab)
        names = entries.class_names(slots)
    with log.sheet.located():
        if -1 in log.columns[:2]:
            raise ConfusionSheetError(
                f"its hidden first row, or a column of labels, was moved or deleted. {RESCUE}."
            )
        span = range(LOG_HEADER + 1, LOG_HEADER + 1 + min(log.mark.size, limits.LOG_ROWS))
        matrix = ConfusionMatrix.from_log(
            names, entries.log_entries(log.sheet.rows(), log.columns, span, names)
        )
    if own := _own_columns(log, span):
        note(
            f"The log has columns of someone's own, which are not carried over: {listed(own)}. "
            "Keep this file."
        )
    with tab.sheet.located():
        entries.check_tallies(rows, slots, matrix)
        left_out = aims.left_out(tab, rows, slots)
    return Filled(matrix.replace(options=Options(log_rows=len(span)), not_averaged=left_out), slots)


def _own_columns(log: Tab, span: range) -> list[str]:
    """The headings, or the letters, of the other columns that someone has typed in."""
    header, typed = log.sheet.top[LOG_HEADER - 1], set()
    for row in log.sheet.rows():
        if row.number in span:
            typed |= {
                index
                for index, cell in enumerate(row.cells)
                if cell != "" and index not in row.formulas
            }
    ours = {heading for lang in LANGUAGES for heading in _our_headings(load(lang))}
    headings = {index: as_text(header.at(index)) for index in sorted(typed - set(log.columns))}
    return [
        heading or letter(index + 1) for index, heading in headings.items() if heading not in ours
    ]


def _our_headings(text: Text) -> list[str]:
    """An ods file does not say which cells are formulas."""
    return [text["log"]["result"], *text["workings"]["labels"].values()]


def _rows_and_slots(tab: Tab) -> tuple[list[Row], list[str]]:
    rows = entries.first_rows(tab.sheet, tab.mark.size + _UNDER)
    if tab.mark.format > 1:
        marked.check_rows_in_place(tab, rows)
    return rows, entries.slot_names(rows, tab.mark.size)

"""Reads one matrix tab of ours, with the log that it tallies if there is one."""

from collections.abc import Callable
from typing import NamedTuple

from ... import limits
from ...core.addresses import letter
from ...core.labels import as_text
from ...core.questions import Questions
from ...core.stamps import FULL_NAME, LOG_HEADER, SHORT_NAME, VOUCHED, YES
from ...errors import ConfusionSheetError, listed
from ...model.matrix import ConfusionMatrix
from ...model.settings import Settings
from ...model.slips import checksum
from ...text import LANGUAGES, Text, load
from ..sources.files import Row
from . import entries, settings, stamped
from .entries import RESCUE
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
        rows, slots = _rows_and_slots(tab)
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


def logged(tab: StampedSheet, log: StampedSheet, note: Callable[[str], None]) -> Filled:
    with tab.sheet.located():
        rows, slots = _rows_and_slots(tab)
        names = entries.class_names(slots)
    with log.sheet.located():
        if -1 in log.columns[:2]:
            raise ConfusionSheetError(
                f"its hidden first row, or a column of labels, was moved or deleted. {RESCUE}."
            )
        span = range(LOG_HEADER + 1, LOG_HEADER + 1 + min(log.stamp.size, limits.LOG_ROWS))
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
        left_out = settings.left_out(tab, rows, slots)
    chosen = Settings.of(log_rows=len(span), not_averaged=left_out)
    return Filled(matrix.with_settings(chosen), slots)


def _own_columns(log: StampedSheet, span: range) -> list[str]:
    """The headings, or the letters, of the other columns that someone has typed in."""
    header = log.sheet.top[LOG_HEADER - 1]
    typed = set()
    for row in log.sheet.rows():
        if row.number in span:
            filled = {index for index, cell in enumerate(row.cells) if cell != ""}
            typed |= filled - row.formulas
    ours = {heading for lang in LANGUAGES for heading in _our_headings(load(lang))}
    headings = {index: as_text(header.at(index)) for index in sorted(typed - set(log.columns))}
    return [
        heading or letter(index + 1) for index, heading in headings.items() if heading not in ours
    ]


def _our_headings(text: Text) -> list[str]:
    """An ods file does not say which cells are formulas."""
    return [text["log"]["result"], *text["workings"]["labels"].values()]


def _rows_and_slots(tab: StampedSheet) -> tuple[list[Row], list[str]]:
    rows = entries.first_rows(tab.sheet, tab.stamp.size + _UNDER)
    if tab.stamp.format > 1:
        stamped.check_rows_in_place(tab, rows)
    return rows, entries.slot_names(rows, tab.stamp.size)

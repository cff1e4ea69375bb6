"""Reads a log of ours, as its sheet counts it. Each column is known by its key in hidden row 1."""

import json
from collections.abc import Callable, Sequence
from datetime import date, timedelta

from ... import limits
from ...core.addresses import letter
from ...core.items import ACTUAL, GROUP, ID, NOTE, WAS, Column, ItemTable, answer, note
from ...core.label_checks import alike
from ...core.labels import as_text, checked_names, distinct, folded, match_key
from ...core.questions import Questions
from ...core.stamps import (
    DATES,
    FURTHER_CLASSES,
    LOG_ANSWER,
    LOG_GROUP,
    LOG_HEADER,
    LOG_TEXT,
    LOG_WAS,
)
from ...errors import ConfusionSheetError, listed, option, quoted
from ...model import logs
from ...model.comparison import Subject, checked_tab_names
from ...model.matrix import ConfusionMatrix
from ...model.settings import Settings
from ...text import LANGUAGES, Text, load
from ..reading import Reading
from ..sources.files import Dated, Row
from . import entries, settings, stamped, tabs
from .entries import RESCUE
from .stamped import StampedSheet

_DAY_ZERO = date(1899, 12, 30)


def read(tab: StampedSheet, log: StampedSheet, reading: Reading) -> tuple[Subject, list[str]]:
    """What the log amounts to, and the name in each slot of the matrix that tallies it."""
    with tab.sheet.located():
        rows, slots = tabs.rows_and_slots(tab)
        further = stamped.keyed_row(tab, rows, FURTHER_CLASSES)
    with reading.questions.at(log.sheet.place):
        sheet = _LogSheet(log)
        items = sheet.items()
        options = sheet.settings()
        if further.number:
            options = options.updated(Settings.of(log_classes=len(slots)))
            typed = [entries.name_at(further, column) for column in range(1, len(slots) + 1)]
            slots = _found_classes(items, typed)
            _doubt_twins(slots, reading.questions)
            _doubt_shift(items, reading.questions)
        _doubt_twins(logs.group_names(items), reading.questions)
    with tab.sheet.located():
        names = checked_names(slots) if further.number else entries.class_names(slots)
    with log.sheet.located():
        sheet.check_labels(items, names)
        subject = logs.subject_of(items, names, options)
    if own := sheet.own_columns():
        reading.note(
            f"The log has columns of someone's own, which are not carried over: {listed(own)}. "
            "Keep this file."
        )
    with tab.sheet.located():
        if isinstance(subject, ConfusionMatrix) and not further.number and not options.log_answers:
            entries.check_tallies(rows, slots, subject)
        left_out = settings.left_out(tab, rows, slots)
    return subject.with_settings(Settings.of(not_averaged=left_out)), slots


def _found_classes(items: ItemTable, typed: list[str]) -> list[str]:
    """A matrix needs two, so a log with fewer gets names that stand in."""
    found = distinct(filter(None, [*items[ACTUAL].in_order_of_appearance(), *typed]))
    stand_ins = (load(LANGUAGES[0])["placeholder"].format(number=number) for number in (1, 2))
    return distinct([*found, *stand_ins])[: max(len(found), 2)]


def _doubt_twins(names: list[str], questions: Questions) -> None:
    if twins := alike(names, folded):
        questions.doubt(
            f"names differ only by letter case, width or a full stop: {listed(twins)}. "
            f"Spell them alike, or if they are different, add {option('as_is')}."
        )


def _doubt_shift(items: ItemTable, questions: Questions) -> None:
    if logs.looks_shifted(items):
        questions.doubt(
            "the column of groups holds class names, as if the list was pasted one column too far "
            f"left. Paste it under Actual, or if these are groups, add {option('as_is')}."
        )


class _LogSheet:
    def __init__(self, log: StampedSheet) -> None:
        if -1 in log.columns[:2]:
            raise ConfusionSheetError(
                f"its hidden first row, or a column of labels, was moved or deleted. {RESCUE}."
            )
        self.log = log
        self.keys, _, self.header = log.sheet.top[:LOG_HEADER]
        self.actual, first_answer, self.id, self.note = log.columns
        self.span = range(LOG_HEADER + 1, LOG_HEADER + 1 + min(log.stamp.size, limits.LOG_ROWS))
        self.answers = [first_answer, *self._keyed(LOG_ANSWER)]
        self.is_wide = bool(self._keyed(LOG_ANSWER) or self._keyed(LOG_GROUP))
        self.rows = self._filled_rows()
        used = [i for i in self.answers if any(as_text(row.at(i)) for row in self.rows)]
        self.used = used or self.answers[:1]

    def _keyed(self, key: str) -> list[int]:
        return [index for index, cell in enumerate(self.keys.cells) if cell == key]

    def _filled_rows(self) -> list[Row]:
        labels = [self.actual, *self.answers]
        texts = [self.id, self.note, *self._keyed(LOG_GROUP), *self._keyed(LOG_TEXT)]
        filled = []
        for row in self.log.sheet.rows():
            has_label = row.number > LOG_HEADER and any(as_text(row.at(i)) for i in labels)
            if row.number >= self.span.stop and has_label:
                raise ConfusionSheetError(
                    f"row {row.number} is below the end of the log (row {self.span.stop - 1}). "
                    "Move it to an empty row or to another copy of the workbook, or read this "
                    f"sheet as predictions, with {option('sheet')}."
                )
            if row.number in self.span and (has_label or any(as_text(row.at(i)) for i in texts)):
                filled.append(row)
        return filled

    def _heading(self, index: int) -> str:
        return as_text(self.header.at(index)) or letter(index + 1)

    def settings(self) -> Settings:
        """The columns of answers that are in use come first."""
        answers = [*self.used, *(i for i in self.answers if i not in self.used)]
        return Settings.of(
            log_rows=len(self.span),
            log_answers=checked_tab_names(map(self._heading, answers)) if self.is_wide else (),
            log_group="".join(map(self._heading, self._keyed(LOG_GROUP))),
        )

    def items(self) -> ItemTable:
        def column(index: int, read: Callable[[Row, int], str] = _text) -> Column:
            return Column.of(read(row, index) for row in self.rows)

        columns = {ACTUAL: column(self.actual, entries.name_at), ID: column(self.id)}
        for number, index in enumerate(self.used):
            columns[answer(number)] = column(index, entries.name_at)
        for index in self._keyed(LOG_GROUP):
            columns[GROUP] = column(index, _group)
        for index in self._keyed(LOG_TEXT):
            columns[note(self._heading(index))] = column(index)
        for index in self._keyed(LOG_WAS):
            columns[WAS] = column(index, self._was)
        return ItemTable.of_columns(columns | {NOTE: column(self.note)})

    def _was(self, row: Row, index: int) -> str:
        """It is stored with the row's ID and first answer, which show that it is the same item."""
        try:
            was, *item = json.loads(str(row.at(index)))
        except (ValueError, TypeError):
            return ""
        is_same_item = item == [_text(row, self.id), _text(row, self.answers[0])]
        has_changed = match_key(str(was)) != match_key(_text(row, self.actual))
        return str(was) if is_same_item and has_changed else ""

    def check_labels(self, items: ItemTable, class_names: Sequence[str]) -> None:
        known = {"", *map(match_key, class_names)}
        for row, labels in zip(self.rows, items.rows(ACTUAL, *items.answers), strict=True):
            if unknown := [label for label in labels if match_key(label) not in known]:
                step = "Correct it, or add the class."
                if row is self.rows[0]:
                    step += " If the row holds headings, delete it."
                raise ConfusionSheetError(
                    f"row {row.number}: {quoted(unknown[0])} is not a class name. {step}"
                )

    def own_columns(self) -> list[str]:
        """The headings, or the letters, of the other columns that someone has typed in."""
        typed = set()
        for row in self.log.sheet.rows():
            if row.number in self.span:
                filled = {index for index, cell in enumerate(row.cells) if cell != ""}
                typed |= filled - row.formulas
        ours = {heading for lang in LANGUAGES for heading in _our_headings(load(lang))}
        others = sorted(index for index in typed if not as_text(self.keys.at(index)))
        return [heading for heading in map(self._heading, others) if heading not in ours]


def _text(row: Row, index: int) -> str:
    return as_text(row.at(index))


def _group(row: Row, index: int) -> str:
    """The sheet knows a date only by the size of its number."""
    cell = row.at(index)
    number = cell.number if isinstance(cell, Dated) else cell
    if isinstance(number, str):
        return entries.name_at(row, index)
    if int(number) not in DATES:
        return as_text(number)
    return cell[:10] if isinstance(cell, Dated) else str(_DAY_ZERO + timedelta(int(number)))


def _our_headings(text: Text) -> list[str]:
    """An ods file does not say which cells are formulas."""
    return [text["log"]["result"], *text["workings"]["labels"].values()]

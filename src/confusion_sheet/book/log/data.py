"""The rows of a log as the numbers that its sheet works out."""

import json
from functools import cached_property

import numpy as np

from ... import limits
from ...core.classes import Classes
from ...core.counts import Ints
from ...core.items import ACTUAL, GROUP, ID, PREDICTED, WAS, ItemTable, answer
from ...core.labels import check_text
from ...errors import ConfusionSheetError, option
from ...model import logs
from ...model.settings import Settings

CODE = 1000  # a pair's code is actual * CODE + answer, and with a group, group * CODE^2 more
UNFINISHED, UNKNOWN = -1, -2


class LogData:
    """Each array has a class's or a group's number for every row of the sheet, or 0 for a blank."""

    def __init__(self, items: ItemTable, options: Settings, slots: list[str], further: int) -> None:
        """The last `further` classes are typed, where the others are found in the rows."""
        self.items = items
        self.rows = options.log_rows
        self.slots = slots
        self.finds_classes = bool(options.log_classes)
        named = list(filter(None, slots))
        self.further_classes = named[len(named) - further :]
        self.group_heading = options.log_group
        self.is_wide = len(options.log_answers) > 1 or bool(options.log_group)
        default = options.text()["names"]["predicted"]
        self.answer_headings = list(options.log_answers if self.is_wide else ()) or [default]
        self._check_fits()

        classes = Classes(named)
        self.actual = self._padded(classes.of(items[ACTUAL]) + 1)
        columns = (items.or_blank(answer(number)) for number in range(len(self.answer_headings)))
        self.answers = np.array([self._padded(classes.of(column) + 1) for column in columns])
        self.is_used = self.answers.any(axis=1)
        self.is_counted = self._padded(items.is_finished) > 0
        self.is_unfinished = self._padded(items.is_unfinished) > 0

        self.groups = logs.group_names(items)
        more = len(self.groups) + 3 if len(self.groups) > limits.LOG_GROUPS else limits.LOG_GROUPS
        self.group_rows = min(more, max(limits.TABS, len(self.groups)))
        numbers = Classes(self.groups).of(items.or_blank(GROUP)) + 1
        self.group = self._padded(numbers) * (self.actual > 0)

    def _padded(self, values: np.ndarray) -> Ints:
        return np.pad(values.astype(np.int64), (0, self.rows - len(values)))

    @cached_property
    def pairs(self) -> Ints:
        """For each column of answers, the code of each row that is counted."""
        codes: Ints = (self.actual * CODE + self.answers) * self.is_counted * (self.answers > 0)
        return codes

    @cached_property
    def codes(self) -> Ints:
        """Of the first answers, and for a row that is not counted, why."""
        codes: Ints = self.pairs[0] + UNFINISHED * self.is_unfinished
        return codes

    @cached_property
    def group_codes(self) -> Ints:
        """Of the first answers with the row's group, or 0 for a row that is not counted."""
        codes: Ints = self.is_counted * (self.group * CODE**2 + self.codes)
        return codes

    def texts(self, name: str) -> list[str | None]:
        """A column as it is entered."""
        filled = [text or None for text in self.items.or_blank(name).texts()]
        return filled + [None] * (self.rows - len(filled))

    def originals(self) -> list[str | None]:
        """Each row's first actual label, with what shows that a row still holds the same item."""
        columns = (self.items.or_blank(name).texts() for name in (WAS, ACTUAL, ID, PREDICTED))
        stored: list[str | None] = [
            json.dumps([was or actual, identity, first], ensure_ascii=False)[
                : limits.CELL_LENGTH // 2
            ]
            for was, actual, identity, first in zip(*columns, strict=True)
        ]
        return stored + [None] * (self.rows - len(stored))

    def _check_fits(self) -> None:
        size = len(self.slots)
        if not 1 <= self.rows <= limits.LOG_ROWS or size > limits.LOG_CLASSES:
            raise ConfusionSheetError(
                f"a log takes 1 to {limits.LOG_ROWS:,} rows "
                f"and up to {limits.LOG_CLASSES} classes, "
                f"not {self.rows:,} and {size:,}. "
                "For more, keep the items in a plain table and use from-predictions."
            )
        if len(self.answer_headings) > limits.LOG_ANSWERS:
            raise ConfusionSheetError(
                f"a log takes up to {limits.LOG_ANSWERS} columns of answers. Drop {option('log')}."
            )
        if len(self.items) > self.rows:
            raise ConfusionSheetError(
                f"{len(self.items):,} log rows do not fit in {self.rows:,}. Raise {option('log')}."
            )
        for heading in *self.answer_headings, self.group_heading, *self.items.notes.values():
            check_text(heading, "a heading of the log")
        for name in self.items.columns.keys() - {ACTUAL, *self.items.answers}:
            what = "ID" if name == ID else name.partition(" ")[0]
            for number, text in enumerate(self.items[name].texts(), 1):
                check_text(text, f"the {what} of log row {number}", limits.CELL_LENGTH)

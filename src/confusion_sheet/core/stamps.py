"""The stamps by which a workbook and its tabs are known, in any wording and program."""

import re
from typing import NamedTuple, Self

FORMAT = 3
BOOK_STAMP = (
    "confusion-sheet format"  # in A1 of Settings with the version in B1, where every release looks
)
LOG_HEADER = 3  # the row of the log's headings
# In the log's hidden row 1, over their columns.
LOG_KEYS = ("log_actual", "log_predicted", "log_id", "log_note")
LOG_ANSWER, LOG_GROUP, LOG_TEXT, LOG_WAS = "log_answer", "log_group", "log_text", "log_was"
# A number in the column of groups is a date if it lies in this range: from 1982 to 2118.
DATES = range(30_000, 80_000)
LIST_HEADER = 4  # the row of the headings over the tabs that Compare lists
# In Compare's hidden row 1, each over the first of a column for each class.
PAIR_TALLIES = ("stored_both_right", "stored_both_wrong_as", "stored_positive")
YES, NO = ("yes", "はい"), ("no", "いいえ", "")  # what a yellow cell may say, in any letter case
BLANK_GROUP = ("(blank)", "(空欄)")  # the name of its tab, in each language
# In the stamp's column, beside the yellow cells under a matrix.
NOT_AVERAGED = "not_averaged"
FURTHER_CLASSES = "further_classes"
VOUCHED = "vouched"
FULL_NAME = "full_name"
SHORT_NAME = "short_name"
END = "end"  # in the stamp's column, two rows under a matrix and right under that list


class Stamp(NamedTuple):
    """A hidden cell in row 1 of a tab. It knows its own column, so that an added one shows."""

    # A "matrix" to type in, the "tally" of a "log", a "total"; a list of "groups" or "models";
    # "about".
    kind: str
    size: int  # slots for classes, or rows of a log or a list
    column: int
    format: int = FORMAT

    def __str__(self) -> str:
        return f"{BOOK_STAMP} {self.format}: {self.kind}, size {self.size}, column {self.column}"

    @classmethod
    def parse(cls, text: str) -> Self | None:
        found = re.fullmatch(
            BOOK_STAMP + r" (\d{1,5}): (\w+), size (\d{1,5}), column (\d{1,5})", text
        )
        if not found:
            return None
        return cls(format=int(found[1]), kind=found[2], size=int(found[3]), column=int(found[4]))

"""A rectangle of a sheet, such as A1:D4."""

import re
import sys
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple, Self

from ...core.addresses import address, column_number
from ...errors import ConfusionSheetError, option, quoted
from .files import Row, Sheet


class Range(NamedTuple):
    """Rows and columns count from 1, and both ends belong to it."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def parse(cls, text: str) -> Self:
        """Without its rows, as in A:D or A3:D, a range has them all."""
        corner = r"\$?([A-Z]{1,3})(?:\$?([1-9][0-9]{0,14}))?"
        if found := re.fullmatch(f"{corner}:{corner}", str(text).strip().upper()):
            top = int(found[2] or 1)
            bottom = int(found[4] or sys.maxsize)
            left = column_number(found[1])
            right = column_number(found[3])
            if top <= bottom and left <= right:
                return cls(top=top, left=left, bottom=bottom, right=right)
        raise ConfusionSheetError(
            f"{quoted(text)} is not a range. Give its top left and bottom right cells: "
            f"{option('range', 'A1:D4')}."
        )

    def __str__(self) -> str:
        return f"{address(self.top, self.left)}:{address(self.bottom, self.right)}"

    def of(self, sheet: Sheet) -> Sheet:
        """The sheet with nothing but this range, whose cells keep their addresses."""

        def rows() -> Iterator[Row]:
            for row in takewhile(lambda row: row.number <= self.bottom, sheet.rows()):
                if row.number >= self.top:
                    yield self.cropped(row)

        return Sheet(sheet.name, rows, sheet.separator)

    def cropped(self, row: Row) -> Row:
        return Row(row.number, [*[""] * (self.left - 1), *row.cells[self.left - 1 : self.right]])

    def erased_from(self, row: Row) -> Row:
        if not self.top <= row.number <= self.bottom:
            return row
        before = row.cells[: self.left - 1]
        after = row.cells[self.right :]
        return Row(
            row.number, [*before, *[""] * (self.right - len(before)), *after] if after else before
        )

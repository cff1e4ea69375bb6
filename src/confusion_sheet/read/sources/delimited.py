"""CSV and its kin as rows of cells. The csv module decides what quotes mean."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice

from ... import limits
from ...core.labels import as_text
from ...core.stamps import Stamp
from ...errors import ConfusionSheetError
from .files import HEAD, Row, Sheet
from .ranges import Range
from .text import TextFile, lines

_SEPARATORS = "\t;|, "  # under ties, the one least likely to be part of a name
_SEARCHED = 10_000  # rows; under the wrong separator, a range may be empty to the end of the file


def sheet(
    file: TextFile, within: Range | None, merit: Callable[[list[Row]], tuple[int, ...]]
) -> Sheet:
    """The file, split at the separator under which it looks most like the table sought."""
    separators = [each for each in _SEPARATORS if each in file.start] or [","]
    sheets = [Sheet("", partial(_rows, file, each), each) for each in separators]
    if within:
        sheets = list(map(within.of, sheets))

    def rank(sheet: Sheet) -> tuple[int, ...]:
        head: list[Row] = []
        with suppress(ConfusionSheetError):  # a bad quote is for the chosen sheet to report
            for row in islice(sheet.rows(), _SEARCHED):
                if any(map(as_text, row.cells)):
                    head.append(row)
                if len(head) == HEAD:
                    break
        has_our_stamp = any(Stamp.parse(str(cell)) for row in head[:1] for cell in row.cells)
        return has_our_stamp, *merit(head)

    return max(sheets, key=rank) if len(sheets) > 1 else sheets[0]


def _rows(file: TextFile, separator: str) -> Iterator[Row]:
    with file.open() as stream:
        for row, _ in records(lines(stream), separator):
            yield row


def records(
    source: Iterable[str], separator: str, first: int = 1
) -> Iterator[tuple[Row, list[str]]]:
    """Each row, numbered as a spreadsheet shows it, with the lines that it was read from."""
    taken: list[str] = []

    def noted() -> Iterator[str]:
        # A quote that is still open at the end takes this line too.
        for line in chain(source, ["\n"]):
            taken.append(line)
            yield line

    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_LENGTH))
    number = first
    try:
        for cells in csv.reader(noted(), delimiter=separator, skipinitialspace=True):
            if len(taken) > 1:  # only a well-formed quote may run over a line break
                tidy = (re.sub(r'" +(?=[,;|\t\n])', '"', line) for line in taken)
                deque(
                    csv.reader(tidy, delimiter=separator, skipinitialspace=True, strict=True),
                    maxlen=0,
                )
            yield Row(number, cells), taken
            taken = []
            number += 1
    except csv.Error:
        raise ConfusionSheetError(
            f"row {number} opens a quote that is not closed at the end of a cell. "
            "Correct it, or save the file as xlsx."
        ) from None

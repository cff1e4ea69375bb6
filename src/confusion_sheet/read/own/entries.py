"""What was typed into our own sheets, checked as the sheets themselves check it.

Every format is read with these.
"""

from collections.abc import Sequence
from itertools import compress, count

import numpy as np

from ... import limits
from ...core.addresses import address
from ...core.counts import Cells, Floats
from ...core.labels import as_text, checked_names, match_key
from ...core.questions import Questions
from ...errors import ConfusionSheetError, located, option, quoted
from ...model.matrix import ConfusionMatrix
from ...model.slips import looks_sorted, totals_class
from ..numbers import Spelling, not_a_count, whole
from ..sources.files import Dated, Row, Sheet, Unusable, Value

RESCUE = "Undo that, or copy the entries into a new workbook"


def name_at(row: Row, index: int) -> str:
    if isinstance(value := row.at(index), Unusable):
        raise ConfusionSheetError(
            f"cell {address(row.number, index + 1)}: "
            f"{quoted(value)} is an error, or a formula without a stored "
            "result. Type the name itself."
        )
    return as_text(value)


def first_rows(sheet: Sheet, last: int) -> list[Row]:
    """Rows 1 to `last`, empty ones included."""
    rows = [Row(number, ()) for number in range(1, last + 1)]
    for nth, row in enumerate(sheet.rows(), 1):
        # In text, a row may take several lines.
        number = nth if sheet.separator else max(row.number, 1)
        if number > last:
            break
        rows[number - 1] = row._replace(number=number)
    return rows


def slot_names(rows: Sequence[Row], size: int) -> list[str]:
    """The name in each slot of a matrix, blank for a spare one.

    `rows` go down to the empty row under it.
    """
    header, under = rows[0], rows[size + 1]
    if any(map(as_text, under.cells[: size + 1])):
        raise ConfusionSheetError(
            f"row {under.number} should be empty: a row was added or deleted. {RESCUE}."
        )
    names = [name_at(row, 0) for row in rows[1 : size + 1]]
    for j, name in enumerate(names, 1):
        above = as_text(header.at(j))
        if j not in header.formulas and match_key(above) != match_key(name):
            raise ConfusionSheetError(
                f"cell {address(1, j + 1)} says {quoted(above)} but A{j + 1} says {quoted(name)}. "
                "Give row 1 and column A the same names in the same order."
            )
    return names


def class_names(slots: list[str]) -> tuple[str, ...]:
    named = {f"cell A{row}": name for row, name in enumerate(slots, 2) if name}
    return checked_names(named.values(), list(named))


def typed_counts(rows: Sequence[Row], slots: list[str], separator: str) -> Cells:
    """The counts, by class and not by slot. A `separator` says that the sheet was saved as text."""
    span = slice(1, len(slots) + 1)
    spelling = None
    if separator:
        spelling = Spelling({cell for row in rows[span] for cell in row.cells[span]}, separator)
    named = np.array(list(map(bool, slots)))
    parts = []
    for i, row in enumerate(rows[span]):
        cells = row.cells[span]
        columns = np.fromiter(compress(count(), cells), np.int64)
        values = _plain_counts([cells[j] for j in columns.tolist()])
        if values is None:
            values = np.array(
                [_count(cells[j], i, j, spelling) for j in columns.tolist()], np.float64
            )
        if (nameless := (values > 0) & ~(named[i] & named[columns])).any():
            raise _nameless(slots, i, int(columns[nameless.argmax()]))
        parts.append((np.full(len(columns), i), columns, values))
    return Cells.summed(*map(np.concatenate, zip(*parts, strict=True))).moved(_classes_of(slots))


def _plain_counts(cells: list[Value]) -> Floats | None:
    """None unless all are numbers and counts, which spares looking at each."""
    if not {int, float}.issuperset(map(type, cells)):
        return None
    values = np.array(cells, np.float64)
    are_counts = (values >= 0) & (values < limits.TOTAL) & (values == np.floor(values))
    return values if are_counts.all() else None


def _classes_of(slots: list[str]) -> list[int]:
    numbers = count()
    return [next(numbers) if name else -1 for name in slots]


def _nameless(slots: list[str], i: int, j: int) -> ConfusionSheetError:
    return ConfusionSheetError(
        f"cell {address(i + 2, j + 2)} has a count for a class without a name. "
        f"Type its name in A{(j if slots[i] else i) + 2}."
    )


def _count(value: Value, i: int, j: int, spelling: Spelling | None = None) -> int:
    try:
        if spelling:
            return spelling.count(value)
        if not isinstance(value, str):
            return whole(value)
        if isinstance(value, Dated):
            return whole(value.number, value)
        if isinstance(value, Unusable):
            raise not_a_count(value)
        if as_text(value):  # the sheet counts no text, even if it looks like a number
            raise ConfusionSheetError(
                f"{quoted(value)} is text, not a count. Retype it as a whole number."
            )
        return 0
    except ConfusionSheetError:
        with located(f"cell {address(i + 2, j + 2)}"):
            raise


def count_at(row: Row, index: int) -> int:
    return _count(row.at(index), row.number - 2, index - 1)


def doubt_shape(matrix: ConfusionMatrix, questions: Questions) -> None:
    if (index := totals_class(matrix.metrics)) is not None:
        name = matrix.class_names[index]
        questions.doubt(
            f"the counts of {quoted(name)} look like the totals of the other classes. Delete them, "
            f"or if it is a class, add {option('as_is')}."
        )
    elif looks_sorted(matrix.metrics):
        questions.doubt(
            "the rows look sorted without their columns: "
            "several have most of their items in another class's column. "
            "Put the rows back in their old order, or if the counts are right, "
            f"add {option('as_is')}."
        )


def check_tallies(rows: Sequence[Row], slots: list[str], logged: ConfusionMatrix) -> None:
    """A number typed over a tally would be lost. Stored results of formulas do not matter."""
    classes = _classes_of(slots)
    for i, row in enumerate(rows[1 : len(slots) + 1]):
        for j, value in enumerate(row.cells[1 : len(slots) + 1]):
            if j + 1 in row.formulas or not as_text(value):
                continue
            tally = logged.counts[classes[i], classes[j]] if slots[i] and slots[j] else 0
            if _count(value, i, j) != tally:
                raise ConfusionSheetError(
                    f"cell {address(i + 2, j + 2)} holds {as_text(value)}, "
                    "which is not what the log adds up to. "
                    "Enter the items in the log, and copy the formula back from a new workbook."
                )

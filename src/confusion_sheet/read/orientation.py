"""Settles which way round a matrix is."""

import numpy as np

from ..core.matrix import ConfusionMatrix, Rows
from ..core.questions import Questions
from ..errors import ConfusionSheetError, items, option, quoted
from .table.table import Table


def check_rows(rows: Rows) -> None:
    if rows not in (None, "actual", "predicted"):
        raise ConfusionSheetError(f'rows must be "actual" or "predicted", not {quoted(rows)}.')


def side_of_rows(table: Table, rows: Rows, questions: Questions, *, may_overrule: bool) -> str:
    """What the table's rows are. The user may overrule one file, but would hardly mean to overrule one of several."""
    matrix, sides, remarks = table
    if rows and sides and rows not in sides:
        said = f"the file says that its rows are {min(sides)}"
        if not may_overrule:
            raise ConfusionSheetError(
                f"{said}, against {option('rows', rows)}. "
                f"Drop {option('rows')}, after turning the files that need it into workbooks."
            )
        remarks.append(f"{said}, but {option('rows')} wins")
    if rows or len(sides) == 1:
        return rows or min(sides)
    if matrix != matrix.transposed():
        cause = "its captions disagree on" if sides else "it does not say"
        questions.ask(f"{cause} whether its rows are the actual or the predicted classes. {_readings(matrix)}")
    return "actual"


def _readings(matrix: ConfusionMatrix) -> str:
    """What each answer would make of the count that differs most from its mirror image."""
    size, (rows, columns, values) = len(matrix.class_names), matrix.cells
    codes, mirrors = rows * size + columns, columns * size + rows
    at = np.searchsorted(codes, mirrors).clip(max=len(codes) - 1)
    most = (values - np.where(codes[at] == mirrors, values[at], 0)).argmax()
    row, column = quoted(matrix.class_names[rows[most]]), quoted(matrix.class_names[columns[most]])
    count = items(int(values[most]))
    return (
        f"Add {option('rows', 'actual')} if {row} was taken for {column} in {count} (as scikit-learn writes it), "
        f"or {option('rows', 'predicted')} if {column} was taken for {row} in {count} (as R often does)."
    )

"""Settles which way round a matrix is."""

import numpy as np

from ..core.label_checks import missing_advice
from ..core.questions import Questions
from ..core.relabelling import Relabelling
from ..errors import ConfusionSheetError, items, option, quoted
from ..model.matrix import ConfusionMatrix, Rows
from .table.table import Table


def check_rows(rows: Rows) -> None:
    if rows not in (None, "actual", "predicted"):
        raise ConfusionSheetError(f'rows must be "actual" or "predicted", not {quoted(rows)}.')


def side_of_rows(table: Table, rows: Rows, questions: Questions, *, may_overrule: bool) -> str:
    """What the table's rows are.

    The user may overrule one file, but would hardly mean to overrule one of several.
    """
    matrix = table.matrix
    sides = table.sides
    remarks = table.remarks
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
        questions.ask(
            f"{cause} whether its rows are the actual or the predicted classes. {_readings(matrix)}"
        )
    return "actual"


def oriented(
    table: Table, side: str, relabelling: Relabelling, questions: Questions
) -> ConfusionMatrix:
    """With the actual classes in rows.

    Only now can a missing actual class be told from a missing answer.
    """
    matrix = table.matrix.transposed() if side == "predicted" else table.matrix
    blanked = {name: "" for name in matrix.class_names if not relabelling.actual(name)}
    for line in table.missing:
        if line.name in blanked:
            continue
        index = matrix.class_names.index(line.name)
        metrics = matrix.metrics
        advice = missing_advice(
            line.name,
            is_actual=bool(metrics.actual_totals[index]),
            answers_an_item=bool(metrics.predicted_totals[index] > metrics.class_correct[index]),
        )
        questions.doubt(f"{line.place}: {advice}")
    if not blanked:
        return matrix
    return matrix.relabelled(Relabelling(blanked | {"": relabelling.name("")}))


def _readings(matrix: ConfusionMatrix) -> str:
    """What each answer would make of the count that differs most from its mirror image."""
    size = len(matrix.class_names)
    rows, columns, values = matrix.cells
    codes = rows * size + columns
    mirrors = columns * size + rows
    at = np.searchsorted(codes, mirrors).clip(max=len(codes) - 1)
    most = (values - np.where(codes[at] == mirrors, values[at], 0)).argmax()
    row = quoted(matrix.class_names[rows[most]])
    column = quoted(matrix.class_names[columns[most]])
    count = items(int(values[most]))
    return (
        f"Add {option('rows', 'actual')} if {row} was taken for {column} in {count} "
        f"(as scikit-learn writes it), or {option('rows', 'predicted')} if {column} was taken for "
        f"{row} in {count} (as R often does)."
    )

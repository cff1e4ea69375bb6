"""Reads a DataFrame of counts by the rules for a table in a file."""

from typing import Any

from ..core.labels import as_text
from ..core.questions import Questions
from ..core.relabelling import Relabelling
from ..errors import ConfusionSheetError
from ..model.matrix import ConfusionMatrix, Rows
from .orientation import check_rows, oriented, side_of_rows
from .sources.files import Row, Value
from .table import axes, layout, table


def read_frame(
    frame: Any, rows: Rows, relabelling: Relabelling, questions: Questions
) -> ConfusionMatrix:
    check_rows(rows)
    lines = _lines(frame)
    if len(lines) < 3 or len(lines[1]) < 2:
        raise ConfusionSheetError(
            "the DataFrame has no counts. Give it a row and a column for each class."
        )
    numbered = [Row(number, list(map(_cell, line))) for number, line in enumerate(lines)]
    found = axes.placed(numbered, header=1, column=0, shift=0)
    crosstab = all(numbered[i].at(1 - i) for i in (0, 1))  # both axes have names
    with questions.raised():
        named = layout.by_name(numbered, found).relabelled(relabelling)
        read = table.from_layout(named, ",", questions, crosstab=crosstab)
        side = side_of_rows(read, rows, questions, may_overrule=True)
        matrix = oriented(read, side, relabelling, questions)
    return matrix


def _lines(frame: Any) -> list[list[object]]:
    """The columns' caption, the headings, and the rows with their names in front."""
    if hasattr(frame, "iter_rows"):  # polars, whose first column holds the names
        return [[], frame.columns, *map(list, frame.iter_rows())]
    if not hasattr(frame, "itertuples") or frame.index.nlevels > 1 or frame.columns.nlevels > 1:
        raise ConfusionSheetError(
            "from_frame takes a pandas or polars DataFrame with one level of labels on each axis. "
            "For plain counts, use ConfusionMatrix(class_names, counts)."
        )
    caption = ["", *[frame.columns.name] * len(frame.columns)]
    return [caption, [frame.index.name, *frame.columns], *map(list, frame.itertuples(name=None))]


def _cell(value: object) -> Value:
    return value if type(value) is int else as_text(value)

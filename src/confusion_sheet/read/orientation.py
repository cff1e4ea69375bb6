"""Turns a matrix so that its rows are the actual classes."""

import os
from typing import Literal

from ..core.matrix import ConfusionMatrix
from ..core.origin import Origin, Source
from ..errors import ConfusionSheetError, Message, items, option
from .sources.files import Notify, Path
from .table.table import Table

Rows = Literal["actual", "predicted"] | None
_ORIENTATION = {
    "actual": "rows are actual",
    "predicted": "rows are predicted",
    "assumed": f"rows ASSUMED to be actual (if they are predictions, as in R, add {option('rows', 'predicted')})",
}


def oriented(found: Table, path: Path, rows: Rows, several: bool, notify: Notify) -> ConfusionMatrix:
    matrix, sides, remarks = found
    if len(sides) > 1 and not rows:
        raise ConfusionSheetError(
            f"its captions disagree on whether rows are actual or predicted. Say with {option('rows')}."
        )
    if rows and sides and rows not in sides:
        said = f"the file says that its {_ORIENTATION[min(sides)]}"
        if several or matrix.log:
            raise ConfusionSheetError(
                f"{said}, against {option('rows', rows)}. "
                f"Drop {option('rows')}, after turning the files that need it into workbooks."
            )
        remarks = [*remarks, f"{said}, but {option('rows')} wins"]
    side: str = rows or min(sides, default="assumed")
    if side == "predicted":
        matrix = matrix.transposed()
    if unfinished := sum(row.unfinished for row in matrix.log):
        remarks = [*remarks, f"unfinished log rows, not counted: {unfinished:,}"]
    read = f"{items(matrix.total)} in {len(matrix.class_names):,} classes"
    how = "from its log" if matrix.log else _ORIENTATION[side]
    notify(Message("; ".join([f"{path}: {read}", how, *remarks]) + "."))
    # An assumption that --rows has now settled is no longer one.
    earlier = [each._replace(rows=rows) if rows and each.rows == "assumed" else each for each in matrix.origin.sources]
    source = Source(os.path.basename(path), unfinished, "" if matrix.log else side)
    return matrix.replace(origin=Origin(sources=(*earlier, source)))

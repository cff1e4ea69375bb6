"""Keeps the items of some files for a log, in their order. Logs are short, so this reads again."""

from collections.abc import Sequence
from typing import Literal

from ... import limits
from ...core.classes import Classes, respelt
from ...core.items import ACTUAL, PREDICTED, ItemTable
from ...core.labels import as_label, as_text
from ...core.relabelling import Relabelling
from ...errors import ConfusionSheetError, items, option
from ...model.matrix import LOG_COLUMNS, ConfusionMatrix
from .item_file import ItemFile


def room(needed: int, rows: int | Literal["all"]) -> int:
    """The rows of the log, which must hold so many items."""
    if rows == "all":
        rows = limits.log_rows_for(needed)
    if needed <= min(rows, limits.LOG_ROWS):
        return rows
    step = f"Raise {option('log')}, or use {option('log', 'all')}"
    if needed > limits.LOG_ROWS:
        step = f"A log takes up to {limits.LOG_ROWS:,}"
    raise ConfusionSheetError(f"{items(needed)} do not fit in a log of {rows:,} rows. {step}.")


def read_log(
    files: Sequence[ItemFile], classes: Classes, relabelling: Relabelling, spellings: dict[str, str]
) -> ItemTable:
    """An item that lacks a label is kept, unfinished."""
    rows = []
    for file in files:
        chosen = file.columns
        for row in file.data():
            labels = [as_label(row.at(i)) for i in chosen.sides]
            texts = ["" if i is None else as_text(row.at(i)) for i in (chosen.id, chosen.note)]
            if any(labels + texts):
                rows.append(labels + texts)
    log = respelt(relabelling.of_log(ItemTable.of_rows(LOG_COLUMNS, rows)), spellings)

    def is_known(label: str) -> bool:
        return not label or classes.index(label) >= 0

    def class_name(label: str) -> str:
        return classes.names[classes.index(label)] if label else ""

    log = log.where(log[ACTUAL].where(is_known) & log[PREDICTED].where(is_known))  # not headings
    return log.mapped(class_name, ACTUAL, PREDICTED)


def with_log(matrix: ConfusionMatrix, log: ItemTable) -> ConfusionMatrix:
    logged = matrix.replace(counts=Classes(matrix.class_names).cells(log), items=log)
    if logged != matrix:
        raise ConfusionSheetError(
            f"some rows cannot be told from headings. Delete those, or drop {option('log')}."
        )
    return logged

"""A confusion matrix: validated names and counts that cannot change, and where they came from."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from ..errors import ConfusionSheetError, quoted
from .counts import Cells, Ints
from .labels import as_label, as_text, checked_names, match_key
from .metrics import Metrics
from .pairs import Case, check_plausible, classify, count_pairs


class Source(NamedTuple):
    """A file that counts came from."""

    file: str  # without folders, since workbooks are passed around
    skipped: int = 0  # rows that lack a label
    rows: str = ""  # "actual", "predicted" or "assumed" for a matrix; blank for a list of items


class LogRow(NamedTuple):
    """One row of a log."""

    actual: str
    predicted: str
    id: str = ""
    note: str = ""

    @property
    def unfinished(self) -> bool:
        return any(self[:3]) and not all(self[:2])


class Origin(NamedTuple):
    """What a matrix remembers of the files that it was read from."""

    sources: tuple[Source, ...] = ()
    log: tuple[LogRow, ...] = ()
    title: str = ""
    lang: str = ""
    formulas: str = ""
    log_rows: int = 0  # the room in the log, if all the counts came from logs


@dataclass(frozen=True, init=False, eq=False, repr=False)
class ConfusionMatrix:
    """Class names and counts. Rows are actual classes and columns predicted; no counts means all zero."""

    class_names: tuple[str, ...]
    cells: Cells
    ordered: bool
    origin: Origin

    def __init__(
        self,
        class_names: Iterable[object],
        counts: ArrayLike | Cells | None = None,
        *,
        ordered: bool = False,
        origin: Origin | None = None,
    ) -> None:
        names = checked_names(class_names)
        cells = counts if isinstance(counts, Cells) else _checked_cells(counts, names)
        vars(self).update(class_names=names, cells=cells, ordered=ordered, origin=origin or Origin())

    @classmethod
    def from_predictions(
        cls,
        actual: Iterable[object],
        predicted: Iterable[object],
        *,
        classes: Iterable[object] | None = None,
        case: Case = None,
        ordered: bool = False,
    ) -> Self:
        """Count one pair of labels per item, from lists, numpy arrays, or pandas or polars Series."""
        labels, cells = count_pairs(actual, predicted)
        if classes is None:
            check_plausible(labels, cells, ("the actual labels", "the predicted labels"), least=20)
        return cls(*classify(labels, cells, classes=classes, case=case, ordered=ordered), ordered=ordered)

    @classmethod
    def from_log(cls, class_names: Iterable[object], rows: Iterable[Iterable[object]]) -> Self:
        """Count rows of actual, predicted and optionally ID and note, and keep them for a log sheet."""
        names = checked_names(class_names)
        position = {match_key(name): index for index, name in enumerate(names)}
        log = tuple(LogRow(*map(as_text, row)) for row in rows)
        for number, row in enumerate(log, 1):
            for label in row[:2]:
                if label and match_key(label) not in position:
                    raise ConfusionSheetError(
                        f"log row {number}: {quoted(label)} is not a class name. Correct it, or add the class."
                    )
        finished = [row for row in log if row.actual and row.predicted]
        cells = Cells.summed(*([position[match_key(row[side])] for row in finished] for side in (0, 1)))
        return cls(names, cells, origin=Origin(log=log, log_rows=len(log)))

    @cached_property
    def metrics(self) -> Metrics:
        return Metrics(self.class_names, self.cells)

    @property
    def counts(self) -> Ints:
        return self.metrics.counts

    @property
    def total(self) -> int:
        return int(self.cells.values.sum())

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, ConfusionMatrix)
            and (self.class_names, self.ordered) == (other.class_names, other.ordered)
            and all(map(np.array_equal, self.cells, other.cells))
        )

    def __repr__(self) -> str:
        return f"<ConfusionMatrix of {len(self.class_names):,} classes and {self.total:,} items>"


def _checked_cells(counts: Any, names: tuple[str, ...]) -> Cells:
    if counts is None:
        return Cells.summed([], [])
    size = len(names)
    if hasattr(counts, "reindex") and hasattr(counts, "columns"):  # pandas, whose labels numpy would drop
        for axis in counts.index, counts.columns:
            labels = tuple(map(as_label, axis))
            if labels != names and set(labels) & set(names) and labels != tuple(map(str, range(size))):
                raise ConfusionSheetError(
                    "the DataFrame's labels differ from the class names. Reindex both axes by those names."
                )
    array = np.asarray(counts, dtype=None if hasattr(counts, "dtype") else object)
    if array.shape != (size, size):
        raise ConfusionSheetError(f"{size} classes need {size} rows of {size} counts, not shape {array.shape}.")
    numbers = array
    if array.dtype.kind not in "iuf":
        numbers = np.array([_as_number(value) for value in array.flat]).reshape(size, size)
    rows, columns = np.nonzero(numbers)
    values = numbers[rows, columns].astype(np.float64)
    if (bad := ~np.isfinite(values) | (values < 0) | (values != np.floor(values))).any():
        row, column = rows[bad.argmax()], columns[bad.argmax()]
        raise ConfusionSheetError(
            f"the count for actual {quoted(names[row])}, predicted {quoted(names[column])} is "
            f"{quoted(array[row, column])}. Counts are whole numbers from 0."
        )
    return Cells.summed(rows, columns, values)


def _as_number(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float | np.integer | np.floating):
        return np.nan
    return float(max(-1, min(value, 1e18))) if isinstance(value, int) else float(value)

"""A confusion matrix: validated names and counts that cannot change, and where they came from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from ..errors import ConfusionSheetError, quoted
from .counts import Cells, Ints
from .labels import as_label, as_text, checked_names, match_key
from .metrics import Metrics
from .options import Options
from .origin import Origin
from .pairs import Case, check_plausible, classify, count_pairs


class LogRow(NamedTuple):
    """One row of a log."""

    actual: str
    predicted: str
    id: str = ""
    note: str = ""

    @property
    def unfinished(self) -> bool:
        return any(self[:3]) and not all(self[:2])


@dataclass(frozen=True, init=False, eq=False, repr=False)
class ConfusionMatrix:
    """Class names and counts. Rows are actual classes and columns predicted; no counts means all zero."""

    class_names: tuple[str, ...]
    cells: Cells
    ordered: bool
    origin: Origin
    log: tuple[LogRow, ...]
    options: Options

    def __init__(
        self,
        class_names: Iterable[object],
        counts: ArrayLike | Cells | None = None,
        *,
        ordered: bool = False,
        origin: Origin | None = None,
        log: Iterable[LogRow] = (),
        options: Options | None = None,
    ) -> None:
        names = checked_names(class_names)
        cells = counts if isinstance(counts, Cells) else _checked_cells(counts, names)
        vars(self).update(class_names=names, cells=cells, ordered=ordered)
        vars(self).update(origin=origin or Origin(), log=tuple(log), options=options or Options())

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
        return cls(names, cells, log=log, options=Options(log_rows=len(log)))

    @cached_property
    def metrics(self) -> Metrics:
        return Metrics(self.class_names, self.cells)

    @property
    def counts(self) -> Ints:
        return self.metrics.counts

    @property
    def total(self) -> int:
        return int(self.cells.values.sum())

    def replace(self, **changes: Any) -> Self:
        """A copy with some of the constructor's arguments changed."""
        kept = {key: getattr(self, key) for key in ("class_names", "ordered", "origin", "log", "options")}
        kept["counts"] = self.cells
        return type(self)(**(kept | changes))

    def transposed(self) -> Self:
        """Actual and predicted change places."""
        rows, columns, values = self.cells
        log = [row._replace(actual=row.predicted, predicted=row.actual) for row in self.log]
        return self.replace(counts=Cells.summed(columns, rows, values), log=log)

    def aligned(self, class_names: Sequence[str]) -> Self:
        """The same counts under these classes, in this order. They must include the matrix's own."""
        position = {match_key(name): index for index, name in enumerate(class_names)}
        cells = self.cells.moved([position[match_key(name)] for name in self.class_names])
        return self.replace(class_names=class_names, counts=cells)

    def renamed(self, names: Mapping[str, str]) -> Self:
        """Classes under new names. Those whose names meet are merged, in the place of the first."""
        new = {match_key(old): name for old, name in names.items()}

        def rename(name: str) -> str:
            return new.get(match_key(name), name)

        classes = _distinct(map(rename, self.class_names))
        position = {match_key(name): index for index, name in enumerate(classes)}
        cells = self.cells.moved([position[match_key(rename(name))] for name in self.class_names])
        log = [row._replace(actual=rename(row.actual), predicted=rename(row.predicted)) for row in self.log]
        return self.replace(class_names=classes, counts=cells, log=log)

    def __add__(self, other: "ConfusionMatrix") -> "ConfusionMatrix":
        return added([self, other]) if isinstance(other, ConfusionMatrix) else NotImplemented

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, ConfusionMatrix)
            and (self.class_names, self.ordered) == (other.class_names, other.ordered)
            and all(map(np.array_equal, self.cells, other.cells))
        )

    def __repr__(self) -> str:
        return f"<ConfusionMatrix of {len(self.class_names):,} classes and {self.total:,} items>"


def common_classes(parts: Sequence[ConfusionMatrix]) -> tuple[list[str], bool]:
    """Every class of several matrices, and whether they agree on one order of them all."""
    names = {match_key(name): name for name in _distinct(name for part in parts for name in part.class_names)}
    scales = [[match_key(name) for name in part.class_names] for part in parts if part.ordered]
    longest = max(scales, key=len, default=[])
    step = {key: index for index, key in enumerate(longest)}
    if len(longest) == len(names) and all(scale == sorted(scale, key=step.__getitem__) for scale in scales):
        return [names[key] for key in longest], True
    return list(names.values()), False


def added(parts: Sequence[ConfusionMatrix]) -> ConfusionMatrix:
    """The total, by class name."""
    names, ordered = common_classes(parts)
    aligned = [part.aligned(names).cells for part in parts]
    return ConfusionMatrix(
        names,
        Cells.summed(*map(np.concatenate, zip(*aligned, strict=True))),
        ordered=ordered,
        origin=Origin.merged([part.origin for part in parts]),
        log=[row for part in parts for row in part.log],
        options=Options.merged([part.options for part in parts]),
    )


def _distinct(names: Iterable[str]) -> list[str]:
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(match_key(name), name)
    return list(first.values())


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

"""Labels and counts as a program holds them: in lists, arrays, tensors, Series and DataFrames."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import chain, count
from typing import Any

import numpy as np

from .. import limits
from ..errors import ConfusionSheetError, quoted
from .counts import Cells, Ints
from .items import Column
from .label_checks import ARGMAX, check_not_too_many
from .labels import as_label


def as_column(values: Any, side: str) -> Column:
    if isinstance(values, str | bytes | bytearray | Mapping | Set):
        raise ConfusionSheetError(
            f"the {side} labels must be a flat sequence, one label per item, "
            f"not a {type(values).__name__}. "
            "Give two lists that have the items in the same order."
        )
    try:
        distinct, codes = encode(_flat(values))
    except (TypeError, ValueError, RuntimeError) as error:
        raise ConfusionSheetError(
            f"the {side} labels must be a flat sequence of names or numbers. {ARGMAX}"
        ) from error
    column = Column.coded(map(as_label, distinct), codes)
    check_not_too_many(len(set(column.labels) - {""}), f"the {side} labels", ARGMAX)
    return column


def _flat(values: Any) -> Any:
    if hasattr(values, "to_pylist"):  # Arrow
        return values.to_pylist()
    # A Series.
    if hasattr(values, "dtype") and (hasattr(values, "factorize") or hasattr(values, "rank")):
        return values
    if isinstance(values, list | tuple) and values and isinstance(values[0], list | np.ndarray):
        values = np.array(values, object)
    if not hasattr(values, "__array__"):
        return values
    array = values if np.ma.isMaskedArray(values) else np.asarray(values)
    if array.ndim == 0 or array.shape[1:] not in ((), (1,)):
        raise TypeError(f"labels cannot have shape {array.shape}")
    return array.ravel()


def encode(values: Any) -> tuple[Sequence[object], Ints]:
    """By the quickest route that the container has.

    A missing value is None; some values may have no item.
    """
    if hasattr(values, "factorize"):  # pandas, which gives missing values the code -1
        codes, distinct = values.factorize()
        return [None, *distinct.to_numpy()], codes + 1
    if hasattr(values, "rank"):
        return _from_polars(values)
    if type(values) is np.ndarray and values.dtype.kind in "iu" and len(values):
        low, high = int(values.min()), int(values.max())
        if high - low < limits.CLASSES and high < 2**63:
            return range(low, high + 1), values.astype(np.int64, copy=False) - low
    index: dict[Any, int] = defaultdict(count().__next__)
    if isinstance(array := values, np.ndarray):  # a piece at a time stays in the processor's cache
        values = chain.from_iterable(
            array[i : i + 4096].tolist() for i in range(0, len(array), 4096)
        )
    codes = np.fromiter(map(index.__getitem__, values), np.int64)
    # A float32 0.1 must not become 0.10000000149.
    if isinstance(array, np.ndarray) and array.dtype.kind == "f":
        return [None if value is None else array.dtype.type(value) for value in index], codes
    return list(index), codes


def _from_polars(values: Any) -> tuple[Sequence[object], Ints]:
    if values.dtype.is_nested():
        raise TypeError("labels cannot be lists")
    if str(values.dtype).startswith(("Categorical", "Enum", "Null")):
        values = values.cast(str)
    codes = values.rank("dense").fill_null(0).to_numpy().astype(np.int64)
    distinct = values.drop_nulls().unique().sort()
    return [None, *(distinct.to_numpy() if values.dtype.is_float() else distinct.to_list())], codes


def checked_cells(counts: Any, names: tuple[str, ...]) -> Cells:
    size = len(names)
    if hasattr(counts, "columns"):
        _check_frame(counts, names)
    array = np.asarray(counts, dtype=None if hasattr(counts, "__array__") else object)
    if array.shape != (size, size):
        raise ConfusionSheetError(
            f"{size} classes need {size} rows of {size} counts, not shape {array.shape}."
        )
    if np.ma.is_masked(counts):
        raise ConfusionSheetError("some counts are masked. Fill them in, with 0 for none.")
    numbers = array
    if array.dtype.kind not in "iuf":
        numbers = np.array([_as_number(value) for value in array.flat]).reshape(size, size)
    rows, columns = np.nonzero(numbers)
    values = numbers[rows, columns].astype(np.float64)
    if (bad := ~np.isfinite(values) | (values < 0) | (values != np.floor(values))).any():
        row = rows[bad.argmax()]
        column = columns[bad.argmax()]
        raise ConfusionSheetError(
            f"the count for actual {quoted(names[row])}, predicted {quoted(names[column])} is "
            f"{quoted(array[row, column])}. Counts are whole numbers from 0."
        )
    return Cells.summed(rows, columns, values)


def _check_frame(frame: Any, names: tuple[str, ...]) -> None:
    """numpy would drop a DataFrame's labels, and with them what they say."""
    if re.search("(?i)pred|予測", str(getattr(getattr(frame, "index", None), "name", ""))):
        raise ConfusionSheetError(
            "the DataFrame's rows are predictions. Use ConfusionMatrix.from_frame."
        )
    for axis in frame.columns, getattr(frame, "index", names):
        if not _numbered(axis, names) and tuple(map(as_label, axis)) != names:
            raise ConfusionSheetError(
                "the DataFrame's labels differ from the class names. "
                "Use ConfusionMatrix.from_frame, "
                "or give both axes those names in that order."
            )


def _numbered(axis: Iterable[object], names: tuple[str, ...]) -> bool:
    """Whether the labels only give positions."""
    labels = list(map(as_label, axis))
    if type(axis).__name__ != "RangeIndex" and set(labels) & set(names):
        return False
    return all(label in (str(i), f"column_{i}") for i, label in enumerate(labels))


def _as_number(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float | np.integer | np.floating):
        return np.nan
    return float(max(-1, min(value, 1e18))) if isinstance(value, int) else float(value)

"""Labels and counts as a program holds them: in lists, arrays, tensors, Series and DataFrames."""

import re
from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np

from ..errors import ConfusionSheetError, quoted
from .codes import encode
from .counts import Cells, Ints
from .label_checks import ARGMAX, check_not_too_many
from .labels import as_label

Labels = tuple[list[str], Ints]  # the distinct labels of a column, and each row's index among them


def encoded_labels(values: Any, side: str) -> Labels:
    """The distinct labels of a sequence, and each item's index among them."""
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
    labels = list(map(as_label, distinct))
    check_not_too_many(len(set(labels) - {""}), f"the {side} labels", ARGMAX)
    return labels, codes


def _flat(values: Any) -> Any:
    if hasattr(values, "to_pylist"):  # Arrow
        return values.to_pylist()
    if hasattr(values, "dtype") and (
        hasattr(values, "factorize") or hasattr(values, "rank")
    ):  # a Series
        return values
    if isinstance(values, list | tuple) and values and isinstance(values[0], list | np.ndarray):
        values = np.array(values, object)
    if not hasattr(values, "__array__"):
        return values
    array = values if np.ma.isMaskedArray(values) else np.asarray(values)
    if array.ndim == 0 or array.shape[1:] not in ((), (1,)):
        raise TypeError(f"labels cannot have shape {array.shape}")
    return array.ravel()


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
        row, column = rows[bad.argmax()], columns[bad.argmax()]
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

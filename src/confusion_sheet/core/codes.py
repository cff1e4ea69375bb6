"""Turns a column of values into its distinct values and an index for each item."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count
from typing import Any

import numpy as np

from .. import limits
from .counts import Ints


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
    if (
        isinstance(array, np.ndarray) and array.dtype.kind == "f"
    ):  # a float32 0.1 must not become 0.10000000149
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

"""Turns a column of values into its distinct values and an index for each item."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count
from typing import Any

import numpy as np

from .. import limits
from .counts import Ints


def encode(values: Any) -> tuple[Sequence[object], Ints]:
    """By the quickest route that the container has. A missing value is None; some values may have no item."""
    if hasattr(values, "factorize"):  # pandas, which gives missing values the code -1
        codes, distinct = values.factorize()
        return [None, *distinct.tolist()], codes + 1
    if hasattr(values, "rank"):  # polars
        if str(values.dtype).startswith(("Categorical", "Enum", "Null")):
            values = values.cast(str)
        codes = values.rank("dense").fill_null(0).to_numpy().astype(np.int64)
        return [None, *values.drop_nulls().unique().sort().to_list()], codes
    if isinstance(values, np.ndarray) and values.dtype.kind in "iu" and len(values):
        low, high = int(values.min()), int(values.max())
        if high - low < limits.CLASSES and high < 2**63:
            return range(low, high + 1), values.astype(np.int64, copy=False) - low
    index: dict[object, int] = defaultdict(count().__next__)
    if isinstance(array := values, np.ndarray):  # a piece at a time stays in the processor's cache
        values = chain.from_iterable(array[i : i + 4096].tolist() for i in range(0, len(array), 4096))
    codes = np.fromiter(map(index.__getitem__, values), np.int64)
    return list(index), codes

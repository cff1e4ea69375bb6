"""What the statistics of one matrix start from: the cells that its tab already has."""

from collections.abc import Callable

import numpy as np

from ..core.counts import Cells, Floats, Ints, Mask
from .calc import Calc, given, per_class, single
from .steps import Steps

CellWeight = Callable[[Calc, Calc], Calc]  # from a value of a cell's row, and one of its column


class Inputs:
    def __init__(self, steps: Steps, cells: Cells, *, left_out: Mask, positive: Mask) -> None:
        self._cells, self._size = cells, len(left_out)
        rows, columns, values = cells
        actual = self._by_class(rows, values)
        predicted = self._by_class(columns, values)
        right = self._by_class(rows, values * (rows == columns))

        self.right = steps.take("class_correct", per_class("class_correct", right))
        self.actual = steps.take("actual_totals", per_class("actual_totals", actual))
        self.predicted = steps.take("predicted_totals", per_class("predicted_totals", predicted))
        self.total = steps.take("total", single("total", actual.sum()))
        self.correct = steps.take("correct", single("correct", right.sum()))
        self.in_use = self.actual + self.predicted > 0
        self.averaged = per_class("averaged", self.in_use.value * ~left_out)
        self.positive = per_class("positive", positive)
        self.positive_classes = single("positive_classes", positive.sum())

    def down_each_column(self, weight: CellWeight, of_row: Calc, of_column: Calc) -> Calc:
        """For each predicted class, the sum of its column's counts, each times its weight.

        Only the filled cells are visited, so 16,000 classes cost no more than their items.
        """
        rows, columns, values = self._cells
        weights = weight(
            given(str(of_row.summed), of_row.value[rows]),
            given(of_column.formula, of_column.value[columns]),
        )
        sums = self._by_class(columns, values * weights.value)
        return Calc(f"SUMPRODUCT([|counts],{weights.formula})", sums, None)

    def down_the_totals(self, weight: CellWeight, of_class: Calc) -> Calc:
        """The same, as if every column held the actual totals."""
        every = given(str(of_class.summed), of_class.value)
        sums = []
        for own in of_class.value:
            weights = weight(every, given(of_class.formula, own))
            sums.append(weights.value @ self.actual.value)
        return Calc(f"SUMPRODUCT([actual_totals],{weights.formula})", np.array(sums), None)

    def _by_class(self, classes: Ints, values: Ints | Floats) -> Floats:
        # Floats throughout: products of totals overflow int64 from about 60,000 items.
        return np.bincount(classes, values, self._size).astype(np.float64)

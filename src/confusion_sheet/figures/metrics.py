"""All the figures of one matrix. The rules give what scikit-learn gives by default."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..core.counts import Cells, Floats, Ints, Mask
from . import agreement, means, rates, table, targets
from .calc import AND, SUM, Calc, given, per_class, single
from .inputs import Inputs
from .steps import Steps

TOP = 10  # mistakes
ON_MATRIX = "matrix"  # the section of the steps that stand on the tab itself
_NAMES = frozenset(table.names())


class Confusion(NamedTuple):
    actual: str
    predicted: str
    count: int  # type: ignore[assignment]  # the contract's name, which hides tuple.count


def _calculate(steps: Steps, matrix: Inputs, unseen: Calc) -> None:
    on_matrix = steps.under(ON_MATRIX)
    rates.add_class_rates(on_matrix, matrix)
    rates.add_accuracy(on_matrix)
    means.add_macro_means(on_matrix, matrix)

    further = steps.under("further")
    further.single("z", rates.Z_95)
    rates.add_wilson_range(further, table.ACCURACY, "single")
    rates.add_wilson_range(further, table.RECALL, "per_class")
    rates.add_wilson_range(further, table.PRECISION, "per_class")
    rates.add_baseline(further, matrix)
    means.add_weighted_means(further, matrix)
    agreement.add_kappa_and_matthews(further, matrix)

    ranges = steps.under("ranges")
    used = ranges.single("used", SUM(matrix.in_use))
    has_enough = AND(matrix.total >= means.LEAST_ITEMS, unseen.equals(0))
    macro_ranged = ranges.single("macro_ranged", 1 * AND(has_enough, SUM(matrix.averaged) > 0))
    kappa_ranged = ranges.single("kappa_ranged", 1 * AND(has_enough, used > 1))
    means.add_macro_ranges(ranges.only_if(macro_ranged), matrix)
    agreement.add_kappa_range(ranges.only_if(kappa_ranged), matrix)

    rates.add_two_way(steps.under("two_way"), matrix)


class Metrics:
    """The figures of one matrix, which cannot be changed. One that is undefined is NaN.

    Each name in figures/table.py is an attribute: a float, or an array with one for each class.
    """

    def __init__(
        self,
        class_names: Sequence[str],
        cells: Cells,
        *,
        positive: Collection[str] = (),
        not_averaged: Collection[str] = (),
        targets: Mapping[str, float] | None = None,
    ) -> None:
        self.class_names = tuple(class_names)
        self.cells = cells
        self.targets = dict(targets or {})
        self.left_out = self._among(not_averaged)
        self.is_positive = self._among(positive)
        self.steps = Steps()
        self._inputs = Inputs(self.steps, cells, left_out=self.left_out, positive=self.is_positive)

        matrix = self._inputs
        self.total = int(matrix.total.value)
        self.correct = int(matrix.correct.value)
        self.class_correct: Ints = matrix.right.value.astype(np.int64)
        self.actual_totals: Ints = matrix.actual.value.astype(np.int64)
        self.predicted_totals: Ints = matrix.predicted.value.astype(np.int64)
        self.in_use: Mask = matrix.in_use.value > 0
        self.averaged: Mask = matrix.averaged.value > 0
        self.is_named = ~self._among([""])
        self.unseen = self.is_named & ~self.in_use & ~self.left_out  # in the means, without items

        with np.errstate(all="ignore"):  # IF works out the branch that it does not take too
            _calculate(self.steps, matrix, single("unseen", self.unseen.sum()))
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False
        self._sealed = True

    def __getattr__(self, name: str) -> Any:
        if name not in _NAMES:
            raise AttributeError(f"Metrics has no figure called {name!r}")
        if name.endswith("_verdict"):
            return self.verdict(name.removesuffix("_verdict"))
        if any(name == figure.key for figure in table.ORDERED):
            self.add_weighted_kappas()
        value: Floats = self.steps[name].value
        if value.ndim == 0:
            return float(value)
        value.flags.writeable = False
        return value

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *_NAMES})

    def add_weighted_kappas(self) -> None:
        """Only on request, since they cost the classes squared. An unnamed slot has no place."""
        if "place" in self.steps.added:
            return
        ordered = self.steps.under("ordered")
        named_so_far = given('SUMPRODUCT(([name]<>"")*([slot]<=[@slot]))', self.is_named.cumsum())
        with np.errstate(all="ignore"):
            agreement.add_weighted_kappas(
                ordered, self._inputs, ordered.per_class("place", named_so_far)
            )

    def ends(self, key: str) -> tuple[float, float]:
        """The 95% range of a figure."""
        return getattr(self, f"{key}_low"), getattr(self, f"{key}_high")

    def fraction(self, figure: table.Figure) -> tuple[int, int]:
        """A figure as so many items of so many."""
        hits, items = rates.fraction(self.steps, figure)
        return int(hits.value), int(items.value)

    @cached_property
    def verdicts(self) -> Calc:
        """A row for each figure that can have a target, as in book/workings/targets.py."""
        figures = table.TARGETED.values()
        lows, highs = zip(*(self.ends(figure.key) for figure in figures), strict=True)
        return targets.verdict(
            target=per_class("target", [self.targets.get(each.key, np.nan) for each in figures]),
            low=given("[@judged:2]", lows),
            high=given("[@judged:3]", highs),
            lower_is_better=per_class(
                "lower_better", [each.target == "at_most" for each in figures]
            ),
        )

    def verdict(self, key: str) -> float:
        if key not in self.targets:
            return np.nan
        return int(self.verdicts.value[list(table.TARGETED).index(key)])

    @cached_property
    def counts(self) -> Ints:
        return self.cells.dense(len(self.class_names))

    @cached_property
    def top_cells(self) -> Cells:
        """The largest mistakes, ties in reading order."""
        rows, columns, values = self.cells
        wrong = np.flatnonzero(rows != columns)
        top = wrong[np.argsort(-values[wrong], kind="stable")[:TOP]]
        return Cells(rows[top], columns[top], values[top])

    @property
    def top_confusions(self) -> list[Confusion]:
        names = self.class_names
        cells = zip(*self.top_cells, strict=True)
        return [Confusion(names[row], names[column], int(count)) for row, column, count in cells]

    def _among(self, names: Collection[str]) -> Mask:
        chosen = set(names)
        return np.array([name in chosen for name in self.class_names])

    def __setattr__(self, name: str, value: object) -> None:
        if "_sealed" in vars(self):
            raise AttributeError(f"Metrics cannot be changed, so {name} cannot be set")
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"Metrics cannot be changed, so {name} cannot be deleted")

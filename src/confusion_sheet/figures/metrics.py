"""All the figures of one matrix. The rules give what scikit-learn gives by default."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..core.counts import Cells, Floats, Ints, Mask
from . import agreement, means, rates, table, targets
from .calc import AND, IF, ISNUMBER, SUM, Calc, given, per_class, single
from .inputs import Inputs
from .steps import Steps

TOP = 10  # mistakes
# The sections whose steps stand on the tab itself, so that a comparison can fetch them.
ON_MATRIX, BESIDE_MATRIX = "matrix", "hidden"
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

    ranges = steps.under(BESIDE_MATRIX)
    ranges.single("z", rates.Z_95)
    agreement.add_kappa_and_matthews(ranges, matrix)

    further = steps.under("further")
    rates.add_wilson_range(further, table.ACCURACY, "single")
    rates.add_wilson_range(further, table.RECALL, "per_class")
    rates.add_wilson_range(further, table.PRECISION, "per_class")
    rates.add_baseline(further, matrix)
    means.add_weighted_means(further, matrix)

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
        for ending in "verdict", "items_needed":
            if name.endswith(ending):
                return self.on_target(name.removesuffix(f"_{ending}"), ending)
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

    def items_behind(self, figure: table.Figure) -> Calc:
        """Those of the figure's own kind, such as the positive ones for a miss rate."""
        return rates.fraction(self.steps, figure)[1] if figure.items else self.steps["total"]

    @cached_property
    @np.errstate(all="ignore")
    def target_steps(self) -> Steps:
        """A row for each figure that can have a target, as in book/workings/targets.py."""
        figures = table.TARGETED.values()
        rows = [
            (getattr(self, each.key), *self.ends(each.key), self.items_behind(each).value)
            for each in figures
        ]
        value, low, high, items = (
            given(f"[@judged:{number}]", column)
            for number, column in enumerate(np.transpose(rows), 1)
        )
        target = per_class("target", [self.targets.get(each.key, np.nan) for each in figures])
        sign = per_class("sign", [each.sign for each in figures])
        is_a_share = per_class("is_a_share", [bool(each.items) for each in figures])

        steps = Steps()
        inputs = {"target": target, "sign": sign, "value": value, "low": low, "high": high}
        for key, each in inputs.items():
            steps.take(key, each)
        with_target = steps.only_if(ISNUMBER(target))
        standing = targets.standing(target, sign, value, low, high)
        standing = with_target.per_class("standing", standing)
        verdict = with_target.per_class("verdict", targets.verdict(standing))

        needed = IF(
            is_a_share,
            targets.items_for_a_rate(value, target, self.steps["z"]),
            targets.items_for_a_range(items, value, low, high, target),
        )
        is_open = AND(verdict.equals(0), ISNUMBER(low))
        more = targets.more_items(needed, items, value, target)
        steps.only_if(is_open).per_class("items_needed", more)
        return steps

    def on_target(self, key: str, step: str) -> float:
        """One of the `target_steps` of a figure."""
        if key not in self.targets:
            return np.nan
        value = self.target_steps[step].value[list(table.TARGETED).index(key)]
        return np.nan if np.isnan(value) else int(value)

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

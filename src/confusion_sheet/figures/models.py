"""Each later model against the first, and whether its gaps could be chance."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..core.counts import Ints
from . import differences, paired, table, targets
from .calc import (
    AND,
    IF,
    ISNUMBER,
    NA,
    SUM,
    Calc,
    all_tabs,
    first_true,
    given,
    in_block,
    per_class_and_tab,
    per_tab,
)
from .differences import (
    BETTER,
    CHANCE,
    LEVEL,
    WORSE,
    ClassCounts,
    Ends,
    Score,
    TabInputs,
    arms,
    square_and_add,
)
from .metrics import Metrics
from .steps import Steps
from .table import ACCURACY, ERROR_RATES, MACRO_F1, Figure

JUDGED = table.JUDGED
Range = Callable[[Calc], Ends]  # of a gap, for some z


class Pair(NamedTuple):
    """Items that only this model got right, and that only the first did."""

    fixed: int
    broken: int


class Tallies(NamedTuple):
    """What a model and the first did alike."""

    both_right: Ints  # for each class
    both_wrong_as: Ints
    both_missed: float  # NaN if it is not known for these positive classes
    both_false_alarms: float


@np.errstate(all="ignore")
def compare(
    models: Sequence[Metrics], pairs: Sequence[Pair | None], tallies: Sequence[Tallies | None]
) -> Steps:
    return _Models(models, pairs, tallies).steps


class _Models:
    def __init__(
        self,
        models: Sequence[Metrics],
        pairs: Sequence[Pair | None],
        tallies: Sequence[Tallies | None],
    ) -> None:
        steps = self.steps = Steps("contrasts")
        self.tabs = TabInputs(steps, models)
        differences.add_own_figures(steps, self.tabs)
        self._take_pairs(pairs)
        self._take_tallies(tallies, len(models[0].class_names))
        self.first_classes = self._first_classes()

        has_items = self.tabs.items.value > 0
        is_compared = (np.arange(len(models)) > 0) & has_items & has_items[0]
        self.compared = steps.take("compared", per_tab("compared", is_compared))
        self.later_models = steps.single("later_models", SUM(all_tabs(self.compared)))
        self.strict_z = steps.single("strict_z", differences.strict_z(self.later_models))

        self._add_accuracy()
        for figure in ERROR_RATES:
            self._add_error_rate(figure)
        self._add_macro_f1()
        self._add_classes()

    def _take_pairs(self, pairs: Sequence[Pair | None]) -> None:
        for key in Pair._fields:
            values = [getattr(pair, key) if pair else np.nan for pair in pairs]
            self.steps.take(f"tab_{key}", per_tab(key, values))

    def _take_tallies(self, tallies: Sequence[Tallies | None], size: int) -> None:
        steps = self.steps
        is_known = [each is not None for each in tallies]
        self.has_tallies = steps.take("has_tallies", per_tab("has_tallies", is_known))
        nothing = Tallies(np.zeros(size, np.int64), np.zeros(size, np.int64), np.nan, np.nan)
        rights, wrongs, misses, alarms = zip(*(each or nothing for each in tallies), strict=True)
        self.alike = paired.Agreement(
            steps.take("both_right", per_class_and_tab("both_right", np.transpose(rights))),
            steps.take("both_wrong_as", per_class_and_tab("both_wrong_as", np.transpose(wrongs))),
        )
        for figure, values in zip(ERROR_RATES, (misses, alarms), strict=True):
            steps.take(f"{figure.key}_stored", per_tab(f"{figure.key}_stored", values))

    def _first_classes(self) -> ClassCounts:
        columns = []
        for name, block in self.tabs.classes._asdict().items():
            row = block.formula.replace(":{tab}", "")
            column = given(f"INDEX({row},1,[base])", block.value[:, :1])
            columns.append(self.steps.per_class(f"first_class_{name}", column))
        return ClassCounts(*columns)

    def _first(self, key: str) -> Calc:
        """The first model's value of what each tab has as its own."""
        own = self.steps[f"own_{key}"]
        of_first = given(f"INDEX({all_tabs(own).formula},[base])", own.value[0])
        return self.steps.single(f"first_{key}", of_first)

    def _scores(self, figure: Figure) -> tuple[Score, Score]:
        first = Score(self._first(f"{figure.key}_hits"), self._first(f"{figure.key}_items"))
        return differences.own_score(self.steps, figure), first

    def _add_verdict(self, condition: Calc, figure: Figure, ends: Range, items: Calc) -> None:
        """The verdict allows for the number of models, so its range is the stricter one."""
        steps = self.steps.only_if(condition)
        differences.add_ends(steps, figure.difference, ends(steps["tab_z"]))
        low, high = differences.add_ends(steps, f"{figure.key}_strict", ends(self.strict_z))
        verdict = figure.sign * differences.side((low, high))
        verdict = steps.per_tab(figure.difference_verdict, verdict)

        gap = steps[figure.difference]
        needed = targets.items_for_a_range(items, gap, low, high, 0)
        more = targets.more_items(needed, items, gap, 0)
        steps.only_if(verdict.equals(CHANCE)).per_tab(f"{figure.difference}_items_needed", more)

    def _add_accuracy(self) -> None:
        steps = self.steps.only_if(self.compared)
        own, first = self._scores(ACCURACY)
        fixed, broken = steps["tab_fixed"], steps["tab_broken"]
        steps.take("pair_fits", paired.fits(own, first, fixed, broken))
        is_paired = ISNUMBER(fixed)
        phi = steps.per_tab("phi", IF(is_paired, paired.likeness(own, first, fixed, broken), 0))
        steps.per_tab("tab_p", IF(is_paired, paired.mid_p_mcnemar(fixed, broken), NA))
        gap = differences.add_difference(steps, ACCURACY, own.rate, self._first("accuracy"))

        def ends(z: Calc) -> Ends:
            return square_and_add(gap, arms(own, z), arms(first, z), phi)

        self._add_verdict(self.compared, ACCURACY, ends, own.items)

    def _add_error_rate(self, figure: Figure) -> None:
        key = figure.key
        own, first = self._scores(figure)
        compared = IF(self.compared, (own.items > 0) * (first.items > 0), 0)
        compared = self.steps.per_tab(f"{key}_compared", compared)
        steps = self.steps.only_if(compared)
        gap = differences.add_difference(steps, figure, own.rate, self._first(key))
        both = steps.per_tab(f"{key}_both", IF(self.has_tallies, self._both_err(figure), NA))
        centre, error = paired.rate_gap(own, first, both)

        def ends(z: Calc) -> Ends:
            by_item = paired.around(gap, centre, z * error)
            by_counts = square_and_add(gap, arms(own, z), arms(first, z))
            return _either(ISNUMBER(both), by_item, by_counts)

        self._add_verdict(compared, figure, ends, own.items)

    def _both_err(self, figure: Figure) -> Calc:
        """The items that both models missed, or that both raised a false alarm on.

        If either side is a single class, the classes' tallies say so, whichever are positive.
        """
        tabs, alike = self.tabs, self.alike
        negative = tabs.is_named * (1 - tabs.positive)
        is_miss = figure is ERROR_RATES[0]
        source, answer = (tabs.positive, negative) if is_miss else (negative, tabs.positive)
        own = tabs.classes
        both_wrong = own.actual - own.right - self.first_classes.right + alike.both_right
        cases = [
            (SUM(source).equals(1), SUM(source, both_wrong)),
            (SUM(answer).equals(1), SUM(answer, alike.both_wrong_as)),
        ]
        return first_true(cases, self.steps[f"{figure.key}_stored"])

    def _add_macro_f1(self) -> None:
        tabs = self.tabs
        steps = self.steps.only_if(self.compared)
        own, own_low, own_high = (steps[f"own_{key}"] for key in ("macro_f1", *MACRO_F1.ends))
        first, first_low, first_high = map(self._first, ("macro_f1", *MACRO_F1.ends))
        has_both = AND(self.compared, ISNUMBER(own), ISNUMBER(first))
        gap = differences.add_difference(steps.only_if(has_both), MACRO_F1, own, first)

        use = tabs.is_named * (1 - tabs.left_out)
        absent = SUM(use, (tabs.classes.actual * self.first_classes.actual).equals(0))
        is_ranged = AND(has_both, ISNUMBER(own_low), ISNUMBER(first_low), absent.equals(0))
        is_ranged = self.steps.per_tab("macro_f1_compared", 1 * is_ranged)
        is_paired = self.steps.per_tab("macro_f1_paired", is_ranged * self.has_tallies)
        centre, error = paired.macro_f1_gap(
            self.steps, is_paired, tabs.classes, self.first_classes, self.alike, use
        )
        centre = steps.only_if(is_paired).per_tab("macro_f1_centre", centre)
        error = steps.only_if(is_paired).per_tab("macro_f1_error", error)

        def ends(z: Calc) -> Ends:
            stretch = z / steps["tab_z"]
            own_arms = stretch * (own - own_low), stretch * (own_high - own)
            first_arms = stretch * (first - first_low), stretch * (first_high - first)
            by_counts = square_and_add(gap, own_arms, first_arms)
            return _either(is_paired, paired.around(gap, centre, z * error), by_counts)

        self._add_verdict(is_ranged, MACRO_F1, ends, tabs.items)

    def _add_classes(self) -> None:
        """A verdict on each class's recall allows for the number of classes too."""
        steps, classes = self.steps, self.tabs.classes
        differences.add_class_figures(steps, self.tabs, self.first_classes)
        other_items = SUM((classes.actual - self.first_classes.actual) ** 2) > 0
        steps.per_tab("has_other_items", self.compared * other_items)

        comparisons = steps.single("class_comparisons", self.later_models * SUM(self.tabs.is_named))
        z = steps.single("class_z", differences.strict_z(comparisons))
        own, first = classes.scores()["recall"], self.first_classes.scores()["recall"]
        by_counts = differences.side(
            square_and_add(own.rate - first.rate, arms(own, z), arms(first, z))
        )
        fixed, broken = own.hits - self.alike.both_right, first.hits - self.alike.both_right
        is_clear = paired.mid_p_mcnemar(fixed, broken) * comparisons < LEVEL
        by_item = IF(is_clear, IF(fixed > broken, BETTER, WORSE), CHANCE)

        is_judged = in_block(self.compared) * own.items * first.items > 0
        verdict = IF(in_block(self.has_tallies), by_item, by_counts)
        steps.only_if(is_judged).per_class_and_tab(table.CLASS_VERDICTS, verdict)


def _either(is_paired: Calc, by_item: Ends, by_counts: Ends) -> Ends:
    return IF(is_paired, by_item[0], by_counts[0]), IF(is_paired, by_item[1], by_counts[1])

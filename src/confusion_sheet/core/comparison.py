"""Several matrices with the same classes: groups, which add up, or models, which never do."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from types import MappingProxyType
from typing import Any, Literal, Self, Unpack

import numpy as np

from ..errors import ConfusionSheetError, option, quoted
from . import contrasts, splitting
from .aims import Aims, applied, check_keywords
from .arrays import Labels, encoded_labels
from .contrasts import Contrast, Pair
from .grades import check_order
from .labels import as_text, check_text
from .matrix import ConfusionMatrix, added, check_aims_agree, common_classes
from .options import Options
from .origin import Origin
from .pairs import Case, Pairs, check_labels, classify, count_pairs, given_classes, truth_spellings
from .questions import Questions
from .relabelling import Ignore, Relabelling, Rename
from .splitting import Items, Placer

Kind = Literal["groups", "models"]


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Comparison:
    """Named matrices, in order. Groups hold different items; models judge the same items.

    Each `tab_` attribute has one entry for each matrix, which is NaN where it is undefined.
    """

    kind: Kind
    tabs: Mapping[str, ConfusionMatrix]
    pairs: Mapping[str, Pair]
    origin: Origin
    options: Options

    def __init__(
        self,
        kind: Kind,
        tabs: Mapping[Any, ConfusionMatrix],
        *,
        pairs: Mapping[Any, tuple[int, int]] | None = None,
        ordered: bool = False,
        origin: Origin | None = None,
        options: Options | None = None,
        **aims: Unpack[Aims],
    ) -> None:
        """`pairs` gives, for a later model, how many items only it got right and how many only the
        first did.
        """
        if kind not in ("groups", "models"):
            raise ConfusionSheetError(f'kind must be "groups" or "models", not {quoted(kind)}.')
        parts = list(tabs.values())
        if not parts or not all(isinstance(part, ConfusionMatrix) for part in parts):
            raise ConfusionSheetError(
                "a comparison needs a dict of names, each with its ConfusionMatrix."
            )
        if options is None:
            check_aims_agree(parts, aims)
        classes, in_order = common_classes(parts)
        options = (options or Options.merged([part.options for part in parts])).without_log()
        options = applied(options, classes, **aims)
        origin = origin or Origin.merged([part.origin for part in parts])
        if ordered and not in_order and origin.found_order:
            check_order(classes)
        ordered = ordered or in_order
        if ordered:
            origin = replace(origin, found_order=False)
        aligned = [
            part.under(classes).replace(ordered=ordered, options=options, log=()) for part in parts
        ]
        vars(self).update(
            kind=kind,
            tabs=MappingProxyType(dict(zip(checked_tab_names(tabs), aligned, strict=True))),
            pairs=MappingProxyType(
                {as_text(name): Pair(*pair) for name, pair in (pairs or {}).items()}
            ),
            origin=origin,
            options=options,
        )
        self._check_pairs()

    @classmethod
    def from_predictions(
        cls,
        actual: Iterable[object],
        predicted: Iterable[object] | Mapping[Any, Iterable[object]],
        *,
        by: Iterable[object] | None = None,
        classes: Iterable[object] | None = None,
        case: Case = None,
        ordered: bool = False,
        ignore: Ignore = None,
        rename: Rename = None,
        as_is: bool = False,
        **aims: Unpack[Aims],
    ) -> Self:
        """Models, from a dict of each one's predictions; or groups, from predictions and each
        item's group.
        """
        if isinstance(predicted, Mapping) == (by is not None) or (
            isinstance(predicted, Mapping) and not predicted
        ):
            raise ConfusionSheetError(
                "give either a dict of each model's predictions, or one sequence of them and by=."
            )
        check_keywords(aims)
        relabelling, questions = Relabelling(rename, ignore), Questions(as_is)
        truth = encoded_labels(actual, "actual")
        models = predicted if isinstance(predicted, Mapping) else {"": predicted}
        answers = [encoded_labels(each, "predicted") for each in models.values()]
        counted = [count_pairs(truth, each, relabelling)[0] for each in answers]
        pooled, listed = Pairs.added(counted), given_classes(classes)
        spellings = truth_spellings(pooled, listed, relabelling)
        with questions.raised():
            for pairs in counted if classes is None else ():
                check_labels(pairs.respelt(spellings), questions)
            names, _ = classify(
                pooled.respelt(spellings), classes=listed, case=case, ordered=ordered
            )

        place = Placer(names, case, relabelling, spellings)
        sizes, truths = np.ones(len(truth[1])), place.actual(truth)
        for each in answers:  # an item that is ignored leaves every model
            truths[place.each(each) < 0] = -1
        origin = Origin(ignored=int((truths < 0).sum()), found_order=classes is None)
        items = dict(
            zip(models, (Items(truths, place.each(each), sizes) for each in answers), strict=True)
        )
        if by is not None:
            groups = splitting.by_group(items[""], _groups_of(by, len(sizes)))
            tabs = {
                name: ConfusionMatrix(names, cells)
                for name, cells in splitting.merged(groups).items()
            }
            return cls("groups", tabs, ordered=ordered, origin=origin, **aims)
        first, *later = items
        found = {name: splitting.pair(items[name], items[first].predicted) for name in later}
        tabs = {name: ConfusionMatrix(names, each.cells()) for name, each in items.items()}
        return cls("models", tabs, pairs=found, ordered=ordered, origin=origin, **aims)

    def _check_pairs(self) -> None:
        for name, pair in self.pairs.items():
            if self.kind != "models" or name not in self.tab_names[1:]:
                raise ConfusionSheetError(
                    f"{quoted(name)} is not a model after the first. Leave out its pair."
                )
            if not contrasts.fits(
                pair, contrasts.score(self.tabs[name].metrics), contrasts.score(self._first.metrics)
            ):
                raise ConfusionSheetError(
                    f"{quoted(name)} cannot have {pair.fixed:,} items fixed and {pair.broken:,} "
                    "broken, given its "
                    f"counts and those of {quoted(self.tab_names[0])}. "
                    "Correct the two numbers, or clear them."
                )

    def replace(self, **changes: Any) -> Self:
        """A copy with some of the constructor's arguments changed."""
        kept = {
            key: getattr(self, key)
            for key in ("kind", "tabs", "pairs", "ordered", "origin", "options")
        }
        if as_text(next(iter(changes.get("tabs", self.tabs)), "")) != self.tab_names[0]:
            kept["pairs"] = None  # they were counted against the old first model
        return type(self)(**(kept | changes))

    def under(self, classes: list[str] | None) -> Self:
        """The same counts under the classes that the user listed, if any."""
        if classes is None:
            return self
        tabs = {name: matrix.under(classes) for name, matrix in self.tabs.items()}
        return self.replace(tabs=tabs, origin=replace(self.origin, found_order=False))

    def relabelled(self, relabelling: Relabelling) -> Self:
        """A pair is kept only if no item became right or was dropped."""
        tabs = {
            name: matrix.replace(origin=None).relabelled(relabelling)
            for name, matrix in self.tabs.items()
        }
        same = all(
            contrasts.score(tabs[name].metrics) == contrasts.score(old.metrics)
            for name, old in self.tabs.items()
        )
        if self.kind == "models":
            check_same_items_ignored(tabs)
        ignored = (sum if self.kind == "groups" else max)(
            matrix.origin.ignored for matrix in tabs.values()
        )
        origin = replace(self.origin, ignored=self.origin.ignored + ignored)
        return type(self)(self.kind, tabs, pairs=self.pairs if same else None, origin=origin)

    @property
    def _first(self) -> ConfusionMatrix:
        return next(iter(self.tabs.values()))

    @property
    def class_names(self) -> tuple[str, ...]:
        return self._first.class_names

    @property
    def ordered(self) -> bool:
        return self._first.ordered

    @cached_property
    def combined(self) -> ConfusionMatrix:
        """The total of the groups."""
        if self.kind == "models":
            raise ConfusionSheetError(
                "models judge the same items, so they have no total. Take one of the tabs."
            )
        return added(list(self.tabs.values())).replace(origin=self.origin, options=self.options)

    @cached_property
    def contrasts(self) -> tuple[Contrast | None, ...]:
        if self.kind == "groups":
            return tuple(contrasts.of_groups([matrix.metrics for matrix in self.tabs.values()]))
        scores = [contrasts.score(matrix.metrics) for matrix in self.tabs.values()]
        return tuple(contrasts.of_models(scores, [self.pairs.get(name) for name in self.tabs]))

    def _each(self, figure: Callable[[Contrast], float]) -> tuple[float, ...]:
        return tuple(figure(each) if each else np.nan for each in self.contrasts)

    @property
    def tab_names(self) -> tuple[str, ...]:
        return tuple(self.tabs)

    @property
    def tab_total(self) -> tuple[int, ...]:
        return tuple(matrix.total for matrix in self.tabs.values())

    @property
    def tab_accuracy(self) -> tuple[float, ...]:
        return tuple(matrix.metrics.accuracy for matrix in self.tabs.values())

    @property
    def tab_macro_f1(self) -> tuple[float, ...]:
        return tuple(matrix.metrics.macro_f1 for matrix in self.tabs.values())

    @property
    def tab_difference(self) -> tuple[float, ...]:
        return self._each(lambda each: each.difference)

    @property
    def tab_difference_low(self) -> tuple[float, ...]:
        return self._each(lambda each: each.range.low)

    @property
    def tab_difference_high(self) -> tuple[float, ...]:
        return self._each(lambda each: each.range.high)

    @property
    def tab_fixed(self) -> tuple[float, ...]:
        return tuple(self.pairs[name].fixed if name in self.pairs else np.nan for name in self.tabs)

    @property
    def tab_broken(self) -> tuple[float, ...]:
        return tuple(
            self.pairs[name].broken if name in self.pairs else np.nan for name in self.tabs
        )

    @property
    def tab_p(self) -> tuple[float, ...]:
        return self._each(lambda each: each.p)

    @property
    def tab_verdict(self) -> tuple[float, ...]:
        return self._each(lambda each: each.verdict)

    def __reduce__(self) -> tuple[Callable[[], Self], tuple[()]]:
        """The read-only views of its dicts cannot be pickled."""
        rest = {"pairs": dict(self.pairs), "origin": self.origin, "options": self.options}
        return partial(type(self), self.kind, dict(self.tabs), **rest), ()  # type: ignore[arg-type]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Comparison):
            return False
        return (self.kind, list(self.tabs.items()), self.pairs) == (
            other.kind,
            list(other.tabs.items()),
            other.pairs,
        )

    def __repr__(self) -> str:
        return (
            f"<Comparison of {len(self.tabs):,} {self.kind} and {len(self.class_names):,} classes>"
        )

    def __str__(self) -> str:
        from ..show import table

        return table.of(self)

    def _repr_html_(self) -> str:
        from ..show import html

        return html.of_comparison(self)


Subject = ConfusionMatrix | Comparison  # what a workbook or a report is about


def check_same_items_ignored(models: Mapping[str, ConfusionMatrix]) -> None:
    """Counts do not say which items a model left unanswered, so those cannot leave the other models
    too.
    """
    filled = [matrix for matrix in models.values() if matrix.total]
    classes, _ = common_classes(filled)
    totals = {tuple(matrix.aligned(classes).metrics.actual_totals) for matrix in filled}
    if len(totals) > 1 and len({matrix.origin.ignored for matrix in filled}) > 1:
        raise ConfusionSheetError(
            f"{option('ignore')} takes other items from each model, "
            "which flatters the one that loses its mistakes. "
            f"Keep that answer, and leave it out of the means with {option('not_averaged')}."
        )


def checked_tab_names(values: Iterable[object]) -> list[str]:
    """One may be blank, as a group's value may."""
    names: dict[str, None] = {}
    for name in map(as_text, values):
        check_text(name, f"the name {quoted(name)}")
        if name in names:
            raise ConfusionSheetError(
                f"the name {quoted(name)} is repeated. Give each group or model its own."
            )
        names[name] = None
    return list(names)


def _groups_of(by: Iterable[object], items: int) -> Labels:
    groups = encoded_labels(by, "group")
    if len(groups[1]) != items:
        raise ConfusionSheetError(
            f"there are {items:,} items but {len(groups[1]):,} in by=. Give each item's group."
        )
    return groups

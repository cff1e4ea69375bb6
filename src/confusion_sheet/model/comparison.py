"""Several matrices with the same classes: groups, which add up, or models, which never do."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from math import isnan, nan
from types import MappingProxyType
from typing import Any, Literal, Self, Unpack

from ..core.classes import Case, Classes, ClassRules
from ..core.grades import check_order
from ..core.in_memory import count_labels
from ..core.items import FIRST, ItemTable
from ..core.labels import as_text, check_text
from ..core.origin import Origin
from ..core.questions import Questions
from ..core.relabelling import Ignore, Relabelling, Rename
from ..errors import ConfusionSheetError, option, quoted
from ..figures import groups, models, table, trend
from ..figures.metrics import Metrics
from ..figures.models import Pair
from ..figures.steps import Steps
from .matrix import NO_ITEMS, ConfusionMatrix, added, check_settings_agree, common_classes
from .overlap import Overlap
from .records import Record, records
from .settings import Keywords, Settings

Kind = Literal["groups", "models"]
_CONTRASTS = frozenset(table.contrasts())


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Comparison:
    """Named matrices, in order. Groups hold different items; models judge the same items.

    Each `tab_` attribute has one entry for each matrix, which is NaN where it is undefined.
    """

    kind: Kind
    tabs: Mapping[str, ConfusionMatrix]
    pairs: Mapping[str, Pair]
    overlaps: Mapping[str, Overlap]
    groups: Mapping[str, "Comparison"]  # of each model, if the items have groups too
    items: ItemTable  # the rows of its log, if it has one
    origin: Origin
    options: Settings

    def __init__(
        self,
        kind: Kind,
        tabs: Mapping[Any, ConfusionMatrix],
        *,
        pairs: Mapping[Any, tuple[int, int]] | None = None,
        overlaps: Mapping[Any, Overlap] | None = None,
        groups: Mapping[str, "Comparison"] | None = None,
        items: ItemTable = NO_ITEMS,
        ordered: bool = False,
        origin: Origin | None = None,
        options: Settings | None = None,
        **keywords: Unpack[Keywords],
    ) -> None:
        """`pairs` gives the items that only a later model got right, and only the first."""
        changes = Settings.of_keywords(keywords)
        parts = list(tabs.values())
        if kind not in ("groups", "models"):
            raise ConfusionSheetError(f'kind must be "groups" or "models", not {quoted(kind)}.')
        if not parts or not all(isinstance(part, ConfusionMatrix) for part in parts):
            raise ConfusionSheetError(
                "a comparison needs a dict of names, each with its ConfusionMatrix."
            )
        if options is None:
            check_settings_agree(parts, changes)
            options = Settings.merged([part.options for part in parts]).without_log()
        classes, parts_are_ordered = common_classes(parts)
        settings = options.updated(changes).for_classes(classes)
        of_parts = settings.without_log()
        if not items and any(part.total for part in parts):
            settings = of_parts

        origin = origin or Origin.merged([part.origin for part in parts])
        if ordered and origin.found_order and not parts_are_ordered:
            check_order(classes)
        ordered = ordered or parts_are_ordered
        if ordered:
            origin = replace(origin, found_order=False)

        aligned = {}
        for name, part in zip(checked_tab_names(tabs), parts, strict=True):
            own_origin = replace(part.origin, found_order=False)
            cells = part.cells_under(classes)
            aligned[name] = ConfusionMatrix(
                classes, cells, ordered=ordered, origin=own_origin, options=of_parts
            )
        own_pairs = {as_text(name): Pair(*pair) for name, pair in (pairs or {}).items()}
        own_overlaps = {
            as_text(name): overlap
            for name, overlap in (overlaps or {}).items()
            if own_pairs.get(as_text(name)) == overlap.pair
        }
        vars(self).update(
            kind=kind,
            tabs=MappingProxyType(aligned),
            pairs=MappingProxyType(own_pairs),
            overlaps=MappingProxyType(own_overlaps),
            groups=MappingProxyType(
                {
                    name: own.under(classes).replace(ordered=ordered, options=of_parts)
                    for name, own in (groups or {}).items()
                }
            ),
            items=items,
            origin=origin,
            options=settings,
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
        other: object = None,
        as_is: bool = False,
        **keywords: Unpack[Keywords],
    ) -> Self:
        """Models from a dict of each one's predictions, or groups from each item's group."""
        settings = Settings.of_keywords(keywords)
        rules = ClassRules(Relabelling(rename, ignore), classes, case, ordered, other)
        questions = Questions(as_is)
        if by is not None and not isinstance(predicted, Mapping):
            found, _, parts, origin = count_labels(actual, [predicted], by, rules, questions)
            comparison = cls.of_parts("groups", parts, found, origin)
        elif by is None and isinstance(predicted, Mapping) and predicted:
            answers = list(predicted.values())
            found, tables, _, origin = count_labels(actual, answers, None, rules, questions)
            parts = dict(zip(predicted, tables, strict=True))
            comparison = cls.of_parts("models", parts, found, origin)
        else:
            raise ConfusionSheetError(
                "give either a dict of each model's predictions, or one sequence of them and by=."
            )
        settings = settings.also_not_averaged(rules.left_out(found.names))
        return comparison.replace(ordered=ordered, options=settings)

    @classmethod
    def of_parts(
        cls, kind: Kind, parts: Mapping[Any, ItemTable], classes: Classes, origin: Origin
    ) -> Self:
        """Models are paired if their tables come from `ItemTable.by_model`."""
        tabs, overlaps = {}, {}
        for name, items in parts.items():
            tabs[name] = ConfusionMatrix(classes.names, classes.cells(items))
            if FIRST in items and kind == "models" and items:
                overlaps[name] = Overlap.of_items(items, classes)
        pairs = {name: overlap.pair for name, overlap in overlaps.items()}
        return cls(kind, tabs, pairs=pairs, overlaps=overlaps, origin=origin)

    def _check_pairs(self) -> None:
        for name, pair in self.pairs.items():
            if self.adds_up or name not in self.tab_names[1:]:
                raise ConfusionSheetError(
                    f"{quoted(name)} is not a model after the first. Leave out its pair."
                )
            if name in self.overlaps:  # it was counted, and this check takes every figure
                continue
            if not self.figure("pair_fits")[self.tab_names.index(name)]:
                raise ConfusionSheetError(
                    f"{quoted(name)} cannot have {pair.fixed:,} items fixed and "
                    f"{pair.broken:,} broken, "
                    f"given its counts and those of {quoted(self.tab_names[0])}. "
                    "Correct the two numbers, or clear them."
                )

    def replace(self, **changes: Any) -> Self:
        """A copy with some of the constructor's arguments changed."""
        kept = self._arguments()
        if "tabs" in changes:
            tabs = {as_text(name): matrix for name, matrix in changes["tabs"].items()}
            first = self.tab_names[0]
            if next(iter(tabs), "") != first:
                kept["pairs"] = None  # they were counted against the old first model
            unchanged = {name for name, matrix in self.tabs.items() if tabs.get(name) == matrix}
            if unchanged != tabs.keys() or unchanged != self.tabs.keys():
                kept |= {"groups": None, "items": NO_ITEMS}
            kept["overlaps"] = {
                name: each for name, each in self.overlaps.items() if {name, first} <= unchanged
            }
        return type(self)(**(kept | changes))

    def _arguments(self) -> dict[str, Any]:
        plain = "kind", "ordered", "items", "origin", "options"
        views = "tabs", "pairs", "overlaps", "groups"
        arguments = {key: getattr(self, key) for key in plain}
        return arguments | {key: dict(getattr(self, key)) for key in views}

    def with_settings(self, changes: Settings) -> Self:
        return self.replace(options=self.options.updated(changes)) if changes.chosen else self

    def under(self, classes: Sequence[str] | None) -> Self:
        """The same counts under the classes that the user listed, if any."""
        if classes is None:
            return self
        tabs = {name: matrix.under(classes) for name, matrix in self.tabs.items()}
        origin = replace(self.origin, found_order=False)
        changes: dict[str, Any] = {"tabs": tabs, "origin": origin}
        return type(self)(**self._arguments() | changes)

    def relabelled(self, relabelling: Relabelling) -> Self:
        """The pairs are kept only if no item became right or was dropped."""
        tabs, pairs = {}, self.pairs
        for name, old in self.tabs.items():
            new = tabs[name] = old.replace(origin=None).relabelled(relabelling)
            if (new.total, new.metrics.correct) != (old.total, old.metrics.correct):
                pairs = {}
        if not self.adds_up:
            check_same_items_ignored(tabs)
        ignored = self._over_tabs([matrix.origin.ignored for matrix in tabs.values()])
        origin = replace(self.origin, ignored=self.origin.ignored + ignored)
        overlaps = {}
        if len(new.class_names) == len(self.class_names):  # none was merged
            overlaps = {key: each.renamed(relabelling.name) for key, each in self.overlaps.items()}
        return type(self)(self.kind, tabs, pairs=pairs, overlaps=overlaps, origin=origin)

    @property
    def adds_up(self) -> bool:
        return self.kind == "groups"

    def _over_tabs(self, items: Sequence[int]) -> int:
        return sum(items) if self.adds_up else max(items)

    @property
    def different_items(self) -> int:
        return self._over_tabs(self.tab_total)

    @property
    def class_names(self) -> tuple[str, ...]:
        return next(iter(self.tabs.values())).class_names

    @property
    def ordered(self) -> bool:
        return next(iter(self.tabs.values())).ordered

    @cached_property
    def combined(self) -> ConfusionMatrix:
        """The total of the groups."""
        if not self.adds_up:
            raise ConfusionSheetError(
                "models judge the same items, so they have no total. Take one of the tabs."
            )
        total = added(list(self.tabs.values()))
        return total.replace(origin=self.origin, options=self.options.without_log())

    @property
    def records(self) -> list[Record]:
        """Every column of each row of its log."""
        return records(self.items, self.options)

    @property
    def judged(self) -> tuple[table.Figure, ...]:
        """The figures on which its tabs can get a verdict."""
        return groups.JUDGED if self.adds_up else models.JUDGED

    @cached_property
    def steps(self) -> Steps:
        return self.steps_from([matrix.metrics for matrix in self.tabs.values()])

    def steps_from(self, metrics: Sequence[Metrics]) -> Steps:
        """From its tabs' figures, which in a workbook may have spare slots."""
        if self.adds_up:
            return trend.added_to(groups.compare(metrics))
        pairs = [self.pairs.get(name) for name in self.tabs]
        tallies = []
        for overlap in map(self.overlaps.get, self.tabs):
            slots = metrics[0].class_names
            tallies.append(overlap.tallies(slots, self.options.positive) if overlap else None)
        return models.compare(metrics, pairs, tallies)

    def figure(self, key: str) -> tuple[Any, ...]:
        """A step of the comparison, for each tab."""
        return tuple(self.steps[key].value.T.tolist())

    def __getattr__(self, name: str) -> tuple[Any, ...]:
        if name not in _CONTRASTS:
            raise AttributeError(f"Comparison has no attribute called {name!r}")
        if name == table.CLASS_VERDICTS:
            unjudged = [[nan] * len(self.class_names)] * len(self.tabs)
            by_tab = self.figure(name) if name in self.steps else unjudged
            return tuple(tuple(map(_whole, own)) for own in by_tab)
        values = self.figure(name) if name in self.steps else (nan,) * len(self.tabs)
        is_whole = name.endswith(("verdict", "needed", "fixed", "broken"))
        return tuple(map(_whole, values)) if is_whole else values

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *_CONTRASTS})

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
    def tab_kappa(self) -> tuple[float, ...]:
        return tuple(matrix.metrics.kappa for matrix in self.tabs.values())

    def __reduce__(self) -> tuple[Callable[[], Self], tuple[()]]:
        """The read-only views of its dicts cannot be pickled."""
        return partial(type(self), **self._arguments()), ()

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Comparison)
            and (self.kind, self.pairs, self.overlaps) == (other.kind, other.pairs, other.overlaps)
            and self.groups == other.groups
            and list(self.tabs.items()) == list(other.tabs.items())
        )

    def __repr__(self) -> str:
        return (
            f"<Comparison of {len(self.tabs):,} {self.kind} and {len(self.class_names):,} classes>"
        )

    def __str__(self) -> str:
        from ..show import terminal

        return terminal.of(self)

    def _repr_html_(self) -> str:
        from ..show import html

        return html.of_comparison(self)


Subject = ConfusionMatrix | Comparison  # what a workbook or a report is about


def _whole(number: float) -> float:
    return number if isnan(number) else int(number)


def check_same_items_ignored(tabs: Mapping[str, ConfusionMatrix]) -> None:
    """Counts do not say which items a model left unanswered, so the others cannot lose them too."""
    filled = [matrix for matrix in tabs.values() if matrix.total]
    classes, _ = common_classes(filled)
    totals = {tuple(matrix.under(classes).metrics.actual_totals) for matrix in filled}
    if len(totals) > 1 and len({matrix.origin.ignored for matrix in filled}) > 1:
        raise ConfusionSheetError(
            f"{option('ignore')} takes other items from each model, "
            "which flatters the one that loses its "
            "mistakes. "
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

"""A confusion matrix: checked names and counts that cannot change, and where they came from."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike

from ..core.arrays import checked_cells
from ..core.classes import Case, Classes, ClassRules, given_classes
from ..core.counts import Cells, Ints, Mask
from ..core.grades import check_order
from ..core.in_memory import count_labels
from ..core.items import ACTUAL, ID, NOTE, PREDICTED, ItemTable
from ..core.labels import as_text, checked_names, distinct, folded, match_key
from ..core.origin import Origin
from ..core.questions import Questions
from ..core.relabelling import Ignore, Relabelling, Rename, renaming
from ..core.truth import digit_of
from ..errors import ConfusionSheetError, listed, option, quoted
from ..figures.metrics import Metrics
from .records import Record, records
from .settings import Keywords, Settings, disagreements

Rows = Literal["actual", "predicted"] | None
LOG_COLUMNS = (ACTUAL, PREDICTED, ID, NOTE)
NO_ITEMS = ItemTable.of_rows(LOG_COLUMNS, [])


class LogRow(NamedTuple):
    """One row of a log, as a program gives and gets it."""

    actual: str
    predicted: str
    id: str = ""
    note: str = ""


@dataclass(frozen=True, init=False, eq=False, repr=False)
class ConfusionMatrix:
    """Class names and counts.

    Rows are actual classes and columns predicted; no counts means all 0.
    """

    class_names: tuple[str, ...]
    cells: Cells
    ordered: bool
    origin: Origin
    items: ItemTable  # the rows of its log, if it has one
    options: Settings

    def __init__(
        self,
        class_names: Iterable[object],
        counts: ArrayLike | Cells | None = None,
        *,
        ordered: bool = False,
        origin: Origin | None = None,
        items: ItemTable = NO_ITEMS,
        options: Settings | None = None,
        **keywords: Unpack[Keywords],
    ) -> None:
        settings = (options or Settings()).updated(Settings.of_keywords(keywords))
        names = checked_names(class_names)
        origin = origin or Origin()
        if ordered and origin.found_order:
            check_order(names)
            origin = replace(origin, found_order=False)
        if counts is None:
            counts = Cells.summed([], [])
        vars(self).update(
            class_names=names,
            cells=counts if isinstance(counts, Cells) else checked_cells(counts, names),
            ordered=ordered,
            origin=origin,
            items=items,
            options=settings.for_classes(names),
        )

    @classmethod
    def from_predictions(
        cls,
        actual: Iterable[object],
        predicted: Iterable[object],
        *,
        classes: Iterable[object] | None = None,
        case: Case = None,
        ordered: bool = False,
        ignore: Ignore = None,
        rename: Rename = None,
        other: object = None,
        as_is: bool = False,
        **keywords: Unpack[Keywords],
    ) -> Self:
        """Count one pair of labels per item, from lists, Series, or whatever numpy can read."""
        settings = Settings.of_keywords(keywords)
        rules = ClassRules(Relabelling(rename, ignore), classes, case, ordered, other)
        found, (items,), _, origin = count_labels(
            actual, [predicted], None, rules, Questions(as_is)
        )
        settings = settings.also_not_averaged(rules.left_out(found.names))
        return cls(
            found.names, found.cells(items), ordered=ordered, origin=origin, options=settings
        )

    @classmethod
    def from_frame(
        cls,
        frame: Any,
        *,
        rows: Rows = None,
        classes: Iterable[object] | None = None,
        ordered: bool = False,
        ignore: Ignore = None,
        rename: Rename = None,
        as_is: bool = False,
        **keywords: Unpack[Keywords],
    ) -> Self:
        """Read a pandas crosstab or a polars pivot by its labels.

        The names of its axes, or `rows`, say which way round it is.
        """
        from ..read.frames import read_frame  # a frame is read by the rules for a table in a file

        settings = Settings.of_keywords(keywords)
        matrix = read_frame(frame, rows, Relabelling(rename, ignore), Questions(as_is))
        matrix = matrix.under(given_classes(classes))
        return cls(
            matrix.class_names,
            matrix.cells,
            ordered=ordered,
            origin=matrix.origin,
            options=settings,
        )

    @classmethod
    def from_log(cls, class_names: Iterable[object], rows: Iterable[Iterable[object]]) -> Self:
        """Count rows of actual, predicted and optionally ID and note, and keep them for a log."""
        classes = Classes(checked_names(class_names))
        log = [_log_row(row, number) for number, row in enumerate(rows, 1)]
        for number, row in enumerate(log, 1):
            for label in row.actual, row.predicted:
                if label and classes.index(label) < 0:
                    raise ConfusionSheetError(
                        f"log row {number}: {quoted(label)} is not a class name. "
                        "Correct it, or add the class."
                    )
        items = ItemTable.of_rows(LOG_COLUMNS, log)
        return cls(
            classes.names, classes.cells(items), items=items, options=Settings(log_rows=len(log))
        )

    @cached_property
    def metrics(self) -> Metrics:
        return self.metrics_under(self.class_names)

    def metrics_under(self, slots: Sequence[str]) -> Metrics:
        """`slots` are its classes, and then blanks for those that a workbook has to spare."""
        return Metrics(
            slots,
            self.cells,
            positive=self.options.positive,
            not_averaged=self.options.not_averaged,
            targets=dict(self.options.targets),
        )

    @property
    def counts(self) -> Ints:
        return self.metrics.counts

    @property
    def total(self) -> int:
        return int(self.cells.values.sum())

    @property
    def log(self) -> tuple[LogRow, ...]:
        first_note = next(iter(self.items.notes), NOTE)
        return tuple(LogRow(*row) for row in self.items.rows(*LOG_COLUMNS[:-1], first_note))

    @property
    def records(self) -> list[Record]:
        """Every column of each row of its log."""
        return records(self.items, self.options)

    @cached_property
    def unfinished(self) -> Mask:
        """For each row of its log, whether it was begun but lacks a label."""
        return self.items.is_unfinished

    def replace(self, **changes: Any) -> Self:
        """A copy with some of the constructor's arguments changed."""
        kept = {
            key: getattr(self, key)
            for key in ("class_names", "ordered", "origin", "items", "options")
        }
        kept["counts"] = self.cells
        return type(self)(**(kept | changes))

    def with_settings(self, changes: Settings) -> Self:
        return self.replace(options=self.options.updated(changes)) if changes.chosen else self

    def transposed(self) -> Self:
        """Actual and predicted change places."""
        rows, columns, values = self.cells
        items = self.items.with_columns(
            {ACTUAL: self.items[PREDICTED], PREDICTED: self.items[ACTUAL]}
        )
        return self.replace(counts=Cells.summed(columns, rows, values), items=items)

    def cells_under(self, class_names: Sequence[str]) -> Cells:
        """The counts under these classes, in this order. They must include the matrix's own."""
        if tuple(class_names) == self.class_names:
            return self.cells
        return self.cells.moved(list(map(Classes(class_names).index, self.class_names)))

    def under(self, classes: Sequence[str] | None) -> Self:
        """The same counts under the classes that the user listed, if any."""
        if classes is None:
            return self
        known = Classes(classes)
        if outside := [name for name in self.class_names if known.index(name) < 0]:
            raise ConfusionSheetError(
                f"not among the classes given: {listed(outside)}. "
                f"Add them to {option('classes')}, or correct the names with {option('rename')}."
            )
        origin = replace(self.origin, found_order=False)
        return self.replace(class_names=classes, counts=self.cells_under(classes), origin=origin)

    def relabelled(self, relabelling: Relabelling) -> Self:
        """Renamed, and without the classes ignored, whose items the origin then counts."""
        new_names = {name: relabelling.name(name) for name in self.class_names}
        kept = [name for name in new_names.values() if not relabelling.drops(name)]
        items = relabelling.of_log(self.items)
        if self.items:
            # Naming the blank answer finishes some rows, and may bring a class.
            classes = Classes(distinct([*kept, *filter(None, sorted(items[PREDICTED].used()))]))
            cells = classes.cells(items)
            ignored = len(self.items) - len(items)
        else:
            classes = Classes(distinct(kept))
            rows = [classes.index(relabelling.actual(name)) for name in self.class_names]
            cells = self.cells.moved(rows, list(map(classes.index, new_names.values())))
            ignored = self.total - int(cells.values.sum())
        return self.replace(
            class_names=classes.names,
            counts=cells,
            items=items,
            origin=replace(self.origin, ignored=self.origin.ignored + ignored),
            options=self.options.renamed(new_names, classes.names),
        )

    def __add__(self, other: "ConfusionMatrix") -> "ConfusionMatrix":
        if not isinstance(other, ConfusionMatrix):
            return NotImplemented
        check_settings_agree([self, other], Settings())
        return added([self, other])

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, ConfusionMatrix)
            and (self.class_names, self.ordered) == (other.class_names, other.ordered)
            and all(map(np.array_equal, self.cells, other.cells))
        )

    def __repr__(self) -> str:
        return f"<ConfusionMatrix of {len(self.class_names):,} classes and {self.total:,} items>"

    def __str__(self) -> str:
        from ..show import terminal

        return terminal.of(self)

    def _repr_html_(self) -> str:
        from ..show import html

        return html.of_matrix(self)


def common_classes(parts: Sequence[ConfusionMatrix]) -> tuple[list[str], bool]:
    """Every class of several matrices, and whether they agree on one order of them all."""
    names = distinct(name for part in parts for name in part.class_names)
    scales = [part.class_names for part in parts if part.ordered]
    longest = Classes(max(scales, key=len, default=()))
    if len(longest.names) < len(names):
        return names, False
    for scale in scales:
        places = list(map(longest.index, scale))
        if places != sorted(places):
            return names, False
    return sorted(names, key=longest.index), True


def added(parts: Sequence[ConfusionMatrix], places: Sequence[object] = ()) -> ConfusionMatrix:
    """The total, by class name. `places` names the parts in errors."""
    names, ordered = common_classes(parts)
    _check_spelt_alike(parts, names, places or [f"matrix {i + 1}" for i in range(len(parts))])
    origin = Origin.merged([part.origin for part in parts])
    return ConfusionMatrix(
        names,
        Cells.added([part.cells_under(names) for part in parts]),
        ordered=ordered,
        origin=replace(origin, found_order=False) if ordered else origin,
        items=ItemTable.stacked([part.items for part in parts]),
        options=Settings.merged([part.options for part in parts]),
    )


def check_settings_agree(parts: Sequence[ConfusionMatrix], changes: Settings) -> None:
    found = list(disagreements([(part.class_names, part.options) for part in parts], changes))
    if found:
        raise ConfusionSheetError(" Also, ".join(found))


def _check_spelt_alike(
    parts: Sequence[ConfusionMatrix], names: list[str], places: Sequence[object]
) -> None:
    """OK in one matrix and ok in another would split a class in two, as would True and 1."""
    keys = [set(map(match_key, part.class_names)) for part in parts]

    def place_of(key: str) -> object:
        return next(place for place, own in zip(places, keys, strict=True) if key in own)

    first: dict[str, str] = {}
    for key in map(match_key, names):
        twin = first.setdefault(digit_of(key) or folded(key), key)
        if any(key in own and twin in own for own in keys):
            continue  # a matrix that has both shows that they are two
        raise ConfusionSheetError(
            f"{place_of(key)}: "
            f"has the class {quoted(key)}, but {place_of(twin)} has {quoted(twin)}. "
            f"If they are one class, read them with {renaming(key, twin)}; "
            "if they are two, name both in one of the matrices."
        )


def _log_row(row: Iterable[object], number: int) -> LogRow:
    is_ordered = isinstance(row, Iterable) and not isinstance(row, Mapping | Set)
    cells = list(map(as_text, row)) if is_ordered else []
    if not 2 <= len(cells) <= len(LogRow._fields):
        raise ConfusionSheetError(
            f"log row {number} is {quoted(row)}. Give a tuple: actual, predicted, ID and note."
        )
    return LogRow(*cells)

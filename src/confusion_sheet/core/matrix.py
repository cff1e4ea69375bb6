"""A confusion matrix: validated names and counts that cannot change, and where they came from."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike

from ..errors import ConfusionSheetError, listed, option, quoted
from .aims import Aims, applied, check_keywords, disagreements, with_marks_renamed
from .arrays import checked_cells, encoded_labels
from .counts import Cells, Ints
from .grades import check_order
from .labels import as_text, checked_names, folded, match_key
from .metrics import Metrics
from .options import Options
from .origin import Origin
from .pairs import Case, check_labels, classify, count_pairs, given_classes, truth_spellings
from .questions import Questions
from .relabelling import Ignore, Relabelling, Rename, renaming
from .truth import digit_of

Rows = Literal["actual", "predicted"] | None


class LogRow(NamedTuple):
    """One row of a log."""

    actual: str
    predicted: str
    id: str = ""
    note: str = ""

    @property
    def unfinished(self) -> bool:
        return any(self[:3]) and not all(self[:2])


@dataclass(frozen=True, init=False, eq=False, repr=False)
class ConfusionMatrix:
    """Class names and counts.

    Rows are actual classes and columns predicted; no counts means all zero.
    """

    class_names: tuple[str, ...]
    cells: Cells
    ordered: bool
    origin: Origin
    log: tuple[LogRow, ...]
    options: Options

    def __init__(
        self,
        class_names: Iterable[object],
        counts: ArrayLike | Cells | None = None,
        *,
        ordered: bool = False,
        origin: Origin | None = None,
        log: Iterable[LogRow] = (),
        options: Options | None = None,
        **aims: Unpack[Aims],
    ) -> None:
        names = checked_names(class_names)
        if ordered and origin and origin.found_order:
            check_order(names)
            origin = replace(origin, found_order=False)
        if counts is None:
            counts = Cells.summed([], [])
        cells = counts if isinstance(counts, Cells) else checked_cells(counts, names)
        vars(self).update(class_names=names, cells=cells, ordered=ordered)
        vars(self).update(
            origin=origin or Origin(),
            log=tuple(log),
            options=applied(options or Options(), names, **aims),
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
        as_is: bool = False,
        **aims: Unpack[Aims],
    ) -> Self:
        """Count one pair of labels per item, from lists, Series, or anything that numpy can read."""
        labels = encoded_labels(actual, "actual"), encoded_labels(predicted, "predicted")
        check_keywords(aims)
        relabelling, given = Relabelling(rename, ignore), given_classes(classes)
        pairs, ignored = count_pairs(*labels, relabelling)
        pairs = pairs.respelt(truth_spellings(pairs, given, relabelling))
        questions = Questions(as_is)
        with questions.raised():
            if classes is None:
                check_labels(pairs, questions)
            names, cells = classify(pairs, classes=given, case=case, ordered=ordered)
        return cls(
            names,
            cells,
            ordered=ordered,
            origin=Origin(ignored=ignored, found_order=classes is None),
            **aims,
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
        **aims: Unpack[Aims],
    ) -> Self:
        """Read a pandas crosstab or a polars pivot by its labels.

        The names of its axes, or `rows`, say which way.
        """
        from ..read.frames import read_frame  # a frame is read by the rules for a table in a file

        check_keywords(aims)
        matrix = read_frame(frame, rows, Relabelling(rename, ignore), Questions(as_is))
        matrix = matrix.under(given_classes(classes))
        return cls(matrix.class_names, matrix.cells, ordered=ordered, origin=matrix.origin, **aims)

    @classmethod
    def from_log(cls, class_names: Iterable[object], rows: Iterable[Iterable[object]]) -> Self:
        """Count rows of actual, predicted and optionally ID and note, and keep them for a log
        sheet.
        """
        names = checked_names(class_names)
        position = {match_key(name): index for index, name in enumerate(names)}
        log = tuple(_log_row(row, number) for number, row in enumerate(rows, 1))
        for number, row in enumerate(log, 1):
            for label in row[:2]:
                if label and match_key(label) not in position:
                    raise ConfusionSheetError(
                        f"log row {number}: {quoted(label)} is not a class name. "
                        "Correct it, or add the class."
                    )
        finished = [row for row in log if row.actual and row.predicted]
        cells = Cells.summed(
            *([position[match_key(row[side])] for row in finished] for side in (0, 1))
        )
        return cls(names, cells, log=log, options=Options(log_rows=len(log)))

    @cached_property
    def metrics(self) -> Metrics:
        return Metrics(self.class_names, self.cells, self.options)

    @property
    def counts(self) -> Ints:
        return self.metrics.counts

    @property
    def total(self) -> int:
        return int(self.cells.values.sum())

    def replace(self, **changes: Any) -> Self:
        """A copy with some of the constructor's arguments changed."""
        kept = {
            key: getattr(self, key)
            for key in ("class_names", "ordered", "origin", "log", "options")
        }
        kept["counts"] = self.cells
        return type(self)(**(kept | changes))

    def transposed(self) -> Self:
        """Actual and predicted change places."""
        rows, columns, values = self.cells
        log = [row._replace(actual=row.predicted, predicted=row.actual) for row in self.log]
        return self.replace(counts=Cells.summed(columns, rows, values), log=log)

    def aligned(self, class_names: Sequence[str]) -> Self:
        """The same counts under these classes, in this order.

        They must include the matrix's own.
        """
        if tuple(class_names) == self.class_names:
            return self
        position = {match_key(name): index for index, name in enumerate(class_names)}
        cells = self.cells.moved([position[match_key(name)] for name in self.class_names])
        return self.replace(class_names=class_names, counts=cells)

    def under(self, classes: list[str] | None) -> Self:
        """The same counts under the classes that the user listed, if any."""
        if classes is None:
            return self
        known = set(map(match_key, checked_names(classes)))
        if outside := [name for name in self.class_names if match_key(name) not in known]:
            raise ConfusionSheetError(
                f"not among the classes given: {listed(outside)}. "
                f"Add them to {option('classes')}, or correct the names with {option('rename')}."
            )
        return self.replace(origin=replace(self.origin, found_order=False)).aligned(classes)

    def relabelled(self, relabelling: Relabelling) -> Self:
        """Renamed, and without the classes ignored, whose items the origin then counts."""
        names = list(map(relabelling.name, self.class_names))
        classes = _distinct(name for name in names if not relabelling.drops(name))
        log = []
        for row in self.log:
            labels = (
                [relabelling.actual(row.actual), relabelling.name(row.predicted)]
                if any(row[:2])
                else []
            )
            if not any(map(relabelling.drops, labels)):
                log.append(LogRow(*labels, *row[len(labels) :]))
        if self.log:  # naming the blank label finishes some rows, and may bring a class
            classes = _distinct([*classes, *(label for row in log for label in row[:2] if label)])
            cells = self.from_log(classes, log).cells
            ignored = len(self.log) - len(log)
        else:
            position = {match_key(name): index for index, name in enumerate(classes)}
            actual = map(relabelling.actual, self.class_names)
            rows, columns = (
                [position.get(match_key(name), -1) for name in side] for side in (actual, names)
            )
            cells = self.cells.moved(rows, columns)
            ignored = self.total - int(cells.values.sum())
        origin = replace(self.origin, ignored=self.origin.ignored + ignored)
        options = with_marks_renamed(
            self.options, dict(zip(self.class_names, names, strict=True)), classes
        )
        return self.replace(
            class_names=classes, counts=cells, log=log, origin=origin, options=options
        )

    def __add__(self, other: "ConfusionMatrix") -> "ConfusionMatrix":
        if not isinstance(other, ConfusionMatrix):
            return NotImplemented
        check_aims_agree([self, other], {})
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
        from ..show import table

        return table.of(self)

    def _repr_html_(self) -> str:
        from ..show import html

        return html.of_matrix(self)


def common_classes(parts: Sequence[ConfusionMatrix]) -> tuple[list[str], bool]:
    """Every class of several matrices, and whether they agree on one order of them all."""
    names = {
        match_key(name): name
        for name in _distinct(name for part in parts for name in part.class_names)
    }
    scales = [[match_key(name) for name in part.class_names] for part in parts if part.ordered]
    longest = max(scales, key=len, default=[])
    step = {key: index for index, key in enumerate(longest)}
    if len(longest) == len(names) and all(
        scale == sorted(scale, key=step.__getitem__) for scale in scales
    ):
        return [names[key] for key in longest], True
    return list(names.values()), False


def added(parts: Sequence[ConfusionMatrix], places: Sequence[object] = ()) -> ConfusionMatrix:
    """The total, by class name. `places` names the parts in errors."""
    names, ordered = common_classes(parts)
    _check_spelt_alike(
        parts, names, places or [f"matrix {number + 1}" for number in range(len(parts))]
    )
    aligned = [part.aligned(names).cells for part in parts]
    origin = Origin.merged([part.origin for part in parts])
    return ConfusionMatrix(
        names,
        Cells.added(aligned),
        ordered=ordered,
        origin=replace(origin, found_order=False) if ordered else origin,
        log=[row for part in parts for row in part.log],
        options=Options.merged([part.options for part in parts]),
    )


def check_aims_agree(parts: Sequence[ConfusionMatrix], given: Aims) -> None:
    if found := list(disagreements([(part.class_names, part.options) for part in parts], given)):
        raise ConfusionSheetError(" Also, ".join(found))


def _check_spelt_alike(
    parts: Sequence[ConfusionMatrix], names: list[str], places: Sequence[object]
) -> None:
    """OK in one matrix and ok in another would split a class in two, as would True and 1, unless
    one has both.
    """
    keys = [set(map(match_key, part.class_names)) for part in parts]
    first: dict[str, str] = {}
    for key in map(match_key, names):
        twin = first.setdefault(digit_of(key) or folded(key), key)
        if not any({key, twin} <= own for own in keys):
            here, there = ([name in own for own in keys].index(True) for name in (key, twin))
            raise ConfusionSheetError(
                f"{places[here]}: has the class {quoted(key)}, "
                f"but {places[there]} has {quoted(twin)}. If they are "
                f"one class, read them with {renaming(key, twin)}; "
                "if they are two, name both in one of the matrices."
            )


def _log_row(row: Iterable[object], number: int) -> LogRow:
    cells = (
        []
        if isinstance(row, Mapping | Set) or not isinstance(row, Iterable)
        else list(map(as_text, row))
    )
    if not 2 <= len(cells) <= len(LogRow._fields):
        raise ConfusionSheetError(
            f"log row {number} is {quoted(row)}. Give a tuple: actual, predicted, ID and note."
        )
    return LogRow(*cells)


def _distinct(names: Iterable[str]) -> list[str]:
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(match_key(name), name)
    return list(first.values())

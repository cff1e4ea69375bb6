"""Reads lists of items: one row for each, or one for each pair of labels with its count."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Literal, Unpack, overload

from ..core.classes import Case, Classes, ClassRules, pool, respelt
from ..core.items import ACTUAL, GROUP, PREDICTED, ItemTable
from ..core.label_checks import doubt_labels
from ..core.origin import Origin
from ..errors import ConfusionSheetError, option
from ..model.comparison import Comparison, Subject
from ..model.matrix import ConfusionMatrix
from ..model.settings import Settings
from . import repeats, several
from .items import log
from .items.columns import NO_COUNT, Wanted
from .items.counting import CountedFile, check_classes, count_file
from .reading import Answers, Reading
from .sources import files
from .sources.files import Path


class ItemOptions(Answers, total=False):
    actual: str | None
    count: str | None
    classes: Iterable[object] | None
    case: Case
    ordered: bool
    log: int | None
    id: str | None
    note: str | None
    progress: Callable[[int], None]


@overload
def read_predictions(
    *paths: Path,
    predicted: str | None = None,
    by: None = None,
    by_file: Literal[False] = False,
    **options: Unpack[ItemOptions],
) -> ConfusionMatrix: ...
@overload
def read_predictions(
    *paths: Path,
    predicted: str | Sequence[str] | None = None,
    by: str | None = None,
    by_file: bool = False,
    **options: Unpack[ItemOptions],
) -> Comparison: ...
def read_predictions(
    *paths: Path,
    predicted: str | Sequence[str] | None = None,
    by: str | None = None,
    by_file: bool = False,
    **options: Unpack[ItemOptions],
) -> ConfusionMatrix | Comparison:
    """Count the items in CSV, TSV, JSON Lines, xlsx, ods or Parquet files.

    Text may be gzipped, and "-" is stdin. `actual`, `predicted`, `count` and `by` name columns.
    Several `predicted` are models, and `by` or `by_file` makes groups. `log` keeps the items for a
    log of so many rows, with the columns `id` and `note`. `notify` is given a line on what was read
    from each file, and `progress` the number of its rows read so far.
    """
    files.check_distinct(paths)
    models = [predicted] if predicted is None or isinstance(predicted, str) else list(predicted)
    if sum([len(models) > 1, by is not None, by_file]) > 1:
        raise ConfusionSheetError(
            f"a workbook compares one thing: groups by a column ({option('by')}), groups by file "
            f"({option('by_file')}), or models (several {option('predicted')}). "
            "Keep one, and make a workbook for each."
        )
    wanted = Wanted(
        actual=options.pop("actual", None),
        predicted=models[0] if models else None,
        count=options.pop("count", None),
        later=tuple(map(str, models[1:])),
        by=by,
        id=options.pop("id", None),
        note=options.pop("note", None),
    )
    log_rows = options.pop("log", None) or 0
    _check_log(wanted, log_rows, by_file)
    listed = options.pop("classes", None)
    case = options.pop("case", None)
    ordered = options.pop("ordered", False)
    progress = options.pop("progress", lambda rows: None)
    reading = Reading(**options)  # type: ignore[misc]  # the rest are popped
    rules = ClassRules(reading.relabelling, listed, case, ordered)

    with ExitStack() as stack:
        with reading.questions.raised():
            counted = []
            for path in paths:
                file = stack.enter_context(files.opened(path))
                counted.append(count_file(file, wanted, reading, progress))
            reading.note_unmet()
            repeats.doubt_repeats([(each.name, each.origin) for each in counted], reading.questions)
            found = _Found(counted, rules, reading)
            subject = found.subject(by_file=by_file).replace(ordered=ordered)
        if log_rows and isinstance(subject, ConfusionMatrix):
            subject = found.with_log(subject, log_rows)
    return subject.with_settings(reading.settings)


def _check_log(wanted: Wanted, rows: int, by_file: bool) -> None:
    if not rows and (wanted.id is not None or wanted.note is not None):
        raise ConfusionSheetError(
            f"{option('id')} and {option('note')} fill a log. Add {option('log')} with its rows."
        )
    if rows and (wanted.later or wanted.by is not None or by_file):
        raise ConfusionSheetError(
            f"a workbook of groups or models has no log. Drop {option('log')}."
        )
    if rows and wanted.count not in (None, NO_COUNT):
        raise ConfusionSheetError(
            f"a log has a row for each item, so it cannot take {option('count')}. Drop one."
        )


class _Found:
    """The items of all the files, and the classes that they have between them."""

    def __init__(self, counted: list[CountedFile], rules: ClassRules, reading: Reading) -> None:
        self.files = counted
        self.reading = reading
        answers = pool(tally.items for file in counted for tally in file.tallies)
        self.spellings = rules.spellings(answers)
        answers = respelt(answers, self.spellings)
        if rules.given is None:  # a list of the classes vouches for them, and refuses all others
            for file in counted:
                check_classes(file, self.spellings, reading)
            doubt_labels(answers, reading.questions, self._place_of)
        self.classes: Classes = rules.classes(answers, self._place_of)
        origin = Origin.merged([file.origin for file in counted])
        self.origin = replace(origin, found_order=rules.given is None)

    def _place_of(self, label: str) -> str:
        """As the start of a message."""
        for file in self.files:
            for tally in file.tallies:
                if label in tally.items[ACTUAL].used() | tally.items[PREDICTED].used():
                    row = tally.file.row_holding(label)
                    return f"{file.name}: {row}: " if row else f"{file.name}: "
        return f"{self.files[0].name}: "

    def _items(self, files: Sequence[CountedFile], model: int = 0) -> ItemTable:
        tables = [file.tallies[model].items for file in files]
        return respelt(ItemTable.stacked(tables), self.spellings)

    def _matrix(self, files: Sequence[CountedFile]) -> ConfusionMatrix:
        return ConfusionMatrix(self.classes.names, self.classes.cells(self._items(files)))

    def subject(self, *, by_file: bool) -> Subject:
        models = self.files[0].tallies
        if len(models) > 1:
            tables = {each.heading: self._items(self.files, i) for i, each in enumerate(models)}
            return Comparison.of_models(tables, self.classes, self.origin)
        if GROUP in models[0].items:
            return Comparison.of_groups(self._items(self.files), self.classes, self.origin)
        if by_file:
            names = several.file_names([file.name for file in self.files], self.reading)
            tabs = {
                name: self._matrix([file]) for name, file in zip(names, self.files, strict=True)
            }
            return Comparison("groups", tabs, origin=self.origin)
        return self._matrix(self.files).replace(origin=self.origin)

    def with_log(self, matrix: ConfusionMatrix, rows: int) -> ConfusionMatrix:
        log.check_room(matrix, rows)
        opened = [file.tallies[0].file for file in self.files]
        items = log.read_log(opened, self.classes, self.reading.relabelling, self.spellings)
        return log.with_log(matrix, items).replace(options=Settings(log_rows=rows))

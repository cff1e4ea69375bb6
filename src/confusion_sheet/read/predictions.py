"""Reads lists of items: one row for each, or one for each pair of labels with its count."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Literal, Unpack, overload

from ..core import splitting
from ..core.comparison import Comparison
from ..core.contrasts import Pair
from ..core.counts import Cells
from ..core.label_checks import doubt_labels
from ..core.matrix import ConfusionMatrix
from ..core.origin import Origin
from ..core.pairs import Case, Pairs, classify, given_classes, truth_spellings
from ..core.splitting import Placer
from ..errors import ConfusionSheetError, option
from . import repeats, several
from .items import log
from .items.columns import NO_COUNT, Wanted
from .items.part import Part, check_classes, read_part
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
    """Count the items in CSV, TSV, JSON Lines, xlsx, ods or Parquet files. Text may be gzipped, and
    "-" is stdin.

    `actual`, `predicted`, `count` and `by` name columns. Several `predicted` are models, and `by`
    or `by_file` makes groups. `log` keeps the items for a log of so many rows, with the columns
    `id` and `note`. `notify` is given a line on what was read from each file, and `progress` the
    number of its rows read so far.
    """
    files.check_distinct(paths)
    models: list[str | None] = (
        [predicted] if predicted is None or isinstance(predicted, str) else [*predicted] or [None]
    )
    if sum([len(models) > 1, by is not None, by_file]) > 1:
        raise ConfusionSheetError(
            f"a workbook compares one thing: groups by a column ({option('by')}), groups by file "
            f"({option('by_file')}), or models (several {option('predicted')}). "
            "Keep one, and make a workbook for each."
        )
    wanted = Wanted(
        actual=options.pop("actual", None),
        predicted=models[0],
        count=options.pop("count", None),
        later=tuple(map(str, models[1:])),
        by=by,
        id=options.pop("id", None),
        note=options.pop("note", None),
    )
    log_rows = options.pop("log", None) or 0
    _check_log(wanted, log_rows, by_file)
    classes = given_classes(options.pop("classes", None))
    case, ordered = options.pop("case", None), options.pop("ordered", False)
    progress = options.pop("progress", lambda rows: None)
    reading = Reading(**options)  # type: ignore[misc]  # the rest are popped

    with ExitStack() as stack:
        with reading.questions.raised():
            parts = [
                read_part(stack.enter_context(files.opened(path)), wanted, reading, progress)
                for path in paths
            ]
            reading.note_unmet()
            repeats.doubt_repeats([(part.name, part.origin) for part in parts], reading.questions)
            pooled = Pairs.added([each.tally.pairs for part in parts for each in part.answers])
            spellings = truth_spellings(pooled, classes, reading.relabelling)
            matrix = _classified(
                parts, pooled.respelt(spellings), spellings, reading, classes, case, ordered
            )
        place = Placer(matrix.class_names, case, reading.relabelling, spellings)
        if log_rows:
            matrix = log.logged(
                matrix,
                [part.answers[0].listing for part in parts],
                log_rows,
                place,
                reading.relabelling,
            )
    if wanted.later:
        return _models(parts, matrix, place).replace(**reading.aims)
    if by is not None or by_file:
        return _groups(parts, matrix, place, reading).replace(**reading.aims)
    return matrix.replace(**reading.aims)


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


def _classified(
    parts: list[Part],
    pairs: Pairs,
    spellings: dict[str, str],
    reading: Reading,
    classes: list[str] | None,
    case: Case,
    ordered: bool,
) -> ConfusionMatrix:
    """All the answers of all the files together, which settles the classes."""
    answers = [(part.name, each) for part in parts for each in part.answers]

    def where(label: str) -> str:
        name, found = next(
            (each for each in answers if label in each[1].tally.pairs.labels), answers[0]
        )
        return "".join(f"{each}: " for each in (name, found.listing.row_holding(label)) if each)

    if classes is None:  # a list of the classes vouches for them, and refuses every other label
        for part in parts:
            check_classes(part, spellings, reading)
        doubt_labels(pairs.sides(), pairs.real_answers(), reading.questions, where)
    names, cells = classify(pairs, classes=classes, case=case, ordered=ordered, where=where)
    origin = replace(Origin.merged([part.origin for part in parts]), found_order=classes is None)
    return ConfusionMatrix(names, cells, ordered=ordered, origin=origin)


def _groups(
    parts: list[Part], total: ConfusionMatrix, place: Placer, reading: Reading
) -> Comparison:
    every = [part.answers[0] for part in parts]
    if every[0].listing.columns.by is None:
        names = several.file_names([part.name for part in parts], reading)
        groups = {name: each.items(place).cells() for name, each in zip(names, every, strict=True)}
    else:
        groups = splitting.merged(group for each in every for group in each.by_group(place))
    tabs = {name: total.replace(counts=cells, origin=None) for name, cells in groups.items()}
    return Comparison("groups", tabs, origin=total.origin)


def _models(parts: list[Part], pooled: ConfusionMatrix, place: Placer) -> Comparison:
    tabs, pairs = {}, {}
    for number, name in enumerate(answers.heading for answers in parts[0].answers):
        own = [part.answers[number] for part in parts]
        items = [each.items(place) for each in own]
        tabs[name] = pooled.replace(
            counts=Cells.added([each.cells() for each in items]), origin=None
        )
        if number == 0:
            continue
        firsts = (
            place.each(each.labels(part.answers[0].listing.columns.predicted))
            for each, part in zip(own, parts, strict=True)
        )
        found = list(map(splitting.pair, items, firsts))
        pairs[name] = Pair(sum(each.fixed for each in found), sum(each.broken for each in found))
    return Comparison("models", tabs, pairs=pairs, origin=pooled.origin)

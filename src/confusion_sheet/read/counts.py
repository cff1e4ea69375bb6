"""Reads count matrices, ours and other tools'."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal, Unpack, overload

from ..core.classes import given_classes
from ..core.origin import Source
from ..errors import ConfusionSheetError, items, listed, option, quoted
from ..model import logs
from ..model.comparison import Comparison, Subject
from ..model.matrix import ConfusionMatrix, Rows
from ..model.settings import CLASS_LISTS, Settings
from . import adding, repeats, several
from .orientation import check_rows, oriented, side_of_rows
from .own import workbook
from .reading import Answers, Reading
from .sources import delimited, files, printed
from .sources.files import File, Path, Sheet
from .table import axes, table
from .table.table import Table


@overload
def read_counts(
    *paths: Path,
    rows: Rows = None,
    classes: Iterable[object] | None = None,
    by_file: Literal[False] = False,
    models: None = None,
    **answers: Unpack[Answers],
) -> ConfusionMatrix: ...
@overload
def read_counts(
    *paths: Path,
    rows: Rows = None,
    classes: Iterable[object] | None = None,
    by_file: bool = False,
    models: Sequence[str] | None = None,
    **answers: Unpack[Answers],
) -> Comparison: ...
def read_counts(
    *paths: Path,
    rows: Rows = None,
    classes: Iterable[object] | None = None,
    by_file: bool = False,
    models: Sequence[str] | None = None,
    **answers: Unpack[Answers],
) -> Subject:
    """Read a matrix from each CSV, TSV, xlsx or ods file, and add them by class name.

    `rows` says what the files' rows are, and `classes` lists every class in order. `by_file` keeps
    the files apart as groups, and `models` as models of those names. `notify` is given a line on
    what was read from each file.
    """
    subject = read_subject(paths, rows, classes, by_file, models, Reading(**answers))
    return subject if by_file or models is not None else _as_one(files.shown(paths[0]), subject)


def read_comparison(path: Path, **answers: Unpack[Answers]) -> Comparison:
    """Read every tab of a workbook of groups or models."""
    subject = read_subject([path], None, None, False, None, Reading(**answers))
    if not isinstance(subject, Comparison):
        raise ConfusionSheetError(
            f"{files.shown(path)}: holds one matrix, not a comparison. Use read_counts."
        )
    return subject


def read_subject(
    paths: Sequence[Path],
    rows: Rows,
    classes: Iterable[object] | None,
    by_file: bool,
    models: Sequence[str] | None,
    reading: Reading,
) -> Subject:
    """As read_counts, but a workbook of groups or models that is given alone keeps its tabs."""
    check_rows(rows)
    files.check_distinct(paths)
    if by_file and models is not None:
        raise ConfusionSheetError(
            f"files are either groups ({option('by_file')}) or {option('models')}. Keep one."
        )
    with reading.questions.raised():
        found = [
            _read_file(path, rows, reading, alone=len(paths) == 1, by_tab=by_file) for path in paths
        ]
        reading.note_unmet()
        subject = found[0][1]
        if len(found) > 1 or models is not None or not isinstance(subject, Comparison):
            parts = [(name, _as_one(name, each)) for name, each in found]
            _note_lost_logs([each for each in found if isinstance(each[1], Comparison)], reading)
            subject = _together(parts, by_file, models, reading)
    if classes is not None:  # they are named now, and not to be found in a log
        subject = subject.with_settings(Settings.of(log_classes=0))
    return subject.under(given_classes(classes)).with_settings(reading.settings)


def _together(
    parts: several.Parts, by_file: bool, models: Sequence[str] | None, reading: Reading
) -> Subject:
    if models is None and not by_file:
        return adding.total(parts, reading)
    _note_lost_logs(parts, reading)
    if models is None:
        return several.of_groups(parts, reading)
    return several.of_models(parts, models, reading)


def _note_lost_logs(parts: Sequence[tuple[str, Subject]], reading: Reading) -> None:
    if with_logs := [name for name, part in parts if part.items]:
        reading.note(
            "The result has the counts of a log, without its rows, IDs and notes. "
            f"Keep {listed(with_logs)}."
        )


def _as_one(name: str, subject: Subject) -> ConfusionMatrix:
    if isinstance(subject, ConfusionMatrix):
        return subject
    if not subject.adds_up:
        if subject.items:
            raise ConfusionSheetError(
                f"{name}: its log has several models, which judge the same items and do not add "
                "up. Read it by itself, or in Python with read_comparison."
            )
        raise ConfusionSheetError(
            f"{name}: holds models, which judge the same items and do not add up. "
            f"Choose one with {option('sheet')}: "
            f"{listed(subject.tab_names)}."
        )
    return subject.combined


def _read_file(
    path: Path, rows: Rows, reading: Reading, *, alone: bool, by_tab: bool
) -> tuple[str, Subject]:
    """The file's name and what it holds, which stands only if `reading.questions` stays empty."""
    with (
        files.opened(path) as file,
        reading.questions.at(file.name),
        opened_sheets(file, reading) as sheets,
    ):
        name = None if file.kind == "text" else reading.sheet
        own = _own(sheets, name, reading, by_tab=by_tab and alone)
        if isinstance(own, Comparison):
            if rows == "predicted":
                raise ConfusionSheetError(f"its rows are actual classes. Drop {option('rows')}.")
            reading.note(
                f"{file.name}: "
                f"{own.kind} {listed(own.tab_names)}, with {len(own.class_names):,} classes."
            )
            if skipped := int(own.items.is_unfinished.sum()):
                reading.note(f"{file.name}: unfinished log rows, not counted: {skipped:,}.")
            source = Source(os.path.basename(file.name), skipped, "" if own.items else "actual")
            return file.name, _with_source(own, file, source)
        found = Table(own, {"actual"}, []) if own else _table(sheets, name, reading)
        may_overrule = alone and not found.matrix.items
        side = side_of_rows(found, rows, reading.questions, may_overrule=may_overrule)
        matrix = oriented(found, side, reading.relabelling, reading.questions)
    # What a format 1 workbook recorded as assumed, the user has now settled.
    earlier = [
        each._replace(rows=rows) if rows and each.rows == "assumed" else each
        for each in matrix.origin.sources
    ]
    matrix = matrix.replace(origin=replace(matrix.origin, sources=tuple(earlier)))
    skipped = int(matrix.unfinished.sum())
    source = Source(os.path.basename(file.name), skipped, "" if matrix.items else side)
    reading.note(_summary(file.name, matrix, source, found.remarks))
    return file.name, _with_source(matrix, file, source)


@contextmanager
def opened_sheets(file: File, reading: Reading) -> Iterator[list[Sheet]]:
    if file.kind == "parquet":
        raise ConfusionSheetError(
            "is a Parquet file, which is read as a list of items. Use from-predictions."
        )
    if file.kind == "text":
        with files.read_errors(), files.unpacked(file.path) as stream:
            files.check_size(stream.seek(0, os.SEEK_END))
        text = reading.text(file)
        printed.check_not_foreign(text, matrix=True)
        yield [printed.array(text) or delimited.sheet(text, reading.range, table.merit)]
    elif file.kind == "ods":
        from .sources import calamine

        yield calamine.sheets(file.path)
    else:
        from .sources import xlsx

        with xlsx.sheets(file.path) as sheets:
            yield sheets


def _own(
    sheets: list[Sheet], name: str | None, reading: Reading, *, by_tab: bool
) -> Subject | None:
    """What a workbook of ours holds. None for another's, or if a sheet that was added is chosen."""
    if not (found := workbook.find(sheets)):
        return None
    chosen = None if name is None else files.named(sheets, workbook.tab_name(found, name))[0]
    if chosen and (reading.range or not workbook.holds(found, chosen)):
        return None
    reading.check_no_range("a confusion-sheet workbook")
    own = workbook.read(found, chosen, reading, by_tab=by_tab)
    _ask_about_merged_marks(own, reading)
    own = repeats.fingerprinted(own.replace(origin=repeats.inherited(own.origin)))
    relabelled = logs.relabelled(own, reading.relabelling) if reading.relabelling else own
    if _is_paired(own) and not _is_paired(relabelled):
        reading.note(
            "The models are no longer paired, as other items are right now. "
            "Their predictions would pair them."
        )
    return relabelled


def _is_paired(subject: Subject) -> bool:
    return isinstance(subject, Comparison) and bool(subject.pairs)


def _ask_about_merged_marks(subject: Subject, reading: Reading) -> None:
    if not reading.relabelling.renames:
        return
    new_names = {name: reading.relabelling.name(name) for name in subject.class_names}
    for keyword in CLASS_LISTS:
        mixed = subject.options.mixed_classes(keyword, new_names)
        if mixed and keyword not in reading.settings.chosen:
            reading.questions.ask(
                f"{listed(mixed)} merges classes of which only some are among its "
                f"{option(keyword)} classes. "
                f"Name those anew with {option(keyword)}, "
                "or merge into the class whose choice should hold."
            )


def _table(sheets: list[Sheet], name: str | None, reading: Reading) -> Table:
    allowed = files.named(sheets, name)
    filled = [sheet for sheet in map(reading.cropped, allowed) if sheet.head]
    likely = [sheet for sheet in filled if len(filled) > 1 and axes.find(sheet.head)]
    sheet = files.only(likely or filled, "a matrix")
    with reading.questions.at(sheet.place):
        found = table.read(sheet, reading.relabelling, reading.questions)
    if len(sheets) > 1:
        found.remarks.insert(0, f"from sheet {quoted(sheet.name)}")
    origin = replace(found.matrix.origin, fingerprints=(repeats.of_rows(sheet.head),))
    return found._replace(matrix=found.matrix.replace(origin=origin))


def _with_source(subject: Subject, file: File, source: Source) -> Subject:
    origin = replace(
        subject.origin,
        sources=(*subject.origin.sources, source),
        paths=(os.path.abspath(file.path),),
    )
    return repeats.fingerprinted(subject.replace(origin=origin))


def _summary(name: str, matrix: ConfusionMatrix, source: Source, remarks: list[str]) -> str:
    said = [f"{name}: {items(matrix.total)} in {len(matrix.class_names):,} classes"]
    said += ["from its log" if matrix.items else f"rows are {source.rows}", *remarks]
    if source.skipped:
        said.append(f"unfinished log rows, not counted: {source.skipped:,}")
    if matrix.origin.ignored:
        said.append(f"ignored: {items(matrix.origin.ignored)}")
    return "; ".join(said) + "."

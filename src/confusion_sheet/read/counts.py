"""Reads count matrices, ours and other tools'."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from ..core.matrix import ConfusionMatrix, Rows
from ..core.origin import Source
from ..core.relabelling import Ignore, Rename
from ..errors import ConfusionSheetError, items, quoted
from . import adding, repeats
from .orientation import check_rows, side_of_rows
from .own import workbook
from .reading import Reading
from .sources import delimited, files, printed
from .sources.files import File, Notify, Path, Sheet
from .table import axes, table
from .table.table import Table


def read_counts(
    *paths: Path,
    rows: Rows = None,
    sheet: str | None = None,
    range: str | None = None,
    ignore: Ignore = None,
    rename: Rename = None,
    as_is: bool = False,
    encoding: str | None = None,
    lang: str | None = None,
    notify: Notify = lambda note: None,
) -> ConfusionMatrix:
    """Read a matrix from each CSV, TSV, xlsx or ods file, and add them by class name.

    `rows` says what the files' rows are. `notify` is given a line on what was read from each file.
    """
    reading = Reading(
        sheet=sheet, range=range, ignore=ignore, rename=rename, as_is=as_is, encoding=encoding, lang=lang, notify=notify
    )
    with reading.questions.raised():
        return adding.total(read_each(paths, rows, reading), reading)


def read_each(paths: Sequence[Path], rows: Rows, reading: Reading) -> list[tuple[str, ConfusionMatrix]]:
    """Each file's name and matrix. They hold only if `reading.questions` stays empty."""
    check_rows(rows)
    files.check_distinct(paths)
    parts = []
    for path in paths:
        with files.opened(path) as file, reading.questions.at(file.name), _sheets(file, reading) as sheets:
            found = _table(sheets, None if file.kind == "text" else reading.sheet, reading)
            side = side_of_rows(found, rows, reading.questions, may_overrule=len(paths) == 1 and not found.matrix.log)
        matrix = _with_source(found.matrix.transposed() if side == "predicted" else found.matrix, file, side, rows)
        reading.note(_summary(file.name, matrix, found.remarks))
        parts.append((file.name, matrix))
    reading.note_unmet()
    return parts


@contextmanager
def _sheets(file: File, reading: Reading) -> Iterator[list[Sheet]]:
    if file.kind == "parquet":
        raise ConfusionSheetError("is a Parquet file, which is read as a list of items. Use from-predictions.")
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


def _own(sheets: list[Sheet], chosen: Sheet | None, reading: Reading) -> ConfusionMatrix | None:
    """The matrix of one of our workbooks, unless this is none, or a range or a sheet of someone's own is chosen."""
    found = workbook.find(sheets)
    if found and (not chosen or (workbook.holds(found, chosen) and not reading.range)):
        return workbook.read(found, chosen, reading.questions)
    return None


def _table(sheets: list[Sheet], name: str | None, reading: Reading) -> Table:
    allowed = files.named(sheets, name)
    if own := _own(sheets, None if name is None else allowed[0], reading):
        reading.check_no_range("a confusion-sheet workbook")
        own = _fingerprinted(
            own.replace(origin=repeats.inherited(own.origin)), repeats.of_counts(own.class_names, own.cells)
        )
        return Table(own.relabelled(reading.relabelling) if reading.relabelling else own, {"actual"}, [])
    filled = [sheet for sheet in map(reading.cropped, allowed) if sheet.head]
    likely = [sheet for sheet in filled if len(filled) > 1 and axes.find(sheet.head)]
    sheet = files.only(likely or filled, "a matrix")
    with reading.questions.at(sheet.place):
        found = table.read(sheet, reading.relabelling, reading.questions)
    if len(sheets) > 1:
        found.remarks.insert(0, f"from sheet {quoted(sheet.name)}")
    return found._replace(matrix=_fingerprinted(found.matrix, repeats.of_rows(sheet.head)))


def _fingerprinted(matrix: ConfusionMatrix, fingerprint: str) -> ConfusionMatrix:
    """A matrix without items holds none of its sources' any more."""
    kept = (*matrix.origin.fingerprints, fingerprint) if matrix.total else (repeats.NOTHING,)
    return matrix.replace(origin=replace(matrix.origin, fingerprints=tuple(dict.fromkeys(kept))))


def _with_source(matrix: ConfusionMatrix, file: File, side: str, rows: Rows) -> ConfusionMatrix:
    # An assumption that a format 1 workbook recorded is no longer one, once the user has settled it.
    earlier = [each._replace(rows=rows) if rows and each.rows == "assumed" else each for each in matrix.origin.sources]
    unfinished = sum(row.unfinished for row in matrix.log)
    source = Source(os.path.basename(file.name), unfinished, "" if matrix.log else side)
    origin = replace(matrix.origin, sources=(*earlier, source), paths=(os.path.abspath(file.path),))
    return _fingerprinted(matrix.replace(origin=origin), repeats.of_counts(matrix.class_names, matrix.cells))


def _summary(name: str, matrix: ConfusionMatrix, remarks: list[str]) -> str:
    source = matrix.origin.sources[-1]
    said = [f"{name}: {items(matrix.total)} in {len(matrix.class_names):,} classes"]
    said += ["from its log" if matrix.log else f"rows are {source.rows}", *remarks]
    if source.skipped:
        said.append(f"unfinished log rows, not counted: {source.skipped:,}")
    if matrix.origin.ignored:
        said.append(f"ignored: {items(matrix.origin.ignored)}")
    return "; ".join(said) + "."

"""Reads count matrices, ours and other tools', and adds them by class name."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from ..core.matrix import ConfusionMatrix
from ..errors import ConfusionSheetError, quoted
from . import adding
from .orientation import Rows, oriented
from .own import workbook
from .sources import files
from .sources.delimited import TextFile
from .sources.files import Notify, Path, Sheet
from .table import axes, table


def read_counts(
    *paths: Path,
    rows: Rows = None,
    sheet: str | None = None,
    encoding: str | None = None,
    notify: Notify = lambda note: None,
) -> ConfusionMatrix:
    """Read a matrix from each CSV, TSV, xlsx or ods file, and add them by class name.

    `rows` says what the files' rows are. `notify` is given a line on what was read from each file.
    """
    if rows not in (None, "actual", "predicted"):
        raise ConfusionSheetError(f'rows must be "actual" or "predicted", not {quoted(rows)}.')
    files.check_distinct(paths)
    parts = []
    for path in paths:
        with files.opened(path) as kind, _sheets(path, kind, encoding, notify) as sheets:
            found = _read(sheets, None if kind == "text" else sheet)
            parts.append(oriented(found, path, rows, len(paths) > 1, notify))
    return parts[0] if len(parts) == 1 else adding.total(parts, paths, notify)


@contextmanager
def _sheets(path: Path, kind: str, encoding: str | None, notify: Notify) -> Iterator[list[Sheet]]:
    if kind == "parquet":
        raise ConfusionSheetError("is a Parquet file, which is read as a list of items. Use from-predictions.")
    if kind == "text":
        files.check_size(os.path.getsize(path))
        yield [TextFile(path, encoding, notify).sheet(table.merit)]
    elif kind == "ods":
        from .sources import calamine

        yield calamine.sheets(path)
    else:
        from .sources import xlsx

        with xlsx.sheets(path) as sheets:
            yield sheets


def _read(sheets: list[Sheet], name: str | None) -> table.Table:
    allowed, own = files.named(sheets, name), workbook.find(sheets)
    chosen = None if name is None else allowed[0]
    if own and (not chosen or workbook.holds(own, chosen)):
        return table.Table(workbook.read(own, chosen), {"actual"}, [])
    filled = [sheet for sheet in allowed if sheet.head]
    sheet = files.only([sheet for sheet in filled if len(filled) > 1 and axes.find(sheet.head)] or filled, "a matrix")
    with sheet.located():
        found = table.read(sheet)
    if len(sheets) > 1:
        found.remarks.insert(0, f"from sheet {quoted(sheet.name)}")
    return found

"""Reads count matrices, ours and other tools', and adds them by class name."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

import numpy as np

from ..core.counts import Cells
from ..core.labels import folded, match_key
from ..core.matrix import ConfusionMatrix, Origin, Source
from ..errors import ConfusionSheetError, items, listed, quoted
from .own import workbook
from .sources import files
from .sources.delimited import TextFile
from .sources.files import Notify, Path, Sheet
from .table import axes, table

Rows = Literal["actual", "predicted"] | None
_ORIENTATION = {
    "actual": "rows are actual",
    "predicted": "rows are predicted",
    "assumed": "rows ASSUMED to be actual (if they are predictions, as in R, add --rows predicted)",
}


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
            parts.append(_oriented(found, path, rows, len(paths) > 1, notify))
    return parts[0] if len(parts) == 1 else _added(parts, paths, notify)


@contextmanager
def _sheets(path: Path, kind: str, encoding: str | None, notify: Notify) -> Iterator[list[Sheet]]:
    if kind == "parquet":
        raise ConfusionSheetError("is a Parquet file, which is read as a list of items. Use from-predictions.")
    if kind == "text":
        files.check_size(os.path.getsize(path))
        yield [TextFile(path, encoding, notify).sheet(table.merit)]
    elif kind == "ods":
        from .sources import calamine as dense

        yield dense.sheets(path)
    else:
        from .sources import xlsx as sparse

        with sparse.sheets(path) as sheets:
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
    return found._replace(remarks=[f"from sheet {quoted(sheet.name)}"] * (len(sheets) > 1) + found.remarks)


def _oriented(found: table.Table, path: Path, rows: Rows, several: bool, notify: Notify) -> ConfusionMatrix:
    matrix, sides, remarks = found
    if len(sides) > 1 and not rows:
        raise ConfusionSheetError("its captions disagree on whether rows are actual or predicted. Say with --rows.")
    if rows and sides and rows not in sides:
        said = f"the file says that its {_ORIENTATION[min(sides)]}"
        if several or matrix.origin.log:
            raise ConfusionSheetError(
                f"{said}, against --rows {rows}. Drop --rows, after turning the files that need it into workbooks."
            )
        remarks = [*remarks, f"{said}, but --rows wins"]
    side: str = rows or min(sides, default="assumed")
    cells, origin = matrix.cells, matrix.origin
    if side == "predicted":
        cells = Cells.summed(cells.columns, cells.rows, cells.values)
    if unfinished := sum(row.unfinished for row in origin.log):
        remarks = [*remarks, f"unfinished log rows, not counted: {unfinished:,}"]
    read = f"{items(matrix.total)} in {len(matrix.class_names):,} classes"
    notify("; ".join([f"{path}: {read}", "from its log" if origin.log else _ORIENTATION[side], *remarks]) + ".")
    # An assumption that --rows has now settled is no longer one.
    earlier = [each._replace(rows=rows) if rows and each.rows == "assumed" else each for each in origin.sources]
    source = Source(os.path.basename(path), unfinished, "" if origin.log else side)
    origin = origin._replace(sources=(*earlier, source))
    return ConfusionMatrix(matrix.class_names, cells, ordered=matrix.ordered, origin=origin)


def _added(parts: list[ConfusionMatrix], paths: Sequence[Path], notify: Notify) -> ConfusionMatrix:
    _check_counted_once(parts, paths, notify)
    keys = [[match_key(name) for name in part.class_names] for part in parts]
    scales = [own for own, part in zip(keys, parts, strict=True) if part.ordered]
    scale = max(scales, key=len, default=[])
    names: dict[str, str] = {}
    for own, part in zip(keys, parts, strict=True):
        names |= {key: name for key, name in zip(own, part.class_names, strict=True) if key not in names}
    _check_spelt_alike(keys, paths)
    step = {key: i for i, key in enumerate(scale)}
    ordered = len(scale) == len(names) and all(own == sorted(own, key=step.__getitem__) for own in scales)
    if scales and not ordered:
        notify("The files do not agree on one order of all the classes, so the total is not ordered.")
    order = scale if ordered else list(names)
    for has, path in zip(map(set, keys), paths, strict=True):
        if lacking := [names[key] for key in order if key not in has]:
            notify(f"{path}: lacks classes that other files have: {listed(lacking, 20)}. Check their spelling.")

    position = {key: i for i, key in enumerate(order)}
    moved = [part.cells.moved([position[key] for key in own]) for own, part in zip(keys, parts, strict=True)]
    origins = [part.origin for part in parts]
    origin = Origin(
        tuple(source for each in origins for source in each.sources),
        tuple(row for each in origins for row in each.log),
        origins[0].title if len({each.title for each in origins}) == 1 else "",
        next((each.lang for each in origins if each.lang), ""),
        next((each.formulas for each in origins if each.formulas), ""),
        sum(each.log_rows for each in origins) * all(each.log_rows for each in origins),
    )
    cells = Cells.summed(*map(np.concatenate, zip(*moved, strict=True)))
    return ConfusionMatrix([names[key] for key in order], cells, ordered=ordered, origin=origin)


def _check_spelt_alike(keys: list[list[str]], paths: Sequence[Path]) -> None:
    """OK in one file and ok in another would split a class in two, unless some file has both."""
    first: dict[str, tuple[str, Path]] = {}
    for own, path in zip(keys, paths, strict=True):
        for key in own:
            twin, other = first.setdefault(folded(key), (key, path))
            if twin != key and not any(twin in each and key in each for each in keys):
                raise ConfusionSheetError(
                    f"{path}: has the class {quoted(key)}, but {other} has {quoted(twin)}. "
                    "Spell them alike if they are one class; if they are two, name both in one of the files."
                )


def _check_counted_once(parts: list[ConfusionMatrix], paths: Sequence[Path], notify: Notify) -> None:
    """A wildcard easily picks up an earlier total, or a copy."""
    filled = {path: part for path, part in zip(paths, parts, strict=True) if part.total}
    by_name = {os.path.basename(path): path for path in filled}
    first: dict[object, Path] = {}
    for path, part in filled.items():
        for source in part.origin.sources:
            if source.file in by_name and source.file != os.path.basename(path):
                raise ConfusionSheetError(
                    f"{path}: already includes counts from {by_name[source.file]}, which would count twice. "
                    "Leave one out, or rename the latter if it holds new counts."
                )
        if (twin := first.setdefault((part.class_names, *map(bytes, part.cells)), path)) != path:
            notify(f"{path}: has exactly the counts of {twin}. If it is a copy, leave it out.")

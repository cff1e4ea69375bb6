"""Reads lists of items: one row for each, or one for each pair of labels with its count."""

import os
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from ..core.codes import encode
from ..core.counts import Cells, Ints
from ..core.labels import as_label, as_text
from ..core.matrix import ConfusionMatrix
from ..core.origin import Origin, Source
from ..core.pairs import CHOOSE_COLUMNS, Case, classify, joined
from ..errors import ConfusionSheetError, items, located, quoted
from .items import batches, columns
from .items.checks import Listing, check_labels
from .items.columns import Wanted
from .numbers import Spelling
from .own import workbook
from .sources import files
from .sources.delimited import TextFile
from .sources.files import Notify, Path


def read_predictions(
    *paths: Path,
    actual: str | None = None,
    predicted: str | None = None,
    count: str | None = None,
    classes: Iterable[object] | None = None,
    case: Case = None,
    ordered: bool = False,
    sheet: str | None = None,
    encoding: str | None = None,
    notify: Notify = lambda note: None,
    progress: Callable[[int], None] = lambda rows: None,
) -> ConfusionMatrix:
    """Count the items in CSV, TSV, xlsx, ods or Parquet files.

    `actual`, `predicted` and `count` name columns. `notify` is given a line on what was read from each
    file, and `progress` the number of its rows read so far.
    """
    files.check_distinct(paths)
    labels: list[str] = []
    parts, sources, listings = [], [], []
    for path in paths:
        with files.opened(path) as kind:
            listing = _open(path, kind, Wanted(actual, predicted, count), sheet, encoding, notify)
            with listing.sheet.located():
                own, cells, skipped = _count(listing, kind, progress)
                remarks = check_labels(listing, own, cells) if classes is None else []
        headings = [quoted(listing.columns.headings[i]) for i in listing.columns.used]
        read = f"{path}: {items(int(cells.values.sum()))}; actual from {headings[0]}, predicted from {headings[1]}"
        if skipped:
            remarks.append(f"rows skipped for a blank label: {skipped:,}")
        notify("; ".join([read, *remarks]) + ".")
        parts.append((cells.rows + len(labels), cells.columns + len(labels), cells.values))
        labels += own
        sources.append(Source(os.path.basename(path), skipped))
        listings.append((path, listing, set(own)))

    def where(label: str) -> str:
        path, listing, _ = next(each for each in listings if label in each[2])
        row = listing.holding(label, listing.columns.used[:2])
        return f"{path}: {row}: " if row else f"{path}: "

    cells = Cells(*map(np.concatenate, zip(*parts, strict=True)))
    names, cells = classify(labels, cells, classes=classes, case=case, ordered=ordered, where=where)
    return ConfusionMatrix(names, cells, ordered=ordered, origin=Origin(tuple(sources)))


def _open(path: Path, kind: str, wanted: Wanted, name: str | None, encoding: str | None, notify: Notify) -> Listing:
    if kind == "text":
        file = TextFile(path, encoding, notify)
        sheets = [file.sheet(lambda head: columns.merit(head, wanted))]
    elif kind == "parquet":
        sheets = [batches.parquet_sheet(path)]
    else:
        from .sources import calamine

        sheets = files.named(calamine.sheets(path), name)
        if name is None and workbook.find(sheets):
            raise ConfusionSheetError("is a confusion-sheet workbook. Use from-counts, which reads its log too.")
        sheets = list(map(workbook.without_workings, sheets))
    filled = [sheet for sheet in sheets if sheet.head]
    sheet = files.only([each for each in filled if columns.merit(each.head, wanted)[0] == 2] or filled, "the items")
    with sheet.located():
        found = columns.choose(sheet.head, wanted)
    if kind == "text":
        return Listing(sheet, found, batches.from_text(file, sheet.separator, found))
    source = batches.from_parquet(path, found) if kind == "parquet" else batches.from_sheet(sheet, found)
    return Listing(sheet, found, source)


def _count(listing: Listing, kind: str, progress: Callable[[int], None]) -> tuple[list[str], Cells, int]:
    """The labels, counts that index them, and the number of rows that lack a label."""
    headings, used = listing.columns.headings, listing.columns.used
    with files.library_errors("a Parquet" if kind == "parquet" else "a CSV"):
        try:
            groups = batches.grouped(listing.batches, listing.columns, progress)
        except batches.LongRowError:
            place = listing.place(lambda row: any(map(as_text, row.cells[len(headings) :])))
            raise ConfusionSheetError(
                f"{place or 'a row'} has more cells than there are headings. "
                "Put quotes around text that holds the separator, or add the missing heading."
            ) from None
    if groups.is_empty():
        raise ConfusionSheetError("has headings but no items. Check that it is the right file.")
    (left, rows), (right, across), *counts = (encode(groups[str(i)]) for i in used)
    labels = joined(list(map(as_label, left)), list(map(as_label, right)))
    across, sizes = across + len(left), groups[batches.ROWS].to_numpy()

    def among(codes: Ints, label: str) -> np.ndarray:
        return np.array([each == label for each in labels])[codes]

    blank = among(rows, "") | among(across, "")
    headers = among(rows, as_label(headings[used[0]])) & among(across, as_label(headings[used[1]]))  # joined files
    kept = ~blank & ~headers
    if not kept.any():
        raise ConfusionSheetError(f"no row has both an actual and a predicted label. {CHOOSE_COLUMNS}.")
    weights = _weights(listing, counts[0][0], counts[0][1][kept]) if counts else 1
    return labels, Cells.summed(rows[kept], across[kept], sizes[kept] * weights), int(sizes[blank].sum())


def _weights(listing: Listing, values: Sequence[object], codes: Ints) -> np.ndarray:
    present = {code: as_text(values[code]) for code in sorted(set(codes.tolist()))}
    spelling, weights = Spelling(present.values(), listing.sheet.separator or ","), np.zeros(len(values))
    for code, value in present.items():
        try:
            if not value:
                raise ConfusionSheetError("the count is blank. Fill it in, with 0 for none.")
            weights[code] = spelling.count(value)
        except ConfusionSheetError:
            with located(listing.holding(as_label(value), listing.columns.used[2:])):
                raise
    return weights[codes]

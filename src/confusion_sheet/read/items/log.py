"""Keeps a file's items for a log, in their order.

A log is short, so its file is simply read a second time.
"""

from collections.abc import Iterator, Sequence

from ... import limits
from ...core.labels import as_label, as_text
from ...core.matrix import ConfusionMatrix, LogRow
from ...core.options import Options
from ...core.relabelling import Relabelling
from ...core.splitting import Placer
from ...errors import ConfusionSheetError, items, option
from .listing import Listing


def logged(
    matrix: ConfusionMatrix,
    listings: Sequence[Listing],
    rows: int,
    place: Placer,
    relabelling: Relabelling,
) -> ConfusionMatrix:
    needed = matrix.total + sum(source.skipped for source in matrix.origin.sources)
    if needed > min(rows, limits.LOG_ROWS):
        step = (
            f"Raise {option('log')}"
            if needed <= limits.LOG_ROWS
            else f"A log takes up to {limits.LOG_ROWS:,}"
        )
        raise ConfusionSheetError(f"{items(needed)} do not fit in a log of {rows:,} rows. {step}.")
    log = [
        row
        for listing in listings
        for row in _rows(listing, matrix.class_names, place, relabelling)
    ]
    if ConfusionMatrix.from_log(matrix.class_names, log).counts.tolist() != matrix.counts.tolist():
        raise ConfusionSheetError(
            f"some rows cannot be told from headings. Delete those, or drop {option('log')}."
        )
    return matrix.replace(log=log, options=Options(log_rows=rows))


def _rows(
    listing: Listing, names: Sequence[str], place: Placer, relabelling: Relabelling
) -> Iterator[LogRow]:
    """An item that lacks a label is kept, unfinished.

    One with a label that is no class was ignored or is a heading.
    """
    found = listing.columns
    for row in listing.data():
        labels = [as_label(row.at(i)) for i in (found.actual, found.predicted)]
        classes = place.of_actual(labels[0]), place.of(labels[1])
        renamed = relabelling.actual(labels[0]), relabelling.name(labels[1])
        blank = [not name and not relabelling.drops("") for name in renamed]
        if all(index >= 0 or is_blank for index, is_blank in zip(classes, blank, strict=True)):
            actual, predicted = (names[index] if index >= 0 else "" for index in classes)
            identity, note = (
                "" if i is None else as_text(row.at(i)) for i in (found.id, found.note)
            )
            if actual or predicted or identity or note:
                yield LogRow(actual, predicted, id=identity, note=note)

"""A list of items that has been opened, and the signs that some of its rows or labels are not items or classes."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, compress
from typing import NamedTuple

import numpy as np
import polars as pl

from ...core.counts import Cells
from ...core.labels import as_label
from ...core.pairs import check_plausible
from ...errors import ConfusionSheetError, option, quoted
from .. import words
from ..sources.files import Row, Sheet
from .columns import Columns

_HANDMADE = 100_000  # rows; a longer file is not read again merely because some class has one item
_MISSING = {"NA", "N/A", "NaN", "nan", "None", "NULL", "null"}  # names, but in one column alone they may be gaps


class Listing(NamedTuple):
    sheet: Sheet
    columns: Columns
    batches: Iterator[pl.LazyFrame]

    def place(self, test: Callable[[Row], object]) -> str:
        """The first row that passes a test. Rows are numbered only when a message needs one."""
        rows = (row for row in self.sheet.rows() if row.number > self.columns.header.number)
        return next((f"row {row.number}" for row in rows if test(row)), "")

    def holding(self, label: str, among: list[int]) -> str:
        return self.place(lambda row: any(row.cells) and any(as_label(row.at(i)) == label for i in among))


def check_labels(listing: Listing, labels: list[str], cells: Cells) -> list[str]:
    """Refuse what is unlikely to be classes, and give any remarks. Listing the classes says that they are."""
    headings = [f"the labels in {quoted(listing.columns.headings[i])}" for i in listing.columns.used]
    sides = check_plausible(labels, cells, headings)
    if place := _footer(listing, labels, cells):
        raise ConfusionSheetError(
            f"{place} looks like a total or a summary, not an item. "
            f"Delete it, or if it is an item, list the classes with {option('classes')}."
        )
    lone = sorted((sides[0] ^ sides[1]) & _MISSING)
    return [f"{quoted(label)} is counted as a class (blank it to skip those rows)" for label in lone]


def _footer(listing: Listing, labels: list[str], cells: Cells) -> str:
    """The place of a row that sums up the others, if there is one."""
    used, names = listing.columns.used, np.array(labels, object)
    pairs = list(zip(names[cells.rows], names[cells.columns], strict=True))
    if grouped := len(used) > 2:  # a total's count may then be the sum of the rest
        for total in filter(words.is_total, sorted(set(labels))):
            mine = np.array([total in pair for pair in pairs])
            if cells.values[~mine].sum() == cells.values[mine].max(initial=-1):
                return listing.holding(total, used[:2]) or "a row"
    # Otherwise it has a telling caption, and labels that no other row has.
    uses = Counter(chain.from_iterable(map(set, pairs)))
    once = compress(pairs, (cells.values == 1) | grouped)
    strays = {pair for pair in once if uses[pair[0]] == uses[pair[1]] == 1} if len(pairs) > 1 else set()
    if cells.values.sum() > _HANDMADE:
        strays = {pair for pair in strays if any(map(words.is_summary, pair))}
    if not strays:
        return ""
    return listing.place(
        lambda row: (
            tuple(as_label(row.at(i)) for i in used[:2]) in strays
            and any(words.is_summary(str(cell)) for cell in row.cells)
        )
    )

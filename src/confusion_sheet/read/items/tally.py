"""From a file's grouped rows to its pairs of labels, and what was left out on the way."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from ...core.arrays import Labels
from ...core.codes import encode
from ...core.counts import Cells, Floats, Ints, Mask
from ...core.label_checks import CHOOSE_COLUMNS
from ...core.labels import as_label, as_text, natural_order
from ...core.pairs import Pairs
from ...core.relabelling import as_mistakes
from ...errors import ConfusionSheetError, items, listed, located, option
from ..numbers import Spelling, is_number
from ..reading import Reading
from .batches import ROWS
from .listing import Listing

_RULE = re.compile(r":?[-=]{3,}:?")  # the line under the headings of a Markdown or SQL table


class Tally(NamedTuple):
    written: Pairs  # as the file has them
    pairs: Pairs  # those to count
    skipped: int
    ignored: int
    sizes: Floats  # the items in each group of rows; 0 where those are headings


def tally(groups: pl.DataFrame, listing: Listing, reading: Reading) -> Tally:
    """`groups` has a column for each of those used, and may have others, or be only some of a
    file's groups.
    """
    if groups.is_empty():
        raise ConfusionSheetError("has headings but no items. Check that it is the right file.")
    written, sizes = _pairs(groups, listing, reading)
    pairs = written.relabelled(reading.relabelling)
    no_actual, no_answer = pairs.having([""], 0), pairs.having([""], 1)
    counted = pairs.only(~no_actual & ~no_answer)
    if not counted.total and (no_actual | no_answer).any():
        raise ConfusionSheetError(
            f"no row has both an actual and a predicted label. {CHOOSE_COLUMNS}"
        )
    if (unanswered := pairs.only(no_answer & ~no_actual)).total:
        labels = natural_order(unanswered.sides()[0])
        with reading.questions.at(listing.row_with((labels[0], ""))):
            reading.questions.doubt(
                f"{items(unanswered.total)} with an actual class ({listed(labels, 3)}) and no "
                "answer. Skipping them "
                f"raises the accuracy: count them as mistakes with {as_mistakes('')}, "
                f"or skip them with {option('as_is')}."
            )
    return Tally(
        written=written,
        pairs=counted,
        skipped=pairs.total - counted.total,
        ignored=written.total - pairs.total,
        sizes=sizes,
    )


def labels_of(groups: pl.DataFrame, column: int) -> Labels:
    distinct, codes = encode(groups[str(column)])
    return list(map(as_label, distinct)), codes


def _pairs(groups: pl.DataFrame, listing: Listing, reading: Reading) -> tuple[Pairs, Floats]:
    columns = listing.columns
    (actual, rows), (predicted, across) = (
        labels_of(groups, columns.actual),
        labels_of(groups, columns.predicted),
    )

    def sides(test: Callable[[str], object]) -> tuple[Mask, Mask]:
        """For each group, whether its actual label passes, and whether its predicted one does."""
        passed = [
            np.array([bool(test(label)) for label in labels]) for labels in (actual, predicted)
        ]
        return passed[0][rows], passed[1][across]

    # Joined files repeat their headings. But where other rows have those labels too, these rows are
    # items.
    headings = (
        as_label(columns.headings[columns.actual]),
        as_label(columns.headings[columns.predicted]),
    )
    repeated = sides(headings[0].__eq__)[0] & sides(headings[1].__eq__)[1]
    rules = np.logical_and(*sides(_RULE.fullmatch))
    sizes = groups[ROWS].to_numpy().astype(np.float64)
    if columns.count is None:
        if (np.logical_or(*sides(headings.__contains__)) & ~repeated).any():
            repeated[:] = False
    else:
        values, codes = encode(groups[str(columns.count)])
        repeated &= np.array([not is_number(as_text(value)) for value in values])[codes]
        dropped = np.logical_or(*sides(lambda label: is_dropped(label, reading)))
        dropped |= sides(lambda label: not reading.relabelling.actual(label))[0]
        sizes *= _weights(listing, values, codes, needed=~(repeated | rules | dropped))
        # A count without labels may be a total, so it stands for one skipped row.
        sizes[np.logical_and(*sides(lambda label: not reading.relabelling.actual(label)))] = 1
    sizes[repeated | rules] = 0
    return Pairs.joined(actual, predicted, Cells.summed(rows, across, sizes)), sizes


def is_dropped(label: str, reading: Reading) -> bool:
    name = reading.relabelling.name(label)
    return not name or reading.relabelling.drops(name)


def _weights(listing: Listing, values: Sequence[object], codes: Ints, needed: Mask) -> Floats:
    """How many items each row stands for.

    A row that will not be counted may lack a count, and stands for one.
    """
    texts, required = list(map(as_text, values)), set(codes[needed].tolist())
    spelling, weights = (
        Spelling([texts[code] for code in required], listing.sheet.separator or ","),
        np.ones(len(texts)),
    )
    for code, text in enumerate(texts):
        try:
            if not text:
                raise ConfusionSheetError("the count is blank. Fill it in, with 0 for none.")
            weights[code] = spelling.count(text)
        except ConfusionSheetError:
            if code in required:
                with located(listing.row_with((None, None, as_label(text)))):
                    raise
    return weights[codes]

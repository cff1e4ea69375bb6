"""From a file's counted rows to the items of one model, and what was left out on the way."""

import re
from typing import NamedTuple

import numpy as np

from ...core.counts import Floats, Mask
from ...core.items import ACTUAL, PREDICTED, ItemTable
from ...core.label_checks import CHOOSE_COLUMNS
from ...core.labels import as_label, natural_order
from ...core.relabelling import Relabelling, as_mistakes, ignoring
from ...errors import ConfusionSheetError, items, listed, located, option, quoted
from .. import words
from ..numbers import Spelling, is_number, is_share
from ..reading import Reading
from .columns import NO_COUNT
from .count_columns import WEIGHTS
from .item_file import ItemFile

COUNT = "count"  # the column that says how many items a row stands for, as it is written
_RULE = re.compile(r":?[-=]{3,}:?")  # the line under the headings of a Markdown or SQL table


class Tally(NamedTuple):
    name: str  # of the model
    file: ItemFile  # whose predicted column is this model's
    written: ItemTable  # as the file has them
    items: ItemTable  # those to count, renamed
    skipped: int
    ignored: int


def tally(name: str, rows: ItemTable, file: ItemFile, reading: Reading) -> Tally:
    written = rows.where(~are_headings(rows, file))
    if COUNT in written:
        written = written.with_counts(_sizes(written, file, reading.relabelling))
    kept = reading.relabelling.without_ignored(reading.relabelling.renamed(written))
    has_actual = kept[ACTUAL].where(bool)
    has_answer = kept[PREDICTED].where(bool)
    counted = kept.where(has_actual & has_answer)
    if kept and not counted:
        raise ConfusionSheetError(
            f"no row has both an actual and a predicted label. {CHOOSE_COLUMNS}"
        )
    if unanswered := kept.where(has_actual & ~has_answer):
        _doubt_unanswered(unanswered, counted, file, reading)
    skipped = kept.total - counted.total
    return Tally(name, file, written, counted, skipped, ignored=written.total - kept.total)


def _doubt_unanswered(
    unanswered: ItemTable, answered: ItemTable, file: ItemFile, reading: Reading
) -> None:
    """Totals have no answer either, and counting those as mistakes would halve the accuracy."""
    labels = natural_order(unanswered[ACTUAL].used())
    sizes = answered.sizes(ACTUAL)
    totals = [label for label in labels if label not in sizes and words.means(label, "total")]
    place = file.row_with({file.columns.actual: (totals or labels)[0], file.columns.predicted: ""})
    with reading.questions.at(place):
        if totals:
            reading.questions.doubt(
                f"{quoted(totals[0])} looks like a total. Drop it with {ignoring(totals[0])}."
            )
            return
        if COUNT in answered and len(sizes) > 1 and unanswered.sizes(ACTUAL) == sizes:
            reading.questions.doubt(
                "the rows without an answer add up the others, as subtotals do. Skip them with "
                f"{option('as_is')}, or if they are items, count them with {as_mistakes('')}."
            )
            return
        reading.questions.doubt(
            f"{items(unanswered.total)} with an actual class ({listed(labels, 3)}) and no answer. "
            f"Skipping them raises the accuracy: count them as mistakes with {as_mistakes('')}, "
            f"or skip them with {option('as_is')}."
        )


def are_headings(rows: ItemTable, file: ItemFile) -> Mask:
    """Files that were joined repeat their headings, and printed tables have rules."""
    actual, predicted = rows[ACTUAL], rows[PREDICTED]
    headings = [as_label(file.columns.headings[i]) for i in file.columns.sides]
    repeated = actual.where(headings[0].__eq__) & predicted.where(headings[1].__eq__)
    rules = actual.where(_RULE.fullmatch) & predicted.where(_RULE.fullmatch)
    if COUNT in rows:
        return rules | (repeated & ~rows[COUNT].where(is_number))
    # Where other rows have those labels too, these rows are items.
    has_a_heading = actual.where(headings.__contains__) | predicted.where(headings.__contains__)
    return rules if (has_a_heading & ~repeated).any() else rules | repeated


def _sizes(rows: ItemTable, file: ItemFile, relabelling: Relabelling) -> Floats:
    """The items of each row. One that will not be counted may lack a count, and stands for one."""
    actual = rows[ACTUAL].mapped(relabelling.actual)
    answers = rows[PREDICTED].mapped(relabelling.name)
    is_lost = actual.where(relabelling.loses) | answers.where(relabelling.loses)
    needed = rows.where(~is_lost)[COUNT].used()
    index = file.columns.count
    assert index is not None
    spelling = Spelling(needed, file.sheet.separator or ",")

    def read(text: str) -> int:
        try:
            if not text:
                raise ConfusionSheetError("the count is blank. Fill it in, with 0 for none.")
            if is_share(text) and words.means(file.columns.headings[index], "weight"):
                raise ConfusionSheetError(
                    f"{quoted(text)} is not a count. {WEIGHTS}: round them to whole numbers of "
                    f"items, or to count each row once, use {option('count', NO_COUNT)}."
                )
            return spelling.count(text)
        except ConfusionSheetError:
            if text not in needed:
                return 1
            with located(file.row_with({index: as_label(text)})):
                raise

    sizes = rows.counts * rows[COUNT].numbers(read)
    # A count without labels may be a total, so it stands for one skipped row.
    has_label = actual.where(bool) | rows[PREDICTED].where(relabelling.actual)
    return np.where(has_label, sizes, 1)

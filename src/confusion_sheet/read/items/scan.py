"""One pass over a file of items, which gathers all that the counts and the checks need."""

from collections.abc import Callable

import numpy as np

from ...core.counts import Ints
from ...core.groups import Blocks
from ...core.items import ACTUAL, GROUP, Column, ItemTable, answer
from ...core.label_checks import ARGMAX, CHOOSE_COLUMNS, check_not_too_many
from ...core.labels import as_label
from ...core.relabelling import Relabelling
from ...errors import ConfusionSheetError, option, quoted
from ..reading import Reading
from ..sources.batch import Batch, Request
from .item_file import ItemFile
from .same_items import Identified
from .survey import Sampler, Survey, surveyed_columns
from .tally import COUNT, are_headings
from .where import ValuesSeen

Progress = Callable[[int], None]


class Scan:
    """`totals` has the rows for each model, as `ItemTable.by_model` gives them."""

    def __init__(self, file: ItemFile, reading: Reading, id_index: int | None) -> None:
        self.file = file
        self.chosen = file.columns
        self.reading = reading
        self.id_index = id_index
        self.uses = _uses(file)
        self.keys = list(dict.fromkeys([*self.uses.values(), *self.chosen.where.indexes]))
        self.surveyed = surveyed_columns(file)
        self.totals: list[ItemTable] = []
        self.blocks = Blocks()
        named_id = [] if self.chosen.id is None else [self.chosen.id]
        self._sampler = Sampler(list(dict.fromkeys([*self.keys, *self.surveyed, *named_id])))
        self._needs_survey = bool(self.surveyed) or self.chosen.by is not None
        self._labels: dict[str, set[str]] = {name: set() for name in self.uses if name != COUNT}
        self._values_seen = ValuesSeen(self.chosen.where)
        self._ids: list[Ints] = []
        self._rows: list[ItemTable] = []

    def run(self, progress: Progress) -> None:
        indexes = self._sampler.indexes + ([] if self.id_index is None else [self.id_index])
        indexes = list(dict.fromkeys(indexes))
        row_by_row = self._needs_survey or self.id_index is not None
        rows_read = 0
        for batch in self.file.batches(self.chosen, Request(indexes, row_by_row)):
            counted = batch.counted(self.keys)
            rows_read += counted.total
            self._values_seen.add(counted)
            self._add(self._named(self.chosen.where.of(counted)))
            self._add_row_by_row(batch)
            progress(rows_read)
        if not rows_read:
            raise ConfusionSheetError("has headings but no items. Check that it is the right file.")
        self._values_seen.check(self.chosen.headings, self.reading.questions)
        if not self.totals[0]:
            raise ConfusionSheetError(f"no row meets every {option('where')}. Drop one.")

    def _named(self, rows: ItemTable) -> ItemTable:
        """Each column is called by its use, and holds labels as they are compared."""
        named = ItemTable({name: rows[str(i)] for name, i in self.uses.items()}, rows.counts)
        return named.mapped(as_label, *self._labels)

    def _add(self, rows: ItemTable) -> None:
        for name, labels in self._labels.items():
            labels.update(rows[name].used())
            what = f"the labels in {quoted(self.chosen.headings[self.uses[name]])}"
            check_not_too_many(len(labels), what, f"{CHOOSE_COLUMNS} {ARGMAX}")
        tables = by_model(rows, self.reading)
        if self.totals:
            both = zip(self.totals, tables, strict=True)
            tables = [ItemTable.stacked(each).merged() for each in both]
        self.totals = tables

    def _add_row_by_row(self, batch: Batch) -> None:
        where = self.chosen.where
        if self._needs_survey:
            self._sampler.add(batch)
        if self.chosen.by is not None and self.blocks.are_possible:
            rows = where.of(batch.rows(list({self.chosen.by, *where.indexes})))
            heading = self.chosen.headings[self.chosen.by]
            groups = rows[str(self.chosen.by)]
            self.blocks.add(Column(groups.labels, groups.codes[groups.where(heading.__ne__)]))
        if self.id_index is not None:
            rows = batch.rows(self.keys)
            kept = where.mask(rows)
            self._ids.append(batch.ids(self.id_index)[kept])
            self._rows.append(self._named(rows.where(kept)))

    def survey(self) -> Survey | None:
        if not self._needs_survey:
            return None
        survey = Survey(self._sampler.table(), self.chosen, self.surveyed, self.totals[0].total)
        return survey if survey.rows else None

    def identified(self) -> Identified | None:
        if self.id_index is None:
            return None
        rows = ItemTable.stacked(self._rows)
        ids = np.concatenate(self._ids)
        self._rows, self._ids = [], []
        is_item = ~are_headings(rows, self.file)
        if not is_item.all():
            ids, rows = ids[is_item], rows.where(is_item)
        return Identified(self.file, self.id_index, ids, rows)


def _uses(file: ItemFile) -> dict[str, int]:
    chosen = file.columns
    uses = {ACTUAL: chosen.actual}
    for number, index in enumerate([chosen.predicted, *chosen.later]):
        uses[answer(number)] = index
    for name, optional in (GROUP, chosen.by), (COUNT, chosen.count):
        if optional is not None:
            uses[name] = optional
    return uses


def by_model(rows: ItemTable, reading: Reading) -> list[ItemTable]:
    may_lose_items = reading.relabelling.ignores or reading.questions.as_is
    if len(rows.answers) > 1 and may_lose_items:
        rows = _on_the_same_items(rows, reading.relabelling)
    return rows.by_model()


def _on_the_same_items(rows: ItemTable, relabelling: Relabelling) -> ItemTable:
    """An answer that takes an item from one model goes to all, or withdrawing one would pay."""
    every = Column.stacked([rows[name] for name in rows.answers])
    shape = len(rows.answers), len(rows)
    codes = every.codes.reshape(shape)
    is_lost = every.mapped(relabelling.name).where(relabelling.loses).reshape(shape)
    losing_answer = codes[is_lost.argmax(axis=0), np.arange(len(rows))]
    codes = np.where(is_lost.any(axis=0), losing_answer, codes)
    shared = [Column(every.labels, own) for own in codes]
    return rows.with_columns(dict(zip(rows.answers, shared, strict=True)))

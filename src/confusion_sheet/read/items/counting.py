"""Counts one file of items, in one pass however many models or groups it has."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...core.classes import respelt
from ...core.items import ACTUAL, GROUP, PREDICTED, Column, ItemTable, answer
from ...core.label_checks import ARGMAX, CHOOSE_COLUMNS, check_not_too_many, check_plausible
from ...core.labels import as_label
from ...core.origin import Origin, Source
from ...core.relabelling import Relabelling
from ...errors import ConfusionSheetError, items, listed, option, quoted
from .. import repeats
from ..reading import Reading
from ..sources.files import File
from . import columns, count_columns, non_item_rows
from .columns import NO_COUNT, Wanted
from .item_file import ItemFile, open_items
from .tally import COUNT, Tally, tally

Progress = Callable[[int], None]


class CountedFile(NamedTuple):
    name: str
    tallies: list[Tally]  # one for each model
    origin: Origin


def count_file(file: File, wanted: Wanted, reading: Reading, progress: Progress) -> CountedFile:
    with reading.questions.at(file.name):
        opened = open_items(file, wanted, reading)
        with reading.questions.at(opened.sheet.place):
            _ask_about_columns(opened, wanted, reading)
            tallies = _tallies(opened, reading, progress)
            if file.kind == "ods" and any(each.skipped for each in tallies):
                _doubt_merged_cells(file, reading)
    for each in tallies:
        reading.note(_summary(file.name, each))
    counts = repeats.of_counts(*tallies[0].written.pairs())
    origin = Origin(
        sources=(Source(os.path.basename(file.name), max(each.skipped for each in tallies)),),
        ignored=max(each.ignored for each in tallies),
        fingerprints=(repeats.of_rows(opened.sample[:20], counts),),
        paths=(os.path.abspath(file.path),),
    )
    return CountedFile(file.name, tallies, origin)


def _tallies(file: ItemFile, reading: Reading, progress: Progress) -> list[Tally]:
    totals: list[ItemTable] = []
    for batch in _named_batches(file):
        if file.columns.later and (reading.relabelling.ignores or reading.questions.as_is):
            batch = _on_the_same_items(batch, reading.relabelling)
        tables = batch.by_model()
        if totals:
            tables = [ItemTable.stacked(both).merged() for both in zip(totals, tables, strict=True)]
        totals = tables
        progress(totals[0].total)
    if not totals or not totals[0]:
        raise ConfusionSheetError("has headings but no items. Check that it is the right file.")

    tallies = [tally(totals[0], file, reading)]
    for model, rows in zip(file.columns.later, totals[1:], strict=True):
        own = replace(file, columns=file.columns._replace(predicted=model))
        tallies.append(tally(rows, own, reading))
    return tallies


def _named_batches(file: ItemFile) -> Iterator[ItemTable]:
    """Each column is called by its use, and holds labels as they are compared."""
    chosen = file.columns
    uses = {ACTUAL: chosen.actual}
    for number, index in enumerate([chosen.predicted, *chosen.later]):
        uses[answer(number)] = index
    if chosen.by is not None:
        uses[GROUP] = chosen.by
    seen: dict[str, set[str]] = {name: set() for name in uses}
    if chosen.count is not None:
        uses[COUNT] = chosen.count

    for batch in file.batches(chosen, list(uses.values())):
        named = ItemTable({name: batch[str(i)] for name, i in uses.items()}, batch.counts)
        for name, labels in seen.items():
            labels.update(named[name].labels)
            what = f"the labels in {quoted(chosen.headings[uses[name]])}"
            check_not_too_many(len(labels), what, f"{CHOOSE_COLUMNS} {ARGMAX}")
        yield named.mapped(as_label, *seen)


def _on_the_same_items(batch: ItemTable, relabelling: Relabelling) -> ItemTable:
    """An answer that takes an item from one model goes to all, or withdrawing one would pay."""
    every = Column.stacked([batch[name] for name in batch.answers])
    shape = len(batch.answers), len(batch)
    codes = every.codes.reshape(shape)
    is_lost = every.mapped(relabelling.name).where(relabelling.loses).reshape(shape)
    losing_answer = codes[is_lost.argmax(axis=0), np.arange(len(batch))]
    codes = np.where(is_lost.any(axis=0), losing_answer, codes)
    shared = [Column(every.labels, own) for own in codes]
    return batch.with_columns(dict(zip(batch.answers, shared, strict=True)))


def _ask_about_columns(file: ItemFile, wanted: Wanted, reading: Reading) -> None:
    chosen = file.columns
    sample = [row for row in file.sample if any(row.at(i) != "" for i in chosen.sides)]
    for key, i in ("actual", chosen.actual), ("predicted", chosen.predicted):
        if getattr(wanted, key) is None and (others := columns.rivals(chosen, key, sample)):
            reading.questions.ask(
                f"{listed([chosen.headings[i], *others])} could each be the {key} labels. "
                f"Name one with {option(key)}."
            )
    if wanted.count is None and sample and (counts := count_columns.possible(chosen, sample)):
        reading.questions.ask(
            f"column {' or '.join(map(quoted, counts[:5]))} may say how many items each row "
            f"stands for. If so, add {option('count', counts[0])}; "
            f"if each row is one item, add {option('count', NO_COUNT)}."
        )


def _doubt_merged_cells(file: File, reading: Reading) -> None:
    from ..sources import calamine

    if calamine.survey(file.path):
        reading.questions.doubt(
            "some labels are blank, and may lie in merged cells, which are read only from xlsx. "
            f"Save it as xlsx, or skip those rows with {option('as_is')}."
        )


def check_classes(counted: CountedFile, spellings: dict[str, str], reading: Reading) -> None:
    questions = reading.questions
    with questions.at(counted.name), questions.at(counted.tallies[0].file.sheet.place):
        for each in counted.tallies:
            chosen = each.file.columns
            names = [f"the labels in {quoted(chosen.headings[i])}" for i in chosen.sides]
            pairs = respelt(each.items.only(ACTUAL, PREDICTED), spellings).merged()
            check_plausible(pairs, names, CHOOSE_COLUMNS)
            if not questions.as_is:
                non_item_rows.doubt(each.file, pairs, questions)


def _summary(name: str, counted: Tally) -> str:
    chosen = counted.file.columns
    actual, predicted = (quoted(chosen.headings[i]) for i in chosen.sides)
    said = [
        f"{name}: {items(counted.items.total)}",
        f"actual from {actual}, predicted from {predicted}",
    ]
    if counted.skipped:
        said.append(f"skipped for a blank label: {counted.skipped:,}")
    if counted.ignored:
        said.append(f"ignored: {items(counted.ignored)}")
    return "; ".join(said) + "."

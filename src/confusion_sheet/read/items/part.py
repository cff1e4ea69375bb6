"""Reads one file of items, in one pass however many models or groups it has."""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import polars as pl

from ...core.arrays import Labels
from ...core.counts import Cells
from ...core.label_checks import CHOOSE_COLUMNS, check_plausible
from ...core.origin import Origin, Source
from ...core.splitting import Items, Placer, by_group
from ...errors import items, listed, option, quoted
from .. import repeats
from ..reading import Reading
from ..sources.files import File
from . import batches, columns, grouping, strays
from .columns import NO_COUNT, Wanted
from .listing import Listing, open_listing
from .tally import Tally, is_dropped, labels_of, tally


class Answered(NamedTuple):
    """One column of predictions."""

    listing: Listing
    groups: pl.DataFrame  # also by the group's column, or by the first model's
    tally: Tally

    @property
    def heading(self) -> str:
        return self.listing.columns.headings[self.listing.columns.predicted]

    def labels(self, column: int) -> Labels:
        return labels_of(self.groups, column)

    def items(self, place: Placer) -> Items:
        found = self.listing.columns
        return Items(
            place.actual(self.labels(found.actual)),
            place.each(self.labels(found.predicted)),
            self.tally.sizes,
        )

    def by_group(self, place: Placer) -> list[tuple[str, Cells]]:
        assert self.listing.columns.by is not None
        return by_group(self.items(place), self.labels(self.listing.columns.by))


class Part(NamedTuple):
    """What one file holds."""

    name: str
    answers: list[Answered]
    origin: Origin


def read_part(
    file: File, wanted: Wanted, reading: Reading, progress: Callable[[int], None]
) -> Part:
    with reading.questions.at(file.name):
        listing = open_listing(file, wanted, reading)
        with reading.questions.at(listing.sheet.place):
            _ask_about_columns(listing, wanted, reading)
            answers = _answers(listing, reading, progress)
            if file.kind == "ods" and any(each.tally.skipped for each in answers):
                _doubt_merged_cells(file, reading)
    for each in answers:
        reading.note(_summary(file.name, each.listing, each.tally))
    origin = Origin(
        sources=(Source(os.path.basename(file.name), max(each.tally.skipped for each in answers)),),
        ignored=max(each.tally.ignored for each in answers),
        fingerprints=(
            repeats.of_rows(listing.sample[:20], repeats.of_counts(*answers[0].tally.written)),
        ),
        paths=(os.path.abspath(file.path),),
    )
    return Part(name=file.name, answers=answers, origin=origin)


def _answers(listing: Listing, reading: Reading, progress: Callable[[int], None]) -> list[Answered]:
    found = listing.columns
    shared = found.used if found.by is None else [*found.used, found.by]
    # Each later model is kept only beside the first, or the combinations of many would grow with
    # the rows.
    keys = [shared, *([*shared, model] for model in found.later)]
    labels = {i: found.headings[i] for i in (*shared, *found.later) if i != found.count}
    source = listing.batches([*shared, *found.later])
    if found.later and (reading.relabelling.ignores or reading.questions.as_is):
        source = (
            _on_the_same_items(batch, [found.predicted, *found.later], reading) for batch in source
        )
    groups = batches.grouped(source, keys, labels, progress)
    listings = [
        listing,
        *(replace(listing, columns=found._replace(predicted=model)) for model in found.later),
    ]
    return [
        Answered(own, each, tally(each, own, reading))
        for own, each in zip(listings, groups, strict=True)
    ]


def _on_the_same_items(batch: pl.DataFrame, models: list[int], reading: Reading) -> pl.DataFrame:
    """An answer that takes an item from one model is given to all, or a model would gain by
    withdrawing mistakes.
    """
    columns = {str(i): labels_of(batch, i) for i in models}
    shared = np.full(len(batch), None, object)
    for labels, codes in columns.values():
        lost = np.array([is_dropped(label, reading) for label in labels])[codes]
        shared[lost] = np.array(labels, object)[codes[lost]]
    instead = pl.Series(shared.tolist(), dtype=pl.String)
    return batch.with_columns(
        instead.fill_null(pl.Series(labels, dtype=pl.String)[codes]).alias(name)
        for name, (labels, codes) in columns.items()
    )


def _ask_about_columns(listing: Listing, wanted: Wanted, reading: Reading) -> None:
    found = listing.columns
    sample = [
        row for row in listing.sample if row.at(found.actual) != "" or row.at(found.predicted) != ""
    ]
    for key, i in ("actual", found.actual), ("predicted", found.predicted):
        if getattr(wanted, key) is None and (others := columns.rivals(found, key, sample)):
            reading.questions.ask(
                f"{listed([found.headings[i], *others])} could each be the {key} labels. "
                f"Name one with {option(key)}."
            )
    if wanted.count is None and sample and (counts := grouping.possible_counts(found, sample)):
        reading.questions.ask(
            f"column {' or '.join(map(quoted, counts[:5]))} may say how many items each row "
            "stands for. "
            f"If so, add {option('count', counts[0])}; "
            f"if each row is one item, add {option('count', NO_COUNT)}."
        )


def _doubt_merged_cells(file: File, reading: Reading) -> None:
    from ..sources import calamine

    if calamine.survey(file.path):
        reading.questions.doubt(
            "some labels are blank, and may lie in merged cells, which are read only from xlsx. "
            f"Save it as xlsx, or skip those rows with {option('as_is')}."
        )


def check_classes(part: Part, spellings: dict[str, str], reading: Reading) -> None:
    with reading.questions.at(part.name), reading.questions.at(part.answers[0].listing.sheet.place):
        for listing, _, counted in part.answers:
            headings = [
                f"the labels in {quoted(listing.columns.headings[i])}"
                for i in listing.columns.used[:2]
            ]
            pairs = counted.pairs.respelt(spellings)
            check_plausible(pairs.sides(), pairs.total, headings, CHOOSE_COLUMNS)
            if not reading.questions.as_is:
                strays.doubt_strays(listing, pairs, reading.questions)


def _summary(name: str, listing: Listing, counted: Tally) -> str:
    actual, predicted = (quoted(listing.columns.headings[i]) for i in listing.columns.used[:2])
    said = [
        f"{name}: {items(counted.pairs.total)}",
        f"actual from {actual}, predicted from {predicted}",
    ]
    if counted.skipped:
        said.append(f"skipped for a blank label: {counted.skipped:,}")
    if counted.ignored:
        said.append(f"ignored: {items(counted.ignored)}")
    return "; ".join(said) + "."

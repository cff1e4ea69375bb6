"""Counts one file of items, and asks what its columns leave in doubt."""

import os
from dataclasses import replace
from typing import NamedTuple

from ...core.classes import respelt
from ...core.groups import Blocks
from ...core.items import ACTUAL, GROUP, PREDICTED
from ...core.label_checks import CHOOSE_COLUMNS, check_plausible
from ...core.origin import Origin, Source
from ...errors import items, option, quoted
from .. import repeats
from ..reading import Reading
from ..sources.files import File
from . import count_columns, non_item_rows, other_columns, same_items, where
from .columns import Wanted
from .item_file import ItemFile, open_items
from .same_items import Identified
from .scan import Progress, Scan
from .survey import Survey
from .tally import Tally, tally

_BEYOND_CHANCE = 30  # mistakes, in two files with equal counts


class Job(NamedTuple):
    wanted: Wanted
    reading: Reading
    progress: Progress
    has_company: bool  # whether there are other files, with which it may share items
    is_for_a_log: bool
    is_joined: bool  # whether the IDs pair models, so that items are tallied only after the join


class CountedFile(NamedTuple):
    file: ItemFile
    tallies: list[Tally]  # one for each model
    origin: Origin
    blocks: Blocks
    identified: Identified | None


def count_file(file: File, job: Job) -> CountedFile:
    reading = job.reading
    with reading.questions.at(file.name):
        opened = open_items(file, job.wanted, reading)
        with reading.questions.at(opened.sheet.place):
            scan, survey = _scanned(opened, job)
            opened = scan.file
            identified = scan.identified()
            _ask_about_columns(survey, identified, job)
            tallies = [] if job.is_joined else _tallies(scan, reading)
            if file.kind == "ods" and any(each.skipped for each in tallies):
                _doubt_merged_cells(file, reading)
    origin = Origin(
        sources=(Source(os.path.basename(file.name)),),
        where=where.described(job.wanted.where),
        fingerprints=_fingerprints(opened, tallies),
        paths=(os.path.abspath(file.path),),
    )
    return CountedFile(opened, tallies, with_losses(origin, tallies), scan.blocks, identified)


def with_losses(origin: Origin, tallies: list[Tally]) -> Origin:
    """Models lose the same items, which count once."""
    if not tallies:
        return origin
    first, *rest = origin.sources
    first = first._replace(skipped=max(each.skipped for each in tallies))
    return replace(origin, sources=(first, *rest), ignored=max(each.ignored for each in tallies))


def _scanned(file: ItemFile, job: Job) -> tuple[Scan, Survey | None]:
    """A file that turns out to have a column of counts is read again."""
    needs_ids = job.is_joined or not job.reading.questions.as_is
    needs_ids &= (
        job.has_company or job.is_joined or (job.wanted.id is not None and not job.is_for_a_log)
    )
    scan = Scan(file, job.reading, same_items.id_column(file) if needs_ids else None)
    scan.run(job.progress)
    survey = scan.survey()
    may_find_count = (
        job.wanted.count is None and file.columns.count is None and not job.is_for_a_log
    )
    if survey and may_find_count and (count := count_columns.certain(survey)) is not None:
        return _scanned(replace(file, columns=file.columns._replace(count=count)), job)
    return scan, survey


def _ask_about_columns(survey: Survey | None, identified: Identified | None, job: Job) -> None:
    questions = job.reading.questions
    if survey:
        other_columns.ask_about_rivals(survey, questions)
        if job.wanted.count is None and survey.chosen.count is None:
            count_columns.ask(survey, questions)
    if questions.as_is:
        return
    asked = len(questions.open)
    if survey:
        other_columns.doubt_training_rows(survey, questions)
        other_columns.doubt_totals_in_other_columns(survey, questions)
        if job.wanted.models_by is None:
            same_items.doubt_stacked(survey, questions)
    names_items = job.wanted.id is not None and not job.is_for_a_log and not job.is_joined
    if identified and names_items and len(questions.open) == asked:  # else that is the cause
        same_items.doubt_repeated_ids(identified, questions)


def _tallies(scan: Scan, reading: Reading) -> list[Tally]:
    chosen = scan.chosen
    tallies = []
    for model, rows in zip([chosen.predicted, *chosen.later], scan.totals, strict=True):
        own = scan.file
        if model != chosen.predicted:
            own = replace(own, columns=chosen._replace(predicted=model))
        tallies.append(tally(chosen.headings[model], rows, own, reading))
        reading.note(summary(tallies[-1]))
    if GROUP in tallies[0].items and chosen.by is not None:
        heading = chosen.headings[chosen.by]
        by_sum = chosen.count is not None
        other_columns.doubt_totals(
            tallies[0].items, heading, reading.questions, by_sum=by_sum, is_named=True
        )
    return tallies


def _fingerprints(file: ItemFile, tallies: list[Tally]) -> tuple[str, ...]:
    """Small folds can have equal counts by chance, so their first rows must be equal too."""
    if not tallies:
        return ()
    labels, cells = tallies[0].written.pairs()
    counts = repeats.of_counts(labels, cells)
    found = [repeats.of_rows(file.sample[:20], counts)]
    mistakes = cells.values[cells.rows != cells.columns].sum()
    if mistakes >= _BEYOND_CHANCE and not file.columns.others and file.columns.id is None:
        found.append(counts)
    return tuple(found)


def _doubt_merged_cells(file: File, reading: Reading) -> None:
    from ..sources import calamine

    if calamine.survey(file.path):
        reading.questions.doubt(
            "some labels are blank, and may lie in merged cells, which are read only from xlsx. "
            f"Save it as xlsx, or skip those rows with {option('as_is')}."
        )


def check_classes(counted: Tally, spellings: dict[str, str], reading: Reading) -> None:
    questions = reading.questions
    file = counted.file
    with questions.at(file.name), questions.at(file.sheet.place):
        names = [f"the labels in {quoted(file.columns.headings[i])}" for i in file.columns.sides]
        pairs = respelt(counted.items.only(ACTUAL, PREDICTED), spellings).merged()
        check_plausible(pairs, names, CHOOSE_COLUMNS)
        if not questions.as_is:
            non_item_rows.doubt(file, pairs, questions)


def summary(counted: Tally, model: str = "") -> str:
    chosen = counted.file.columns
    actual, predicted = (quoted(chosen.headings[i]) for i in chosen.sides)
    said = [
        f"{counted.file.name}: {items(counted.items.total)}" + (model and f" for {quoted(model)}"),
        f"actual from {actual}, predicted from {predicted}",
    ]
    if chosen.count is not None and chosen.wanted.count is None:
        said.append(f"counts from {quoted(chosen.headings[chosen.count])}")
    if chosen.wanted.where:
        said.append(f"only rows with {', '.join(where.described(chosen.wanted.where))}")
    if counted.skipped:
        said.append(f"skipped for a blank label: {counted.skipped:,}")
    if counted.ignored:
        said.append(f"ignored: {items(counted.ignored)}")
    return "; ".join(said) + "."

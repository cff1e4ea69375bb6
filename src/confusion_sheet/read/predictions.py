"""Reads lists of items: one row for each, or one for each pair of labels with its count."""

import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import NamedTuple

from ..core.label_checks import CHOOSE_COLUMNS, check_plausible, doubt_labels
from ..core.matrix import ConfusionMatrix
from ..core.origin import Origin, Source
from ..core.pairs import Case, Pairs, classify
from ..core.relabelling import Ignore, Rename
from ..errors import items, listed, option, quoted
from . import repeats
from .items import batches, columns, grouping, strays
from .items.columns import NO_COUNT, Wanted
from .items.listing import Listing, open_listing
from .items.tally import Tally, tally
from .reading import Reading
from .sources import files
from .sources.files import File, Notify, Path


class Part(NamedTuple):
    """What one file holds."""

    name: str
    listing: Listing
    pairs: Pairs
    origin: Origin


def read_predictions(
    *paths: Path,
    actual: str | None = None,
    predicted: str | None = None,
    count: str | None = None,
    classes: Iterable[object] | None = None,
    case: Case = None,
    ordered: bool = False,
    sheet: str | None = None,
    range: str | None = None,
    ignore: Ignore = None,
    rename: Rename = None,
    as_is: bool = False,
    encoding: str | None = None,
    lang: str | None = None,
    notify: Notify = lambda note: None,
    progress: Callable[[int], None] = lambda rows: None,
) -> ConfusionMatrix:
    """Count the items in CSV, TSV, JSON Lines, xlsx, ods or Parquet files. Text may be gzipped, and "-" is stdin.

    `actual`, `predicted` and `count` name columns. `notify` is given a line on what was read from each
    file, and `progress` the number of its rows read so far.
    """
    files.check_distinct(paths)
    reading = Reading(
        sheet=sheet, range=range, ignore=ignore, rename=rename, as_is=as_is, encoding=encoding, lang=lang, notify=notify
    )
    wanted = Wanted(actual=actual, predicted=predicted, count=count)
    with ExitStack() as stack, reading.questions.raised():
        parts = [read_part(stack.enter_context(files.opened(path)), wanted, reading, progress) for path in paths]
        reading.note_unmet()
        repeats.doubt_repeats([(part.name, part.origin) for part in parts], reading.questions)

        def where(label: str) -> str:
            part = next((part for part in parts if label in part.pairs.labels), parts[0])
            return "".join(f"{each}: " for each in (part.name, part.listing.row_holding(label)) if each)

        pairs = Pairs.added([part.pairs for part in parts])
        if classes is None:  # a list of the classes vouches for them, and refuses every other label
            for part in parts:
                _check_classes(part, reading)
            doubt_labels(pairs.sides(), reading.questions, where)
        names, cells = classify(pairs, classes=classes, case=case, ordered=ordered, where=where)
    return ConfusionMatrix(names, cells, ordered=ordered, origin=Origin.merged([part.origin for part in parts]))


def read_part(file: File, wanted: Wanted, reading: Reading, progress: Callable[[int], None]) -> Part:
    with reading.questions.at(file.name):
        listing = open_listing(file, wanted, reading)
        found = listing.columns
        with reading.questions.at(listing.sheet.place):
            _ask_about_columns(listing, wanted, reading)
            labels = {i: found.headings[i] for i in (found.actual, found.predicted)}
            counted = tally(batches.grouped(listing.batches(found.used), labels, progress), listing, reading)
            if counted.skipped and file.kind == "ods":
                _doubt_merged_cells(file, reading)
    reading.note(_summary(file.name, listing, counted))
    origin = Origin(
        sources=(Source(os.path.basename(file.name), counted.skipped),),
        ignored=counted.ignored,
        fingerprints=(repeats.of_rows(listing.sample[:20], repeats.of_counts(*counted.written)),),
        paths=(os.path.abspath(file.path),),
    )
    return Part(name=file.name, listing=listing, pairs=counted.pairs, origin=origin)


def _ask_about_columns(listing: Listing, wanted: Wanted, reading: Reading) -> None:
    found = listing.columns
    sample = [row for row in listing.sample if row.at(found.actual) != "" or row.at(found.predicted) != ""]
    for key, i in ("actual", found.actual), ("predicted", found.predicted):
        if getattr(wanted, key) is None and (others := columns.rivals(found, key, sample)):
            reading.questions.ask(
                f"{listed([found.headings[i], *others])} could each be the {key} labels. Name one with {option(key)}."
            )
    if wanted.count is None and sample and (counts := grouping.possible_counts(found, sample)):
        reading.questions.ask(
            f"column {' or '.join(map(quoted, counts[:5]))} may say how many items each row stands for. "
            f"If so, add {option('count', counts[0])}; if each row is one item, add {option('count', NO_COUNT)}."
        )


def _doubt_merged_cells(file: File, reading: Reading) -> None:
    from .sources import calamine

    if calamine.survey(file.path):
        reading.questions.doubt(
            "some labels are blank, and may lie in merged cells, which are read only from xlsx. "
            f"Save it as xlsx, or skip those rows with {option('as_is')}."
        )


def _check_classes(part: Part, reading: Reading) -> None:
    found = part.listing.columns
    headings = [f"the labels in {quoted(found.headings[i])}" for i in (found.actual, found.predicted)]
    with reading.questions.at(part.name), reading.questions.at(part.listing.sheet.place):
        check_plausible(part.pairs.sides(), part.pairs.total, headings, CHOOSE_COLUMNS)
        if not reading.questions.as_is:
            strays.doubt_strays(part.listing, part.pairs, reading.questions)


def _summary(name: str, listing: Listing, counted: Tally) -> str:
    actual, predicted = (quoted(listing.columns.headings[i]) for i in listing.columns.used[:2])
    said = [f"{name}: {items(counted.pairs.total)}", f"actual from {actual}, predicted from {predicted}"]
    if counted.skipped:
        said.append(f"skipped for a blank label: {counted.skipped:,}")
    if counted.ignored:
        said.append(f"ignored: {items(counted.ignored)}")
    return "; ".join(said) + "."

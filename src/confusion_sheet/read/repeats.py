"""Recognises counts that were read before, so that none is added twice unasked."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from hashlib import blake2b

import numpy as np

from ..core.counts import Cells
from ..core.items import ACTUAL, ID, PREDICTED
from ..core.labels import as_label, match_key
from ..core.origin import Origin
from ..core.questions import Questions
from ..errors import option, quoted
from ..model.comparison import Comparison, Subject
from ..model.matrix import ConfusionMatrix
from .sources.files import Row

NOTHING = "0"  # the fingerprint of a source without items, which any number of files may share
_NAME = "name:"  # before the fingerprint of a source's name, which two totals may well share


def _digest(*texts: object) -> str:
    return blake2b("\0".join(map(str, texts)).encode(errors="replace"), digest_size=6).hexdigest()


def of_counts(names: Sequence[str], cells: Cells) -> str:
    """The same for the same counts, whatever the order of the classes and the empty ones."""
    codes = np.array([int(_digest(match_key(name)), 16) for name in names], np.uint64)
    mixed = codes[cells.rows] * np.uint64(0x9E3779B97F4A7C15) ^ codes[cells.columns]
    return _digest((mixed * cells.values.astype(np.uint64)).sum()) if len(mixed) else NOTHING


def of_rows(head: Iterable[Row], counts: str = "") -> str:
    """For a file's first rows.

    Their IDs tell apart two lists of items whose counts happen to be equal.
    """
    cells = [as_label(cell) for row in head for cell in row.cells[:100] if cell != ""]
    return _digest(counts, *cells)


def fingerprinted(subject: Subject) -> Subject:
    """With the fingerprints of its own counts.

    Without items, it holds none of its sources' any more.
    """
    matrices = [subject] if isinstance(subject, ConfusionMatrix) else list(subject.tabs.values())
    if isinstance(subject, Comparison) and subject.adds_up:
        matrices.append(subject.combined)
    own = [of_counts(each.class_names, each.cells) for each in matrices if each.total]
    kept = (*subject.origin.fingerprints, *own) if own else (NOTHING,)
    return subject.replace(origin=replace(subject.origin, fingerprints=tuple(dict.fromkeys(kept))))


def _of_name(file: str) -> str:
    return _digest("file", os.path.basename(file))


def inherited(origin: Origin) -> Origin:
    """With the names of its sources, which may have been edited since.

    In format 1 they stand in for the content.
    """
    names = [_of_name(source.file) for source in origin.sources if source.file != "stdin"]
    if not origin.fingerprints:
        return replace(origin, fingerprints=tuple(dict.fromkeys(names)))
    if origin.fingerprints == (NOTHING,):  # it was made from an empty template
        return origin
    fingerprints = [*origin.fingerprints, *(_NAME + each for each in names)]
    return replace(origin, fingerprints=tuple(dict.fromkeys(fingerprints)))


def doubt_repeats(parts: Sequence[tuple[str, Origin]], questions: Questions) -> None:
    """`parts` are the files that hold items.

    A wildcard easily picks up an earlier total, or a copy.
    """
    holders: dict[str, str] = {}
    for name, origin in parts:
        own = [
            each for each in origin.fingerprints if each != NOTHING and not each.startswith(_NAME)
        ]
        if earlier := next((holders[each] for each in own if each in holders), None):
            _doubt(
                questions,
                f"{name}: has the counts of {earlier}, or one of them already includes the other's",
            )
        holders |= {each: name for each in own if each not in holders}
    totals = {
        each.removeprefix(_NAME): name for name, origin in parts for each in origin.fingerprints
    }
    for name, _ in parts:
        if totals.get(_of_name(name), name) != name:
            _doubt(
                questions,
                f"{totals[_of_name(name)]}: already includes counts from a file named as {name} is",
            )


def doubt_shared_log_rows(
    parts: Sequence[tuple[str, ConfusionMatrix]], questions: Questions
) -> None:
    holders: dict[tuple[str, ...], str] = {}
    for name, matrix in parts:
        own = list(filter(all, matrix.items.rows(ACTUAL, PREDICTED, ID)))
        if shared := [row for row in own if row in holders]:
            _doubt(
                questions,
                f"{name}: its log repeats IDs and labels of {holders[shared[0]]} "
                f"({len(shared):,} in all, such as {quoted(shared[0][2])})",
            )
        holders |= dict.fromkeys(own, name)


def _doubt(questions: Questions, cause: str) -> None:
    questions.doubt(
        f"{cause}, which would count twice. "
        f"Leave one out, or if the items differ, add {option('as_is')}."
    )

"""The signs that the same items come more than once: under several models, or in several files."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ...core.counts import Ints
from ...core.items import ACTUAL, GROUP, PREDICTED, Column, ItemTable
from ...core.labels import as_label, folded, natural_order
from ...core.questions import Questions
from ...core.truth import digit_of
from ...errors import items, listed, option, option_spelt, quoted
from .. import words
from ..numbers import is_share
from ..sources.batch import NO_ID, id_number
from .item_file import ItemFile
from .survey import FEW, Survey
from .where import keeping


class Identified(NamedTuple):
    """The rows of a file, one by one."""

    file: ItemFile
    column: int  # of IDs
    ids: Ints
    rows: ItemTable


def id_column(file: ItemFile) -> int | None:
    """The one that the user named, or else the likeliest."""
    chosen = file.columns
    if chosen.id is not None:
        return chosen.id
    found = []
    for i in chosen.others:
        heading = chosen.headings[i]
        values = [row.at(i) for row in file.sample]
        is_unique = len(set(values)) >= 0.9 * len(values)
        is_text = all(id_number(value) < NO_ID and not is_share(value) for value in values[:50])
        is_text &= len(values) >= 20 and not words.has_part(heading, "owner")
        if is_unique and (is_text or words.names_items(heading)):
            found.append((words.names_items(heading) and bool(heading), is_text, -i))
    return -max(found)[2] if found else None


def _is_irregular(codes: Ints) -> bool:
    """Whether a sequence of classes could only be shared by the same items.

    One that is sorted, or goes round and round, says nothing.
    """
    codes = codes[:100_000]
    lags = range(1, min(len(codes) // 2, 60) + 1)
    surprises = min((np.count_nonzero(codes[lag:] != codes[:-lag]) for lag in lags), default=0)
    return bool(surprises >= 8 + len(np.unique(codes)))


def doubt_stacked(survey: Survey, questions: Questions) -> None:
    chosen = survey.chosen
    candidates = survey.groupings + ([] if chosen.by is None else [chosen.by])
    candidates = [i for i in candidates if len(survey.values(i)) > 1]
    ids = survey.others if chosen.id is None else [chosen.id]
    for index in filter(lambda i: _comes_again(survey, i), ids):
        stacking = _stacking(survey, index, candidates)
        if stacking and _could_be_models(survey, index, stacking[0]):
            _doubt_models(survey, stacking, index, questions)
            return
    for i in candidates:
        if words.means(survey.headings[i], "model") and _have_the_same_classes(survey, i):
            _doubt_models(survey, [i], None, questions)
            return
    for index in survey.others if chosen.id is None else ():
        heading = survey.headings[index]
        names_items = bool(heading) and words.names_items(heading)
        if names_items and _comes_again(survey, index, least=0) and _identifies(survey, index):
            questions.doubt(
                f"some values of {quoted(heading)} are in several rows, with the same actual "
                "class, so their items may count twice. Keep one row for each, "
                f"or if the items differ, add {option('as_is')}."
            )
            return


def _could_be_models(survey: Survey, index: int, stacking: int) -> bool:
    """Exports that overlap repeat an item's answer too."""
    answers_differ = survey.distinct(index, survey.chosen.predicted) > survey.distinct(index)
    is_headed_so = words.means(survey.headings[stacking], "model")
    return answers_differ or is_headed_so or not words.names_items(survey.headings[index])


def _repeats(survey: Survey, *indexes: int) -> int:
    return survey.rows - survey.distinct(*indexes)


def _comes_again(survey: Survey, index: int, least: float = 0.25) -> bool:
    """Whether a column repeats itself in at least this share of the rows.

    It must do so with the same actual class, beyond chance.
    """
    values = len(survey.values(index))
    repeats = survey.rows - values
    if values < 4 or repeats < max(4, survey.share * survey.rows * least):
        return False
    if index != survey.chosen.id and words.has_part(survey.headings[index], "owner"):
        return False
    actual = survey.chosen.actual
    by_chance = repeats * (1 - survey.twins(actual) / survey.twins())
    disagreements = survey.distinct(index, actual) - values
    return by_chance >= 2 and disagreements <= by_chance / 20


def _stacking(survey: Survey, index: int, candidates: list[int]) -> list[int]:
    """The column, or the two, under each value of which an item comes once."""
    candidates = [i for i in candidates if i != index]
    candidates.sort(key=lambda i: not words.means(survey.headings[i], "model"))
    allowed = _repeats(survey, index) / 50
    for columns in *combinations(candidates, 1), *combinations(candidates[:6], 2):
        values = survey.distinct(*columns)
        # Every item under every value, or at least half of that.
        is_full = survey.share < 1 or 2 * survey.rows >= values * len(survey.values(index))
        if values > FEW or not is_full or _repeats(survey, index, *columns) > allowed:
            continue
        says_model = words.means(survey.headings[columns[0]], "model")
        if says_model or _identifies(survey, index):
            return list(columns)
    return []


def _identifies(survey: Survey, index: int) -> bool:
    """Folds may each number their own rows, so those count only if their classes are irregular."""
    numbers = survey[index].numbers(id_number)
    if numbers.min() < 0 or numbers.max() > survey.file_rows:
        return len(survey.values(index)) >= 10
    _, first = np.unique(numbers, return_index=True)
    return _is_irregular(survey[survey.chosen.actual].codes[first])


def _have_the_same_classes(survey: Survey, index: int) -> bool:
    """Whether each value has as many items of each class, as nearly as a sample can show."""
    columns = {GROUP: survey[index], ACTUAL: survey[survey.chosen.actual]}
    parts = ItemTable(columns, survey.items).split(GROUP).values()
    size = len(columns[ACTUAL].labels)
    sizes = np.array([np.bincount(part[ACTUAL].codes, part.counts, size) for part in parts])
    mean = sizes.mean(axis=0)
    noise = 0 if survey.share == 1 else 5 * np.sqrt(mean + 1)
    return bool((abs(sizes - mean) <= noise).all())


def _doubt_models(
    survey: Survey, stacking: list[int], index: int | None, questions: Questions
) -> None:
    heading = survey.headings[stacking[0]]
    values = natural_order(map(as_label, survey.values(stacking[0])))
    step = option("models_by", heading)
    if index is not None:
        step += option_spelt(keyword=", ", flag=" ") + option("id", survey.headings[index])
    if survey.chosen.by == stacking[0]:
        step += f" in place of {option('by')}"
    for other in stacking[1:]:
        step += f" and {keeping(survey.headings[other], natural_order(survey.values(other))[:1])}"
    questions.doubt(
        f"the same items seem to come once for each value of {quoted(heading)} "
        f"({listed(values, 4)}), which would count twice. Compare them with {step}, or keep one "
        f"with {keeping(heading, values[:1])}. If the items differ, add {option('as_is')}."
    )


def doubt_repeated_ids(own: Identified, questions: Questions) -> None:
    if (number := repeated_id(own.ids[own.ids != NO_ID])) is not None:
        questions.doubt(
            f"{own.file.name_of_id(own.column, number)} is in more than one row, so its item may "
            f"count twice. Delete the repeats, or if the items differ, add {option('as_is')}."
        )


def repeated_id(ids: Ints) -> int | None:
    ordered = np.sort(ids)
    repeated = ordered[1:][ordered[1:] == ordered[:-1]]
    return int(repeated[0]) if len(repeated) else None


class _Sorted(NamedTuple):
    """The rows of a file by their IDs, with codes that all the files share."""

    of: Identified
    ids: Ints
    actual: Ints
    answers: Ints

    @property
    def has_row_numbers(self) -> bool:
        return bool(0 <= self.ids[0] <= 2 and self.ids[-1] <= 2 * len(self.ids))


def doubt_shared_items(files: Sequence[Identified], questions: Questions) -> None:
    codes: dict[str, int] = {}

    def coded(column: Column) -> Ints:
        return column.numbers(
            lambda label: codes.setdefault(digit_of(label) or folded(label), len(codes))
        )

    earlier: list[_Sorted] = []
    for own in files:
        ids, rows = np.unique(own.ids, return_index=True)
        rows = rows[ids != NO_ID]
        if len(rows) < 0.9 * len(own.ids):  # so they are not those of items
            continue
        later = _Sorted(
            own, own.ids[rows], coded(own.rows[ACTUAL])[rows], coded(own.rows[PREDICTED])[rows]
        )
        for first in earlier:
            if cause := _overlap(first, later):
                questions.doubt(f"{own.file.name}: {cause}")
                break
        earlier.append(later)


def _overlap(first: _Sorted, later: _Sorted) -> str:
    places = np.searchsorted(first.ids, later.ids).clip(max=len(first.ids) - 1)
    shared = np.flatnonzero(first.ids[places] == later.ids)
    actual = later.actual[shared]
    if not len(shared) or np.mean(first.actual[places[shared]] == actual) < 0.95:
        return ""
    answers_agree = bool((first.answers[places[shared]] == later.answers[shared]).all())
    if first.has_row_numbers or later.has_row_numbers:
        mistakes = np.count_nonzero(later.answers[shared] != actual)
        if not _is_irregular(actual) and not (answers_agree and mistakes >= 5):
            return ""

    own = later.of
    example = own.file.name_of_id(own.column, int(later.ids[shared[0]]))
    step = "Leave out the file or the rows that repeat"
    if not answers_agree:
        identity = option("id", own.file.columns.headings[own.column])
        step = f"If the files are models, name each with {option('models')} and add {identity}"
    return (
        f"shares {items(len(shared))} with {first.of.file.name}, such as {example}, which would "
        f"count twice. {step}; if the items differ, add {option('as_is')}."
    )

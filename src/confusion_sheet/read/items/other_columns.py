"""The signs that a column which nobody named changes the answer."""

from collections import Counter
from pathlib import PurePath

from ...core.items import ACTUAL, GROUP, PREDICTED, ItemTable
from ...core.labels import as_label, natural_order
from ...core.questions import Questions
from ...core.truth import digit_of
from ...errors import listed, option, quoted
from .. import words
from .survey import Survey
from .where import keeping

_MOST_VALUES = 20  # that a message spells out as options


def ask_about_rivals(survey: Survey, questions: Questions) -> None:
    chosen = survey.chosen
    for key, (own, facing) in ("actual", chosen.sides), ("predicted", chosen.sides[::-1]):
        if chosen.wanted.sides[key] is not None:
            continue
        rivals = [
            i for i in survey.others if _hints_at(survey.headings[i], key, survey.headings[facing])
        ]
        if rivals := [i for i in rivals if _gives_other_labels(survey, i, own, facing)]:
            questions.ask(
                f"{listed(survey.headings[i] for i in (own, *rivals))} could each be the "
                f"{key} labels. Name one with {option(key)}."
            )


def _hints_at(heading: str, key: str, facing: str) -> bool:
    sides = {*map(words.side, words.parts(heading)), words.hinted_side(heading)} - {""}
    if sides:
        return sides == {key}
    is_counterpart = words.subject(heading) == words.subject(facing) != ""
    return key == "actual" and (is_counterpart or words.has_part(heading, "vaguely actual"))


def _gives_other_labels(survey: Survey, index: int, own: int, facing: int) -> bool:
    column = survey[index].mapped(as_label)
    is_label = column.where((survey.values(facing) - {""}).__contains__)
    are_labels = survey.table.counts[is_label].sum() > survey.rows / 2
    return are_labels and len(column.used()) > 1 and column.texts() != survey[own].texts()


def doubt_training_rows(survey: Survey, questions: Questions) -> None:
    for i in survey.groupings:
        if held_out := _held_out(survey.headings[i], sorted(survey.values(i))):
            questions.doubt(
                f"column {quoted(survey.headings[i])} puts training rows beside test rows, which "
                "flatters a model. "
                f"Keep only the test rows with {keeping(survey.headings[i], held_out)}, "
                f"or to count them all, add {option('as_is')}."
            )


def doubt_training_files(paths: list[str], questions: Questions) -> None:
    stems = {path: PurePath(path).stem for path in paths}
    held_out = [path for path in paths if words.has_part(stems[path], "test", "validation")]
    training = [path for path in paths if words.has_part(stems[path], "training")]
    if held_out and (training := [path for path in training if path not in held_out]):
        questions.doubt(
            f"{listed(training, 3)} seems to hold training rows, which flatter a model. "
            f"Give only {listed(held_out, 3)}, or to count them all, add {option('as_is')}."
        )


def _held_out(heading: str, values: list[str]) -> list[str]:
    """The values that mark test rows, if others mark training rows."""
    flags = {digit_of(as_label(value)): value for value in values}
    if flags.keys() == {"0", "1"}:  # under a heading such as is_train
        said = [part for part in words.parts(heading) if part.lower() not in ("is", "in", "set")]
        if len(said) == 1 and words.means(said[0], "training"):
            return [flags["0"]]
        is_asked = len(said) == 1 < len(words.parts(heading))  # a plain "test" or "valid" is not
        return [flags["1"]] if is_asked and words.means(said[0], "test") else []
    if not any(words.means(value, "training") for value in values):
        return []
    tests = [value for value in values if words.means(value, "test")]
    return tests or [value for value in values if words.means(value, "validation")]


def doubt_totals_in_other_columns(survey: Survey, questions: Questions) -> None:
    for i in survey.groupings:
        columns = {ACTUAL: survey[survey.chosen.actual], PREDICTED: survey[survey.chosen.predicted]}
        rows = ItemTable(columns | {GROUP: survey[i]}, survey.items)
        is_counted = survey.chosen.count is not None
        doubt_totals(rows, survey.headings[i], questions, by_sum=is_counted, is_named=False)


def doubt_totals(
    items: ItemTable, heading: str, questions: Questions, *, by_sum: bool, is_named: bool
) -> None:
    """A group that repeats the others: by its name, or with `by_sum`, by its counts alone."""
    sizes = items.sizes(GROUP)
    totals = []
    for name, size in sizes.items():
        is_large = 3 * size >= items.total
        # "All" may be an ordinary value, but a total among the groups compared is always suspect.
        is_plain = is_named and words.bare(name) != "all"
        by_name = words.means(name, "total") and (is_large or is_plain)
        if by_name or (by_sum and 2 * size == items.total and _sums_up(items, name)):
            totals.append(name)
    others = natural_order(sizes.keys() - totals)
    if not totals or not others:
        return
    step = "Delete those rows"
    if len(others) <= _MOST_VALUES:
        step = f"Leave those rows out with {keeping(heading, others)}"
    questions.doubt(
        f"{listed(sorted(totals))} in column {quoted(heading)} looks like a total of the "
        "other rows, "
        f"which would count twice. {step}, or if its items are its own, add {option('as_is')}."
    )


def _sums_up(items: ItemTable, name: str) -> bool:
    is_own = items[GROUP].where(name.__eq__)
    own, rest = (_by_pair(items.where(rows)) for rows in (is_own, ~is_own))
    return own == rest and len(own) > 2 and len(items[GROUP].used()) > 2


def _by_pair(items: ItemTable) -> Counter[tuple[str, ...]]:
    pairs = items.only(ACTUAL, PREDICTED).merged()
    return Counter(dict(zip(pairs.rows(ACTUAL, PREDICTED), map(int, pairs.counts), strict=True)))

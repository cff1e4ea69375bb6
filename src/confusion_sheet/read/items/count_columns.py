"""The signs that a row stands for several items. Counted as one, it gives a plausible matrix."""

from ...core.labels import as_label
from ...core.questions import Questions
from ...errors import option, quoted
from .. import words
from ..numbers import is_number, is_share
from .columns import NO_COUNT
from .survey import Survey

WEIGHTS = "Fractional weights are not supported"
_LOOKED_AT = 200  # values of a column, in the order of their text


def certain(survey: Survey) -> int | None:
    """The one column that is headed as a count, beside pairs of labels that never repeat."""
    headed = [i for i in survey.others if words.means(survey.headings[i], "count")]
    if len(headed) != 1 or possible(survey) != headed or _has_ids(survey):
        return None
    by = [] if survey.chosen.by is None else [survey.chosen.by]
    never_repeat = not survey.twins(*survey.chosen.sides, *by)
    return headed[0] if never_repeat and not _has_shares(survey, headed[0]) else None


def ask(survey: Survey, questions: Questions) -> None:
    each_is_one = option("count", NO_COUNT)
    weights = [i for i in survey.others if _are_weights(survey, i)]
    fractional = [i for i in weights if _has_shares(survey, i)]
    for i in fractional:
        questions.doubt(
            f"column {quoted(survey.headings[i])} looks like sample weights, which would change "
            f"every figure. {WEIGHTS}: round them to whole numbers of items and name them with "
            f"{option('count')}, or to count each row once, add {each_is_one}."
        )
    found = sorted({*possible(survey), *weights} - set(fractional))
    if counts := [survey.headings[i] for i in found]:
        questions.ask(
            f"column {' or '.join(map(quoted, counts[:5]))} may say how many items each row "
            f"stands for. If so, add {option('count', counts[0])}; "
            f"if each row is one item, add {each_is_one}."
        )


def _are_weights(survey: Survey, index: int) -> bool:
    heading = survey.headings[index]
    # Among many measurements, a plain weight is one of them.
    is_measured = words.bare(heading) in ("weight", "wt", "w") and len(survey.others) > 3
    if is_measured or not words.means(heading, "weight"):
        return False
    return len(set(filter(is_number, map(as_label, survey.values(index))))) > 1


def possible(survey: Survey) -> list[int]:
    """The columns that may count items: by name, or as no row repeats another."""
    found = []
    for i in survey.others:
        heading = survey.headings[i]
        if 2 * survey.table.counts[survey[i].where(bool)].sum() < survey.rows:
            continue  # only a summary has it
        if words.means(heading, "count"):
            found.append(i)
        elif not words.side(heading) and not words.has_part(heading, "measure"):
            # Grouped files that were joined repeat their pairs.
            may_be_joined = len(survey.headings) == 3 and words.means(heading, "size")
            if (may_be_joined or _never_repeats(survey, i)) and _could_count(survey, i):
                found.append(i)
    return found


def _never_repeats(survey: Survey, count: int) -> bool:
    """Whether no pair of labels comes twice in a group, though chance would have it so."""
    sides = survey.chosen.sides
    if not survey.twins(*sides):
        return True
    by = [] if survey.chosen.by is None else [survey.chosen.by]
    repeating = [i for i in survey.others if len(survey.values(i)) <= 0.7 * survey.rows]
    groupings = by + [i for i in repeating if i != count and not _has_shares(survey, i)]
    if len(groupings) > 20 or survey.twins(*sides, *groupings) or _has_ids(survey):
        return False
    expected = survey.twins(*sides) * survey.twins(*groupings) / survey.twins()
    return expected >= 0.25


def _some_values(survey: Survey, index: int) -> list[str]:
    values = sorted(survey.values(index) - {""})
    return values[:: 1 + len(values) // _LOOKED_AT]


def _has_shares(survey: Survey, index: int) -> bool:
    return any(map(is_share, _some_values(survey, index)))


def _could_count(survey: Survey, index: int) -> bool:
    """Whole numbers, and neither mere flags nor IDs."""
    values = set(map(as_label, _some_values(survey, index)))
    numbers = {value for value in values if is_number(value) and not value.startswith("-")}
    if 2 * len(numbers) <= len(values) or numbers <= {"0", "1"}:
        return False
    return not _has_shares(survey, index) and not _are_ids(survey, index)


def _has_ids(survey: Survey) -> bool:
    """A mere row number says nothing, since grouped files have one too."""
    if survey.chosen.id is not None:
        return True
    for i in survey.others:
        is_text = not any(map(is_number, _some_values(survey, i)))
        if (is_text or survey.headings[i].lower().endswith("id")) and _are_ids(survey, i):
            return True
    return False


def _are_ids(survey: Survey, index: int) -> bool:
    """Values that never repeat: text, a running number, or numbers under a heading such as ID."""
    if len(survey.values(index)) < survey.rows:
        return False
    labels = list(map(as_label, survey.values(index)))
    numbers = [int(label[:18]) for label in labels if label.isdecimal()]
    if not numbers:
        return not any(map(is_number, _some_values(survey, index)))
    is_first = index < survey.chosen.actual
    is_running = max(numbers) - min(numbers) < survey.file_rows
    heading = survey.headings[index]
    is_headed_so = words.names_items(heading) and (is_first or not words.means(heading, "size"))
    return (is_first and is_running) or (is_headed_so and _says_id(heading, is_first))


def _says_id(heading: str, is_first: bool) -> bool:
    """After the labels, "Count of ID" or a blank heading may well stand over counts."""
    return is_first or (bool(heading) and not words.has_part(heading, "count", "size"))

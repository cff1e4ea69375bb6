"""The signs that some labels of a list of items are not classes."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal

from .. import limits
from ..errors import ConfusionSheetError, listed, option, quoted
from .items import ACTUAL, PREDICTED, ItemTable
from .labels import folded, is_decimal, means_missing, natural_order
from .questions import Questions
from .relabelling import as_mistakes, ignoring, renaming

Where = Callable[[str], str]  # the place of a label, as the start of a message

CHOOSE_COLUMNS = (
    f"Choose the columns that hold class names ({option('actual')}, {option('predicted')})."
)
ARGMAX = "If they are scores, take the argmax or apply a threshold first."
_LIST_CLASSES = f"list the classes with {option('classes')}"
_MAYBE_MISSING = {"None", "?", "-", ".", "-1"}  # ordinary names, when both sides use them
_NUMBER = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,2})?")
_LIST = re.compile(
    r"""\[\]|[\[({]['"].*['"],?[\])}]|\{.*\}"""  # empty, of quoted names, or a set
    r"""|\[[-\d., ]+\]|\([-\d., ]+,[-\d. ]*\)|\[\w+(, ?\w+)+\]"""
)


def check_not_too_many(distinct: int, what: str, step: str) -> None:
    if distinct > limits.CLASSES:
        raise ConfusionSheetError(
            f"{what} have over {limits.CLASSES:,} different values, the limit for classes, "
            f"as IDs or scores do. {step}"
        )


def real_answers(items: ItemTable) -> set[str]:
    """The answers to items whose actual label does not stand for a missing value."""
    return items.where(~items[ACTUAL].where(means_missing))[PREDICTED].used()


def check_plausible(items: ItemTable, names: Sequence[str], step: str, least: int = 0) -> None:
    """Refuse scores, IDs, and two sides that share no label.

    `names` says what the two sides are called. Under `least` items, sharing none may be chance.
    """
    actual = items[ACTUAL].used()
    answers = items[PREDICTED].used()
    for own, other, name in (actual, answers, names[0]), (answers, actual, names[1]):
        if _are_scores(own, other):
            kind, advice = "scores", [step, ARGMAX]
        elif len(own - other) > max(20, len(own) / 2) and len(own) > 0.9 * items.total:
            kind, advice = "IDs", [step]
        else:
            continue
        cause = f"{name} look like {kind}, not classes: {listed(natural_order(own - other), 3)}."
        sentences = [cause, *advice, f"If they are classes, {_LIST_CLASSES}."]
        raise ConfusionSheetError(" ".join(filter(None, sentences)))

    left = set(map(folded, actual))
    right = set(map(folded, answers))
    if left.isdisjoint(right) and min(len(left), len(right)) > 1 and items.total >= least:
        if step and all(label.startswith(("[", "{")) for label in answers):
            raise ConfusionSheetError(
                f"{names[1]} are lists or objects: {listed(natural_order(answers), 2)}. In JSON, "
                f"name what is inside by its path, as in {option('predicted', 'choices.0.text')}."
            )
        raise ConfusionSheetError(
            f"{names[0]} and {names[1]} share no label: {listed(natural_order(actual), 3)} against "
            f"{listed(natural_order(answers), 3)}. Match them with {option('rename')}, "
            f"or choose other columns. If every answer really is wrong, {_LIST_CLASSES}."
        )


def _are_scores(own: set[str], other: set[str]) -> bool:
    fractions = [label for label in own - other if "." in label and is_decimal(label)]
    if len(fractions) > max(2, len(own) / 2):
        return True
    faces_whole_labels = not any("." in label for label in other)
    return bool(fractions) and len(fractions) == len(own) and faces_whole_labels


def missing_advice(label: str, *, is_actual: bool, answers_an_item: bool) -> str:
    """Dropping unanswered items would raise every figure, so that advice never comes first."""
    keep = f"if it is a class, add {option('as_is')}"
    if not answers_an_item:
        return (
            f"{quoted(label)} may mark a missing value. "
            f"Drop those items with {ignoring(label)}, or {keep}."
        )
    step = f"Count those items as mistakes with {as_mistakes(label, is_actual_too=is_actual)}"
    if is_actual:
        step += f", which skips those whose actual class is {quoted(label)}"
    return f"{quoted(label)} may mark a missing answer. {step}; or {keep}."


def doubt_labels(items: ItemTable, questions: Questions, where: Where) -> None:
    """Labels for a missing value, numbers spelt two ways, and lists."""
    if questions.as_is:
        return
    actual = items[ACTUAL].used()
    answers = items[PREDICTED].used()
    labels = natural_order(actual | answers)
    on_one_side = actual ^ answers
    for label in labels:
        is_a_sign = label == "-1" and set(labels) == {"-1", "1"}
        if means_missing(label) or (label in _MAYBE_MISSING & on_one_side and not is_a_sign):
            is_answer = label in real_answers(items)
            advice = missing_advice(label, is_actual=label in actual, answers_an_item=is_answer)
            questions.doubt(where(label) + advice)
    if twins := number_twins(labels):
        questions.doubt(
            f"{where(twins[0])}one number is spelt two ways: {listed(twins)}. Merge them, as with "
            f"{renaming(twins[0], twins[1])}, or if they are different classes, "
            f"add {option('as_is')}."
        )
    known = set(labels)
    if lists := [label for label in labels if _is_list(label, known)]:
        questions.doubt(
            f"{where(lists[0])}some labels are lists: {listed(lists, 3)}. "
            "A matrix takes one label for each item; "
            f"if each list is a class of its own, add {option('as_is')}."
        )


def doubt_free_answers(items: ItemTable, questions: Questions, where: Where) -> None:
    """Each refusal of a language model would be a class, and drag down the means."""
    actual = set(map(folded, items[ACTUAL].used()))
    answers = {folded(label): label for label in sorted(items[PREDICTED].used())}
    texts = natural_order(
        label
        for key, label in answers.items()
        if key not in actual and not _NUMBER.fullmatch(label) and not means_missing(label)
    )
    is_a_third = 3 * len(texts) >= len(actual | answers.keys())
    if len(texts) >= 2 and is_a_third and len(texts) < len(answers):
        questions.doubt(
            f"{where(texts[0])}{len(texts):,} texts are only ever answers: "
            f"{listed(texts, 3)}. Count "
            f"them as mistakes under one name with {option('other', 'other')}, or if each is a "
            f"class, add {option('as_is')}."
        )


def doubt_shifted_numbers(items: ItemTable, questions: Questions) -> None:
    """An argmax counts from 0, and labels often count from 1."""
    actual, answers = items[ACTUAL].used(), items[PREDICTED].used()
    from_zero = {str(number) for number in range(len(actual))}
    from_one = {str(number + 1) for number in range(len(actual))}
    if len(actual) > 1 and (actual, answers) in ((from_zero, from_one), (from_one, from_zero)):
        questions.doubt(
            f"the actual labels count from {min(map(int, actual))} and the answers from "
            f"{min(map(int, answers))}, so each may be off by one. Number both alike, "
            f"or if they are right, add {option('as_is')}."
        )


def number_twins(labels: Iterable[str]) -> list[str]:
    numbers = filter(_NUMBER.fullmatch, labels)
    return alike(numbers, lambda label: Decimal(label.replace(",", ".")))


def _is_list(label: str, labels: set[str]) -> bool:
    parts = re.split(r"\s*[,;|、]\s*", label)
    return _LIST.fullmatch(label) is not None or (len(parts) > 1 and labels.issuperset(parts))


def alike(labels: Iterable[str], key: Callable[[str], object]) -> list[str]:
    """The labels that share their key with another, group by group."""
    groups = defaultdict(list)
    for label in labels:
        groups[key(label)].append(label)
    return [label for group in groups.values() if len(group) > 1 for label in group]

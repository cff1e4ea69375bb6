"""The signs that some labels of a list of items are not classes."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal

from .. import limits
from ..errors import ConfusionSheetError, listed, option, quoted
from .labels import folded, is_decimal, is_missing_mark, natural_order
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
    r"""\[\]|[\[({]['"].*['"],?[\])}]|\[[-\d., ]+\]|\{.*\}|\([-\d., ]+,[-\d. ]*\)|\[\w+(, ?\w+)+\]"""
)


def check_not_too_many(distinct: int, what: str, step: str) -> None:
    if distinct > limits.CLASSES:
        raise ConfusionSheetError(
            f"{what} have over {limits.CLASSES:,} different values, the limit for classes, "
            f"as IDs or scores do. {step}"
        )


def check_plausible(
    sides: Sequence[set[str]], items: int, names: Sequence[str], step: str, least: int = 0
) -> None:
    """Refuse scores, IDs, and two sides that share no label.

    Under `least` items, that may be chance.
    """
    for own, other, name in zip(sides, reversed(sides), names, strict=True):
        alone = own - other
        scores = [label for label in alone if "." in label and is_decimal(label)]
        if len(scores) > max(2, len(own) / 2) or (
            scores and len(scores) == len(own) and "." not in "".join(other)
        ):
            kind, advice = "scores", f"{step} {ARGMAX}".strip()
        elif len(alone) > max(20, len(own) / 2) and len(own) > 0.9 * items:
            kind, advice = "IDs", step
        else:
            continue
        sentences = (
            f"{name} look like {kind}, not classes: {listed(natural_order(alone), 3)}.",
            advice,
        )
        raise ConfusionSheetError(
            " ".join([*filter(None, sentences), f"If they are classes, {_LIST_CLASSES}."])
        )
    left, right = (set(map(folded, side)) for side in sides)
    if not left & right and min(len(left), len(right)) > 1 and items >= least:
        raise ConfusionSheetError(
            f"{names[0]} and {names[1]} share no label: "
            f"{listed(natural_order(sides[0]), 3)} against "
            f"{listed(natural_order(sides[1]), 3)}. "
            f"Match them with {option('rename')}, or choose other columns. "
            f"If every answer really is wrong, {_LIST_CLASSES}."
        )


def missing_advice(label: str, *, is_actual: bool, answers_an_item: bool) -> str:
    """Dropping the items that got no answer would raise every figure, so that is never the first
    advice.
    """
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


def doubt_labels(
    sides: Sequence[set[str]], answers: set[str], questions: Questions, where: Where
) -> None:
    """Marks for a missing value, numbers spelt two ways, and lists.

    `answers` are those of items with a class.
    """
    if questions.as_is:
        return
    labels = natural_order(sides[0] | sides[1])
    lone = sides[0] ^ sides[1]
    for label in labels:
        if is_missing_mark(label) or (label in _MAYBE_MISSING and label in lone):
            advice = missing_advice(
                label, is_actual=label in sides[0], answers_an_item=label in answers
            )
            questions.doubt(where(label) + advice)
    numbers = filter(_NUMBER.fullmatch, labels)
    if twins := alike(numbers, lambda label: Decimal(label.replace(",", "."))):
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


def _is_list(label: str, labels: set[str]) -> bool:
    parts = re.split(r"\s*[,;|、]\s*", label)
    return _LIST.fullmatch(label) is not None or (len(parts) > 1 and labels.issuperset(parts))


def alike(labels: Iterable[str], key: Callable[[str], object]) -> list[str]:
    """The labels that share their key with another, group by group."""
    groups = defaultdict(list)
    for label in labels:
        groups[key(label)].append(label)
    return [label for group in groups.values() if len(group) > 1 for label in group]

"""From (actual, predicted) pairs to classes and counts, for labels in memory and in files alike."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

import numpy as np

from .. import limits
from ..errors import ConfusionSheetError, listed, option, quoted
from .codes import encode
from .counts import Cells, Ints
from .labels import as_label, check_class_count, check_text, folded, is_decimal, match_key, natural_order

Case = Literal["keep", "merge"] | None
_TRUTH = {"false": "0", "true": "1"}
CHOOSE_COLUMNS = f"Choose the columns that hold class names ({option('actual')}, {option('predicted')})"


def count_pairs(actual: Iterable[object], predicted: Iterable[object]) -> tuple[list[str], Cells]:
    """The labels of two sequences, and counts that index them. A label may be listed twice."""
    (left, rows), (right, columns) = _labels(actual, "actual"), _labels(predicted, "predicted")
    if len(rows) != len(columns):
        raise ConfusionSheetError(
            f"there are {len(rows):,} actual labels but {len(columns):,} predicted. Give one of each per item."
        )
    cells = Cells.summed(rows, columns)
    return joined(left, right), cells._replace(columns=cells.columns + len(left))


def joined(left: list[str], right: list[str]) -> list[str]:
    """The labels of both sides. Facing 0 and 1, False and True are those numbers, as after `score > 0.5`."""
    sides = [{label.lower() for label in side if label} for side in (left, right)]
    if any(one <= _TRUTH.keys() and other <= {"0", "1"} for one, other in (sides, sides[::-1])):
        return [_TRUTH.get(label.lower(), label) for label in left + right]
    return left + right


def _labels(values: Any, side: str) -> tuple[list[str], Ints]:
    if isinstance(values, str) or getattr(values, "ndim", 1) != 1:
        raise ConfusionSheetError(f"the {side} labels must be a flat sequence, one label per item.")
    try:
        distinct, codes = encode(values)
    except TypeError:
        raise ConfusionSheetError(
            f"the {side} labels must be a flat sequence of names or numbers. Take the argmax of scores first."
        ) from None
    check_not_too_many(sum(value is not None for value in distinct), f"the {side} labels")
    labels = [as_label(value) for value in distinct]
    blank = np.array([not label for label in labels], bool)[codes]
    if blank.any():
        raise ConfusionSheetError(
            f"the {side} label at index {blank.argmax()} is blank ({blank.sum():,} in all). "
            "Drop those items, or give them a class."
        )
    return labels, codes


def check_not_too_many(distinct: int, what: str) -> None:
    if distinct > limits.CLASSES:
        raise ConfusionSheetError(
            f"{what} have over {limits.CLASSES:,} different values, the limit for classes, "
            f"as IDs or scores do. {CHOOSE_COLUMNS}."
        )


def check_plausible(labels: list[str], cells: Cells, names: Sequence[str], least: int = 0) -> list[set[str]]:
    """Refuse what is unlikely to be classes, and give the labels of each side.

    Under `least` items, the sides may share no label.
    """
    sides, items = [{labels[i] for i in np.flatnonzero(np.bincount(side))} for side in cells[:2]], cells.values.sum()
    for side in 0, 1:
        _check_not_ids(sides[side], sides[1 - side], items, names[side])
    left, right = (set(map(folded, side)) for side in sides)
    if not left & right and min(len(left), len(right)) > 1 and items >= least:
        raise ConfusionSheetError(
            f"{names[0]} and {names[1]} share no label: {listed(natural_order(sides[0]), 3)} against "
            f"{listed(natural_order(sides[1]), 3)}. Write each class alike in both, or choose other columns. "
            f"If every answer really is wrong, list the classes with {option('classes')}."
        )
    return sides


def _check_not_ids(own: set[str], other: set[str], items: int, what: str) -> None:
    """Refuse labels that the other side does not share and that look like scores or IDs."""
    alone = own - other
    scores = [label for label in alone if "." in label and is_decimal(label)]
    if len(scores) > max(2, len(own) / 2):
        kind = "scores"
    elif len(alone) > max(20, len(own) / 2) and len(own) > 0.9 * items:
        kind = "IDs"
    else:
        return
    raise ConfusionSheetError(
        f"{what} look like {kind}, not classes: {listed(natural_order(alone), 3)}. "
        f"{CHOOSE_COLUMNS}, or list the classes with {option('classes')}."
    )


def classify(
    labels: Sequence[str],
    cells: Cells,
    *,
    classes: Iterable[object] | None,
    case: Case,
    ordered: bool,
    where: Callable[[str], str] = lambda label: "",
) -> tuple[list[str], Cells]:
    """Decide the classes and their order, and move the counts there. `where` places a label in errors."""
    if case not in (None, "keep", "merge"):
        raise ConfusionSheetError(f'case must be "keep" or "merge", not {quoted(case)}.')
    if isinstance(classes, str):
        raise ConfusionSheetError(f"classes must be a list, not the one text {quoted(classes)}.")

    def key(label: str) -> str:
        return folded(label) if case == "merge" else match_key(label)

    uses: dict[str, int] = defaultdict(int)
    for side in cells.rows, cells.columns:
        for label, items in zip(labels, np.bincount(side, cells.values, len(labels)).tolist(), strict=True):
            if items:
                uses[label] += items
    for label in uses:
        try:
            check_text(label, f"the label {quoted(label)}")
        except ConfusionSheetError as error:
            raise ConfusionSheetError(where(label) + error.text) from None

    if classes is None:
        # The commonest spelling names the class.
        spellings = sorted(uses, key=lambda label: (-uses[label], len(label), label))
        names = natural_order({key(label): label for label in reversed(spellings)}.values())
        _check_found_classes(names, case, ordered, where)
    else:
        names = [as_label(name) for name in classes]
    position = {key(name): index for index, name in enumerate(names)}
    if case == "merge" and len(position) < len(names):
        raise ConfusionSheetError(f"{option('classes')} names a class twice, once letter case is merged. List it once.")
    if outside := natural_order(label for label in uses if key(label) not in position):
        step = (
            f"Use {option('case', 'merge')}"
            if folded(outside[0]) in map(folded, names)
            else f"Add it to {option('classes')}"
        )
        raise ConfusionSheetError(
            f"{where(outside[0])}not among the classes given: {listed(outside)}. {step}, or correct the label."
        )
    return names, cells.moved([position.get(key(label), 0) for label in labels])


def _check_found_classes(names: list[str], case: Case, ordered: bool, where: Callable[[str], str]) -> None:
    if len(names) < 2:
        raise ConfusionSheetError(
            f"a matrix needs at least 2 classes, and the labels have {listed(names) or 'none'}. "
            f"List all the classes with {option('classes')}."
        )
    check_class_count(len(names))
    spellings = defaultdict(list)
    for name in names:
        spellings[folded(name)].append(name)
    if case is None and (twins := [name for group in spellings.values() if len(group) > 1 for name in group]):
        raise ConfusionSheetError(
            f"{where(twins[0])}labels differ only by letter case, width or a full stop: {listed(twins)}. "
            f"Use {option('case', 'merge')} if they are one class, or {option('case', 'keep')} if they are not."
        )
    if ordered and not all(map(is_decimal, names)):
        raise ConfusionSheetError(
            f"{option('ordered')} needs the order of {listed(names)}. "
            f"List them from lowest to highest with {option('classes')}."
        )

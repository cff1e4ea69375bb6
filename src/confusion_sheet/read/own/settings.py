"""Reads the yellow cells that name classes and set targets, as the sheets check them."""

from collections.abc import Callable, Sequence

from ...core.addresses import address
from ...core.labels import as_text, match_key
from ...core.stamps import NO, NOT_AVERAGED, YES
from ...errors import ConfusionSheetError, listed, quoted
from ...figures.table import TARGETED, TWO_WAY
from ...model.settings import Settings
from ..sources.files import Row
from .stamped import Contents, StampedSheet, keyed_row

_TICKS = -3  # format 2: from the stamp's column to the index of "leave out of the means"


def _ticked(row: Row, index: int) -> bool:
    said = as_text(row.at(index)).lower()
    if said not in YES + NO:
        raise ConfusionSheetError(
            f"cell {address(row.number, index + 1)} says {quoted(said)}. "
            "Type yes or no, or leave it empty."
        )
    return said in YES


def _named(cells: Sequence[tuple[Row, int]], slots: list[str]) -> list[str]:
    known, names = set(map(match_key, slots)), []
    for row, index in cells:
        name = as_text(row.at(index))
        if name and match_key(name) not in known:
            raise ConfusionSheetError(
                f"cell {address(row.number, index + 1)} names {quoted(name)}, "
                "which is not a class. "
                f"Choose from {listed(filter(None, slots))}, or clear it."
            )
        names.append(name)
    return list(filter(None, names))


def left_out(tab: StampedSheet, rows: Sequence[Row], slots: list[str]) -> list[str]:
    """`rows` are the tab's, from row 1."""
    if tab.stamp.format == 1:
        return []
    if tab.stamp.format == 2:
        column = tab.stamp.column + _TICKS
        return [
            name
            for name, row in zip(slots, rows[1:], strict=False)
            if name and _ticked(row, column)
        ]
    row = keyed_row(tab, rows, NOT_AVERAGED)
    return _named([(row, index) for index in range(1, len(slots) + 1)], slots)


def typed(
    found: Contents, slots: list[str], note: Callable[[str], None], *, is_copy: bool
) -> Settings:
    """With `is_copy`, the tab is one of several, and the settings may not have been made for it."""
    read_positive = _positive if found.format > 2 else _ticked_positive
    positive = read_positive(found, slots, is_copy)
    is_all = len(set(map(match_key, positive))) == len(list(filter(None, slots)))
    if is_all and found.format > 2:
        raise ConfusionSheetError(
            "every class is positive, so nothing could be missed. Keep only those to catch."
        )
    if is_all:  # format 2 allowed it, and such a workbook must still open
        note(
            "Every class is marked as positive, so nothing could be missed. "
            "Misses and their targets are left out."
        )
        positive = []

    targets = {}
    for key, row in found.targets.items():
        lacks_positive = not positive and any(figure.key == key for figure in TWO_WAY)
        if (
            key not in TARGETED
            or not as_text(row.at(1))
            or (lacks_positive and (is_copy or is_all))
        ):
            continue
        if found.format == 2 and _cannot_be_missed(key, row):
            note(
                f"The target for {key} is 100%, which cannot be missed, so it is left out. "
                "Was 1% meant?"
            )
            continue
        targets[key] = _target(key, row)
        if lacks_positive:
            raise ConfusionSheetError(
                f"cell B{row.number}: this target needs a positive class. Mark one, or clear it."
            )
    return Settings.of(positive=positive, targets=targets)


def _cannot_be_missed(key: str, row: Row) -> bool:
    return TARGETED[key].target == "at_most" and row.at(1) == 1


def _target(key: str, row: Row) -> float:
    value = row.at(1)
    if isinstance(value, str) or not 0 <= value <= 1 or _cannot_be_missed(key, row):
        raise ConfusionSheetError(
            f"cell B{row.number}: {quoted(as_text(value))} is no target. "
            "Type one from 0% to 100%, such as 1% for an error rate, or clear it."
        )
    return value


def _positive(found: Contents, slots: list[str], is_copy: bool) -> list[str]:
    typed = {match_key(as_text(row.at(1))) for row in found.positive} - {""}
    if is_copy and typed.isdisjoint(map(match_key, slots)):
        return []
    return _named([(row, 1) for row in found.positive], slots)


def _ticked_positive(found: Contents, slots: list[str], is_copy: bool) -> list[str]:
    """Format 2 has a row for each slot, which shows the name in the original tab."""
    names = dict(enumerate(slots, 1))
    if is_copy:
        own = {match_key(name): name for name in slots}
        shown = {slot: match_key(as_text(row.at(0))) for slot, row in found.ticked.items()}
        names = {
            slot: own.get(name, "") if name else names.get(slot, "") for slot, name in shown.items()
        }
    return [
        names[slot] for slot, row in found.ticked.items() if names.get(slot) and _ticked(row, 1)
    ]

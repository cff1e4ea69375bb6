"""Reads the yellow cells that mark classes and set targets, as the sheets check them."""

from collections.abc import Sequence

from ...core.addresses import address
from ...core.aims import Aims
from ...core.decisions import TARGETS, TWO_WAY
from ...core.labels import as_text, match_key
from ...core.marks import LEFT_OUT, NO, YES, Mark
from ...errors import ConfusionSheetError, quoted
from ..sources.files import Row
from .format_2 import Contents


def _ticked(row: Row, index: int) -> bool:
    said = as_text(row.at(index)).lower()
    if said not in YES + NO:
        raise ConfusionSheetError(
            f"cell {address(row.number, index + 1)} says {quoted(said)}. Type yes or no, or leave it empty."
        )
    return said in YES


def left_out(rows: Sequence[Row], slots: list[str], mark: Mark) -> list[str]:
    """`rows` are a matrix tab's, from row 1."""
    if mark.format == 1:
        return []
    return [
        name for name, row in zip(slots, rows[1:], strict=False) if name and _ticked(row, mark.column - 1 + LEFT_OUT)
    ]


def of_settings(found: Contents, slots: list[str], *, by_name: bool) -> Aims:
    """The marks stand in the order of the slots. `by_name` is for a tab that they may not have been made for."""
    names = dict(enumerate(slots, 1))
    if by_name:
        own = {match_key(name): name for name in slots}
        shown = {slot: match_key(as_text(row.at(0))) for slot, row in found.positive.items()}
        names = {slot: own.get(name, "") if name else names.get(slot, "") for slot, name in shown.items()}
    positive = [names[slot] for slot, row in found.positive.items() if names.get(slot) and _ticked(row, 1)]

    targets = {}
    for key, row in found.targets.items():
        value = row.at(1)
        if key not in TARGETS or not as_text(value) or (by_name and key in TWO_WAY and not positive):
            continue
        if isinstance(value, str) or not 0 <= value <= 1:
            raise ConfusionSheetError(
                f"cell B{row.number}: {quoted(as_text(value))} is no target. Type one from 0% to 100%, or clear it."
            )
        if key in TWO_WAY and not positive:
            raise ConfusionSheetError(f"cell B{row.number}: this target needs a positive class. Mark one, or clear it.")
        targets[key] = value
    return {"positive": positive, "targets": targets}

"""Adds the matrices of several files, and says where they differ."""

from collections.abc import Sequence

from ..core.labels import match_key
from ..errors import listed
from ..model.matrix import ConfusionMatrix, added, check_settings_agree
from . import repeats
from .reading import Reading


def total(parts: Sequence[tuple[str, ConfusionMatrix]], reading: Reading) -> ConfusionMatrix:
    """`parts` are each file's name and matrix."""
    if len(parts) == 1:
        return parts[0][1]
    repeats.doubt_repeats(
        [(name, part.origin) for name, part in parts if part.total], reading.questions
    )
    repeats.doubt_shared_log_rows(parts, reading.questions)
    check_settings_agree([part for _, part in parts], reading.settings)
    matrix = added([part for _, part in parts], [name for name, _ in parts])
    if any(part.ordered for _, part in parts) and not matrix.ordered:
        reading.note(
            "The files do not agree on one order of all the classes, so the total is not ordered."
        )
    for name, part in parts:
        has = set(map(match_key, part.class_names))
        if lacking := [each for each in matrix.class_names if match_key(each) not in has]:
            reading.note(
                f"{name}: lacks classes that other files have: {listed(lacking, 20)}. "
                "Check their spelling."
            )
    return matrix

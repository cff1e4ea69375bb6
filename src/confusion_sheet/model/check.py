"""What fails `report --check`: a figure off its target, or a later model that is clearly worse."""

from collections.abc import Iterator
from math import isnan

from ..core.rounding import exact_percent, percent, score
from ..errors import ConfusionSheetError, quoted
from ..figures.differences import WORSE
from ..figures.table import TARGETED
from ..figures.targets import NO_FIGURE
from .comparison import Comparison, Subject
from .matrix import ConfusionMatrix


def failures(subject: Subject) -> list[str]:
    """The first of several models is what the others replace, so its targets do not count."""
    has_later_models = (
        isinstance(subject, Comparison) and not subject.adds_up and subject.tab_names[1:]
    )
    if not subject.options.targets and not has_later_models:
        raise ConfusionSheetError(
            "--check has nothing to check. Give a --target, or a second model to compare."
        )
    if isinstance(subject, ConfusionMatrix):
        return list(_off_target(subject, ""))

    found = list(_off_target(subject.combined, "")) if subject.adds_up else []
    for index, (name, matrix) in enumerate(subject.tabs.items()):
        if subject.adds_up:
            found += _off_target(matrix, f" in {quoted(name)}", may_lack_items=True)
        elif index or not has_later_models:
            found += _off_target(matrix, f" of {quoted(name)}")
        if index and has_later_models:
            found += _against_the_first(subject, index)
    return found


def _off_target(matrix: ConfusionMatrix, whose: str, may_lack_items: bool = False) -> Iterator[str]:
    for key, target in matrix.options.targets:
        standing = matrix.metrics.on_target(key, "standing")
        write, exactly = (
            (score, score) if TARGETED[key].style == "score" else (percent, exact_percent)
        )
        if standing < 0:
            value = write(getattr(matrix.metrics, key))
            yield f"{key}{whose} is {value}, and its target {exactly(target)}."
        elif standing == NO_FIGURE and not may_lack_items:
            yield f"{key}{whose} has a target, but no items to work it out from."


def _against_the_first(models: Comparison, index: int) -> Iterator[str]:
    name, first = quoted(models.tab_names[index]), quoted(models.tab_names[0])
    if isnan(models.tab_verdict[index]):
        yield f"{name} cannot be compared with {first}, since one of them has no items."
    for figure in models.judged:
        if getattr(models, figure.difference_verdict)[index] == WORSE:
            yield f"{name} is clearly worse than {first} in {figure.key}."

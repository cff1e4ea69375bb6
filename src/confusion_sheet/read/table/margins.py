"""Tells a table's classes from its totals, rates and remarks.

A word makes a suspect; arithmetic decides.
"""

import numpy as np
from numpy.typing import NDArray

from ...core.counts import Floats, Mask
from ...core.labels import is_missing_mark
from ...core.questions import Questions
from ...core.relabelling import ignoring
from ...errors import option
from .. import words
from .grid import BLANK, CONVINCING, SHARE, TEXT, Grid
from .layout import Line

_SUBTOTAL = 20  # lines that a subtotal may add up
_EDGE = 4  # lines at the end of an axis that may be margins under any caption


def classes(rows: Grid, questions: Questions, *, crosstab: bool) -> list[Mask]:
    """The rows and the columns that are classes.

    In a `crosstab`, the axes' names vouch for their lines.
    """
    grids, keys = [rows, rows.turned()], set(rows.shared)
    both = [line for line in rows.lines if line.key in keys]
    for line in dict.fromkeys([*(line for line in both if line.worded), *both[-_EDGE:], *both[:1]]):
        if line.key in keys and not _is_shared_class(grids, line, keys, questions):
            keys.remove(line.key)

    sure, totals = zip(*(_vouched_for(grid, keys) for grid in grids), strict=True)
    found = [mask.copy() for mask in sure]
    for axis, grid in enumerate(grids):
        for i in np.flatnonzero(~grid.among(grid.shared) & ~totals[axis] & ~sure[axis]).tolist():
            found[axis][i] = _is_lone_class(
                grid, i, sure[axis], sure[1 - axis], questions, crosstab
            )
    return found


def _is_shared_class(grids: list[Grid], line: Line, keys: set[str], questions: Questions) -> bool:
    """A name on both axes is a class, unless its row and its column both sum up the others."""
    rows = grids[0]
    twins = [(grid, [each.key for each in grid.lines].index(line.key)) for grid in grids]
    corner = twins[0][1], twins[1][1]
    # The other names may include further margins, which come later or have a telling caption.
    rest = keys - {line.key}
    earlier = rest & {each.key for each in rows.lines[: corner[0]]}
    plain = rest - {each.key for each in rows.lines if each.worded}

    says_total, says_rate = words.means(line.name, "total"), words.means(line.name, "rate")
    if says_rate and any(_only_shares(grid.kinds[i], grid.counts[i]) for grid, i in twins):
        return False
    if says_total and not any(
        grid.counts[i].any() for grid, i in twins
    ):  # formulas without their results
        return False
    nearly_total = False
    for others in filter(None, (rest, earlier, plain)):
        sums = [grid.closest_sum(i, others) for grid, i in twins]
        size = min(each.total.sum() for each in sums)
        corner_fits = size > 0 and not 0 < rows.counts[corner] < 0.8 * size
        convincing = (says_total and (len(others) > 1 or others == rest)) or (
            len(others) > 1 and size >= CONVINCING
        )
        if corner_fits and convincing and not any(each.miss for each in sums):
            return False
        close = corner_fits and all(each.close for each in sums)
        large = says_total and any(
            each.close or (2 * each.entries > each.total).all() for each in sums
        )
        nearly_total |= len(others) > 1 and (close or large)

    if nearly_total:
        return _doubt(
            questions, line, "is about the sum of the others, but is not certainly their total"
        )
    if len(earlier) < 2:
        return True
    derived = all(
        grid.derivation(i, grid.among(earlier), grid.crossing(earlier)) == "rate"
        for grid, i in twins
    )
    if derived or (says_rate and plain <= earlier and rows.counts[corner] <= 100):
        return _doubt(questions, line, "may be a rate")
    if (
        rows.kinds[corner] == BLANK
        and BLANK not in rows.kinds[np.ix_(rows.among(earlier), rows.crossing(earlier))]
    ):
        return _doubt(
            questions, line, "has no count where its row and its column meet, unlike the classes"
        )
    return True


def _vouched_for(grid: Grid, keys: set[str]) -> tuple[Mask, Mask]:
    """The lines that are surely classes (on both axes, between those, or in a total), and the
    totals.
    """
    sure, totals = grid.among(keys) | grid.between(keys), np.zeros(len(grid.lines), bool)
    for i in np.flatnonzero(grid.between(keys)).tolist():
        runs = grid.counts[max(i - _SUBTOTAL, 0) : i][::-1].cumsum(axis=0)[1:]
        if grid.counts[i].sum() >= CONVINCING and (runs == grid.counts[i]).all(axis=1).any():
            sure[i] = False  # it may be a subtotal of the lines just before it
    rest = np.flatnonzero(~grid.among(keys) & grid.counts.any(axis=1)).tolist() if keys else []
    for i in dict.fromkeys([*rest[-2 * _EDGE :], *rest[:_EDGE]]):
        line, closest = grid.lines[i], grid.closest_sum(i, keys)
        expected = (
            line.key in grid.shared or not line.name or words.means(line.name, "total", "count")
        )
        convincing = (
            len(keys) > 1 and closest.total.sum() >= 3 * CONVINCING
        )  # one axis is less proof than two
        if closest.total.any() and not closest.miss and (expected or convincing):
            totals[i] = True
            sure |= closest.parts
    return sure & ~totals, totals


def _is_lone_class(
    grid: Grid, i: int, sure: Mask, crossing: Mask, questions: Questions, crosstab: bool
) -> bool:
    """For a line on one axis only, which neither its place nor a total shows to be a class."""
    wanted = crossing & [not other.ignored for other in grid.others]
    line, kinds, counts = grid.lines[i], grid.kinds[i, wanted], grid.counts[i, wanted]
    says_total, says_rate = words.means(line.name, "total"), words.means(line.name, "rate")
    no_items = not any(
        not grid.others[j].worded and grid.others[j].name for j in np.flatnonzero(grid.counts[i])
    )
    if no_items and (
        np.isin(kinds, (BLANK, TEXT)).all() or (not counts.any() and (says_total or not line.name))
    ):
        return False
    if _only_shares(kinds, counts) or (says_rate and (SHARE in kinds or all(counts == 1))):
        return False
    derivation = grid.derivation(i, sure, crossing)
    if derivation and line.worded and counts.sum() >= CONVINCING:
        return False
    if says_total:
        return _doubt(questions, line, "is not the total of the other counts")
    if derivation and counts.sum() >= CONVINCING:
        return _doubt(
            questions, line, "can be worked out from the other counts, as a tally or a rate can"
        )
    if is_missing_mark(line.heading):  # it is asked about once its side is known
        return True
    outweighs = counts.sum() > sure @ grid.counts @ crossing
    if crosstab and not line.worded and not outweighs:
        return True
    if outweighs or line.worded or line.ignored or not line.name:
        return _doubt(
            questions, line, "has numbers but is on one axis only, so it may not be a class"
        )
    questions.doubt(
        f"{line} has numbers but is on one axis only. "
        "If they count items, such as those that got no answer, "
        f"keep them with {option('as_is')}; if not, leave it out with {ignoring(line.name)}."
    )
    return questions.as_is


def _only_shares(kinds: NDArray[np.int8], counts: Floats) -> bool:
    return SHARE in kinds and bool(np.isin(counts, (0, 1, 100)).all())


def _doubt(questions: Questions, line: Line, problem: str) -> bool:
    """Whether the line is a class after all."""
    if line.ignored:
        return False
    if not line.name:
        questions.ask(f"{line} {problem}. Leave it out with {option('range')}, or name it.")
        return False
    step = f"Leave it out with {ignoring(line.name)}, or if it is a class, add {option('as_is')}"
    questions.doubt(f"{line} {problem}. {step}.")
    return questions.as_is

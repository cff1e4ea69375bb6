"""Tells a table's classes from its totals, rates and remarks.

A word makes a suspect; arithmetic decides.
"""

import numpy as np
from numpy.typing import NDArray

from ...core.counts import Floats, Mask
from ...core.labels import means_missing
from ...core.questions import Questions
from ...core.relabelling import ignoring
from ...errors import option
from .. import words
from .grid import BLANK, CONVINCING, SHARE, TEXT, Grid, Sum
from .layout import Line

_SUBTOTAL = 20  # lines that a subtotal may add up
_EDGE = 4  # lines at the end of an axis that may be margins under any caption


def classes(rows: Grid, questions: Questions, *, crosstab: bool) -> list[Mask]:
    """The rows and the columns that are classes.

    In a `crosstab`, the axes' names vouch for their lines.
    """
    grids = [rows, rows.turned()]
    keys = set(rows.shared)
    both = [line for line in rows.lines if line.key in keys]
    captioned = [line for line in both if line.has_margin_word]
    suspects = [*captioned, *both[-_EDGE:], *both[:1]]  # margins stand at the ends
    for line in dict.fromkeys(suspects):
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
    name = _SharedName(grids, line, keys)
    if name.is_surely_a_margin():
        return False
    problem = name.problem()
    return _is_kept_despite(questions, line, problem) if problem else True


class _SharedName:
    """The row and the column that one name heads, beside the other names in `keys`."""

    def __init__(self, grids: list[Grid], line: Line, keys: set[str]) -> None:
        self.rows = grids[0]
        self.twins = [(grid, [each.key for each in grid.lines].index(line.key)) for grid in grids]
        self.corner = self.twins[0][1], self.twins[1][1]
        self.says_total = words.means(line.name, "total")
        self.says_rate = words.means(line.name, "rate")
        # The other names may include further margins, which come later or have a telling caption.
        self.rest = keys - {line.key}
        self.earlier = self.rest & {each.key for each in self.rows.lines[: self.corner[0]]}
        self.plain = self.rest - {each.key for each in self.rows.lines if each.has_margin_word}
        self.choices = [others for others in (self.rest, self.earlier, self.plain) if others]

    def is_surely_a_margin(self) -> bool:
        has_shares = any(_only_shares(grid.kinds[i], grid.counts[i]) for grid, i in self.twins)
        # As unsaved formulas are.
        is_empty = not any(grid.counts[i].any() for grid, i in self.twins)
        if (self.says_rate and has_shares) or (self.says_total and is_empty):
            return True
        return any(map(self._is_total_of, self.choices))

    def problem(self) -> str:
        """Why it may be no class, if there is a reason."""
        if any(map(self._is_nearly_total_of, self.choices)):
            return "is about the sum of the others, but is not certainly their total"
        if len(self.earlier) < 2:
            return ""
        if self._may_be_a_rate():
            return "may be a rate"
        classes = np.ix_(self.rows.among(self.earlier), self.rows.crossing(self.earlier))
        if self.rows.kinds[self.corner] == BLANK and BLANK not in self.rows.kinds[classes]:
            return "has no count where its row and its column meet, unlike the classes"
        return ""

    def _sums(self, others: set[str]) -> list[Sum]:
        return [grid.closest_sum(i, others) for grid, i in self.twins]

    def _corner_fits(self, sums: list[Sum]) -> bool:
        """Where two totals meet stands the number of all items, or nothing."""
        size = min(each.total.sum() for each in sums)
        corner = self.rows.counts[self.corner]
        return bool(size > 0 and (corner == 0 or corner >= 0.8 * size))  # it may be a little stale

    def _is_total_of(self, others: set[str]) -> bool:
        sums = self._sums(others)
        by_word = self.says_total and (len(others) > 1 or others == self.rest)
        by_size = len(others) > 1 and min(each.total.sum() for each in sums) >= CONVINCING
        is_exact = not any(each.miss for each in sums)
        return is_exact and (by_word or by_size) and self._corner_fits(sums)

    def _is_nearly_total_of(self, others: set[str]) -> bool:
        sums = self._sums(others)
        is_close = self._corner_fits(sums) and all(each.close for each in sums)
        is_large = any(each.close or (2 * each.entries > each.total).all() for each in sums)
        return len(others) > 1 and (is_close or (self.says_total and is_large))

    def _may_be_a_rate(self) -> bool:
        ways = {
            grid.derivation(i, grid.among(self.earlier), grid.crossing(self.earlier))
            for grid, i in self.twins
        }
        comes_last = self.plain <= self.earlier
        is_percent = self.rows.counts[self.corner] <= 100
        return ways == {"rate"} or (self.says_rate and comes_last and is_percent)


def _vouched_for(grid: Grid, keys: set[str]) -> tuple[Mask, Mask]:
    """The sure classes (on both axes, between those, or in a total), and the totals."""
    sure = grid.among(keys) | grid.between(keys)
    totals = np.zeros(len(grid.lines), bool)
    for i in np.flatnonzero(grid.between(keys)).tolist():
        # The sums of the two lines before it, of the three, and so on.
        runs = grid.counts[max(i - _SUBTOTAL, 0) : i][::-1].cumsum(axis=0)[1:]
        if grid.counts[i].sum() >= CONVINCING and (runs == grid.counts[i]).all(axis=1).any():
            sure[i] = False  # it may be a subtotal of the lines just before it
    rest = np.flatnonzero(~grid.among(keys) & grid.counts.any(axis=1)).tolist() if keys else []
    for i in dict.fromkeys([*rest[-2 * _EDGE :], *rest[:_EDGE]]):
        line = grid.lines[i]
        closest = grid.closest_sum(i, keys)
        says_total = words.means(line.name, "total", "count")
        expected = line.key in grid.shared or not line.name or says_total
        # One axis is less proof than two.
        convincing = len(keys) > 1 and closest.total.sum() >= 3 * CONVINCING
        if closest.total.any() and not closest.miss and (expected or convincing):
            totals[i] = True
            sure |= closest.parts
    return sure & ~totals, totals


def _is_lone_class(
    grid: Grid, i: int, sure: Mask, crossing: Mask, questions: Questions, crosstab: bool
) -> bool:
    """For a line on one axis only, which neither its place nor a total shows to be a class."""
    wanted = crossing & [not other.ignored for other in grid.others]
    line = grid.lines[i]
    if _holds_no_counts(grid, i, wanted):
        return False
    size = grid.counts[i, wanted].sum()
    is_derived = bool(grid.derivation(i, sure, crossing)) and size >= CONVINCING
    if is_derived and line.has_margin_word:
        return False
    if words.means(line.name, "total"):
        return _is_kept_despite(questions, line, "is not the total of the other counts")
    if is_derived:
        problem = "can be worked out from the other counts, as a tally or a rate can"
        return _is_kept_despite(questions, line, problem)
    items_in_sure_classes = sure @ grid.counts @ crossing
    outweighs = size > items_in_sure_classes
    return _is_kept(line, questions, is_odd=outweighs or line.has_margin_word, crosstab=crosstab)


def _holds_no_counts(grid: Grid, i: int, wanted: Mask) -> bool:
    """Whether a line is empty, a remark or a row of rates."""
    line = grid.lines[i]
    kinds = grid.kinds[i, wanted]
    counts = grid.counts[i, wanted]
    crossed = [grid.others[j] for j in np.flatnonzero(grid.counts[i])]
    has_items = any(other.name and not other.has_margin_word for other in crossed)
    is_remark = np.isin(kinds, (BLANK, TEXT)).all()
    is_empty_margin = not counts.any() and (words.means(line.name, "total") or not line.name)
    if not has_items and (is_remark or is_empty_margin):
        return True
    is_rate = words.means(line.name, "rate") and (SHARE in kinds or all(counts == 1))
    return is_rate or _only_shares(kinds, counts)


def _is_kept(line: Line, questions: Questions, *, is_odd: bool, crosstab: bool) -> bool:
    """For a line of counts on one axis only, which follows from no others."""
    if means_missing(line.heading):  # it is asked about once its side is known
        return True
    if crosstab and not is_odd:
        return True
    if is_odd or line.ignored or not line.name:
        problem = "has numbers but is on one axis only, so it may not be a class"
        return _is_kept_despite(questions, line, problem)
    questions.doubt(
        f"{line} has numbers but is on one axis only. "
        "If they count items, such as those that got no answer, "
        f"keep them with {option('as_is')}; if not, leave it out with {ignoring(line.name)}."
    )
    return questions.as_is


def _only_shares(kinds: NDArray[np.int8], counts: Floats) -> bool:
    return SHARE in kinds and bool(np.isin(counts, (0, 1, 100)).all())


def _is_kept_despite(questions: Questions, line: Line, problem: str) -> bool:
    """Whether the line is a class after all."""
    if line.ignored:
        return False
    if not line.name:
        questions.ask(f"{line} {problem}. Leave it out with {option('range')}, or name it.")
        return False
    step = f"Leave it out with {ignoring(line.name)}, or if it is a class, add {option('as_is')}"
    questions.doubt(f"{line} {problem}. {step}.")
    return questions.as_is

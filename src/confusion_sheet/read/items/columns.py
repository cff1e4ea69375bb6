"""Finds the heading row of a list of items, and the columns that hold the labels."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ...core.labels import as_label, as_text
from ...errors import ConfusionSheetError, listed, option, quoted
from .. import words
from ..sources.files import Row

NO_COUNT = "none"
_SEARCHED = 20_000  # cells in which the headings are sought, so that a very wide file is answered quickly


class Wanted(NamedTuple):
    """The headings that the user named."""

    actual: str | None
    predicted: str | None
    count: str | None  # type: ignore[assignment]


class Columns(NamedTuple):
    header: Row
    headings: list[str]  # one for each cell of a row of data
    used: list[int]  # actual, predicted, and the count if there is one


def _matches(headings: list[str], side: str, name: str | None) -> list[int]:
    tests: list[Callable[[str], object]]  # the first that any heading passes decides
    if name is None:
        tests = [lambda h: words.side(h) == side, lambda h: side == "actual" and words.is_vaguely_actual(h)]
    else:
        tests = [lambda h: h == as_text(name), lambda h: h and words.bare(h) == words.bare(name)]
    return next(filter(None, ([i for i, h in enumerate(headings) if test(h)] for test in tests)), [])


def _sides_found(row: Row, wanted: Wanted) -> int:
    headings = [as_text(cell)[:300] for cell in row.cells]
    return sum(bool(_matches(headings, side, getattr(wanted, side))) for side in ("actual", "predicted"))


def _header(head: list[Row], wanted: Wanted) -> Row:
    """The first row that names both columns, or else the likeliest, to list in a message."""
    usual = Counter(len(row.cells) for row in head).most_common(1)[0][0]
    for row in head[: 3 + _SEARCHED // usual]:
        if _sides_found(row, wanted) == 2:
            return row
    return max(head, key=lambda row: min(usual, sum(cell != "" for cell in row.cells)))


def merit(head: list[Row], wanted: Wanted) -> tuple[int, int]:
    """How much these rows look like a list of items."""
    if not head:
        return 0, 0
    header = _header(head, wanted)
    return _sides_found(header, wanted), sum(len(row.cells) == len(header.cells) > 1 for row in head)


def choose(head: list[Row], wanted: Wanted) -> Columns:
    header = _header(head, wanted)
    headings, data = list(map(as_text, header.cells)), head[head.index(header) + 1 :]
    if all(len(row.cells) == len(headings) + 1 and row.cells[-1] != "" for row in data) and (
        len({row.cells[0] for row in data}) == len(data) > 1
    ):
        headings.insert(0, "")  # R gives its row names no heading

    used = []
    for key, name in wanted._asdict().items():
        if key == "count" and name in (None, NO_COUNT):
            continue
        found = _matches(headings, key, name)
        if len(found) != 1:
            what = f"the {key} labels" if name is None else quoted(name)
            cause = f"{listed(headings[i] for i in found)} could each be" if found else "no column is headed as"
            other = ""
            if name is None and not found:
                other = " If the file has no headings, add them; if it is a matrix, use from-counts."
            raise ConfusionSheetError(
                f"{cause} {what}. Name one with {option(key)}; the headings are {listed(filter(None, headings), 30)}."
                + other
            )
        if found[0] in used:
            raise ConfusionSheetError(f"column {quoted(headings[found[0]])} is chosen twice. Change {option(key)}.")
        used += found
    columns = Columns(header, headings, used)
    if wanted.count is None:
        _check_not_grouped(columns, data)
    return columns


def _check_not_grouped(columns: Columns, data: list[Row]) -> None:
    """Taking each row of a grouped file as one item would give a plausible wrong matrix."""
    pairs = [tuple(row.at(i) for i in columns.used) for row in data]
    for i, heading in enumerate(columns.headings):
        values = [label for row in data if (label := as_label(row.at(i)).replace(",", ""))]
        numbers = [int(value) for value in values if value.isdecimal() and len(value) < 16]
        is_id = words.bare(heading) in ("", "index", "no", "番号") or heading.lower().endswith("id")
        numbered = numbers == [numbers[0] + step for step in range(len(numbers))] if numbers else True
        could_be = len(set(pairs)) == len(pairs) == len(numbers) > 2 and not (is_id or numbered or words.side(heading))
        if i not in columns.used and (words.is_count(heading) or could_be):
            raise ConfusionSheetError(
                f"column {quoted(heading)} may say how many items each row stands for. "
                f"If so, add {option('count', heading)}; if each row is one item, add {option('count', NO_COUNT)}."
            )

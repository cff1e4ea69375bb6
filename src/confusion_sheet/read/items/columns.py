"""Finds the heading row of a list of items, and the columns that hold the labels."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ...core.labels import as_label, as_text
from ...errors import ConfusionSheetError, listed, option, quoted
from .. import words
from ..sources.files import Row

NO_COUNT = "none"
_SEARCHED = 20_000  # cells in which the headings are sought, since a file may be very wide


class Wanted(NamedTuple):
    """The headings that the user named."""

    actual: str | None
    predicted: str | None
    count: str | None  # type: ignore[assignment]
    later: tuple[str, ...] = ()  # the models after the first
    by: str | None = None
    id: str | None = None
    note: str | None = None

    def sought(self) -> list[tuple[str, str | None]]:
        """Each option with its heading, which is None if it is left to be found."""
        pairs = [("actual", self.actual), ("predicted", self.predicted)]
        pairs += [("predicted", name) for name in self.later]
        for key in "count", "by", "id", "note":
            name = getattr(self, key)
            if name is not None and (key, name) != ("count", NO_COUNT):
                pairs.append((key, name))
        # Those to be found come last, so that they take no named column.
        return sorted(pairs, key=lambda pair: pair[1] is None)


class Merit(NamedTuple):
    """How much some rows look like a list of items."""

    sides: int  # of the two, how many a heading names
    even_rows: int


class ChosenColumns(NamedTuple):
    header: Row
    headings: list[str]  # one for each cell of a row of data
    actual: int
    predicted: int
    count: int | None  # type: ignore[assignment]
    later: tuple[int, ...] = ()
    by: int | None = None
    id: int | None = None
    note: int | None = None
    taken: frozenset[int] = frozenset()  # every column that has a use

    @property
    def sides(self) -> tuple[int, int]:
        return self.actual, self.predicted

    @property
    def used(self) -> list[int]:
        return [i for i in (self.actual, self.predicted, self.count) if i is not None]


def _matches(headings: list[str], key: str, name: str | None) -> list[int]:
    """The columns that pass the strictest test which any passes."""
    tests: list[Callable[[str], bool]]
    if name is None:
        tests = [
            lambda heading: words.side(heading) == key,
            lambda heading: key == "actual" and words.means(heading, "vaguely actual"),
        ]
    else:
        tests = [
            lambda heading: heading == as_text(name),
            lambda heading: words.bare(heading) == words.bare(as_text(name)) != "",
        ]
    for test in tests:
        if found := [i for i, heading in enumerate(headings) if test(heading)]:
            return found
    return []


def _sides_found(row: Row, wanted: Wanted) -> int:
    headings = [as_text(cell)[:300] for cell in row.cells]
    has_actual = bool(_matches(headings, "actual", wanted.actual))
    has_predicted = bool(_matches(headings, "predicted", wanted.predicted))
    return has_actual + has_predicted


def _header(head: list[Row], wanted: Wanted) -> Row:
    """The first row that names both columns, or else the likeliest, to list in a message."""
    usual = Counter(len(row.cells) for row in head).most_common(1)[0][0]
    for row in head[: 3 + _SEARCHED // usual]:
        if _sides_found(row, wanted) == 2:
            return row
    return max(head, key=lambda row: min(usual, sum(cell != "" for cell in row.cells)))


def merit(head: list[Row], wanted: Wanted) -> Merit:
    if not head:
        return Merit(0, 0)
    header = _header(head, wanted)
    even_rows = sum(len(row.cells) == len(header.cells) > 1 for row in head)
    return Merit(_sides_found(header, wanted), even_rows)


def _has_row_names(header: Row, data: list[Row]) -> bool:
    """R gives its row names no heading."""
    are_longer = all(
        len(row.cells) == len(header.cells) + 1 and row.cells[-1] != "" for row in data
    )
    return are_longer and len({row.cells[0] for row in data}) == len(data) > 1


def choose(head: list[Row], wanted: Wanted) -> ChosenColumns:
    header = _header(head, wanted)
    headings = list(map(as_text, header.cells))
    if _has_row_names(header, head[head.index(header) + 1 :]):
        headings.insert(0, "")
    chosen: dict[int, str] = {}  # the option of each column
    problems = []
    for key, name in wanted.sought():
        found = _matches(headings, key, name)
        if name is None:
            found = [i for i in found if i not in chosen] or found
        if len(found) != 1:
            what = f"the {key} labels" if name is None else quoted(name)
            cause = (
                f"{listed(headings[i] for i in found)} could each be"
                if found
                else "no column is headed as"
            )
            problems.append(f"{cause} {what}: name one with {option(key)}")
        elif found[0] in chosen:
            problems.append(
                f"column {quoted(headings[found[0]])} is chosen twice: change {option(key)}"
            )
        else:
            chosen[found[0]] = key
    if problems:
        raise ConfusionSheetError(
            f"{'; '.join(problems)}. The headings are {listed(filter(None, headings), 30)}. "
            "If the file has no headings, add them; if it is a matrix, use from-counts."
        )
    column = {key: i for i, key in chosen.items()}
    first, *later = (i for i, key in chosen.items() if key == "predicted")
    return ChosenColumns(
        header=header,
        headings=headings,
        actual=column["actual"],
        predicted=first,
        count=column.get("count"),
        later=tuple(later),
        by=column.get("by"),
        id=column.get("id"),
        note=column.get("note"),
        taken=frozenset(chosen),
    )


def rivals(columns: ChosenColumns, key: str, sample: list[Row]) -> list[str]:
    """Other columns whose heading hints at this side, and which give the same labels otherwise."""
    own, facing = columns.sides if key == "actual" else columns.sides[::-1]
    labels = {as_label(row.at(facing)) for row in sample} - {""}
    found = []
    for i, heading in enumerate(columns.headings):
        if i in columns.taken or not _hints_at(heading, key):
            continue
        values = [as_label(row.at(i)) for row in sample]
        are_labels = sum(value in labels for value in values) > len(values) / 2
        is_a_copy = values == [as_label(row.at(own)) for row in sample]
        if are_labels and len(set(values)) > 1 and not is_a_copy:
            found.append(heading)
    return found


def _hints_at(heading: str, key: str) -> bool:
    parts = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|[^\W\d_a-zA-Z]+", heading)
    sides = {*map(words.side, parts), words.without_side(heading)[1]} - {""}
    if sides:
        return sides == {key}
    return key == "actual" and any(words.means(part, "vaguely actual") for part in parts)

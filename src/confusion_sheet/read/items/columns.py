"""Finds the heading row of a list of items, and the columns that hold the labels."""

import re
from collections import Counter
from typing import NamedTuple

from ...core.labels import as_label, as_text
from ...errors import ConfusionSheetError, listed, option, quoted
from .. import words
from ..sources.files import Row

NO_COUNT = "none"
_SEARCHED = (
    20_000  # cells in which the headings are sought, so that a very wide file is answered quickly
)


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
        """Each option with its heading.

        Those left to be found come last, so that they take no named column.
        """
        named = [
            (key, getattr(self, key))
            for key in ("count", "by", "id", "note")
            if getattr(self, key) is not None
        ]
        sides = [
            ("actual", self.actual),
            *(("predicted", name) for name in (self.predicted, *self.later)),
        ]
        return sorted(
            [each for each in sides + named if each != ("count", NO_COUNT)],
            key=lambda each: each[1] is None,
        )


class Columns(NamedTuple):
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
    def used(self) -> list[int]:
        return [i for i in (self.actual, self.predicted, self.count) if i is not None]


def _matches(headings: list[str], key: str, name: str | None) -> list[int]:
    if name is None:
        found = [i for i, each in enumerate(headings) if words.side(each) == key]
        return found or [
            i
            for i, each in enumerate(headings)
            if key == "actual" and words.means(each, "vaguely actual")
        ]
    found = [i for i, each in enumerate(headings) if each == as_text(name)]
    return found or [
        i for i, each in enumerate(headings) if words.bare(each) == words.bare(as_text(name)) != ""
    ]


def _sides_found(row: Row, wanted: Wanted) -> int:
    headings = [as_text(cell)[:300] for cell in row.cells]
    return sum(
        bool(_matches(headings, side, getattr(wanted, side))) for side in ("actual", "predicted")
    )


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
    return _sides_found(header, wanted), sum(
        len(row.cells) == len(header.cells) > 1 for row in head
    )


def choose(head: list[Row], wanted: Wanted) -> Columns:
    header = _header(head, wanted)
    headings, data = list(map(as_text, header.cells)), head[head.index(header) + 1 :]
    longer = all(len(row.cells) == len(headings) + 1 and row.cells[-1] != "" for row in data)
    if longer and len({row.cells[0] for row in data}) == len(data) > 1:
        headings.insert(0, "")  # R gives its row names no heading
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
    return Columns(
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


def rivals(columns: Columns, key: str, sample: list[Row]) -> list[str]:
    """Other columns whose heading hints at this side, and which hold other answers from the same
    labels.
    """
    own, facing = (
        (columns.actual, columns.predicted)
        if key == "actual"
        else (columns.predicted, columns.actual)
    )
    labels = set(map(as_label, {row.at(facing) for row in sample})) - {""}
    found = []
    for i, heading in enumerate(columns.headings):
        parts = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|[^\W\d_a-zA-Z]+", heading)
        sides = {*map(words.side, parts), words.without_side(heading)[1]} - {""}
        vague = (
            key == "actual"
            and not sides
            and any(words.means(part, "vaguely actual") for part in parts)
        )
        if i not in columns.taken and (sides == {key} or vague):
            values = [as_label(row.at(i)) for row in sample]
            fits = (
                2 * sum(value in labels for value in values) > len(values) and len(set(values)) > 1
            )
            if fits and values != [as_label(row.at(own)) for row in sample]:
                found.append(heading)
    return found

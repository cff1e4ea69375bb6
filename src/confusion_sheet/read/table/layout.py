"""Where a table's rows and columns are, and what they are called."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple, Self

from ...core.addresses import letter
from ...core.relabelling import Relabelling
from ...errors import ConfusionSheetError, listed, option, quoted
from .. import words
from ..numbers import is_number
from ..sources.files import Row
from ..sources.ranges import Range
from . import axes
from .axes import EXACT, Axes, NameStyle, text

USE_PREDICTIONS = "If it has one row per item, or per pair of labels, use from-predictions"
_MOST_RANGES = 12


class Line(NamedTuple):
    """A row or a column."""

    place: str  # "row 3" or "column B"
    position: int  # the row's or the column's number
    heading: str  # as written
    name: str
    key: str  # equal on both axes for the same class
    ignored: bool = False

    @property
    def has_margin_word(self) -> bool:
        """Whether its name suggests a figure, not a class."""
        return words.means(self.name, "total", "count", "tally", "rate")

    def __str__(self) -> str:
        return f"{self.place} ({quoted(self.heading)})" if self.heading else self.place


class Layout(NamedTuple):
    above: list[Row]  # titles and captions
    corner: str
    body: list[Row]  # one for each line down
    down: list[Line]
    across: list[Line]
    style: NameStyle = EXACT
    remark: str = ""

    @property
    def shared(self) -> set[str]:
        return {line.key for line in self.down} & {line.key for line in self.across} - {""}

    def relabelled(self, relabelling: Relabelling) -> Self:
        """A name may be given as either axis writes it, and then holds for both."""
        new, ignored = {}, set()
        for line in *self.down, *self.across:
            for old in line.name, line.heading:
                # A blank means one thing for an actual class and another for an answer: see
                # orientation.py.
                if (name := relabelling.actual(old) or old) != old:
                    new[line.key] = name
                if relabelling.drops(name):
                    ignored.add(line.key)

        def changed(line: Line) -> Line:
            name = new.get(line.key, line.name)
            return line._replace(name=name, key=self.style.key(name), ignored=line.key in ignored)

        return self._replace(
            down=list(map(changed, self.down)), across=list(map(changed, self.across))
        )


def _lines(kind: str, headings: dict[int, str], style: NameStyle = EXACT) -> list[Line]:
    lines = []
    names = style.clean(list(headings.values()))
    for (position, heading), name in zip(headings.items(), names, strict=True):
        place = f"row {position}" if kind == "row" else f"column {letter(position)}"
        lines.append(
            Line(place=place, position=position, heading=heading, name=name, key=style.key(name))
        )
    return lines


def by_name(rows: list[Row], found: Axes) -> Layout:
    header = rows[found.header]
    body = rows[found.header + 1 :]
    width = max(len(header.cells) + found.shift, *(len(row.cells) for row in body))
    top = {j + 1: text(header.at(j - found.shift)) for j in range(found.column + 1, width)}
    return Layout(
        above=rows[: found.header],
        corner="" if found.shift else str(header.at(found.column)),
        body=body,
        down=_lines("row", {row.number: text(row.at(found.column)) for row in body}, found.style),
        across=_lines("column", top, found.style),
        style=found.style,
    )


def _block_of_numbers(rows: list[Row]) -> tuple[list[Row], list[Row], list[int], list[str]]:
    """The rows above it, its rows, the indexes of its columns, and the text before each row."""
    body = [row for row in rows if any(map(is_number, row.cells))]
    columns = sorted({j for row in body for j, cell in enumerate(row.cells) if is_number(cell)})
    above = rows[: rows.index(body[0])] if body else []
    side = [text(row.at(columns[0] - 1)) for row in body]
    # pandas and R number their rows, and pandas its columns.
    if len(columns) == len(body) + 1 and above and not text(above[-1].at(columns[0])):
        first_column = [text(row.at(columns[0])) for row in body]
        if first_column in (_numbers(0, len(body)), _numbers(1, len(body))):
            del columns[0]
    if len(body) == len(columns) + 1:
        first_row = [text(body[0].at(j)) for j in columns]
        if first_row == _numbers(0, len(columns)):
            above.append(body.pop(0))
            del side[0]
    return above, body, columns, side


def by_position(rows: list[Row]) -> Layout:
    """A square of counts with names on one axis or on none."""
    above, body, columns, side = _block_of_numbers(rows)
    top = [text(above[-1].at(j)) for j in columns] if above else [""]
    is_square = len(body) == len(columns) > 1
    if not is_square or (any(side) and all(top)) or _headed_by_numbers(body, columns):
        raise ConfusionSheetError(
            "has no matrix: no row and column share class names, and the numbers do not form a "
            "square of their own. Put the same names above and beside the counts, match them with "
            f"{option('rename')}, or pick the table with {option('range')}. {USE_PREDICTIONS}."
        )
    names = _numbers(0, len(body))
    remark = "there are no names, so the classes are numbered from 0"
    if any(side) or all(top):
        names = side if any(side) else top
        remark = "only one axis has names, so the other is taken in the same order"
    texts = Counter(text(cell) for row in rows for cell in row.cells if not is_number(cell))
    if misplaced := [name for name in names if name and texts[name] > 1]:
        raise ConfusionSheetError(
            f"{quoted(misplaced[0])} stands twice, but not above and to the left of the counts. "
            "Move the names there."
        )
    if all(
        words.means(name, "outcome", "rate", "vaguely actual") or words.side(name)
        for name in names[:2]
    ):
        raise ConfusionSheetError(
            f"has the headings {listed(names)}, which are not classes. {USE_PREDICTIONS}."
        )
    down = _lines("row", {row.number: name for row, name in zip(body, names, strict=True)})
    across = _lines("column", {j + 1: name for j, name in zip(columns, names, strict=True)})
    return Layout(above=above, corner="", body=body, down=down, across=across, remark=remark)


def _numbers(start: int, count: int) -> list[str]:
    return [str(start + i) for i in range(count)]


def _headed_by_numbers(body: list[Row], columns: list[int]) -> bool:
    """After a blank corner, two edges that rise or mostly agree may be names, and not counts."""
    top = [text(body[0].at(j)) for j in columns[1:]]
    side = [text(row.at(columns[0])) for row in body[1:]]
    steps = [*pairwise(top), *pairwise(side)]
    rising = all(a.isdecimal() and b.isdecimal() and float(a) < float(b) for a, b in steps)
    alike = 2 * len(set(top) & set(side) - {""}) > len(top)
    return len(body) > 2 and not text(body[0].at(columns[0])) and (rising or alike)


def ranges(rows: list[Row], found: Axes | None) -> list[Range]:
    """The range of the table found, and of every other one on the sheet."""
    extents: list[Range] = []
    while found and found.shared > 1 and len(extents) < _MOST_RANGES:
        layout = by_name(rows, found)
        numeric = {j for j, cell in enumerate(layout.body[0].cells, 1) if is_number(cell)}
        right = _end(layout.across, layout.shared, numeric)
        span = slice(found.column + 1, right)
        numeric = {row.number for row in layout.body if any(map(is_number, row.cells[span]))}
        bottom = _end(layout.down, layout.shared, numeric)
        if not numeric or min(numeric) > bottom:
            break
        extents.append(
            Range(top=rows[found.header].number, left=found.column + 1, bottom=bottom, right=right)
        )
        rows = [row for row in map(extents[-1].erased_from, rows) if any(map(text, row.cells))]
        found = axes.find(rows)
    return sorted(extents)


def _end(lines: list[Line], shared: set[str], numeric: set[int]) -> int:
    """A table's last line: its last class before a name repeats, or the numbers that adjoin it."""
    end, unseen = lines[0].position, set(shared)
    for line in lines:
        if line.key in shared and line.key not in unseen:
            break
        adjoins = line.position == end + 1 and line.position in numeric and line.key
        if line.key in shared or adjoins:
            end = line.position
        unseen.discard(line.key)
    return end

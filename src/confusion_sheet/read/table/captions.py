"""What a table's captions say. One that can be read in two ways says nothing."""

import re
import unicodedata

from .. import words
from ..numbers import is_number
from ..sources.files import Value
from .axes import EXACT, NameStyle, text
from .layout import Layout, Line

_ARROWS = {"→": r"[-=–—ー]*>+|[⇒⇨➡➔➜⟶▶►]\ufe0f?", "↓": r"[⇓⇩⬇▼]\ufe0f?"}
_WORDS = re.compile(r"[\w .]+(-\w+)?([\\/][\w .]+(-\w+)?)?")
_ROWS = r"\brows?\b|行|縦"
_COLUMNS = r"\bcol(?:umn)?s?\b|列|横"


def _plain(caption: object) -> str:
    plain = unicodedata.normalize("NFKC", str(caption)[:300]).casefold().strip()
    for arrow, pattern in _ARROWS.items():
        plain = re.sub(pattern, arrow, plain)
    return plain


def _side(caption: str) -> str:
    """The side that a caption names, unless an arrow or another mark might change its meaning."""
    return words.side(caption) if re.fullmatch(r" *\w[\w .-]*(?<!-)", caption) else ""


def _stated(caption: str, *, corner: bool = False) -> set[str]:
    """The rows' side by "rows: predicted" or "actual ↓".

    Outside the corner, a lone arrow may point at anything.
    """
    # "actual → predicted" points at no axis.
    if "↓" not in caption and re.search(r"\w *→ *\w", caption):
        caption = caption.replace("→", "?")
    rows, columns = _ROWS, _COLUMNS
    if corner or ("↓" in caption and "→" in caption):
        rows, columns = f"{rows}|↓", f"{columns}|→"
    clauses = re.split(r"[\\/|,;、。\n×]|\s(?:vs?\.?|x|by|and)\s", caption)
    if len(clauses) == 1:
        clauses = re.findall(
            "[↓→][^↓→]+" if caption.startswith(("↓", "→")) else r".+?[↓→)]|.+", caption
        )
    said = set()
    for clause in {*clauses, *(clause.rpartition("(")[2] for clause in clauses)}:
        for direction, turn in (rows, str), (columns, words.opposite):
            rest = re.sub(direction, "", clause)
            if rest != clause and not re.search("[↓→←↑?]", rest):
                said.add(turn(words.side(re.sub(r"\b(?:is|are|the)\b", "", rest))))
    return said - {""}


def _by_corner(corner: str) -> set[str]:
    """One word heads the rows, as pandas writes it.

    Of two around a slash, the rows' comes first.
    """
    if stated := _stated(corner, corner=True):
        return stated
    leads_on = corner.endswith((" as", "..", "は"))  # perhaps to the right
    if leads_on or not _WORDS.fullmatch(corner):
        return set()
    rows, _, columns = corner.replace("\\", "/").partition("/")
    return {_side(rows), words.opposite(_side(columns))}


def _by_axis(captions: set[Value], arrow: str, lines: list[Line], style: NameStyle) -> set[str]:
    """The side of an axis, by its captions and by what most of its headings start or end with."""
    said = {_side(_plain(caption).strip(f"{arrow}←:")) for caption in captions}
    if style is not EXACT:
        sides = [words.without_side(line.heading)[1] for line in lines]
        said |= {side for side in set(sides) if 2 * sides.count(side) > len(sides)}
    return said


def sides_of_rows(layout: Layout, down: list[Line], across: list[Line]) -> set[str]:
    """All that the corner, captions, notes and these classes' headings say that the rows are."""
    first = across[0].position - 1
    last = across[-1].position
    numbers = {line.position for line in down}
    names = {line.heading for line in down}
    beside = (
        row.cells[: layout.across[0].position - 1] for row in layout.body if row.number in numbers
    )
    of_rows = {cell for cells in beside for cell in cells if text(cell) not in names}
    has_row_of_captions = layout.above and not layout.remark
    of_columns = set(layout.above[-1].cells[first:last] if has_row_of_captions else ())
    corner = _plain(layout.corner)
    below_corner = layout.down[0].heading
    stands_alone = not any(map(text, layout.body[0].cells[first:]))
    if stands_alone and below_corner not in names and words.bare(below_corner):
        # As pandas prints it: the rows have their own caption, so the corner heads the columns.
        if words.side(below_corner):
            of_rows.add(below_corner)
            of_columns.add(corner)
        corner = ""

    said = _by_corner(corner) | _by_axis(of_rows, "↓", down, layout.style)
    said |= set(map(words.opposite, _by_axis(of_columns, "→", across, layout.style)))
    for note in _notes(layout, last):
        said |= _stated(_plain(note))
    return said - {""}


def percent_caption(layout: Layout, across: list[Line]) -> str:
    return next(
        filter(words.says_percent, [layout.corner, *_notes(layout, across[-1].position)]), ""
    )


def _notes(layout: Layout, width: int) -> list[str]:
    """The text above the table, and in its rows without numbers."""
    below = (row for row in layout.body if not any(map(is_number, row.cells)))
    return [
        cell
        for row in (*layout.above, *below)
        for cell in row.cells[:width]
        if isinstance(cell, str) and cell
    ]

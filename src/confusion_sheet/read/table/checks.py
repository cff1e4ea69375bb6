"""The signs that a table's names or numbers are not what they seem."""

import re
from difflib import get_close_matches
from itertools import compress

from ...core.counts import Floats
from ...core.labels import means_missing
from ...core.questions import Questions
from ...core.relabelling import renaming
from ...errors import ConfusionSheetError, option, quoted
from ..sources.files import Row
from .grid import Grid
from .layout import USE_PREDICTIONS, Layout, Line


def check_repeats(layout: Layout) -> None:
    shared = layout.shared
    for lines in layout.down, layout.across:
        seen: dict[str, Line] = {}
        for line in lines:
            could_be_a_class = line.heading and (line.key in shared or len(shared) < 2)
            if could_be_a_class and seen.setdefault(line.heading, line) != line:
                raise ConfusionSheetError(
                    f"{quoted(line.heading)} is repeated ({seen[line.heading].place} and "
                    f"{line.place}). Give each class once, or pick one table with "
                    f"{option('range')}. {USE_PREDICTIONS}."
                )


def check_not_cut_short(body: list[Row], across: list[Line], separator: str) -> None:
    short = [row for row in body if len(row.cells) < across[-1].position]
    has_blanks = any("" in row.cells[across[0].position - 1 :] for row in body)
    if short and separator and (separator == " " or not has_blanks):
        raise ConfusionSheetError(
            f"row {short[0].number} has fewer cells than the headings, as if cut short. "
            "Write out each count, 0 too."
        )


def doubt_names(grid: Grid, questions: Questions) -> None:
    """A name spelt two ways would become two classes, and its right answers mistakes."""
    rows = _unmatched(grid)
    columns = _unmatched(grid.turned())
    for i, row in list(rows.items())[:100]:
        digits = re.findall(r"\d+", row.key)
        alike = {
            line.key.casefold(): line
            for line in columns.values()
            if re.findall(r"\d+", line.key) == digits
        }
        close = get_close_matches(row.key.casefold(), alike, 1, 0.8)
        if twin := alike[close[0]] if close else columns.get(i):  # or else the one that faces it
            questions.doubt(
                f"{row} and {twin} may be one class, spelt two ways. If so, add "
                f"{renaming(twin.name, row.name)}; if not, add {option('as_is')}."
            )


def _unmatched(grid: Grid) -> dict[int, Line]:
    """The lines that may be misspelt, by their place among the classes."""
    named = compress(grid.lines, grid.lone | grid.among(grid.shared))
    classes = [line for line in named if not line.has_margin_word]
    return {i: line for i, line in enumerate(classes) if _may_be_misspelt(line, grid)}


def _may_be_misspelt(line: Line, grid: Grid) -> bool:
    return line.key not in grid.shared and not line.ignored and not means_missing(line.heading)


def missing_marks(down: list[Line], across: list[Line]) -> list[Line]:
    """The classes such as NA that are on one axis only, or last, as R and pandas put them."""
    shared = {line.key for line in down} & {line.key for line in across}
    suspects = [down[-1], *(line for line in (*down, *across) if line.key not in shared)]
    return [line for line in dict.fromkeys(suspects) if means_missing(line.name)]


def doubt_percentages(counts: Floats, caption: str, questions: Questions) -> None:
    """Rounded percentages look like counts. But so does a test set with 100 items of each class."""
    sums = [each[each > 0] for each in (counts.sum(axis=0), counts.sum(axis=1))]
    rounding = min(max(counts.shape) // 2, 5)
    if caption or any(len(each) and (abs(each - 100) <= rounding).all() for each in sums):
        sign = f"a caption says {quoted(caption)}" if caption else "each class adds up to about 100"
        questions.doubt(
            f"{sign}, so the numbers may be percentages. Shares cannot be turned back into counts: "
            f"give the whole numbers, or if these are counts, add {option('as_is')}."
        )

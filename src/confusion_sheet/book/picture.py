"""A figure with its range and target, drawn by colouring a row of narrow cells.

A chart could not follow rows that come and go, and LibreOffice's keep old labels.
"""

from typing import NamedTuple

import numpy as np

from ..figures.calc import IF, INT, ISNUMBER, LOG10, MAX, MIN, ROUND, Calc, given
from ..figures.steps import Steps
from .draft import Draft, Rule
from .scope import Area

CELLS = 30
MARKS = ("dot", "aim", "bar_start", "bar_end")  # the keys of a row's places, each from 1 or 0


class Scale(NamedTuple):
    start: Calc
    end: Calc

    def place(self, number: Calc) -> Calc:
        cells = ROUND((number - self.start) / (self.end - self.start) * CELLS, 6)
        return IF(ISNUMBER(number), MIN(INT(cells) + 1, CELLS), 0)

    def places(self, value: Calc, target: Calc, low: Calc, high: Calc) -> dict[str, Calc]:
        return dict(zip(MARKS, map(self.place, (value, target, low, high)), strict=True))


def scale(steps: Steps, key: str, *ranges: Calc) -> Scale:
    """Just wide enough for all the numbers in these ranges of cells, with round ends."""
    cells = ",".join(str(each.summed) for each in ranges)
    numbers = np.concatenate([np.ravel(each.value) for each in ranges])
    numbers = numbers[~np.isnan(numbers)] if not np.isnan(numbers).all() else np.zeros(1)
    least, most = given(f"MIN({cells})", numbers.min()), given(f"MAX({cells})", numbers.max())

    width = IF(most > least, most - least, 0.1)
    step = steps.single(f"{key}_scale_step", given("10", 10) ** INT(LOG10(width / 1.999)))
    start = steps.single(f"{key}_scale_start", ROUND(INT(ROUND(least / step, 6)) * step, 12))
    end = 0 - INT(ROUND(0 - most / step, 6)) * step
    return Scale(start, steps.single(f"{key}_scale_end", ROUND(MAX(end, start + step), 12)))


def draw(sheet: Draft, area: Area, places: dict[str, Area]) -> None:
    """`places` has a column for each of MARKS, in the same rows."""
    first_cells = (places[key].each_row(1, seen_from=sheet.name)[0] for key in MARKS)
    dot, aim, start, end = (f"N({cell})" for cell in first_cells)
    here = f"COLUMN()-{area.left - 1}"
    for condition, look in (
        (f"{here}={dot}", "dot"),
        (f"{here}={aim}", "aim"),
        (f"AND({here}>={start},{here}<={end})", "bar"),
        (f"{dot}>0", "track"),
    ):
        sheet.rules.append(Rule(area, condition, look))

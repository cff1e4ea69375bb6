"""Times one edit in LibreOffice with default settings, from the key press to the new figures.

Nothing forces a recalculation: a cell is typed into, and then the sheets that a person looks at are
read.
"""

import statistics
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from helpers.calc import Calc

SCREEN = "A1:Z45"


def one_edit(path, sheet, cell, entries, figure, also=()):
    """The median seconds of 16 edits, which alternate between two entries. The named figure must
    follow.

    After each, the screen of that sheet is read, and those of the sheets in `also`.
    """
    with Calc() as calc:
        window = calc.open(path)
        window.text(sheet, SCREEN)
        times, figures = [], []
        for entry in entries * 8:
            start = time.perf_counter()
            window.type(sheet, cell, entry)
            for shown in sheet, *also:
                window.values(shown, SCREEN)
            figures.append(window[figure])
            times.append(time.perf_counter() - start)
    assert figures == figures[:2] * 8 and figures[0] != figures[1], (
        f"{figure} did not follow the edits"
    )
    return statistics.median(times)

"""The page for someone who only reads: how good, where it fails and how far to trust that."""

import numpy as np

from ...figures.calc import IF, given
from ...figures.phrases import when
from ...figures.steps import Steps
from .. import masthead
from ..draft import ColumnSpan, Draft, Page
from ..expressions import if_valid
from ..sheets import status
from ..sheets.workings import Workings
from ..tab import Tab
from ..workings import sentences
from ..workings.facts import hide_columns
from . import figures, tables
from .grid import FIRST, HIDDEN, LAST, NAME_WIDTH, NARROW_WIDTH, is_ready


@np.errstate(all="ignore")
def build(tab: Tab, workings: Workings) -> Draft:
    sheet = tab.draft("report")
    sheet.set_widths(NAME_WIDTH)
    sheet.columns.append(ColumnSpan(FIRST, LAST, NARROW_WIDTH, "paper"))
    hide_columns(sheet, HIDDEN, 6)
    steps = Steps("report")

    items = IF(is_ready(tab), tab.metrics.steps["total"], 0)
    masthead.add(sheet, tab, 1, LAST, tab.text["title"], items)
    row = figures.tiles(sheet, tab, 3)
    row = _findings(sheet, tab, steps, row)
    if tab.size <= tables.MATRIX_CLASSES:
        row = tables.matrix(sheet, tab, row)
    else:
        row = tables.mistakes(sheet, tab, row)
    row = tables.classes(sheet, tab, steps, row + 1)
    row = figures.further(sheet, tab, workings, row + 1)

    note = when(is_ready(tab), tab.text["report"]["reading"])
    sheet.cell(row, 1, note.value.item(), "page_note", note.formula, to=LAST)
    sheet.heights[row] = 3 * (sheet.line - 3)
    sheet.page = Page(tall=1, area=sheet.area(1, 1, row, LAST), has_title=True)
    workings.facts(
        {key: (step.calc.value.item(), step.calc.formula) for key, step in steps.added.items()},
        "report",
    )
    return sheet


def _findings(sheet: Draft, tab: Tab, steps: Steps, row: int) -> int:
    """A row cannot grow by formula, so it has room for more to be said. Gives the next free row."""
    empty = tab.feed.wording(tab)["empty_report"]
    said = IF(given("[total]", tab.metrics.total).equals(0), empty, sentences.on_page(tab, steps))
    value = said.value.item()
    area = sheet.cell(row, 1, value, "findings", if_valid(said.formula, "[status]"), to=LAST)
    status.turn_red(sheet, tab.text, area)

    room = value + "\n" * 2 if tab.metrics.total else "\n" * (7 if tab.size <= 15 else 5)
    sheet.fit(row, sheet.width(1, LAST), room, "\n" * 4, scale=0.92)
    return row + 1

"""Counts that tally a log."""

from ... import limits
from ...core.items import ACTUAL, ID, NOTE, PREDICTED
from ...core.labels import check_text
from ...core.origin import Source
from ...errors import ConfusionSheetError, option
from ...figures.spelling import say
from ...model.matrix import ConfusionMatrix
from ..draft import Draft
from ..sheets import log
from ..sheets.workings import Workings
from ..tab import Tab
from ..workings.sentences import Caveat
from . import tally
from .feed import Checks, Feed, only_here


class Logged(Feed):
    kind = "tally"

    def count_formula(self, tab: Tab, row: int) -> str:
        return only_here(tab, tally.formula(tab, row))

    def checks(self, sheet: Draft, tab: Tab, column: int) -> Checks:
        sheet.area(1, column, tab.size, column, "joined_above")
        return Checks(
            columns=tally.matrix_columns(tab),
            facts=tally.matrix_facts(tab),
            problems="[feed_problems]",
            causes=(("[feed_problems]", "[feed_message]"),),
        )

    def caveats(self, tab: Tab) -> dict[str, Caveat]:
        wording = tab.text["sentences"]["unfinished"]
        rows = int(tab.matrix.unfinished.sum())
        value = wording.format(count=rows) if rows else ""
        return {"unfinished": Caveat("[unfinished]", say(wording, count="[unfinished]"), value)}

    def sources(self, tab: Tab) -> list[Source]:
        """Unfinished rows stay in the log, and are counted there."""
        return [source._replace(skipped=0) for source in tab.matrix.origin.sources]

    def sheets(self, tab: Tab) -> list[Draft]:
        _check_fits(tab.matrix, tab.options.log_rows, tab.size)
        return [log.build(tab)]

    def add_workings(self, workings: Workings, tab: Tab) -> None:
        workings.table("pairs", tally.pairs(tab))


def _check_fits(matrix: ConfusionMatrix, rows: int, size: int) -> None:
    if not 1 <= rows <= limits.LOG_ROWS or size > limits.LOG_CLASSES:
        raise ConfusionSheetError(
            f"a log takes 1 to {limits.LOG_ROWS:,} rows and up to {limits.LOG_CLASSES} classes, "
            f"not {rows:,} and "
            f"{size:,}. For more, keep the items in a plain table and use from-predictions."
        )
    items = matrix.items
    if matrix.total != (items[ACTUAL].where(bool) & items[PREDICTED].where(bool)).sum():
        raise ConfusionSheetError(
            "these counts did not all come from logs, so a log cannot hold them. "
            f"Drop {option('log')}."
        )
    if len(items) > rows:
        raise ConfusionSheetError(
            f"{len(items):,} log rows do not fit in {rows:,}. Raise {option('log')}."
        )
    for number, (identity, note) in enumerate(items.rows(ID, NOTE), 1):
        check_text(identity, f"the ID of log row {number}", limits.CELL_LENGTH)
        check_text(note, f"the note of log row {number}", limits.CELL_LENGTH)

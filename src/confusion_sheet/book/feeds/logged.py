"""Counts that tally a log."""

from ... import limits
from ...core.labels import check_text
from ...core.matrix import ConfusionMatrix
from ...core.origin import Source
from ...errors import ConfusionSheetError, option
from ..draft import Draft
from ..expressions import say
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
        wording, rows = (
            tab.text["sentences"]["unfinished"],
            sum(row.unfinished for row in tab.matrix.log),
        )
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
    if matrix.total != sum(bool(row.actual and row.predicted) for row in matrix.log):
        raise ConfusionSheetError(
            "these counts did not all come from logs, so a log cannot hold them. "
            f"Drop {option('log')}."
        )
    if len(matrix.log) > rows:
        raise ConfusionSheetError(
            f"{len(matrix.log):,} log rows do not fit in {rows:,}. Raise {option('log')}."
        )
    for number, row in enumerate(matrix.log, 1):
        check_text(row.id, f"the ID of log row {number}", limits.CELL_LENGTH)
        check_text(row.note, f"the note of log row {number}", limits.CELL_LENGTH)

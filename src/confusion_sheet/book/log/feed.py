"""Counts that tally a log: on the Matrix sheet, and on a hidden tab for each model and group."""

from dataclasses import dataclass

from ...core.origin import Source
from ...core.stamps import FURTHER_CLASSES
from ...figures.spelling import say
from ...text import Text
from ..draft import Draft, padded
from ..feeds.feed import Checks, Feed, only_here
from ..tab import Tab
from ..workings.sentences import Caveat
from . import finding, tally
from .data import LogData


class Logged(Feed):
    kind = "tally"

    def __init__(self, data: LogData) -> None:
        self.data = data
        self.name_formula = "[@class_of_slot]" if data.finds_classes else ""

    def wording(self, tab: Tab) -> Text:
        return super().wording(tab) | (
            tab.text["feeds"]["found"] if self.data.finds_classes else {}
        )

    def count_formula(self, tab: Tab, row: int) -> str:
        column = "[answer_shown]-1" if self.data.is_wide else "0"
        return only_here(tab, tally.count_formula(tab, row, column=column))

    def checks(self, sheet: Draft, tab: Tab, column: int) -> Checks:
        sheet.area(1, column, tab.size, column, "joined_above")
        return Checks(
            columns=tally.matrix_columns(tab),
            facts=tally.matrix_facts(tab, self.data),
            problems="[feed_problems]",
            causes=(("[feed_problems]", "[feed_message]"),),
        )

    def add_entries(self, sheet: Draft, tab: Tab, row: int) -> int:
        if not self.data.finds_classes:
            return row
        names = padded(self.data.further_classes, finding.further_cells(self.data))
        sheet.cell(row, 1, tab.text["log"]["further_classes"], "label")
        area = sheet.across(row, 2, [name or None for name in names], "input_tick")
        sheet.area(row, 1, row, area.right + 1, "further_classes_row")
        sheet.cell(row, sheet.scope["stamp"].left, FURTHER_CLASSES, "working")
        return row + 1

    def caveats(self, tab: Tab) -> dict[str, Caveat]:
        return {"unfinished": unfinished(tab.text, self.data)}

    def sources(self, tab: Tab) -> list[Source]:
        """Unfinished rows stay in the log, and are counted there."""
        return [source._replace(skipped=0) for source in tab.matrix.origin.sources]


def unfinished(text: Text, data: LogData) -> Caveat:
    wording = text["sentences"]["unfinished"]
    rows = int(data.is_unfinished.sum())
    value = wording.format(count=rows) if rows else ""
    return Caveat("[unfinished]", say(wording, count="[unfinished]"), value)


@dataclass
class Part(Feed):
    """One model or one group. A comparison fetches from it as from a typed tab."""

    name: tuple[str, str]  # the value and the formula of the model's or the group's
    counts: str  # the key of the table that it reads, with its block or its column there
    block: int = 0
    column: int = 0

    kind = "part"
    name_formula = "[@matrix_names]"
    left_out_formula = "[@matrix_left_out]"

    def wording(self, tab: Tab) -> Text:
        own: Text = tab.text["feeds"]["tally"]
        return own

    def count_formula(self, tab: Tab, row: int) -> str:
        count = tally.count_formula(tab, row, self.counts, self.block, str(self.column))
        return f"IF([matrix_problems]>0,0,{count})"

    def checks(self, sheet: Draft, tab: Tab, column: int) -> Checks:
        return Checks(
            {}, {"checksum": (0, ""), "full_name": self.name, "short_name": (tab.name, "")}
        )

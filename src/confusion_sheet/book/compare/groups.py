"""A workbook of groups: they add up to a total, and each is set against the rest."""

from ... import limits
from ...figures.groups import TAIL_TERMS
from ...model.comparison import Comparison
from ..assemble import Book, described
from ..draft import Draft
from ..feeds.summed import Summed
from ..feeds.typed import Typed
from ..sheets import guide, matrix, settings
from ..sheets.workings import Workings
from ..tab import Tab
from ..workings.facts import FactColumns
from . import details, fetching, page
from .fetching import State
from .lines import Lines
from .tab_list import BAND, TabList


class GroupList(TabList):
    own_columns = 0
    tabs_in_detail = 1

    def __init__(self, comparison: Comparison, slots: list[str]) -> None:
        super().__init__(comparison, slots)
        self.rows = (len(self.tabs) // BAND + 1) * BAND  # groups keep coming

    def most_tabs(self) -> int:
        if self.size > limits.GROUP_CLASSES:
            return 0
        return min(limits.TABS, limits.GROUP_CELLS // self.size**2)

    def feed(self, index: int) -> Typed:
        own = self.checksums[index]
        has_twin = own > 0 and self.checksums.count(own) > 1
        is_twin = has_twin and own in self.checksums[:index]
        return Typed(is_compared=True, adds_up=True, is_twin=is_twin, has_twin=has_twin)

    def book(self) -> Book:
        parts = [matrix.build(tab) for tab in self.tabs]
        total = self.total(self.text["sheets"]["total"])
        workings = Workings(total)
        first, *about_total = matrix.build(total), *described(total, workings)
        compare = self.page(total, workings)
        sheets = [first, compare, *about_total, *parts, details.build(total, self)]
        sheets.append(guide.build(total, "groups"))
        sheets.append(settings.build(total, "lead_name", has_figures=True))
        return Book(
            total, [*sheets, workings.sheet], opens_at=compare if total.metrics.total else parts[0]
        )

    def total(self, name: str) -> Tab:
        filled = sum(map(bool, self.comparison.tab_total))
        return Tab(
            self.comparison.combined, Summed(self.rows, filled), self.slots, name, self.outer
        )

    def page(self, total: Tab, workings: Workings) -> Draft:
        shown = Lines(self, total)
        workings.table("terms", {"term": (range(TAIL_TERMS), "")})
        fetching.add_list(workings, self, shown.steps, {}, self.checks())
        shown.flow.write(workings)
        return page.build(total, self, shown)

    def checks(self) -> FactColumns:
        """A copy of a tab that was never retyped would count twice, unless it is vouched for."""
        unvouched = []
        for tab, checksum in zip(self.tabs, self.checksums, strict=True):
            unvouched.append(0 if tab.feed.is_vouched(tab) else checksum)
        is_vouched = fetching.fetched(self, "vouched", "0")
        earlier_twins = "SUMPRODUCT(([unvouched]=[@unvouched])*([tab_number]<[#]))"
        is_twin = f"AND([@state]={State.GOOD},[@unvouched]>0,{earlier_twins}>0)"
        return {
            "unvouched": (self.each(unvouched, 0), f"[@tab_checksums]*(1-{is_vouched})"),
            "row_state": (fetching.all_good(self), f"IF({is_twin},{State.TWIN},[@state])"),
            "compared": self.compared(),
        }

    def compared(self) -> tuple[list[object], str]:
        values = self.each(self.verdicts.compared.value.tolist(), 0)
        return values, "1*AND([list_problems]=0,[@items]>0,[usable]>1)"

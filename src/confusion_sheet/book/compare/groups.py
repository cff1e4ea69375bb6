"""A workbook of groups: they add up to a total, and each is set against the rest."""

from ... import limits
from ...figures.differences import BETTER, CHANCE, WORSE
from ...figures.groups import TAIL_TERMS
from ...model.comparison import Comparison
from ...model.verdicts import GROUP_FINDINGS, GROUPS_SAID, GroupVerdicts
from ..assemble import Book, described
from ..expressions import first_true, percent, say
from ..feeds.summed import Summed
from ..feeds.typed import Typed
from ..sheets import guide, matrix, settings
from ..sheets.workings import Workings
from ..tab import Tab
from ..workings.facts import FactColumns, Facts
from . import fetching, page
from .fetching import State
from .tab_list import BAND, TabList

# True for a group with each finding. "{0}" is "@" for one row, and blank for all of them.
_HAS_FINDING = {
    "worse": f"([{{0}}tab_verdict]={WORSE})",
    "better": f"([{{0}}tab_verdict]={BETTER})",
    "mix": "([{0}tab_verdict]<>[{0}unguarded])",
}


class GroupList(TabList):
    verdicts: GroupVerdicts
    headline_lines = 5
    header_lines = 2
    word_column = 10

    def __init__(self, comparison: Comparison, spare: int) -> None:
        super().__init__(comparison, spare)
        self.verdicts = GroupVerdicts(comparison, self.text)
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
        filled = sum(map(bool, self.comparison.tab_total))
        name = self.text["sheets"]["total"]
        total = Tab(
            self.comparison.combined, Summed(self.rows, filled), spare=self.spare, name=name
        )
        workings = Workings(total)
        compare = page.build(total, self)
        sheets = [matrix.build(total), compare, *described(total, workings), *parts]

        workings.table("terms", {"term": (range(TAIL_TERMS), "")})
        fetching.add_list(workings, self, self._listings(), self._checks() | self._entries())
        sheets.append(guide.build(total, "groups"))
        sheets.append(settings.build(total, "lead_name", with_targets=True))
        return Book(total, [*sheets, workings.sheet], opens_at=compare if filled else parts[0])

    def _checks(self) -> FactColumns:
        """A copy of a tab that was never retyped would count twice, unless it is vouched for."""
        unvouched = []
        for tab, checksum in zip(self.tabs, self.checksums, strict=True):
            unvouched.append(0 if tab.feed.is_vouched(tab) else checksum)
        is_vouched = fetching.fetched(self, "vouched", "0")
        earlier_twins = "SUMPRODUCT(([unvouched]=[@unvouched])*([tab_number]<[#]))"
        is_twin = f"AND([@state]={State.GOOD},[@unvouched]>0,{earlier_twins}>0)"
        compared = self.each(self.comparison.contrasts.compared.value.tolist(), 0)
        return {
            "unvouched": (self.each(unvouched, 0), f"[@tab_checksums]*(1-{is_vouched})"),
            "row_state": (fetching.all_good(self), f"IF({is_twin},{State.TWIN},[@state])"),
            "compared": (compared, "1*AND([list_problems]=0,[@items]>0,[usable]>1)"),
        }

    def _entries(self) -> FactColumns:
        """For each finding, each group's part of the sentence that lists them."""
        entry = say(self.words["entry"], name="[@real_name]", accuracy=percent("[@own_accuracy]"))
        columns: FactColumns = {}
        for finding in GROUP_FINDINGS:
            said = self.verdicts.groups_with(finding)[:GROUPS_SAID]
            values = [
                self.verdicts.entry(tab) if tab in said else "" for tab in range(len(self.tabs))
            ]
            earlier = f"SUMPRODUCT({_HAS_FINDING[finding].format('')}*([tab_number]<[#]))"
            is_said = f"AND({_HAS_FINDING[finding].format('@')},{earlier}<{GROUPS_SAID})"
            formula = f'IF({is_said},{say(self.words["comma"])}&{entry},"")'
            columns[f"{finding}_entry"] = self.each(values), formula
        return columns

    def _listings(self) -> Facts:
        """Twin of GroupVerdicts.listing."""
        facts: Facts = {}
        for finding in GROUP_FINDINGS:
            entries = "&".join(f"[{finding}_entry:{row}]" for row in range(1, self.rows + 1))
            without_first_comma = f"MID({entries},{len(self.words['comma']) + 1},32000)"
            unsaid = f"(SUMPRODUCT(1*{_HAS_FINDING[finding].format('')})-{GROUPS_SAID})"
            rest = f'IF({unsaid}>0,{say(self.words["unsaid"], count=unsaid)},"")'
            facts[f"{finding}_ones"] = (
                self.verdicts.listing(finding),
                f"{without_first_comma}&{rest}",
            )
        return facts

    def headline(self) -> str:
        """Twin of GroupVerdicts.on_accuracy."""
        accuracy = percent("[all_right]/[all_items]")
        lines = [
            say(
                self.words["overall"],
                groups="[usable]",
                total="FIXED([all_items],0)",
                accuracy=accuracy,
            )
        ]
        for finding in GROUP_FINDINGS:
            names = f"[{finding}_ones]"
            sentence = say(self.words[f"{finding}_ones"], names=names)
            lines.append(f'IF({names}="","",CHAR(10)&{sentence})')
        all_alike = f"COUNTIF([unguarded],{CHANCE})=[usable]"
        lines.append(f'IF({all_alike},CHAR(10)&{say(self.words["all_alike"])},"")')
        return "&".join(lines)

    def word(self, judged: str) -> str:
        cases = [
            (_HAS_FINDING["mix"].format("@"), say(self.words["mix"])),
            ("ISNUMBER([@tab_verdict])", judged),
        ]
        return first_true(cases, '""')

"""Counts that a person types or pastes, and the signs that they are not what was meant."""

from dataclasses import dataclass

from ...core.addresses import address
from ...core.stamps import FULL_NAME, SHORT_NAME, VOUCHED
from ...figures.spelling import say
from ...model import slips
from ..draft import Draft, Rule
from ..expressions import if_valid, ticked
from ..sheets.settings import ticks
from ..tab import Tab
from ..workings.facts import FactColumns, Facts
from . import pasted_totals
from .feed import Checks, Feed

VOUCH_ROW = (
    11  # rows below the number of classes: the cell that says that doubtful counts are right
)


@dataclass
class Typed(Feed):
    is_compared: bool = False  # whether it is made to be listed on a Compare sheet
    adds_up: bool = False  # whether it is a group
    is_twin: bool = False  # whether an earlier group has the same counts
    has_twin: bool = False
    full_name: str = ""  # if the tab cannot take it

    kind = "matrix"
    typed = True

    def checks(self, sheet: Draft, tab: Tab, column: int) -> Checks:
        words = tab.text["matrix"]
        cell = address(tab.size + VOUCH_ROW, 2)
        otherwise = say(words["or_vouch"], cell=f'"{cell}"')
        pasted = f"{say(words['totals'], name='INDEX([name],[totals_slot])')}&{otherwise}"
        return Checks(
            columns=pasted_totals.columns(tab) | _sorting_columns(tab),
            facts=self._facts(tab),
            problems="[doubtful]*(1-[vouched])",
            causes=(
                ("[totals_slot]*(1-[vouched])", pasted),
                ("[doubtful]*(1-[vouched])", f"{say(words['sorted'])}&{otherwise}"),
            ),
        )

    def _facts(self, tab: Tab) -> Facts:
        """Every typed tab has the same ones, since Compare finds them by their place."""
        checkable = "IF(SUM([problems])+MAX([moved])+[reshaped]>0,0,1*(SUM([actual_totals])>0))"
        doubtful = f"1*OR([totals_slot]>0,SUM([claimed])>={slips.LEAST_CLAIMED})"
        weighted = "+".join(
            f"SUMPRODUCT([{key}],([slot]+{offset})^0.5)" for key, offset in slips.OFFSETS.items()
        )
        return {
            "checkable": (int(tab.metrics.total > 0), checkable),
            **pasted_totals.facts(tab),
            "doubtful": (int(_is_doubtful(tab)), doubtful),
            "vouched": (int(self.is_vouched(tab)), f"1*({ticked('[vouch_cell]')}=1)"),
            "checksum": (
                slips.checksum(tab.metrics),
                if_valid(f"ROUND(({weighted})*{slips.SCALE},0)", "0"),
            ),
            "full_name": (self.full_name, _typed_in(FULL_NAME) if self.full_name else '""'),
            "short_name": (tab.name, _typed_in(SHORT_NAME)) if self.full_name else ("", '""'),
        }

    def is_vouched(self, tab: Tab) -> bool:
        """Counts that are written in a doubtful shape have been asked about already."""
        return self.is_twin or _is_doubtful(tab)

    def status(self, tab: Tab) -> tuple[str, str]:
        value, valid = super().status(tab)
        if not self.is_compared:
            return value, valid
        unlisted = say(
            tab.text["matrix"]["problems"], count="1", first=say(tab.text["matrix"]["unlisted"])
        )
        return value, f"IF({_listed_alike()}=0,{unlisted},{valid})"

    def add_entries(self, sheet: Draft, tab: Tab, row: int) -> int:
        self._add_vouching(sheet, tab, row)
        if not self.full_name:
            return row
        for key, name in (FULL_NAME, self.full_name), (SHORT_NAME, tab.name):
            row += 1
            sheet.cell(row, 1, tab.text["matrix"][key], "help_term")
            last = sheet.column_at(70)
            sheet.cell(row, 2, name, "input_text", to=last)
            sheet.fit(row, sheet.width(2, last), name)
            sheet.area(row, 1, row, last + 1, f"{key}_row")
            sheet.cell(row, sheet.scope["stamp"].left, key, "working")
        return row + 1

    def _add_vouching(self, sheet: Draft, tab: Tab, row: int) -> None:
        """Nothing of it shows until there is a doubt."""
        label = tab.text["matrix"]["vouch"]
        is_vouched = self.is_vouched(tab)
        needed = "[doubtful]+COUNTA([vouch_cell])"
        if self.adds_up:
            needed += f"+([checksum]>0)*({_listed_alike()}>1)"
        shown = label if is_vouched or self.has_twin else ""
        sheet.cell(row, 1, shown, "help_term", f'IF({needed}>0,{say(label)},"")', key="vouch_label")
        answer = sheet.cell(
            row, 2, tab.text["about"]["yes"] if is_vouched else None, "open_tick", key="vouch_cell"
        )
        sheet.cell(row, sheet.scope["stamp"].left, VOUCHED, "working")
        sheet.validations.append(ticks(answer, tab.text))
        sheet.rules.append(Rule(answer, '[vouch_label]<>""', "input"))


def _typed_in(key: str) -> str:
    return f'IFERROR(INDEX([{key}_row],1,2)&"","")'


def _listed_alike() -> str:
    """How many listed tabs have these counts.

    The name is text, so that a copy in another file has no link.
    """
    return 'IFERROR(COUNTIF(INDIRECT("tab_checksums"),[checksum]),1)'


def _is_doubtful(tab: Tab) -> bool:
    return slips.totals_class(tab.metrics) is not None or slips.looks_sorted(tab.metrics)


def _sorting_columns(tab: Tab) -> FactColumns:
    """Twin of model/slips.py."""
    largest = "MAX([@counts])"
    own = "SUM(INDEX([@counts],1,[@slot]))"
    has_peak = f"AND({largest}>={slips.LEAST_PEAK},2*{largest}>[@actual_totals])"
    return {
        "points_away": (
            slips.points_away(tab.metrics).astype(int),
            f"IF([checkable]=0,0,1*({own}<MAX({largest},1)))",
        ),
        "peak": (
            slips.peaks(tab.metrics),
            f"IF([@points_away]=0,0,IF({has_peak},MATCH({largest},[@counts],0),0))",
        ),
        "claimed": (
            slips.claimed(tab.metrics).astype(int),
            "IF([@points_away]=0,0,1*(COUNTIF([peak],[@slot])>0))",
        ),
    }

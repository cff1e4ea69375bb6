"""Counts that add up the tabs listed on the Compare sheet."""

from ...figures.spelling import say
from ..draft import Draft
from ..tab import Tab
from ..workings.sentences import Caveat
from .feed import Checks, Feed, only_here


class Summed(Feed):
    kind = "total"
    name_formula = "[@lead_name]"
    left_out_formula = "[@lead_left_out]"

    def __init__(self, rows: int, filled: int) -> None:
        """The list has so many rows, and so many tabs with items."""
        self._rows = rows
        self._filled = filled

    def count_formula(self, tab: Tab, row: int) -> str:
        rows = range(1, self._rows + 1)
        terms = (
            f'IF([items:{each}]=0,0,SUM(INDIRECT([prefix:{each}]&"[^]{row + 2}")))' for each in rows
        )
        return only_here(tab, f"IF([list_problems]>0,0,{'+'.join(terms)})")

    def status(self, tab: Tab) -> tuple[str, str]:
        wording = tab.text["sentences"]["listed_only"]
        return wording.format(count=self._filled), say(wording, count="[usable]")

    def caveats(self, tab: Tab) -> dict[str, Caveat]:
        value, formula = self.status(tab)
        return {"listed_only": Caveat("1", formula, value)}

    def checks(self, sheet: Draft, tab: Tab, column: int) -> Checks:
        typed_over = "IF(SUM([problems])>0,0,1*(SUM([actual_totals])<>[accuracy_all_items]))"
        message = f"IF([list_problems]>0,[list_message],{say(tab.text['matrix']['moved'])})"
        gone = say(tab.text["compare"]["gone"])
        return Checks(
            columns={},
            facts={
                "feed_problems": (
                    0,
                    f"IFERROR(IF([list_problems]>0,[list_problems],{typed_over}),1)",
                ),
                "feed_message": ("", f'IF([feed_problems]=0,"",IFERROR({message},{gone}))'),
            },
            problems="[feed_problems]",
            causes=(("[feed_problems]", "[feed_message]"),),
        )

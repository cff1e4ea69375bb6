"""Counts that a person types or pastes, perhaps with their totals."""

from ...core.totals import TOTALS_FROM, suspects, totals_class
from ..draft import Draft
from ..expressions import say
from ..tab import Tab
from ..workings.steps import Facts, Steps
from .feed import Checks, Feed


class Typed(Feed):
    kind = "matrix"
    typed = True

    def checks(self, sheet: Draft, tab: Tab, column: int) -> Checks:
        if totals_class(tab.metrics) is not None:  # counts that are written in that shape have been vouched for
            return Checks({}, {})
        message = say(tab.text["matrix"]["totals"], name="INDEX([name],[totals_slot])")
        return Checks(
            columns=_totals_columns(tab),
            facts=_totals_facts(tab),
            problems="([totals_slot]>0)",
            causes=(("[totals_slot]", message),),
        )


def _totals_columns(tab: Tab) -> Steps:
    """Twin of core/totals.py: a row of totals holds half of every column, and likewise a column."""
    by_row, by_column = suspects(tab.metrics)
    row_part, column_part = "SUM(INDEX([|counts],[row_suspect]))", "SUM(INDEX([@counts],1,[column_suspect]))"
    return {
        "row_misfit": (by_row.misfits, f"IF([row_suspect]=0,1,1*(2*{row_part}<>[@predicted_totals]))"),
        "column_misfit": (by_column.misfits, f"IF([column_suspect]=0,1,1*(2*{column_part}<>[@actual_totals]))"),
    }


def _totals_facts(tab: Tab) -> Facts:
    def suspect(totals: str) -> str:
        half = f'AND(2*MAX({totals})=SUM({totals}),SUM({totals})>={TOTALS_FROM},COUNTIF({totals},">0")>2)'
        return f"IF(SUM([problems])+MAX([moved])+[reshaped]>0,0,IF({half},MATCH(MAX({totals}),{totals},0),0))"

    by_row, by_column = suspects(tab.metrics)
    return {
        "row_suspect": (by_row.slot, suspect("[actual_totals]")),
        "column_suspect": (by_column.slot, suspect("[predicted_totals]")),
        "totals_slot": (0, "IF(SUM([row_misfit])=0,[row_suspect],IF(SUM([column_misfit])=0,[column_suspect],0))"),
    }

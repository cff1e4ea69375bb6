"""Puts the sheets of a workbook together."""

from .plan import Plan
from .sheet import Sheet
from .sheets import about, guide, log, matrix, report, shares
from .sheets.workings import Workings
from .workings import ranking, sentences, statistics, tally
from .workings.steps import Table


def build(plan: Plan) -> list[Sheet]:
    logs = [log.build(plan)] if plan.log_rows else []
    rest = report.build(plan), shares.build(plan), guide.build(plan), about.build(plan), _workings(plan)
    return [matrix.build(plan), *logs, *rest]


def _workings(plan: Plan) -> Sheet:
    workings = Workings(plan)
    workings.facts(statistics.facts(plan) | sentences.facts(plan) | ranking.facts(plan))
    names: Table = {"class": (plan.names, "[@name]")}
    workings.table("classes", names | statistics.columns(plan) | sentences.columns(plan) | ranking.columns(plan))
    if plan.ordered:
        workings.table("ordered", statistics.distances(plan))
    ranking.add_top_confusions(workings, plan)
    ranking.add_listing(workings, plan)
    workings.end_of_print()
    if plan.log_rows:
        workings.table("pairs", tally.pairs(plan))
    return workings.sheet

"""Puts the sheets of a workbook together."""

from . import about, checks, guide, log, matrix, ranking, report, sentences, shares, statistics
from .model import Sheet
from .plan import Plan
from .workings import Workings


def build(plan: Plan) -> list[Sheet]:
    logs = [log.build(plan)] if plan.log_rows else []
    rest = report.build(plan), shares.build(plan), guide.build(plan), about.build(plan), _workings(plan)
    return [matrix.build(plan), *logs, *rest]


def _workings(plan: Plan) -> Sheet:
    workings = Workings(plan)
    facts = checks.facts(plan) | statistics.facts(plan) | sentences.facts(plan) | ranking.facts(plan)
    workings.facts(facts | (log.facts(plan) if plan.log_rows else {}))
    columns = checks.columns(plan) | statistics.columns(plan) | sentences.columns(plan) | ranking.columns(plan)
    workings.table("classes", columns)
    if plan.ordered:
        workings.table("ordered", statistics.distances(plan))
    ranking.add_top_confusions(workings, plan)
    ranking.add_listing(workings, plan)
    workings.end_of_print()
    if plan.log_rows:
        workings.table("log", log.columns(plan))
        workings.table("pairs", log.pairs(plan))
    return workings.sheet

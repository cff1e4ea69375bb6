"""Puts the sheets of a workbook together."""

from typing import NamedTuple

from ..core.matrix import ConfusionMatrix
from .draft import Draft
from .feeds.logged import Logged
from .feeds.typed import Typed
from .sheets import about, guide, matrix, report, shares
from .sheets.workings import Workings
from .tab import Tab
from .workings import ranking, sentences, statistics
from .workings.steps import Steps


class Book(NamedTuple):
    lead: Tab  # the one that the defined names describe
    sheets: list[Draft]
    opens_at: Draft  # where the typing starts


def assemble(counts: ConfusionMatrix, spare: int) -> Book:
    tab = Tab(counts, Logged() if counts.options.log_rows else Typed(), spare=spare)
    inputs = tab.feed.sheets(tab)
    first = [matrix.build(tab), *inputs]
    rest = [report.build(tab), shares.build(tab), guide.build(tab), about.build(tab), _workings(tab)]
    return Book(tab, first + rest, opens_at=first[-1])


def _workings(tab: Tab) -> Draft:
    workings = Workings(tab)
    workings.facts(statistics.facts(tab) | sentences.facts(tab) | ranking.facts(tab))
    names: Steps = {"class": (tab.names, "[@name]")}
    workings.table("classes", names | statistics.columns(tab) | sentences.columns(tab) | ranking.columns(tab))
    if tab.matrix.ordered:
        workings.table("ordered", statistics.distances(tab))
    ranking.add_top_confusions(workings, tab)
    ranking.add_listing(workings, tab)
    workings.end_of_print()
    tab.feed.add_workings(workings, tab)
    return workings.sheet

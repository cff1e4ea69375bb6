"""Puts the sheets of a workbook together."""

from typing import NamedTuple

from ..core.comparison import Comparison
from ..core.matrix import ConfusionMatrix
from .draft import Draft
from .feeds.logged import Logged
from .feeds.typed import Typed
from .report import page as report
from .sheets import about, guide, matrix, shares
from .sheets.workings import Workings
from .tab import Tab
from .workings import decisions, ranges, ranking, sentences, statistics, targets
from .workings.steps import Steps


class Book(NamedTuple):
    lead: Tab  # the one whose scope has the defined names
    sheets: list[Draft]
    opens_at: Draft  # where the typing or the reading starts


def assemble(subject: ConfusionMatrix | Comparison, spare: int) -> Book:
    if isinstance(subject, Comparison):
        from .compare import (
            assemble as several,
        )  # a third of the modules, which one matrix does not need

        return several.assemble(subject, spare)
    tab = Tab(subject, Logged() if subject.options.log_rows else Typed(), spare=spare)
    inputs = tab.feed.sheets(tab)
    first, workings = [matrix.build(tab), *inputs], Workings(tab)
    rest = [
        *described(tab, workings),
        guide.build(tab, tab.feed.kind),
        about.build(tab, "class_names", with_targets=True),
        workings.sheet,
    ]
    return Book(tab, first + rest, opens_at=first[-1])


def described(tab: Tab, workings: Workings) -> list[Draft]:
    """The sheets that describe one matrix. Their steps go in `workings`."""
    workings.facts(statistics.facts(tab) | sentences.facts(tab) | ranking.facts(tab))
    names: Steps = {"class": (tab.names, "[@name]")}
    workings.table(
        "classes", names | statistics.columns(tab) | sentences.columns(tab) | ranking.columns(tab)
    )
    workings.facts(ranges.facts(tab), "range_facts")
    workings.table("ranges", ranges.columns(tab))
    workings.facts(decisions.facts(tab), "two_way_facts")
    workings.table("marks", decisions.columns(tab))
    workings.table("positive_cells", decisions.typed_marks(tab))
    targets.add(workings, tab)
    if tab.matrix.ordered:
        workings.table("ordered", statistics.distances(tab))
    ranking.add_top_confusions(workings, tab)
    ranking.add_listing(workings, tab)
    tab.feed.add_workings(workings, tab)
    return [report.build(tab), shares.build(tab)]

"""Puts the sheets of a workbook together."""

from typing import NamedTuple

from ..core.comparison import Comparison
from ..core.matrix import ConfusionMatrix
from .compare import page, reaching, testing, two_way
from .compare import sentences as verdicts
from .compare.listing import Listing
from .draft import Draft
from .feeds.logged import Logged
from .feeds.summed import Summed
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
        return _several(Listing(subject, spare), spare)
    tab = Tab(subject, Logged() if subject.options.log_rows else Typed(), spare=spare)
    inputs = tab.feed.sheets(tab)
    first, workings = [matrix.build(tab), *inputs], Workings(tab)
    rest = [
        *_described(tab, workings),
        guide.build(tab, tab.feed.kind),
        about.build(tab, "name", with_targets=True),
        workings.sheet,
    ]
    return Book(tab, first + rest, opens_at=first[-1])


def _several(listing: Listing, spare: int) -> Book:
    comparison = listing.comparison
    parts = [matrix.build(tab) for tab in listing.tabs]
    if listing.kind == "groups":
        lead = Tab(comparison.combined, Summed(listing), spare=spare, name=listing.text["sheets"]["total"])
        workings = Workings(lead)
        compare = page.build(lead, listing)
        sheets = [matrix.build(lead), compare, *_described(lead, workings), *parts]
        workings.table("terms", testing.terms())
    else:  # models have no total, so the lead has no matrix of its own
        lead = Tab(listing.tabs[0].matrix.replace(origin=comparison.origin), Typed(), spare=spare)
        workings = Workings(lead)
        compare = page.build(lead, listing)
        sheets = [compare, *parts]
        workings.facts(decisions.mark_facts(lead, "lead_name", "lead_slot"))
        workings.table("marks", decisions.marks(lead, "lead_name"))
    workings.facts(reaching.facts(listing) | testing.facts(listing) | verdicts.facts(listing), "list_facts")
    workings.table(
        "tabs", reaching.tab_steps(listing) | testing.steps(listing) | verdicts.steps(listing) | two_way.steps(listing)
    )
    reaching.add_classes(workings, listing)
    reaching.add_gains(workings, listing)
    settings = about.build(lead, "lead_name", with_targets=listing.kind == "groups")
    sheets += guide.build(lead, listing.kind), settings, workings.sheet
    return Book(lead, sheets, opens_at=compare if any(comparison.tab_total) else parts[0])


def _described(tab: Tab, workings: Workings) -> list[Draft]:
    """The sheets that describe one matrix. Their steps go in `workings`."""
    workings.facts(statistics.facts(tab) | sentences.facts(tab) | ranking.facts(tab))
    names: Steps = {"class": (tab.names, "[@name]")}
    workings.table("classes", names | statistics.columns(tab) | sentences.columns(tab) | ranking.columns(tab))
    workings.facts(ranges.facts(tab), "range_facts")
    workings.table("ranges", ranges.columns(tab))
    workings.facts(decisions.facts(tab), "two_way_facts")
    workings.table("marks", decisions.columns(tab))
    targets.add(workings, tab)
    if tab.matrix.ordered:
        workings.table("ordered", statistics.distances(tab))
    ranking.add_top_confusions(workings, tab)
    ranking.add_listing(workings, tab)
    tab.feed.add_workings(workings, tab)
    return [report.build(tab), shares.build(tab)]

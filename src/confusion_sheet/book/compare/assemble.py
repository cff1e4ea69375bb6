"""Puts the sheets of a comparison together."""

from ...core.comparison import Comparison
from ..assemble import Book, described
from ..feeds.summed import Summed
from ..feeds.typed import Typed
from ..sheets import about, guide, matrix
from ..sheets.workings import Workings
from ..tab import Tab
from ..workings import decisions
from . import page, reaching, testing, two_way
from . import sentences as verdicts
from .listing import Listing


def assemble(comparison: Comparison, spare: int) -> Book:
    listing = Listing(comparison, spare)
    parts = [matrix.build(tab) for tab in listing.tabs]
    if listing.kind == "groups":
        lead = Tab(
            comparison.combined, Summed(listing), spare=spare, name=listing.text["sheets"]["total"]
        )
        workings = Workings(lead)
        compare = page.build(lead, listing)
        sheets = [matrix.build(lead), compare, *described(lead, workings), *parts]
        workings.table("terms", testing.terms())
    else:  # models have no total, so the lead has no matrix of its own
        lead = Tab(listing.tabs[0].matrix.replace(origin=comparison.origin), Typed(), spare=spare)
        workings = Workings(lead)
        compare = page.build(lead, listing)
        sheets = [compare, *parts]
        workings.facts(decisions.mark_facts(lead, "lead_name", "lead_slot"))
        workings.table("marks", decisions.marks(lead, "lead_key"))
        workings.table("positive_cells", decisions.typed_marks(lead))
    workings.facts(
        reaching.facts(listing) | testing.facts(listing) | verdicts.facts(listing), "list_facts"
    )
    workings.table(
        "tabs",
        reaching.tab_steps(listing)
        | testing.steps(listing)
        | verdicts.steps(listing)
        | two_way.steps(listing),
    )
    reaching.add_classes(workings, listing)
    if listing.kind == "groups":
        workings.table("pooled", testing.pooled_classes(listing))
    reaching.add_gains(workings, listing)
    settings = about.build(lead, "lead_name", with_targets=listing.kind == "groups")
    sheets += guide.build(lead, listing.kind), settings, workings.sheet
    return Book(lead, sheets, opens_at=compare if any(comparison.tab_total) else parts[0])

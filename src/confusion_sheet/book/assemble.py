"""Puts the sheets of a workbook together."""

from collections.abc import Mapping
from typing import NamedTuple

from ..figures.metrics import BESIDE_MATRIX, ON_MATRIX
from ..model.comparison import Subject
from ..model.matrix import ConfusionMatrix
from .draft import Draft
from .expressions import if_valid
from .feeds.typed import Typed
from .report import page as report
from .sheets import guide, matrix, settings, shares
from .sheets.workings import Workings
from .tab import Tab
from .workings import positive, ranking, sentences, targets
from .workings.facts import FactColumns, Facts


class Book(NamedTuple):
    lead: Tab  # the one whose scope has the defined names
    sheets: list[Draft]
    opens_at: Draft  # where the typing or the reading starts
    more_names: Mapping[str, str] = {}  # defined names from other scopes


def assemble(subject: Subject, spare: int) -> Book:
    # One matrix needs none of these modules, and a run is mostly imports.
    if subject.options.log_rows:
        from .log.book import of_log

        return of_log(subject, spare)
    slots = [*subject.class_names, *[""] * spare]
    if isinstance(subject, ConfusionMatrix):
        return _of_matrix(Tab(subject, Typed(), slots))
    from .compare.groups import GroupList
    from .compare.models import ModelList

    kinds = {"groups": GroupList, "models": ModelList}
    return kinds[subject.kind](subject, slots).book()


def _of_matrix(tab: Tab) -> Book:
    first = matrix.build(tab)
    workings = Workings(tab)
    sheets = [first, *described(tab, workings), guide.build(tab, tab.feed.kind)]
    sheets += settings.build(tab, "class_names", has_figures=True), workings.sheet
    return Book(tab, sheets, opens_at=first)


def described(tab: Tab, workings: Workings) -> list[Draft]:
    """The sheets that describe one matrix. Their steps go in `workings`."""
    add_figures(workings, tab)
    facts = sentences.facts(tab) | ranking.facts(tab)
    columns = sentences.columns(tab) | ranking.columns(tab)
    workings.steps("findings", facts, columns, names={"class": (tab.names, "[@name]")})
    ranking.add_top_confusions(workings, tab)
    ranking.add_listing(workings, tab)
    return [report.build(tab, workings), shares.build(tab)]


def add_figures(workings: Workings, tab: Tab) -> None:
    _add_statistics(workings, tab)
    positive.add(workings, tab, names="name", keys="key", slots="slot")
    targets.add(workings, tab)


def _add_statistics(workings: Workings, tab: Tab) -> None:
    """Every step in figures/ gets a cell or a column, unless it stands on the matrix's own tab."""
    if tab.matrix.ordered:
        tab.metrics.add_weighted_kappas()
    sections: dict[str, tuple[Facts, FactColumns]] = {}
    for key, step in tab.metrics.steps.added.items():
        is_on_tab = step.section in (ON_MATRIX, BESIDE_MATRIX)
        if is_on_tab or (step.section == "ordered" and not tab.matrix.ordered):
            continue
        facts, columns = sections.setdefault(step.section, ({}, {}))
        if step.shape == "single":
            facts[key] = float(step.calc.value), if_valid(step.calc.formula)
        else:
            columns[key] = step.calc.value, if_valid(step.calc.formula)
    for section, (facts, columns) in sections.items():
        workings.steps(section, facts, columns, names={"class": (tab.names, "[@name]")})

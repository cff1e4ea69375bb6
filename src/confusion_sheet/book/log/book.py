"""Puts the sheets of a workbook with a log together."""

from dataclasses import replace

from ...core.items import ACTUAL
from ...core.labels import distinct, match_key
from ...errors import ConfusionSheetError, option
from ...model import logs
from ...model.comparison import Comparison, Kind, Subject
from ...model.matrix import ConfusionMatrix
from ..assemble import Book, described
from ..draft import Draft
from ..report.grid import BESIDE
from ..sheets import guide, matrix, settings
from ..sheets.workings import Workings
from ..tab import Tab
from . import choices, sheet, tally
from .compared import LogGroups, LogModels
from .data import LogData
from .feed import Logged

# A hidden tab has these keys of its own, and so knows the Matrix sheet's by other names.
_OF_MATRIX = {
    "matrix_problems": "input_problems",
    "matrix_status": "status",
    "matrix_names": "name",
    "matrix_left_out": "left_out",
}


def of_log(subject: Subject, spare: int) -> Book:
    subject, slots, further = _with_slots(subject, spare)
    data = LogData(subject.items, subject.options, slots, further)
    tab = Tab(_first_matrix(subject), Logged(data), slots)
    if tab.metrics.total != data.is_counted.sum():
        raise ConfusionSheetError(
            "these counts did not all come from logs, so a log cannot hold them. "
            f"Drop {option('log')}."
        )
    tab.byline = choices.shown_model(tab, data) + choices.shown_group(tab, data)
    log, first = sheet.build(tab, data), matrix.build(tab)
    workings = Workings(tab)
    report, shares = described(tab, workings)
    choices.add_steps(workings, tab, data)
    tally.add_counts(workings, data)
    choices.add_cells(report, tab, data, BESIDE)
    pages, details, hidden, names = (
        _comparisons(subject, tab, data) if data.is_wide else ([], [], [], {})
    )

    kind = "wide" if data.is_wide else "found" if data.finds_classes else "tally"
    sheets = [first, log, report, *pages, shares, *details, guide.build(tab, kind)]
    sheets += settings.build(tab, "class_names", has_figures=True), workings.sheet, *hidden
    return Book(tab, sheets, log, names)


def _with_slots(subject: Subject, spare: int) -> tuple[Subject, list[str], int]:
    """The subject with its classes in the sheet's order, its slots, and how many are typed.

    A log that finds its classes has those of its rows, and those that a setting names.
    """
    options, items = subject.options, subject.items
    if not options.log_classes or subject.ordered:
        subject = subject.replace(options=replace(options, log_classes=0))
        return subject, [*subject.class_names, *[""] * spare], 0
    found = distinct(filter(None, items[ACTUAL].in_order_of_appearance()))
    answers = (label for name in items.answers for label in items[name].in_order_of_appearance())
    names = distinct(filter(None, [*found, *answers, *options.positive, *options.not_averaged]))
    size = max(options.log_classes, len(names)) + spare
    slots = [*map(match_key, names), *[""] * (size - len(names))]
    in_order = distinct([*names, *subject.class_names])[: max(len(names), 2)]
    return _under(subject, in_order), slots, len(names) - len(found)


def _under(subject: Subject, names: list[str]) -> Subject:
    """Without the classes that have no items, if these leave them out."""
    counted = logs.subject_of(subject.items, names, subject.options)
    return counted.replace(origin=subject.origin)


def _first_matrix(subject: Subject) -> ConfusionMatrix:
    """What the Matrix sheet shows at first: the first model, and all the groups."""
    if isinstance(subject, ConfusionMatrix):
        return subject
    first = subject.combined if subject.adds_up else next(iter(subject.tabs.values()))
    return first.replace(origin=subject.origin, options=subject.options)


def _comparisons(
    subject: Subject, tab: Tab, data: LogData
) -> tuple[list[Draft], list[Draft], list[Draft], dict[str, str]]:
    """Their pages, their details, their hidden sheets and their defined names."""
    for alias, key in _OF_MATRIX.items():
        tab.scope.define(alias, tab.scope[key])

    listings: list[LogModels | LogGroups] = []
    if choices.has_models(data):
        models = _of_kind("models", subject, tab, data.answer_headings[0])
        listings.append(LogModels(models, tab, data, len(data.answer_headings)))
    if data.group_heading:
        only = (
            choices.group_names(tab, data)
            or [tab.text["compare"]["groups"]["part"].format(number=1)]
        )[0]
        listings.append(
            LogGroups(_of_kind("groups", subject, tab, only), tab, data, data.group_rows)
        )

    pages, details, hidden = [], [], []
    names: dict[str, str] = {}
    for listing in listings:
        lead, (page, detail), own_hidden = listing.sheets()
        pages.append(page)
        details.append(detail)
        hidden += own_hidden
        names |= listing.defined_names(lead)
    for each in hidden:
        each.is_hidden = True
    return pages, details, hidden, names


def _of_kind(kind: Kind, subject: Subject, tab: Tab, only_name: str) -> Comparison:
    """The subject's models, or its first model's groups. A log with neither has one of each."""
    options = replace(subject.options.without_log(), formulas="plain")
    if isinstance(subject, Comparison):
        for each in subject, *list(subject.groups.values())[:1]:
            if each.kind == kind:
                return each.replace(origin=subject.origin, options=options)
    return Comparison(kind, {only_name: tab.matrix}, origin=subject.origin, options=options)

"""Reads our own workbooks from their input cells.

Sheets are known by their content, as people rename them.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ...core.comparison import Subject
from ...core.labels import as_text
from ...core.marks import BOOK_MARK, FORMAT, LOG_HEADER
from ...core.matrix import ConfusionMatrix
from ...core.options import Options
from ...core.origin import Origin, Source
from ...errors import ConfusionSheetError, located, quoted
from ..reading import Reading
from ..sources.files import Row, Sheet, only
from . import aims, format_1, listed, marked, tabs
from .entries import RESCUE
from .marked import Contents, Tab

_LISTS = {"groups", "models"}


def find(sheets: list[Sheet]) -> Contents | None:
    """What a workbook of ours holds, or None for another tool's."""
    tabs = [Tab(sheet, mark) for sheet in sheets if (mark := marked.mark_of(sheet))]
    about = next((sheet for sheet in sheets if sheet.top[0].at(0) == BOOK_MARK), None)
    versions = {str(tab.mark.format) for tab in tabs}
    if about:
        versions.add(as_text(about.top[0].at(1)))
    if later := versions - {str(number) for number in range(1, FORMAT + 1)}:
        raise ConfusionSheetError(
            f"the workbook has format {quoted(max(later))}, and this version reads up to {FORMAT}. "
            "Upgrade confusion-sheet."
        )
    if about and "1" in versions:
        found = format_1.contents(about, [sheet for sheet in sheets if not marked.mark_of(sheet)])
        found.tabs.extend(marked.contents(tabs).tabs)  # brought in from a later workbook
        return found
    return marked.contents(tabs) if tabs else None


def tab_name(found: Contents, name: str) -> str:
    """The tab of a group or a model, which may be asked for by its real name."""
    for compare in (tab for tab in found.tabs if tab.mark.kind in _LISTS):
        with suppress(ConfusionSheetError):  # one tab can be rescued, whatever became of the list
            tab_list = listed.TabList(compare)
            for tab in found.tabs:
                if tab.mark.kind == "matrix" and tab_list.real_name(tab, tab.sheet.name) == as_text(
                    name
                ):
                    return tab.sheet.name
    return name


def holds(found: Contents, sheet: Sheet) -> bool:
    return any(tab.sheet is sheet for tab in found.tabs)


def without_workings(sheet: Sheet) -> Sheet:
    """A log of ours as a plain list of items. Any other sheet stays as it is."""
    mark = marked.mark_of(sheet)
    if not mark or mark.kind != "log" or "log_note" not in sheet.top[0].cells:
        return sheet
    width = sheet.top[0].cells.index("log_note") + 1

    def rows() -> Iterator[Row]:
        return (
            row._replace(cells=row.cells[:width])
            for row in sheet.rows()
            if row.number >= LOG_HEADER
        )

    return Sheet(sheet.name, rows, sheet.separator)


def read(
    found: Contents, chosen: Sheet | None, reading: Reading, *, by_tab: bool = False
) -> Subject:
    """`chosen` settles which to read, when there are several.

    With `by_tab`, copies of the matrix are groups.
    """
    picked = next((tab for tab in found.tabs if tab.sheet is chosen), None)
    kinds = {tab.mark.kind for tab in found.tabs}
    wanted = picked.mark.kind if picked else ""
    typed = [tab for tab in found.tabs if tab.mark.kind == "matrix"]
    questions = reading.questions
    subject: Subject

    if kinds & _LISTS and wanted in ("", "total", *_LISTS):
        comparison, slots = listed.read(
            _pick(found, _LISTS, picked, "the list of tabs"), found.tabs, reading
        )
        subject = comparison.combined if wanted == "total" else comparison
    elif by_tab and not picked and len(typed) > 1:
        filled = [tabs.typed(tab, questions) for tab in typed]
        names = [tab.sheet.name for tab in typed]
        listed.doubt_twins(
            list(zip(names, filled, strict=True)), questions, known=lambda name: False
        )
        subject, slots = listed.together("groups", names, filled, {})
    elif len(found.tabs) == 1 and found.tabs[0].sheet.separator and "log" not in kinds:
        subject, slots, _ = tabs.typed(
            found.tabs[0], questions
        )  # saved as text, it has lost all but its counts
    else:
        tab = _pick(
            found, {"tally"} if wanted == "log" else {"matrix", "tally"}, picked, "the counts"
        )
        if tab.mark.kind == "matrix":
            subject, slots, _ = tabs.typed(tab, questions)
        else:
            subject, slots, _ = tabs.logged(
                tab, _pick(found, {"log"}, picked, "the log"), reading.note
            )
    subject = _with_settings(subject, slots, found, reading)
    if kinds & _LISTS and wanted == "matrix":  # the workbook's sources are those of all its tabs
        return subject.replace(origin=Origin(found_order=subject.origin.found_order))
    return subject


def _pick(found: Contents, kinds: set[str], picked: Tab | None, holding: str) -> Tab:
    if picked and picked.mark.kind in kinds:
        return picked
    fitting = [tab for tab in found.tabs if tab.mark.kind in kinds]
    if not fitting:
        if found.tabs and found.tabs[0].sheet.separator:
            raise ConfusionSheetError(
                "is a log that was saved as text, without its classes. Use from-predictions."
            )
        raise ConfusionSheetError(
            f"the sheet with {holding} is gone, or its first rows were changed. {RESCUE}."
        )
    only([tab.sheet for tab in fitting], holding)
    return fitting[0]


def _with_settings(
    subject: Subject, slots: list[str], found: Contents, reading: Reading
) -> Subject:
    options = Options.from_stored(found.settings | {"log_rows": subject.options.log_rows})
    ignored, ordered = found.settings.get("ignored"), found.settings.get("ordered") is True
    origin = Origin(
        sources=tuple(map(_source, found.sources)),
        ignored=ignored if isinstance(ignored, int) else 0,
        fingerprints=tuple(found.fingerprints),
        found_order=bool(found.sources)
        and not ordered,  # else a person typed it, or has vouched for it
    )
    several = (
        isinstance(subject, ConfusionMatrix)
        and sum(tab.mark.kind != "log" for tab in found.tabs) > 1
    )
    with located(found.place):
        asked = aims.of_settings(found, slots, reading.note, is_copy=several)
    asked["not_averaged"] = subject.options.not_averaged
    return subject.replace(ordered=ordered, origin=origin, options=options, **asked)


def _source(fields: Any) -> Source:
    match fields:
        case [str(file), int(skipped), str(rows)]:
            return Source(file, skipped, rows)
    raise ConfusionSheetError(f"the hidden list of its sources was changed. {RESCUE}.")

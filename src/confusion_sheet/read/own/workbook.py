"""Reads our own workbooks from their input cells.

Sheets are known by their content, as people rename them.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ...core.labels import as_text
from ...core.origin import Origin, Source
from ...core.stamps import BOOK_STAMP, FORMAT, LOG_HEADER
from ...errors import ConfusionSheetError, located, quoted
from ...model.comparison import Subject
from ...model.matrix import ConfusionMatrix
from ...model.settings import Settings
from ..reading import Reading
from ..sources.files import Row, Sheet, only
from . import comparison, format_1, log, settings, stamped, tabs
from .entries import RESCUE
from .stamped import Contents, StampedSheet

_LISTS = {"groups", "models"}


def find(sheets: list[Sheet]) -> Contents | None:
    """What a workbook of ours holds, or None for another tool's."""
    tabs = [StampedSheet(sheet, stamp) for sheet in sheets if (stamp := stamped.stamp_of(sheet))]
    about = next((sheet for sheet in sheets if sheet.top[0].at(0) == BOOK_STAMP), None)
    versions = {str(tab.stamp.format) for tab in tabs}
    if about:
        versions.add(as_text(about.top[0].at(1)))
    if later := versions - {str(number) for number in range(1, FORMAT + 1)}:
        raise ConfusionSheetError(
            f"the workbook has format {quoted(max(later))}, and this version reads up to {FORMAT}. "
            "Upgrade confusion-sheet."
        )
    if about and "1" in versions:
        found = format_1.contents(about, [sheet for sheet in sheets if not stamped.stamp_of(sheet)])
        found.tabs.extend(stamped.contents(tabs).tabs)  # brought in from a later workbook
        return found
    return stamped.contents(tabs) if tabs else None


def tab_name(found: Contents, name: str) -> str:
    """The tab of a group or a model, which may be asked for by its real name."""
    for compare in found.of_kind(*_LISTS):
        with suppress(ConfusionSheetError):  # one tab can be rescued, whatever became of the list
            tab_list = comparison.CompareRows(compare)
            for tab in found.of_kind("matrix"):
                if tab_list.real_name(tab, tab.sheet.name) == as_text(name):
                    return tab.sheet.name
    return name


def holds(found: Contents, sheet: Sheet) -> bool:
    return any(tab.sheet is sheet for tab in found.tabs)


def without_workings(sheet: Sheet) -> Sheet:
    """A log of ours as a plain list of items. Any other sheet stays as it is."""
    stamp = stamped.stamp_of(sheet)
    if not stamp or stamp.kind != "log" or "log_note" not in sheet.top[0].cells:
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
    has_list = bool(found.of_kind(*_LISTS))
    wanted = picked.stamp.kind if picked else ""
    subject: Subject
    if has_list and wanted in ("", "total", *_LISTS):
        compare = _pick(found, _LISTS, picked, "the list of tabs")
        compared, slots = comparison.read(compare, found.tabs, reading)
        subject = compared.combined if wanted == "total" else compared
    elif by_tab and not picked and len(found.of_kind("matrix")) > 1:
        subject, slots = comparison.of_copies(found.of_kind("matrix"), reading.questions)
    else:
        subject, slots = _one_matrix(found, picked, reading)
    subject = _with_settings(subject, slots, found, reading)
    if has_list and wanted == "matrix":  # the workbook's sources are those of all its tabs
        return subject.replace(origin=Origin(found_order=subject.origin.found_order))
    return subject


def _one_matrix(
    found: Contents, picked: StampedSheet | None, reading: Reading
) -> tuple[Subject, list[str]]:
    is_text = len(found.tabs) == 1 and found.tabs[0].sheet.separator
    if is_text and not found.of_kind("log"):  # it has lost all but its counts
        return tabs.typed(found.tabs[0], reading.questions)[:2]
    wants_log = picked is not None and picked.stamp.kind == "log"
    tab = _pick(found, {"tally"} if wants_log else {"matrix", "tally"}, picked, "the counts")
    if tab.stamp.kind == "matrix":
        return tabs.typed(tab, reading.questions)[:2]
    return log.read(tab, _pick(found, {"log"}, picked, "the log"), reading)


def _pick(
    found: Contents, kinds: set[str], picked: StampedSheet | None, holding: str
) -> StampedSheet:
    if picked and picked.stamp.kind in kinds:
        return picked
    fitting = found.of_kind(*kinds)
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
    ignored = found.settings.get("ignored")
    where = found.settings.get("where")
    ordered = found.settings.get("ordered") is True
    origin = Origin(
        sources=tuple(map(_source, found.sources)),
        ignored=ignored if isinstance(ignored, int) else 0,
        where=tuple(map(str, where)) if isinstance(where, list) else (),
        fingerprints=tuple(found.fingerprints),
        # Otherwise a person typed the order, or has vouched for it.
        found_order=bool(found.sources) and not ordered,
    )
    matrices = len(found.of_kind("matrix", "tally", *_LISTS))
    is_copy = isinstance(subject, ConfusionMatrix) and matrices > 1
    with located(found.place):
        typed = settings.typed(found, slots, reading.note, is_copy=is_copy)
    on_the_tab = subject.options.of_log().updated(
        Settings.of(not_averaged=subject.options.not_averaged)
    )
    options = Settings.from_stored(found.settings).updated(typed).updated(on_the_tab)
    return subject.replace(ordered=ordered, origin=origin, options=options)


def _source(fields: Any) -> Source:
    match fields:
        case [str(file), int(skipped), str(rows)]:
            return Source(file, skipped, rows)
    raise ConfusionSheetError(f"the hidden list of its sources was changed. {RESCUE}.")

"""Reads our own workbooks from their input cells. Sheets are known by their content, as people rename them."""

from collections.abc import Iterator
from typing import Any

from ... import limits
from ...core.labels import as_text
from ...core.marks import BOOK_MARK, FORMAT, LOG_HEADER
from ...core.matrix import ConfusionMatrix
from ...core.options import Options
from ...core.origin import Origin, Source
from ...core.questions import Questions
from ...errors import ConfusionSheetError, quoted
from ..sources.files import Row, Sheet, only
from . import entries, format_1, format_2
from .entries import RESCUE
from .format_2 import Contents, Tab


def find(sheets: list[Sheet]) -> Contents | None:
    """What a workbook of ours holds, or None for another tool's."""
    marked = [Tab(sheet, mark) for sheet in sheets if (mark := format_2.mark_of(sheet))]
    about = next((sheet for sheet in sheets if sheet.top[0].at(0) == BOOK_MARK), None)
    versions = {str(tab.mark.format) for tab in marked}
    if about:
        versions.add(as_text(about.top[0].at(1)))
    if later := versions - {"1", str(FORMAT)}:
        raise ConfusionSheetError(
            f"the workbook has format {quoted(max(later))}, and this version reads up to {FORMAT}. "
            "Upgrade confusion-sheet."
        )
    if about and "1" in versions:
        found = format_1.contents(about, [sheet for sheet in sheets if not format_2.mark_of(sheet)])
        found.tabs.extend(format_2.contents(marked).tabs)  # brought in from a later workbook
        return found
    return format_2.contents(marked) if marked else None


def holds(found: Contents, sheet: Sheet) -> bool:
    return any(tab.sheet is sheet for tab in found.tabs)


def without_workings(sheet: Sheet) -> Sheet:
    """A log of ours as a plain list of items. Any other sheet stays as it is."""
    mark = format_2.mark_of(sheet)
    if not mark or mark.kind != "log" or "log_note" not in sheet.top[0].cells:
        return sheet
    width = sheet.top[0].cells.index("log_note") + 1

    def rows() -> Iterator[Row]:
        return (row._replace(cells=row.cells[:width]) for row in sheet.rows() if row.number >= LOG_HEADER)

    return Sheet(sheet.name, rows, sheet.separator)


def read(found: Contents, chosen: Sheet | None, questions: Questions) -> ConfusionMatrix:
    """`chosen` settles which to read, when the matrix or the log has been copied to a second sheet."""
    picked = next((tab for tab in found.tabs if tab.sheet is chosen), None)
    kinds = ("tally",) if picked and picked.mark.kind == "log" else ("matrix", "tally")
    tab = _pick(found, kinds, picked, "the counts")
    with questions.at(tab.sheet.place):
        rows = entries.first_rows(tab.sheet, tab.mark.size + 3)
        if tab.mark.format > 1:
            format_2.check_rows_in_place(tab, rows)
        slots = entries.slot_names(rows, tab.mark.size)
        names = entries.class_names(slots)
        # A sheet saved as text has lost its log, but not its counts.
        if tab.mark.kind == "matrix" or tab.sheet.separator:
            matrix = ConfusionMatrix(names, entries.typed_counts(rows, slots, tab.sheet.separator))
            entries.doubt_totals(matrix, questions)
            return _with_settings(matrix, found, log_rows=0)

    log = _pick(found, ("log",), picked, "the log")
    with log.sheet.located():
        if -1 in log.columns[:2]:
            raise ConfusionSheetError(f"its hidden first row, or a column of labels, was moved or deleted. {RESCUE}.")
        span = range(LOG_HEADER + 1, LOG_HEADER + 1 + min(log.mark.size, limits.LOG_ROWS))
        matrix = ConfusionMatrix.from_log(names, entries.log_entries(log.sheet.rows(), log.columns, span, names))
    with tab.sheet.located():
        entries.check_tallies(rows, slots, matrix)
    return _with_settings(matrix, found, log_rows=len(span))


def _pick(found: Contents, kinds: tuple[str, ...], picked: Tab | None, holding: str) -> Tab:
    if picked and picked.mark.kind in kinds:
        return picked
    tabs = [tab for tab in found.tabs if tab.mark.kind in kinds]
    if not tabs:
        raise ConfusionSheetError(f"the sheet with {holding} is gone, or its first rows were changed. {RESCUE}.")
    only([tab.sheet for tab in tabs], holding)
    return tabs[0]


def _with_settings(matrix: ConfusionMatrix, found: Contents, log_rows: int) -> ConfusionMatrix:
    options = Options.from_stored(found.settings | {"log_rows": log_rows})
    ignored = found.settings.get("ignored")
    origin = Origin(
        sources=tuple(map(_source, found.sources)),
        ignored=ignored if isinstance(ignored, int) else 0,
        fingerprints=tuple(found.fingerprints),
    )
    return matrix.replace(ordered=found.settings.get("ordered") is True, origin=origin, options=options)


def _source(fields: Any) -> Source:
    match fields:
        case [str(file), int(skipped), str(rows)]:
            return Source(file, skipped, rows)
    raise ConfusionSheetError(f"the hidden list of its sources was changed. {RESCUE}.")

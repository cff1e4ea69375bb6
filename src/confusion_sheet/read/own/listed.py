"""Reads the tabs that a Compare sheet lists, as that sheet does."""

from typing import NamedTuple

from ...core.addresses import address
from ...core.comparison import Comparison, Kind, checked_tab_names
from ...core.labels import as_text, match_key
from ...core.marks import END, LIST_HEADER
from ...core.matrix import ConfusionMatrix
from ...core.questions import Questions
from ...errors import ConfusionSheetError, listed, located, option, quoted
from ..sources.files import Row
from . import entries, format_2, tabs
from .entries import RESCUE
from .format_2 import Tab
from .tabs import Filled


class Entry(NamedTuple):
    tab: Tab
    name: str  # the real one
    pair: tuple[int, int] | None


def read(compare: Tab, every: list[Tab], questions: Questions) -> tuple[Comparison, list[str]]:
    """The comparison, and the slots of the tab whose classes it has."""
    with compare.sheet.located():
        found = _entries(compare, every)
    for tab in every:
        unlisted = tab.mark.kind == "matrix" and not any(tab is entry.tab for entry in found)
        if unlisted and not questions.as_is and tabs.typed(tab, questions).matrix.total:
            questions.doubt(
                f"the tab {quoted(tab.sheet.name)} has counts, but {compare.sheet.place} does not list it. "
                f"Type its name there, or leave it out with {option('as_is')}."
            )
    kind: Kind = "groups" if compare.mark.kind == "groups" else "models"
    filled = [tabs.typed(entry.tab, questions) for entry in found]
    pairs = {entry.name: entry.pair for entry in found[1:] if entry.pair}
    with compare.sheet.located():
        return together(kind, [entry.name for entry in found], filled, pairs)


def together(
    kind: Kind, names: list[str], filled: list[Filled], pairs: dict[str, tuple[int, int]]
) -> tuple[Comparison, list[str]]:
    """The classes are those of the tab with items that has the most. The names on a tab without items do not matter."""
    used = {name: each for name, each in zip(names, filled, strict=True) if each.matrix.total} or {names[0]: filled[0]}
    lead_name, lead = max(used.items(), key=lambda item: len(item[1].matrix.class_names))
    known = set(map(match_key, lead.matrix.class_names))
    for name, (matrix, _) in used.items():
        if others := [each for each in matrix.class_names if match_key(each) not in known]:
            raise ConfusionSheetError(
                f"the tab {quoted(name)} has classes that {quoted(lead_name)} lacks: {listed(others)}. "
                "Give every tab with items the same names."
            )
        if set(map(match_key, matrix.options.not_averaged)) != set(map(match_key, lead.matrix.options.not_averaged)):
            raise ConfusionSheetError(
                f"the tabs {quoted(name)} and {quoted(lead_name)} leave different classes out of the means. "
                "Mark the same ones on every tab with items."
            )
    empty = ConfusionMatrix(lead.matrix.class_names, options=lead.matrix.options)
    matrices = {
        name: used[name].matrix.aligned(empty.class_names) if name in used else empty
        for name in checked_tab_names(names)
    }
    return Comparison(kind, matrices, pairs=pairs), lead.slots


def _entries(compare: Tab, every: list[Tab]) -> list[Entry]:
    rows = entries.first_rows(compare.sheet, LIST_HEADER + compare.mark.size + 1)
    format_2.check_in_place(compare, rows[0])
    if rows[-1].at(compare.mark.column - 1) != END:
        raise ConfusionSheetError(f"a row of the list was added or deleted. {RESCUE}.")
    column = {str(key): index for index, key in enumerate(rows[0].cells)}
    if "tab_names" not in column:
        raise ConfusionSheetError(f"its hidden first row was changed. {RESCUE}.")
    real = real_names(compare)
    by_name = {as_text(tab.sheet.name).lower(): tab for tab in every}

    found: list[Entry] = []
    for row in rows[LIST_HEADER:-1]:
        if not (name := entries.name_at(row, column["tab_names"])):
            continue
        with located(f"cell {address(row.number, column['tab_names'] + 1)}"):
            tab = _tab(by_name.get(name.lower()), name, found)
        pair = _pair(row, column.get("tab_fixed", -1), column.get("tab_broken", -1)) if found else None
        found.append(Entry(tab, real.get(name.lower(), name), pair))
    if not found:
        raise ConfusionSheetError(f"lists no tab. Type their names there, or choose one tab with {option('sheet')}.")
    return found


def real_names(compare: Tab) -> dict[str, str]:
    """By the name in small letters that each tab was given."""
    header, *rows = entries.first_rows(compare.sheet, LIST_HEADER + compare.mark.size)
    tab, name = (header.cells.index(key) if key in header.cells else -1 for key in ("stored_tab", "stored_name"))
    return {as_text(row.at(tab)).lower(): as_text(row.at(name)) for row in rows if row.at(tab) != ""}


def _tab(tab: Tab | None, name: str, earlier: list[Entry]) -> Tab:
    if tab is None:
        raise ConfusionSheetError(f"no matrix tab is called {quoted(name)}. Correct the name, or clear it.")
    if tab.mark.kind != "matrix":
        raise ConfusionSheetError(f"{quoted(name)} is not a matrix to type in. Clear its name.")
    if any(tab is entry.tab for entry in earlier):
        raise ConfusionSheetError(f"{quoted(name)} is listed twice. Clear one.")
    return tab


def _pair(row: Row, fixed: int, broken: int) -> tuple[int, int] | None:
    given = [bool(as_text(row.at(index))) for index in (fixed, broken)]
    if not any(given):
        return None
    if not all(given):
        raise ConfusionSheetError(f"row {row.number} has only one of its two numbers. Type both, or clear it.")
    return entries.count_at(row, fixed), entries.count_at(row, broken)

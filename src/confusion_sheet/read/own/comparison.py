"""Reads the tabs that a Compare sheet lists, as that sheet does."""

from collections import Counter
from collections.abc import Callable
from math import isnan, nan
from typing import NamedTuple

from ...core.addresses import address
from ...core.labels import as_text, match_key
from ...core.questions import Questions
from ...core.stamps import BLANK_GROUP, END, LIST_HEADER, PAIR_TALLIES
from ...errors import ConfusionSheetError, listed, located, option, quoted
from ...figures.models import Pair
from ...model.comparison import Comparison, Kind, checked_tab_names
from ...model.matrix import ConfusionMatrix
from ...model.overlap import Overlap
from ...model.slips import is_same
from ..reading import Reading
from ..sources.files import Row
from . import entries, stamped, tabs
from .entries import RESCUE
from .stamped import StampedSheet
from .tabs import Filled


class ListedTab(NamedTuple):
    tab: StampedSheet
    name: str  # the real one
    row: Row


class CompareRows:
    """The rows of a Compare sheet. Each column is known by its key in hidden row 1."""

    def __init__(self, compare: StampedSheet) -> None:
        self.format = compare.stamp.format
        rows = entries.first_rows(compare.sheet, LIST_HEADER + compare.stamp.size + 2)
        stamped.check_in_place(compare, rows[0])
        *self.rows, end, self.against = rows[LIST_HEADER:]
        if end.at(compare.stamp.column - 1) != END:
            raise ConfusionSheetError(f"a row of the list was added or deleted. {RESCUE}.")
        self._columns = {str(key): index for index, key in enumerate(rows[0].cells)}
        if "tab_names" not in self._columns:
            raise ConfusionSheetError(f"its hidden first row was changed. {RESCUE}.")

    def column(self, key: str) -> int:
        return self._columns.get(key, -1)

    def first_names(self) -> dict[str, str]:
        """The real name of each tab that format 2 was made with, by its name in small letters."""
        tab = self.column("stored_tab")
        name = self.column("stored_name")
        return {
            as_text(row.at(tab)).lower(): as_text(row.at(name))
            for row in self.rows
            if row.at(tab) != ""
        }

    def real_name(self, tab: StampedSheet, name: str) -> str:
        if name.lower() in self.first_names():
            return self.first_names()[name.lower()]
        return "" if name in BLANK_GROUP else tabs.full_name(tab) or name


def read(
    compare: StampedSheet, every: list[StampedSheet], reading: Reading
) -> tuple[Comparison, list[str]]:
    """The comparison, and the slots of the tab whose classes it has."""
    questions = reading.questions
    with compare.sheet.located():
        tab_list = CompareRows(compare)
        found = _entries(tab_list, every)
    for tab in every:
        if not any(tab is entry.tab for entry in found):
            _mention_unlisted(tab, compare, reading)
    kind: Kind = "groups" if compare.stamp.kind == "groups" else "models"
    filled = [tabs.typed(entry.tab, questions) for entry in found]
    if kind == "groups":
        made_with = tab_list.first_names()
        named = [(entry.tab.sheet.name, each) for entry, each in zip(found, filled, strict=True)]
        doubt_twins(named, questions, known=lambda name: name.lower() in made_with)
    with compare.sheet.located():
        pairs = _pairs(tab_list, found, filled, reading)
        compared, slots = together(kind, [entry.name for entry in found], filled, pairs)
        overlaps = {}
        for entry in found:
            if entry.name in pairs and (overlap := _overlap(tab_list, entry.row, slots)):
                overlaps[entry.name] = overlap
        return compared.replace(overlaps=overlaps), slots


def _overlap(tab_list: CompareRows, row: Row, slots: list[str]) -> Overlap | None:
    """What we stored with a pair. A comparison takes it only beside that same pair."""

    def number(key: str, offset: int = 0) -> float:
        column = tab_list.column(key)
        cell = row.at(column + offset) if column >= 0 else ""
        return nan if isinstance(cell, str) else cell

    def by_class(key: str) -> Counter[str]:
        counts = {match_key(name): number(key, slot) for slot, name in enumerate(slots) if name}
        return Counter({name: int(count) for name, count in counts.items() if count > 0})

    pair = number("stored_fixed"), number("stored_broken")
    if isnan(sum(pair) + number(PAIR_TALLIES[0])):
        return None
    both_right, both_wrong_as, positive = map(by_class, PAIR_TALLIES)
    errors = {frozenset(positive): (number("stored_miss_rate"), number("stored_false_alarm_rate"))}
    return Overlap(Pair(*map(int, pair)), both_right, both_wrong_as, errors=errors)


def _mention_unlisted(tab: StampedSheet, compare: StampedSheet, reading: Reading) -> None:
    questions = reading.questions
    name = quoted(tab.sheet.name)
    if tab.stamp.kind == "tally":
        reading.note(
            f"The tab {name} counts a log, which a comparison cannot list. It is left out."
        )
    if (
        tab.stamp.kind == "matrix"
        and not questions.as_is
        and tabs.typed(tab, questions).matrix.total
    ):
        questions.doubt(
            f"the tab {name} has counts, but {compare.sheet.place} does not list it. "
            f"Type its name there, or leave it out with {option('as_is')}."
        )


def of_copies(copies: list[StampedSheet], questions: Questions) -> tuple[Comparison, list[str]]:
    """As groups, from a workbook without a list whose Matrix sheet was copied."""
    filled = [tabs.typed(tab, questions) for tab in copies]
    names = [tab.sheet.name for tab in copies]
    doubt_twins(list(zip(names, filled, strict=True)), questions, known=lambda name: False)
    return together("groups", names, filled, {})


def doubt_twins(
    groups: list[tuple[str, Filled]], questions: Questions, known: Callable[[str], bool]
) -> None:
    """A copy of a tab that was never retyped.

    Those that are `known` to have been written by us are none.
    """
    first: dict[float, str] = {}
    for name, each in groups:
        if each.is_vouched or not each.matrix.total:
            continue
        original = first.setdefault(each.checksum, name)
        if original != name and not (known(name) and known(original)):
            questions.doubt(
                f"the tab {quoted(name)} has the counts of {quoted(original)}, "
                "which would count twice. "
                f"Type its own, or if the items differ, add {option('as_is')}."
            )


def _pairs(
    tab_list: CompareRows, found: list[ListedTab], filled: list[Filled], reading: Reading
) -> dict[str, tuple[int, int]]:
    pairs = {}
    for entry, own in zip(found[1:], filled[1:], strict=True):
        pair = _pair(entry.row, tab_list.column("tab_fixed"), tab_list.column("tab_broken"))
        if not pair:
            continue
        if _is_against(tab_list, found[0]) and not _is_outdated(
            tab_list, entry.row, pair, own, filled[0]
        ):
            pairs[entry.name] = pair
        else:
            reading.note(
                f"The two numbers of {quoted(entry.name)} belong to another first model than "
                f"{quoted(found[0].name)}, "
                "or to other counts, so the two are not paired."
            )
    return pairs


def _is_against(tab_list: CompareRows, first: ListedTab) -> bool:
    """Whether the typed numbers were counted against the model that is first now."""
    name = as_text(first.tab.sheet.name).lower()
    if tab_list.format == 2:  # it does not say, but shows when a later model has moved up
        return first.row is tab_list.rows[0] and name not in list(tab_list.first_names())[1:]
    return as_text(tab_list.against.at(tab_list.column("tab_fixed"))).lower() == name


def _is_outdated(
    tab_list: CompareRows, row: Row, pair: tuple[int, int], own: Filled, first: Filled
) -> bool:
    """Whether the numbers are those that we wrote, and the counts are not."""
    if pair != (row.at(tab_list.column("stored_fixed")), row.at(tab_list.column("stored_broken"))):
        return False
    column = tab_list.column("stored_checksum")
    stored = row.at(column), tab_list.rows[0].at(column)
    return not all(
        not isinstance(then, str) and is_same(now.checksum, then)
        for now, then in zip((own, first), stored, strict=True)
    )


def together(
    kind: Kind, names: list[str], filled: list[Filled], pairs: dict[str, tuple[int, int]]
) -> tuple[Comparison, list[str]]:
    """The classes are those of the tab with items that has the most.

    The names on a tab without items do not matter.
    """
    used = {name: each for name, each in zip(names, filled, strict=True) if each.matrix.total}
    used = used or {names[0]: filled[0]}
    matrices_used = {name: each.matrix for name, each in used.items()}
    lead_name, lead = max(used.items(), key=lambda item: len(item[1].matrix.class_names))
    known = set(map(match_key, lead.matrix.class_names))
    for name, matrix in matrices_used.items():
        if others := [each for each in matrix.class_names if match_key(each) not in known]:
            raise ConfusionSheetError(
                f"the tab {quoted(name)} has classes that {quoted(lead_name)} lacks: "
                f"{listed(others)}. "
                "Give every tab with items the same names."
            )
        if _left_out(matrix) != _left_out(lead.matrix):
            raise ConfusionSheetError(
                f"the tabs {quoted(name)} and {quoted(lead_name)} leave different classes out of "
                "the means. "
                "Mark the same ones on every tab with items."
            )
    empty = ConfusionMatrix(lead.matrix.class_names, options=lead.matrix.options)
    matrices = {
        name: used[name].matrix.under(empty.class_names) if name in used else empty
        for name in checked_tab_names(names)
    }
    return Comparison(kind, matrices, pairs=pairs), lead.slots


def _left_out(matrix: ConfusionMatrix) -> set[str]:
    return set(map(match_key, matrix.options.not_averaged))


def _entries(tab_list: CompareRows, every: list[StampedSheet]) -> list[ListedTab]:
    by_name = {as_text(tab.sheet.name).lower(): tab for tab in every}
    column = tab_list.column("tab_names")
    found: list[ListedTab] = []
    for row in tab_list.rows:
        if not (name := entries.name_at(row, column)):
            continue
        with located(f"cell {address(row.number, column + 1)}"):
            tab = _tab(by_name.get(name.lower()), name, found)
        found.append(ListedTab(tab, tab_list.real_name(tab, name), row))
    if not found:
        raise ConfusionSheetError(
            f"lists no tab. Type their names there, or choose one tab with {option('sheet')}."
        )
    return found


def _tab(tab: StampedSheet | None, name: str, earlier: list[ListedTab]) -> StampedSheet:
    if tab is None:
        raise ConfusionSheetError(
            f"no matrix tab is called {quoted(name)}. Correct the name, or clear it."
        )
    if tab.stamp.kind != "matrix":
        raise ConfusionSheetError(f"{quoted(name)} is not a matrix to type in. Clear its name.")
    if any(tab is entry.tab for entry in earlier):
        raise ConfusionSheetError(f"{quoted(name)} is listed twice. Clear one.")
    return tab


def _pair(row: Row, fixed: int, broken: int) -> tuple[int, int] | None:
    given = [bool(as_text(row.at(index))) for index in (fixed, broken)]
    if not any(given):
        return None
    if not all(given):
        raise ConfusionSheetError(
            f"row {row.number} has only one of its two numbers. Type both, or clear it."
        )
    return entries.count_at(row, fixed), entries.count_at(row, broken)

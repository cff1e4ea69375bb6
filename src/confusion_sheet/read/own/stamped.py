"""Formats 2 and 3: each tab is known by its stamp, and each setting by its key."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...core.addresses import address
from ...core.labels import as_text
from ...core.stamps import BOOK_STAMP, END, FORMAT, LOG_KEYS, Stamp
from ...errors import ConfusionSheetError
from ...model.settings import YELLOW
from ..numbers import whole
from ..sources.files import Row, Sheet
from .entries import RESCUE


class StampedSheet(NamedTuple):
    sheet: Sheet
    stamp: Stamp
    columns: tuple[int, ...] = ()  # of a log: the indexes of actual, predicted, ID and note


@dataclass
class Contents:
    """What a workbook holds, whatever its format."""

    tabs: list[StampedSheet] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    sources: list[Any] = field(default_factory=list)  # the fields of each Source
    fingerprints: list[str] = field(default_factory=list)
    targets: dict[str, Row] = field(default_factory=dict)  # by figure
    positive: list[Row] = field(default_factory=list)  # each with a name in column B
    ticked: dict[int, Row] = field(default_factory=dict)  # format 2: yes for positive, by slot
    format: int = FORMAT  # of those rows
    place: str = ""  # the sheet of those rows

    def of_kind(self, *kinds: str) -> list[StampedSheet]:
        return [tab for tab in self.tabs if tab.stamp.kind in kinds]


def stamp_of(sheet: Sheet) -> Stamp | None:
    """From the right, since the names of classes come first."""
    for row in sheet.top:
        for cell in reversed(row.cells):
            if (
                isinstance(cell, str)
                and cell.startswith(BOOK_STAMP)
                and (stamp := Stamp.parse(cell))
            ):
                return stamp
    return None


def contents(tabs: list[StampedSheet]) -> Contents:
    found = Contents()
    for tab in tabs:
        if tab.stamp.kind == "about":
            with tab.sheet.located():
                _read_about(tab, found)
        elif tab.stamp.kind == "log":
            keys = tab.sheet.top[0].cells
            columns = tuple(keys.index(key) if key in keys else -1 for key in LOG_KEYS)
            found.tabs.append(tab._replace(columns=columns))
        else:
            found.tabs.append(tab)
    return found


def _read_about(tab: StampedSheet, found: Contents) -> None:
    check_in_place(tab, tab.sheet.top[0])
    keys = tab.stamp.column - 1
    found.place = tab.sheet.place
    found.format = tab.stamp.format
    for row in tab.sheet.rows():
        key = as_text(row.at(keys))
        if key in YELLOW:
            found.settings[key] = as_text(row.at(1))
        elif key == "target":
            found.targets[as_text(row.at(keys + 1))] = row
        elif key == "positive":
            found.ticked[whole(_stored(row, keys + 1))] = row
        elif key == "positive_name":
            found.positive.append(row)
        elif key == "source":
            found.sources.append(_stored(row, keys + 1))
        elif key == "fingerprints":
            found.fingerprints.extend(str(_stored(row, keys + 1)).split())
        elif key.isidentifier():
            found.settings[key] = _stored(row, keys + 1)


def _stored(row: Row, index: int) -> Any:
    try:
        return json.loads(as_text(row.at(index)))
    except ValueError:
        raise ConfusionSheetError(
            f"the hidden cell {address(row.number, index + 1)} was changed. {RESCUE}."
        ) from None


def check_in_place(tab: StampedSheet, first: Row) -> None:
    if Stamp.parse(str(first.at(tab.stamp.column - 1))) != tab.stamp:
        raise ConfusionSheetError(f"a row or a column was added or deleted. {RESCUE}.")


def check_rows_in_place(tab: StampedSheet, rows: Sequence[Row]) -> None:
    """Each row of a matrix has its number under the stamp."""
    check_in_place(tab, rows[0])
    expected = [*map(str, range(1, tab.stamp.size + 1)), "", END]
    for row, number in zip(rows[1:], expected, strict=False):
        if as_text(row.at(tab.stamp.column - 1)) != number:
            raise ConfusionSheetError(
                f"row {row.number} is out of place: rows were added, deleted or sorted. {RESCUE}."
            )


def keyed_row(tab: StampedSheet, rows: Sequence[Row], key: str) -> Row:
    """The row under a matrix that has this key in the stamp's column, or an empty one."""
    under = rows[tab.stamp.size + 3 :]
    return next((row for row in under if row.at(tab.stamp.column - 1) == key), Row(0, ()))

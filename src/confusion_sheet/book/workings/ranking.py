"""Sorts the commonest mistakes and the report's classes, without dynamic arrays.

LARGE or SMALL gives the k-th value. If j values beat it, its owner is the (k-j)-th of those that
tie with it.
"""

import numpy as np

from ... import limits
from ...figures.metrics import TOP
from ...figures.spelling import first_of
from ..draft import padded
from ..expressions import if_ready, if_valid
from ..sheets.workings import Workings
from ..tab import Tab
from .facts import FactColumns, Facts

_CODE = 100_000  # row * _CODE + column sorts cells in reading order


def _owner(values: str, value: str, owners: str, beats: str) -> str:
    """Of the values 9, 7 and 7, rank 3 belongs to the second 7."""
    return first_of(f"{values}={value}", owners, f"[#]-SUMPRODUCT(1*({values}{beats}{value}))")


def lists_all(tab: Tab) -> bool:
    return tab.size <= limits.REPORT_CLASSES


def _row_worst(tab: Tab) -> list[int]:
    rows, columns, values = tab.metrics.cells
    worst = np.zeros(tab.size, np.int64)
    np.maximum.at(worst, rows, np.where(rows == columns, 0, values))
    return list(worst.tolist())


def _sort_keys(tab: Tab) -> list[float | str]:
    """The report lists every named class in order if they fit, and else the weakest."""
    if lists_all(tab):
        return [slot if name else "" for slot, name in enumerate(tab.names, 1)]
    return ["" if np.isnan(f1) else f1 for f1 in tab.metrics.class_f1.tolist()]


def listed(tab: Tab) -> list[int]:
    """Indexes of the classes on the report."""
    keyed = sorted((key, index) for index, key in enumerate(_sort_keys(tab)) if key != "")
    return [index for _, index in keyed[: limits.REPORT_CLASSES]]


def columns(tab: Tab) -> FactColumns:
    # If the right answers are the row's largest count, its largest mistake is the second largest.
    second = "IF(COUNT([@counts])>1,LARGE([@counts],2),0)"
    worst = f"IF(MAX([@counts])>SUM(INDEX([@counts],1,[@slot])),MAX([@counts]),{second})"
    key = (
        'IF([@name]="","",[@slot])'
        if lists_all(tab)
        else 'IF(ISNUMBER([@class_f1]),[@class_f1],"")'
    )
    return {
        "row_worst": (_row_worst(tab), f"IF([@bad_counts]+[@moved]+[reshaped]>0,0,{worst})"),
        "sort_key": (_sort_keys(tab), if_valid(key)),
    }


def _worst_rows(tab: Tab) -> list[tuple[int, int]]:
    """Each of the ten largest row maxima with its class number, or 0 where there is no mistake."""
    ranked = sorted(enumerate(_row_worst(tab), 1), key=lambda pair: -pair[1])[:TOP]
    return [(count, slot if count else 0) for slot, count in ranked]


def facts(tab: Tab) -> Facts:
    rows, columns, _ = tab.metrics.cells
    is_candidate = np.isin(rows + 1, [slot for _, slot in _worst_rows(tab)]) & (rows != columns)
    return {"mistakes": (int(is_candidate.sum()), if_ready('COUNTIF([candidates],">0")', "0"))}


def add_top_confusions(workings: Workings, tab: Tab) -> None:
    """The ten largest mistakes lie in the ten rows with the largest maxima."""
    _add_worst_rows(workings, tab)
    _add_candidates(workings, tab)
    _add_largest(workings, tab)


def _add_worst_rows(workings: Workings, tab: Tab) -> None:
    sheet = workings.sheet
    counts, slots = zip(*_worst_rows(tab), strict=True)
    owner = _owner("[row_worst]", "[|worst_count]", "[slot]", ">")
    workings.heading("worst")
    for key, cells, formula in (
        ("worst_count", counts, "LARGE([row_worst],[#])"),
        ("worst_slot", slots, f"IF([|worst_count]=0,0,{owner})"),
    ):
        sheet.cell(workings.row, 1, workings.labels[key], "working")
        sheet.across(workings.row, 2, cells, "working", formula, key=key)
        workings.row += 1


def _add_candidates(workings: Workings, tab: Tab) -> None:
    """A column for each of the worst rows, with its mistakes."""
    sheet = workings.sheet
    rows, columns, values = tab.metrics.cells
    slots = [slot for _, slot in _worst_rows(tab)]
    workings.heading("candidates")
    sheet.down(workings.row, 1, tab.names, "working", "[@name]")
    for column, slot in enumerate(slots, 2):
        own = (rows == slot - 1) & (rows != columns)
        mistakes = np.bincount(columns[own], values[own], tab.size)
        worst = f"[worst_slot:{column - 1}]"
        formula = f"IF(OR({worst}=0,{worst}=[@slot]),0,SUM(INDEX([counts],{worst},[@slot])))"
        sheet.down(workings.row, column, mistakes.astype(np.int64), "working", formula)
    sheet.area(workings.row, 2, workings.row + tab.size - 1, len(slots) + 1, "candidates")
    workings.row += tab.size


def _add_largest(workings: Workings, tab: Tab) -> None:
    rows, columns, values = tab.metrics.top_cells
    code = _owner("[candidates]", "[@top_count]", f"[worst_slot]*{_CODE}+[slot]", ">")
    top = {
        "top_actual": ([tab.names[i] for i in rows], "INDEX([name],[@top_slot])"),
        "top_predicted": (
            [tab.names[j] for j in columns],
            f"INDEX([name],[@top_code]-[@top_slot]*{_CODE})",
        ),
        "top_count": (values, "LARGE([candidates],[#])"),
        "top_share": (
            values / tab.metrics.actual_totals[rows],
            "[@top_count]/INDEX([actual_totals],[@top_slot])",
        ),
        "top_slot": (rows + 1, f"INT([@top_code]/{_CODE})"),
        "top_code": ((rows + 1) * _CODE + columns + 1, code),
    }
    workings.table("top", _ranked(top, TOP, "[mistakes]"))
    first = tab.scope["top_actual"]
    workings.sheet.area(first.top, 1, first.bottom, 4, "top_confusions")


def add_listing(workings: Workings, tab: Tab) -> None:
    indexes = listed(tab)
    keys = _sort_keys(tab)
    listing = {
        "listed_key": ([keys[i] for i in indexes], "SMALL([sort_key],[#])"),
        "listed": ([i + 1 for i in indexes], _owner("[sort_key]", "[@listed_key]", "[slot]", "<")),
    }
    length = min(tab.size, limits.REPORT_CLASSES)
    workings.table("listing", _ranked(listing, length, "COUNT([sort_key])"))


def _ranked(table: FactColumns, length: int, filled: str) -> FactColumns:
    """A table of `length` rows that is blank after the first `filled`."""
    ranked = {}
    for key, (values, formula) in table.items():
        ranked[key] = padded(values, length), f'IF([#]>{filled},"",{formula})'
    return ranked

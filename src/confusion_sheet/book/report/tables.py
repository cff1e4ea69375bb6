"""The report's tables: the matrix itself, each class, and the commonest mistakes."""

import numpy as np

from ... import limits
from ...core import rounding
from ...core.addresses import letter
from ...figures.metrics import TOP
from ...figures.spelling import interval
from ..draft import Draft, Rule, lines, padded
from ..sheets import grid
from ..tab import Tab
from ..workings import ranking
from .tiles import LAST

MATRIX_CLASSES = 10
_NAMES = 5  # columns


def _name_style(sheet: Draft, tab: Tab, rows: range, width: float) -> str:
    """Names that are long already wrap. One that is typed later shrinks to fit."""
    count = lines(tab.longest_name, width)
    sheet.heights |= dict.fromkeys(rows, sheet.line * count + 1)
    return "name_wrapped" if count > 1 else "name"


def matrix(sheet: Draft, tab: Tab, row: int) -> int:
    """The named classes, while there are at most ten."""
    words = tab.text["report"]
    size = min(tab.size, MATRIX_CLASSES)
    named = len(tab.matrix.class_names)
    span = min(4, (LAST - _NAMES) // size)
    hidden = f'OR(COUNT([sort_key])>{size},[@listed]="")'
    names = padded(tab.matrix.class_names, size)
    sheet.heading(row, words["matrix"], to=LAST)
    sheet.cell(row + 1, 1, tab.text["matrix"]["corner"], "header_small", to=_NAMES)
    sheet.fit(row + 1, span * sheet.width(1, 1), tab.longest_name, scale=0.9)
    top, bottom = row + 2, row + size + 1
    _name_style(sheet, tab, range(top, bottom + 1), sheet.width(1, _NAMES))
    column = sheet.down(
        top,
        1,
        names,
        "row_header",
        f'IF({hidden},"",INDEX([name],[@listed]))',
        to=_NAMES,
        key="shown_names",
    )
    sheet.rules.append(Rule(column._replace(right=_NAMES), '[@shown_names]=""', "blank"))

    for j in range(size):
        left = _NAMES + 1 + j * span
        sheet.cell(
            row + 1,
            left,
            str(names[j]),
            "header_small",
            f"[shown_names:{j + 1}]",
            to=left + span - 1,
        )
        count = f"SUM(INDEX([counts],[@listed],[listed:{j + 1}]))"
        formula = f'IF(OR([@shown_names]="",[shown_names:{j + 1}]=""),"",{count})'
        values = padded(tab.matrix.counts[:, j] if j < named else [], size)
        sheet.down(top, left, values, "shown_count", formula, to=left + span - 1)
        sheet.restyled[top + j, left] = "shown_right"
        # Each class has rules of its own, since its cells are merged.
        whole = sheet.area(row + 1, left, bottom, left + span - 1)
        cell = f"${letter(left)}{row + 1}"
        sheet.rules.append(Rule(whole, f'{cell}=""', "blank"))
        share_of = f"SUM(${letter(_NAMES + 1)}{row + 1}:${letter(LAST)}{row + 1})"
        grid.add_heat_map(sheet, whole, cell, share_of, diagonal=f"ROW()={top + j}")
    return bottom + 1


def classes_and_mistakes(sheet: Draft, tab: Tab, row: int) -> int:
    words = tab.text["report"]
    rows = min(tab.size, limits.REPORT_CLASSES)
    mistakes = min(TOP, tab.size * (tab.size - 1))
    sheet.heading(
        row,
        words["classes" if ranking.lists_all(tab) else "classes_weakest"].format(count=rows),
        to=20,
    )
    sheet.heading(row, words["confusions"], first=22, to=LAST)
    end = row + 2 + max(rows, mistakes)
    style = _name_style(sheet, tab, range(row + 2, end), sheet.width(1, 4))
    _classes(sheet, tab, row + 1, rows, style)
    _mistakes(sheet, tab, row + 1, mistakes, style)
    return end


def _classes(sheet: Draft, tab: Tab, row: int, rows: int, name_style: str) -> None:
    names = tab.text["names"]
    metrics = tab.metrics
    indexes = ranking.listed(tab)

    def add(
        first: int, last: int, heading: str, style: str, values: object, formula: str, key: str = ""
    ) -> None:
        sheet.cell(row, first, names[heading], "list_left" if first == 1 else "list_right", to=last)
        sheet.down(
            row + 1,
            first,
            padded(values, rows),
            style,
            f'IF([@listed]="","",{formula})',
            key=key,
            to=last,
        )

    def pick(key: str) -> tuple[np.ndarray, str]:
        return getattr(metrics, key)[indexes], f"INDEX([{key}],[@listed])"

    def ends(low_key: str, high_key: str) -> tuple[list[str], str]:
        lows, low = pick(low_key)
        highs, high = pick(high_key)
        return list(map(rounding.interval, lows, highs)), interval(low, high)

    add(1, 4, "class", name_style, [tab.names[i] for i in indexes], "INDEX([name],[@listed])")
    add(5, 6, "total", "table_count", *pick("actual_totals"))
    add(7, 8, "class_recall", "table_rate", *pick("class_recall"), key="shown_recall")
    add(9, 12, "range", "table_range", *ends("class_recall_low", "class_recall_high"))
    add(13, 14, "class_precision", "table_rate", *pick("class_precision"), key="shown_precision")
    add(15, 18, "range", "table_range", *ends("class_precision_low", "class_precision_high"))
    add(19, 20, "class_f1", "table_rate", *pick("class_f1"))
    sheet.rules.append(
        Rule(sheet.area(row + 1, 1, row + rows, 20), '[@shown_recall]=""', "unruled")
    )


def _mistakes(sheet: Draft, tab: Tab, row: int, rows: int, name_style: str) -> None:
    names = tab.text["names"]
    words = tab.text["report"]
    top = tab.metrics.top_confusions
    cells = tab.metrics.top_cells
    shares = cells.values / tab.metrics.actual_totals[cells.rows]

    def add(
        first: int, last: int, heading: str, style: str, values: object, formula: str, key: str = ""
    ) -> None:
        sheet.cell(
            row, first, heading, "list_left" if style == name_style else "list_right", to=last
        )
        sheet.down(row + 1, first, padded(values, rows), style, formula, key=key, to=last)

    add(22, 25, names["actual"], name_style, [each.actual for each in top], "[@top_actual]")
    add(
        26, 29, words["taken_for"], name_style, [each.predicted for each in top], "[@top_predicted]"
    )
    add(30, 31, names["count"], "table_count", cells.values, "[@top_count]", key="shown_mistakes")
    add(32, LAST, words["share"], "table_rate", shares, "[@top_share]")
    sheet.rules.append(
        Rule(sheet.area(row + 1, 22, row + rows, LAST), '[@shown_mistakes]=""', "unruled")
    )

"""The matrix as shares of each actual class, and of each predicted class."""

import numpy as np

from ... import limits
from ...core.counts import shares_of
from ...figures.spelling import NA
from ..draft import Draft, Page, Rule
from ..expressions import if_valid
from ..tab import Tab
from . import grid, status


def build(tab: Tab) -> Draft:
    sheet = tab.draft("shares")
    size = tab.size
    if size > limits.SHARES_CLASSES:
        sheet.set_widths(100)
        left_out = tab.text["shares"]["left_out"].format(limit=limits.SHARES_CLASSES)
        sheet.paragraph(1, left_out, "help")
        return sheet
    grid.set_columns(sheet, tab, len("100.0%"))
    room_for_headings = max(1, 100 - sheet.width(1, size + 1))
    sheet.set_widths(room_for_headings, first=size + 2)

    counts = tab.metrics.counts
    second = size + 4  # the row of the second table
    _table(sheet, tab, 1, "by_actual", shares_of(counts, tab.metrics.actual_totals[:, None]))
    _table(sheet, tab, second, "by_predicted", shares_of(counts, tab.metrics.predicted_totals))
    status.add(sheet, tab.text, second - 1, "", "help", if_valid('""', "[status]"))
    sheet.page = Page(landscape=True, tall=1)
    if size > grid.ROOMY:
        sheet.frozen = (1, 2)
        sheet.page = Page(landscape=True, breaks=[second - 1])
    return sheet


def _table(sheet: Draft, tab: Tab, top: int, key: str, shares: np.ndarray) -> None:
    size = tab.size
    sheet.paragraph(top, tab.text["shares"][key], "heading")
    grid.add_header(sheet, tab, top + 1)
    grid.hide_unnamed(sheet, sheet.down(top + 2, 1, tab.names, "row_header", "[@name]"))
    grid.fit_names(sheet, tab, top + 2)
    area = sheet.area(top + 2, 2, top + size + 1, size + 1, key)

    named = np.not_equal(tab.names, "")
    values = np.where(named[:, None] & named, shares.astype(object), "")
    for j in range(size):
        whole = "[@actual_totals]" if key == "by_actual" else f"INDEX([predicted_totals],{j + 1})"
        share = f"IF({whole}=0,{NA},SUM(INDEX([counts],[#],{j + 1}))/{whole})"
        formula = if_valid(f'IF(OR([@name]="",INDEX([name],{j + 1})=""),"",{share})')
        sheet.down(area.top, j + 2, values[:, j], "share", formula)
        sheet.restyled[area.top + j, j + 2] = "share_diagonal"
    grid.word_undefined(sheet, tab, area)
    grid.add_heat_map(sheet, area, f"[.{key}]", "1")
    sheet.rules.append(Rule(area, f'[.{key}]<>""', "nothing"))

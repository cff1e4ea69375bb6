"""The Details sheet: every class and every target, with a few columns for each tab."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...core.labels import display_width
from ...figures import table
from ...figures.calc import Calc
from ...figures.differences import BETTER, BY_CLASS, WORSE
from ...figures.phrases import by_code
from ...figures.spelling import NA, first_of, say
from ...figures.targets import STANDINGS
from ...model.verdicts import Verdicts
from ..draft import Draft, Page, Rule, padded
from ..tab import Tab
from .tab_list import TabList

_SPAN = 3  # columns of a tab: the value, its gap, and a mark if that is clear
_MARKS = {BETTER: "▲", WORSE: "▼"}
_ON_A_PAGE = 7  # tabs across


def column_in_block(verdicts: Verdicts, key: str, row: Calc) -> str:
    """A formula for the column of the tab in that row of the list."""
    step = verdicts.steps.added.get(key)
    is_here = step is not None and step.section == BY_CLASS
    return f"{_SPAN}*{row.formula}-{_SPAN - 1}" if is_here else row.formula


def build(lead: Tab, listing: TabList) -> Draft:
    sheet = lead.draft("details")
    sheet.set_widths(min(max(display_width(lead.longest_name) + 3, 24), 48))
    sheet.set_widths(*[8, 7, 3] * listing.rows, first=2)
    sheet.cell(1, 1, listing.words["details"], "heading_line")
    sheet.cell(2, 1, listing.words["details_note"], "footnote_line")
    sheet.heights[1] = 28
    sheet.fit(3, 18, *listing.verdicts.names, scale=0.9)
    for number, name in enumerate(_if_used(listing, listing.verdicts.names), 1):
        formula = f'IF([is_usable:{number}]=1,[real_name:{number}],"")'
        sheet.cell(3, _left(number), name, "tab_heading", formula, to=_left(number) + _SPAN - 1)

    row = 4
    for figure in "recall", "precision", "f1":
        row = _add_classes(sheet, listing, row, figure)
    row = _add_targets(sheet, listing, row)

    sheet.frozen = (4, 2)
    tabs = len(listing.tabs) if listing.comparison.different_items else listing.rows
    printed = min(-(-(tabs + 1) // _ON_A_PAGE) * _ON_A_PAGE, listing.rows)
    area = sheet.area(1, 1, row, _left(printed) + _SPAN - 1)
    wide = -(-printed // _ON_A_PAGE)
    sheet.page = Page(landscape=True, wide=wide, area=area, repeat_row=3, repeat_names=True)
    return sheet


def _left(number: int) -> int:
    return _SPAN * (number - 1) + 2


def _if_used(listing: TabList, values: Sequence[object], blank: object = "") -> list[Any]:
    """One for each row of the list."""
    totals = listing.comparison.tab_total
    return listing.each(
        (each if n else blank for each, n in zip(values, totals, strict=True)), blank
    )


def _add_band(sheet: Draft, listing: TabList, row: int, heading: str, formula: str = "") -> None:
    sheet.cell(row, 1, heading, "band_left", formula)
    sheet.heights[row] = sheet.line + 8


def _add_classes(sheet: Draft, listing: TabList, row: int, figure: str) -> int:
    """Gives the next free row."""
    steps = listing.verdicts.steps
    names = listing.tabs[0].names
    top, bottom = row + 1, row + listing.size
    _add_band(sheet, listing, row, listing.text["names"][f"class_{figure}"])
    sheet.down(top, 1, names, "line_left", "[@lead_name]")

    def add(offset: int, calc: Calc, style: str) -> None:
        values = np.where(np.equal(names, "")[:, None], "", calc.value.astype(object))
        for number, column in enumerate(_if_used(listing, values.T.tolist(), [""] * len(names)), 1):
            formula = f'IF([is_usable:{number}]*[@lead_named]=0,"",{calc.formula})'
            formula = formula.replace("{tab}", str(number))
            sheet.down(top, _left(number) + offset, column, style, formula)

    for offset, (ending, style) in enumerate([("", "line_rate"), ("_gap", "line_gap")]):
        key = f"by_class_{figure}{ending}"
        add(offset, steps.added[key].calc, style)
        sheet.area(top, 2 + offset, bottom, _left(listing.rows) + offset, key)

    area = sheet.area(top, 2, bottom, _left(listing.rows) + _SPAN - 1)
    first = area.cell(1).local()
    sheet.rules.append(Rule(area, f"{first}={NA}", "unseen"))
    if figure == "recall" and table.CLASS_VERDICTS in steps:
        add(2, by_code(steps[table.CLASS_VERDICTS], _MARKS), "line_centre")
        own_and_next = first, area.cell(2).local()
        for verdict, look in (BETTER, "right_1"), (WORSE, "wrong_0"):
            is_marked = ",".join(f'{cell}="{_MARKS[verdict]}"' for cell in own_and_next)
            sheet.rules.append(Rule(area, f"OR({is_marked})", look))
    return bottom + 1


def _add_targets(sheet: Draft, listing: TabList, row: int) -> int:
    """A row for each target that is set. Gives the last row."""
    text = listing.text
    keys = [key for key, _ in listing.comparison.options.targets]
    heading = text["targets"]["heading"]
    _add_band(
        sheet, listing, row, heading if keys else "", f'IF(COUNT([target])=0,"",{say(heading)})'
    )

    top, count = row + 1, len(table.TARGETED)
    nth = first_of("ISNUMBER([target])", "[target_number]", "[#]")
    names = padded(list(filter(None, listing.tabs[0].findings.on_targets.label.value)), count)
    if_set = 'IF([#]>COUNT([target]),"",{})'.format
    sheet.down(top, 1, names, "line_left", if_set(f"INDEX([target_label],{nth})"))

    by_tab = []
    for tab in listing.tabs:
        standings = (int(tab.metrics.on_target(key, "standing")) for key in keys)
        by_tab.append(padded([text["targets"][STANDINGS[each]] for each in standings], count))
    codes = ",".join(map(say, map(text["targets"].get, STANDINGS.values())))
    for number, words in enumerate(_if_used(listing, list(by_tab), [""] * count), 1):
        word = f"CHOOSE(INDEX([standings],{number},{nth})+3,{codes})"
        formula = if_set(f'IF([is_usable:{number}]=0,"",{word})')
        sheet.down(top, _left(number), words, "line_centre", formula, to=_left(number) + _SPAN - 1)

    area = sheet.area(top, 2, top + count - 1, _left(listing.rows) + _SPAN - 1)
    for key, look in ("met", "right_1"), ("not_met", "wrong_0"):
        sheet.rules.append(Rule(area, f"{area.cell(1).local()}={say(text['targets'][key])}", look))
    return area.bottom

"""The two-way view of each tab on the Compare sheet.

It is blank until a class is marked as positive.
"""

from .. import figures
from ..draft import Draft, Rule
from ..expressions import NA, say
from ..workings.steps import Steps
from .listing import BAND, Listing
from .reaching import State

_COUNTS = {
    "[caught]": "each_caught",
    "[missed]": "each_missed",
    "[false_alarms]": "each_false_alarms",
    "[cleared]": "each_cleared",
}


def steps(listing: Listing) -> Steps:
    formulas = (
        "SUM([|tab_caught])",
        "SUMIF([positive],1,[|tab_actual])-[@each_caught]",
        "SUMIF([positive],1,[|tab_predicted])-[@each_caught]",
        "[@items]-[@each_caught]-[@each_missed]-[@each_false_alarms]",
    )
    columns = zip(*(tab.metrics.two_way for tab in listing.tabs), strict=True)
    return {
        key: (listing.each(values, 0), f"IF([marked]=0,0,{formula})")
        for key, values, formula in zip(_COUNTS.values(), columns, formulas, strict=True)
    }


def add(sheet: Draft, listing: Listing, row: int, last: int) -> int:
    """Gives the last row."""
    first, words = listing.tabs[0], listing.text["report"]
    marked = bool(first.options.positive)
    heading = words["two_way"].format(names=first.findings.name_list(first.options.positive))
    bad = say(listing.text["sentences"]["bad_settings"])
    formula = f'IF([bad_marks]>0,{bad},IF([marked]=0,"",{say(words["two_way"], names="[positive_names]")}))'
    sheet.cell(row, 1, heading if marked else "", "heading", formula, to=last)
    sheet.heights[row] = 28
    row += 1
    legend = listing.words["two_way_legend"]
    sheet.cell(
        row, 1, legend if marked else "", "help", f'IF([marked]=0,"",{say(legend)})', to=last
    )

    lines = {"missed": "[missed]", "false_alarms": "[false_alarms]"} | {
        each.key: each.formula for each in figures.TWO_WAY
    }
    for start in range(0, listing.rows, BAND):
        tabs = range(start, min(start + BAND, listing.rows))
        row += 1
        top = row
        names = listing.each(tab.name if marked else "" for tab in listing.tabs)
        for column, tab in enumerate(tabs, 2):
            sheet.cell(
                row,
                column,
                str(names[tab]),
                "quiet_heading",
                f'IF([marked]=0,"",[listed_name:{tab + 1}])',
            )
        for key, formula in lines.items():
            row += 1
            label = listing.text["names"][key]
            sheet.cell(row, 1, label if marked else "", "name", f'IF([marked]=0,"",{say(label)})')
            _line(sheet, listing, row, tabs, key, formula)
        table = sheet.area(top + 1, 1, row, len(tabs) + 1)
        sheet.rules.append(Rule(table, f'{table.cell(1).local()}=""', "unruled"))
    return row


def _line(sheet: Draft, listing: Listing, row: int, tabs: range, key: str, formula: str) -> None:
    if items := formula.partition("/")[2]:
        formula = f"IF({items}=0,{NA},{formula})"
    for column, tab in enumerate(tabs, 2):
        own, value = formula, ""
        for field, counts in _COUNTS.items():
            own = own.replace(field, f"[{counts}:{tab + 1}]")
        if tab < len(listing.tabs) and listing.comparison.options.positive:
            metrics = listing.tabs[tab].metrics
            value = getattr(metrics if items else metrics.two_way, key)
        shown = f'IF(OR([marked]=0,[state:{tab + 1}]<>{State.GOOD}),"",{own})'
        sheet.cell(row, column, value, "table_rate" if items else "table_count", shown)

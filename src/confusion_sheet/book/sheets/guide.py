"""The guide: how to fill the workbook in, and what each figure means."""

from ..draft import Draft, Page
from ..tab import Tab

_FIND_CLASSES = ("found", "wide")  # so the first step, naming them, is in their own words


def _figures(tab: Tab, kind: str) -> list[list[str]]:
    """Only those that this workbook shows."""
    has_report = kind != "models"
    has = {
        "figures": True,
        "figures_positive": bool(tab.options.positive),
        "figures_report": has_report,
        "figures_positive_report": has_report and bool(tab.options.positive),
        "figures_ordered": has_report and tab.matrix.ordered,
    }
    return [entry for key, is_shown in has.items() if is_shown for entry in tab.text["guide"][key]]


def build(tab: Tab, kind: str) -> Draft:
    """`kind` is that of the feed or of the comparison."""
    sheet = tab.draft("guide")
    words = tab.text["guide"]
    sections = {
        "filling": words["steps"][kind] + words["steps_both"][kind in _FIND_CLASSES :],
        "reading": _figures(tab, kind),
        "lessons": words["points"],
    }
    sheet.set_widths(32, 88)
    sheet.cell(1, 1, words["heading"], "title", to=2)
    sheet.heights[1] = 34
    row = 2
    for heading, entries in sections.items():
        sheet.heading(row, words[heading], to=2)
        for column, style in enumerate(("term", "prose")):
            sheet.down(row + 1, column + 1, [entry[column] for entry in entries], style)
            for offset, entry in enumerate(entries, 1):
                sheet.fit(row + offset, sheet.width(column + 1, column + 1), entry[column])
        row += len(entries) + 1
    sheet.page = Page(tall=1)
    return sheet

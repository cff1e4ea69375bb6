"""The guide: how to fill the workbook in, and what each figure means."""

from ..draft import Draft, Page
from ..tab import Tab


def build(tab: Tab, kind: str) -> Draft:
    """`kind` is that of the feed or of the comparison."""
    sheet = tab.draft("guide")
    words = tab.text["guide"]
    sections = {
        "filling": words["steps"][kind] + words["steps_both"],
        "reading": words["figures"] + (words["figures_ordered"] if tab.matrix.ordered else []),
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

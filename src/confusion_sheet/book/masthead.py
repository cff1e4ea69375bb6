"""The top of a page that is sent on: its title, and a line on what it covers and who made it."""

from ..figures.calc import IF, Calc, given
from ..figures.phrases import say, series, whole
from .draft import Draft, lines
from .expressions import title_or
from .tab import Tab


def add(sheet: Draft, tab: Tab, row: int, last: int, usual_title: str, items: Calc) -> None:
    """It takes two rows."""
    options, words = tab.options, tab.text["byline"]
    sheet.cell(row, 1, options.title or usual_title, "title", title_or(usual_title), to=last)
    sheet.heights[row] = 23 * lines(options.title, sheet.width(1, last) * 0.6) + 5

    parts = [
        (items > 0, IF(items.equals(1), words["item"], say(words["items"], text=whole(items))))
    ]
    parts += [(1 - text.equals(""), text) for text in tab.byline]
    texts = {"positive": given("[positive_names]", tab.findings.positive_names)}
    for key in "period", "author":
        texts[key] = given(f'TRIM([{key}]&"")', getattr(options, key))
    for key, text in texts.items():
        parts.append((1 - text.equals(""), say(words[key], text=text)))
    byline = series(parts, words["gap"], words["gap"])
    sheet.cell(row + 1, 1, byline.value.item(), "byline", byline.formula, to=last)
    sheet.fit(row + 1, sheet.width(1, last), byline.value.item(), scale=0.85)

"""The workbook's settings and sources. Each row has its key in a hidden column, by which it is read back."""

import json
from dataclasses import asdict
from typing import Any

from ...core.labels import NOT_XML
from ...core.marks import BOOK_MARK, FORMAT, Mark
from ...limits import NAME_LENGTH
from ..draft import Draft, Page, Validation
from ..tab import Tab
from ..workings import steps

_LAST, _KEY = 3, 4
_PRINTS_IN_A_CELL = 1000


def build(tab: Tab) -> Draft:
    sheet, words = tab.draft("about"), tab.text["about"]
    sheet.set_widths(36, 36, 52)
    steps.hide_columns(sheet, _KEY, 2)
    sheet.cell(1, 1, BOOK_MARK, "term")
    sheet.cell(1, 2, FORMAT, "prose", to=_LAST)
    sheet.cell(1, _KEY, str(Mark("about", 0, _KEY)), "working")

    sheet.cell(2, 1, words["title"], "term")
    title = sheet.cell(2, 2, tab.options.title or None, "input_text", key="title", to=_LAST)
    sheet.cell(2, _KEY, "title", "working")
    sheet.fit(2, sheet.width(2, _LAST), tab.options.title)
    sheet.validations.append(Validation(title, "textLength", str(NAME_LENGTH), words["title"], words["too_long"]))

    settings: dict[str, Any] = {"lang": tab.options.lang, "ordered": tab.matrix.ordered} | asdict(tab.options)
    del settings["title"]  # it is typed, above
    settings["ignored"] = tab.matrix.origin.ignored
    for row, (key, value) in enumerate(settings.items(), 3):
        shown = value
        if isinstance(value, bool):
            shown = words["yes" if value else "no"]
        sheet.cell(row, 1, words[key], "term")
        sheet.cell(row, 2, shown, "prose", to=_LAST)
        sheet.across(row, _KEY, [key, json.dumps(value)], "working")

    end = _sources(sheet, tab, len(settings) + 3)
    _fingerprints(sheet, tab, end + 1)
    sheet.page = Page(area=sheet.area(1, 1, end, _LAST))
    return sheet


def _sources(sheet: Draft, tab: Tab, top: int) -> int:
    """Gives the last row."""
    words = tab.text["about"]
    sheet.heading(top, words["sources"], to=_LAST)
    if not tab.feed.sources(tab):
        sheet.cell(top + 1, 1, words["by_hand"], "prose", to=_LAST)
        return top + 1
    sheet.across(top + 1, 1, [words["file"], words["skipped"], words["rows"]], "column_left")
    for row, source in enumerate(tab.feed.sources(tab), top + 2):
        file = NOT_XML.sub("\ufffd", source.file)
        sheet.across(row, 1, [file, source.skipped, words["orientation"].get(source.rows)], "prose")
        sheet.across(row, _KEY, ["source", json.dumps([file, source.skipped, source.rows])], "working")
    return row


def _fingerprints(sheet: Draft, tab: Tab, top: int) -> None:
    """By these, a source is known when it is added a second time."""
    prints = tab.matrix.origin.fingerprints
    for row, start in enumerate(range(0, len(prints), _PRINTS_IN_A_CELL), top):
        some = " ".join(prints[start : start + _PRINTS_IN_A_CELL])
        sheet.across(row, _KEY, ["fingerprints", json.dumps(some)], "working")

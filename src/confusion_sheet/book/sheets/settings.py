"""The Settings sheet: a title, targets and positive classes to type, and how the file was made.

Each row has its key in a hidden column, by which it is read back.
"""

import json
from typing import Any

from ...core.labels import NOT_XML
from ...core.stamps import BOOK_STAMP, FORMAT, Stamp
from ...figures import table as figures
from ...figures.spelling import say
from ...limits import NAME_LENGTH
from ...model.settings import HIDDEN, YELLOW
from ...text import Text
from ..draft import Draft, Page, Rule, Validation, padded
from ..expressions import first_true
from ..scope import Area
from ..tab import Tab
from ..workings import positive, targets
from ..workings.facts import hide_columns

_LAST, _KEY = 3, 4
_PRINTS_IN_A_CELL = 1000


def ticks(area: Area, text: Text) -> Validation:
    words = text["about"]
    return Validation(
        area, "list", say(f"{words['yes']},{words['no']}"), words["tick_title"], words["tick_error"]
    )


def build(tab: Tab, names: str, *, has_figures: bool) -> Draft:
    """`names` is the key of the classes' names. Models have no figures but those of each tab."""
    sheet = tab.draft("about")
    sheet.set_widths(44, 22, 52)
    hide_columns(sheet, _KEY, 2)
    sheet.across(1, 1, [BOOK_STAMP, FORMAT, None, str(Stamp("about", 0, _KEY))], "working")
    sheet.hidden_rows.add(1)

    sheet.cell(2, 1, tab.text["sheets"]["about"], "title", to=_LAST)
    sheet.heights[2] = 34
    row = _texts(sheet, tab, 3)
    row = _targets(sheet, tab, row, has_figures)
    row = _positive(sheet, tab, row, names)
    row = _stored(sheet, tab, row)
    sheet.cursor = (3, 2)
    end = _sources(sheet, tab, row)
    _fingerprints(sheet, tab, end + 1)
    sheet.page = Page(area=sheet.area(2, 1, end, _LAST))
    return sheet


def _section(sheet: Draft, row: int, heading: str, explanation: str) -> None:
    sheet.heading(row, heading, to=_LAST)
    sheet.paragraph(row + 1, explanation, "help")


def _texts(sheet: Draft, tab: Tab, row: int) -> int:
    """A yellow cell for each setting that is plain text. Other formulas know it by its name."""
    words = tab.text["about"]
    for name in YELLOW:
        value = getattr(tab.options, name)
        sheet.cell(row, 1, words[name], "term")
        area = sheet.cell(row, 2, value or None, "input_text", key=name, to=_LAST)
        sheet.cell(row, _KEY, name, "working")
        sheet.fit(row, sheet.width(2, _LAST), value)
        sheet.validations.append(
            Validation(area, "textLength", str(NAME_LENGTH), words[name], words["too_long"])
        )
        row += 1
    return row


def _targets(sheet: Draft, tab: Tab, row: int, has_figures: bool) -> int:
    """Gives the next free row, as do the other sections."""
    words = tab.text["targets"]
    given = dict(tab.options.targets)
    top = row + 3
    _section(sheet, row, words["heading"], words["explanation"])
    *headings, verdict = words["columns"]
    sheet.across(row + 2, 1, [*headings, verdict if has_figures else None], "column_left")
    for at, figure in enumerate(figures.TARGETED.values(), top):
        label = words[f"label_{figure.target}"]
        sheet.cell(at, 1, label.format(figure=tab.text["names"][figure.key]), "prose")
        sheet.cell(at, 2, given.get(figure.key), f"input_{figure.style}")
        sheet.across(at, _KEY, ["target", figure.key], "working")
    # Both ends are locked cells, which no cut and paste can move.
    sheet.area(top - 1, 2, at + 1, 2, "target_column")
    sheet.validations.append(
        Validation(sheet.area(top, 2, at, 2), "decimal", "1", words["error_title"], words["bad"])
    )

    flags = {targets.BAD_TARGET: words["bad"], targets.NO_POSITIVE: words["no_positive"]}
    verdicts, formula = [""] * len(figures.TARGETED), '""'
    if has_figures:
        verdicts, formula = tab.findings.on_targets.word.value.tolist(), "[@target_word]"
    for code, flag in flags.items():
        formula = f"IF([@typed_target]={code},{say(flag)},{formula})"
    area = sheet.down(top, 3, verdicts, "table_word", formula, key="target_flag")
    looks = {words["met"]: "right_1", words["not_met"]: "wrong_0"}
    looks |= dict.fromkeys(flags.values(), "problem")
    for wording, look in looks.items():
        sheet.rules.append(Rule(area, f"[@target_flag]={say(wording)}", look))
    return at + 1


def _positive(sheet: Draft, tab: Tab, row: int, names: str) -> int:
    """Classes are named here, so that the choice stays with them if their rows change."""
    words = tab.text["about"]
    top = row + 2
    cells = positive.yellow_cells(tab).cells
    _section(sheet, row, words["positive_heading"], words["positive_explanation"])
    sheet.down(top, 1, [words["positive"]] * cells, "prose")
    area = sheet.down(
        top, 2, [name or None for name in padded(tab.options.positive, cells)], "input_tick"
    )
    sheet.area(top - 1, 2, area.bottom + 1, 2, "positive_column")
    errors = tab.text["log"]["title"], tab.text["matrix"]["choose_class"]
    sheet.validations.append(Validation(area, "list", f"[{names}]", *errors))
    problems = [
        ("[@positive_unknown]>0", say(words["unknown"])),
        ("[all_positive]>0", say(words["all_positive"])),
    ]
    flag = first_true(problems, '""')
    flags = sheet.down(top, 3, [""] * cells, "note", flag, key="positive_flag")
    sheet.rules.append(Rule(flags, '[@positive_flag]<>""', "problem"))
    sheet.down(top, _KEY, ["positive_name"] * cells, "working")
    return area.bottom + 1


def _stored(sheet: Draft, tab: Tab, top: int) -> int:
    words = tab.text["about"]
    settings: dict[str, Any] = {"ordered": tab.matrix.ordered}
    settings |= {name: getattr(tab.options, name) for name in HIDDEN}
    settings["ignored"] = tab.matrix.origin.ignored
    if tab.matrix.origin.where:
        settings["where"] = [NOT_XML.sub("\ufffd", each) for each in tab.matrix.origin.where]
    sheet.heading(top, words["made"].format(format=FORMAT), to=_LAST)
    for row, (key, value) in enumerate(settings.items(), top + 1):
        shown = value
        if isinstance(value, bool):
            shown = words["yes" if value else "no"]
        elif isinstance(value, list):
            shown = ", ".join(value)
        sheet.cell(row, 1, words[key], "prose")
        sheet.cell(row, 2, shown or None, "prose", to=_LAST)
        sheet.across(row, _KEY, [key, json.dumps(value)], "working")
        if not value:
            sheet.hidden_rows.add(row)
    return row + 1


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
        sheet.across(
            row, _KEY, ["source", json.dumps([file, source.skipped, source.rows])], "working"
        )
    return row


def _fingerprints(sheet: Draft, tab: Tab, top: int) -> None:
    """By these, a source is known when it is added a second time."""
    prints = tab.matrix.origin.fingerprints
    for row, start in enumerate(range(0, len(prints), _PRINTS_IN_A_CELL), top):
        some = " ".join(prints[start : start + _PRINTS_IN_A_CELL])
        sheet.across(row, _KEY, ["fingerprints", json.dumps(some)], "working")

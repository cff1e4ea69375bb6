"""The Log sheet: one row for each item, which everything else counts."""

from typing import NamedTuple

import numpy as np

from ...core.items import ACTUAL, GROUP, ID, NOTE, Column, answer
from ...core.labels import display_width
from ...core.stamps import LOG_ANSWER, LOG_GROUP, LOG_HEADER, LOG_TEXT, LOG_WAS, Stamp
from ...figures.spelling import say
from ..draft import ColumnSpan, Draft, Page, Rule, Validation
from ..expressions import first_true, if_valid
from ..scope import LAST_ROW
from ..sheets import status
from ..tab import Tab
from ..workings.facts import Labels, add_table, hide_columns
from . import tally
from .data import UNFINISHED, UNKNOWN, LogData

_MARGIN, _ID = 1, 2  # columns
_TOP = LOG_HEADER + 1
_PRINTED_ROWS, _PRINTED_SPARE = 90, 20


class _Places(NamedTuple):
    """Of the columns. The groups come first, so that any number of answers paste in one go.

    Entries are read through ranges from the margin to `stop`. Both are locked, so no cut and paste
    can move an end.
    """

    actual: int
    stop: int
    result: int
    note: int  # the last of them
    workings: int

    @classmethod
    def of(cls, data: LogData) -> "_Places":
        actual = _ID + 1 + bool(data.group_heading)
        stop = actual + len(data.answer_headings) + 1
        note = stop + 2 + len(data.items.notes)
        return cls(actual, stop, stop + 1, note, workings=note + 2)


def build(tab: Tab, data: LogData) -> Draft:
    sheet, words, at = tab.draft("log"), tab.text["log"], _Places.of(data)
    bottom = LOG_HEADER + data.rows
    longest = max(map(display_width, [tab.longest_name, *data.answer_headings]))
    width = min(max(longest + 5, 14 if data.is_wide else 20), 48)
    sheet.set_widths(1, 14 if data.is_wide else 20, *[19] * bool(data.group_heading))
    # Open all the way down, so that a long paste lands and is flagged instead of being refused.
    sheet.columns.append(ColumnSpan(at.actual, at.stop - 1, width, "open_text"))
    hide_columns(sheet, at.stop, 1)
    sheet.set_widths(16, *[40] * (at.note - at.result), first=at.result)

    _status(sheet, tab, data, at)
    printed = _intro(sheet, tab, data, at)
    _entries(sheet, tab, data, at)
    _results(sheet, tab, data, at)
    _workings(sheet, tab, data, at)
    sheet.cell(bottom + 1, at.result, words["end"], "note", to=at.note)
    below = sheet.area(bottom + 1, at.actual, LAST_ROW, at.stop - 1, "below_log")
    sheet.rules.append(Rule(below, "NOT(ISBLANK([.below_log]))", "problem"))

    sheet.filter = sheet.area(LOG_HEADER, _ID, bottom, at.note + 1)
    sheet.frozen = (_TOP, 1)
    sheet.cursor = (min(_TOP + len(data.items), bottom), at.actual)
    area = sheet.area(2, 1, printed, at.note)
    sheet.page = Page(landscape=data.is_wide, area=area, repeat_row=LOG_HEADER)
    return sheet


def _intro(sheet: Draft, tab: Tab, data: LogData, at: _Places) -> int:
    """Gives the last row that prints.

    A print area cannot follow the entries, so a line says when they pass it.
    """
    words = tab.text["log"]
    intro = words["intro_wide" if data.is_wide else "intro"]
    bottom = LOG_HEADER + data.rows
    printed = min(LOG_HEADER + max(len(data.items) + _PRINTED_SPARE, _PRINTED_ROWS), bottom)
    formula = ""
    if printed < bottom:
        sheet.area(printed + 1, _MARGIN, bottom + 1, at.stop, "unprinted")
        warning = say(words["unprinted"], row=str(printed))
        formula = f"IF(COUNTA([unprinted])>0,{warning},{say(intro)})"
    sheet.cell(2, at.result, intro, "meaning", formula, to=at.note)
    sheet.fit(2, sheet.width(at.result, at.note), intro, scale=0.9)
    return printed


def _entries(sheet: Draft, tab: Tab, data: LogData, at: _Places) -> None:
    words, names = tab.text["log"], tab.text["names"]
    own = "input_heading" if data.is_wide else "corner"  # for headings that name something

    def add(column: int, name: str, key: str, heading: str, style: str = "corner") -> None:
        """The hidden key lets a reader find the column, whatever is inserted or reworded."""
        sheet.cell(1, column, key, "working")
        sheet.cell(LOG_HEADER, column, heading, style)
        sheet.down(_TOP, column, data.texts(name), "input_group" if name == GROUP else "input_text")
        _fit_long_texts(sheet, data.items.or_blank(name), sheet.width(column, column))

    add(_ID, ID, "log_id", words["id"])
    if data.group_heading:
        add(_ID + 1, GROUP, LOG_GROUP, data.group_heading, own)
    add(at.actual, ACTUAL, "log_actual", names["actual"])
    for number, heading in enumerate(data.answer_headings):
        key = LOG_ANSWER if number else "log_predicted"
        add(at.actual + 1 + number, answer(number), key, heading, own)
    sheet.across(LOG_HEADER, at.stop, [None, words["result"]], "corner")
    for column, (name, heading) in enumerate(data.items.notes.items(), at.result + 1):
        add(column, name, LOG_TEXT, heading)
    add(at.note, NOTE, "log_note", names["note"])
    sheet.cell(1, at.note + 1, LOG_WAS, "working")
    sheet.down(_TOP, at.note + 1, data.originals()[: max(len(data.items), 1)], "working")

    sheet.heights[LOG_HEADER] = 22
    sheet.cell(1, _MARGIN, str(Stamp("log", data.rows, _MARGIN)), "working")
    sheet.hidden_rows.add(1)
    _name_entries(sheet, tab, data, at)


def _name_entries(sheet: Draft, tab: Tab, data: LogData, at: _Places) -> None:
    words, bottom = tab.text["log"], LOG_HEADER + data.rows
    sheet.area(_TOP, at.actual, bottom, at.actual, "log_actual")
    sheet.area(_TOP, at.actual + 1, bottom, at.actual + 1, "log_predicted")
    if data.is_wide:
        sheet.area(_TOP, at.actual + 1, bottom, at.stop - 1, "log_answers")
        sheet.area(LOG_HEADER, at.actual + 1, LOG_HEADER, at.stop - 1, "log_answer_headings")
    if data.group_heading:
        sheet.area(_TOP, _ID + 1, bottom, _ID + 1, "log_group")
    if not data.finds_classes:
        labels = sheet.area(_TOP, at.actual, bottom, at.stop - 1)
        check = Validation(labels, "list", "[class_names]", words["title"], words["error"])
        sheet.validations.append(check)


def _fit_long_texts(sheet: Draft, texts: Column, width: float) -> None:
    """The other rows get no height, and so still grow when something long is typed."""
    is_long = texts.where(lambda text: "\n" in text or display_width(text) > width - 3)
    for index in np.flatnonzero(is_long).tolist():
        sheet.fit(_TOP + index, width, texts.labels[texts.codes[index]])


def _workings(sheet: Draft, tab: Tab, data: LogData, at: _Places) -> None:
    labels = Labels(tab.text)
    bottom, answers = LOG_HEADER + data.rows, len(data.answer_headings)
    sheet.area(_TOP, _MARGIN, bottom, at.stop, "log_entry")
    sheet.area(LOG_HEADER, _MARGIN, LOG_HEADER, _MARGIN, "log_corner")
    sheet.area(LOG_HEADER, _MARGIN, bottom + 1, _MARGIN, "log_span")
    steps = tally.row_steps(data, tab.text["compare"]["blank"])
    add_table(sheet, labels, LOG_HEADER, at.workings, steps)
    for key in ("log_column", "log_pair") if data.is_wide else ("log_column",):
        first = sheet.scope[f"{key}_1"]
        sheet.scope.define(f"{key}s", first._replace(right=first.left + answers - 1))

    facts = tally.log_facts(tab, data)
    sheet.area(1, 1, 1, at.note, "log_keys")
    places = {"id_place": _ID, "group_place": _ID + 1, "actual_place": at.actual}
    places |= {f"answer_place_{number}": at.actual + number for number in range(1, answers + 1)}
    for key, column in places.items():
        facts[key] = (column, f"COLUMN([log_keys:{column}])-COLUMN([log_corner])+1")
    # Across the top, where no sort, filter or deleted row reaches them.
    sheet.across(1, at.workings, [labels[key] for key in facts], "working")
    for column, (key, (value, formula)) in enumerate(facts.items(), at.workings):
        sheet.cell(2, column, value, "working", formula, key=key)
    hide_columns(sheet, at.workings - 1, max(len(facts), len(steps)) + 1)


def _status(sheet: Draft, tab: Tab, data: LogData, at: _Places) -> None:
    words, metrics = tab.text["log"], tab.metrics
    wording = words["status_wide" if len(data.answer_headings) > 1 else "status"]
    value = wording.format(
        total=metrics.total, correct=metrics.correct, wrong=metrics.total - metrics.correct
    )
    if unfinished := data.is_unfinished.sum():
        value += words["status_unfinished"].format(
            count=unfinished, row=tally.first_unfinished(data)
        )

    counted = say(
        wording, total="[counted]", correct="[counted_right]", wrong="([counted]-[counted_right])"
    )
    waiting = say(words["status_unfinished"], count="[unfinished]", row="[first_unfinished]")
    counted += f'&IF([unfinished]>0,{waiting},"")'
    problems = say(tab.text["matrix"]["problems"], count="[log_problems]", first="[log_message]")
    as_copy = f"{counted}&{say(words['status_copy'])}"
    cases = [("[log_problems]>0", problems), ("[code_sum]<>[tallied_sum]", as_copy)]
    formula = first_true(cases, if_valid(counted, "[status]"))
    area = sheet.cell(2, _ID, value, "status", formula, to=at.stop - 1)
    longest = tab.text["matrix"]["problems"] + words["heading_row"] + words["no_actual_class"]
    sheet.fit(2, sheet.width(_ID, at.stop - 1), status.longest(tab.text), longest)
    status.turn_red(sheet, tab.text, area)


def _results(sheet: Draft, tab: Tab, data: LogData, at: _Places) -> None:
    words = tab.text["log"]
    highest = data.answers.max(axis=0)
    differs = (data.answers[data.is_used] != highest).any(axis=0)
    cases = {  # the first that holds is shown
        "unknown": (f"[@log_code]={UNKNOWN}", np.zeros(data.rows, bool), "problem"),
        "unfinished": (f"[@log_code]={UNFINISHED}", data.is_unfinished, "waiting"),
        "differ": (
            "COUNTIF([@log_columns],MAX([@log_columns]))<SUM([answer_used])",
            differs,
            "wrong_1",
        ),
        "right": ("[@log_row]=MAX([@log_columns])", data.actual == highest, "right_2"),
        "wrong": ("TRUE", np.ones(data.rows, bool), "wrong_1"),
    }
    if len(data.answer_headings) == 1:
        del cases["differ"]
    values = np.select([holds for _, holds, _ in cases.values()], [words[key] for key in cases], "")
    *tested, _ = ((condition, say(words[key])) for key, (condition, _, _) in cases.items())
    formula = first_true([("[@log_code]=0", '""'), *tested], say(words["wrong"]))
    values = np.where(data.codes == 0, "", values)
    results = sheet.down(_TOP, at.result, values, "mark", formula, key="log_result")
    for key, (_, _, look) in cases.items():
        sheet.rules.append(Rule(results, f"[@log_result]={say(words[key])}", look))

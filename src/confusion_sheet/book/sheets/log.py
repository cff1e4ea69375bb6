"""The log: one row per item, which the matrix counts."""

import numpy as np

from ...core.items import ACTUAL, ID, NOTE, PREDICTED, Column
from ...core.labels import display_width
from ...core.stamps import LOG_HEADER, LOG_KEYS, Stamp
from ...figures.spelling import say
from ..draft import ColumnSpan, Draft, Page, Rule, Validation
from ..expressions import first_true, if_valid
from ..feeds import tally
from ..feeds.tally import UNFINISHED, UNKNOWN, LogEntry
from ..scope import LAST_ROW
from ..tab import Tab
from ..workings.facts import add_table, hide_columns
from . import status

# Entries are read through ranges from _MARGIN to _STOP. Both are locked, so no cut and paste can
# move an end.
_MARGIN, _ID, _ACTUAL, _PREDICTED, _STOP, _RESULT, _NOTE, _WORKINGS = range(1, 9)
_TOP = LOG_HEADER + 1
_PRINTED_ROWS, _PRINTED_SPARE = 90, 20


def build(tab: Tab) -> Draft:
    sheet, words = tab.draft("log"), tab.text["log"]
    rows = tally.entries(tab)
    bottom = LOG_HEADER + tab.options.log_rows
    width = min(max(display_width(tab.longest_name) + 5, 20), 48)
    sheet.set_widths(1, 20)
    # Open all the way down, so that a long paste lands and is flagged instead of being refused.
    sheet.columns.append(ColumnSpan(_ACTUAL, _PREDICTED, width, "open_text"))
    hide_columns(sheet, _STOP, 1)
    sheet.set_widths(16, 40, first=_RESULT)

    _status(sheet, tab, rows)
    printed = _intro(sheet, tab)
    _entries(sheet, tab)
    _results(sheet, tab, rows)
    _workings(sheet, tab, rows)
    sheet.cell(bottom + 1, _RESULT, words["end"], "note", to=_NOTE)
    below = sheet.area(bottom + 1, _ACTUAL, LAST_ROW, _PREDICTED, "below_log")
    sheet.rules.append(Rule(below, "NOT(ISBLANK([.below_log]))", "problem"))

    sheet.filter = sheet.area(LOG_HEADER, _ID, bottom, _NOTE)
    sheet.frozen = (_TOP, 1)
    sheet.cursor = (min(_TOP + len(tab.matrix.items), bottom), _ACTUAL)
    sheet.page = Page(area=sheet.area(2, 1, printed, _NOTE), repeat_row=LOG_HEADER)
    return sheet


def _intro(sheet: Draft, tab: Tab) -> int:
    """Gives the last row that prints.

    A print area cannot follow the entries, so a line says when they pass it.
    """
    words = tab.text["log"]
    bottom = LOG_HEADER + tab.options.log_rows
    printed = min(LOG_HEADER + max(len(tab.matrix.items) + _PRINTED_SPARE, _PRINTED_ROWS), bottom)
    formula = ""
    if printed < bottom:
        sheet.area(printed + 1, _MARGIN, bottom + 1, _STOP, "unprinted")
        warning = say(words["unprinted"], row=str(printed))
        formula = f"IF(COUNTA([unprinted])>0,{warning},{say(words['intro'])})"
    sheet.cell(2, _RESULT, words["intro"], "meaning", formula, to=_NOTE)
    return printed


def _entries(sheet: Draft, tab: Tab) -> None:
    words, names = tab.text["log"], tab.text["names"]
    headings = [
        words["id"],
        names["actual"],
        names["predicted"],
        None,
        words["result"],
        names["note"],
    ]
    sheet.across(LOG_HEADER, _ID, headings, "corner")
    sheet.heights[LOG_HEADER] = 22
    # The hidden keys let a reader find each column, whatever is inserted or reworded.
    sheet.cell(1, _MARGIN, str(Stamp("log", tab.options.log_rows, _MARGIN)), "working")
    sheet.hidden_rows.add(1)
    empty = [None] * (tab.options.log_rows - len(tab.matrix.items))
    columns = {ACTUAL: _ACTUAL, PREDICTED: _PREDICTED, ID: _ID, NOTE: _NOTE}
    for key, (name, column) in zip(LOG_KEYS, columns.items(), strict=True):
        sheet.cell(1, column, key, "working")
        values = [text or None for text in tab.matrix.items[name].texts()]
        sheet.down(_TOP, column, values + empty, "input_text", key=key)
        _fit_long_texts(sheet, tab.matrix.items[name], sheet.width(column, column))
    labels = sheet.area(_TOP, _ACTUAL, LOG_HEADER + tab.options.log_rows, _PREDICTED)
    sheet.validations.append(
        Validation(labels, "list", "[class_names]", words["title"], words["error"])
    )


def _fit_long_texts(sheet: Draft, texts: Column, width: float) -> None:
    """The other rows get no height, and so still grow when something long is typed."""
    is_long = texts.where(lambda text: "\n" in text or display_width(text) > width - 3)
    for index in np.flatnonzero(is_long).tolist():
        sheet.fit(_TOP + index, width, texts.labels[texts.codes[index]])


def _workings(sheet: Draft, tab: Tab, rows: list[LogEntry]) -> None:
    labels = tab.text["workings"]["labels"]
    bottom = LOG_HEADER + tab.options.log_rows
    sheet.area(_TOP, _MARGIN, bottom, _STOP, "log_entry")
    sheet.area(LOG_HEADER, _MARGIN, LOG_HEADER, _MARGIN, "log_corner")
    sheet.area(LOG_HEADER, _MARGIN, bottom + 1, _MARGIN, "log_span")
    add_table(sheet, labels, LOG_HEADER, _WORKINGS, tally.row_steps(rows))

    facts = tally.log_facts(tab, rows)
    sheet.area(1, 1, 1, _NOTE, "log_keys")
    for key, column in {
        "id_place": _ID,
        "actual_place": _ACTUAL,
        "predicted_place": _PREDICTED,
    }.items():
        facts[key] = (column, f"COLUMN([log_keys:{column}])-COLUMN([log_corner])+1")
    # Across the top, where no sort, filter or deleted row reaches them.
    sheet.across(1, _WORKINGS, [labels[key] for key in facts], "working")
    for column, (key, (value, formula)) in enumerate(facts.items(), _WORKINGS):
        sheet.cell(2, column, value, "working", formula, key=key)
    hide_columns(sheet, _WORKINGS, len(facts))


def _status(sheet: Draft, tab: Tab, rows: list[LogEntry]) -> None:
    words, metrics = tab.text["log"], tab.metrics
    value = words["status"].format(
        total=metrics.total, correct=metrics.correct, wrong=metrics.total - metrics.correct
    )
    if unfinished := sum(row.code == UNFINISHED for row in rows):
        value += words["status_unfinished"].format(
            count=unfinished, row=tally.first_unfinished(rows)
        )

    counted = say(
        words["status"],
        total="[counted]",
        correct="[counted_right]",
        wrong="([counted]-[counted_right])",
    )
    waiting = say(words["status_unfinished"], count="[unfinished]", row="[first_unfinished]")
    counted += f'&IF([unfinished]>0,{waiting},"")'
    problems = say(tab.text["matrix"]["problems"], count="[log_problems]", first="[log_message]")
    as_copy = f"{counted}&{say(words['status_copy'])}"
    cases = [("[log_problems]>0", problems), ("[code_sum]<>[tallied_sum]", as_copy)]
    formula = first_true(cases, if_valid(counted, "[status]"))
    area = sheet.cell(2, _ID, value, "status", formula, to=_PREDICTED)
    sheet.fit(2, sheet.width(_ID, _PREDICTED), status.longest(tab.text))
    status.turn_red(sheet, tab.text, area)


def _results(sheet: Draft, tab: Tab, rows: list[LogEntry]) -> None:
    words = tab.text["log"]

    def result(row: LogEntry) -> str:
        if row.code == 0:
            return ""
        if row.code == UNFINISHED:
            return str(words["unfinished"])
        return str(words["right" if row.actual == row.predicted else "wrong"])

    right, wrong, unfinished, unknown = (
        say(words[key]) for key in ("right", "wrong", "unfinished", "unknown")
    )
    cases = [
        ("[@log_code]=0", '""'),
        (f"[@log_code]={UNKNOWN}", unknown),
        (f"[@log_code]={UNFINISHED}", unfinished),
        ("[@log_row]=[@log_column]", right),
    ]
    formula = first_true(cases, wrong)
    results = sheet.down(_TOP, _RESULT, list(map(result, rows)), "mark", formula, key="log_result")
    for word, look in (
        (right, "right_2"),
        (wrong, "wrong_1"),
        (unfinished, "waiting"),
        (unknown, "problem"),
    ):
        sheet.rules.append(Rule(results, f"[@log_result]={word}", look))

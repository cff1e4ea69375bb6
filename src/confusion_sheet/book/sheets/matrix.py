"""The first sheet: the matrix at A1, the figures of each class beside it and the summary below."""

from math import ceil

import numpy as np

from ... import limits
from ...core.metrics import HEADLINE
from ..article import STYLES
from ..expressions import NA, bad_counts, if_counted, if_valid, say
from ..plan import Plan
from ..sheet import Page, Rule, Run, Sheet, Validation
from ..workings import checks, tally
from . import grid, status

_EVERY_CELL = 100  # above this many classes, zeros are left blank and columns carry the style
_PAGE_WIDTH, _PAGE_ROWS = 320, 64  # characters and rows on a landscape page before the type gets too small to read


def build(plan: Plan) -> Sheet:
    sheet, size = plan.sheet("matrix"), plan.size
    largest = f"{plan.metrics.cells.values.max(initial=0):,}"
    grid.set_columns(sheet, plan, len(largest), "input_column" if size > _EVERY_CELL else "")
    totals = max(12, len(f"{plan.metrics.total:,}") + 2)
    sheet.set_widths(totals - 3, 9, 10, 9, totals, totals, 38, first=size + 2)

    grid.add_header(sheet, plan, 1, key="header")
    _names(sheet, plan)
    _counts(sheet, plan)
    _class_figures(sheet, plan)
    end = _summary(sheet, plan, size + 3)
    last = sheet.layout["note"].right
    checks.add(sheet, plan, last + 1)
    sheet.frozen = sheet.cursor = (2, 2)
    sheet.page = Page(landscape=True, tall=1, area=sheet.area(1, 1, end, last))
    if size > limits.SHARES_CLASSES:
        # The names repeat on every page, and would bring slices of the summary along. The report has its figures.
        table = sheet.area(1, 1, size + 1, last)
        wide, tall = ceil(sheet.width(1, table.right) / _PAGE_WIDTH), ceil(size / _PAGE_ROWS)
        sheet.page = Page(landscape=True, wide=wide, tall=tall, area=table, repeat_row=1, repeat_names=True)
    return sheet


def _names(sheet: Sheet, plan: Plan) -> None:
    words = plan.text["matrix"]
    names = sheet.down(2, 1, [name or None for name in plan.names], "input_name", key="class_names")
    grid.fit_names(sheet, plan, 2)
    # Both ends are locked cells, which no cut and paste can move.
    sheet.area(1, 1, plan.size + 2, 1, "name_column")
    limit = str(limits.NAME_LENGTH)
    sheet.validations.append(Validation(names, "textLength", limit, words["name_title"], words["name_error"]))
    sheet.rules.append(Rule(names, f"[@note]={say(words['note_name'])}", "problem"))


def _counts(sheet: Sheet, plan: Plan) -> None:
    size, words, metrics = plan.size, plan.text["matrix"], plan.metrics
    counts = sheet.area(2, 2, size + 1, size + 1, "counts")
    sheet.area(2, 2, size + 1, 2, "first_counts")
    kind = "tally" if plan.log_rows else "input"

    if size > _EVERY_CELL:
        rows, columns, values = metrics.cells
        sheet.runs.append(Run((rows + 2).tolist(), (columns + 2).tolist(), values.tolist(), "input_column"))
    else:
        # An empty template and spare slots stay blank, ready to type in.
        named = len(plan.matrix.class_names)
        shown = size if plan.log_rows else named if metrics.total else 0
        for i, row in enumerate(metrics.counts.tolist()):
            entries = [count if max(i, j) < shown else None for j, count in enumerate(row)]
            sheet.across(i + 2, 2, entries, kind, tally.formula(plan, i) if plan.log_rows else "")
    diagonal = range(2, size + 2)
    sheet.runs.append(Run(diagonal, diagonal, [None] * size, f"{kind}_diagonal"))

    if not plan.log_rows:
        limit = str(limits.TOTAL - 1)
        sheet.validations.append(Validation(counts, "whole", limit, words["count_title"], words["count_error"]))
    bad = bad_counts("[.counts]", "[@key]", "[|header]")
    sheet.rules.append(Rule(counts, f"ISERROR([.counts])+{bad}>0", "problem"))
    # The number format shows a count that was pasted as a date for what it is counted as.
    grid.add_heat_map(sheet, counts, "[.counts]", "N([@actual_totals])", "#,##0")
    if plan.log_rows or size > _EVERY_CELL:
        sheet.rules.append(Rule(counts, "TRUE", "faint" if plan.log_rows else "input"))


def _class_figures(sheet: Sheet, plan: Plan) -> None:
    article, first = STYLES[plan.formulas], plan.size + 2
    both = "[@actual_totals]+[@predicted_totals]"

    def rate(expression: str, items: str) -> str:
        return if_valid(f"IF({both}=0,{NA},IF({items}=0,0,{expression}))")

    columns = {
        "class_correct": ("count", if_valid(f"SUM({article.correct})")),
        "class_recall": ("rate", rate(article.recall, "[@actual_totals]")),
        "class_precision": ("rate", rate(article.precision, "[@predicted_totals]")),
        "class_f1": ("rate", if_valid(f"IF({both}=0,{NA},2*[@class_correct]/({both}))")),
        # The totals look at their own cells alone, so that one edit adds up one row and one column.
        "actual_totals": ("count", 'IF([@bad_counts]>0,"",SUM([@counts]))'),
        "predicted_totals": ("count", 'IF(ISERROR(SUM([|counts])),"",SUM([|counts]))'),
    }
    sheet.across(1, first, [plan.text["names"][key] for key in (*columns, "status")], "header_figure")
    for column, (key, (style, formula)) in enumerate(columns.items(), first):
        sheet.down(2, column, getattr(plan.metrics, key), style, formula, key=key)
    figures = sheet.area(2, first, plan.size + 1, first + len(columns) - 1)
    sheet.rules.append(Rule(figures, f"[@class_f1]={NA}", "faint"))
    _notes(sheet, plan, figures.right + 1)


def _notes(sheet: Sheet, plan: Plan, column: int) -> None:
    words, metrics = plan.text["matrix"], plan.metrics
    cases = {  # the first that holds is shown
        "note_moved": ("[@moved]>0", False),
        "note_name": ("[@bad_name]>0", False),
        "note_count": ("[@bad_counts]>0", False),
        "note_spare": ('[@name]=""', np.equal(plan.names, "")),
        "": ("[ready]=0", not metrics.total),
        "note_unused": ("[@actual_totals]+[@predicted_totals]=0", ~metrics.in_use),
        "note_never": ("[@predicted_totals]=0", metrics.predicted_totals == 0),
        "note_absent": ("[@actual_totals]=0", metrics.actual_totals == 0),
    }
    formula, values = '""', np.full(plan.size, "")
    for key, (condition, holds) in reversed(cases.items()):
        note = say(words[key], cell="[@bad_at]") if key else '""'
        formula, values = f"IF({condition},{note},{formula})", np.where(holds, words.get(key, ""), values)
    notes = sheet.down(2, column, values, "note", formula, key="note")
    blocking = f'AND([input_problems]>0,[@note]<>"",[@note]<>{say(words["note_spare"])})'
    sheet.rules.append(Rule(notes, blocking, "problem"))


def _summary(sheet: Sheet, plan: Plan, row: int) -> int:
    """Gives the last row. Text starts in column B, so that the frozen column's line cuts through none."""
    words, text = plan.text["matrix"], plan.text
    empty = words["empty_log" if plan.log_rows else "empty"]
    formula = if_valid(f"IF([total]=0,{say(empty)},{say(words['valid'])})", checks.message(plan))
    value = words["valid"] if plan.metrics.total else empty
    sheet.cell(row, 1, text["names"]["status"], "status")
    status.add(sheet, text, row, value, "status", formula, first=2, key="status")

    withheld, means = say(words["withheld"]), "[macro_recall]+[macro_precision]"
    formulas = {
        "accuracy": "[correct]/[total]",
        "macro_recall": "AVERAGE([class_recall])",
        "macro_precision": "AVERAGE([class_precision])",
        "macro_f1": "AVERAGE([class_f1])",
        "macro_f1_of_means": f"IF({means}=0,0,2*[macro_recall]*[macro_precision]/({means}))",
    }
    last = sheet.column_at(110)
    for key in ("total", *HEADLINE):
        row += 1
        formula = if_counted(formulas[key], withheld) if key in formulas else if_valid("SUM([actual_totals])", withheld)
        style = "summary_rate" if key in formulas else "summary_count"
        sheet.cell(row, 1, text["names"][key], "label")
        sheet.cell(row, 2, getattr(plan.metrics, key), style, formula, key=key, to=3)
        sheet.cell(row, 4, text["meanings"][key], "meaning", to=max(last, 5))
        sheet.fit(row, sheet.width(4, max(last, 5)) - 1, *text["meanings"].values(), scale=0.9)
    row += 1
    for term, line in words["help"]:
        row += 1
        sheet.cell(row, 1, term, "help_term")
        sheet.paragraph(row, line, "help", first=2)
    return row

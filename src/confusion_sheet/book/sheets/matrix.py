"""The first sheet: the matrix at A1, the figures of each class beside it and the summary below."""

from math import ceil

import numpy as np

from ... import limits
from ...core.stamps import NOT_AVERAGED
from ...figures.spelling import NA, say
from ...figures.table import HEADLINE, PER_CLASS
from ...text import Text
from ..article import STYLES
from ..draft import Draft, Page, Rule, SparseCounts, Validation, padded
from ..expressions import bad_counts, if_valid
from ..tab import Tab
from ..workings import checks
from . import grid, status

_EVERY_CELL = 100  # above this many classes, zeros are left blank and columns carry the style
_NAME_ABOVE = 'IF([@slot]=1,"?",INDEX([name],[@slot]-1))'
# Characters and rows on a landscape page before the type gets too small to read.
_PAGE_WIDTH, _PAGE_ROWS = (320, 64)


def build(tab: Tab) -> Draft:
    sheet, size = tab.draft("matrix"), tab.size
    largest = f"{tab.metrics.cells.values.max(initial=0):,}"
    grid.set_columns(sheet, tab, len(largest), "input_column" if size > _EVERY_CELL else "")

    grid.add_header(sheet, tab, 1, key="header")
    _names(sheet, tab)
    _counts(sheet, tab)
    _class_figures(sheet, tab)
    last = sheet.scope["note"].right
    message = checks.add(sheet, tab, last + 1)
    end = _summary(sheet, tab, size + 3, message)
    sheet.frozen = sheet.cursor = (2, 2)
    sheet.page = Page(landscape=True, tall=1, area=sheet.area(1, 1, end, last))
    if size > limits.SHARES_CLASSES:
        # The names repeat on every page, and would bring slices of the summary along. The report
        # has its figures.
        table = sheet.area(1, 1, size + 1, last)
        wide = ceil(sheet.width(1, table.right) / _PAGE_WIDTH)
        tall = ceil(size / _PAGE_ROWS)
        sheet.page = Page(
            landscape=True, wide=wide, tall=tall, area=table, repeat_row=1, repeat_names=True
        )
    return sheet


def _words(tab: Tab) -> Text:
    words: Text = tab.text["matrix"] | tab.feed.wording(tab)
    return words


def _names(sheet: Draft, tab: Tab) -> None:
    words = tab.text["matrix"]
    if tab.feed.name_formula:
        names = sheet.down(2, 1, tab.names, "row_header", tab.feed.name_formula, key="class_names")
        grid.hide_unnamed(sheet, names)
    else:
        names = sheet.down(
            2, 1, [name or None for name in tab.names], "input_name", key="class_names"
        )
    grid.fit_names(sheet, tab, 2)
    # Both ends are locked cells, which no cut and paste can move.
    sheet.area(1, 1, tab.size + 2, 1, "name_column")
    limit = str(limits.NAME_LENGTH)
    sheet.validations.append(
        Validation(names, "textLength", limit, words["name_title"], words["name_error"])
    )
    sheet.rules.append(Rule(names, f"[@note]={say(words['note_name'])}", "problem"))


def _counts(sheet: Draft, tab: Tab) -> None:
    size = tab.size
    words = tab.text["matrix"]
    metrics = tab.metrics
    counts = sheet.area(2, 2, size + 1, size + 1, "counts")
    sheet.area(2, 2, size + 1, 2, "first_counts")
    kind = "input" if tab.feed.typed else "tally"

    if size > _EVERY_CELL:
        sheet.counts = SparseCounts(metrics.cells, size, "input_column", "input_diagonal")
    else:
        # An empty template and spare slots stay blank, ready to type in.
        shown = len(tab.matrix.class_names) if metrics.total else 0
        if not tab.feed.typed:
            shown = size
        for i, row in enumerate(metrics.counts.tolist()):
            entries = [count if max(i, j) < shown else None for j, count in enumerate(row)]
            sheet.across(i + 2, 2, entries, kind, tab.feed.count_formula(tab, i))
            sheet.restyled[i + 2, i + 2] = f"{kind}_diagonal"

    if tab.feed.typed:
        limit = str(limits.TOTAL - 1)
        sheet.validations.append(
            Validation(counts, "whole", limit, words["count_title"], words["count_error"])
        )
    bad = bad_counts("[.counts]", "[@key]", "[|header]")
    sheet.rules.append(Rule(counts, f"ISERROR([.counts])+{bad}>0", "problem"))
    if size <= _EVERY_CELL:
        sheet.rules.append(Rule(counts, 'OR([@key]="",[|header]="")', "unseen"))
    # The number format shows a count that was pasted as a date for what it is counted as.
    grid.add_heat_map(sheet, counts, "[.counts]", "N([@actual_totals])", "#,##0")
    if not tab.feed.typed:
        sheet.rules.append(Rule(counts, "TRUE", "nothing"))
        return
    sheet.rules.append(Rule(counts, grid.on_diagonal(counts), "diagonal", "#,##0"))
    if size > _EVERY_CELL:
        sheet.rules.append(Rule(counts, "TRUE", "input"))


def _class_figures(sheet: Draft, tab: Tab) -> None:
    article = STYLES[tab.options.formulas]._asdict()
    first = tab.size + 2
    columns = {"class_correct": ("count", if_valid(f"SUM({article['correct']})"))}
    for figure in PER_CLASS[1:]:
        columns[figure.key] = figure.style, if_valid(tab.formula(figure.key).format(**article))
    # The totals look at their own cells alone, so that one edit adds up one row and one column.
    columns["actual_totals"] = "count", 'IF([@bad_counts]>0,"",SUM([@counts]))'
    columns["predicted_totals"] = "count", 'IF(ISERROR(SUM([|counts])),"",SUM([|counts]))'
    total = max(12, len(f"{tab.metrics.total:,}") + 2)
    widths = {"class_correct": total - 3, "class_precision": 10}
    widths |= dict.fromkeys(("actual_totals", "predicted_totals"), total)
    sheet.set_widths(*(widths.get(key, 9) for key in columns), 38, first=first)
    sheet.across(1, first, [tab.text["names"][key] for key in columns], "header_figure")
    for column, (key, (style, formula)) in enumerate(columns.items(), first):
        sheet.down(2, column, getattr(tab.metrics, key), style, formula, key=key)
    figures = sheet.area(2, first, tab.size + 1, first + len(columns) - 1)
    sheet.rules.append(Rule(figures, '[@name]=""', "unseen"))
    grid.word_undefined(sheet, tab, figures)
    sheet.rules.append(Rule(figures, f"[@class_f1]={NA}", "nothing"))
    _notes(sheet, tab, figures.right + 1)


def _left_out(sheet: Draft, tab: Tab, row: int) -> None:
    """Classes are named here, so that the choice stays with them if their rows change."""
    words = tab.text["matrix"]
    cells = checks.left_out_cells(tab).cells
    sheet.cell(row, 1, tab.text["names"]["left_out"], "label")
    names = [name or None for name in padded(tab.options.not_averaged, cells)]
    area = sheet.across(row, 2, names, "input_tick")
    sheet.area(row, 1, row, area.right + 1, "left_out_row")
    sheet.cell(row, sheet.scope["stamp"].left, NOT_AVERAGED, "working")
    sheet.validations.append(
        Validation(area, "list", "[class_names]", tab.text["log"]["title"], words["choose_class"])
    )
    sheet.rules.append(Rule(area, "INDEX([not_averaged_unknown],COLUMN()-1)>0", "problem"))


def _notes(sheet: Draft, tab: Tab, column: int) -> None:
    words, metrics = _words(tab), tab.metrics
    unnamed = np.equal(tab.names, "")
    cases = {  # the first that holds is shown
        "note_moved": ("[@moved]>0", False),
        "note_name": ("[@bad_name]>0", False),
        "note_count": ("[@bad_counts]>0", False),
        "note_spare": (f'AND([@name]="",{_NAME_ABOVE}<>"")', unnamed & (unnamed.cumsum() == 1)),
        "no_note": ('[@name]=""', unnamed),
        "note_left_out": ("[@left_out]=1", metrics.left_out),
        "not_ready": ("[ready]=0", not metrics.total),
        "note_unused": ("[@actual_totals]+[@predicted_totals]=0", ~metrics.in_use),
        "note_never": ("[@predicted_totals]=0", metrics.predicted_totals == 0),
        "note_absent": ("[@actual_totals]=0", metrics.actual_totals == 0),
    }
    formula, values = '""', np.full(tab.size, "")
    for key, (condition, holds) in reversed(cases.items()):
        note = say(words[key], cell="[@bad_at]") if key in words else '""'
        formula = f"IF({condition},{note},{formula})"
        values = np.where(holds, words.get(key, ""), values)
    notes = sheet.down(2, column, values, "note", formula, key="note")
    blocking = "[@problems]+[@moved]>0"
    sheet.rules.append(Rule(notes, blocking, "problem"))


def _summary(sheet: Draft, tab: Tab, row: int, message: str) -> int:
    """Gives the last row.

    Text starts in column B, so that the frozen column's line cuts through none.
    """
    words, text = _words(tab), tab.text
    empty = words["empty"]
    valid, valid_formula = tab.feed.status(tab)
    formula = if_valid(f"IF([total]=0,{say(empty)},{valid_formula})", message)
    value = valid if tab.metrics.total else empty
    sheet.cell(row, 1, text["names"]["status"], "status")
    status.add(sheet, text, row, value, "status", formula, first=2, key="status")

    withheld = say(words["withheld"])
    lines = {"total": ("count", if_valid("SUM([actual_totals])", withheld))}
    lines |= {
        each.key: (each.style, if_valid(tab.formula(each.key), withheld)) for each in HEADLINE
    }
    last = sheet.column_at(110)
    for key, (style, formula) in lines.items():
        row += 1
        sheet.cell(row, 1, text["names"][key], "label")
        sheet.cell(row, 2, getattr(tab.metrics, key), f"summary_{style}", formula, key=key, to=3)
        sheet.cell(row, 4, text["meanings"][key], "meaning", to=max(last, 5))
        sheet.fit(row, sheet.width(4, max(last, 5)) - 1, *text["meanings"].values(), scale=0.9)
    grid.word_undefined(sheet, tab, sheet.area(row - len(lines) + 1, 2, row, 2))
    lines_of_help = [*words["help"], words["help_names"]]
    if not tab.feed.left_out_formula:
        row += 1
        _left_out(sheet, tab, row)
        lines_of_help.append(words["help_left_out"])
    row = tab.feed.add_entries(sheet, tab, row + 1)
    for term, line in lines_of_help:
        row += 1
        sheet.cell(row, 1, term, "help_term")
        sheet.paragraph(row, line, "help", first=2)
    return row

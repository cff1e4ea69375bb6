"""The log: one row per item, which the matrix counts. Names are matched exactly, then counted as numbers."""

from ..labels import display_width, match_key
from ..stamp import LOG_HEADER
from . import checks
from .expressions import if_valid, say, without_stray_spaces
from .layout import LAST_ROW
from .model import Columns, Page, Rule, Sheet, Validation
from .plan import Plan
from .workings import Facts, Table

_ID, _ACTUAL, _PREDICTED, _RESULT, _NOTE = range(2, 7)
_CODE = 1000  # a pair's code is actual * _CODE + predicted
_UNFINISHED, _UNKNOWN = -1, -2


def tally(plan: Plan, row: int) -> str:
    """The formula along one row of the matrix."""
    return f"INDEX([pair_count],{row * plan.size + 1}+[#])"


def pairs(plan: Plan) -> Table:
    """FREQUENCY counts every pair in one pass over the log. A COUNTIF for each takes seconds at 50 classes."""
    slots, counts = range(1, plan.size + 1), plan.metrics.counts.ravel().tolist()
    codes = [actual * _CODE + predicted for actual in slots for predicted in slots]
    return {
        "pair_code": ([0, *codes], ""),  # 0 takes the rows that are not counted
        "pair_count": ([plan.log_rows - plan.metrics.total, *counts], "{{FREQUENCY([log_code],[pair_code])}}"),
    }


def _entries(plan: Plan) -> list[tuple[int, int, int]]:
    """The two class numbers and the code of each row."""
    slots = {match_key(name): slot for slot, name in enumerate(plan.matrix.class_names, 1)}
    entries = []
    for row in plan.log:
        actual, predicted = (slots.get(match_key(label), 0) for label in row[:2])
        code = actual * _CODE + predicted if actual and predicted else _UNFINISHED if row.unfinished else 0
        entries.append((actual, predicted, code))
    return entries + [(0, 0, 0)] * (plan.log_rows - len(entries))


def build(plan: Plan) -> Sheet:
    sheet, words, names = plan.sheet("log"), plan.text["log"], plan.text["names"]
    top, bottom = LOG_HEADER + 1, LOG_HEADER + plan.log_rows
    width = min(max(display_width(plan.longest_name) + 5, 20), 48)
    sheet.set_widths(1, 20)
    # Open all the way down, so that a long paste lands and is flagged instead of being refused.
    sheet.columns.append(Columns(_ACTUAL, _PREDICTED, width, "open_text"))
    sheet.set_widths(16, 40, first=_RESULT)

    sheet.paragraph(1, words["intro"], "help")
    _status(sheet, plan, 2)
    headings = [words["id"], names["actual"], names["predicted"], words["result"], names["note"]]
    sheet.across(LOG_HEADER, _ID, headings, "corner")
    sheet.heights[LOG_HEADER] = 22
    for column, field in (_ID, "id"), (_ACTUAL, "actual"), (_PREDICTED, "predicted"), (_NOTE, "note"):
        values = [getattr(row, field) or None for row in plan.log] + [None] * (plan.log_rows - len(plan.log))
        sheet.down(top, column, values, "input_text", key=f"log_{field}")
    _marks(sheet, plan, top)
    sheet.cell(bottom + 1, _RESULT, words["end"], "note", to=_NOTE)

    # Entries are read through ranges that start in the locked margin, which no cut and paste can move.
    sheet.area(top, 1, bottom, _PREDICTED, "log_entry")
    sheet.area(top, 1, bottom, _ID, "log_start")
    sheet.area(LOG_HEADER, 1, bottom + 1, 1, "log_span")
    below = sheet.area(bottom + 1, _ACTUAL, LAST_ROW, _PREDICTED, "below_log")
    sheet.rules.append(Rule(below, "NOT(ISBLANK([.below_log]))", "problem"))
    entries = sheet.area(top, _ACTUAL, bottom, _PREDICTED)
    sheet.validations.append(Validation(entries, "list", "class_names", words["title"], words["error"]))
    sheet.filter = sheet.area(LOG_HEADER, _ID, bottom, _NOTE)
    sheet.frozen, sheet.cursor = (top, 1), (min(top + len(plan.log), bottom), _ACTUAL)
    sheet.page = Page(area=sheet.area(1, 1, bottom, _NOTE), repeat_row=LOG_HEADER)
    return sheet


def _status(sheet: Sheet, plan: Plan, row: int) -> None:
    words, metrics = plan.text["log"], plan.metrics
    codes = [code for *_, code in _entries(plan)]
    waiting = ""
    if _UNFINISHED in codes:
        waiting = words["status_unfinished"].format(count=codes.count(_UNFINISHED), row=_first(codes))
    wrong = metrics.total - metrics.correct
    value = words["status"].format(total=metrics.total, correct=metrics.correct, wrong=wrong, unfinished=waiting)

    waiting = say(words["status_unfinished"], count="[unfinished]", row="[first_unfinished]")
    parts = {"total": "[total]", "correct": "[correct]", "wrong": "([total]-[correct])"}
    formula = if_valid(say(words["status"], **parts, unfinished=f'IF([unfinished]>0,{waiting},"")'), "[status]")
    checks.add_status(sheet, plan, row, value, "status", formula)


def _first(codes: list[int]) -> int:
    return codes.index(_UNFINISHED) + LOG_HEADER + 1 if _UNFINISHED in codes else 0


def _marks(sheet: Sheet, plan: Plan, top: int) -> None:
    words = plan.text["log"]
    values = [
        words["unfinished" if code < 0 else "right" if actual == predicted else "wrong"] if code else ""
        for actual, predicted, code in _entries(plan)
    ]
    right, wrong, unfinished, unknown = (say(words[key]) for key in ("right", "wrong", "unfinished", "unknown"))
    formula = (
        f'IF([@log_code]=0,"",IF([@log_code]={_UNKNOWN},{unknown},'
        f"IF([@log_code]={_UNFINISHED},{unfinished},IF([@log_row]=[@log_column],{right},{wrong}))))"
    )
    marks = sheet.down(top, _RESULT, values, "mark", formula, key="log_result")
    for mark, look in (right, "right_2"), (wrong, "wrong_1"), (unfinished, "waiting"), (unknown, "problem"):
        sheet.rules.append(Rule(marks, f"[@log_result]={mark}", look))


def columns(plan: Plan) -> Table:
    def slot(column: int) -> str:
        # Without CONCATENATE, Gnumeric takes the entry for an array of one.
        key = "CONCATENATE(" + without_stray_spaces(f"INDEX([@log_entry],1,{column})") + ")"
        # Adding 1 and taking it off again gives -1 when no name matches.
        return f'{{IFERROR(IF({key}="",0,SUMPRODUCT(EXACT({key},[key])*([slot]+1))-1),-1)}}'

    both = "[@log_row],[@log_column]"
    started = f"MAX({both})+COUNTA([@log_start])>0"
    code = (
        f"IF(MIN({both})<0,{_UNKNOWN},IF(MIN({both})>0,[@log_row]*{_CODE}+[@log_column],IF({started},{_UNFINISHED},0)))"
    )
    actual, predicted, codes = zip(*_entries(plan), strict=True)
    return {"log_row": (actual, slot(_ACTUAL)), "log_column": (predicted, slot(_PREDICTED)), "log_code": (codes, code)}


def facts(plan: Plan) -> Facts:
    codes = [code for *_, code in _entries(plan)]

    def first(key: str, code: int) -> str:
        return f"IF([{key}]=0,0,MATCH({code},[log_code],0)+{LOG_HEADER})"

    typed_over = 'IF(SUM([problems])>0,0,SUM([actual_totals])<>COUNTIF([log_code],">0"))'
    return {
        "unfinished": (codes.count(_UNFINISHED), f"COUNTIF([log_code],{_UNFINISHED})"),
        "first_unfinished": (_first(codes), first("unfinished", _UNFINISHED)),
        "unknown": (0, f"COUNTIF([log_code],{_UNKNOWN})"),
        "first_unknown": (0, first("unknown", _UNKNOWN)),
        "overflow": (0, "COUNTA([below_log])"),
        # After unlocking, someone may insert a row, which has no workings, or type over the matrix.
        "layout_moved": (0, f"1*OR(ROWS([log_span])<>{plan.log_rows + 2},{typed_over})"),
    }

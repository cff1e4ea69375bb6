"""How a matrix tab checks its own entries. Pasting gets past validation, and SUM ignores text."""

from ... import limits
from ...core.labels import match_key
from ...core.marks import END, Mark
from ...core.metrics import TOTALS_FROM
from ..expressions import bad_counts, first_of, if_valid, say, without_stray_spaces
from ..plan import Plan
from ..sheet import Sheet
from . import steps, tally
from .steps import Facts, Table

_PAST_COLUMNS = 20_000  # more than any column's number


def add(sheet: Sheet, plan: Plan, column: int) -> None:
    """The mark and the checks, in hidden columns. They adjoin the table, so that a sort takes them along and shows."""
    labels, size = plan.text["workings"]["labels"], plan.size
    mark = Mark("tally" if plan.log_rows else "matrix", size, column)
    sheet.cell(1, column, str(mark), "working", key="mark")
    sheet.down(2, column, range(1, size + 1), "working", key="slot")
    sheet.cell(size + 3, column, END, "working", key="end")
    sheet.area(size + 2, 1, size + 2, size + 1, "under_counts")

    columns, facts = _columns(plan), _facts(plan, mark)
    if plan.log_rows:
        sheet.area(1, column + len(columns) + 1, size, column + len(columns) + 1, "joined_above")
        columns, facts = columns | tally.matrix_columns(plan), facts | tally.matrix_facts(plan)
    elif _looks_for_totals(plan):
        columns, facts = columns | _totals_columns(plan), facts | _totals_facts(plan)
    steps.add_table(sheet, labels, 1, column + 1, columns)
    steps.add_facts(sheet, labels, size + 4, column, facts)
    steps.hide_columns(sheet, column, len(columns) + 1)


def _columns(plan: Plan) -> Table:
    size, zeros = plan.size, [0] * plan.size
    typed = "INDEX([name_column],[@slot]+1)"
    # EXACT, because COUNTIF ignores case and reads * or <= in a name as a pattern.
    repeated = "IFERROR(SUMPRODUCT(1*EXACT([@key],[key])),1)>1"
    bad = bad_counts("[@counts]", "[@key]", "[header]")
    first_bad = f"{_PAST_COLUMNS}-SUMPRODUCT(MAX(({bad}+ISERROR([@counts]))*({_PAST_COLUMNS}-COLUMN([@counts]))))"
    # Cutting and pasting a count rewrites these references just as it does those of the real formulas.
    # And someone who unlocks the sheet may type other names over row 1.
    moved = (
        "OR(ROW([@first_counts])<>[@slot]+1,COLUMN([@first_counts])<>2,"
        f"COLUMNS([@counts])<>{size},ROWS([|counts])<>{size},NOT(EXACT([|header],[@name])))"
    )
    return {
        "name": (plan.names, f'IF([@key]="","",{typed}&"")'),
        "key": ([match_key(name) for name in plan.names], f'IFERROR({without_stray_spaces(typed)},"")'),
        "bad_name": (zeros, f'IF([@key]="",1*ISERROR({typed}),1*OR(LEN([@key])>{limits.NAME_LENGTH},{repeated}))'),
        "moved": (zeros, f"IFERROR(1*{moved},1)"),
        "bad_counts": (zeros, f"IFERROR(SUMPRODUCT({bad})+ISERROR(SUM([@counts])),1)"),
        "bad_at": ([""] * size, f'IF([@bad_counts]>0,IFERROR(ADDRESS([@slot]+1,{first_bad},4),""),"")'),
        "problems": (zeros, "[@bad_name]+[@bad_counts]"),
    }


def _facts(plan: Plan, mark: Mark) -> Facts:
    reshaped = f"OR(ROW([end])<>{plan.size + 3},COLUMN([mark])<>{mark.column},COUNTA([under_counts])>0)"
    problems = "SUM([problems])+MAX([moved])+(SUM([actual_totals])>=10^15)"
    if plan.log_rows:
        problems += "+[feed_problems]"
    elif _looks_for_totals(plan):
        problems += "+([totals_slot]>0)"
    return {
        "reshaped": (0, f"IFERROR(1*{reshaped},1)"),
        "input_problems": (0, f"IF([reshaped]>0,1,{problems})"),
        "first_problem": (0, f"IF(SUM([problems])=0,0,{first_of('[problems]>0', '[slot]')})"),
        "ready": (int(plan.metrics.total > 0), "IF([input_problems]>0,0,1*([total]>0))"),
        "correct": (plan.metrics.correct, if_valid("SUM([class_correct])")),
    }


def _looks_for_totals(plan: Plan) -> bool:
    """Counts that were written in the shape of totals have been vouched for."""
    return plan.metrics.totals_class is None


def _totals_columns(plan: Plan) -> Table:
    """Twin of Metrics.totals_class: a row of totals holds half of every column, and likewise a column."""
    by_row, by_column = plan.metrics.totals_suspects
    row_part, column_part = "SUM(INDEX([|counts],[row_suspect]))", "SUM(INDEX([@counts],1,[column_suspect]))"
    return {
        "row_misfit": (by_row.misfits, f"IF([row_suspect]=0,1,1*(2*{row_part}<>[@predicted_totals]))"),
        "column_misfit": (by_column.misfits, f"IF([column_suspect]=0,1,1*(2*{column_part}<>[@actual_totals]))"),
    }


def _totals_facts(plan: Plan) -> Facts:
    def suspect(totals: str) -> str:
        half = f'AND(2*MAX({totals})=SUM({totals}),SUM({totals})>={TOTALS_FROM},COUNTIF({totals},">0")>2)'
        return f"IF(SUM([problems])+MAX([moved])+[reshaped]>0,0,IF({half},MATCH(MAX({totals}),{totals},0),0))"

    by_row, by_column = plan.metrics.totals_suspects
    return {
        "row_suspect": (by_row.slot, suspect("[actual_totals]")),
        "column_suspect": (by_column.slot, suspect("[predicted_totals]")),
        "totals_slot": (0, "IF(SUM([row_misfit])=0,[row_suspect],IF(SUM([column_misfit])=0,[column_suspect],0))"),
    }


def message(plan: Plan) -> str:
    """How many entries are invalid, and where the first is."""
    words, first = plan.text["matrix"], "[first_problem]"
    name = say(words["bad_name"], cell=f'"A"&({first}+1)')
    count = say(words["bad_count"], cell=f"INDEX([bad_at],{first})")
    causes = {
        "[reshaped]": say(words["reshaped"]),
        "MAX([moved])": say(words["moved"]),
        first: f"IF(INDEX([bad_name],{first})>0,{name},{count})",
    }
    if plan.log_rows:
        causes["[feed_problems]"] = "[feed_message]"
    elif _looks_for_totals(plan):
        causes["[totals_slot]"] = say(words["totals"], name="INDEX([name],[totals_slot])")
    cause = say(words["too_large"])
    for number, wording in reversed(causes.items()):
        cause = f"IF({number}>0,{wording},{cause})"
    return say(words["problems"], count="[input_problems]", first=cause)

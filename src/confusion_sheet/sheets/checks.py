"""How the sheet checks its own entries. Pasting gets past validation, and SUM ignores text."""

from .. import limits
from ..labels import match_key
from .expressions import bad_counts, say, without_stray_spaces
from .model import Rule, Sheet
from .plan import Plan
from .workings import Facts, Table


def columns(plan: Plan) -> Table:
    size, zeros = plan.size, [0] * plan.size
    typed = "INDEX([name_column],[@slot]+1)"
    # EXACT, because COUNTIF ignores case and reads * or <= in a name as a pattern.
    repeated = "SUMPRODUCT(1*EXACT([@key],[key]))>1"
    bad = bad_counts("[@counts]", "[@key]", "[header]")
    # Cutting and pasting a count rewrites these references just as it does those of the real formulas.
    # And someone who unlocks the sheet may type other names over row 1.
    moved = (
        "OR(ROW([@first_counts])<>[@slot]+1,COLUMN([@first_counts])<>2,"
        f"COLUMNS([@counts])<>{size},ROWS([|counts])<>{size},NOT(EXACT([|header],[@name])))"
    )
    return {
        "name": (plan.names, f'IF([@key]="","",{typed}&"")'),
        "slot": (range(1, size + 1), ""),
        "key": ([match_key(name) for name in plan.names], f'IFERROR({without_stray_spaces(typed)},"")'),
        "bad_name": (zeros, f'{{IF([@key]="",1*ISERROR({typed}),1*OR(LEN([@key])>{limits.NAME_LENGTH},{repeated}))}}'),
        "moved": (zeros, f"IFERROR(1*{moved},1)"),
        "bad_counts": (zeros, f"{{SUM({bad})}}"),
        "bad_at": ([""] * size, f'{{IF([@bad_counts]>0,IFERROR(ADDRESS([@slot]+1,MATCH(1,{bad},0)+1,4),""),"")}}'),
        "problems": (zeros, "[@bad_name]+[@bad_counts]"),
    }


def facts(plan: Plan) -> Facts:
    in_log = "+[unknown]+[overflow]+[layout_moved]" if plan.log_rows else ""
    return {
        "input_problems": (0, f"SUM([problems])+MAX([moved])+(SUM([actual_totals])>=10^15){in_log}"),
        "first_problem": (0, "{IF(SUM([problems])=0,0,MATCH(1,1*([problems]>0),0))}"),
        "ready": (int(plan.metrics.total > 0), "IF([input_problems]>0,0,1*([total]>0))"),
    }


def message(plan: Plan) -> str:
    """How many entries are invalid, and where the first is."""
    words, first = plan.text["matrix"], "[first_problem]"
    name = say(words["bad_name"], cell=f'"A"&({first}+1)')
    count = say(words["bad_count"], cell=f"INDEX([bad_at],{first})")
    rest, moved = say(words["too_large"]), "MAX([moved])"
    if plan.log_rows:
        unknown = say(words["unknown"], row="[first_unknown]")
        overflow = say(words["overflow"], row=str(plan.layout["log_actual"].bottom))
        rest, moved = f"IF([unknown]>0,{unknown},{overflow})", f"{moved}+[layout_moved]"
    cause = f"IF({moved}>0,{say(words['moved'])},IF({first}>0,IF(INDEX([bad_name],{first})>0,{name},{count}),{rest}))"
    return say(words["problems"], count="[input_problems]", first=cause)


def add_status(sheet: Sheet, plan: Plan, row: int, value: str, style: str, formula: str, key: str = "") -> None:
    """A line that may come to show `message`: it has room for that, and turns red with it."""
    area = sheet.paragraph(row, value, style, formula, key=key, room_for=longest_message(plan))
    sheet.rules.append(Rule(area, "[input_problems]>0", "problem"))


def longest_message(plan: Plan) -> str:
    words = plan.text["matrix"]
    return str(words["problems"] + max(words["moved"], words["bad_count"], words["overflow"], key=len))

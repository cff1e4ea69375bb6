"""How a matrix tab checks its own entries. Pasting gets past validation, and SUM ignores text."""

from ... import limits
from ...core.labels import match_key
from ...core.stamps import END, Stamp
from ...figures.metrics import BESIDE_MATRIX
from ...figures.spelling import first_of, say
from ..draft import Draft
from ..expressions import bad_counts, if_valid, without_stray_spaces
from ..feeds.feed import Checks
from ..tab import Tab
from .chosen import Chosen
from .facts import FactColumns, Facts, Labels, add_facts, add_table, hide_columns
from .sentences import UNSEEN

_LEFT_OUT_CELLS = 3
_PAST_COLUMNS = 20_000  # more than any column's number


def add(sheet: Draft, tab: Tab, column: int) -> str:
    """Adds the stamp and the checks in hidden columns, and gives the message about what they find.

    They adjoin the table, so that a sort takes them along and shows.
    """
    labels = Labels(tab.text)
    size = tab.size
    stamp = Stamp(tab.feed.kind, size, column)
    tab.stamp = str(stamp)
    sheet.cell(1, column, tab.stamp, "working", key="stamp")
    sheet.down(2, column, range(1, size + 1), "working", key="slot")
    sheet.cell(size + 3, column, END, "working", key="end")
    sheet.area(size + 2, 1, size + 2, size + 1, "under_counts")

    columns = _columns(tab)
    facts: Facts = {"feed": (tab.feed.kind, "")}
    further = tab.feed.checks(sheet, tab, column + len(columns) + 1)
    columns |= further.columns
    class_statistics, statistics = _statistics(tab)
    columns |= class_statistics
    typed: Facts = {}
    if not tab.feed.left_out_formula:
        chosen = left_out_cells(tab)
        columns |= chosen.class_steps(tab.names, "[@key]")
        columns |= chosen.cell_steps("INDEX([left_out_row],1,[#]+1)")
        typed = chosen.facts()
    add_table(sheet, labels, 1, column + 1, columns)
    add_facts(
        sheet,
        labels,
        size + 4,
        column + 1,
        facts | _facts(tab, stamp, further) | further.facts | statistics | typed,
    )
    hide_columns(sheet, column, len(columns) + 1)
    return _message(tab, further)


def _statistics(tab: Tab) -> tuple[FactColumns, Facts]:
    """The ranges of the means, and kappa. They are on the tab for a comparison to fetch."""
    columns: FactColumns = {}
    facts: Facts = {"unseen": (int(tab.metrics.unseen.sum()), f"SUMPRODUCT({UNSEEN})")}
    for key, (calc, shape, section) in tab.metrics.steps.added.items():
        if section == BESIDE_MATRIX and shape == "single":
            facts[key] = float(calc.value), if_valid(calc.formula)
        elif section == BESIDE_MATRIX:
            columns[key] = calc.value, if_valid(calc.formula)
    return columns, facts


def left_out_cells(tab: Tab) -> Chosen:
    names = tab.options.not_averaged
    return Chosen("not_averaged", names, cells=min(tab.size, max(len(names) + 2, _LEFT_OUT_CELLS)))


def _unknown_names(tab: Tab) -> str:
    return "0" if tab.feed.left_out_formula else "SUM([not_averaged_unknown])"


def _columns(tab: Tab) -> FactColumns:
    size, zeros = tab.size, [0] * tab.size
    typed = "INDEX([name_column],[@slot]+1)"
    # EXACT, because COUNTIF ignores case and reads * or <= in a name as a pattern.
    repeated = "IFERROR(SUMPRODUCT(1*EXACT([@key],[key])),1)>1"
    bad = bad_counts("[@counts]", "[@key]", "[header]")
    columns_from_the_right = f"({bad}+ISERROR([@counts]))*({_PAST_COLUMNS}-COLUMN([@counts]))"
    first_bad = f"{_PAST_COLUMNS}-SUMPRODUCT(MAX({columns_from_the_right}))"
    # Cutting and pasting a count rewrites these references just as it does those of the real
    # formulas.
    # And someone who unlocks the sheet may type other names over row 1.
    moved = (
        "OR(ROW([@first_counts])<>[@slot]+1,COLUMN([@first_counts])<>2,"
        f"COLUMNS([@counts])<>{size},ROWS([|counts])<>{size},NOT(EXACT([|header],[@name])))"
    )
    return {
        "name": (tab.names, f'IF([@key]="","",{typed}&"")'),
        "key": (
            [match_key(name) for name in tab.names],
            f'IFERROR({without_stray_spaces(typed)},"")',
        ),
        "bad_name": (
            zeros,
            f'IF([@key]="",1*ISERROR({typed}),1*OR(LEN([@key])>{limits.NAME_LENGTH},{repeated}))',
        ),
        "moved": (zeros, f"IFERROR(1*{moved},1)"),
        "bad_counts": (zeros, f"IFERROR(SUMPRODUCT({bad})+ISERROR(SUM([@counts])),1)"),
        "bad_at": (
            [""] * size,
            f'IF([@bad_counts]>0,IFERROR(ADDRESS([@slot]+1,{first_bad},4),""),"")',
        ),
        "left_out": (
            tab.metrics.left_out.astype(int),
            tab.feed.left_out_formula or "1*([@not_averaged_at]>0)",
        ),
        "averaged": (
            tab.metrics.averaged.astype(int),
            "1*AND([@left_out]=0,SUM([@actual_totals],[@predicted_totals])>0)",
        ),
        "problems": (zeros, "[@bad_name]+[@bad_counts]"),
    }


def _facts(tab: Tab, stamp: Stamp, further: Checks) -> Facts:
    reshaped = (
        f"OR(ROW([end])<>{tab.size + 3},COLUMN([stamp])<>{stamp.column},COUNTA([under_counts])>0)"
    )
    problems = f"SUM([problems])+MAX([moved])+{_unknown_names(tab)}+(SUM([actual_totals])>=10^15)"
    if further.problems:
        problems += f"+{further.problems}"
    return {
        "reshaped": (0, f"IFERROR(1*{reshaped},1)"),
        "input_problems": (0, f"IF([reshaped]>0,1,{problems})"),
        "first_problem": (0, f"IF(SUM([problems])=0,0,{first_of('[problems]>0', '[slot]')})"),
        "ready": (int(tab.metrics.total > 0), "IF([input_problems]>0,0,1*([total]>0))"),
        "correct": (tab.metrics.correct, if_valid("SUM([class_correct])")),
    }


def _message(tab: Tab, further: Checks) -> str:
    """How many entries are invalid, and where the first is."""
    words = tab.text["matrix"]
    first = "[first_problem]"
    name = say(words["bad_name"], cell=f'"A"&({first}+1)')
    count = say(words["bad_count"], cell=f"INDEX([bad_at],{first})")
    causes = {
        "[reshaped]": say(words["reshaped"]),
        "MAX([moved])": say(words["moved"]),
        first: f"IF(INDEX([bad_name],{first})>0,{name},{count})",
    }
    if not tab.feed.left_out_formula:
        unknown = "INDEX([not_averaged_typed],MATCH(1,[not_averaged_unknown],0))"
        causes[_unknown_names(tab)] = say(words["unknown_left_out"], name=unknown)
    causes.update(further.causes)
    cause = say(words["too_large"])
    for number, wording in reversed(causes.items()):
        cause = f"IF({number}>0,{wording},{cause})"
    return say(words["problems"], count="[input_problems]", first=cause)

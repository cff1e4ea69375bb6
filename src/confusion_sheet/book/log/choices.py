"""A log's models and groups: their names, which are shown, and what can be wrong with names."""

from collections import Counter

from ...core.labels import match_key
from ...figures.calc import Calc, given
from ...figures.spelling import first_of, say
from ...model import logs
from ..draft import Draft, Validation
from ..expressions import first_true, without_stray_spaces
from ..sheets.workings import Workings
from ..tab import Tab
from ..workings.facts import FactColumns, Facts
from . import finding
from .data import LogData


def has_models(data: LogData) -> bool:
    return len(data.answer_headings) > 1


def group_names(tab: Tab, data: LogData) -> list[str]:
    return [match_key(name) or tab.text["compare"]["blank"] for name in data.groups]


def add_steps(workings: Workings, tab: Tab, data: LogData) -> None:
    words = tab.text["log"]
    facts: Facts = {}
    causes = []  # each a number that is above 0 after a problem, with its message
    if data.finds_classes:
        finding.add_classes(workings, data)
        causes.append(_twins(workings, tab, "class_of_slot", tab.names, tab.size))
        lost = 'SUMPRODUCT(1*([found_class]<>""))+SUM([further_class_new])'
        causes.append((f"1*({lost}>{tab.size})", say(words["no_room_for_further"])))
    if data.is_wide:
        _add_answers(workings, tab, data)
        first_used = f"IF(SUM([answer_used])=0,1,{first_of('[answer_used]=1', '[answer_number]')})"
        facts["answer_shown"] = 1, first_used
    if has_models(data):
        facts["answer_chosen"] = (
            0,
            _chosen("shown_model", "[answer_name]", "[answer_number]", "[answer_used]"),
        )
        facts["answer_shown"] = 1, f"IF([answer_chosen]>0,[answer_chosen],{first_used})"
        causes.append(("1*([answer_chosen]<0)", say(words["unknown_model"])))
        repeats = "SUMPRODUCT(1*([answer_repeats]>1))"
        causes.append((repeats, say(words["repeated_heading"])))
    if data.group_heading:
        names = group_names(tab, data)
        finding.add_found(workings, "group", names, data.group, data.group_rows)
        workings.table("group_number", {"group_number": (range(1, data.group_rows + 1), "")})
        facts["group_chosen"] = 0, _chosen("shown_group", "[found_group]", "[group_number]", "1")
        facts["group_shown"] = 0, "MAX([group_chosen],0)"
        row = "(MATCH(-1,[log_group_number],0)+ROW([log_corner]))"
        no_room = say(words["no_room_for_groups"], row=row, count=str(data.group_rows))
        causes.append(("1*(MIN([log_group_number])<0)", no_room))
        causes.append(_twins(workings, tab, "found_group", names, data.group_rows))
        causes.append(("1*([group_chosen]<0)", say(words["unknown_group"])))
        if data.finds_classes and not logs.looks_shifted(data.items):
            causes.append((_looks_shifted(), say(words["shifted"])))
    if causes:
        facts["name_problems"] = 0, "+".join(number for number, _ in causes)
        facts["name_message"] = "", first_true(((f"{n}>0", said) for n, said in causes), '""')
        workings.facts(facts)


def _add_answers(workings: Workings, tab: Tab, data: LogData) -> None:
    """A column without a heading goes by its letter."""
    typed = without_stray_spaces("[|log_answer_headings]")
    column = 'SUBSTITUTE(ADDRESS(1,COLUMN([|log_answer_headings]),4),"1","")'
    count = len(data.answer_headings)
    columns: FactColumns = {
        "answer_name": (data.answer_headings, f'IFERROR(IF({typed}="",{column},{typed}),"#")'),
        "answer_number": (range(1, count + 1), ""),
        "answer_used": (data.is_used.astype(int), '1*(COUNTIF([|log_columns],"<>0")>0)'),
        "answer_repeats": ([1] * count, "SUMPRODUCT(1*EXACT([@answer_name],[answer_name]))"),
    }
    workings.table("answer_name", columns)


def _looks_shifted() -> str:
    has_class = '([log_class_key]<>"")'
    alike = f"SUMPRODUCT({has_class}*EXACT([log_group_key],[log_class_key]))"
    most = f"{logs.SHIFTED_SHARE}*SUMPRODUCT(1*{has_class})"
    return f"1*({alike}>MAX({most},{logs.SHIFTED_ROWS}))"


def _chosen(cell: str, names: str, numbers: str, is_allowed: str) -> str:
    """The number of the name in a yellow cell: 0 for a blank, and -1 for any other."""
    typed = finding.group_key(f"INDEX([{cell}_column],2)")
    number = f"SUMPRODUCT(MAX(EXACT({typed},{names})*{is_allowed}*({numbers}+1)))-1"
    return f'IFERROR(IF({typed}="",0,{number}),-1)'


def _twins(workings: Workings, tab: Tab, key: str, names: list[str], slots: int) -> tuple[str, str]:
    """Names that differ only by letter case, beyond those that the workbook was made with."""
    spellings = Counter(map(str.lower, names))
    others = [spellings[name.lower()] - 1 if name else 0 for name in names]
    others += [0] * (slots - len(others))
    formula = f'IF([@{key}]="",0,SUMPRODUCT(1*(LOWER([{key}])=LOWER([@{key}])))-1)'
    workings.table(f"{key}_twins", {f"{key}_twins": (others, formula)})
    name = f"INDEX([{key}],MATCH(MAX([{key}_twins]),[{key}_twins],0))"
    return f"1*(SUM([{key}_twins])>{sum(others)})", say(tab.text["log"]["twins"], name=name)


def add_cells(sheet: Draft, tab: Tab, data: LogData, column: int) -> None:
    """The yellow cells beside the report."""
    words = tab.text["log"]
    choices = {"shown_model": "answer_name"} if has_models(data) else {}
    choices |= {"shown_group": "found_group"} if data.group_heading else {}
    if choices:
        sheet.set_widths(34, first=column)
    for row, (key, names) in zip((3, 6), choices.items(), strict=False):
        sheet.cell(row, column, words[key], "line_left")
        area = sheet.cell(row + 1, column, None, "input_line", key=key)
        sheet.area(row, column, row + 2, column, f"{key}_column")
        sheet.validations.append(
            Validation(area, "list", f"[{names}]", words["title_choice"], words["choose"])
        )


def shown_model(tab: Tab, data: LogData) -> list[Calc]:
    """For the line under a title."""
    if not has_models(data):
        return []
    wording = tab.text["byline"]["model"]
    formula = say(wording, text="INDEX([answer_name],[answer_shown])")
    return [given(formula, wording.format(text=data.answer_headings[0]))]


def shown_group(tab: Tab, data: LogData) -> list[Calc]:
    if not data.group_heading:
        return []
    formula = say(tab.text["byline"]["group"], text="INDEX([found_group],[group_shown])")
    return [given(f'IF([group_shown]=0,"",{formula})', "")]

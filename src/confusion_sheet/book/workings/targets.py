"""Twin of decisions.verdict: a row for each figure that can have a target."""

from ...core.decisions import LOWER_IS_BETTER, MET, NOT_MET, TARGETS, TOO_FEW, TWO_WAY
from ...core.findings import TARGET_VERDICTS
from .. import figures
from ..expressions import NA, exact_percent, if_valid, interval, percent, say, score
from ..sheets.workings import Workings
from ..tab import Tab
from .steps import Facts, Steps

BAD_TARGET, NO_POSITIVE = -1, -2


def verdict_word(tab: Tab, verdict: str) -> str:
    words = (say(tab.text["targets"][TARGET_VERDICTS[each]]) for each in (NOT_MET, TOO_FEW, MET))
    return f"CHOOSE({verdict}+2,{','.join(words)})"


def add(workings: Workings, tab: Tab) -> None:
    workings.table("targets", _steps(tab))
    scope, sheet = tab.scope, workings.sheet
    for row, figure in enumerate(figures.TARGETED, scope["verdict"].top):
        first = scope["verdict"].right + 2  # after the sentence
        for column, key in enumerate((figure.key, *figure.ends), first):
            sheet.cell(row, column, getattr(tab.metrics, key), "working", f"[{key}]")
        sheet.area(row, scope["verdict"].left, row, scope["verdict"].left, figure.verdict)
    top = scope["verdict"].top
    sheet.across(
        top - 1,
        first,
        [workings.labels[key] for key in ("judged", "judged_low", "judged_high")],
        "working_header",
    )
    sheet.area(top, first, top + len(TARGETS) - 1, first + 2, "judged")
    workings.facts(_facts(tab), "target_facts")


def _steps(tab: Tab) -> Steps:
    words, given = tab.text["targets"], dict(tab.options.targets)
    cell, target = "INDEX([target_column],[#]+1)", "[@target]"
    usable = f"IF([@needs_positive]>[marked],{NO_POSITIVE},{cell})"
    checked = (
        f"IF(ISNUMBER({cell}),IF(AND({cell}>=0,{cell}<=1,{cell}*[@lower_better]<1),{usable},"
        f"{BAD_TARGET}),{BAD_TARGET})"
    )

    value, low, high = "[@judged:1]", "[@judged:2]", "[@judged:3]"
    higher = (
        f"IF(ROUND({low},12)>={target},{MET},IF(ROUND({high},12)<{target},{NOT_MET},{TOO_FEW}))"
    )
    lower = f"IF(ROUND({high},12)<={target},{MET},IF(ROUND({low},12)>{target},{NOT_MET},{TOO_FEW}))"
    judged = f"IF(ISNUMBER({low}),IF([@lower_better]=1,{lower},{higher}),{TOO_FEW})"
    unset = f'OR({target}="",N({target})<0,[targets_moved]>0)'

    def number(cell: str) -> str:
        return f"IF([@is_score]=1,{score(cell)},{percent(cell)})"

    bound = f"IF([@is_score]=1,{score(target)},{exact_percent(target)})"
    at_most, at_least = (say(words[key], target=bound) for key in ("at_most", "at_least"))
    sentence = say(
        words["line"],
        verdict=verdict_word(tab, "[@verdict]"),
        figure="[@target_name]",
        bound=f"IF([@lower_better]=1,{at_most},{at_least})",
        value=f"IF(ISNUMBER({value}),{number(value)},{NA})",
        range=interval(low, high, number),
    )
    return {
        "target_name": ([tab.text["names"][key] for key in TARGETS], ""),
        "target_number": (range(1, len(TARGETS) + 1), ""),
        "is_score": ([int(figure.style == "score") for figure in figures.TARGETED], ""),
        "lower_better": ([int(key in LOWER_IS_BETTER) for key in TARGETS], ""),
        "needs_positive": ([int(key in TWO_WAY) for key in TARGETS], ""),
        "target": (
            [given.get(key, "") for key in TARGETS],
            f'IFERROR(IF(TRIM({cell})="","",{checked}),{BAD_TARGET})',
        ),
        "verdict": (
            [getattr(tab.metrics, each.verdict) for each in figures.TARGETED],
            if_valid(f"IF({unset},{NA},{judged})"),
        ),
        "target_said": (
            list(map(tab.findings.target, TARGETS)),
            f'IF(ISNUMBER([@verdict]),{sentence},"")',
        ),
    }


def _facts(tab: Tab) -> Facts:
    counts = {key: f"COUNTIF([verdict],{verdict})" for verdict, key in TARGET_VERDICTS.items()}
    summary = say(tab.text["targets"]["summary"], **counts)
    return {
        "targets_moved": (0, f"IFERROR(1*(ROWS([target_column])<>{len(TARGETS) + 2}),1)"),
        "bad_settings": (0, 'COUNTIF([target],"<0")+[targets_moved]+[bad_marks]'),
        "targets_summary": (tab.findings.targets_summary(), f'IF(COUNT([verdict])=0,"",{summary})'),
    }

"""A row for each figure that can have a target: what was typed, its verdict, and a sentence."""

from ...figures.table import TARGETED, TWO_WAY
from ...figures.targets import MET, NOT_MET, TOO_FEW
from ...model.findings import TARGET_VERDICTS
from ..expressions import NA, exact_percent, first_true, if_valid, interval, percent, say, score
from ..sheets.workings import Workings
from ..tab import Tab
from .facts import FactColumns, Facts

BAD_TARGET, NO_POSITIVE = -1, -2


def verdict_word(tab: Tab, verdict: str) -> str:
    words = [say(tab.text["targets"][TARGET_VERDICTS[each]]) for each in (NOT_MET, TOO_FEW, MET)]
    return f"CHOOSE({verdict}+2,{','.join(words)})"


def add(workings: Workings, tab: Tab) -> None:
    workings.table("targets", _columns(tab))
    sheet = workings.sheet
    verdicts = tab.scope["verdict"]

    # Each figure and its range are copied beside its row, so that one formula serves every row.
    left = tab.scope["target_said"].right + 1
    labels = [workings.labels[key] for key in ("judged", "judged_low", "judged_high")]
    sheet.across(verdicts.top - 1, left, labels, "working_header")
    sheet.area(verdicts.top, left, verdicts.bottom, left + 2, "judged")
    for row, figure in enumerate(TARGETED.values(), verdicts.top):
        for column, key in enumerate((figure.key, *figure.ends), left):
            sheet.cell(row, column, getattr(tab.metrics, key), "working", f"[{key}]")
        sheet.area(row, verdicts.left, row, verdicts.left, figure.verdict)
    workings.facts(_facts(tab), "target_facts")


def _columns(tab: Tab) -> FactColumns:
    figures, metrics = TARGETED.values(), tab.metrics
    is_unset = 'OR([@target]="",N([@target])<0,[targets_moved]>0)'
    verdict = if_valid(f"IF({is_unset},{NA},{metrics.verdicts.formula})")
    sentence = f'IF(ISNUMBER([@verdict]),{_sentence(tab)},"")'
    return {
        "target_name": ([tab.text["names"][key] for key in TARGETED], ""),
        "target_number": (range(1, len(TARGETED) + 1), ""),
        "is_score": ([int(figure.style == "score") for figure in figures], ""),
        "lower_better": ([int(figure.target == "at_most") for figure in figures], ""),
        "needs_positive": ([int(figure in TWO_WAY) for figure in figures], ""),
        "target": ([metrics.targets.get(key, "") for key in TARGETED], _typed_target()),
        "verdict": (list(map(metrics.verdict, TARGETED)), verdict),
        "target_said": (list(map(tab.findings.target, TARGETED)), sentence),
    }


def _typed_target() -> str:
    """The number in the yellow cell, a blank, or the code of what is wrong with it."""
    cell = "INDEX([target_column],[#]+1)"
    is_always_met = f"{cell}*[@lower_better]=1"  # an error rate of at most 100%
    cases = [
        (f'TRIM({cell})=""', '""'),
        (f"NOT(ISNUMBER({cell}))", BAD_TARGET),
        (f"OR({cell}<0,{cell}>1,{is_always_met})", BAD_TARGET),
        ("[@needs_positive]>[positive_classes]", NO_POSITIVE),
    ]
    return f"IFERROR({first_true(cases, cell)},{BAD_TARGET})"


def _sentence(tab: Tab) -> str:
    """Twin of Findings.target."""
    words = tab.text["targets"]

    def number(cell: str) -> str:
        return f"IF([@is_score]=1,{score(cell)},{percent(cell)})"

    target = f"IF([@is_score]=1,{score('[@target]')},{exact_percent('[@target]')})"
    at_most = say(words["at_most"], target=target)
    at_least = say(words["at_least"], target=target)
    return say(
        words["line"],
        verdict=verdict_word(tab, "[@verdict]"),
        figure="[@target_name]",
        bound=f"IF([@lower_better]=1,{at_most},{at_least})",
        value=f"IF(ISNUMBER([@judged:1]),{number('[@judged:1]')},{NA})",
        range=interval("[@judged:2]", "[@judged:3]", number),
    )


def _facts(tab: Tab) -> Facts:
    counts = {key: f"COUNTIF([verdict],{verdict})" for verdict, key in TARGET_VERDICTS.items()}
    summary = say(tab.text["targets"]["summary"], **counts)
    return {
        "targets_moved": (0, f"IFERROR(1*(ROWS([target_column])<>{len(TARGETED) + 2}),1)"),
        "bad_settings": (0, 'COUNTIF([target],"<0")+[targets_moved]+[bad_positive]'),
        "targets_summary": (tab.findings.targets_summary(), f'IF(COUNT([verdict])=0,"",{summary})'),
    }

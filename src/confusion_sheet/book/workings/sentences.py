"""The report's sentences as formulas. findings.py gives the same sentences for the stored results."""

from typing import NamedTuple

import numpy as np

from ...core.findings import FEW_ITEMS, UNEQUAL_GAP, UNEQUAL_RATIO
from ..expressions import if_ready, percent, say
from ..tab import Tab
from .steps import Facts, Steps


class Caveat(NamedTuple):
    condition: str  # a number that is above 0 when it applies
    formula: str
    value: str  # blank unless it applies


def columns(tab: Tab) -> Steps:
    metrics = tab.metrics
    sizes = np.where(metrics.in_use, metrics.actual_totals.astype(object), "")
    return {
        "size": (sizes, 'IF(ISNUMBER([@class_f1]),[@actual_totals],"")'),
        "never": (tab.findings.never.astype(int), "IF([@predicted_totals]=0,1*(N([@actual_totals])>0),0)"),
    }


def facts(tab: Tab) -> Facts:
    found = tab.findings
    least = "SMALL([actual_totals],COUNTIF([actual_totals],0)+1)"
    gap = f"ROUND([accuracy]-[macro_recall],9)>={UNEQUAL_GAP}"
    facts: Facts = {
        "largest": (found.largest + 1, "MATCH(MAX([actual_totals]),[actual_totals],0)"),
        "smallest": (found.smallest + 1, "MATCH(MIN([size]),[size],0)"),
        "weakest": (found.weakest + 1, "MATCH(MIN([class_f1]),[class_f1],0)"),
        "weakest_ties": (found.weakest_ties, "SUMPRODUCT(1*([class_f1]=MIN([class_f1])))"),
        "few": (found.few, f'COUNTIF([size],"<{FEW_ITEMS}")'),
        "nevers": (int(found.never.sum()), "SUM([never])"),
        "unequal": (int(found.unequal), f"1*AND(MAX([actual_totals])>={UNEQUAL_RATIO}*{least},{gap})"),
    }
    return {key: (value if tab.metrics.total else 0, if_ready(formula, "0")) for key, (value, formula) in facts.items()}


def findings(tab: Tab) -> tuple[str, str]:
    """The value and formula of the main sentences, one to a line. The formula needs valid counts."""
    words, found = tab.text["sentences"], tab.findings

    def lead(kind: str, tied: str) -> str:
        return f"IF({tied},{say(words[f'{kind}_tied'])},{say(words[f'{kind}_alone'])})"

    overall = say(
        words["overall"],
        correct="FIXED([correct],0)",
        total="FIXED([total],0)",
        accuracy=percent("[accuracy]"),
        name="INDEX([name],[largest])",
        baseline=percent("[baseline_accuracy]"),
    )
    parts = {
        "lead": lead("weakest", "[weakest_ties]>1"),
        "name": "INDEX([name],[weakest])",
        "recall": percent("INDEX([class_recall],[weakest])"),
        "precision": percent("INDEX([class_precision],[weakest])"),
    }
    weakest = f"IF(MIN([class_f1])>0,{say(words['weakest'], **parts)},{say(words['weakest_zero'], **parts)})"
    count = "INDEX([top_count],1)"
    mistake = say(
        words["mistake"],
        lead=lead("mistake", f"{count}=INDEX([top_count],2)"),
        name="INDEX([top_actual],1)",
        other="INDEX([top_predicted],1)",
        times=f"IF({count}=1,{say(words['once'])},{say(words['times'], count=f'FIXED({count},0)')})",
        share=percent("INDEX([top_share],1)"),
    )
    rest = f"IF([correct]=[total],{say(words['no_mistakes'])},{weakest}&CHAR(10)&{mistake})"
    return "\n".join(found.main()), f"{overall}&CHAR(10)&{rest}"


def caveats(tab: Tab) -> dict[str, Caveat]:
    """Each caveat that may come to apply, under the key of its wording."""
    words, found = tab.text["sentences"], tab.findings

    def more(classes: str) -> str:
        return f'IF({classes}>1,{say(words["more"], count=f"({classes}-1)")},"")'

    few = {"name": "INDEX([name],[smallest])", "items": "MIN([size])", "least": str(FEW_ITEMS)}
    live = {
        "unequal": ("[unequal]", say(words["unequal"], recall=percent("[macro_recall]"))),
        "few": ("[few]", say(words["few"], **few, more=more("[few]"))),
        "never": ("[nevers]", say(words["never"], name="INDEX([name],MATCH(1,[never],0))", more=more("[nevers]"))),
    }
    said = found.caveats()
    return {key: Caveat(*live[key], value=said[key]) for key in said} | tab.feed.caveats(tab)


def joined(tab: Tab, live: list[Caveat], fixed: list[str]) -> tuple[str, str]:
    """The value and formula of the caveats that apply, one to a line with no gaps."""
    parts = [f'IF({each.condition}>0,CHAR(10)&{each.formula},"")' for each in live]
    parts += [f"CHAR(10)&{say(sentence)}" for sentence in fixed]
    said = [each.value for each in live if each.value] + fixed
    return "\n".join(said) if tab.metrics.total else "", if_ready(f"MID({'&'.join(parts)},2,9999)")

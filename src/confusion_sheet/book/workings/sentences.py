"""The report's sentences as formulas. model/findings.py gives the same for the stored results."""

from typing import NamedTuple

import numpy as np

from ...figures.calc import IF, Calc, given
from ...figures.means import LEAST_ITEMS
from ...figures.phrases import lines, when
from ...figures.rates import fraction
from ...figures.spelling import first_of, percent, say
from ...figures.steps import Steps
from ...figures.table import ERROR_RATES
from ...model.findings import FEW_ITEMS, UNEQUAL_GAP, UNEQUAL_RATIO, about_sources
from ..expressions import if_ready, if_valid, name_list
from ..tab import Tab
from .facts import FactColumns, Facts

_ABSENT = "[averaged]*([actual_totals]=0)"
UNSEEN = '([name]<>"")*([left_out]=0)*([averaged]=0)'  # named and in the means, without items


class Caveat(NamedTuple):
    condition: str  # a number that is above 0 when it applies
    formula: str
    value: str  # blank unless it applies


def columns(tab: Tab) -> FactColumns:
    metrics = tab.metrics
    sizes = np.where(
        metrics.averaged & (metrics.actual_totals > 0), metrics.actual_totals.astype(object), ""
    )
    scores = np.where(metrics.averaged, metrics.class_f1.astype(object), "")
    return {
        "size": (sizes, 'IF([@averaged]*N([@actual_totals])>0,[@actual_totals],"")'),
        "judged_f1": (scores, 'IF([@averaged]=1,[@class_f1],"")'),
        "never": (
            tab.findings.never.astype(int),
            "IF([@predicted_totals]=0,[@averaged]*(N([@actual_totals])>0),0)",
        ),
    }


def facts(tab: Tab) -> Facts:
    found = tab.findings
    least = "SMALL([actual_totals],COUNTIF([actual_totals],0)+1)"
    gap = f"ROUND([accuracy]-[macro_recall],9)>={UNEQUAL_GAP}"
    facts: Facts = {
        "smallest": (found.smallest + 1, "IF(COUNT([size])=0,1,MATCH(MIN([size]),[size],0))"),
        "weakest": (found.weakest + 1, "MATCH(MIN([judged_f1]),[judged_f1],0)"),
        "weakest_ties": (found.weakest_ties, "SUMPRODUCT(1*([judged_f1]=MIN([judged_f1])))"),
        "few": (found.few, f'COUNTIF([size],"<{FEW_ITEMS}")'),
        "absents": (int(found.absent.sum()), f"SUMPRODUCT({_ABSENT})"),
        "nevers": (int(found.never.sum()), "SUM([never])"),
        "unequal": (
            int(found.unequal),
            f"1*AND(MAX([actual_totals])>={UNEQUAL_RATIO}*{least},{gap})",
        ),
    }
    judged = tab.metrics.averaged.any()
    facts = {
        key: (value if judged else 0, f"IF([ready]*SUM([averaged])=0,0,{formula})")
        for key, (value, formula) in facts.items()
    }
    largest = "MATCH(MAX([actual_totals]),[actual_totals],0)"
    left_out = name_list("[left_out]", "[name]", "[slot]", tab.text)
    return facts | {
        "largest": (found.largest + 1 if tab.metrics.total else 0, if_ready(largest, "0")),
        "left_out_names": (found.left_out_names, if_valid(f'IF(SUM([left_out])=0,"",{left_out})')),
    }


def on_page(tab: Tab, steps: Steps) -> Calc:
    """What was asked for comes first: the targets, then misses and false alarms."""
    found, metrics = tab.findings, tab.metrics
    said = found.on_targets.sentence.value
    each = (given(f"[target_said:{row}]", str(text)) for row, text in enumerate(said, 1))
    targets = steps.single("on_targets", lines(*each))

    main = {
        key: given(if_ready(formula), found.main().get(key, ""))
        for key, formula in _main(tab).items()
    }
    errors = []
    for figure, value in zip(ERROR_RATES, found.two_way() or ("", ""), strict=True):
        count, items = (f"FIXED({each.formula},0)" for each in fraction(metrics.steps, figure))
        wording = tab.text["sentences"][figure.key]
        errors.append(
            given(if_ready(say(wording, count=count, items=items, names="[positive_names]")), value)
        )
    positive_classes = given("[positive_classes]", len(tab.options.positive))
    has_positive, several = positive_classes > 0, positive_classes > 1
    chosen = [
        IF(
            has_positive,
            errors[0] & when(several, tab.text["sentences"]["among_positives"]),
            main["overall"],
        ),
        IF(has_positive, errors[1], main["weakest"]),
        main["mistake"],
        given("[positive_message]", ""),
        _notes(tab),
    ]
    return lines(
        targets, *(steps.single(f"finding_{nth}", each) for nth, each in enumerate(chosen, 1))
    )


def _main(tab: Tab) -> dict[str, str]:
    """Twin of Findings.main. The formulas need valid counts."""
    words = tab.text["sentences"]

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
    some_right = say(words["weakest"], **parts)
    none_right = say(words["weakest_zero"], **parts)
    weakest = f"IF(MIN([judged_f1])>0,{some_right},{none_right})"
    count = "INDEX([top_count],1)"
    times = say(words["times"], count=f"FIXED({count},0)")
    mistake = say(
        words["mistake"],
        lead=lead("mistake", f"{count}=INDEX([top_count],2)"),
        name="INDEX([top_actual],1)",
        other="INDEX([top_predicted],1)",
        times=f"IF({count}=1,{say(words['once'])},{times})",
        share=percent("INDEX([top_share],1)"),
    )
    return {
        "overall": overall,
        "weakest": f'IF(OR([correct]=[total],SUM([averaged])=0),"",{weakest})',
        "mistake": f"IF([correct]=[total],{say(words['no_mistakes'])},{mistake})",
    }


def caveats(tab: Tab) -> dict[str, Caveat]:
    """Each caveat that may come to apply, under the key of its wording."""
    words, found = tab.text["sentences"], tab.findings

    def more(classes: str) -> str:
        return f'IF({classes}>1,{say(words["more"], count=f"({classes}-1)")},"")'

    few = {"name": "INDEX([name],[smallest])", "items": "MIN([size])", "least": str(FEW_ITEMS)}
    unseen = first_of(UNSEEN, "[slot]")
    live = {
        "left_out": ("SUM([left_out])", say(words["left_out"], names="[left_out_names]")),
        "absent": (
            "[absents]",
            say(
                words["absent"],
                name=f"INDEX([name],{first_of(_ABSENT, '[slot]')})",
                more=more("[absents]"),
            ),
        ),
        "too_few": (f"1*([total]<{LEAST_ITEMS})", say(words["too_few"], least=str(LEAST_ITEMS))),
        "unseen": (
            f"[unseen]*([total]>={LEAST_ITEMS})",
            say(words["unseen"], name=f"INDEX([name],{unseen})"),
        ),
        "unequal": (
            "[unequal]*([positive_classes]=0)",
            say(words["unequal"], recall=percent("[macro_recall]")),
        ),
        "few": ("[few]", say(words["few"], **few, more=more("[few]"))),
        "never": (
            "[nevers]",
            say(words["never"], name="INDEX([name],MATCH(1,[never],0))", more=more("[nevers]")),
        ),
    }
    said = found.caveats()
    every = {"bad_settings": Caveat("[bad_settings]", say(words["bad_settings"]), "")}
    for key, value in said.items():
        every[key] = Caveat(*live[key], value=value)
    return every | tab.feed.caveats(tab)


def _notes(tab: Tab) -> Calc:
    """The caveats that apply, one to a line."""
    note = tab.text["sentences"]["note"]
    live = caveats(tab).values()
    fixed = about_sources(tab.feed.sources(tab), tab.matrix.origin, tab.text)
    start = f"CHAR(10)&{say(note)}"
    parts = [f'IF({each.condition}>0,{start}&{each.formula},"")' for each in live]
    parts += [
        f"{start}&{say(sentence.replace('{', '{{').replace('}', '}}'))}" for sentence in fixed
    ]
    said = [note + text for text in (*(each.value for each in live), *fixed) if text]
    value = "\n".join(said) if tab.metrics.total else ""
    return given(if_ready(f"MID({'&'.join(parts)},2,9999)"), value)

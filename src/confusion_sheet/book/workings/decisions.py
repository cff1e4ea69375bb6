"""Twin of core/decisions.py: the two-way view."""

from .. import figures
from ..expressions import NA, if_valid, name_list, say
from ..tab import Tab
from .chosen import Chosen
from .statistics import wilson_ends
from .steps import Facts, Steps

_POSITIVE_CELLS = 10


def positive_cells(tab: Tab) -> Chosen:
    names = tab.options.positive
    return Chosen("positive", names, cells=min(tab.size - 1, max(len(names) + 2, _POSITIVE_CELLS)))


def typed_marks(tab: Tab) -> Steps:
    return positive_cells(tab).cell_steps("INDEX([positive_column],[#]+1)")


def marks(tab: Tab, keys: str) -> Steps:
    """Which classes the Settings sheet names as positive.

    `keys` is the key of their names without stray spaces.
    """
    places = positive_cells(tab).class_steps(tab.names, f"[@{keys}]")
    return places | {"positive": (tab.metrics.is_positive.astype(int), "1*([@positive_at]>0)")}


def mark_facts(tab: Tab, names: str, slots: str) -> Facts:
    chosen, words = positive_cells(tab), tab.text["sentences"]
    reshaped = f"ROWS([positive_column])<>{chosen.cells + 2}"
    listing = name_list("[positive]", f"[{names}]", f"[{slots}]", tab.text)
    unknown = say(
        words["unknown_positive"], name="INDEX([positive_typed],MATCH(1,[positive_unknown],0))"
    )
    other = f"IF([all_positive]>0,{say(words['all_positive'])},{say(words['bad_settings'])})"
    cause = f"IF(SUM([positive_unknown])>0,{unknown},{other})"
    message = say(tab.text["matrix"]["problems"], count="[bad_marks]", first=cause)
    return chosen.facts() | {
        "all_positive": (
            0,
            f'1*AND(SUM([positive])>0,SUM([positive])=SUMPRODUCT(1*([{names}]<>"")))',
        ),
        "bad_marks": (0, f"IFERROR(SUM([positive_unknown])+[all_positive]+({reshaped}),1)"),
        "marks_message": ("", f'IF([bad_marks]=0,"",{message})'),
        "marked": (len(tab.options.positive), "IF([bad_marks]>0,0,SUM([positive]))"),
        "positive_names": (
            tab.findings.name_list(tab.options.positive),
            f'IF([marked]=0,"",{listing})',
        ),
    }


def columns(tab: Tab) -> Steps:
    caught = "IF([ready]*[marked]*[@positive]=0,0,SUMIF([positive],1,[|counts]))"
    return marks(tab, "key") | {"class_caught": (tab.metrics.class_caught, caught)}


def facts(tab: Tab) -> Facts:
    metrics = tab.metrics
    formulas = {
        "caught": "SUM([class_caught])",
        "missed": "SUMIF([positive],1,[actual_totals])-[caught]",
        "false_alarms": "SUMIF([positive],1,[predicted_totals])-[caught]",
        "cleared": "[total]-[caught]-[missed]-[false_alarms]",
    }
    found = mark_facts(tab, "name", "slot")
    for key, formula in formulas.items():
        found[key] = getattr(metrics.two_way, key), f"IF([ready]*[marked]=0,0,{formula})"
    for figure in figures.TWO_WAY:
        hits, items = figure.formula.split("/")
        low, high = figure.ends
        found[figure.key] = (
            getattr(metrics, figure.key),
            if_valid(f"IF({items}=0,{NA},{figure.formula})"),
        )
        found |= wilson_ends(tab, low, high, hits, items)
    return found

"""Twin of core/decisions.py: the two-way view."""

from .. import figures
from ..expressions import NA, if_valid, name_list, ticked
from ..tab import Tab
from .statistics import wilson_ends
from .steps import Facts, Steps


def marks(tab: Tab, names: str) -> Steps:
    """Which classes the Settings sheet marks as positive. `names` is the key of their names."""
    typed = ticked("INDEX([positive_column],[#]+1)")
    return {"positive": (tab.metrics.is_positive.astype(int), f'IF([@{names}]="",0,{typed})')}


def mark_facts(tab: Tab, names: str, slots: str) -> Facts:
    reshaped = f"ROWS([positive_column])<>{tab.size + 2}"
    listing = name_list("[positive]", f"[{names}]", f"[{slots}]", tab.text)
    return {
        "bad_marks": (0, f'IFERROR(COUNTIF([positive],"<0")+({reshaped}),1)'),
        "marked": (len(tab.options.positive), "IF([bad_marks]>0,0,SUM([positive]))"),
        "positive_names": (tab.findings.name_list(tab.options.positive), f'IF([marked]=0,"",{listing})'),
    }


def columns(tab: Tab) -> Steps:
    caught = "IF([ready]*[marked]*[@positive]=0,0,SUMIF([positive],1,[|counts]))"
    return marks(tab, "name") | {"class_caught": (tab.metrics.class_caught, caught)}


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
        found[figure.key] = getattr(metrics, figure.key), if_valid(f"IF({items}=0,{NA},{figure.formula})")
        found |= wilson_ends(tab, low, high, hits, items)
    return found

"""Twin of core/ranges.py: the 95% ranges of the macro averages and of kappa."""

from typing import Any, NamedTuple

import numpy as np

from ...core.ranges import LEAST_ITEMS, MacroRange, f1_overlap
from ..draft import Value
from ..expressions import NA, if_valid
from ..tab import Tab
from .steps import Facts, Steps

UNSEEN = '([name]<>"")*([left_out]=0)*([averaged]=0)'  # twin of Metrics.unseen
_ACTUAL, _PREDICTED = "[{0}actual_totals]", "[{0}predicted_totals]"


class _Keys(NamedTuple):
    """Of the steps to one macro average's range."""

    figure: str
    size: str  # with {0} for the mark of a whole column or one row
    shares: str
    padded: str
    rate: str
    centre: str
    half: str
    low: str
    high: str


_MACROS = (
    _Keys(
        "macro_recall",
        _ACTUAL,
        "recall_shares",
        "recall_padded",
        "recall_rate",
        "recall_centre",
        "recall_half",
        "macro_recall_low",
        "macro_recall_high",
    ),
    _Keys(
        "macro_precision",
        _PREDICTED,
        "precision_shares",
        "precision_padded",
        "precision_rate",
        "precision_centre",
        "precision_half",
        "macro_precision_low",
        "macro_precision_high",
    ),
    _Keys(
        "macro_f1",
        f"(({_ACTUAL}+{_PREDICTED})/2)",
        "f1_shares",
        "f1_padded",
        "f1_rate",
        "f1_centre",
        "f1_half",
        "macro_f1_low",
        "macro_f1_high",
    ),
)


def _step(found: Any, field: str, formula: str, gate: str, nothing: Any = 0) -> tuple[Any, str]:
    """A step that is 0 while its range is withheld."""
    return nothing if found is None else getattr(found, field), f"IF({gate}=0,0,{formula})"


def _end(value: Value, formula: str, gate: str) -> tuple[Value, str]:
    return value, if_valid(f"IF({gate}=0,{NA},{formula})")


def facts(tab: Tab) -> Facts:
    metrics = tab.metrics
    enough = f"IF([ready]=0,0,1*AND([total]>={LEAST_ITEMS},[unseen]=0"
    found: Facts = {
        "unseen": (int(metrics.unseen.sum()), f"SUMPRODUCT({UNSEEN})"),
        "used": (int(metrics.in_use.sum()), "COUNT([class_f1])"),
        "macro_ranged": (int(bool(metrics.macro_ranges)), f"{enough},SUM([averaged])>0))"),
        "kappa_ranged": (int(metrics.kappa_range is not None), f"{enough},[used]>1))"),
    }
    for keys in _MACROS:
        found |= _macro_facts(tab, keys, metrics.macro_ranges.get(keys.figure))
    return found | _kappa_facts(tab)


def _macro_facts(tab: Tab, keys: _Keys, found: MacroRange | None) -> Facts:
    size, rate, padded, gate = (
        keys.size.format(""),
        f"[{keys.rate}]",
        f"[{keys.padded}]",
        "[macro_ranged]",
    )
    centre, variance = f"SUM({rate})", f"SUMPRODUCT({rate}*(1-{rate})/({padded}-1))"
    if keys.figure == "macro_f1":  # a class's size can be one half here
        centre += f"+SUMPRODUCT([f1_slope],1-{rate})"
        variance = f"SUMPRODUCT({rate}*(1-{rate})/({padded}-1+({size}=0.5)/2))-SUM([f1_overlap])"
    classes, known = "SUM([averaged])", f'COUNTIF({rate},">0")'
    low = f"MIN([{keys.figure}],MAX([{keys.centre}]-[{keys.half}],0)/{classes})"
    high = (
        f"MAX([{keys.figure}],(MIN([{keys.centre}]+[{keys.half}],"
        f"{known})+{classes}-{known})/{classes})"
    )
    return {
        keys.shares: _step(
            found, "shares", f"SUMPRODUCT([averaged]*({size}>0)/({size}+({size}=0))^0.5)", gate
        ),
        keys.centre: _step(found, "centre", centre, gate),
        keys.half: _step(found, "half", f"[z]*SQRT(MAX({variance},0))", gate),
        keys.low: _end(getattr(tab.metrics, keys.low), low, gate),
        keys.high: _end(getattr(tab.metrics, keys.high), high, gate),
    }


def _kappa_facts(tab: Tab) -> Facts:
    found, gate, items = tab.metrics.kappa_range, "[kappa_ranged]", "([total]+3)"
    agreement = f"(SUMPRODUCT([actual_totals],[predicted_totals])+(6*[total]+9)/[used])/{items}^2"
    half = "[z]*SQRT(MAX(SUM([kappa_part])-[kappa_seen]^2,0)/([total]+2))/[kappa_chance]"
    return {
        "kappa_seen": _step(found, "seen", f"([total]-[correct]+1.5)/{items}", gate),
        "kappa_chance": _step(found, "chance", f"1-{agreement}", gate),
        "kappa_ratio": (
            found.seen / found.chance if found else 0,
            f"IF({gate}=0,0,[kappa_seen]/[kappa_chance])",
        ),
        "kappa_leans": (float(found.lean.sum()) if found else 0, "SUM([kappa_lean])"),
        "kappa_half": _step(found, "half", half, gate),
        "kappa_low": _end(
            tab.metrics.kappa_low, "MAX(MIN(1-[kappa_ratio]-[kappa_half],[kappa]),-1)", gate
        ),
        "kappa_high": _end(
            tab.metrics.kappa_high, "MIN(MAX(1-[kappa_ratio]+[kappa_half],[kappa]),1)", gate
        ),
    }


def columns(tab: Tab) -> Steps:
    zeros, gate = [0] * tab.size, "[macro_ranged]"
    table: Steps = {}
    for keys in _MACROS:
        found, size = tab.metrics.macro_ranges.get(keys.figure), keys.size.format("@")
        padded = f"IF([@averaged]*{size}=0,2,{size}+4/SQRT({size})/[{keys.shares}])"
        rate = (
            f"IF([@averaged]*{size}=0,0,"
            f"([@class_correct]+([@{keys.padded}]-{size})/2)/[@{keys.padded}])"
        )
        table[keys.padded] = _step(found, "padded", padded, gate, zeros)
        table[keys.rate] = _step(found, "rate", rate, gate, zeros)
    f1 = tab.metrics.macro_ranges.get("macro_f1")
    slope = f1.rate / (2 * f1.padded) if f1 else np.zeros(tab.size)
    overlap = "SUMPRODUCT([|counts],([f1_slope]-[@f1_slope])^2)"
    table["f1_slope"] = slope, f"IF({gate}=0,0,[@f1_rate]/2/[@f1_padded])"
    table["f1_overlap"] = f1_overlap(tab.metrics.cells, slope), f"IF({gate}=0,0,{overlap})"
    return table | _kappa_columns(tab)


def _kappa_columns(tab: Tab) -> Steps:
    found, zeros, gate = (
        tab.metrics.kappa_range,
        [0] * tab.size,
        "[kappa_ranged]*COUNT([@class_f1])",
    )
    down, across = (
        f"({totals}+3/[used])/([total]+3)" for totals in ("[@actual_totals]", "[@predicted_totals]")
    )
    lean, pull = "[@kappa_lean]", f"([kappa_ratio]*{down})"
    leaning = (
        f"SUMPRODUCT([|counts],[kappa_lean])+1.5/[used]*(([kappa_leans]-{lean})/([used]-1)+{lean})"
    )
    crossed = (
        f"(2*{pull}*({leaning})+([@class_correct]+1.5/[used])*(1-2*({lean}+{pull})))/([total]+3)"
    )
    return {
        "kappa_lean": _step(
            found, "lean", f"1-2*[kappa_ratio]+[kappa_ratio]*{across}", gate, zeros
        ),
        "kappa_part": _step(
            found, "parts", f"{down}*{lean}^2+{across}*{pull}^2+{crossed}", gate, zeros
        ),
    }

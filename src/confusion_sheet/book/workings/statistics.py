"""Formulas for the figures beyond the article's: Wilson intervals, kappas and Matthews correlation."""

import numpy as np

from ...core.metrics import FURTHER, ORDERED, Z_95
from ..expressions import NA, if_counted, if_valid
from ..plan import Plan
from ..sheet import padded
from .steps import Facts, Table


def _wilson(plan: Plan, name: str, hits: str, items: str) -> Table:
    centre, scale = f"2*{hits}+[z]^2", f"(2*({items}+[z]^2))"
    spread = f"[z]*SQRT([z]^2+4*{hits}*({items}-{hits})/{items})"
    ends = {f"{name}_low": f"MAX(0,({centre}-{spread})/{scale})", f"{name}_high": f"MIN(1,({centre}+{spread})/{scale})"}
    return {key: (getattr(plan.metrics, key), if_valid(f"IF({items}=0,{NA},{end})")) for key, end in ends.items()}


def columns(plan: Plan) -> Table:
    recall = _wilson(plan, "class_recall", "[@class_correct]", "[@actual_totals]")
    return recall | _wilson(plan, "class_precision", "[@class_correct]", "[@predicted_totals]")


def facts(plan: Plan) -> Facts:
    metrics = plan.metrics

    def disagreements(first: str, second: str) -> str:
        return f"SUMPRODUCT([{first}_totals],[total]-[{second}_totals])"

    spread = f"SQRT({disagreements('actual', 'actual')}*{disagreements('predicted', 'predicted')})"
    return {
        "z": (Z_95, "NORMSINV(0.975)"),
        **_wilson(plan, "accuracy", "[correct]", "[total]"),
        "chance": (metrics.chance_mistakes, if_valid(disagreements("actual", "predicted"))),
        "gain": (metrics.gain, if_valid("[chance]-[total]*([total]-[correct])")),
        "spread": (metrics.spread, if_valid(spread)),
    }


def distances(plan: Plan) -> Table:
    """For ordered classes. A slot without a name takes no place in the order."""
    steps = np.minimum(np.arange(1, plan.size + 1), len(plan.matrix.class_names))
    table: Table = {"step": (steps, 'SUMPRODUCT(([name]<>"")*([slot]<=[@slot]))')}
    for power in 1, 2:
        observed, chance = plan.matrix.metrics.distances(power)
        weights = f"(([step]-[@step])^2)^({power}/2)"  # Gnumeric takes ABS of a range only when array-entered
        for key, values, counts in ("observed", observed, "[|counts]"), ("chance", chance, "[actual_totals]"):
            formula = if_valid(f'IF([@name]="","",SUMPRODUCT({weights},{counts}))')
            table[f"{key}_{power}"] = padded(values, plan.size), formula
    return table


def further(plan: Plan) -> dict[str, str]:
    """The formula of each figure that the report lists below the headline."""
    formulas = {
        "baseline_accuracy": "MAX([actual_totals])/[total]",
        "weighted_precision": "SUMPRODUCT([actual_totals],[class_precision])/[total]",
        "weighted_f1": "SUMPRODUCT([actual_totals],[class_f1])/[total]",
        "kappa": f"IF([chance]=0,{NA},[gain]/[chance])",
        "matthews": "IF([spread]=0,0,[gain]/[spread])",
    }
    for power, key in enumerate(ORDERED, 1):
        by_chance = f"SUMPRODUCT([predicted_totals],[chance_{power}])"
        formulas[key] = f"IF([chance]=0,{NA},1-[total]*SUM([observed_{power}])/{by_chance})"
    return {key: if_counted(formulas[key]) for key in FURTHER + ORDERED * plan.ordered}

"""Formulas for the figures beyond the article's: Wilson intervals, kappas and Matthews correlation."""

import numpy as np

from ...core.intervals import Z_95
from ..draft import padded
from ..expressions import NA, if_valid, wilson
from ..tab import Tab
from .steps import Facts, Steps


def wilson_ends(tab: Tab, low: str, high: str, hits: str, items: str) -> Steps:
    ends = dict(zip((low, high), wilson(hits, items, "[z]"), strict=True))
    return {
        key: (getattr(tab.metrics, key), if_valid(f"IF({items}=0,{NA},{end})"))
        for key, end in ends.items()
    }


def columns(tab: Tab) -> Steps:
    recall = wilson_ends(
        tab, "class_recall_low", "class_recall_high", "[@class_correct]", "[@actual_totals]"
    )
    return recall | wilson_ends(
        tab,
        "class_precision_low",
        "class_precision_high",
        "[@class_correct]",
        "[@predicted_totals]",
    )


def facts(tab: Tab) -> Facts:
    metrics = tab.metrics

    def disagreements(first: str, second: str) -> str:
        return f"SUMPRODUCT({first},[total]-{second})"

    actual, predicted = "[actual_totals]", "[predicted_totals]"
    spread = f"SQRT({disagreements(actual, actual)}*{disagreements(predicted, predicted)})"
    return {
        "z": (Z_95, "NORMSINV(0.975)"),
        **wilson_ends(tab, "accuracy_low", "accuracy_high", "[correct]", "[total]"),
        "chance": (metrics.chance_mistakes, if_valid(disagreements(actual, predicted))),
        "gain": (metrics.gain, if_valid("[chance]-[total]*([total]-[correct])")),
        "spread": (metrics.spread, if_valid(spread)),
    }


def distances(tab: Tab) -> Steps:
    """For ordered classes. A slot without a name takes no place in the order."""
    steps = np.minimum(np.arange(1, tab.size + 1), len(tab.matrix.class_names))
    table: Steps = {"step": (steps, 'SUMPRODUCT(([name]<>"")*([slot]<=[@slot]))')}
    for power, seen_key, chance_key in (1, "observed_1", "chance_1"), (2, "observed_2", "chance_2"):
        observed, chance = tab.matrix.metrics.distances(power)
        # Gnumeric takes ABS of a range only when array-entered.
        weights = f"(([step]-[@step])^2)^({power}/2)"
        for key, values, counts in (
            (seen_key, observed, "[|counts]"),
            (chance_key, chance, "[actual_totals]"),
        ):
            formula = if_valid(f'IF([@name]="","",SUMPRODUCT({weights},{counts}))')
            table[key] = padded(values, tab.size), formula
    return table

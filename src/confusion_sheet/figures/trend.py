"""The last group with items against the one before it, as for this month against the last."""

import numpy as np

from . import differences, table
from .calc import IF, ISNUMBER, MAX, NA, SQRT, SUM, Calc, all_tabs, given, of_row
from .differences import LEVEL, Score
from .groups import hypergeometric_tail
from .steps import Steps

ROSE, FELL, CHANCE, MIX = 1, -1, 0, 2


@np.errstate(all="ignore")
def added_to(steps: Steps) -> Steps:
    """On the miss rate if some class is positive, and else on accuracy. It takes three groups."""
    rows = np.flatnonzero(steps["compared"].value) + 1
    has_three = steps.single("has_trend", 1 * (SUM(all_tabs(steps["compared"])) > 2))
    scores = []
    for nth, which in enumerate(("last", "previous"), 1):
        row = given(f"SUMPRODUCT(LARGE([compared]*[tab_number],{nth}))", [1, 1, *rows][-nth])
        scores.append(_score(steps, which, steps.single(f"{which}_row", IF(has_three, row, 1))))
    last, previous = scores

    has_items = steps.single(
        "trend_compared", IF(has_three, last.items * previous.items > 0, 0) * 1
    )
    tested = steps.only_if(has_items)
    both = Score(last.hits + previous.hits, last.items + previous.items)
    outward = tested.single("trend_outward", IF(last.rate < previous.rate, FELL, ROSE))
    tail = hypergeometric_tail(tested, "trend", last, both, outward, "single")
    is_clear = 2 * tail < LEVEL
    stands = IF(steps["positive_classes"] > 0, 1, _agrees_class_by_class(steps, outward))
    steps.single("trend", IF(ISNUMBER(tail), IF(is_clear, IF(stands, outward, MIX), CHANCE), NA))
    return steps


def _score(steps: Steps, which: str, row: Calc) -> Score:
    misses, rights = (
        differences.own_score(steps, figure) for figure in (table.ERROR_RATES[0], table.ACCURACY)
    )
    parts = []
    for name, if_positive, plain in zip(Score._fields, misses, rights, strict=True):
        part = IF(steps["positive_classes"] > 0, of_row(if_positive, row), of_row(plain, row))
        parts.append(steps.single(f"{which}_{name}", part))
    return Score(*parts)


def _agrees_class_by_class(steps: Steps, outward: Calc) -> Calc:
    """Cochran-Mantel-Haenszel, as in groups.py, on these two groups alone."""

    def column(key: str, which: str) -> Calc:
        row = steps[f"{which}_row"]
        values = steps[key].value[:, [int(row.value) - 1]]
        return given(f"INDEX([@{key}],1,{row.formula})", values)

    own = steps.per_class("trend_own", column("tab_actual", "last"))
    items = steps.per_class("trend_items", own + column("tab_actual", "previous"))
    right = column("tab_correct", "last") + column("tab_correct", "previous")
    rate = steps.per_class("trend_rate", right / MAX(items, 1))
    spread = steps.per_class("trend_spread", rate * (1 - rate) / MAX(items - 1, 1))
    gap = steps["last_hits"] - SUM(own, rate)
    return outward * gap - 0.5 > steps["tab_z"] * SQRT(SUM(own, items - own, spread))

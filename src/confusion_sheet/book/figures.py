"""The table of figures, which drives the sheets, the JSON and the terminal.

Each key is an attribute of Metrics, a defined name and a key of `[names]` in text/.
"""

from typing import Literal, NamedTuple

from ..core.decisions import TARGETS
from .expressions import NA


class Figure(NamedTuple):
    key: str
    style: Literal["count", "rate", "score"]  # a score runs from -1 to 1, so it is no percentage
    formula: str
    ends: tuple[str, ...] = ()  # the keys of its 95% range

    @property
    def verdict(self) -> str:
        return f"{self.key}_verdict"


def _mean(values: str, weights: str = "[averaged]") -> str:
    return f"IF(SUMPRODUCT({weights})=0,{NA},SUMPRODUCT({weights},{values})/SUMPRODUCT({weights}))"


_BOTH = "[@actual_totals]+[@predicted_totals]"
_MEANS = "[macro_recall]+[macro_precision]"

# Right of the matrix. The first three are the article's, from article.py, and must stay first.
PER_CLASS = (
    Figure("class_correct", "count", "SUM({correct})"),
    Figure(
        "class_recall",
        "rate",
        f"IF({_BOTH}=0,{NA},IF([@actual_totals]=0,0,{{recall}}))",
        ends=("class_recall_low", "class_recall_high"),
    ),
    Figure(
        "class_precision",
        "rate",
        f"IF({_BOTH}=0,{NA},IF([@predicted_totals]=0,0,{{precision}}))",
        ends=("class_precision_low", "class_precision_high"),
    ),
    Figure("class_f1", "rate", f"IF({_BOTH}=0,{NA},2*[@class_correct]/({_BOTH}))"),
)
# Under the matrix, and in the report's tiles.
HEADLINE = (
    Figure("accuracy", "rate", "[correct]/[total]", ends=("accuracy_low", "accuracy_high")),
    Figure(
        "macro_recall",
        "rate",
        _mean("[class_recall]"),
        ends=("macro_recall_low", "macro_recall_high"),
    ),
    Figure(
        "macro_precision",
        "rate",
        _mean("[class_precision]"),
        ends=("macro_precision_low", "macro_precision_high"),
    ),
    Figure("macro_f1", "rate", _mean("[class_f1]"), ends=("macro_f1_low", "macro_f1_high")),
    Figure(
        "macro_f1_of_means",
        "rate",
        f"IF(SUM([averaged])=0,{NA},IF({_MEANS}=0,0,"
        f"2*[macro_recall]*[macro_precision]/({_MEANS})))",
    ),
)
# Further down the report.
FURTHER = (
    Figure("baseline_accuracy", "rate", "MAX([actual_totals])/[total]"),
    Figure("weighted_precision", "rate", _mean("[class_precision]", "[averaged]*[actual_totals]")),
    Figure("weighted_f1", "rate", _mean("[class_f1]", "[averaged]*[actual_totals]")),
    Figure(
        "kappa", "score", f"IF([chance]=0,{NA},[gain]/[chance])", ends=("kappa_low", "kappa_high")
    ),
    Figure("matthews", "score", "IF([spread]=0,0,[gain]/[spread])"),
)
ORDERED = (
    Figure(
        "kappa_linear",
        "score",
        f"IF([chance]=0,{NA},1-[total]*SUM([observed_1])/SUMPRODUCT([predicted_totals],"
        "[chance_1]))",
    ),
    Figure(
        "kappa_quadratic",
        "score",
        f"IF([chance]=0,{NA},1-[total]*SUM([observed_2])/SUMPRODUCT([predicted_totals],"
        "[chance_2]))",
    ),
)
# The positive classes against the rest. Each is one count over a sum of two.
TWO_WAY = (
    Figure(
        "miss_rate",
        "rate",
        "[missed]/([caught]+[missed])",
        ends=("miss_rate_low", "miss_rate_high"),
    ),
    Figure(
        "false_alarm_rate",
        "rate",
        "[false_alarms]/([false_alarms]+[cleared])",
        ends=("false_alarm_rate_low", "false_alarm_rate_high"),
    ),
    Figure(
        "sensitivity",
        "rate",
        "[caught]/([caught]+[missed])",
        ends=("sensitivity_low", "sensitivity_high"),
    ),
    Figure(
        "specificity",
        "rate",
        "[cleared]/([false_alarms]+[cleared])",
        ends=("specificity_low", "specificity_high"),
    ),
    Figure("ppv", "rate", "[caught]/([caught]+[false_alarms])", ends=("ppv_low", "ppv_high")),
    Figure("npv", "rate", "[cleared]/([cleared]+[missed])", ends=("npv_low", "npv_high")),
)
TARGETED = tuple(figure for figure in HEADLINE + FURTHER + TWO_WAY if figure.key in TARGETS)
# Of each tab in a comparison. With "tab_" in front, each is a defined name and an attribute of
# Comparison.
CONTRASTS = ("difference", "difference_low", "difference_high", "fixed", "broken", "p", "verdict")


def further(ordered: bool) -> tuple[Figure, ...]:
    return FURTHER + ORDERED if ordered else FURTHER


def names(ordered: bool = True) -> list[str]:
    """Every public name, in the order of the JSON."""
    keys = ["class_names", "counts", "total"]
    for figures in PER_CLASS, HEADLINE, further(ordered), TWO_WAY:
        keys += [figure.key for figure in figures]
        keys += [end for figure in figures for end in figure.ends]
    return [*keys, *(figure.verdict for figure in TARGETED), "top_confusions"]

"""The table of figures, which drives the sheets, the JSON, the terminal and the targets.

Each key is a step, an attribute of Metrics, a defined name and a key of `[names]` in text/.
"""

from typing import Literal, NamedTuple


class Figure(NamedTuple):
    key: str
    style: Literal["count", "rate", "score"]  # a score runs from -1 to 1, so it is no percentage
    has_range: bool = False  # under its key with _low and _high
    target: Literal["", "at_least", "at_most"] = ""
    hits: str = ""  # the key of its numerator, if it is so many items of so many
    items: tuple[str, ...] = ()  # the keys that add up to its denominator

    @property
    def ends(self) -> tuple[str, ...]:
        return (f"{self.key}_low", f"{self.key}_high") if self.has_range else ()

    @property
    def verdict(self) -> str:
        """On its target."""
        return f"{self.key}_verdict"

    @property
    def items_needed(self) -> str:
        return f"{self.key}_items_needed"

    @property
    def sign(self) -> int:
        """Of a change for the better."""
        return -1 if self.target == "at_most" else 1

    @property
    def difference(self) -> str:
        """The key of a tab's gap to the first model, or to the other groups."""
        return "tab_difference" if self.key == "accuracy" else f"tab_{self.key}_difference"

    @property
    def difference_verdict(self) -> str:
        return "tab_verdict" if self.key == "accuracy" else f"{self.difference}_verdict"


def _share(key: str, hits: str, *items: str, is_error: bool = False) -> Figure:
    return Figure(key, "rate", True, "at_most" if is_error else "at_least", hits, items)


ACCURACY = _share("accuracy", "correct", "total")
RECALL = Figure("class_recall", "rate", True, hits="class_correct", items=("actual_totals",))
PRECISION = Figure(
    "class_precision", "rate", True, hits="class_correct", items=("predicted_totals",)
)

MACRO_F1 = Figure("macro_f1", "rate", has_range=True, target="at_least")
KAPPA = Figure("kappa", "score", has_range=True, target="at_least")

# Right of the matrix. The first three are the article's, and must stay first.
PER_CLASS = (Figure("class_correct", "count"), RECALL, PRECISION, Figure("class_f1", "rate"))
# Under the matrix, and in the report's tiles.
HEADLINE = (
    ACCURACY,
    Figure("macro_recall", "rate", has_range=True, target="at_least"),
    Figure("macro_precision", "rate", has_range=True, target="at_least"),
    MACRO_F1,
    Figure("macro_f1_of_means", "rate"),
)
# Further down the report.
FURTHER = (
    Figure("baseline_accuracy", "rate"),
    Figure("weighted_precision", "rate"),
    Figure("weighted_f1", "rate"),
    KAPPA,
    Figure("matthews", "score"),
)
ORDERED = (Figure("kappa_linear", "score"), Figure("kappa_quadratic", "score"))
# The positive classes against the rest.
ERROR_RATES = (
    _share("miss_rate", "missed", "caught", "missed", is_error=True),
    _share("false_alarm_rate", "false_alarms", "false_alarms", "cleared", is_error=True),
)
TWO_WAY = (
    *ERROR_RATES,
    _share("sensitivity", "caught", "caught", "missed"),
    _share("specificity", "cleared", "false_alarms", "cleared"),
    _share("ppv", "caught", "caught", "false_alarms"),
    _share("npv", "cleared", "cleared", "missed"),
)
TARGETED = {figure.key: figure for figure in HEADLINE + FURTHER + TWO_WAY if figure.target}
# The figures on which tabs get a verdict, in the order in which they are reported.
JUDGED = (*ERROR_RATES, ACCURACY, MACRO_F1)
CLASS_VERDICTS = "tab_class_recall_difference_verdict"


def contrasts() -> list[str]:
    """How each tab stands in a comparison. Each is a defined name and an attribute."""
    keys = []
    for figure in JUDGED:
        keys += [figure.difference + end for end in ("", "_low", "_high", "_items_needed")]
        keys.append(figure.difference_verdict)
    return [*keys, CLASS_VERDICTS, "tab_fixed", "tab_broken", "tab_p"]


def further(ordered: bool) -> tuple[Figure, ...]:
    return FURTHER + ORDERED if ordered else FURTHER


def names(ordered: bool = True) -> list[str]:
    """Every public name, in the order of the JSON."""
    keys = ["class_names", "counts", "total"]
    for figures in PER_CLASS, HEADLINE, further(ordered), TWO_WAY:
        keys += [figure.key for figure in figures]
        keys += [end for figure in figures for end in figure.ends]
    keys += [figure.verdict for figure in TARGETED.values()]
    keys += [figure.items_needed for figure in TARGETED.values()]
    return [*keys, "top_confusions"]

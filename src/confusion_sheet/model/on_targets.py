"""What is said about the targets of one matrix, with a row for each figure that can have one."""

from collections.abc import Callable

import numpy as np

from ..figures.calc import IF, ISNUMBER, Calc, per_class
from ..figures.metrics import Metrics
from ..figures.phrases import by_code, exact_percent, percent, say, score, when, whole
from ..figures.table import TARGETED, Figure
from ..figures.targets import MET, NO_FIGURE, NOT_MET, STANDINGS
from ..text import Text


def standing_word(text: Text, standing: Calc) -> Calc:
    return by_code(standing, {code: text["targets"][key] for code, key in STANDINGS.items()})


def kind_of_items(text: Text, figure: Figure) -> str:
    """Those behind a figure, as in "positive items"."""
    kinds = text["targets"]["items"]
    return str(kinds.get(figure.key, kinds["any"]))


def capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


class OnTargets:
    """`constants` are the columns that the sheet holds for its formulas."""

    @np.errstate(all="ignore")
    def __init__(self, metrics: Metrics, text: Text) -> None:
        words, figures = text["targets"], TARGETED.values()
        self.constants: dict[str, list[object]] = {
            "target_name": [capitalised(text["figures"][key]) for key in TARGETED],
            "target_items": [kind_of_items(text, figure) for figure in figures],
            "is_score": [int(figure.style == "score") for figure in figures],
        }
        name, items, is_score = (per_class(*each) for each in self.constants.items())
        steps = metrics.target_steps
        target, standing, needed = steps["target"], steps["standing"], steps["items_needed"]

        def written(number: Calc, as_a_rate: Callable[[Calc], Calc] = percent) -> Calc:
            return IF(is_score, score(number), as_a_rate(number))

        exactly = written(target, exact_percent)
        bounds = (say(words[key], target=exactly) for key in ("at_least", "at_most"))
        self.bound = when(ISNUMBER(target), IF(steps["sign"] > 0, *bounds))
        bound = per_class("target_bound", self.bound.value)
        self.label = when(ISNUMBER(target), say(words["label"], figure=name, bound=bound))
        self.word = standing_word(text, standing)

        low, high = steps["low"], steps["high"]
        ends = say(words["range"], range=say(text["span"], low=written(low), high=written(high)))
        result = say(
            words["result"], value=written(steps["value"]), range=when(ISNUMBER(low), ends)
        )
        forecast = say(words["needed"], count=whole(needed), items=items)
        is_settled = standing.equals(MET) + standing.equals(NOT_MET)
        outlook = IF(ISNUMBER(needed), forecast, IF(ISNUMBER(low), words["too_close"], ""))
        sentence = say(
            words["line"],
            verdict=per_class("target_word", self.word.value),
            figure=name,
            bound=bound,
            result=IF(standing.equals(NO_FIGURE), "", result & IF(is_settled, "", outlook)),
        )
        self.sentence = when(ISNUMBER(standing), sentence)

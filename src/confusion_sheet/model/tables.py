"""The tables of a comparison as text, for the Compare sheet and the terminal alike."""

from collections.abc import Callable
from typing import NamedTuple

from ..figures import table
from ..figures.calc import IF, ISNUMBER, Calc, Operand, given
from ..figures.differences import BETTER, CHANCE, WORSE
from ..figures.metrics import Metrics
from ..figures.phrases import (
    by_code,
    exact_percent,
    or_na,
    percent,
    points,
    say,
    score,
    when,
    whole,
)
from ..figures.rates import fraction
from ..figures.table import ACCURACY, Figure
from ..figures.targets import verdict
from ..text import Text
from .on_targets import capitalised, standing_word
from .verdicts import Verdicts

COLUMNS = ("name", "count", "value", "range", "scale", "gap", "verdict", "target", "kappa")
Cells = dict[str, Operand]  # by column


class CellTable(NamedTuple):
    headings: Cells
    cells: Cells  # with a value for each tab, or for each class
    verdicts: Cells  # of the columns that are coloured where they are clear


def own_cells(text: Text, figure: Figure, step: Callable[[str], Calc]) -> CellTable:
    """What needs no other tab. `step` gives one of its figures by the key that Metrics has."""
    write = score if figure.style == "score" else percent
    low, high = map(step, figure.ends)
    count = whole(step("total"))
    if figure in table.TWO_WAY:
        hits, items = (whole(step(f"{figure.key}_{part}")) for part in ("hits", "items"))
        count = say(text["compare"]["fraction"], hits=hits, items=items)
    standing = step(f"{figure.key}_standing")
    cells: Cells = {
        "count": count,
        "value": or_na(write, step(figure.key), text),
        "range": when(ISNUMBER(low), say(text["span"], low=write(low), high=write(high))),
        "target": standing_word(text, standing),
    }
    if figure is ACCURACY:
        cells["kappa"] = or_na(score, step("kappa"), text)
    return CellTable({}, cells, {"target": IF(ISNUMBER(standing), verdict(standing), 0)})


def of_figure(verdicts: Verdicts, figure: Figure) -> CellTable:
    """A row for each tab."""
    steps, words, text = verdicts.steps, verdicts.words, verdicts.text
    columns = words["columns"]
    target = steps[f"{figure.key}_target"]
    exactly = score if figure.style == "score" else exact_percent
    headings: Cells = {
        "name": capitalised(words["figures"][figure.key]),
        "count": words["counted"].get(figure.key, text["names"]["total"]),
        "value": columns["value"],
        "range": text["names"]["range"],
        "target": when(ISNUMBER(target), say(columns["target"], value=exactly(target))),
    }
    if figure is ACCURACY:
        headings["kappa"] = columns["kappa"]
    _, cells, colours = own_cells(text, figure, lambda key: steps[f"own_{key}"])
    cells["name"] = verdicts.name
    if figure not in verdicts.comparison.judged:
        return CellTable(headings, cells, colours)

    headings |= {"gap": columns["gap"], "verdict": words["verdict"]}
    gap, low, high = (steps[figure.difference + end] for end in ("", "_low", "_high"))
    ends = say(words["gap_range"], low=points(low), high=points(high))
    cells["gap"] = when(ISNUMBER(gap), points(gap) & when(ISNUMBER(low), ends))
    clear = {
        side: words["clearly"].format(side=verdicts.side(figure, side)) for side in (BETTER, WORSE)
    }
    cells["verdict"] = by_code(verdicts.verdict(figure), clear, verdicts.unclear_word(figure))
    colours["verdict"] = verdicts.verdict(figure)
    return CellTable(headings, cells, colours)


def of_classes(verdicts: Verdicts, name: Calc, column: Callable[[str], Calc]) -> CellTable:
    """A row for each class of the tab of this name. `column` gives its part of a block."""
    words, names = verdicts.words, verdicts.text["names"]

    def gap(figure: str) -> Calc:
        return column(f"by_class_{figure}_gap") / 100

    def with_gap(figure: str) -> Calc:
        has_gap = ISNUMBER(column(f"by_class_{figure}_gap"))
        in_brackets = say(words["class_gap"], gap=points(gap(figure)))
        return or_na(percent, column(f"by_class_{figure}"), verdicts.text) & when(
            has_gap, in_brackets
        )

    headings: Cells = {
        "name": name,
        "scale": words["by_class"],
        "count": names["total"],
        "value": names["class_recall"],
        "range": words["columns"]["short_gap"],
        "gap": words["with_gap"].format(figure=names["class_precision"]),
        "verdict": words["with_gap"].format(figure=names["class_f1"]),
    }
    cells: Cells = {
        "name": verdicts.class_name,
        "count": whole(column("tab_actual")),
        "value": or_na(percent, column("by_class_recall"), verdicts.text),
        "range": when(ISNUMBER(column("by_class_recall_gap")), points(gap("recall"))),
        "gap": with_gap("precision"),
        "verdict": with_gap("f1"),
    }
    if table.CLASS_VERDICTS not in verdicts.steps:
        return CellTable(headings, cells, {})
    found = column(table.CLASS_VERDICTS)
    cells["scale"] = by_code(
        found, {BETTER: words["rose_word"], WORSE: words["fell_word"], CHANCE: words["chance"]}
    )
    return CellTable(headings, cells, {"range": found})


def total_cells(verdicts: Verdicts, figure: Figure, metrics: Metrics) -> CellTable:
    """The row of all the groups together."""

    def step(key: str) -> Calc:
        if key.endswith("_standing"):
            index = list(table.TARGETED).index(figure.key)
            return given(f"[standing:{index + 1}]", metrics.target_steps["standing"].value[index])
        if key.endswith(("_hits", "_items")):
            return fraction(metrics.steps, figure)[key.endswith("_items")]
        return metrics.steps[key]

    own = own_cells(verdicts.text, figure, step)
    own.cells["name"] = verdicts.words["all"]
    return own

"""The report's overall figures: three that lead, and the rest at its foot."""

from ...figures import table
from ...figures.calc import IF, ISNUMBER, NA, Calc, Operand, as_calc, given
from ...figures.phrases import or_na, percent, say, score, when
from ...figures.spelling import first_of
from ...figures.table import Figure
from ...figures.targets import verdict
from ...model.on_targets import capitalised
from ..draft import Draft, Rule, padded
from ..sheets.workings import Workings
from ..tab import Tab
from .grid import HIDDEN, LAST, band, is_ready, row_height

_TILES = ((1, 21), (23, 61), (63, LAST))  # first and last columns
_TILE_ROWS = {"label": 17, "value": 26, "caption": 13, "range": 13, "target": 14}  # heights
# Of each half of the further figures: the columns of a name, a value and a range.
_HALVES = (((1, 12), (13, 21), (22, 37)), ((46, 74), (75, 85), (86, LAST)))


def _leading(tab: Tab) -> tuple[tuple[Figure, ...], tuple[Figure, ...]]:
    """With positive classes, and without."""
    third = table.ORDERED[1] if tab.matrix.ordered else table.HEADLINE[1]
    return (*table.ERROR_RATES, table.ACCURACY), (table.ACCURACY, table.MACRO_F1, third)


def _has_positive(tab: Tab) -> Calc:
    return given("[positive_classes]", len(tab.options.positive)) > 0


def _value_and_range(tab: Tab, figure: Figure) -> tuple[Calc, Calc]:
    steps, write = tab.metrics.steps, score if figure.style == "score" else percent
    value = or_na(write, steps[figure.key], tab.text)
    if not figure.ends:
        return value, as_calc("")
    low, high = (steps[key] for key in figure.ends)
    return value, when(ISNUMBER(low), say(tab.text["span"], low=write(low), high=write(high)))


def _tile(tab: Tab, figure: Figure) -> dict[str, Operand]:
    words = tab.text["report"]
    value, ends = _value_and_range(tab, figure)
    has_range = ISNUMBER(tab.metrics.steps[figure.ends[0]]) if figure.ends else as_calc(0)
    tile: dict[str, Operand] = {
        "label": tab.text["names"][figure.key],
        "value": when(is_ready(tab), value),
        "caption": words[figure.key],
        "range": when(has_range, say(words["range"], range=ends)),
        "target": "",
        "verdict": NA,
    }
    if figure.target:
        index = list(table.TARGETED).index(figure.key)

        def own(key: str, column: Calc) -> Calc:
            return given(f"[{key}:{index + 1}]", column.value[index : index + 1].reshape(()))

        standing = own("standing", tab.metrics.target_steps["standing"])
        said = tab.findings.on_targets
        line = say(
            words["target"],
            bound=own("target_bound", said.bound),
            verdict=own("target_word", said.word),
        )
        tile["target"] = when(ISNUMBER(standing), line)
        tile["verdict"] = IF(ISNUMBER(standing), verdict(standing), NA)
    return tile


def tiles(sheet: Draft, tab: Tab, top: int) -> int:
    """Misses and false alarms lead as soon as a class is positive. Gives the next free row."""
    for nth, ((first, last), *figures) in enumerate(zip(_TILES, *_leading(tab), strict=True)):
        with_positive, plain = (_tile(tab, figure) for figure in figures)
        cells = {key: IF(_has_positive(tab), with_positive[key], plain[key]) for key in plain}
        for row, (key, height) in enumerate(_TILE_ROWS.items(), top):
            cell = cells[key]
            area = sheet.cell(row, first, cell.value.item(), f"tile_{key}", cell.formula, to=last)
            sheet.heights[row] = height
        code = cells["verdict"]
        hidden = sheet.cell(row, HIDDEN + nth, code.value.item(), "working", code.formula)
        for number, look in (1, "right_1"), (-1, "wrong_0"):
            sheet.rules.append(
                Rule(area, f"{hidden.reference(seen_from=sheet.name)}={number}", look)
            )
    sheet.heights[row + 1] = 6
    return row + 2


def further(sheet: Draft, tab: Tab, workings: Workings, top: int) -> int:
    """Every figure that does not lead, two to a row. Gives the next free row."""
    every = table.TWO_WAY + table.HEADLINE + table.further(tab.matrix.ordered)
    with_positive, plain = _leading(tab)
    shown = {
        figure: (figure not in with_positive, figure not in plain + table.TWO_WAY)
        for figure in every
    }
    shown = {figure: cases for figure, cases in shown.items() if any(cases)}
    del shown[table.FURTHER[0]]  # the baseline is among the findings

    workings.heading("further_shown")
    lines = []
    for row, (figure, (if_positive, if_plain)) in enumerate(shown.items(), workings.row):
        is_shown = is_ready(tab) * IF(_has_positive(tab), int(if_positive), int(if_plain))
        name = as_calc(capitalised(tab.text["names"][figure.key]))
        cells = [name, *_value_and_range(tab, figure), is_shown, as_calc(row - workings.row + 1)]
        for column, cell in enumerate(cells, 1):
            workings.sheet.cell(row, column, cell.value.item(), "working", cell.formula)
        if is_shown.value:
            lines.append([cell.value.item() for cell in cells])
    for column, key in enumerate(("name", "value", "range", "shown", "number"), 1):
        workings.sheet.area(workings.row, column, row, column, f"further_{key}")
    workings.row = row + 1

    heading = when(is_ready(tab), tab.text["report"]["further"])
    sheet.cell(top, 1, heading.value.item(), "line_left", heading.formula, to=LAST)
    band(sheet, tab, top)
    rows = -(-sum(cases[0] for cases in shown.values()) // 2)
    for half, spans in enumerate(_HALVES):
        nth = f"2*[#]-{1 - half}"
        line = first_of("[further_shown]=1", "[further_number]", nth)
        styles = {"name": "line_left", "value": "line_strong", "range": "line_quiet"}
        for index, ((first, last), (key, style)) in enumerate(
            zip(spans, styles.items(), strict=True)
        ):
            values = padded([each[index] for each in lines[half::2]], rows)
            formula = f'IF({nth}>SUM([further_shown]),"",INDEX([further_{key}],{line}))'
            sheet.down(top + 1, first, values, style, formula, to=last)
    sheet.heights |= dict.fromkeys(range(top + 1, top + rows + 1), min(row_height(tab), 17))
    return top + rows + 1

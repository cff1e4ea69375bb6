"""The report's tables: the matrix or its commonest mistakes, and each class.

Each gives the next free row.
"""

import numpy as np

from ... import limits
from ...core.addresses import letter
from ...core.labels import display_width
from ...figures.calc import ISNUMBER, NA, Calc, Operand, given
from ...figures.metrics import TOP
from ...figures.phrases import percent, say, when
from ...figures.steps import Steps
from .. import picture
from ..draft import Draft, Rule, lines, padded
from ..scope import Area
from ..sheets import grid
from ..tab import Tab
from ..workings import ranking
from .grid import FIRST, HIDDEN, LAST, NAME_WIDTH, band, is_ready, row_height

MATRIX_CLASSES = 20
_LINE = 12.5  # points
_WIDEST = 14  # columns of a count
_PICTURE = 35  # its first column


def _name_style(sheet: Draft, tab: Tab, rows: range) -> str:
    """Names that are long already wrap. One that is typed later shrinks to fit."""
    count = lines(tab.longest_name, NAME_WIDTH / 0.85)
    sheet.heights |= dict.fromkeys(rows, max(row_height(tab), _LINE * count))
    return "line_wrapped" if count > 1 else "line_left"


def _heading(
    sheet: Draft, tab: Tab, row: int, span: tuple[int, int], text: Operand, style: str
) -> None:
    heading = when(is_ready(tab), text)
    sheet.cell(row, span[0], heading.value.item(), style, heading.formula, to=span[1])


def matrix(sheet: Draft, tab: Tab, row: int) -> int:
    """Of the named classes. Only rules colour it, so that what is unused stays white."""
    size, named = tab.size, sum(map(bool, tab.names)) if tab.metrics.total else 0
    span = min(_WIDEST, (LAST - 1) // size)
    top, bottom, right = row + 1, row + size, FIRST + size * span - 1
    names = padded(tab.names[:named], size)
    style = _name_style(sheet, tab, range(top, bottom + 1))
    name = 'IF(OR([ready]=0,[@listed]=""),"",INDEX([name],[@listed]))'
    side = sheet.down(top, 1, names, style, name, key="shown_names")
    _heading(sheet, tab, row, (1, 1), tab.text["matrix"]["corner"], "shown_corner")
    head_style = _head_style(sheet, tab, row, span)

    for j in range(size):
        left = FIRST + j * span
        head = f"[shown_names:{j + 1}]"
        sheet.cell(row, left, str(names[j]), head_style, head, to=left + span - 1)
        count = f"SUM(INDEX([counts],[@listed],[listed:{j + 1}]))"
        formula = f'IF(OR([@shown_names]="",{head}=""),"",{count})'
        values = padded(tab.metrics.counts[:named, j] if j < named else [], size)
        sheet.down(top, left, values, "shown_count", formula, to=left + span - 1)
        sheet.restyled[top + j, left] = "shown_right"

    sheet.rules.append(Rule(sheet.area(row, 1, row, right), f'A{row}<>""', "heading"))
    sheet.rules.append(Rule(side, '[@shown_names]<>""', "total"))
    counts = sheet.area(top, FIRST, bottom, right)
    cell = counts.cell(1).local()
    in_row = f"SUM(${letter(FIRST)}{top}:${letter(right)}{top})"
    diagonal = f"(ROW()-{top})*{span}=COLUMN()-{FIRST}"
    grid.add_heat_map(sheet, counts, cell, in_row, diagonal=diagonal)
    sheet.rules.append(Rule(counts, f"ISNUMBER({cell})", "nothing"))
    return bottom + 1


def _head_style(sheet: Draft, tab: Tab, row: int, span: int) -> str:
    """Names wrap over their columns if their words fit, and are turned on end if not."""
    words = [word for name in tab.names for word in name.split() if word.isascii()]
    may_be_retyped = not tab.metrics.total
    longest_word = max([9 if may_be_retyped else 1, *map(len, words)])
    count = lines(tab.longest_name, span + 1)
    if longest_word <= span + 1 and count <= 4:
        sheet.heights[row] = max(_LINE * max(count, 1 + may_be_retyped) + 4, row_height(tab))
        return "shown_head"
    width = max(display_width(tab.longest_name), 10 if may_be_retyped else 0)
    sheet.heights[row] = 5.4 * min(max(width / max(span // 2.5, 1), longest_word), 24) + 8
    return "shown_head_turned"


def mistakes(sheet: Draft, tab: Tab, row: int) -> int:
    names, words = tab.text["names"], tab.text["report"]
    top, cells = tab.metrics.top_confusions, tab.metrics.top_cells
    shares = cells.values / tab.metrics.actual_totals[cells.rows]
    style = _name_style(sheet, tab, range(row + 1, row + TOP + 1))
    for span, heading, own_style, values, key in (
        ((1, 15), words["confusions"], style, [each.actual for each in top], "actual"),
        ((16, 50), words["taken_for"], style, [each.predicted for each in top], "predicted"),
        ((51, 64), names["count"], "line_count", cells.values, "count"),
        ((65, 78), words["share"], "line_rate", shares, "share"),
    ):
        _heading(
            sheet, tab, row, span, heading, "line_left" if own_style == style else "line_right"
        )
        sheet.down(row + 1, span[0], padded(values, TOP), own_style, f"[@top_{key}]", to=span[1])
    band(sheet, tab, row)
    return row + TOP + 1


def classes(sheet: Draft, tab: Tab, steps: Steps, row: int) -> int:
    names, words = tab.text["names"], tab.text["report"]
    rows = min(tab.size, limits.REPORT_CLASSES)
    indexes = ranking.listed(tab) if tab.metrics.total else []

    def pick(key: str) -> Calc:
        return given(f"INDEX([{key}],[@listed])", tab.metrics.steps[key].value[indexes])

    def add(span: tuple[int, int], style: str, cell: Calc) -> Area:
        formula = f'IF(OR([ready]=0,[@listed]=""),"",{cell.formula})'
        values = padded(np.broadcast_to(cell.value, len(indexes)), rows)
        return sheet.down(row + 1, span[0], values, style, formula, to=span[1])

    def ends(key: str) -> Calc:
        low, high = pick(f"{key}_low"), pick(f"{key}_high")
        return when(ISNUMBER(low), say(tab.text["span"], low=percent(low), high=percent(high)))

    heading = words["classes" if ranking.lists_all(tab) else "classes_weakest"].format(count=rows)
    _heading(sheet, tab, row, (1, 1), heading, "line_left")
    listed_names = given("INDEX([name],[@listed])", np.array(tab.names, object)[indexes])
    add((1, 1), _name_style(sheet, tab, range(row + 1, row + rows + 1)), listed_names)
    for span, key, style, cell in (
        ((FIRST, 10), "total", "line_count", pick("actual_totals")),
        ((11, 19), "class_recall", "line_key_rate", pick("class_recall")),
        ((20, _PICTURE - 2), "range", "line_quiet", ends("class_recall")),
        ((65, 76), "class_precision", "line_key_rate", pick("class_precision")),
        ((77, 91), "range", "line_quiet", ends("class_precision")),
        ((92, LAST), "class_f1", "line_key_rate", pick("class_f1")),
    ):
        _heading(sheet, tab, row, span, names[key], "line_right")
        add(span, style, cell)
    scale = _scale(sheet, tab, steps, row)
    band(sheet, tab, row)

    recall = pick("class_recall")
    places = scale.places(recall, NA, pick("class_recall_low"), pick("class_recall_high"))
    areas = {
        key: add((column, column), "working", places[key])
        for column, key in enumerate(places, HIDDEN)
    }
    drawn = sheet.area(row + 1, _PICTURE, row + rows, _PICTURE + picture.CELLS - 1)
    sheet.fill(drawn, "picture")
    picture.draw(sheet, drawn, areas)
    return row + rows + 1


def _scale(sheet: Draft, tab: Tab, steps: Steps, row: int) -> picture.Scale:
    """Of the picture of recall, with its ends among the headings."""
    keys = "class_recall", "class_recall_low", "class_recall_high"
    scale = picture.scale(steps, "recall", *(tab.metrics.steps[key] for key in keys))
    middle, end = _PICTURE + picture.CELLS // 2, _PICTURE + picture.CELLS - 1
    _heading(sheet, tab, row, (_PICTURE, middle - 1), percent(scale.start), "picture_start")
    _heading(sheet, tab, row, (middle, end), percent(scale.end), "line_right")
    sheet.rules.append(Rule(sheet.area(row, _PICTURE, row, end), f'$A${row}<>""', "scale"))
    return scale

"""Rows of figures side by side: headline, further figures, two-way view and targets."""

from itertools import pairwise

from ...core import rounding
from ...figures import table as figures
from ...figures.rates import fraction
from ...figures.spelling import first_of, interval, percent, say, score
from ...figures.table import Figure
from ..draft import Draft, Rule, padded
from ..expressions import if_ready, if_valid
from ..sheets import status
from ..tab import Tab

LAST = 33  # columns
_UNASKED_TARGETS = 4  # lines for targets that are typed in later; the heading counts them all


def _spans(count: int) -> list[tuple[int, int]]:
    edges = [round(LAST * each / count) for each in range(count + 1)]
    return [(left + 1, right) for left, right in pairwise(edges)]


def _range(tab: Tab, figure: Figure) -> tuple[str, str]:
    """Its value and its formula."""
    if not figure.ends:
        return "", '""'
    wording = tab.text["report"]["range"]
    low, high = figure.ends
    is_score = figure.style == "score"
    value = rounding.interval(
        *tab.metrics.ends(figure.key), rounding.score if is_score else rounding.percent
    )
    formula = interval(f"[{low}]", f"[{high}]", score if is_score else percent)
    return wording.format(range=value), if_valid(say(wording, range=formula))


def headline(sheet: Draft, tab: Tab, row: int) -> int:
    """Gives the next free row, as every section does."""
    words = tab.text["report"]
    for figure, (first, last) in zip(figures.HEADLINE, _spans(len(figures.HEADLINE)), strict=True):
        key = figure.key
        ends, formula = _range(tab, figure)
        sheet.cell(row, first, tab.text["names"][key], "tile_label", to=last)
        sheet.cell(row + 1, first, words[key], "tile_caption", to=last)
        sheet.cell(
            row + 2, first, getattr(tab.metrics, key), "tile_value", if_valid(f"[{key}]"), to=last
        )
        sheet.cell(row + 3, first, ends, "tile_caption", formula, to=last)
    sheet.cell(row + 4, 1, words["sampling"], "footnote", to=LAST)
    sheet.heights |= {row: 20, row + 1: 16, row + 2: 32, row + 3: 20, row + 4: 16}
    return row + 5


def further(sheet: Draft, tab: Tab, row: int) -> int:
    chosen = figures.further(tab.matrix.ordered)
    sheet.heading(row, tab.text["report"]["further"], to=LAST)
    for figure, (first, last) in zip(chosen, _spans(len(chosen)), strict=True):
        key = figure.key
        ends, formula = _range(tab, figure)
        label = tab.text["names"][figure.key]
        sheet.cell(row + 1, first, label, "strip_label", to=last)
        sheet.fit(row + 1, sheet.width(first, last), label, scale=0.85)
        style = f"strip_{figure.style}"
        sheet.cell(row + 2, first, getattr(tab.metrics, key), style, f"[{key}]", to=last)
        sheet.cell(row + 3, first, ends, "strip_range", formula, to=last)
    sheet.heights |= {row + 2: 20, row + 3: 14}
    return row + 4


def two_way(sheet: Draft, tab: Tab, row: int) -> int:
    """Blank until a class is marked as positive."""
    words = tab.text["report"]
    said = tab.findings.two_way()

    def add(at: int, span: tuple[int, int], value: str | float, style: str, formula: str) -> None:
        sheet.cell(
            at,
            span[0],
            value if tab.options.positive else "",
            style,
            if_valid(f'IF([positive_classes]=0,"",{formula})'),
            to=span[1],
        )

    names = tab.findings.positive_names
    add(
        row,
        (1, LAST),
        words["two_way"].format(names=names),
        "heading",
        say(words["two_way"], names="[positive_names]"),
    )
    sentences = []
    for figure in figures.ERROR_RATES:
        count, items = (f"FIXED({each.formula},0)" for each in fraction(tab.metrics.steps, figure))
        sentences.append(
            say(
                tab.text["sentences"][figure.key],
                count=count,
                items=items,
                names="[positive_names]",
            )
        )
    formula = if_valid(
        f"IF([positive_classes]=0,[positive_message],{if_ready('&CHAR(10)&'.join(sentences))})"
    )
    status.turn_red(
        sheet, tab.text, sheet.cell(row + 1, 1, "\n".join(said), "findings", formula, to=LAST)
    )
    sheet.fit(row + 1, sheet.width(1, LAST), "\n".join(said), "\n")

    for figure, span in zip(figures.TWO_WAY, _spans(len(figures.TWO_WAY)), strict=True):
        key = figure.key
        ends, formula = _range(tab, figure)
        label = tab.text["names"][key], words[key]
        add(row + 2, span, "\n".join(label), "strip_label", "&CHAR(10)&".join(map(say, label)))
        sheet.fit(row + 2, sheet.width(*span), "\n".join(label), scale=0.85)
        add(row + 3, span, getattr(tab.metrics, key), "strip_rate", f"[{key}]")
        add(row + 4, span, ends, "strip_range", formula)
    sheet.heights |= {row: 26, row + 3: 20, row + 4: 14}
    return row + 5


def targets(sheet: Draft, tab: Tab, row: int) -> int:
    """Blank until a target is set."""
    words = tab.text["targets"]
    given = tab.options.targets
    heading = f'IF(COUNT([target])=0,"",{say(words["heading"])})'
    sheet.cell(row, 1, words["heading"] if given else "", "heading", heading, to=LAST)
    sheet.heights[row] = 26
    lines = min(len(given) + 1, len(figures.TARGETED)) if given else _UNASKED_TARGETS
    nth = first_of('[target_said]<>""', "[target_number]", "[#]")
    values = padded(tab.findings.targets(), lines)
    formula = f'IF([#]>COUNT([verdict]),"",INDEX([target_said],{nth}))'
    area = sheet.down(row + 1, 1, values, "target", formula, key="target_line", to=LAST)
    for at, value in enumerate(values, row + 1):
        sheet.fit(at, sheet.width(1, LAST), str(value))
    for verdict, look in (words["met"], "right_2"), (words["not_met"], "wrong_1"):
        sheet.rules.append(Rule(area, f"LEFT([@target_line],{len(verdict)})={say(verdict)}", look))
    return area.bottom + 1

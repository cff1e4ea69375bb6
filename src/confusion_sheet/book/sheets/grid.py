"""What the matrix and its shares have in common: names on two axes, and the heat map."""

from ...core.labels import display_width
from ...figures.spelling import NA
from ..draft import ColumnSpan, Draft, Rule, lines
from ..scope import Area
from ..tab import Tab

# Mistakes are usually small shares, so their scale is finer near zero.
_STEPS = {"right": (0.8, 0.5, 0), "wrong": (0.2, 0.05, 0)}
_POINTS = 6  # per character of bold type
_ON_SCREEN = (
    126  # characters of names and counts that leave room for the figures up to F1, at 1366 pixels
)
ROOMY = 12  # classes; beyond, columns are narrow so that the whole matrix stays in view


def set_columns(sheet: Draft, tab: Tab, widest_value: int, style: str = "") -> None:
    """Widths of column A and of one column per class."""
    name = display_width(tab.longest_name)
    first = min(max(name + 3, 25), 48)
    if tab.size <= ROOMY:
        wanted = max(11, min(name + 3, 16), min(name // 3, 30))
        width = min(wanted, max(8, (_ON_SCREEN - first) // tab.size))
    else:
        width = max(6, name // 7)
    sheet.set_widths(first)
    sheet.columns.append(ColumnSpan(2, tab.size + 1, max(width, widest_value + 2), style))


def add_header(sheet: Draft, tab: Tab, row: int, key: str = "") -> None:
    sheet.cell(row, 1, tab.text["matrix"]["corner"], "corner")
    count = lines(tab.longest_name, sheet.width(2, 2))
    turned = tab.size > ROOMY and count > 1
    style = "header_turned" if turned else "header"
    heads = sheet.across(row, 2, tab.names, style, "[@name]", key=key)
    hide_unnamed(sheet, heads)
    # Both have room to spare, for names that are typed later.
    length = _POINTS * min(max(display_width(tab.longest_name) + 2, 12), 24)
    sheet.heights[row] = (
        length if turned else sheet.line * min(22, max(2 + (sheet.width(2, 2) < 11), count)) + 6
    )


def word_undefined(sheet: Draft, tab: Tab, area: Area) -> None:
    """A cell holds n/a in every language, for formulas to test, but may show something else."""
    shown = f';;;"{tab.text["undefined"]}"'
    sheet.rules.append(Rule(area, f"{area.cell(1).local()}={NA}", "nothing", shown))


def hide_unnamed(sheet: Draft, names: Area) -> None:
    sheet.rules.append(Rule(names, f'{names.cell(1).local()}=""', "unseen"))


def fit_names(sheet: Draft, tab: Tab, top: int) -> None:
    """Only rows with long names get a height. The others still grow when a long name is typed."""
    width = sheet.width(1, 1)
    for row, name in enumerate(tab.names, top):
        if display_width(name) > width - 3:
            sheet.fit(row, width, name)


def on_diagonal(area: Area) -> str:
    return f"ROW()-{area.top}=COLUMN()-{area.left}"


def add_heat_map(
    sheet: Draft, area: Area, cell: str, whole: str, number: str = "", diagonal: str = ""
) -> None:
    """Shade each cell by its share of `whole`, so that a large class washes out no small one."""
    diagonal = diagonal or on_diagonal(area)
    for kind, steps in _STEPS.items():
        for depth, step in enumerate(steps):
            tests = [f"N({cell})>0"]
            if step:
                tests.append(f"N({cell})>={step}*{whole}")
            if kind == "right":
                tests.append(diagonal)
            sheet.rules.append(Rule(area, f"AND({','.join(tests)})", f"{kind}_{depth}", number))

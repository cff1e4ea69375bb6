"""What the matrix and its shares have in common: names on two axes, and the heat map."""

from math import ceil

from ..labels import display_width
from .layout import Area
from .model import LINE, Columns, Page, Rule, Sheet, lines
from .plan import Plan

# Mistakes are usually small shares, so their scale is finer near zero.
_STEPS = {"right": (0.8, 0.5, 0), "wrong": (0.2, 0.05, 0)}
_PAGE_WIDTH = 300  # characters on a landscape page before the type gets too small to read


def set_columns(sheet: Sheet, plan: Plan, widest_value: int, style: str = "") -> None:
    """Widths of column A and of one column per class."""
    name = display_width(plan.longest_name)
    roomy = plan.size <= 12
    width = max(11 if roomy else 7, widest_value + 2, min(name + 3, 16 if roomy else 11), min(name // 3, 30))
    sheet.set_widths(min(max(name + 3, 28), 48))
    sheet.columns.append(Columns(2, plan.size + 1, width, style))


def add_header(sheet: Sheet, plan: Plan, row: int, key: str = "") -> None:
    sheet.cell(row, 1, plan.text["matrix"]["corner"], "corner")
    sheet.across(row, 2, plan.names, "header", "[@name]", key=key)
    # At least two lines, for names that are typed later.
    sheet.heights[row] = LINE * min(25, max(2, lines(plan.longest_name, sheet.width(2, 2) - 1))) + 6


def add_heat_map(sheet: Sheet, area: Area, cell: str, whole: str) -> None:
    """Shade each cell by its share of `whole`, so that a large class does not wash out a small one."""
    diagonal = f"ROW()-{area.top}=COLUMN()-{area.left}"
    for kind, steps in _STEPS.items():
        for depth, step in enumerate(steps):
            tests = [f"N({cell})>0", *[f"N({cell})>={step}*{whole}"] * bool(step), *[diagonal] * (kind == "right")]
            sheet.rules.append(Rule(area, f"AND({','.join(tests)})", f"{kind}_{depth}"))


def pages(sheet: Sheet, repeat_row: int = 0) -> Page:
    wide = ceil(sheet.width(1, max(columns.last for columns in sheet.columns)) / _PAGE_WIDTH)
    return Page(landscape=True, wide=wide, repeat_row=repeat_row, repeat_names=wide > 1)

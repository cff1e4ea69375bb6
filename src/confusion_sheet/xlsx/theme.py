"""Every colour, font and number format. Blue and orange stay apart in colour-blind eyes."""

from functools import cache
from typing import NamedTuple

from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Protection, Side
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.styles.numbers import BUILTIN_FORMATS_REVERSE, NumberFormat

INK = "1F2933"
GREY = "56616D"
NAVY = "1F3A5F"
WHITE = "FFFFFF"
INPUT, PANEL, RULE = "FFFBE0", "EEF2F7", "CBD2D9"
SERIES = ("1F3A5F", "8DB8E2")  # dark and light, for grey printers
_COUNT, _TEXT = "#,##0", "@"
RATE = "[<0.0005]0.0##%;[>=0.9995]0.0##%;0.0%"  # more decimals where it would round to 0% or 100%
GAP = "+0.0;-0.0;0.0"  # in points


class Style(NamedTuple):
    size: float = 11
    bold: bool = False
    colour: str = INK
    fill: str = ""
    border: str = ""
    align: str = "left"
    fit: str = (
        "shrink"  # "shrink" rules out ####; "wrap" needs a tall row; "spill" runs into empty cells
    )
    vertical: str = "center"
    indent: int = 0
    number: str = "General"
    locked: bool = True
    turn: int = 0  # degrees


_count = Style(border="grid", align="right", number=_COUNT)
_rate = _count._replace(number=RATE)
_input = _count._replace(fill=INPUT, locked=False)
_input_text = Style(fill=INPUT, border="grid", number=_TEXT, locked=False, fit="wrap")
_header = Style(bold=True, colour=WHITE, fill=NAVY, border="grid", align="center", fit="wrap")
_heading = Style(size=12, bold=True, colour=NAVY, vertical="bottom", fit="wrap")
_line = Style(border="under")
_column = Style(bold=True, fill=PANEL)
_tile = Style(size=10, fill=PANEL, border="sides", align="center")
_strip = Style(size=10, colour=GREY, align="center")
_prose = Style(border="under", fit="wrap")
_small = Style(size=10)

STYLES = {
    "input": _input,
    "input_diagonal": _input._replace(bold=True, border="box"),
    "input_column": _input._replace(fill="", border=""),
    "input_name": _input_text._replace(bold=True),
    "input_rate": _input._replace(number="0.0######%"),
    "input_score": _input._replace(number="0.000"),
    "input_tick": _input_text._replace(align="center", fit="shrink"),
    "open_tick": Style(align="center", number=_TEXT, locked=False),
    "input_text": _input_text,
    "open_text": Style(number=_TEXT, locked=False),
    "tally": _count,
    "tally_diagonal": _count._replace(bold=True, border="box"),
    "shown_count": _count._replace(align="center"),
    "shown_right": _count._replace(align="center", bold=True),
    "share": _rate,
    "share_diagonal": _rate._replace(bold=True, border="box"),
    "count": _count,
    "rate": _rate,
    "mark": Style(border="grid"),
    "note": Style(size=10, colour=GREY, indent=1),
    "header": _header,
    "header_turned": _header._replace(vertical="bottom", turn=90),
    "corner": _header._replace(align="left"),
    "header_figure": _header._replace(colour=INK, fill=PANEL),
    "row_header": Style(bold=True, fill=PANEL, border="grid", fit="wrap"),
    "title": Style(size=18, bold=True, colour=NAVY, fit="wrap"),
    "heading": _heading,
    "heading_line": _heading._replace(fit="spill"),
    "status": Style(bold=True, colour=NAVY, fill=PANEL, fit="wrap"),
    "help": Style(size=10, colour=GREY, fit="wrap"),
    "help_term": Style(size=10, bold=True, colour=GREY),
    "label": _line,
    "summary_count": _line._replace(bold=True, align="right", number=_COUNT),
    "summary_rate": _line._replace(bold=True, align="right", number=RATE),
    "meaning": _prose._replace(size=10, colour=GREY, indent=1),
    "tile_label": _tile._replace(bold=True),
    "tile_value": _tile._replace(size=22, bold=True, colour=NAVY, number=RATE),
    "tile_caption": _tile._replace(colour=GREY),
    "findings": Style(size=12, fit="wrap", vertical="top"),
    "caveats": Style(size=10, colour="8A4B00", fit="wrap", vertical="top"),
    "column_left": _column,
    "name": _line,
    "name_wrapped": _prose,
    "table_count": _line._replace(size=10, align="right", number=_COUNT),
    "table_rate": _line._replace(size=10, align="right", number=RATE),
    "table_range": _line._replace(size=10, colour=GREY, align="right"),
    "target": Style(fit="wrap"),
    "line_left": _small,
    "line_indented": _small._replace(indent=1),
    "line_centre": _small._replace(align="center"),
    "line_right": _small._replace(align="right"),
    "line_strong": _small._replace(align="right", bold=True),
    "line_quiet": _small._replace(align="right", colour=GREY),
    "line_rate": _small._replace(align="right", number=RATE),
    "line_gap": _small._replace(align="right", colour=GREY, number=GAP),
    "line_mark": _small._replace(align="center"),
    "band_left": _heading._replace(size=11, fit="spill"),
    "tab_heading": _small._replace(bold=True, align="center", fit="wrap", vertical="bottom"),
    "page_note": _small._replace(colour=GREY, fit="wrap", vertical="bottom"),
    "footnote_line": _small._replace(colour=GREY, fit="spill"),
    "list_heading": _small._replace(bold=True, fit="wrap", vertical="bottom"),
    "input_line": _input_text._replace(size=10, fit="shrink"),
    "input_small": _input._replace(size=10),
    "footnote": Style(size=9, colour=GREY, align="right", vertical="top"),
    "table_word": _line._replace(indent=1),
    "list_left": _column._replace(size=10, fit="wrap", vertical="bottom"),
    "list_right": _column._replace(size=10, fit="wrap", vertical="bottom", align="right"),
    "verdict": Style(colour=NAVY, bold=True, fit="wrap", vertical="top"),
    "strip_label": _strip._replace(fit="wrap", vertical="bottom"),
    "strip_rate": _strip._replace(size=13, bold=True, colour=NAVY, number=RATE),
    "strip_score": _strip._replace(size=13, bold=True, colour=NAVY, number="0.000"),
    "strip_range": _strip._replace(size=9),
    "header_small": _header._replace(size=10),
    "term": _prose._replace(bold=True),
    "prose": _prose,
    "working_header": Style(size=10, bold=True, fill=PANEL, fit="wrap"),
    "working": Style(size=10, align="general"),
}

# Conditional formats: fill and text colour.
_LOOKS = {
    "right_0": ("2B6CB0", WHITE),
    "right_1": ("9CC3E8", INK),
    "right_2": ("DCEAF7", INK),
    "wrong_0": ("F2A259", INK),
    "wrong_1": ("F9CFA3", INK),
    "wrong_2": ("FDE7D0", INK),
    "problem": ("B3261E", WHITE),
    "waiting": (RULE, INK),
    "input": (INPUT, INK),
    "faint": (WHITE, "8792A0"),
    "unseen": (WHITE, WHITE),
    "heading": (NAVY, WHITE),
    "total": (PANEL, INK),
}


@cache
def _font(name: str, size: float, bold: bool, colour: str) -> Font:
    return Font(name=name, size=size, bold=bold, color=f"FF{colour}")


@cache
def _fill(colour: str) -> PatternFill:
    return PatternFill("solid", fgColor=f"FF{colour}", bgColor=f"FF{colour}")


@cache
def _border(kind: str) -> Border:
    gap = Side("thick", color=f"FF{WHITE}")
    if kind == "sides":
        return Border(left=gap, right=gap)
    if kind == "gap":
        return Border(bottom=gap)
    side = Side("medium", color=f"FF{NAVY}") if kind == "box" else Side("thin", color=f"FF{RULE}")
    return (
        Border(bottom=side)
        if kind == "under"
        else Border(left=side, right=side, top=side, bottom=side)
    )


def apply(cell: Cell, name: str, font: str) -> None:
    style = STYLES[name]
    cell.font = _font(font, style.size, style.bold, style.colour)
    cell.number_format = style.number
    cell.alignment = Alignment(
        horizontal=style.align,
        vertical=style.vertical,
        indent=style.indent,
        text_rotation=style.turn,
        wrap_text=style.fit == "wrap" or None,
        shrink_to_fit=style.fit == "shrink" or None,
    )
    if style.fill:
        cell.fill = _fill(style.fill)
    if style.border:
        cell.border = _border(style.border)
    if not style.locked:
        cell.protection = Protection(locked=False)


@cache
def look(name: str, number: str = "") -> DifferentialStyle:
    if name == "blank":
        side = Side("thin", color=f"FF{WHITE}")
        return DifferentialStyle(
            fill=_fill(WHITE), border=Border(left=side, right=side, top=side, bottom=side)
        )
    if name == "unruled":
        return DifferentialStyle(border=Border(bottom=Side("thin", color=f"FF{WHITE}")))
    fill, colour = _LOOKS[name]
    shown = NumberFormat(BUILTIN_FORMATS_REVERSE[number], number) if number else None
    return DifferentialStyle(
        font=Font(color=f"FF{colour}", bold=name == "heading" or None),
        fill=_fill(fill),
        numFmt=shown,
    )

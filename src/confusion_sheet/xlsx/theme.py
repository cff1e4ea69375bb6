"""Every colour, font and number format. Blue and orange stay apart in colour-blind eyes."""

from functools import cache
from typing import NamedTuple

from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Protection, Side
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.styles.numbers import BUILTIN_FORMATS_REVERSE, NumberFormat

from ..core.stamps import DATES

INK = "1F2933"
GREY = "56616D"
NAVY = "1F3A5F"
WHITE = "FFFFFF"
INPUT, PANEL, TRACK, RULE = "FFF3BF", "EAEFF5", "F4F6F9", "CBD2D9"
DEEP_INPUT = "FBE28A"
# Dates that are pasted as values come as bare numbers.
_DATE_OR_NOT = rf"[<{DATES.start}]General;[<{DATES.stop}]yyyy\-mm\-dd;General"
_OWN_FORMAT = 304  # the number of a rule's format that is not built in. rounding.py has those below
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
    font: str = ""  # if not the language's own


# A border is white wherever its cell may be unused. LibreOffice saves one that a rule hid as black.
_count = Style(border="gaps", align="right", number=_COUNT)
_rate = _count._replace(number=RATE)
_input = _count._replace(fill=INPUT, locked=False)
_input_text = Style(fill=INPUT, border="gaps", number=_TEXT, locked=False, fit="wrap")
_header = Style(bold=True, colour=WHITE, fill=NAVY, border="gaps", align="center", fit="wrap")
_heading = Style(size=12, bold=True, colour=NAVY, vertical="bottom", fit="wrap")
_ruled = Style(border="under")
_prose = _ruled._replace(fit="wrap")
# Filled, since LibreOffice draws page breaks that are not there through unfilled narrow columns.
_small = Style(size=10, fill=WHITE)
_right = _small._replace(align="right", font="Calibri")  # Japanese fonts have wide digits
_quiet = _small._replace(colour=GREY)
_tile = _quiet._replace(fill=PANEL, align="center")
_shown = _count._replace(size=10, align="center", fill=WHITE, font="Calibri")
_shown_head = _small._replace(bold=True, border="gaps", align="center", fit="wrap")
_row = _small._replace(border="rails")
_picture = _row._replace(fit="spill", font="Calibri")

STYLES = {
    # Cells to type in.
    "input": _input,
    "input_diagonal": _input._replace(bold=True),
    "input_column": _input._replace(fill="", border=""),
    "input_name": _input_text._replace(bold=True),
    "input_rate": _input._replace(number="0.0######%"),
    "input_score": _input._replace(number="0.000"),
    "input_tick": _input_text._replace(align="center", fit="shrink"),
    "input_text": _input_text,
    "input_heading": _input_text._replace(bold=True, fill=DEEP_INPUT, fit="shrink"),
    "input_group": _input_text._replace(number=_DATE_OR_NOT),
    "input_line": _input_text._replace(size=10, fit="shrink"),
    "input_small": _input._replace(size=10),
    "open_tick": Style(align="center", number=_TEXT, locked=False),
    "open_text": Style(number=_TEXT, locked=False),
    # The matrix, its shares and the log.
    "tally": _count,
    "tally_diagonal": _count._replace(bold=True),
    "share": _rate,
    "share_diagonal": _rate._replace(bold=True),
    "count": _count._replace(fill=TRACK),
    "rate": _rate._replace(fill=TRACK),
    "mark": Style(border="gaps"),
    "note": _quiet._replace(indent=1),
    "header": _header,
    "header_turned": _header._replace(vertical="bottom", turn=90),
    "corner": _header._replace(align="left"),
    "header_figure": _header._replace(colour=INK, fill=PANEL),
    "row_header": Style(bold=True, fill=PANEL, border="gaps", fit="wrap"),
    "status": Style(bold=True, colour=NAVY, fill=PANEL, fit="wrap"),
    "label": _ruled,
    "summary_count": _ruled._replace(bold=True, align="right", number=_COUNT),
    "summary_rate": _ruled._replace(bold=True, align="right", number=RATE),
    "meaning": _prose._replace(size=10, colour=GREY, indent=1),
    # Text on any sheet.
    "title": Style(size=18, bold=True, colour=NAVY, fit="wrap"),
    "heading": _heading,
    "heading_line": _heading._replace(fit="spill"),
    "help": _quiet._replace(fit="wrap"),
    "help_above": _quiet._replace(fit="wrap", vertical="top"),
    "help_term": _quiet._replace(bold=True),
    "column_left": Style(bold=True, fill=PANEL),
    "table_word": _ruled._replace(indent=1),
    "term": _prose._replace(bold=True),
    "prose": _prose,
    "working_header": _small._replace(bold=True, fill=PANEL, fit="wrap"),
    "working": Style(size=10, align="general"),
    # The pages that are sent on.
    "paper": _small,
    "byline": _quiet._replace(fit="wrap", vertical="top"),
    "tile_label": _tile._replace(size=11, bold=True, colour=INK, vertical="bottom"),
    "tile_value": _tile._replace(size=22, bold=True, colour=NAVY),
    "tile_caption": _tile,
    "tile_range": _tile,
    "tile_target": _tile._replace(bold=True, colour=INK),
    "findings": Style(fill=WHITE, fit="wrap", vertical="top"),
    "verdict": Style(fill=WHITE, colour=NAVY, bold=True, fit="wrap", vertical="top"),
    "shown_count": _shown,
    "shown_right": _shown._replace(bold=True),
    "shown_corner": _shown_head._replace(align="left"),
    "shown_head": _shown_head,
    "shown_head_turned": _shown_head._replace(vertical="bottom", turn=90),
    "line_left": _small,
    "line_wrapped": _small._replace(fit="wrap"),
    "line_centre": _small._replace(align="center"),
    "line_right": _right,
    "line_strong": _right._replace(bold=True),
    "line_quiet": _right._replace(colour=GREY),
    "line_count": _right._replace(number=_COUNT),
    "line_rate": _right._replace(number=RATE),
    "line_key_rate": _right._replace(bold=True, number=RATE),
    "line_gap": _right._replace(colour=GREY, number=GAP),
    "row_left": _row,
    "row_centre": _right._replace(border="rails", align="center"),
    "row_right": _right._replace(border="rails"),
    "row_strong": _right._replace(border="rails", bold=True),
    "row_quiet": _right._replace(border="rails", colour=GREY),
    "picture": _picture,
    "picture_start": _right._replace(align="left"),
    "picture_end": _picture._replace(align="right"),
    "page_note": _quiet._replace(fit="wrap", vertical="bottom"),
    "band_left": _heading._replace(size=11, fit="spill"),
    "tab_heading": _small._replace(bold=True, align="center", fit="wrap", vertical="bottom"),
    "footnote_line": _quiet._replace(fit="spill"),
    "list_heading": _small._replace(bold=True, fit="wrap", vertical="bottom"),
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
    "diagonal": (DEEP_INPUT, INK),
    "nothing": (TRACK, "8792A0"),
    "unseen": (WHITE, WHITE),
    "heading": (NAVY, WHITE),
    "total": (PANEL, INK),
    "scale": (RULE, INK),
    "dot": (NAVY, INK),
    "aim": ("E07B1A", INK),
    "bar": ("B5D1EE", INK),
    "track": (TRACK, INK),
}


@cache
def _font(name: str, size: float, bold: bool, colour: str) -> Font:
    return Font(name=name, size=size, bold=bold, color=f"FF{colour}")


@cache
def _fill(colour: str) -> PatternFill:
    return PatternFill("solid", fgColor=f"FF{colour}", bgColor=f"FF{colour}")


@cache
def _border(kind: str) -> Border:
    if kind == "under":
        return Border(bottom=Side("thin", color=f"FF{RULE}"))
    if kind == "rails":  # they keep the bars of a picture apart
        return Border(bottom=Side("thick", color=f"FF{WHITE}"))
    gap = Side("thin", color=f"FF{WHITE}")
    return Border(left=gap, right=gap, top=gap, bottom=gap)


def apply(cell: Cell, name: str, font: str) -> None:
    style = STYLES[name]
    cell.font = _font(style.font or font, style.size, style.bold, style.colour)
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
    fill, colour = _LOOKS[name]
    shown = (
        NumberFormat(BUILTIN_FORMATS_REVERSE.get(number, _OWN_FORMAT), number) if number else None
    )
    return DifferentialStyle(
        font=Font(color=f"FF{colour}", bold=name == "heading" or None),
        fill=_fill(fill),
        numFmt=shown,
    )

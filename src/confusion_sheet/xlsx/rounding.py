"""Keeps a cell from showing 0% or 100% that is neither.

A number format holds two conditions, and rules do the rest.
"""

from collections.abc import Iterator

from openpyxl.styles.differential import DifferentialStyle
from openpyxl.styles.numbers import NumberFormat

from ..book.draft import Draft, joined
from ..book.scope import Area
from . import theme

_RATE_BOUND = DifferentialStyle(numFmt=NumberFormat(301, '[<0.5]"<0.001%";">99.999%"'))
_GAP_BOUND = DifferentialStyle(numFmt=NumberFormat(302, '"+<0.001";"-<0.001"'))
_GAP_DIGITS = DifferentialStyle(numFmt=NumberFormat(303, "+0.000;-0.000"))


def rules(sheet: Draft) -> Iterator[tuple[Area, str, DifferentialStyle]]:
    for area in _areas(sheet, theme.RATE):
        yield area, _rounds_to_an_end(area), _RATE_BOUND
    for area in _areas(sheet, theme.GAP):
        size = f"ABS(N({area.cell(1).local()}))"
        yield area, f"AND({size}>0,{size}<0.0005)", _GAP_BOUND
        yield area, f"AND({size}>0,{size}<0.05)", _GAP_DIGITS


def _areas(sheet: Draft, number: str) -> list[Area]:
    runs = (run for run in sheet.runs if run.formula and theme.STYLES[run.style].number == number)
    return joined(map(sheet.area_of, runs))


def _rounds_to_an_end(area: Area) -> str:
    value = f"N({area.cell(1).local()})"
    return f"AND(MOD(ROUND({value}*10^5,0),10^5)=0,MOD(ROUND({value},14),1)>0)"

"""Twin of model/slips.py: the check for totals that were pasted in with the counts."""

from typing import NamedTuple

from ...model.slips import LEAST_ITEMS, MANY_FITS, TOTAL_WORDS, says_total, suspects, totals_class
from ..tab import Tab
from ..workings.facts import FactColumns, Facts


class _Axis(NamedTuple):
    name: str  # the start of its keys
    sums: str
    crossing_sums: str
    cell: str  # the suspect's count in the line of each class


_ROWS = _Axis("row", "actual_totals", "predicted_totals", "INDEX([|counts],[row_suspect])")
_COLUMNS = _Axis(
    "column", "predicted_totals", "actual_totals", "INDEX([@counts],1,[column_suspect])"
)


def columns(tab: Tab) -> FactColumns:
    named = list(map(int, says_total(tab.metrics.class_names)))
    table: FactColumns = {
        "says_total": (
            named,
            f'1*ISNUMBER(FIND("|"&LOWER([@key])&"|","|{"|".join(TOTAL_WORDS)}|"))',
        )
    }
    for axis, found in zip((_ROWS, _COLUMNS), suspects(tab.metrics), strict=True):
        suspect = f"[{axis.name}_suspect]"
        line = f"[@{axis.crossing_sums}]"
        is_other = f"AND({suspect}>0,{suspect}<>[@slot])"
        table[f"{axis.name}_held"] = found.held, f"IF({is_other},SUM({axis.cell}),0)"
        fit = f"IF({line}=0,0,IF(2*[@{axis.name}_held]={line},1,-1))"
        table[f"{axis.name}_fit"] = found.fit, f"IF({is_other},{fit},0)"
    return table


def facts(tab: Tab) -> Facts:
    found: Facts = {}
    for axis, known in zip((_ROWS, _COLUMNS), suspects(tab.metrics), strict=True):
        name = axis.name
        sums = f"[{axis.sums}]"
        crossing_sums = f"[{axis.crossing_sums}]"
        suspect, held, fit, near = (f"[{name}_{key}]" for key in ("suspect", "held", "fit", "near"))
        likeliest = f"IF(SUM([says_total])>0,MATCH(1,[says_total],0),MATCH(MAX({sums}),{sums},0))"
        rest = f"SUM({held})"
        corner = f"(INDEX({sums},{suspect})-{rest})"
        body = f"SUM({sums})-INDEX({crossing_sums},{suspect})-{rest}"
        has_lines = f'COUNTIF({sums},">0")>2'
        corner_fits = f"OR({corner}=0,AND({rest}<=2*{corner},{corner}<=2*{rest}))"
        is_near = f"AND({has_lines},{corner_fits},COUNTIF({fit},-1)<=1)"
        is_large = f"AND({has_lines},{rest}>0,2*{rest}>={body})"
        is_named = f"AND(SUM([says_total])>0,OR({is_large},[{name}_fits]>0))"
        found |= {
            f"{name}_suspect": (known.slot, f"IF([checkable]=0,0,{likeliest})"),
            f"{name}_near": (int(known.is_near), f"IF({suspect}=0,0,1*{is_near})"),
            f"{name}_fits": (known.fits, f"{near}*COUNTIF({fit},1)"),
            f"{name}_fitted": (known.fitted, f"{near}*SUMIF({fit},1,{held})"),
            f"{name}_named": (int(known.is_named), f"IF({suspect}=0,0,1*{is_named})"),
        }
    index = totals_class(tab.metrics)
    by_row = _is_totals("row", "column")
    by_column = _is_totals("column", "row")
    slot = f"IF({by_row},[row_suspect],IF({by_column},[column_suspect],0))"
    return found | {"totals_slot": (0 if index is None else index + 1, slot)}


def _is_totals(own: str, other: str) -> str:
    both = "([row_suspect]=[column_suspect])"
    fits, fitted = (f"[{own}_{key}]+{both}*[{other}_{key}]" for key in ("fits", "fitted"))
    has_enough = f"AND([{own}_fits]>0,{fits}>1,{fitted}>={LEAST_ITEMS})"
    return f"OR([{own}_named]=1,{fits}>={MANY_FITS},{has_enough})"

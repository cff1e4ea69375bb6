"""Finds the classes, or the groups, in a column of the log, in order of appearance.

Names are joined into one text, since FIND alone of the lookups heeds case and knows no wildcards.
"""

from collections.abc import Sequence
from itertools import accumulate

from ...core.counts import Ints
from ...core.labels import match_key
from ...core.stamps import DATES, LOG_HEADER
from ...figures.spelling import first_of
from ..draft import padded
from ..expressions import GAP, without_stray_spaces
from ..sheets.workings import Workings
from ..workings.facts import FactColumns
from .data import LogData

_PAST_ROWS = 10**7


def joined(heading: str, names: Sequence[str]) -> list[str]:
    """The heading of a column of joined names, and then each of its cells."""
    return list(accumulate((GAP + match_key(name) for name in names), initial=heading))


def number_of(key: str, all_names: str, starts: str) -> str:
    """The number of a name among those joined: 0 for a blank, and -1 for any other."""
    found = f'FIND("{GAP}"&{key}&"{GAP}",{all_names})'
    return f'IFERROR(IF({key}="",0,MATCH({found},{starts},0)),-1)'


def group_key(cell: str) -> str:
    """A date is written out. TEXT's codes would depend on the reader's locale."""
    is_date = f"IF(ISNUMBER({cell}),AND({cell}>={DATES.start},{cell}<{DATES.stop}),FALSE)"
    month, day = (f'"-"&RIGHT("0"&{part}({cell}),2)' for part in ("MONTH", "DAY"))
    return f"IF({is_date},YEAR({cell})&{month}&{day},{without_stray_spaces(cell)})"


def add_found(workings: Workings, kind: str, names: list[str], numbers: Ints, slots: int) -> None:
    """A row for each slot, with the first name in the log that is not in the slots above."""
    keys, above = f"[log_{kind}_key]", f"[@found_{kind}_above]"
    is_new = f'({keys}<>"")*ISERROR(FIND("{GAP}"&{keys}&"{GAP}",{above}&"{GAP}"))'
    first_row = f"{_PAST_ROWS}-SUMPRODUCT(MAX({is_new}*({_PAST_ROWS}-ROW({keys}))))"
    rows = [
        int((numbers == number).argmax()) + LOG_HEADER + 1 for number in range(1, len(names) + 1)
    ]
    row = f"[@found_{kind}_row]"
    all_names = padded(list(map(match_key, names)), slots)
    texts = joined(workings.labels[f"found_{kind}_joined"], list(map(str, all_names)))
    columns: FactColumns = {
        f"found_{kind}_row": (
            rows + [_PAST_ROWS] * (slots - len(names)),
            f'IF(RIGHT({above},1)="{GAP}",{_PAST_ROWS},{first_row})',  # the slot above has none
        ),
        f"found_{kind}": (
            all_names,
            f'IF({row}={_PAST_ROWS},"",INDEX({keys},{row}-ROW([log_corner])))',
        ),
        f"found_{kind}_joined": (texts[1:], f'{above}&"{GAP}"&[@found_{kind}]'),
        f"found_{kind}_start": ([len(text) + 1 for text in texts[:-1]], f"LEN({above})+1"),
    }
    workings.table(f"found_{kind}", columns)
    own = workings.sheet.scope[f"found_{kind}_joined"]
    workings.sheet.area(own.top - 1, own.left, own.bottom - 1, own.left, f"found_{kind}_above")
    all_found = f'[found_{kind}_joined:{slots}]&"{GAP}"'
    workings.facts({f"found_{kind}_all": (texts[-1] + GAP, all_found)})


def further_cells(data: LogData) -> int:
    return min(len(data.slots), max(len(data.further_classes) + 1, 3))


def add_classes(workings: Workings, data: LogData) -> None:
    """Those that are found, and after them those typed, which only an answer may have."""
    size, further = len(data.slots), data.further_classes
    found = data.slots[: sum(map(bool, data.slots)) - len(further)]
    add_found(workings, "class", found, data.actual, size)

    cells = further_cells(data)
    typed = without_stray_spaces("INDEX([further_classes_row],1,[#]+1)")
    is_found = f'ISNUMBER(FIND("{GAP}"&[@further_class]&"{GAP}",[found_class_all]))'
    again = "SUMPRODUCT(EXACT([@further_class],[further_class])*([further_class_number]<[#]))"
    columns: FactColumns = {
        "further_class": (padded(list(map(match_key, further)), cells), f'IFERROR({typed},"")'),
        "further_class_number": (range(1, cells + 1), ""),
        "further_class_new": (
            [int(index < len(further)) for index in range(cells)],
            f'IF(OR([@further_class]="",{is_found},{again}>0),0,1)',
        ),
    }
    workings.table("further_class", columns)

    nth = '([#]-SUMPRODUCT(1*([found_class]<>"")))'
    row = first_of("[further_class_new]=1", "[further_class_number]", nth)
    typed_one = f'IF({nth}>SUM([further_class_new]),"",INDEX([further_class],{row}))'
    formula = f'IF([@found_class]="",{typed_one},[@found_class])'
    workings.table("class_of_slot", {"class_of_slot": (data.slots, formula)})

"""How a log is counted. Names are matched exactly, and then counted as numbers."""

from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ...core.classes import Classes
from ...core.items import ACTUAL, PREDICTED
from ...core.labels import match_key
from ...core.stamps import LOG_HEADER
from ...figures.spelling import say
from ..expressions import GAP, without_stray_spaces
from ..tab import Tab
from ..workings.facts import FactColumns, Facts

_CODE = 1000  # a pair's code is actual * _CODE + predicted
UNFINISHED, UNKNOWN = -1, -2


class LogEntry(NamedTuple):
    """A row of the log as class numbers, which are 0 where it is blank."""

    actual: int = 0
    predicted: int = 0
    code: int = 0


def entries(tab: Tab) -> list[LogEntry]:
    classes = Classes(tab.matrix.class_names)
    items = tab.matrix.items
    actual = classes.of(items[ACTUAL]) + 1
    predicted = classes.of(items[PREDICTED]) + 1
    codes = np.where(
        actual * predicted > 0, actual * _CODE + predicted, UNFINISHED * tab.matrix.unfinished
    )
    found = list(map(LogEntry, actual.tolist(), predicted.tolist(), codes.tolist()))
    return found + [LogEntry()] * (tab.options.log_rows - len(found))


def row_steps(rows: list[LogEntry]) -> FactColumns:
    def slot(place: str) -> str:
        key = without_stray_spaces(f"INDEX([@log_entry],1,{place})")
        found = f'FIND("{GAP}"&{key}&"{GAP}",[all_names])'
        return f'IFERROR(IF({key}="",0,MATCH({found},[name_start],0)),-1)'

    both = "[@log_row],[@log_column]"
    incomplete = f"IF(OR(MAX({both})>0,COUNTA(INDEX([@log_entry],1,[id_place]))>0),{UNFINISHED},0)"
    code = (
        f"IF(MIN({both})<0,{UNKNOWN},IF(MIN({both})>0,[@log_row]*{_CODE}+[@log_column],"
        f"{incomplete}))"
    )
    return {
        "log_row": ([row.actual for row in rows], slot("[actual_place]")),
        "log_column": ([row.predicted for row in rows], slot("[predicted_place]")),
        "log_code": ([row.code for row in rows], code),
    }


def first_unfinished(rows: list[LogEntry]) -> int:
    return next(
        (number for number, row in enumerate(rows, LOG_HEADER + 1) if row.code == UNFINISHED), 0
    )


def log_facts(tab: Tab, rows: list[LogEntry]) -> Facts:
    """What the Log sheet knows from its own rows, so that a copy of it is right too."""
    words = tab.text["log"]
    codes = [row.code for row in rows]

    def first(key: str, code: int) -> str:
        return f"IF([{key}]=0,0,MATCH({code},[log_code],0)+ROW([log_corner]))"

    unknown = say(words["has_unknown"], row="[first_unknown]")
    overflow = say(words["overflow"], row="(ROW([log_corner])+ROWS([log_span])-2)")
    message = (
        f"IF([bare_rows]>0,{say(words['bare_rows'])},IF([unknown]>0,{unknown},IF([overflow]>0,"
        f'{overflow},"")))'
    )
    return {
        "counted": (tab.metrics.total, 'COUNTIF([log_code],">0")'),
        "counted_right": (
            tab.metrics.correct,
            "SUMPRODUCT(([log_code]>0)*([log_row]=[log_column]))",
        ),
        "code_sum": (sum(codes), "SUM([log_code])"),
        "unfinished": (codes.count(UNFINISHED), f"COUNTIF([log_code],{UNFINISHED})"),
        "first_unfinished": (first_unfinished(rows), first("unfinished", UNFINISHED)),
        "unknown": (0, f"COUNTIF([log_code],{UNKNOWN})"),
        "first_unknown": (0, first("unknown", UNKNOWN)),
        "overflow": (0, "COUNTA([below_log])"),
        # After unlocking, someone may insert a row, which has no workings.
        "bare_rows": (0, "1*(COUNT([log_code])<>ROWS([log_span])-2)"),
        "log_problems": (0, "[unknown]+[overflow]+[bare_rows]"),
        "log_message": ("", message),
    }


def _joined(tab: Tab) -> list[str]:
    """The heading of the column of joined names, and then each of its cells."""
    keys = (GAP + match_key(name) for name in tab.names)
    return list(accumulate(keys, initial=tab.text["workings"]["labels"]["joined"]))


def matrix_columns(tab: Tab) -> FactColumns:
    """The names are joined, since FIND alone heeds case and knows no wildcards."""
    joined = _joined(tab)
    return {
        "joined": (joined[1:], f'[@joined_above]&"{GAP}"&[@key]'),
        "name_start": ([len(text) + 1 for text in joined[:-1]], "LEN([@joined_above])+1"),
    }


def matrix_facts(tab: Tab) -> Facts:
    """What the matrix takes over from the log."""
    moved = say(tab.text["matrix"]["moved"])
    gone = say(tab.text["log"]["gone"])
    typed_over = "IF(SUM([problems])>0,0,SUM([actual_totals])<>[counted])"
    return {
        "all_names": (_joined(tab)[-1] + GAP, f'[joined:{tab.size}]&"{GAP}"'),
        "feed_problems": (0, f"IFERROR([log_problems]+{typed_over},1)"),
        "feed_message": (
            "",
            f'IF([feed_problems]=0,"",IFERROR(IF([log_problems]>0,[log_message],{moved}),{gone}))',
        ),
        "tallied_sum": (sum(row.code for row in entries(tab)), "IFERROR([code_sum],0)"),
    }


def pairs(tab: Tab) -> FactColumns:
    """FREQUENCY counts every pair in one pass over the log.

    A COUNTIF for each takes seconds at 50 classes.
    """
    slots = range(1, tab.size + 1)
    counts = tab.metrics.counts.ravel().tolist()
    codes = [actual * _CODE + predicted for actual in slots for predicted in slots]
    return {
        "pair_code": ([0, *codes], ""),  # 0 takes the rows that are not counted
        "pair_count": (
            [tab.options.log_rows - tab.metrics.total, *counts],
            "{FREQUENCY([log_code],[pair_code])}",
        ),
    }


def formula(tab: Tab, row: int) -> str:
    """Along one row of the matrix.

    LibreOffice would never refresh a plain reference to an array formula.
    """
    return f"OFFSET([pair_count:1],{row * tab.size}+[#],0,1,1)"

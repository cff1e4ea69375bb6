"""How a log is counted. Names are matched exactly, and then counted as numbers."""

import numpy as np

from ...core.labels import match_key
from ...core.stamps import LOG_HEADER
from ...figures.spelling import say
from ..expressions import GAP, first_true, without_stray_spaces
from ..sheets.workings import Workings
from ..tab import Tab
from ..workings.facts import FactColumns, Facts
from . import finding
from .data import CODE, UNFINISHED, UNKNOWN, LogData


def _entry(place: str) -> str:
    return f"INDEX([@log_entry],1,[{place}])"


def _class_number(key: str) -> str:
    return finding.number_of(key, "[all_names]", "[name_start]")


def _places(data: LogData) -> dict[str, tuple[str, np.ndarray]]:
    """For each column of class numbers, the place of its entries, and its values."""
    places = {"log_row": ("actual_place", data.actual)}
    for number, own in enumerate(data.answers, 1):
        places[f"log_column_{number}"] = f"answer_place_{number}", own
    return places


def _typed_numbers(data: LogData) -> FactColumns:
    return {
        key: (numbers, _class_number(without_stray_spaces(_entry(place))))
        for key, (place, numbers) in _places(data).items()
    }


def _found_numbers(data: LogData) -> FactColumns:
    """Any edit may change the classes, so every row is looked up again, but not tidied again."""
    names = np.array(["", *map(match_key, data.slots)], object)
    keys: FactColumns = {}
    lookups: FactColumns = {}
    for index, (key, (place, numbers)) in enumerate(_places(data).items()):
        tidy = without_stray_spaces(_entry(place))
        if index == 0:  # the classes are found here, so it must not hold an error
            keys["log_class_key"] = names[numbers], f'IFERROR({tidy},"")'
            number = _class_number("[@log_class_key]")
            lookups[key] = numbers, f"IF(ISERROR({_entry(place)}),-1,{number})"
        else:
            keys[f"log_answer_key_{index}"] = names[numbers], f'IFERROR({tidy}," ")'  # no name
            lookups[key] = numbers, _class_number(f"[@log_answer_key_{index}]")
    return keys | lookups


def row_steps(data: LogData, blank_group: str) -> FactColumns:
    """The hidden columns of the log. Those of the answers stand side by side."""
    columns = _found_numbers(data) if data.finds_classes else _typed_numbers(data)
    labels = "[@log_row],[@log_columns]"
    is_begun = f"OR(MAX({labels})>0,COUNTA({_entry('id_place')})>0)"
    has_answers, first = "[@log_columns]>0", "[@log_columns]"
    if data.is_wide:
        has_answers = 'COUNTIF([@log_columns],">0")=MAX(SUM([answer_used]),1)'
        first = "INDEX([@log_columns],1,[answer_shown])"
    cases = [
        (f"MIN({labels})<0", UNKNOWN),
        (f"AND([@log_row]>0,{has_answers})", f"[@log_row]*{CODE}+{first}"),
        (is_begun, UNFINISHED),
    ]
    columns["log_code"] = data.codes, first_true(cases, 0)
    if data.group_heading:
        columns |= _group_steps(data, blank_group)
    return columns | _pair_steps(data) if data.is_wide else columns


def _group_steps(data: LogData, blank: str) -> FactColumns:
    names = np.array(["", *(match_key(name) or blank for name in data.groups)], object)
    cell = _entry("group_place")
    key = f'IF({without_stray_spaces(cell)}="",{say(blank)},{finding.group_key(cell)})'
    number = finding.number_of("[@log_group_key]", "[found_group_all]", "[found_group_start]")
    code = f"IF([@log_code]>0,[@log_group_number]*{CODE**2}+[@log_code],0)"
    has_no_class = '[@log_class_key]=""' if data.finds_classes else "[@log_row]=0"
    return {
        "log_group_key": (names[data.group], f'IF({has_no_class},"",IFERROR({key},"#"))'),
        "log_group_number": (data.group, number),
        "log_group_code": (data.group_codes, code),
    }


def _pair_steps(data: LogData) -> FactColumns:
    """For each column of answers, the code of a row that is counted and in the group shown."""
    is_left_out = "[@log_code]<=0"
    if data.group_heading:
        is_left_out += ",[group_shown]*([group_shown]-[@log_group_number])<>0"
    columns: FactColumns = {}
    for number, codes in enumerate(data.pairs, 1):
        own = f"[@log_column_{number}]"
        formula = f"IF(OR({is_left_out},{own}=0),0,[@log_row]*{CODE}+{own})"
        columns[f"log_pair_{number}"] = codes, formula
    return columns


def first_unfinished(data: LogData) -> int:
    return int(data.is_unfinished.argmax()) + LOG_HEADER + 1 if data.is_unfinished.any() else 0


def log_facts(tab: Tab, data: LogData) -> Facts:
    """What the Log sheet knows from its own rows, so that a copy of it is right too."""
    words = tab.text["log"]

    def first(key: str, code: int) -> str:
        return f"IF([{key}]=0,0,MATCH({code},[log_code],0)+ROW([log_corner]))"

    causes = [
        ("[bare_rows]>0", say(words["bare_rows"])),
        ("[unknown]>0", _about_unknown(tab, data)),
        ("[overflow]>0", say(words["overflow"], row="(ROW([log_corner])+ROWS([log_span])-2)")),
    ]
    is_right = f"([log_code]=[log_row]*{CODE + 1})"
    return {
        "counted": (tab.metrics.total, 'COUNTIF([log_code],">0")'),
        "counted_right": (tab.metrics.correct, f"SUMPRODUCT(([log_code]>0)*{is_right})"),
        "code_sum": (int(data.codes.sum()), "SUM([log_code])"),
        "unfinished": (int(data.is_unfinished.sum()), f"COUNTIF([log_code],{UNFINISHED})"),
        "first_unfinished": (first_unfinished(data), first("unfinished", UNFINISHED)),
        "unknown": (0, f"COUNTIF([log_code],{UNKNOWN})"),
        "first_unknown": (0, first("unknown", UNKNOWN)),
        "overflow": (0, "COUNTA([below_log])"),
        # After unlocking, someone may insert a row, which has no workings.
        "bare_rows": (0, "1*(COUNT([log_code])<>ROWS([log_span])-2)"),
        "log_problems": (0, "[unknown]+[overflow]+[bare_rows]"),
        "log_message": ("", first_true(causes, '""')),
    }


def _about_unknown(tab: Tab, data: LogData) -> str:
    words, row = tab.text["log"], "[first_unknown]"
    nth = f"{row}-ROW([log_corner])"
    is_at_the_top = f"SUMPRODUCT(([log_code]<>0)*(ROW([log_code])<{row}))=0"
    has_no_class = f"MAX(INDEX([log_columns],{nth},0))<=0"
    is_new = f"INDEX([log_row],{nth})<0"
    usual = say(words["has_unknown"], row=row)
    if data.finds_classes:
        no_room = say(words["no_room_for_classes"], row=row, count=str(len(data.slots)))
        is_full = f'[class_of_slot:{len(data.slots)}]<>""'
        usual = f"IF(AND({is_new},{is_full}),{no_room},{say(words['no_actual_class'], row=row)})"
        is_new = f"SUMPRODUCT(1*([log_row]=INDEX([log_row],{nth})))=1"
    is_heading = f"AND({is_at_the_top},{has_no_class},{is_new})"
    return f'IF({is_heading},{say(words["heading_row"], row=row)},"")&{usual}'


def matrix_columns(tab: Tab) -> FactColumns:
    texts = finding.joined(tab.text["workings"]["labels"]["joined"], tab.names)
    return {
        "joined": (texts[1:], f'[@joined_above]&"{GAP}"&[@key]'),
        "name_start": ([len(text) + 1 for text in texts[:-1]], "LEN([@joined_above])+1"),
    }


def matrix_facts(tab: Tab, data: LogData) -> Facts:
    """What the matrix takes over from the log."""
    texts = finding.joined(tab.text["workings"]["labels"]["joined"], tab.names)
    in_group_shown = 'COUNTIF([log_pairs],">0")/MAX(SUM([answer_used]),1)'
    tallied = in_group_shown if data.is_wide else "[counted]"
    typed_over = f"IF(SUM([problems])>0,0,SUM([actual_totals])<>{tallied})"
    problems = "[log_problems]"
    causes = [("[log_problems]>0", "[log_message]")]
    if data.is_wide or data.finds_classes:
        problems += "+[name_problems]"
        causes.append(("[name_problems]>0", "[name_message]"))
    message = first_true(causes, say(tab.text["matrix"]["moved"]))
    gone = say(tab.text["log"]["gone"])
    return {
        "all_names": (texts[-1] + GAP, f'[joined:{tab.size}]&"{GAP}"'),
        "feed_problems": (0, f"IFERROR(IF({problems}>0,{problems},1*{typed_over}),1)"),
        "feed_message": ("", f'IF([feed_problems]=0,"",IFERROR({message},{gone}))'),
        "tallied_sum": (int(data.codes.sum()), "IFERROR([code_sum],0)"),
    }


def add_counts(workings: Workings, data: LogData) -> None:
    """FREQUENCY counts every pair in one pass. A COUNTIF for each takes seconds at 50 classes."""
    slots = np.arange(1, len(data.slots) + 1)
    pairs = np.add.outer(slots * CODE, slots).ravel()
    sources = {"log_code": data.codes}
    if data.is_wide:
        sources = {f"log_pair_{number}": own for number, own in enumerate(data.pairs, 1)}
    _add_frequencies(workings, "pair", pairs, sources)
    if data.group_heading:
        codes = np.add.outer(np.arange(1, data.group_rows + 1) * CODE**2, pairs).ravel()
        _add_frequencies(workings, "group_pair", codes, {"log_group_code": data.group_codes})


def _add_frequencies(
    workings: Workings, key: str, codes: np.ndarray, sources: dict[str, np.ndarray]
) -> None:
    codes = np.append(0, codes)  # 0 takes the rows that are not counted
    columns: FactColumns = {f"{key}_code": (codes, "")}
    for number, (source, own) in enumerate(sources.items(), 1):
        counts = np.bincount(np.searchsorted(codes, own), minlength=len(codes))
        columns[f"{key}_count_{number}"] = counts, f"{{FREQUENCY([{source}],[{key}_code])}}"
    workings.table(f"{key}s", columns)


def count_formula(tab: Tab, row: int, key: str = "pair", block: int = 0, column: str = "0") -> str:
    """Along one row of a matrix. LibreOffice would never refresh a plain reference to an array."""
    above = (block * tab.size + row) * tab.size
    return f"OFFSET([{key}_count_1:1],{above}+[#],{column},1,1)"

"""Recomputes a saved workbook with `formulas`, which has no OFFSET and no computed INDIRECT.

Each such call is replaced by the address that it gives. Its arguments come from the file's own
formula text and are evaluated by `formulas` at that cell, so a wrong offset gives a wrong address.
The start of another tab's address, or a cell that gives an offset, is taken from its stored result,
which is itself among the cells recomputed.
"""

import gc
import re
from functools import cache
from typing import NamedTuple

import formulas
import numpy as np
from openpyxl import load_workbook
from openpyxl.formula import Tokenizer
from openpyxl.utils import coordinate_to_tuple, get_column_letter

from .books import stored


class Place(NamedTuple):
    sheet: str
    row: int
    column: int
    values: dict  # as stored
    nowhere: str  # a sheet without formulas, which stands in for the tab of a spare row


def recompute(path, *, resolve=True, whole=True):
    """Every cell's value, by (sheet, address).

    Unless `whole`, only the first sheet and what it depends on.
    """
    book = load_workbook(path)
    if resolve:
        values = stored(path)
        for sheet in book:
            for cell in sheet._cells.values():
                if cell.data_type == "f" and re.search("OFFSET|INDIRECT", str(cell.value)):
                    place = Place(
                        sheet.title, cell.row, cell.column, values, nowhere=book.sheetnames[-3]
                    )
                    cell.value = "=" + resolved(cell.value, place)
        path = path.with_name("resolved.xlsx")
        book.save(path)
    titles = {sheet.title.upper(): sheet.title for sheet in book}
    first = (
        f"'{path.parent}/[{path.name}]{book.worksheets[0].title}'!{book.worksheets[0].dimensions}"
    )
    gc.disable()  # it would take half the time
    try:
        model = (
            formulas.ExcelModel().loads(str(path))
            if whole
            else formulas.ExcelModel().from_ranges(first)
        )
        results = model.finish().calculate()
    finally:
        gc.enable()
    values = {}
    for key, result in results.items():
        if found := re.fullmatch(r"'\[.*\](.+)'!([A-Z]+\d+)", str(key)):
            values[titles[found[1]], found[2]] = _plain(result.value[0, 0])
    return values


def _plain(value):
    if isinstance(value, formulas.XlError):
        return str(value)
    return (
        None
        if value is formulas.functions.sh.EMPTY
        else value.item()
        if isinstance(value, np.generic)
        else value
    )


def resolved(formula, place):
    stack = [("", [""])]  # the open calls, each with its arguments so far
    for token in Tokenizer(re.sub(r":(?=INDIRECT\()", "+RANGE_TO+", formula)).items:
        if token.subtype == "OPEN":
            stack.append((token.value, [""]))
        elif token.subtype == "ARG":
            stack[-1][1].append("")
        elif token.subtype == "CLOSE":
            name, arguments = stack.pop()
            stack[-1][1][-1] += _call(name, arguments, place)
        else:
            stack[-1][1][-1] += token.value
    return stack[0][1][0].replace("+RANGE_TO+", ":")


def _call(name, arguments, place):
    if name == "SUBSTITUTE(":  # `formulas` reads an omitted argument as 0, and Excel as ""
        arguments = [argument or '""' for argument in arguments]
    if name == "OFFSET(":
        sheet, mark, start = arguments[0].rpartition("!")
        top, left = coordinate_to_tuple(start.replace("$", ""))
        down, across, height, width = (int(_evaluate(each, place)) for each in arguments[1:])
        assert (height, width) == (1, 1)
        return sheet + mark + _address(top + down, left + across)
    if name == "INDIRECT(" and (
        cell := re.fullmatch(r"(?:'(.+)'!)?\$([A-Z]+)\$?(\d+)&(.*)", arguments[0])
    ):
        prefix = place.values[cell[1] or place.sheet, cell[2] + cell[3]].replace(
            "'?'", f"'{place.nowhere}'"
        )
        return prefix + _evaluate(cell[4], place)
    if name == "INDIRECT(":
        text = _evaluate(arguments[0], place)
        if arguments[1:] == ["FALSE"]:
            return _address(place.row, place.column + int(re.fullmatch(r"RC\[(-?\d+)\]", text)[1]))
        return text
    return f"{name}{','.join(arguments)})"


def _address(row, column):
    return f"{get_column_letter(column)}{row}"


@cache
def _compiled(expression):
    # ROW() and COLUMN() become inputs, so that each expression is parsed once for all cells.
    text = expression.replace("ROW()", "THE_ROW").replace("COLUMN()", "THE_COLUMN")
    return formulas.Parser().ast(f"={text}")[1].compile()


def _evaluate(expression, place):
    if re.fullmatch('"[^"]*"', expression):
        return expression[1:-1]

    def stored_value(cell):
        return str(place.values[cell[1], cell[2] + cell[3]])

    function = _compiled(re.sub(r"'(.+?)'!\$([A-Z]+)\$(\d+)", stored_value, expression))
    inputs = {"THE_ROW": place.row, "THE_COLUMN": place.column}
    return np.ravel(function(*(inputs[name] for name in function.inputs)))[0]

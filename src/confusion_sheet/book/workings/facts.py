"""Labelled cells of a calculation, each a formula with its value."""

import re
from typing import Any

from ...model.on_targets import capitalised
from ...text import Text
from ..draft import ColumnSpan, Draft, Value

FactColumns = dict[str, tuple[Any, str]]  # key: (values, formula), one column each
Facts = dict[str, tuple[Value, str]]  # key: (value, formula), one cell each
WIDTH = 15


class Labels(dict[str, str]):
    """The label of each step. One that is taken for several figures is worded once."""

    def __init__(self, text: Text) -> None:
        super().__init__(text["names"] | text["workings"]["labels"])
        self._figures: dict[str, str] = text["figures"]

    def __missing__(self, key: str) -> str:
        if numbered := re.fullmatch(r"(\D+)_(\d+)(_\w+)?", key):
            return f"{self[numbered[1] + (numbered[3] or '')]} {numbered[2]}"
        whose, _, rest = key.partition("_")
        if whose in ("own", "tab"):
            return self[rest]
        if whose == "first":
            return self["of_first"].format(step=self[rest])
        for figure, name in self._figures.items():
            if key.startswith(f"{figure}_"):
                return f"{capitalised(name)}: {self[key.removeprefix(f'{figure}_')]}"
        stem, _, ending = key.rpartition("_")
        if ending in ("said", "tabs", "figure", "entry"):
            return self[f"{ending}_of"].format(step=self[stem])
        raise KeyError(key)


def add_table(
    sheet: Draft, labels: dict[str, str], row: int, first: int, table: FactColumns
) -> None:
    """Labels along `row`, and each step down its column."""
    sheet.across(row, first, [labels[key] for key in table], "working_header")
    for column, (key, (values, formula)) in enumerate(table.items(), first):
        sheet.down(row + 1, column, values, "working", formula, key=key)


def add_facts(sheet: Draft, labels: dict[str, str], top: int, column: int, facts: Facts) -> None:
    """Labels down `column`, each with its value to the right."""
    for row, (key, (value, formula)) in enumerate(facts.items(), top):
        sheet.cell(row, column, labels[key], "working")
        sheet.cell(row, column + 1, value, "working", formula, key=key)


def hide_columns(sheet: Draft, first: int, count: int) -> None:
    sheet.columns.append(ColumnSpan(first, first + count - 1, WIDTH, hidden=True))

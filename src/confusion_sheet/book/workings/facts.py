"""Labelled cells of a calculation, each a formula with its value."""

from typing import Any

from ..draft import ColumnSpan, Draft, Value

FactColumns = dict[str, tuple[Any, str]]  # key: (values, formula), one column each
Facts = dict[str, tuple[Value, str]]  # key: (value, formula), one cell each
WIDTH = 15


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

"""The sheet of steps behind the report. Other modules add their own facts and tables to it."""

from typing import Any

from ..draft import ColumnSpan, Draft
from ..scope import Area
from ..tab import Tab
from ..workings.facts import WIDTH, FactColumns, Facts, Labels, add_facts, add_table


class Workings:
    def __init__(self, tab: Tab) -> None:
        self._words = tab.text["workings"]
        self.labels = Labels(tab.text)
        self.sheet: Draft = tab.draft("workings")
        self.sheet.set_widths(30)
        self.sheet.columns.append(ColumnSpan(2, 256, WIDTH))
        self.sheet.paragraph(1, self._words["intro"], "help")
        self.sheet.is_hidden = True  # or it would print with the rest
        self.row = 2

    def heading(self, key: str) -> None:
        self.sheet.cell(self.row + 1, 1, self._words.get(key) or self.labels[key], "heading_line")
        self.row += 2

    def facts(self, facts: Facts, heading: str = "facts") -> None:
        self.heading(heading)
        add_facts(self.sheet, self.labels, self.row, 1, facts)
        self.row += len(facts)

    def table(self, heading: str, table: FactColumns) -> None:
        self.heading(heading)
        self._columns(table, first=1)

    def _columns(self, table: FactColumns, first: int) -> None:
        add_table(self.sheet, self.labels, self.row, first, table)
        self.sheet.fit(self.row, WIDTH, *(self.labels[key] for key in table))
        self.row += 1 + max(len(values) for values, _ in table.values())

    def steps(self, section: str, facts: Facts, columns: FactColumns, names: FactColumns) -> None:
        """Single values and then a table, under one heading.

        `names` is the table's first column.
        """
        self.facts(facts, section)
        if not columns:
            return
        for label, (values, formula) in names.items():
            self.sheet.cell(self.row, 1, self.labels[label], "working_header")
            self.sheet.down(self.row + 1, 1, values, "working", formula)
        self._columns(columns, first=2)

    def block(
        self, key: str, names: list[str], name_formula: str, columns: list[Any], formulas: list[str]
    ) -> Area:
        """Numbered columns under one key, with a row for each class."""
        self.heading(key)
        self.sheet.across(self.row, 2, range(1, len(columns) + 1), "working_header")
        self.sheet.down(self.row + 1, 1, names, "working", name_formula)
        for column, (values, formula) in enumerate(zip(columns, formulas, strict=True), 2):
            self.sheet.down(self.row + 1, column, values, "working", formula)
        top = self.row + 1
        self.row = self.row + 1 + len(names)
        return self.sheet.area(top, 2, self.row - 1, len(columns) + 1, key)

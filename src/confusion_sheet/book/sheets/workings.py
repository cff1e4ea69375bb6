"""The sheet of steps behind the report. Other modules add their own facts and tables to it."""

from typing import Any

from ..draft import Columns, Draft, Page
from ..scope import Area
from ..tab import Tab
from ..workings import steps
from ..workings.steps import Facts, Steps

_PRINTED = 40  # rows


class Workings:
    def __init__(self, tab: Tab) -> None:
        self._words = tab.text["workings"]
        self.labels: dict[str, str] = self._words["labels"]
        self.sheet: Draft = tab.draft("workings")
        self.sheet.set_widths(30)
        self.sheet.columns.append(Columns(2, 32, steps.WIDTH))
        self.sheet.paragraph(1, self._words["intro"], "help")
        self.sheet.page = Page(tall=1, area=self.sheet.area(1, 1, _PRINTED, 12))
        self.row = 2

    def heading(self, key: str) -> None:
        self.sheet.cell(self.row + 1, 1, self._words[key], "heading_line")
        self.row += 2

    def facts(self, facts: Facts, heading: str = "facts") -> None:
        self.heading(heading)
        steps.add_facts(self.sheet, self.labels, self.row, 1, facts)
        self.row += len(facts)

    def table(self, heading: str, table: Steps) -> None:
        self.heading(heading)
        steps.add_table(self.sheet, self.labels, self.row, 1, table)
        self.sheet.fit(self.row, steps.WIDTH, *(self.labels[key] for key in table))
        self.row += 1 + max(len(values) for values, _ in table.values())

    def block(
        self, key: str, names: list[str], name_formula: str, columns: list[Any], formulas: list[str]
    ) -> Area:
        """Numbered columns under one key, with a row for each class."""
        self.heading(key)
        self.sheet.across(self.row, 2, range(1, len(columns) + 1), "working_header")
        self.sheet.down(self.row + 1, 1, names, "working", name_formula)
        for column, (values, formula) in enumerate(zip(columns, formulas, strict=True), 2):
            self.sheet.down(self.row + 1, column, values, "working", formula)
        top, self.row = self.row + 1, self.row + 1 + len(names)
        return self.sheet.area(top, 2, self.row - 1, len(columns) + 1, key)

"""The sheet of intermediate steps. Other modules add their own facts and tables to it."""

from typing import Any

from .model import Columns, Page, Sheet, Value
from .plan import Plan

Table = dict[str, tuple[Any, str]]  # key: (values, formula)
Facts = dict[str, tuple[Value, str]]
_WIDTH = 15
_ONE_PAGE = 130  # rows


class Workings:
    def __init__(self, plan: Plan) -> None:
        self._words = plan.text["workings"]
        self.sheet: Sheet = plan.sheet("workings")
        self.sheet.set_widths(30)
        self.sheet.columns.append(Columns(2, 16, _WIDTH))
        self.sheet.paragraph(1, self._words["intro"], "help")
        self.row = 2

    def heading(self, key: str) -> None:
        self.sheet.cell(self.row + 1, 1, self._words[key], "heading_line")
        self.row += 2

    def label(self, key: str) -> str:
        return str(self._words["labels"][key])

    def facts(self, facts: Facts) -> None:
        self.heading("facts")
        for key, (value, formula) in facts.items():
            self.sheet.cell(self.row, 1, self.label(key), "working")
            self.sheet.cell(self.row, 2, value, "working", formula, key=key)
            self.row += 1

    def table(self, heading: str, table: Table) -> None:
        self.heading(heading)
        labels = [self.label(key) for key in table]
        self.sheet.across(self.row, 1, labels, "header_figure")
        self.sheet.fit(self.row, _WIDTH, *labels)
        for column, (key, (values, formula)) in enumerate(table.items(), 1):
            area = self.sheet.down(self.row + 1, column, values, "working", formula, key=key)
        self.row = area.bottom + 1

    def end_of_print(self) -> None:
        self.sheet.page = Page(tall=int(self.row < _ONE_PAGE), area=self.sheet.area(1, 1, self.row - 1, 16))

"""The sheet of steps behind the report. Other modules add their own facts and tables to it."""

from ..draft import Columns, Draft, Page
from ..tab import Tab
from ..workings import steps
from ..workings.steps import Facts, Steps

_ONE_PAGE = 130  # rows


class Workings:
    def __init__(self, tab: Tab) -> None:
        self._words = tab.text["workings"]
        self.labels: dict[str, str] = self._words["labels"]
        self.sheet: Draft = tab.draft("workings")
        self.sheet.set_widths(30)
        self.sheet.columns.append(Columns(2, 16, steps.WIDTH))
        self.sheet.paragraph(1, self._words["intro"], "help")
        self.row = 2

    def heading(self, key: str) -> None:
        self.sheet.cell(self.row + 1, 1, self._words[key], "heading_line")
        self.row += 2

    def facts(self, facts: Facts) -> None:
        self.heading("facts")
        steps.add_facts(self.sheet, self.labels, self.row, 1, facts)
        self.row += len(facts)

    def table(self, heading: str, table: Steps) -> None:
        self.heading(heading)
        steps.add_table(self.sheet, self.labels, self.row, 1, table)
        self.sheet.fit(self.row, steps.WIDTH, *(self.labels[key] for key in table))
        self.row += 1 + max(len(values) for values, _ in table.values())

    def end_of_print(self) -> None:
        self.sheet.page = Page(tall=int(self.row < _ONE_PAGE), area=self.sheet.area(1, 1, self.row - 1, 16))

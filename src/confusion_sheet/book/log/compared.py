"""The models and the groups of a log, compared by the same steps and pages as typed tabs."""

from math import nan

from ...figures.calc import Calc, given
from ...figures.table import ERROR_RATES
from ...model.comparison import Comparison
from ...model.matrix import ConfusionMatrix
from ..assemble import add_figures
from ..compare import details, fetching
from ..compare.groups import GroupList
from ..compare.models import ModelList
from ..compare.tab_list import TabList
from ..draft import Draft
from ..scope import DEFINED_NAMES
from ..sheets import matrix
from ..sheets.workings import Workings
from ..tab import Tab
from ..workings.facts import FactColumns, hide_columns
from . import choices
from .data import CODE, LogData
from .feed import Part, unfinished


class _OfLog(TabList):
    """Every row of the list has a hidden tab, which is listed while the log has items for it."""

    prefix: str  # of its defined names
    is_listed: str  # a formula for each row

    def __init__(self, comparison: Comparison, main: Tab, data: LogData, rows: int) -> None:
        self.main, self.data, self.outer = main, data, main.scope
        self._rows = rows
        self.parts: list[Tab] = []
        super().__init__(comparison, main.names)
        self.rows = rows
        self.checksums = [0] * len(self.tabs)  # no two rows of a log are copies of a tab

    def part(self, index: int) -> Part:
        raise NotImplementedError

    def make_tabs(self) -> list[Tab]:
        matrices = list(self.comparison.tabs.values())
        empty = ConfusionMatrix(matrices[0].class_names, options=matrices[0].options)
        for index in range(self._rows):
            own = matrices[index] if index < len(matrices) else empty
            name = self.words["part"].format(number=index + 1)
            self.parts.append(Tab(own, self.part(index), self.slots, name, self.outer))
        return self.parts[: len(matrices)]

    def hidden_tabs(self) -> list[Draft]:
        return list(map(matrix.build, self.parts))

    def add_list(self, workings: Workings) -> None:
        """The names of the tabs in use, as if someone had typed them."""
        listed = f'IF({self.is_listed},[@part_name],"")'
        columns: FactColumns = {
            "part_name": ([tab.name for tab in self.parts], ""),
            "part_listed": (self.each(tab.name for tab in self.tabs), listed),
        }
        workings.table("part_name", columns)
        area = workings.sheet.scope["part_listed"]
        workings.sheet.area(area.top - 1, area.left, area.bottom + 1, area.left, "name_list")

    def add_beside_page(self, sheet: Draft, column: int) -> int:
        sheet.hidden_rows.add(1)
        sheet.cell(1, column, None, "working")
        hide_columns(sheet, column, 13)
        return column

    def unless_invalid(self, headline: str) -> str:
        return f"IF([matrix_problems]>0,[matrix_status],{super().unless_invalid(headline)})"

    def notes(self) -> list[Calc]:
        rows = unfinished(self.text, self.data)
        return [
            *self.verdicts.notes,
            given(f'IF({rows.condition}=0,"",{rows.formula})', rows.value),
        ]

    def defined_names(self, lead: Tab) -> dict[str, str]:
        areas = {"tab_names": lead.scope["real_name"]}
        for key, area in lead.scope.areas.items():
            if key in ("fixed", "broken"):
                areas[f"tab_{key}"] = area
            elif key in DEFINED_NAMES and key.startswith("tab_") and key != "tab_checksums":
                areas[key] = area
        return {key.replace("tab", self.prefix, 1): area.reference() for key, area in areas.items()}


class LogModels(_OfLog, ModelList):
    prefix = "tab"
    is_listed = "OR([@answer_used]=1,[#]+SUM([answer_used])=1)"

    def part(self, index: int) -> Part:
        return Part(
            (self.data.answer_headings[index], f"[answer_name:{index + 1}]"), "pair", 0, index
        )

    def sheets(self) -> tuple[Tab, list[Draft], list[Draft]]:
        """The tab that has its scope, the sheets to show, and those to hide."""
        hidden = self.hidden_tabs()
        lead = self.lead()
        lead.sheet_names["workings"] = self.words["workings"]
        lead.byline = choices.shown_group(self.main, self.data)
        workings = Workings(lead)
        self.add_list(workings)
        return (
            lead,
            [self.page(lead, workings), details.build(lead, self)],
            [*hidden, workings.sheet],
        )

    def pairs(self) -> FactColumns:
        steps = self.verdicts.steps
        columns: FactColumns = {
            "row_state": (fetching.all_good(self), "[@state]"),
            "has_tallies": (self.each(steps["has_tallies"].value.tolist(), 0), "[@compared]"),
        }
        for key, right in ("fixed", "[@right]"), ("broken", "INDEX([right],[base])"):
            values = [
                "" if each != each else each for each in getattr(self.comparison, f"tab_{key}")
            ]
            columns[key] = self.each(values), f'IF([@compared]=1,{right}-SUM([|both_right]),"")'

        def is_positive(classes: str) -> str:
            return f"SUMIF([lead_slot],{classes},[positive])"

        actual = is_positive("[log_row]")
        first, own = is_positive("INDEX([log_columns],0,[base])"), is_positive("[|log_columns]")
        both_err = f"{actual}*(1-{first})*(1-{own})", f"(1-{actual})*{first}*{own}"
        for figure, rows in zip(ERROR_RATES, both_err, strict=True):
            key = f"{figure.key}_stored"
            count = f"IF([positive_classes]=0,0,SUMPRODUCT(([|log_pairs]>0)*{rows}))"
            columns[key] = (
                self.each(steps[key].value.tolist(), nan),
                f'IF([@compared]=1,{count},"n/a")',
            )
        return columns

    def add_tallies(self, workings: Workings) -> None:
        def in_both(area: str, number: str) -> str:
            return f"INDEX([{area}],0,[base]),{number},INDEX([{area}],0,{{tab}}),{number}"

        is_counted = 'INDEX([log_pairs],0,{tab}),">0"'
        same_answer = f"COUNTIFS({in_both('log_columns', '[#]')},{is_counted})"
        formulas = {
            "both_right": f"COUNTIFS({in_both('log_pairs', f'[#]*{CODE + 1}')})",
            "both_wrong_as": same_answer + "-[@both_right:{tab}]",
        }
        for key, formula in formulas.items():
            values = self.verdicts.steps[key].value
            fetching.add_block(
                workings, self, key, values, f"IF([compared:{{tab}}]=1,{formula},0)", 0
            )


class LogGroups(_OfLog, GroupList):
    prefix = "group"
    is_listed = 'OR([@found_group]<>"",[#]=1)'

    def part(self, index: int) -> Part:
        names = choices.group_names(self.main, self.data)
        name = names[index] if index < len(names) else ""
        return Part((name, f"[found_group:{index + 1}]"), "group_pair", index)

    def sheets(self) -> tuple[Tab, list[Draft], list[Draft]]:
        hidden = self.hidden_tabs()
        total = self.total(self.text["sheets"]["total"])
        total.sheet_names["workings"] = self.words["workings"]
        if choices.has_models(self.data):
            total.sheet_names |= {key: self.words[f"{key}_sheet"] for key in ("compare", "details")}
        total.byline = choices.shown_model(self.main, self.data)
        hidden.append(matrix.build(total))
        workings = Workings(total)
        add_figures(workings, total)
        self.add_list(workings)
        shown = [self.page(total, workings), details.build(total, self)]
        return total, shown, [*hidden, workings.sheet]

    def checks(self) -> FactColumns:
        compared = super().compared()
        return {"row_state": (fetching.all_good(self), "[@state]"), "compared": compared}

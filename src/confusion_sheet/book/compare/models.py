"""A workbook of models: they judge the same items, and each is set against the first."""

from collections.abc import Iterable
from math import isnan, log10, nan

from ... import limits
from ...core.stamps import PAIR_TALLIES
from ...figures.calc import Calc, given
from ...figures.spelling import first_of, say
from ...figures.table import ERROR_RATES
from ...model import slips
from ...model.comparison import Comparison
from ..assemble import Book
from ..draft import Draft, Validation
from ..expressions import first_true
from ..feeds.typed import Typed
from ..sheets import guide, matrix, settings
from ..sheets.workings import Workings
from ..tab import Tab
from ..workings import positive, targets
from ..workings.facts import FactColumns, Facts
from . import details, fetching, list_cells, page
from .fetching import State
from .lines import Lines
from .list_cells import TOP
from .tab_list import BAND, TabList

_ARE_OURS = (
    "AND(COUNT([@stored_fixed])=1,[@typed_fixed]=[@stored_fixed],[@typed_broken]=[@stored_broken])"
)


class ModelList(TabList):
    own_columns = 2
    tabs_in_detail = 3

    def __init__(self, comparison: Comparison, slots: list[str]) -> None:
        super().__init__(comparison, slots)
        self.rows = max(len(self.tabs) + 2, BAND // 2)

    def most_tabs(self) -> int:
        return min(limits.TABS, limits.MODEL_ROWS // self.size)

    def book(self) -> Book:
        parts = [matrix.build(tab) for tab in self.tabs]
        lead = self.lead()
        workings = Workings(lead)
        compare = self.page(lead, workings)
        sheets = [compare, *parts, details.build(lead, self), guide.build(lead, "models")]
        sheets.append(settings.build(lead, "lead_name", has_figures=False))
        opens_at = compare if any(self.comparison.tab_total) else parts[0]
        return Book(lead, [*sheets, workings.sheet], opens_at)

    def lead(self) -> Tab:
        """Models have no total, so the tab that holds the defined names has no sheet of its own."""
        first = self.tabs[0].matrix.replace(origin=self.comparison.origin)
        return Tab(first, Typed(), self.slots, outer=self.outer)

    def page(self, lead: Tab, workings: Workings) -> Draft:
        positive.add(workings, lead, names="lead_name", keys="lead_key", slots="lead_slot")
        targets.add_typed(workings, lead)
        shown = Lines(self, total=None)
        compared = self.each(self.verdicts.compared.value.tolist(), 0)
        is_compared = "1*AND([@is_usable]=1,[base_items]>0,[#]<>[base])"
        columns = self.pairs() | {"compared": (compared, is_compared)}
        fetching.add_list(workings, self, shown.steps, self._first_model(), columns)
        self.add_tallies(workings)
        shown.flow.write(workings)
        return page.build(lead, self, shown)

    def notes(self) -> list[Calc]:
        unused = say(self.words["pair_unused"], first="INDEX([real_name],[base])")
        return [*super().notes(), given(f'IF(SUM([pair_unused])=0,"",{unused})', "")]

    def add_own_cells(self, sheet: Draft, column: int, hidden: int) -> int:
        """The two yellow numbers of each pair, and the model that they were counted against."""
        words, comparison = self.words, self.comparison
        errors = self.text["matrix"]["count_title"], words["pair_error"]
        for at, key in enumerate(("fixed", "broken"), column):
            numbers = self._or_empty(getattr(comparison, f"tab_{key}"))
            area = list_cells.add_yellow(
                sheet, self, at, f"tab_{key}", numbers, "input_small", span=f"{key}_column"
            )
            sheet.validations.append(Validation(area, "whole", str(limits.TOTAL - 1), *errors))

        row = TOP + self.rows + 1
        sheet.cell(row, column - 1, words["against"], "line_quiet")
        area = sheet.cell(row, column, self.tabs[0].name, "input_line", to=column + 1)
        sheet.area(row, column - 1, row, column + 2, "against_row")
        errors = words["against_title"], words["against_error"]
        sheet.validations.append(Validation(area, "list", "[tab_names]", *errors))
        return self._add_stored(sheet, hidden)

    def _add_stored(self, sheet: Draft, column: int) -> int:
        """Hidden: the numbers as we wrote them, and the counts that they came with."""
        steps = self.verdicts.steps
        stored = {
            "stored_fixed": self.comparison.tab_fixed,
            "stored_broken": self.comparison.tab_broken,
            "stored_checksum": self.checksums,
        }
        for figure in ERROR_RATES:
            stored[f"stored_{figure.key}"] = steps[f"{figure.key}_stored"].value.tolist()
        for key, values in stored.items():
            sheet.cell(1, column, key, "working")
            sheet.down(TOP, column, self._or_empty(values), "working", key=key)
            column += 1

        # Then a column for each class: its two tallies, and whether it was positive.
        is_positive = self.tabs[0].metrics.is_positive.astype(int).tolist()
        blocks = [steps[key].value.T.tolist() for key in ("both_right", "both_wrong_as")]
        for key, rows in zip(PAIR_TALLIES, [*blocks, [is_positive] * len(self.tabs)], strict=True):
            sheet.cell(1, column, key, "working")
            sheet.area(TOP, column, TOP + self.rows - 1, column + self.size - 1, key)
            for row, name in enumerate(self.comparison.tab_names):
                if name in self.comparison.overlaps:
                    sheet.across(TOP + row, column, list(map(int, rows[row])), "working")
            column += self.size
        return column

    def add_tallies(self, workings: Workings) -> None:
        written_with = self.tabs[0].metrics.is_positive.astype(int)
        workings.table("first_positive", {"first_positive": (written_with, "")})
        workings.facts({"positive_changes": (0, "SUMPRODUCT(([positive]-[first_positive])^2)")})
        for key, stored in zip(("both_right", "both_wrong_as"), PAIR_TALLIES, strict=False):
            formula = f"IF([has_tallies:{{tab}}]=1,INDEX([{stored}],{{tab}},[#]),0)"
            fetching.add_block(workings, self, key, self.verdicts.steps[key].value, formula, 0)

    def _or_empty(self, numbers: Iterable[float], empty: str | None = None) -> list[object]:
        return self.each((empty if isnan(number) else number for number in numbers), empty)

    def _first_model(self) -> Facts:
        first = self.tabs[0].metrics
        base = first_of("[is_listed]=1", "[tab_number]")
        is_good = f"INDEX([state],[base])={State.GOOD}"
        return {
            "base": (1, f"IF(SUM([is_listed])=0,1,{base})"),
            "base_items": (first.total, f"IF({is_good},INDEX([items],[base]),0)"),
        }

    def pairs(self) -> FactColumns:
        """The two numbers are used if they apply. Then they are both blank, or fit the counts."""
        steps = self.verdicts.steps
        columns: FactColumns = {}
        for key in "fixed", "broken":
            values = self._or_empty(getattr(self.comparison, f"tab_{key}"), "")
            cell = f"INDEX([{key}_column],[#]+1)"
            typed = f'IFERROR(IF(TRIM({cell})="","",IF(ISNUMBER({cell}),{cell},-1)),-1)'
            columns[f"typed_{key}"] = values, typed
            columns[key] = values, f'IF([@pair_unused]=1,"",[@typed_{key}])'
        unused = f"IF(COUNT([@typed_fixed],[@typed_broken])=0,0,1*{_pair_is_unused()})"
        columns["pair_unused"] = [0] * self.rows, unused

        has_tallies = f"1*AND({_ARE_OURS},[@pair_unused]=0,COUNT([@{PAIR_TALLIES[0]}])>0)"
        columns["has_tallies"] = self.each(steps["has_tallies"].value.tolist(), 0), has_tallies
        for figure in ERROR_RATES:
            key, cell = f"{figure.key}_stored", f"[@stored_{figure.key}]"
            formula = f'IF(AND([positive_changes]=0,ISNUMBER({cell})),{cell},"n/a")'
            columns[key] = self.each(steps[key].value.tolist(), nan), formula

        given = "COUNT([@fixed],[@broken])"
        cannot_check = f"OR([@state]<>{State.GOOD},INDEX([state],[base])<>{State.GOOD})"
        states = [
            (f"OR({cannot_check},{given}=0,[#]=[base])", "[@state]"),
            (f"{given}=1", State.MISFIT),
            (steps["pair_fits"].formula, State.GOOD),
        ]
        columns["row_state"] = fetching.all_good(self), first_true(states, State.MISFIT)
        return columns


def _pair_is_unused() -> str:
    """Numbers hold only against the model named under them, and ours only for their own counts."""

    def has_changed(now: str, stored: str) -> str:
        return f"ABS({now}-{stored})>{stored}*10^{round(log10(slips.TOLERANCE))}"

    against = "TRIM(INDEX([against_row],1,2))"
    first = "TRIM(INDEX([listed_name],[base]))"
    own_changed = has_changed("[@tab_checksums]", "[@stored_checksum]")
    first_changed = has_changed("INDEX([tab_checksums],[base])", "[stored_checksum:1]")
    return (
        f"OR(IFERROR({against}<>{first},TRUE),AND({_ARE_OURS},OR({own_changed},{first_changed})))"
    )

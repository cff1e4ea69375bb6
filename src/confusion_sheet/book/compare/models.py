"""A workbook of models: they judge the same items, and each is set against the first."""

from collections.abc import Iterable
from math import isnan, log10

from ... import limits
from ...core.stamps import LIST_HEADER
from ...errors import ConfusionSheetError
from ...model import slips
from ...model.comparison import Comparison
from ...model.settings import TARGET_OPTION
from ...model.verdicts import MODELS_SAID, ModelVerdicts
from ..assemble import Book
from ..draft import Draft, Validation
from ..expressions import first_of, first_true, percent, say
from ..feeds.typed import Typed
from ..sheets import guide, matrix, settings
from ..sheets.workings import Workings
from ..tab import Tab
from ..workings import positive
from ..workings.facts import FactColumns, Facts
from . import fetching, page
from .fetching import State
from .tab_list import BAND, TabList

_FIXED, _BROKEN, _P = 10, 11, 12  # columns


class ModelList(TabList):
    verdicts: ModelVerdicts
    header_lines = 3
    word_column = 13

    def __init__(self, comparison: Comparison, spare: int) -> None:
        if comparison.options.targets:
            raise ConfusionSheetError(
                f"a workbook of models has no report to judge targets on. Drop {TARGET_OPTION}: "
                "the report command gives each model's verdicts, "
                "and so does a workbook of one model."
            )
        super().__init__(comparison, spare)
        self.verdicts = ModelVerdicts(comparison, self.text)
        self.rows = max(len(self.tabs) + 2, BAND // 2)
        self.headline_lines = min(self.rows, MODELS_SAID + 2)

    def most_tabs(self) -> int:
        return min(limits.TABS, limits.MODEL_ROWS // self.size)

    def book(self) -> Book:
        parts = [matrix.build(tab) for tab in self.tabs]
        # Models have no total, so the tab that holds the defined names has no sheet of its own.
        first = self.tabs[0].matrix.replace(origin=self.comparison.origin)
        lead = Tab(first, Typed(), spare=self.spare)
        workings = Workings(lead)
        compare = page.build(lead, self)

        positive.add(workings, lead, names="lead_name", keys="lead_key", slots="lead_slot")
        fetching.add_list(workings, self, self._first_model(), self._pairs() | self._sentences())
        sheets = [compare, *parts, guide.build(lead, "models")]
        sheets.append(settings.build(lead, "lead_name", with_targets=False))
        opens_at = compare if any(self.comparison.tab_total) else parts[0]
        return Book(lead, [*sheets, workings.sheet], opens_at)

    def add_own_cells(self, sheet: Draft, row: int) -> int:
        """The two yellow numbers of each pair, and the model that they were counted against."""
        words, comparison = self.words, self.comparison
        errors = self.text["matrix"]["count_title"], words["pair_error"]
        for column, key in (_FIXED, "fixed"), (_BROKEN, "broken"):
            numbers = self._or_empty(getattr(comparison, f"tab_{key}"))
            area = page.add_yellow(
                sheet, self, column, f"tab_{key}", numbers, "input", span=f"{key}_column"
            )
            sheet.validations.append(Validation(area, "whole", str(limits.TOTAL - 1), *errors))
        page.add_figure(sheet, self, (_P, _P), "tab_p", "table_p", comparison.tab_p, "[@p]")

        sheet.heights[row] = 4
        row += 1
        sheet.cell(row, 1, words["against"], "footnote", to=_FIXED - 1)
        area = sheet.cell(row, _FIXED, self.tabs[0].name, "input_tick", to=_BROKEN)
        sheet.area(row, _FIXED - 1, row, _P, "against_row")
        errors = words["against_title"], words["against_error"]
        sheet.validations.append(Validation(area, "list", "[tab_names]", *errors))

        # Hidden: the numbers as we wrote them, and the counts that they came with.
        stored = {
            "stored_fixed": comparison.tab_fixed,
            "stored_broken": comparison.tab_broken,
            "stored_checksum": tuple(self.checksums),
        }
        for column, (key, values) in enumerate(stored.items(), page.STAMP + 1):
            sheet.cell(1, column, key, "working")
            sheet.down(LIST_HEADER + 1, column, self._or_empty(values), "working", key=key)
        return row + 1

    def _or_empty(self, numbers: Iterable[float], empty: str | None = None) -> list[object]:
        return self.each((empty if isnan(number) else number for number in numbers), empty)

    def _first_model(self) -> Facts:
        first = self.tabs[0].metrics
        base = first_of("[is_listed]=1", "[tab_number]")
        is_good = f"INDEX([state],[base])={State.GOOD}"
        return {
            "base": (1, f"IF(SUM([is_listed])=0,1,{base})"),
            "base_items": (first.total, f"IF({is_good},INDEX([items],[base]),0)"),
            "base_right": (first.correct, "INDEX([right],[base])"),
        }

    def _pairs(self) -> FactColumns:
        """The two numbers are used if they apply. Then they are both blank, or fit the counts."""
        columns: FactColumns = {}
        for key in "fixed", "broken":
            values = self._or_empty(getattr(self.comparison, f"tab_{key}"), "")
            cell = f"INDEX([{key}_column],[#]+1)"
            typed = f'IFERROR(IF(TRIM({cell})="","",IF(ISNUMBER({cell}),{cell},-1)),-1)'
            columns[f"typed_{key}"] = values, typed
            columns[key] = values, f'IF([@pair_unused]=1,"",[@typed_{key}])'
        unused = f"IF(COUNT([@typed_fixed],[@typed_broken])=0,0,1*{_pair_is_unused()})"
        columns["pair_unused"] = [0] * self.rows, unused

        given = "COUNT([@fixed],[@broken])"
        cannot_check = f"OR([@state]<>{State.GOOD},INDEX([state],[base])<>{State.GOOD})"
        states = [
            (f"OR({cannot_check},{given}=0,[#]=[base])", "[@state]"),
            (f"{given}=1", State.MISFIT),
            (self.comparison.contrasts.steps["pair_fits"].formula, State.GOOD),
        ]
        columns["row_state"] = fetching.all_good(self), first_true(states, State.MISFIT)

        compared = self.each(self.comparison.contrasts.compared.value.tolist(), 0)
        is_usable = f"[list_moved]=0,[@row_state]={State.GOOD},[@items]>0"
        columns["compared"] = compared, f"1*AND({is_usable},[base_items]>0,[#]<>[base])"
        return columns

    def _sentences(self) -> FactColumns:
        """Twin of ModelVerdicts.sentence."""
        words = self.words
        names = {"name": "[@real_name]", "first": "INDEX([real_name],[base])"}
        counts = {"fixed": "FIXED([@fixed],0)", "broken": "FIXED([@broken],0)"}
        rates = {
            "own": percent("[@own_accuracy]"),
            "other": percent("INDEX([own_accuracy],[base])"),
        }
        facts = [
            ('[@fixed]=""', say(words["unpaired"], **names, **rates)),
            ("[@fixed]=1", say(words["paired_one"], **names, **counts)),
        ]
        parts = [
            first_true(facts, say(words["paired"], **names, **counts)),
            page.by_verdict(words["so"], **names),
            f'IF([@pair_unused]=1,{say(words["pair_unused"], **names)},"")',
        ]
        earlier = "SUMPRODUCT([compared]*([tab_number]<[#]))"
        formula = f'IF(OR([@compared]=0,{earlier}>={MODELS_SAID}),"",{"&".join(parts)})'
        return {
            "model_said": (self.each(map(self.verdicts.sentence, range(len(self.tabs)))), formula)
        }

    def headline(self) -> str:
        sentences = [f"[model_said:{row}]" for row in range(1, self.rows + 1)]
        lines = "&".join(f'IF({each}="","",CHAR(10)&{each})' for each in sentences)
        unsaid = f"(SUM([compared])-{MODELS_SAID})"
        rest = f'IF({unsaid}>0,CHAR(10)&{say(self.words["unsaid"], count=unsaid)},"")'
        return f"MID({lines},2,32000)&{rest}"

    def word(self, judged: str) -> str:
        cases = [("ISNUMBER([@tab_verdict])", judged), ("[#]=[base]", say(self.words["baseline"]))]
        return first_true(cases, '""')


def _pair_is_unused() -> str:
    """Numbers hold only against the model named under them, and ours only for their own counts."""

    def has_changed(now: str, stored: str) -> str:
        return f"ABS({now}-{stored})>{stored}*10^{round(log10(slips.TOLERANCE))}"

    against = "TRIM(INDEX([against_row],1,2))"
    first = "TRIM(INDEX([listed_name],[base]))"
    are_ours = (
        "COUNT([@stored_fixed])=1,[@typed_fixed]=[@stored_fixed],[@typed_broken]=[@stored_broken]"
    )
    own_changed = has_changed("[@tab_checksums]", "[@stored_checksum]")
    first_changed = has_changed("INDEX([tab_checksums],[base])", "[stored_checksum:1]")
    return f"OR(IFERROR({against}<>{first},TRUE),AND({are_ours},OR({own_changed},{first_changed})))"

"""Which tables the Compare page shows: those that matter most, for as long as there is room."""

import numpy as np

from ...figures import table
from ...figures.calc import IF, ISNUMBER, LARGEST, OR, Calc, all_tabs, given, of_row
from ...figures.phrases import percent, score
from ...figures.steps import Steps
from ...figures.table import ACCURACY, ERROR_RATES, KAPPA, MACRO_F1, Figure
from ...model import tables
from ...model.tables import Cells, CellTable
from .. import picture
from ..flow import Flow
from ..tab import Tab
from . import details
from .tab_list import BAND, TabList

ONE_PAGE = 56  # rows, at 8 points or more
_AIRY_PAGE = 45  # taller rows, which still hold three tables of 13 groups
HEADING, TOTAL = 1, 2  # kinds of line
COLOURED = ("range", "verdict", "target")
HIDDEN = ("kind", *(f"{key}_colour" for key in COLOURED), *picture.MARKS)  # what the rules go by
_ROOMY = 10  # tabs, up to which a blank line parts the tables
_LAST_PLACE = 10**6


class Lines:
    @np.errstate(all="ignore")
    def __init__(self, listing: TabList, total: Tab | None) -> None:
        self.listing = listing
        self.verdicts = listing.verdicts
        self.total = total
        self.steps = Steps("layout")
        self.flow = Flow("page", [*tables.COLUMNS, "scale_end", *HIDDEN])
        self.rows = self._page_rows()

        self.tabs = given("[usable]", sum(map(bool, listing.comparison.tab_total)))
        self.spacing = self.steps.single("spacing", 1 * (self.tabs <= _ROOMY))
        self.used = given("0", 0)  # lines so far
        left_out = []
        for figure in self._figures():
            wanted = self._is_wanted(figure) * (self.tabs > 0)
            lines = self.tabs + (1 if total else 0)
            shown = self._if_it_fits(figure.key, wanted, lines)
            self._add_figure(figure, shown)
            left_out.append(wanted > shown)
        self.is_cut = self.steps.single("is_cut", 1 * OR(*left_out))
        if listing.size < self.rows:
            for nth, row in enumerate(self._tabs_in_detail(), 1):
                self._add_classes(nth, self.steps.single(f"detail_{nth}", row))

    def _figures(self) -> list[Figure]:
        """The others get a table only if the workbook is made with a target for them."""
        targeted = [table.TARGETED[key] for key, _ in self.listing.comparison.options.targets]
        return list(dict.fromkeys([*table.JUDGED, KAPPA, *targeted]))

    def _page_rows(self) -> int:
        listing = self.listing
        if len(listing.tabs) <= BAND:
            figures = sum(bool(self._is_wanted(figure).value) for figure in self._figures())
            in_detail = min(len(listing.tabs) - 1, listing.tabs_in_detail)
            lines = figures * (len(listing.tabs) + 3) + in_detail * (listing.size + 2)
            return _AIRY_PAGE if lines <= _AIRY_PAGE else ONE_PAGE
        figures = 3 + len(listing.comparison.options.targets) + (not listing.comparison.adds_up)
        return figures * (listing.rows + 2) + min(listing.size + 1, ONE_PAGE)

    def _is_wanted(self, figure: Figure) -> Calc:
        steps = self.verdicts.steps
        has_positive = steps["positive_classes"] > 0
        has_target = ISNUMBER(steps[f"{figure.key}_target"])
        if figure in ERROR_RATES:
            return has_positive
        if figure is ACCURACY or figure in self.listing.comparison.judged:
            return given("1", 1)
        return OR(has_target, 1 - has_positive) if figure is MACRO_F1 else has_target

    def _if_it_fits(self, key: str, wanted: Calc, lines: Calc) -> Calc:
        """Whether a table of so many lines under its headings is shown."""
        shown = self.steps.single(f"{key}_shown", wanted * (self.used + lines < self.rows))
        self.used = self.steps.single(f"{key}_used", self.used + shown * (lines + 1 + self.spacing))
        return shown

    def _add_figure(self, figure: Figure, shown: Calc) -> None:
        own = tables.of_figure(self.verdicts, figure)
        steps, keys = self.verdicts.steps, (figure.key, *figure.ends)
        value, low, high = (steps[f"own_{key}"] for key in keys)
        target = steps[f"{figure.key}_target"]
        ranges = [*map(all_tabs, (value, low, high)), target]
        in_total = [self.total.metrics.steps[key] for key in keys] if self.total else []
        scale = picture.scale(self.steps, figure.key, *ranges, *in_total)
        write = score if figure.style == "score" else percent
        ends: Cells = {"scale": write(scale.start), "scale_end": write(scale.end)}

        self.flow.add(shown, own.headings | ends | {"kind": HEADING})
        places = scale.places(value, target, low, high)
        self.flow.add(shown * steps["is_usable"], _cells(own) | places, self.listing.rows)
        if self.total:
            is_ready = given("[ready]", self.total.metrics.total > 0)
            whole = tables.total_cells(self.verdicts, figure, self.total.metrics)
            value, low, high = in_total
            places = scale.places(value, target, low, high)
            self.flow.add(shown * is_ready, _cells(whole) | places | {"kind": TOTAL})
        self.flow.add(shown * self.spacing, {})

    def _tabs_in_detail(self) -> list[Calc]:
        """Their rows of the list, or 0: a few models, or else the last tab that is clearly worse.

        If none is, it is the last tab.
        """
        verdicts = self.verdicts
        row = given("[#]", range(1, len(verdicts.names) + 1))
        place = verdicts.compared * (row + _LAST_PLACE * verdicts.is_worse)
        last = LARGEST(all_tabs(self.steps.per_tab("focus_place", place)))
        focus = last - _LAST_PLACE * (last > _LAST_PLACE)

        most, count = self.listing.tabs_in_detail, verdicts.comparisons
        rows = []
        for nth in range(1, most + 1):
            each = IF(count >= nth, verdicts.nth_compared(nth), 0)
            rows.append(IF(count <= most, each, focus if nth == 1 else 0))
        return rows

    def _add_classes(self, nth: int, row: Calc) -> None:
        verdicts = self.verdicts
        is_named = given("[@lead_named]", self.listing.tabs[0].metrics.is_named)
        classes = given("SUM([lead_named])", is_named.value.sum())
        shown = self._if_it_fits(f"detail_{nth}", row > 0, classes)

        def column(key: str) -> Calc:
            values = verdicts.steps[key].value[:, max(int(row.value) - 1, 0)]
            return given(f"INDEX([@{key}],1,{details.column_in_block(verdicts, key, row)})", values)

        own = tables.of_classes(verdicts, of_row(verdicts.name, row), column)
        self.flow.add(shown, own.headings | {"kind": HEADING})
        self.flow.add(shown * is_named, _cells(own), self.listing.size)
        self.flow.add(shown * self.spacing, {})


def _cells(own: CellTable) -> Cells:
    return own.cells | {f"{key}_colour": verdict for key, verdict in own.verdicts.items()}

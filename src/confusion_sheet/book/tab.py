"""One matrix on its way into a workbook: its slots, its figures and its named areas."""

from typing import TYPE_CHECKING

from .. import limits
from ..core.labels import check_class_count, display_width
from ..errors import ConfusionSheetError
from ..figures.calc import Calc
from ..model.findings import Findings
from ..model.matrix import ConfusionMatrix
from .draft import Draft
from .scope import Scope

if TYPE_CHECKING:
    from .feeds.feed import Feed


class Tab:
    """The sheets that describe a tab, such as the report, share its scope."""

    def __init__(
        self,
        matrix: ConfusionMatrix,
        feed: "Feed",
        slots: list[str],
        name: str = "",
        outer: Scope | None = None,
    ) -> None:
        """`slots` are the matrix's classes, and blanks for spare ones."""
        self.matrix = matrix
        self.options = matrix.options
        self.feed = feed
        self.text = self.options.text()
        self.name = name or self.text["sheets"]["matrix"]
        self.size = len(slots)
        check_class_count(self.size)
        if len(matrix.cells.values) > limits.FILLED_CELLS:
            raise ConfusionSheetError(
                f"{len(matrix.cells.values):,} counts are not zero; "
                f"a workbook takes {limits.FILLED_CELLS:,}. "
                "Merge some classes, or use the figures without a workbook."
            )
        self.names = slots
        self.longest_name = max(self.names, key=display_width)
        is_as_it_is = tuple(slots) == matrix.class_names
        self.metrics = matrix.metrics if is_as_it_is else matrix.metrics_under(slots)
        self.findings = Findings(self.metrics, self.text)
        self.scope = Scope(outer)
        self.sheet_names: dict[str, str] = self.text["sheets"] | {"matrix": self.name}
        self.byline: list[Calc] = []  # what else its pages say under their title, unless blank
        self.stamp = ""  # once its sheet is built

    def formula(self, key: str) -> str:
        """Of a step in figures/."""
        return self.metrics.steps.added[key].calc.formula

    def draft(self, kind: str) -> Draft:
        return Draft(self.sheet_names[kind], self.scope, self.text["line_height"])

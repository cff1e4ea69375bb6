"""What goes into one workbook: the matrix and the options, checked, with the figures to store."""

from operator import index

from .. import limits, text
from ..core.findings import Findings
from ..core.labels import as_text, check_class_count, check_text, display_width, match_key
from ..core.matrix import ConfusionMatrix
from ..core.metrics import Metrics
from ..core.options import FORMULA_STYLES
from ..errors import ConfusionSheetError, option, quoted
from .scope import Layout
from .sheet import Sheet


class Plan:
    def __init__(
        self,
        matrix: ConfusionMatrix,
        *,
        lang: str | None,
        formulas: str | None,
        title: str | None,
        ordered: bool,
        spare: int,
        log: int | None,
    ) -> None:
        self.matrix, options = matrix, matrix.options
        self.lang = _choice("lang", lang or options.lang or "en", text.LANGUAGES)
        self.formulas = _choice("formulas", formulas or options.formulas or "article", FORMULA_STYLES)
        self.title = match_key(as_text(options.title if title is None else title))
        check_text(self.title, "the title")
        self.ordered = ordered or matrix.ordered
        if index(spare) < 0:
            raise ConfusionSheetError(f"{option('spare')} is {spare}. Give a number from 0.")
        self.size = len(matrix.class_names) + spare
        check_class_count(self.size)
        if len(matrix.cells.values) > limits.FILLED_CELLS:
            raise ConfusionSheetError(
                f"{len(matrix.cells.values):,} counts are not zero; a workbook takes {limits.FILLED_CELLS:,}. "
                "Merge some classes, or use the figures without a workbook."
            )
        if log is None:  # logs stay logs, if they fit in one
            fits = len(matrix.log) <= limits.LOG_ROWS and len(matrix.class_names) <= limits.LOG_CLASSES
            log = min(options.log_rows, limits.LOG_ROWS) * fits
        if log:
            _check_log(matrix, index(log), self.size)
        self.log_rows = log
        self.log = matrix.log if log else ()
        # Unfinished rows that stay in the log are counted there, live.
        self.sources = [source._replace(skipped=0) if log else source for source in matrix.origin.sources]

        self.text = text.load(self.lang)
        self.names = [*matrix.class_names, *[""] * spare]
        self.longest_name = max(self.names, key=display_width)
        self.metrics = Metrics(self.names, matrix.cells)
        self.findings = Findings(self.metrics, self.text)
        self.layout = Layout()

    def sheet(self, key: str) -> Sheet:
        return Sheet(self.text["sheets"][key], self.layout, self.text["line_height"])


def _choice(option: str, value: str, choices: tuple[str, ...]) -> str:
    if value not in choices:
        raise ConfusionSheetError(f"{option} cannot be {quoted(value)}. Choose from {', '.join(choices)}.")
    return value


def _check_log(matrix: ConfusionMatrix, rows: int, size: int) -> None:
    if not 1 <= rows <= limits.LOG_ROWS or size > limits.LOG_CLASSES:
        raise ConfusionSheetError(
            f"a log takes 1 to {limits.LOG_ROWS:,} rows and up to {limits.LOG_CLASSES} classes, not {rows:,} and "
            f"{size:,}. For more, keep the items in a plain table and use from-predictions."
        )
    log = matrix.log
    if matrix.total != sum(bool(row.actual and row.predicted) for row in log):
        raise ConfusionSheetError(
            f"these counts did not all come from logs, so a log cannot hold them. Drop {option('log')}."
        )
    if len(log) > rows:
        raise ConfusionSheetError(f"{len(log):,} log rows do not fit in {rows:,}. Raise {option('log')}.")
    for number, row in enumerate(log, 1):
        check_text(row.id, f"the ID of log row {number}", limits.CELL_LENGTH)
        check_text(row.note, f"the note of log row {number}", limits.CELL_LENGTH)

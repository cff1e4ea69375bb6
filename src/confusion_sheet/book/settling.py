"""Settles what a workbook is written with: the caller's choice, or what the matrix remembers."""

from dataclasses import replace

from .. import limits
from ..errors import ConfusionSheetError, option
from ..model.comparison import Comparison, Subject
from ..model.settings import Settings


def settled(subject: Subject, changes: Settings, *, ordered: bool = False) -> Subject:
    remembered = replace(subject.options, log_rows=_log_rows_kept(subject))
    settings = remembered.updated(changes).with_defaults()
    if settings.log_rows and isinstance(subject, Comparison):
        raise ConfusionSheetError(f"a workbook of {subject.kind} has no log. Drop {option('log')}.")
    return subject.replace(options=settings, ordered=ordered or subject.ordered)


def rows_for_all(subject: Subject) -> int:
    if isinstance(subject, Comparison) or not subject.items:
        raise ConfusionSheetError(
            f"{option('log', 'all')} makes room for the rows of a list, and there are none. "
            "Give a number of rows."
        )
    return limits.log_rows_for(len(subject.items))


def loses_log(subject: Subject, log_rows: int | None) -> bool:
    """Whether it has the rows of a log, and its workbook will not."""
    if isinstance(subject, Comparison) or not subject.items:
        return False
    return not (_log_rows_kept(subject) if log_rows is None else log_rows)


def _log_rows_kept(subject: Subject) -> int:
    """Logs stay logs, if they fit in one."""
    if isinstance(subject, Comparison):
        return 0
    if len(subject.items) > limits.LOG_ROWS or len(subject.class_names) > limits.LOG_CLASSES:
        return 0
    return min(subject.options.log_rows, limits.LOG_ROWS)

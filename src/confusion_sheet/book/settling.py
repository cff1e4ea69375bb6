"""Settles what a workbook is written with: the caller's choice, or what the matrix remembers."""

from dataclasses import replace

from .. import limits
from ..errors import ConfusionSheetError, option
from ..model.comparison import Comparison, Subject
from ..model.settings import Settings


def settled(subject: Subject, changes: Settings, *, ordered: bool = False) -> Subject:
    remembered = replace(subject.options, log_rows=_log_rows_kept(subject))
    settings = remembered.updated(changes).with_defaults()
    if not settings.log_rows:
        settings = settings.without_log()
    if isinstance(subject, Comparison) and settings.log_rows and not subject.items:
        raise ConfusionSheetError(
            f"these {subject.kind} did not come from one log, so a log cannot hold them. "
            f"Drop {option('log')}."
        )
    if isinstance(subject, Comparison) and subject.groups and not settings.log_rows:
        raise ConfusionSheetError(
            "a workbook has models and groups together only with a log. "
            f"Add {option('log', 'all')}, "
            "or for more items than a log takes, use the report command."
        )
    return subject.replace(options=settings, ordered=ordered or subject.ordered)


def rows_for_all(subject: Subject) -> int:
    if not subject.items:
        raise ConfusionSheetError(
            f"{option('log', 'all')} makes room for the rows of a list, and there are none. "
            "Give a number of rows."
        )
    return limits.log_rows_for(len(subject.items))


def loses_log(subject: Subject, log_rows: int | None) -> bool:
    """Whether it has the rows of a log, and its workbook will not."""
    if not subject.items:
        return False
    return not (_log_rows_kept(subject) if log_rows is None else log_rows)


def _log_rows_kept(subject: Subject) -> int:
    """Logs stay logs, if they fit in one."""
    if len(subject.items) > limits.LOG_ROWS or len(subject.class_names) > limits.LOG_CLASSES:
        return 0
    return min(subject.options.log_rows, limits.LOG_ROWS)

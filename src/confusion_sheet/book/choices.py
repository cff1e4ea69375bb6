"""Settles a workbook's options: what the caller gave, else what the matrix remembers, else the
default.
"""

from dataclasses import fields, replace
from operator import index
from typing import Any, TypeVar

from .. import limits
from ..core.comparison import Comparison
from ..core.labels import as_text, check_text, match_key
from ..core.matrix import ConfusionMatrix
from ..errors import ConfusionSheetError, option, quoted

Subject = TypeVar("Subject", bound=ConfusionMatrix | Comparison)


def settled(subject: Subject, **given: Any) -> Subject:
    """`given` holds fields of Options, each None where the caller made no choice."""
    options = replace(subject.options, log_rows=_log_rows_kept(subject))
    options = replace(options, **{key: value for key, value in given.items() if value is not None})
    for field in fields(options):
        if choices := field.metadata.get("choices"):
            value = getattr(options, field.name) or choices[0]
            if value not in choices:
                raise ConfusionSheetError(
                    f"{field.name} cannot be {quoted(value)}. Choose from {', '.join(choices)}."
                )
            options = replace(options, **{field.name: value})
    options = replace(
        options, title=match_key(as_text(options.title)), log_rows=index(options.log_rows)
    )
    check_text(options.title, "the title")
    if options.log_rows and isinstance(subject, Comparison):
        raise ConfusionSheetError(f"a workbook of {subject.kind} has no log. Drop {option('log')}.")
    return subject.replace(options=options)  # type: ignore[return-value]


def loses_log(subject: ConfusionMatrix | Comparison, log_rows: int | None) -> bool:
    """Whether it has the rows of a log, and its workbook will not."""
    kept = _log_rows_kept(subject) if log_rows is None else log_rows
    return isinstance(subject, ConfusionMatrix) and bool(subject.log) and not kept


def check_spare(spare: int) -> None:
    if index(spare) < 0:
        raise ConfusionSheetError(f"{option('spare')} is {spare}. Give a number from 0.")


def _log_rows_kept(matrix: ConfusionMatrix | Comparison) -> int:
    """Logs stay logs, if they fit in one."""
    if isinstance(matrix, Comparison):
        return 0
    if len(matrix.log) > limits.LOG_ROWS or len(matrix.class_names) > limits.LOG_CLASSES:
        return 0
    return min(matrix.options.log_rows, limits.LOG_ROWS)

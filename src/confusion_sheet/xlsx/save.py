"""Writes a workbook."""

import os
from io import BytesIO
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from ..book import book
from ..book.plan import Plan
from ..core.matrix import ConfusionMatrix
from .render import render
from .results import ResultsWriter
from .target import check_target, store


def write_workbook(
    matrix: ConfusionMatrix,
    target: str | os.PathLike[str] | IO[bytes],
    *,
    lang: str | None = None,
    formulas: str | None = None,
    spare: int = 0,
    title: str | None = None,
    ordered: bool = False,
    log: int | None = None,
    force: bool = False,
) -> None:
    """Write a workbook to a path or a binary file object. An existing path is kept unless `force` is set.

    `spare` adds unnamed slots, and `log` a log sheet of so many rows (0 for none). `lang`, `formulas`, `title`
    and `log` default to those of the workbook that the matrix was read from, and else to "en", "article" and none.
    """
    plan = Plan(matrix, lang=lang, formulas=formulas, title=title, ordered=ordered, spare=spare, log=log)
    if not isinstance(target, str | os.PathLike):
        target.write(_packed(plan))
        return
    check_target(target, force)
    store(_packed(plan), target, force)


def _packed(plan: Plan) -> bytes:
    workbook, results = render(plan, book.build(plan))
    file = BytesIO()
    ResultsWriter(workbook, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3), results).save()
    return file.getvalue()

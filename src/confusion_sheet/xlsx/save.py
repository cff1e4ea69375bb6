"""Writes a workbook."""

import os
from io import BytesIO
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl.writer.excel import ExcelWriter

from ..matrix import ConfusionMatrix
from ..sheets import book
from ..sheets.plan import Plan
from .render import render
from .results import completed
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

    `lang`, `formulas` and `title` default to those of the workbook that the matrix was read from,
    and else to "en", "article" and none. `spare` adds unnamed slots, and `log` a log sheet of so many rows.
    """
    plan = Plan(matrix, lang=lang, formulas=formulas, title=title, ordered=ordered, spare=spare, log=log)
    if not isinstance(target, str | os.PathLike):
        target.write(_packed(plan))
        return
    check_target(target, force)
    store(_packed(plan), target, force)


def _packed(plan: Plan) -> bytes:
    workbook, results = render(plan, book.build(plan))
    draft, final = BytesIO(), BytesIO()
    ExcelWriter(workbook, ZipFile(draft, "w")).save()  # not compressed, as it is read straight back
    by_part = {sheet.path[1:]: values for sheet, values in zip(workbook.worksheets, results, strict=True)}
    with ZipFile(draft) as parts, ZipFile(final, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        for name in parts.namelist():
            part = parts.read(name)
            archive.writestr(name, completed(part, by_part[name]) if name in by_part else part)
    return final.getvalue()

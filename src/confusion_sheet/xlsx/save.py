"""Writes a workbook."""

import os
from operator import index
from typing import IO, Literal, Unpack

from ..book.assemble import assemble
from ..book.settling import rows_for_all, settled
from ..core.origin import check_not_an_input
from ..errors import ConfusionSheetError, option
from ..model.comparison import Comparison
from ..model.matrix import ConfusionMatrix
from ..model.settings import Keywords, Settings
from .package import packed
from .target import check_target, store


def write_workbook(
    matrix: ConfusionMatrix | Comparison,
    target: str | os.PathLike[str] | IO[bytes],
    *,
    lang: str | None = None,
    formulas: str | None = None,
    spare: int = 0,
    title: str | None = None,
    ordered: bool = False,
    log: int | Literal["all"] | None = None,
    force: bool = False,
    **keywords: Unpack[Keywords],
) -> None:
    """Write a workbook to a path or a binary file. Only `force` replaces an existing path.

    `spare` adds unnamed slots, and `log` a log sheet of so many rows (0 for none). `lang`,
    `formulas`, `title` and `log` default to those of the workbook that the matrix was read from,
    and else to "en", "article" and none.
    """
    if index(spare) < 0:
        raise ConfusionSheetError(f"{option('spare')} is {spare}. Give a number from 0.")
    if log == "all":
        log = rows_for_all(matrix)
    changes = Settings.of(lang=lang, formulas=formulas, title=title, log_rows=log)
    matrix = settled(matrix, changes.updated(Settings.of_keywords(keywords)), ordered=ordered)
    if not isinstance(target, str | os.PathLike):
        target.write(packed(assemble(matrix, spare)))
        return
    check_not_an_input(target, matrix.origin.paths)
    check_target(target, force)
    store(packed(assemble(matrix, spare)), target, force)

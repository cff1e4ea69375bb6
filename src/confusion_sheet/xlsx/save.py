"""Writes a workbook."""

import os
from typing import IO, Unpack

from ..book import choices
from ..book.assemble import assemble
from ..core.aims import Aims, check_keywords
from ..core.comparison import Comparison
from ..core.matrix import ConfusionMatrix
from ..core.origin import check_not_an_input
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
    log: int | None = None,
    force: bool = False,
    **aims: Unpack[Aims],
) -> None:
    """Write a workbook to a path or a binary file object. An existing path is kept unless `force`
    is set.

    `spare` adds unnamed slots, and `log` a log sheet of so many rows (0 for none). `lang`,
    `formulas`, `title` and `log` default to those of the workbook that the matrix was read from,
    and else to "en", "article" and none.
    """
    check_keywords(aims)
    choices.check_spare(spare)
    matrix = choices.settled(matrix, lang=lang, formulas=formulas, title=title, log_rows=log)
    matrix = matrix.replace(ordered=ordered or matrix.ordered, **aims)
    if not isinstance(target, str | os.PathLike):
        target.write(packed(assemble(matrix, spare)))
        return
    check_not_an_input(target, matrix.origin.paths)
    check_target(target, force)
    store(packed(assemble(matrix, spare)), target, force)

"""Writes a workbook, whole or not at all."""

import os
import shutil
from io import BytesIO
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl.writer.excel import ExcelWriter

from ..errors import ConfusionSheetError, located
from ..matrix import ConfusionMatrix
from ..sheets import book
from ..sheets.plan import Plan
from .render import render
from .results import completed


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
    with located(target):
        try:
            _replace(Path(os.path.realpath(target)), _packed(plan), force)
        except OSError as error:
            step = "Close it if it is open, or choose" if isinstance(error, PermissionError) else "Choose"
            raise ConfusionSheetError(
                f"cannot be written ({error.strerror or error}); nothing was changed. {step} another place."
            ) from error


def check_target(target: str | os.PathLike[str], force: bool) -> None:
    """Refuse a path before any time is spent on reading or writing."""
    folder, name = os.path.split(os.path.realpath(target))
    locks = [lock for lock in (f"~${name}", f".~lock.{name}#") if os.path.exists(os.path.join(folder, lock))]
    if not os.path.isdir(folder):
        problem = "its folder does not exist. Create the folder, or choose another."
    elif not os.path.exists(target):
        return
    elif not os.path.isfile(target):
        problem = "is a folder or a device. Give a file name, such as matrix.xlsx."
    elif not force:
        problem = "already exists. Choose another name, or add --force to replace it."
    elif locks:
        problem = f"is open in a spreadsheet program. Close it, or delete the stale lock file {locks[0]}."
    elif not os.access(target, os.W_OK):
        problem = "is read-only. Make it writable, or choose another name."
    else:
        return
    raise ConfusionSheetError(f"{target}: {problem}")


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


def _replace(path: Path, data: bytes, force: bool) -> None:
    temporary = path.with_name(f".confusion-sheet-{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            if not force:
                raise ConfusionSheetError("appeared while the workbook was being made. Choose another name.")
            shutil.copymode(path, temporary)
        os.replace(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)

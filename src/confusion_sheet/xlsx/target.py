"""Where a workbook goes.

An existing file may hold an afternoon of counting: it is replaced whole or not at all.
"""

import os
import shutil
from pathlib import Path

from ..errors import ConfusionSheetError, option


def check_target(target: str | os.PathLike[str], force: bool) -> None:
    """Refuse a path before any time is spent on reading or writing."""
    folder, name = os.path.split(os.path.realpath(target))
    locks = [
        lock
        for lock in (f"~${name}", f".~lock.{name}#")
        if os.path.exists(os.path.join(folder, lock))
    ]
    if not os.path.isdir(folder):
        problem = "its folder does not exist. Create the folder, or choose another."
    elif not os.path.exists(target):
        return
    elif not os.path.isfile(target):
        problem = "is a folder or a device. Give a file name, such as matrix.xlsx."
    elif not force:
        problem = f"already exists. Choose another name, or add {option('force')} to replace it."
    elif locks:
        problem = (
            f"is open in a spreadsheet program. Close it, or delete the stale lock file {locks[0]}."
        )
    elif not os.access(target, os.W_OK):
        problem = "is read-only. Make it writable, or choose another name."
    else:
        return
    raise ConfusionSheetError(f"{target}: {problem}")


def store(data: bytes, target: str | os.PathLike[str], force: bool) -> None:
    path = Path(os.path.realpath(target))
    temporary = path.with_name(f".confusion-sheet-{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            if not force:
                raise ConfusionSheetError(
                    f"{target}: appeared while the workbook was being made. Choose another name."
                )
            shutil.copymode(path, temporary)
        os.replace(temporary, path)
    except OSError as error:
        step = (
            "Close it if it is open, or choose" if isinstance(error, PermissionError) else "Choose"
        )
        raise ConfusionSheetError(
            f"{target}: cannot be written ({error.strerror or error}); nothing was changed. "
            f"{step} another place."
        ) from error
    finally:
        if os.path.exists(temporary):
            temporary.unlink()

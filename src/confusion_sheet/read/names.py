"""Reads a list of class names, one to a line."""

from itertools import islice

from .. import limits
from ..core.labels import as_text, checked_names
from ..errors import ConfusionSheetError
from .sources import files
from .sources.delimited import TextFile, lines


def read_names(path: files.Path, encoding: str | None, notify: files.Notify) -> tuple[str, ...]:
    with files.opened(path) as kind:
        if kind != "text":
            raise ConfusionSheetError("is not a text file. Save the names as text, one to a line.")
        with TextFile(path, encoding, notify).open() as file:
            filled = ((f"line {number}", line) for number, line in enumerate(lines(file), 1) if as_text(line))
            names = dict(islice(filled, 10 * limits.CLASSES))
        return checked_names(names.values(), list(names))

"""Reads a list of class names, one to a line."""

from itertools import islice

from .. import limits
from ..core.labels import as_text, checked_names
from ..errors import ConfusionSheetError, located
from .reading import Reading
from .sources import files
from .sources.text import lines


def read_names(path: files.Path, reading: Reading) -> tuple[str, ...]:
    with files.opened(path) as file, located(file.name):
        if file.kind != "text":
            raise ConfusionSheetError("is not a text file. Save the names as text, one to a line.")
        with reading.text(file).open() as stream:
            filled = (
                (f"line {number}", line)
                for number, line in enumerate(lines(stream), 1)
                if as_text(line)
            )
            names = dict(islice(filled, 10 * limits.CLASSES))
        return checked_names(names.values(), list(names))

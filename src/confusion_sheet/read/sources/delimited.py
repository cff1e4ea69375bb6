"""Text files as rows of cells."""

import codecs
import csv
import locale
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TextIO

from ... import limits
from ...errors import ConfusionSheetError, Message, option, quoted
from .files import SAVE_AS, Notify, Path, Row, Sheet

_SEPARATORS = "\t;|, "  # under ties, the one least likely to be part of a name
_SAMPLE = 200_000  # bytes
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932", "cp1252")


class TextFile:
    def __init__(self, path: Path, encoding: str | None, notify: Notify) -> None:
        self.path = path
        self.encoding = encoding or _guess_encoding(path)
        try:
            "".encode(self.encoding)
        except LookupError:
            raise ConfusionSheetError(
                f"{option('encoding')} {quoted(encoding)} is unknown. Use a name such as utf-8, cp932 or cp1252."
            ) from None
        if not encoding and not self.encoding.startswith("utf"):
            notify(Message(f"{path}: read as {self.encoding}. If the names look wrong, give {option('encoding')}."))

    @contextmanager
    def open(self) -> Iterator[TextIO]:
        try:
            with open(self.path, encoding="utf-8-sig" if self.encoding == "utf-8" else self.encoding) as file:
                yield file
        except UnicodeError:
            raise ConfusionSheetError(
                f"is not all {self.encoding} text. "
                f"Name its encoding with {option('encoding')}, or save it as CSV UTF-8."
            ) from None

    def sheet(self, merit: Callable[[list[Row]], tuple[int, ...]]) -> Sheet:
        """The file, split at the separator under which its first rows look most like the table sought."""
        with self.open() as file:
            start = file.read(_SAMPLE)
        sheets = [Sheet("", partial(self._rows, each), each) for each in _SEPARATORS if each in start]

        def rank(sheet: Sheet) -> tuple[int, ...]:
            with suppress(ConfusionSheetError):
                return merit(sheet.head)
            return ()

        return max(sheets, key=rank, default=Sheet("", partial(self._rows, ","), ","))

    def _rows(self, separator: str) -> Iterator[Row]:
        with self.open() as file:
            reader = csv.reader(lines(file), delimiter=separator, skipinitialspace=True)
            try:
                for cells in reader:
                    yield Row(reader.line_num, cells)
            except csv.Error:
                raise ConfusionSheetError(
                    f"row {reader.line_num} has a cell too long for a table. Look for an unclosed quote above it."
                ) from None


def lines(file: TextIO) -> Iterator[str]:
    for line in iter(partial(file.readline, limits.LINE_LENGTH), ""):
        if len(line) == limits.LINE_LENGTH or "\0" in line:
            raise ConfusionSheetError(f"does not hold the lines of a text table. {SAVE_AS}.")
        yield line


def _guess_encoding(path: Path) -> str:
    import chardet

    with open(path, "rb") as file:
        sample = file.read(_SAMPLE)
    own = codecs.lookup(locale.getencoding()).name
    guess = chardet.detect(sample, include_encodings=[*_ENCODINGS, own], compat_names=False)["encoding"]
    if not guess:
        raise ConfusionSheetError(f"is not a text file in a known encoding. {SAVE_AS}, or give {option('encoding')}.")
    return "utf-8" if guess == "ascii" else guess

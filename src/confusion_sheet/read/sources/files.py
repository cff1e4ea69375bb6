"""What every reader starts from: the kind of a file, and its sheets as rows of cells."""

import gzip
import os
import shutil
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile
from typing import IO, NamedTuple, Self, cast
from zipfile import ZipFile

from ... import limits
from ...core.labels import as_text
from ...errors import ConfusionSheetError, listed, located, option, quoted

Path = str | os.PathLike[str]
Notify = Callable[[str], None]
Value = str | int | float  # an empty cell is ""
HEAD = 60  # rows in which a table must start
STDIN = "-"

_GZIP = b"\x1f\x8b"
_KINDS = {b"PK\x03\x04": "zip", b"PAR1": "parquet", b"\xd0\xcf\x11\xe0": "ole"}
_FOREIGN = {
    (b"%PDF",): "a PDF",
    (b"\x89PNG", b"\xff\xd8\xff"): "a picture",
    (b"\x93NUMPY",): "a numpy array",
    (b"\x80\x04\x95", b"\x80\x05\x95"): "a pickle",
    (b"ARROW1",): "an Arrow file",
    (b"SQLite format",): "a database",
    (b"<?xml", b"<!DOCTYPE", b"<!doctype", b"<html", b"<table"): "XML or HTML",
    (
        b"BZh91AY",
        b"\xfd7zXZ",
        b"\x28\xb5\x2f\xfd",
        b"7z\xbc\xaf",
        _GZIP,
    ): "compressed in a way that is not read",
}
SAVE_AS = "Save the table as CSV or xlsx"


class Unusable(str):
    """An error value, or a formula whose result was not stored."""


class Dated(str):
    """A number with a date format, as it is shown. A sheet's formulas see only the number."""

    number: float

    def __new__(cls, shown: str, number: float) -> Self:
        dated = super().__new__(cls, shown)
        dated.number = number
        return dated


class Row(NamedTuple):
    number: int
    cells: Sequence[Value]  # from column A
    formulas: frozenset[int] = frozenset()  # indexes of the cells that are computed

    def at(self, index: int) -> Value:
        return self.cells[index] if 0 <= index < len(self.cells) else ""


@dataclass
class Sheet:
    """A sheet of a workbook, or a text file split at one separator."""

    name: str
    rows: Callable[[], Iterable[Row]]  # empty rows may be left out
    separator: str = ""

    def filled(self) -> Iterator[Row]:
        return (row for row in self.rows() if any(map(as_text, row.cells)))

    @cached_property
    def head(self) -> list[Row]:
        return list(islice(self.filled(), HEAD))

    @cached_property
    def top(self) -> list[Row]:
        """Rows 1 to 3, where our own sheets show what they are."""
        early = {row.number: row for row in takewhile(lambda row: row.number <= 3, self.rows())}
        return [early.get(number, Row(number, ())) for number in (1, 2, 3)]

    @property
    def place(self) -> str:
        return f"sheet {quoted(self.name)}" if self.name else ""

    @contextmanager
    def located(self) -> Iterator[None]:
        with located(self.place):
            yield


@dataclass(frozen=True)
class File:
    """It can be given wherever a path can, so that stdin is read once."""

    name: str  # as the user gave it
    path: Path  # where it can be read, more than once
    kind: str  # "text", "xlsx", "ods" or "parquet"

    def __fspath__(self) -> str:
        return os.fspath(self.path)


@contextmanager
def opened(path: Path) -> Iterator[File]:
    """Standard input and pipes are copied to a temporary file, as readers start over."""
    if isinstance(path, File):
        yield path
        return
    name = shown(path)
    with ExitStack() as stack:
        with located(name), read_errors():
            if os.path.isdir(path):
                raise ConfusionSheetError("is a folder. Give the name of a file.")
            if path == STDIN or not os.path.isfile(path):
                path = _copied(path, stack)
            file = File(name, path, _kind(path))
        yield file


def shown(path: Path) -> str:
    if isinstance(path, File):
        return path.name
    return "stdin" if path == STDIN else os.fspath(path)


def _copied(path: Path, stack: ExitStack) -> str:
    from tempfile import TemporaryDirectory

    if path == STDIN and (sys.stdin is None or sys.stdin.isatty()):
        raise ConfusionSheetError("nothing is piped in. Give the name of a file.")
    source = sys.stdin.buffer if path == STDIN else stack.enter_context(open(path, "rb"))  # noqa: SIM115
    with open(os.path.join(stack.enter_context(TemporaryDirectory()), "input"), "wb") as copy:
        shutil.copyfileobj(source, copy, 2**20)
    return copy.name


def unpacked(path: Path) -> IO[bytes]:
    return cast(IO[bytes], gzip.open(path)) if _is_gzip(path) else open(path, "rb")


def _is_gzip(path: Path) -> bool:
    with open(path, "rb") as file:
        return file.read(2) == _GZIP


@contextmanager
def read_errors() -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ConfusionSheetError(
            "is a gzip file that is damaged or cut short. Get a fresh copy."
        ) from error
    except OSError as error:
        raise ConfusionSheetError(
            f"cannot be read ({error.strerror or error}). Check the path."
        ) from error


@contextmanager
def library_errors(kind: str) -> Iterator[None]:
    """A damaged file makes a parser raise almost anything."""
    try:
        yield
    except (ConfusionSheetError, MemoryError, KeyboardInterrupt, GeneratorExit):
        raise
    except BaseException as error:  # a panic in a Rust library is no Exception
        raise ConfusionSheetError(
            f"is damaged, cut short or not {kind} file. "
            "Get a fresh copy, or open it and save it again."
        ) from error


def _kind(path: Path) -> str:
    with unpacked(path) as file:
        start = file.read(512)
    kind = _KINDS.get(start[:4], "text")
    if not start:
        raise ConfusionSheetError("is empty. Check that it was saved, or get a fresh copy.")
    if _is_gzip(path) and (kind != "text" or start[257:262] == b"ustar"):
        raise ConfusionSheetError("is a gzip file that does not hold plain text. Unpack it first.")
    if kind == "ole":
        raise ConfusionSheetError(
            f"has a password, or is in the old xls format. {SAVE_AS}, without a password."
        )
    for marks, what in _FOREIGN.items():
        if start.startswith(marks):
            raise ConfusionSheetError(f"is {what}. {SAVE_AS}.")
    if kind == "text" and os.path.splitext(path)[1].lower() in (".xlsx", ".ods", ".parquet"):
        raise ConfusionSheetError(
            f"is not a CSV, TSV, xlsx, ods or Parquet file that matches its name. {SAVE_AS}."
        )
    return _zipped_kind(path) if kind == "zip" else kind


def _zipped_kind(path: Path) -> str:
    with library_errors("an xlsx or ods"), ZipFile(path) as archive:
        check_size(sum(part.file_size for part in archive.infolist()))
        names = archive.namelist()
        if "META-INF/manifest.xml" in names and b"encryption-data" in archive.read(
            "META-INF/manifest.xml"
        ):
            raise ConfusionSheetError("has a password. Save a copy without one.")
    for kind, part in ("xlsx", "xl/workbook.xml"), ("ods", "content.xml"):
        if part in names:
            return kind
    raise ConfusionSheetError(f"is a zip archive, but not an xlsx or ods workbook. {SAVE_AS}.")


def check_size(size: int) -> None:
    if size > limits.UNPACKED_BYTES:
        raise ConfusionSheetError(
            f"holds {size >> 20:,} MB unpacked; the limit is {limits.UNPACKED_BYTES >> 20} MB. "
            "Give from-predictions the items as CSV or Parquet, which have no such limit."
        )


def named(sheets: list[Sheet], name: str | None) -> list[Sheet]:
    """The sheets that the user's choice allows."""
    found = [
        sheet
        for sheet in sheets
        if name is None or as_text(sheet.name).lower() == as_text(name).lower()
    ]
    if not found:
        names = listed(sheet.name for sheet in sheets) or "none"
        raise ConfusionSheetError(
            f"has no sheet {quoted(name)}. Choose with {option('sheet')} from {names}."
        )
    return found


def only(sheets: list[Sheet], holding: str) -> Sheet:
    if len(sheets) > 1:
        names = listed(sheet.name for sheet in sheets)
        raise ConfusionSheetError(
            f"more than one sheet may hold {holding}: {names}. Choose one with {option('sheet')}."
        )
    if not sheets:
        raise ConfusionSheetError(
            f"has no rows that could hold {holding}. Check that it is the right file."
        )
    return sheets[0]


def check_distinct(paths: Sequence[Path]) -> None:
    if not paths:
        raise ConfusionSheetError("there is nothing to read. Give at least one file.")
    seen = set()
    for path in paths:
        if not isinstance(path, str | os.PathLike):
            raise ConfusionSheetError(
                f"a {type(path).__name__} is not a path. Give each path as its own argument."
            )
        if (real := os.path.realpath(path)) in seen:
            raise ConfusionSheetError(
                f"{shown(path)}: is given twice, which would double its counts. List it once."
            )
        seen.add(real)

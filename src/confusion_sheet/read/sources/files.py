"""What every reader starts from: the kind of a file, and its sheets as rows of cells."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile
from typing import NamedTuple
from zipfile import ZipFile

from ... import limits
from ...core.labels import as_text
from ...errors import ConfusionSheetError, listed, located, option, quoted

Path = str | os.PathLike[str]
Notify = Callable[[str], None]
Value = str | int | float  # an empty cell is ""
HEAD = 60  # rows in which a table must start

_KINDS = {b"PK\x03\x04": "zip", b"PAR1": "parquet", b"\xd0\xcf\x11\xe0": "ole"}
_FOREIGN = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"\x93NUMPY", b"<?xml", b"<!DOCTYPE", b"<html")
SAVE_AS = "Save the table as CSV or xlsx"


class Unusable(str):
    """An error value, or a formula whose result was not stored."""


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

    @cached_property
    def head(self) -> list[Row]:
        filled = (row for row in self.rows() if any(map(as_text, row.cells)))
        return list(islice(filled, HEAD))

    @cached_property
    def top(self) -> list[Row]:
        """Rows 1 to 3, where our own sheets show what they are."""
        early = {row.number: row for row in takewhile(lambda row: row.number <= 3, self.rows())}
        return [early.get(number, Row(number, ())) for number in (1, 2, 3)]

    @contextmanager
    def located(self) -> Iterator[None]:
        with located(f"sheet {quoted(self.name)}" if self.name else ""):
            yield


@contextmanager
def opened(path: Path) -> Iterator[str]:
    """Yields "text", "xlsx", "ods" or "parquet", and names the file in any error."""
    with located(path):
        try:
            yield _kind(path)
        except OSError as error:
            raise ConfusionSheetError(f"cannot be read ({error.strerror or error}). Check the path.") from error


@contextmanager
def library_errors(kind: str) -> Iterator[None]:
    """A damaged file makes a parser raise almost anything."""
    try:
        yield
    except (ConfusionSheetError, MemoryError):
        raise
    except Exception as error:
        raise ConfusionSheetError(
            f"is damaged, cut short or not {kind} file. Get a fresh copy, or open it and save it again."
        ) from error


def _kind(path: Path) -> str:
    if os.path.exists(path) and not os.path.isfile(path):
        raise ConfusionSheetError("is a folder or a pipe. Give the name of a file.")
    with open(path, "rb") as file:
        start = file.read(16)
    kind = _KINDS.get(start[:4], "text")
    if not start:
        raise ConfusionSheetError("is empty. Check that it was saved, or get a fresh copy.")
    if kind == "ole":
        raise ConfusionSheetError(f"has a password, or is in the old xls format. {SAVE_AS}, without a password.")
    suffix = os.path.splitext(path)[1].lower()
    if start.startswith(_FOREIGN) or (kind == "text" and suffix in (".xlsx", ".ods", ".parquet")):
        raise ConfusionSheetError(f"is not a CSV, TSV, xlsx, ods or Parquet file that matches its name. {SAVE_AS}.")
    return _zipped_kind(path) if kind == "zip" else kind


def _zipped_kind(path: Path) -> str:
    with library_errors("an xlsx or ods"), ZipFile(path) as archive:
        check_size(sum(part.file_size for part in archive.infolist()))
        names = archive.namelist()
        if "META-INF/manifest.xml" in names and b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise ConfusionSheetError("has a password. Save a copy without one.")
    for kind, part in ("xlsx", "xl/workbook.xml"), ("ods", "content.xml"):
        if part in names:
            return kind
    raise ConfusionSheetError(f"is a zip archive, but not an xlsx or ods workbook. {SAVE_AS}.")


def check_size(unpacked: int) -> None:
    if unpacked > limits.UNPACKED_BYTES:
        raise ConfusionSheetError(
            f"holds {unpacked >> 20:,} MB unpacked; the limit is {limits.UNPACKED_BYTES >> 20} MB. "
            "Give from-predictions the items as CSV or Parquet, which have no such limit."
        )


def named(sheets: list[Sheet], name: str | None) -> list[Sheet]:
    """The sheets that --sheet allows."""
    found = [sheet for sheet in sheets if name is None or as_text(sheet.name).lower() == as_text(name).lower()]
    if not found:
        names = listed(sheet.name for sheet in sheets) or "none"
        raise ConfusionSheetError(f"has no sheet {quoted(name)}. Choose with {option('sheet')} from {names}.")
    return found


def only(sheets: list[Sheet], holding: str) -> Sheet:
    if len(sheets) > 1:
        names = listed(sheet.name for sheet in sheets)
        raise ConfusionSheetError(
            f"more than one sheet may hold {holding}: {names}. Choose one with {option('sheet')}."
        )
    if not sheets:
        raise ConfusionSheetError(f"has no rows that could hold {holding}. Check that it is the right file.")
    return sheets[0]


def check_distinct(paths: Sequence[Path]) -> None:
    if not paths:
        raise ConfusionSheetError("there is nothing to read. Give at least one file.")
    seen = set()
    for path in paths:
        if (real := os.path.realpath(path)) in seen:
            raise ConfusionSheetError(f"{path}: is given twice, which would double its counts. List it once.")
        seen.add(real)

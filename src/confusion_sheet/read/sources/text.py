"""Text files, plain or gzipped, as lines."""

import codecs
import io
import locale
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import TextIO

from ... import limits
from ...errors import ConfusionSheetError, option
from .files import SAVE_AS, File, Notify, read_errors, unpacked

_SAMPLE = 200_000  # bytes
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_WINDOWS = ("cp932", "cp1252", "gb18030", "big5hkscs", "cp949", "cp1251", "cp1250")


class TextFile:
    def __init__(self, file: File, encoding: str | None, lang: str | None, notify: Notify) -> None:
        self.path = file.path
        with read_errors(), unpacked(self.path) as stream:
            self.encoding = encoding or _guess_encoding(stream.read(_SAMPLE), lang)
        try:
            "".encode(self.encoding)
        except (LookupError, ValueError):
            raise ConfusionSheetError(
                f"{option('encoding', encoding)} is unknown. "
                "Use a name such as utf-8, cp932 or cp1252."
            ) from None
        if not encoding and not self.encoding.startswith("utf"):
            notify(
                f"{file.name}: read as {self.encoding}. "
                f"If the names look wrong, give {option('encoding')}."
            )

    @contextmanager
    def open(self) -> Iterator[TextIO]:
        encoding = "utf-8-sig" if codecs.lookup(self.encoding).name == "utf-8" else self.encoding
        try:
            with read_errors(), io.TextIOWrapper(unpacked(self.path), encoding) as stream:
                yield stream
        except UnicodeError:
            raise ConfusionSheetError(
                f"is not all {self.encoding} text. "
                f"Name its encoding with {option('encoding')}, or save it as CSV UTF-8."
            ) from None

    @cached_property
    def start(self) -> str:
        with self.open() as stream:
            return stream.read(_SAMPLE)

    @property
    def is_small(self) -> bool:
        """Whether Python would have read it before polars has loaded."""
        return len(self.start) < _SAMPLE


def lines(stream: TextIO) -> Iterator[str]:
    for line in iter(partial(stream.readline, limits.LINE_LENGTH), ""):
        if len(line) == limits.LINE_LENGTH or "\0" in line:
            raise ConfusionSheetError(f"does not hold the lines of a text table. {SAVE_AS}.")
        yield line


def _guess_encoding(sample: bytes, lang: str | None) -> str:
    import chardet

    own = "cp932" if lang == "ja" else codecs.lookup(locale.getencoding()).name
    legacy = list(_WINDOWS) if own in _UNICODE else [own]
    # chardet expects prose, which a few labels, repeated among IDs and numbers, are not.
    if b"\0" not in sample:
        fields = dict.fromkeys(re.split(rb'[,;\t\r\n"]', sample))
        sample = b"\n".join(field for field in fields if not field.isascii())
    found = chardet.detect(
        sample,
        include_encodings=[*_UNICODE, *legacy],
        no_match_encoding=legacy[0],
        compat_names=False,
    )
    if not (guess := found["encoding"]):
        raise ConfusionSheetError(
            f"is not a text file in a known encoding. {SAVE_AS}, or give {option('encoding')}."
        )
    return "utf-8" if guess == "ascii" else guess

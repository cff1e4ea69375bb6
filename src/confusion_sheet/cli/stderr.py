"""The lines that go to stderr."""

import sys

from ..errors import Message
from ..show.safety import safe

_LONG_READ = 2_000_000  # rows
_BLANK = "\r" + " " * 40 + "\r"


def note(*lines: str) -> None:
    for line in lines:
        if sys.stderr.isatty():
            sys.stderr.write(_BLANK)  # over the count of rows read
        print(
            safe(line.with_flags if isinstance(line, Message) else line),
            file=sys.stderr,
            flush=True,
        )


def progress(rows: int) -> None:
    if rows >= _LONG_READ and sys.stderr.isatty():
        print(f"\r{rows:,} rows read", end="", file=sys.stderr, flush=True)

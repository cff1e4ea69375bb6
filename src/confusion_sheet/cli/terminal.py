"""Users' text on a terminal, and the lines that go to stderr."""

import re
import sys

from ..errors import Message

# Control characters could move the cursor or recolour the screen; the others reorder or break a line.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_LONG_READ = 2_000_000  # rows
_BLANK = "\r" + " " * 40 + "\r"


def safe(text: str) -> str:
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def note(*lines: str) -> None:
    for line in lines:
        if sys.stderr.isatty():
            sys.stderr.write(_BLANK)  # over the count of rows read
        print(safe(line.with_flags if isinstance(line, Message) else line), file=sys.stderr, flush=True)


def progress(rows: int) -> None:
    if rows >= _LONG_READ and sys.stderr.isatty():
        print(f"\r{rows:,} rows read", end="", file=sys.stderr, flush=True)

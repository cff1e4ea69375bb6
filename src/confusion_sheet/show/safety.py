"""Keeps users' text from steering a terminal."""

import re

# Control characters could move the cursor or recolour the screen; the others reorder or break a
# line.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def safe(text: str) -> str:
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)

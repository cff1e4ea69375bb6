"""The one error that the package raises, and how a message puts options, text and numbers."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Self

# Sets an option apart within a message. It is random, so that no name in a user's file can pass for
# it.
_FENCE = f"<{os.urandom(12).hex()}>"
_SWITCHES = ("as_is", "by_file", "force", "ordered")  # the flags that take no value


def option(keyword: str, value: object = None) -> str:
    """An option, for use inside a message: `option("as_is")`, or `option("rows", "actual")`."""
    flag = "--" + keyword.replace("_", "-")
    if keyword in _SWITCHES:
        return option_spelt(keyword=f"{keyword}=True", flag=flag)
    if value is None:
        return option_spelt(keyword=f"{keyword}=", flag=flag)
    if not isinstance(value, str):
        return option_spelt(keyword=f"{keyword}={value}", flag=f"{flag} {value}")
    word = value if value.replace(":", "").isalnum() else quoted(value)
    return option_spelt(keyword=f"{keyword}={quoted(value)}", flag=f"{flag} {word}")


def option_spelt(*, keyword: str, flag: str) -> str:
    """An option whose value is written one way in Python and another on the command line."""
    return f"{_FENCE}{keyword}{_FENCE}{flag}{_FENCE}"


class Message(str):
    """An error or a note.

    As text it names keywords; `with_flags` is the same for the command line.
    """

    with_flags: str

    def __new__(cls, text: str) -> Self:
        parts = text.split(_FENCE)  # text, keyword, flag, text, keyword, flag, text
        message = super().__new__(cls, "".join(part for i, part in enumerate(parts) if i % 3 != 2))
        message.with_flags = "".join(part for i, part in enumerate(parts) if i % 3 != 1)
        return message


class ConfusionSheetError(ValueError):
    """Input that cannot be used. The message gives the place, the cause and the next step."""

    def __init__(self, text: str) -> None:
        self.reword(text)

    def reword(self, text: str) -> None:
        self.text = text  # with its options still fenced
        self.message = Message(text)
        self.args = (str(self.message),)


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put the file or sheet in front of any error raised inside."""
    try:
        yield
    except ConfusionSheetError as error:
        if place:
            error.reword(f"{place}: {error.text}")
        raise


def quoted(text: object) -> str:
    text = str(text)
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def items(count: int) -> str:
    return "1 item" if count == 1 else f"{count:,} items"


def listed(texts: Iterable[object], most: int = 8) -> str:
    every = list(texts)
    rest = f" and {len(every) - most:,} more" if len(every) > most else ""
    return ", ".join(map(quoted, every[:most])) + rest

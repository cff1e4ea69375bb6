"""The one error that the package raises, and how a message puts text and numbers."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class ConfusionSheetError(ValueError):
    """Input that cannot be used. The message gives the place, the cause and the next step."""


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put the file or sheet in front of any error raised inside."""
    try:
        yield
    except ConfusionSheetError as error:
        error.args = (f"{place}: {error}",) if place else error.args
        raise


def quoted(text: object) -> str:
    text = str(text)
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def items(count: int) -> str:
    return f"{count:,} item{'s' * (count != 1)}"


def listed(texts: Iterable[object], most: int = 8) -> str:
    every = list(texts)
    rest = f" and {len(every) - most:,} more" if len(every) > most else ""
    return ", ".join(map(quoted, every[:most])) + rest

"""Where a matrix's counts came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self


class Source(NamedTuple):
    """A file that counts came from."""

    file: str  # without folders, since workbooks are passed around
    skipped: int = 0  # rows that lack a label
    rows: str = ""  # "actual", "predicted" or "assumed" for a matrix; blank for a list of items


@dataclass(frozen=True)
class Origin:
    sources: tuple[Source, ...] = ()

    @classmethod
    def merged(cls, several: Sequence[Self]) -> Self:
        return cls(sources=tuple(source for origin in several for source in origin.sources))

"""Where a matrix's counts came from."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from ..errors import ConfusionSheetError


class Source(NamedTuple):
    """A file that counts came from."""

    file: str  # without folders, since workbooks are passed around
    skipped: int = 0  # items that lack a label
    # "actual" or "predicted" for a matrix, "assumed" in format 1, and blank for a list of items.
    rows: str = ""


@dataclass(frozen=True)
class Origin:
    sources: tuple[Source, ...] = ()
    ignored: int = 0  # items that were left out on request
    where: tuple[str, ...] = ()  # the conditions by which rows were chosen, as "split = test"
    fingerprints: tuple[str, ...] = ()  # of the content of every source, however far back
    # The files just read; never stored in a workbook.
    paths: tuple[str, ...] = field(default=(), compare=False)
    # Whether nobody chose the order of the classes.
    found_order: bool = field(default=False, compare=False)

    @classmethod
    def merged(cls, several: Sequence[Self]) -> Self:
        return cls(
            sources=tuple(source for origin in several for source in origin.sources),
            ignored=sum(origin.ignored for origin in several),
            fingerprints=tuple(
                dict.fromkeys(each for origin in several for each in origin.fingerprints)
            ),
            where=tuple(dict.fromkeys(each for origin in several for each in origin.where)),
            paths=tuple(path for origin in several for path in origin.paths),
            found_order=any(origin.found_order for origin in several),
        )


def check_not_an_input(target: str | os.PathLike[str], inputs: Sequence[str]) -> None:
    if os.path.exists(target) and any(
        os.path.exists(path) and os.path.samefile(path, target) for path in inputs
    ):
        raise ConfusionSheetError(
            f"{target}: is also an input, and may hold things that are not carried over. "
            "Choose another name."
        )

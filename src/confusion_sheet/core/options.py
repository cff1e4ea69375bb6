"""What a workbook remembers of how it was made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

from ..text import LANGUAGES

FORMULA_STYLES = ("article", "article-r1c1", "plain")


def _first_given(values: list[Any]) -> Any:
    return next((value for value in values if value), values[0])


def _same_in_all(titles: list[str]) -> str:
    return titles[0] if len(set(titles)) == 1 else ""


def _room_for_all(rooms: list[int]) -> int:
    return sum(rooms) if all(rooms) else 0


def _all_together(lists: list[tuple[Any, ...]]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(each for own in lists for each in own))


@dataclass(frozen=True)
class Options:
    """A blank or 0 means that nothing was chosen."""

    lang: str = field(default="", metadata={"choices": LANGUAGES})
    formulas: str = field(default="", metadata={"choices": FORMULA_STYLES})
    title: str = field(default="", metadata={"merge": _same_in_all, "typed": True})
    log_rows: int = field(
        default=0, metadata={"merge": _room_for_all}
    )  # if all the counts came from logs
    # These are typed in yellow cells, and core/aims.py checks them.
    positive: tuple[str, ...] = field(default=(), metadata={"merge": _all_together, "typed": True})
    not_averaged: tuple[str, ...] = field(
        default=(), metadata={"merge": _all_together, "typed": True}
    )
    targets: tuple[tuple[str, float], ...] = field(
        default=(), metadata={"merge": _all_together, "typed": True}
    )

    def without_log(self) -> Self:
        return replace(self, log_rows=0)

    @classmethod
    def from_stored(cls, settings: Mapping[str, Any]) -> Self:
        """By key. A setting or a value that this version does not know is passed over."""
        known = {}
        for each in fields(cls):
            value = settings.get(each.name)
            if type(value) is type(each.default) and value in each.metadata.get("choices", [value]):
                known[each.name] = value
        return cls(**known)  # type: ignore[arg-type]

    @classmethod
    def merged(cls, several: Sequence[Self]) -> Self:
        """The options of a total.

        The first file that sets one decides, unless its field names another rule.
        """
        chosen = {}
        for each in fields(cls):
            merge = each.metadata.get("merge", _first_given)
            chosen[each.name] = merge([getattr(options, each.name) for options in several])
        return cls(**chosen)

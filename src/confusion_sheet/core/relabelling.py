"""The labels that the user renames or ignores. Renaming comes first."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ..errors import ConfusionSheetError, option, option_spelt, quoted
from .items import ACTUAL, WAS, Column, ItemTable
from .labels import as_label, match_key

Rename = Mapping[Any, object] | None
Ignore = Iterable[object] | None
UNANSWERED = "unanswered"


class Relabelling:
    def __init__(self, rename: Rename = None, ignore: Ignore = None) -> None:
        if not isinstance(rename, Mapping | None):
            raise ConfusionSheetError(
                f'{option("rename")} takes a dict, such as {{"Dent": "Faulty"}}.'
            )
        if isinstance(ignore, str | bytes) or not isinstance(ignore, Iterable | None):
            ignore = [ignore]
        self.renames = {_key(old): as_label(new) for old, new in (rename or {}).items()}
        self.ignores = set() if ignore is None else set(map(_key, ignore))
        self._met: set[str] = set()

    def __bool__(self) -> bool:
        return bool(self.renames or self.ignores)

    def name(self, label: str) -> str:
        """An answer that is renamed to the blank takes the blank's new name, if it has one."""
        return self.actual(label) or self.renames.get("", "")

    def actual(self, label: str) -> str:
        """An item without an actual class never gets one: with no answer, it would be right."""
        if not self or not label:
            return label
        new = self.renames.get(_key(label), label)
        self._met |= {_key(label), _key(new)}
        return new

    def drops(self, name: str) -> bool:
        """Whether a label, once renamed, is ignored."""
        return bool(self.ignores) and _key(name) in self.ignores

    def loses(self, name: str) -> bool:
        """Whether an item with this label, once renamed, is not counted."""
        return not name or self.drops(name)

    def renamed(self, items: ItemTable) -> ItemTable:
        if not self:
            return items
        return items.mapped(self.actual, ACTUAL).mapped(self.name, *items.answers)

    def without_ignored(self, items: ItemTable) -> ItemTable:
        """Of items that have been renamed. One that is ignored for one model leaves them all."""
        if not self.ignores:
            return items
        ignored = [items[name].where(self.drops) for name in (ACTUAL, *items.answers)]
        return items.where(~np.logical_or.reduce(ignored))

    def of_log(self, items: ItemTable) -> ItemTable:
        """Renamed, and without those ignored. A row with no label at all gains no answer."""
        has_label = np.any([items[name].where(bool) for name in (ACTUAL, *items.answers)], axis=0)
        renamed = self.renamed(items).mapped(self.actual, WAS)
        answers = {}
        for name in items.answers:
            labels, codes = renamed[name]
            answers[name] = Column.coded([*labels, ""], np.where(has_label, codes, len(labels)))
        return self.without_ignored(renamed.with_columns(answers))

    def unmet(self) -> list[str]:
        """The names given that no label has had so far."""
        return sorted({*self.renames, *self.ignores} - self._met - {""})


def _key(label: object) -> str:
    return match_key(as_label(label))


def ignoring(name: str) -> str:
    """The option that ignores this name, for a message."""
    flag = (
        f"--ignore={name}"
        if name[:1] == "-" and name[1:].isdecimal()
        else f"--ignore {quoted(name)}"
    )
    return option_spelt(keyword=f"ignore=[{quoted(name)}]", flag=flag)


def renaming(old: str, new: str) -> str:
    """The option that renames this name, for a message."""
    return renaming_each({old: new})


def renaming_each(names: Mapping[str, str]) -> str:
    entries = ", ".join(f"{quoted(old)}: {quoted(new)}" for old, new in names.items())
    flags = []
    for old, new in names.items():
        separator = "=" if old.startswith("-") else " "  # or it would be taken for a flag
        flags.append(f"--rename{separator}{quoted(f'{old}={new}')}")
    return option_spelt(keyword=f"rename={{{entries}}}", flag=" ".join(flags))


def as_mistakes(label: str, *, is_actual_too: bool = False) -> str:
    """The options that count this answer as a mistake, and keep it out of the means."""
    names = {label: "", "": UNANSWERED} if is_actual_too else {label: UNANSWERED}
    left_out = option_spelt(
        keyword=f', not_averaged=["{UNANSWERED}"]', flag=f" --not-averaged {UNANSWERED}"
    )
    return renaming_each(names) + left_out

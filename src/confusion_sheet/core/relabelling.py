"""The labels that the user renames or ignores. Renaming comes first."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..errors import ConfusionSheetError, option, option_spelt, quoted
from .labels import as_label, match_key

Rename = Mapping[Any, object] | None
Ignore = Iterable[object] | None


class Relabelling:
    def __init__(self, rename: Rename = None, ignore: Ignore = None) -> None:
        if not isinstance(rename, Mapping | None):
            raise ConfusionSheetError(f'{option("rename")} takes a dict, such as {{"Dent": "Faulty"}}.')
        if isinstance(ignore, str | bytes) or not isinstance(ignore, Iterable | None):
            ignore = [ignore]
        self.renames = {_key(old): as_label(new) for old, new in (rename or {}).items()}
        self.ignores = set() if ignore is None else set(map(_key, ignore))
        self._met: set[str] = set()

    def __bool__(self) -> bool:
        return bool(self.renames or self.ignores)

    def name(self, label: str) -> str:
        if not self:
            return label
        new = self.renames.get(_key(label), label)
        self._met |= {_key(label), _key(new)}
        return new

    def actual(self, label: str) -> str:
        """An item without an actual class never gets one, or it would be right wherever it lacks an answer too."""
        return self.name(label) if label else ""

    def drops(self, name: str) -> bool:
        """Whether a label, once renamed, is ignored."""
        return bool(self.ignores) and _key(name) in self.ignores

    def unmet(self) -> list[str]:
        """The names given that no label has had so far."""
        return sorted({*self.renames, *self.ignores} - self._met - {""})


def _key(label: object) -> str:
    return match_key(as_label(label))


def ignoring(name: str) -> str:
    """The option that ignores this name, for a message."""
    flag = f"--ignore={name}" if name[:1] == "-" and name[1:].isdecimal() else f"--ignore {quoted(name)}"
    return option_spelt(keyword=f"ignore=[{quoted(name)}]", flag=flag)


def renaming(old: str, new: str) -> str:
    """The option that renames this name, for a message."""
    return option_spelt(keyword=f"rename={{{quoted(old)}: {quoted(new)}}}", flag=f"--rename {quoted(f'{old}={new}')}")

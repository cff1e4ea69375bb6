"""The tabs of a comparison, and the rows that list them on the Compare sheet."""

import re
from collections.abc import Iterable

from ... import limits
from ...core.aims import TARGET_OPTION
from ...core.checksum import checksum
from ...core.comparison import Comparison
from ...core.labels import folded, match_key
from ...core.verdicts import Verdicts
from ...errors import ConfusionSheetError
from ...text import LANGUAGES, Text, load
from ..feeds.typed import Typed
from ..tab import Tab

BAND = 13  # tabs across a table on the page
_NAME_LENGTH = 31  # Excel's limit, in UTF-16
_NOT_IN_NAMES = re.compile(r"[\\/?*:\[\]\x00-\x1f]|_(?=x[0-9A-Fa-f]{4}_)")
_RESERVED = ("History", "履歴")  # by Excel


class Listing:
    def __init__(self, comparison: Comparison, spare: int) -> None:
        _check_fits(comparison, len(comparison.class_names) + spare)
        self.comparison, self.kind = comparison, comparison.kind
        self.text = load(comparison.options.lang)
        self.verdicts = Verdicts(comparison, self.text)
        self.words = self.verdicts.words
        names = tab_names(comparison.tab_names, self.text)
        self.checksums = [checksum(matrix.metrics) for matrix in comparison.tabs.values()]
        self.tabs = [
            Tab(matrix, self._feed(index, names[index]), spare=spare, name=names[index])
            for index, matrix in enumerate(comparison.tabs.values())
        ]
        # There is always a spare row. Groups keep coming, so they get whole tables' worth.
        self.rows = (
            (len(names) // BAND + 1) * BAND
            if self.kind == "groups"
            else max(len(names) + 2, BAND // 2)
        )
        self.size = self.tabs[0].size
        self.renamed = names != self.verdicts.names  # whether some tab could not take its real name

    def _feed(self, index: int, name: str) -> Typed:
        own, real = self.checksums[index], self.verdicts.names[index]
        has_twin = self.kind == "groups" and own > 0 and self.checksums.count(own) > 1
        is_twin = has_twin and own in self.checksums[:index]
        return Typed(
            self.kind, is_twin=is_twin, has_twin=has_twin, full_name="" if real == name else real
        )

    def each(self, values: Iterable[object], spare: object = "") -> list[object]:
        """A value for each tab, then `spare` for each spare row."""
        return [*values, *[spare] * (self.rows - len(self.tabs))]

    def reach(self, prefix: str, key: str, *, row: bool = False) -> str:
        """A formula for an area of the tab with that prefix, or for the area's i-th row.

        All are laid out alike.
        """
        area = self.tabs[0].scope[key]
        if row:
            column = area.cell(1).local().rstrip("0123456789")
            return f'INDIRECT({prefix}&"{column}"&([#]+{area.top - 1}))'
        return f'INDIRECT({prefix}&"{area.local()}")'


def tab_names(names: Iterable[str], text: Text) -> list[str]:
    """Names that Excel allows for tabs, as like the real ones as may be."""
    blank, blanks = text["compare"]["blank"], [load(lang)["compare"]["blank"] for lang in LANGUAGES]
    taken = {folded(name) for name in (*_RESERVED, *blanks, *text["sheets"].values())}
    taken.remove(folded(text["sheets"]["matrix"]))  # a comparison has no sheet of that name
    safe = []
    for name in names:
        if not name:
            safe.append(blank)
            continue
        stem = _NOT_IN_NAMES.sub("-", match_key(name))
        candidate, number = _cut(stem, _NAME_LENGTH), 1
        while folded(candidate) in taken:
            number += 1
            candidate = f"{_cut(stem, _NAME_LENGTH - 6)} ({number})"
        taken.add(folded(candidate))
        safe.append(candidate)
    return safe


def _cut(name: str, length: int) -> str:
    return name.encode("utf-16-le")[: 2 * length].decode("utf-16-le", "ignore").strip("' ") or "-"


def _check_fits(comparison: Comparison, size: int) -> None:
    if comparison.kind == "models" and comparison.options.targets:
        raise ConfusionSheetError(
            f"a workbook of models has no report to judge targets on. Drop {TARGET_OPTION}: "
            "the report command gives "
            "each model's verdicts, and so does a workbook of one model."
        )
    tabs = len(comparison.tabs)
    if comparison.kind == "groups":
        most = (
            min(limits.TABS, limits.GROUP_CELLS // size**2) if size <= limits.GROUP_CLASSES else 0
        )
    else:
        most = min(limits.TABS, limits.MODEL_ROWS // size)
    if tabs > most:
        room = f"at most {most:,}" if most else "none"
        raise ConfusionSheetError(
            f"there are {tabs:,} {comparison.kind} of {size:,} classes, "
            f"and a workbook takes {room} of that size. "
            "The report command, or Comparison in Python, gives the figures of any number."
        )

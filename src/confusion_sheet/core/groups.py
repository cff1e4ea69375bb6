"""The names of groups get the care that those of classes get, and an order."""

import calendar
import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import datetime

import numpy as np

from .. import limits
from ..errors import listed, option
from .classes import Case
from .items import GROUP, Column, ItemTable
from .label_checks import alike, number_twins
from .labels import as_label, folded, match_key, natural_order
from .questions import Questions

_KEY = "group key"
# Of names whose marks have become spaces. Where two fit, they must agree on the order.
_DATES = (
    *("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y", "%m %Y", "%Y %m"),
    *("%b %Y", "%Y %b", "%b %y", "%d %b %Y", "%b %d %Y", "%d %b %y", "%Y %b %d", "%b", "%d %b"),
)


class Blocks:
    """The order of the groups in a file, if the rows of each come together."""

    def __init__(self) -> None:
        self.runs: list[str] = []

    @property
    def are_possible(self) -> bool:
        return len(set(self.runs)) == len(self.runs)

    def add(self, groups: Column) -> None:
        """The next rows."""
        labels, codes = groups.mapped(lambda label: match_key(as_label(label)))
        starts = np.flatnonzero(np.diff(codes, prepend=-1))
        for code in codes[starts[: limits.CLASSES + 2]].tolist():
            if labels[code] and self.runs[-1:] != [labels[code]]:
                self.runs.append(labels[code])

    @staticmethod
    def order(several: Iterable["Blocks"]) -> list[str]:
        """Over several files. It is empty unless each has blocks."""
        every = list(several)
        if not all(each.are_possible for each in every):
            return []
        return [name for each in every for name in each.runs]


def named_groups(
    items: ItemTable, case: Case, questions: Questions, blocks: Sequence[str] = ()
) -> dict[str, ItemTable]:
    """The items of each group, in order. Its commonest spelling names it."""
    key = folded if case == "merge" else match_key
    sizes = items.sizes(GROUP)
    names: dict[str, str] = {}
    for label in sorted(sizes, key=lambda label: (-sizes[label], label)):
        names.setdefault(key(label), label)
    found = natural_order(names.values())
    if (twins := alike(found, folded)) and case is None:
        questions.ask(
            f"groups differ only by letter case, width or a full stop: {listed(twins)}. Use "
            f"{option('case', 'merge')} if they are one, or {option('case', 'keep')} if not."
        )
    if twins := number_twins(found):
        questions.doubt(
            f"one number is spelt two ways among the groups: {listed(twins)}. "
            f"Spell it one way, or if they are different groups, add {option('as_is')}."
        )
    parts = items.with_columns({_KEY: items[GROUP].mapped(key)}).split(_KEY)
    in_file = [names[each] for each in dict.fromkeys(map(key, blocks)) if each in names]
    return {name: parts[key(name)] for name in _in_order(found, in_file)}


def _in_order(names: list[str], in_file: list[str]) -> list[str]:
    """As in the file, unless it was merely sorted; or by date; or as given. A blank comes last."""
    filled = list(filter(None, names))
    blank = [""] if "" in names else []
    is_sorted = in_file in (sorted(in_file), sorted(in_file, key=str.casefold))
    if len(in_file) == len(filled) and not is_sorted:
        return in_file + blank
    return (_by_weekday(filled) or _by_date(filled) or filled) + blank


def _by_weekday(names: list[str]) -> list[str]:
    for series in calendar.day_name, calendar.day_abbr, "月火水木金土日":
        place = {folded(name): number for number, name in enumerate(series)}
        days = {name: re.sub("曜日?$", "", folded(name)) for name in names}
        if all(day in place for day in days.values()):
            return sorted(names, key=lambda name: place[days[name]])
    return []


def _by_date(names: list[str]) -> list[str]:
    """Empty unless they are dates that can be read in one order only."""
    plain = {name: _as_plain_date(name) for name in names}
    orders = set()
    for pattern in _DATES:
        try:
            dates = {name: datetime.strptime(text, pattern) for name, text in plain.items()}
        except ValueError:
            continue
        orders.add(tuple(sorted(names, key=dates.__getitem__)))
    return list(orders.pop()) if len(orders) == 1 else []


def _as_plain_date(name: str) -> str:
    """Months lose their endings, and a quarter becomes its first month."""
    text = " ".join(re.findall(r"[a-z]+|\d+", unicodedata.normalize("NFKC", name).lower()))
    text = re.sub(r"\bq ([1-4])\b", lambda found: calendar.month_abbr[3 * int(found[1]) - 2], text)
    for full, short in zip(calendar.month_name[1:], calendar.month_abbr[1:], strict=True):
        text = text.replace(full.lower(), short)
    return text.replace("sept", "sep")

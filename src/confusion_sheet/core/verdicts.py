"""What a comparison says in sentences. book/compare/sentences.py holds the formulas that keep these
live.
"""

from typing import NamedTuple

import numpy as np

from ..text import Text
from . import contrasts
from .comparison import Comparison
from .contrasts import BETTER, CHANCE, GAIN_FIGURES, WORSE, Contrast
from .findings import percent

VERDICT_KEYS = {BETTER: "better", WORSE: "worse", CHANCE: "chance"}
GROUP_FINDINGS = ("worse", "better", "mix")
# The headline names no more than these, or it could pass the length of a cell.
MODELS_SAID, GROUPS_SAID = 12, 20


def signed(share: float) -> str:
    rounded = round(share, 14)
    return ("-" if rounded < 0 else "+") + percent(abs(rounded))


def _finding(contrast: Contrast) -> str:
    return "mix" if contrast.may_be_mix else VERDICT_KEYS[contrast.verdict]


class Extreme(NamedTuple):
    """The largest gain or loss of any class: the first under ties, by class, then figure, then tab."""

    gain: float
    slot: int  # these three from 0
    figure: int
    tab: int


class Verdicts:
    def __init__(self, comparison: Comparison, text: Text) -> None:
        self._comparison = comparison
        self.words = text["compare"] | text["compare"][comparison.kind]
        self.names = [name or self.words["blank"] for name in comparison.tab_names]
        tabs = [matrix.metrics for matrix in comparison.tabs.values()]
        compared = [each is not None for each in comparison.contrasts]
        self.gains = contrasts.gains(tabs, compared, pooled=comparison.kind == "groups")

    def word(self, tab: int) -> str:
        """The verdict in a few words."""
        if contrast := self._comparison.contrasts[tab]:
            return str(self.words[_finding(contrast)])
        if not self._comparison.tab_total[tab]:
            return str(self.words["no_items"])
        return str(self.words["baseline"]) if tab == 0 and self._comparison.kind == "models" else ""

    def span(self, tab: int) -> str:
        if not (contrast := self._comparison.contrasts[tab]):
            return ""
        return str(
            self.words["span"].format(
                low=signed(contrast.range.low), high=signed(contrast.range.high)
            )
        )

    def main(self) -> list[str]:
        if not any(self._comparison.contrasts):
            return [self.words["waiting"]]
        if self._comparison.options.positive:
            return [*self._on_accuracy(), self.words["see_misses"]]
        return self._on_accuracy()

    def _on_accuracy(self) -> list[str]:
        if self._comparison.kind == "models":
            said = list(filter(None, map(self.of_model, range(len(self.names)))))
            unsaid = sum(map(bool, self._comparison.contrasts)) - len(said)
            return [*said, self.words["unsaid"].format(count=unsaid)] if unsaid else said
        total = self._comparison.combined.metrics
        groups = sum(map(bool, self._comparison.tab_total))
        said = [
            self.words["overall"].format(
                groups=groups, total=f"{total.total:,}", accuracy=percent(total.accuracy)
            )
        ]
        for finding in GROUP_FINDINGS:
            if names := self.listing(finding):
                said.append(self.words[f"{finding}_ones"].format(names=names))
        return said if len(said) > 1 else [*said, self.words["all_alike"]]

    def of_model(self, tab: int) -> str:
        contrast = self._comparison.contrasts[tab]
        if not contrast or sum(map(bool, self._comparison.contrasts[:tab])) >= MODELS_SAID:
            return ""
        names = {"name": self.names[tab], "first": self.names[0]}
        if pair := self._comparison.pairs.get(self._comparison.tab_names[tab]):
            wording = self.words["paired_one" if pair.fixed == 1 else "paired"]
            facts = wording.format(**names, fixed=f"{pair.fixed:,}", broken=f"{pair.broken:,}")
        else:
            rates = {"own": percent(contrast.own.rate), "other": percent(contrast.other.rate)}
            facts = self.words["unpaired"].format(**names, **rates)
        return str(facts + self.words["so"][VERDICT_KEYS[contrast.verdict]].format(**names))

    def entry(self, tab: int) -> str:
        """A group as it is listed, after the comma that sets it apart."""
        accuracy = percent(self._comparison.tab_accuracy[tab])
        return str(
            self.words["comma"]
            + self.words["entry"].format(name=self.names[tab], accuracy=accuracy)
        )

    def groups_with(self, finding: str) -> list[int]:
        return [
            tab
            for tab, each in enumerate(self._comparison.contrasts)
            if each and _finding(each) == finding
        ]

    def listing(self, finding: str) -> str:
        chosen = self.groups_with(finding)
        said = "".join(map(self.entry, chosen[:GROUPS_SAID])).removeprefix(self.words["comma"])
        unsaid = len(chosen) - GROUPS_SAID
        return said + str(self.words["unsaid"].format(count=unsaid)) if unsaid > 0 else said

    def extreme(self, sign: int) -> Extreme | None:
        """The largest gain for a sign of 1, and the largest loss for -1."""
        gains = np.nan_to_num(np.stack(self.gains, axis=1))
        slot, figure, tab = map(int, np.unravel_index((sign * gains).argmax(), gains.shape))
        gain = float(gains[slot, figure, tab])
        return Extreme(gain, slot, figure, tab) if sign * gain > 0 else None

    def extremes(self) -> str:
        said = ""
        for sign, key in (1, "gain"), (-1, "loss"):
            if found := self.extreme(sign):
                said += self.words[key].format(
                    figure=self.words["figures"][GAIN_FIGURES[found.figure]],
                    of=self._comparison.class_names[found.slot],
                    name=self.names[found.tab],
                    gain=signed(found.gain),
                )
        return said

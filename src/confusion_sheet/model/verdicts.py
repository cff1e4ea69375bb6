"""What a comparison says in words. book/compare holds the formulas that keep these live."""

from math import isnan
from typing import NamedTuple

import numpy as np

from ..core.rounding import percent, signed
from ..figures.differences import BETTER, CHANCE, WORSE
from ..text import Text
from .comparison import Comparison

VERDICT_KEYS = {BETTER: "better", WORSE: "worse", CHANCE: "chance"}
GROUP_FINDINGS = ("worse", "better", "mix")
# The headline names no more than these, or it could pass the length of a cell.
MODELS_SAID, GROUPS_SAID = 12, 20


class Extreme(NamedTuple):
    """The largest gain or loss of any class: the first under ties, by class, figure and tab."""

    gain: float
    slot: int  # these three from 0
    figure: int
    tab: int


class Verdicts:
    """What groups and models have in common. A tab is given by its index."""

    def __init__(self, comparison: Comparison, text: Text) -> None:
        self.comparison = comparison
        self.words = text["compare"] | text["compare"][comparison.kind]
        self.names = [name or self.words["blank"] for name in comparison.tab_names]
        self._verdicts = comparison.tab_verdict
        self._totals = comparison.tab_total
        self._accuracies = comparison.tab_accuracy
        self._ends = list(
            zip(comparison.tab_difference_low, comparison.tab_difference_high, strict=True)
        )
        self.compared = [tab for tab, verdict in enumerate(self._verdicts) if not isnan(verdict)]

    def on_accuracy(self) -> list[str]:
        raise NotImplementedError

    def finding(self, tab: int) -> str:
        """The key of the few words that say how a tab stands, or a blank."""
        if not isnan(self._verdicts[tab]):
            return VERDICT_KEYS[int(self._verdicts[tab])]
        return "" if self._totals[tab] else "no_items"

    def word(self, tab: int) -> str:
        return str(self.words.get(self.finding(tab), ""))

    def span(self, tab: int) -> str:
        low, high = self._ends[tab]
        return (
            "" if isnan(low) else str(self.words["span"].format(low=signed(low), high=signed(high)))
        )

    def main(self) -> list[str]:
        if not self.compared:
            return [self.words["waiting"]]
        if self.comparison.options.positive:
            return [*self.on_accuracy(), self.words["see_misses"]]
        return self.on_accuracy()

    def extreme(self, sign: int) -> Extreme | None:
        """The largest gain for a sign of 1, and the largest loss for -1."""
        gaps = [gap.value for gap in self.comparison.contrasts.class_gaps.values()]
        gains = np.nan_to_num(np.stack(gaps, axis=1))
        slot, figure, tab = map(int, np.unravel_index((sign * gains).argmax(), gains.shape))
        gain = float(gains[slot, figure, tab])
        return Extreme(gain, slot, figure, tab) if sign * gain > 0 else None

    def extremes(self) -> str:
        said = ""
        figures = list(self.comparison.contrasts.class_gaps)
        for sign, key in (1, "gain"), (-1, "loss"):
            if found := self.extreme(sign):
                said += self.words[key].format(
                    figure=self.words["figures"][figures[found.figure]],
                    of=self.comparison.class_names[found.slot],
                    name=self.names[found.tab],
                    gain=signed(found.gain),
                )
        return said


class GroupVerdicts(Verdicts):
    def finding(self, tab: int) -> str:
        found = super().finding(tab)
        unguarded = self.comparison.contrasts.steps["unguarded"].value[tab]
        return "mix" if found == "chance" and unguarded != CHANCE else found

    def on_accuracy(self) -> list[str]:
        total = self.comparison.combined.metrics
        groups = sum(map(bool, self._totals))
        overall = self.words["overall"].format(
            groups=groups, total=f"{total.total:,}", accuracy=percent(total.accuracy)
        )
        said = []
        for finding in GROUP_FINDINGS:
            if names := self.listing(finding):
                said.append(self.words[f"{finding}_ones"].format(names=names))
        return [overall, *(said or [self.words["all_alike"]])]

    def groups_with(self, finding: str) -> list[int]:
        return [tab for tab in self.compared if self.finding(tab) == finding]

    def entry(self, tab: int) -> str:
        """A group as it is listed, after the comma that sets it apart."""
        entry = self.words["entry"].format(
            name=self.names[tab], accuracy=percent(self._accuracies[tab])
        )
        return str(self.words["comma"] + entry)

    def listing(self, finding: str) -> str:
        chosen = self.groups_with(finding)
        said = "".join(map(self.entry, chosen[:GROUPS_SAID])).removeprefix(self.words["comma"])
        if len(chosen) > GROUPS_SAID:
            said += self.words["unsaid"].format(count=len(chosen) - GROUPS_SAID)
        return said


class ModelVerdicts(Verdicts):
    def finding(self, tab: int) -> str:
        return super().finding(tab) or ("baseline" if tab == 0 else "")

    def on_accuracy(self) -> list[str]:
        said = list(map(self.sentence, self.compared[:MODELS_SAID]))
        if len(self.compared) > MODELS_SAID:
            said.append(self.words["unsaid"].format(count=len(self.compared) - MODELS_SAID))
        return said

    def sentence(self, tab: int) -> str:
        """Blank for a model that the headline does not name."""
        if tab not in self.compared[:MODELS_SAID]:
            return ""
        names = {"name": self.names[tab], "first": self.names[0]}
        if pair := self.comparison.pairs.get(self.comparison.tab_names[tab]):
            wording = self.words["paired_one" if pair.fixed == 1 else "paired"]
            facts = wording.format(**names, fixed=f"{pair.fixed:,}", broken=f"{pair.broken:,}")
        else:
            own = percent(self._accuracies[tab])
            first = percent(self._accuracies[0])
            facts = self.words["unpaired"].format(**names, own=own, other=first)
        return str(facts + self.words["so"][self.finding(tab)].format(**names))


def verdicts_of(comparison: Comparison, text: Text) -> Verdicts:
    kinds = {"groups": GroupVerdicts, "models": ModelVerdicts}
    return kinds[comparison.kind](comparison, text)

"""What the report says in sentences. book/workings/sentences.py holds the formulas that keep these
live.
"""

from collections.abc import Callable, Sequence
from decimal import ROUND_HALF_UP, Decimal

import numpy as np

from ..text import Text
from .decisions import LOWER_IS_BETTER, MET, NOT_MET, TOO_FEW
from .metrics import Metrics
from .origin import Source
from .ranges import LEAST_ITEMS

NAMES_LISTED = 5
TARGET_VERDICTS = {MET: "met", NOT_MET: "not_met", TOO_FEW: "too_few"}
FEW_ITEMS = 20  # below this, the 95% range of a rate near one half is over 40 points wide
UNEQUAL_RATIO = 2  # largest class to smallest
UNEQUAL_GAP = 0.02  # accuracy above macro recall


def _rounded(value: float) -> int:
    """As a spreadsheet does it: from 15 digits, halves up."""
    return int(Decimal(f"{value:.15g}").quantize(Decimal(1), ROUND_HALF_UP))


def percent(share: float) -> str:
    """With more decimals where it would round to 0% or 100% and is not."""
    if share != share:
        return "n/a"
    tenths, thousandths = _rounded(share * 1000), _rounded(share * 10**5)
    if tenths % 1000 or round(share, 14) % 1 == 0:
        return f"{tenths / 10:.1f}%"
    if thousandths % 10**5:
        return f"{thousandths / 1000:.3f}%"
    return "<0.001%" if share < 0.5 else ">99.999%"


def exact_percent(share: float) -> str:
    """A target keeps the decimals that it was given."""
    digits = f"{share * 100:.7f}".rstrip("0")
    return f"{digits}0%" if digits.endswith(".") else f"{digits}%"


def score(value: float) -> str:
    if value != value:
        return "n/a"
    return f"{_rounded(value * 1000) / 1000:.3f}"


def interval(low: float, high: float, number: Callable[[float], str] = percent) -> str:
    return "n/a" if np.isnan(low) else f"{number(low)} – {number(high)}"


def about_sources(sources: Sequence[Source], ignored: int, text: Text) -> list[str]:
    said = []
    if skipped := sum(source.skipped for source in sources):
        said.append(text["sentences"]["skipped"].format(count=f"{skipped:,}"))
    if ignored:
        said.append(text["sentences"]["ignored"].format(count=f"{ignored:,}"))
    if any(source.rows == "assumed" for source in sources):
        said.append(text["sentences"]["assumed"])
    return said


class Findings:
    """The classes that the sentences name (as indexes; the first under ties), and the sentences."""

    def __init__(self, metrics: Metrics, text: Text) -> None:
        self._metrics, self._text = metrics, text["sentences"]
        self._names, self._targets = text["names"], text["targets"]
        # A class that is left out of the means is not judged either.
        actual, f1 = metrics.actual_totals, np.where(metrics.averaged, metrics.class_f1, np.inf)
        sizes = np.where(metrics.averaged & (actual > 0), actual, np.inf)
        self.largest, self.smallest, self.weakest = (
            int(actual.argmax()),
            int(sizes.argmin()),
            int(f1.argmin()),
        )
        self.weakest_ties = int((f1 == f1.min()).sum())
        self.few = int((sizes < FEW_ITEMS).sum())
        self.never = metrics.averaged & (actual > 0) & (metrics.predicted_totals == 0)
        self.absent = metrics.averaged & (actual == 0)
        self.unequal = bool(
            metrics.averaged.any()
            and actual.max() >= UNEQUAL_RATIO * actual[actual > 0].min()
            and round(metrics.accuracy - metrics.macro_recall, 9) >= UNEQUAL_GAP
        )

    def main(self) -> list[str]:
        m = self._metrics
        if not m.total:
            return []
        if m.correct == m.total:
            return [self._overall(), self._text["no_mistakes"]]
        if not m.averaged.any():
            return [self._overall(), self._mistake()]
        return [self._overall(), self._weakest(), self._mistake()]

    def _overall(self) -> str:
        m = self._metrics
        counts = {"correct": f"{m.correct:,}", "total": f"{m.total:,}"}
        rates = {"accuracy": percent(m.accuracy), "baseline": percent(m.baseline_accuracy)}
        return self._say("overall", self.largest, **counts, **rates)

    def _weakest(self) -> str:
        m, i = self._metrics, self.weakest
        lead = self._text["weakest_tied" if self.weakest_ties > 1 else "weakest_alone"]
        recall, precision = percent(m.class_recall[i]), percent(m.class_precision[i])
        return self._say(
            "weakest" if m.class_correct[i] else "weakest_zero",
            i,
            lead=lead,
            recall=recall,
            precision=precision,
        )

    def _mistake(self) -> str:
        m = self._metrics
        rows, columns, counts = m.top_cells
        return self._say(
            "mistake",
            rows[0],
            lead=self._text["mistake_tied" if counts[0] in counts[1:] else "mistake_alone"],
            other=m.class_names[columns[0]],
            times=self._text["once"]
            if counts[0] == 1
            else self._text["times"].format(count=f"{counts[0]:,}"),
            share=percent(counts[0] / m.actual_totals[rows[0]]),
        )

    def caveats(self) -> dict[str, str]:
        """Each caveat under the key of its wording, blank unless it applies."""
        m = self._metrics
        said = dict.fromkeys(
            ("left_out", "absent", "unequal", "few", "never", "too_few", "unseen"), ""
        )
        if not m.total:
            return said
        if m.left_out.any():
            said["left_out"] = self._text["left_out"].format(
                names=self.name_list(m.options.not_averaged)
            )
        if self.absent.any():
            said["absent"] = self._say(
                "absent", int(self.absent.argmax()), more=self._more(int(self.absent.sum()))
            )
        if self.unequal:
            said["unequal"] = self._text["unequal"].format(recall=percent(m.macro_recall))
        if self.few:
            items = m.actual_totals[self.smallest]
            said["few"] = self._say(
                "few", self.smallest, items=items, least=FEW_ITEMS, more=self._more(self.few)
            )
        if self.never.any():
            said["never"] = self._say(
                "never", int(self.never.argmax()), more=self._more(int(self.never.sum()))
            )
        if m.total < LEAST_ITEMS:
            said["too_few"] = self._text["too_few"].format(least=LEAST_ITEMS)
        elif m.unseen.any():
            said["unseen"] = self._say("unseen", int(m.unseen.argmax()))
        return said

    def name_list(self, names: Sequence[str]) -> str:
        listing = str(self._text["comma"].join(names[:NAMES_LISTED]))
        if len(names) > NAMES_LISTED:
            listing += self._text["and_more"].format(count=len(names) - NAMES_LISTED)
        return listing

    def two_way(self) -> list[str]:
        m = self._metrics
        if not (m.total and m.is_positive.any()):
            return []
        said = []
        for key in "miss_rate", "false_alarm_rate":
            hits, items = m.two_way.fractions()[key]
            names = self.name_list(m.options.positive)
            said.append(self._text[key].format(count=f"{hits:,}", items=f"{items:,}", names=names))
        return said

    def target(self, key: str) -> str:
        """Blank if the figure has no target."""
        m, words, number = self._metrics, self._targets, score if key == "kappa" else percent
        if (target := dict(m.options.targets).get(key)) is None:
            return ""
        bound = score(target) if key == "kappa" else exact_percent(target)
        return str(
            words["line"].format(
                verdict=words[TARGET_VERDICTS[int(m.verdict(key))]],
                figure=self._names[key],
                bound=words["at_most" if key in LOWER_IS_BETTER else "at_least"].format(
                    target=bound
                ),
                value=number(getattr(m, key)),
                range=interval(*m.ends(key), number),
            )
        )

    def targets_summary(self) -> str:
        verdicts = [self._metrics.verdict(key) for key, _ in self._metrics.options.targets]
        counts = {key: verdicts.count(verdict) for verdict, key in TARGET_VERDICTS.items()}
        return str(self._targets["summary"].format(**counts)) if verdicts else ""

    def _say(self, key: str, index: int, **parts: object) -> str:
        return str(self._text[key].format(name=self._metrics.class_names[index], **parts))

    def _more(self, classes: int) -> str:
        return str(self._text["more"].format(count=classes - 1)) if classes > 1 else ""

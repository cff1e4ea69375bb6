"""What the report says in sentences. book/workings/sentences.py keeps these live."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress

import numpy as np

from ..core.counts import Mask
from ..core.labels import NOT_XML
from ..core.origin import Origin, Source
from ..core.rounding import percent
from ..figures.means import LEAST_ITEMS
from ..figures.metrics import Metrics
from ..figures.phrases import NAMES_LISTED
from ..figures.table import ERROR_RATES
from ..text import Text
from .on_targets import OnTargets

FEW_ITEMS = 20  # below this, the 95% range of a rate near one half is over 40 points wide
UNEQUAL_RATIO = 2  # largest class to smallest
UNEQUAL_GAP = 0.02  # accuracy above macro recall


def about_rows(origin: Origin, text: Text) -> list[str]:
    """Which rows of the sources were chosen, if not all."""
    conditions = NOT_XML.sub("\ufffd", ", ".join(origin.where))
    if len(conditions) > 150:
        conditions = conditions[:149] + "…"
    return [text["sentences"]["where"].format(conditions=conditions)] if conditions else []


def about_sources(sources: Sequence[Source], origin: Origin, text: Text) -> list[str]:
    said = about_rows(origin, text)
    if skipped := sum(source.skipped for source in sources):
        said.append(text["sentences"]["skipped"].format(count=f"{skipped:,}"))
    if ignored := origin.ignored:
        said.append(text["sentences"]["ignored"].format(count=f"{ignored:,}"))
    if any(source.rows == "assumed" for source in sources):
        said.append(text["sentences"]["assumed"])
    return said


class Findings:
    """The classes that the sentences name (as indexes; the first under ties), and the sentences."""

    def __init__(self, metrics: Metrics, text: Text) -> None:
        self._metrics = metrics
        self._text = text["sentences"]
        self._all_text = text
        self.positive_names = self._name_list(metrics.is_positive)
        self.left_out_names = self._name_list(metrics.left_out)

        # A class that is left out of the means is not judged either.
        actual = metrics.actual_totals
        is_judged = metrics.averaged
        f1 = np.where(is_judged, metrics.class_f1, np.inf)
        sizes = np.where(is_judged & (actual > 0), actual, np.inf)
        self.largest = int(actual.argmax())
        self.smallest = int(sizes.argmin())
        self.weakest = int(f1.argmin())
        self.weakest_ties = int((f1 == f1.min()).sum())
        self.few = int((sizes < FEW_ITEMS).sum())
        self.never = is_judged & (actual > 0) & (metrics.predicted_totals == 0)
        self.absent = is_judged & (actual == 0)
        self.unequal = bool(
            is_judged.any()
            and actual.max() >= UNEQUAL_RATIO * actual[actual > 0].min()
            and round(metrics.accuracy - metrics.macro_recall, 9) >= UNEQUAL_GAP
        )

    def main(self) -> dict[str, str]:
        m = self._metrics
        if not m.total:
            return {}
        if m.correct == m.total:
            return {"overall": self._overall(), "mistake": self._text["no_mistakes"]}
        weakest = {"weakest": self._weakest()} if m.averaged.any() else {}
        return {"overall": self._overall(), **weakest, "mistake": self._mistake()}

    def _overall(self) -> str:
        m = self._metrics
        counts = {"correct": f"{m.correct:,}", "total": f"{m.total:,}"}
        rates = {"accuracy": percent(m.accuracy), "baseline": percent(m.baseline_accuracy)}
        return self._say("overall", self.largest, **counts, **rates)

    def _weakest(self) -> str:
        m, i = self._metrics, self.weakest
        lead = self._text["weakest_tied" if self.weakest_ties > 1 else "weakest_alone"]
        recall = percent(m.class_recall[i])
        precision = percent(m.class_precision[i])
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
            said["left_out"] = self._text["left_out"].format(names=self.left_out_names)
        if self.absent.any():
            said["absent"] = self._say(
                "absent", int(self.absent.argmax()), more=self._more(int(self.absent.sum()))
            )
        if self.unequal and not m.is_positive.any():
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

    def _name_list(self, chosen: Mask) -> str:
        names = list(compress(self._metrics.class_names, chosen))
        listing = str(self._text["comma"].join(names[:NAMES_LISTED]))
        if len(names) > NAMES_LISTED:
            listing += self._text["and_more"].format(count=len(names) - NAMES_LISTED)
        return listing

    def two_way(self) -> list[str]:
        m = self._metrics
        if not (m.total and m.is_positive.any()):
            return []
        said = []
        for figure in ERROR_RATES:
            hits, items = m.fraction(figure)
            wording = self._text[figure.key]
            said.append(
                wording.format(count=f"{hits:,}", items=f"{items:,}", names=self.positive_names)
            )
        return said

    @cached_property
    def on_targets(self) -> OnTargets:
        return OnTargets(self._metrics, self._all_text)

    def targets(self) -> list[str]:
        """A sentence on each that is set."""
        return list(filter(None, self.on_targets.sentence.value)) if self._metrics.targets else []

    def _say(self, key: str, index: int, **parts: object) -> str:
        return str(self._text[key].format(name=self._metrics.class_names[index], **parts))

    def _more(self, classes: int) -> str:
        return str(self._text["more"].format(count=classes - 1)) if classes > 1 else ""

"""What `report` prints: a table for people, or JSON for programs."""

import json
from collections.abc import Iterator, Sequence

import numpy as np

from .. import text
from ..core.findings import Findings, about_sources, interval, percent
from ..core.labels import display_width
from ..core.matrix import ConfusionMatrix
from ..core.metrics import FURTHER, HEADLINE, NAMES, ORDERED, SCORES
from .terminal import safe


def as_json(matrix: ConfusionMatrix, ordered: bool) -> Iterator[str]:
    """In pieces, since the counts of many classes are long. ASCII, so that no console can spoil a name."""
    metrics = matrix.metrics
    for key in NAMES:
        if key == "counts":
            yield ',\n  "counts": ['
            for index, row in enumerate(matrix.cells.by_row(len(matrix.class_names))):
                yield f"{',' * bool(index)}\n    {json.dumps(row)}"
            yield "\n  ]"
        elif ordered or key not in ORDERED:
            value = getattr(metrics, key)
            if isinstance(value, np.ndarray | float):
                value = np.where(np.isnan(value), None, np.asarray(value, object)).tolist()  # type: ignore[call-overload]
            yield f'{"{" if key == NAMES[0] else ","}\n  "{key}": {json.dumps(value)}'
    yield "\n}\n"


def as_table(matrix: ConfusionMatrix, ordered: bool, lang: str) -> Iterator[str]:
    words, m = text.load(lang), matrix.metrics
    names, found = words["names"], Findings(m, words)
    if sentences := found.main() + found.caveats() + about_sources(matrix.origin.sources, words):
        yield from map(safe, [*sentences, ""])

    summary = [[names["total"], f"{m.total:,}", ""]]
    for key in (*HEADLINE, *FURTHER, *ORDERED * ordered):
        value = getattr(m, key)
        score = key in SCORES and not np.isnan(value)
        span = f"{names['range']}: {interval(m.accuracy_low, m.accuracy_high)}" * (key == "accuracy")
        summary.append([names[key], f"{value:.3f}" if score else percent(value), span])
    yield from _aligned(summary, 1)

    headings = ("class", "total", "class_correct", "class_recall", "range", "class_precision", "range", "class_f1")
    columns = (
        m.class_names,
        *(map("{:,}".format, counts) for counts in (m.actual_totals, m.class_correct)),
        map(percent, m.class_recall),
        map(interval, m.class_recall_low, m.class_recall_high),
        map(percent, m.class_precision),
        map(interval, m.class_precision_low, m.class_precision_high),
        map(percent, m.class_f1),
    )
    yield ""
    yield from _aligned([[names[key] for key in headings], *zip(*columns, strict=True)], 1)
    if m.top_confusions:
        mistakes = [[actual, predicted, f"{count:,}"] for actual, predicted, count in m.top_confusions]
        yield ""
        yield from _aligned([[names["actual"], words["report"]["taken_for"], names["count"]], *mistakes], 2)


def _aligned(rows: Sequence[Sequence[str]], left: int) -> Iterator[str]:
    """The first `left` columns are aligned left, and the rest right."""
    rows = [list(map(safe, row)) for row in rows]
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        pads = (" " * (width - display_width(cell)) for cell, width in zip(row, widths, strict=True))
        cells = (cell + pad if i < left else pad + cell for i, (cell, pad) in enumerate(zip(row, pads, strict=True)))
        yield "  ".join(cells).rstrip()

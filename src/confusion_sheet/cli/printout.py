"""What `report` prints: a table for people, or JSON for programs."""

import json
from collections.abc import Iterator, Sequence

import numpy as np

from .. import text
from ..book import figures
from ..core.findings import Findings, about_sources, interval, percent
from ..core.labels import display_width
from ..core.matrix import ConfusionMatrix
from .terminal import safe


def as_json(matrix: ConfusionMatrix) -> Iterator[str]:
    """In pieces, since the counts of many classes are long. ASCII, so that no console can spoil a name."""
    separator = "{"
    for key in figures.names(matrix.ordered):
        yield f"{separator}\n  {json.dumps(key)}: "
        separator = ","
        if key == "counts":
            yield from _json_rows(matrix.cells.by_row(len(matrix.class_names)))
        else:
            yield json.dumps(_with_nulls(getattr(matrix.metrics, key)))
    yield "\n}\n"


def _json_rows(rows: Iterator[list[int]]) -> Iterator[str]:
    separator = "["
    for row in rows:
        yield f"{separator}\n    {json.dumps(row)}"
        separator = ","
    yield "\n  ]"


def _with_nulls(value: object) -> object:
    if isinstance(value, np.ndarray):
        return list(map(_with_nulls, value.tolist()))
    return None if isinstance(value, float) and np.isnan(value) else value


def as_table(matrix: ConfusionMatrix, lang: str) -> Iterator[str]:
    words, m = text.load(lang), matrix.metrics
    names, found = words["names"], Findings(m, words)
    caveats = [
        *filter(None, found.caveats().values()),
        *about_sources(matrix.origin.sources, matrix.origin.ignored, words),
    ]
    if sentences := found.main() + caveats:
        yield from map(safe, [*sentences, ""])

    summary = [[names["total"], f"{m.total:,}", ""]]
    for figure in figures.HEADLINE + figures.further(matrix.ordered):
        ends = [getattr(m, key) for key in figure.ends]
        span = f"{names['range']}: {interval(*ends)}" if ends else ""
        summary.append([names[figure.key], _shown(getattr(m, figure.key), figure.style), span])
    yield from _aligned(summary, 1)

    columns = [[names["class"], *m.class_names], [names["total"], *(f"{count:,}" for count in m.actual_totals)]]
    for figure in figures.PER_CLASS:
        columns.append([names[figure.key], *(_shown(value, figure.style) for value in getattr(m, figure.key))])
        if figure.ends:
            columns.append([names["range"], *map(interval, *(getattr(m, key) for key in figure.ends))])
    yield ""
    yield from _aligned(list(zip(*columns, strict=True)), 1)
    if m.top_confusions:
        mistakes = [[actual, predicted, f"{count:,}"] for actual, predicted, count in m.top_confusions]
        yield ""
        yield from _aligned([[names["actual"], words["report"]["taken_for"], names["count"]], *mistakes], 2)


def _shown(value: float, style: str) -> str:
    if style == "count":
        return f"{value:,}"
    return f"{value:.3f}" if style == "score" and not np.isnan(value) else percent(value)


def _aligned(rows: Sequence[Sequence[str]], left: int) -> Iterator[str]:
    """The first `left` columns are aligned left, and the rest right."""
    rows = [list(map(safe, row)) for row in rows]
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        pads = (" " * (width - display_width(cell)) for cell, width in zip(row, widths, strict=True))
        cells = (cell + pad if i < left else pad + cell for i, (cell, pad) in enumerate(zip(row, pads, strict=True)))
        yield "  ".join(cells).rstrip()

"""Figures as a table for a terminal."""

from collections.abc import Iterator, Sequence
from math import isnan

from .. import text
from ..core.labels import display_width
from ..core.rounding import interval, percent, score, signed
from ..figures import table as figures
from ..model.comparison import Comparison
from ..model.findings import Findings, about_rows, about_sources
from ..model.matrix import ConfusionMatrix
from ..model.verdicts import Verdicts, verdicts_of
from ..text import Text
from .safety import safe


def of(subject: ConfusionMatrix | Comparison, lang: str | None = None) -> str:
    words = text.load(lang or subject.options.lang or "en")
    lines = (
        _of_comparison(subject, words)
        if isinstance(subject, Comparison)
        else _of_matrix(subject, words)
    )
    return "\n".join(lines)


def tab_rows(comparison: Comparison, verdicts: Verdicts) -> list[list[str]]:
    """The headings, and a row for each tab."""
    keys = (
        "tab_names",
        "tab_total",
        "tab_accuracy",
        "tab_range",
        "tab_macro_f1",
        "tab_difference",
        "tab_span",
        "tab_word",
    )
    rows = [[verdicts.words["columns"][key] for key in keys]]
    gaps = comparison.tab_difference
    for tab, matrix in enumerate(comparison.tabs.values()):
        m = matrix.metrics
        own = [
            f"{m.total:,}",
            percent(m.accuracy),
            interval(m.accuracy_low, m.accuracy_high),
            percent(m.macro_f1),
        ]
        difference = "" if isnan(gaps[tab]) else signed(gaps[tab])
        rows.append([verdicts.names[tab], *own, difference, verdicts.span(tab), verdicts.word(tab)])
    return rows


def _of_comparison(comparison: Comparison, words: Text) -> Iterator[str]:
    verdicts = verdicts_of(comparison, words)
    yield from map(safe, [*verdicts.main(), *about_rows(comparison.origin, words), ""])
    yield from _aligned(tab_rows(comparison, verdicts), 1)
    if comparison.options.positive:
        rows = [["", *(words["names"][figure.key] for figure in figures.TWO_WAY)]]
        for name, matrix in zip(verdicts.names, comparison.tabs.values(), strict=True):
            rows.append(
                [
                    name,
                    *(percent(getattr(matrix.metrics, figure.key)) for figure in figures.TWO_WAY),
                ]
            )
        yield from ("", *_aligned(rows, 1))
    if extremes := verdicts.extremes().strip():
        yield from ("", safe(extremes))
    if comparison.adds_up:
        described = {words["sheets"]["total"]: comparison.combined}
    else:
        described = dict(zip(verdicts.names, comparison.tabs.values(), strict=True))
    for name, matrix in described.items():
        yield from ("", safe(f"== {name} =="))
        yield from _of_matrix(matrix, words)


def _of_matrix(matrix: ConfusionMatrix, words: Text) -> Iterator[str]:
    m = matrix.metrics
    names, found = words["names"], Findings(m, words)
    caveats = [
        *filter(None, found.caveats().values()),
        *about_sources(matrix.origin.sources, matrix.origin, words),
    ]
    targets = [found.target(key) for key, _ in matrix.options.targets]
    if sentences := targets + found.two_way() + found.main() + caveats:
        yield from map(safe, [*sentences, ""])

    summary = [[names["total"], f"{m.total:,}", ""]]
    two_way = figures.TWO_WAY if matrix.options.positive else ()
    for figure in figures.HEADLINE + two_way + figures.further(matrix.ordered):
        number = score if figure.style == "score" else percent
        span = f"{names['range']}: {interval(*m.ends(figure.key), number)}" if figure.ends else ""
        summary.append([names[figure.key], _shown(getattr(m, figure.key), figure.style), span])
    yield from _aligned(summary, 1)

    columns = [
        [names["class"], *m.class_names],
        [names["total"], *(f"{count:,}" for count in m.actual_totals)],
    ]
    for figure in figures.PER_CLASS:
        columns.append(
            [names[figure.key], *(_shown(value, figure.style) for value in getattr(m, figure.key))]
        )
        if figure.ends:
            columns.append(
                [names["range"], *map(interval, *(getattr(m, key) for key in figure.ends))]
            )
    yield ""
    yield from _aligned(list(zip(*columns, strict=True)), 1)
    if m.top_confusions:
        mistakes = [
            [actual, predicted, f"{count:,}"] for actual, predicted, count in m.top_confusions
        ]
        yield ""
        yield from _aligned(
            [[names["actual"], words["report"]["taken_for"], names["count"]], *mistakes], 2
        )


def _shown(value: float, style: str) -> str:
    if style == "count":
        return f"{value:,}"
    return score(value) if style == "score" else percent(value)


def _aligned(rows: Sequence[Sequence[str]], left: int) -> Iterator[str]:
    """The first `left` columns are aligned left, and the rest right."""
    rows = [list(map(safe, row)) for row in rows]
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        pads = (
            " " * (width - display_width(cell)) for cell, width in zip(row, widths, strict=True)
        )
        cells = (
            cell + pad if i < left else pad + cell
            for i, (cell, pad) in enumerate(zip(row, pads, strict=True))
        )
        yield "  ".join(cells).rstrip()

"""What `report` says, as paragraphs and tables that have no layout yet."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from ..core.rounding import percent, score
from ..figures import table as figures
from ..figures.calc import Calc, as_calc, given
from ..model import tables
from ..model.comparison import Comparison, Subject
from ..model.findings import Findings, about_sources
from ..model.matrix import ConfusionMatrix
from ..model.verdicts import MODELS_SAID, Verdicts, verdicts_of
from ..text import Text

_WITH_COUNTS = 30  # classes
_IN_DETAIL = 20  # classes, for a later model's table of them


class Paragraph(NamedTuple):
    lines: Sequence[str]


class Rows(NamedTuple):
    rows: Sequence[Sequence[str]]  # the first has the headings
    left: int = 1  # columns that are aligned left


Block = Paragraph | Rows


def blocks(subject: Subject, lang: str | None = None) -> list[Block]:
    words = subject.options.text(lang)
    if isinstance(subject, Comparison):
        found = list(_of_comparison(subject, words))
    else:
        found = list(_of_matrix(subject, words))
    return [block for block in found if block[0]]


@np.errstate(all="ignore")
def _comparison_tables(verdicts: Verdicts) -> list[Rows]:
    comparison = verdicts.comparison
    wanted = [*figures.ERROR_RATES] if comparison.options.positive else []
    wanted.append(figures.ACCURACY)
    if not (comparison.adds_up and comparison.options.positive):
        wanted.append(figures.MACRO_F1)
    wanted += (figures.TARGETED[key] for key, _ in comparison.options.targets)
    found = []
    for figure in dict.fromkeys(wanted):
        own = tables.of_figure(verdicts, figure)
        rows = _rows(own.headings, 1) + _rows(own.cells, len(comparison.tabs))
        if comparison.adds_up:
            rows += _rows(
                tables.total_cells(verdicts, figure, comparison.combined.metrics).cells, 1
            )
        found.append(_without_empty_columns(rows))

    later = np.flatnonzero(verdicts.compared.value)
    are_few = len(later) <= MODELS_SAID and len(comparison.class_names) <= _IN_DETAIL
    if are_few and not comparison.adds_up:
        found += (_of_classes(verdicts, int(tab)) for tab in later)
    return found


def _of_comparison(comparison: Comparison, words: Text) -> Iterator[Block]:
    verdicts = verdicts_of(comparison, words)
    yield Paragraph(_lines(verdicts.headline))
    if comparison.adds_up:
        yield Paragraph(Findings(comparison.combined.metrics, words).targets())
    yield from _comparison_tables(verdicts)
    for name, groups in comparison.groups.items():
        of_groups = verdicts_of(groups, words)
        yield Paragraph([words["log"]["groups_of"].format(name=name), *_lines(of_groups.headline)])
        yield _comparison_tables(of_groups)[0]
    notes = _lines(verdicts.notes)
    origin = comparison.origin
    yield Paragraph(notes + about_sources(origin.sources, origin, words))


def _lines(said: list[Calc]) -> list[str]:
    return list(filter(None, (line.value.item().strip() for line in said)))


def _of_classes(verdicts: Verdicts, tab: int) -> Rows:
    def column(key: str) -> Calc:
        return given("", verdicts.steps[key].value[:, tab])

    own = tables.of_classes(verdicts, as_calc(verdicts.names[tab]), column)
    classes = len(verdicts.comparison.class_names)
    return _without_empty_columns(_rows(own.headings, 1) + _rows(own.cells, classes))


def _rows(cells: tables.Cells, count: int) -> list[tuple[str, ...]]:
    columns = (np.broadcast_to(as_calc(cells.get(key, "")).value, count) for key in tables.COLUMNS)
    return list(zip(*columns, strict=True))


def _without_empty_columns(rows: list[tuple[str, ...]]) -> Rows:
    columns = filter(any, zip(*rows, strict=True))
    return Rows(list(zip(*columns, strict=True)))


def _of_matrix(matrix: ConfusionMatrix, words: Text) -> Iterator[Block]:
    m = matrix.metrics
    names, found = words["names"], Findings(m, words)
    caveats = [
        *filter(None, found.caveats().values()),
        *about_sources(matrix.origin.sources, matrix.origin, words),
    ]
    yield Paragraph(found.targets() + found.two_way() + [*found.main().values()] + caveats)
    if len(m.class_names) <= _WITH_COUNTS:
        rows = [[words["matrix"]["corner"], *m.class_names]]
        for name, counts in zip(m.class_names, m.counts.tolist(), strict=True):
            rows.append([name, *(f"{count:,}" for count in counts)])
        yield Rows(rows)
    yield _summary(matrix, words)
    yield _classes(matrix, words)
    if m.top_confusions and len(m.class_names) > 3:  # a smaller matrix shows them at a glance
        mistakes = [[actual, answer, f"{count:,}"] for actual, answer, count in m.top_confusions]
        yield Rows([[names["actual"], words["report"]["taken_for"], names["count"]], *mistakes], 2)


def _summary(matrix: ConfusionMatrix, words: Text) -> Rows:
    m, names = matrix.metrics, words["names"]
    rows = [["", words["compare"]["columns"]["value"], names["range"]]]
    rows.append([names["total"], f"{m.total:,}", ""])
    two_way = figures.TWO_WAY if matrix.options.positive else ()
    for figure in two_way + figures.HEADLINE + figures.further(matrix.ordered):
        number = score if figure.style == "score" else percent
        span = _span(words, *m.ends(figure.key), number) if figure.ends else ""
        rows.append([names[figure.key], _shown(getattr(m, figure.key), figure.style), span])
    return Rows(rows)


def _classes(matrix: ConfusionMatrix, words: Text) -> Rows:
    m, names = matrix.metrics, words["names"]
    columns = [
        [names["class"], *m.class_names],
        [names["total"], *(f"{count:,}" for count in m.actual_totals)],
    ]
    for figure in figures.PER_CLASS:
        values = (_shown(value, figure.style) for value in getattr(m, figure.key))
        columns.append([names[figure.key], *values])
        if figure.ends:
            ends = (getattr(m, key) for key in figure.ends)
            columns.append([names["range"], *map(partial(_span, words), *ends)])
    return Rows(list(zip(*columns, strict=True)))


def _span(words: Text, low: float, high: float, write: Callable[[float], str] = percent) -> str:
    return "" if np.isnan(low) else str(words["span"].format(low=write(low), high=write(high)))


def _shown(value: float, style: str) -> str:
    if style == "count":
        return f"{value:,}"
    return score(value) if style == "score" else percent(value)

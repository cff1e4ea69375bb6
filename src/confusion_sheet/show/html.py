"""A small table for a notebook."""

from collections.abc import Sequence
from html import escape

from ..core.rounding import percent
from ..model.comparison import Comparison
from ..model.findings import Findings
from ..model.matrix import ConfusionMatrix
from . import page

_CLASSES, _TABS = 20, 60  # beyond, the counts are left out and the rows are cut short


def of_matrix(matrix: ConfusionMatrix) -> str:
    words = matrix.options.text()
    m = matrix.metrics
    keys = "class_recall", "class_precision", "class_f1"
    small = len(matrix.class_names) <= _CLASSES
    corner = (
        [words["matrix"]["corner"], *matrix.class_names] if small else [words["names"]["class"]]
    )
    rows = [[*corner, *(words["names"][key] for key in keys)]]
    for i, name in enumerate(matrix.class_names[: _CLASSES + 1]):
        counts = [f"{count:,}" for count in matrix.counts[i]] if small else []
        rows.append([name, *counts, *(percent(getattr(m, key)[i]) for key in keys)])
    return _table(list(Findings(m, words).main().values())[:1], rows, _CLASSES)


def of_comparison(comparison: Comparison) -> str:
    headline, *rest = page.blocks(comparison)
    foremost = next(block for block in rest if isinstance(block, page.Rows))
    return _table(list(map(str, headline[0])), foremost.rows, _TABS)


def _table(sentences: list[str], rows: Sequence[Sequence[str]], most: int) -> str:
    def cell(tag: str, content: str) -> str:
        return f"<{tag}>{escape(content)}</{tag}>"

    body = [*rows[1 : most + 1], ["…"]] if len(rows) > most + 1 else rows[1:]
    lines = ["".join(cell("th", heading) for heading in rows[0])]
    lines += [cell("th", name) + "".join(cell("td", each) for each in rest) for name, *rest in body]
    table = "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"
    # The classes keep a notebook from setting a name such as $5-$10 as mathematics.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        + "".join(cell("p", each) for each in sentences)
        + table
        + "</div>"
    )

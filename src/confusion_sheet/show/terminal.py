"""A report as plain text, for a terminal."""

from collections.abc import Iterator

from ..core.labels import display_width
from ..model.comparison import Subject
from .page import Paragraph, Rows, blocks
from .safety import safe


def of(subject: Subject, lang: str | None = None) -> str:
    parts = []
    for block in blocks(subject, lang):
        lines = map(safe, block.lines) if isinstance(block, Paragraph) else _aligned(block)
        parts.append("\n".join(lines))
    return "\n\n".join(parts)


def _aligned(table: Rows) -> Iterator[str]:
    rows = [list(map(safe, row)) for row in table.rows]
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for index, (cell, width) in enumerate(zip(row, widths, strict=True)):
            pad = " " * (width - display_width(cell))
            cells.append(cell + pad if index < table.left else pad + cell)
        yield "  ".join(cells).rstrip()

"""A report as Markdown, to paste into a pull request."""

import re

from ..model.comparison import Subject
from .page import Paragraph, Rows, blocks
from .safety import safe

# What would be markup, a link or an emoji anywhere, and what would start a list or a heading.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&!$#@]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
_STARTS_A_BLOCK = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)](?= |$))")
_JOINER = "&#8288;"  # a backslash does not keep GitHub from notifying @someone, or linking #12


def of(subject: Subject, lang: str | None = None) -> str:
    parts = []
    if subject.options.title:
        parts.append(f"## {_escaped(subject.options.title)}")
    for block in blocks(subject, lang):
        if isinstance(block, Paragraph):
            parts += (_STARTS_A_BLOCK.sub(r"\1\\\2", _escaped(line)) for line in block.lines)
        else:
            parts.append(_table(block))
    return "\n\n".join(parts)


def _escaped(text: str) -> str:
    def literal(found: re.Match[str]) -> str:
        return "\\" + found[0] + (_JOINER if found[0] in "@#" else "")

    return _MARKUP.sub(literal, safe(text))


def _table(table: Rows) -> str:
    headings, *rows = (list(map(_escaped, row)) for row in table.rows)
    alignment = [":--" if index < table.left else "--:" for index in range(len(headings))]
    return "\n".join(f"| {' | '.join(row)} |" for row in [headings, alignment, *rows])

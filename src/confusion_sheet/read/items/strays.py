"""The signs that a row among the items is no item, but a heading, a total or another footer."""

from collections import Counter
from itertools import chain

import numpy as np

from ...core.labels import as_label
from ...core.pairs import Pairs
from ...core.questions import Questions
from ...core.relabelling import ignoring
from ...errors import listed, option
from .. import words
from ..numbers import is_number
from .listing import Listing

_MOST = 3  # rows asked about, each of which is looked up in the file


def doubt_strays(listing: Listing, pairs: Pairs, questions: Questions) -> None:
    columns, names, (rows, across, values) = (
        listing.columns,
        np.array(pairs.labels, object),
        pairs.cells,
    )
    sizes = dict(zip(zip(names[rows], names[across], strict=True), values.tolist(), strict=True))
    uses = Counter(chain.from_iterable(map(set, sizes)))  # in how many different pairs a label is
    headings = list(map(as_label, columns.headings))
    numbered = headings == list(
        map(str, range(len(headings)))
    )  # as pandas heads columns without names
    as_labels = [uses[headings[i]] for i in (columns.actual, columns.predicted)]
    if not numbered and min(as_labels) > 0 and max(as_labels) > 1:
        questions.doubt(
            f"the headings in row {columns.header.number} are labels too, "
            "so that row may be an item. "
            f"Add a row of headings, or if this is one, add {option('as_is')}."
        )
    usual = {
        is_number(label) for label in uses if uses[label] > 1 or sizes.get((label, label), 0) > 1
    }
    loners = sum(uses[a] == uses[p] == 1 and size == 1 for (a, p), size in sizes.items())
    captioned = _captioned_footer(listing)

    def is_stray(pair: tuple[str, str], size: int) -> bool:
        alone = [label for label in pair if uses[label] == 1]
        mistake, kinds = pair[0] != pair[1], set(map(is_number, pair))
        if (
            len(alone) == 2
            and mistake
            and all(label in headings or words.side(label) for label in pair)
        ):
            return True
        if columns.count is None and size > 1:
            return False
        if pair == captioned or (
            columns.count is not None and not mistake and _sums_up(pairs, pair[0], size)
        ):
            return True
        if mistake and any(words.means(label, "total", "rate") for label in alone):
            return True
        if len(alone) < 2:
            return False
        # Whatever its words, it has both its labels to itself. So do rare classes, but those seldom
        # come singly.
        if len(kinds) == 2 or (len(usual) == 1 and kinds != usual):
            return True
        return mistake and loners <= 2 < len(sizes) and pairs.total >= len(uses)

    suspects = [
        (a, p) for a, p in sizes if a == p or (a, p) == captioned or uses[a] == 1 or uses[p] == 1
    ]
    for pair in [pair for pair in suspects if len(sizes) > 1 and is_stray(pair, sizes[pair])][
        :_MOST
    ]:
        label = min(pair, key=uses.__getitem__)
        step = (
            f"Drop it with {ignoring(label)}"
            if uses[label] == 1
            else f"Leave it out with {option('range')}"
        )
        questions.doubt(
            f"{listing.row_with(pair) or 'a row'} ({listed(pair)}) looks like a heading, "
            "a total or a summary. "
            f"{step}, or if it is an item, add {option('as_is')}."
        )


def _captioned_footer(listing: Listing) -> tuple[str, ...]:
    """The numbers in the label columns of a last row such as "Total, 3, 3"."""
    first, last = listing.sample[0], listing.sample[-1]
    pair = tuple(as_label(last.at(i)) for i in listing.columns.used[:2])
    captioned = any(
        words.means(str(cell), "total", "rate") for cell in set(last.cells) - set(first.cells)
    )
    return pair if captioned and all(map(is_number, pair)) else ()


def _sums_up(pairs: Pairs, label: str, size: int) -> bool:
    """Whether a group is as large as all those without its label together."""
    if 4 * size < pairs.total:
        return False
    rest = pairs.cells.values[~pairs.having([label], 0) & ~pairs.having([label], 1)]
    return bool(
        rest.sum() == size and (words.means(label, "total") or (len(rest) > 2 and size >= 10))
    )

"""Chooses the columns of a list of items."""

from typing import NamedTuple

from ...core.label_checks import ARGMAX
from ...core.labels import as_text
from ...errors import ConfusionSheetError, listed, option, quoted
from .. import words
from ..numbers import is_share
from ..sources.files import Row
from . import headings
from .where import Conditions, RowFilter

NO_COUNT = "none"
_RECIPES = "docs/recipes.md"


class Wanted(NamedTuple):
    """The headings that the user named."""

    actual: str | None = None
    predicted: str | None = None
    later: tuple[str, ...] = ()  # the models after the first
    count: str | None = None  # type: ignore[assignment]
    by: str | None = None
    models_by: str | None = None
    id: str | None = None
    notes: tuple[str, ...] = ()
    where: Conditions = ()

    @property
    def sides(self) -> headings.Named:
        return {"actual": self.actual, "predicted": self.predicted}

    def sought(self) -> list[tuple[str, str | None]]:
        """Each option with its heading, which is None if it is left to be found."""
        pairs = list(self.sides.items())
        pairs += [("predicted", name) for name in self.later]
        pairs += [("note", name) for name in self.notes]
        for key in "count", "by", "models_by", "id":
            name = getattr(self, key)
            if name is not None and (key, name) != ("count", NO_COUNT):
                pairs.append((key, name))
        # Those to be found come last, so that they take no named column.
        return sorted(pairs, key=lambda pair: pair[1] is None)

    def names(self) -> list[str]:
        return [as_text(name) for _, name in self.sought() if name] + [
            name for name, _ in self.where
        ]


class ChosenColumns(NamedTuple):
    header: Row
    headings: list[str]  # one for each cell of a row of data
    actual: int
    predicted: int
    later: tuple[int, ...]
    count: int | None  # type: ignore[assignment]
    by: int | None  # of groups, or of models
    id: int | None
    notes: tuple[int, ...]
    where: RowFilter
    wanted: Wanted

    @property
    def sides(self) -> tuple[int, int]:
        return self.actual, self.predicted

    @property
    def used(self) -> list[int]:
        return [i for i in (self.actual, self.predicted, self.count) if i is not None]

    @property
    def others(self) -> list[int]:
        """The columns that have no use."""
        taken = {*self.used, *self.later, self.by, self.id, *self.notes, *self.where.indexes}
        return [i for i in range(len(self.headings)) if i not in taken]


def _has_row_names(header: Row, data: list[Row]) -> bool:
    """R gives its row names no heading."""
    width = len(header.cells) + 1
    are_longer = all(len(row.cells) == width and row.cells[-1] != "" for row in data)
    return are_longer and len({row.cells[0] for row in data}) == len(data) > 1


def choose(head: list[Row], wanted: Wanted) -> ChosenColumns:
    header = headings.header(head, wanted.sides)
    data = head[head.index(header) + 1 :]
    texts = list(map(as_text, header.cells))
    if _has_row_names(header, data):
        texts.insert(0, "")
    chooser = _Chooser(texts)
    for key, name in wanted.sought():
        chooser.take(key, name)
    # Rows may be chosen by a column that has another use too.
    where = [(chooser.find("where", name), values) for name, values in wanted.where]
    if chooser.problems:
        raise ConfusionSheetError(
            f"{'; '.join(chooser.problems)}. The headings are {listed(filter(None, texts), 30)}. "
            + _likely_cause(texts, data, chooser)
        )
    column = {key: i for i, key in chooser.taken.items()}
    first, *later = (i for i, key in chooser.taken.items() if key == "predicted")
    return ChosenColumns(
        header=header,
        headings=texts,
        actual=column["actual"],
        predicted=first,
        later=tuple(later),
        count=column.get("count"),
        by=column.get("by", column.get("models_by")),
        id=column.get("id"),
        notes=tuple(i for i, key in chooser.taken.items() if key == "note"),
        where=RowFilter(tuple((i, values) for i, values in where if i is not None)),
        wanted=wanted,
    )


class _Chooser:
    def __init__(self, texts: list[str]) -> None:
        self.texts = texts
        self.taken: dict[int, str] = {}  # the option of each column
        self.problems: list[str] = []
        self.unfound: set[str] = set()  # the sides that no heading names

    def find(self, key: str, name: str | None) -> int | None:
        found = headings.matches(self.texts, key, name)
        if name is None:
            found = [i for i in found if i not in self.taken] or found
        if len(found) == 1:
            return found[0]
        what = f"the {key} labels" if name is None else quoted(name)
        cause = "no column is headed as"
        if found:
            cause = f"{listed(self.texts[i] for i in found)} could each be"
        elif name is None:
            self.unfound.add(key)
        step = f"name one with {option(key)}"
        if found and key == "predicted":
            step += ", or each to compare them"
        self.problems.append(f"{cause} {what}: {step}")
        return None

    def take(self, key: str, name: str | None) -> None:
        index = self.find(key, name)
        if index in self.taken:
            heading = quoted(self.texts[index])
            self.problems.append(f"column {heading} is chosen twice: change {option(key)}")
        elif index is not None:
            self.taken[index] = key


def _likely_cause(texts: list[str], data: list[Row], chooser: _Chooser) -> str:
    others = [i for i in range(len(texts)) if i not in chooser.taken]
    scores = [i for i in others if any(is_share(row.at(i)) for row in data)]
    labels = [i for i in others if i not in scores and not words.names_items(texts[i])]
    are_named_so = any(words.has_part(texts[i], "score") for i in scores)
    if chooser.unfound == {"predicted"} and scores and (are_named_so or not labels):
        return (
            f"Scores, as in {listed((texts[i] for i in scores), 3)}, are not read as answers. "
            f'{ARGMAX} See "From probabilities to labels" in {_RECIPES}.'
        )
    if chooser.unfound and len(labels) < len(chooser.unfound) and len(texts) <= 2:
        return (
            "It has too few columns for both labels and answers, and those in separate files are "
            f'not joined. Put them side by side: see "Labels in one file" in {_RECIPES}.'
        )
    return "If the file has no headings, add them; if it is a matrix, use from-counts."

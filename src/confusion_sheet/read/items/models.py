"""Models that have a file each, or that are stacked in one column."""

from collections.abc import Mapping, Sequence

import numpy as np

from ...core.classes import ClassRules
from ...core.groups import Blocks, named_groups
from ...core.items import ACTUAL, GROUP, ItemTable
from ...core.labels import match_key
from ...errors import ConfusionSheetError, items, listed, option, quoted
from ..reading import Reading
from . import join
from .counting import CountedFile, summary
from .same_items import Identified, id_column
from .scan import by_model
from .tally import Tally, tally


def joined(
    files: Sequence[CountedFile], names: list[str] | None, rules: ClassRules, reading: Reading
) -> list[Tally]:
    every = [file.identified for file in files if file.identified]
    if GROUP in every[0].rows:
        models = _unstacked(every, names, rules, reading)
    else:
        models = dict(zip(names or (), every, strict=True))
    table = join.joined(models, rules.key)
    tallies = []
    for (name, own), rows in zip(models.items(), by_model(table, reading), strict=True):
        if lacking := len(table) - len(own.ids):
            reading.note(f"{quoted(name)} lacks {items(lacking)} that another model has.")
        place = f"{own.file.name}: {quoted(name)}"
        with reading.questions.at(
            f"{place}, which lacks {lacking:,} of the IDs" if lacking else place
        ):
            tallies.append(tally(name, rows, own.file, reading))
        reading.note(summary(tallies[-1], name))
    return tallies


def _unstacked(
    every: list[Identified], names: list[str] | None, rules: ClassRules, reading: Reading
) -> dict[str, Identified]:
    rows = ItemTable.stacked([each.rows for each in every])
    ids = np.concatenate([each.ids for each in every])
    ends = np.cumsum([len(each.ids) for each in every])
    column = rows[GROUP]
    # Models that take turns show their order as plainly as those in blocks.
    turn = len(column.used())
    takes_turns = (column.codes[turn:] == column.codes[:-turn]).all()
    blocks = Blocks()
    blocks.add(column._replace(codes=column.codes[:turn]) if takes_turns else column)

    sizes = rows.only(GROUP).merged()
    models = {}
    for name, own in _named(sizes, names, rules, reading, Blocks.order([blocks])).items():
        is_own = column.where(own[GROUP].used().__contains__)
        source = every[int(np.searchsorted(ends, is_own.argmax(), side="right"))]
        models[name] = source._replace(ids=ids[is_own], rows=rows.where(is_own))
    return models


def _named(
    rows: ItemTable, names: list[str] | None, rules: ClassRules, reading: Reading, blocks: list[str]
) -> Mapping[str, ItemTable]:
    found = named_groups(rows, rules.case, reading.questions, blocks)
    if "" in found:
        raise ConfusionSheetError(
            f"{items(found[''].total)} have no model. "
            f"Fill it in, or leave them out with {option('where')}."
        )
    if names is None:
        return found
    by_key = {match_key(name): part for name, part in found.items()}
    if sorted(map(match_key, names)) != sorted(by_key):
        raise ConfusionSheetError(
            f"{option('models')} orders the models of the column, which are {listed(found, 20)}. "
            f"List each once, or keep only some with {option('where')}."
        )
    return {name: by_key[match_key(name)] for name in names}


def unpaired(
    files: Sequence[CountedFile],
    tables: Sequence[ItemTable],
    names: list[str] | None,
    rules: ClassRules,
    reading: Reading,
) -> Mapping[str, ItemTable]:
    """Without IDs, equal numbers of items in each class are the only sign of the same items."""
    if GROUP in tables[0]:
        blocks = Blocks.order(file.blocks for file in files)
        models = _named(ItemTable.stacked(tables), names, rules, reading, blocks)
    else:
        models = dict(zip(names or (), tables, strict=True))
    index = id_column(files[0].file)
    step = option("id") if index is None else option("id", files[0].file.columns.headings[index])
    first, *later = models
    sizes = {name: own.mapped(rules.key, ACTUAL).sizes(ACTUAL) for name, own in models.items()}
    for name in later:
        if sizes[name] != sizes[first]:
            raise ConfusionSheetError(
                f"{quoted(name)} and {quoted(first)} have different numbers of items in "
                "some class, "
                f"so they did not judge the same items. Match the items with {step}, "
                "or compare them as groups."
            )
    reading.note(f"The models are not paired item by item. With {step}, a smaller gap would show.")
    return models

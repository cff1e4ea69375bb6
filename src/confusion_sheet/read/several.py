"""Makes a comparison of the matrices of several files, or of one file's groups."""

import os
from collections.abc import Sequence
from pathlib import PurePath

from ..core.labels import in_order
from ..errors import ConfusionSheetError, listed, option
from ..model.comparison import Comparison, check_same_items_ignored, checked_tab_names
from ..model.matrix import ConfusionMatrix, added, check_settings_agree
from ..model.settings import Settings
from . import adding
from .reading import Reading

Parts = Sequence[tuple[str, ConfusionMatrix]]  # each file's name and matrix


def of_groups(parts: Parts, reading: Reading) -> Comparison:
    total = adding.total(parts, reading)  # for its questions, since groups add up
    paths, matrices = zip(*parts, strict=True)
    tabs = dict(zip(file_names(paths, reading), matrices, strict=True))
    settings = total.options.updated(reading.settings).without_log()
    return Comparison("groups", tabs, origin=total.origin, options=settings)


def of_models(parts: Parts, models: Sequence[object], reading: Reading) -> Comparison:
    names = checked_tab_names(in_order(models, "models"))
    check_one_name_each(names, len(parts))
    files, matrices = zip(*parts, strict=True)
    added(matrices, files)  # for its check that the classes are spelt alike
    tabs = dict(zip(names, matrices, strict=True))
    if reading.relabelling.ignores:
        check_same_items_ignored(tabs)
    check_settings_agree(matrices, reading.settings)
    settings = Settings.merged([matrix.options for matrix in matrices]).updated(reading.settings)
    comparison = Comparison("models", tabs, options=settings.without_log())

    return comparison


def check_one_name_each(names: Sequence[str], file_count: int) -> None:
    if len(names) != file_count:
        raise ConfusionSheetError(
            f"{option('models')} has {len(names):,} names for {file_count:,} files. "
            "Give one name for each file."
        )


def file_names(paths: Sequence[str], reading: Reading) -> list[str]:
    """As short as tells them apart: without folders and endings, if that will do."""
    whole = [PurePath(os.path.abspath(path)) for path in paths]
    stems = [PurePath(path.name.removesuffix(".gz")).stem for path in whole]
    for names in stems, [path.name for path in whole]:
        if len(set(names)) == len(names):
            return names
    names = [f"{path.parent.name} {stem}" for path, stem in zip(whole, stems, strict=True)]
    if len(set(names)) < len(names):
        names = [f"{name} {number}" for number, name in enumerate(names, 1)]
    reading.note(
        "Some files have the same name, so the groups are named after their folders too: "
        f"{listed(names)}. "
        "Whoever gets the result sees those names. "
        "To keep them back, give each file a name of its own."
    )
    return names

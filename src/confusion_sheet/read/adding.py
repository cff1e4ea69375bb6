"""Adds the matrices of several files, after checking that they belong together."""

import os
from collections.abc import Sequence

from ..core.labels import folded, match_key
from ..core.matrix import ConfusionMatrix, added
from ..errors import ConfusionSheetError, listed, quoted
from .sources.files import Notify, Path


def total(parts: list[ConfusionMatrix], paths: Sequence[Path], notify: Notify) -> ConfusionMatrix:
    _check_counted_once(parts, paths, notify)
    keys = [[match_key(name) for name in part.class_names] for part in parts]
    _check_spelt_alike(keys, paths)
    matrix = added(parts)
    if any(part.ordered for part in parts) and not matrix.ordered:
        notify("The files do not agree on one order of all the classes, so the total is not ordered.")
    for has, path in zip(map(set, keys), paths, strict=True):
        if lacking := [name for name in matrix.class_names if match_key(name) not in has]:
            notify(f"{path}: lacks classes that other files have: {listed(lacking, 20)}. Check their spelling.")
    return matrix


def _check_spelt_alike(keys: list[list[str]], paths: Sequence[Path]) -> None:
    """OK in one file and ok in another would split a class in two, unless some file has both."""
    first: dict[str, tuple[str, Path]] = {}
    for own, path in zip(keys, paths, strict=True):
        for key in own:
            twin, other = first.setdefault(folded(key), (key, path))
            if twin != key and not any(twin in each and key in each for each in keys):
                raise ConfusionSheetError(
                    f"{path}: has the class {quoted(key)}, but {other} has {quoted(twin)}. "
                    "Spell them alike if they are one class; if they are two, name both in one of the files."
                )


def _check_counted_once(parts: list[ConfusionMatrix], paths: Sequence[Path], notify: Notify) -> None:
    """A wildcard easily picks up an earlier total, or a copy."""
    filled = {path: part for path, part in zip(paths, parts, strict=True) if part.total}
    by_name = {os.path.basename(path): path for path in filled}
    first: dict[object, Path] = {}
    for path, part in filled.items():
        for source in part.origin.sources:
            if source.file in by_name and source.file != os.path.basename(path):
                raise ConfusionSheetError(
                    f"{path}: already includes counts from {by_name[source.file]}, which would count twice. "
                    "Leave one out, or rename the latter if it holds new counts."
                )
        if (twin := first.setdefault((part.class_names, *map(bytes, part.cells)), path)) != path:
            notify(f"{path}: has exactly the counts of {twin}. If it is a copy, leave it out.")

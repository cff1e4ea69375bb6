"""Turns what was typed into what the library takes: paths, lists of names and renamings."""

import csv
import glob
import os
import re
from collections.abc import Sequence
from pathlib import PurePath

from ..errors import ConfusionSheetError, quoted

_LOCKS = ("~$", ".~lock.")  # what Excel and LibreOffice put beside an open file


def paths(arguments: Sequence[str]) -> list[str]:
    """Windows shells leave wildcards to the program, and other shells match lock files."""
    found = [path for argument in arguments for path in _expanded(argument)]
    return [path for path in found if not os.path.basename(path).startswith(_LOCKS)] or found


def _expanded(argument: str) -> list[str]:
    if argument == "-" or os.path.exists(argument):
        return [argument]
    # The part that names a real folder is no pattern, though it may have brackets.
    path = PurePath(argument)
    folder = next((each for each in path.parents if os.path.isdir(each)), PurePath())
    pattern = str(path.relative_to(folder))
    matches = glob.glob(pattern.replace("[", "[[]"), root_dir=folder) or glob.glob(
        pattern, root_dir=folder
    )
    return [str(folder / match) for match in sorted(matches)] or [argument]


def names(arguments: Sequence[str], flag: str) -> list[str]:
    """Commas or line breaks part the names, as in a CSV file."""
    try:
        rows = csv.reader(
            "\n".join(arguments).splitlines(keepends=True), skipinitialspace=True, strict=True
        )
        return [name for row in rows for name in row]
    except csv.Error:
        raise ConfusionSheetError(
            f'{flag} has a misplaced quote. Write a name with a comma as "a, b".'
        ) from None


def renames(arguments: Sequence[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for argument in arguments:
        # The sign of a name such as <=50K does not part OLD from NEW.
        parts = re.fullmatch(r'("[^"]*"|(?:[<>]=|[^=])*)=("[^"]*"|(?:[<>]=|[^=])*)', argument)
        if not parts:
            raise ConfusionSheetError(
                f"--rename takes OLD=NEW, not {quoted(argument)}. "
                'Put a name that has = in double quotes: "a=1"=b.'
            )
        old, new = (re.sub(r'^"([^"]*)"$', r"\1", part) for part in parts.groups())
        if found.setdefault(old.strip(), new) != new:
            raise ConfusionSheetError(f"--rename gives {quoted(old)} two new names. Keep one.")
    return found


def conditions(arguments: Sequence[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for argument in arguments:
        parts = re.fullmatch(r'(?:"([^"]*)"|([^=]*[^=!<>]|))=(.*)', argument, re.DOTALL)
        if not parts:
            raise ConfusionSheetError(
                f"--where takes COL=VALUE, as in split=test, not {quoted(argument)}. "
                "Repeat it for each value to keep."
            )
        found.setdefault((parts[1] or parts[2] or "").strip(), []).append(parts[3])
    return found


def targets(arguments: Sequence[str]) -> dict[str, float]:
    found: dict[str, float] = {}
    for argument in arguments:
        if not (parts := re.fullmatch(r"\s*(\w+)\s*=\s*([0-9]*\.?[0-9]+)\s*(%?)\s*", argument)):
            raise ConfusionSheetError(
                f"--target takes FIGURE=VALUE, as in accuracy=0.9, not {quoted(argument)}."
            )
        value = float(f"{parts[2]}e-2" if parts[3] else parts[2])
        if found.setdefault(parts[1], value) != value:
            raise ConfusionSheetError(f"--target gives {parts[1]} two values. Keep one.")
    return found

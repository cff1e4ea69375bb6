"""The commands, each a few lines around the library."""

import argparse
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .. import text
from ..errors import ConfusionSheetError, items
from ..show.safety import safe
from . import terminal, values
from .parser import parser

if TYPE_CHECKING:
    from ..core.matrix import ConfusionMatrix


def main(arguments: Sequence[str] | None = None) -> int:
    args = parser().parse_args(arguments)
    args.notes = []  # shown with the result, so that an error stands alone
    try:
        (_report if args.command == "report" else _write)(args)
    except ConfusionSheetError as error:
        terminal.note(f"error: {error.message.with_flags}")
    except MemoryError:
        terminal.note("error: out of memory. Close other programs, or split the input.")
    except BrokenPipeError:
        raise
    except OSError as error:
        terminal.note(f"error: {error.strerror or error}. Check where the output goes.")
    else:
        return 0
    return 1


def _write(args: argparse.Namespace) -> None:
    from ..core.origin import check_not_an_input
    from ..xlsx.target import check_target

    if not args.output.lower().endswith(".xlsx"):
        raise ConfusionSheetError(f"{args.output}: Excel opens a workbook only by its ending. Name it *.xlsx.")
    inputs = [args.classes_file or ""] if args.command == "new" else values.paths(args.files)
    check_not_an_input(args.output, ["/dev/stdin" if path == "-" else path for path in inputs])
    check_target(args.output, args.force)
    matrix = {"new": _new, "from-counts": _counts, "from-predictions": _predictions}[args.command](args)
    options = {key: getattr(args, key, None) for key in ("lang", "formulas", "spare", "title", "ordered", "log")}
    from ..xlsx.save import write_workbook

    write_workbook(matrix, args.output, force=args.force, **options)  # type: ignore[arg-type]
    terminal.note(*args.notes)
    print(safe(f"Wrote {args.output}: {len(matrix.class_names):,} classes, {items(matrix.total)}."))


def _new(args: argparse.Namespace) -> "ConfusionMatrix":
    from ..core.labels import check_class_count
    from ..core.matrix import ConfusionMatrix

    if bool(args.names) + (args.classes_file is not None) + (args.size is not None) != 1:
        raise ConfusionSheetError("give the classes in one way: as names, with --classes-file or with --size.")
    if args.classes_file is not None:
        from ..read.names import read_names
        from ..read.reading import Reading

        reading = Reading(encoding=args.encoding, lang=args.lang, notify=args.notes.append)
        return ConfusionMatrix(read_names(args.classes_file, reading))
    if args.size is not None:
        check_class_count(args.size)
        placeholder = text.load(args.lang or "en")["placeholder"]
        return ConfusionMatrix(placeholder.format(number=number + 1) for number in range(args.size))
    if len(args.names) == 1:
        raise ConfusionSheetError("a matrix needs at least 2 classes. Put spaces between their names: new Cat Dog.")
    return ConfusionMatrix(args.names)


def _reading(args: argparse.Namespace) -> dict[str, Any]:
    """The options that every reader takes."""
    options = {key: getattr(args, key) for key in ("sheet", "range", "ignore", "as_is", "encoding", "lang")}
    return options | {"rename": values.renames(args.rename or ()), "notify": args.notes.append}


def _counts(args: argparse.Namespace) -> "ConfusionMatrix":
    from ..read.counts import read_counts

    return read_counts(*values.paths(args.files), rows=args.rows, **_reading(args))


def _predictions(args: argparse.Namespace) -> "ConfusionMatrix":
    from ..read.predictions import read_predictions

    options = {key: getattr(args, key) for key in ("actual", "predicted", "count", "case", "ordered")}
    classes = None if args.classes is None else values.classes(args.classes)
    paths = values.paths(args.files)
    return read_predictions(*paths, classes=classes, progress=terminal.progress, **options, **_reading(args))


def _report(args: argparse.Namespace) -> None:
    from ..show import json, table

    matrix = _counts(args)
    terminal.note(*args.notes)
    matrix = matrix.replace(ordered=args.ordered or matrix.ordered)
    if args.json:
        sys.stdout.writelines(json.pieces(matrix))
    else:
        print(table.of(matrix, args.lang))

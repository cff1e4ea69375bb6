"""The commands, each a few lines around the library."""

import argparse
import glob
import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .. import __version__, text
from ..core.marks import FORMULA_STYLES
from ..errors import ConfusionSheetError, items
from . import terminal

if TYPE_CHECKING:
    from ..core.matrix import ConfusionMatrix

_COMMANDS = {
    "new": ("write an empty workbook to fill in", "new Cat Dog Horse -o animals.xlsx"),
    "from-counts": (
        "write a workbook from count matrices or filled workbooks, added by class name",
        "from-counts monday.xlsx tuesday.xlsx -o total.xlsx",
    ),
    "from-predictions": (
        "write a workbook from files with one row per item",
        "from-predictions items.csv --actual truth --predicted answer -o result.xlsx",
    ),
    "report": ("print the figures of a matrix or a filled workbook", "report returned.xlsx --json"),
}


def parser() -> argparse.ArgumentParser:
    raw = argparse.RawDescriptionHelpFormatter
    examples = {name: f"  confusion-sheet {example}" for name, (_, example) in _COMMANDS.items()}
    top = argparse.ArgumentParser(
        "confusion-sheet",
        description="Excel workbooks with live formulas for multi-class confusion matrices.",
        epilog="\n".join(["examples:", *examples.values()]),
        formatter_class=raw,
    )
    top.add_argument("--version", action="version", version=f"confusion-sheet {__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")
    new, counts, predictions, report = (
        commands.add_parser(name, help=job, description=job, epilog=f"example:\n{examples[name]}", formatter_class=raw)
        for name, (job, _) in _COMMANDS.items()
    )

    def add(to: Sequence[argparse.ArgumentParser], flags: str, help: str, **details: Any) -> None:
        for command in to:
            command.add_argument(*flags.split(), help=help, **details)

    writing, reading = (new, counts, predictions), (counts, predictions, report)
    add([new], "names", "the class names", nargs="*", metavar="NAME")
    add([new], "--classes-file", "read the names from a file, one to a line", metavar="FILE")
    add([new], "--size", "so many classes, with names to type over", type=int, metavar="N")
    add([counts, predictions], "files", "CSV, TSV, xlsx or ods (items also Parquet)", nargs="+", metavar="FILE")
    add([report], "files", "anything that from-counts reads", nargs="+", metavar="FILE")
    add(writing, "-o --output", "the workbook to write (.xlsx)", required=True, metavar="OUT")
    add([predictions], "--actual", "the column of actual labels", metavar="COL")
    add([predictions], "--predicted", "the column of predicted labels", metavar="COL")
    add([predictions], "--count", "the column that says how many items a row stands for, or none", metavar="COL")
    add([predictions], "--classes", "every class, in order; quote a name that has a comma", metavar="A,B,C")
    add([predictions], "--case", "for labels that differ only by letter case", choices=("keep", "merge"))
    add([counts, report], "--rows", "what the rows of the files are", choices=("actual", "predicted"))
    add(reading, "--sheet", "the sheet to read", metavar="NAME")
    add([new, *reading], "--encoding", "of text files, such as utf-8 or cp932 (default: guessed)")
    add([new, counts], "--log", "rows of a sheet for entering items one by one; 0 for none", type=int, metavar="ROWS")
    add(writing, "--spare", "unnamed slots for classes that turn up later", type=int, default=0, metavar="N")
    add(writing, "--title", "shown on the report and in print")
    add(writing, "--formulas", "how recall and precision are written (default: article)", choices=FORMULA_STYLES)
    add([*writing, report], "--lang", "the language (default: en, or that of a workbook read)", choices=text.LANGUAGES)
    add([*writing, report], "--ordered", "the classes are grades: add weighted kappas", action="store_true")
    add(writing, "--force", "replace OUT if it exists", action="store_true")
    add([report], "--json", "print JSON in place of a table", action="store_true")
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    args = parser().parse_args(arguments)
    args.notes = []  # shown with the result, so that an error stands alone
    try:
        (_report if args.command == "report" else _write)(args)
    except ConfusionSheetError as error:
        terminal.note(f"error: {error}")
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
    from ..xlsx.target import check_target

    if not args.output.lower().endswith(".xlsx"):
        raise ConfusionSheetError(f"{args.output}: Excel opens a workbook only by its ending. Name it *.xlsx.")
    check_target(args.output, args.force)
    matrix = {"new": _new, "from-counts": _counts, "from-predictions": _predictions}[args.command](args)
    options = {key: getattr(args, key, None) for key in ("lang", "formulas", "spare", "title", "ordered", "log")}
    from ..xlsx.save import write_workbook

    write_workbook(matrix, args.output, force=args.force, **options)  # type: ignore[arg-type]
    terminal.note(*args.notes)
    print(terminal.safe(f"Wrote {args.output}: {len(matrix.class_names):,} classes, {items(matrix.total)}."))


def _new(args: argparse.Namespace) -> "ConfusionMatrix":
    from ..core.labels import check_class_count
    from ..core.matrix import ConfusionMatrix

    if bool(args.names) + (args.classes_file is not None) + (args.size is not None) != 1:
        raise ConfusionSheetError("give the classes in one way: as names, with --classes-file or with --size.")
    if args.classes_file is not None:
        from ..read.names import read_names

        return ConfusionMatrix(read_names(args.classes_file, args.encoding, args.notes.append))
    if args.size is not None:
        check_class_count(args.size)
        placeholder = text.load(args.lang or "en")["placeholder"]
        return ConfusionMatrix(placeholder.format(number=number + 1) for number in range(args.size))
    if len(args.names) == 1:
        raise ConfusionSheetError("a matrix needs at least 2 classes. Put spaces between their names: new Cat Dog.")
    return ConfusionMatrix(args.names)


def _paths(args: argparse.Namespace) -> list[str]:
    """Windows shells leave wildcards to the program."""
    return [path for each in args.files for path in (not os.path.exists(each) and sorted(glob.glob(each))) or [each]]


def _counts(args: argparse.Namespace) -> "ConfusionMatrix":
    from ..read.counts import read_counts

    return read_counts(
        *_paths(args), rows=args.rows, sheet=args.sheet, encoding=args.encoding, notify=args.notes.append
    )


def _predictions(args: argparse.Namespace) -> "ConfusionMatrix":
    import csv

    from ..read.predictions import read_predictions

    classes = None if args.classes is None else next(csv.reader([args.classes], skipinitialspace=True))
    options = {
        key: getattr(args, key) for key in ("actual", "predicted", "count", "case", "ordered", "sheet", "encoding")
    }
    return read_predictions(
        *_paths(args), classes=classes, notify=args.notes.append, progress=terminal.progress, **options
    )


def _report(args: argparse.Namespace) -> None:
    from . import printout

    matrix = _counts(args)
    terminal.note(*args.notes)
    ordered = args.ordered or matrix.ordered
    if args.json:
        sys.stdout.writelines(printout.as_json(matrix, ordered))
    else:
        print(*printout.as_table(matrix, ordered, args.lang or matrix.origin.lang or "en"), sep="\n")

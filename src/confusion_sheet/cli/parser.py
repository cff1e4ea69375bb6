"""The command line: its commands, flags and help."""

import argparse
from collections.abc import Sequence
from typing import Any

from .. import __version__, text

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


class _Once(argparse.Action):
    """Stores a value, and refuses a second one where argparse would keep the last."""

    def __call__(
        self, parser: argparse.ArgumentParser, args: Any, value: Any, flag: str | None = None
    ) -> None:
        given = vars(args).setdefault("given", set())
        if self.dest in given:
            parser.error(f"{flag} is given twice. Keep one.")
        given.add(self.dest)
        setattr(args, self.dest, value)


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
        commands.add_parser(
            name,
            help=job,
            description=job,
            epilog=f"example:\n{examples[name]}",
            formatter_class=raw,
        )
        for name, (job, _) in _COMMANDS.items()
    )

    def add(to: Sequence[argparse.ArgumentParser], flags: str, help: str, **details: Any) -> None:
        details.setdefault("action", _Once)
        for command in to:
            command.add_argument(*flags.split(), help=help, **details)

    writing = (new, counts, predictions)
    reading = (counts, predictions, report)
    of_items = (predictions, report)
    add([new], "names", "the class names", nargs="*", metavar="NAME")
    add([new], "--classes-file", "read the names from a file, one to a line", metavar="FILE")
    add([new], "--size", "so many classes, with names to type over", type=int, metavar="N")
    add([counts], "files", "CSV, TSV, xlsx or ods; - for stdin", nargs="+", metavar="FILE")
    add(
        [predictions],
        "files",
        "CSV, TSV, JSON Lines, xlsx, ods, Parquet or .gz; - for stdin",
        nargs="+",
        metavar="FILE",
    )
    add(
        [report],
        "files",
        "what from-counts reads, or with --predicted or --by, items",
        nargs="+",
        metavar="FILE",
    )
    add(writing, "-o --output", "the workbook to write (.xlsx)", required=True, metavar="OUT")
    add(of_items, "--actual", "the column of actual labels", metavar="COL")
    add(
        of_items,
        "--predicted",
        "the column of predicted labels; several are models",
        action="append",
        metavar="COL",
    )
    add(of_items, "--by", "the column of groups to compare, such as weeks or sites", metavar="COL")
    add(reading, "--by-file", "compare the files as groups", action="store_true")
    add([new], "--groups", "a tab for each group, and their total", action="append", metavar="A,B")
    add(
        [new, counts, report],
        "--models",
        "a tab for each model, or a name for each file",
        action="append",
        metavar="A,B",
    )
    add(
        of_items,
        "--count",
        "the column that says how many items a row stands for, or none",
        metavar="COL",
    )
    add(
        reading,
        "--classes",
        "every class, in order; quote a name that has a comma",
        action="append",
        metavar="A,B,C",
    )
    add(of_items, "--case", "for labels that differ only by letter case", choices=("keep", "merge"))
    add(
        [counts, report],
        "--rows",
        "what the rows are, if a file does not say",
        choices=("actual", "predicted"),
    )
    add(reading, "--sheet", "the sheet to read", metavar="NAME")
    add(reading, "--range", "the cells of the table, its names included", metavar="A1:D4")
    add(
        reading,
        "--ignore",
        "leave out this class or label (repeatable)",
        action="append",
        metavar="NAME",
    )
    add(
        reading,
        "--rename",
        "rename a class, or merge it into another (repeatable)",
        action="append",
        metavar="OLD=NEW",
    )
    add(reading, "--as-is", "take everything that was in doubt as it stands", action="store_true")
    add([new, *reading], "--encoding", "of text files, such as utf-8 or cp932 (default: guessed)")
    add([predictions], "--id", "with --log, the column of IDs", metavar="COL")
    add([predictions], "--note", "with --log, the column of notes", metavar="COL")
    add(
        writing,
        "--log",
        "rows of a sheet that lists the items one by one; 0 for none",
        type=int,
        metavar="ROWS",
    )
    add(
        writing,
        "--spare",
        "unnamed slots for classes that turn up later",
        type=int,
        default=0,
        metavar="N",
    )
    add(writing, "--title", "shown on the report and in print")
    add(
        writing,
        "--formulas",
        "how recall and precision are written (default: article)",
        choices=text.FORMULA_STYLES,
    )
    add(
        [*writing, report],
        "--lang",
        "the language (default: en, or that of a workbook read)",
        choices=text.LANGUAGES,
    )
    add(
        [*writing, report],
        "--ordered",
        "the classes are grades: add weighted kappas",
        action="store_true",
    )
    every = (*writing, report)
    add(
        every,
        "--positive",
        "a class to catch: show misses and false alarms (repeatable)",
        action="append",
        metavar="NAME",
    )
    add(
        every,
        "--not-averaged",
        "keep a class out of the means (repeatable)",
        action="append",
        metavar="NAME",
    )
    add(
        every,
        "--target",
        "judge a figure, as in accuracy=0.9 (repeatable)",
        action="append",
        metavar="FIGURE=VALUE",
    )
    add(writing, "--force", "replace OUT if it exists", action="store_true")
    add([report], "--json", "print JSON in place of a table", action="store_true")
    return top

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
    "report": (
        "print the figures of a list, a matrix or a filled workbook",
        "report returned.xlsx --json",
    ),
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


def _log_rows(text: str) -> int | str:
    if text == "all":
        return text
    try:
        return int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"give a number of rows, or all, not {text!r}") from None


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
    for name, (job, _) in _COMMANDS.items():
        example = f"example:\n{examples[name]}"
        command = commands.add_parser(
            name, help=job, description=job, epilog=example, formatter_class=raw
        )
        if name == "new":
            _add_new(command)
        else:
            _add_reading(command, name)
        if name in ("from-predictions", "report"):
            _add_lists(command, name)
        _add_questions(command)
        if name == "report":
            _add_printing(command)
        else:
            _add_writing(command)
    return top


class _Flags:
    """Those under one heading of a command's help."""

    def __init__(self, command: argparse.ArgumentParser, heading: str) -> None:
        self.group = command.add_argument_group(heading)

    def value(self, flags: str, metavar: str | None, help: str, **details: Any) -> None:
        self.group.add_argument(*flags.split(), metavar=metavar, help=help, action=_Once, **details)

    def choice(self, flag: str, choices: Sequence[str], help: str) -> None:
        self.value(flag, None, help, choices=choices)

    def repeatable(self, flag: str, metavar: str, help: str) -> None:
        self.group.add_argument(flag, metavar=metavar, help=help, action="append")

    def switch(self, flag: str, help: str) -> None:
        self.group.add_argument(flag, help=help, action="store_true")


_ENCODING = "of text files, such as utf-8 or cp932 (default: guessed)"
_FILES = {
    "from-counts": "CSV, TSV, xlsx or ods; - for stdin",
    "from-predictions": "CSV, TSV, JSON, xlsx, ods, Parquet or .gz; - for stdin",
    "report": "whatever from-counts or from-predictions reads",
}


def _add_new(command: argparse.ArgumentParser) -> None:
    command.add_argument("names", nargs="*", metavar="NAME", help="the class names")
    add = _Flags(command, "classes and tabs")
    add.value("--classes-file", "FILE", "read the names from a file, one to a line")
    add.value("--encoding", None, _ENCODING)
    add.value("--size", "N", "so many classes, to name by hand or to find in a log", type=int)
    add.repeatable("--groups", "A,B", "a tab for each group, and their total")
    add.repeatable("--models", "A,B", "a tab for each model, or with --log a column")
    add.value("--by", "HEADING", "with --log, a column of groups")


def _add_reading(command: argparse.ArgumentParser, name: str) -> None:
    command.add_argument("files", nargs="+", metavar="FILE", help=_FILES[name])
    add = _Flags(command, "reading")
    add.value("--sheet", "NAME", "the sheet to read")
    add.value("--range", "A1:D4", "the cells of the table, its names included")
    add.value("--encoding", None, _ENCODING)
    if name != "from-predictions":
        add.choice("--rows", ("actual", "predicted"), "what the rows are, if a file does not say")
    add.repeatable("--classes", "A,B,C", "every class, in order; quote a name that has a comma")
    add.repeatable("--rename", "OLD=NEW", "rename a class, or merge it into another (repeatable)")
    add.repeatable("--ignore", "NAME", "leave out this class or label (repeatable)")
    add.switch("--as-is", "take everything that was in doubt as it stands")
    add.switch("--by-file", "compare the files as groups")
    add.repeatable("--models", "A,B", "compare the files as models: a name for each")


def _add_lists(command: argparse.ArgumentParser, name: str) -> None:
    add = _Flags(command, "lists of items")
    add.value("--actual", "COL", "the column of actual labels")
    add.repeatable("--predicted", "COL", "the column of predicted labels; several are models")
    add.value("--by", "COL", "the column of groups to compare, such as weeks or sites")
    add.value("--id", "COL", "the column that names the items, and so pairs models")
    add.value("--models-by", "COL", "the column that says which model a row is from")
    add.value("--count", "COL", "the column that says how many items a row stands for, or none")
    add.repeatable("--where", "COL=VALUE", "keep only these rows (repeatable)")
    add.value("--other", "NAME", "count answers that are no class under this name")
    add.choice("--case", ("keep", "merge"), "for labels that differ only by letter case")
    if name == "from-predictions":
        add.repeatable("--note", "COL", "with --log, a column of text to carry along (repeatable)")


def _add_questions(command: argparse.ArgumentParser) -> None:
    add = _Flags(command, "what to judge")
    add.repeatable(
        "--positive", "NAME", "a class to catch: show misses and false alarms (repeatable)"
    )
    add.repeatable("--target", "FIGURE=VALUE", "judge a figure, as in accuracy=0.9 (repeatable)")
    add.repeatable("--not-averaged", "NAME", "keep a class out of the means (repeatable)")
    add.switch("--ordered", "the classes are grades: add weighted kappas")


_LANG = "the language (default: en, or that of a workbook read)"


def _add_writing(command: argparse.ArgumentParser) -> None:
    add = _Flags(command, "the workbook")
    add.value("-o --output", "OUT", "the workbook to write (.xlsx)", required=True)
    add.switch("--force", "replace OUT if it exists")
    add.choice("--lang", text.LANGUAGES, _LANG)
    add.value("--title", None, "shown on the report and in print")
    add.value("--period", None, "what the counts cover, shown under the title")
    add.value("--author", None, "shown under the title")
    add.choice("--terms", text.TERMS, "in Japanese: those of the article, or of an inspection")
    add.value(
        "--log",
        "ROWS",
        "rows of a sheet that lists the items one by one; 0 for none, all for a list's",
        type=_log_rows,
    )
    add.value("--spare", "N", "unnamed slots for classes that turn up later", type=int, default=0)
    add.choice(
        "--formulas", text.FORMULA_STYLES, "how recall and precision are written (default: article)"
    )


def _add_printing(command: argparse.ArgumentParser) -> None:
    add = _Flags(command, "what to print")
    add.choice("--lang", text.LANGUAGES, _LANG)
    add.switch("--json", "print JSON in place of tables")
    add.switch("--markdown", "print a page to paste into a pull request")
    add.switch("--items", "print the rows of a workbook's log as JSON Lines")
    add.switch("--check", "exit with 3 if a target is missed, or a later model is clearly worse")

"""The commands, each a few lines around the library."""

import argparse
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .. import text
from ..errors import ConfusionSheetError, items
from ..show.safety import safe
from . import stderr, values
from .parser import parser

if TYPE_CHECKING:
    from ..model.comparison import Subject
    from ..model.matrix import ConfusionMatrix

_CHECK_FAILED = 3
_OF_ITEMS = ("actual", "predicted", "by", "count", "case", "id", "models_by", "where", "other")


def main(arguments: Sequence[str] | None = None) -> int:
    args = parser().parse_args(arguments)
    args.notes = []  # shown with the result, so that an error stands alone
    if args.command != "new":
        args.files = values.paths(args.files)
    try:
        return (_report if args.command == "report" else _write)(args)
    except ConfusionSheetError as error:
        stderr.note(f"error: {error.message.with_flags}")
    except MemoryError:
        stderr.note("error: out of memory. Close other programs, or split the input.")
    return 1


def _write(args: argparse.Namespace) -> int:
    from ..core.origin import check_not_an_input
    from ..xlsx.target import check_target

    if not args.output.lower().endswith(".xlsx"):
        raise ConfusionSheetError(
            f"{args.output}: Excel opens a workbook only by its ending. Name it *.xlsx."
        )
    inputs = [args.classes_file or ""] if args.command == "new" else args.files
    check_not_an_input(args.output, ["/dev/stdin" if path == "-" else path for path in inputs])
    check_target(args.output, args.force)
    makers = {"new": _new, "from-counts": _counts, "from-predictions": _predictions}
    subject = makers[args.command](args)
    from ..book.settling import loses_log
    from ..xlsx.save import write_workbook

    keywords = {key: getattr(args, key) for key in write_workbook.__kwdefaults__ or ()}
    if args.command == "from-predictions":
        keywords["log"] = None  # the matrix remembers it
    # The readers have applied the other settings.
    keywords |= _settings(args) if args.command == "new" else {}
    write_workbook(subject, args.output, **keywords)
    if args.log != "all" and loses_log(subject, args.log):
        args.notes.append(
            f"{args.output} has the counts of the log, but not its rows, IDs and notes. "
            "Keep the original too."
        )
    stderr.note(*args.notes)
    print(safe(f"Wrote {args.output}: {_described(subject, args.spare or 0)}."))
    return 0


def _settings(args: argparse.Namespace) -> dict[str, Any]:
    """The flags that every command takes, as keywords."""
    from ..model.settings import Keywords

    given = vars(args) | {"targets": values.targets(args.target) if args.target else None}
    return {name: given.get(name) for name in Keywords.__annotations__}


def _described(subject: "Subject", spare: int) -> str:
    from ..model.comparison import Comparison

    classes = f"{len(subject.class_names):,} classes"
    if subject.options.log_classes and not subject.items:
        return f"room for {subject.options.log_classes + spare:,} classes, 0 items"
    if not isinstance(subject, Comparison):
        return f"{classes}, {items(subject.total)}"
    total = subject.different_items
    kind = subject.kind if len(subject.tabs) > 1 else subject.kind.removesuffix("s")
    return f"{len(subject.tabs):,} {kind}, {classes}, {items(total)}"


def _new(args: argparse.Namespace) -> "Subject":
    from ..model.comparison import Comparison, Kind

    matrix = _empty(args)
    if args.log:
        return _new_log(args, matrix)
    if args.by is not None:
        raise ConfusionSheetError("--by heads a column of a log. Add --log ROWS, or use --groups.")
    kinds: list[Kind] = [kind for kind in ("groups", "models") if getattr(args, kind)]
    if not kinds:
        return matrix
    if len(kinds) > 1:
        raise ConfusionSheetError("a workbook compares either --groups or --models. Keep one.")
    return Comparison(kinds[0], dict.fromkeys(_tab_names(args, kinds[0]), matrix))


def _tab_names(args: argparse.Namespace, kind: str) -> list[str]:
    from ..model.comparison import checked_tab_names

    names = checked_tab_names(values.names(getattr(args, kind), f"--{kind}"))
    if not names or not all(names):
        raise ConfusionSheetError(
            f"--{kind} has a blank name. Put one comma between each two names."
        )
    return names


def _new_log(args: argparse.Namespace, matrix: "ConfusionMatrix") -> "Subject":
    from ..model.settings import Settings

    if args.groups:
        raise ConfusionSheetError(
            "a log finds its groups in a column. Use --by in place of --groups."
        )
    if args.by is not None and not args.by.strip():
        raise ConfusionSheetError("--by is blank. Give a heading, such as Month.")
    answers = _tab_names(args, "models") if args.models else None
    finds_classes = None if args.ordered else args.size
    return matrix.with_settings(
        Settings.of(log_answers=answers, log_group=args.by, log_classes=finds_classes)
    )


def _empty(args: argparse.Namespace) -> "ConfusionMatrix":
    from ..core.labels import check_class_count
    from ..model.matrix import ConfusionMatrix

    if bool(args.names) + (args.classes_file is not None) + (args.size is not None) != 1:
        raise ConfusionSheetError(
            "give the classes in one way: as names, with --classes-file or with --size."
        )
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
        raise ConfusionSheetError(
            "a matrix needs at least 2 classes. Put spaces between their names: new Cat Dog."
        )
    return ConfusionMatrix(args.names)


def _reading(args: argparse.Namespace) -> dict[str, Any]:
    """The options that every reader takes."""
    options = {
        key: getattr(args, key) for key in ("sheet", "range", "ignore", "as_is", "encoding", "lang")
    }
    return options | {"rename": values.renames(args.rename or ()), "notify": args.notes.append}


def _counts(args: argparse.Namespace) -> "Subject":
    from ..read.counts import read_subject
    from ..read.reading import Reading

    reading = Reading(**_reading(args), **_settings(args))
    return read_subject(args.files, args.rows, _classes(args), args.by_file, _models(args), reading)


def _models(args: argparse.Namespace) -> list[str] | None:
    return values.names(args.models, "--models") if args.models else None


def _classes(args: argparse.Namespace) -> list[str] | None:
    return None if args.classes is None else values.names(args.classes, "--classes")


def _predictions(args: argparse.Namespace) -> "Subject":
    from ..read.predictions import read_predictions

    options = _reading(args)
    options |= {key: getattr(args, key) for key in (*_OF_ITEMS, "by_file", "ordered")}
    options |= {key: getattr(args, key, None) for key in ("log", "note")} | _settings(args)
    options["where"] = values.conditions(args.where or ())
    options["models"] = _models(args)
    options["classes"] = _classes(args)
    subject: Subject = read_predictions(*args.files, progress=stderr.progress, **options)
    return subject


def _either(args: argparse.Namespace) -> "Subject":
    """Where no flag says whether the files hold items or matrices."""
    from ..read.contents import holds_items
    from ..read.reading import Reading
    from ..read.sources import files

    quiet = Reading(sheet=args.sheet, range=args.range, encoding=args.encoding, lang=args.lang)
    with files.opened(args.files[0]) as first:
        args.files[0] = first
        if first.kind in ("text", "parquet"):
            return _predictions(args) if holds_items(first, quiet) else _counts(args)
        # A workbook is slow to open, and is most often one of ours.
        try:
            return _counts(args)
        except ConfusionSheetError:
            if not holds_items(first, quiet):
                raise
        args.notes.clear()
        return _predictions(args)


def _report(args: argparse.Namespace) -> int:
    from ..model.check import failures
    from ..show import json, markdown, terminal

    if args.json + args.markdown + args.items > 1:
        raise ConfusionSheetError("give only one of --json, --markdown and --items.")
    of_items = [key for key in _OF_ITEMS if getattr(args, key) is not None]
    if of_items and args.rows:
        flag = of_items[0].replace("_", "-")
        raise ConfusionSheetError(f"--{flag} is for items, but --rows is for matrices. Keep one.")
    read = _predictions if of_items else _counts if args.rows else _either
    try:
        subject = read(args)
    except ConfusionSheetError as error:
        error.reword(
            error.text.replace("from-predictions.", "from-predictions, or add --predicted COL.")
        )
        raise
    subject = subject.replace(ordered=args.ordered or subject.ordered)
    failed = failures(subject) if args.check else []
    if args.items and not subject.options.log_rows:
        raise ConfusionSheetError(
            "--items prints the rows of a log. Give one workbook that has one."
        )
    stderr.note(*args.notes)
    if args.items:
        sys.stdout.writelines(json.lines(subject.records))
    elif args.json:
        sys.stdout.writelines(json.pieces(subject))
    else:
        print((markdown if args.markdown else terminal).of(subject, args.lang))
    sys.stdout.flush()  # so that a build's log ends with the reasons
    stderr.note(*(f"check failed: {each}" for each in failed))
    return _CHECK_FAILED if failed else 0

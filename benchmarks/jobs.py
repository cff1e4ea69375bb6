"""Every path at its usual size.

Each job takes a size, and gives a command line and the same call of the library.
"""

import shutil

import polars as pl
from data import dense, exports, groups, items, log, matrix, runs, saved, wide_items

from confusion_sheet import ConfusionMatrix, read_comparison, read_counts, read_predictions

OUT = ["-o", "out.xlsx", "--force"]


def write(read):
    return lambda: saved("out", read())


def new(size, flags=(), **options):
    command = ["new", "--size", str(size), *flags, *OUT]
    return command, lambda: saved("out", ConfusionMatrix(range(size)), **options)


def counts(*files):
    return ["from-counts", *files, "--as-is", *OUT], write(lambda: read_counts(*files, as_is=True))


def table(size):
    frame = pl.DataFrame(matrix(size).counts, [f"c{i}" for i in range(size)])
    frame.insert_column(0, pl.Series("actual", frame.columns)).write_csv(
        path := f"table-{size}.csv"
    )
    return counts(path)


def copies(number):
    return counts(
        *(
            shutil.copy(path, f"copy-{i}.xlsx")
            for path in [saved("in", matrix(10))]
            for i in range(number)
        )
    )


def report(path):
    return ["report", path, "--json"], lambda: read_counts(path).metrics


def predictions(rows, classes, kind):
    path = items(rows, classes, kind)
    return ["from-predictions", path, *OUT], write(lambda: read_predictions(path))


def wide(rows, flags, groups=20, **options):
    path = wide_items(rows, groups=groups)
    return ["from-predictions", path, *flags.split(), *OUT], write(
        lambda: read_predictions(path, **options)
    )


def several(paths, flags="", **options):
    command = ["from-predictions", *paths, *flags.split(), *OUT]
    return command, write(lambda: read_predictions(*paths, **options))


def tabs(number):
    path = saved("in", groups(number, 20))
    return ["from-counts", path, *OUT], write(lambda: read_comparison(path))


MODELS = "--predicted predicted --predicted second --predicted third"
BY = "--predicted predicted --by week"
JOBS = {
    "`new`, {:,} classes": (10, new),
    "`new --lang ja`, {:,} classes": (10, lambda size: new(size, ["--lang", "ja"], lang="ja")),
    "`new`, {:,} classes ": (1000, new),
    "`new --log {}`, 20 classes": (1000, lambda rows: new(20, ["--log", str(rows)], log=rows)),
    "`from-counts`, CSV of {:,} classes": (100, table),
    "`from-counts`, {:,} workbooks of 10 classes": (50, copies),
    "`from-counts`, workbook of {:,} classes": (
        1000,
        lambda size: counts(saved("in", matrix(size))),
    ),
    "`report --json`, workbook of {:,} classes": (
        10,
        lambda size: report(saved("in", matrix(size))),
    ),
    "`report --json`, log of {:,} rows": (1000, lambda rows: report(saved("in", log(rows, 20)))),
    "`from-predictions`, CSV of {:,} rows": (1000, lambda rows: predictions(rows, 10, "csv")),
    "`from-predictions`, gzip of {:,} rows": (10**6, lambda rows: predictions(rows, 20, "csv.gz")),
    "`from-predictions`, JSON Lines of {:,} rows": (
        10**6,
        lambda rows: predictions(rows, 20, "jsonl"),
    ),
    "`from-predictions`, 3 models, {:,} rows": (
        10**6,
        lambda rows: wide(rows, MODELS, predicted=MODELS.split()[1::2]),
    ),
    "`from-predictions`, {:,} groups, 1,000,000 rows": (
        10,
        lambda tabs: wide(10**6, BY, tabs, predicted="predicted", by="week"),
    ),
    "`from-predictions`, JSON array of {:,} rows": (
        10**5,
        lambda rows: predictions(rows, 20, "json"),
    ),
    "`from-predictions --where`, {:,} rows": (
        10**6,
        lambda rows: wide(
            rows, "--predicted predicted --where week=1", predicted="predicted", where={"week": 1}
        ),
    ),
    "`from-predictions`, 2 models joined by {:,} IDs": (
        10**6,
        lambda rows: several(runs(rows), "--models a,b --id id", models=["a", "b"], id="id"),
    ),
    "`from-predictions`, 2 files with {:,} IDs to compare": (
        10**6,
        lambda rows: several(exports(rows)),
    ),
    "`from-predictions --log`, {:,} rows": (
        2000,
        lambda rows: wide(
            rows,
            f"--predicted predicted --log {rows} --id id",
            predicted="predicted",
            log=rows,
            id="id",
        ),
    ),
    "`from-predictions --log`, 3 models, 20 groups, {:,} rows": (
        2000,
        lambda rows: wide(
            rows,
            f"{MODELS} --by week --log {rows}",
            predicted=MODELS.split()[1::2],
            by="week",
            log=rows,
        ),
    ),
    "`from-counts`, workbook of {:,} groups of 20 classes": (10, tabs),
    "`report --json`, dense workbook of {:,} classes": (
        100,
        lambda size: report(saved("in", dense(size))),
    ),
    "`from-predictions`, xlsx of {:,} rows": (50_000, lambda rows: predictions(rows, 20, "xlsx")),
    "`from-predictions`, Parquet of {:,} rows": (
        10**6,
        lambda rows: predictions(rows, 20, "parquet"),
    ),
    "`from-predictions`, {:,} classes, 50 rows each": (
        1000,
        lambda size: predictions(50 * size, size, "csv"),
    ),
}

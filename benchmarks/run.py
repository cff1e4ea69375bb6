"""Prints the tables of docs/performance.md: `python benchmarks/run.py [peers] [stages] [memory]
[edits] [paths]`.

Needs Linux with GNU time, and the `bench` extra; `edits` also needs LibreOffice and python3-uno.
All data is seeded.
"""

import compileall
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from contextlib import chdir
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from data import groups, items, labels, log, matrix, saved, wide_items
from edits import one_edit
from jobs import BY, JOBS, MODELS, OUT
from openpyxl import Workbook
from openpyxl.utils import get_column_letter
from openpyxl.workbook.defined_name import DefinedName

from confusion_sheet import ConfusionMatrix, read_predictions
from confusion_sheet.figures import table as figures

HERE = Path(__file__).parent.resolve()
OURS = [str(Path(sys.executable).with_name("confusion-sheet"))]


def side_by_side(commands, runs):
    """The median seconds and the peak MB of each whole process.

    They take turns; a slow one runs once.
    """
    results = [[] for _ in commands]
    for _ in range(runs):
        for command, own in zip(commands, results, strict=True):
            if not own or own[0][0] < 5:
                start = time.perf_counter()
                subprocess.run(
                    ["time", "-f%M", "-opeak", *command], check=True, capture_output=True
                )
                own.append((time.perf_counter() - start, int(Path("peak").read_text()) / 1024))
    return [
        (statistics.median(each[0] for each in own), max(each[1] for each in own))
        for own in results
    ]


def best(call, runs):
    return min(timeit.repeat(call, "gc.enable()", number=1, repeat=runs))


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def shown(result):
    return "{:.2f} s, {:,.0f} MB".format(*result)


def peers():
    heading(
        "CSV to workbook",
        "confusion-sheet",
        "pandas",
        "PyCM",
        "scikit-learn",
        "Against the fastest",
    )
    for rows, classes in (10**6, 20), (10**7, 20), (50_000, 1000):
        path = items(rows, classes)
        tools = ["pandas", "pycm", "sklearn"][
            : 2 if rows > 10**6 else 3
        ]  # scikit-learn would take minutes
        commands = [[sys.executable, HERE / "peers.py", tool, path, "peer"] for tool in tools]
        ours, *theirs = side_by_side([[*OURS, "from-predictions", path, *OUT], *commands], 15)
        cells = [*map(shown, theirs), "not run"][:3]
        row(
            f"{rows:,} rows, {classes:,} classes",
            shown(ours),
            *cells,
            f"{min(theirs)[0] / ours[0]:.1f}×",
        )
    path = wide_items(10**6)
    for name, flags, theirs in (
        ("3 models", MODELS, ["-", *MODELS.split()[1::2]]),
        ("20 groups", BY, ["week"]),
    ):
        commands = (
            [*OURS, "from-predictions", path, *flags.split(), *OUT],
            [sys.executable, HERE / "peers.py", "pandas", path, "peer", *theirs],
        )
        ours, peer = side_by_side(commands, 15)
        row(
            f"1,000,000 rows, {name}",
            shown(ours),
            shown(peer),
            "not run",
            "not run",
            f"{peer[0] / ours[0]:.1f}×",
        )
    commands = [
        [*OURS, "new", "Cat", "Dog", "Horse", *OUT],
        [sys.executable, "-c", "import openpyxl, numpy"],
    ]
    (ours, _), (imports, _) = side_by_side(commands, 31)
    print(
        f"\n`new`, 3 classes: {ours:.3f} s; importing openpyxl and numpy: {imports:.3f} s; "
        f"{ours / imports:.2f}×"
    )


def stages():
    command = [sys.executable, HERE / "stages.py", items(10**6, 20)]
    outputs = [subprocess.check_output(command, text=True) for _ in range(11)]
    runs = [dict(line.split("\t") for line in output.splitlines()) for output in outputs]
    heading("Stage", "Time")
    for stage in runs[0]:
        row(stage, f"{statistics.median(float(run[stage]) for run in runs) * 1000:.0f} ms")


def memory():
    import pycm
    from sklearn.metrics import (
        classification_report,
        cohen_kappa_score,
        confusion_matrix,
        matthews_corrcoef,
    )

    def ours(*pair):
        metrics = ConfusionMatrix.from_predictions(*pair).metrics
        return [getattr(metrics, name) for name in figures.names()]

    def sklearn(*pair):
        return [
            each(*pair)
            for each in (
                confusion_matrix,
                classification_report,
                cohen_kappa_score,
                matthews_corrcoef,
            )
        ]

    heading(
        "1,000,000 labels in memory",
        "confusion-sheet",
        "PyCM",
        "scikit-learn",
        "Against the fastest",
    )
    numbers = labels(10**6, 20)
    texts = [np.array([f"class_{i}" for i in range(20)])[side] for side in numbers]
    for name, pair in ("integers", numbers), ("text", texts):
        for container, given in ("numpy arrays", pair), ("lists", [side.tolist() for side in pair]):
            turns = [
                [best(partial(tool, *given), 1) for tool in (ours, pycm.ConfusionMatrix)]
                for _ in range(9)
            ]
            own, *theirs = *np.median(turns, axis=0), best(partial(sklearn, *given), 1)
            row(
                f"{name}, {container}",
                *(f"{each:.3f} s" for each in (own, *theirs)),
                f"{min(theirs) / own:.1f}×",
            )


def article_alone(classes):
    """The same counts with the article's three formulas and nothing else."""
    book, filled = Workbook(), matrix(classes)
    column = "SUBSTITUTE(ADDRESS(COLUMN(),ROW(),4),COLUMN(),)"
    precision = (
        f'=INDIRECT("RC[-2]",FALSE)/SUM(INDIRECT({column}&"2"):INDIRECT({column}&COLUMN()-3))'
    )
    book.active.append(["", *filled.class_names])
    for number, (name, counts) in enumerate(
        zip(filled.class_names, filled.counts.tolist(), strict=True), 2
    ):
        recall = f'=INDIRECT("RC[-1]",FALSE)/SUM($B{number}:INDIRECT("RC[-2]",FALSE))'
        book.active.append(
            [
                name,
                *(n or None for n in counts),
                "=OFFSET($B$2,ROW()-2,ROW()-2,1,1)",
                recall,
                precision,
            ]
        )
    recalls = "Sheet!${0}$2:${0}${1}".format(get_column_letter(classes + 3), classes + 1)
    book.defined_names.add(DefinedName("class_recall", attr_text=recalls))
    book.save(path := f"article-{classes}.xlsx")
    return path


def full_list(rows):
    """The list template's columns, full, in a workbook that finds its classes."""
    rng = np.random.default_rng(0)
    actual = rng.integers(0, 12, rows)
    answers = np.where(rng.random((4, rows)) < 0.8, actual, rng.integers(0, 12, (4, rows)))
    table = np.c_[100 + np.arange(rows) % 12, actual, answers.T]
    np.savetxt("list.csv", table, "%d", ",", header="site,actual,a,b,c,d", comments="")
    read = read_predictions("list.csv", predicted=list("abcd"), by="site", log=rows)
    return saved("list", read.replace(options=replace(read.options, log_classes=12)))


def edits():
    def timed(*job):
        return f"{one_edit(*job) * 1000:.0f} ms"

    heading("One edit in LibreOffice", "confusion-sheet", "The article's formulas alone")
    for classes in 12, 50, 100, 1000:
        paths = saved("edit", matrix(classes)), article_alone(classes)
        row(
            f"{classes:,} classes",
            *(timed(path, 0, "C2", (7, 9), "class_recall") for path in paths),
        )
    for rows, classes in (2000, 20), (10_000, 50):
        path = saved("log", log(rows, classes))
        row(
            f"log, {rows:,} rows, {classes} classes",
            timed(path, 1, "D4", (1, 2), "class_precision"),
            "",
        )
    for rows in 2000, 10_000:
        path = full_list(rows)
        row(
            f"list, {rows:,} rows, 4 answers, 12 groups, 12 classes",
            timed(path, 1, "D900", (1, 2), "class_recall", ["Compare"]),
            "",
        )
    for tabs, classes in (12, 10), (53, 20), (8, 100):
        path = saved("edit", groups(tabs, classes))
        row(
            f"{tabs} groups of {classes} classes",
            timed(path, 4, "C2", (7, 9), "accuracy", ["Compare"]),
            "",
        )
    row(
        "1,000 classes, and the report",
        timed(saved("edit", matrix(1000)), 0, "C2", (7, 9), "macro_f1_low", ["Report"]),
        "",
    )


def paths():
    heading("Work", "Command", "Library", "Command, ten times the size", "Library, ten times")
    for name, (size, prepare) in JOBS.items():
        cells = []
        for scale in 1, 10:
            command, call = prepare(size * scale)
            cells += shown(side_by_side([[*OURS, *command]], 3)[0]), f"{best(call, 2):.2f} s"
        row(name.format(size).strip(), *cells)


if __name__ == "__main__":
    compileall.compile_dir(HERE.parent / "src", quiet=1)  # as an install does
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for part in peers, stages, memory, edits, paths:
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part()

"""Seeded, made-up inputs for the benchmarks, written to the current folder."""

import gzip
from pathlib import Path

import numpy as np
import polars as pl

from confusion_sheet import Comparison, ConfusionMatrix, write_workbook


def labels(rows, classes):
    """Actual and predicted class numbers, right 70% of the time."""
    rng = np.random.default_rng(rows + classes)
    actual = rng.integers(0, classes, rows)
    return actual, np.where(rng.random(rows) < 0.7, actual, rng.integers(0, classes, rows))


def items(rows, classes, kind="csv"):
    names, (actual, predicted) = (
        pl.Series([f"class_{i}" for i in range(classes)]),
        labels(rows, classes),
    )
    frame = pl.DataFrame(
        {"id": np.arange(rows), "actual": names[actual], "predicted": names[predicted]}
    )
    path = f"items-{rows}-{classes}.{kind}"
    if kind == "json":
        frame.write_json(path)
    elif kind == "csv.gz":
        Path(path).write_bytes(gzip.compress(frame.write_csv().encode(), 1))
    else:
        getattr(frame, {"xlsx": "write_excel", "jsonl": "write_ndjson"}.get(kind, f"write_{kind}"))(
            path
        )
    return path


def matrix(classes):
    return ConfusionMatrix.from_predictions(*labels(50 * classes, classes))


def saved(name, filled, **options):
    write_workbook(filled, path := f"{name}.xlsx", force=True, **options)
    return path


def log(rows, classes):
    return ConfusionMatrix.from_log(range(classes), zip(*labels(rows, classes), strict=True))


def wide_items(rows, classes=20, groups=20):
    """With a column of groups, and two more models."""
    names, rng = pl.Series([f"class_{i}" for i in range(classes)]), np.random.default_rng(rows)
    actual, predicted = labels(rows, classes)
    frame = {
        "id": np.arange(rows),
        "week": rng.integers(1, groups + 1, rows),
        "actual": names[actual],
    }
    frame["predicted"] = names[predicted]
    for model in "second", "third":
        frame[model] = names[
            np.where(rng.random(rows) < 0.75, actual, rng.integers(0, classes, rows))
        ]
    pl.DataFrame(frame).write_csv(path := f"wide-{rows}-{groups}.csv")
    return path


def runs(rows):
    """A file for each of two models, with texts as IDs, in different orders."""
    frame = pl.read_csv(wide_items(rows)).with_columns(id=pl.format("img_{}.png", "id"))
    paths = f"old-{rows}.csv", f"new-{rows}.csv"
    frame.select("id", "actual", "predicted").write_csv(paths[0])
    shuffled = frame.sample(fraction=1, shuffle=True, seed=0)
    shuffled.select("id", "actual", predicted="second").write_csv(paths[1])
    return paths


def exports(rows):
    """Two files of different items, whose IDs must be compared to know that."""
    frame = pl.read_csv(items(rows, 20)).with_columns(id=pl.format("img_{}.png", "id"))
    paths = f"monday-{rows}.csv", f"tuesday-{rows}.csv"
    frame.head(rows // 2).write_csv(paths[0])
    frame.tail(rows // 2).write_csv(paths[1])
    return paths


def dense(classes):
    return ConfusionMatrix(
        range(classes), np.random.default_rng(classes).integers(1, 100, (classes, classes))
    )


def groups(tabs, classes):
    return Comparison.from_predictions(
        *labels(50 * classes * tabs, classes), by=np.arange(50 * classes * tabs) % tabs
    )

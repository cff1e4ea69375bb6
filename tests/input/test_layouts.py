"""A known matrix or list in random layouts gives that matrix or our own error, and a clean file
raises no question.
"""

import csv
import gzip
import json
import os
import random
from collections import Counter

import numpy as np
import pandas as pd
import polars as pl
import pytest

from confusion_sheet import ConfusionMatrix, ConfusionSheetError, read_counts, read_predictions

RUNS = int(os.environ.get("LAYOUT_RUNS", 400))
NAMES = [
    ["Cat", "Dog", "Horse", "Fox", "Owl"],
    ["0", "1", "2", "3", "4"],
    ["1", "2", "5", "10", "20"],
    ["良品", "キズ", "汚れ", "欠け", "変形"],
    ["F0", "F1", "F2", "F3", "F4"],
    ["N", "S", "V", "Q", "F"],
    ["big cat", "big dog", "small cat", "small dog", "wild cat"],
]


def known(rng):
    """Pairs and their counts. Every class has right answers, and most have mistakes."""
    names = rng.choice(NAMES)[: rng.randint(2, 5)]
    scale = rng.choice([3, 12, 400])
    return names, np.array(
        [
            [rng.randint(scale, 5 * scale) if a == p else rng.randint(0, scale) for p in names]
            for a in names
        ]
    )


def cells_of(matrix):
    names = matrix.class_names
    return {(names[i], names[j]): count for (i, j), count in np.ndenumerate(matrix.counts) if count}


def saved(rng, path, rows):
    with open(path, "w", encoding=rng.choice(["utf-8", "utf-8-sig", "utf-16"]), newline="") as file:
        quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_NONNUMERIC])
        csv.writer(file, delimiter=rng.choice(",;\t"), quoting=quoting).writerows(rows)
    return path


def with_margins(rng, rows, counts):
    """Totals, rates and unrelated numbers, under captions that may or may not be known."""
    size, right = len(counts), np.diag(counts)
    beside = {
        "total": counts.sum(axis=1).tolist(),
        "share": (right / counts.sum(axis=1)).round(3).tolist(),
        "percent": (100 * right / counts.sum(axis=1)).round().astype(int).tolist(),
        "other": [rng.choice([2024, rng.randint(0, 30)]) for _ in counts],
        "text": ["checked"] * size,
    }
    below = beside | {
        "total": counts.sum(axis=0).tolist(),
        "percent": (100 * right / counts.sum(axis=0)).round().astype(int).tolist(),
    }
    captions = {
        "total": ["Total", "All", "Yhteensä", "合計", "Toplam", ""],
        "share": ["Recall", "Anteil", "Accuracy"],
        "percent": ["Recall", "Osuus", "Accuracy"],
        "other": ["Year", "Batch", "Last month", "id"],
        "text": ["Comment"],
    }
    kinds = rng.sample(list(captions), rng.randint(0, 3))
    said = {kind: rng.choice(captions[kind]) for kind in kinds}
    columns = [kind for kind in kinds if rng.random() < 0.8]
    for kind in columns:
        gap = [""] if rng.random() < 0.2 else []
        for row, cell in zip(rows, [said[kind], *beside[kind]], strict=True):
            row += [*gap, cell]
    for kind in kinds:
        # The same unrelated caption on both axes would be a class by every sign.
        if rng.random() < 0.6 and not (kind == "other" and kind in columns):
            corner = (
                [int(counts.sum())]
                if kind == "total" and rows[0][size + 1 :][:1] == [said[kind]]
                else []
            )
            rows += [[]] * rng.randint(0, 1) + [[said[kind], *below[kind], *corner]]
            rows[-1] += [""] * (len(rows[0]) - len(rows[-1]))
    is_unknown_total = said.get("total", "Total") not in ("Total", "All", "合計")
    on_both_axes = (
        {row[0] for row in rows[size + 1 :] if row} & set(rows[0]) & {"Anteil", "Comment"}
    )
    return rows, "other" in kinds or "percent" in kinds or is_unknown_total or bool(on_both_axes)


def random_table(rng, names, counts):
    """The rows of a file, the options that someone who knows the table would give, and whether a
    doubt is fair.
    """
    turned = rng.random() < 0.5
    down, across = ("Predicted", "Actual") if turned else ("Actual", "Predicted")
    counts = counts.T if turned else counts
    order = rng.sample(range(len(names)), len(names))
    corners = [
        "",
        "",
        "Class",
        down,
        f"{down} \\ {across}",
        f"{across} ->",
        f"{across} >",
        f"{down} ↓",
        "Map",
    ]
    corners += [
        f"    {across}\n{down}",
        f"{across} → {down} ↓",
        f"{across} vs {down}",
        f"{across}:",
    ]
    top, side = rng.choice(
        [("{}", "{}")] * 4 + [(across + " {}", down + " {}"), ("Tahmin_{}", "Gerçek_{}")]
    )
    rows = [[rng.choice(corners), *(top.format(name) for name in names)]]
    rows += [[side.format(name), *line] for name, line in zip(names, counts.tolist(), strict=True)]
    if rng.random() < 0.2:
        rows = [[cell or "" for cell in row] for row in rows]
    rows, has_odd_margin = with_margins(rng, rows, counts)
    size = len(names)
    rows = [
        [*row[:1], *(row[1 + j] for j in order), *row[1 + size :]] if row else [] for row in rows
    ]
    if rng.random() < 0.2:
        rows.insert(0, ["", across])
    if rng.random() < 0.2:
        rows = [[i - 1 if i else "", *row] if row else [] for i, row in enumerate(rows)]
    titles = [["Results 2024"], [f"{across} vs {down}"], ["Run", 7], [], [f"{across} → {down}"]]
    footers = [
        ["Checked twice"],
        ["Week", 26],
        ["Accuracy", "77%"],
        ["", "x", "y"],
        ["x", 4, 1],
        ["y", 2, 6],
    ]
    above, below = (
        rng.sample(titles, rng.randint(0, 2)),
        rng.choice([[], [], [], footers[:1], footers[1:2], footers[2:]]),
    )
    options = rng.choice([{}, {"rows": down.lower()}])
    return (
        above + rows + below,
        options,
        has_odd_margin or below not in ([], footers[:1]) or not options,
    )


def random_list(rng, names, counts):
    cells = [
        (a, p, n)
        for a, line in zip(names, counts.tolist(), strict=True)
        for p, n in zip(names, line, strict=True)
    ]
    shape = rng.choice(["items", "items", "grouped", "by day"])
    if shape == "items":
        data = [{"A": a, "P": p} for a, p, n in cells for _ in range(n)]
    else:
        days = ["Mon", "Tue", "Wed"] if shape == "by day" else [""]
        data = [
            {"A": a, "P": p, "N": len(range(i, n, len(days)))} | ({"day": day} if day else {})
            for i, day in enumerate(days)
            for a, p, n in cells
            if n > i
        ]
    rng.shuffle(data)
    extras = {"": lambda i: i, "score": lambda i: round(rng.random(), 4), "site": lambda i: "North"}
    if shape == "items":
        extras |= {
            "id": lambda i: f"img{i}",
            "age": lambda i: rng.randint(1, 90),
            "note": lambda i: 'a, "b"\nc',
        }
    for key in rng.sample(list(extras), rng.randint(0, 2)):
        data = [row | {key: extras[key](i)} for i, row in enumerate(data)]
    keys = rng.sample(list(data[0]), len(data[0]))
    headings = dict(
        zip(
            "AP",
            rng.choice([("actual", "predicted"), ("y_true", "y_pred"), ("正解", "予測")]),
            strict=True,
        )
    )
    headings["N"] = rng.choice(["n", "len", "size", "0", "Anzahl", "Count of ID"])
    rows = [
        [row[key] for key in keys] for row in (dict(zip(keys, keys, strict=True)) | headings, *data)
    ]
    others = [
        {"A": headings["P"], "P": headings["A"]},
        {"A": "Total", "P": int(counts.sum()), "N": int(counts.sum())},
        {"A": "Toplam", "P": 1234},
        {"A": "Alle", "P": "Alle", "N": int(counts.sum())}
        if shape != "items" and np.count_nonzero(counts) > 2
        else {},
        {"A": rng.choice(["NA", "nan", "-100", "#N/A"]), "P": names[0], "N": 2},
        {"A": names[0], "N": 2},
        {},
    ]
    strays = rng.sample(others, rng.choice([0, 0, 1]))
    for other in strays:
        rows.insert(rng.randint(2, len(rows)), [other.get(key, "") for key in keys])
    if rng.random() < 0.2:
        rows.insert(rng.randint(2, len(rows)), rows[0])
    options = {"count": headings["N"]} if shape != "items" and rng.random() < 0.6 else {}
    return (
        rng.choice([[], [["Results"], []]]) + rows,
        options,
        any(strays) or (shape != "items" and not options),
    )


@pytest.mark.parametrize(
    ("write", "read"), [(random_table, read_counts), (random_list, read_predictions)]
)
def test_the_outcome_is_that_matrix_or_a_fair_question(tmp_path, write, read):
    plain = 0
    for seed in range(RUNS):
        rng = random.Random(seed)
        names, counts = known(rng)
        counts = (
            counts
            if read is read_counts or counts.sum() < 500
            else counts // 100 + np.eye(len(names), dtype=int)
        )
        rows, options, is_doubtful = write(rng, names, counts)
        plain += not is_doubtful
        try:
            matrix = read(saved(rng, tmp_path / "in.csv", rows), **options)
        except ConfusionSheetError as error:
            assert is_doubtful or "about 100" in str(error), (seed, options, rows[:30])
        else:
            assert cells_of(matrix) == cells_of(ConfusionMatrix(names, counts)), (
                seed,
                options,
                rows[:30],
            )
    assert plain > RUNS / 10


def as_r_prints(table):
    """print(table(actual, predicted)), whose names are right-aligned."""
    lines = [
        ["actual", *table.columns],
        *([name, *row] for name, row in zip(table.index, table.values, strict=True)),
    ]
    return "        predicted\n" + "".join(
        "".join(f"{cell:>8}" for cell in line) + "\n" for line in lines
    )


def crosstab(items, **options):
    return pd.crosstab(items.actual, items.predicted, **options)


def r_quotes(path, frame, **options):
    frame.set_axis(map(str, range(1, len(frame) + 1))).to_csv(
        path, quoting=csv.QUOTE_NONNUMERIC, **options
    )


def pivot(items):
    return pl.DataFrame(items.to_dict("list")).pivot(
        "predicted", index="actual", values="id", aggregate_function="len"
    )


CLEAN_TABLES = {
    "pandas.csv": lambda items, path: crosstab(items).to_csv(path),
    "margins.csv": lambda items, path: crosstab(items, margins=True).to_csv(path),
    "turned.tsv": lambda items, path: crosstab(items).T.to_csv(path, sep="\t"),
    "reset.csv": lambda items, path: crosstab(items).reset_index().to_csv(path),
    "pandas.xlsx": lambda items, path: crosstab(items, margins=True, margins_name="Sum").to_excel(
        path
    ),
    "printed.txt": lambda items, path: path.write_text(crosstab(items).to_string(), "utf-8"),
    "polars.csv": lambda items, path: pivot(items).write_csv(path),
    "r.txt": lambda items, path: path.write_text(as_r_prints(crosstab(items)), "utf-8"),
}
CLEAN_LISTS = {
    "pandas.csv": lambda items, path: items.to_csv(path),
    "shuffled.csv": lambda items, path: (
        items.drop(columns="id").sample(frac=1, random_state=0).to_csv(path)
    ),
    "pandas.jsonl": lambda items, path: items.to_json(path, orient="records", lines=True),
    "python.jsonl": lambda items, path: path.write_text(
        "\n".join(map(json.dumps, items.to_dict("records")))
    ),
    "pandas.csv.gz": lambda items, path: path.write_bytes(
        gzip.compress(items.to_csv(index=False).encode())
    ),
    "polars.parquet": lambda items, path: pl.DataFrame(items.to_dict("list")).write_parquet(path),
    "r.csv": lambda items, path: r_quotes(path, items),
    "r.txt": lambda items, path: r_quotes(path, items, sep=" ", index_label=False),
}


@pytest.mark.parametrize("seed", range(RUNS // 25))
def test_clean_files_raise_no_question_but_on_percentages(tmp_path, seed):
    rng = random.Random(seed)
    names = rng.choice(NAMES[:-1])[: rng.randint(2, 5)]
    pairs = [(name, name) for name in names]
    pairs += [
        (a := rng.choice(names), rng.choice([a, a, *names]))
        for _ in range(rng.choice([8, 40, 300]))
    ]
    items = pd.DataFrame(pairs, columns=["actual", "predicted"])
    items.insert(0, "id", range(1000, 1000 + len(items)))
    items["score"], items["age"] = (
        [rng.random() for _ in pairs],
        [rng.randint(18, 80) for _ in pairs],
    )
    for writers, read in (CLEAN_TABLES, read_counts), (CLEAN_LISTS, read_predictions):
        for name, write in writers.items():
            write(items, path := tmp_path / name)
            try:
                assert cells_of(read(path)) == Counter(pairs), name
            except ConfusionSheetError as error:
                assert "about 100" in str(error)
    assert cells_of(ConfusionMatrix.from_frame(crosstab(items, margins=True))) == Counter(pairs)
    assert cells_of(ConfusionMatrix.from_frame(pivot(items))) == Counter(pairs)

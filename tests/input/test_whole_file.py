"""Lists with further columns: clean ones raise no question, and the order of rows plays no part."""

import json
import os
import random
import re
from collections import Counter

import numpy as np
import pytest

from confusion_sheet import ConfusionSheetError, read_predictions
from confusion_sheet.read.items import survey

RUNS = int(os.environ.get("LAYOUT_RUNS", 400)) // 40
HEADINGS = [
    ("y_true", "forest_pred"),
    ("label", "model_label"),
    ("gold species", "predicted species"),
    ("species", "predicted_species"),
    ("Human label", "AI label"),
    ("正解", "予測"),
]


def items(rng, size):
    names = rng.choice([["oak", "elm", "fir"], ["0", "1"], ["-1", "1"], ["良品", "キズ", "汚れ"]])
    actual = [*names, *rng.choices(names, [5, 2, 1][: len(names)], k=size - len(names))]
    return [
        {"id": f"T-{i}", "A": name, "P": name if rng.random() < 0.7 else rng.choice(names)}
        for i, name in enumerate(actual)
    ]


def with_column(rows, heading, value):
    return [row | {heading: value(i)} for i, row in enumerate(rows)]


def without_ids(rows):
    return [{key: row[key] for key in row if key != "id"} for row in rows]


def folds_that_number_their_rows(rng, rows):
    return [with_column(with_column(rows, "fold", lambda i: i % 5), "id", lambda i: i // 5)]


def customers_with_several_tickets(rng, rows):
    rows = with_column(rows, "customer_id", lambda i: f"C{rng.randrange(len(rows) // 3)}")
    return [with_column(without_ids(rows), "channel", lambda i: rng.choice(["mail", "phone"]))]


def files_that_number_their_rows(rng, rows):
    return [with_column(rows[start::2], "id", int) for start in (0, 1)]


# Each gives the files that hold the rows once.
CLEAN = {
    "folds": lambda rng, rows: [with_column(rows, "fold", lambda i: i % 5)],
    "numbered folds": folds_that_number_their_rows,
    "tickets": customers_with_several_tickets,
    "numbered files": files_that_number_their_rows,
    "two exports": lambda rng, rows: [rows[::2], rows[1::2]],
    "ages": lambda rng, rows: [with_column(without_ids(rows), "age", lambda i: rng.randint(1, 90))],
    "one model": lambda rng, rows: [with_column(rows, "model", lambda i: "forest")],
    "validation and test": lambda rng, rows: [
        with_column(rows, "split", lambda i: rng.choice(["val", "test"]))
    ],
}


def stacked(rng, rows):
    answers = [row["P"] for row in rows]
    later = with_column(rows, "P", lambda i: rng.choice(answers))
    heading = rng.choice(["model", "variant"])
    return [with_column(rows, heading, lambda i: "a") + with_column(later, heading, lambda i: "b")]


def late(heading, usual, rare):
    """Only the last tenth of the rows gives it away."""
    return lambda rng, rows: [
        with_column(rows, heading, lambda i: usual if i < 0.9 * len(rows) else rare)
    ]


# Each with a word of the question that it must raise.
DOUBTFUL = {
    "stacked": (stacked, "models_by"),
    "training rows": (late("split", "train", "test"), "where="),
    "weights": (late("sample_weight", 1, 2.5), "sample_weight"),
    "a later export": (lambda rng, rows: [rows[: len(rows) // 2], rows], "twice"),
}


def saved(folder, files, headings, form):
    paths = []
    for number, rows in enumerate(files):
        keys = [dict(zip("AP", headings, strict=True)).get(key, key) for key in rows[0]]
        objects = [dict(zip(keys, row.values(), strict=True)) for row in rows]
        if form == "csv":
            lines = [keys, *(row.values() for row in rows)]
            text = "\n".join(",".join(map(str, line)) for line in lines)
        else:
            text = json.dumps(objects) if form == "json" else "\n".join(map(json.dumps, objects))
        paths.append(folder / f"{number}.{form}")
        paths[-1].write_text(text, "utf-8")
    return paths


def outcomes(folder, rng, files):
    """As written, shuffled, and sorted: the pairs counted, or the question without its examples."""
    headings, form = rng.choice(HEADINGS), rng.choice(["csv", "csv", "json", "jsonl"])
    shuffled = [rng.sample(rows, len(rows)) for rows in files]
    in_order = [sorted(rows, key=lambda row: (row["A"], row["P"])) for rows in files]
    for each in files, shuffled, in_order:
        try:
            matrix = read_predictions(*saved(folder, each, headings, form))
        except ConfusionSheetError as error:
            yield re.sub(r"row \d+|the ID \S+", "", str(error))
        else:
            names = matrix.class_names
            cells = np.ndenumerate(matrix.counts)
            yield +Counter({(names[i], names[j]): count for (i, j), count in cells})


@pytest.fixture(params=["whole", "sampled"])
def size(request, monkeypatch):
    """A long file is judged from a sample of its rows. Here the sample is small instead."""
    if request.param == "whole":
        return lambda rng: rng.choice([30, 100, 300])
    monkeypatch.setattr(survey, "SIZE", 1_000)
    return lambda rng: 2_500


@pytest.mark.parametrize("layout", CLEAN)
def test_a_clean_file_raises_no_question_in_any_order(tmp_path, size, layout):
    for seed in range(RUNS if survey.SIZE > 1_000 else RUNS // 5):
        rng = random.Random(seed)
        rows = items(rng, size(rng))
        expected = Counter((row["A"], row["P"]) for row in rows)
        assert list(outcomes(tmp_path, rng, CLEAN[layout](rng, rows))) == [expected] * 3, seed


@pytest.mark.parametrize("layout", DOUBTFUL)
def test_a_doubtful_file_raises_the_same_question_in_any_order(tmp_path, size, layout):
    write, word = DOUBTFUL[layout]
    for seed in range(RUNS if survey.SIZE > 1_000 else RUNS // 5):
        rng = random.Random(seed)
        first, *others = outcomes(tmp_path, rng, write(rng, items(rng, size(rng))))
        assert word in first and others == [first, first], seed

"""Seeded sequences of edits end with the sheet, numpy and the command agreeing, or with a flag on
the sheet.
"""

import random

import numpy as np
import pytest
from helpers.books import written
from helpers.hands import assert_shows, is_flagged, read_back

from confusion_sheet import ConfusionMatrix

NAMES = ["a", "b", "c", "d"]


def insert(window, rng, sheet, rows, columns):
    window.unlock(sheet)
    row, column = rng.choice(rows), rng.choice(columns)
    if rng.random() < 0.5:
        window.menu(sheet, f"A{row}:XFD{row}", "InsertRowsBefore")
    else:
        window.menu(sheet, f"{column}1:{column}1048576", "InsertColumnsBefore")


def check(window, tmp_path, counts, spoilt):
    back = read_back(window, tmp_path / "saved.xlsx")
    if is_flagged(window):
        assert spoilt and isinstance(window["accuracy"], str)
    else:
        assert_shows(window, counts)
        assert back is not None
    assert back is None or back.counts.tolist() == counts.tolist()


@pytest.mark.parametrize("seed", range(12))
def test_a_matrix(opened, tmp_path, seed):
    rng, counts, spoilt = random.Random(seed), np.zeros((4, 4), int), False
    window = opened(written(tmp_path / "book.xlsx", ConfusionMatrix(NAMES), spare=1))
    window.type(0, "B16", "yes")  # random counts may well look sorted
    for step in range(12):
        (i, j), (k, m) = (divmod(each, 4) for each in rng.sample(range(16), 2))
        cell, other = f"{'BCDE'[j]}{i + 2}", f"{'BCDE'[m]}{k + 2}"
        match rng.choice(["type", "type", "clear", "paste", "copy", "rename", "reopen"]):
            case "type":
                counts[i, j] = rng.randrange(100)
                window.type(0, cell, counts[i, j])
            case "clear":
                counts[i, j] = 0
                window.type(0, cell, "")
            case "paste":
                counts[i] = rng.choices(range(50), k=4)
                window.paste(0, f"B{i + 2}", [counts[i].tolist()])
            case "copy":
                counts[k, m] = counts[i, j]
                window.copy(0, cell, other)
            case "rename":
                window.type(0, f"A{i + 2}", f"name {step}")
            case "reopen":
                window.save(tmp_path / f"{step}.xlsx")
                window = opened(tmp_path / f"{step}.xlsx")
    if seed % 3 == 1:
        counts[k, m], counts[i, j], spoilt = counts[i, j], 0, True
        window.drag(0, cell, other)
    elif seed % 3 == 2:
        spoilt = True
        insert(window, rng, 0, range(1, 12), "ABCFGHIKM")
    check(window, tmp_path, counts, spoilt)


@pytest.mark.parametrize("seed", range(8))
def test_a_log(opened, tmp_path, seed):
    rng, rows = random.Random(seed), [["", ""] for _ in range(8)]
    window = opened(written(tmp_path / "book.xlsx", ConfusionMatrix(NAMES), log=8))
    for step in range(14):
        i, side = rng.randrange(7), rng.randrange(2)
        match rng.choice(["type", "type", "paste", "paste", "clear", "reopen"]):
            case "type" | "clear" as edit:
                rows[i][side] = rng.choice(NAMES) if edit == "type" else ""
                window.type(1, f"{'CD'[side]}{i + 4}", rows[i][side])
            case "paste":
                rows[i : i + 2] = rng.choices(NAMES, k=2), rng.choices(NAMES, k=2)
                window.paste(1, f"C{i + 4}", rows[i : i + 2])
            case "reopen":
                window.save(tmp_path / f"{step}.xlsx")
                window = opened(tmp_path / f"{step}.xlsx")
    if seed % 2:
        insert(window, rng, 1, range(4, 13), "ABCDFG")
    counts = np.zeros((4, 4), int)
    for actual, predicted in filter(all, rows):
        counts[NAMES.index(actual), NAMES.index(predicted)] += 1
    check(window, tmp_path, counts, spoilt=seed % 2)

"""The checks for sorted rows and pasted totals trip on those, and on no real table."""

import json
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest

from confusion_sheet import ConfusionMatrix, read_counts
from confusion_sheet.model.slips import looks_sorted, totals_class

ROOT = Path(__file__).parents[1]
PUBLISHED = json.loads((ROOT / "tests/data/published.json").read_text("utf-8"))


def doubts(counts, names=None):
    metrics = ConfusionMatrix(names or range(len(counts)), counts).metrics
    return looks_sorted(metrics), totals_class(metrics) is not None


def test_no_published_or_shipped_table_trips_them():
    tables = [np.array(case["counts"]) for case in PUBLISHED]
    tables += [
        read_counts(path).counts
        for path in ROOT.glob("samples/*.xlsx")
        if path.stem not in ("digits-models", "digits-list")
    ]
    assert {doubts(each) for table in tables for each in (table, table.T)} == {(False, False)}


def test_a_real_class_may_be_called_total():
    assert doubts([[40, 5, 1], [6, 30, 4], [0, 5, 70]], ["None", "Partial", "Total"]) == (
        False,
        False,
    )


@pytest.mark.parametrize("items", [20, 60, 300])
def test_ordinary_tables_seldom_trip_them(items):
    rng, tripped = np.random.default_rng(items), []
    for _ in range(1000):
        size, skill = rng.integers(2, 7), rng.uniform(0.3, 0.95)
        actual = rng.choice(size, items, p=rng.dirichlet(np.full(size, 3)))
        predicted = np.where(rng.random(items) < skill, actual, rng.integers(0, size, items))
        tripped.append(
            any(
                doubts(
                    np.bincount(actual * size + predicted, minlength=size**2).reshape(size, size)
                )
            )
        )
    assert np.mean(tripped) <= 0.005


def test_every_other_order_of_the_rows_is_seen():
    counts = np.array(PUBLISHED[0]["counts"]).T
    seen = [order for order in permutations(range(4)) if doubts(counts[list(order)])[0]]
    assert len(seen) == 23 and (0, 1, 2, 3) not in seen

"""The workbooks in templates/ and samples/."""

import pytest
import regenerate

from confusion_sheet import read_counts

SAMPLES = regenerate.ROOT / "samples"


def test_none_is_stale(tmp_path):
    assert [place.name for place, _ in regenerate.stale(tmp_path)] == [], (
        "run python scripts/regenerate.py"
    )


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_animals_have_the_two_counts_of_the_article(lang):
    assert read_counts(SAMPLES / f"animals-{lang}.xlsx").counts[0, 1:].tolist() == [20, 40]


def test_congalton_is_the_right_way_round():
    recall = read_counts(SAMPLES / "congalton-1991.xlsx").metrics.class_recall
    assert recall.round(2).tolist() == [0.87, 0.79, 0.74, 0.64]  # as published

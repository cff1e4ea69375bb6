"""Marks and targets typed by hand, in LibreOffice with default settings."""

from pathlib import Path

import numpy as np
import pytest
from helpers.books import ANIMALS, GROUPS, MODELS, written
from helpers.hands import is_flagged, read_back

from confusion_sheet import read_comparison, read_counts

TEMPLATES = Path(__file__).parents[2] / "templates"
ACCURACY, MISS_RATE, DOG = "B6", "B11", "B21"  # on the Settings sheet
FIGURES = ("macro_recall", "macro_f1_low", "kappa_high", "weighted_f1", "ppv", "miss_rate_high", "miss_rate_verdict")


@pytest.fixture
def book(opened, tmp_path):
    return opened(written(tmp_path / "book.xlsx"))


def test_marks_and_targets_are_live_and_survive_from_counts(cli, book, tmp_path):
    book.type("Settings", DOG, "Yes")
    book.type("Settings", ACCURACY, "60%")
    book.type("Settings", MISS_RATE, "5%")
    book.type(0, "K4", "はい")
    expected = ANIMALS.replace(positive=["Dog"], not_averaged=["Horse"], targets={"accuracy": 0.6, "miss_rate": 0.05})
    assert [book[key] for key in FIGURES] == pytest.approx([getattr(expected.metrics, key) for key in FIGURES])
    for words in "Targets: 1 met, 1 not met", "Missed: 20 of the 100 items that really are Dog", "called Horse":
        assert words in book.text("Report")
    book.save(tmp_path / "saved.xlsx")
    cli("from-counts", "saved.xlsx", "--lang", "ja", "--spare", 2, "-o", "again.xlsx")
    options = read_counts("again.xlsx").options
    assert (options.positive, options.not_averaged, options.targets) == (("Dog",), ("Horse",), expected.options.targets)


@pytest.mark.parametrize(
    ("cell", "entry", "flag"),
    [
        (ACCURACY, 90, "from 0% to 100%"),
        (ACCURACY, "high", "from 0% to 100%"),
        (MISS_RATE, 0.1, "First mark"),
        (DOG, "x", "yes or no"),
    ],
)
def test_an_invalid_setting_is_flagged_and_refused(book, tmp_path, cell, entry, flag):
    book.paste("Settings", cell, [[entry]])
    assert flag in book.shown("Settings", cell.replace("B", "C")) and "cannot be used" in book.text("Report")
    assert (book["accuracy_verdict"], book["miss_rate"], book.errors()) == ("n/a", "n/a", [])
    assert read_back(book, tmp_path / "saved.xlsx") is None


@pytest.mark.parametrize(("comparison", "dog"), [(GROUPS, DOG), (MODELS, "B7")], ids=["groups", "models"])
def test_the_two_way_view_comes_to_compare(opened, tmp_path, comparison, dog):
    window = opened(written(tmp_path / "book.xlsx", comparison))
    assert "Miss" not in window.text("Compare")
    window.type("Settings", dog, "yes")
    rows = {row[0]: row[1:3] for row in window.values("Compare", "A1:C60")}
    assert (rows["Missed"], rows["Sensitivity"]) == ([20, 18], [0.8, 0.82])
    window.save(tmp_path / "saved.xlsx")
    assert read_comparison(tmp_path / "saved.xlsx").options.positive == ("Dog",)


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_inspection_templates(opened, tmp_path, lang):
    window = opened(TEMPLATES / f"inspection-{lang}.xlsx")
    window.paste(0, "B2", [[940, 10], [3, 47]])
    assert (window["miss_rate"], window["ppv"]) == pytest.approx((3 / 50, 47 / 57)) and not is_flagged(window)
    assert np.isclose(read_back(window, tmp_path / "saved.xlsx").metrics.false_alarm_rate, 10 / 950)


def test_a_reviewer_corrects_a_label_and_the_figures_follow(cli, save, opened, tmp_path):
    path = save("file,actual,predicted,why\na.png,cat,cat,\nb.png,cat,dog,blurred\nc.png,dog,dog,\n")
    cli("from-predictions", path, "--log", 10, "--id", "file", "--note", "why", "-o", "review.xlsx")
    window = opened(tmp_path / "review.xlsx")
    assert window.values(1, "B5:G5") == [["b.png", "cat", "dog", "", "Wrong", "blurred"]]
    window.type(1, "C5", "dog")
    assert window["accuracy"] == 1


def test_a_log_says_when_its_entries_pass_what_prints(opened):
    window = opened(TEMPLATES / "log-en.xlsx")
    assert "Printing stops" not in window.text(1)
    window.paste(1, "C94", [["Class 1", "Class 1"]])
    assert "Printing stops at row 93" in window.text(1)

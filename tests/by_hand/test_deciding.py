"""Marks and targets typed by hand, in LibreOffice with default settings."""

import re
from pathlib import Path

import numpy as np
import pytest
from helpers import office
from helpers.books import ANIMALS, GROUPS, MODELS, written
from helpers.hands import is_flagged, read_back

from confusion_sheet import Comparison, ConfusionMatrix, read_comparison, read_counts

TEMPLATES = Path(__file__).parents[2] / "templates"
ACCURACY, MISS_RATE, DOG = "B9", "B14", "B22"  # on the Settings sheet
FIGURES = (
    "macro_recall",
    "macro_f1_low",
    "kappa_high",
    "weighted_f1",
    "ppv",
    "miss_rate_high",
    "miss_rate_verdict",
)


@pytest.fixture
def book(opened, tmp_path):
    return opened(written(tmp_path / "book.xlsx"))


def test_marks_and_targets_are_live_and_survive_from_counts(cli, book, tmp_path):
    book.type("Settings", DOG, "Dog")
    book.type("Settings", ACCURACY, "60%")
    book.type("Settings", MISS_RATE, "5%")
    book.type(0, "C13", "Horse ")
    expected = ANIMALS.replace(
        positive=["Dog"], not_averaged=["Horse"], targets={"accuracy": 0.6, "miss_rate": 0.05}
    )
    assert [book[key] for key in FIGURES] == pytest.approx(
        [getattr(expected.metrics, key) for key in FIGURES]
    )
    for words in (
        "Met. ",
        "Not met. ",
        "Missed: 20 of the 100 items that really are Dog",
        "called Horse",
    ):
        assert words in book.text("Report")
    book.save(tmp_path / "saved.xlsx")
    cli("from-counts", "saved.xlsx", "--lang", "ja", "--spare", 2, "-o", "again.xlsx")
    options = read_counts("again.xlsx").options
    assert (options.positive, options.not_averaged, options.targets) == (
        ("Dog",),
        ("Horse",),
        expected.options.targets,
    )


@pytest.mark.parametrize(
    ("cell", "entry", "flag"),
    [
        (ACCURACY, 90, "from 0% to 100%"),
        (ACCURACY, "high", "from 0% to 100%"),
        (MISS_RATE, 0.1, "First choose"),
        (MISS_RATE, 1, "under 100%"),
        (DOG, "dog", "No class has this name"),
    ],
)
def test_an_invalid_setting_is_flagged_and_refused(book, tmp_path, cell, entry, flag):
    book.paste("Settings", cell, [[entry]])
    assert flag in book.shown("Settings", cell.replace("B", "C")) and "cannot be used" in book.text(
        "Report"
    )
    assert (book["accuracy_verdict"], book["miss_rate"], book.errors()) == ("n/a", "n/a", [])
    assert read_back(book, tmp_path / "saved.xlsx") is None


@pytest.mark.parametrize("comparison", [GROUPS, MODELS], ids=["groups", "models"])
def test_misses_lead_the_comparison_once_a_class_is_positive(opened, tmp_path, comparison):
    window = opened(written(tmp_path / "book.xlsx", comparison))
    assert "Miss" not in window.text("Compare")
    window.type("Settings", DOG, "Dog")
    assert [row[:3] for row in window.values("Compare", "A5:C7")] == [
        ["Miss rate", "Missed", "Value"],
        [comparison.tab_names[0], "20 of 100", "20.0%"],
        [comparison.tab_names[1], "18 of 100", "18.0%"],
    ]
    window.save(tmp_path / "saved.xlsx")
    assert read_comparison(tmp_path / "saved.xlsx").options.positive == ("Dog",)


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_inspection_templates(opened, tmp_path, lang):
    window = opened(TEMPLATES / f"inspection-{lang}.xlsx")
    window.paste(0, "B2", [[940, 10], [3, 47]])
    assert (window["miss_rate"], window["ppv"]) == pytest.approx(
        (3 / 50, 47 / 57)
    ) and not is_flagged(window)
    assert np.isclose(read_back(window, tmp_path / "saved.xlsx").metrics.false_alarm_rate, 10 / 950)


def test_a_reviewer_corrects_a_label_and_the_figures_follow(cli, save, opened, tmp_path):
    path = save(
        "file,actual,predicted,why\na.png,cat,cat,\nb.png,cat,dog,blurred\nc.png,dog,dog,\n"
    )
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


def test_the_positive_class_stays_with_its_name_when_a_table_is_pasted_in_another_order(
    opened, tmp_path
):
    window = opened(TEMPLATES / "inspection-en.xlsx")
    window.type("Settings", MISS_RATE, "5%")
    window.paste(0, "A2", [["NG", 85, 15], ["OK", 4, 1700]])
    back = read_back(window, tmp_path / "saved.xlsx").metrics
    assert (
        (window["miss_rate"], window["miss_rate_verdict"])
        == (back.miss_rate, back.miss_rate_verdict)
        == (0.15, -1)
    )
    window.type(0, "A2", "Faulty")
    assert window["miss_rate"] == "n/a" and "names “NG” as positive, but no class" in window.text(
        "Report"
    )
    assert read_back(window, tmp_path / "saved.xlsx") is None


def test_a_class_left_out_stays_with_its_name_too(opened, tmp_path):
    window = opened(written(tmp_path / "book.xlsx", not_averaged=["Cat"]))
    before = window["macro_recall"]
    window.paste(0, "A2", [["Horse", 40, 5, 5], ["Dog", 10, 80, 10], ["Cat", 40, 20, 140]])
    assert (
        window["macro_recall"]
        == before
        == read_back(window, tmp_path / "saved.xlsx").metrics.macro_recall
    )
    window.type(0, "A4", "Lion")
    assert (
        "“Cat” is to be left out" in window.text(0)
        and read_back(window, tmp_path / "saved.xlsx") is None
    )


def test_every_class_positive_meets_no_target(opened, tmp_path):
    window = opened(
        written(
            tmp_path / "book.xlsx", spare=1, positive=["Cat", "Dog"], targets={"miss_rate": 0.05}
        )
    )
    window.type("Settings", "B24", "Horse")
    assert window["miss_rate_verdict"] == "n/a" and "Every class is positive" in window.text(
        "Report"
    )
    assert read_back(window, tmp_path / "saved.xlsx") is None


def test_an_error_rate_meets_its_target_only_when_its_whole_range_does(opened, tmp_path):
    window = opened(written(tmp_path / "book.xlsx", positive=["Horse"]))  # 11.2% to 33.0%
    for target, verdict in ("34%", 1), ("20%", 0), ("11%", -1):
        window.type("Settings", MISS_RATE, target)
        assert window["miss_rate_verdict"] == verdict


@pytest.mark.parametrize(
    ("alarms", "rate", "accuracy"),
    [(4200, "0.034%", "99.966%"), (3, "<0.001%", ">99.999%"), (0, "0.0%", "100.0%")],
)
def test_nothing_rounds_to_0_or_100_percent_that_is_not(opened, tmp_path, alarms, rate, accuracy):
    window = opened(TEMPLATES / "inspection-en.xlsx")
    window.paste(0, "B2", [[12_500_000 - alarms, alarms], [0, 900]])
    back = read_back(window, tmp_path / "saved.xlsx")
    assert f"were right ({accuracy})" in str(back) and re.search(
        f"False alarm rate +{rate} ", str(back)
    )
    assert f"0.0%\n{rate}\n{accuracy}" in window.text("Report")
    matrix, _, shares = office.printed(tmp_path / "saved.xlsx", tmp_path)[:3]
    assert re.search(f"Accuracy +{accuracy}", matrix) and re.search(
        f"OK +{accuracy} +{rate}", shares
    )


@pytest.mark.parametrize(
    ("old", "new", "items", "gap"),
    [
        (1500, 1471, 2000, "-1.5"),
        (1971, 2000, 2000, "+1.5"),
        (9000, 9002, 10**4, "+0.020"),
        (8, 7, 10**6, "-<0.001"),
    ],
)
def test_the_terminal_and_the_sheet_round_a_gap_alike(tmp_path, old, new, items, gap):
    tabs = {
        name: ConfusionMatrix(["a", "b"], [[n, items - n], [0, 0]])
        for name, n in (("Old", old), ("New", new))
    }
    models = Comparison("models", tabs)
    for page in office.printed(written(tmp_path / "book.xlsx", models), tmp_path)[0], str(models):
        assert re.search(f"(?m)^ *New .*% +{re.escape(gap)} \\(\\S+ to ", page)

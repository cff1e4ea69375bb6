"""Ranges of the means and of kappa, the two-way view, classes left out and targets, in numpy."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
import ranges
from helpers.books import ANIMALS, MODELS, written
from helpers.strategies import matrices
from hypothesis import given
from sklearn import metrics as sk
from statsmodels.stats.inter_rater import cohens_kappa

from confusion_sheet import Comparison, ConfusionMatrix, ConfusionSheetError, read_comparison

PUBLISHED = json.loads(
    (Path(__file__).parent / "data" / "published-intervals.json").read_text("utf-8")
)
PARTS = ConfusionMatrix(["OK", "Dent", "Crack"], [[400, 8, 4], [3, 40, 5], [2, 4, 30]])


def test_the_published_diagnostic_test():
    (case,) = (each for each in PUBLISHED if each["kind"] == "diagnostic")
    given = case["inputs"]
    counts = [[given["tp"], given["fn"]], [given["fp"], given["tn"]]]
    metrics = ConfusionMatrix(["ill", "well"], counts, positive=["ill"]).metrics
    for key, printed in case["printed"].items():
        assert [f"{value:.3f}" for value in (getattr(metrics, key), *metrics.ends(key))] == printed


def test_a_dent_called_a_crack_is_caught():
    m = PARTS.replace(positive=["Crack", "Dent"]).metrics
    assert (m.miss_rate, m.false_alarm_rate, m.ppv, m.npv) == (5 / 84, 12 / 412, 79 / 91, 400 / 405)
    assert (m.sensitivity, m.specificity) == (79 / 84, 400 / 412)
    assert np.isnan([PARTS.metrics.specificity, PARTS.metrics.npv_low]).all()
    assert "Missed: 5 of the 84 items that really are Dent or Crack" in str(
        PARTS.replace(positive=["Crack", "Dent"])
    )


@pytest.mark.filterwarnings("ignore")
@given(matrices(largest=10**5).filter(lambda matrix: matrix.counts[1:].any()))
def test_the_means_equal_those_of_scikit_learn_with_labels(matrix):
    m, (actual, predicted) = (
        matrix.replace(not_averaged=matrix.class_names[:1]).metrics,
        np.nonzero(matrix.counts),
    )
    labels = sorted({*actual, *predicted} - {0})
    items = {
        "y_true": actual,
        "y_pred": predicted,
        "sample_weight": matrix.counts[actual, predicted],
        "labels": labels,
    }
    macro, weighted = (
        sk.precision_recall_fscore_support(**items, average=each) for each in ("macro", "weighted")
    )
    assert (m.macro_precision, m.macro_recall, m.macro_f1) == pytest.approx(macro[:3])
    assert (m.weighted_precision, m.weighted_f1) == pytest.approx((weighted[0], weighted[2]))
    assert m.accuracy == matrix.metrics.accuracy


def test_the_range_of_kappa_is_that_of_statsmodels_on_the_padded_table():
    table = PARTS.counts + np.where(np.eye(3), 1.5 / 3, 1.5 / 6)
    found, items = cohens_kappa(table), table.sum()
    half = 1.959963984540054 * (found.var_kappa * items / (items - 1)) ** 0.5
    assert PARTS.metrics.ends("kappa") == pytest.approx((found.kappa - half, found.kappa + half))


@pytest.mark.parametrize("left_out", [[], ["OK"]])
def test_on_many_items_the_ranges_are_those_of_the_delta_method(left_out):
    matrix = ConfusionMatrix(PARTS.class_names, PARTS.counts * 100, not_averaged=left_out)
    low, high = ranges.delta(matrix.counts, matrix.metrics.averaged)
    for key, ends in zip(ranges.FIGURES, zip(low, high, strict=True), strict=True):
        assert np.diff(matrix.metrics.ends(key)) == pytest.approx(np.diff(ends), rel=0.01)
        assert matrix.metrics.ends(key) == pytest.approx(ends, abs=2e-4)


@pytest.mark.parametrize("leave_out", [0, 1])
def test_the_ranges_cover(leave_out):
    runs = [
        ranges.coverage(np.random.default_rng([seed, 9]), leave_out, 300, ranges.METHODS[:1])
        for seed in range(10)
    ]
    held = np.array([held[0] for held, shown in runs if shown > 200])
    assert (
        len(held) > 4 and held.min() > 0.9 and held.mean() > 0.95
    )  # 0.9 is 93% less two standard errors


@pytest.mark.parametrize(
    ("counts", "reason"),
    [
        ([[10, 4, 0], [5, 9, 0], [0, 0, 1]], "Under 30 items"),
        ([[20, 4, 0], [5, 9, 0], [0, 0, 0]], "while c has no items"),
    ],
)
def test_a_range_is_withheld_with_its_reason(counts, reason):
    matrix = ConfusionMatrix(["a", "b", "c"], counts, targets={"macro_f1": 0.1})
    assert np.isnan([matrix.metrics.ends(key) for key in ranges.FIGURES]).all() and reason in str(
        matrix
    )
    assert matrix.metrics.macro_f1_verdict == 0
    assert np.isnan(matrix.replace(not_averaged="c").metrics.macro_f1_low) == (matrix.total < 30)


@pytest.mark.parametrize(
    ("key", "target", "verdict"),
    [
        *[
            ("accuracy", 0.69, 1),
            ("accuracy", 0.70, 0),
            ("accuracy", 0.78, 0),
            ("accuracy", 0.79, -1),
        ],  # 69.5% to 78.6%
        *[("miss_rate", 0.34, 1), ("miss_rate", 0.2, 0), ("miss_rate", 0.11, -1)],  # 11.2% to 33.0%
    ],
)
def test_verdicts(key, target, verdict):
    metrics = ANIMALS.replace(positive="Horse", targets={key: target}).metrics
    assert getattr(metrics, f"{key}_verdict") == verdict and np.isnan(metrics.kappa_verdict)


def test_a_perfect_score_does_not_miss_a_perfect_target():
    verdicts = {
        ConfusionMatrix(["a", "b"], np.eye(2) * n, targets={"accuracy": 1}).metrics.accuracy_verdict
        for n in range(1, 99)
    }
    assert verdicts == {0}


@pytest.mark.parametrize(
    ("aims", "words"),
    [
        ({"positive": ["cat"]}, 'positive= names "cat"'),
        ({"not_averaged": "Fox"}, 'not_averaged= names "Fox"'),
        ({"targets": {"accuracy": 90}}, "from 0 to 1"),
        ({"targets": {"accuracy": float("nan")}}, "from 0 to 1"),
        ({"targets": {"f1": 0.9}}, "macro_f1"),
        ({"targets": {"ppv": 0.9}}, "needs a positive class"),
        ({"positive": ANIMALS.class_names}, "every class is positive"),
        ({"positive": "Dog", "targets": {"false_alarm_rate": 1}}, "For 1%"),
    ],
)
def test_bad_aims_are_refused(tmp_path, aims, words):
    with pytest.raises(ConfusionSheetError, match=words):
        written(tmp_path / "book.xlsx", **aims)


def test_a_workbook_of_models_keeps_its_targets(tmp_path):
    path = written(tmp_path / "book.xlsx", MODELS, targets={"accuracy": 0.5})
    assert read_comparison(path).tabs["New"].metrics.accuracy_verdict == 1


def test_the_flags_reach_the_workbook_and_follow_a_renaming(cli):
    flags = (
        "--positive Dent --positive Crack --not-averaged OK --target miss_rate=7% --target kappa=.6"
    )
    cli("from-counts", written(Path("in.xlsx"), PARTS), *flags.split(), "-o", "out.xlsx")
    printed = cli(
        "report", "out.xlsx", "--rename", "Dent=NG", "--rename", "Crack=NG", "--json"
    ).json
    assert (printed["positive"], printed["not_averaged"]) == (["NG"], ["OK"])
    assert printed["targets"] == {"kappa": 0.6, "miss_rate": 0.07}
    assert (printed["miss_rate"], printed["miss_rate_verdict"], printed["kappa_verdict"]) == (
        5 / 84,
        0,
        1,
    )
    assert cli("report", "out.xlsx", "--rename", "Crack=OK", "--json").json["not_averaged"] == [
        "OK"
    ]
    assert (
        "two values" in cli("report", "out.xlsx", "--target", "ppv=0.1", "--target", "ppv=0.2").err
    )


def test_marks_and_targets_add_up_unless_they_disagree(cli):
    dents = ConfusionMatrix(
        ["OK", "Dent"], [[90, 1], [1, 9]], positive=["Dent"], targets={"ppv": 0.5}
    )
    cracks = ConfusionMatrix(
        ["OK", "Crack"], [[90, 1], [8, 2]], positive=["Crack"], targets={"npv": 0.5}
    )
    both = (dents + cracks).replace(targets={"kappa": 0.1})
    assert (both.metrics.miss_rate, list(dict(both.options.targets))) == (
        9 / 20,
        ["kappa", "ppv", "npv"],
    )
    paths = (
        written(Path("a.xlsx"), dents),
        written(Path("b.xlsx"), PARTS, positive=["Crack"], targets={"ppv": 0.6}),
    )
    for more in [], ["--by-file"], ["--models", "A,B"]:
        refusal = cli("report", *paths, *more).err
        assert 'mark "Dent" differently' in refusal and "targets for ppv" in refusal
        assert cli("report", *paths, *more, "--positive", "Dent", "--target", "ppv=0.7").status == 0


def test_an_off_list_answer_is_pointed_out():
    matrix = ConfusionMatrix(["yes", "no", "Maybe"], [[30, 2, 1], [3, 25, 0], [0, 0, 0]])
    assert "Maybe is only ever an answer" in str(matrix) and "too few" not in str(matrix)
    assert "only ever" not in str(matrix.replace(not_averaged=["Maybe"]))


def test_workbooks_with_targets_can_still_be_compared_as_models(cli):
    paths = written(Path("a.xlsx"), targets={"accuracy": 0.5}), written(Path("b.xlsx"))
    result = cli("from-counts", *paths, "--models", "A,B", "-o", "out.xlsx")
    assert result.status == 0 and read_comparison("out.xlsx").options.targets == (
        ("accuracy", 0.5),
    )


def test_a_class_keeps_its_mark_when_another_is_merged_into_it(cli):
    path = written(Path("in.xlsx"), PARTS, positive=["Dent"], targets={"miss_rate": 0.05})
    printed = cli("report", path, "--rename", "Crack=Dent", "--json").json
    assert (printed["positive"], printed["miss_rate"]) == (["Dent"], 5 / 84)
    merged = path, "--rename", "Crack=NG", "--rename", "Dent=NG"
    assert "--positive" in cli("report", *merged).err
    assert cli("report", *merged, "--positive", "NG", "--json").json["miss_rate"] == 5 / 84


def test_the_terminal_has_each_two_way_figure_under_its_own_heading():
    parts = PARTS.replace(positive=["Dent"])
    shown = dict(re.findall(r"(?m)^(\w[\w ]*?)  +([\d.]+%)", str(parts)))
    expected = {"Miss rate": "16.7%", "False alarm rate": "2.7%", "Sensitivity": "83.3%"}
    expected |= {"Specificity": "97.3%", "PPV": "76.9%", "NPV": "98.2%"}
    assert {name: shown[name] for name in expected} == expected

    compared = str(Comparison("groups", {"one": parts, "two": parts}))
    shown = dict(re.findall(r"(?m)^(\w[\w ]*?)  .*\none +\d+ of \d+ +(\S+)", compared))
    assert (shown["Miss rate"], shown["False alarm rate"]) == ("16.7%", "2.7%")


def test_a_target_keeps_its_decimals():
    assert "at most 0.25%. It is" in str(
        PARTS.replace(positive="Dent", targets={"miss_rate": 0.0025})
    )

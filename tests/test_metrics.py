"""The figures against numpy, scikit-learn, statsmodels and printed ones, and where undefined."""

import json
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

import numpy as np
import pytest
from helpers import reference
from helpers.books import ANIMALS
from helpers.strategies import matrices
from hypothesis import given
from sklearn import metrics as sk
from statsmodels.stats.proportion import proportion_confint

from confusion_sheet import ConfusionMatrix
from confusion_sheet.figures import table as figures

PUBLISHED = json.loads(
    (Path(__file__).parent / "data" / "published.json").read_text(encoding="utf-8")
)


def of(counts):
    return ConfusionMatrix(range(len(counts)), counts).metrics


@given(matrices(largest=10**5))
def test_equals_the_numpy_reference(matrix):
    for key, expected in reference.figures(matrix.counts).items():
        assert getattr(matrix.metrics, key) == pytest.approx(expected, abs=1e-7, nan_ok=True), key


@pytest.mark.filterwarnings("ignore")
@given(matrices(largest=10**5).filter(lambda matrix: matrix.total))
def test_equals_scikit_learn(matrix):
    m, (actual, predicted) = matrix.metrics, np.nonzero(matrix.counts)
    items = {
        "y_true": actual,
        "y_pred": predicted,
        "sample_weight": matrix.counts[actual, predicted],
    }
    precision, recall, f1, _ = sk.precision_recall_fscore_support(**items)
    expected = {
        "accuracy": sk.accuracy_score(**items),
        "macro_recall": sk.recall_score(**items, average="macro"),
        "macro_precision": sk.precision_score(**items, average="macro"),
        "macro_f1": sk.f1_score(**items, average="macro"),
        "weighted_precision": sk.precision_score(**items, average="weighted"),
        "weighted_f1": sk.f1_score(**items, average="weighted"),
        "matthews": sk.matthews_corrcoef(**items),
    }
    scale = {"sample_weight": items["sample_weight"], "labels": range(len(matrix.class_names))}
    for key, weights in (
        ("kappa", None),
        ("kappa_linear", "linear"),
        ("kappa_quadratic", "quadratic"),
    ):
        expected[key] = sk.cohen_kappa_score(actual, predicted, weights=weights, **scale)
    assert {key: getattr(m, key) for key in expected} == pytest.approx(
        expected, abs=1e-9, nan_ok=True
    )
    for ours, theirs in (m.class_recall, recall), (m.class_precision, precision), (m.class_f1, f1):
        assert ours[m.in_use] == pytest.approx(theirs)
        assert np.isnan(ours[~m.in_use]).all()


@given(matrices().filter(lambda matrix: matrix.total))
def test_intervals_equal_statsmodels(matrix):
    m = matrix.metrics
    assert (m.accuracy_low, m.accuracy_high) == pytest.approx(
        proportion_confint(m.correct, m.total, method="wilson")
    )
    for key, items in (
        ("class_recall", matrix.counts.sum(1)),
        ("class_precision", matrix.counts.sum(0)),
    ):
        some = items > 0
        ends = proportion_confint(m.class_correct[some], items[some], method="wilson")
        for ours, theirs in zip(
            (getattr(m, f"{key}_low"), getattr(m, f"{key}_high")), ends, strict=True
        ):
            assert ours[some] == pytest.approx(theirs)
            assert np.isnan(ours[~some]).all()


@pytest.mark.parametrize("case", PUBLISHED, ids=lambda case: case["name"])
def test_equals_published_figures(case):
    counts = np.array(case["counts"])
    m = of(counts.T if case["rows"] == "predicted" else counts)
    for key, printed in case["printed"].items():
        for value, text in zip(np.ravel(getattr(m, key)), np.ravel(printed), strict=True):
            figure, scale = Decimal(text.removesuffix("%")), 100 if text.endswith("%") else 1
            assert Decimal(str(value * scale)).quantize(figure, ROUND_HALF_UP) == figure, key


@given(matrices(largest=3))
def test_top_confusions_are_largest_first_and_then_in_reading_order(matrix):
    names = matrix.class_names
    cells = [(names[i], names[j], n) for (i, j), n in np.ndenumerate(matrix.counts) if n and i != j]
    assert matrix.metrics.top_confusions == sorted(cells, key=lambda cell: -cell[2])[:10]


def test_no_items_leaves_every_rate_undefined():
    m = of([[0, 0], [0, 0]])
    assert np.isnan(
        [
            getattr(m, key)
            for key in (
                *[each.key for each in figures.HEADLINE],
                *[each.key for each in figures.FURTHER],
                *[each.key for each in figures.ORDERED],
                "accuracy_low",
            )
        ]
    ).all()


def test_a_class_never_predicted_counts_as_zero_and_an_unused_one_does_not_count():
    m = of([[4, 0, 0], [4, 0, 0], [0, 0, 0]])
    assert (m.macro_precision, m.macro_recall, m.matthews, m.kappa) == (0.25, 0.5, 0, 0)


def test_zero_denominators():
    assert np.isnan(of([[5, 0], [0, 0]]).kappa)
    assert of([[0, 3], [2, 0]]).macro_f1_of_means == 0


def test_huge_counts_do_not_overflow():
    small, huge = ANIMALS.metrics, of(ANIMALS.counts * 10**12)
    for key in (
        *[each.key for each in figures.HEADLINE],
        *[each.key for each in figures.FURTHER],
        *[each.key for each in figures.ORDERED],
    ):
        assert getattr(huge, key) == pytest.approx(getattr(small, key))


def test_metrics_cannot_be_changed():
    with pytest.raises(AttributeError):
        ANIMALS.metrics.accuracy = 1
    with pytest.raises(ValueError, match="read-only"):
        ANIMALS.metrics.class_recall[0] = 1

"""ConfusionMatrix: what it accepts, and counting labels in memory."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from helpers.books import ANIMALS, AWKWARD
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix

from confusion_sheet import ConfusionMatrix, ConfusionSheetError

CONTAINERS = [
    list,
    iter,
    np.array,
    pd.Series,
    pl.Series,
    lambda labels: pd.Series(labels, dtype="category"),
]


@pytest.mark.parametrize(
    ("names", "counts", "words"),
    [
        (["a"], None, "at least 2"),
        ("ab", None, "must be a list"),
        (["a", " "], None, "class 2 is blank"),
        (["a", "b", "a "], None, "class 1 and class 3"),
        (["が", "か\u3099"], None, "repeated"),
        (["a b", "a\u3000b"], None, "repeated"),
        (["a", "b\x00"], None, "U\\+0000"),
        (["a", "\ufffe"], None, "U\\+FFFE"),
        (["a", "\ud800"], None, "U\\+D800"),
        (["a", "b" * 256], None, "limit is 255"),
        (range(16_001), None, "limit is 16,000"),
        (["a", "b"], [[1, 2]], "2 rows of 2"),
        (["a", "b"], [[1, 2], [3]], "2 rows of 2"),
        *(
            (["a", "b"], [[1, bad], [3, 4]], 'actual "a", predicted "b"')
            for bad in (-1, 0.5, np.nan, np.inf, "2", True)
        ),
        (["a", "b"], [[10**15 - 1, 1], [0, 0]], "10\\^15"),
        (["a", "b"], [[10**400, 1], [0, 0]], "10\\^15"),
        (["a", "b"], pd.DataFrame([[1, 2], [3, 4]], ["b", "a"], ["b", "a"]), "labels differ"),
    ],
)
def test_bad_input_is_refused(names, counts, words):
    with pytest.raises(ConfusionSheetError, match=words):
        ConfusionMatrix(names, counts)


def test_awkward_names_stay_distinct():
    assert list(ConfusionMatrix(AWKWARD).class_names) == AWKWARD


def test_cannot_be_changed():
    with pytest.raises(AttributeError):
        ANIMALS.class_names = ("x", "y", "z")
    with pytest.raises(ValueError, match="read-only"):
        ANIMALS.counts[0, 0] = 1


@pytest.mark.filterwarnings("ignore")
@given(
    st.data(),
    st.sampled_from([[-3, 2, 10, 10**6], [0, 1, 5], ["cat", "Na", "ネコ"]]),
    st.sampled_from(CONTAINERS),
)
def test_from_predictions_equals_scikit_learn(data, labels, container):
    pairs = data.draw(st.lists(st.tuples(*[st.sampled_from(labels)] * 2), min_size=1, max_size=30))
    actual, predicted = map(list, zip(*pairs, (labels[0], labels[1]), strict=True))
    matrix = ConfusionMatrix.from_predictions(container(actual), container(predicted))
    used = [label for label in labels if label in actual + predicted]
    assert matrix.class_names == tuple(map(str, used))
    assert matrix.counts.tolist() == confusion_matrix(actual, predicted, labels=used).tolist()


def test_floats_meet_integers_and_text():
    matrix = ConfusionMatrix.from_predictions(
        np.array([4.0, 10.0, 4.0], np.float32), ["4", 10, " 4.0"]
    )
    assert matrix == ConfusionMatrix(["4", "10"], [[2, 0], [0, 1]])


def test_false_and_true_meet_0_and_1():
    matrix = ConfusionMatrix.from_predictions([0, 1, 1], np.array([0.2, 0.9, 0.4]) > 0.5)
    assert matrix == ConfusionMatrix(["0", "1"], [[1, 0], [1, 1]])


def test_case_is_merged_or_kept_on_request():
    actual, predicted = ["cat", "cat", "dog"], ["Cat", "cat", "dog"]
    assert ConfusionMatrix.from_predictions(actual, predicted, case="merge").class_names == (
        "cat",
        "dog",
    )
    assert ConfusionMatrix.from_predictions(actual, predicted, case="keep").class_names == (
        "Cat",
        "cat",
        "dog",
    )


@pytest.mark.parametrize(
    ("actual", "predicted", "options", "words"),
    [
        (["a", "b"], ["a"], {}, "2 actual labels but 1 predicted"),
        (["a", None], ["a", "b"], {}, "index 1 is blank"),
        (pd.Series(["a", None]), ["a", "b"], {}, "index 1 is blank"),
        (pl.Series(["a", None]), ["a", "b"], {}, "index 1 is blank"),
        ([0, 1], np.eye(2), {}, "flat sequence"),
        ([0, 1, 0, 1], [0.1, 0.8, 0.3, 0.7], {}, "scores"),
        (["a", "A"], ["a", "b"], {}, "letter case"),
        (["a", "b"], ["a", "c"], {"classes": ["a", "b"]}, '"c"'),
        (["low", "high"], ["low", "high"], {"ordered": True}, "classes="),
        (["cat", "dog"] * 10, [0, 1] * 10, {}, "share no label"),
        ([], [], {}, "at least 2"),
    ],
)
def test_doubtful_labels_are_refused(actual, predicted, options, words):
    with pytest.raises(ConfusionSheetError, match=words):
        ConfusionMatrix.from_predictions(actual, predicted, **options)

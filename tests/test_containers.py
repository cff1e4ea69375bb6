"""Whatever a program holds its labels and counts in is read rightly or refused."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from confusion_sheet import ConfusionMatrix, ConfusionSheetError

MATRIX = ConfusionMatrix(["0", "1"], [[1, 1], [0, 1]])
PETS = ConfusionMatrix(["Cat", "Dog"], [[8, 2], [1, 5]])


class Tensor:
    """Offers no more than torch does: numpy can read it, and its items are tensors too."""

    def __init__(self, values):
        self.values = np.array(values)

    def __array__(self, dtype=None, copy=None):
        return self.values

    def __iter__(self):
        return map(Tensor, self.values)


@pytest.mark.parametrize(
    "hold",
    [
        Tensor,
        lambda labels: list(Tensor(labels)),
        lambda labels: np.array(labels)[:, None],
        lambda labels: np.matrix(labels).T,
        lambda labels: [[label] for label in labels],
        lambda labels: np.array(labels, "S1"),
        lambda labels: dict(enumerate(labels)).values(),
        np.ma.array,
        pd.DataFrame,
        pl.DataFrame,
        pd.Index,
        pd.Categorical,
    ],
)
@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_labels(hold):
    assert ConfusionMatrix.from_predictions(hold([0, 0, 1]), hold([0, 1, 1])) == MATRIX


def test_float32_meets_float64():
    for labels in (
        np.float32([0.1, 0.7]),
        pd.Series([0.1, 0.7], dtype="float32"),
        list(np.float32([0.1, 0.7])),
    ):
        assert ConfusionMatrix.from_predictions(labels, [0.1, 0.7]).class_names == ("0.1", "0.7")


@pytest.mark.parametrize(
    ("predicted", "options", "words"),
    [
        ([0, pd.NA, 1], {}, "index 1 is blank"),
        (pd.array([0, pd.NA, 1]), {}, "index 1 is blank"),
        (np.ma.array([0, 1, 1], mask=[0, 1, 0]), {}, "index 1 is blank"),
        ({0: 1, 1: 1, 2: 1}, {}, "not a dict"),
        ({0, 1, 2}, {}, "not a set"),
        (b"011", {}, "not a bytes"),
        (Tensor(np.eye(3)), {}, "argmax"),
        ([0.25, 0.25, 0.75], {}, "argmax"),
        ([(0, 1), (0,), (1,)], {}, "lists"),
        ([0, -100, 1], {}, r'rename=\{"-100": "unanswered"\}'),
        (["00", "1", "1"], {}, "spelt two ways"),
        ([0, 1, 1], {"classes": {0: "Cat", 1: "Dog"}}, "not a dict"),
        ([0, 1, 1], {"classes": {0, 1}}, "not a set"),
    ],
)
def test_doubtful_labels(predicted, options, words):
    with pytest.raises(ConfusionSheetError, match=words) as caught:
        ConfusionMatrix.from_predictions([0, 0, 1], predicted, **options)
    assert "--" not in str(caught.value)


def test_arrow_nulls_are_missing():
    for labels in (
        pa.array(["a", None]),
        pa.chunked_array([[1], [None]]),
        list(pa.array(["a", None])),
    ):
        with pytest.raises(ConfusionSheetError, match="index 1 is blank"):
            ConfusionMatrix.from_predictions(labels, ["a", "b"])


def test_labels_are_renamed_and_ignored():
    matrix = ConfusionMatrix.from_predictions(
        [0, 0, 1, -100], [0, None, 1, 0], ignore=[-100], rename={None: 1}
    )
    assert (matrix, matrix.origin.ignored) == (MATRIX, 1)


@pytest.mark.parametrize(
    ("names", "counts"),
    [
        ({"a", "b"}, np.eye(2)),
        ({0: "a", 1: "b"}, np.eye(2)),
        (b"ab", np.eye(2)),
        (pd.DataFrame(np.eye(2), columns=["a", "b"]), None),
        ([[8, 2], [1, 5]], None),
        (["a", "b"], pd.DataFrame(np.eye(2), ["x", "y"], ["y", "x"])),
        ([1, 0], pd.DataFrame(np.eye(2), [0, 1], [0, 1])),
        (["a", "b"], pd.DataFrame(np.eye(2), pd.Index(["a", "b"], name="y_pred"), ["a", "b"])),
        (["a", "b"], pl.DataFrame({"b": [1, 2], "a": [3, 4]})),
        (["a", "b"], np.ma.array(np.eye(2), mask=np.eye(2))),
    ],
)
def test_names_and_counts_that_could_be_misread(names, counts):
    with pytest.raises(ConfusionSheetError):
        ConfusionMatrix(names, counts)


def test_counts_without_labels_go_by_position():
    for hold in Tensor, pd.DataFrame, pl.DataFrame:
        assert ConfusionMatrix(["Cat", "Dog"], hold(PETS.counts)) == PETS


def test_a_frame_says_which_way_round_or_is_asked():
    frame = pd.DataFrame(PETS.counts, PETS.class_names, PETS.class_names)[["Dog", "Cat"]]
    with pytest.raises(ConfusionSheetError, match='rows="predicted"'):
        ConfusionMatrix.from_frame(frame)
    assert ConfusionMatrix.from_frame(frame, rows="actual") == PETS
    assert ConfusionMatrix.from_frame(frame.rename_axis(columns="y_true")) == PETS.transposed()


def test_a_crosstab_may_lack_a_column_but_not_gain_one():
    frame = pd.crosstab(
        pd.Series(list("aabbc"), name="actual"), pd.Series(list("abbba"), name="predicted")
    )
    assert ConfusionMatrix.from_frame(frame).counts.tolist() == [[1, 1, 0], [0, 2, 0], [1, 0, 0]]
    with pytest.raises(ConfusionSheetError, match="Year"):
        ConfusionMatrix.from_frame(frame.assign(Year=2024))


def test_matrices_add_by_name():
    other = ConfusionMatrix(["Fox", "Cat"], [[3, 4], [0, 1]])
    assert PETS + other == ConfusionMatrix(["Cat", "Dog", "Fox"], [[9, 2, 0], [1, 5, 0], [4, 0, 3]])
    with pytest.raises(ConfusionSheetError, match='"cat"'):
        PETS + ConfusionMatrix(["cat", "Dog"], PETS.counts)

"""Weighted kappas need the whole scale, in its order."""

from pathlib import Path

import pandas as pd
import pytest
from helpers.books import written
from sklearn.metrics import cohen_kappa_score

from confusion_sheet import Comparison, ConfusionMatrix, ConfusionSheetError, read_counts

SCALE = ["Low", "Medium", "High"]
ACTUAL = ["Low"] * 37 + ["Medium"] * 38 + ["High"] * 39
PREDICTED = (
    ["Low"] * 28
    + ["Medium"] * 9
    + ["High"] * 7
    + ["Low"] * 6
    + ["Medium"] * 33
    + ["High"] * 30
    + ["Low"]
)
CROSSED = pd.crosstab(pd.Series(ACTUAL, name="actual"), pd.Series(PREDICTED, name="predicted"))
KAPPA = cohen_kappa_score(ACTUAL, PREDICTED, labels=SCALE, weights="quadratic")


def test_a_crosstab_is_asked_for_its_order_and_classes_give_it(cli):
    CROSSED.to_csv("in.csv")
    cli("from-counts", "in.csv", "-o", "plain.xlsx")
    for path in "in.csv", "plain.xlsx":
        for command in ["report"], ["from-counts", "-o", "out.xlsx"], ["report", "--by-file"]:
            assert "alphabetical" in cli(*command, path, "--ordered").err
        found = cli("report", path, "--ordered", "--classes", ",".join(SCALE), "--json").json
        assert (found["class_names"], found["kappa_quadratic"]) == (SCALE, pytest.approx(KAPPA))
    assert '"High"' in cli("report", "in.csv", "--classes", "Low,Medium").err


def test_the_library_asks_too(tmp_path):
    for call in (
        lambda: ConfusionMatrix.from_frame(CROSSED, ordered=True),
        lambda: written(
            tmp_path / "a.xlsx", ConfusionMatrix.from_predictions(ACTUAL, PREDICTED), ordered=True
        ),
        lambda: ConfusionMatrix.from_predictions([1, 2, 4], [1, 4, 4], ordered=True),
        lambda: Comparison.from_predictions([1, 2, 4], {"a": [1, 4, 4]}, ordered=True),
    ):
        with pytest.raises(ConfusionSheetError, match="classes="):
            call()
    assert ConfusionMatrix.from_frame(
        CROSSED, classes=SCALE
    ).metrics.kappa_quadratic == pytest.approx(KAPPA)


@pytest.mark.parametrize(
    ("names", "is_asked"),
    [
        *(
            (names, False)
            for names in (
                "1,2,3",
                "3,2,1",
                "0,0.5,1",
                "A,B,C",
                "S,A,B",
                "G8,G9,G10",
                "Low,Mid,High",
            )
        ),
        *(
            (names, True)
            for names in ("1,2,4", "1,10,11,2", "G1,G2,G4", "H,L,M", "A,B,S", "中,低,高")
        ),
    ],
)
def test_only_a_doubtful_scale_is_asked_about(cli, save, names, is_asked):
    rows = [f"{name}{',7' * len(names.split(','))}\n" for name in names.split(",")]
    save(f"actual,{names}\n" + "".join(rows))
    assert cli("report", "in.csv", "--ordered").status == is_asked


def test_an_order_that_was_vouched_for_stays(cli, save):
    save("actual,predicted\n1,1\n2,4\n4,4\n")
    cli("from-predictions", "in.csv", "--ordered", "--classes", "1,2,4", "-o", "a.xlsx")
    assert cli("from-counts", "a.xlsx", "--ordered", "-o", "b.xlsx").status == 0
    assert read_counts(Path("b.xlsx"), classes=[1, 2, 3, 4]).metrics.kappa_linear == pytest.approx(
        cohen_kappa_score([1, 2, 4], [1, 4, 4], labels=[1, 2, 3, 4], weights="linear")
    )

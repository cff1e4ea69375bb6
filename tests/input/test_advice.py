"""Following the first advice of a question gives the right number."""

import re
import shlex

import pytest
from helpers.books import ANIMALS, written

from confusion_sheet import Comparison, ConfusionMatrix, read_counts, read_predictions

FLAG = r'--[a-z-]+(?:[ =](?:"[^"]*"|unanswered|merge|actual|-\d+))?'


def followed(cli, *arguments):
    """The figures, once the first flags that each refusal offers have been added."""
    for _ in range(3):
        result = cli("report", *arguments, "--json")
        if result.status == 0:
            return result.json
        arguments += tuple(shlex.split(re.search(rf"{FLAG}(?: {FLAG})*", result.err)[0]))
    raise AssertionError(result.err)


ITEMS = "actual,predicted\n" + "OK,OK\nNG,NG\n" * 100
MISSING = ["NA", "nan", "#N/A", "null", "-100", "-999", "?", "None", ""]


@pytest.mark.parametrize("mark", MISSING)
def test_answers_that_are_missing_count_as_misses(cli, save, mark):
    found = followed(
        cli, save(ITEMS + f"NG,{mark}\n" * 30), "--predicted", "predicted", "--positive", "NG"
    )
    assert (found["total"], found["miss_rate"]) == (230, 30 / 130)
    assert found["macro_recall"] == pytest.approx((1 + 100 / 130) / 2)


@pytest.mark.parametrize("more", ["NA,OK\n", "NA,NA\n", "NA,OK\nNA,NA\n"])
@pytest.mark.parametrize("unanswered", [0, 30])
def test_items_without_an_actual_class_are_neither_right_nor_wrong(cli, save, more, unanswered):
    path = save(ITEMS + "NG,NA\n" * unanswered + more * 7)
    found = followed(cli, path, "--predicted", "predicted", "--positive", "NG")
    assert (found["total"], found["miss_rate"]) == (
        200 + unanswered,
        unanswered / (100 + unanswered),
    )


@pytest.mark.parametrize(
    "table",
    [
        "actual,OK,NG,NA\nOK,120,0,0\nNG,0,100,30\n",
        "actual,OK,NG,NA\nOK,120,0,0\nNG,0,100,30\nNA,4,0,9\n",
        "predicted,OK,NG\nOK,120,0\nNG,0,100\nNA,0,30\n",
        "predicted,OK,NG,NA\nOK,120,0,4\nNG,0,100,0\nNA,0,30,9\n",
        "actual,OK,NG,no reply\nOK,120,0,0\nNG,0,100,30\n",
        "actual,OK,NG\nOK,120,0\nNG,30,100\nNA,5,6\n",
        "actual,OK,NG,Year\nOK,120,0,2026\nNG,30,100,2026\n",
    ],
)
def test_a_matrix_keeps_its_unanswered_items_and_no_others(cli, save, table):
    found = followed(cli, save(table), "--positive", "NG")
    assert (found["total"], found["miss_rate"]) == (250, 30 / 130)


def test_an_answer_outside_the_classes_is_not_to_be_ignored(cli, save):
    assert "--ignore" not in cli("report", save(ITEMS + "NG,maybe\n"), "--classes", "OK,NG").err


@pytest.mark.parametrize("classes", [None, [0, 1], [False, True]])
def test_truth_values_are_matched_once_over_all_models(save, classes):
    path = save("actual,old,new\n" + "True,1,TRUE\nFalse,0,false\n" * 50)
    actual = [True, False] * 50
    for found in (
        read_predictions(path, predicted=["old", "new"], classes=classes),
        Comparison.from_predictions(actual, {"old": [1, 0] * 50, "new": actual}, classes=classes),
    ):
        assert (found.tab_accuracy, found.tab_verdict[1]) == ((1, 1), 0)
        assert found.class_names == tuple(map(str, classes or [0, 1]))


def test_truth_values_are_matched_over_all_files_and_beside_unanswered_items(cli, save):
    paths = (
        save("actual,predicted\nFalse,False\nTrue,False\nTrue,\n", "a.csv"),
        save("actual,predicted\n0,0\n1,1\n"),
    )
    matrix = read_predictions(*paths, rename={"": "none"})
    assert matrix == ConfusionMatrix(["0", "1", "none"], [[2, 0, 0], [1, 1, 1], [0, 0, 0]])
    tables = (
        save("actual,False,True\nFalse,5,1\nTrue,2,7\n", "b.csv"),
        save("actual,0,1\n0,3,0\n1,0,4\n", "c.csv"),
    )
    assert followed(cli, *tables)["counts"] == [[8, 1], [2, 11]]


def test_an_unknown_keyword_reaches_no_constructor(save, tmp_path):
    path = save(ITEMS)
    for call in (
        lambda: read_predictions(path, class_names=["OK", "NG"]),
        lambda: read_counts(path, class_names=["OK", "NG"]),
        lambda: written(tmp_path / "a.xlsx", ANIMALS, class_names=["a", "b", "c"]),
        lambda: ConfusionMatrix.from_predictions([0, 1], [0, 1], log=[]),
        lambda: Comparison.from_predictions([0, 1], [0, 1], by=[1, 2], options=None),
    ):
        with pytest.raises(TypeError, match="unexpected keyword"):
            call()

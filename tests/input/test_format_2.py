"""Filled workbooks of format 2, which are never regenerated. Their counts are made up."""

import shutil
from pathlib import Path

import pytest
from helpers.books import ANIMALS, MODELS, NEWER, POORER, edited

from confusion_sheet import Comparison, ConfusionMatrix, read_comparison, read_counts

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture(params=["as it is", "rewritten"])
def frozen(request, cli):
    def path(name):
        if request.param == "as it is":
            return DATA / name
        assert cli("from-counts", DATA / name, "-o", name).status == 0
        return name

    return path


def test_plain(frozen):
    matrix = read_counts(frozen("format-2.xlsx"))
    options, origin = matrix.options, matrix.origin
    assert matrix == ConfusionMatrix(
        ["ネコ", "=1+1", "01"], [[140, 20, 40], [10, 80, 0], [5, 5, 40]], ordered=True
    )
    assert (options.lang, options.formulas, options.title) == ("ja", "plain", "検査 & 確認")
    assert (options.positive, options.not_averaged) == (("01",), ("=1+1",))
    assert dict(options.targets) == {"kappa": 0.6, "miss_rate": 0.05}
    assert (
        origin.sources[0],
        origin.ignored,
    ) == (("items.csv", 1, ""), 1)
    assert sum(":" not in each for each in origin.fingerprints) == 2


def test_log(frozen):
    matrix = read_counts(frozen("format-2-log.xlsx"))
    assert matrix.log == (
        ("Cat", "Dog", "p1", "blurred"),
        ("Dog", "Dog", "", ""),
        ("Cat", "", "p3", ""),
    )
    assert (matrix.counts.tolist(), matrix.options.log_rows) == ([[0, 1], [0, 1]], 5)


def test_groups_with_a_tab_added_in_libreoffice(frozen):
    expected = Comparison("groups", {"2027/01": ANIMALS, "": NEWER, "Ann's 週": POORER})
    assert read_comparison(frozen("format-2-groups.xlsx")) == expected


def test_models(frozen):
    models = read_comparison(frozen("format-2-models.xlsx"))
    assert (models, models.options.positive) == (MODELS, ("Horse",))


def test_marks_and_targets_that_could_not_be_missed_still_open(tmp_path):
    path, notes = edited(Path(shutil.copy(DATA / "format-2.xlsx", tmp_path)), {"B11": 1}, 4), []
    assert (
        dict(read_counts(path, notify=notes.append).options.targets) == {"kappa": 0.6}
        and "1%" in notes[0]
    )
    matrix = read_counts(edited(path, {"B20": "yes", "B21": "yes"}, 4), notify=notes.append)
    assert (matrix.total, matrix.options.positive) == (340, ()) and "Every class" in notes[2]

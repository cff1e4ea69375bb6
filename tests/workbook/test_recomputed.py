"""The saved file, recomputed by `formulas`, against numpy."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import reference
from helpers.books import (
    ANIMALS,
    AWKWARD,
    GROUPS,
    by_name,
    differences,
    edited,
    paired_models,
    patched,
    random_matrix,
    same,
    written,
)
from helpers.engine import recompute
from helpers.strategies import matrices
from hypothesis import Phase, given, settings
from openpyxl import load_workbook

from confusion_sheet import ConfusionMatrix, read_predictions
from confusion_sheet.book.feeds.typed import VOUCH_ROW
from confusion_sheet.figures import table as figures

ON_FIRST_SHEET = (
    "total",
    "class_correct",
    "class_recall",
    "class_precision",
    "class_f1",
    *[each.key for each in figures.HEADLINE],
)


def wrong_figures(path, matrix, whole=False, keys=ON_FIRST_SHEET):
    named = by_name(path, recompute(path, whole=whole))
    expected = reference.figures(matrix.counts)
    pairs = {key: (np.array(named[key], object), expected[key]) for key in keys}
    return [key for key, pair in pairs.items() if not all(map(same, *map(np.ravel, pair)))]


# At 27 the counts pass column Z. LibreOffice recalculates larger ones, and the odd cases.
@pytest.mark.parametrize("size", [2, 27])
def test_default_style_equals_numpy(tmp_path, size):
    matrix = random_matrix(size, seed=size)
    assert wrong_figures(written(tmp_path / "book.xlsx", matrix), matrix) == []


@pytest.mark.parametrize(
    ("matrix", "options"),
    [
        (ANIMALS, {"ordered": True}),
        # `formulas` cannot load a sheet whose name has an apostrophe.
        (
            GROUPS.replace(tabs=dict(zip("abc", GROUPS.tabs.values(), strict=True))),
            {
                "positive": ["Dog", "Horse"],
                "not_averaged": ["Cat"],
                "targets": {"ppv": 0.5, "kappa": 0.9},
            },
        ),
        (paired_models(classes=3), {"positive": [2], "targets": {"macro_f1": 0.7}}),
        (ANIMALS, {"formulas": "article-r1c1", "lang": "ja", "spare": 1}),
        (ConfusionMatrix(["a", "b"]), {}),
        (ConfusionMatrix(AWKWARD[:3], np.ones((3, 3))), {}),
    ],
    ids=[
        "animals",
        "groups",
        "models",
        "r1c1",
        "empty",
        "ties",
    ],
)
def test_every_formula_gives_its_stored_result(tmp_path, matrix, options):
    path = written(tmp_path / "book.xlsx", matrix, **options)
    assert differences(path, recompute(path)) == {}


def test_the_ranges_equal_numpy(tmp_path):
    keys = list(reference.figures(ANIMALS.counts))
    assert "kappa_low" in keys
    assert wrong_figures(written(tmp_path / "book.xlsx"), ANIMALS, whole=True, keys=keys) == []


def test_plain_style_needs_no_helper(tmp_path):
    path = written(tmp_path / "book.xlsx", formulas="plain")
    assert differences(path, recompute(path, resolve=False)) == {}


@settings(max_examples=3, phases=[Phase.generate])  # shrinking a failure would take an hour
@given(matrices(most=5))
def test_counts_typed_into_a_template_give_numpy_figures(tmp_path_factory, matrix):
    path = written(
        tmp_path_factory.mktemp("book") / "book.xlsx", ConfusionMatrix(matrix.class_names)
    )
    cells = {f"{'BCDEF'[j]}{i + 2}": int(n) for (i, j), n in np.ndenumerate(matrix.counts) if n}
    vouched = {f"B{len(matrix.class_names) + VOUCH_ROW}": "yes"}  # random rows may look sorted
    edited(path, cells | vouched)
    assert wrong_figures(path, matrix) == []


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("ROW()-2,ROW()-2", "ROW()-2,ROW()-1"),
        ("COLUMN()-3", "COLUMN()-4"),
        ("COLUMN()-2))))", "COLUMN()-3))))"),
    ],
)
def test_a_wrong_offset_is_caught(tmp_path, right, wrong):
    path = patched(written(tmp_path / "book.xlsx"), "xl/worksheets/sheet1.xml", right, wrong)
    assert wrong_figures(path, ANIMALS)


def test_r1c1_style_has_the_article_formulas_as_printed(tmp_path):
    sheet = load_workbook(written(tmp_path / "book.xlsx", formulas="article-r1c1")).active
    column = "SUBSTITUTE(ADDRESS(COLUMN(),ROW(),4),COLUMN(),)"
    assert "OFFSET($B$2,ROW()-2,ROW()-2,1,1)" in sheet["E2"].value
    assert 'INDIRECT("RC[-1]",FALSE)/SUM($B2:INDIRECT("RC[-2]",FALSE))' in sheet["F2"].value
    assert (
        f'INDIRECT("RC[-2]",FALSE)/SUM(INDIRECT({column}&"2"):INDIRECT({column}&COLUMN()-3))'
        in sheet["G2"].value
    )


def test_text_among_the_counts_withholds_the_figures(tmp_path):
    path = edited(written(tmp_path / "book.xlsx"), {"C3": "12"})
    named = by_name(path, recompute(path, whole=False))
    assert (named["input_problems"], named["accuracy"]) == (1, "Fix first")


def test_a_log_is_tallied(tmp_path):
    rows = [("A*", "AB"), ("AB", "AB"), ("<=50K", ""), ("a", "A"), ("01", "1"), ("A*", "A*")]
    names = ["A*", "AB", "<=50K", "a", "A", "01", "1"]
    path = written(tmp_path / "book.xlsx", ConfusionMatrix(names), log=7)
    edited(
        path,
        {
            f"{c}{r}": name
            for r, row in enumerate(rows, 4)
            for c, name in zip("CD", row, strict=True)
        },
        1,
    )
    assert wrong_figures(path, ConfusionMatrix.from_log(names, rows), whole=True) == []


def test_a_list_finds_its_classes_and_is_tallied(tmp_path, save):
    source = save("actual,old,new\nA*,A*,AB\nAB,AB,AB\nAB,A*,AB\nA*,A*,A*\n")
    models = read_predictions(source, predicted=["old", "new"], log=5)
    finding = models.replace(options=replace(models.options, log_classes=2))
    path = written(tmp_path / "book.xlsx", finding)
    assert wrong_figures(path, ConfusionMatrix(["A*", "AB"], [[2, 0], [1, 1]]), whole=True) == []

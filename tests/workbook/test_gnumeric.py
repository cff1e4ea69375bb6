"""A third engine, stricter than the others about arrays and blank cells."""

import subprocess

import pytest
from helpers import office
from helpers.books import ANIMALS, AWKWARD, MODELS, differences, random_matrix, stored, written

from confusion_sheet import ConfusionMatrix, read_comparison, read_counts

BOOKS = {
    "spare and ordered": (ANIMALS, {"spare": 2, "ordered": True}),
    "plain": (ANIMALS, {"formulas": "plain", "lang": "ja"}),
    "empty": (ConfusionMatrix(AWKWARD), {"formulas": "article-r1c1"}),
    "marks and targets": (
        ANIMALS,
        {"positive": ["Dog"], "not_averaged": ["Cat"], "targets": {"ppv": 0.5}},
    ),
    "models": (MODELS, {"positive": ["Dog"]}),
    "45 classes": (random_matrix(45), {}),
    "log": (
        ConfusionMatrix.from_log(AWKWARD, [(a, b) for a in AWKWARD for b in ("A*", "01", "a", "")]),
        {"log": 60},
    ),
}


@pytest.mark.filterwarnings("ignore:Workbook contains no default style")
@pytest.mark.parametrize("name", BOOKS)
def test_every_stored_result_is_right_and_the_resaved_file_reads_back(tmp_path, name):
    matrix, options = BOOKS[name]
    path, resaved = written(tmp_path / "book.xlsx", matrix, **options), tmp_path / "resaved.xlsx"
    ssconvert = office.need("ssconvert", "recalculates workbooks (Debian: gnumeric)")
    subprocess.run([ssconvert, "--recalc", path, resaved], check=True, capture_output=True)
    assert differences(path, stored(resaved)) == {}
    read = read_comparison if name == "models" else read_counts
    assert read(resaved) == read(path)

"""Named areas, and the joint with openpyxl."""

import io
import re
from pathlib import Path

import pytest
from helpers.books import ANIMALS, GROUPS, MODELS, written

from confusion_sheet import ConfusionMatrix, book
from confusion_sheet.book.assemble import assemble
from confusion_sheet.book.choices import settled
from confusion_sheet.book.scope import Area, Scope
from confusion_sheet.xlsx import package


def test_a_key_cannot_be_defined_twice():
    scope = Scope()
    scope.define("total", Area("One", 1, 1, 1, 1))
    with pytest.raises(KeyError, match="total"):
        scope.define("total", Area("Two", 1, 1, 1, 1))


def test_an_apostrophe_in_a_sheet_name_is_doubled():
    scope = Scope()
    scope.define("cells", Area("Ann's", 2, 2, 3, 3))
    assert scope.formulas("SUM([@cells])", "Other", 2) == ["SUM('Ann''s'!$B2:$C2)", "SUM('Ann''s'!$B3:$C3)"]


@pytest.mark.parametrize(
    "matrix", [ANIMALS.replace(ordered=True), GROUPS, MODELS, ConfusionMatrix.from_log(["a", "b"], ["ab"])]
)
def test_every_key_can_be_found_by_searching_for_it_in_quotes(matrix):
    source = "".join(path.read_text("utf-8") for path in Path(book.__file__).parent.rglob("*.py"))
    keys = assemble(settled(matrix), 0).lead.scope.areas
    assert len(keys) > 50 and [key for key in keys if f'"{key}"' not in source and not key.endswith("_verdict")] == []


def test_a_change_in_openpyxl_fails_loudly(monkeypatch):
    monkeypatch.setattr(package, "_EMPTY_SHEET", re.compile("no such sheet"))
    with pytest.raises(RuntimeError, match="openpyxl"):
        written(io.BytesIO())

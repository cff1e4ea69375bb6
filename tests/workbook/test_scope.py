"""Named areas, and the joint with openpyxl."""

import io
import re

import pytest
from helpers.books import written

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
    assert scope.formulas("SUM([@cells])", "Other", 2) == [
        "SUM('Ann''s'!$B2:$C2)",
        "SUM('Ann''s'!$B3:$C3)",
    ]


def test_an_unknown_key_is_refused():
    with pytest.raises(KeyError, match="totl"):
        Scope().formulas("[totl]+1", "One")


def test_a_change_in_openpyxl_fails_loudly(monkeypatch):
    monkeypatch.setattr(package, "_EMPTY_SHEET", re.compile("no such sheet"))
    with pytest.raises(RuntimeError, match="openpyxl"):
        written(io.BytesIO())

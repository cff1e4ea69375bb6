"""An expression gives a formula and a value, which must mean the same."""

import numpy as np
import pytest

from confusion_sheet.figures.calc import IF, NA, ROUND, SUM, per_class, single
from confusion_sheet.figures.steps import Steps

A, B, C = single("a", 8), single("b", 4), single("c", 2)
HITS, ITEMS = per_class("hits", [1, 3]), per_class("items", [2, 4])


@pytest.mark.parametrize(
    ("calc", "formula", "value"),
    [
        (A - (B - C), "[a]-([b]-[c])", 6),
        (A - B - C, "[a]-[b]-[c]", 2),
        (A / (B * C), "[a]/([b]*[c])", 1),
        ((A + B) ** 2, "([a]+[b])^2", 144),
        (A * -1, "[a]*(-1)", -8),
        ((A > B) + (B > C), "([a]>[b])+([b]>[c])", 2),
        (ROUND(C + 0.5, 0), "ROUND([c]+0.5,0)", 3),
        (ROUND(0 - C - 0.5, 0), "ROUND(0-[c]-0.5,0)", -3),
        (IF(A.equals(8), NA, B), 'IF([a]=8,"n/a",[b])', np.nan),
        (SUM(HITS / ITEMS), "SUMPRODUCT([hits]/[items])", 1.25),
    ],
)
def test_formula_and_value(calc, formula, value):
    assert (calc.formula, float(calc.value)) == (formula, pytest.approx(value, nan_ok=True))


def test_python_cannot_decide_for_the_sheet():
    with pytest.raises(TypeError, match="use IF"):
        bool(A > B)


def test_a_step_has_one_definition():
    steps = Steps()
    assert steps.single("sum", A + B).formula == "[sum]"
    with pytest.raises(KeyError, match="sum"):
        steps.single("sum", A + C)

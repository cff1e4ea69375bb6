"""Agreement beyond chance: Cohen's kappa with its range, the weighted kappas, and Matthews'."""

from .calc import IF, MAX, MIN, SQRT, SUM, Calc
from .inputs import Inputs
from .steps import Steps, share

_IMAGINARY = 1.5  # items that agree, and as many that do not


def add_kappa_and_matthews(steps: Steps, matrix: Inputs) -> None:
    """Cohen (1960) and Gorodkin (2004).

    They are written with disagreements, which keep their digits when one class holds nearly all.
    """
    total = matrix.total
    actual = matrix.actual
    predicted = matrix.predicted

    def disagreeing_pairs(first: Calc, second: Calc) -> Calc:
        return SUM(first, total - second)

    chance_pairs = steps.single("chance", disagreeing_pairs(actual, predicted))
    gain = steps.single("gain", chance_pairs - total * (total - matrix.correct))
    steps.single("kappa", share(gain, chance_pairs))

    spread = SQRT(disagreeing_pairs(actual, actual) * disagreeing_pairs(predicted, predicted))
    spread = steps.single("spread", spread)
    steps.only_if(total > 0).single("matthews", IF(spread.equals(0), 0, gain / spread))


def add_kappa_range(steps: Steps, matrix: Inputs) -> None:
    """A normal range with the variance of Fleiss, Cohen and Everitt (1969), on a padded table.

    With K classes, each diagonal cell gets 1.5 / K imaginary items, and each other cell
    1.5 / (K (K - 1)). That padding, and n - 1 in place of the paper's n, are our own construction.
    benchmarks/ranges.py is their support.

    In the paper's terms, seen = 1 - p_o and by_chance = 1 - p_e, so kappa = 1 - ratio. An item in
    row i and column j has the influence u, whose mean is -seen:

        u = (0 if i is j, else 1) - ratio * (1 - column share of i) - ratio * (1 - row share of j)
    """
    class_count = steps["used"]
    items = matrix.total + 2 * _IMAGINARY
    row_share = matrix.in_use * (matrix.actual + 2 * _IMAGINARY / class_count) / items
    column_share = matrix.in_use * (matrix.predicted + 2 * _IMAGINARY / class_count) / items
    seen = steps.single("kappa_seen", (matrix.total - matrix.correct + _IMAGINARY) / items)
    by_chance = steps.single("kappa_chance", 1 - SUM(row_share, column_share))
    ratio = steps.single("kappa_ratio", seen / by_chance)

    # Crossed on purpose: see u.
    row_term = steps.per_class("kappa_row_term", ratio * (1 - column_share))
    column_term = steps.per_class("kappa_column_term", ratio * (1 - row_share))
    squares = _squared_influences(steps, matrix, row_term, column_term)
    squares = steps.per_class("kappa_squares", squares)
    variance = MAX(SUM(squares) / items - seen**2, 0) / (items - 1) / by_chance**2

    # The range is centred on the padded kappa, and stretched if need be to hold the real one.
    padded_kappa = 1 - ratio
    half = steps.single("kappa_half", steps["z"] * SQRT(variance))
    steps.single("kappa_low", MAX(MIN(padded_kappa - half, steps["kappa"]), -1))
    steps.single("kappa_high", MIN(MAX(padded_kappa + half, steps["kappa"]), 1))


def _squared_influences(steps: Steps, matrix: Inputs, row_term: Calc, column_term: Calc) -> Calc:
    """For each column of the padded table, the sum of u^2 over its items."""
    class_count = steps["used"]

    def as_mistake(row: Calc, column: Calc) -> Calc:
        return (1 - row - column) ** 2

    # Every item is first taken for a mistake, and those on the diagonal are then put right.
    diagonal_as_mistake = as_mistake(row_term, column_term)
    diagonal = (row_term + column_term) ** 2
    real = matrix.down_each_column(as_mistake, row_term, column_term)
    real = real + matrix.right * (diagonal - diagonal_as_mistake)

    # The imaginary items are spread evenly, and over K rows r,
    # the sum of (a - r)^2 is K (a - mean)^2 + scatter.
    mean = steps.single("kappa_row_mean", SUM(matrix.in_use, row_term) / class_count)
    scatter = steps.single("kappa_row_scatter", SUM(matrix.in_use, (row_term - mean) ** 2))
    off_diagonal = class_count * as_mistake(mean, column_term) + scatter - diagonal_as_mistake
    imaginary = _IMAGINARY / class_count * (diagonal + off_diagonal / (class_count - 1))
    return IF(matrix.in_use, real + imaginary, 0)


def add_weighted_kappas(steps: Steps, matrix: Inputs, place: Calc) -> None:
    """Cohen (1968): a mistake costs its distance on the scale, or that squared."""
    costs = {
        # Gnumeric takes ABS of a range only in an array formula.
        "linear": lambda row, column: ((row - column) ** 2) ** 0.5,
        "quadratic": lambda row, column: (row - column) ** 2,
    }
    for name, cost in costs.items():
        seen = steps.per_class(f"{name}_seen", matrix.down_each_column(cost, place, place))
        to_all = steps.per_class(f"{name}_chance", matrix.down_the_totals(cost, place))
        ratio = matrix.total * SUM(seen) / SUM(matrix.predicted, to_all)
        steps.only_if(steps["chance"] > 0).single(f"kappa_{name}", 1 - ratio)

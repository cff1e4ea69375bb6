"""The source article's three formulas in each style, as docs/formulas.md explains them.

The article's forms count on their place: Correct, Recall and Precision directly right of the
matrix.
"""

from typing import NamedTuple


class Expressions(NamedTuple):
    correct: str
    recall: str
    precision: str


def _article(one_left: str, two_left: str, nothing: str) -> Expressions:
    column = f"SUBSTITUTE(ADDRESS(COLUMN(),ROW(),4),COLUMN(),{nothing})"
    return Expressions(
        correct="OFFSET($B$2,ROW()-2,ROW()-2,1,1)",
        recall=f"{one_left}/SUM([@first_counts]:{two_left})",
        precision=f'{two_left}/SUM(INDIRECT({column}&"2"):INDIRECT({column}&COLUMN()-3))',
    )


STYLES = {
    # R1C1 is spelt differently in German, French or Spanish Excel; ADDRESS works in all of them.
    "article": _article(
        "INDIRECT(ADDRESS(ROW(),COLUMN()-1))", "INDIRECT(ADDRESS(ROW(),COLUMN()-2))", '""'
    ),
    "article-r1c1": _article('INDIRECT("RC[-1]",FALSE)', 'INDIRECT("RC[-2]",FALSE)', ""),
    "plain": Expressions(
        correct="INDEX([@counts],1,[#])",
        recall="[@class_correct]/[@actual_totals]",
        precision="[@class_correct]/[@predicted_totals]",
    ),
}

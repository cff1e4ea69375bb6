"""Groups and models in numpy: against printed figures, scipy and simulation."""

import json
import os
import pickle
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from helpers.books import ANIMALS, GROUPS, MODELS, NEWER, POORER, random_matrix, written
from openpyxl import load_workbook
from scipy import stats

from confusion_sheet import (
    Comparison,
    ConfusionMatrix,
    ConfusionSheetError,
    limits,
    read_comparison,
)
from confusion_sheet.book.assemble import assemble
from confusion_sheet.book.settling import settled
from confusion_sheet.figures import groups
from confusion_sheet.figures import models as of_models
from confusion_sheet.model.settings import Settings

PUBLISHED = json.loads(
    (Path(__file__).parent / "data" / "published-intervals.json").read_text("utf-8")
)


def scoring(right, items):
    return ConfusionMatrix(["a", "b"], [[right, items - right], [0, 0]])


def as_printed(values, printed):
    return [
        f"{value:.{len(text.split('.')[1])}f}" for value, text in zip(values, printed, strict=True)
    ] == printed


@pytest.mark.parametrize(
    "case",
    [each for each in PUBLISHED if "newcombe" in each["printed"]],
    ids=lambda each: each["name"],
)
def test_published_differences(case):
    """The papers take the first minus the second, and we a later tab minus the first."""
    given, printed = case["inputs"], case["printed"]
    if case["kind"] == "paired":
        a, b, c, d = (given[key] for key in "abcd")
        tabs = {"second": scoring(a + c, a + b + c + d), "first": scoring(a + b, a + b + c + d)}
        found = [Comparison("models", tabs, pairs={"first": (b, c)})]
    else:
        tabs = {
            "second": scoring(given["x2"], given["n2"]),
            "first": scoring(given["x1"], given["n1"]),
        }
        found = [Comparison("models", tabs), Comparison("groups", tabs)]
    for each in found:
        assert as_printed(
            [each.tab_difference_low[1], each.tab_difference_high[1]], printed["newcombe"]
        )
    if "mid_p" in printed:
        assert as_printed([found[0].tab_p[1]], [printed["mid_p"]])


@pytest.mark.parametrize(
    ("fixed", "broken"), [(0, 1), (0, 9), (21, 10), (400, 350), (50_900, 50_000)]
)
def test_mid_p_equals_scipy(fixed, broken):
    fewer, both = min(fixed, broken), fixed + broken
    expected = 2 * stats.binom.cdf(fewer, both, 0.5) - stats.binom.pmf(fewer, both, 0.5)
    tabs = {"old": scoring(broken, both), "new": scoring(fixed, both)}
    models = Comparison("models", tabs, pairs={"new": (fixed, broken)})
    assert models.tab_p[1] == pytest.approx(expected)


@pytest.mark.parametrize("items", [3, 40, 2000, 50_000, 10**7])
@pytest.mark.parametrize("sds", [-3.5, -2, 2, 3.5])
def test_the_tail_equals_scipy(items, sds):
    right = int(np.clip(0.7 * items + sds * (0.19 * items) ** 0.5, 0, items))
    exact = stats.hypergeom(10 * items, 7 * items, items)
    expected = min(exact.cdf(right), exact.sf(right - 1))
    tabs = {"own": scoring(right, items), "rest": scoring(7 * items - right, 9 * items)}
    assert Comparison("groups", tabs).figure("accuracy_tail")[0] == pytest.approx(
        expected, rel=1e-3
    )


def has_verdict(steps):
    return bool({1, -1} & set(steps["tab_verdict"].value))


@pytest.mark.parametrize(
    ("sizes", "rate"),
    [([20, 20], 0.8), ([3, 5, 200, 8], 0.95), ([100] * 12, 0.9), ([10] * 30, 0.7)],
)
def test_equal_groups_rarely_get_a_verdict(sizes, rate):
    runs = np.random.default_rng(len(sizes)).binomial(sizes, rate, (300, len(sizes))).tolist()
    tables = [[[[n, size - n], [0, 0]] for n, size in zip(run, sizes, strict=True)] for run in runs]
    assert np.mean([has_verdict(of_groups(each)) for each in tables]) <= 0.06


@cache
def figures_of(*counts):
    """Simulations meet the same small tables again and again."""
    return ConfusionMatrix(["a", "b"], np.reshape(counts, (2, 2))).metrics


def of_groups(tables):
    return groups.compare([figures_of(*np.ravel(each)) for each in tables])


def test_equal_skill_on_another_mix_of_classes_rarely_gets_a_verdict():
    rng, found = np.random.default_rng(0), []
    for _ in range(300):
        sizes = rng.multinomial(500, [[0.9, 0.1], [0.6, 0.4]])
        right = rng.binomial(sizes, [0.97, 0.7])
        tables = [[[a, m - a], [n - b, b]] for (a, b), (m, n) in zip(right, sizes, strict=True)]
        found.append(of_groups(tables))
    assert np.mean(list(map(has_verdict, found))) <= 0.06
    assert np.mean([each["unguarded"].value[0] != 0 for each in found]) > 0.9


def test_a_group_with_fewer_hard_items_is_not_called_better():
    tabs = {"east": [[922, 28], [15, 35]], "west": [[594, 6], [80, 320]]}
    groups = Comparison(
        "groups", {name: ConfusionMatrix(["OK", "NG"], each) for name, each in tabs.items()}
    )
    assert groups.tab_verdict == (0, 0) and "another mix of classes may explain" in str(groups)
    assert "No group" not in str(groups)


def test_two_groups_are_one_comparison():
    tabs = {"east": [[9, 1], [2, 8]], "west": [[5, 5], [5, 5]]}
    assert of_groups(tabs.values())["tab_verdict"].value.tolist() == [1, -1]


def test_pairs_do_not_pass_to_another_first_model():
    assert not MODELS.replace(tabs={"Other": ANIMALS, "New": NEWER}).pairs


@pytest.mark.parametrize(
    ("models", "items", "paired"), [(2, 40, True), (2, 500, True), (3, 200, False), (8, 150, True)]
)
def test_equal_models_rarely_get_a_verdict(models, items, paired):
    rng, verdicts = np.random.default_rng(items), []
    for _ in range(400 // (models - 1) + 100):
        ease = rng.beta(2, 0.5, items) if paired else 0.8  # hard items are hard for every model
        right = rng.random((models, items)) < ease
        tabs = [figures_of(each.sum(), items - each.sum(), 0, 0) for each in right]
        fixed, broken = (right & ~right[0]).sum(axis=1), (~right & right[0]).sum(axis=1)
        pairs = [
            of_models.Pair(*each) if paired else None for each in zip(fixed, broken, strict=True)
        ]
        verdicts.append(has_verdict(of_models.compare(tabs, pairs, [None] * models)))
    assert 0 < np.mean(verdicts) <= 0.06


def test_real_differences_get_their_verdict():
    assert GROUPS.tab_verdict == (0, 1, -1)
    assert GROUPS.tab_difference[2] == pytest.approx(120 / 208 - 531 / 700)
    models = Comparison("models", {"a": ANIMALS, "b": POORER, "c": NEWER}, pairs={"c": (11, 0)})
    assert models.tab_verdict[1:] == (-1, 1)


def test_a_verdict_allows_for_the_number_of_models():
    tabs, pairs = {"Old": ANIMALS, "New": NEWER}, {"New": (19, 8)}
    assert Comparison("models", tabs, pairs=pairs).tab_verdict[1] == 1
    assert (
        Comparison("models", tabs | {"x": ANIMALS, "y": ANIMALS}, pairs=pairs).tab_verdict[1] == 0
    )
    empty = ConfusionMatrix(ANIMALS.class_names)
    assert Comparison("models", tabs | {"x": empty, "y": empty}, pairs=pairs).tab_verdict[1] == 1


def test_groups_add_up_by_name_and_models_never_do():
    groups = Comparison(
        "groups", {1: scoring(3, 4), 2: ConfusionMatrix(["c", "a"], [[1, 2], [0, 5]])}
    )
    assert groups.combined == ConfusionMatrix(["a", "b", "c"], [[8, 1, 0], [0, 0, 0], [2, 0, 1]])
    with pytest.raises(ConfusionSheetError, match="no total"):
        _ = MODELS.combined


@pytest.mark.parametrize(
    "pairs",
    [
        {"New": (21, 9)},
        {"New": (111, 100)},
        {"Old": (0, 0)},
        {"Other": (0, 0)},
        {"New": (11.5, 0.5)},
    ],
)
def test_pairs_that_contradict_the_tabs_are_refused(pairs):
    with pytest.raises(ConfusionSheetError):
        MODELS.replace(pairs=pairs)


def test_names_that_a_tab_cannot_hold(tmp_path):
    names = [
        "2027/01",
        "x" * 40,
        "x" * 41,
        "history",
        "Site",
        "SITE",
        "",
        "(blank)",
        "'a'",
        "Total",
        "😀" * 20,
        "_x000D_",
    ]
    book = load_workbook(
        written(tmp_path / "book.xlsx", Comparison("groups", dict.fromkeys(names, ANIMALS)))
    )
    assert book.sheetnames[4:16] == [
        *(
            "2027-01",
            "x" * 31,
            "x" * 25 + " (2)",
            "history (2)",
            "Site",
            "SITE (2)",
            "(blank)",
            "(blank) (2)",
        ),
        *("a", "Total (2)", "😀" * 15, "-x000D_"),
    ]


@pytest.mark.parametrize(
    ("kind", "tabs", "classes"), [("groups", 101, 2), ("groups", 11, 100), ("models", 6, 1000)]
)
def test_past_the_limits_report_is_offered(tmp_path, kind, tabs, classes):
    comparison = Comparison(kind, dict.fromkeys(range(tabs), ConfusionMatrix(range(classes))))
    with pytest.raises(ConfusionSheetError, match=r"at most .*report"):
        written(tmp_path / "book.xlsx", comparison)


@pytest.mark.parametrize(("tabs", "classes"), [(53, 20), (8, 100)])
def test_the_promised_sizes_fit(tmp_path, tabs, classes):
    comparison = Comparison("groups", dict.fromkeys(range(tabs), random_matrix(classes)))
    assert (
        len(load_workbook(written(tmp_path / "book.xlsx", comparison), read_only=True).sheetnames)
        == tabs + 8
    )


@pytest.mark.parametrize("kind", ["groups", "models"])
def test_every_number_of_tabs_up_to_the_limit_is_laid_out(kind):
    matrices = [scoring(i, 100).replace(positive=["b"]) for i in range(limits.TABS)]
    # The layout changes only around each 13. EVERY_COUNT=1 tries them all, in some minutes.
    some = [*range(1, 15), 25, 26, 27, 39, 52, limits.TABS]
    for tabs in range(1, limits.TABS + 1) if os.environ.get("EVERY_COUNT") else some:
        comparison = Comparison(kind, {f"t{i}": matrices[i] for i in range(tabs)})
        book = assemble(settled(comparison, Settings(), ordered=False), 0)
        assert [sheet.name for sheet in book.sheets if sheet.name[0] == "t"] == list(
            comparison.tab_names
        )


@pytest.mark.parametrize(
    ("kind", "tabs"), [("groups", 13), ("groups", 26), ("models", 12), ("models", 13)]
)
def test_a_band_of_spare_rows_alone_is_written_and_read_back(tmp_path, kind, tabs):
    comparison = Comparison(kind, {i: scoring(i, 100) for i in range(tabs)})
    assert read_comparison(written(tmp_path / "book.xlsx", comparison)) == comparison


@pytest.mark.parametrize("comparison", [GROUPS, MODELS], ids=["groups", "models"])
def test_a_comparison_can_be_pickled(comparison):
    judged = comparison.replace(positive=["Dog"], ordered=True)
    back = pickle.loads(pickle.dumps(judged))
    assert (back, back.options, str(back)) == (judged, judged.options, str(judged))


def test_print_and_notebooks():
    assert str(MODELS).startswith(
        "New does not yet clearly differ from Old in accuracy (77.4% against 74.3%)"
    )
    assert str(ANIMALS).startswith("260 of 350 were right")
    matrix = ConfusionMatrix(["<b>", "a&b"], [[1234, 1], [2, 3]])
    for page in (
        matrix._repr_html_(),
        Comparison("groups", {"<b>": matrix, "a&b": matrix})._repr_html_(),
    ):
        assert "<th>&lt;b&gt;</th>" in page and "a&amp;b" in page and "<b>" not in page
    assert "<td>1,234</td>" in matrix._repr_html_()
    assert len(random_matrix(300)._repr_html_()) < 4000

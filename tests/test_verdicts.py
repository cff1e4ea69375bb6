"""Each judged figure's gap and verdict, how many items would settle it, and what is said."""

import pickle
import re

import gaps
import numpy as np
import pytest
from helpers import reference
from helpers.books import answers, paired_models, stored, written
from markdown_it import MarkdownIt
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from confusion_sheet import Comparison, ConfusionMatrix, read_comparison


def gap(comparison, figure, tab=1):
    ends = ("", "_low", "_high")
    return [getattr(comparison, f"tab_{figure}_difference{end}")[tab] for end in ends]


def headline(subject):
    return str(subject).split("\n\n")[0]


def from_rows(rows, **options):
    """Each row is a count, an actual class and each model's answer."""
    actual, *models = np.repeat([row[1:] for row in rows], [row[0] for row in rows], axis=0).T
    names = ["Old", "New", "Third", "Fourth"]
    return Comparison.from_predictions(actual, dict(zip(names, models, strict=False)), **options)


@pytest.mark.parametrize("seed", range(12))
def test_paired_gaps_equal_the_reference(seed):
    classes, items = 2 + seed % 4, [40, 400, 4000][seed % 3]
    actual, old, new = answers(seed, classes, items)
    positive = range(1 + seed % (classes - 1))
    averaged = range(classes > 2 and seed % 2, classes)
    left_out = set(range(classes)) - set(averaged)
    found = paired_models(seed, classes, items, positive=positive, not_averaged=list(left_out))

    expected = reference.paired_macro_f1_range(actual, old, new, averaged)
    assert gap(found, "macro_f1") == pytest.approx(expected)
    is_positive, *calls = (np.isin(each, positive) for each in (actual, old, new))
    misses = (~call[is_positive] for call in calls)
    assert gap(found, "miss_rate") == pytest.approx(reference.paired_rate_range(*misses))
    alarms = (call[~is_positive] for call in calls)
    assert gap(found, "false_alarm_rate") == pytest.approx(reference.paired_rate_range(*alarms))

    for name, verdict in enumerate(found.tab_class_recall_difference_verdict[1]):
        fixed, broken = (
            ((actual == name) & (a == name) & (b != name)).sum()
            for a, b in [(new, old), (old, new)]
        )
        tails = stats.binom.cdf([min(fixed, broken), min(fixed, broken) - 1], fixed + broken, 0.5)
        assert verdict == np.sign(fixed - broken) * (tails.sum() * classes < 0.05)


def test_from_counts_alone_the_two_ranges_are_squared_and_added():
    found = paired_models(positive=[3]).replace(pairs={})
    for key in "macro_f1", "miss_rate":
        first, second = (
            (getattr(m.metrics, key), *m.metrics.ends(key)) for m in found.tabs.values()
        )
        assert gap(found, key) == pytest.approx(reference.unpaired_range(first, second))
    assert found.tab_miss_rate_difference[1] > 0 and found.tab_miss_rate_difference_verdict[1] == -1
    assert found.tab_class_recall_difference_verdict[1][3] == -1
    assert "Compared from the counts alone, not item by item: New." in str(found)


def test_a_groups_miss_rate_is_judged_by_the_exact_test():
    for misses in range(0, 16):
        tabs = {
            n: ConfusionMatrix(["OK", "NG"], [[90, 5], [m, 60 - m]])
            for n, m in enumerate([misses, 6, 7])
        }
        verdict = Comparison("groups", tabs, positive=["NG"]).tab_miss_rate_difference_verdict[0]
        chances = stats.hypergeom(180, misses + 13, 60)
        more, fewer = (2 * 3 * p < 0.05 for p in (chances.sf(misses - 1), chances.cdf(misses)))
        assert verdict == int(fewer) - int(more), misses


@pytest.mark.parametrize(
    ("right", "items", "target"), [(48, 48, 0.95), (91, 100, 0.87), (3872, 4331, 0.9)]
)
def test_so_many_more_items_at_the_same_rate_just_settle_a_target(right, items, target):
    matrix = ConfusionMatrix(
        ["a", "b"], [[right, items - right], [0, 0]], targets={"accuracy": target}
    )
    needed = items + matrix.metrics.accuracy_items_needed

    def is_settled(total):
        low, high = proportion_confint(right / items * total, total, method="wilson")
        return not low < target <= high

    assert is_settled(needed) and not is_settled(needed - 1)


@pytest.mark.parametrize("target", [0.5, 0.899, 0.9, 0.99])
def test_no_number_of_items_is_given_when_settled_or_hopeless(target):
    matrix = ConfusionMatrix(["a", "b"], [[45, 5], [5, 45]], targets={"accuracy": target})
    assert np.isnan(matrix.metrics.accuracy_items_needed)


def test_about_so_many_more_items_settle_a_gap_or_a_mean():
    rows = [(500, "a", "a", "a"), (300, "b", "b", "b"), (30, "a", "b", "a"), (22, "b", "b", "a")]
    found = from_rows(rows, targets={"macro_f1": 0.966})
    for needed, verdict in [
        (found.tab_difference_items_needed[1], lambda c: c.tab_verdict[1]),
        (
            found.tab_macro_f1_difference_items_needed[1],
            lambda c: c.tab_macro_f1_difference_verdict[1],
        ),
        (
            found.tabs["New"].metrics.macro_f1_items_needed,
            lambda c: c.tabs["New"].metrics.macro_f1_verdict,
        ),
    ]:
        for share, expected in (0.7, 0), (1.3, 1):
            times = share * (1 + needed / 852)
            grown = [(round(count * times), *labels) for count, *labels in rows]
            assert verdict(from_rows(grown, targets={"macro_f1": 0.966})) == expected


RARE_CLASS_LOST = [
    (800, "common", "common", "common"),
    (100, "common", "rare", "common"),
    (50, "rare", "rare", "common"),
    (2, "rare", "rare", "rare"),
]


def test_a_model_that_gives_up_a_rare_class_is_not_just_better():
    assert headline(from_rows(RARE_CLASS_LOST)) == (
        "The figures point different ways. New is clearly better than Old in accuracy (94.7% "
        "against 89.5%), but clearly worse in macro F1 (52.4% against 72.5%). "
        "Recall clearly fell in class rare."
    )


def test_a_loss_in_macro_f1_is_not_called_chance_because_accuracy_held():
    rows = [(900, "a", "a", "a"), (48, "a", "b", "a"), (52, "b", "b", "a"), (18, "b", "b", "b")]
    said = headline(from_rows(rows))
    assert said.startswith(
        "The figures point different ways. New is clearly worse than Old in macro F1"
    )
    assert (
        "Recall clearly fell in class b. Recall clearly rose in class a. New does not yet" in said
    )


def test_the_month_with_the_misses_is_named_first():
    months = {"Jan": [[895, 5], [40, 60]], "Feb": [[780, 120], [0, 100]]}
    tabs = {name: ConfusionMatrix(["OK", "NG"], counts) for name, counts in months.items()}
    found = Comparison("groups", tabs, positive=["NG"], targets={"miss_rate": 0.05})
    mixed, misses, *_, targets, total = headline(found).split("\n")
    assert mixed == "The figures point different ways for Jan, Feb."
    assert misses == (
        "Miss rate is clearly worse than the rest in Jan (40.0%), and clearly better in Feb (0.0%)."
    )
    assert targets == "Clearly off target: Jan (miss rate)."
    assert total == "The total is clearly off target."


def test_unsettled_misses_come_before_a_clear_gain_in_accuracy():
    rows = [(900, "OK", "OK", "OK"), (60, "OK", "x", "OK"), (3, "NG", "NG", "OK")]
    rows += [(37, "NG", "NG", "NG"), (20, "x", "x", "x")]
    said = headline(from_rows(rows, positive=["NG"]))
    assert said.startswith(
        "New does not yet clearly differ from Old in miss rate (7.5% against 0.0%)"
    )
    assert "more positive items would settle miss rate in half of such cases" in said


def test_an_inspector_with_no_misses_is_told_how_many_more_would_do():
    matrix = ConfusionMatrix(
        ["OK", "NG"], [[200, 3], [0, 48]], positive=["NG"], targets={"miss_rate": 0.05}
    )
    assert str(matrix).startswith(
        "On target so far. Miss rate should be at most 5.0%. It is 0.0%, with a 95% range of "
        "0.0% – 7.4%. That is not yet certain. If the rate stays, about 25 more positive items"
    )


def test_many_models_are_listed_figure_by_figure():
    rows = [(*row, row[2], row[3]) for row in RARE_CLASS_LOST]
    said = headline(from_rows(rows)).split("\n")
    assert "Macro F1 is clearly worse than that of Old in New (52.4%), Fourth (52.4%)." in said
    assert "The recall of some class clearly fell in New, Fourth." in said


def test_models_with_other_items_are_said_to_have_them():
    tabs = {"Old": [[50, 5], [5, 40]], "New": [[60, 5], [5, 30]]}
    found = Comparison("models", {name: ConfusionMatrix(["a", "b"], tabs[name]) for name in tabs})
    assert headline(found).startswith("New did not judge the same items as Old")


def test_macro_f1_gets_no_verdict_while_a_class_is_only_an_answer():
    found = from_rows([*RARE_CLASS_LOST, (3, "rare", "x", "x")], classes=["common", "rare", "x"])
    assert np.isnan(found.tab_macro_f1_difference_verdict[1])
    assert "There is no verdict on macro F1" in headline(found)
    assert found.replace(not_averaged=["x"]).tab_macro_f1_difference_verdict[1] == -1


def test_the_sheet_has_the_same_headline(tmp_path):
    found = from_rows(RARE_CLASS_LOST)
    assert stored(written(tmp_path / "a.xlsx", found))["Compare", "A4"].strip() == headline(found)


def test_tallies_survive_a_workbook_new_names_and_a_new_order(tmp_path):
    found = paired_models(positive=[0, 3])
    path = written(tmp_path / "a.xlsx", found, spare=1)
    again = read_comparison(written(tmp_path / "b.xlsx", read_comparison(path, rename={0: "z"})))
    for same in pickle.loads(pickle.dumps(found)), again, again.under(["3", "2", "z", "1"]):
        for figure in "macro_f1", "miss_rate", "false_alarm_rate":
            assert gap(same, figure) == pytest.approx(gap(found, figure))


@pytest.mark.parametrize(
    ("positive", "is_paired"), [([1], True), ([0, 1, 2], True), ([1, 2], False)]
)
def test_stored_tallies_serve_other_positive_classes_where_they_can(tmp_path, positive, is_paired):
    path = written(tmp_path / "a.xlsx", paired_models(positive=[0, 3]))
    expected = paired_models(positive=positive)
    expected = expected if is_paired else expected.replace(pairs={})
    for figure in "miss_rate", "false_alarm_rate":
        assert gap(read_comparison(path, positive=positive), figure) == pytest.approx(
            gap(expected, figure)
        )


def test_tallies_go_with_the_counts_that_they_came_with():
    found = paired_models()
    old, new = found.tabs.values()
    counts = new.counts.copy()
    counts[3, :2] += 1, -1
    assert not found.replace(tabs={"Old": old, "New": new.replace(counts=counts)}).overlaps


def saved_rows(save, rows):
    return save("actual,Old,New\n" + "".join(f"{a},{b},{c}\n" * count for count, a, b, c in rows))


SAME = [(80, "a", "a", "a"), (15, "a", "b", "a"), (5, "b", "a", "a"), (100, "b", "b", "b")]


@pytest.mark.parametrize(
    ("rows", "flags", "status", "words"),
    [
        (RARE_CLASS_LOST, "", 3, '"New" is clearly worse than "Old" in macro_f1'),
        (SAME, "", 0, ""),
        (SAME, "--target accuracy=0.95", 0, ""),  # only the first model misses it
        (SAME, "--target accuracy=0.98", 3, 'accuracy of "New" is 97.5%'),
        (SAME, "--positive b --target miss_rate=4%", 3, 'miss_rate of "New" is 4.8%'),
    ],
)
def test_check_guards_a_build(cli, save, rows, flags, status, words):
    models = "--predicted", "Old", "--predicted", "New"
    result = cli("report", saved_rows(save, rows), *models, "--check", "--json", *flags.split())
    assert (result.status, result.json["kind"]) == (status, "models") and words in result.err


def test_check_never_passes_for_want_of_anything_to_check(cli, save):
    path = saved_rows(save, SAME)
    assert "nothing to check" in cli("report", path, "--predicted", "New", "--check").err
    flags = "--classes", "a,b,c", "--positive", "c", "--target", "miss_rate=5%", "--check"
    assert cli("report", path, "--predicted", "New", *flags).status == 3


def test_check_fails_on_one_group(cli, save):
    path = save("day,actual,predicted\n" + "Mon,a,a\nMon,b,b\n" * 99 + "Tue,a,b\nTue,b,b\n")
    result = cli("report", path, "--by", "day", "--target", "accuracy=0.9", "--check")
    assert result.status == 3 and 'accuracy in "Tue" is 50.0%' in result.err


def test_json_has_each_figures_gap(cli, save):
    models = "--predicted", "Old", "--predicted", "New"
    old, new = cli("report", saved_rows(save, RARE_CLASS_LOST), *models, "--json").json["tabs"]
    assert (new["verdict"], new["macro_f1_difference_verdict"]) == (1, -1)
    assert new["class_recall_difference_verdict"] == [1, -1]
    assert old["class_recall_difference_verdict"] == [None, None]
    assert new["miss_rate_difference"] is new["difference_items_needed"] is None


def test_markdown_keeps_peoples_text_as_text(cli, tmp_path):
    names = ["a|b", "*x* _y_", "<img src=x>", "[l](http://e.org)", "`c` ~~d~~ &amp;", "\\"]
    models = {
        name: ConfusionMatrix(names, 9 * np.eye(6) + i)
        for i, name in enumerate(["# 1", "1. x", "- y"])
    }
    page = cli(
        "report", written(tmp_path / "a.xlsx", Comparison("models", models)), "--markdown"
    ).out
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(page)
    parts = [part for token in tokens for part in token.children or ()]
    assert {part.type for part in parts} == {"text"}
    assert not [token for token in tokens if "list" in token.type or "heading" in token.type]
    assert {*names, *models} <= {part.content.replace("\u2060", "") for part in parts}


def test_a_single_matrix_prints_its_counts_and_three_models_few_lines():
    assert re.search(
        r"\na +1,000 +2\nb +3 +20\n", str(ConfusionMatrix(["a", "b"], [[1000, 2], [3, 20]]))
    )
    actual, old, new = answers(0, classes=10)
    assert str(Comparison.from_predictions(actual, {1: old, 2: new, 3: new[::-1]})).count("\n") < 45


@pytest.mark.parametrize("are_equal", [False, True])
def test_paired_ranges_hold_the_true_gap_in_simulation(are_equal):
    found = [rate for seed in range(6) for rate in gaps.misses(seed, are_equal, 2000).values()]
    assert 0.02 < max(found) <= 0.07

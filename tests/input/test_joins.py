"""Models with a file each or stacked in a column, rows chosen by --where, and --other."""

import json
import random

import pytest
from openpyxl import load_workbook

from confusion_sheet import (
    Comparison,
    ConfusionMatrix,
    ConfusionSheetError,
    read_comparison,
    read_counts,
    read_predictions,
)

pytestmark = pytest.mark.usefixtures("either_reader")

NAMES = ["elm", "fir", "oak"]
_rng = random.Random(1)
ACTUAL = _rng.choices(NAMES, k=120)
OLD, NEW = (
    [name if _rng.random() < skill else _rng.choice(NAMES) for name in ACTUAL]
    for skill in (0.5, 0.9)
)
PAIRED = Comparison.from_predictions(ACTUAL, {"old": OLD, "new": NEW})


def csv(heading, rows, seed=None):
    lines = [",".join(map(str, row)) for row in rows]
    if seed is not None:
        random.Random(seed).shuffle(lines)
    return "\n".join([heading, *lines, ""])


def run(answers, name="T-{}"):
    return [(name.format(i), ACTUAL[i], answer) for i, answer in enumerate(answers)]


def two_files(save, old, new):
    return save(csv("id,gold,pred", old, 1), "a.csv"), save(csv("id,gold,pred", new, 2), "b.csv")


def joined(paths, **options):
    return read_predictions(*paths, models=["old", "new"], id="id", **options)


@pytest.mark.parametrize("name", ["T-{}", "{}", "{:05}", "写真 {}.png"])
def test_a_file_for_each_model_is_paired(save, name):
    found = joined(two_files(save, run(OLD, name), run(NEW, name)))
    assert found.tabs == PAIRED.tabs
    assert found.pairs == PAIRED.pairs


def test_ids_match_between_kinds_of_file(save):
    objects = [{"id": i, "gold": ACTUAL[i], "pred": NEW[i]} for i in range(120)]
    paths = save(csv("id,gold,pred", run(OLD, "{}.0"))), save(json.dumps(objects), "b.json")
    assert joined(paths).pairs == PAIRED.pairs


def test_a_row_for_each_item_and_model_is_paired(save):
    rows = [("old", *row) for row in run(OLD)] + [("new", *row) for row in run(NEW)]
    path = save(csv("model,id,gold,pred", rows, 3))
    found = read_predictions(path, models_by="model", id="id", models=["old", "new"])
    assert (found.tabs, found.pairs) == (PAIRED.tabs, PAIRED.pairs)


def test_without_ids_models_are_unpaired(save):
    notes = []
    paths = two_files(save, run(OLD), run(NEW))
    found = read_predictions(*paths, models=["old", "new"], notify=notes.append)
    assert found.tabs == PAIRED.tabs and not found.pairs
    assert 'id="id"' in notes[-1]


def test_an_item_that_a_model_lacks_is_unanswered(save):
    right_only = [row for row in run(OLD) if row[1] == row[2]]
    paths = two_files(save, run(OLD), right_only)
    with pytest.raises(ConfusionSheetError, match=f"lacks {120 - len(right_only)} of the IDs"):
        joined(paths)
    old, new = joined(paths, rename={"": "unanswered"}).tabs.values()
    assert old.metrics.accuracy == new.metrics.accuracy == len(right_only) / 120
    old, new = joined(paths, as_is=True).tabs.values()
    assert old == new and old.total == len(right_only)


def test_items_that_each_model_lacks_are_all_that_is_asked_about(save):
    with pytest.raises(ConfusionSheetError, match=r"^2 things to settle"):
        joined(two_files(save, run(OLD)[9:], run(NEW)[:-9]))


def test_an_ignored_item_leaves_every_model(save):
    withdrawn = [
        (i, actual, answer if answer == actual else "NA") for i, actual, answer in run(OLD)
    ]
    old, new = joined(two_files(save, run(OLD), withdrawn), ignore=["NA"]).tabs.values()
    assert old == new


@pytest.mark.parametrize(
    ("changed", "words"),
    [
        ([("T-0", "ash", "oak"), *run(NEW)[1:]], '"T-0" has the actual class "ash"'),
        ([*run(NEW), run(NEW)[5]], '"T-5" more than once'),
        ([*run(NEW), ("", "oak", "oak")], "has no ID"),
        (run(NEW, "U-{}"), "no ID in common"),
    ],
)
def test_a_join_that_cannot_be_trusted(save, changed, words):
    with pytest.raises(ConfusionSheetError, match=words):
        joined(two_files(save, run(OLD), changed), as_is=True)


def test_two_runs_are_not_added_up(save):
    with pytest.raises(ConfusionSheetError, match=r"shares 120 items.*models=.*id="):
        read_predictions(*two_files(save, run(OLD), run(NEW)))


SPLIT = csv(
    "split,site,gold,pred",
    [
        (("train", "test")[i % 2], ("N", "S", "E")[i % 3], *row[1:])
        for i, row in enumerate(run(OLD))
    ],
)


def test_where_takes_any_value_of_a_column_and_every_column(save):
    found = read_predictions(save(SPLIT), where={"split": "test", "site": ["N", "S"]})
    kept = [i for i in range(120) if i % 2 and i % 3 < 2]
    assert found == ConfusionMatrix.from_predictions(
        [ACTUAL[i] for i in kept], [OLD[i] for i in kept]
    )


def test_a_misspelt_value_loses_no_rows_unnoticed(save):
    with pytest.raises(ConfusionSheetError, match='no row has "tset"'):
        read_predictions(save(SPLIT), where={"split": ["train", "tset"]})
    with pytest.raises(ConfusionSheetError, match='also has "Test"'):
        read_predictions(save(SPLIT + "Test,N,oak,oak\n"), where={"split": "test"})


@pytest.mark.parametrize(("flags", "read"), [([], read_counts), (["--by=site"], read_comparison)])
def test_the_workbook_records_which_rows(cli, save, flags, read):
    result = cli("from-predictions", save(SPLIT), "--where", "split=test", "-o", "a.xlsx", *flags)
    assert result.status == 0, result.err
    assert cli("from-counts", "a.xlsx", "-o", "b.xlsx").status == 0
    assert read("b.xlsx").origin.where == ("split = test",)
    report = load_workbook("b.xlsx", data_only=True)["Report"]
    assert any("split = test" in str(cell) for row in report.values for cell in row)


def test_a_log_of_all_the_rows_that_were_asked_for(cli, save):
    flags = "--where", "split=test", "--log", "all", "-o", "a.xlsx"
    assert cli("from-predictions", save(SPLIT), *flags).status == 0
    back = read_counts("a.xlsx")
    assert [row.predicted for row in back.log] == OLD[1::2]
    assert back.options.log_rows > 60


REFUSING = ["I cannot say", "", "No idea.", *OLD[3:]]


def test_other_is_a_mistake_and_no_class_of_the_means(save):
    found = read_predictions(save(csv("id,gold,pred", run(REFUSING))), other="refused")
    assert found.class_names == (*NAMES, "refused")
    assert found.counts[:, 3].sum() == 3 and found.total == 120
    assert found.metrics.macro_f1 == pytest.approx(found.metrics.class_f1[:3].mean())
    assert found == ConfusionMatrix.from_predictions(ACTUAL, REFUSING, other="refused")


def test_other_is_no_actual_class(save):
    with pytest.raises(ConfusionSheetError, match="would count as right"):
        read_predictions(save(csv("id,gold,pred", run(REFUSING))), other="oak")

"""Groups and models through the commands and the readers."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from helpers.books import ANIMALS, GROUPS, MODELS, NEWER, by_name, edited, stored, written
from openpyxl import load_workbook

from confusion_sheet import (
    Comparison,
    ConfusionMatrix,
    ConfusionSheetError,
    read_comparison,
    read_counts,
    read_predictions,
)
from confusion_sheet.read.items import batches


@pytest.fixture
def items():
    rng = np.random.default_rng(0)
    actual = rng.choice(["cat", "dog", "fox"], 600)
    models = {
        name: np.where(rng.random(600) < skill, actual, rng.choice(["cat", "dog"], 600))
        for name, skill in (("old", 0.6), ("new", 0.8), ("third", 0.7))
    }
    return pd.DataFrame(
        {"id": range(600), "week": rng.integers(1, 12, 600), "actual": actual, **models}
    )


def saved(frame, kind):
    path = Path(f"items.{kind}")
    writers = {"csv": frame.to_csv, "xlsx": frame.to_excel}
    writers[kind](path, index=False) if kind in writers else frame.to_json(
        path, orient="records", lines=True
    )
    return path


@pytest.mark.parametrize("kind", ["csv", "xlsx", "jsonl"])
def test_models_are_paired_item_by_item(cli, items, kind, monkeypatch):
    monkeypatch.setattr(batches, "_CHARACTERS", 200)
    flags = ["--predicted", "old", "--predicted", "new", "--predicted", "third"]
    assert cli("from-predictions", saved(items, kind), *flags, "-o", "out.xlsx").out.endswith(
        "3 models, 3 classes, 600 items.\n"
    )
    back, right = (
        read_comparison("out.xlsx"),
        items[["old", "new", "third"]].eq(items.actual, axis=0),
    )
    for name in right:
        assert back.tabs[name] == ConfusionMatrix.from_predictions(items.actual, items[name])
    assert back.pairs == {
        name: ((right[name] & ~right.old).sum(), (right.old & ~right[name]).sum())
        for name in ("new", "third")
    }
    assert back == Comparison.from_predictions(items.actual, {name: items[name] for name in right})


def test_groups_come_in_natural_order_and_add_up(cli, items):
    cli(
        "from-predictions",
        saved(items, "csv"),
        "--predicted",
        "new",
        "--by",
        "week",
        "-o",
        "out.xlsx",
    )
    back = read_comparison("out.xlsx")
    assert back.tab_names == tuple(map(str, range(1, 12)))
    for week, own in items.groupby("week"):
        assert back.tabs[str(week)] == ConfusionMatrix.from_predictions(
            own.actual, own.new, classes=back.class_names
        )
    assert read_counts("out.xlsx") == ConfusionMatrix.from_predictions(items.actual, items.new)
    assert back == Comparison.from_predictions(items.actual, items.new, by=items.week)


def test_months_go_by_the_calendar_and_a_blank_group_is_kept(save):
    path = save("month,actual,predicted,n\nMar,a,a,5\n,a,b,2\nJan,b,b,7\nFeb,a,a,1\nJan ,a,b,1\n")
    found = read_predictions(path, by="month", count="n")
    assert dict(zip(found.tab_names, found.tab_total, strict=True)) == {
        "Jan": 8,
        "Feb": 1,
        "Mar": 5,
        "": 2,
    }
    assert found.tab_names == ("Jan", "Feb", "Mar", "")


def test_pairs_follow_renaming_case_and_counts(save):
    path = save("actual,old,new,n\ncat,Cat,kitten,5\ncat,dog,CAT,3\ndog,dog,cat,2\nNA,dog,dog,9\n")
    found = read_predictions(
        path,
        predicted=["old", "new"],
        count="n",
        case="merge",
        rename={"kitten": "cat"},
        ignore=["NA"],
    )
    assert (found.tab_total, found.pairs["new"]) == ((10, 10), (3, 2))


@pytest.mark.parametrize(("lost", "options"), [("", {"as_is": True}), ("NA", {"ignore": ["NA"]})])
def test_an_item_that_one_model_loses_leaves_them_all(save, lost, options):
    rows = [("a", "a", "a", "a")] * 8 + [("b", "b", "b", "b")] * 8 + [("b", "a", "a", lost)] * 50
    path = save("actual,old,same,new\n" + "".join(",".join(row) + "\n" for row in rows))
    actual, *answers = zip(*rows, strict=True)
    for found in (
        read_predictions(path, predicted=["old", "same", "new"], **options),
        Comparison.from_predictions(actual, dict(enumerate(answers)), ignore=[lost]),
    ):
        assert (found.tab_total, found.tab_verdict[1:], found.tab_fixed[1:]) == (
            (16, 16, 16),
            (0, 0),
            (0, 0),
        )
        assert found.origin.ignored + sum(source.skipped for source in found.origin.sources) == 50


def test_counts_cannot_lose_other_items_from_each_model(cli):
    names = ["a", "b", "none"]
    old, new = (
        ConfusionMatrix(names, [[80, 0, 0], row, [0, 0, 0]]) for row in ([50, 80, 0], [0, 80, 50])
    )
    written(Path("both.xlsx"), Comparison("models", {"Old": old, "New": new}))
    for files in (
        ["both.xlsx"],
        [written(Path("a.xlsx"), old), written(Path("b.xlsx"), new), "--models", "A,B"],
    ):
        assert "--not-averaged" in cli("report", *files, "--ignore", "none").err
        assert (
            cli("report", *files, "--not-averaged", "none", "--json").json["tabs"][1]["verdict"]
            == 0
        )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("from-predictions in.csv --by week --predicted old --predicted new", "Add --log all"),
        ("from-predictions in.csv --by week --by-file --predicted old", "Keep one"),
        ("from-predictions in.csv --predicted old --predicted old", "chosen twice"),
        ("from-predictions in.csv --predicted old --by day", "--by"),
        ("from-counts a.xlsx b.xlsx --models One", "one name for each file"),
        ("from-counts a.xlsx b.xlsx --models A,A", "repeated"),
        ("from-counts a.xlsx b.xlsx --models A,B --by-file", "Keep one"),
        ("from-counts a.xlsx models.xlsx", '--sheet: "Old", "New"'),
        ("from-counts a.xlsx groups.xlsx", "count twice"),
        ("new a b --groups x,y --models p,q", "Keep one"),
        ("new a b --groups x,,y", "blank"),
        ("new a b --groups x,y --log 10", "Use --by"),
    ],
)
def test_refusals(cli, save, arguments, words):
    save("week,actual,old,new\n1,a,a,b\n2,b,b,b\n")
    for name, subject in {"a": ANIMALS, "b": NEWER, "models": MODELS, "groups": GROUPS}.items():
        written(Path(f"{name}.xlsx"), subject)
    result = cli(*arguments.split(), "-o", "out.xlsx")
    assert result.status == 1 and words in result.err and not os.path.exists("out.xlsx")


def test_files_as_groups_or_models(cli, save):
    for folder, matrix in ("north", ANIMALS), ("south", NEWER):
        os.mkdir(folder)
        written(Path(folder, "counts.xlsx"), matrix)
    files = "north/counts.xlsx", "south/counts.xlsx"
    assert read_counts(*files, by_file=True) == Comparison(
        "groups", {"north counts": ANIMALS, "south counts": NEWER}
    )
    assert (
        'their folders too: "north counts"'
        in cli("from-counts", *files, "--by-file", "-o", "by.xlsx").err
    )
    cli("from-counts", *files, "--models", "Old,New", "-o", "out.xlsx")
    assert read_comparison("out.xlsx") == MODELS.replace(pairs={})
    assert read_counts("out.xlsx", sheet="new") == NEWER
    with pytest.raises(ConfusionSheetError, match="sheet="):
        read_counts("out.xlsx")
    found = read_predictions(
        save("actual,predicted\na,b\n", "b.csv"),
        save("actual,predicted\nc,c\n", "a.csv"),
        by_file=True,
    )
    assert (found.tab_names, found.class_names, found.tab_accuracy) == (
        ("b", "a"),
        ("a", "b", "c"),
        (0, 1),
    )


def test_copied_tabs_of_a_plain_workbook_become_groups(tmp_path):
    book = load_workbook(path := written(tmp_path / "book.xlsx"))
    book.copy_worksheet(book.active).cell(2, 2, 40)
    book.save(path)
    assert read_counts(path, by_file=True).tab_total == (350, 250)


@pytest.mark.parametrize("kind", ["groups", "models"])
def test_enlarging_and_translating_keep_every_tab_and_its_real_name(cli, kind):
    names = [
        "2027/01",
        "x" * 40,
        "History",
        "Site",
        "SITE",
        "",
        "(blank)",
        "Total",
        "合計",
        "=1+1",
        "it's",
    ]
    tabs = {
        name: ConfusionMatrix(["a", "b"], [[9, i], [0, 20 - i]]) for i, name in enumerate(names)
    }
    comparison = Comparison(
        kind, tabs, pairs={"History": (0, 2)} if kind == "models" else None, ordered=True
    )
    written(Path("en.xlsx"), comparison, title="T")
    cli("from-counts", "en.xlsx", "--lang", "ja", "--spare", 2, "-o", "ja.xlsx")
    back = read_comparison("ja.xlsx")
    assert (back, back.options.title, back.options.lang) == (comparison, "T", "ja")


def test_a_total_is_read_from_its_tabs_and_never_with_them(cli):
    path = edited(written(Path("groups.xlsx"), GROUPS), {"B2": 1}, sheet=4)
    assert (
        read_counts(path).total
        == read_counts(path, sheet="Total").total
        == GROUPS.combined.total - 139
    )
    assert read_comparison(path, rename={"Horse": "Dog"}).class_names == ("Cat", "Dog")
    cli("from-counts", path, "--sheet", "Week 2", "-o", "week.xlsx")
    assert "count twice" in cli("report", path, "week.xlsx").err


@pytest.mark.parametrize("comparison", [GROUPS, MODELS], ids=["groups", "models"])
def test_json_workbook_and_python_agree_under_the_same_names(cli, comparison):
    path = written(Path("book.xlsx"), comparison)
    printed, named = cli("report", path, "--json").json, by_name(path, stored(path))
    assert [tab["name"] for tab in printed["tabs"]] == list(comparison.tab_names)
    assert ("accuracy" in printed) == ("accuracy" in named) == (comparison.kind == "groups")
    keys = [
        "total",
        "accuracy",
        "macro_f1",
        "difference",
        "difference_low",
        "difference_high",
        "verdict",
    ]
    for key in keys + (["fixed", "broken", "p"] if comparison.kind == "models" else []):
        assert (
            printed["tabs"][1][key]
            == named[f"tab_{key}"][1]
            == getattr(comparison, f"tab_{key}")[1]
        )
    assert printed["tabs"][1]["counts"] == NEWER.counts.tolist()


def test_report_takes_more_groups_than_a_workbook(cli, save):
    save(
        "day,actual,predicted\n"
        + "".join(f"{day},a,a\n{day},b,a\n{day},a,a\n" for day in range(150))
    )
    assert "report" in cli("from-predictions", "in.csv", "--by", "day", "-o", "out.xlsx").err
    assert len(cli("report", "in.csv", "--by", "day", "--json").json["tabs"]) == 150


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
def test_memory_does_not_grow_with_the_rows_of_many_models(tmp_path):
    script = """import sys
from confusion_sheet import read_predictions
from confusion_sheet.read.items import batches
batches._PIECES = 2
read_predictions(sys.argv[1], predicted=list("bcdefg"))
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])"""
    peaks = []
    for rows in 400_000, 1_600_000:
        labels = np.random.default_rng(rows).integers(10, 30, (rows, 7))
        pl.DataFrame(labels, ["actual", *"bcdefg"]).write_csv(tmp_path / "in.csv")
        peaks.append(
            int(subprocess.check_output([sys.executable, "-c", script, tmp_path / "in.csv"]))
        )
    assert peaks[1] < 1.3 * peaks[0]

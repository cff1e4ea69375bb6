"""Nothing is counted twice or replaced unasked, and our own workbooks can be relabelled."""

import shutil
from pathlib import Path

import polars as pl
import pytest
from helpers.books import ANIMALS, written

from confusion_sheet import (
    ConfusionMatrix,
    ConfusionSheetError,
    LogRow,
    read_counts,
    read_predictions,
)

DATA = Path(__file__).parents[1] / "data"
TABLE = "actual,Cat,Dog\nCat,8,2\nDog,1,5\n"
LOG = [LogRow("Cat", "Dog", "p1", "blurred"), LogRow("Dog", "Fox", "p2"), LogRow("Cat", "", "p3")]


def logged(path, rows):
    return written(path, ConfusionMatrix.from_log(["Cat", "Dog", "Fox"], rows), log=9)


def test_the_same_counts_in_another_form(save):
    paths = save(TABLE, "a.csv"), save("predicted;Dog;Cat\nDog;5;2\nCat;1;8\n", "b.csv")
    with pytest.raises(ConfusionSheetError, match=r"b.csv: has the counts of .*a.csv.*as_is=True"):
        read_counts(*paths)
    assert read_counts(*paths, as_is=True).total == 32


def test_lists_are_told_apart_by_their_ids(save, tmp_path):
    first, second = (save(f"id,actual,predicted\n{i}a,a,a\n{i}b,b,a\n", f"{i}.csv") for i in (1, 2))
    assert read_predictions(first, second).total == 4
    pl.read_csv(first).write_parquet(copy := tmp_path / "copy.parquet")
    with pytest.raises(ConfusionSheetError, match="count twice"):
        read_predictions(first, copy)


def test_empty_templates_add_up(tmp_path):
    paths = [written(tmp_path / f"{i}.xlsx", ConfusionMatrix(["a", "b"])) for i in (1, 2)]
    assert read_counts(*paths).total == 0


def test_logs_that_share_ids_and_labels(tmp_path):
    monday = logged(tmp_path / "monday.xlsx", LOG[:1])
    with pytest.raises(ConfusionSheetError, match='"p1"'):
        read_counts(monday, logged(tmp_path / "carried-on.xlsx", LOG))
    assert read_counts(monday, logged(tmp_path / "other.xlsx", [("Dog", "Dog", "p1")])).total == 2


def test_a_format_1_total_knows_its_sources_by_name(save):
    with pytest.raises(ConfusionSheetError, match=r"already includes.*items.csv"):
        read_counts(DATA / "format-1.xlsx", save(TABLE, "items.csv"))


def test_a_format_1_assumption_stays_until_it_is_settled(cli):
    cli("from-counts", DATA / "format-1.xlsx", "-o", "again.xlsx")
    assert "taken as the actual classes" in cli("report", "again.xlsx", "--lang", "en").out
    assert (
        "taken as the actual"
        not in cli("report", "again.xlsx", "--lang", "en", "--rows", "actual").out
    )


def test_an_output_is_never_an_input(cli, save):
    before = written(Path("a.xlsx")).read_bytes()
    for arguments in (
        ["from-counts", "./a.xlsx"],
        ["from-counts", "*.xlsx"],
        ["from-predictions", "a.xlsx"],
    ):
        assert "is also an input" in cli(*arguments, "-o", "a.xlsx", "--force").err
    assert Path("a.xlsx").read_bytes() == before


def test_wildcards_pass_over_lock_files_in_a_folder_with_brackets(cli):
    (folder := Path("ret [1]")).mkdir()
    shutil.copy(written(folder / "a.xlsx"), folder / "~$a.xlsx")
    for arguments in [folder / "*.xlsx"], sorted(folder.iterdir()):
        assert cli("report", *arguments, "--json").json["total"] == ANIMALS.total


def test_a_workbook_is_renamed_and_then_cut(tmp_path):
    path = written(tmp_path / "a.xlsx", ConfusionMatrix(list("abcd"), [[1, 2, 3, 4]] * 4))
    matrix = read_counts(path, rename={"b": "a", "d": "x"}, ignore=["x"])
    assert (matrix, matrix.origin.ignored) == (ConfusionMatrix(list("ac"), [[6, 6], [3, 3]]), 22)


def test_a_log_is_relabelled_row_by_row(tmp_path):
    matrix = read_counts(
        logged(tmp_path / "a.xlsx", LOG), rename={"Cat": "Kit", "": "unanswered"}, ignore="Fox"
    )
    assert matrix.log == (LogRow("Kit", "Dog", "p1", "blurred"), LogRow("Kit", "unanswered", "p3"))
    assert (matrix.class_names, matrix.total, matrix.origin.ignored) == (
        ("Kit", "Dog", "unanswered"),
        2,
        1,
    )

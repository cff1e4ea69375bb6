"""What a workbook remembers of its sources, once it is written and read again."""

import os
from pathlib import Path

import pytest
from helpers.books import edited, written

from confusion_sheet import ConfusionMatrix, ConfusionSheetError, read_counts, write_workbook

TABLE = "actual,Cat,Dog,Fox\nCat,{},2,1\nDog,1,5,0\nFox,1,0,4\n"


def test_ignored_items_add_up_from_workbook_to_workbook(cli, save):
    save("actual,predicted\na,a\nb,b\nc,a\nNA,a\nNA,b\n")
    cli("from-predictions", "in.csv", "--ignore", "NA", "-o", "1.xlsx")
    cli("from-counts", "1.xlsx", "--ignore", "c", "-o", "2.xlsx")
    assert [read_counts(f"{i}.xlsx").origin.ignored for i in (1, 2)] == [2, 3]


def test_a_source_is_known_by_its_content_and_by_its_name(cli, save):
    save(TABLE.format(8), "week.csv")
    cli("from-counts", "week.csv", "--rename", "Fox=Dog", "-o", "total.xlsx")
    os.rename("week.csv", "old.csv")
    save(TABLE.format(9), "week.csv")
    assert "count twice" in cli("report", "total.xlsx", "old.csv").err
    assert "named as week.csv" in cli("report", "total.xlsx", "week.csv").err
    assert cli("report", "total.xlsx", "week.csv", "--as-is", "--json").json["total"] == 45
    cli("from-counts", "week.csv", "-o", "next.xlsx")
    assert cli("report", "total.xlsx", "next.xlsx", "--json").json["total"] == 45


def test_totals_that_share_a_source(cli, save):
    for number in 1, 2, 3:
        save(TABLE.format(number), f"{number}.csv")
    cli("from-counts", "1.csv", "2.csv", "-o", "early.xlsx")
    os.rename("2.csv", "4.csv")
    cli("from-counts", "4.csv", "3.csv", "-o", "late.xlsx")
    assert "count twice" in cli("report", "early.xlsx", "late.xlsx").err
    assert cli("report", "early.xlsx", "late.xlsx", "--as-is", "--json").json["total"] == 64


def test_a_filled_template_and_its_filled_translations_add_up(cli):
    written(Path("en.xlsx"), ConfusionMatrix(["a", "b"]))
    for name in "ja.xlsx", "ja-too.xlsx":
        cli("from-counts", "en.xlsx", "--lang", "ja", "-o", name)
    paths = [
        edited(Path(name), {"B2": i})
        for i, name in enumerate(["en.xlsx", "ja.xlsx", "ja-too.xlsx"], 1)
    ]
    assert read_counts(*paths).total == 6


def test_the_library_does_not_replace_an_input_either(tmp_path):
    path = written(tmp_path / "a.xlsx")
    with pytest.raises(ConfusionSheetError, match="is also an input"):
        write_workbook(read_counts(path), path, force=True)

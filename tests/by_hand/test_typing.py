"""Workbooks under a person's hands, in LibreOffice with default settings and no forced
recalculation.
"""

from pathlib import Path

import numpy as np
import pytest
from helpers.books import ANIMALS, written
from helpers.hands import assert_shows, is_flagged, read_back, summary

from confusion_sheet import ConfusionMatrix, ConfusionSheetError, LogRow, read_counts

TEMPLATES = Path(__file__).parents[2] / "templates"
PETS = ["Cat", "Dog"]


def fill_a_matrix(opened, path, tmp_path):
    window = opened(path)
    size = len(window["class_names"])
    for cell, count in ("B2", 40), ("C2", 99), ("B3", 10), ("C3", 40), ("C2", 10):
        window.type(0, cell, count)
    assert_shows(window, [[40, 10], [10, 40]])
    window.paste(0, "B2", [[30, "7"], [2, 8]])
    assert is_flagged(window) and "C2" in window.text(0)
    window.copy(0, "B3", "C2")
    window.type(0, "A2", "=Lion")
    assert_shows(window, [[30, 2], [2, 8]])
    assert window.shown(0, "B1") == "=Lion"

    window.copy_tab(0, "Week 2")
    window.paste("Week 2", "B2", [[49, 1], [1, 49]])
    assert (summary(window, "Week 2", size), window["total"]) == ([100, 0.98], 42)
    window.save(tmp_path / "saved.xlsx")

    again = opened(tmp_path / "saved.xlsx")
    again.type(0, "B3", 20)
    again.type("Week 2", "B2", 149)
    assert_shows(again, [[30, 2], [20, 8]])
    assert summary(again, "Week 2", size) == [200, 0.99]
    window.import_tab(again.number, "Week 2", "Theirs")
    window.type("Theirs", "C3", 349)
    assert (summary(window, "Theirs", size), window["total"]) == ([500, 0.996], 42)
    matrix = read_back(again, tmp_path / "again.xlsx", sheet="Week 2")
    assert (matrix.class_names[0], matrix.counts[:2, :2].tolist()) == ("=Lion", [[149, 1], [1, 49]])


@pytest.mark.parametrize(
    "path",
    sorted([*TEMPLATES.glob("matrix-*"), *TEMPLATES.glob("inspection-*")]),
    ids=lambda path: path.stem,
)
def test_matrix_templates(opened, tmp_path, path):
    fill_a_matrix(opened, path, tmp_path)


@pytest.mark.parametrize(
    "options", ["", "--lang ja --formulas plain", "--formulas article-r1c1 --ordered --spare 2"]
)
def test_new_workbooks(cli, opened, tmp_path, options):
    cli("new", "Cat", "Dog", "Horse", "-o", "animals.xlsx", *options.split())
    fill_a_matrix(opened, tmp_path / "animals.xlsx", tmp_path)


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_log_templates(opened, tmp_path, lang):
    window = opened(TEMPLATES / f"log-{lang}.xlsx")
    window.type(1, "C4", "=Cat")
    window.type(1, "D4", "=Cat")
    assert_shows(window, [[1]])
    window.paste(1, "C5", [["=Cat", "D*"], ["Fox", "Fox"]])
    assert is_flagged(window, 0) and is_flagged(window, 1)
    window.save(tmp_path / "saved.xlsx")

    again = opened(tmp_path / "saved.xlsx")
    again.paste(1, "C7", [["D*", "Fox"]])
    assert again["class_names"][:4] == ["=Cat", "Fox", "D*", ""]
    counts = [[1, 0, 1], [0, 1, 0], [0, 1, 0]]
    assert_shows(again, counts)
    assert read_back(again, tmp_path / "again.xlsx").counts.tolist() == counts


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_a_log_with_named_classes(opened, tmp_path, lang):
    empty = ConfusionMatrix(["a", "b", "c"])
    window = opened(written(tmp_path / "book.xlsx", empty, log=20, spare=2, lang=lang))
    first, second = window["class_names"][:2]
    window.type(1, "C4", first)
    window.type(1, "D4", first)
    assert window.shown(1, "B2").startswith(("Counted: 1. Right: 1.", "集計済み1件（正解1件"))
    assert_shows(window, [[1]])
    window.paste(1, "C5", [[first, second], [second, second], [second, "Fox"]])
    assert is_flagged(window, 0) and is_flagged(window, 1)
    window.type(0, "A5", "Fox")
    window.type(1, "D4", second)
    assert_shows(window, [[0, 2, 0], [0, 1, 1], [0, 0, 0]])
    window.save(tmp_path / "saved.xlsx")

    again = opened(tmp_path / "saved.xlsx")
    again.paste(1, "C8", [["Fox", "Fox"]])
    assert_shows(again, [[0, 2, 0], [0, 1, 1], [0, 0, 1]])
    assert read_back(again, tmp_path / "again.xlsx").metrics.accuracy == 0.4


@pytest.fixture
def log(opened, tmp_path):
    rows = [LogRow("Dog", "Cat", "1", "dark"), LogRow("Cat", "Cat", "2"), LogRow("Dog", "Dog", "3")]
    return opened(written(tmp_path / "log.xlsx", ConfusionMatrix.from_log(PETS, rows), log=8))


def test_a_tab_brought_into_another_file_is_right(opened, tmp_path):
    mine, theirs = (opened(written(tmp_path / f"{lang}.xlsx", lang=lang)) for lang in ("en", "ja"))
    mine.import_tab(theirs.number, 0, "Ann's 週")
    mine.paste("Ann's 週", "B2", [[7, 1, 0], [0, 1, 0], [0, 0, 1]])
    assert (summary(mine, "Ann's 週", 3), mine["total"]) == ([10, 0.9], 350)
    assert read_back(mine, tmp_path / "both.xlsx") is None
    assert read_counts(tmp_path / "both.xlsx", sheet="Ann's 週").total == 10


def test_a_copied_log_counts_its_own_rows_and_says_that_it_is_a_copy(log, tmp_path):
    log.copy_tab(1, "Later")
    log.paste("Later", "C7", [["Cat", "Cat"]])
    assert log.shown("Later", "B2").startswith(
        "Counted: 4. Right: 3. Wrong: 1. This sheet is a copy"
    )
    assert log.shown(1, "B2") == "Counted: 3. Right: 2. Wrong: 1."
    assert read_back(log, tmp_path / "saved.xlsx", sheet="Later").total == 4


def test_a_log_brought_into_another_file_shows_its_own_figures(log, opened, tmp_path):
    mine = opened(written(tmp_path / "mine.xlsx", ConfusionMatrix.from_log(PETS, [PETS]), log=8))
    mine.import_tab(log.number, 1, "Theirs")
    mine.paste("Theirs", "C7", [["Cat", "Cat"]])
    assert mine.shown("Theirs", "B2").startswith(
        "Counted: 4. Right: 3. Wrong: 1. This sheet is a copy"
    )
    assert mine["total"] == 1 and read_back(mine, tmp_path / "saved.xlsx") is None


def test_a_format_1_log_that_never_counted_is_read_whole(opened, tmp_path):
    window = opened(Path(__file__).parents[1] / "data" / "format-1-log.xlsx")
    window.paste(1, "C7", [["Cat", "Cat"]])
    assert read_back(window, tmp_path / "saved.xlsx").counts.tolist() == [[1, 1], [0, 1]]


@pytest.mark.parametrize("area", ["C4", "B4:G6"])
def test_a_sorted_log_keeps_its_marks(log, area):
    log.unlock(1)
    log.menu(
        1,
        "B3:G6" if area == "C4" else area,
        "DataSort",
        {"Col1": 3, "Ascending1": True, "HasHeader": area == "C4", "ByRows": True},
    )
    rows = [[row[0], row[1], row[3]] for row in log.values(1, "C4:F6")]
    assert rows == [["Cat", "Cat", "Right"], ["Dog", "Cat", "Wrong"], ["Dog", "Dog", "Right"]]
    assert_shows(log, [[1, 0], [1, 1]])


@pytest.mark.parametrize("column", "ABCDG")
def test_a_column_inserted_in_a_log_changes_nothing(log, tmp_path, column):
    log.unlock(1)
    log.menu(1, f"{column}1:{column}1048576", "InsertColumnsBefore")
    log.paste(1, f"{column}3", [["Date"], ["4 May"]])
    assert_shows(log, [[1, 0], [1, 1]])
    assert read_back(log, tmp_path / "saved.xlsx").log[0] == ("Dog", "Cat", "1", "dark")


def test_dragging_predicted_into_actual_leaves_the_row_working(log):
    log.drag(1, "D4", "C4")
    log.unlock(1)
    log.paste(1, "D4", [["Dog"]])
    assert_shows(log, [[1, 1], [0, 1]])


@pytest.mark.parametrize("shape", [(4, 4), (4, 3), (3, 4)], ids=["both", "row", "column"])
def test_pasted_totals_are_flagged_and_refused(opened, tmp_path, shape):
    window = opened(written(tmp_path / "book.xlsx", ConfusionMatrix(ANIMALS.class_names), spare=2))
    table = np.c_[ANIMALS.counts, ANIMALS.counts.sum(1)]
    window.type(0, "A5", "Summe")
    window.paste(0, "B2", np.r_[table, [table.sum(0)]][: shape[0], : shape[1]].tolist())
    assert "“Summe” look like the totals" in window.text(0) and window["accuracy"] == "Fix first"
    window.save(tmp_path / "saved.xlsx")
    with pytest.raises(ConfusionSheetError, match=r'"Summe".* totals'):
        read_counts(tmp_path / "saved.xlsx")


def test_a_class_inserted_after_the_last_is_flagged_and_refused(opened, tmp_path):
    window = opened(written(tmp_path / "book.xlsx"))
    window.unlock(0)
    window.menu(0, "A5:XFD5", "InsertRowsBefore")
    window.menu(0, "E1:E1048576", "InsertColumnsBefore")
    window.paste(0, "A5", [["Bird", 1, 2, 3, 50]])
    window.paste(0, "E1", [["Bird"]])
    assert "A row or a column was added" in window.text(0) and window["accuracy"] == "Fix first"
    assert read_back(window, tmp_path / "saved.xlsx") is None


def test_a_count_with_a_date_format_is_the_same_count_to_both(opened, tmp_path):
    window = opened(written(tmp_path / "book.xlsx"))
    window.unlock(0)
    window.set(0, "B2:D4", "NumberFormat", 36)  # LibreOffice's short date
    assert_shows(window, ANIMALS.counts)
    assert read_back(window, tmp_path / "saved.xlsx") == ANIMALS


def test_a_sort_of_the_unlocked_matrix_is_flagged_and_refused(opened, tmp_path):
    window = opened(written(tmp_path / "book.xlsx"))
    window.unlock(0)
    window.menu(0, "A2", "SortDescending")
    assert window.shown(0, "A2") != "Cat" and is_flagged(window)
    assert read_back(window, tmp_path / "saved.xlsx") is None


def test_a_name_of_two_lines_and_the_report_follow_the_typing(opened, tmp_path):
    window = opened(
        written(tmp_path / "book.xlsx", ConfusionMatrix(["big\ncat", "dog"], [[9, 1], [1, 5]]))
    )
    window.type(0, "C2", 4)
    assert_shows(window, [[9, 4], [1, 5]])
    assert "cat was taken for dog (4 times" in window.text("Report")
    window.type(0, "A2", "lion")
    assert (
        "lion was taken for dog (4 times" in window.text("Report")
        and window.shown(0, "B1") == "lion"
    )


@pytest.mark.parametrize("order", [True, False])
def test_a_sort_of_the_locked_matrix_is_flagged_and_asked_about(opened, tmp_path, order):
    matrix = ConfusionMatrix(["Horse", "Cat", "Dog"], ANIMALS.counts)
    window = opened(written(tmp_path / "book.xlsx", matrix))
    window.menu(
        0, "A2:D4", "DataSort", {"Col1": 1, "Ascending1": order, "HasHeader": False, "ByRows": True}
    )
    assert window["class_names"] == sorted(matrix.class_names, reverse=not order)
    assert "The rows look sorted" in window.text(0) and window["accuracy"] == "Fix first"
    window.save(tmp_path / "saved.xlsx")
    with pytest.raises(ConfusionSheetError, match=r"look sorted.*as_is"):
        read_counts(tmp_path / "saved.xlsx")


def test_counts_that_only_look_sorted_can_be_vouched_for(opened, tmp_path):
    window = opened(TEMPLATES / "matrix-2-en.xlsx")
    assert window.shown(0, "A13") == ""
    window.paste(0, "B2", [[3, 17], [15, 5]])
    assert (
        "type yes in cell B13" in window.text(0)
        and window.shown(0, "A13") == "Right as they stand?"
    )
    window.type(0, "B13", "yes")
    assert_shows(window, [[3, 17], [15, 5]])
    back = read_back(window, tmp_path / "saved.xlsx")
    assert read_counts(written(tmp_path / "again.xlsx", back)).metrics.accuracy == 0.2


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("Yhteensä", [[140, 20, 40, 200], [10, 80, 10, 100], [5, 5, 40, 50], [155, 150, 90, 350]]),
        ("Yhteensä", [[140, 20, 40, 0], [10, 88, 10, 0], [5, 5, 40, 0], [155, 105, 90, 0]]),
        ("Yhteensä", [[1, 0, 0, 1], [0, 1, 1, 2], [0, 0, 1, 1], [1, 1, 2, 4]]),
        ("Total", [[2, 0, 0, 0], [1, 2, 0, 0], [0, 0, 1, 0], [3, 2, 1, 0]]),
        ("合計", [[2, 0, 0, 2], [1, 2, 0, 4], [0, 0, 1, 2], [0, 0, 0, 0]]),
    ],
    ids=[
        "slip in a total",
        "slip in a count",
        "four items",
        "small and named",
        "named with two slips",
    ],
)
def test_totals_with_a_slip_or_few_items_are_flagged_too(opened, tmp_path, name, table):
    window = opened(written(tmp_path / "book.xlsx", ConfusionMatrix([*ANIMALS.class_names, name])))
    window.paste(0, "B2", table)
    assert (
        f"“{name}” look like the totals" in window.text(0)
        and read_back(window, tmp_path / "saved.xlsx") is None
    )


def test_a_column_of_someones_own_is_not_dropped_in_silence(cli, log, tmp_path):
    log.save(tmp_path / "plain.xlsx")
    assert "Keep" not in cli("from-counts", "plain.xlsx", "-o", "1.xlsx").err
    assert (
        "not its rows, IDs and notes"
        in cli("from-counts", "plain.xlsx", "--log", 0, "-o", "2.xlsx").err
    )
    assert (
        "without its rows, IDs and notes"
        in cli("from-counts", "plain.xlsx", "--by-file", "-o", "3.xlsx").err
    )
    assert (
        "IDs and notes"
        in cli("from-counts", "plain.xlsx", written(Path("b.xlsx")), "-o", "4.xlsx").err
    )
    log.unlock(1)
    log.menu(1, "G1:G1048576", "InsertColumnsBefore")
    log.paste(1, "G3", [["Date"], ["4 May"]])
    log.save(tmp_path / "saved.xlsx")
    assert 'not carried over: "Date"' in cli("from-counts", "saved.xlsx", "-o", "5.xlsx").err

"""The list template under a person's hands. Sheet, reference and `report` must agree."""

from pathlib import Path

import numpy as np
import pytest
from helpers.books import AWKWARD, answers
from helpers.hands import assert_shows, is_flagged

from confusion_sheet import ConfusionSheetError, read_comparison, text, write_workbook

ROOT = Path(__file__).parents[2]
NAMES = [name for name in AWKWARD if name != "A"]
MONTHS = ["<Jan", "F*", "３月"]


def made_up(classes=4, items=120, seed=0):
    """Rows of an ID, a group, the actual class and two answers."""
    columns = zip(*answers(seed, classes, items), strict=True)
    return [[f"#{i}", MONTHS[i % 3], *(NAMES[n] for n in row)] for i, row in enumerate(columns)]


def counts_of(rows, names, column=3):
    counts = np.zeros((len(names), len(names)), int)
    for row in rows:
        counts[names.index(row[2]), names.index(row[column])] += 1
    return counts


def read_back(window, path):
    window.save(path)
    try:
        return read_comparison(path)
    except ConfusionSheetError:
        return None


def assert_agrees(window, rows, path):
    """Against the rows as the test has them, in whatever order."""
    rows = [row for row in rows if all(row[2:])]
    names = [name for name in window["class_names"] if name]
    assert_shows(window, counts_of(rows, names))
    fixed = sum(old != actual == new for _, _, actual, old, new in rows)
    broken = sum(old == actual != new for _, _, actual, old, new in rows)
    assert (window["tab_fixed"][1], window["tab_broken"][1]) == (fixed, broken)
    groups = [name for name in window["group_names"] if name]
    shares = [np.mean([row[2] == row[3] for row in rows if row[1] == name]) for name in groups]
    assert window["group_accuracy"][: len(groups)] == pytest.approx(shares)

    back = read_back(window, path)
    assert (list(back.class_names), back.tab_fixed[1], back.tab_broken[1]) == (names, fixed, broken)
    for column, matrix in enumerate(back.tabs.values(), 3):
        assert matrix.counts.tolist() == counts_of(rows, names, column).tolist()
    assert list(next(iter(back.groups.values())).tabs) == groups
    return back


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_paste_correct_sort_clear_save_and_reopen(opened, tmp_path, lang):
    window, rows = opened(ROOT / f"templates/list-{lang}.xlsx"), made_up(12)
    path = tmp_path / "saved.xlsx"
    window.paste(1, "B4", rows)
    assert_agrees(window, rows, path)

    rows[20][2], rows[21][4] = NAMES[0], ""
    window.paste(1, "D24", [[NAMES[0]]])
    window.type(1, "F25", "")
    window.type(1, "F3", "New")
    back = assert_agrees(window, rows, path)
    assert list(back.tabs)[1] == window["tab_names"][1] == "New"
    note = text.load(lang)["sentences"]["unfinished"].format(count=1)
    assert note in window.text(3)

    window.unlock(1)
    order = {"Col1": 4, "Ascending1": False, "HasHeader": True, "ByRows": True}
    window.menu(1, "B3:K123", "DataSort", order)
    assert window.shown(1, "B4") != "#0"
    assert_agrees(window, rows, path)

    again = opened(path)
    again.type(1, "B4:H123", "")
    assert (again["total"], again["input_problems"], again.errors()) == (0, 0, [])
    again.paste(1, "B4", rows := made_up(3, 60, seed=1))
    assert_agrees(again, rows, tmp_path / "again.xlsx")


def test_a_filter_shows_where_the_answers_differ_and_changes_no_figure(opened, tmp_path):
    window, rows = opened(ROOT / "templates/list-en.xlsx"), made_up()
    window.paste("Log", "B4", rows)
    shown = {row[0] for row in window.filter("Log", "B3:L2003", 8, "Answers differ")}
    assert {row[0] for row in rows} & shown == {row[0] for row in rows if row[3] != row[4]}
    assert_agrees(window, rows, tmp_path / "saved.xlsx")


def test_the_yellow_cells_choose_a_model_and_a_group(opened):
    window, rows = opened(ROOT / "templates/list-en.xlsx"), made_up()
    window.paste("Log", "B4", rows)
    window.enter("Report", "shown_model", 0, "Answer 2")
    assert_shows(window, counts_of(rows, NAMES[:4], 4))
    assert window["group_accuracy"][1] == np.mean([row[2] == row[4] for row in rows[1::3]])
    window.enter("Report", "shown_group", 0, "F*")
    assert_shows(window, counts_of(rows[1::3], NAMES[:4], 4))
    assert window["tab_fixed"][1] == sum(row[3] != row[2] == row[4] for row in rows[1::3])
    assert "Only F*" in window.text("Report") and "Only F*" in window.text("Compare")
    window.enter("Report", "shown_group", 0, "Feb")
    assert is_flagged(window) and "group chosen" in window.text("Compare")


def test_what_would_be_lost_or_miscounted_is_flagged(opened, tmp_path):
    window, rows = opened(ROOT / "templates/list-en.xlsx"), made_up(12, 40)
    path = tmp_path / "saved.xlsx"

    def flagged(cell, pasted, message):
        window.paste("Log", "B4", rows)
        assert not is_flagged(window, "Log")
        window.paste("Log", cell, pasted)
        for sheet in "Log", "Report", "Compare", "Groups":
            assert message in window.text(sheet), sheet
        assert (window["accuracy"], window.errors()) == ("Fix first", [])

    flagged("D30", [["thirteenth"] * 3], "more than the 12 classes")
    assert len(read_back(window, path).class_names) == 13  # so that it can be enlarged
    flagged("C4", [[f"week {i}"] for i in range(13)], "more than the 12 groups")
    flagged("C9", [["f*"]], "two spellings")
    assert read_back(window, path) is None
    flagged("E9", [["no such"]], "Row 9 of the log has an answer")
    assert read_back(window, path) is None
    rows = made_up(4, 40)
    flagged("B4", [["id", "month", "actual", "old", "new"]], "looks like headings")
    assert read_back(window, path) is None
    flagged("C4", [[*row[2:], ""] for row in rows], "holds class names")
    assert read_back(window, path) is None
    flagged("D2004", [[NAMES[0]] * 3], "below its last row")
    assert read_back(window, path) is None


def test_dates_are_groups_and_an_answer_can_be_made_a_class(opened, tmp_path):
    window = opened(ROOT / "templates/list-en.xlsx")
    window.paste("Log", "D4", [["a", "a"], ["b", "refused"], ["b", "b"], ["a", "b"]])
    for row, day in enumerate(["2026-01-31", "2026-01-31", "2026-02-28"], 4):
        window.type("Log", f"C{row}", day)
    assert is_flagged(window)
    row = next(i for i in range(14, 40) if window.shown(0, f"A{i}") == "Further classes")
    window.type(0, f"B{row}", "refused")
    assert_shows(window, [[1, 1, 0], [0, 1, 1], [0, 0, 0]])
    assert window.shown("Log", "C4") == "2026-01-31"
    back = read_back(window, tmp_path / "saved.xlsx")
    assert window["group_names"][:3] == ["2026-01-31", "2026-02-28", "(blank)"]
    assert list(back.tabs) == ["2026-01-31", "2026-02-28", ""]
    assert list(back.class_names) == ["a", "b", "refused"]


def test_a_review_comes_back_after_a_sort_and_a_rewrite(opened, tmp_path, cli, save):
    rows = "".join(f"{i},{'ab'[i % 2]},{'ab'[i % 3 > 0]},b,=text {i}\n" for i in range(9))
    source = save("id,actual,old,new,text\n" + rows)
    columns = "--predicted", "old", "--predicted", "new", "--note", "text", "--id", "id"
    assert cli("from-predictions", source, *columns, "--log", "all", "-o", "a.xlsx").status == 0
    window = opened(tmp_path / "a.xlsx")
    assert [window.shown("Log", f"G{row}") for row in (4, 5, 6)] == [
        "Answers differ",
        "Right",
        "Wrong",
    ]
    window.type("Log", "C6", "b")
    window.type("Log", "I6", "Both were right")
    window.unlock("Log")
    window.menu("Log", "B3:J12", "DataSort", {"Col1": 2, "Ascending1": False, "HasHeader": True})
    window.save(tmp_path / "b.xlsx")
    write_workbook(read_comparison(tmp_path / "b.xlsx"), tmp_path / "c.xlsx")

    corrected = {"id": "2", "actual": "b", "was": "a", "old": "b", "new": "b"}
    corrected |= {"text": "=text 2", "note": "Both were right"}
    for name in "b.xlsx", "c.xlsx":
        records = read_comparison(tmp_path / name).records
        assert [record["id"] for record in records] == list("876543210")
        assert [record for record in records if "was" in record] == [corrected]
    assert '"was": "a"' in cli("report", "c.xlsx", "--items").out.splitlines()[6]

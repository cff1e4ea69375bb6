"""What a reader sees besides the figures: validation, colours, the drop-down and headings."""

import re
from datetime import date

import pytest
from helpers import office
from helpers.books import ANIMALS, edited, random_matrix, stored, written
from openpyxl import load_workbook

from confusion_sheet import ConfusionMatrix

BLUES, ORANGES, RED = {"2B6CB0", "9CC3E8", "DCEAF7"}, {"F2A259", "F9CFA3", "FDE7D0"}, "B3261E"


def colours(path, folder):
    """The fill that LibreOffice draws behind each text of the first sheet."""
    (page,) = office.convert([path], folder, to="html")
    first = page.read_text("utf-8").split("</table>")[0]
    cells = re.findall(r'<td[^>]*bgcolor="#(\w+)"[^>]*>(.*?)</td>', first, re.DOTALL)
    return {re.sub("<.*?>", "", content): colour for colour, content in reversed(cells)}


def cells_at(book, reference):
    sheet, area = reference.replace("$", "").split("!")
    return [cell.value for row in book[sheet.strip("'")][area] for cell in row]


def test_right_answers_are_blue_and_mistakes_orange_by_their_share(tmp_path):
    matrix = ConfusionMatrix(["a", "b", "c"], [[190, 3, 7], [25, 60, 15], [33, 34, 31]])
    drawn = colours(written(tmp_path / "book.xlsx", matrix), tmp_path)
    assert [drawn[count] for count in ("190", "60", "31")] == ["2B6CB0", "9CC3E8", "DCEAF7"]
    assert [drawn[count] for count in ("25", "15", "3")] == ["F2A259", "F9CFA3", "FDE7D0"]


def test_each_invalid_entry_and_the_message_turn_red(tmp_path):
    entries = {"B2": "many", "C2": -7, "B3": 2.4, "E3": 11, "C4": "=1/0"}
    drawn = colours(edited(written(tmp_path / "book.xlsx", spare=1), entries), tmp_path)
    assert {drawn[shown] for shown in ("many", "-7", "2", "11", "#DIV/0!")} == {RED}
    assert [colour for text, colour in drawn.items() if text.startswith("Entries to fix: ")][
        -1
    ] == RED
    assert drawn["80"] in BLUES and drawn["5"] in ORANGES


def test_validation_takes_every_whole_count_and_covers_every_slot(tmp_path):
    sheet = load_workbook(written(tmp_path / "book.xlsx", spare=1))["Matrix"]
    (check,) = (each for each in sheet.data_validations.dataValidation if each.type == "whole")
    assert (str(check.sqref), check.operator, check.formula1, check.formula2) == (
        "B2:E5",
        "between",
        "0",
        "9" * 15,
    )


def test_the_drop_down_offers_the_class_names(tmp_path):
    book = load_workbook(
        written(tmp_path / "book.xlsx", ConfusionMatrix(ANIMALS.class_names), log=5)
    )
    (check,) = book["Log"].data_validations.dataValidation
    assert str(check.sqref) == "C4:D8"
    assert cells_at(book, book.defined_names[check.formula1].attr_text) == ["Cat", "Dog", "Horse"]


def test_each_table_of_shares_adds_up_as_its_heading_says(tmp_path):
    values = stored(written(tmp_path / "book.xlsx"))
    assert (
        "Each row adds up" in values["Shares", "A1"]
        and "Each column adds up" in values["Shares", "A7"]
    )
    assert [values["Shares", cell] for cell in ("B3", "C3", "D3")] == pytest.approx([0.7, 0.1, 0.2])
    assert [values["Shares", cell] for cell in ("B9", "B10", "B11")] == pytest.approx(
        [140 / 155, 10 / 155, 5 / 155]
    )


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_ten_classes_and_their_f1_fit_a_laptop_screen(tmp_path, lang):
    matrix = ConfusionMatrix(["Wrong colour", *"abcdefghi"])
    sheet = load_workbook(written(tmp_path / "book.xlsx", matrix, lang=lang)).active
    columns = sheet.column_dimensions.values()
    characters = sum(each.width * len(range(each.min, min(each.max, 15) + 1)) for each in columns)
    assert (
        sheet["O1"].value.startswith("F") and characters * 7.5 <= 1290
    )  # pixels, less the window's own parts
    assert all(
        merged.min_col > 1 for merged in sheet.merged_cells.ranges
    )  # so the frozen line cuts no text


def test_a_count_pasted_as_a_date_is_shown_as_what_it_counts_for(tmp_path):
    path = edited(written(tmp_path / "book.xlsx"), {"C2": date(2027, 1, 2)})
    assert re.search(r"Cat +140 +46,389 +40", office.printed(path, tmp_path)[0])


def test_the_report_holds_the_matrix_and_prints_on_one_page(tmp_path):
    matrix = random_matrix(10)
    aims = {"positive": ["class 1"], "not_averaged": ["class 9"], "targets": {"accuracy": 0.1}}
    pages = office.printed(written(tmp_path / "book.xlsx", matrix, **aims), tmp_path)
    (report,) = (page for page in pages if "Further figures" in page)
    assert re.search(r"class 3 +" + " +".join(map(str, matrix.counts[3])) + "\n", report)
    for words in (
        "random sample",
        "Met. Accuracy",
        "Missed: ",
        "leave out any class called class 9",
    ):
        assert words in report


def test_the_page_is_calm_when_nothing_is_asked(tmp_path):
    report = office.printed(written(tmp_path / "book.xlsx"), tmp_path)[1]
    assert "95% range: 66.2% – 76.2%" in report and not re.search("Miss|Target|PPV", report)


def test_a_whole_log_workbook_prints_on_few_pages(tmp_path):
    path = written(tmp_path / "book.xlsx", ConfusionMatrix(ANIMALS.class_names), log=1000, spare=7)
    assert len(office.printed(path, tmp_path)) <= 8

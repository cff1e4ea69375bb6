"""Our own workbooks read back, other tools' workbooks, and adding."""

from datetime import date
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
import xlsxwriter
from helpers import office
from helpers.books import ANIMALS, AWKWARD, edited, patched, stored, written
from helpers.strategies import matrices
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook
from openpyxl.utils import column_index_from_string

from confusion_sheet import ConfusionMatrix, ConfusionSheetError, LogRow, read_counts
from confusion_sheet.read.sources import xlsx

DATA = Path(__file__).parents[1] / "data"
LOG = [LogRow("Cat", "Dog", "p1", "blurred"), LogRow("Dog", "Dog"), LogRow("Cat", "", "p3")]


@pytest.fixture
def book(tmp_path):
    return written(tmp_path / "book.xlsx", spare=1)


@pytest.fixture
def log(tmp_path):
    return written(tmp_path / "log.xlsx", ConfusionMatrix.from_log(["Cat", "Dog"], LOG), log=5)


def changed(path, change):
    book = load_workbook(path)
    change(book)
    book.save(path)
    return path


@settings(max_examples=25)
@given(matrices(), st.sampled_from(["en", "ja"]), st.integers(0, 2), st.booleans())
def test_a_matrix_written_and_read_back_is_the_same(tmp_path_factory, matrix, lang, spare, ordered):
    path = written(
        tmp_path_factory.mktemp("book") / "book.xlsx",
        matrix,
        lang=lang,
        spare=spare,
        ordered=ordered,
    )
    assert read_counts(path) == ConfusionMatrix(matrix.class_names, matrix.counts, ordered=ordered)


@given(matrices(AWKWARD), st.randoms(), st.booleans())
def test_a_table_is_read_by_name_with_or_without_totals(tmp_path_factory, matrix, random, totals):
    names = list(matrix.class_names)
    frame = pd.DataFrame(matrix.counts, names, names)[random.sample(names, len(names))]
    assume(matrix.total > 9)
    if totals:
        frame["All"] = frame.sum(axis=1)
        frame.loc["All"] = frame.sum()
    path = tmp_path_factory.mktemp("table") / "table.csv"
    frame.to_csv(path)
    assert read_counts(path, rows="actual", as_is=True, encoding="utf-8") == matrix


@settings(max_examples=10)
@given(
    st.lists(
        st.lists(st.tuples(*[st.sampled_from("abcd")] * 2), min_size=1), min_size=2, max_size=3
    )
)
def test_the_parts_of_a_data_set_add_up_to_the_whole(tmp_path_factory, parts):
    folder, whole = tmp_path_factory.mktemp("parts"), [pair for part in parts for pair in part]
    for i, part in enumerate(parts):
        classes = sorted({"a", "b", *(label for pair in part for label in pair)}, reverse=i % 2)
        written(
            folder / f"{i}.xlsx", ConfusionMatrix.from_log(classes, part), lang=["en", "ja"][i % 2]
        )
    total = read_counts(*sorted(folder.iterdir()), as_is=True)  # two parts may be equal
    assert total == ConfusionMatrix.from_predictions(
        *zip(*whole, strict=True), classes=total.class_names
    )


def test_format_1_workbooks_open_whole():
    counts, log = read_counts(DATA / "format-1.xlsx"), read_counts(DATA / "format-1-log.xlsx")
    assert counts == ConfusionMatrix(
        ["ネコ", "=1+1", "01"], [[140, 20, 40], [10, 80, 0], [5, 5, 40]], ordered=True
    )
    assert (counts.options.title, counts.options.lang, counts.options.formulas) == (
        "検査 & 確認",
        "ja",
        "plain",
    )
    assert counts.origin.sources[0] == ("items.csv", 3, "assumed")
    assert (log.counts.tolist(), list(log.log)) == ([[0, 1], [0, 1]], LOG)


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({"C3": "12"}, 'cell C3: "12" is text'),
        ({"B4": "１２"}, "cell B4"),
        ({"B2": -1}, "cell B2"),
        ({"B2": 1.5}, "cell B2"),
        ({"B2": False}, "cell B2"),
        ({"D2": "#DIV/0!"}, "cell D2"),
        ({"D2": "=3+4"}, "cell D2.*no stored result"),
        ({"E2": 1}, "cell E2.*name in A5"),
        ({"A3": None}, "cell C2.*name in A3"),
        ({"A5": "Dog"}, "cell A3 and cell A5"),
        ({"A2": "#REF!"}, "cell A2"),
        ({"B1": "Dog", "C1": "Cat"}, "cell B1"),
        ({"A6": "Bird", "B6": 4}, "row 6 should be empty"),
    ],
)
def test_an_invalid_entry_is_refused_with_its_sheet_and_cell(book, cells, words):
    with pytest.raises(ConfusionSheetError, match=f'book.xlsx: sheet "Matrix": .*{words}'):
        read_counts(edited(book, cells))


def test_a_sum_typed_as_a_count_is_read_from_its_result(book):
    patched(book, "xl/worksheets/sheet1.xml", '"><v>140</v>', '"><f>100+41</f><v>141</v>')
    assert read_counts(book).counts[0, 0] == 141


def test_sheets_may_be_renamed_moved_and_added(book):
    def rearrange(workbook):
        workbook.active.title = "March"
        workbook.create_sheet("Notes", 0)["A1"] = "hello"
        workbook.move_sheet("March", 3)

    assert read_counts(changed(book, rearrange)) == ANIMALS


def test_a_copied_matrix_sheet_must_be_chosen(book):
    changed(book, lambda workbook: workbook.copy_worksheet(workbook.active).cell(2, 2, 1))
    with pytest.raises(ConfusionSheetError, match="sheet="):
        read_counts(book)
    assert read_counts(book, sheet="matrix copy").counts[0, 0] == 1


def test_a_later_format_is_refused(book):
    with pytest.raises(ConfusionSheetError, match="Upgrade"):
        read_counts(edited(book, {"B1": 4}, 4))


@pytest.mark.parametrize(
    ("sheet", "cells", "words"),
    [
        (1, {"D5": "dog"}, 'sheet "Log": row 5: "dog"'),
        (1, {"C30": "Cat"}, "row 30 is below"),
        (0, {"B2": 5}, "cell B2 holds 5"),
    ],
)
def test_an_invalid_log_is_refused_with_its_row(log, sheet, cells, words):
    with pytest.raises(ConfusionSheetError, match=words):
        read_counts(edited(log, cells, sheet))


def test_a_log_is_read_from_its_rows_not_its_stored_results(log):
    patched(log, "xl/worksheets/sheet1.xml", "</f><v>1</v>", "</f><v>99</v>")
    assert read_counts(log).counts.tolist() == [[0, 1], [0, 1]]


def test_logs_and_plain_workbooks_add_and_say_what_was_read(cli, book, log):
    result = cli("from-counts", "log.xlsx", "book.xlsx", "-o", "total.xlsx")
    assert (
        read_counts("total.xlsx").counts.tolist()
        == (ANIMALS.counts + np.outer([1, 1, 0], [0, 1, 0])).tolist()
    )
    for words in (
        "log.xlsx: 2 items",
        "not counted: 1",
        "book.xlsx: 350 items",
        'other files have: "Horse"',
    ):
        assert words in result.err


@pytest.mark.parametrize(
    ("options", "rows"), [(["--lang", "ja"], 5), (["--log", 50], 50), (["--log", 0], 0)]
)
def test_a_log_stays_a_log_with_its_notes_unless_told_otherwise(cli, log, options, rows):
    cli("from-counts", "log.xlsx", "-o", "again.xlsx", *options)
    matrix = read_counts("again.xlsx")
    assert (matrix, matrix.options.log_rows, list(matrix.log)) == (
        read_counts(log),
        rows,
        LOG if rows else [],
    )


def test_settings_and_sources_survive(cli, save, tmp_path):
    (tmp_path / "private").mkdir()
    path = save(",a,b\na,8,2\nb,1,5\n", "private/in.csv")
    cli(
        "from-counts",
        path,
        "--rows",
        "actual",
        "-o",
        "one.xlsx",
        "--lang",
        "ja",
        "--title",
        "T",
        "--ordered",
    )
    cli("from-counts", "one.xlsx", "-o", "two.xlsx", "--spare", 2)
    matrix = read_counts("two.xlsx")
    assert (matrix.ordered, matrix.options.lang, matrix.options.title) == (True, "ja", "T")
    assert matrix.origin.sources[:2] == (("in.csv", 0, "actual"), ("one.xlsx", 0, "actual"))


def test_nothing_is_counted_twice(cli, book):
    assert "given twice" in cli("report", "book.xlsx", book).err
    cli("from-counts", "book.xlsx", "-o", "total.xlsx")
    assert "already includes" in cli("from-counts", "*.xlsx", "-o", "again.xlsx").err


def test_a_class_spelt_two_ways_is_not_split(tmp_path):
    upper, lower, both = (
        written(tmp_path / f"{len(n)}.xlsx", ConfusionMatrix(list(n)))
        for n in ("Ab", "abc", "aAbc")
    )
    with pytest.raises(ConfusionSheetError, match=r'has the class "a", but .*2.xlsx has "A"'):
        read_counts(upper, lower)
    assert read_counts(upper, lower, both).class_names == ("A", "b", "a", "c")


def test_an_order_is_kept_only_if_the_files_agree_on_it(tmp_path):
    def part(names, ordered):
        return written(tmp_path / f"{names}.xlsx", ConfusionMatrix(list(names)), ordered=ordered)

    scale = part("abc", True)
    assert read_counts(part("cb", False), scale) == ConfusionMatrix(list("abc"), ordered=True)
    assert not read_counts(scale, part("ca", True)).ordered
    assert not read_counts(scale, part("ad", False)).ordered


def test_another_tools_workbook(tmp_path):
    book = Workbook()
    book.active.append(["Notes on the survey"])
    sheet = book.create_sheet("Counts")
    for row in (
        ["actual", "a", "b", "Total"],
        ["a", 8, 2, "=B2+C2"],
        ["b", 1, 5, "=B3+C3"],
        ["Total", "=B2+B3", "=C2+C3"],
    ):
        sheet.append(row)
    book.save(path := tmp_path / "theirs.xlsx")
    assert read_counts(path).counts.tolist() == [[8, 2], [1, 5]]
    assert read_counts(*office.convert([path], tmp_path, to="ods")).counts.tolist() == [
        [8, 2],
        [1, 5],
    ]
    with pytest.raises(
        ConfusionSheetError, match=r'"Counts", "Counts Copy". Choose one with sheet='
    ):
        read_counts(changed(path, lambda book: book.copy_worksheet(book["Counts"])))


@pytest.mark.parametrize("name", ["format-1", "format-1-log"])
def test_format_1_becomes_format_3_with_nothing_lost(cli, name):
    cli("from-counts", DATA / f"{name}.xlsx", "-o", "new.xlsx")
    old, new = read_counts(DATA / f"{name}.xlsx"), read_counts("new.xlsx")
    assert (new, new.log, new.options) == (old, old.log, old.options)
    assert "confusion-sheet format 3: about, size 0, column 4" in stored("new.xlsx").values()


def test_every_heading_may_be_reworded(book, log):
    def reword(workbook):
        for sheet in workbook:
            hidden = {key for key, each in sheet.column_dimensions.items() if each.hidden}
            last = min(map(column_index_from_string, hidden - {"E"}), default=99)
            for cell in list(sheet._cells.values()):
                shown = cell.column < last and not sheet.row_dimensions[cell.row].hidden
                if cell.data_type == "s" and cell.protection.locked and shown:
                    cell.value = "Sensitivity"

    before = read_counts(book), read_counts(log)
    after = read_counts(changed(book, reword)), read_counts(changed(log, reword))
    assert after == before and [(each.log, each.options) for each in after] == [
        (each.log, each.options) for each in before
    ]


def test_format_1_with_a_reworded_heading_and_an_added_column(save):
    def change(workbook):
        workbook.worksheets[0]["E1"] = "Sensitivity"
        workbook.worksheets[1].insert_cols(6)
        workbook.worksheets[1]["F3"], workbook.worksheets[1]["F4"] = "Date", "4 May"

    path = changed(save((DATA / "format-1-log.xlsx").read_bytes(), "old.xlsx"), change)
    assert list(read_counts(path).log) == LOG


def test_strict_open_xml(book):
    with ZipFile(book) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with ZipFile(book, "w") as archive:
        for name, xml in parts.items():
            xml = xml.replace(
                b"schemas.openxmlformats.org/spreadsheetml/2006",
                b"purl.oclc.org/ooxml/spreadsheetml",
            )
            archive.writestr(
                name,
                xml.replace(
                    b"schemas.openxmlformats.org/officeDocument/2006",
                    b"purl.oclc.org/ooxml/officeDocument",
                ),
            )
    assert read_counts(book) == ANIMALS


def test_shared_strings_are_unescaped_once(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "theirs.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(
            [["actual", "_x000D_", "ax005F_b"], ["_x000D_", 8, 2], ["ax005F_b", 1, 5]]
        ):
            sheet.write_row(number, 0, row)
    assert read_counts(path).class_names == ("_x000D_", "ax005F_b")


@pytest.mark.parametrize("name", ["format-1.xlsx", "format-1-log.xlsx", "ours.xlsx", "theirs.xlsx"])
def test_a_sheet_that_is_streamed_gives_the_same(tmp_path, monkeypatch, name):
    edited(
        written(tmp_path / "ours.xlsx", ConfusionMatrix(AWKWARD, np.eye(13))),
        {"C2": date(1900, 1, 9)},
    )
    with xlsxwriter.Workbook(tmp_path / "theirs.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["actual", "_x000D_", 0], ["_x000D_", 8, 0], [0, 1, 5]], 2):
            sheet.write_row(number, 1, row)
    path = DATA / name if name.startswith("format") else tmp_path / name
    quick = read_counts(path)
    monkeypatch.setattr(xlsx, "_OUTSIDE", [])
    assert quick.total and (read_counts(path), read_counts(path).log) == (quick, quick.log)


def test_a_stray_entry_far_from_our_matrix(book):
    assert read_counts(edited(book, {"XFD1048576": "x"})) == ANIMALS

"""Files that are empty, damaged, of another kind or past a limit."""

import io
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from helpers import office
from helpers.books import ANIMALS, patched, written
from openpyxl import Workbook, load_workbook

from confusion_sheet import ConfusionSheetError, limits, read_counts, read_predictions


def zipped(parts):
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file.getvalue()


BOOK = written(io.BytesIO()).getvalue()
FILES = {
    "empty.csv": (b"", "is empty"),
    "blank.csv": (b"\n \n", "no rows"),
    "cut.xlsx": (BOOK[: len(BOOK) // 2], "cut short"),
    "locked.xlsx": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "password"),
    "locked.ods": (
        zipped({"META-INF/manifest.xml": "<encryption-data/>", "content.xml": "x"}),
        "password",
    ),
    "broken.xlsx": (zipped({"xl/workbook.xml": "<"}), "damaged"),
    "broken.ods": (zipped({"content.xml": "<"}), "damaged"),
    "letter.docx": (zipped({"word/document.xml": "<a/>"}), "not an xlsx"),
    "scan.pdf": (b"%PDF-1.7\n", "Save the table as CSV"),
    "text.xlsx": (b"a,b\n", "matches its name"),
    "noise.csv": (bytes(range(256)), "Save the table as CSV"),
    "cut.parquet": (b"PAR1" + bytes(40), "Parquet"),
}


@pytest.mark.parametrize("command", ["from-counts", "from-predictions"])
@pytest.mark.parametrize("name", [*FILES, "missing.csv", "."])
def test_one_line_names_the_file_and_nothing_is_written(cli, save, command, name):
    data, words = FILES.get(name, (None, "folder" if name == "." else "cannot be read"))
    if data is not None:
        save(data, name)
    result = cli(command, name, "-o", "out.xlsx")
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
    assert result.err.startswith(f"error: {name}: ") and words in result.err
    assert not Path("out.xlsx").exists()


@pytest.mark.parametrize("read", [read_counts, read_predictions])
def test_a_workbook_that_unpacks_past_the_limit(save, read):
    file = io.BytesIO()
    with (
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/workbook.xml", "w") as part,
    ):
        for _ in range((limits.UNPACKED_BYTES >> 20) + 1):
            part.write(bytes(2**20))
    with pytest.raises(ConfusionSheetError, match="limit is 300 MB"):
        read(save(file.getvalue(), "large.xlsx"))


def test_a_claim_of_a_million_rows_changes_nothing(tmp_path):
    path = written(tmp_path / "book.xlsx")
    patched(
        path,
        "xl/worksheets/sheet1.xml",
        f'ref="{load_workbook(path).active.dimensions}"',
        'ref="A1:XFD1048576"',
    )
    assert (
        read_counts(
            patched(
                path, "xl/worksheets/sheet1.xml", "</sheetData>", '<row r="1048576"/></sheetData>'
            )
        )
        == ANIMALS
    )


def test_a_stray_entry_in_the_far_corner(tmp_path):
    book = Workbook()
    book.active.append(["actual", "predicted"])
    book.active["ZZ1000000"] = "x"
    book.save(path := tmp_path / "far.xlsx")
    for each in path, *office.convert([path], tmp_path, to="ods"):
        with pytest.raises(ConfusionSheetError, match="stray entry"):
            read_predictions(each)


def test_a_long_list_given_as_counts(save):
    with pytest.raises(ConfusionSheetError, match=r"too large for a matrix.*from-predictions"):
        read_counts(save("1,2\n" * 20_000))

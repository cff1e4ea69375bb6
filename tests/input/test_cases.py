"""Small inputs as people save them, from data/, and the same inputs saved in other ways."""

import csv
import io
import tomllib
from pathlib import Path

import pytest
from openpyxl import Workbook

from confusion_sheet import read_counts

pytestmark = pytest.mark.usefixtures("either_reader")

DATA = Path(__file__).parents[1] / "data"
BASIC, MORE, DOUBTS = (
    tomllib.loads((DATA / f"{name}.toml").read_text("utf-8"))
    for name in ("input-cases", "more-input-cases", "doubt-cases")
)
CASES = BASIC | MORE | DOUBTS


def check(cli, path, case):
    """`report` must find by itself which of the other commands reads the file."""
    Path("out.xlsx").unlink(missing_ok=True)
    result = cli(
        case.get("command", "from-counts"), path.name, "-o", "out.xlsx", *case.get("args", [])
    )
    words = case.get("refuse", case.get("or_refuse") if result.status else None)
    if words is not None:
        assert result.status == 1 and not Path("out.xlsx").exists(), result.err
        assert result.err.count("\n") == 1
    else:
        assert result.status == 0, result.err
        matrix, words = read_counts("out.xlsx"), case.get("says", [])
        assert list(matrix.class_names) == case.get("class_names", ["Cat", "Dog"])
        assert matrix.counts.tolist() == case.get("counts", [[8, 2], [1, 5]])
        printed = cli("report", path.name, "--json", *case.get("args", []))
        assert printed.status == 0, printed.err
        assert printed.json["counts"] == matrix.counts.tolist()
    assert [each for each in words if each not in result.err] == [], result.err


def test_no_case_hides_another():
    assert len(CASES) == len(BASIC) + len(MORE) + len(DOUBTS)


@pytest.mark.parametrize("name", CASES)
def test_case(cli, save, name):
    case = CASES[name]
    first, *rest = case["text"].splitlines(keepends=True)
    text = first + "".join(rest) * case.get("repeat", 1)
    check(cli, save(text, "in" + case.get("suffix", ".csv"), case.get("encoding", "utf-8")), case)


def as_text(rows, delimiter=",", end="\n", **options):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, lineterminator=end, **options).writerows(rows)
    return file.getvalue()


def as_xlsx(rows):
    book, file = Workbook(), io.BytesIO()
    book.active["A1"] = "Read me first"
    sheet = book.create_sheet("Data")
    for i, row in enumerate(rows, 3):
        for j, cell in enumerate(row, 2):
            sheet.cell(i, j, float(cell) if cell.replace(".", "").isdecimal() else cell or None)
    book.remove(book.worksheets[0])
    book.save(file)
    return file.getvalue()


WAYS = {
    "excel utf-8": lambda rows: as_text(rows, end="\r\n").encode("utf-8-sig"),
    "excel unicode text": lambda rows: as_text(rows, "\t", "\r\n").encode("utf-16"),
    "old mac, semicolons, quoted": lambda rows: as_text(rows, ";", "\r", quoting=csv.QUOTE_ALL),
    "title and empty rows": lambda rows: "Results, week 12\n\n" + as_text(rows, end="\n\n"),
    "stray spaces": lambda rows: as_text([[f" {cell}\u00a0" for cell in row] for row in rows], "|"),
    "xlsx": as_xlsx,
}


@pytest.mark.parametrize("name", BASIC)
def test_other_ways_of_saving_give_the_same(cli, save, name):
    case = BASIC[name]
    rows = list(
        csv.reader(io.StringIO(case["text"]), delimiter=";" if ";;" in case["text"] else ",")
    )
    for way, write in WAYS.items():
        if (name, way) != ("r-header-one-cell-short", "xlsx"):  # R never writes that to a sheet
            check(cli, save(write(rows), f"{way}.{'xlsx' if way == 'xlsx' else 'csv'}"), case)

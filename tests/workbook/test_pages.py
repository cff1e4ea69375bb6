"""Report and Compare as LibreOffice prints them, before and after it has saved the workbook."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from helpers import office
from helpers.books import edited, paired_models, random_matrix, stored, written
from openpyxl import load_workbook

from confusion_sheet import Comparison, ConfusionMatrix, LogRow, read_counts

TEMPLATES = Path(__file__).parents[2] / "templates"
WHO = {"title": "The title", "period": "2026 Q4", "author": "The team"}
ASKED = WHO | {"positive": ["class 1"], "targets": {"miss_rate": 0.05, "accuracy": 0.9}}
MONTHS = Comparison("groups", {f"Month {i}": random_matrix(10, i, 9) for i in range(13)})
MODELS = Comparison("models", {f"Model {i}": random_matrix(3, i) for i in range(13)})
# Each with the places among its printed pages of those that are sent on.
BOOKS = {
    "fifteen": (random_matrix(15), ASKED, [1]),
    "fifteen-ja": (random_matrix(15), ASKED | {"lang": "ja"}, [1]),
    "months": (MONTHS, ASKED, [1, 2]),
    "months-ja": (MONTHS, ASKED | {"lang": "ja"}, [1, 2]),
    "two-models": (paired_models(classes=15), WHO | {"spare": 2}, [0]),
    "thirteen-models": (MODELS, ASKED, [0]),
}
PAGES = [(name, page) for name, (*_, pages) in BOOKS.items() for page in pages]
PAGES += [("twelve-of-twenty-en", 1), ("twelve-of-twenty-ja", 1)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    for name, (subject, options, _) in BOOKS.items():
        written(folder / f"{name}.xlsx", subject, **options)
    counts = random_matrix(12).counts
    cells = {f"{chr(66 + j)}{i + 2}": int(n) for (i, j), n in np.ndenumerate(counts)}
    cells |= {f"A{row}": None for row in range(14, 22)}
    for lang in "en", "ja":
        path = folder / f"twelve-of-twenty-{lang}.xlsx"
        shutil.copy(TEMPLATES / f"matrix-20-{lang}.xlsx", path)
        edited(edited(path, cells), dict(zip(("B3", "B4", "B5"), WHO.values(), strict=True)), -2)
    office.convert(sorted(folder.glob("*.xlsx")), folder, to="pdf")
    return folder


@pytest.mark.parametrize(("name", "page"), PAGES)
def test_it_is_one_page_of_at_least_8_points(folder, name, page):
    text, smallest = office.pages(folder / f"{name}.pdf")[page]
    assert all(words in text for words in WHO.values())
    assert "Bars show" in text or "淡色" in text  # the last line
    assert smallest >= 8


@pytest.mark.parametrize(("name", "page"), [("two-models", 0), ("twelve-of-twenty-en", 1)])
def test_it_looks_the_same_once_saved(folder, tmp_path, name, page):
    (again,) = office.convert(
        office.convert([folder / f"{name}.xlsx"], tmp_path), tmp_path, to="pdf"
    )
    for number in page + 1, 2 - page:  # and a matrix with unused slots
        before, after = (office.pixels(pdf, number) for pdf in (folder / f"{name}.pdf", again))
        assert abs((before < 128).mean() - (after < 128).mean()) < 0.002
        assert abs(before.mean() - after.mean()) < 1


def test_twelve_classes_of_twenty_have_their_matrix_and_nothing_else_prints(folder):
    pages = [text for text, _ in office.pages(folder / "twelve-of-twenty-en.pdf")]
    assert "Actual ↓" in pages[1] and "Class 12" in pages[1] and "Class 13" not in pages[1]
    assert not [text for text in pages if "Steps behind" in text or "Log rows" in text]


def test_compare_prints_no_instructions(folder):
    assert "yellow" not in office.pages(folder / "months.pdf")[1][0]


def test_a_picture_places_a_figure_its_range_and_its_target_on_a_close_scale(tmp_path):
    tabs = {"Old": [[880, 120], [0, 0]], "New": [[940, 60], [0, 0]]}
    models = Comparison("models", {name: ConfusionMatrix(["a", "b"], tabs[name]) for name in tabs})
    path = written(tmp_path / "a.xlsx", models, targets={"accuracy": 0.9})
    sheet = load_workbook(path, data_only=True)["Compare"]
    assert (sheet["F5"].value, sheet["AI5"].value) == ("85.0%", "96.0%")
    (page,) = office.convert([path], tmp_path, to="html")
    old, new = page.read_text("utf-8").split("<tr")[5:7]
    marks = {"1F3A5F": "o", "E07B1A": "|", "B5D1EE": "=", "F4F6F9": "."}
    drawn = [
        "".join(marks.get(cell[:6], "") for cell in row.split('bgcolor="#')) for row in (old, new)
    ]
    assert drawn == ["..======o====|................", ".............|......====o====."]


def first_screen(path):
    return [value for (sheet, cell), value in stored(path).items() if sheet == "Report" and value]


def test_each_figure_is_shown_once_and_what_was_asked_for_first(tmp_path):
    plain = first_screen(written(tmp_path / "a.xlsx", random_matrix(3)))
    asked = first_screen(written(tmp_path / "b.xlsx", random_matrix(3), **ASKED))
    assert plain[2:5] == ["Accuracy", "Macro F1", "Macro recall"] and "PPV" not in plain
    assert asked[2:5] == ["Miss rate", "False alarm rate", "Accuracy"]
    for shown in plain, asked:
        assert [shown.count(name) for name in ("Accuracy", "Macro F1", "Kappa")] == [1, 1, 1]


@pytest.mark.parametrize(
    ("last", "words"),
    [
        ([[90, 10], [10, 90]], "90.0% and 90.0%: no clear change"),
        ([[70, 30], [30, 70]], "90.0% and 70.0%: a clear fall"),
        ([[99, 1], [1, 99]], "90.0% and 99.0%: a clear rise"),
    ],
)
def test_groups_say_how_the_last_differs_from_the_one_before(last, words):
    counts = {"Jan": [[5, 5], [5, 5]], "Feb": [[90, 10], [10, 90]], "Mar": last, "Apr": None}
    months = Comparison(
        "groups", {name: ConfusionMatrix(["a", "b"], counts[name]) for name in counts}
    )
    assert f"In the last two, Feb and Mar, accuracy was {words}" in str(months)


def test_a_change_that_is_only_in_the_mix_is_not_called_clear():
    easy, hard = [[950, 0], [25, 25]], [[500, 0], [250, 250]]
    tabs = {i: ConfusionMatrix(["a", "b"], counts) for i, counts in enumerate([easy, easy, hard])}
    assert "75.0%: another mix of classes may explain that" in str(Comparison("groups", tabs))


def test_period_author_and_terms_survive_a_rewrite(cli):
    flags = "--period", "=1+1", "--author", "品質保証課", "--terms", "inspection", "--lang", "ja"
    assert cli("new", "OK", "NG", *flags, "-o", "a.xlsx").status == 0
    assert cli("from-counts", "a.xlsx", "-o", "b.xlsx").status == 0
    assert (read_counts("b.xlsx").options.period, read_counts("b.xlsx").options.author) == flags[
        1:4:2
    ]
    said = " ".join(map(str, stored("b.xlsx").values()))
    assert "基準 ↓ / 判定 →" in said and "適合率" not in said and "予測" not in said


def test_a_guide_explains_only_what_its_workbook_has(tmp_path):
    def terms(subject, **options):
        path = written(tmp_path / "a.xlsx", subject, force=True, **options)
        return {cell.value for cell in load_workbook(path)["Guide"]["A"]}

    assert {"Shares", "PPV, NPV"} <= terms(random_matrix(3), positive=["class 1"])
    assert not {"Shares", "PPV, NPV", "Matthews correlation"} & terms(paired_models())


def test_a_long_note_gets_a_tall_row(tmp_path):
    rows = [LogRow("a", "a", note="word " * 40), LogRow("a", "b", note="short")]
    log = load_workbook(written(tmp_path / "a.xlsx", ConfusionMatrix.from_log(["a", "b"], rows)))[
        "Log"
    ]
    assert log.row_dimensions[4].height > 70 and log.row_dimensions[5].height is None

"""LibreOffice recalculates every workbook here in one run for each locale; the tests then read the
results.
"""

import re

import numpy as np
import pytest
from helpers import office
from helpers.books import (
    ANIMALS,
    AWKWARD,
    GROUPS,
    MODELS,
    NEWER,
    POORER,
    answers,
    by_name,
    differences,
    edited,
    listed,
    paired_models,
    patched,
    random_matrix,
    stored,
    written,
)
from openpyxl import load_workbook

from confusion_sheet import Comparison, ConfusionMatrix, read_counts

ABC = ["a", "b", "c"]
UNTOUCHED = {
    "animals": (ANIMALS, {"ordered": True, "title": "A & B"}),
    "r1c1": (ANIMALS, {"formulas": "article-r1c1", "lang": "ja", "spare": 2, "ordered": True}),
    "plain": (ANIMALS, {"formulas": "plain"}),
    "empty": (ConfusionMatrix(ABC), {"spare": 1, "ordered": True}),
    "empty-log": (ConfusionMatrix(ABC), {"log": 5, "lang": "ja"}),
    "ties": (ConfusionMatrix(AWKWARD, np.ones((13, 13))), {}),
    "no-mistakes": (ConfusionMatrix(ABC, np.eye(3)), {}),
    "all-wrong": (ConfusionMatrix(ABC, 1 - np.eye(3)), {"ordered": True}),
    "one-answer": (ConfusionMatrix(ABC, [[90, 0, 0], [7, 0, 0], [3, 0, 0]]), {"lang": "ja"}),
    "one-cell": (ConfusionMatrix(ABC, [[9, 0, 0], [0, 0, 0], [0, 0, 0]]), {"ordered": True}),
    "billions": (ConfusionMatrix(ABC, ANIMALS.counts * 10**9 + 1), {"ordered": True}),
    "long-names": (ConfusionMatrix(["x" * 255, "猫" * 100, "two\nlines"], ANIMALS.counts), {}),
    **{
        f"size-{size}": (random_matrix(size, size, 5), {"ordered": True})
        for size in (2, 23, 27, 60, 120)
    },
}
AIMS = {"positive": ["Dog", "Horse"], "not_averaged": ["Cat"]}
TARGETS = {
    "accuracy": 0.7,
    "macro_f1": 0.2,
    "kappa": 0.99,
    "miss_rate": 0.01,
    "false_alarm_rate": 0.9,
    "npv": 1,
}
BLANK = ConfusionMatrix(ANIMALS.class_names)
UNTOUCHED |= {
    "aims": (ANIMALS, AIMS | {"targets": TARGETS, "spare": 1}),
    "aims-empty": (BLANK, AIMS | {"targets": TARGETS, "lang": "ja"}),
    "none-averaged": (ANIMALS, {"not_averaged": ANIMALS.class_names, "positive": ["Cat", "Dog"]}),
    "near-the-ends": (
        ConfusionMatrix(ABC, [[12_500_000, 4200, 1], [1, 10**9, 0], [0, 0, 5]]),
        {"positive": ["b"], "targets": {"miss_rate": 0.00025, "accuracy": 0.999}},
    ),
    "shaped-as-totals": (
        ConfusionMatrix(["a", "b", "Total"], [[8, 2, 10], [1, 9, 10], [9, 12, 20]]),
        {"spare": 1},
    ),
    "shaped-as-sorted": (ConfusionMatrix(ABC, ANIMALS.counts[::-1]), {}),
    "many-marked": (
        ConfusionMatrix(AWKWARD, np.ones((13, 13))),
        {"positive": AWKWARD[2:9], "not_averaged": AWKWARD[:6]},
    ),
    "half-a-class": (ConfusionMatrix(ABC, [[20, 3, 1], [2, 15, 0], [0, 0, 0]]), {}),
    "unseen-class": (ConfusionMatrix(ABC, [[20, 3, 0], [2, 15, 0], [0, 0, 0]]), {}),
}
SEVERAL = {
    "paired": (paired_models(), {"positive": [0, 3], "targets": TARGETS, "spare": 1}),
    "paired-ja": (paired_models(1, 3, 60), {"positive": [0], "not_averaged": [1], "lang": "ja"}),
    "paired-many": (
        Comparison.from_predictions(answers(0)[0], dict(enumerate(answers(0)[1:] * 3))),
        {"positive": [3], "targets": {"sensitivity": 0.6}},
    ),
    "groups": (GROUPS, AIMS | {"targets": TARGETS, "spare": 1, "ordered": True}),
    "groups-large": (
        Comparison(
            "groups", {"a": NEWER, "A": ConfusionMatrix(ABC, ANIMALS.counts * 999), "": BLANK}
        ),
        {},
    ),
    "groups-strided": (
        Comparison(
            "groups", {i: ConfusionMatrix(ABC, ANIMALS.counts * 300 + 90 * i) for i in range(3)}
        ),
        {},
    ),
    "groups-empty": (Comparison("groups", {"一": BLANK, "二": BLANK}), {"lang": "ja"}),
    "groups-many": (
        Comparison("groups", {f"=w/{i}": random_matrix(4, i) for i in range(14)}),
        {"formulas": "plain"},
    ),
    "groups-mix-and-twins": (
        Comparison(
            "groups",
            {
                i: ConfusionMatrix(ABC[:2], [[[920, 30], [15, 35]], [[580, 20], [120, 280]]][i % 2])
                for i in range(3)
            },
        ),
        {},
    ),
    "groups-unsaid": (
        Comparison(
            "groups",
            {i: ConfusionMatrix(ABC[:2], [[900 + i, i % 2 * 400], [0, 50]]) for i in range(44)},
        ),
        {},
    ),
    "models-unsaid": (
        Comparison("models", {"猫" * 250 + str(i): random_matrix(2, i) for i in range(60)}),
        {},
    ),
    "models": (MODELS, AIMS | {"lang": "ja"}),
    "models-mixed": (
        Comparison(
            "models",
            {"1": ANIMALS, "2": POORER, "3": BLANK, "4": ANIMALS, "5": ANIMALS},
            pairs={4: (1, 1), 5: (0, 0)},
        ),
        {"spare": 2},
    ),
    "list": (listed(), {"positive": ["Dog"], "targets": TARGETS, "lang": "ja"}),
    "list-of-groups": (listed(["old"]), {"not_averaged": ["Cat"], "spare": 1}),
    "models-first-empty": (Comparison("models", {"a": BLANK, "b": NEWER}), {}),
}
# What is typed into the animals with one spare slot, and the cell that the message names.
INVALID = {
    "text": ({"C3": "12"}, "C3"),
    "full-width": ({"B4": "１２"}, "B4"),
    "negative": ({"D2": -1}, "D2"),
    "fraction": ({"B2": 1.5}, "B2"),
    "error": ({"C2": "=1/0"}, "C2"),
    "unnamed-row": ({"B5": 3}, "B5"),
    "unnamed-column": ({"E2": 3}, "E2"),
    "unknown-left-out": ({"C14": "Fox"}, "Fox"),
    "repeated-name": ({"A5": "Dog "}, "A3"),
    "header-typed-over": ({"B1": "Dog", "C1": "Cat"}, "typed over"),
}
INVALID_LOG = {
    "unknown": ({"C5": "b", "D5": "B"}, "Row 5"),
    "below": ({"C20": "a", "D20": "b"}, "below its last row"),
}


def random_log(seed):
    rng = np.random.default_rng(seed)
    return [
        [AWKWARD[i] if rng.random() < 0.95 else "" for i in pair]
        for pair in rng.integers(0, 13, (150, 2))
    ]


def as_pasted(label, row):
    return 1 if label == "1" else f" {label}\u3000" if row % 3 == 0 and label else label or None


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("books")
    for name, (matrix, options) in (UNTOUCHED | SEVERAL).items():
        written(folder / f"{name}.xlsx", matrix, **options)
    for name, (cells, _) in INVALID.items():
        edited(written(folder / f"{name}.xlsx", spare=1), cells)
    for name, (cells, _) in INVALID_LOG.items():
        edited(written(folder / f"{name}.xlsx", ConfusionMatrix(ABC), log=5), cells, 1)
    patched(
        written(folder / "planted.xlsx"), "xl/worksheets/sheet1.xml", "<v>350</v>", "<v>999</v>"
    )
    # What cutting B2 and pasting it on C3 does to the references.
    patched(written(folder / "moved.xlsx"), "xl/worksheets/sheet1.xml", "ROW($B2)", "ROW($C3)")
    edited(written(folder / "tally.xlsx", ConfusionMatrix(ABC), log=5), {"B2": 40})
    typed = {"A2": "Lion", "A5": "lion", "B2": 7, "C2": None, "E5": 6, "B5": 1, "D4": " "}
    edited(edited(written(folder / "typed.xlsx", spare=1, ordered=True), typed), {"B3": "=1+1"}, 4)
    for seed in 0, 1:
        log = enumerate(random_log(seed), 4)
        cells = {
            f"{c}{r}": as_pasted(label, r)
            for r, row in log
            for c, label in zip("CD", row, strict=True)
        }
        edited(
            written(folder / f"log-{seed}.xlsx", ConfusionMatrix(AWKWARD), log=160, spare=1),
            cells,
            1,
        )
    return folder


@pytest.fixture(scope="module")
def english(folder):
    return {
        path.stem: path for path in office.convert(sorted(folder.glob("*.xlsx")), folder / "en")
    }


@pytest.fixture(scope="module")
def german(folder):
    paths = [folder / f"{name}.xlsx" for name in UNTOUCHED if name != "size-120"]
    return {path.stem: path for path in office.convert(paths, folder / "de", locale="de-DE")}


def test_it_really_recalculates(folder, english):
    assert by_name(folder / "planted.xlsx", stored(folder / "planted.xlsx"))["total"] == 999
    assert by_name(english["planted"], stored(english["planted"]))["total"] == 350


@pytest.mark.parametrize("name", UNTOUCHED)
def test_every_stored_result_is_right_and_the_resaved_file_reads_back(folder, english, name):
    assert differences(folder / f"{name}.xlsx", stored(english[name])) == {}
    back = read_counts(english[name])
    assert (back.class_names, back.counts.tolist()) == (
        UNTOUCHED[name][0].class_names,
        UNTOUCHED[name][0].counts.tolist(),
    )


@pytest.mark.parametrize("name", SEVERAL)
def test_every_stored_result_of_a_comparison_is_right(folder, english, name):
    assert differences(folder / f"{name}.xlsx", stored(english[name])) == {}


def test_german_differs_only_in_its_decimal_marks(folder, german):
    for name, path in german.items():
        for ours, theirs in differences(folder / f"{name}.xlsx", stored(path)).values():
            assert re.sub(r"(?<=\d)[.,](?=\d)", lambda mark: ".,"[mark[0] == "."], ours) == theirs
    assert stored(german["animals"])["Report", "A9"].startswith("260 of 350 were right (74,3%).")


def test_renaming_typing_and_naming_a_spare_slot_change_everything(tmp_path, folder, english):
    matrix = ConfusionMatrix(
        ["Lion", "Dog", "Horse", "lion"],
        [[7, 0, 40, 0], [10, 80, 10, 0], [5, 5, 0, 0], [1, 0, 0, 6]],
    )
    reference = written(tmp_path / "reference.xlsx", matrix, ordered=True, title="=1+1")
    assert differences(folder / "typed.xlsx", stored(english["typed"]), reference) == {}
    assert read_counts(folder / "typed.xlsx").counts.tolist() == matrix.counts.tolist()


@pytest.mark.parametrize("name", [*INVALID, *INVALID_LOG, "moved", "tally"])
def test_an_invalid_entry_is_placed_and_no_figure_or_error_is_shown(english, name):
    values = stored(english[name])
    named, place = (
        by_name(english[name], values),
        (INVALID | INVALID_LOG).get(name, (None, "moved"))[1],
    )
    assert named["input_problems"] > 0
    assert named["accuracy"] == named["total"] == "Fix first"
    assert place in values["Report", "A9"]
    assert not [
        value
        for (sheet, _), value in values.items()
        if sheet == "Report" and isinstance(value, int | float)
    ]
    book = load_workbook(english[name], data_only=True)
    errors = {
        cell.coordinate
        for sheet in book
        for row in sheet.rows
        for cell in row
        if cell.data_type == "e"
    }
    assert errors == ({"C2"} if name == "error" else set())


@pytest.mark.parametrize("seed", [0, 1])
def test_a_pasted_log_counts_as_numpy_does(tmp_path, folder, english, seed):
    rows, counts = random_log(seed), np.zeros((13, 13), int)
    for actual, predicted in filter(all, rows):
        counts[AWKWARD.index(actual), AWKWARD.index(predicted)] += 1
    path = folder / f"log-{seed}.xlsx"
    reference = written(
        tmp_path / "reference.xlsx", ConfusionMatrix.from_log(AWKWARD, rows), log=160, spare=1
    )
    assert list(differences(path, stored(english[path.stem]), reference)) == [
        ("Log", "F2")
    ]  # on what prints
    assert (
        np.array(by_name(path, stored(english[path.stem]))["counts"])[:13, :13].tolist()
        == counts.tolist()
    )
    assert read_counts(path) == read_counts(english[path.stem]) == ConfusionMatrix(AWKWARD, counts)


def test_saved_as_ods_or_csv_it_still_reads(folder):
    names = ["animals", "r1c1", "log-0", "size-27"]
    paths = [folder / f"{name}.xlsx" for name in names]
    for kind in "ods", "csv:Text - txt - csv (StarCalc):44,34,76":
        for ours, theirs in zip(
            paths, office.convert(paths, folder / "other", to=kind), strict=True
        ):
            before, after = read_counts(ours), read_counts(theirs)
            assert (after.class_names, after.counts.tolist()) == (
                before.class_names,
                before.counts.tolist(),
            )

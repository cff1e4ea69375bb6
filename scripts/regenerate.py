"""Rewrites what is stale in templates/ and samples/: `python scripts/regenerate.py`.

Needs the `test` extra.
"""

import io
import json
import re
import shutil
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from xml.etree.ElementTree import canonicalize
from zipfile import ZipFile

import numpy as np
from sklearn.datasets import load_digits
from sklearn.metrics import pairwise_distances_argmin

from confusion_sheet import Comparison, ConfusionMatrix, read_predictions, text, write_workbook
from confusion_sheet.cli.commands import main

ROOT = Path(__file__).parent.parent
ANIMALS = {"en": ["Cat", "Dog", "Horse"], "ja": ["ネコ", "イヌ", "ウマ"]}
MADE_UP = {"en": "Animal photos (made-up counts)", "ja": "動物の画像（架空の件数）"}
TABS = {
    "en": {"groups": ["Group 1", "Group 2"], "models": ["Old", "New"]},
    "ja": {"groups": ["グループ1", "グループ2"], "models": ["旧", "新"]},
}
INSPECTION = {"en": "Inspection: OK and NG (no good)", "ja": "検査：OK（良品）とNG（不良）"}
PARTS = {"en": ["OK", "Scratch", "Dent"], "ja": ["良品", "キズ", "打痕"]}
# The article gives the 20 and the 40 of the first row. The rest is made up.
COUNTS = [[140, 20, 40], [6, 88, 6], [4, 4, 42]]


LIST = {
    "en": ("Answer 1,Answer 2,Answer 3,Answer 4", "Month or group"),
    "ja": ("回答1,回答2,回答3,回答4", "月・グループ"),
}


def new(*arguments):
    with redirect_stdout(io.StringIO()):
        assert main(["new", *map(str, arguments)]) == 0


def templates(folder):
    for lang in text.LANGUAGES:
        names = [text.load(lang)["placeholder"].format(number=number) for number in range(1, 21)]
        for size in 2, 3, 5, 10, 20:
            write_workbook(
                ConfusionMatrix(names[:size]), folder / f"matrix-{size}-{lang}.xlsx", lang=lang
            )
        path = folder / f"log-{lang}.xlsx"
        new("--size", 10, "--log", 1000, "--lang", lang, "-o", path)
        answers, month = LIST[lang]
        path = folder / f"list-{lang}.xlsx"
        columns = "--models", answers, "--by", month
        new("--size", 12, "--log", 2000, *columns, "--lang", lang, "-o", path)
        inspection = ConfusionMatrix(["OK", "NG"], positive=["NG"], terms="inspection")
        write_workbook(
            inspection, folder / f"inspection-{lang}.xlsx", lang=lang, title=INSPECTION[lang]
        )
        for kind, tabs in TABS[lang].items():
            comparison = Comparison(kind, dict.fromkeys(tabs, ConfusionMatrix(names[:3])))
            write_workbook(comparison, folder / f"{kind}-{lang}.xlsx", lang=lang, spare=7)


def samples(folder):
    for lang, names in ANIMALS.items():
        matrix = ConfusionMatrix(names, COUNTS)
        write_workbook(matrix, folder / f"animals-{lang}.xlsx", lang=lang, title=MADE_UP[lang])
    rows = [[name, *row] for name, row in zip(ANIMALS["en"], COUNTS, strict=True)]
    write_csv(folder / "animals.csv", [["actual/predicted", *ANIMALS["en"]], *rows])
    write_workbook(animal_log(), folder / "animals-log-en.xlsx", title=MADE_UP["en"], log=100)

    published = json.loads((ROOT / "tests/data/published.json").read_text("utf-8"))
    table = next(each for each in published if each["name"] == "congalton_1991")
    matrix = ConfusionMatrix(
        table["class_names"], np.transpose(table["counts"])
    )  # its rows are predictions
    write_workbook(matrix, folder / "congalton-1991.xlsx", title="Land cover (Congalton 1991)")

    write_csv(path := folder / "digits-predictions.csv", digit_predictions())
    write_workbook(
        read_predictions(path),
        folder / "digits.xlsx",
        title="Handwritten digits, nearest mean image",
    )
    write_csv(path := folder / "digits-two-models.csv", two_models())
    models = read_predictions(path, predicted=["Nearest mean", "Nearest image"])
    write_workbook(
        models, folder / "digits-models.xlsx", title="Handwritten digits: two classifiers"
    )

    write_csv(path := folder / "digits-list.csv", in_batches())
    listed = read_predictions(
        path, predicted=["Nearest mean", "Nearest image"], by="batch", id="image", log=1000
    )
    write_workbook(listed, folder / "digits-list.xlsx", title="Handwritten digits: one list")

    write_csv(path := folder / "inspections.csv", inspections())
    weeks = read_predictions(
        path,
        by="week",
        count="parts",
        classes=PARTS["en"],
        positive=PARTS["en"][1:],
        targets={"miss_rate": 0.04},
    )
    write_workbook(
        weeks, folder / "inspections-en.xlsx", title="Weekly inspections (made-up counts)"
    )
    weeks = read_predictions(
        path,
        by="week",
        count="parts",
        classes=PARTS["ja"],
        rename=dict(zip(*PARTS.values(), strict=True)),
    )
    weeks = weeks.replace(positive=PARTS["ja"][1:], targets={"miss_rate": 0.04}, terms="inspection")
    weeks = weeks.replace(
        tabs={f"第{number}週": matrix for number, matrix in enumerate(weeks.tabs.values(), 1)}
    )
    write_workbook(
        weeks, folder / "inspections-ja.xlsx", lang="ja", title="週ごとの検査（架空の件数）"
    )


def animal_log():
    """Every fifth item of the animal matrix, mixed, and one row left unfinished."""
    names = ANIMALS["en"]
    pairs = [
        (names[i], names[j]) for (i, j), count in np.ndenumerate(COUNTS) for _ in range(count)
    ][::5]
    rows = [(*pairs[i * 27 % len(pairs)], f"photo {i + 1}", "") for i in range(len(pairs))]
    rows[3] = (rows[3][0], "", rows[3][2], "Too dark: look again")
    return ConfusionMatrix.from_log(names, rows)


def digit_predictions():
    """Each image of the second half gets the digit with the nearest mean image in the first."""
    images, digits = load_digits(return_X_y=True)
    half = len(digits) // 2
    means = [images[:half][digits[:half] == digit].mean(axis=0) for digit in range(10)]
    predicted = pairwise_distances_argmin(images[half:], means)
    return [
        ("image", "actual", "predicted"),
        *zip(range(half, len(digits)), digits[half:], predicted, strict=True),
    ]


def two_models():
    """The same, beside the digit of the one image of the first half that is nearest."""
    images, digits = load_digits(return_X_y=True)
    half = len(digits) // 2
    squares = (
        images[half:, None].astype(int) - images[:half].astype(int)
    ) ** 2  # whole, so that ties fall alike
    nearest = digits[squares.sum(axis=2).argmin(axis=1)]
    rows = ((*row, digit) for row, digit in zip(digit_predictions()[1:], nearest, strict=True))
    return [("image", "actual", "Nearest mean", "Nearest image"), *rows]


def in_batches():
    """The same, cut into three runs of images, with the columns of the list template."""
    (image, *headings), *rows = two_models()
    batches = ((row[0], f"Batch {1 + i // 300}", *row[1:]) for i, row in enumerate(rows))
    return [(image, "batch", *headings), *batches]


def inspections():
    """Made up: eight weeks, in the fifth of which many scratches are passed as OK."""
    names, rows = PARTS["en"], [("week", "actual", "predicted", "parts")]
    for week in range(1, 9):
        missed = 19 if week == 5 else 1 + week % 3
        counts = [
            [180 + 7 * (week % 4), 4 + week % 3, 2],
            [missed, 40 - missed, 2],
            [week % 2, 2, 21 + week % 5],
        ]
        rows += [
            (f"Week {week}", names[i], names[j], count) for (i, j), count in np.ndenumerate(counts)
        ]
    return rows


def write_csv(path, rows):
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows), "utf-8", newline="\n")


def content(path):
    """What a file holds, apart from dates, its XML's spelling and the last digits of fractions."""
    if path.suffix != ".xlsx":
        return path.read_text("utf-8")
    with ZipFile(path) as archive:
        parts = {
            name: canonicalize(archive.read(name), rewrite_prefixes=True)
            for name in archive.namelist()
        }
    parts["docProps/core.xml"] = re.sub(r"[\d-]+T[\d:]+Z", "", parts["docProps/core.xml"])
    return {
        name: re.sub(r"\d+\.\d{10,}", lambda n: f"{float(n[0]):.10g}", xml)
        for name, xml in parts.items()
    }


def stale(scratch):
    """Makes every file afresh, and yields each place that differs, with its fresh file or None."""
    for make in templates, samples:
        (folder := scratch / make.__name__).mkdir()
        make(folder)
        fresh = {ROOT / folder.name / path.name: path for path in folder.iterdir()}
        for place in sorted({*fresh, *(ROOT / folder.name).glob("*.xlsx")}):
            if place not in fresh or not place.exists() or content(place) != content(fresh[place]):
                yield place, fresh.get(place)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for place, fresh in stale(Path(scratch)):
            place.parent.mkdir(exist_ok=True)
            print(
                shutil.copy(fresh, place)
                if fresh
                else f"{place} is not made by this script: delete it"
            )

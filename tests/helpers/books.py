"""Making, editing and reading workbooks in tests."""

import math
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
from openpyxl import load_workbook
from openpyxl.utils import rows_from_range

from confusion_sheet import Comparison, ConfusionMatrix, read_predictions, write_workbook

ANIMALS = ConfusionMatrix(["Cat", "Dog", "Horse"], [[140, 20, 40], [10, 80, 10], [5, 5, 40]])
NEWER = ConfusionMatrix(ANIMALS.class_names, [[150, 15, 35], [10, 82, 8], [6, 5, 39]])
POORER = ConfusionMatrix(ANIMALS.class_names, [[50, 30, 30], [9, 40, 9], [5, 5, 30]])
MODELS = Comparison("models", {"Old": ANIMALS, "New": NEWER}, pairs={"New": (21, 10)})
GROUPS = Comparison("groups", {"Week 1": ANIMALS, "Week 2": NEWER, "Ann's 週": POORER})


def answers(seed, classes=4, items=400):
    """Made up: the actual classes, an old model, and a new one that is poor at the last class."""
    rng = np.random.default_rng(seed)
    actual = np.r_[np.arange(classes), rng.integers(0, classes, items - classes)]
    guesses = rng.integers(0, classes, (2, items))
    old = np.where(rng.random(items) < 0.7, actual, guesses[0])
    new = np.where(
        rng.random(items) < np.where(actual == classes - 1, 0.1, 0.95), actual, guesses[1]
    )
    return actual, old, np.where(rng.random(items) < 0.3, old, new)


def paired_models(seed=0, classes=4, items=400, **options):
    actual, old, new = answers(seed, classes, items)
    return Comparison.from_predictions(actual, {"Old": old, "New": new}, **options)


def listed(predicted=("old", "new")):
    """A log of models and groups, with an answer missing in one row."""
    labels = np.array(ANIMALS.class_names)[np.array(answers(0, 3, 90))].T
    rows = [f"{i},site {i % 3},{','.join(row)}\n" for i, row in enumerate(labels)]
    with TemporaryDirectory() as folder:
        path = Path(folder, "list.csv")
        path.write_text("".join(["id,site,actual,old,new\n", *rows, "90,site 1,Cat,Dog,\n"]))
        return read_predictions(path, predicted=list(predicted), by="site", log=99, as_is=True)


AWKWARD = [
    "=1+1",
    "#N/A",
    "<=50K",
    "A*",
    "AB",
    "01",
    "1",
    "a",
    "A",
    "ネコ",
    'say "hi" & <go>',
    "~?",
    "TRUE",
]


def random_matrix(size, seed=0, most=30):
    rng = np.random.default_rng(seed)
    counts = rng.integers(0, most, (size, size)) * (rng.random((size, size)) < 0.6)
    return ConfusionMatrix(
        [f"class {i}" for i in range(size)], counts + np.diag(rng.integers(0, 4 * most, size))
    )


def written(path, matrix=ANIMALS, **options):
    write_workbook(matrix, path, **options)
    return path


def edited(path, cells, sheet=0):
    """Type into the file with openpyxl, which also drops every stored result."""
    book = load_workbook(path)
    for address, value in cells.items():
        cell = book.worksheets[sheet][address]
        cell.value = value
        if value in AWKWARD:
            cell.data_type = "s"
    book.save(path)
    return path


def patched(path, part, old, new):
    """Change the XML of one part and nothing else."""
    with ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old.encode() in parts[part]
    parts[part] = parts[part].replace(old.encode(), new.encode())
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return path


def stored(path):
    """Every cell's stored value, by (sheet, address)."""
    book = load_workbook(path, data_only=True)
    return {
        (sheet.title, cell.coordinate): cell.value
        for sheet in book
        for cell in sheet._cells.values()
    }


def formula_cells(path):
    book = load_workbook(path)
    return [
        (sheet.title, cell.coordinate)
        for sheet in book
        for cell in sheet._cells.values()
        if cell.data_type == "f"
    ]


def by_name(path, values):
    """The values under each defined name: one value, a column or rows."""
    named = {}
    for name, defined in load_workbook(path, read_only=True).defined_names.items():
        ((sheet, area),) = defined.destinations
        rows = [
            [values.get((sheet, cell)) for cell in row]
            for row in rows_from_range(area.replace("$", ""))
        ]
        named[name] = (
            rows if len(rows[0]) > 1 else [row[0] for row in rows] if len(rows) > 1 else rows[0][0]
        )
    return named


def same(left, right):
    left, right = (
        "" if value is None else "n/a" if value != value else value for value in (left, right)
    )
    if isinstance(left, str) or isinstance(right, str):
        return left == right
    return math.isclose(left, right, rel_tol=1e-8, abs_tol=1e-12)


def differences(path, values, reference=None):
    """The formula cells whose recomputed values differ from those stored in `reference`, or in the
    file itself.
    """
    expected = stored(reference or path)
    return {
        cell: (values.get(cell), expected[cell])
        for cell in formula_cells(path)
        if not same(values.get(cell), expected[cell])
    }

"""Feeds the readers spoilt examples.

    python scripts/fuzz.py tables|streams|objects|workbooks SECONDS [SEED]

The only outcomes allowed are a matrix and ConfusionSheetError. The first input for each other
outcome is kept.
"""

import gzip
import io
import json
import random
import re
import shutil
import sys
import tempfile
import time
import tomllib
import traceback
from collections import Counter
from pathlib import Path
from zipfile import ZipFile

from confusion_sheet import ConfusionSheetError, read_counts, read_predictions, write_workbook
from confusion_sheet.read.sources.text import TextFile

DATA = Path(__file__).parent.parent / "tests" / "data"
TOKENS = [
    *("", " ", "0", "1", "-1", "7", "1.5", "1,000", "1.000", "1e3", "1e999", "nan", "inf"),
    *("9" * 20, "50%", "²", "１２", "-", "↓", "/", "x" * 300, "_xD800_", "\\ud800"),
    *("Cat", "Dog", "cat", "Total", "All", "合計", "Recall", "True Cat", "X1"),
    *("actual", "predicted", "count", "null", "[", "]", "{", "}", "[]", "{}"),
    *(",", ";", "\t", "\n", "\n\n", "\r", '"', '""', "\x00", "\x1b", "\ufeff"),
    *("A1", "B2", "XFD1", "A1048576", "A0", "#N/A", "=1"),
    *("s", "n", "b", "e", "d", "str", "inlineStr"),  # the types of cells
]


def spoilt(rng, text, pattern):
    pieces = re.split(pattern, text)
    for _ in range(rng.choice([1, 1, 2, 3, 8])):
        i, j = rng.randrange(len(pieces)), rng.randrange(len(pieces))
        run = pieces[i : i + rng.randrange(1, 12)]
        pieces[i : i + 1] = rng.choice(
            [[rng.choice(TOKENS)]] * 4 + [[pieces[j]], [""], [*run, pieces[i]]]
        )
    return "".join(pieces)


def tables(rng):
    texts = [
        case["text"]
        for path in DATA.glob("*-cases.toml")
        for case in tomllib.loads(path.read_text("utf-8")).values()
        if "text" in case
    ]
    while True:
        yield "csv", spoilt(rng, rng.choice(sorted(texts)), r"([,;\t\n ])").encode()


def streams(rng):
    """JSON Lines, printed arrays and tables, some of them gzipped, and some of those damaged."""
    values = ["Cat", "Dog", 1, 2.5, True, None, [1], {"a": 1}, float("nan")]
    for _, table in tables(rng):
        objects = [
            {"actual": rng.choice(values[:3]), "pred": rng.choice(values), "n": i} for i in range(6)
        ]
        text = rng.choice(
            ["\n".join(map(json.dumps, objects)), "array([[18,  2],\n       [ 1, 15]])"]
        )
        data = rng.choice([table, text.encode(), spoilt(rng, text, r'([][{}:,\n "])').encode()])
        if rng.random() < 0.5:
            data = gzip.compress(data)
            cut = rng.randrange(3 * len(data))
            data = (
                data[:cut] + rng.choice([b"", b"x" + data[cut + 1 :]]) if cut < len(data) else data
            )
        yield "txt", data


def objects(rng):
    """JSON arrays and JSON Lines of two models, with nested answers and a few odd values."""

    def usually(*values):
        odd = [None, 2.5, True, [], [1], {}, {"label": {}}, float("nan"), 10**30, "\ud800", ""]
        return rng.choice(odd if rng.random() < 0.02 else values)

    while True:
        actual = rng.choices(["Cat", "Dog"], k=rng.choice([1, 4, 12]))
        items = [
            {
                "id": usually(i),
                "model": usually(model),
                "actual": usually(label),
                "reply": usually({"pred": usually("Cat", "Dog")}),
                "choices": usually([{"text": usually("Cat", "Dog")}]),
            }
            for model in ("old", "new")
            for i, label in enumerate(actual)
        ]
        array = json.dumps(items, indent=rng.choice([None, 1]))
        text = rng.choice([array, "\n".join(map(json.dumps, items))])
        yield "json", rng.choice([text, spoilt(rng, text, r'([][{}:,\n "])')]).encode()


def workbooks(rng):
    books = []
    for path in sorted(DATA.glob("*.xlsx")):
        with ZipFile(path) as archive:
            books.append({name: archive.read(name).decode() for name in archive.namelist()})
    while True:
        parts, file = dict(rng.choice(books)), io.BytesIO()
        name = rng.choice(
            [*parts, *[name for name in parts if re.search("sheet[12356].xml$", name)] * 12]
        )
        # Mostly the values of cells near the top, since broken XML is soon refused.
        cut = rng.choice([2500, 6000, len(parts[name])])
        found = list(
            re.finditer(
                r'(?<=<[vt]>)[^<]*|(?<= [rts]=")[^"]*|<c [^>]*?(?:/>|>.*?</c>)', parts[name][:cut]
            )
        )
        for place in sorted(
            rng.sample(found, min(len(found), rng.randrange(4))), key=lambda each: -each.start()
        ):
            new = rng.choice([rng.choice(TOKENS), rng.choice(found)[0], ""])
            parts[name] = parts[name][: place.start()] + new + parts[name][place.end() :]
        if rng.random() < 0.2:
            parts[name] = spoilt(rng, parts[name], r'([<>"])')
        with ZipFile(file, "w") as archive:
            for name, xml in parts.items():
                archive.writestr(name, xml)
        yield "xlsx", file.getvalue()


OF_OBJECTS = [
    {},
    {"id": "id"},
    {"by": "model"},
    {"models_by": "model"},
    {"models_by": "model", "id": "id"},
    {"where": {"model": "old"}, "other": "other", "log": "all"},
    {"predicted": ["reply.pred", "choices.0.text"], "where": {"model": "new"}},
]


def outcomes(path, rng):
    answers = {
        "as_is": True,
        "ignore": [rng.choice(TOKENS)],
        "rename": {rng.choice(TOKENS): rng.choice(TOKENS)},
    }
    answers |= {"range": rng.choice(["A1:C3", "B2:D9", "A:B"]), "encoding": "utf-8"}
    given = dict(rng.sample(sorted(answers.items()), rng.randrange(3)))
    of_items = {"sheet": "Log", "count": rng.choice([None, "none", "n"])}
    if path.suffix == ".json":
        of_items = rng.choice(OF_OBJECTS)
    TextFile.is_small = rng.random() < 0.5  # or polars would see none of these files
    for read, options in (read_counts, {"rows": "actual"}), (read_predictions, of_items):
        try:
            matrix = read(path, **given, **options)
            if rng.random() < 0.1:
                write_workbook(matrix, io.BytesIO())
            yield "matrix"
        except ConfusionSheetError:
            yield "refused"
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # a panic in a Rust library is no Exception
            yield f"{type(error).__name__} at {traceback.extract_tb(error.__traceback__)[-1][:2]}"


if __name__ == "__main__":
    rng = random.Random(" ".join(sys.argv[3:]))
    end = time.monotonic() + float(sys.argv[2])
    seen = Counter()
    folder = Path(tempfile.mkdtemp())
    inputs = {each.__name__: each for each in (tables, streams, objects, workbooks)}[sys.argv[1]]
    for suffix, data in inputs(rng):
        (path := folder / f"input.{suffix}").write_bytes(data)
        for outcome in outcomes(path, rng):
            if outcome not in {"matrix", "refused", *seen}:
                print(outcome, shutil.copy(path, folder / f"{seen.total()}.{suffix}"), flush=True)
            seen[outcome] += 1
        if time.monotonic() > end:
            break
    print(dict(seen))
    sys.exit(bool(seen.keys() - {"matrix", "refused"}))

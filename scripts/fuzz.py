"""Feeds the readers spoilt examples: `python scripts/fuzz.py tables|streams|workbooks SECONDS
[SEED]`.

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

DATA = Path(__file__).parent.parent / "tests" / "data"
TOKENS = [
    *(
        "",
        " ",
        "0",
        "1",
        "-1",
        "7",
        "1.5",
        "1,000",
        "1.000",
        "1e3",
        "1e999",
        "nan",
        "inf",
        "9" * 20,
        "50%",
        "²",
    ),
    *(
        "Cat",
        "Dog",
        "cat",
        "Total",
        "All",
        "合計",
        "Recall",
        "actual",
        "predicted",
        "count",
        "True Cat",
        "X1",
        "-",
    ),
    *(
        ",",
        ";",
        "\t",
        "\n",
        "\n\n",
        "\r",
        '"',
        '""',
        "\x00",
        "\x1b",
        "\ufeff",
        "↓",
        "/",
        "x" * 300,
        "_xD800_",
    ),
    *(
        "A1",
        "B2",
        "XFD1",
        "A1048576",
        "A0",
        "s",
        "n",
        "b",
        "e",
        "d",
        "str",
        "inlineStr",
        "#N/A",
        "=1",
        "１２",
    ),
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
        for path in DATA.glob("*[td]-cases.toml")
        if path.name != "list-cases.toml"
        for case in tomllib.loads(path.read_text("utf-8")).values()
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


def outcomes(path, rng):
    answers = {
        "as_is": True,
        "ignore": [rng.choice(TOKENS)],
        "rename": {rng.choice(TOKENS): rng.choice(TOKENS)},
    }
    answers |= {"range": rng.choice(["A1:C3", "B2:D9", "A:B"]), "encoding": "utf-8"}
    given = dict(rng.sample(sorted(answers.items()), rng.randrange(3)))
    count = rng.choice([None, "none", "n"])
    for read, options in (
        (read_counts, {"rows": "actual"}),
        (read_predictions, {"sheet": "Log", "count": count}),
    ):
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
    rng, end, seen = (
        random.Random(" ".join(sys.argv[3:])),
        time.monotonic() + float(sys.argv[2]),
        Counter(),
    )
    folder = Path(tempfile.mkdtemp())
    for suffix, data in {"tables": tables, "streams": streams, "workbooks": workbooks}[sys.argv[1]](
        rng
    ):
        (path := folder / f"input.{suffix}").write_bytes(data)
        for outcome in outcomes(path, rng):
            if outcome not in {"matrix", "refused", *seen}:
                print(outcome, shutil.copy(path, folder / f"{seen.total()}.{suffix}"), flush=True)
            seen[outcome] += 1
        if time.monotonic() > end:
            break
    print(dict(seen))
    sys.exit(bool(seen.keys() - {"matrix", "refused"}))

"""Whole command lines on files as people save them, from data/list-cases.toml."""

import random
import re
import shlex
import tomllib
from functools import reduce
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("either_reader")

CASES = tomllib.loads((Path(__file__).parents[1] / "data" / "list-cases.toml").read_text("utf-8"))
# Their rows are classes, lines of an array, or blocks whose order is kept.
IN_ORDER = re.compile("json-|two-groups|another-mix|stacked-models-are|a-zero|a-prefix|order")


def lines_of(text):
    for line in text.splitlines(keepends=True):
        if found := re.match(r"\{(\d+)\.\.(\d+)\}", line):
            for i in range(int(found[1]), int(found[2]) + 1):
                yield line[found.end() :].replace("{i}", str(i))
        else:
            yield line


def at(value, path):
    return reduce(
        lambda each, key: each[int(key) if key.isdigit() else key], path.split("."), value
    )


@pytest.mark.parametrize(
    ("name", "shuffled"),
    [(name, False) for name in CASES]
    + [(name, True) for name in CASES if not IN_ORDER.search(name)],
)
def test_case(cli, save, name, shuffled):
    case = CASES[name]
    for file, text in case["files"].items():
        first, *rest = lines_of(text)
        if shuffled:
            random.Random(0).shuffle(rest)
        save("".join([first, *rest]), file, case.get("encoding", "utf-8"))
    result = cli("report", *shlex.split(case["args"]), "--json")
    words = case.get("refuse", case.get("or_refuse") if result.status else None)
    if words is not None:
        assert result.status == 1
        assert [each for each in words if each not in result.err] == [], result.err
        return
    assert result.status == 0, result.err
    for path, expected in case["want"].items():
        if isinstance(expected, float):
            expected = pytest.approx(expected, abs=1e-4)
        assert at(result.json, path) == expected, path

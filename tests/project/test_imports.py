"""Imports point one way, and heavy libraries load only where they are needed."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import confusion_sheet

PACKAGE = Path(confusion_sheet.__file__).parent
# A part may import only from the lines above its own, so readers and sheets know nothing of each
# other.
LAYERS = [
    {"errors", "limits", "text"},
    {"core"},
    {"figures"},
    {"model"},
    {"book"},
    {"xlsx", "show"},
    {"read"},
    {"__init__"},
    {"cli"},
    {"__main__"},
]
LEVEL = {part: level for level, parts in enumerate(LAYERS) for part in parts}
HOMES = {
    "openpyxl": {"xlsx", "read"},
    "polars": {"read"},
    "python_calamine": {"read"},
    "chardet": {"read"},
}


def imported(path):
    """The parts of the package, and the libraries, that a module imports."""
    for node in ast.walk(ast.parse((PACKAGE / path).read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level in (0, len(path.parts)):
            yield from (
                [node.module.split(".")[0]] if node.module else (alias.name for alias in node.names)
            )


@pytest.mark.parametrize(
    "path", sorted(path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py")), ids=str
)
def test_direction(path):
    part = path.parts[0].removesuffix(".py")
    for other in imported(path):
        if part == "model" and other in ("read", "show"):
            # For from_frame and print(), and only when they are called.
            continue
        assert LEVEL.get(other, -1) < LEVEL[part], other
        assert part in HOMES.get(other, {part}), other
        assert (part, other) != ("read", "book")


def libraries_loaded(*arguments):
    script = (
        "import sys; from confusion_sheet.cli.commands import main; main(sys.argv[1:]); "
        "print(*sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, *arguments], text=True)
    return set(printed.split()) & set(HOMES)


def test_new_loads_no_reader(tmp_path):
    assert libraries_loaded("new", "a", "b", "-o", tmp_path / "a.xlsx") == {"openpyxl"}


@pytest.mark.parametrize(("rows", "loads_polars"), [(500, False), (50_000, True)])
def test_only_a_large_list_loads_polars(save, rows, loads_polars):
    path = save("actual,predicted\n" + "a,a\nb,b\n" * rows)
    assert (
        "polars" in libraries_loaded("report", path, "--predicted", "predicted")
    ) == loads_polars


def test_polars_has_one_home():
    users = [
        path.name for path in PACKAGE.rglob("*.py") if "import polars" in path.read_text("utf-8")
    ]
    assert users == ["bulk.py"]


def test_no_class_name_has_two_meanings():
    source = "".join(path.read_text("utf-8") for path in PACKAGE.rglob("*.py"))
    names = re.findall(r"^class ([A-Z]\w*)", source, re.MULTILINE)
    assert [name for name in names if names.count(name) > 1] == []


def test_one_module_touches_the_private_parts_of_openpyxl():
    private = re.compile(r"openpyxl[\w.]*\._|(?<!self)\._(?!replace|asdict|fields|exit|_)[a-z]")
    users = [path.name for path in PACKAGE.rglob("*.py") if private.search(path.read_text("utf-8"))]
    assert users == ["private.py"]

"""The docs' examples run, and their lists match the code."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

import confusion_sheet
from confusion_sheet import limits
from confusion_sheet.book.article import STYLES
from confusion_sheet.cli.parser import parser
from confusion_sheet.figures import table as figures

ROOT = Path(__file__).parents[2]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for pattern in ("*.md", "docs/*.md", "samples/*.md", "templates/*.md")
    for path in sorted(ROOT.glob(pattern))
}
# A command, and in a console block the output under it.
COMMAND = re.compile(
    r"^(?:(\$ )|python .* && )?confusion-sheet (.*)\n(?(1)((?:(?!\$ |```).*\n)*))", re.MULTILINE
)


@pytest.fixture(autouse=True)
def samples(cli, tmp_path):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if COMMAND.search(text)])
def test_commands_run_and_print_what_is_shown(cli, page):
    for _, command, shown in COMMAND.findall(PAGES[page]):
        result = cli(*shlex.split(command, comments=True))
        status = 3 if "check failed" in shown else shown.startswith("error")
        assert result.status == status, result.err
        assert doctest.OutputChecker().check_output(
            shown or "...", result.err + result.out, doctest.ELLIPSIS
        ), result


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if ">>>" in text])
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest(
        PAGES[page].replace("```", ""), {}, page, page, 0
    )
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    for target in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', PAGES[page]):
        file, _, anchor = target.partition("#")
        path = (ROOT / page).parent / file if file else ROOT / page
        assert path.exists(), target
        assert not anchor or f"#-{anchor}\n" in path.read_text("utf-8").lower().replace(" ", "-"), (
            target
        )


def test_the_options_are_those_of_the_commands():
    commands = parser()._subparsers._group_actions[0].choices.values()
    real = {
        flag
        for command in [parser(), *commands]
        for flag in command._option_string_actions
        if "--" in flag
    }
    assert set(re.findall(r"--[a-z][a-z-]+", PAGES["docs/commands.md"])) == real


def test_limits():
    for name in (
        "CLASSES",
        "NAME_LENGTH",
        "FILLED_CELLS",
        "LOG_ROWS",
        "LOG_CLASSES",
        "TABLE_CELLS",
        "SHEET_CELLS",
    ):
        assert f"| {getattr(limits, name):,} " in PAGES["docs/commands.md"], name
    for name in "TABS", "GROUP_CLASSES", "GROUP_CELLS", "MODEL_ROWS":
        assert f"| {getattr(limits, name):,} " in PAGES["docs/commands.md"], name
    assert f"| {limits.UNPACKED_BYTES >> 20} MB " in PAGES["docs/commands.md"]


def test_every_name_is_documented():
    pages = "".join(PAGES[f"docs/{page}.md"] for page in ("formulas", "deciding", "comparing"))
    names = [*figures.names(), *figures.contrasts()]
    stems = {re.sub("_(low|high|verdict|items_needed)$", "", name) for name in names}
    assert [name for name in stems if f"`{name}" not in pages] == []
    assert [name for name in confusion_sheet.__all__ if name not in PAGES["docs/api.md"]] == []


def test_the_formulas_shown_are_those_written():
    for style in "article", "article-r1c1":
        for expression in STYLES[style]:
            assert expression.replace("[@first_counts]", "$B2") in PAGES["docs/formulas.md"]

"""The commands, and the process around them."""

import errno
import io
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers.books import ANIMALS, AWKWARD, by_name, random_matrix, same, stored, written

from confusion_sheet import ConfusionMatrix, __version__, read_counts
from confusion_sheet.__main__ import _status_after
from confusion_sheet.figures import table as figures

COMMAND = [sys.executable, "-m", "confusion_sheet"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


def test_new_takes_names_a_file_or_a_size(cli, save):
    assert cli("new", *AWKWARD, "-o", "1.xlsx") == (0, "Wrote 1.xlsx: 13 classes, 0 items.\n", "")
    cli(
        "new",
        "--classes-file",
        save("ネコ\r\n\r\n イヌ, 小型 \r\n", encoding="utf-8-sig"),
        "-o",
        "2.xlsx",
    )
    cli("new", "--size", 2, "--lang", "ja", "-o", "3.xlsx")
    names = [list(read_counts(f"{i}.xlsx").class_names) for i in (1, 2, 3)]
    assert names == [AWKWARD, ["ネコ", "イヌ, 小型"], ["クラス1", "クラス2"]]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("new -o a.xlsx", "--size"),
        ("new a b --size 3 -o a.xlsx", "one way"),
        ("new --size 1000000000 -o a.xlsx", "16,000"),
        ("new a b -o a.csv", "*.xlsx"),
        ("new a b -o no/a.xlsx", "folder does not exist"),
        ("new --classes-file in.csv -o a.xlsx", "line 1 and line 3"),
        ("new --classes-file in.csv --encoding klingon -o a.xlsx", "unknown"),
    ],
)
def test_errors_are_one_line_and_leave_nothing(cli, save, arguments, words):
    save("a\nb\na\n")
    result = cli(*arguments.split())
    assert (result.status, result.out, result.err.count("\n"), os.listdir()) == (
        1,
        "",
        1,
        ["in.csv"],
    )
    assert words in result.err


def test_an_existing_file_is_replaced_only_with_force_and_never_while_open(cli):
    path = written(Path("a.xlsx"))
    assert "--force" in cli("new", "x", "y", "-o", path).err
    Path("~$a.xlsx").touch()
    assert "is open" in cli("new", "x", "y", "-o", path, "--force").err
    assert read_counts(path) == ANIMALS
    Path("~$a.xlsx").unlink()
    cli("new", "x", "y", "-o", path, "--force")
    assert read_counts(path).class_names == ("x", "y")


def test_json_workbook_and_python_agree_under_the_same_names(cli):
    matrix = ConfusionMatrix(["a", "b", "猫"], [[25, 1, 0], [2, 7, 0], [0, 0, 0]], ordered=True)
    matrix = matrix.replace(
        positive=["b"], not_averaged=["猫"], targets={"ppv": 0.5, "kappa": 0.99}
    )
    path = written(Path("a.xlsx"), matrix)
    printed, named = cli("report", path, "--json").json, by_name(path, stored(path))
    assert list(printed) == [*figures.names(), "positive", "not_averaged", "targets"]
    assert (
        printed["top_confusions"]
        == [["b", "a", 2], ["a", "b", 1]]
        == [row[:3] for row in named["top_confusions"][:2]]
    )
    assert printed["class_recall"][2] is None
    for key in set(figures.names()) - {"top_confusions"}:
        python, shown, json = (
            np.ravel(np.array(each, object))
            for each in (getattr(matrix.metrics, key), named[key], printed[key])
        )
        assert all(map(same, python, shown)) and all(
            map(same, python, [np.nan if v is None else v for v in json])
        )
    assert not {"kappa_linear", "kappa_quadratic"} & set(
        cli("report", written(Path("b.xlsx")), "--json").json
    )


def test_the_table_lines_up_and_names_cannot_steer_the_terminal(cli):
    path = written(
        Path("a.xlsx"), ConfusionMatrix(["ネコ", "ｲﾇ\u202e", "a\x9b2J\nb"], ANIMALS.counts)
    )
    out = cli("report", path, "--lang", "ja").out
    table = out.split("\n\n")[3].splitlines()
    assert (
        len(table) == 4 and len({len(line.encode("cp932", "replace")) for line in table}) == 1
    )  # a byte a column
    assert table[1].split()[:4] == ["ネコ", "200", "140", "70.0%"]
    assert not {"\u202e", "\x9b"} & set(out)


@pytest.mark.parametrize("command", ["new", "from-counts", "from-predictions", "report"])
def test_help_has_an_example(cli, capsys, command):
    with pytest.raises(SystemExit):
        cli(command, "--help")
    assert f"example:\n  confusion-sheet {command} " in capsys.readouterr().out


def test_version():
    assert (
        subprocess.check_output([*COMMAND, "--version"], text=True)
        == f"confusion-sheet {__version__}\n"
    )


def test_a_file_object_gets_the_same_workbook(save):
    assert read_counts(save(written(io.BytesIO()).getvalue(), "a.xlsx")) == ANIMALS


def test_a_console_that_cannot_show_a_name(tmp_path):
    path = written(tmp_path / "a.xlsx", ConfusionMatrix(["猫", "犬"], np.eye(2)))
    run = subprocess.run(
        [*COMMAND, "report", path],
        env=os.environ | {"PYTHONIOENCODING": "cp437"},
        capture_output=True,
    )
    assert run.returncode == 0 and rb"\u732b" in run.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on address space")
def test_an_id_column_is_refused_under_a_memory_cap(save):
    path = save("actual,predicted\n" + "".join(f"item {i},{i % 7}\n" for i in range(2_000_000)))
    command = ["sh", "-c", 'ulimit -v 1048576; exec "$@"', "sh", *COMMAND, "from-predictions", path]
    run = subprocess.run(
        [*command, "-o", path.with_suffix(".xlsx")], capture_output=True, text=True
    )
    assert run.returncode == 1 and "over 16,000 different values" in run.stderr


@posix
def test_a_closed_pipe_is_quiet(tmp_path):
    path, (reader, writer) = written(tmp_path / "a.xlsx", random_matrix(3)), os.pipe()
    os.close(reader)
    run = subprocess.run(
        [*COMMAND, "report", path], stdout=writer, stderr=subprocess.PIPE, text=True
    )
    os.close(writer)
    assert run.returncode == 141 and "Error" not in run.stderr


@posix
@pytest.mark.parametrize(
    ("mishap", "status"),
    [
        ("resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))", 1),  # as a full disk does
        ("os.fsync = lambda file: signal.raise_signal(signal.SIGINT)", 130),
        (
            "os.fsync = lambda file: signal.raise_signal(signal.SIGKILL)",
            -getattr(signal, "SIGKILL", 0),
        ),
    ],
    ids=["full disk", "interrupt", "kill"],
)
def test_a_write_that_is_cut_short_leaves_the_old_file(tmp_path, mishap, status):
    path = written(tmp_path / "a.xlsx")
    script = (
        f"import os, resource, signal; {mishap}; from confusion_sheet.__main__ import run; run()"
    )
    run = subprocess.run(
        [sys.executable, "-c", script, "new", "x", "y", "-o", path, "--force"], capture_output=True
    )
    assert run.returncode == status and b"Traceback" not in run.stderr
    assert read_counts(path) == ANIMALS
    assert status < 0 or os.listdir(tmp_path) == ["a.xlsx"]


@pytest.mark.parametrize(
    "twice", ["--rows actual --rows predicted", "-o b.xlsx", "--spare 0 --spare 1"]
)
def test_an_option_given_twice_is_refused(cli, capsys, twice):
    with pytest.raises(SystemExit, match="2"):
        cli("from-counts", "in.csv", "-o", "a.xlsx", *twice.split())
    assert "is given twice" in capsys.readouterr().err


def test_a_name_is_renamed_once(cli, save):
    save("actual,predicted\na,b\n")
    assert "two new names" in cli("report", "in.csv", "--rename", "a=b", "--rename", "a=c").err


def test_a_dash_in_cp932(tmp_path):
    command, env = (
        [*COMMAND, "report", written(tmp_path / "a.xlsx")],
        os.environ | {"PYTHONIOENCODING": "cp932"},
    )
    out = subprocess.run(command, env=env, capture_output=True).stdout
    assert b"% - " in out and b"\\u" not in out


@posix
def test_a_closed_stdout_is_quiet(tmp_path):
    command = [
        "sh",
        "-c",
        'exec "$@" >&-',
        "sh",
        *COMMAND,
        "report",
        written(tmp_path / "a.xlsx"),
        "--json",
    ]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0 and "Traceback" not in run.stderr


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_the_copy_of_stdin_does_not_outlive_a_request_to_stop(tmp_path, name):
    env = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([*COMMAND, "report", "-"], stdin=subprocess.PIPE, env=env) as run:
        run.stdin.write(b"a,b\n" * 10**6)  # returns once most of it has been copied
        assert list(tmp_path.rglob("input"))
        run.send_signal(number := getattr(signal, name))
    assert (run.returncode, os.listdir(tmp_path)) == (128 + number, [])


@pytest.mark.parametrize(("system", "status"), [("nt", 141), ("posix", 1)])
def test_a_closed_pipe_on_windows_is_quiet_too(monkeypatch, capsys, system, status):
    with monkeypatch.context() as patch:
        patch.setattr(os, "name", system)
        found = _status_after(OSError(errno.EINVAL, "Invalid argument"))
    assert (found, bool(capsys.readouterr().err)) == (status, status == 1)

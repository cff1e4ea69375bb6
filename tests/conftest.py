import gc
import json
import shutil
import subprocess
from typing import NamedTuple

import pytest
from helpers import office
from helpers.calc import SYSTEM_PYTHON, Calc
from hypothesis import HealthCheck, settings

from confusion_sheet.cli.commands import main
from confusion_sheet.read.sources.text import TextFile

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
gc.set_threshold(100_000, 20, 20)  # or collecting takes much of the time


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        return Result(main(list(map(str, arguments))), *capsys.readouterr())

    return run


@pytest.fixture
def save(tmp_path):
    """Saves text as a file, byte for byte."""

    def run(text, name="in.csv", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(text.encode(encoding) if isinstance(text, str) else text)
        return path

    return run


@pytest.fixture(scope="module", params=["python", "polars"])
def either_reader(request):
    """Small files never reach polars, unless they are taken for large ones."""
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "polars":
            patch.setattr(TextFile, "is_small", False)
        yield


@pytest.fixture(scope="session")
def calc():
    office.need("soffice", "is typed into (Debian: libreoffice-calc)")
    if subprocess.run(
        [office.need(SYSTEM_PYTHON, "drives LibreOffice"), "-c", "import uno"]
    ).returncode:
        office.need("python3-uno", "drives LibreOffice")
    with Calc() as running:
        yield running


@pytest.fixture
def opened(calc, tmp_path_factory):
    """Opens a workbook in LibreOffice with default settings.

    It is a copy, so that no lock file lands beside it.
    """
    yield lambda path: calc.open(shutil.copy(path, tmp_path_factory.mktemp("opened")))
    calc.close_all()

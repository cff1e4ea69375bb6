"""LibreOffice Calc under a person's hands. calc_driver.py lists what a `Window` can do."""

import json
import subprocess
from functools import partial
from itertools import count
from pathlib import Path

SYSTEM_PYTHON = "/usr/bin/python3"  # the one that Debian's python3-uno is built for


class Calc:
    def __init__(self):
        self._numbers = count()
        self._start()

    def _start(self):
        command = [SYSTEM_PYTHON, "-P", Path(__file__).with_name("calc_driver.py")]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.communicate(timeout=60)

    def call(self, *request):
        print(json.dumps(request, default=str), file=self._process.stdin, flush=True)
        answer = json.loads(self._process.stdout.readline())
        assert "error" not in answer, answer["error"]
        return answer["result"]

    def close_all(self):
        """LibreOffice now and then dies on closing a window, which must not fail later tests."""
        try:
            self.call("close_all")
        except AssertionError:
            self._process.communicate(timeout=60)
            self._start()

    def open(self, path):
        window = Window(self, next(self._numbers))
        self.call("open", window.number, Path(path).resolve())
        return window


class Window:
    """One open workbook. A sheet is given by name or index; None stands for the defined names."""

    def __init__(self, calc, number):
        self._calc, self.number = calc, number

    def __getattr__(self, method):
        return partial(self._calc.call, method, self.number)

    def __getitem__(self, name):
        """What a defined name holds: one value, a column or rows."""
        rows = self.values(None, name)
        if len(rows[0]) > 1:
            return rows
        return [row[0] for row in rows] if len(rows) > 1 else rows[0][0]

    def enter(self, sheet, name, row, text):
        """Type in a defined name's cell in this row of it, from 0."""
        self.type(sheet, self.cell_of(name, row), text)

    def text(self, sheet, area="A1:BZ70"):
        """All the text in an area, to look for a message in."""
        return "\n".join(
            cell
            for row in self.values(sheet, area)
            for cell in row
            if isinstance(cell, str) and cell
        )

"""Times one edit in LibreOffice. Run by a Python that has `uno`: `python3 edits.py FILE:SHEET:CELL:A:B ...`.

Each argument names a cell and two entries that are typed into it in turn. Prints the median seconds for each.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    for _ in range(600):
        try:
            context = resolver.resolve(f"uno:{pipe}StarOffice.ComponentContext")
            return context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)
        except NoConnectException:
            time.sleep(0.1)
    raise SystemExit("LibreOffice did not start")


def one_edit(desktop, path, sheet, address, *entries):
    book = desktop.loadComponentFromURL(Path(path).as_uri(), "_blank", 0, (PropertyValue("Hidden", 0, True, 0),))
    book.calculateAll()
    cell, times = book.Sheets[int(sheet)].getCellRangeByName(address), []
    for entry in entries * 8:
        start = time.perf_counter()
        cell.Formula = entry
        book.calculate()  # every sheet, not only the cells on screen
        times.append(time.perf_counter() - start)
        assert cell.String == entry
    book.close(True)
    return statistics.median(times)


with tempfile.TemporaryDirectory() as profile:
    pipe = f"pipe,name={Path(profile).name};urp;"
    options = [f"-env:UserInstallation={Path(profile).as_uri()}", "--headless", "--norestore", f"--accept={pipe}"]
    with subprocess.Popen(["soffice", *options], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        desktop = connect(pipe)
        try:
            for job in sys.argv[1:]:
                print(one_edit(desktop, *job.split(":")))
        finally:
            desktop.terminate()

"""Works LibreOffice Calc as a person does, through its own menu commands. Nothing here asks it to
recalculate.

Run by a Python that has `uno`. Each line of stdin is a JSON list of a method of `Person` and its
arguments, and each line of stdout the answer. helpers/calc.py is the other end.
"""

import json
import subprocess
import sys
import tempfile
import time
import traceback
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.sheet import TableFilterField
from com.sun.star.sheet.FilterOperator import EQUAL


def properties(**values):
    return tuple(PropertyValue(name, 0, value, 0) for name, value in values.items())


class Person:
    def __init__(self, context):
        self.desktop = context.ServiceManager.createInstanceWithContext(
            "com.sun.star.frame.Desktop", context
        )
        self.menus = context.ServiceManager.createInstanceWithContext(
            "com.sun.star.frame.DispatchHelper", context
        )
        self.books = {}

    def _sheet(self, book, sheet):
        sheets = self.books[book].Sheets
        return sheets.getByIndex(sheet) if isinstance(sheet, int) else sheets.getByName(sheet)

    def _cells(self, book, sheet, area):
        if sheet is None:
            return self.books[book].NamedRanges.getByName(area).ReferredCells
        return self._sheet(book, sheet).getCellRangeByName(area)

    def _select(self, book, sheet, area):
        window = self.books[book].CurrentController
        window.select(self._cells(book, sheet, area))
        return window

    def open(self, book, path):
        self.books[book] = self.desktop.loadComponentFromURL(
            Path(path).as_uri(), "_blank", 0, properties(OnMainThread=True)
        )

    def close(self, book):
        self.books.pop(book).close(True)

    def close_all(self):
        for book in list(self.books):
            self.close(book)
        self.desktop.getComponents()  # fails if it has died

    def save(self, book, path):
        self.books[book].storeToURL(
            Path(path).as_uri(), properties(FilterName="Calc MS Excel 2007 XML")
        )

    def menu(self, book, sheet, area, command, arguments=None):
        window = self._select(book, sheet, area)
        self.menus.executeDispatch(
            window.Frame, f".uno:{command}", "", 0, properties(**arguments or {})
        )

    def type(self, book, sheet, cell, text):
        """Locks apply, as they do to the keyboard. Validation does not, since it needs a dialog."""
        if text == "":
            self.menu(book, sheet, cell, "ClearContents")
        else:
            self.menu(book, sheet, cell, "EnterString", {"StringName": str(text)})

    def paste(self, book, sheet, cell, rows):
        """Values alone, as Paste Special does."""
        start = self._cells(book, sheet, cell)
        at = start.RangeAddress
        right, bottom = at.StartColumn + len(rows[0]) - 1, at.StartRow + len(rows) - 1
        start.Spreadsheet.getCellRangeByPosition(
            at.StartColumn, at.StartRow, right, bottom
        ).DataArray = rows

    def copy(self, book, sheet, area, to, to_sheet=None):
        copied = self._select(book, sheet, area).getTransferable()
        self.type(book, to_sheet or sheet, to, "")  # or it asks whether to overwrite
        self._select(book, to_sheet or sheet, to).insertTransferable(copied)

    def drag(self, book, sheet, area, to):
        self._sheet(book, sheet).moveRange(
            self._cells(book, sheet, to).CellAddress, self._cells(book, sheet, area).RangeAddress
        )

    def filter(self, book, sheet, area, column, text):
        """Shows the rows that have the text in that column of the area, and gives their cells."""
        cells = self._cells(book, sheet, area)
        field = TableFilterField(Field=column, Operator=EQUAL, StringValue=text)
        wanted = cells.createFilterDescriptor(True)
        wanted.ContainsHeader, wanted.FilterFields = True, (field,)
        cells.filter(wanted)
        return [row for part in cells.queryVisibleCells() for row in part.DataArray]

    def unlock(self, book, sheet):
        self._sheet(book, sheet).unprotect("")

    def set(self, book, sheet, area, name, value):
        self._cells(book, sheet, area).setPropertyValue(name, value)

    def tabs(self, book):
        return self.books[book].Sheets.ElementNames

    def copy_tab(self, book, sheet, name):
        sheets = self.books[book].Sheets
        sheets.copyByName(self._sheet(book, sheet).Name, name, sheets.Count)

    def import_tab(self, book, other, sheet, name):
        sheets = self.books[book].Sheets
        index = sheets.importSheet(self.books[other], self._sheet(other, sheet).Name, sheets.Count)
        self.rename_tab(book, index, name)

    def rename_tab(self, book, sheet, name):
        self._sheet(book, sheet).Name = name

    def delete_tab(self, book, sheet):
        self.books[book].Sheets.removeByName(self._sheet(book, sheet).Name)

    def values(self, book, sheet, area):
        """Rows of values; an error is None."""
        return self._cells(book, sheet, area).DataArray

    def cell_of(self, book, name, row):
        """The address of a defined name's cell in this row of it, from 0."""
        return self._cells(book, None, name).getCellByPosition(0, row).AbsoluteName.split(".")[-1]

    def shown(self, book, sheet, cell):
        return self._cells(book, sheet, cell).String

    def errors(self, book):
        found = (
            sheet.queryFormulaCells(4).RangeAddressesAsString for sheet in self.books[book].Sheets
        )
        return [each for each in found if each]


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext(
        "com.sun.star.bridge.UnoUrlResolver", local
    )
    for _ in range(1200):
        try:
            return resolver.resolve(f"uno:{pipe}StarOffice.ComponentContext")
        except NoConnectException:
            time.sleep(0.1)
    raise SystemExit("LibreOffice did not start")


def serve(person):
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        try:
            answer = {"result": getattr(person, method)(*arguments)}
        except Exception:
            answer = {"error": traceback.format_exc()}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as profile:  # new, so every setting is the default
        pipe = f"pipe,name={Path(profile).name};urp;"
        options = [
            f"-env:UserInstallation={Path(profile).as_uri()}",
            "--headless",
            "--norestore",
            f"--accept={pipe}",
        ]
        with subprocess.Popen(
            ["soffice", *options], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ):
            person = Person(connect(pipe))
            try:
                serve(person)
            finally:
                person.close_all()
                person.desktop.terminate()

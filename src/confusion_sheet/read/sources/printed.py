"""Text that a program printed: numpy's matrices are read, and others refused by name."""

import re

from ...errors import ConfusionSheetError
from .files import SAVE_AS, Row, Sheet
from .text import TextFile

_NUMBERS = r"\[([-+\d\s.,e]*)\]"
_ARRAY = re.compile(rf'^([^"\[\n]*)\[((?:\s*{_NUMBERS},?|\s*\.\.\.,?)+)\s*\]', re.MULTILINE)
# These are known by their first line, since a cell further down may hold any text.
_FORMS = {
    r'\A\s*(\{\s*["}]|\[\s*["{]|\[\s*\[\s*")': "JSON",
    r'\A(.*\n){1,3}(\{".*\}\n|\[\s*\{\s*")': "JSON with other text above it",
    r"\A(.*\n){0,3}\s*[┌┏╭╔╒]": "a table drawn with box characters",
    r"\A(%.*\n|\s)*@(?i:relation)": "Weka's ARFF",
    r"\A\s*\\begin\{": "LaTeX",
}
_REPORTS = {
    r"<-+ classified as": "Weka's printout, with the class names to the right of the counts",
    r"(?m)^\s*[│┃║].*[│┃║]": "a table drawn with box characters",
}


def check_not_foreign(file: TextFile, *, matrix: bool) -> None:
    for pattern, what in (_FORMS | _REPORTS if matrix else _FORMS).items():
        if re.search(pattern, file.start):
            step = SAVE_AS
            if what.startswith("JSON with"):
                step = "Delete the lines around it"
            elif what == "JSON":
                step += (
                    ", or give from-predictions an object for each item: in lines, or in an array "
                    'that is not under a key (in pandas, orient="records")'
                )
            raise ConfusionSheetError(f"is {what}, which is not read here. {step}.")


def is_a_report(file: TextFile) -> bool:
    return any(re.search(pattern, file.start) for pattern in _REPORTS)


def array(file: TextFile) -> Sheet | None:
    """The rows of `[[18 2] [ 1 15]]`, however they are wrapped, under the text before them."""
    if not re.search(r'(?m)^[^"\[\n]*\[\s*\[[-\d\s.]', file.start):
        return None
    with file.open() as stream:
        text = stream.read()
    rows: list[Row] = []
    for found in _ARRAY.finditer(text):
        if "..." in found[2]:
            raise ConfusionSheetError(
                'is a printed array with some counts left out as "...". Use numpy.savetxt.'
            )
        if rows:
            raise ConfusionSheetError("holds several printed arrays. Keep one to a file.")
        caption = text[: found.end(1)].strip().split("\n")[-2:]
        rows = [Row(1, [" ".join(caption)])]
        for numbers in re.findall(_NUMBERS, found[2]):
            rows.append(Row(len(rows) + 1, ["", *numbers.replace(",", " ").split()]))
    return Sheet("", lambda: rows, ",") if rows else None

"""Format 1 had no stamp.

Its sheets are known by their headings, and its settings by their places.
"""

from ...core.labels import as_text
from ...core.stamps import LOG_HEADER, Stamp
from ...errors import located
from ..numbers import whole
from ..sources.files import Sheet
from .stamped import Contents, StampedSheet

_FIGURES = (
    ("Correct", "Recall", "Precision", "F1", "Actual total", "Predicted total", "Status"),
    ("正解数", "再現率", "適合率", "F値", "実際の合計", "予測の合計", "状態"),
)
_LOG_HEADINGS = (
    ("Actual", "Predicted", "ID (optional)", "Note", "Result"),
    ("実際", "予測", "ID（任意）", "メモ", "結果"),
)
_LOG_COLUMNS = (2, 3, 1, 5)  # of actual, predicted, ID and note
_ENOUGH = 3  # headings that are as written, so that the rest may be reworded
_ORIENTATIONS = {
    "Rows were actual classes": "actual",
    "Rows were predicted classes (turned round here)": "predicted",
    "Not stated: rows were assumed to be actual classes": "assumed",
    "行が実際のクラス": "actual",
    "行が予測クラス（このブックでは入れ替え済み）": "predicted",
    "記載なし：行を実際のクラスとみなしました": "assumed",
}
_FIRST_SOURCE = 9  # row


def contents(about: Sheet, sheets: list[Sheet]) -> Contents:
    rows = list(about.rows())
    values = {row.number: row.at(1) for row in rows}
    with about.located(), located("cell B6"):
        log_rows = whole(values.get(6, ""))
    settings = {
        "lang": as_text(values.get(2)),
        "title": as_text(values.get(3)),
        "ordered": values.get(4) in ("yes", "はい"),
        "formulas": as_text(values.get(5)),
    }
    sources = [
        [as_text(row.at(0)), whole(row.at(1)), _ORIENTATIONS.get(str(row.at(2)), "")]
        for row in rows
        if row.number >= _FIRST_SOURCE and not isinstance(row.at(1), str)
    ]
    tabs = []
    for sheet in sheets:
        if size := _slots(sheet):
            tabs.append(
                StampedSheet(
                    sheet, Stamp("tally" if log_rows else "matrix", size, column=0, format=1)
                )
            )
        elif log_rows and (columns := _log_columns(sheet)):
            tabs.append(StampedSheet(sheet, Stamp("log", log_rows, column=0, format=1), columns))
    return Contents(tabs, settings, sources)


def _slots(sheet: Sheet) -> int:
    """How many classes a matrix sheet has room for, or 0 if it is another sheet."""
    cells = sheet.top[0].cells
    for first in range(len(cells) - _ENOUGH, 2, -1):
        for headings in _FIGURES:
            alike = [
                cell == heading
                for cell, heading in zip(cells[first : first + 7], headings, strict=False)
            ]
            # A column inserted among them shifts the later ones.
            if sum(alike) >= _ENOUGH and any(alike[:3]):
                return first - 1
    return 0


def _log_columns(sheet: Sheet) -> tuple[int, ...]:
    """Each column is under its heading, or if that was reworded, in its usual place."""
    cells = list(sheet.top[LOG_HEADER - 1].cells)
    for headings in _LOG_HEADINGS:
        if sum(heading in cells for heading in headings) >= _ENOUGH:
            usual = zip(headings, _LOG_COLUMNS, strict=False)
            return tuple(
                cells.index(heading) if heading in cells else column for heading, column in usual
            )
    return ()

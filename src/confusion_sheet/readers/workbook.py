"""Reads our own workbooks from their input cells. Sheets are known by their content, as people rename them."""

from collections.abc import Iterator
from itertools import compress, count, takewhile

from .. import limits, text
from ..addresses import address
from ..cells import Cells
from ..errors import ConfusionSheetError, located, quoted
from ..labels import as_text, checked_names, match_key
from ..matrix import ConfusionMatrix, LogRow, Origin, Source
from ..stamp import FORMAT, FORMULA_STYLES, LOG_HEADER, MARK, SETTINGS
from .files import Row, Sheet, Unusable, Value, only
from .numbers import not_a_count, whole

_RESCUE = "Undo that, or copy the entries into a new workbook"


def _wordings() -> list[text.Text]:
    return [text.load(lang) for lang in text.LANGUAGES]


def find_about(sheets: list[Sheet]) -> Sheet | None:
    return next((sheet for sheet in sheets if sheet.top[0].at(0) == MARK), None)


def slots(sheet: Sheet) -> int:
    """How many classes a matrix sheet has room for, or 0 if it is another sheet."""
    cells = tuple(sheet.top[0].cells)
    marks = [tuple(each["names"][f"class_{key}"] for key in ("correct", "recall", "precision")) for each in _wordings()]
    return next((i - 1 for i in range(len(cells) - 3, 2, -1) if cells[i : i + 3] in marks), 0)


def is_log(sheet: Sheet) -> bool:
    marks = [[each["names"]["actual"], each["names"]["predicted"], each["log"]["result"]] for each in _wordings()]
    return list(sheet.top[LOG_HEADER - 1].cells[2:5]) in marks


def read(about: Sheet, sheets: list[Sheet], chosen: Sheet | None) -> ConfusionMatrix:
    """`chosen` settles which to read, when the matrix or the log has been copied to a second sheet."""
    with about.located():
        origin, ordered = _about(list(about.rows()))

    def pick(found: list[Sheet], holding: str) -> Sheet:
        if not found:
            raise ConfusionSheetError(f"the sheet with {holding} is gone, or its headings were changed. {_RESCUE}.")
        return chosen if chosen in found else only(found, holding)

    sheet = pick([sheet for sheet in sheets if slots(sheet)], "the counts")
    with sheet.located():
        names, cells, typed = _matrix(sheet, slots(sheet), tallied=bool(origin.log_rows))
        named = [i for i, name in enumerate(names) if name]
        class_names = checked_names([names[i] for i in named], [f"cell A{i + 2}" for i in named])
    position = dict(zip(named, count()))
    if not origin.log_rows:
        moved = cells.moved([position.get(i, -1) for i in range(len(names))])
        return ConfusionMatrix(class_names, moved, ordered=ordered, origin=origin)

    log = pick([sheet for sheet in sheets if is_log(sheet)], "the log")
    with log.located():
        matrix = ConfusionMatrix.from_log(class_names, _log(log, origin.log_rows, class_names))
    with sheet.located():
        for (i, j), value in typed.items():
            if value != (matrix.counts[position[i], position[j]] if {i, j} <= position.keys() else 0):
                raise ConfusionSheetError(
                    f"cell {address(i + 2, j + 2)} holds {value}, which is not what the log adds up to. "
                    "Enter the items in the log, and copy the formula back from a new workbook."
                )
    return ConfusionMatrix(class_names, matrix.cells, ordered=ordered, origin=origin._replace(log=matrix.origin.log))


def _about(rows: list[Row]) -> tuple[Origin, bool]:
    if rows[0].at(1) != FORMAT:
        raise ConfusionSheetError(
            f"the workbook has format {quoted(as_text(rows[0].at(1)))}, and this version reads {FORMAT}. "
            "Upgrade confusion-sheet."
        )
    values = {row.number: row.at(1) for row in rows}
    settings = {key: as_text(values.get(row)) for row, key in enumerate(SETTINGS, 2)}
    with located(f"cell B{len(SETTINGS) + 1}"):
        log_rows = whole(values.get(len(SETTINGS) + 1, ""))
    orientations = {said: key for each in _wordings() for key, said in each["about"]["orientation"].items()}
    sources = tuple(
        Source(as_text(row.at(0)), whole(row.at(1)), orientations.get(row.at(2), ""))
        for row in rows
        if row.number > len(SETTINGS) + 3 and not isinstance(row.at(1), str)
    )
    lang = settings["lang"] * (settings["lang"] in text.LANGUAGES)
    formulas = settings["formulas"] * (settings["formulas"] in FORMULA_STYLES)
    ordered = settings["ordered"] in [each["about"]["yes"] for each in _wordings()]
    return Origin(sources, (), settings["title"], lang, formulas, log_rows), ordered


def _entry(row: Row, index: int) -> str:
    """A name, as text."""
    if isinstance(value := row.at(index), Unusable):
        raise ConfusionSheetError(
            f"cell {address(row.number, index + 1)}: {quoted(value)} is an error, or a formula without a stored "
            "result. Type the name itself."
        )
    return as_text(value)


def _matrix(sheet: Sheet, size: int, tallied: bool) -> tuple[list[str], Cells, dict[tuple[int, int], int]]:
    """The name in each slot and the counts. Where a log is tallied, the numbers typed over it instead."""
    names, counts = [""] * size, {}
    header = sheet.top[0]
    for row in takewhile(lambda row: row.number <= size + 2, sheet.rows()):
        if row.number == size + 2 and any(map(as_text, row.cells[: size + 1])):
            raise ConfusionSheetError(
                f"row {row.number} should be empty: a row or a column was added or deleted. {_RESCUE}."
            )
        if not 2 <= row.number <= size + 1:
            continue
        names[row.number - 2] = _entry(row, 0)
        cells = row.cells[1 : size + 1]
        for j in range(len(cells)) if tallied else compress(count(), cells):
            if as_text(cells[j]) and not (tallied and j + 1 in row.formulas):
                counts[row.number - 2, j] = _count(cells[j], row.number, j + 2)

    for j, name in enumerate(names):
        if j + 1 not in header.formulas and match_key(as_text(header.at(j + 1))) != match_key(name):
            raise ConfusionSheetError(
                f"cell {address(1, j + 2)} says {quoted(as_text(header.at(j + 1)))} but A{j + 2} says {quoted(name)}. "
                "Give row 1 and column A the same names in the same order."
            )
    for (i, j), value in counts.items():
        if value and not (names[i] and names[j]):
            raise ConfusionSheetError(
                f"cell {address(i + 2, j + 2)} has a count for a class without a name. "
                f"Type its name in A{(j if names[i] else i) + 2}."
            )
    return names, Cells.summed([i for i, _ in counts], [j for _, j in counts], list(counts.values())), counts


def _count(value: Value, row: int, column: int) -> int:
    try:
        if not isinstance(value, str):
            return whole(value)
        # The sheet itself does not count text, even text that looks like a number.
        retype = ConfusionSheetError(f"{quoted(value)} is text, not a count. Retype it as a whole number.")
        raise not_a_count(value) if isinstance(value, Unusable) else retype
    except ConfusionSheetError:
        with located(f"cell {address(row, column)}"):
            raise


def _log(sheet: Sheet, length: int, names: tuple[str, ...]) -> Iterator[LogRow]:
    known, last = {"", *map(match_key, names)}, LOG_HEADER + min(length, limits.LOG_ROWS)
    for row in sheet.rows():
        entry = LogRow(_entry(row, 2), _entry(row, 3), as_text(row.at(1)), as_text(row.at(5)))
        if row.number > last and any(entry[:2]):
            raise ConfusionSheetError(
                f"row {row.number} is below the end of the log (row {last}). Move it to another copy of the "
                "workbook, or read this sheet with from-predictions --sheet."
            )
        if LOG_HEADER < row.number <= last and any(entry):
            for label in entry[:2]:
                if match_key(label) not in known:
                    raise ConfusionSheetError(
                        f"row {row.number}: {quoted(label)} is not a class name. Correct it, or add the class."
                    )
            yield entry

"""The workbook's format, settings and sources. readers/workbook.py reads them back."""

from ..labels import NOT_XML
from ..limits import NAME_LENGTH
from ..stamp import FORMAT, MARK, SETTINGS
from .model import Sheet, Validation
from .plan import Plan


def build(plan: Plan) -> Sheet:
    sheet, words = plan.sheet("about"), plan.text["about"]
    sheet.set_widths(36, 36, 52)
    settings = {
        "lang": plan.lang,
        "title": plan.title or None,
        "ordered": words["yes" if plan.ordered else "no"],
        "formulas": plan.formulas,
        "log_rows": plan.log_rows,
    }
    sheet.down(1, 1, [MARK, *(words[key] for key in SETTINGS)], "term")
    sheet.cell(1, 2, FORMAT, "prose", to=3)
    for row, key in enumerate(SETTINGS, 2):
        sheet.cell(row, 2, settings[key], "input_text" if key == "title" else "prose", key=key, to=3)
    title = sheet.layout["title"]
    sheet.fit(title.top, sheet.width(2, 3), plan.title)
    sheet.validations.append(Validation(title, "textLength", str(NAME_LENGTH), words["title"], words["too_long"]))

    row = len(SETTINGS) + 2
    sheet.heading(row, words["sources"], to=3)
    if not plan.sources:
        sheet.cell(row + 1, 1, words["by_hand"], "prose", to=3)
        return sheet
    sheet.across(row + 1, 1, [words["file"], words["skipped"], words["rows"]], "column_left")
    for at, source in enumerate(plan.sources, row + 2):
        file = NOT_XML.sub("\ufffd", source.file)
        sheet.across(at, 1, [file, source.skipped, words["orientation"].get(source.rows)], "prose")
    return sheet

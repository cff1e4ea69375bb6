"""Hands openpyxl everything about the sheets but their cells and rules."""

from functools import cache
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.page import PageMargins
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from ..book.assemble import Book
from ..book.draft import Draft
from ..core.addresses import address, letter
from . import theme
from .cells import StyleId, escaped


def render(plan: Book) -> tuple[Workbook, StyleId]:
    """The workbook without its cells, and a function that numbers its styles."""
    tab = plan.lead
    sheets = plan.sheets
    book = Workbook()
    scratch = book.worksheets[0]
    book.remove(scratch)
    book.properties.creator = "confusion-sheet"
    book.properties.title = tab.options.title or None
    book.properties.language = tab.options.lang

    @cache
    def style_id(name: str) -> int:
        cell = Cell(scratch, 1, 1)
        theme.apply(cell, name, tab.text["font"])
        return cell.style_id

    for sheet in sheets:
        target = book.create_sheet(sheet.name)
        _view(sheet, target, tab.text["font"])
        _guards(sheet, target)
        _page(sheet, target, tab.options.title)
        target.sheet_state = "hidden" if sheet.is_hidden else "visible"
    for name, reference in {**tab.scope.defined_names(), **plan.more_names}.items():
        book.defined_names[name] = DefinedName(name, attr_text=reference)
    book.active = first = sheets.index(plan.opens_at)
    book.worksheets[first].sheet_view.tabSelected = True
    return book, style_id


def _view(sheet: Draft, target: Worksheet, font: str) -> None:
    for columns in sheet.columns:
        dimension: Any = target.column_dimensions[letter(columns.first)]
        dimension.min = columns.first
        dimension.max = columns.last
        dimension.width = columns.width
        dimension.hidden = columns.hidden
        if columns.style:
            theme.apply(dimension, columns.style, font)
    target.sheet_format.defaultRowHeight = sheet.line + 2
    target.freeze_panes = address(*sheet.frozen)
    view = target.sheet_view
    if sheet.page.has_title:  # its narrow columns would make their letters a smear
        view.showRowColHeaders = False
    view.showGridLines = any(columns.style == "input_column" for columns in sheet.columns)
    view.selection[-1].activeCell = view.selection[-1].sqref = address(*sheet.cursor)


def _guards(sheet: Draft, target: Worksheet) -> None:
    for area, kind, limit, title, error in sheet.validations:
        (source,) = sheet.scope.formulas(limit, sheet.name)
        check = DataValidation(kind, source, sqref=area.local(), errorTitle=title, error=error)
        check.allowBlank = kind != "list"  # or a blank slot in the list makes Excel accept anything
        check.showErrorMessage = True  # or nothing is rejected
        if kind != "list":
            check.operator = "between"
            check.formula1 = "0"
            check.formula2 = limit
        if kind in ("whole", "decimal"):
            check.imeMode = (
                "off"  # a Japanese keyboard then types digits, not text that looks like them
            )
        target.add_data_validation(check)
    if sheet.filter:
        target.auto_filter.ref = sheet.filter.local()
    protection = target.protection
    protection.sheet = True
    protection.formatColumns = protection.formatRows = protection.autoFilter = (
        False  # False means allowed
    )


def _page(sheet: Draft, target: Worksheet, title: str) -> None:
    page, setup = sheet.page, target.page_setup
    target.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    setup.paperSize = target.PAPERSIZE_A4
    setup.orientation = "landscape" if page.landscape else "portrait"
    setup.fitToWidth = page.wide
    setup.fitToHeight = page.tall
    target.page_margins = PageMargins(
        left=0.4, right=0.4, top=0.4 if page.has_title else 0.8, bottom=0.55, header=0.3, footer=0.3
    )
    if page.area:
        target.print_area = page.area.local()
    if page.repeat_row:
        target.print_title_rows = f"{page.repeat_row}:{page.repeat_row}"
    if page.repeat_names:
        target.print_title_cols = "A:A"
    for row in page.breaks:
        target.row_breaks.append(Break(row))
    header: Any = target.oddHeader
    footer: Any = target.oddFooter
    if not page.has_title:
        header.right.text = "&A\u3000"
    if title and not page.has_title:
        # & starts a code, openpyxl rewrites &[Page] even after &&, and a header holds 255
        # characters.
        shown = title if len(title) <= 80 else title[:79] + "…"
        header.left.text = escaped(shown).replace("&", "&&").replace("&[", "&\u200b[")
    # The wide space makes LibreOffice leave room for Japanese type in the fields.
    footer.left.text = "&F"
    footer.right.text = "\u3000&P / &N"

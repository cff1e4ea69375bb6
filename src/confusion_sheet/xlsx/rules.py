"""Writes a sheet's conditional formats as XML. openpyxl would compare each look with all others."""

from collections import defaultdict

from openpyxl import Workbook
from openpyxl.styles.differential import DifferentialStyle

from ..book.draft import Draft
from . import private, rounding, theme
from .cells import xml_text


class RuleWriter:
    def __init__(self, workbook: Workbook) -> None:
        self._workbook = workbook
        self._numbers: dict[int, int] = {}  # of each look, of which there is only one object

    def xml(self, sheet: Draft) -> str:
        rules = [(area, condition, look, "") for area, condition, look in rounding.rules(sheet)]
        for rule in sheet.rules:
            (condition,) = sheet.scope.formulas(rule.condition, sheet.name)
            rules.append(
                (rule.area, condition, theme.look(rule.look, rule.number), ' stopIfTrue="1"')
            )

        by_area = defaultdict(list)
        for priority, (area, condition, look, stop) in enumerate(rules, 1):
            by_area[area].append(
                f'<cfRule type="expression" priority="{priority}" dxfId="{self._number(look)}"'
                f"{stop}><formula>{xml_text(condition)}</formula></cfRule>"
            )
        return "".join(
            f'<conditionalFormatting sqref="{area.local()}">{"".join(own)}</conditionalFormatting>'
            for area, own in by_area.items()
        )

    def _number(self, look: DifferentialStyle) -> int:
        if id(look) not in self._numbers:
            self._numbers[id(look)] = private.add_look(self._workbook, look)
        return self._numbers[id(look)]

"""What openpyxl leaves out of a sheet: the result of each formula, and ignoredErrors.

Without results, previews, Protected View and pandas show every formula cell as blank.
"""

import re
from html import escape

from ..sheets.model import Value

_FORMULA_CELL = re.compile(r'(<c r="(\w+)"[^>]*)(><f[^<]*</f>)<v(?: ?/>|></v>)')
_LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
# Green triangles would mark names such as 01, and sums that rightly stop short of their neighbours.
_IGNORED = (
    '<ignoredErrors><ignoredError sqref="A1:XFD1048576" numberStoredAsText="1" formula="1" formulaRange="1"'
    ' twoDigitTextYear="1"/></ignoredErrors>'
)


def escaped(text: str) -> str:
    """Excel would decode a literal _x000D_."""
    return _LOOKS_ESCAPED.sub("_x005F_", text) if "_x" in text else text


def completed(sheet_xml: bytes, results: dict[str, Value]) -> bytes:
    def fill(cell: re.Match[str]) -> str:
        start, address, formula = cell.groups()
        value = results[address]
        if isinstance(value, str):
            return f'{start} t="str"{formula}<v>{escape(escaped(value), quote=False)}</v>'
        return f"{start}{formula}<v>{value}</v>"

    xml = _FORMULA_CELL.sub(fill, sheet_xml.decode())
    end = xml.rfind("<drawing ") if "<drawing " in xml[-400:] else xml.rfind("</worksheet>")
    return (xml[:end] + _IGNORED + xml[end:]).encode()

"""A line that says what is wrong with the entries, once something is."""

from ...figures.spelling import say
from ...text import Text
from ..draft import Draft, Rule
from ..scope import Area


def longest(text: Text) -> str:
    words = text["matrix"]
    causes = (
        words["moved"],
        words["bad_count"],
        words["reshaped"],
        words["sorted"] + words["or_vouch"],
    )
    return str(words["problems"] + max(causes, key=len))


def turn_red(sheet: Draft, text: Text, area: Area) -> None:
    """The rule looks at the cell's own words: in Google Sheets it cannot see another sheet."""
    start = text["matrix"]["problems"].partition("{")[0]
    cell = area.reference(seen_from=sheet.name)
    sheet.rules.append(Rule(area, f"LEFT({cell},{len(start)})={say(start)}", "problem"))


def add(
    sheet: Draft,
    text: Text,
    row: int,
    value: str,
    style: str,
    formula: str,
    *,
    first: int = 1,
    key: str = "",
) -> None:
    area = sheet.paragraph(row, value, style, formula, first=first, key=key, room_for=longest(text))
    turn_red(sheet, text, area)

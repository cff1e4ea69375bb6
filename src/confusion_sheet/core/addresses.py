"""A1 notation, for formulas and for messages."""

from functools import cache


@cache
def letter(column: int) -> str:
    rest, last = divmod(column - 1, 26)
    return (letter(rest) if rest else "") + chr(ord("A") + last)


def address(row: int, column: int) -> str:
    return f"{letter(column)}{row}"


@cache
def column_number(letters: str) -> int:
    return sum(
        (ord(each) - ord("A") + 1) * 26**place for place, each in enumerate(reversed(letters))
    )

"""Formulas that turn figures into text. core/rounding.py gives the same text in Python."""

from string import Formatter

NA = '"n/a"'
_PIECE = 240
_BEYOND = "10^10"  # more than any class number or cell code


def in_quotes(text: str) -> str:
    """Excel refuses a file whose formula has a text of over 255 characters in one piece."""
    pieces = [text[start : start + _PIECE] for start in range(0, len(text), _PIECE)] or [""]
    formula = "&".join('"' + piece.replace('"', '""') + '"' for piece in pieces)
    return f"({formula})" if len(pieces) > 1 else formula


def say(wording: str, **parts: str) -> str:
    """A text from text/ as an expression, with its {fields} filled by other expressions."""
    pieces = []
    for literal, field, _, _ in Formatter().parse(wording):
        if literal:
            pieces.append(in_quotes(literal))
        if field:
            pieces.append(parts[field])
    return "&".join(pieces)


def percent(share: str) -> str:
    """Twin of rounding.percent. TEXT's format codes would depend on the reader's locale."""
    return f'{_hundredths(share)}&"%"'


def points(gap: str) -> str:
    """Twin of rounding.points."""
    return f'IF(ROUND({gap},14)<0,"-","+")&{_hundredths(f"ABS({gap})")}'


def _hundredths(share: str) -> str:
    tenths = f"ROUND({share}*1000,0)"
    thousandths = f"ROUND({share}*10^5,0)"
    is_plain = f"OR(MOD({tenths},1000)>0,MOD(ROUND({share},14),1)=0)"
    bound = f'IF({share}<0.5,"<"&FIXED(0.001,3),">"&FIXED(99.999,3))'
    near_an_end = f"IF(MOD({thousandths},10^5)>0,FIXED({thousandths}/1000,3),{bound})"
    return f"IF({is_plain},FIXED({tenths}/10,1),{near_an_end})"


def exact_percent(share: str) -> str:
    """Twin of rounding.exact_percent."""
    return f'IF(MOD(ROUND({share}*1000,6),1)=0,FIXED({share}*100,1),ROUND({share}*100,7))&"%"'


def score(value: str) -> str:
    """Twin of rounding.score."""
    return f"FIXED(ROUND({value}*1000,0)/1000,3)"


def first_of(test: str, numbers: str, nth: str = "1") -> str:
    """The nth smallest of the numbers where a test holds."""
    return f"({_BEYOND}-SUMPRODUCT(LARGE(({test})*({_BEYOND}-({numbers})),{nth})))"

"""Pieces of formula that several sheets use."""

from collections.abc import Iterable

from ..core.stamps import NO, YES
from ..figures.phrases import NAMES_LISTED
from ..figures.spelling import first_of, say
from ..text import Text

# Parts names that are joined into one text; it is in none, once its stray spaces are gone.
GAP = "\u3000"


def ticked(cell: str) -> str:
    """1 for a yes in any language, 0 for a no or a blank, and -1 for anything else."""
    yes, no = (",".join(f'TRIM({cell})="{word}"' for word in words) for words in (YES, NO))
    return f"IFERROR(IF(ISBLANK({cell}),0,IF(OR({yes}),1,IF(OR({no}),0,-1))),-1)"


def name_list(flags: str, names: str, slots: str, text: Text) -> str:
    """The names of the classes whose flag is 1, as model/findings.py lists them."""
    words = text["sentences"]
    each = [
        f"INDEX({names},{first_of(f'{flags}=1', slots, str(nth))})"
        for nth in range(1, NAMES_LISTED + 1)
    ]
    later = (
        f'IF(SUM({flags})>{i},{say(words["comma"])}&{each[i]},"")' for i in range(1, NAMES_LISTED)
    )
    rest = say(words["and_more"], count=f"(SUM({flags})-{NAMES_LISTED})")
    return "&".join([each[0], *later, f'IF(SUM({flags})>{NAMES_LISTED},{rest},"")'])


def first_true(cases: Iterable[tuple[str, object]], otherwise: object) -> str:
    """Nested IFs: the result of the first case whose condition holds."""
    formula = str(otherwise)
    for condition, result in reversed(list(cases)):
        formula = f"IF({condition},{result},{formula})"
    return formula


def if_valid(expression: str, otherwise: str = '""') -> str:
    """No figure is shown while an entry is invalid."""
    return f"IF([input_problems]>0,{otherwise},{expression})"


def if_ready(expression: str, otherwise: str = '""') -> str:
    """Only once there are counts, and all are valid."""
    return f"IF([ready]=0,{otherwise},{expression})"


def title_or(otherwise: str) -> str:
    return f'IF([title]="",{say(otherwise)},[title]&"")'


def without_stray_spaces(cell: str) -> str:
    """Twin of labels.match_key. TRIM knows only the plain space."""
    for space in ('"\u3000"', '"\u00a0"', "CHAR(9)", "CHAR(10)"):
        cell = f'SUBSTITUTE({cell},{space}," ")'
    return f"TRIM({cell})"


def bad_counts(cells: str, row_name: str, column_names: str) -> str:
    """1 for each cell that is not blank, an error, or a count in a named row and column.

    ISNUMBER(1/test) is false for an error too. IF and IFERROR would need array entry.
    """
    named = f'({cells}=0)+({row_name}<>"")*({column_names}<>"")'
    count = f"ISNUMBER({cells})*ISNUMBER(1/(({cells}>=0)*({cells}=INT({cells}))*({named})))"
    return f'ISNUMBER(1/(TRIM({cells})<>""))*(1-{count})'

"""Whether an order of classes that nobody vouched for can be taken as an order of grades."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from ..errors import ConfusionSheetError, listed, option
from .labels import is_decimal, natural_order

_NUMBERED = re.compile(r"(\D*)(\d{1,15})(\D*)")


def check_order(names: Sequence[str]) -> None:
    """Tools sort their labels and leave out those without items.

    Either would change the weighted kappas.
    """
    if len(names) < 3:
        return
    places = _places(names)
    if places:
        steps = {later - earlier for earlier, later in pairwise(places)}
        if len(steps) == 1:
            return
        cause = "do not go in even steps, so a grade may be missing or out of place"
    elif list(names) in (natural_order(names), sorted(names)):
        cause = "are in alphabetical order, which may not be that of the grades"
    else:
        return
    raise ConfusionSheetError(
        f"{option('ordered')} needs the scale, and {listed(names)} {cause}. "
        f"List every grade from lowest to highest with {option('classes')}."
    )


def _places(names: Sequence[str]) -> list[Decimal]:
    """The places of names such as 1, 2, 3 or A, B, C or G1, G2, G3. Other names have none."""
    if all(map(is_decimal, names)):
        return list(map(Decimal, names))
    if all(len(name) == 1 and name.isascii() for name in names) and list(names) == sorted(names):
        return [Decimal(ord(name)) for name in names]
    numbered = [found for found in map(_NUMBERED.fullmatch, names) if found]
    if len(numbered) == len(names) and len({(found[1], found[3]) for found in numbered}) == 1:
        return [Decimal(found[2]) for found in numbered]
    return []

"""Finds the classes whose names are typed in some yellow cells, wherever their rows are.

The names are joined into one text, since FIND alone of the lookups heeds case and knows no
wildcards.
"""

from collections.abc import Sequence

from ... import limits
from ...core.labels import match_key
from ...errors import ConfusionSheetError, option
from ..expressions import GAP, without_stray_spaces
from .facts import FactColumns, Facts


class Chosen:
    def __init__(self, key: str, names: Sequence[str], cells: int) -> None:
        """`key` is the option, with which the keys of the steps begin.

        There are so many yellow `cells`.
        """
        self.key, self.cells = key, cells
        self._typed = [*map(match_key, names), *[""] * (cells - len(names))]
        self._joined = GAP + "".join(name + GAP for name in self._typed)
        if (
            len(names) > limits.CHOSEN_CLASSES
            or len(self._joined.encode("utf-16-le")) > 2 * limits.CELL_LENGTH
        ):
            raise ConfusionSheetError(
                f"{option(key)} names {len(names):,} classes; "
                f"a workbook takes {limits.CHOSEN_CLASSES}, with "
                f"{limits.CELL_LENGTH:,} characters in all. Merge some with {option('rename')}."
            )

    def cell_steps(self, cell: str) -> FactColumns:
        """A row for each yellow cell, which `cell` gives."""
        typed = f"[@{self.key}_typed]"
        matches = f"SUMPRODUCT(1*([{self.key}_at]={self._find(typed)}))"
        return {
            f"{self.key}_typed": (self._typed, f'IFERROR({without_stray_spaces(cell)},"#")'),
            f"{self.key}_unknown": (
                [0] * self.cells,
                f'IF({typed}="",0,IFERROR(1*({matches}=0),1))',
            ),
        }

    def facts(self) -> Facts:
        pieces = "".join(
            f'&[{self.key}_typed:{number}]&"{GAP}"' for number in range(1, self.cells + 1)
        )
        return {f"{self.key}_joined": (self._joined, f'"{GAP}"{pieces}')}

    def class_steps(self, names: Sequence[str], name: str) -> FactColumns:
        """For each class, where its name stands among those typed, or 0.

        `name` gives it without stray spaces.
        """
        places = [
            self._joined.find(GAP + match_key(each) + GAP) + 1 if each else 0 for each in names
        ]
        return {f"{self.key}_at": (places, f'IF({name}="",0,IFERROR({self._find(name)},0))')}

    def _find(self, name: str) -> str:
        return f'FIND("{GAP}"&{name}&"{GAP}",[{self.key}_joined])'

"""The named steps of a calculation. Each becomes a labelled cell, or a column, in a workbook."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

from . import calc
from .calc import IF, NA, Calc

Shape = Literal["single", "per_class", "per_tab", "per_class_and_tab"]


class Step(NamedTuple):
    calc: Calc
    shape: Shape
    section: str  # the key of its heading on the Workings sheet


@dataclass(frozen=True)
class Steps:
    """Adding a step gives a reference to it, for later steps to build on."""

    section: str = ""
    condition: Calc | None = None
    added: dict[str, Step] = field(default_factory=dict)
    _references: dict[str, Calc] = field(default_factory=dict)

    def __getitem__(self, key: str) -> Calc:
        return self._references[key]

    def __contains__(self, key: str) -> bool:
        return key in self._references

    def under(self, section: str) -> Self:
        """The same steps, to which more are now added under this heading."""
        return replace(self, section=section)

    def only_if(self, condition: Calc) -> Self:
        """The same steps, to which more are now added that are n/a unless this holds."""
        return replace(self, condition=condition)

    def take(self, key: str, reference: Calc) -> Calc:
        """Names a value that the sheet already has."""
        self._references[key] = reference
        return reference

    def single(self, key: str, definition: Calc) -> Calc:
        return self.add(key, definition, "single")

    def per_class(self, key: str, definition: Calc) -> Calc:
        return self.add(key, definition, "per_class")

    def per_tab(self, key: str, definition: Calc) -> Calc:
        return self.add(key, definition, "per_tab")

    def per_class_and_tab(self, key: str, definition: Calc) -> Calc:
        return self.add(key, definition, "per_class_and_tab")

    def add(self, key: str, definition: Calc, shape: Shape) -> Calc:
        if key in self._references:
            raise KeyError(f"there are two steps called {key}")
        if self.condition is not None:
            definition = IF(self.condition, definition, NA)
        self.added[key] = Step(definition, shape, self.section)
        refer = getattr(calc, shape)
        return self.take(key, refer(key, definition.value))


def share(hits: Calc, items: Calc) -> Calc:
    """So many of so many, or n/a of none."""
    return IF(items.equals(0), NA, hits / items)

"""What a reader is not sure of. Reading goes on, so that one refusal can list it all."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import ConfusionSheetError, located

_MOST = 12  # questions in one refusal


class Questions:
    def __init__(self, as_is: bool = False) -> None:
        self.as_is = as_is
        self.open: list[str] = []

    def ask(self, text: str) -> None:
        """A question that only its own option answers."""
        if text not in self.open:  # several models may raise the same one
            self.open.append(text)

    def doubt(self, text: str) -> None:
        """A question that `as_is` answers too."""
        if not self.as_is:
            self.ask(text)

    @contextmanager
    def at(self, place: object) -> Iterator[None]:
        """Put the file or sheet in front of the questions and errors that arise inside."""
        start = len(self.open)
        try:
            with located(place):
                yield
        finally:
            if place:
                self.open[start:] = [f"{place}: {text}" for text in self.open[start:]]

    @contextmanager
    def raised(self) -> Iterator[None]:
        """Refuse at the end if anything is open.

        An error joins the questions, as they may be its cause.
        """
        try:
            yield
        except ConfusionSheetError as error:
            if not self.open:
                raise
            self.open.insert(_MOST - 1, error.text)
        if len(self.open) == 1:
            raise ConfusionSheetError(self.open[0])
        if self.open:
            numbered = [f"({number}) {text}" for number, text in enumerate(self.open[:_MOST], 1)]
            rest = [f"And {len(self.open) - _MOST:,} more."] if len(self.open) > _MOST else []
            raise ConfusionSheetError(
                " ".join([f"{len(self.open):,} things to settle.", *numbered, *rest])
            )

"""One run of a reader: the user's answers, and where its questions and notes go."""

from typing import Unpack

from ..core.questions import Questions
from ..core.relabelling import Ignore, Relabelling, Rename
from ..errors import ConfusionSheetError, Message, listed, option
from ..model.settings import Keywords, Settings
from .sources.files import File, Notify, Sheet
from .sources.ranges import Range
from .sources.text import TextFile


class Answers(Keywords, total=False):
    """The keywords of every reader."""

    sheet: str | None
    range: str | None
    ignore: Ignore
    rename: Rename
    as_is: bool
    encoding: str | None
    lang: str | None
    notify: Notify


class Reading:
    def __init__(
        self,
        *,
        sheet: str | None = None,
        range: str | None = None,
        ignore: Ignore = None,
        rename: Rename = None,
        as_is: bool = False,
        encoding: str | None = None,
        lang: str | None = None,
        notify: Notify = lambda note: None,
        **keywords: Unpack[Keywords],
    ) -> None:
        self.settings = Settings.of_keywords(keywords)
        self.sheet = sheet
        self.range = None if range is None else Range.parse(range)
        self.relabelling = Relabelling(rename, ignore)
        self.questions = Questions(as_is)
        self._encoding = encoding
        self._lang = Settings.of(lang=lang).lang
        self._notify = notify

    def note(self, text: str) -> None:
        self._notify(Message(text))

    def note_unmet(self) -> None:
        if unmet := self.relabelling.unmet():
            self.note(f"Nothing to rename or ignore is called {listed(unmet)}. Check the spelling.")

    def text(self, file: File) -> TextFile:
        return TextFile(file, self._encoding, self._lang, self.note)

    def cropped(self, sheet: Sheet) -> Sheet:
        return self.range.of(sheet) if self.range else sheet

    def check_no_range(self, what: str) -> None:
        if self.range:
            raise ConfusionSheetError(f"is {what}, which is read whole. Drop {option('range')}.")

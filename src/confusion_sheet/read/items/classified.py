"""The items of all the files together: their classes, and the matrix or comparison of them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from ...core.classes import ClassRules, pool, respelt
from ...core.groups import Blocks, named_groups
from ...core.items import ACTUAL, GROUP, PREDICTED, ItemTable
from ...core.label_checks import doubt_free_answers, doubt_labels, doubt_shifted_numbers
from ...core.origin import Origin
from ...model.comparison import Comparison, Kind, Subject
from ...model.matrix import ConfusionMatrix
from ...model.settings import Settings
from .. import repeats, several
from ..reading import Reading
from . import log, models, other_columns, same_items
from .columns import Wanted
from .counting import CountedFile, check_classes, with_losses
from .tally import Tally


class Plan(NamedTuple):
    """What the user wants made of the files."""

    wanted: Wanted
    by_file: bool
    models: list[str] | None
    log: int | Literal["all"]

    @property
    def has_listed_models(self) -> bool:
        """Whether models stand one under another, and not side by side."""
        return self.models is not None or self.wanted.models_by is not None

    @property
    def is_joined(self) -> bool:
        return self.has_listed_models and self.wanted.id is not None


class Classified:
    def __init__(
        self, files: list[CountedFile], plan: Plan, rules: ClassRules, reading: Reading
    ) -> None:
        self.files = files
        self.plan = plan
        self.rules = rules
        self.reading = reading
        origin = Origin.merged([file.origin for file in files])
        self.tallies: list[Tally] = [tally for file in files for tally in file.tallies]
        if plan.is_joined:
            self.tallies = models.joined(files, plan.models, rules, reading)
            origin = with_losses(origin, self.tallies)
        elif not plan.has_listed_models:
            self._doubt_repeats()
            names = [] if plan.by_file else [file.file.name for file in files]
            other_columns.doubt_training_files(names, reading.questions)
        self.origin = replace(origin, found_order=rules.given is None)
        reading.note_unmet()

        answers = pool(tally.items for tally in self.tallies)
        self.spellings = rules.spellings(answers)
        answers = respelt(answers, self.spellings)
        if rules.given is None:  # a list of the classes vouches for them, and refuses all others
            for tally in self.tallies:
                check_classes(tally, self.spellings, reading)
            doubt_labels(answers, reading.questions, self._place_of)
            doubt_free_answers(answers, reading.questions, self._place_of)
            doubt_shifted_numbers(answers, reading.questions)
        self.classes = rules.classes(answers, self._place_of)

    def _doubt_repeats(self) -> None:
        questions = self.reading.questions
        asked = len(questions.open)
        repeats.doubt_repeats([(each.file.name, each.origin) for each in self.files], questions)
        if len(self.files) > 1 and len(questions.open) == asked:
            identified = [each.identified for each in self.files if each.identified]
            same_items.doubt_shared_items(identified, questions)

    def _place_of(self, label: str) -> str:
        """As the start of a message."""
        for tally in self.tallies:
            if label in tally.items[ACTUAL].used() | tally.items[PREDICTED].used():
                row = tally.file.row_holding(label)
                return f"{tally.file.name}: {row}: " if row else f"{tally.file.name}: "
        return f"{self.files[0].file.name}: "

    def _items(self, tallies: list[Tally]) -> ItemTable:
        return respelt(ItemTable.stacked([tally.items for tally in tallies]), self.spellings)

    def _compared(self, kind: Kind, parts: Mapping[str, ItemTable]) -> Comparison:
        if self.reading.questions.open:  # models may not have the same items until it is settled
            parts = {name: items.only(ACTUAL, PREDICTED) for name, items in parts.items()}
        return Comparison.of_parts(kind, parts, self.classes, self.origin)

    def subject(self) -> Subject:
        plan = self.plan
        if plan.has_listed_models or plan.wanted.later:
            tables = self._models()
            groups = {name: self._groups(own) for name, own in tables.items() if plan.wanted.by}
            return self._compared("models", tables).replace(groups=groups)
        if plan.by_file:
            names = several.file_names([each.file.name for each in self.files], self.reading)
            of_files = [self._items(each.tallies) for each in self.files]
            return self._compared("groups", dict(zip(names, of_files, strict=True)))
        items = self._items(self.tallies)
        if plan.wanted.by is not None:
            return self._groups(items)
        return ConfusionMatrix(self.classes.names, self.classes.cells(items), origin=self.origin)

    def _groups(self, items: ItemTable) -> Comparison:
        blocks = Blocks.order(each.blocks for each in self.files)
        groups = named_groups(items, self.rules.case, self.reading.questions, blocks)
        return self._compared("groups", groups)

    def _models(self) -> Mapping[str, ItemTable]:
        if self.plan.is_joined:
            return {tally.name: self._items([tally]) for tally in self.tallies}
        if self.plan.has_listed_models:
            tables = [self._items(each.tallies) for each in self.files]
            return models.unpaired(self.files, tables, self.plan.models, self.rules, self.reading)
        columns = zip(*(each.tallies for each in self.files), strict=True)
        return {own[0].name: self._items(list(own)) for own in columns}

    def with_log(self, subject: Subject, rows: int | Literal["all"]) -> Subject:
        total = subject.different_items if isinstance(subject, Comparison) else subject.total
        rows = log.room(total + sum(source.skipped for source in subject.origin.sources), rows)
        opened = [each.file for each in self.files]
        items = log.read_log(opened, self.classes, self.reading.relabelling, self.spellings)
        settings = Settings(log_rows=rows)
        if isinstance(subject, Comparison):
            chosen = opened[0].columns
            answers = tuple(tally.name for tally in self.files[0].tallies)
            settings = replace(settings, log_answers=answers)
            if chosen.by is not None:
                groups = next(iter(subject.groups.values()), subject)
                items = log.in_groups(items, groups.tab_names, self.rules.case)
                settings = replace(settings, log_group=chosen.headings[chosen.by] or GROUP)
        return log.with_log(subject, items, settings)

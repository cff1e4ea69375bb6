"""What a workbook remembers of how it was made, and what its reader asks of it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from numbers import Real
from operator import index
from typing import Any, Self, TypedDict

from ..core.labels import as_label, as_text, check_text, match_key
from ..errors import ConfusionSheetError, listed, option, option_spelt, quoted
from ..figures.table import TARGETED, TWO_WAY
from ..text import FORMULA_STYLES, LANGUAGES, TERMS, Text, load

TARGET_OPTION = option_spelt(keyword="targets=", flag="--target")
CLASS_LISTS = ("positive", "not_averaged")
Targets = tuple[tuple[str, float], ...]


class Keywords(TypedDict, total=False):
    """The settings that everything takes which makes, reads or writes a matrix."""

    positive: Iterable[object] | None
    not_averaged: Iterable[object] | None
    targets: Mapping[str, float] | None
    period: str | None
    author: str | None
    terms: str | None


def _first_given(values: list[Any]) -> Any:
    return next((value for value in values if value), values[0])


def _same_in_all(titles: list[str]) -> str:
    return titles[0] if len(set(titles)) == 1 else ""


def _room_for_all(rooms: list[int]) -> int:
    return sum(rooms) if all(rooms) else 0


def _all_together(lists: list[tuple[Any, ...]]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(each for own in lists for each in own))


def _clean_text(value: object) -> str:
    text = match_key(as_text(value))
    check_text(text, "the title, period or author")
    return text


def _clean_names(names: object) -> tuple[str, ...]:
    if isinstance(names, str) or not isinstance(names, Iterable):
        names = [names]
    return tuple(map(as_text, names))


def _clean_targets(targets: object) -> Targets:
    if not isinstance(targets, Mapping):
        raise ConfusionSheetError('targets must be a dict, such as {"accuracy": 0.9}.')
    for key, value in targets.items():
        if key not in TARGETED:
            raise ConfusionSheetError(
                f"{TARGET_OPTION} cannot be set for {quoted(key)}. "
                f"Choose from {', '.join(TARGETED)}."
            )
        if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) <= 1:
            raise ConfusionSheetError(
                f"the target for {key} is {quoted(value)}. Give a number from 0 to 1, such as 0.9."
            )
        if TARGETED[key].target == "at_most" and value == 1:
            raise ConfusionSheetError(
                f"the target for {key} is 1, which is 100% and cannot be missed. For 1%, give 0.01."
            )
    return tuple((key, float(value)) for key, value in targets.items())


def _rules(
    *,
    clean: Any = str,
    merge: Any = _first_given,
    choices: Sequence[str] = (),
    kept_in: str = "hidden",
) -> dict[str, Any]:
    """How a setting is checked, merged over several files, and kept in a workbook.

    That is in a "hidden" cell, in a "yellow" cell of text, or in cells of its "own".
    """
    return {"clean": clean, "merge": merge, "choices": choices, "kept_in": kept_in}


_TEXT = _rules(clean=_clean_text, merge=_same_in_all, kept_in="yellow")
_CLASS_LIST = _rules(clean=_clean_names, merge=_all_together, kept_in="own")


@dataclass(frozen=True)
class Settings:
    """A blank or 0 means that nothing was chosen."""

    lang: str = field(default="", metadata=_rules(choices=LANGUAGES))
    formulas: str = field(default="", metadata=_rules(choices=FORMULA_STYLES))
    terms: str = field(default="", metadata=_rules(choices=TERMS))
    title: str = field(default="", metadata=_TEXT)
    period: str = field(default="", metadata=_TEXT)
    author: str = field(default="", metadata=_TEXT)
    log_rows: int = field(default=0, metadata=_rules(clean=index, merge=_room_for_all))
    # The headings of a log's columns of answers and of groups, if it has more than one answer.
    log_answers: tuple[str, ...] = field(default=(), metadata=_rules(clean=tuple, kept_in="own"))
    log_group: str = field(default="", metadata=_rules(kept_in="own"))
    # For how many classes a log has room, if it finds them in its own rows.
    log_classes: int = field(default=0, metadata=_rules(clean=index, kept_in="own"))
    positive: tuple[str, ...] = field(default=(), metadata=_CLASS_LIST)
    not_averaged: tuple[str, ...] = field(default=(), metadata=_CLASS_LIST)
    targets: Targets = field(
        default=(), metadata=_rules(clean=_clean_targets, merge=_all_together, kept_in="own")
    )
    chosen: frozenset[str] = field(default=frozenset(), compare=False, repr=False)  # by a caller

    @classmethod
    def of(cls, **values: Any) -> Self:
        """What a caller chose, checked. A setting that is None was not chosen."""
        cleaned = {}
        for name, value in values.items():
            if value is None:
                continue
            choices = _RULES[name]["choices"]
            if choices and value and value not in choices:
                raise ConfusionSheetError(
                    f"{name} cannot be {quoted(value)}. Choose from {', '.join(choices)}."
                )
            cleaned[name] = _RULES[name]["clean"](value)
        return cls(**cleaned, chosen=frozenset(cleaned))

    @classmethod
    def of_keywords(cls, keywords: Mapping[str, Any]) -> Self:
        """For the last keywords of a public function, which go no further than this."""
        if unknown := keywords.keys() - Keywords.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        return cls.of(**keywords)

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Self:
        """By key. A setting or a value that this version does not know is passed over."""
        known: dict[str, Any] = {}
        for name, rules in _RULES.items():
            value = stored.get(name)
            is_a_choice = not rules["choices"] or value in rules["choices"]
            if type(value) is type(getattr(cls, name)) and is_a_choice:
                known[name] = value
        return cls(**known)

    @classmethod
    def merged(cls, several: Sequence[Self]) -> Self:
        """The settings of a total."""
        values = {}
        for name, rules in _RULES.items():
            values[name] = rules["merge"]([getattr(each, name) for each in several])
        return cls(**values)

    def updated(self, changes: Self) -> Self:
        """With what was chosen in `changes`. Its targets join these."""
        if not changes.chosen:
            return self
        values = {name: getattr(changes, name) for name in changes.chosen}
        values["targets"] = tuple((dict(self.targets) | dict(changes.targets)).items())
        return replace(self, **values, chosen=self.chosen | changes.chosen)

    def also_not_averaged(self, names: Sequence[str]) -> Self:
        if not names:
            return self
        return self.updated(self.of(not_averaged=[*self.not_averaged, *names]))

    def without_log(self) -> Self:
        return replace(self, log_rows=0, log_answers=(), log_group="", log_classes=0)

    def of_log(self) -> Self:
        """Only what it says of a log, as a choice."""
        return self.of(**{name: getattr(self, name) for name in _RULES if name.startswith("log_")})

    def with_defaults(self) -> Self:
        """As a workbook is written with them."""
        lang = self.lang or LANGUAGES[0]
        formulas = self.formulas or FORMULA_STYLES[0]
        texts: dict[str, Any] = {name: _clean_text(getattr(self, name)) for name in YELLOW}
        return replace(self, lang=lang, formulas=formulas, **texts)

    def text(self, lang: str | None = None) -> Text:
        return load(lang or self.lang or LANGUAGES[0], self.terms)

    def for_classes(self, class_names: Sequence[str]) -> Self:
        """Checked against the classes, and in their order and spelling."""
        positive = _among(class_names, self.positive, "positive")
        if len(positive) == len(class_names):
            raise ConfusionSheetError(
                "every class is positive, so nothing could be missed. "
                f"Give {option('positive')} only the classes to catch."
            )
        targets = dict(self.targets)
        for figure in TWO_WAY:
            if figure.key in targets and not positive:
                raise ConfusionSheetError(
                    f"a target for {figure.key} needs a positive class. "
                    f"Name one with {option('positive')}."
                )
        return replace(
            self,
            positive=positive,
            not_averaged=_among(class_names, self.not_averaged, "not_averaged"),
            targets=tuple((key, targets[key]) for key in TARGETED if key in targets),
            chosen=frozenset(),
        )

    def renamed(self, new_names: Mapping[str, str], class_names: Sequence[str]) -> Self:
        """A class that others are merged into stays as it was.

        A new one is chosen if any part was.
        """
        lists: dict[str, Any] = {}
        for setting in CLASS_LISTS:
            votes = self._votes(setting, new_names)
            lists[setting] = tuple(
                name for name in class_names if True in votes.get(match_key(name), ())
            )
        return replace(self, **lists)

    def mixed_classes(self, setting: str, new_names: Mapping[str, str]) -> list[str]:
        """The new classes that merge some classes that it names with some that it does not."""
        return [name for name, votes in self._votes(setting, new_names).items() if len(votes) > 1]

    def _votes(self, setting: str, new_names: Mapping[str, str]) -> dict[str, set[bool]]:
        """For each new class, whether the setting names the old classes that have a say in it."""
        chosen = set(getattr(self, setting))
        keys = {old: (match_key(old), match_key(new)) for old, new in new_names.items()}
        staying = {new for old, new in keys.values() if old == new}
        votes: dict[str, set[bool]] = {}
        for name, (old, new) in keys.items():
            if old == new or new not in staying:
                votes.setdefault(new, set()).add(name in chosen)
        return votes


_RULES = {each.name: each.metadata for each in fields(Settings) if each.metadata}
HIDDEN = [name for name, rules in _RULES.items() if rules["kept_in"] == "hidden"]
YELLOW = [name for name, rules in _RULES.items() if rules["kept_in"] == "yellow"]


def _among(class_names: Sequence[str], names: Sequence[str], setting: str) -> tuple[str, ...]:
    if not names:
        return ()
    known = set(map(match_key, class_names))
    chosen = set()
    for name in names:
        key = match_key(name)
        if key not in known:
            key = match_key(as_label(name))  # 4.0 for 4
        if key not in known:
            raise ConfusionSheetError(
                f"{option(setting)} names {quoted(name)}, which is not a class. "
                f"Choose from {listed(class_names)}."
            )
        chosen.add(key)
    return tuple(name for name in class_names if match_key(name) in chosen)


def disagreements(
    parts: Sequence[tuple[Sequence[str], Settings]], changes: Settings
) -> Iterator[str]:
    """Between matrices that go together, each as its class names and settings.

    One that names no class for a setting has no say in it, and `changes` settle what they choose.
    """
    for setting in CLASS_LISTS:
        named: set[str] = set()
        passed_over: set[str] = set()
        for class_names, settings in parts:
            own = set(map(match_key, getattr(settings, setting)))
            if own:
                named |= own
                passed_over |= set(map(match_key, class_names)) - own
        if named & passed_over and setting not in changes.chosen:
            yield (
                f"the matrices mark {listed(sorted(named & passed_over))} differently. "
                f"Name the classes with {option(setting)}."
            )
    for key in TARGETED:
        values = {dict(settings.targets).get(key) for _, settings in parts} - {None}
        if len(values) > 1 and key not in dict(changes.targets):
            yield f"the matrices have different targets for {key}. Give one with {TARGET_OPTION}."

"""What a reader asks of a matrix: which classes are positive, which stay out of the means, and the
targets.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from numbers import Real
from typing import TypedDict, Unpack

from ..errors import ConfusionSheetError, listed, option, option_spelt, quoted
from .decisions import LOWER_IS_BETTER, TARGETS, TWO_WAY
from .labels import as_label, as_text, match_key
from .options import Options

TARGET_OPTION = option_spelt(keyword="targets=", flag="--target")


class Aims(TypedDict, total=False):
    """Keywords of everything that makes, reads or writes a matrix.

    None keeps its marks; targets join its own.
    """

    positive: Iterable[object] | None
    not_averaged: Iterable[object] | None
    targets: Mapping[str, float] | None


def check_keywords(aims: Mapping[str, object]) -> None:
    """Any other keyword would be passed on to a constructor, which may well take it."""
    if unknown := aims.keys() - Aims.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")


def applied(options: Options, class_names: Sequence[str], **aims: Unpack[Aims]) -> Options:
    """The options with these aims, checked against the classes and in their order."""
    check_keywords(aims)
    positive, not_averaged, targets = (
        aims.get("positive"),
        aims.get("not_averaged"),
        aims.get("targets"),
    )
    options = replace(
        options,
        positive=_classes(
            "positive", options.positive if positive is None else positive, class_names
        ),
        not_averaged=_classes(
            "not_averaged",
            options.not_averaged if not_averaged is None else not_averaged,
            class_names,
        ),
        targets=_targets(options.targets, {} if targets is None else targets),
    )
    if len(options.positive) == len(class_names):
        raise ConfusionSheetError(
            "every class is positive, so nothing could be missed. "
            f"Give {option('positive')} only the classes to catch."
        )
    for key, _ in options.targets:
        if key in TWO_WAY and not options.positive:
            raise ConfusionSheetError(
                f"a target for {key} needs a positive class. Name one with {option('positive')}."
            )
    return options


def disagreements(parts: Sequence[tuple[Sequence[str], Options]], given: Aims) -> Iterator[str]:
    """Between matrices that go together, each as its class names and options.

    One without such marks has no say.
    """
    for keyword in "positive", "not_averaged":
        marked: set[str] = set()
        unmarked: set[str] = set()
        for names, options in parts:
            if own := set(map(match_key, getattr(options, keyword))):
                marked |= own
                unmarked |= set(map(match_key, names)) - own
        if (both := marked & unmarked) and given.get(keyword) is None:
            yield (
                f"the matrices mark {listed(sorted(both))} differently. "
                f"Name the classes with {option(keyword)}."
            )
    for key in TARGETS:
        values = {value for _, options in parts for each, value in options.targets if each == key}
        if len(values) > 1 and key not in (given.get("targets") or {}):
            yield f"the matrices have different targets for {key}. Give one with {TARGET_OPTION}."


def with_marks_renamed(
    options: Options, new_names: Mapping[str, str], class_names: Sequence[str]
) -> Options:
    """A class that others are merged into keeps its own mark.

    A new class has one if any that forms it had it.
    """

    def kept(marked: tuple[str, ...]) -> tuple[str, ...]:
        votes = _votes(marked, new_names) if marked else {}
        return tuple(name for name in class_names if True in votes.get(match_key(name), ()))

    return replace(
        options, positive=kept(options.positive), not_averaged=kept(options.not_averaged)
    )


def mixed_marks(marked: Sequence[str], new_names: Mapping[str, str]) -> list[str]:
    """The new classes that are formed from some classes with a mark and some without."""
    return [name for name, votes in _votes(marked, new_names).items() if len(votes) > 1]


def _votes(marked: Sequence[str], new_names: Mapping[str, str]) -> dict[str, set[bool]]:
    votes: dict[str, set[bool]] = {}
    staying = {
        match_key(name) for name, new in new_names.items() if match_key(name) == match_key(new)
    }
    for name, new in new_names.items():
        if match_key(new) not in staying or match_key(name) == match_key(new):
            votes.setdefault(match_key(new), set()).add(name in marked)
    return votes


def _classes(keyword: str, given: Iterable[object], class_names: Sequence[str]) -> tuple[str, ...]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        given = [given]
    if not (given := list(given)):
        return ()
    known, chosen = set(map(match_key, class_names)), set()
    for name in given:
        key = match_key(as_text(name))
        if key not in known and (key := match_key(as_label(name))) not in known:
            raise ConfusionSheetError(
                f"{option(keyword)} names {quoted(name)}, which is not a class. "
                f"Choose from {listed(class_names)}."
            )
        chosen.add(key)
    return tuple(name for name in class_names if match_key(name) in chosen)


def _targets(
    earlier: Iterable[tuple[str, float]], given: Mapping[str, float]
) -> tuple[tuple[str, float], ...]:
    if not isinstance(given, Mapping):
        raise ConfusionSheetError('targets must be a dict, such as {"accuracy": 0.9}.')
    for key, value in given.items():
        if key not in TARGETS:
            raise ConfusionSheetError(
                f"{TARGET_OPTION} cannot be set for {quoted(key)}. "
                f"Choose from {', '.join(TARGETS)}."
            )
        if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) <= 1:
            raise ConfusionSheetError(
                f"the target for {key} is {quoted(value)}. Give a number from 0 to 1, such as 0.9."
            )
        if key in LOWER_IS_BETTER and value == 1:
            raise ConfusionSheetError(
                f"the target for {key} is 1, which is 100% and cannot be missed. For 1%, give 0.01."
            )
    every = dict(earlier) | dict(given)
    return tuple((key, float(every[key])) for key in TARGETS if key in every)

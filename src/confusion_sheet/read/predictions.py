"""Reads lists of items: one row for each, or one for each pair of labels with its count."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from typing import Literal, Unpack, overload

from ..core.classes import Case, ClassRules
from ..core.labels import as_text, in_order
from ..errors import ConfusionSheetError, option
from ..model.comparison import Comparison, checked_tab_names
from ..model.matrix import ConfusionMatrix
from . import several
from .items.classified import Classified, Plan
from .items.columns import NO_COUNT, Wanted
from .items.counting import Job, count_file
from .items.where import conditions
from .reading import Answers, Reading
from .sources import files
from .sources.files import Path


class ItemOptions(Answers, total=False):
    actual: str | None
    count: str | None
    where: Mapping[str, object] | None
    classes: Iterable[object] | None
    case: Case
    other: object
    ordered: bool
    log: int | Literal["all"] | None
    id: str | None
    note: str | Sequence[str] | None
    progress: Callable[[int], None]


@overload
def read_predictions(
    *paths: Path,
    predicted: str | None = None,
    by: None = None,
    by_file: Literal[False] = False,
    models: None = None,
    models_by: None = None,
    **options: Unpack[ItemOptions],
) -> ConfusionMatrix: ...
@overload
def read_predictions(
    *paths: Path,
    predicted: str | Sequence[str] | None = None,
    by: str | None = None,
    by_file: bool = False,
    models: Sequence[str] | None = None,
    models_by: str | None = None,
    **options: Unpack[ItemOptions],
) -> Comparison: ...
def read_predictions(
    *paths: Path,
    predicted: str | Sequence[str] | None = None,
    by: str | None = None,
    by_file: bool = False,
    models: Sequence[str] | None = None,
    models_by: str | None = None,
    **options: Unpack[ItemOptions],
) -> ConfusionMatrix | Comparison:
    """Count the items in CSV, TSV, JSON, xlsx, ods or Parquet files.

    Text may be gzipped, and "-" is stdin. `actual`, `predicted`, `count`, `id` and `note` name
    columns, and `where` keeps only some rows. `by` or `by_file` makes groups. Models come from
    several `predicted`, from a name for each file in `models`, or from the column `models_by`.
    `log` keeps the items for a log of so many rows. `notify` is given a line on what was read from
    each file, and `progress` the number of its rows read so far.
    """
    files.check_distinct(paths)
    answers = [predicted] if predicted is None or isinstance(predicted, str) else list(predicted)
    notes = options.pop("note", None)
    wanted = Wanted(
        actual=options.pop("actual", None),
        predicted=answers[0] if answers else None,
        later=tuple(map(str, answers[1:])),
        count=options.pop("count", None),
        by=by,
        models_by=models_by,
        id=options.pop("id", None),
        notes=tuple(map(as_text, [notes] if isinstance(notes, str) else notes or ())),
        where=conditions(options.pop("where", None)),
    )
    names = None if models is None else checked_tab_names(in_order(models, "models"))
    plan = Plan(wanted, by_file, names, options.pop("log", None) or 0)
    _check(plan, len(paths))
    classes = options.pop("classes", None)
    case = options.pop("case", None)
    ordered = options.pop("ordered", False)
    other = options.pop("other", None)
    progress = options.pop("progress", lambda rows: None)
    reading = Reading(**options)  # type: ignore[misc]  # the rest are popped
    rules = ClassRules(reading.relabelling, classes, case, ordered, other)
    job = Job(
        wanted,
        reading,
        progress,
        has_company=len(paths) > 1 and not plan.has_listed_models,
        is_for_a_log=bool(plan.log),
        is_joined=plan.is_joined,
    )

    with ExitStack() as stack:
        with reading.questions.raised():
            counted = [count_file(stack.enter_context(files.opened(path)), job) for path in paths]
            found = Classified(counted, plan, rules, reading)
            subject = found.subject().replace(ordered=ordered)
        if plan.log:
            subject = found.with_log(subject, plan.log)
    return subject.with_settings(
        reading.settings.also_not_averaged(rules.left_out(subject.class_names))
    )


def _check(plan: Plan, file_count: int) -> None:
    wanted = plan.wanted
    in_columns = bool(wanted.later) or wanted.by is not None
    if sum([in_columns, plan.by_file, plan.has_listed_models]) > 1:
        raise ConfusionSheetError(
            f"models and groups go together only as columns: several {option('predicted')} with "
            f"{option('by')}. Keep one of {option('by_file')}, {option('models')} and "
            f"{option('models_by')} by itself, and choose rows with {option('where')}."
        )
    if plan.models is not None and wanted.models_by is None:
        several.check_one_name_each(plan.models, file_count)
    is_counted = wanted.count not in (None, NO_COUNT)
    if plan.is_joined and is_counted:
        raise ConfusionSheetError(
            f"an ID names one item, so {option('id')} cannot go with {option('count')}. Drop one."
        )
    if not plan.log and wanted.notes:
        raise ConfusionSheetError(f"{option('note')} fills a log. Add {option('log', 'all')}.")
    if plan.log and (plan.by_file or plan.has_listed_models):
        raise ConfusionSheetError(
            f"a log takes its models and groups from columns. Drop {option('log')}."
        )
    if plan.log and is_counted:
        raise ConfusionSheetError(
            f"a log has a row for each item, so it cannot take {option('count')}. Drop one."
        )

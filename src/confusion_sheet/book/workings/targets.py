"""A row for each figure that can have a target: what was typed, how it stands, and a sentence."""

from math import nan

from ...figures.spelling import NA
from ...figures.table import TARGETED, TWO_WAY
from ..expressions import first_true, if_valid
from ..sheets.workings import Workings
from ..tab import Tab
from .facts import FactColumns, Facts

BAD_TARGET, NO_POSITIVE = -1, -2


def add_typed(workings: Workings, tab: Tab) -> None:
    """All that a workbook of models has, since its tabs are judged on Compare."""
    figures, given = TARGETED.values(), tab.metrics.targets
    is_unset = 'OR([@typed_target]="",N([@typed_target])<0,[targets_moved]>0)'
    said = tab.findings.on_targets
    columns: FactColumns = {
        "target_number": (range(1, len(TARGETED) + 1), ""),
        "is_a_share": ([int(bool(figure.items)) for figure in figures], ""),
        "sign": ([figure.sign for figure in figures], ""),
        "needs_positive": ([int(figure in TWO_WAY) for figure in figures], ""),
        "typed_target": ([given.get(key, "") for key in TARGETED], _typed_target()),
        "target": (
            [given.get(key, nan) for key in TARGETED],
            f"IF({is_unset},{NA},[@typed_target])",
        ),
    }
    columns |= {key: (values, "") for key, values in said.constants.items()}
    columns["target_bound"] = said.bound.value, said.bound.formula
    columns["target_label"] = said.label.value, said.label.formula
    workings.table("targets", columns)
    facts: Facts = {
        "targets_moved": (0, f"IFERROR(1*(ROWS([target_column])<>{len(TARGETED) + 2}),1)"),
        "bad_settings": (0, 'COUNTIF([typed_target],"<0")+[targets_moved]+[bad_positive]'),
    }
    workings.facts(facts, "target_facts")


def add(workings: Workings, tab: Tab) -> None:
    add_typed(workings, tab)
    metrics, said = tab.metrics, tab.findings.on_targets
    columns: FactColumns = {}
    for key, step in metrics.target_steps.added.items():
        columns[key] = step.calc.value, if_valid(step.calc.formula)
    columns["target_word"] = said.word.value, said.word.formula
    columns["target_said"] = said.sentence.value, said.sentence.formula
    workings.table("standings", columns)

    # Each figure and its range are copied beside its row, so that one formula serves every row.
    sheet = workings.sheet
    last = tab.scope["target_said"]
    left = last.right + 1
    labels = [workings.labels[key] for key in ("judged", "judged_low", "judged_high", "items")]
    sheet.across(last.top - 1, left, labels, "working_header")
    sheet.area(last.top, left, last.bottom, left + 3, "judged")
    for row, figure in enumerate(TARGETED.values(), last.top):
        own = [metrics.steps[key] for key in (figure.key, *figure.ends)]
        for column, calc in enumerate([*own, metrics.items_behind(figure)], left):
            sheet.cell(row, column, float(calc.value), "working", if_valid(calc.formula))
        for key, name in ("verdict", figure.verdict), ("items_needed", figure.items_needed):
            sheet.area(row, tab.scope[key].left, row, tab.scope[key].left, name)


def _typed_target() -> str:
    """The number in the yellow cell, a blank, or the code of what is wrong with it."""
    cell = "INDEX([target_column],[#]+1)"
    is_always_met = f"{cell}*[@sign]=-1"  # an error rate of at most 100%
    cases = [
        (f'TRIM({cell})=""', '""'),
        (f"NOT(ISNUMBER({cell}))", BAD_TARGET),
        (f"OR({cell}<0,{cell}>1,{is_always_met})", BAD_TARGET),
        ("[@needs_positive]>[positive_classes]", NO_POSITIVE),
    ]
    return f"IFERROR({first_true(cases, cell)},{BAD_TARGET})"

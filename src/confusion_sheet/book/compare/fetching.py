"""Reaches each listed tab through INDIRECT, checks that it belongs, and fetches its counts."""

from enum import IntEnum
from math import nan

import numpy as np

from ...core.addresses import address
from ...core.labels import match_key
from ...figures.differences import BY_CLASS, FETCHED
from ...figures.spelling import NA, first_of, say
from ...figures.steps import Steps
from ...figures.table import TARGETED
from ..expressions import first_true
from ..feeds.typed import VOUCH_ROW
from ..scope import sheet_prefix
from ..sheets.workings import Workings
from ..workings.facts import FactColumns, Facts
from .tab_list import TabList


class State(IntEnum):
    """Of a row of the list. From MISSING on, each is a problem with wording under its own name."""

    SPARE = 0
    GOOD = 1
    MISSING = 2
    REPEATED = 3
    FOREIGN = 4
    INVALID = 5
    OTHER_CLASSES = 6
    MISFIT = 7
    TWIN = 8


PROBLEMS = [state for state in State if state > State.GOOD]
# No sheet can have this name. With a blank prefix, the total would refer to itself.
_NOWHERE = sheet_prefix("?")


def worded(wordings: dict[str, str], state: str, **parts: str) -> str:
    """A formula that picks the wording of a problem."""
    choices = [say(wordings[problem.name.lower()], **parts) for problem in PROBLEMS]
    return f"CHOOSE({state}-{State.GOOD},{','.join(choices)})"


def all_good(listing: TabList) -> list[int]:
    return listing.all(State.GOOD.value, State.SPARE.value)


def fetched(listing: TabList, key: str, otherwise: str) -> str:
    """One cell of the tab in this row, if that is a tab that fits."""
    fits = f"{listing.reach('[@prefix]', 'stamp')}=[tab_stamp]"
    return f"IFERROR(IF({fits},{listing.reach('[@prefix]', key)},{otherwise}),{otherwise})"


def add_list(
    workings: Workings, listing: TabList, layout: Steps, facts: Facts, columns: FactColumns
) -> None:
    """The steps of the comparison, with these that only one kind has. Those give `row_state`."""
    facts = _facts(listing) | facts
    columns = _columns(listing) | columns | _own_figures(listing)
    class_columns = _lead_columns(listing)
    blocks = {}
    verdicts = listing.verdicts
    for key, step in (verdicts.steps.added | verdicts.said.added | layout.added).items():
        value, formula = step.calc.value, step.calc.formula
        if step.shape == "single":
            facts[key] = np.asarray(value).item(), formula
        elif step.shape == "per_tab":
            columns[key] = listing.each(value.tolist()), f'IF([@is_listed]=0,"",{formula})'
        elif step.shape == "per_class":
            class_columns[key] = value.ravel(), formula
        elif step.section != BY_CLASS:
            blocks[key] = value, f'IF([is_listed:{{tab}}]=0,"",{formula})'
    workings.facts(facts, "list_facts")
    workings.table("tabs", columns)
    workings.table("lead", class_columns)
    _add_counts_by_class(workings, listing)
    for key, (values, formula) in blocks.items():
        add_block(workings, listing, key, values, formula, "")

    scope = workings.sheet.scope
    first, *_, last = (scope[f"own_{key}_standing"] for key in TARGETED)
    scope.define("standings", first._replace(right=last.right))


def add_block(
    workings: Workings, listing: TabList, key: str, values: np.ndarray, formula: str, spare: object
) -> None:
    """It has a row for each class, and a column for each row of the list."""
    columns = listing.each(values.T.tolist(), [spare] * listing.size)
    formulas = [formula.replace("{tab}", str(number)) for number in range(1, listing.rows + 1)]
    workings.block(key, listing.tabs[0].names, "[@lead_name]", columns, formulas)


def _own_figures(listing: TabList) -> FactColumns:
    steps = listing.verdicts.steps
    is_usable = f"1*AND([list_moved]=0,[@row_state]={State.GOOD},[@items]>0)"
    columns: FactColumns = {
        "is_usable": (listing.each(steps["is_usable"].value.tolist(), 0), is_usable)
    }
    for figure in FETCHED:
        for key in figure.key, *figure.ends:
            formula = f"IF([@state]={State.GOOD},{listing.reach('[@prefix]', key)},{NA})"
            columns[f"own_{key}"] = listing.each(steps[f"own_{key}"].value.tolist(), nan), formula
    for key in "total", "accuracy", "macro_f1", "kappa":  # for their defined names
        own = steps[f"own_{key}"]
        formula = f'IF(OR([@state]<>{State.GOOD},[list_moved]>0),"",{own.formula})'
        columns[f"tab_{key}"] = listing.each(own.value.tolist()), formula
    return columns


def _columns(listing: TabList) -> FactColumns:
    tabs = listing.tabs
    stamp = listing.reach("[@prefix]", "stamp")
    # A tab shows no figures while one of its entries is invalid.
    lacks_figures = f"COUNT({listing.reach('[@prefix]', 'class_correct')})<{listing.size}"
    reached = [
        ("[@is_listed]=0", State.SPARE),
        (f"ISERROR({stamp})", State.MISSING),
        ("SUMPRODUCT(1*([prefix]=[@prefix]))>1", State.REPEATED),
        (f"{stamp}<>[tab_stamp]", State.FOREIGN),
        (lacks_figures, State.INVALID),
    ]
    state = [
        (f"[@reached]<>{State.GOOD}", "[@reached]"),
        ("AND([@items]>0,SUM([|unlike])>0)", State.OTHER_CLASSES),
    ]
    prefix = """\"'"&SUBSTITUTE([@listed_name],"'","''")&"'!\""""
    # A copy of a tab has the original's full name, which holds only under the original's tab name.
    short_name = fetched(listing, "short_name", '""')
    full_name = fetched(listing, "full_name", '""')
    real_name = f'IF(AND({short_name}=[@listed_name],{full_name}<>""),{full_name},[@listed_name])'

    columns: FactColumns = {}
    columns["listed_name"] = (
        listing.each(tab.name for tab in tabs),
        'IFERROR(INDEX([name_list],[#]+1)&"","?")',
    )
    columns["is_listed"] = listing.all(1, 0), '1*(TRIM([@listed_name])<>"")'
    columns["tab_number"] = range(1, listing.rows + 1), ""
    prefixes = listing.each((sheet_prefix(tab.name) for tab in tabs), _NOWHERE)
    columns["prefix"] = prefixes, f'IF([@is_listed]=0,"{_NOWHERE}",{prefix})'
    columns["real_name"] = (
        listing.each(listing.verdicts.names),
        f'IF([@is_listed]=0,"",{real_name})',
    )
    columns["tab_checksums"] = listing.each(listing.checksums, 0), fetched(listing, "checksum", "0")
    columns["reached"] = all_good(listing), first_true(reached, State.GOOD)
    columns["items"] = listing.each(listing.comparison.tab_total, 0), "SUM([|tab_actual])"
    columns["right"] = listing.each((tab.metrics.correct for tab in tabs), 0), "SUM([|tab_correct])"
    columns["state"] = all_good(listing), first_true(state, State.GOOD)
    return columns


def _facts(listing: TabList) -> Facts:
    # The classes are those of the first tab with items, so that an unused tab need not be renamed.
    lead = next((tab for tab in listing.tabs if tab.metrics.total), listing.tabs[0])
    has_names = f"([reached]={State.GOOD})+([reached]={State.INVALID})"
    first_with_items = first_of("[items]>0", "[tab_number]")
    lead_number = f"IF(SUM([items])>0,{first_with_items},{first_of(has_names, '[tab_number]')})"
    lead_prefix = f'IF(SUMPRODUCT({has_names})=0,"{_NOWHERE}",INDEX([prefix],{lead_number}))'

    first_bad = first_of(f"[row_state]>{State.GOOD}", "[tab_number]")
    cause = worded(
        listing.words["problems"],
        "INDEX([row_state],[first_bad_tab])",
        name="INDEX([listed_name],[first_bad_tab])",
        size=str(listing.size),
        cell=f'"{address(listing.size + VOUCH_ROW, 2)}"',
    )
    messages = [("[list_moved]>0", say(listing.words["moved"])), ("[bad_tabs]>0", cause)]
    filled = sum(map(bool, listing.comparison.tab_total))
    return {
        "tab_stamp": (listing.tabs[0].stamp, ""),
        "lead_prefix": (sheet_prefix(lead.name), lead_prefix),
        "list_moved": (0, f"IFERROR(1*(ROWS([name_list])<>{listing.rows + 2}),1)"),
        "bad_tabs": (0, f'COUNTIF([row_state],">{State.GOOD}")'),
        "first_bad_tab": (0, f"IF([bad_tabs]=0,0,{first_bad})"),
        "list_problems": (0, "[bad_tabs]+[list_moved]"),
        "list_message": ("", first_true(messages, '""')),
        "usable": (filled, f"SUMPRODUCT(([row_state]={State.GOOD})*([items]>0))"),
    }


def _lead_columns(listing: TabList) -> FactColumns:
    first = listing.tabs[0]
    has_no_lead = f'[lead_prefix]="{_NOWHERE}"'
    name, key, left_out = (
        listing.reach_class("[lead_prefix]", each) for each in ("name", "key", "left_out")
    )
    return {
        "lead_name": (first.names, f'IF({has_no_lead},"",{name}&"")'),
        "lead_key": (list(map(match_key, first.names)), f'IF({has_no_lead},"",{key}&"")'),
        "lead_left_out": (first.metrics.left_out.astype(int), f"IF({has_no_lead},0,N({left_out}))"),
        "lead_named": (first.metrics.is_named.astype(int), '1*([@lead_name]<>"")'),
        "lead_slot": (range(1, listing.size + 1), ""),
    }


def _add_counts_by_class(workings: Workings, listing: TabList) -> None:
    steps = listing.verdicts.steps
    prefix = "[prefix:{tab}]"

    def add(key: str, values: np.ndarray, fetch: str) -> None:
        formula = f"IF([reached:{{tab}}]={State.GOOD},{fetch},0)"
        add_block(workings, listing, key, values, formula, 0)

    def of_tab(key: str) -> str:
        return listing.reach_class(prefix, key)

    for key, own in (
        ("tab_correct", "class_correct"),
        ("tab_actual", "actual_totals"),
        ("tab_predicted", "predicted_totals"),
    ):
        add(key, steps[key].value, f"N({of_tab(own)})")

    same_name = f'EXACT({of_tab("key")}&"",[@lead_key])'
    same_choice = f"(N({of_tab('left_out')})=[@lead_left_out])"
    add("unlike", 0 * steps["tab_actual"].value, f"1-{same_name}*{same_choice}")

    own_column = f'INDIRECT({prefix}&"[^]2:[^]{listing.size + 1}")'
    caught = f"IF([positive_classes]*[@positive]=0,0,SUMIF([positive],1,{own_column}))"
    add("tab_caught", steps["tab_caught"].value, caught)

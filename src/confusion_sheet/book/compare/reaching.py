"""Reaches each listed tab through INDIRECT, checks that it belongs, and fetches its counts by
class.
"""

from enum import IntEnum

import numpy as np

from ...core.addresses import address
from ...core.labels import match_key
from ..draft import padded
from ..expressions import first_of, say
from ..feeds.typed import VOUCH_ROW
from ..scope import sheet_prefix
from ..sheets.workings import Workings
from ..workings.steps import Facts, Steps
from .listing import Listing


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


NOWHERE = sheet_prefix(
    "?"
)  # no sheet can have this name; a blank prefix would make the total refer to itself

PROBLEMS = [state for state in State if state > State.GOOD]


def worded(wordings: dict[str, str], state: str, **parts: str) -> str:
    """A formula that picks the wording of a problem."""
    return f"CHOOSE({state}-{State.GOOD},{','.join(say(wordings[each.name.lower()], **parts) for each in PROBLEMS)})"


def tab_steps(listing: Listing) -> Steps:
    tabs, size = listing.tabs, listing.size
    mark, correct = listing.reach("[@prefix]", "mark"), listing.reach("[@prefix]", "class_correct")
    # A tab shows no figures while one of its entries is invalid.
    found = (
        f"IF({mark}<>[tab_mark],{State.FOREIGN},IF(COUNT({correct})<{size},{State.INVALID},"
        f"{State.GOOD}))"
    )
    repeated = "SUMPRODUCT(1*([prefix]=[@prefix]))>1"
    listed = f"IF(ISERROR({mark}),{State.MISSING},IF({repeated},{State.REPEATED},{found}))"
    reached = f"IF([@is_listed]=0,{State.SPARE},{listed})"

    def fetch(key: str, blank: str) -> str:
        return f"IFERROR(IF({mark}=[tab_mark],{listing.reach('[@prefix]', key)},{blank}),{blank})"

    # A copy of a tab has the full name of the original, which holds only under the tab's name
    # beside it.
    short_name, full_name = fetch("short_name", '""'), fetch("full_name", '""')
    real_name = f'IF(AND({short_name}=[@listed_name],{full_name}<>""),{full_name},[@listed_name])'
    state = f"IF(AND([@items]>0,SUM([|unlike])>0),{State.OTHER_CLASSES},{State.GOOD})"
    table: Steps = {}
    if listing.kind == "groups":  # a copy that was never retyped would count twice
        doubted = [
            0 if tab.feed.is_vouched(tab) else own
            for tab, own in zip(tabs, listing.checksums, strict=True)
        ]
        table["unvouched"] = (
            listing.each(doubted, 0),
            f"[@tab_checksums]*(1-{fetch('vouched', '0')})",
        )
        is_twin = "SUMPRODUCT(([unvouched]=[@unvouched])*([tab_number]<[#]))*[@unvouched]>0"
        state = f"IF({is_twin},{State.TWIN},{state})"
    state = f"IF([@reached]<>{State.GOOD},[@reached],{state})"
    return {
        "listed_name": (
            listing.each(tab.name for tab in tabs),
            'IFERROR(INDEX([name_list],[#]+1)&"","?")',
        ),
        "is_listed": (listing.each([1] * len(tabs), 0), '1*(TRIM([@listed_name])<>"")'),
        "tab_number": (range(1, listing.rows + 1), ""),
        "prefix": (
            listing.each((sheet_prefix(tab.name) for tab in tabs), NOWHERE),
            f"""IF([@is_listed]=0,"{NOWHERE}","'"&SUBSTITUTE([@listed_name],"'","''")&"'!")""",
        ),
        "real_name": (listing.each(listing.verdicts.names), f'IF([@is_listed]=0,"",{real_name})'),
        "tab_checksums": (listing.each(listing.checksums, 0), fetch("checksum", "0")),
        **table,
        "reached": (listing.each([State.GOOD.value] * len(tabs), State.SPARE.value), reached),
        "items": (listing.each((tab.metrics.total for tab in tabs), 0), "SUM([|tab_actual])"),
        "right": (listing.each((tab.metrics.correct for tab in tabs), 0), "SUM([|tab_correct])"),
        "state": (listing.each([State.GOOD.value] * len(tabs), State.SPARE.value), state),
    }


def facts(listing: Listing) -> Facts:
    first_tab = listing.tabs[0]
    lead = next((tab for tab in listing.tabs if tab.metrics.total), first_tab)
    named = f"([reached]={State.GOOD})+([reached]={State.INVALID})"
    # The classes are those of the first tab with items, so that an unused tab need not be renamed.
    lead_number = f"IF(SUM([items])>0,{first_of('[items]>0', '[tab_number]')},{first_of(named, '[tab_number]')})"
    words, state = listing.words, "INDEX([row_state],[first_bad_tab])"
    name, cell = "INDEX([listed_name],[first_bad_tab])", address(listing.size + VOUCH_ROW, 2)
    cause = worded(words["problems"], state, name=name, size=str(listing.size), cell=f'"{cell}"')
    return {
        "tab_mark": (first_tab.mark, ""),
        "lead_prefix": (
            sheet_prefix(lead.name),
            f'IF(SUMPRODUCT({named})=0,"{NOWHERE}",INDEX([prefix],{lead_number}))',
        ),
        "list_moved": (0, f"IFERROR(1*(ROWS([name_list])<>{listing.rows + 2}),1)"),
        "bad_tabs": (0, f'COUNTIF([row_state],">{State.GOOD}")'),
        "first_bad_tab": (
            0,
            f"IF([bad_tabs]=0,0,{first_of(f'[row_state]>{State.GOOD}', '[tab_number]')})",
        ),
        "list_problems": (0, "[bad_tabs]+[list_moved]"),
        "list_message": (
            "",
            f'IF([list_moved]>0,{say(words["moved"])},IF([bad_tabs]=0,"",{cause}))',
        ),
    }


def add_classes(workings: Workings, listing: Listing) -> None:
    """A row for each class, and in each block a column for each row of the list."""
    first, size = listing.tabs[0], listing.size

    def of_lead(key: str) -> str:
        return (
            f'IF([lead_prefix]="{NOWHERE}","",{listing.reach("[lead_prefix]", key, row=True)}&"")'
        )

    classes: Steps = {
        "lead_name": (first.names, of_lead("name")),
        "lead_key": (list(map(match_key, first.names)), of_lead("key")),
        "lead_left_out": (
            first.metrics.left_out.astype(int),
            f'IF([lead_prefix]="{NOWHERE}",0,N({listing.reach("[lead_prefix]", "left_out", row=True)}))',
        ),
        "lead_slot": (range(1, size + 1), ""),
    }
    workings.table("lead", classes)

    def block(key: str, columns: list[object], fetch: str) -> None:
        formula = f"IF([reached:{{tab}}]={State.GOOD},{fetch},0)"
        formulas = [formula.format(tab=tab) for tab in range(1, listing.rows + 1)]
        workings.block(
            key, first.names, "[@lead_name]", listing.each(columns, [0] * size), formulas
        )

    prefix = "[prefix:{tab}]"
    for key, area in {
        "tab_correct": "class_correct",
        "tab_actual": "actual_totals",
        "tab_predicted": "predicted_totals",
    }.items():
        block(
            key,
            [getattr(tab.metrics, area) for tab in listing.tabs],
            f"N({listing.reach(prefix, area, row=True)})",
        )
    unlike = f'1-EXACT({listing.reach(prefix, "key", row=True)}&"",[@lead_key])'
    unlike += f"*(N({listing.reach(prefix, 'left_out', row=True)})=[@lead_left_out])"
    block("unlike", [[0] * size for _ in listing.tabs], unlike)
    column = f'INDIRECT({prefix}&"[^]2:[^]{size + 1}")'
    caught = f"IF([marked]*[@positive]=0,0,SUMIF([positive],1,{column}))"
    block("tab_caught", [tab.metrics.class_caught for tab in listing.tabs], caught)


def add_gains(workings: Workings, listing: Listing) -> None:
    """Twin of contrasts.gains: recall in the left half, and precision in the right."""
    columns, formulas = [], []
    for gains, totals in zip(listing.verdicts.gains, ("tab_actual", "tab_predicted"), strict=True):
        shown = np.where(np.isnan(gains), "", gains.astype(object))
        columns += listing.each(
            (padded(column, listing.size) for column in shown.T), [""] * listing.size
        )
        for tab in range(1, listing.rows + 1):
            right, items = f"[@tab_correct:{tab}]", f"[@{totals}:{tab}]"
            if listing.kind == "groups":
                other_right, other_items = (
                    f"(SUM([@tab_correct])-{right})",
                    f"(SUM([@{totals}])-{items})",
                )
            else:
                other_right, other_items = (
                    "INDEX([@tab_correct],1,[base])",
                    f"INDEX([@{totals}],1,[base])",
                )
            gain = (
                f'IF({items}*{other_items}=0,"",'
                f"ROUND({right}/{items}-{other_right}/{other_items},9))"
            )
            formulas.append(f'IF([compared:{tab}]=0,"",{gain})')
    area = workings.block("gains", listing.tabs[0].names, "[@lead_name]", columns, formulas)
    workings.sheet.area(area.top - 1, area.left, area.top - 1, area.right, "gain_column")

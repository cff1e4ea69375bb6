"""Which classes the Settings sheet names as positive."""

from ...figures.spelling import say
from ..expressions import first_true, name_list
from ..sheets.workings import Workings
from ..tab import Tab
from .chosen import Chosen

_CELLS = 10


def yellow_cells(tab: Tab) -> Chosen:
    names = tab.options.positive
    return Chosen("positive", names, cells=min(tab.size - 1, max(len(names) + 2, _CELLS)))


def add(workings: Workings, tab: Tab, *, names: str, keys: str, slots: str) -> None:
    """Takes the keys of the classes' names, of those trimmed, and of their numbers."""
    chosen = yellow_cells(tab)
    words = tab.text["sentences"]
    named_classes = f'SUMPRODUCT(1*([{names}]<>""))'
    rows_were_changed = f"(ROWS([positive_column])<>{chosen.cells + 2})"
    first_unknown = "INDEX([positive_typed],MATCH(1,[positive_unknown],0))"
    causes = [
        ("SUM([positive_unknown])>0", say(words["unknown_positive"], name=first_unknown)),
        ("[all_positive]>0", say(words["all_positive"])),
    ]
    cause = first_true(causes, say(words["bad_settings"]))
    message = say(tab.text["matrix"]["problems"], count="[bad_positive]", first=cause)
    listing = name_list("[positive]", f"[{names}]", f"[{slots}]", tab.text)

    facts = chosen.facts()
    facts["all_positive"] = 0, f"1*AND(SUM([positive])>0,SUM([positive])={named_classes})"
    facts["bad_positive"] = (
        0,
        f"IFERROR(SUM([positive_unknown])+[all_positive]+{rows_were_changed},1)",
    )
    facts["positive_message"] = "", f'IF([bad_positive]=0,"",{message})'
    facts["positive_classes"] = len(tab.options.positive), "IF([bad_positive]>0,0,SUM([positive]))"
    facts["positive_names"] = tab.findings.positive_names, f'IF([positive_classes]=0,"",{listing})'

    columns = chosen.class_steps(tab.names, f"[@{keys}]")
    columns["positive"] = tab.metrics.is_positive.astype(int), "1*([@positive_at]>0)"
    workings.steps("positive", facts, columns, names={"class": (tab.names, f"[@{names}]")})
    workings.table("positive_cells", chosen.cell_steps("INDEX([positive_column],[#]+1)"))

"""Twin of core/verdicts.py: the comparison's sentences as formulas."""

from ...core.contrasts import BETTER, CHANCE, GAIN_FIGURES, WORSE
from ...core.verdicts import VERDICT_KEYS
from ..expressions import first_of, percent, say
from ..workings.steps import Facts, Steps
from .listing import Listing
from .reaching import State, worded

_CODE = 1000  # class * _CODE + column sorts the gains in reading order


def signed(share: str) -> str:
    return f'IF(ROUND({share}*1000,0)<0,"-","+")&{percent(f"ABS({share})")}'


def _by_verdict(wordings: dict[str, str], **parts: str) -> str:
    choices = (say(wordings[VERDICT_KEYS[verdict]], **parts) for verdict in (WORSE, CHANCE, BETTER))
    return f"CHOOSE([@tab_verdict]+2,{','.join(choices)})"


def word(listing: Listing) -> str:
    words = listing.words
    aside = f'IF([#]=[base],{say(words["baseline"])},"")' if listing.kind == "models" else '""'
    good = f"IF(ISNUMBER([@tab_verdict]),{_by_verdict(words)},IF([@items]=0,{say(words['no_items'])},{aside}))"
    flag = worded(words["flags"], "[@row_state]")
    return f'IF([@row_state]={State.SPARE},"",IF([@row_state]={State.GOOD},{good},{flag}))'


def span(listing: Listing) -> str:
    ends = say(listing.words["span"], low=signed("[@tab_difference_low]"), high=signed("[@tab_difference_high]"))
    return f'IF([@compared]=0,"",{ends})'


def steps(listing: Listing) -> Steps:
    words, verdicts, tabs = listing.words, listing.verdicts, range(len(listing.tabs))
    accuracy = percent("[@right]/[@items]")
    if listing.kind == "groups":
        entry = f"{say(words['comma'])}&{say(words['entry'], name='[@real_name]', accuracy=accuracy)}"

        def entries(verdict: int) -> tuple[list[object], str]:
            values = (verdicts.entry(tab) if listing.comparison.tab_verdict[tab] == verdict else "" for tab in tabs)
            return listing.each(values), f'IF([@tab_verdict]={verdict},{entry},"")'

        return {"worse_entry": entries(WORSE), "better_entry": entries(BETTER)}

    names = {"name": "[@real_name]", "first": "INDEX([real_name],[base])"}
    counts = {"fixed": "FIXED([@fixed],0)", "broken": "FIXED([@broken],0)"}
    paired = f"IF([@fixed]=1,{say(words['paired_one'], **names, **counts)},{say(words['paired'], **names, **counts)})"
    unpaired = say(words["unpaired"], **names, own=accuracy, other=percent("[base_right]/[base_items]"))
    said = f'IF([@compared]=0,"",IF([@fixed]="",{unpaired},{paired})&{_by_verdict(words["so"], **names)})'
    return {"model_said": (listing.each(map(verdicts.of_model, tabs)), said)}


def facts(listing: Listing) -> Facts:
    found: Facts = {}
    for key, sign, extreme in ("gain_code", 1, "MAX([gains])"), ("loss_code", -1, "MIN([gains])"):
        at = listing.verdicts.extreme(sign)
        code = (at.slot + 1) * _CODE + at.figure * listing.rows + at.tab + 1 if at else 0
        first = first_of(f"[gains]={extreme}", f"[lead_slot]*{_CODE}+[gain_column]")
        found[key] = code, f"IF({sign}*{extreme}>0,{first},0)"
    if listing.kind == "groups":
        for key, column, verdict in ("worse_ones", "worse_entry", WORSE), ("better_ones", "better_entry", BETTER):
            entries = "&".join(f"[{column}:{row}]" for row in range(1, listing.rows + 1))
            found[key] = listing.verdicts.listing(verdict), f"MID({entries},{len(listing.words['comma']) + 1},9999)"
    return found


def main(listing: Listing) -> str:
    words = listing.words
    if listing.kind == "models":
        rows = (f"[model_said:{row}]" for row in range(1, listing.rows + 1))
        said = "MID(" + "&".join(f'IF({each}="","",CHAR(10)&{each})' for each in rows) + ",2,32000)"
    else:
        accuracy = percent("[all_right]/[all_items]")
        said = say(words["overall"], groups="[usable]", total="FIXED([all_items],0)", accuracy=accuracy)
        for key in "worse_ones", "better_ones":
            said += f'&IF([{key}]="","",CHAR(10)&{say(words[key], names=f"[{key}]")})'
        said += f'&IF(COUNTIF([tab_verdict],{CHANCE})=[usable],CHAR(10)&{say(words["all_alike"])},"")'
    said += f'&IF([marked]=0,"",CHAR(10)&{say(words["see_misses"])})'
    problems = say(listing.text["matrix"]["problems"], count="[list_problems]", first="[list_message]")
    return f"IF([list_problems]>0,{problems},IF(SUM([compared])=0,{say(words['waiting'])},{said}))"


def extremes(listing: Listing) -> str:
    words, rows = listing.words, listing.rows
    recall, precision = (say(words["figures"][key]) for key in GAIN_FIGURES)
    parts = []
    for key, code, gain in ("gain", "[gain_code]", "MAX([gains])"), ("loss", "[loss_code]", "MIN([gains])"):
        column = f"MOD({code},{_CODE})"
        said = say(
            words[key],
            figure=f"IF({column}<={rows},{recall},{precision})",
            of=f"INDEX([lead_name],INT({code}/{_CODE}))",
            name=f"INDEX([real_name],MOD({column}-1,{rows})+1)",
            gain=signed(gain),
        )
        parts.append(f'IF({code}=0,"",{said})')
    return "&".join(parts)

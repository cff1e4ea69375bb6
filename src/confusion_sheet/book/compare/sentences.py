"""Twin of core/verdicts.py: the comparison's sentences as formulas."""

from ...core.contrasts import BETTER, CHANCE, GAIN_FIGURES, WORSE
from ...core.verdicts import GROUP_FINDINGS, GROUPS_SAID, MODELS_SAID, VERDICT_KEYS
from ..expressions import first_of, percent, say
from ..workings.steps import Facts, Steps
from .listing import Listing
from .reaching import State, worded

_CODE = 1000  # class * _CODE + column sorts the gains in reading order


def signed(share: str) -> str:
    return f'IF(ROUND({share},14)<0,"-","+")&{percent(f"ABS({share})")}'


def _has(finding: str, mark: str) -> str:
    """1 where a group has this finding: in one row with "@", and else in every row."""
    verdict, unguarded = f"[{mark}tab_verdict]", f"[{mark}unguarded]"
    if finding == "mix":
        return f"({verdict}<>{unguarded})"
    return f"({verdict}={WORSE if finding == 'worse' else BETTER})"


def _by_verdict(wordings: dict[str, str], **parts: str) -> str:
    choices = (say(wordings[VERDICT_KEYS[verdict]], **parts) for verdict in (WORSE, CHANCE, BETTER))
    return f"CHOOSE([@tab_verdict]+2,{','.join(choices)})"


def word(listing: Listing) -> str:
    words = listing.words
    aside = f'IF([#]=[base],{say(words["baseline"])},"")' if listing.kind == "models" else '""'
    judged = _by_verdict(words)
    if listing.kind == "groups":
        judged = f"IF({_has('mix', '@')},{say(words['mix'])},{judged})"
    good = f"IF(ISNUMBER([@tab_verdict]),{judged},IF([@items]=0,{say(words['no_items'])},{aside}))"
    flag = worded(words["flags"], "[@row_state]")
    return f'IF([@row_state]={State.SPARE},"",IF([@row_state]={State.GOOD},{good},{flag}))'


def span(listing: Listing) -> str:
    ends = say(
        listing.words["span"],
        low=signed("[@tab_difference_low]"),
        high=signed("[@tab_difference_high]"),
    )
    return f'IF([@compared]=0,"",{ends})'


def steps(listing: Listing) -> Steps:
    words, verdicts, tabs = listing.words, listing.verdicts, range(len(listing.tabs))
    accuracy = percent("[@right]/[@items]")
    if listing.kind == "groups":
        entry = (
            f"{say(words['comma'])}&{say(words['entry'], name='[@real_name]', accuracy=accuracy)}"
        )

        def entries(finding: str) -> tuple[list[object], str]:
            chosen = verdicts.groups_with(finding)[:GROUPS_SAID]
            values = (verdicts.entry(tab) if tab in chosen else "" for tab in tabs)
            earlier = f"SUMPRODUCT({_has(finding, '')}*([tab_number]<[#]))"
            return listing.each(
                values
            ), f'IF(AND({_has(finding, "@")},{earlier}<{GROUPS_SAID}),{entry},"")'

        return {f"{finding}_entry": entries(finding) for finding in GROUP_FINDINGS}

    names = {"name": "[@real_name]", "first": "INDEX([real_name],[base])"}
    counts = {"fixed": "FIXED([@fixed],0)", "broken": "FIXED([@broken],0)"}
    paired = f"IF([@fixed]=1,{say(words['paired_one'], **names, **counts)},{say(words['paired'], **names, **counts)})"
    unpaired = say(
        words["unpaired"], **names, own=accuracy, other=percent("[base_right]/[base_items]")
    )
    unused = f'IF([@pair_unused]=1,{say(words["pair_unused"], **names)},"")'
    is_unsaid = f"OR([@compared]=0,SUMPRODUCT([compared]*([tab_number]<[#]))>={MODELS_SAID})"
    said = f'IF({is_unsaid},"",IF([@fixed]="",{unpaired},{paired})&{_by_verdict(words["so"], **names)}&{unused})'
    return {"model_said": (listing.each(map(verdicts.of_model, tabs)), said)}


def facts(listing: Listing) -> Facts:
    found: Facts = {}
    for key, sign, extreme in ("gain_code", 1, "MAX([gains])"), ("loss_code", -1, "MIN([gains])"):
        at = listing.verdicts.extreme(sign)
        code = (at.slot + 1) * _CODE + at.figure * listing.rows + at.tab + 1 if at else 0
        first = first_of(f"[gains]={extreme}", f"[lead_slot]*{_CODE}+[gain_column]")
        found[key] = code, f"IF({sign}*{extreme}>0,{first},0)"
    if listing.kind == "groups":
        for finding in GROUP_FINDINGS:
            entries = "&".join(f"[{finding}_entry:{row}]" for row in range(1, listing.rows + 1))
            said = f"MID({entries},{len(listing.words['comma']) + 1},32000)"
            unsaid = _unsaid(listing, f"SUMPRODUCT(1*{_has(finding, '')})", GROUPS_SAID)
            found[f"{finding}_ones"] = listing.verdicts.listing(finding), f"{said}&{unsaid}"
    return found


def _unsaid(listing: Listing, count: str, most: int, lead: str = "") -> str:
    return f'IF({count}>{most},{lead}{say(listing.words["unsaid"], count=f"({count}-{most})")},"")'


def main(listing: Listing) -> str:
    words = listing.words
    if listing.kind == "models":
        rows = (f"[model_said:{row}]" for row in range(1, listing.rows + 1))
        said = "MID(" + "&".join(f'IF({each}="","",CHAR(10)&{each})' for each in rows) + ",2,32000)"
        said += "&" + _unsaid(listing, "SUM([compared])", MODELS_SAID, lead="CHAR(10)&")
    else:
        accuracy = percent("[all_right]/[all_items]")
        said = say(
            words["overall"], groups="[usable]", total="FIXED([all_items],0)", accuracy=accuracy
        )
        for key in (f"{finding}_ones" for finding in GROUP_FINDINGS):
            said += f'&IF([{key}]="","",CHAR(10)&{say(words[key], names=f"[{key}]")})'
        said += f'&IF(COUNTIF([unguarded],{CHANCE})=[usable],CHAR(10)&{say(words["all_alike"])},"")'
    said += '&IF([bad_marks]=0,"",CHAR(10)&[marks_message])'
    said += f'&IF([marked]=0,"",CHAR(10)&{say(words["see_misses"])})'
    problems = say(
        listing.text["matrix"]["problems"], count="[list_problems]", first="[list_message]"
    )
    return f"IF([list_problems]>0,{problems},IF(SUM([compared])=0,{say(words['waiting'])},{said}))"


def extremes(listing: Listing) -> str:
    words, rows = listing.words, listing.rows
    recall, precision = (say(words["figures"][key]) for key in GAIN_FIGURES)
    parts = []
    for key, code, gain in (
        ("gain", "[gain_code]", "MAX([gains])"),
        ("loss", "[loss_code]", "MIN([gains])"),
    ):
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

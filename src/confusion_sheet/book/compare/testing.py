"""Twin of core/contrasts.py: each tab's difference, its range and its verdict."""

from collections.abc import Callable

import numpy as np

from ...core import checksum, contrasts, intervals
from ...core.contrasts import BETTER, CHANCE, LEVEL, WORSE, Contrast
from ...core.intervals import STRIDES_PER_SD, TAIL_TERMS, Difference, Score
from ..expressions import NA, first_of, wilson
from ..workings.steps import Facts, Steps
from .listing import Listing
from .reaching import State

_OWN, _OTHER = "[@right]/[@items]", "[@other_right]/[@other_items]"
_RANGE = (
    "own_below",
    "own_above",
    "other_below",
    "other_above",
    "tab_difference_low",
    "tab_difference_high",
)
_STRICT = (
    "strict_own_below",
    "strict_own_above",
    "strict_other_below",
    "strict_other_above",
    "strict_low",
    "strict_high",
)


def if_compared(formula: str) -> str:
    return f'IF([@is_listed]=0,"",IF([@compared]=0,{NA},{formula}))'


def _step(
    listing: Listing, figure: Callable[[Contrast], object], formula: str
) -> tuple[list[object], str]:
    """Undefined for a tab that is not compared."""
    values = listing.each(figure(each) if each else np.nan for each in listing.comparison.contrasts)
    return values, if_compared(formula)


def facts(listing: Listing) -> Facts:
    comparison = listing.comparison
    usable = f"SUMPRODUCT(([row_state]={State.GOOD})*([items]>0))"
    found: Facts = {
        "tab_z": (intervals.Z_95, "NORMSINV(0.975)"),
        "usable": (sum(map(bool, comparison.tab_total)), usable),
    }
    if listing.kind == "groups":
        whole = contrasts.score(comparison.combined.metrics)
        comparisons = contrasts.comparisons_among(sum(map(bool, comparison.tab_total)))
        return found | {
            "all_items": (whole.items, "SUM([items])"),
            "all_right": (whole.right, "SUM([right])"),
            "comparisons": (comparisons, "IF([usable]>2,[usable],1)"),
            "strict_z": (contrasts.strict_z(comparisons), f"NORMSINV(1-{LEVEL}/2/[comparisons])"),
        }
    base = first_of("[is_listed]=1", "[tab_number]")
    z = contrasts.strict_z(sum(map(bool, comparison.contrasts)))
    return found | {
        "base": (1, f"IF(MAX([reached])={State.SPARE},1,{base})"),
        "base_items": (
            comparison.tab_total[0],
            f"IF(INDEX([state],[base])={State.GOOD},INDEX([items],[base]),0)",
        ),
        "base_right": (listing.tabs[0].metrics.correct, "INDEX([right],[base])"),
        "strict_z": (z, f"NORMSINV(1-{LEVEL}/2/MAX(SUM([compared]),1))"),
    }


def steps(listing: Listing) -> Steps:
    compared = listing.each((int(each is not None) for each in listing.comparison.contrasts), 0)
    good = listing.each([State.GOOD.value] * len(listing.tabs), State.SPARE.value)
    if listing.kind == "groups":
        table: Steps = {"row_state": (good, "[@state]")}
        usable = "AND([list_problems]=0,[@items]>0,[usable]>1)"
        other_right, other_items = "[all_right]-[@right]", "[all_items]-[@items]"
    else:
        table = _pairs(listing, good)
        usable = (
            f"AND([list_moved]=0,[@row_state]={State.GOOD},[@items]>0,[base_items]>0,[#]<>[base])"
        )
        other_right, other_items = "[base_right]", "[base_items]"
    ends = zip(("low", "high"), wilson("[@right]", "[@items]", "[tab_z]"), strict=True)
    for end, formula in ends:
        values = (getattr(tab.metrics, f"accuracy_{end}") for tab in listing.tabs)
        table[f"own_{end}"] = listing.each(values, np.nan), f"IF([@items]=0,{NA},{formula})"
    table |= {
        "compared": (compared, f"1*{usable}"),
        "other_right": _step(listing, lambda each: each.other.right, other_right),
        "other_items": _step(listing, lambda each: each.other.items, other_items),
    }
    return table | (_groups(listing) if listing.kind == "groups" else _models(listing))


def _newcombe(
    listing: Listing,
    keys: tuple[str, ...],
    of: Callable[[Contrast], Difference | None],
    z: str,
    phi: str,
) -> Steps:
    own_low, own_high = wilson("[@right]", "[@items]", z)
    other_low, other_high = wilson("[@other_right]", "[@other_items]", z)
    own_below, own_above, other_below, other_above = (f"[@{key}]" for key in keys[:4])

    def reach(first: str, second: str) -> str:
        return f"SQRT(MAX({first}^2+{second}^2-2*{phi}*{first}*{second},0))"

    def step(field: str, formula: str) -> tuple[list[object], str]:
        return _step(listing, lambda each: getattr(of(each), field), formula)

    formulas = {
        "own_below": f"{_OWN}-{own_low}",
        "own_above": f"{own_high}-{_OWN}",
        "other_below": f"{_OTHER}-{other_low}",
        "other_above": f"{other_high}-{_OTHER}",
        "low": f"{_OWN}-{_OTHER}-{reach(own_below, other_above)}",
        "high": f"{_OWN}-{_OTHER}+{reach(own_above, other_below)}",
    }
    return {key: step(*entry) for key, entry in zip(keys, formulas.items(), strict=True)}


def _pairs(listing: Listing, good: list[object]) -> Steps:
    """Twin of contrasts.fits. The two yellow numbers are both blank, or they fit the tabs."""
    pairs = [listing.comparison.pairs.get(name) for name in listing.comparison.tab_names]

    def typed(column: str) -> str:
        cell = f"INDEX({column},[#]+1)"
        return f'IFERROR(IF(TRIM({cell})="","",IF(ISNUMBER({cell}),{cell},-1)),-1)'

    fits = (
        "AND([@items]=[base_items],[@fixed]-[@broken]=[@right]-[base_right],MIN([@fixed],"
        "[@broken])>=0,"
        "[@fixed]=INT([@fixed]),[@broken]<=[base_right],[@fixed]<=[base_items]-[base_right])"
    )
    given = "COUNT([@fixed],[@broken])"
    checked = f"IF({given}=1,{State.MISFIT},IF({fits},{State.GOOD},{State.MISFIT}))"
    unchecked = (
        f"OR([@state]<>{State.GOOD},{given}=0,[#]=[base],INDEX([state],[base])<>{State.GOOD})"
    )
    fixed = listing.each(pair.fixed if pair else "" for pair in pairs)
    broken = listing.each(pair.broken if pair else "" for pair in pairs)

    def changed(now: str, stored: str) -> str:
        return f"ABS({now}-{stored})>{stored}*10^{round(np.log10(checksum.TOLERANCE))}"

    # The numbers hold only against the model named under them, and ours only for the counts that
    # they came with.
    other_base = "IFERROR(TRIM(INDEX([against_row],1,2))<>TRIM(INDEX([listed_name],[base])),TRUE)"
    as_written = (
        "COUNT([@stored_fixed])=1,[@typed_fixed]=[@stored_fixed],[@typed_broken]=[@stored_broken]"
    )
    own_changed = changed("[@tab_checksums]", "[@stored_checksum]")
    base_changed = changed("INDEX([tab_checksums],[base])", "[stored_checksum:1]")
    unused = f"OR({other_base},AND({as_written},OR({own_changed},{base_changed})))"
    return {
        "typed_fixed": (fixed, typed("[fixed_column]")),
        "typed_broken": (broken, typed("[broken_column]")),
        "pair_unused": (
            [0] * listing.rows,
            f"IF(COUNT([@typed_fixed],[@typed_broken])=0,0,1*{unused})",
        ),
        "fixed": (fixed, 'IF([@pair_unused]=1,"",[@typed_fixed])'),
        "broken": (broken, 'IF([@pair_unused]=1,"",[@typed_broken])'),
        "row_state": (good, f"IF({unchecked},[@state],{checked})"),
    }


def _models(listing: Listing) -> Steps:
    cross = "(([@right]-[@fixed])*([@items]-[@right]-[@broken])-[@fixed]*[@broken])"
    spread = "([@right]*([@items]-[@right])*[base_right]*([base_items]-[base_right]))"
    phi = (
        f'IF(OR([@fixed]="",{spread}=0),0,IF({cross}>0,MAX({cross}-[@items]/2,0),'
        f"{cross})/SQRT({spread}))"
    )
    verdict = f"IF([@strict_low]>0,{BETTER},IF([@strict_high]<0,{WORSE},{CHANCE}))"
    return {
        "phi": _step(listing, lambda each: each.phi, phi),
        **_newcombe(listing, _RANGE, lambda each: each.range, "[tab_z]", "[@phi]"),
        **_newcombe(listing, _STRICT, lambda each: each.strict, "[strict_z]", "[@phi]"),
        "tab_verdict": _step(listing, lambda each: each.verdict, verdict),
    }


def mid_p() -> str:
    """Twin of intervals.mid_p_mcnemar."""
    fewer, both = "MIN([@fixed],[@broken])", "[@fixed]+[@broken]"
    at, up_to = f"BINOMDIST({fewer},{both},0.5,FALSE)", f"BINOMDIST({fewer},{both},0.5,TRUE)"
    return f'IF([@fixed]="",{NA},IF({both}=0,1,IF([@fixed]=[@broken],1-{at}/2,2*{up_to}-{at})))'


def _groups(listing: Listing) -> Steps:
    """The tail is summed term by term: LibreOffice's HYPGEOM.DIST gives 0 for some tens of
    thousands of items.
    """
    whole = contrasts.score(listing.comparison.combined.metrics)
    rate, wrong = "[all_right]/[all_items]", "([all_items]-[all_right])"
    stride = f"1+INT(SQRT([@items]*{rate}*(1-{rate})*(1-[@items]/[all_items]))/{STRIDES_PER_SD})"

    right = "([@right]+[@outward]*([@stride]*[term]+([@stride]-1)/2))"
    possible = (
        f"({right}>=0)*({right}>=[@items]-{wrong})*({right}<=[@items])*({right}<=[all_right])"
    )
    cells = right, f"[all_right]-{right}", f"[@items]-{right}", f"{wrong}-[@items]+{right}"
    margins = "[all_right]", wrong, "[@items]", "[all_items]-[@items]"
    log_chance = "+".join(f"GAMMALN({each}+1)" for each in margins) + "-GAMMALN([all_items]+1)"
    log_chance += "".join(f"-GAMMALN(ABS({each})+1)" for each in cells)
    tail = f"IFERROR([@stride]*SUMPRODUCT({possible}*EXP({possible}*({log_chance}))),{NA})"
    unguarded = (
        f"IF(ISNUMBER([@tail]),IF(2*[@tail]*[comparisons]<{LEVEL},[@outward],{CHANCE}),{NA})"
    )
    mix_gap = "[@right]-SUMPRODUCT([|tab_actual],[pooled_rate])"
    mix_variance = "SUMPRODUCT([|tab_actual],[pooled_items]-[|tab_actual],[pooled_spread])"
    agrees = "[@outward]*[@mix_gap]-0.5>[strict_z]*SQRT([@mix_variance])"
    verdict = f"IF(ISNUMBER([@unguarded]),IF({agrees},[@unguarded],{CHANCE}),{NA})"

    def outward(own: Score) -> int:
        return WORSE if own.rate < whole.rate else BETTER

    return {
        **_newcombe(listing, _RANGE, lambda each: each.range, "[tab_z]", "0"),
        "outward": _step(
            listing, lambda each: outward(each.own), f"IF({_OWN}<{rate},{WORSE},{BETTER})"
        ),
        "stride": _step(listing, lambda each: intervals.tail_stride(each.own, whole), stride),
        "tail": _step(listing, lambda each: each.tail, tail),
        "unguarded": _step(listing, lambda each: each.unguarded, unguarded),
        "mix_gap": _step(listing, lambda each: each.mix_gap, mix_gap),
        "mix_variance": _step(listing, lambda each: each.mix_variance, mix_variance),
        "tab_verdict": _step(listing, lambda each: each.verdict, verdict),
    }


def pooled_classes(listing: Listing) -> Steps:
    """Twin of contrasts.pooled_classes."""
    items, rate, spread = contrasts.pooled_classes([tab.metrics for tab in listing.tabs])
    return {
        "pooled_items": (items, "SUM([@tab_actual])"),
        "pooled_rate": (rate, "SUM([@tab_correct])/MAX([@pooled_items],1)"),
        "pooled_spread": (spread, "[@pooled_rate]*(1-[@pooled_rate])/MAX([@pooled_items]-1,1)"),
    }


def terms() -> Steps:
    return {"term": (range(TAIL_TERMS), "")}

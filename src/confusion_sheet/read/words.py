"""The words by which people and tools head the rows and columns of a table."""

import re
import unicodedata
from functools import lru_cache

_SIDES = {
    "actual": "actually|actuals?|truth|true|ground.?truth|gt|gold|reference|ref|observed|obs|"
    "expected|real"
    "|正解|実際|実績|実測|真値|真|教師|参照|目視",
    "predicted": "predicted|predictions?|predict|preds?|hat|estimated?|classified|guess|予測|"
    "推定|推論|判定|予想",
}
_FILLER = (
    "(?:labels?|class(?:es)?|category|values?|name|data|idx?|index|as|model|ai|y"
    "|[のがは値名]|ラベル|クラス|カテゴリ|結果)*"
)
_ANY_SIDE = "|".join(_SIDES.values())
_AROUND_NAME = (
    rf"^[(\[]?({_ANY_SIDE})(?:[ _](?:label|class|as))?(?:[\s_:：.=)\]のは]+|-|(?<![ -~]))(?=.)"
    rf"|(?<=.)(?:[\s_(（]+|と)({_ANY_SIDE})[)）]?$"
)
_KINDS = {
    "vaguely actual": "y|y?(?:test|val)|(?:labels?|class|targets?|category|ラベル|"
    "クラス)(?:name|idx?)?",
    "total": "(?:grand|sub|row|col|column|actual|predicted)?(?:totals?|sums?|all)(?:actual|"
    "predicted|"
    "result)?|totale"
    "|totaal|summe|gesamt(?:ergebnis|summe)?|σ|(?:実際の|予測の|行|列)?(?:合計|総計|"
    "小計|計|総数)|全体",
    "count": "n|counts?1?|cnt|freq|frequency|件数|個数|度数|枚数",
    "size": "len|size|num|number|total|qty|quantity|items|cases|weight",
    "tally": "support|correct|errors?|wrong|[tf][pn]|正解数",
    "outcome": "(?:true|false)(?:positive|negative)s?|[tf][pn]",
    "rate": "(?:macro|micro|weighted|overall|mean|producers?|users?|class|マクロ|"
    "マイクロ|加重|平均)*"
    "(?:%|recall|precision|f1|fscore|accuracy|sensitivity|specificity|kappa|classerror|errorrate|"
    "c?om?missionerror|iou"
    "|(?:macro|micro|weighted)avg|再現率|適合率|正解率|正答率|検出率|的中率|精度|f値)(?:%|score)*",
}


def bare(text: str) -> str:
    """A heading without its case, spaces or punctuation."""
    return re.sub(r"[^\w%]+|_", "", unicodedata.normalize("NFKC", text[:300]).casefold())


@lru_cache(2**16)
def means(heading: str, *kinds: str) -> bool:
    return re.fullmatch("|".join(_KINDS[kind] for kind in kinds), bare(heading)) is not None


@lru_cache(2**12)
def side(heading: str) -> str:
    """Which side a heading names, if it says no more than that: actual, predicted or blank."""
    word = bare(heading)
    return next(
        (
            key
            for key, words in _SIDES.items()
            if re.fullmatch(f"{_FILLER}(?:{words}){_FILLER}", word)
        ),
        "",
    )


def opposite(said: str) -> str:
    return {"actual": "predicted", "predicted": "actual"}.get(said, "")


@lru_cache(2**16)
def without_side(name: str) -> tuple[str, str]:
    """The class name and the side in "True Cat" or "Cat (predicted)"."""
    found = re.search(_AROUND_NAME, name[:300], re.IGNORECASE)
    return (
        (name[: found.start()] + name[found.end() :], side(found[1] or found[2]))
        if found
        else (name, "")
    )


def says_percent(caption: str) -> bool:
    """Whether a caption gives percent as its unit, which "accuracy 77%" does not."""
    unit = (
        r"(?<!\d)(?<!\d )%|per ?cent|pro[zc]ent|po[u]?rcent|(?<!non-)(?<!not "
        r")\bnormali[sz]ed|割合|パーセント|百分率"
    )
    return re.search(unit, unicodedata.normalize("NFKC", caption).casefold()) is not None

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
    rf"^[(\[]?({_ANY_SIDE})(?:[ _.](?:label|class|as))?(?:[\s_:：.=)\]のは]+|-|(?<![ -~]))(?=.)"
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
    "summary": "mean|average|avg|count|overall|平均",
    "count": "n|counts?1?|cnt|freq|frequency|件数|個数|度数|枚数",
    "size": "len|size|num|number|total|qty|quantity|items|cases|weight",
    "weight": "(?:sample|sampling|survey|case|row|instance|item|importance|design|class)?"
    "(?:weights?|wts?|wgt)|w|重み|ウェイト|ウエイト",
    "measure": "age|years?|month|day|week|hour|height|width|length|price|cost|amount|score|rating"
    "|rank|level|grade|fold|seed|epoch|step|ms|seconds|latency|duration|tokens|年齢|年|価格",
    "score": "prob(?:a|s|as|ability|abilities)?|p|scores?|conf(?:idence)?|logits?|"
    "確率|スコア|確信度",
    "about a label": "time|date|at|ms|count|correct|error|reason(?:ing)?|explanation|version"
    "|positives?|negatives?|rate|path|file|source|rank|len(?:gth)?",
    "label": "labels?|class(?:es)?|category|answer|output|verdict|decision|rating|grade|diagnosis"
    "|tag|annotation|ラベル|分類|回答",
    "person": "humans?|manual|experts?|annotators?|annotated|人手|人|人間|手動",
    "machine": "model|ai|llm|gpt|machine|auto|automatic|automated|system|classifier|モデル|自動",
    "model": "(?:models?|classifier|clf|algorithm|algo|method|estimator|learner|system|llm|"
    "checkpoint|ckpt|epoch|seed|run|prompt|モデル|手法)(?:name|id|type|version|名)?",
    "item": "id|uid|uuid|guid|key|no|number|index|idx|row|item|image|img|photo|picture|file|"
    "filename|filepath|path|url|sample|example|record|doc|document|ticket|serial|unnamed|"
    r"\w*番号|画像\w*|ファイル名?",
    "owner": "customer|client|user|patient|subject|participant|speaker|author|account|session|"
    "group|batch|lot|site|store|annotator|rater|model|run|fold|class|label|category|topic|"
    r"顧客\w*|患者\w*",
    "training": "train(?:ing)?(?:set|data)?|学習(?:用|データ)?|訓練(?:用|データ)?",
    "test": "(?:test(?:ing)?|holdout|heldout|eval(?:uation)?)(?:set|data)?|(?:テスト|"
    "評価)(?:用|データ)?",
    "validation": "(?:val|valid|validation|dev)(?:set|data)?|検証(?:用|データ)?",
    "type": r"str|string|text|utf8|object|(?:var)?char\d*|chr|character|u?int(?:eger)?\d*|[iuf]\d\d"
    r"|bigint|long|float\d*|double|dbl|numeric|number|bool(?:ean)?|lgl|category|categorical|"
    "factor|fct|enum|nominal|discrete|continuous|文字列|整数|数値",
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


@lru_cache(2**12)
def parts(heading: str) -> tuple[str, ...]:
    """Its words, as in forest_pred, trueSpecies or 予測ラベル."""
    text = unicodedata.normalize("NFKC", heading[:300])
    return tuple(
        re.findall(r"ID\b|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[ァ-ー]+|[^\W\d_a-zA-Zァ-ー]+", text)
    )


def has_part(heading: str, *kinds: str) -> bool:
    return any(means(part, *kinds) for part in parts(heading))


@lru_cache(2**12)
def hinted_side(heading: str) -> str:
    """The side that one of its words names, as in "gold species", or who gave it: "AI label"."""
    if len(parts(heading)) > 5 or has_part(heading, "score", "about a label"):
        return ""
    sides = {*map(side, parts(heading)), without_side(heading)[1]} - {""}
    if not sides and (has_part(heading, "label") or bare(heading) in ("human", "ai", "llm")):
        givers = {"actual": "person", "predicted": "machine"}
        sides = {key for key, kind in givers.items() if has_part(heading, kind)}
    return min(sides) if len(sides) == 1 else ""


def subject(heading: str) -> str:
    """What is left of a heading without its side: "species" of "predicted_species"."""
    rest = without_side(heading)[0]
    return bare("".join(part for part in parts(rest) if not side(part)))


def names_items(heading: str) -> bool:
    """Whether a heading says that its column tells items apart. A customer may have several."""
    if hinted_side(heading) or has_part(heading, "owner", "score"):
        return False
    return not bare(heading) or has_part(heading, "item")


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

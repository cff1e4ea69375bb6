"""The words by which people and tools head the rows and columns of a table."""

import re
import unicodedata

_SIDES = {
    "actual": "actually|actuals?|truth|true|ground.?truth|gt|gold|reference|ref|observed|obs|expected|real"
    "|正解|実際|実測|真値|真|教師|参照|目視",
    "predicted": "predicted|predictions?|predict|preds?|hat|estimated?|classified|guess|予測|推定|推論|判定|予想",
}
_FILLER = (
    "(?:labels?|class(?:es)?|category|value|name|data|idx?|index|as|model|ai|y"
    "|の|が|は|ラベル|クラス|カテゴリ|値|結果|名)*"
)
_ANY_SIDE = "|".join(_SIDES.values())
_FROM_TO = rf"(?:{_ANY_SIDE})[\w ]*→[\w ]*(?:{_ANY_SIDE})"
_AROUND_NAME = (
    rf"^[(\[]?({_ANY_SIDE})(?:[ _](?:label|class|as))?(?:[\s_:：.=)\]のは-]+|(?<![ -~]))(?=.)"
    rf"|(?<=.)(?:[\s_(（]+|と)({_ANY_SIDE})[)）]?$"
)

_VAGUE_ACTUAL = "y|y?(?:test|val)|(?:labels?|class|targets?|category|ラベル|クラス)(?:name|idx?)?"
_TOTAL = (
    "(?:grand|row|col|column|actual|predicted)?(?:totals?|sums?|all)(?:actual|predicted|result)?|totale|totaal|summe"
    "|gesamt(?:ergebnis|summe)?|σ|(?:実際の|予測の|行|列)?(?:合計|総計|小計|計|総数)|全体"
)
_COUNT = "n|counts?1?|cnt|freq|frequency|件数|個数|度数|枚数"
_TALLY = f"{_COUNT}|support|id|no|correct|errors?|wrong|[tf][pn]|正解数|番号"
_RATE = (
    "(?:macro|micro|weighted|overall|mean|producers?|users?|class|マクロ|マイクロ|加重|平均)*"
    "(?:%|recall|precision|f1|fscore|accuracy|sensitivity|specificity|kappa|classerror|errorrate|c?om?missionerror|iou"
    "|(?:macro|micro|weighted)avg|再現率|適合率|正解率|正答率|検出率|的中率|精度|f値)(?:%|score)*"
)


def bare(text: str) -> str:
    """A heading without its case, spaces or punctuation."""
    return re.sub(r"[^\w%]+|_", "", unicodedata.normalize("NFKC", text).casefold())


def side(heading: str) -> str:
    """Which side a heading names, if it says no more than that: actual, predicted or blank."""
    word = bare(heading)
    return next((key for key, words in _SIDES.items() if re.fullmatch(f"{_FILLER}(?:{words}){_FILLER}", word)), "")


def without_side(name: str) -> tuple[str, str]:
    """The class name and the side in "True Cat" or "Cat (predicted)"."""
    found = re.search(_AROUND_NAME, name, re.IGNORECASE)
    return (name[: found.start()] + name[found.end() :], side(found[1] or found[2])) if found else (name, "")


def _parts(caption: str) -> list[str]:
    text = unicodedata.normalize("NFKC", caption[:300]).casefold()
    parts = re.split(r"[\\/|,;、。\n×]|\s(?:vs?\.?|x|by|and)\s", text)
    if "↓" not in text and re.search(_FROM_TO, text):  # this arrow means "became", and points at no axis
        return [part for part in parts if not re.search(_FROM_TO, part)]
    if len(parts) > 1:
        return parts
    return re.findall(r".+?[↓→]|.+", text) if text[:1] not in "↓→" else re.findall("[↓→][^↓→]+", text)


def stated_side_of_rows(caption: str) -> str:
    """What a text says that the rows are, with an arrow or in words such as "rows: predicted"."""
    for direction, of_columns in (r"↓|\brows?\b|行|縦", False), (r"→|\bcol(?:umn)?s?\b|列|横", True):
        for part in _parts(caption):
            for clause in part, part.rpartition("(")[2]:
                if re.search(direction, clause) and (
                    said := side(re.sub(rf"{direction}|\b(?:is|are|the)\b", "", clause))
                ):
                    return opposite(said) if of_columns else said
    return ""


def side_of_rows(corner: str) -> str:
    """What a corner cell says that the rows are. Unless it states otherwise, rows come first."""
    sides = [side(part) for part in _parts(corner)] or [""]
    return stated_side_of_rows(corner) or sides[0] or opposite(sides[-1])


def says_percent(caption: str) -> bool:
    """Whether a caption gives percent as its unit, which "accuracy 77%" does not."""
    text = unicodedata.normalize("NFKC", caption).casefold()
    return re.search(r"(?<!\d)(?<!\d )%|percent|normali[sz]ed|割合|パーセント", text) is not None


def opposite(said: str) -> str:
    return {"actual": "predicted", "predicted": "actual"}.get(said, "")


def is_vaguely_actual(heading: str) -> bool:
    return re.fullmatch(_VAGUE_ACTUAL, bare(heading)) is not None


def is_total(heading: str) -> bool:
    return re.fullmatch(_TOTAL, bare(heading)) is not None


def is_count(heading: str) -> bool:
    return re.fullmatch(_COUNT, bare(heading)) is not None


def is_tally(heading: str) -> bool:
    """Whether the heading suggests whole numbers that are not a class's counts."""
    return is_total(heading) or re.fullmatch(_TALLY, bare(heading)) is not None


def is_summary(text: str) -> bool:
    return is_total(text) or is_rate(text) or is_count(text)


def is_rate(heading: str) -> bool:
    return re.fullmatch(_RATE, bare(heading)) is not None

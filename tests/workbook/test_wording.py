"""What the sheets say, as literal text. Other tests show that the formulas give the same."""

import pytest
from helpers.books import ANIMALS, random_matrix, stored, written

from confusion_sheet import ConfusionMatrix, ConfusionSheetError


def said(tmp_path, counts):
    values = stored(written(tmp_path / "book.xlsx", ConfusionMatrix(["a", "b"], counts)))
    findings, *notes = values["Report", "A9"].split("\nNote: ")
    return findings, "\n".join(notes), values["Matrix", "J3"]


def test_findings(tmp_path):
    assert stored(written(tmp_path / "book.xlsx"))["Report", "A9"].split("\n") == [
        "260 of 350 were right (74.3%). "
        "Always answering Cat, the largest class, would score 57.1%.",
        "The weakest class (lowest F1) is Horse: "
        "80.0% of its items were found, and 44.4% of the answers “Horse” were "
        "right.",
        "The commonest mistake: Cat was taken for Horse (40 times, 20.0% of all Cat).",
    ]


def test_caveats_appear_when_they_apply(tmp_path):
    findings, caveats, note = said(tmp_path, [[95, 0], [5, 0]])
    assert "The weakest class (lowest F1) is b, which has no right answers." in findings
    assert caveats.split("\n") == [
        "Unequal class sizes flatter accuracy. "
        "With each class counting equally, 50.0% were found (macro recall).",
        "b has too few items to judge: 5, which is under 20.",
        "b was never predicted, so its precision counts as 0.",
    ]
    assert note == "Never predicted: precision counts as 0"


def test_no_caveats_otherwise(tmp_path):
    assert said(tmp_path, [[40, 5], [5, 40]])[1] == ""


def test_an_empty_report_invites_counts(tmp_path):
    assert said(tmp_path, None)[0].startswith("No counts yet")


def test_japanese_uses_the_article_terms(tmp_path):
    values = stored(written(tmp_path / "book.xlsx", lang="ja"))
    assert [values["混同行列", f"{column}1"] for column in "EFGH"] == [
        "正解数",
        "再現率",
        "適合率",
        "F値",
    ]
    assert {"正解率", "マクロ平均再現率", "マクロ平均適合率"} <= set(values.values())


def test_past_their_limit_the_shares_are_left_out_with_a_line(tmp_path):
    values = stored(written(tmp_path / "book.xlsx", random_matrix(51)))
    assert [value for (sheet, _), value in values.items() if sheet == "Shares" and value] == [
        "Shares are left out above 50 classes, to keep the workbook quick."
    ]


@pytest.mark.parametrize(
    ("matrix", "options", "words"),
    [
        (ANIMALS, {"lang": "de"}, "en, ja"),
        (ANIMALS, {"formulas": "r1c1"}, "article-r1c1"),
        (ANIMALS, {"spare": -1}, "spare="),
        (ANIMALS, {"spare": 16_000}, "16,000"),
        (ANIMALS, {"title": "\x01"}, "title"),
        (ANIMALS, {"log": 500}, "did not all come from logs"),
        (ConfusionMatrix(["a", "b"]), {"log": 20_001}, "from-predictions"),
        (ConfusionMatrix(range(101)), {"log": 10}, "from-predictions"),
        (ConfusionMatrix.from_log(["a", "b"], ["ab", "ba"]), {"log": 1}, "Raise log="),
    ],
)
def test_bad_options_are_refused_and_leave_no_file(tmp_path, matrix, options, words):
    with pytest.raises(ConfusionSheetError, match=words):
        written(tmp_path / "book.xlsx", matrix, **options)
    assert not list(tmp_path.iterdir())

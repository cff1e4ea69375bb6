"""Streams, compressed files, merged cells, typed columns and code pages."""

import gzip
import io
import subprocess
import sys
from decimal import Decimal

import pandas as pd
import polars as pl
import pytest
from helpers import office

from confusion_sheet import ConfusionMatrix, ConfusionSheetError, read_counts, read_predictions
from confusion_sheet.read.items import batches

pytestmark = pytest.mark.usefixtures("either_reader")

ITEMS = "actual,predicted\nCat,Cat\nCat,Dog\nDog,Dog\n"
LINES = (
    '{"actual":"Cat","predicted":"Cat"}\n\n{"predicted":"Dog","actual":"Cat"}\n{"actual":"Dog",'
    '"predicted":"Dog"}'
)
MATRIX = ConfusionMatrix(["Cat", "Dog"], [[1, 1], [0, 1]])


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("text", [ITEMS, LINES])
def test_plain_or_gzipped_from_a_file_or_stdin(save, monkeypatch, text, pack):
    monkeypatch.setattr(batches, "_CHARACTERS", 5)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data := pack(text.encode()))))
    assert read_predictions(save(data)) == read_predictions("-") == MATRIX


def test_a_pipe_is_read_again_to_place_a_doubt(tmp_path):
    command = [
        sys.executable,
        "-m",
        "confusion_sheet",
        "from-predictions",
        "-",
        "-o",
        tmp_path / "a.xlsx",
    ]
    run = subprocess.run(command, input=ITEMS + "NA,Cat\n", capture_output=True, text=True)
    assert run.stderr.startswith('error: stdin: row 5: "NA"')


@pytest.mark.parametrize("read", [read_counts, read_predictions])
def test_a_gzip_file_that_is_cut_short(save, read):
    with pytest.raises(ConfusionSheetError, match=r"in.gz: .*cut short"):
        read(save(gzip.compress(ITEMS.encode() * 999)[:-9], "in.gz"))


def test_merged_labels_are_filled_down(tmp_path):
    pd.read_csv(io.StringIO(ITEMS)).value_counts(sort=False).to_excel(
        path := tmp_path / "counts.xlsx"
    )
    assert read_predictions(path, count="count") == MATRIX
    with pytest.raises(ConfusionSheetError, match="merged cells"):
        read_predictions(*office.convert([path], tmp_path, to="ods"), count="count")


def test_a_range_of_a_sheet(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "two.xlsx") as book:
        for row, counts in (1, [[9, 9], [0, 9]]), (6, MATRIX.counts):
            frame = pd.DataFrame(
                counts, pd.Index(MATRIX.class_names, name="actual"), MATRIX.class_names
            )
            frame.to_excel(book, startrow=row, startcol=2)
    with pytest.raises(ConfusionSheetError, match="C2:E4, C7:E9"):
        read_counts(path)
    assert read_counts(path, range="$c$7:$e$9") == MATRIX


@pytest.mark.parametrize(
    "column",
    [
        pl.Series([0.1, 10], dtype=pl.Float32),
        pl.Series([Decimal("0.100"), Decimal("10.000")]),
        pl.Series([b"0.1", b"10"]),
    ],
)
def test_parquet_labels_match_their_plain_twins(tmp_path, column):
    pl.DataFrame({"actual": column, "predicted": ["0.1", "10"]}).write_parquet(
        path := tmp_path / "a.parquet"
    )
    assert read_predictions(path) == ConfusionMatrix(["0.1", "10"], [[1, 0], [0, 1]])


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        *(
            ("cp932", labels)
            for labels in ("犬 猫", "良品 不良", "はい いいえ", "有 無", "OK 不良", "ｷｽﾞ ﾖｺﾞﾚ ﾘｮｳﾋﾝ")
        ),
        *(("gbk", labels) for labels in ("合格 不合格", "正面 负面")),
        *(("big5", labels) for labels in ("合格 不合格", "正面 負面")),
        *(("cp949", labels) for labels in ("고양이 개", "양품 불량")),
        ("cp1251", "брак годен"),
        ("cp1250", "żółty czerwony"),
        *(("cp1252", labels) for labels in ("café thé", "sí no", "Straße Wald", "År Øl")),
        *((encoding, "猫 é") for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le")),
    ],
)
def test_a_few_labels_among_many_ids(save, monkeypatch, encoding, labels):
    monkeypatch.setattr("locale.getencoding", lambda: "UTF-8")
    names = labels.split()
    rows = "".join(
        f"img_{i}.png,{names[i % len(names)]},{names[i // 2 % 2]}\r\n" for i in range(1000)
    )
    assert set(
        read_predictions(save("id,y_true,y_pred\r\n" + rows, encoding=encoding)).class_names
    ) == set(names)


def test_a_few_half_width_kana_are_chinese_too_unless_the_language_says(save):
    path = save("actual,predicted\nﾈｺ,ﾈｺ\nｲﾇ,ﾈｺ\n", encoding="cp932")
    assert set(read_predictions(path, lang="ja").class_names) == {"ﾈｺ", "ｲﾇ"}


def test_the_machines_own_code_page(save, monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "cp1251")
    path = save("actual,predicted\nда,да\nнет,да\n", encoding="cp1251")
    assert read_predictions(path).class_names == ("да", "нет")


def test_a_polars_without_its_unstable_keywords_gives_the_same(save, monkeypatch):
    monkeypatch.setattr(
        pl, "scan_csv", lambda source, *, has_header, separator, quote_char, schema: None
    )
    assert read_predictions(save(ITEMS)) == MATRIX

"""Lists of items in each kind of file."""

import pandas as pd
import polars as pl
import pytest
from helpers import office
from helpers.books import stored, written
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix

from confusion_sheet import ConfusionMatrix, ConfusionSheetError, read_counts, read_predictions
from confusion_sheet.read.items import batches

pytestmark = pytest.mark.usefixtures("either_reader")

LABELS = ["NA", "None", "01", "1.10", "a,b", 'say "hi"', "two\nlines", "ネコ", "<=50K"]
WRITERS = {
    "csv": lambda frame, path: frame.write_csv(path),
    "tsv": lambda frame, path: frame.write_csv(path, separator="\t"),
    "parquet": lambda frame, path: frame.write_parquet(path),
    "xlsx": lambda frame, path: pd.DataFrame(frame.to_dict(as_series=False)).to_excel(path),
}


@settings(max_examples=40)
@given(
    st.lists(st.tuples(*[st.sampled_from(LABELS)] * 2), min_size=1, max_size=40),
    st.sampled_from(list(WRITERS)),
)
def test_files_give_the_matrix_of_scikit_learn(tmp_path_factory, pairs, kind):
    path = tmp_path_factory.mktemp("items") / f"items.{kind}"
    WRITERS[kind](pl.DataFrame(pairs, ["y_true", "y_pred"], orient="row"), path)
    with pytest.MonkeyPatch.context() as patch:  # so that batches end everywhere, inside quotes too
        patch.setattr(batches, "_CHARACTERS", 40)
        patch.setattr(batches, "_SHEET_ROWS", 16)
        matrix = read_predictions(path, classes=LABELS, encoding="utf-8")
    assert (
        matrix.counts.tolist()
        == confusion_matrix(*zip(*pairs, strict=True), labels=LABELS).tolist()
    )


def test_ods(save, tmp_path):
    (path,) = office.convert(
        [save("id,actual,predicted\n1,2,10\n2,10,10\n3,,2\n")], tmp_path, to="ods"
    )
    matrix = read_predictions(path)
    assert (matrix, matrix.origin.sources[0].skipped) == (
        ConfusionMatrix(["2", "10"], [[0, 1], [0, 1]]),
        1,
    )


@pytest.mark.parametrize("kind", [pl.Int8, pl.Float32, pl.String, pl.Categorical, pl.Decimal(4, 2)])
def test_parquet_types(tmp_path, kind):
    actual = pl.Series([1, 2, 2, None]).cast(pl.String).cast(kind)
    pl.DataFrame({"label": actual, "prediction": [1.0, 1.0, float("nan"), 2.0]}).write_parquet(
        tmp_path / "[a].parquet"
    )
    matrix = read_predictions(tmp_path / "[a].parquet", as_is=True)
    assert (matrix, matrix.origin.sources[0].skipped) == (
        ConfusionMatrix(["1", "2"], [[1, 0], [1, 0]]),
        2,
    )


def test_several_files_add_and_the_workbook_records_skipped_rows(cli, save):
    save("truth,guess\na,b\nb,b\n,b\n", "1.csv")
    save("guess;truth\nc;c\na;b\n", "2.csv")
    assert cli("from-predictions", "1.csv", "2.csv", "-o", "out.xlsx").status == 0
    assert read_counts("out.xlsx").counts.tolist() == [[0, 1, 0], [1, 1, 0], [0, 0, 1]]
    values = stored("out.xlsx")
    assert (
        read_counts("out.xlsx").origin.sources[0] == ("1.csv", 1, "") and "1.csv" in values.values()
    )
    assert "lacked a label, not counted: 1." in values["Report", "A9"]


@pytest.mark.parametrize(
    ("rows", "words"), [(500, "look like IDs"), (20_000, "over 16,000 different values")]
)
def test_an_id_column_is_refused(save, rows, words):
    path = save("id,predicted\n" + "".join(f"{i},{i % 3}\n" for i in range(rows)))
    with pytest.raises(ConfusionSheetError, match=words):
        read_predictions(path, actual="id")


def test_progress_is_reported_batch_by_batch(save, monkeypatch):
    monkeypatch.setattr(batches, "_CHARACTERS", 18)
    monkeypatch.setattr(batches, "_PIECES", 2)
    seen = []
    read_predictions(save("actual,predicted\n" + "a,b\n" * 30), progress=seen.append)
    assert seen == [5, 15, 25, 30]


@pytest.mark.parametrize("place", [0, 1, 70, 99])
def test_a_row_with_too_many_cells_is_found_wherever_it_is(save, monkeypatch, place):
    monkeypatch.setattr(batches, "_CHARACTERS", 18)
    rows = ["a,b,c\n" if i == place else "a,b, \n" if i % 7 == 3 else "b,a\n" for i in range(100)]
    with pytest.raises(ConfusionSheetError, match=f"row {place + 2} has more cells"):
        read_predictions(save("".join(["actual,predicted\n", *rows])))


def test_text_that_changes_encoding_late_is_refused(save):
    path = save(b"actual,predicted\n" + b"a,b\n" * 60_000 + "é,b\n".encode("cp1252"))
    with pytest.raises(ConfusionSheetError, match="encoding="):
        read_predictions(path)
    assert read_predictions(path, encoding="cp1252").class_names == ("a", "b", "é")


def test_our_own_workbook_is_sent_to_from_counts_unless_its_log_is_asked_for(tmp_path):
    matrix = ConfusionMatrix.from_log(["a", "b"], ["ab", "bb"])
    path = written(tmp_path / "log.xlsx", matrix, log=5)
    with pytest.raises(ConfusionSheetError, match="from-counts"):
        read_predictions(path)
    assert read_predictions(path, sheet="Log") == matrix


@pytest.mark.parametrize("kind", WRITERS)
def test_the_items_are_kept_in_a_log(cli, tmp_path, kind):
    rows = [
        ("7", "cat", "Cat", "1+1"),
        ("8", "cat", None, None),
        ("9", "skip", "dog", None),
        ("10", "pup", "cat", "far"),
    ]
    WRITERS[kind](
        pl.DataFrame(rows, ["file", "actual", "predicted", "why"], orient="row"),
        tmp_path / f"in.{kind}",
    )
    flags = (
        "--log 5 --id file --note why --case merge --ignore skip --rename pup=dog --as-is "
        "--count none"
    )
    assert cli("from-predictions", f"in.{kind}", *flags.split(), "-o", "out.xlsx").status == 0
    back = read_counts("out.xlsx")
    assert back.log == (
        ("cat", "cat", "7", "1+1"),
        ("cat", "", "8", ""),
        ("dog", "cat", "10", "far"),
    )
    assert back.options.log_rows == 5


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--log 1", "Raise --log"),
        ("--note id", "Add --log"),
        ("--log 9 --count id", "Drop one"),
        ("--log 9 --note why", '"why"'),
    ],
)
def test_a_log_that_cannot_be_made(cli, save, flags, words):
    assert (
        words
        in cli(
            "from-predictions",
            save("id,actual,predicted\n1,a,a\n2,b,a\n"),
            *flags.split(),
            "-o",
            "o.xlsx",
        ).err
    )


@pytest.mark.parametrize("more", [{}, {"log": 9}, {"by": "site"}])
def test_naming_the_blank_answer_gives_no_item_an_actual_class(save, more):
    path = save("site,actual,predicted\nx,OK,OK\nx,NG,NG\nx,NG,\nx,,NG\nx,,\nx,,\n")
    found = read_predictions(path, rename={"": "unanswered"}, **more)
    matrix = found.combined if "by" in more else found
    assert matrix == ConfusionMatrix(["NG", "OK", "unanswered"], [[1, 0, 1], [0, 1, 0], [0, 0, 0]])
    assert found.origin.sources[0].skipped == 3

"""A workbook that holds one list gives back what the same items give as a CSV."""

import pytest
from helpers.books import listed, written

from confusion_sheet import read_comparison, read_counts, read_predictions

ROWS = "id,site,actual,old,new,text\n" + "".join(
    f"{i},{'xyz'[i % 3]},{'ab'[i % 2]},{'ab'[i % 5 > 1]},{'ab'[i % 4 > 0]},text {i}\n"
    for i in range(40)
)
MODELS = ["--predicted", "old", "--predicted", "new"]
SITES = ["--by", "site"]


def figures(result):
    assert result.status == 0, result.err
    return {key: value for key, value in result.json.items() if key != "sources"}


@pytest.mark.parametrize("columns", [MODELS, [*MODELS, *SITES], [*MODELS[:2], *SITES]])
def test_it_reads_back_as_its_csv_does_even_after_a_rewrite(cli, save, columns):
    source = save(ROWS)
    kept = "--log", "all", "--id", "id", "--note", "text"
    cli("from-predictions", source, *columns, *kept, "-o", "a.xlsx")
    cli("from-counts", "a.xlsx", "--lang", "ja", "--log", 99, "--spare", 1, "-o", "b.xlsx")
    expected = figures(cli("report", source, *columns, "--json"))
    assert figures(cli("report", "a.xlsx", "--json")) == expected
    assert figures(cli("report", "b.xlsx", "--json")) == expected
    items = cli("report", "b.xlsx", "--items").out
    assert items == cli("report", "a.xlsx", "--items").out and items.count('"text 7"') == 1


def test_each_model_has_its_groups(cli, save):
    source = save(ROWS)
    both = cli("report", source, *MODELS, *SITES, "--json").json
    alone = read_predictions(source, predicted="new", by="site")
    assert [group["accuracy"] for group in both["tabs"][1]["groups"]] == list(alone.tab_accuracy)


def test_a_row_that_lacks_one_answer_is_kept_and_counted_for_no_model(tmp_path):
    back = read_comparison(written(tmp_path / "a.xlsx", listed()))
    assert (back.tab_total, len(back.records)) == ((90, 90), 91)


def test_a_list_of_groups_adds_up_as_its_total(tmp_path):
    assert read_counts(written(tmp_path / "a.xlsx", listed(["old"]))).total == 91


def test_renaming_keeps_the_models_paired(cli, save):
    cli("from-predictions", save(ROWS), *MODELS, "--log", "all", "-o", "a.xlsx")
    assert cli("from-counts", "a.xlsx", "--rename", "a=c", "-o", "b.xlsx").status == 0
    before, after = read_comparison("a.xlsx"), read_comparison("b.xlsx")
    assert (after.records[0]["actual"], after.pairs) == ("c", before.pairs)


def test_items_need_a_log(cli, save):
    result = cli("report", save("actual,predicted\na,b\nb,b\n"), "--items")
    assert result.status == 1 and "log" in result.err

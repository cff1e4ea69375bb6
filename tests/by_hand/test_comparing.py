"""Tabs copied, brought in, renamed and deleted, in LibreOffice with default settings."""

from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from helpers.books import ANIMALS, GROUPS, MODELS, NEWER, POORER, paired_models, stored, written
from helpers.hands import assert_shows, is_flagged

from confusion_sheet import (
    Comparison,
    ConfusionMatrix,
    ConfusionSheetError,
    read_comparison,
    read_counts,
)
from confusion_sheet.figures import table

TEMPLATES = Path(__file__).parents[2] / "templates"


def assert_compares(window, path, expected):
    """The sheet, numpy and the file read back."""
    listed = [row for row, name in enumerate(window["tab_names"]) if name]
    keys = ["tab_total", "tab_accuracy", "tab_macro_f1", "tab_kappa"]
    keys += [key for key in table.contrasts() if key in expected.steps.added]
    for key in keys:
        shown = np.array(window[key], object).T[listed]
        shown = np.where(shown == "n/a", np.nan, shown).astype(float)
        if shown.ndim == 2:
            shown = shown[:, : len(expected.class_names)]
        assert shown == pytest.approx(np.array(getattr(expected, key)), nan_ok=True), key
    if expected.kind == "groups":
        assert_shows(window, expected.combined.counts)
    assert window.errors() == []
    window.save(path)
    assert read_comparison(path) == expected


def assert_refused(window, path, words):
    window.save(path)
    with pytest.raises(ConfusionSheetError, match=words):
        read_comparison(path)


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("kind", ["groups", "models"])
def test_templates(opened, tmp_path, kind, lang):
    window = opened(TEMPLATES / f"{kind}-{lang}.xlsx")
    compare, (first, second) = 1 if kind == "groups" else 0, window["tab_names"][:2]
    window.paste(first, "A2", [[name] for name in ANIMALS.class_names])
    window.paste(first, "B2", ANIMALS.counts.tolist())
    assert not is_flagged(
        window, compare
    )  # the other tab is unused, so its names do not matter yet
    window.paste(second, "B2", NEWER.counts.tolist())
    assert is_flagged(window, compare)
    window.paste(second, "A2", [[name] for name in ANIMALS.class_names])

    window.copy_tab(second, "Copy")
    window.paste("Copy", "B2", POORER.counts.tolist())
    assert is_flagged(window, "Copy")  # until it is listed
    window.enter(compare, "tab_names", 2, "copy")
    assert not is_flagged(window, "Copy")
    theirs = opened(written(tmp_path / "theirs.xlsx", ANIMALS.transposed(), spare=7, lang="ja"))
    window.import_tab(theirs.number, 0, "Ann's 週")
    window.enter(compare, "tab_names", 4, "Ann's 週")
    tabs = {first: ANIMALS, second: NEWER, "copy": POORER, "Ann's 週": ANIMALS.transposed()}
    assert_compares(window, tmp_path / "saved.xlsx", Comparison(kind, tabs))

    again = opened(tmp_path / "saved.xlsx")
    again.type(first, "B2", 500)
    tabs[first] = ConfusionMatrix(ANIMALS.class_names, [[500, 20, 40], *ANIMALS.counts[1:]])
    assert_compares(again, tmp_path / "again.xlsx", Comparison(kind, tabs))


@pytest.fixture
def groups(opened, tmp_path):
    return opened(written(tmp_path / "groups.xlsx", GROUPS))


def test_a_renamed_tab_withholds_the_total_until_the_list_follows(groups, tmp_path):
    groups.rename_tab("Week 2", "2027")
    assert "No such tab" in groups.text("Compare") and groups["accuracy"] == "Fix first"
    assert_refused(groups, tmp_path / "saved.xlsx", 'cell [A-Z]+6.*"Week 2"')
    groups.enter("Compare", "tab_names", 1, "2027")
    assert_compares(
        groups,
        tmp_path / "saved.xlsx",
        Comparison("groups", {"Week 1": ANIMALS, "2027": NEWER, "Ann's 週": POORER}),
    )


def test_the_first_tab_may_be_deleted(groups, tmp_path):
    groups.delete_tab("Week 1")
    assert is_flagged(groups) and groups.errors() == []
    groups.enter("Compare", "tab_names", 0, "")
    assert_compares(
        groups, tmp_path / "saved.xlsx", Comparison("groups", {"Week 2": NEWER, "Ann's 週": POORER})
    )


@pytest.mark.parametrize(
    ("sheet", "cell", "entry", "flag", "words"),
    [
        ("Compare", "", "week 1", "Listed twice", "twice"),
        ("Compare", "", "Total", "Tab does not fit", "not a matrix to type in"),
        ("Compare", "", "Report", "Tab does not fit", "no matrix tab"),
        ("Week 2", "C3", "many", "Fix that tab", "cell C3"),
        ("Week 2", "A3", "Wolf", "Other classes", '"Wolf"'),
        ("Week 2", "B13", "Dog", "Other classes", "out of the means"),
    ],
)
def test_a_tab_that_does_not_belong_is_flagged_and_refused(
    groups, tmp_path, sheet, cell, entry, flag, words
):
    groups.type(sheet, cell or groups.cell_of("tab_names", 3), entry)
    assert (
        flag in groups.text("Compare") and groups["total"] == "Fix first" and groups.errors() == []
    )
    assert not [each for each in groups["tab_verdict"] if not isinstance(each, str)]
    assert_refused(groups, tmp_path / "saved.xlsx", words)


def test_a_tab_that_is_not_listed_is_neither_counted_nor_lost_in_silence(groups, tmp_path):
    groups.copy_tab("Week 1", "Week 9")
    groups.type("Week 9", "B2", 77)
    assert "This tab is not counted" in groups.text("Week 9") and not is_flagged(groups, "Week 1")
    assert all("total of the 3 tabs" in groups.text(sheet) for sheet in ("Total", "Report"))
    assert groups["total"] == GROUPS.combined.total
    assert_refused(groups, tmp_path / "saved.xlsx", '"Week 9".*as_is')
    assert read_counts(tmp_path / "saved.xlsx", as_is=True) == GROUPS.combined


def test_a_row_inserted_in_the_list_is_flagged_and_refused(groups, tmp_path):
    groups.unlock("Compare")
    groups.menu("Compare", "A6:XFD6", "InsertRowsBefore")
    assert is_flagged(groups, "Compare") and groups["total"] == "Fix first"
    assert_refused(groups, tmp_path / "saved.xlsx", "added or deleted")


def test_the_numbers_of_paired_models_are_live_and_checked(opened, tmp_path):
    window = opened(written(tmp_path / "models.xlsx", MODELS))
    window.paste("Compare", window.cell_of("tab_fixed", 1), [[12, 1]])
    assert "New is clearly better" in window.text("Compare")
    assert_compares(window, tmp_path / "saved.xlsx", MODELS.replace(pairs={"New": (12, 1)}))
    for entry in 2, "":
        window.enter("Compare", "tab_broken", 1, entry)
        assert "Numbers do not fit" in window.text("Compare")
        assert_refused(window, tmp_path / "saved.xlsx", "clear")
    window.type("Compare", window.cell_of("tab_fixed", 1), "")
    assert_compares(window, tmp_path / "saved.xlsx", MODELS.replace(pairs={}))


def test_real_names_follow_their_tabs_when_the_list_is_retyped(opened, tmp_path):
    window = opened(
        written(
            tmp_path / "book.xlsx",
            Comparison("groups", {"1/4": ANIMALS, "9/28": POORER, "": NEWER}),
        )
    )
    window.paste("Compare", window.cell_of("tab_names", 0), [["9-28"], ["(blank)"], ["1-4"]])
    assert "clearly worse than the rest in 9/28 (57.7%)" in window.text("Compare")
    assert_compares(
        window,
        tmp_path / "saved.xlsx",
        Comparison("groups", {"9/28": POORER, "": NEWER, "1/4": ANIMALS}),
    )
    assert read_counts(tmp_path / "saved.xlsx", sheet="9/28") == POORER


def test_a_listed_copy_that_was_never_retyped_does_not_count_twice(groups, tmp_path):
    groups.copy_tab("Week 2", "Week 9")
    groups.enter("Compare", "tab_names", 3, "Week 9")
    assert groups["total"] == "Fix first" and "type yes in its cell B14" in groups.text("Compare")
    assert_refused(groups, tmp_path / "saved.xlsx", '"Week 9" has the counts of "Week 2"')
    assert groups.shown("Week 9", "A14") == "Right as they stand?"
    groups.type("Week 9", "B14", "yes")
    assert_compares(
        groups, tmp_path / "saved.xlsx", GROUPS.replace(tabs={**GROUPS.tabs, "Week 9": NEWER})
    )


@pytest.mark.parametrize("source", ["log", "total"])
def test_pasted_formulas_are_flagged_at_once_and_pasted_values_survive(
    opened, groups, tmp_path, source
):
    if source == "log":
        log = ConfusionMatrix.from_log(ANIMALS.class_names, [("Cat", "Cat"), ("Dog", "Cat")] * 9)
        groups.import_tab(opened(written(tmp_path / "log.xlsx", log)).number, 0, "Theirs")
    sheet = "Theirs" if source == "log" else "Total"
    counts = groups.values(sheet, "B2:D4")
    groups.copy_tab("Week 1", "May")
    groups.type("May", "B2:D4", "")
    groups.copy(sheet, "B2:D4", "B2", "May")
    assert groups.shown("May", "B2") == "Paste as values" and "Cell B2" in groups.text("May")
    groups.enter("Compare", "tab_names", 3, "May")
    assert_refused(groups, tmp_path / "saved.xlsx", "cell B2")
    again = opened(tmp_path / "saved.xlsx")
    assert again["total"] == "Fix first" and is_flagged(again, "May")
    again.paste("May", "B2", counts)
    expected = GROUPS.replace(
        tabs={**GROUPS.tabs, "May": ConfusionMatrix(ANIMALS.class_names, counts)}
    )
    again.save(tmp_path / "again.xlsx")
    assert opened(tmp_path / "again.xlsx")["total"] == read_counts(tmp_path / "again.xlsx").total
    assert read_comparison(tmp_path / "again.xlsx") == expected


@pytest.mark.parametrize("kind", ["groups", "models"])
def test_a_deleted_tab_leaves_no_name_behind(opened, tmp_path, kind):
    tabs = {"North": ANIMALS, "Secret/site": NEWER, "South": POORER}
    window = opened(written(tmp_path / "book.xlsx", Comparison(kind, tabs)))
    window.delete_tab("Secret-site")
    window.enter("Compare", "tab_names", 1, "")
    window.save(tmp_path / "saved.xlsx")
    with ZipFile(tmp_path / "saved.xlsx") as archive:
        assert [name for name in archive.namelist() if b"Secret" in archive.read(name)] == []


def test_a_pair_holds_only_against_its_own_first_model_and_for_its_own_counts(opened, tmp_path):
    twin = ConfusionMatrix(
        ANIMALS.class_names, [[140, 30, 30], *ANIMALS.counts[1:]]
    )  # as accurate as Old
    models = Comparison(
        "models", {"Old": ANIMALS, "Twin": twin, "New": NEWER}, pairs={"New": (11, 0)}
    )
    window = opened(written(tmp_path / "models.xlsx", models))
    assert window["tab_verdict"][2] == 1
    window.type("Old", "C2", 21)
    window.type("Old", "D2", 39)
    assert window["tab_verdict"][2] == 0 and "numbers are not used" in window.text("Compare")
    window.save(tmp_path / "saved.xlsx")
    assert not read_comparison(tmp_path / "saved.xlsx").pairs

    window.delete_tab("Old")
    window.enter("Compare", "tab_names", 0, "")
    window.paste("Compare", window.cell_of("tab_fixed", 2), [[12, 1]])
    assert "numbers are not used" in window.text("Compare")
    unpaired = Comparison("models", {"Twin": twin, "New": NEWER})
    assert_compares(window, tmp_path / "saved.xlsx", unpaired)
    window.type("Compare", window.cell_of("tab_fixed", 5).replace("10", "12"), "Twin")
    assert_compares(window, tmp_path / "saved.xlsx", unpaired.replace(pairs={"New": (12, 1)}))


def assert_reads_as_a_fresh_workbook(window, path):
    """What the pages have come to say, against what Python says of the same entries."""
    window.save(path)
    fresh = stored(written(path.with_name("fresh.xlsx"), read_comparison(path), force=True))
    for row, cells in enumerate(window.values("Compare", "A4:C40"), 4):
        assert cells == [fresh.get(("Compare", f"{column}{row}")) or "" for column in "ABC"]


def test_every_verdict_follows_the_settings_and_the_counts(opened, tmp_path):
    models = paired_models(positive=[0, 3])
    window = opened(written(tmp_path / "models.xlsx", models))
    saved = tmp_path / "saved.xlsx"
    window.type("Settings", "B12", "95%")  # macro F1
    window.type("Settings", "B14", "10%")  # the miss rate
    window.type("Settings", "B23", "")
    assert_compares(window, saved, models.replace(positive=[0]))
    assert_reads_as_a_fresh_workbook(window, saved)
    assert "Clearly off target: Old (macro F1), New (macro F1)" in window.text("Compare")

    window.type("Settings", "B23", "1")  # two of four, for which nothing was stored
    window.save(saved)
    assert_compares(window, saved, read_comparison(saved))
    window.type("New", "B2", 500)
    assert "did not judge the same items" in window.text("Compare")
    assert_reads_as_a_fresh_workbook(window, saved)
    assert_compares(window, saved, read_comparison(saved))
    assert not read_comparison(saved).overlaps

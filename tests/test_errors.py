"""A message names keywords in Python and flags on the command line."""

import pickle

import pytest

import confusion_sheet
from confusion_sheet.errors import ConfusionSheetError, located, option


def test_options_are_spelt_for_the_reader_and_users_text_is_left_alone():
    with pytest.raises(ConfusionSheetError) as caught, located("--rows.csv"):
        raise ConfusionSheetError(
            f'"as_is=True" is odd. Use {option("as_is")} or {option("rows", "actual")}.'
        )
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert str(error) == '--rows.csv: "as_is=True" is odd. Use as_is=True or rows="actual".'
        assert (
            error.message.with_flags
            == '--rows.csv: "as_is=True" is odd. Use --as-is or --rows actual.'
        )


def test_dir_lists_the_api():
    assert set(confusion_sheet.__all__) <= set(dir(confusion_sheet))

"""Checks on a workbook that is open in LibreOffice."""

import numpy as np
import pytest

from confusion_sheet import ConfusionSheetError, read_counts

FLAGS = ("Entries to fix: ", "要修正の入力が")


def is_flagged(window, sheet=0):
    return any(flag in window.text(sheet) for flag in FLAGS)


def read_back(window, path, **options):
    """What the commands make of the file as LibreOffice saves it, or None if they refuse it."""
    window.save(path)
    try:
        return read_counts(path, **options)
    except ConfusionSheetError:
        return None


def assert_shows(window, counts):
    """The sheet's figures against a calculation of the test's own."""
    counts = np.array(counts, float)
    right, actual, predicted = np.diag(counts), counts.sum(1), counts.sum(0)
    used = actual + predicted > 0
    assert (window["input_problems"], window["total"]) == (0, counts.sum())
    if counts.any():
        assert window["accuracy"] == pytest.approx(right.sum() / counts.sum())
        assert window["macro_recall"] == pytest.approx(
            np.mean(right[used] / np.maximum(actual[used], 1))
        )
        assert window["macro_f1"] == pytest.approx(
            np.mean(2 * right[used] / (actual + predicted)[used])
        )
        mistakes = counts - np.diag(right)
        assert window["top_confusions"][0][2] == (mistakes.max() or "")
    assert window.errors() == []


def summary(window, sheet, size):
    """The items and the accuracy that a matrix tab shows."""
    return [row[0] for row in window.values(sheet, f"B{size + 4}:B{size + 5}")]

"""Excel workbooks with live formulas for multi-class confusion matrices."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .errors import ConfusionSheetError
    from .matrix import ConfusionMatrix, LogRow
    from .metrics import Metrics
    from .readers.counts import read_counts
    from .readers.predictions import read_predictions
    from .xlsx.save import write_workbook

__version__ = "0.1.0"
__all__ = [
    "ConfusionMatrix",
    "ConfusionSheetError",
    "LogRow",
    "Metrics",
    "read_counts",
    "read_predictions",
    "write_workbook",
]

_HOMES = {
    "ConfusionMatrix": "matrix",
    "ConfusionSheetError": "errors",
    "LogRow": "matrix",
    "Metrics": "metrics",
    "read_counts": "readers.counts",
    "read_predictions": "readers.predictions",
    "write_workbook": "xlsx.save",
}


def __getattr__(name: str) -> object:
    # Imports are most of a run's time, so each part loads when it is first used.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)

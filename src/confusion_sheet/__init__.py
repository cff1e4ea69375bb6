"""Excel workbooks with live formulas for multi-class confusion matrices."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .errors import ConfusionSheetError
    from .figures.metrics import Metrics
    from .model.comparison import Comparison
    from .model.matrix import ConfusionMatrix, LogRow
    from .read.counts import read_comparison, read_counts
    from .read.predictions import read_predictions
    from .xlsx.save import write_workbook

__version__ = "0.3.0.dev0"
__all__ = [
    "Comparison",
    "ConfusionMatrix",
    "ConfusionSheetError",
    "LogRow",
    "Metrics",
    "read_comparison",
    "read_counts",
    "read_predictions",
    "write_workbook",
]

_HOMES = {
    "Comparison": "model.comparison",
    "ConfusionMatrix": "model.matrix",
    "ConfusionSheetError": "errors",
    "LogRow": "model.matrix",
    "Metrics": "figures.metrics",
    "read_comparison": "read.counts",
    "read_counts": "read.counts",
    "read_predictions": "read.predictions",
    "write_workbook": "xlsx.save",
}


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def __getattr__(name: str) -> object:
    # Imports are most of a run's time, so each part loads when it is first used.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)

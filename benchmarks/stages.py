"""Prints the seconds of each stage of `from-predictions`, in a fresh process: `python stages.py
IN.csv`.
"""

import gc
import sys
import time
from importlib import import_module

gc.disable()


def timed(stage, call, *arguments, **options):
    start = time.perf_counter()
    result = call(*arguments, **options)
    print(f"{stage}\t{time.perf_counter() - start}")
    return result


timed("Import numpy", import_module, "numpy")
timed("Import openpyxl", import_module, "openpyxl")
timed("Import polars", import_module, "polars")
_, reading, text, saving = timed(
    "Import our modules",
    lambda names: [import_module(f"confusion_sheet.{name}") for name in names],
    ["cli.commands", "read.predictions", "read.sources.text", "xlsx.save"],
)
file = timed(
    "Import chardet, and guess the encoding",
    text.TextFile,
    text.File("", sys.argv[1], "text"),
    None,
    None,
    print,
)
matrix = timed("Read and count", reading.read_predictions, sys.argv[1], encoding=file.encoding)
timed("Write the workbook", saving.write_workbook, matrix, "out.xlsx", force=True)

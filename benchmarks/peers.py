"""The other tools' quickest routes to the same figures: `python peers.py TOOL IN OUT`.

They write dead numbers.
"""

import sys


def pandas(source, target, by="", *models):
    """A sheet for each group or model. `by` is "-" for models."""
    import pandas as pd

    keys = [by] if by not in ("", "-") else []
    items = pd.read_csv(
        source, engine="pyarrow", usecols=[*keys, "actual", *(models or ["predicted"])]
    )
    if keys:
        sizes = items.groupby([by, "actual", "predicted"]).size()
        counted = {str(group): sizes[group] for group in sizes.index.levels[0]}
    else:
        counted = {
            model: items.groupby(["actual", model]).size() for model in models or ["predicted"]
        }
    with pd.ExcelWriter(f"{target}.xlsx", engine="xlsxwriter") as book:
        for name, sizes in counted.items():
            with_figures(sizes.unstack(fill_value=0)).to_excel(book, sheet_name=name)
        if models:
            right = {model: items[model] == items.actual for model in models}
            first = right[models[0]]
            pairs = {
                model: [(own & ~first).sum(), (first & ~own).sum()] for model, own in right.items()
            }
            pd.DataFrame(pairs).to_excel(book, sheet_name="pairs")


def with_figures(table):
    import numpy as np

    names = table.index.union(table.columns)
    table = table.reindex(index=names, columns=names, fill_value=0)
    right = np.diag(table)
    recall, precision = right / table.sum(axis=1), right / table.sum(axis=0)
    return table.assign(
        recall=recall, precision=precision, f1=2 * recall * precision / (recall + precision)
    )


def pycm(source, target):
    import csv

    from pycm import ConfusionMatrix

    actual, predicted = [], []
    with open(source, newline="") as file:
        rows = csv.reader(file)
        next(rows)
        for _, left, right in rows:
            actual.append(left)
            predicted.append(right)
    ConfusionMatrix(actual, predicted).save_csv(target)


def sklearn(source, target):
    import pandas as pd
    from sklearn.metrics import classification_report, confusion_matrix

    items = pd.read_csv(source, engine="pyarrow", usecols=["actual", "predicted"])
    with pd.ExcelWriter(f"{target}.xlsx", engine="xlsxwriter") as book:
        pd.DataFrame(confusion_matrix(items.actual, items.predicted)).to_excel(
            book, sheet_name="matrix"
        )
        report = classification_report(
            items.actual, items.predicted, output_dict=True, zero_division=0
        )
        pd.DataFrame(report).T.to_excel(book, sheet_name="report")


if __name__ == "__main__":
    {"pandas": pandas, "pycm": pycm, "sklearn": sklearn}[sys.argv[1]](*sys.argv[2:])

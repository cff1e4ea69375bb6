"""How often the 95% ranges hold the truth: `python benchmarks/ranges.py [means] [gaps]`.

Prints a table of docs/deciding.md, and one of docs/comparing.md.

Each scenario is a made-up population and a sample size. All are seeded.
"""

import sys

import gaps
import numpy as np

from confusion_sheet import ConfusionMatrix

FIGURES = ("macro_recall", "macro_precision", "macro_f1", "kappa")
METHODS = ("Ours", "Delta method", "Percentile bootstrap")
Z = 1.959963984540054


def scenario(rng, leave_out):
    """A population as shares of all items, which of its classes are averaged, and a sample size."""
    classes = int(rng.choice([2, 3, 5, 10, 20])) + leave_out
    sizes = rng.dirichlet(np.full(classes, rng.choice([1, 5, 50]))) + 0.02 / classes
    recalls = np.clip(
        rng.choice([0.5, 0.7, 0.85, 0.95, 0.99]) + rng.normal(0, 0.08, classes), 0.05, 0.995
    )
    mistakes = rng.dirichlet(np.full(classes, rng.choice([0.3, 3])), classes) + 1e-9
    np.fill_diagonal(mistakes, 0)
    rows = mistakes / mistakes.sum(1, keepdims=True) * (1 - recalls[:, None]) + np.diag(recalls)
    averaged = np.ones(classes, bool)
    if (
        leave_out
    ):  # an answer that is never the truth, or a background class that may hold most items
        averaged[-1], sizes[-1] = False, rng.choice([0, 0.3, 1, 5])
    return (
        rows * (sizes / sizes.sum())[:, None],
        averaged,
        int(rng.choice([30, 50, 100, 300, 1000])),
    )


def figures(counts, averaged):
    """Of a stack of matrices, with the product's rules for classes without items."""
    right, actual, predicted = np.einsum("...ii->...i", counts), counts.sum(-1), counts.sum(-2)
    weights = averaged * (actual + predicted > 0)
    with np.errstate(invalid="ignore", divide="ignore"):
        rates = right / actual, right / predicted, 2 * right / (actual + predicted)
        means = [(np.nan_to_num(rate) * weights).sum(-1) / weights.sum(-1) for rate in rates]
        total = actual.sum(-1)
        chance = (actual * predicted).sum(-1) / total**2
        return np.stack([*means, (right.sum(-1) / total - chance) / (1 - chance)], -1)


def delta(counts, averaged):
    """With the slope of each figure in each filled cell."""
    filled, step = np.flatnonzero(counts), 1e-6
    nudged = np.tile(counts.ravel().astype(float), (len(filled), 1))
    nudged[np.arange(len(filled)), filled] += step
    estimate = figures(counts, averaged)
    slopes = (figures(nudged.reshape(-1, *counts.shape), averaged) - estimate) / step
    half = Z * np.sqrt(counts.ravel()[filled] @ slopes**2)
    return estimate - half, estimate + half


def bootstrap(counts, averaged, rng):
    resamples = rng.multinomial(counts.sum(), counts.ravel() / counts.sum(), 200).reshape(
        -1, *counts.shape
    )
    return np.nanpercentile(figures(resamples, averaged), [2.5, 97.5], axis=0)


def ours(counts, averaged):
    metrics = ConfusionMatrix(
        range(len(counts)), counts, not_averaged=np.flatnonzero(~averaged)
    ).metrics
    return np.transpose([metrics.ends(key) for key in FIGURES])


def coverage(rng, leave_out, samples, methods=METHODS):
    """By method and figure, among the samples that get our range; and how many of them do."""
    population, averaged, items = scenario(rng, leave_out)
    truth, held = figures(population, averaged), []
    for counts in rng.multinomial(items, population.ravel(), samples).reshape(
        -1, *population.shape
    ):
        ranges = [ours(counts, averaged)]
        if np.isnan(ranges[0]).any():
            continue
        if len(methods) > 1:
            ranges += delta(counts, averaged), bootstrap(counts, averaged, rng)
        held.append([(low <= truth) & (truth <= high) for low, high in ranges])
    return (np.mean(held, axis=0) if held else None), len(held)


def print_table():
    scenarios, samples, least = 120, 1000, 300
    print(
        "| Classes | Method | Macro recall | Macro precision | Macro F1 | Kappa |\n"
        "|---|---|---|---|---|---|"
    )
    for leave_out, name in enumerate(("All in the means", "One left out")):
        runs = [
            coverage(np.random.default_rng([seed, leave_out]), leave_out, samples)
            for seed in range(scenarios)
        ]
        kept = np.array([held for held, shown in runs if shown >= least])
        for index, method in enumerate(METHODS):
            cells = (f"{each.min():.1%}, {np.median(each):.1%}" for each in kept[:, index].T)
            print(
                f"| {name} ({len(kept)} scenarios) | {method} | {' | '.join(cells)} |", flush=True
            )


if __name__ == "__main__":
    for name, part in ("means", print_table), ("gaps", gaps.print_table):
        if name in sys.argv[1:] or not sys.argv[1:]:
            part()

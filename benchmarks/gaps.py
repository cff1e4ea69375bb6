"""How often the range of a gap holds the true gap, and how often equals get a verdict.

benchmarks/ranges.py prints this. The product's own expressions take a whole stack of samples at
once, as they would take so many tabs.
"""

import numpy as np

from confusion_sheet import Comparison, ConfusionMatrix
from confusion_sheet.figures import paired
from confusion_sheet.figures.calc import given, per_class_and_tab, per_tab
from confusion_sheet.figures.differences import ClassCounts, Score, arms, square_and_add
from confusion_sheet.figures.rates import Z_95
from confusion_sheet.figures.steps import Steps

RESAMPLES = 200


def scenario(rng, are_equal):
    """Shares of all items by actual class, first answer and second answer; and a sample size.

    Some classes are rare, and some pairs of models differ on only one item in fifty.
    """
    classes = int(rng.choice([2, 3, 5, 10]))
    sizes = rng.dirichlet(np.full(classes, rng.choice([0.7, 5]))) + 0.02

    def model():
        recalls = np.clip(rng.choice([0.6, 0.8, 0.95]) + rng.normal(0, 0.1, classes), 0.05, 0.99)
        mistakes = rng.dirichlet(np.ones(classes), classes) * (1 - np.eye(classes)) + 1e-12
        return mistakes / mistakes.sum(1, keepdims=True) * (1 - recalls[:, None]) + np.diag(recalls)

    first = model()
    second = first if are_equal else model()
    copied = rng.choice([0, 0.5, 0.9, 0.98])
    given_first = copied * np.eye(classes) + (1 - copied) * second[:, None, :]
    cube = sizes[:, None, None] * first[:, :, None] * given_first
    return cube / cube.sum(), int(rng.choice([50, 100, 300, 1000, 3000]))


def margins(cubes):
    """For each model, each class's right answers, actual items and answers."""
    return [
        (np.einsum("...ii->...i", counts), counts.sum(-1), counts.sum(-2))
        for counts in (cubes.sum(-1), cubes.sum(-2))
    ]


def true_gaps(cubes):
    """In macro F1, and in the miss rate when the first class is positive."""
    figures = []
    for right, actual, predicted in margins(cubes):
        f1 = np.nanmean(2 * right / (actual + predicted), -1)
        figures.append(np.stack([f1, 1 - right[..., 0] / actual[..., 0]]))
    return figures[1] - figures[0]


def ours(cubes):
    """The ends of each range, and whether any class's recall gets a verdict."""

    def block(values):
        return per_class_and_tab("block", values.T)

    first, own = (ClassCounts(*map(block, each)) for each in margins(cubes))
    same = np.einsum("sapp->sap", cubes)
    both_right = np.einsum("sii->si", same)
    alike = paired.Agreement(block(both_right), block(same.sum(1) - both_right))
    use = block(np.ones_like(both_right))
    f1_gap, miss_gap = (given("gap", each) for each in true_gaps(cubes))
    centre, error = paired.macro_f1_gap(Steps(), per_tab("paired", 1), own, first, alike, use)
    ranges = {"Macro F1, paired": paired.around(f1_gap, centre, Z_95 * error)}

    items = given("items", cubes[:, 0].sum((1, 2)))
    before, after = (
        Score(items - given("right", model.right.value[0]), items) for model in (first, own)
    )
    centre, error = paired.rate_gap(after, before, given("both", cubes[:, 0, 1:, 1:].sum((1, 2))))
    ranges["Error rate, paired"] = paired.around(miss_gap, centre, Z_95 * error)
    ranges["Error rate, from counts"] = square_and_add(
        miss_gap, arms(after, Z_95), arms(before, Z_95)
    )

    p = paired.mid_p_mcnemar(own.right - alike.both_right, first.right - alike.both_right)
    any_class = (p.value * cubes.shape[-1] < 0.05).any(0)
    return {name: [end.value for end in ends] for name, ends in ranges.items()}, any_class


def bootstrap(cubes, rng):
    ends = []
    for cube in cubes:
        drawn = rng.multinomial(cube.sum(), cube.ravel() / cube.sum(), RESAMPLES)
        gaps = true_gaps(drawn.reshape(-1, *cube.shape))
        ends.append(np.nanpercentile(gaps, [2.5, 97.5], axis=1))
    by_end = np.transpose(ends, (2, 1, 0))
    return {"Macro F1, paired bootstrap": by_end[0], "Error rate, paired bootstrap": by_end[1]}


def from_counts(cubes):
    """Through the whole product, which is slow."""
    ends, any_class = [], []
    for cube in cubes:
        tabs = {axis: ConfusionMatrix(range(len(cube)), cube.sum(axis)) for axis in (2, 1)}
        found = Comparison("models", tabs)
        ends.append([found.tab_macro_f1_difference_low[1], found.tab_macro_f1_difference_high[1]])
        any_class.append(any(found.tab_class_recall_difference_verdict[1]))
    return {"Macro F1, from counts": np.transpose(ends)}, any_class


@np.errstate(all="ignore")
def misses(seed, are_equal, samples, slow_samples=0):
    """How often each method missed the true gap. Between equals, that is a false verdict."""
    rng = np.random.default_rng([seed, are_equal])
    population, items = scenario(rng, are_equal)
    cubes = rng.multinomial(items, population.ravel(), samples).reshape(-1, *population.shape)
    cubes = cubes[(cubes.sum((2, 3)) > 0).all(1)]  # the others get no range
    if len(cubes) < samples / 2:
        return {}
    ranges, any_class = ours(cubes)
    found = {"Any class's recall, paired": any_class.mean()} if are_equal else {}
    if slow_samples:
        unpaired, any_class = from_counts(cubes[:slow_samples])
        ranges |= unpaired | bootstrap(cubes[:slow_samples], rng)
        found |= {"Any class's recall, from counts": np.mean(any_class)} if are_equal else {}
    truths = true_gaps(population)
    for name, (low, high) in ranges.items():
        truth = truths[int(name.startswith("Error"))]
        found[name] = np.mean((truth < low - 1e-9) | (truth > high + 1e-9))
    return found


def false_verdicts_on_groups(seed, samples):
    """How often any of some equal groups gets a verdict on its miss rate."""
    rng = np.random.default_rng(seed)
    positives = rng.choice([10, 40, 200], rng.choice([2, 3, 6]))
    rate = rng.choice([0.02, 0.1, 0.4])
    verdicts = []
    for missed in rng.binomial(positives, rate, (samples, len(positives))):
        counts = (
            [[100, 5], [own, items - own]] for own, items in zip(missed, positives, strict=True)
        )
        tabs = {index: ConfusionMatrix(["OK", "NG"], each) for index, each in enumerate(counts)}
        verdicts.append(
            any(Comparison("groups", tabs, positive=["NG"]).tab_miss_rate_difference_verdict)
        )
    return np.mean(verdicts)


def print_table(scenarios=100, slow_scenarios=8):
    """The slow methods get the first few scenarios, and fewer samples."""
    by_method = {}
    for are_equal in False, True:
        for seed in range(scenarios):
            found = misses(seed, are_equal, 4000, 300 if seed < slow_scenarios else 0)
            for name, rate in found.items():
                by_method.setdefault(name, ([], []))[are_equal].append(rate)
    by_method["Any group's miss rate"] = (
        [],
        [false_verdicts_on_groups(seed, 300) for seed in range(6)],
    )

    print("| Gap | Scenarios | Range held the true gap | False verdicts |\n|---|---|---|---|")
    for name, (unequal, equal) in sorted(by_method.items()):
        held = f"{1 - max(unequal):.1%}, {1 - np.median(unequal):.1%}" if unequal else ""
        false = f"{max(equal):.1%}, {np.median(equal):.1%}"
        print(f"| {name} | {len(unequal) + len(equal)} | {held} | {false} |")

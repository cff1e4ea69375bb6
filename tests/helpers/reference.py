"""The figures in plain numpy, on the whole table of counts. It shares no code with the product."""

import numpy as np

Z = 1.959963984540054


def divide(top, bottom, otherwise=np.nan):
    nothing = np.equal(bottom, 0)
    return np.where(nothing, otherwise, np.divide(top, np.where(nothing, 1.0, bottom)))


def wilson(hits, items, z=Z):
    rate = divide(hits, items)
    centre = rate + divide(z**2, 2 * items)
    half = z * np.sqrt(divide(rate * (1 - rate), items) + divide(z**2, 4 * items**2))
    scale = 1 + divide(z**2, items)
    return np.maximum((centre - half) / scale, 0), np.minimum((centre + half) / scale, 1)


def macro_range(right, size, estimate, mistakes=None):
    """Of the classes in use. With `mistakes`, the table of counts, it is that of F1."""
    known = size > 0
    share = divide(1, np.sqrt(size), 0)
    extra = 2 * share / share.sum()
    padded = np.where(known, size + 2 * extra, 2)
    rate = np.where(known, (right + extra) / padded, 0)
    spread = rate * (1 - rate)
    centre = rate.sum()
    variance = divide(spread, np.maximum(size, 1) + 2 * extra - 1, 0).sum()
    if mistakes is not None:
        slope = rate / (2 * padded)
        centre += (spread / (2 * padded)).sum()
        variance -= (mistakes * np.subtract.outer(slope, slope) ** 2).sum()
    half = Z * np.sqrt(max(variance, 0))
    low = max(centre - half, 0) / len(size)
    high = (min(centre + half, known.sum()) + (~known).sum()) / len(size)
    return min(low, estimate), max(high, estimate)


def kappa_of(shares):
    chance = shares.sum(axis=1) @ shares.sum(axis=0)
    return divide(np.trace(shares) - chance, 1 - chance), chance


def kappa_range(counts, estimate):
    """The variance as Fleiss, Cohen and Everitt (1969) print it, on the padded table."""
    size = len(counts)
    agrees = np.eye(size, dtype=bool)
    padded = counts + np.where(agrees, 1.5 / size, 1.5 / (size * (size - 1)))
    shares = padded / padded.sum()
    kappa, chance = kappa_of(shares)
    margins = np.add.outer(shares.sum(axis=0), shares.sum(axis=1))
    squares = (shares * (agrees - margins * (1 - kappa)) ** 2).sum()
    variance = (squares - (kappa - chance * (1 - kappa)) ** 2) / (1 - chance) ** 2
    half = Z * np.sqrt(max(variance, 0) / (padded.sum() - 1))
    return max(min(kappa - half, estimate), -1), min(max(kappa + half, estimate), 1)


def figures(counts):
    """By their public names, for a matrix with no class left out of the means."""
    counts = np.asarray(counts, np.float64)
    right, actual, predicted = np.diag(counts), counts.sum(axis=1), counts.sum(axis=0)
    total, used = counts.sum(), actual + predicted > 0
    sizes = {"recall": actual, "precision": predicted, "f1": (actual + predicted) / 2}
    found = {"total": total, "class_correct": right, "accuracy": divide(right.sum(), total)}
    for name, size in sizes.items():
        rates = divide(right, size, 0)
        found[f"class_{name}"] = np.where(used, rates, np.nan)
        found[f"macro_{name}"] = divide(rates.sum(), used.sum())
    recall, precision = found["macro_recall"], found["macro_precision"]
    found["macro_f1_of_means"] = divide(2 * recall * precision, recall + precision, 0)

    ranges = {
        "accuracy": wilson(right.sum(), total),
        "class_recall": wilson(right, actual),
        "class_precision": wilson(right, predicted),
    }
    if total >= 30 and used.all():
        for name, size in sizes.items():
            mistakes = counts if name == "f1" else None
            ranges[f"macro_{name}"] = macro_range(right, size, found[f"macro_{name}"], mistakes)
        found["kappa"], _ = kappa_of(counts / total)
        ranges["kappa"] = kappa_range(counts, found["kappa"])
    for key, (low, high) in ranges.items():
        found |= {f"{key}_low": low, f"{key}_high": high}
    return found


def paired_rate_range(first, second, z=Z):
    """From whether each model erred on each item (Bonett and Price, 2012)."""
    items = len(first) + 2
    more, fewer = (np.sum(second & ~first) + 1) / items, (np.sum(first & ~second) + 1) / items
    half = z * np.sqrt((more + fewer - (more - fewer) ** 2) / items)
    gap = second.mean() - first.mean()
    return gap, max(min(more - fewer - half, gap), -1), min(max(more - fewer + half, gap), 1)


def paired_macro_f1_range(actual, first, second, averaged, z=Z):
    """Item by item, where the product has only two tallies for each class."""
    sizes = {
        c: [((actual == c).sum() + (m == c).sum()) / 2 for m in (first, second)] for c in averaged
    }
    shares = {c: np.mean(sizes[c]) ** -0.5 for c in averaged}
    gap = centre = by_actual = by_answer = 0
    for c in averaged:
        extra = shares[c] / sum(shares.values())
        # Two imaginary items of this class: one that only the first got right, one only the second.
        # Two of another: one that only the first called this class, and one only the second.
        weights = np.r_[np.ones(len(actual)), [extra] * 4]
        is_own = np.r_[actual == c, True, True, False, False]
        effects = 0
        for sign, model, size in (-1, first, sizes[c][0]), (1, second, sizes[c][1]):
            says_so = np.r_[model == c, [sign < 0, sign > 0] * 2]
            right = ((actual == c) & (model == c)).sum()
            f1 = (right + extra) / (size + 2 * extra)
            scale = ((size + 2 * extra) * (max(size, 1) + 2 * extra - 1)) ** -0.5
            effects += sign * scale * ((is_own & says_so) - f1 * (1.0 * is_own + says_so) / 2)
            gap, centre = gap + sign * right / size, centre + sign * f1
        by_actual += (weights * effects**2)[is_own].sum()
        by_answer += (weights * effects**2)[~is_own].sum()
    gap, centre, half = np.array([gap, centre, z * (by_actual**0.5 + by_answer**0.5)]) / len(
        averaged
    )
    return gap, max(min(centre - half, gap), -1), min(max(centre + half, gap), 1)


def unpaired_range(first, second):
    """From each figure with the ends of its own range."""
    gap = second[0] - first[0]
    below = np.hypot(second[0] - second[1], first[2] - first[0])
    above = np.hypot(second[2] - second[0], first[0] - first[1])
    return gap, gap - below, gap + above

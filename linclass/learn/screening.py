"""Quick measures of how well a few columns show a target, to find them among a thousand."""

from itertools import combinations

import numpy as np

from linclass.learn.data import Dataset, Floats, Ints, MulticlassData
from linclass.learn.kernels import squared_distances
from linclass.learn.mistakes import misclassified

Columns = tuple[int, ...]

SHORTLIST = 20
"""So many choices are kept by each measure."""
DIGITS = 9
"""Scores are rounded to this many decimals, so that a tie is a tie on every processor."""


def _weights(data: Dataset) -> Floats:
    """Return a weight for each row. They add up to 1, and each class has half."""
    if data.regression:
        return np.full(data.n, 1 / data.n)
    return 0.5 / np.where(data.y > 0, np.sum(data.y > 0), np.sum(data.y < 0))


def _error(data: Dataset, scores: Floats) -> float:
    """Return the mean of the two classes' error rates, or the share of variance unexplained."""
    if data.regression:
        return round(float(np.mean((scores - data.y) ** 2) / (data.y.var() or 1)), DIGITS)
    return round(float(_weights(data) @ misclassified(scores.round(DIGITS), data.y)), DIGITS)


def line_error(data: Dataset) -> float:
    """Return the error of the least-squares line."""
    roots, rows = np.sqrt(_weights(data)), np.c_[data.X, np.ones(data.n)]
    return _error(data, rows @ np.linalg.lstsq(rows * roots[:, None], data.y * roots, 1e-9)[0])


def neighbor_error(data: Dataset) -> float:
    """Return the error of predicting each standardized point by a mean of the others near it."""
    width = 0.7 * data.n ** (-1 / (data.d + 4))
    apart = squared_distances(data.X, data.X) / (2 * width**2)
    np.fill_diagonal(apart, np.inf)
    votes = np.exp(np.maximum(apart.min(axis=1, keepdims=True) - apart, -50)) * _weights(data)
    return _error(data, votes @ data.y / votes.sum(axis=1))


def centroid_error(data: MulticlassData) -> float:
    """Return the error of the nearest class mean, as measured by the spread within classes."""
    means = _class_means(data)
    apart = data.X - means[data.codes]
    w = np.linalg.solve(apart.T @ apart / data.n + 1e-6 * np.eye(data.d), means.T)
    scores = data.X @ w - np.vecdot(means, w.T) / 2
    return float(np.mean(scores.round(DIGITS).argmax(axis=1) != data.y))


def _class_means(data: MulticlassData) -> Floats:
    return np.array([data.X[data.y == place].mean(axis=0) for place in range(len(data.classes))])


def class_shortlist(data: MulticlassData, count: int) -> list[Columns]:
    """Return every choice among the standardized columns in which the class means differ most."""
    between = np.var(_class_means(data)[data.codes], axis=0)
    return list(combinations(sorted(_top(between).tolist()), count))


def _binned_share(Z: Floats, target: Floats) -> Floats:
    """Return the share of the target's variance that the bins of each column explain."""
    count = int(np.clip(np.sqrt(len(Z)) / 2, 2, 10))
    edges = np.quantile(Z, np.arange(1, count) / count, axis=0, method="lower")
    bins = sum(edge < Z for edge in edges)
    members = (np.equal(bins, each) for each in range(count))
    return np.sum([(target @ m) ** 2 / np.maximum(m.sum(axis=0), 1) for m in members], 0) / len(Z)


def _overlapping(data: Dataset) -> np.ndarray:
    """Return a table of pairs of columns in which no line can separate the classes.

    The proof is that steps from one class to the other point into all four quadrants. The steps
    tried are those between the first rows, and between each column's extremes.
    """
    A, B = data.X[data.y > 0], data.X[data.y < 0]
    steps = np.vstack(
        [
            (A[:50, None] - B[:50]).reshape(-1, data.d),
            A[A.argmin(axis=0)] - B[B.argmax(axis=0)],
            A[A.argmax(axis=0)] - B[B.argmin(axis=0)],
        ]
    )
    up, down = (side.astype(np.float32) for side in (steps >= 0, steps <= 0))
    across = up.T @ down > 0
    return (up.T @ up > 0) & (down.T @ down > 0) & across & across.T


def _top(scores: Floats) -> Ints:
    return np.argsort(-scores.round(DIGITS), kind="stable")[:SHORTLIST]


def shortlist(data: Dataset, count: int) -> list[Columns]:
    """Return promising choices of 1, 2 or 3 standardized columns, in order, the first included."""
    Z, target = data.X, (data.y - data.y.mean()) / (data.y.std() or 1)
    alone, binned = target @ Z / data.n, _binned_share(Z, target)
    if count == 1:
        return [(column,) for column in sorted({0, *map(int, [*_top(alone**2), *_top(binned)])})]
    i, j = np.triu_indices(data.d, 1)
    between = (Z.T @ Z)[i, j] / data.n
    added = (alone[j] - between * alone[i]) ** 2 / np.maximum(1 - between**2, 1e-6)
    straight = alone[i] ** 2 + added
    crossed = ((Z.T * target) @ Z)[i, j] / data.n
    measures = [straight, (binned[i] + binned[j]) / (1 + between**2) + crossed**2]
    if not data.regression:
        measures.append(straight - _overlapping(data)[i, j])
    ranked = [k for row in zip(*map(_top, measures), strict=True) for k in row]
    pairs = [(int(i[k]), int(j[k])) for k in ranked]
    if count == 2:
        return sorted({(0, 1), *pairs})
    leading = list(dict.fromkeys(column for pair in pairs for column in pair))[:8]
    return sorted({(0, 1, 2), *combinations(sorted(leading), 3)})

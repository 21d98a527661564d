"""The kernel perceptron's rule at any moment of its run, and its rivals on unequal Gaussians."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from linclass.learn.data import Dataset, Floats
from linclass.learn.expansion import Bumps
from linclass.learn.generators import Unequal, normal_cdf
from linclass.learn.kernel_perceptron import KernelPerceptronRecord
from linclass.learn.kernels import chunks
from linclass.learn.mistakes import misclassified
from linclass.learn.perceptron import PerceptronRecord

Rule = Callable[[KernelPerceptronRecord, int], Bumps]


def latest(run: KernelPerceptronRecord, t: int) -> Bumps:
    """Return the rule after t updates."""
    return Bumps(run.kernel, run.X, run.counts_at(t) * run.y, float(run.biases[t]))


def averaged(run: KernelPerceptronRecord, t: int) -> Bumps:
    """Return the mean of the rule after every visit to a point, up to update t + 1."""
    end = run.visits[t] if t < len(run.visits) else run.epochs * len(run.y)
    shares = (end - run.visits[:t]) / max(end, 1)
    heights = np.bincount(run.indices[:t], shares, len(run.y)) * run.y
    return Bumps(run.kernel, run.X, heights, float(heights.sum()) * run.bias)


def errors_on(test: Dataset, rules: list[Bumps]) -> Floats:
    """Return the error rates of rules that share a kernel and its centres."""
    heights = np.column_stack([rule.heights for rule in rules])
    used, biases = heights.any(axis=1), np.array([rule.b for rule in rules])
    centres, heights, wrong = rules[0].centres[used], heights[used], np.zeros(len(rules))
    for part in chunks(test.n, len(centres)):
        scores = rules[0].kernel(test.X[part], centres) @ heights + biases
        wrong += misclassified(scores, test.y[part, None]).sum(axis=0)
    return wrong / test.n


def decent_stop(run: PerceptronRecord) -> int:
    """Return after how many updates, about ten, the plain perceptron has fewest mistakes."""
    first = min(7, len(run.indices))
    return first + int(run.mistakes[first:13].argmin())


def unequal_density(x: ArrayLike, label: int) -> Floats:
    """Return a class's density in the plane, at a distance |x| from the centre."""
    variance = 4 if label > 0 else 1
    return np.exp(-np.square(x) / (2 * variance)) / (2 * np.pi * variance)


def unequal_line_risk(offset: float) -> float:
    """Return the risk of a line that predicts +1 beyond this distance from the centre.

    Both classes are round, so the line's direction makes no difference.
    """
    return (normal_cdf(-offset) + normal_cdf(offset / 2)) / 2


BEST_OFFSET = Unequal(d=1).radius
"""The best line lies where the two classes' densities along its normal are equal."""

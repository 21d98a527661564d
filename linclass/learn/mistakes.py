"""Which points a rule gets wrong."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Mask: TypeAlias = NDArray[np.bool_]


def misclassified(scores: ArrayLike, y: ArrayLike) -> Mask:
    """Return a mask of the points with y·score ≤ 0, which is the perceptron's own test.

    A score of exactly 0 names no class, so it is a mistake in both. That way no count depends on
    which class is called +1.
    """
    return np.multiply(y, scores) <= 0


def error_rate(scores: ArrayLike, y: ArrayLike) -> float:
    """Return the share of the points that are `misclassified`."""
    return float(misclassified(scores, y).mean())

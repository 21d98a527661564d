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


def overshoots(y: NDArray[np.float64], fitted: ArrayLike, epsilon: float) -> NDArray[np.float64]:
    """Return how far each target is above a tube, or below it if negative. Inside, it is 0."""
    residuals = y - np.asarray(fitted)
    beyond = np.abs(residuals) - epsilon
    return np.sign(residuals) * np.where(beyond > 1e-7 * (y.std() if np.ptp(y) else 1), beyond, 0)

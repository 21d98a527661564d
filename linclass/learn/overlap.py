"""Two overlapping classes: their hulls, their densities on one axis, and a threshold's errors."""

import math

import numpy as np
from numpy.typing import ArrayLike

from linclass.learn.data import Dataset, Floats
from linclass.learn.generators import Gaussian


def hull(points: Floats) -> Floats:
    """Return the corners of the convex hull of points in general position, in order."""
    from scipy.spatial import ConvexHull

    return points if len(points) < 3 else points[ConvexHull(points).vertices]


def half_bell(x: ArrayLike, center: float) -> Floats:
    """Return the density of N(center, 1), times the half of all points that one class supplies."""
    return np.exp(-((np.asarray(x) - center) ** 2) / 2) / (2 * math.sqrt(2 * math.pi))


def error_areas(mean: float, threshold: float) -> tuple[float, float]:
    """Return the shares of all points that are wrong in class −1 and in class +1.

    The rule predicts +1 where x₁ is above the threshold. The two shares add up to its risk.
    """
    negative, positive = Gaussian(1, mean).linear_errors([1], -threshold)
    return negative / 2, positive / 2


def piles(data: Dataset, width: float) -> Floats:
    """Return a place for each point in its class's histogram of x₁, on the scale of `half_bell`.

    The bins of one class lie half a bin from those of the other, so that no pile hides another.
    """
    offsets = (data.y > 0) / 2
    columns = np.round(data.X[:, 0] / width - offsets) + offsets
    order = np.lexsort((data.X[:, 1], columns))
    below = np.empty(data.n)
    below[order] = np.arange(data.n) - np.searchsorted(columns[order], columns[order])
    return np.column_stack([columns * width, (below + 0.5) / (data.n * width)])

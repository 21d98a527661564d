"""Picking by size, where values that differ only by rounding error count as tied.

The last digits of a result differ between processors. Of two support vectors with the same α,
`argmax` would pick one here and the other there. These always pick the first.
"""

import numpy as np
from numpy.typing import ArrayLike

from linclass.learn.data import Ints

TIED = 1e-9
"""Values are tied if they differ by less than this share of the largest finite size among them."""


def ascending(values: ArrayLike) -> Ints:
    """Return the indices from the smallest value to the largest, with ties in their own order."""
    values = np.asarray(values, dtype=float)
    order = np.argsort(values, kind="stable")
    tolerance = TIED * np.abs(values[np.isfinite(values)]).max(initial=0)
    ranks = np.zeros(len(values), int)
    ranks[order[1:]] = np.cumsum(values[order[1:]] > values[order[:-1]] + tolerance)
    return np.argsort(ranks, kind="stable")


def descending(values: ArrayLike) -> Ints:
    """Return the indices from the largest value to the smallest, with ties in their own order."""
    return ascending(np.negative(values, dtype=float))


def first_min(values: ArrayLike) -> int:
    """Return the index of the first value that ties for the smallest."""
    return int(ascending(values)[0])


def first_max(values: ArrayLike) -> int:
    """Return the index of the first value that ties for the largest."""
    return int(descending(values)[0])

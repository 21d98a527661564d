"""Checks on the arrays that every model takes."""

import numpy as np
from numpy.typing import ArrayLike

from linclass.errors import LinclassError
from linclass.learn.data import Floats

LARGEST = 1e100


def finite_numbers(values: ArrayLike, name: str) -> Floats:
    try:
        array = np.array(values, dtype=float)
    except (TypeError, ValueError):
        raise LinclassError(f"{name} must hold numbers only, in rows of one length.") from None
    if not (usable := np.abs(array) <= LARGEST).all():
        row = np.argwhere(~np.atleast_1d(usable))[0, 0]
        raise LinclassError(
            f"{name} has a missing, infinite or huge value (over {LARGEST:g}) at index {row}. "
            "Correct that row or remove it."
        )
    return array


def examples(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """Return points as an (n, d) array, and one number for each. A flat X is one feature."""
    X, y = finite_numbers(X, "X"), finite_numbers(y, "y")
    if X.ndim == 1:
        X = X[:, None]
    if X.ndim != 2 or y.shape != X.shape[:1] or not X.size:
        raise LinclassError(
            f"X needs one row of features for each value of y, but their shapes are "
            f"{X.shape} and {y.shape}."
        )
    return X, y


def labelled(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """Return points and labels, after checking that the labels are −1 and +1."""
    X, y = examples(X, y)
    if (y == y[0]).all():
        raise LinclassError("The data has only one class. Add points of a second class.")
    if (np.abs(y) != 1).any():
        raise LinclassError("Labels must be −1 or +1. For other labels, use linclass.learn.fit.")
    return X, y


def as_points(points: ArrayLike, d: int) -> Floats:
    """Return new points as an (m, d) array. A flat list is one point, or several if d is 1."""
    array = np.asarray(points, dtype=float)
    if array.ndim < 2:
        array = array.reshape(-1, 1) if d == 1 else array.reshape(1, -1)
    if array.ndim != 2 or array.shape[1] != d:
        raise LinclassError(f"Points must have the shape (m, {d}), not {np.shape(points)}.")
    return array

"""Whether two classes can be separated, and by how much."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from linclass.learn.data import Floats, Frozen
from linclass.learn.inputs import labelled
from linclass.learn.kernels import LINEAR, Kernel, as_kernel
from linclass.learn.solver.problem import Problem
from linclass.learn.solver.solve import Solver
from linclass.learn.svm import NotSeparable, SVMRecord, has_conflict, solve
from linclass.learn.whole_numbers import common_denominator


def _hard_margin(X: Floats, y: Floats, kernel: Kernel, thorough: bool) -> SVMRecord | None:
    start = np.zeros(len(y)) if X.shape[1] <= 50 else None
    try:
        return solve(Problem(X, y, kernel, math.inf), Solver(thorough, start))
    except NotSeparable:
        return None


def is_hairline(svm: SVMRecord, sizes: Floats) -> bool:
    """Say whether a linear street is narrower than the 13th digit of features of these sizes.

    Rounding pushes points off the line that they lie in, and such a street fits between the errors.
    """
    return svm.w is not None and bool(np.abs(svm.w) @ sizes > 1e13)


def _against_origin(Z: Floats) -> tuple[Floats, Floats]:
    """Label the points +1, and add the origin as the only point of class −1."""
    return np.vstack([Z, np.zeros(Z.shape[1])]), np.append(np.ones(len(Z)), -1)


def is_separable(
    X: ArrayLike, y: ArrayLike, *, bias: bool = True, kernel: Kernel | str = LINEAR
) -> bool:
    """Say whether some boundary in the kernel's feature space has every point on its own side."""
    (X, y), kernel = labelled(X, y), as_kernel(kernel)
    if kernel.radial:
        return not has_conflict(Problem(X, y, kernel, math.inf))
    if common := kernel.name == "linear" and common_denominator(X.ravel()):
        X = np.rint(X * common)  # Thirds that lie in one line would be rounded off it.
    if not bias and (kernel.name == "linear" or not kernel.coef0):
        # The features have no constant. If the origin is on both sides or neither, the bias is 0.
        if kernel.name == "linear" or kernel.degree % 2:
            X, y = _against_origin(X * y[:, None])
        else:
            # An even form that is positive on one class and negative on the other puts the origin
            # between them, so it can join either; and joining each in turn pins the bias near 0.
            return all(
                is_separable(np.vstack([X, 0 * X[0]]), np.append(y, side), kernel=kernel)
                for side in (-1, 1)
            )
    svm = _hard_margin(X, y, kernel, thorough=False)
    return svm is not None and (bool(common) or not is_hairline(svm, np.abs(X).max(axis=0)))


@dataclass(frozen=True, eq=False)
class Novikoff(Frozen):
    """The terms of Novikoff's theorem. With a bias, each point has a last coordinate of 1.

    `R` is the greatest length of a point. The unit vector `u` has the widest margin through the
    origin, `gamma`. The perceptron makes at most `bound` updates: (R/γ)² if it starts from 0.
    """

    R: float
    gamma: float
    u: Floats
    bound: float


def novikoff(
    X: ArrayLike, y: ArrayLike, *, bias: bool = True, start: ArrayLike | None = None
) -> Novikoff | None:
    """Return the terms of the theorem, or None if the classes cannot be separated.

    `start` is the first weight vector, with b last if there is a bias.
    """
    X, y = labelled(X, y)
    Z = (np.column_stack([X, np.ones(len(X))]) if bias else X) * y[:, None]
    widest = _hard_margin(*_against_origin(Z), LINEAR, thorough=True)
    if widest is None or widest.w is None:
        return None
    R, gamma, u = float(np.linalg.norm(Z, axis=1).max()), widest.width, widest.w / widest.norm
    w0 = np.zeros_like(u) if start is None else np.asarray(start, dtype=float)
    # After t updates, w₀·u + tγ ≤ w·u ≤ ‖w‖ ≤ √(‖w₀‖² + tR²). The bound is where the ends meet.
    ahead, length, ratio = float(w0 @ u) / gamma, math.hypot(*w0) / gamma, R / gamma
    half = ratio * ratio / 2 - ahead
    aside = math.sqrt(max(length - abs(ahead), 0) * (length + abs(ahead)))
    return Novikoff(R, gamma, u, half + math.hypot(half, aside))

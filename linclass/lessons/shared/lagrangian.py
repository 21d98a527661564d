"""The hard-margin Lagrangian, and the slice through its saddle that can be drawn."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from linclass.learn.data import Floats
from linclass.learn.perceptron import Line
from linclass.learn.svm import SVMRecord


def shortfalls(svm: SVMRecord, line: Line) -> Floats:
    """Return 1 − y(w·x + b) for each point: above 0 inside the street, below 0 clear of it."""
    return 1 - svm.y * line.decide(svm.X)


def lagrangian(svm: SVMRecord, line: Line, alpha: Floats) -> float:
    return float(line.w @ line.w / 2 + alpha @ shortfalls(svm, line))


def short_of(best: Line, other: Line, reach: float = 0.7) -> Line:
    """Return a line on the way from the best to another, with w within `reach` of its length.

    If both keep every point off their streets, so does it.
    """
    apart, length = np.linalg.norm(other.w - best.w), np.linalg.norm(best.w)
    share = reach * length / max(apart, reach * length)
    return Line(best.w + share * (other.w - best.w), float(best.b + share * (other.b - best.b)))


def pulls(svm: SVMRecord) -> Floats:
    """Return αyx for each support vector. They add up to w."""
    return svm.beta[svm.support, None] * svm.X[svm.support]


@dataclass(frozen=True)
class Slice:
    """Weights that are `length` times the best ones, and multipliers that are `price` times.

    For such multipliers, the lowest Lagrangian over all w and b lies in the slice, where `length`
    equals `price`. So `floor` is the true dual function.
    """

    svm: SVMRecord

    def line(self, length: float) -> Line:
        assert self.svm.w is not None
        return Line(length * self.svm.w, length * self.svm.b)

    def value(self, length: ArrayLike, price: ArrayLike) -> Floats:
        """Return the Lagrangian. With no price it is the primal objective."""
        s = np.asarray(length, dtype=float)
        return s**2 * self.svm.norm**2 / 2 + np.asarray(price) * self.svm.alpha.sum() * (1 - s)

    def floor(self, price: ArrayLike) -> Floats:
        return self.value(price, price)

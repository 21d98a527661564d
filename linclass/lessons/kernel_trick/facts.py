"""The lift φ(x) = (x₁², √2·x₁x₂, x₂²), the plane fitted there, and its curve below."""

import math
from dataclasses import replace
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from linclass.learn.data import Dataset, Floats
from linclass.learn.geometry import rotated
from linclass.learn.kernels import Kernel
from linclass.learn.perceptron import Line
from linclass.learn.solver.solve import BeyondPrecision
from linclass.learn.svm import NotSeparable, SVMRecord, fit_svm
from linclass.learn.ties import descending

SQUARE = Kernel("poly", gamma=1, degree=2, coef0=0)
"""(x·x')², which equals φ(x)·φ(x')."""
UPRIGHT = np.array([[1, 0, -1], [0, math.sqrt(2), 0], [1, 0, 1]]) / math.sqrt(2)
"""The rotation of the lifted space that stands the cone of all lifted points on its tip."""
_SLIDING_C = 100.0


def lift(X: ArrayLike) -> Floats:
    x1, x2 = np.moveaxis(np.asarray(X, dtype=float), -1, 0)
    return np.stack([x1 * x1, math.sqrt(2) * x1 * x2, x2 * x2], axis=-1)


def fit_lifted(data: Dataset, C: float | None) -> SVMRecord:
    """Fit a plane to the lifted points. With no C: the hard margin if there is one, else C = 1."""
    try:
        return fit_svm(lift(data.X), data.y, C=C or math.inf)
    except (NotSeparable, BeyondPrecision):
        if C:
            raise
        return fit_svm(lift(data.X), data.y, C=1)


def slid(X: Floats, share: float) -> Floats:
    """Return the points moved to the right: at a share of 1, by half the greatest length."""
    return X + np.array([0.5 * share * np.linalg.norm(X, axis=1).max(), 0])


def fit_slid(data: Dataset, C: float, share: float, coef0: float = 0) -> SVMRecord:
    """Fit the square kernel to the points once `slid`. C is capped, as no hard margin may exist."""
    kernel = replace(SQUARE, coef0=coef0)
    return fit_svm(slid(data.X, share), data.y, C=min(C, _SLIDING_C), kernel=kernel)


def sliding_fits(data: Dataset, C: float) -> list[SVMRecord]:
    """Return fits at even steps of the slide: fewer, the more points there are."""
    count = int(np.clip(4000 // data.n, 2, 90))
    return [fit_slid(data, C, share) for share in np.linspace(0, 1, count)]


def _form(w: Floats) -> Floats:
    """Return the matrix A for which w·φ(x) = xᵀAx."""
    return np.array([[w[0], w[1] / math.sqrt(2)], [w[1] / math.sqrt(2), w[2]]])


def is_ellipse(plane: Line) -> bool:
    low, high = np.linalg.eigvalsh(_form(plane.w) * -np.sign(plane.b))
    return bool(low > 1e-9 * abs(high))


def preimage(plane: Line, reach: float, count: int = 24) -> Floats:
    """Return w·φ(x) + b = 0 within `reach` of the origin, as straight pieces shaped (n, 2, 2)."""
    sign = -1 if plane.b > 0 or (plane.b == 0 and plane.w[0] + plane.w[2] < 0) else 1
    (low, high), axes = np.linalg.eigh(sign * _form(plane.w))
    level, turns = abs(plane.b), np.linspace(0, np.pi, count + 1)
    if high * reach**2 <= level:
        return np.zeros((0, 2, 2))
    # Along its own axes the curve is low·u² + high·v² = level. This is the quarter with u, v ≥ 0.
    if low * reach**2 >= level > 0:
        u = math.sqrt(level / low) * np.sin(turns / 2)
    elif high > low:
        u = math.sqrt((high * reach**2 - level) / (high - low)) * (1 - np.cos(turns)) / 2
    else:
        return np.zeros((0, 2, 2))
    squares = (level - low * u * u) / high
    if squares.min() < -1e-9 * reach**2:
        return np.zeros((0, 2, 2))
    quarter = np.c_[u, np.sqrt(np.maximum(squares, 0))]
    arcs = [quarter, quarter[::-1] * (1, -1), -quarter, quarter[::-1] * (-1, 1)]
    return np.vstack([np.stack([arc[:-1], arc[1:]], axis=1) for arc in arcs]) @ axes.T


def parabola_cuts(line: Line) -> Floats:
    """Return the places x, in order, where w·(x, x²) + b = 0."""
    roots = np.roots([line.w[1], line.w[0], line.b])
    return np.sort(roots[np.isreal(roots)].real)


def wandering_line(data: Dataset, t: float) -> Line:
    """Return one of a smooth family of lines across the data, as t runs from 0 to 1."""
    middle, spread = data.X.mean(axis=0), data.X.std(axis=0).max()
    w = rotated((1, 0), 20 + 300 * t)
    return Line(w, float(-w @ middle - spread * (0.5 + 0.5 * math.cos(3 * math.pi * t))))


def product_count(features: int, degree: int) -> int:
    """Return how many different products of `degree` features there are, repeats allowed."""
    return math.comb(features + degree - 1, degree)


def checkable_pair(X: Floats) -> tuple[int, int]:
    """Return two rows that lie well apart, and whose sums come out right from two decimals.

    The second lies anticlockwise of the first.
    """
    outer = descending(np.linalg.norm(X, axis=1))[: max(2, len(X) // 2)]
    rows = np.sort(outer)[:24]

    def merit(pair: tuple[int, int]) -> float:
        a, b = X[list(pair)]
        dot = (a.round(2) @ b.round(2)).round(2)
        sums = np.round([(a @ b) ** 2, dot**2, lift(a).round(2) @ lift(b).round(2)], 2)
        exact = np.ptp(sums) == 0 and dot == (a @ b).round(2)
        cosine = a @ b / (np.linalg.norm(a) * np.linalg.norm(b) or np.inf)
        return 0.5 * exact - abs(cosine - 0.6) + 0.1 * (min(*a, b[1]) > 0.1)

    first, second = max(combinations(rows.tolist(), 2), key=merit)
    (p, q), (r, s) = X[[first, second]]
    return (first, second) if p * s >= q * r else (second, first)

"""The lift φ(x) = (x₁², √2·x₁x₂, x₂²), the plane fitted there, and its curve below."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, permutations
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.core.settings import Settings
from linclass.errors import LinclassError
from linclass.learn.claims import clearly_worse
from linclass.learn.data import Dataset, Floats, Scaling
from linclass.learn.geometry import line_of, rotated
from linclass.learn.kernels import Kernel, squared_distances
from linclass.learn.mistakes import Mask, misclassified
from linclass.learn.perceptron import Line
from linclass.learn.projections import looks_mixed
from linclass.learn.rounding import as_shown
from linclass.learn.solver.solve import BeyondPrecision
from linclass.learn.svm import NotSeparable, SVMRecord, fit_svm
from linclass.learn.ties import descending, first_max

SQUARE = Kernel("poly", gamma=1, degree=2, coef0=0)
"""(x·x')², which equals φ(x)·φ(x')."""
UPRIGHT = np.array([[1, 0, -1], [0, math.sqrt(2), 0], [1, 0, 1]]) / math.sqrt(2)
"""The rotation of the lifted space that stands the cone of all lifted points on its tip."""
ROW = np.array([-1.6, -1.3, -1.0, -0.45, -0.15, 0.2, 0.55, 0.85, 1.4, 1.7])
LIFTED_ROW = Dataset(np.c_[ROW, ROW**2], np.repeat([1, -1, 1], [3, 5, 2]), ("𝑥", "𝑥²"))
"""Points of a line, each with its square. Their class is −1 in the middle and +1 at both ends."""
COSTS = [(d, p, math.comb(d + p - 1, p)) for d, p in ((2, 2), (100, 2), (100, 5))]
"""Features, a degree, and the number of different products of so many of those features."""
MOST_COORDINATES = COSTS[-1][-1]
LETTERS = "PQRS"
"""The names of the places of a `Chain`."""
_SLIDING_C = 100.0


def lift(X: ArrayLike) -> Floats:
    x1, x2 = np.moveaxis(np.asarray(X, dtype=float), -1, 0)
    return np.stack([x1 * x1, math.sqrt(2) * x1 * x2, x2 * x2], axis=-1)


def check_kernel(data: Dataset, settings: Settings) -> None:
    """Refuse any kernel but that of `lift`."""
    if Kernel.of(settings, data.X, "poly") != SQUARE:
        raise LinclassError(
            "This lecture draws the lift of one kernel: poly, with --degree 2, --gamma 1 and "
            "--coef0 0.",
            "The lecture for other kernels is kernel-svm.",
        )


def fit_plane(X: Floats, y: Floats, C: float | None = None) -> SVMRecord:
    """Fit a linear SVM. With no C: the hard margin if there is one, and otherwise C = 1."""
    try:
        return fit_svm(X, y, C=C or math.inf)
    except (NotSeparable, BeyondPrecision):
        if C:
            raise
        return fit_svm(X, y, C=1)


def lift_origin(data: Dataset) -> Floats:
    """Return the point from which to measure x, since φ cannot tell x from −x.

    It is 0, unless from another point the lifted classes are separable where they were not, or
    are clearly less mixed. Of several such points, it is the one that gives the widest margin.
    """
    X, y, origin = data.X, data.y, np.zeros(2)
    if math.isinf((usual := fit_plane(lift(X), y)).C):
        return origin
    places = _other_origins(X, y)
    fits = [fit_plane(lift(X - place), y) for place in places]
    widths = [svm.width / np.abs(svm.X).max() if math.isinf(svm.C) else 0 for svm in fits]
    if max(widths):
        return places[first_max(widths)]
    best = first_max([-svm.mistakes for svm in fits])
    better = clearly_worse(_wrong(usual), _wrong(fits[best]), among=len(fits))
    return places[best] if better else origin


def _other_origins(X: Floats, y: Floats) -> list[Floats]:
    """Return each class's mean, the center of the best conic, and a point beyond the data.

    Seen from the last, the best line's w·x is never negative. Squaring it then keeps its order,
    so the lift separates whatever a line does.
    """
    middle, w = X.mean(axis=0), line_of(fit_plane(X, y)).w
    beyond = middle + w * ((X - middle) @ w).min() / (w @ w or 1)
    conic = line_of(fit_plane(np.c_[lift(X - middle), X - middle], y)).w
    center = np.linalg.lstsq(_form(conic), -conic[3:] / 2)[0]
    near = np.abs(center).max() <= 2 * np.ptp(X, axis=0).max()
    return [X[y < 0].mean(axis=0), X[y > 0].mean(axis=0), beyond, *[middle + center] * int(near)]


def _wrong(svm: SVMRecord) -> Mask:
    return misclassified(svm.decision, svm.y)


@dataclass(frozen=True)
class Facts:
    """The `given` data, that `data` measured from an `origin`, and the `svm` of its lift."""

    given: Dataset
    origin: Floats
    data: Dataset
    svm: SVMRecord

    @classmethod
    def of(cls, given: Dataset, C: float | None) -> Self:
        data, origin = given, lift_origin(given)
        if origin.any():
            old = given.scaling or Scaling(np.zeros(2), np.ones(2))
            data = replace(given, X=given.X - origin, scaling=Scaling(old.undo(origin), old.scale))
        try:
            return cls(given, origin, data, fit_plane(lift(data.X), data.y, C))
        except NotSeparable:
            raise LinclassError(
                "No plane separates the lifted points, so -C inf has no solution.",
                "Leave out -C, or see kernel-svm for kernels that can.",
                setting="C",
            ) from None

    @property
    def hard(self) -> bool:
        return math.isinf(self.svm.C)

    @property
    def plane(self) -> Line:
        return line_of(self.svm)

    @property
    def ellipse(self) -> bool:
        return is_ellipse(self.plane)

    def curve(self, reach: float) -> Floats:
        return preimage(self.plane, reach)

    @property
    def wrong(self) -> Mask:
        return _wrong(self.svm)

    @property
    def needs_curve(self) -> bool:
        """Whether it is certain that no line separates the classes."""
        return looks_mixed(self.given, (0, 1))

    @property
    def mixed_when_lifted(self) -> bool:
        """Whether it is certain that no plane separates the lifted classes."""
        return looks_mixed(Dataset(self.svm.X, self.svm.y), (0, 1, 2))

    @cached_property
    def direct(self) -> SVMRecord:
        """The same problem, solved with the kernel and no lift."""
        return fit_svm(self.data.X, self.data.y, C=self.svm.C, kernel=SQUARE)

    @property
    def outermost(self) -> Floats:
        return self.data.X[first_max(np.linalg.norm(self.data.X, axis=1))]

    @cached_property
    def pair(self) -> "LiftedPair":
        rows = checkable_pair(self.data.X)
        return LiftedPair(list(rows), *self.data.X[list(rows)])

    def wandering_line(self, t: float) -> Line:
        """Return one of a smooth family of lines across the given data, as t runs from 0 to 1."""
        middle, spread = self.given.X.mean(axis=0), self.given.X.std(axis=0).max()
        w = rotated((1, 0), 20 + 300 * t)
        return Line(w, float(-w @ middle - spread * (0.5 + 0.5 * math.cos(3 * math.pi * t))))

    def circling(self, t: float) -> Floats:
        """Return a place that goes part of the way round the origin, as t runs from 0 to 1."""
        radius = np.linalg.norm(self.outermost) * (0.6 + 0.2 * math.cos(2 * math.pi * t))
        return rotated((radius, 0), 30 + 110 * t)

    def slid(self, share: float) -> Floats:
        """Return the points moved to the right: at a share of 1, by half the greatest length."""
        return self.data.X + np.array([0.5 * share * np.linalg.norm(self.outermost), 0])

    @property
    def sliding_room(self) -> Floats:
        """Places that hold the whole slide, and the opposite of each place in `circling`."""
        circle = 0.8 * np.linalg.norm(self.outermost) * np.array([[1, 1], [-1, -1]])
        return np.vstack([self.data.X, self.slid(1), circle])

    def fit_slid(self, share: float, coef0: float = 0) -> SVMRecord:
        """Fit the square kernel to `slid` points. C is capped, as no hard margin may exist."""
        C, kernel = min(self.svm.C, _SLIDING_C), replace(SQUARE, coef0=coef0)
        return fit_svm(self.slid(share), self.data.y, C=C, kernel=kernel)

    @cached_property
    def _sliding_fits(self) -> list[SVMRecord]:
        count = int(np.clip(4000 // self.data.n, 2, 90))
        return [self.fit_slid(share) for share in np.linspace(0, 1, count)]

    def sliding(self, share: float) -> SVMRecord:
        """Return the nearest of some fits along the slide: fewer, the more points there are."""
        return self._sliding_fits[round(share * (len(self._sliding_fits) - 1))]


@dataclass(frozen=True)
class LiftedPair:
    """Two points `a` and `b`, from these `rows`, and their products as the screen rounds them."""

    rows: list[int]
    a: Floats
    b: Floats

    @property
    def dot(self) -> float:
        return as_shown(float(self.a @ self.b))

    @property
    def lifted_dot(self) -> float:
        return as_shown(float(lift(self.a) @ lift(self.b)))

    @property
    def kernel(self) -> float:
        return as_shown(float(SQUARE(self.a, self.b)))

    @property
    def adds_up(self) -> bool:
        """Whether the rounded figures give the rounded results."""
        a, b = self.a, self.b
        sums = as_shown(self.dot**2), as_shown(float(lift(a).round(2) @ lift(b).round(2)))
        return sums == (self.kernel, self.lifted_dot)


@dataclass(frozen=True)
class Chain:
    """A few `places`. First and third are within `radius` of the second, but not of each other.

    So the Gram matrix of "1 if within that radius, and 0 if not" has a negative eigenvalue: that
    of these three alone has 1 − √2, and more places cannot raise the least one.
    """

    places: Floats
    radius: float

    @classmethod
    def among(cls, X: Floats) -> Self:
        """Choose points of the data. If no three will do, take places on a line across it."""
        some = np.unique(X, axis=0)
        some = some[:: -(-len(some) // 24)]
        apart = np.sqrt(squared_distances(some, some))
        triples = np.array(list(permutations(range(len(some)), 3)), int).reshape(-1, 3)
        p, q, r = triples.T
        near, far = np.maximum(apart[p, q], apart[q, r]), apart[p, r]
        clear = far - near > 0.05 * apart.max()
        if not clear.any():
            step = (some[-1] - some[0]) / 2 if len(some) > 1 else np.array([0.5, 0])
            return cls(some[0] + np.outer(range(3), step), 1.2 * float(np.linalg.norm(step)))
        best = first_max(3 * clear - near / far - np.abs(far / apart.max() - 0.55))
        rows = triples[best].tolist()
        other = [first_max(apart[rows].min(axis=0))] * (len(some) > 3)
        return cls(some[rows + other], float(0.85 * near[best] + 0.15 * far[best]))

    @property
    def gram(self) -> Floats:
        return SQUARE(self.places, self.places)

    @property
    def nearness(self) -> Floats:
        return (squared_distances(self.places, self.places) <= self.radius**2).astype(float)

    @property
    def least(self) -> float:
        """The least eigenvalue of `nearness`."""
        return float(eigenvalues(self.nearness)[-1])

    @property
    def near_pairs(self) -> Floats:
        return self.places[np.argwhere(np.triu(self.nearness, 1))]


def eigenvalues(matrix: Floats) -> Floats:
    """Return those of a symmetric matrix, greatest first, with rounding errors of 0 set to 0."""
    values = np.linalg.eigvalsh(matrix)[::-1]
    return np.where(np.abs(values) > 1e-12 * np.abs(values).max(), values, 0)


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


def bent_row(bend: float) -> Floats:
    """Return the row's points, a share of the way from the number line up to their squares."""
    return LIFTED_ROW.X * (1, bend)


def row_boundary() -> Line:
    return line_of(fit_plane(LIFTED_ROW.X, LIFTED_ROW.y))


def parabola_cuts(line: Line) -> Floats:
    """Return the places x, in order, where w·(x, x²) + b = 0."""
    roots = np.roots([line.w[1], line.w[0], line.b])
    return np.sort(roots[np.isreal(roots)].real)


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

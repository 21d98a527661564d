"""A kernel model as a sum of bumps, one for each point that it keeps."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from linclass.learn.data import Floats, Ints
from linclass.learn.kernel_perceptron import KernelPerceptronRecord
from linclass.learn.kernels import Kernel, chunks
from linclass.learn.svm import SupportRecord

_FAINT = 1e-140
"""Smaller factors are dropped: their products would be subnormal, which is very slow."""


class _Decides(Protocol):
    def decide(self, X: Floats, /) -> Floats: ...


Scorer = _Decides | Callable[[Floats], Floats]
"""Anything with `decide`, such as a record, or a function of points shaped (m, 2)."""


@dataclass(frozen=True, eq=False)
class Bumps:
    """f(x) = Σ heightᵢ K(x, centerᵢ) + b, in the plane. A height of 0 costs nothing."""

    kernel: Kernel
    centers: Floats
    heights: Floats
    b: float = 0.0

    def __call__(self, points: ArrayLike) -> Floats:
        places, used = np.atleast_2d(np.asarray(points, dtype=float)), self.heights != 0
        centers, heights = self.centers[used], self.heights[used]
        parts = chunks(len(places), len(heights))
        return np.concatenate([self.kernel(places[p], centers) @ heights for p in parts]) + self.b

    decide = __call__

    def terms(self, point: ArrayLike) -> Floats:
        """Return what each bump adds to f at one point."""
        return self.heights * self.kernel(point, self.centers)

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """Return f with a row for each y. A Gaussian is a product of one factor for each axis."""
        if self.kernel.name != "rbf":
            return self(_grid(xs, ys)).reshape(len(ys), len(xs))
        used = self.heights != 0
        across = self.kernel(xs[:, None], self.centers[used, :1])
        up = self.kernel(ys[:, None], self.centers[used, 1:])
        across[across < _FAINT] = up[up < _FAINT] = 0
        return (up * self.heights[used]) @ across.T + self.b


def one_bump(kernel: Kernel, center: Floats) -> Bumps:
    return Bumps(kernel, center[None], np.ones(1))


def _grid(xs: Floats, ys: Floats) -> Floats:
    return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


def bumps_of(record: SupportRecord | KernelPerceptronRecord, rows: Ints | None = None) -> Bumps:
    """Return the bumps of the points that a record keeps, or of these rows."""
    rows = record.support if rows is None else rows
    heights = record.beta if isinstance(record, SupportRecord) else record.counts * record.y
    return Bumps(record.kernel, record.X[rows], heights[rows], record.b)


def _as_bumps(f: Scorer) -> Bumps | None:
    if isinstance(f, SupportRecord | KernelPerceptronRecord):
        return bumps_of(f)
    return f if isinstance(f, Bumps) else None


def _separable(bumps: Bumps) -> bool:
    """Huge heights nearly cancel, and need the extra precision of a record's own `decide`."""
    return bumps.kernel.name == "rbf" and np.abs(bumps.heights).sum() < 1e9


def scores_on_grid(f: Scorer, xs: Floats, ys: Floats) -> Floats:
    """Return f with a row for each y, by the quick way wherever that is accurate."""
    if (bumps := _as_bumps(f)) and _separable(bumps):
        return bumps.on_grid(xs, ys)
    decide = f if callable(f) else f.decide
    return np.asarray(decide(_grid(xs, ys)), dtype=float).reshape(len(ys), len(xs))


def grid_cost(f: Scorer) -> int:
    """Return about how many values of a kernel `scores_on_grid` takes for each point."""
    bumps = _as_bumps(f)
    if bumps is None or _separable(bumps) or bumps.kernel.name == "linear":
        return 1
    return int(np.count_nonzero(bumps.heights))


def half_width(kernel: Kernel) -> float:
    """Return the distance at which a radial kernel falls to one half. Any other never does."""
    if not kernel.radial:
        return math.inf
    reach = math.log(2) / kernel.gamma
    return math.sqrt(reach) if kernel.name == "rbf" else reach


def gamma_for(name: str, width: float) -> float:
    """Return the γ at which a radial kernel has this `half_width`."""
    return math.log(2) / width ** (2 if name == "rbf" else 1)


def span(X: Floats) -> float:
    """Return the longer side of the box round the points, or 1 if they all coincide."""
    return float(np.ptp(X, axis=0).max()) or 1.0


def usual_kernel(name: str, X: Floats) -> Kernel:
    """Return a kernel with round parameters that suit the spread of the points."""
    spread = math.sqrt(X.var(axis=0).sum()) or 1.0
    if name == "linear":
        return Kernel()
    if name == "poly":
        return Kernel(name, float(f"{spread**-2:.0e}"), degree=3, coef0=1)
    return Kernel(name, float(f"{gamma_for(name, 0.55 * spread):.0e}"))

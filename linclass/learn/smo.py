"""Sequential minimal optimization, step by step: how a solver finds the SVM's multipliers."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from linclass.errors import LinclassError
from linclass.learn.data import Floats, Frozen, Ints
from linclass.learn.expansion import Bumps
from linclass.learn.kernels import LINEAR, Kernel
from linclass.learn.perceptron import Line
from linclass.learn.solver.arithmetic import DOUBLE
from linclass.learn.solver.gram import Gram, make_gram
from linclass.learn.solver.problem import TOLERANCE, Problem
from linclass.learn.solver.working_set import Pairs
from linclass.learn.svm import SVMRecord, fit_svm

MOST_STEPS = 20_000
MOST_WORK = 2e8
"""Steps times points, and times a tenth of the features if there are more than ten."""


@dataclass(frozen=True, eq=False)
class Iterate(Frozen):
    """Multipliers that keep the dual's constraints, with their `function` f and its `decision`.

    f is a `Line` if the kernel is linear.
    """

    alpha: Floats
    C: float
    function: Line | Bumps
    decision: Floats

    @property
    def free(self) -> Ints:
        return np.flatnonzero((self.alpha > 0) & (self.alpha < self.C))

    @property
    def bound(self) -> Ints:
        return np.flatnonzero(self.alpha == self.C)


@dataclass(frozen=True, eq=False)
class SMORecord(Frozen):
    """A run from α = 0 toward the certified solution, `svm`.

    Step t adds `lengths[t]` to αᵢyᵢ and takes it from αⱼyⱼ, where (i, j) is `pairs[t]`, and
    leaves them the two `multipliers[t]`. A length δ gains slope·δ − ½ curvature·δ².
    `biases`, `duals`, `primals` and `violations` have one more entry: the first is the start.
    """

    svm: SVMRecord
    tolerance: float
    pairs: Ints
    multipliers: Floats
    slopes: Floats
    curvatures: Floats
    lengths: Floats
    biases: Floats
    duals: Floats
    primals: Floats
    violations: Floats

    @property
    def steps(self) -> int:
        return len(self.pairs)

    @property
    def converged(self) -> bool:
        return bool(self.violations[-1] <= 1.01 * self.tolerance)

    @property
    def gaps(self) -> Floats:
        return self.primals - self.duals

    @property
    def clipped(self) -> np.ndarray:
        """For each step, whether the box stopped it short of its parabola's peak."""
        return self.lengths < (1 - 1e-9) * self.slopes / self.curvatures

    def alpha_at(self, t: int) -> Floats:
        alpha = np.zeros(len(self.svm.y))
        alpha[self.pairs[:t].ravel()] = self.multipliers[:t].ravel()  # the last one stays
        return alpha

    def at(self, t: float) -> Iterate:
        """Return the state after t steps. A fraction is part of the way along the next step."""
        svm, t = self.svm, min(max(t, 0), self.steps)
        alpha = self.alpha_at(done := int(t))
        if t > done:
            pair = self.pairs[done]
            alpha[pair] += (t - done) * (self.multipliers[done] - alpha[pair])
        b = float(np.interp(t, np.arange(self.steps + 1), self.biases))
        rows = np.flatnonzero(alpha)
        beta = alpha[rows] * svm.y[rows]
        decision = self._gram.times(rows, beta) - self._gram.at_origin(rows, beta) + b
        if svm.kernel.name == "linear":
            return Iterate(alpha, svm.C, Line(beta @ svm.X[rows], b), decision)
        return Iterate(alpha, svm.C, Bumps(svm.kernel, svm.X[rows], beta, b), decision)

    def curvatures_with(self, i: int) -> Floats:
        """Return the curvature that each point would give, as the partner of point i."""
        diagonal = self._gram.diagonal()
        return diagonal[i] + diagonal - 2 * self._gram.row(i)

    @cached_property
    def _gram(self) -> Gram:
        return make_gram(self.svm.X, self.svm.kernel, DOUBLE)


def _measure(state: Pairs, y: Floats, C: float) -> tuple[float, float, float, float]:
    """Return b, the dual objective, the primal objective, and the steepest slope of any pair."""
    alpha, residual = state.beta * y, state.residual  # y − Σⱼ αⱼyⱼK(xⱼ, x)
    highest, lowest = (residual + state.rising).max(), (residual + state.falling).min()
    free = (alpha > 0) & (alpha < C)
    b = residual[free].mean() if free.any() else (highest + lowest) / 2
    margins = y * (y - residual + b)
    half_square = state.beta @ (y - residual) / 2  # ½‖w‖²
    if math.isfinite(C):
        primal = half_square + C * np.maximum(1 - margins, 0).sum()
    else:  # Scale w and b until the nearest point has a margin of 1.
        primal = half_square / margins.min() ** 2 if margins.min() > 1e-9 else math.inf
    rows = np.flatnonzero(alpha)
    b += state.gram.at_origin(rows, state.beta[rows])
    return b, alpha.sum() - half_square, primal, max(highest - lowest, 0)


def _check(run: SMORecord) -> None:
    """The optimum lies between the objectives, and no further off than the slopes allow."""
    optimum, error = run.svm.dual, 10 * TOLERANCE * run.svm.primal
    distance = np.abs(run.svm.alpha - run.alpha_at(run.steps)).sum() / 2
    between = run.duals.max() - error <= optimum <= run.primals.min() + error
    if not (between and optimum - run.duals[-1] <= run.violations[-1] * distance + error):
        raise LinclassError(
            "Rounding errors lead sequential minimal optimization astray on this problem.",
            "Try --standardize, a smaller -C or another --gamma.",
        )


def fit_smo(
    X: ArrayLike,
    y: ArrayLike,
    *,
    C: float = 1.0,
    kernel: Kernel | str = LINEAR,
    tolerance: float = 1e-6,
    max_steps: int = MOST_STEPS,
) -> SMORecord:
    """Record SMO on labels ±1, until no pair's slope is above `tolerance` or the steps run out."""
    if not (0 < tolerance < 1 and max_steps >= 1):
        raise LinclassError("SMO needs a tolerance between 0 and 1, and at least one step.")
    svm = fit_svm(X, y, C=C, kernel=kernel)
    (n, d), gram = svm.X.shape, make_gram(svm.X, svm.kernel, DOUBLE)
    most = int(min(max_steps, MOST_STEPS, 1 + MOST_WORK / (n * max(1, d / 10))))
    state = Pairs(Problem(svm.X, svm.y, svm.kernel, svm.C).dual(gram), gram, np.zeros(n))
    steps, multipliers, measures = [], [], [_measure(state, svm.y, svm.C)]
    for step in islice(state.steps(tolerance), most):
        steps.append(step)
        multipliers.append(np.abs(state.beta[[step.i, step.j]]))
        measures.append(_measure(state, svm.y, svm.C))
    i, j, *parabolas = map(np.array, zip(*steps, strict=True))
    run = SMORecord(
        svm, tolerance, np.c_[i, j], np.array(multipliers), *parabolas, *np.array(measures).T
    )
    _check(run)
    return run

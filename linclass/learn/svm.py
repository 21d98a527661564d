"""Support vector machines, for two classes and for regression."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linclass.core.settings import parse_setting
from linclass.errors import LinclassError
from linclass.learn.data import Floats, Ints
from linclass.learn.inputs import as_points, examples, labelled
from linclass.learn.kernels import LINEAR, Kernel, as_kernel
from linclass.learn.mistakes import misclassified
from linclass.learn.solver.problem import Optimum, Problem
from linclass.learn.solver.solve import Infeasible, Solver
from linclass.learn.threads import threads_for

KINDS = np.array(["zero", "free", "bound"])


@dataclass(frozen=True, eq=False)
class SupportRecord(Optimum):
    """A solution with its problem: what the SVM and support vector regression share.

    `w` is None unless the kernel is linear.
    """

    X: Floats
    y: Floats
    kernel: Kernel
    C: float
    w: Floats | None

    @property
    def beta(self) -> Floats:
        """The signed weight of each point in f."""
        return self.alpha

    @property
    def support(self) -> Ints:
        """The rows whose α is not 0."""
        return np.flatnonzero(self.alpha)

    @property
    def free(self) -> Ints:
        """The rows with 0 < |α| < C."""
        return np.flatnonzero((self.alpha != 0) & (np.abs(self.alpha) < self.C))

    @property
    def bound(self) -> Ints:
        """The rows with |α| = C."""
        return np.flatnonzero(np.abs(self.alpha) == self.C)

    @property
    def kinds(self) -> tuple[str, ...]:
        """For each row: 'zero' (α = 0), 'free' (0 < |α| < C) or 'bound' (|α| = C)."""
        return tuple(KINDS[(self.alpha != 0) * 1 + (np.abs(self.alpha) == self.C)].tolist())

    @property
    def b_unique(self) -> bool:
        return self.b_interval[0] == self.b_interval[1]

    @property
    def margin(self) -> float:
        """1/‖w‖: the distance from the boundary to either margin line. Infinite if w = 0."""
        return 1 / self.norm if self.norm else math.inf

    @property
    def gap(self) -> float:
        """The primal objective less the dual."""
        return self.primal - self.dual

    def decide(self, points: ArrayLike) -> Floats:
        """Return f at new points."""
        with threads_for(len(self.y)):
            return self.function(as_points(points, self.X.shape[1]))


@dataclass(frozen=True, eq=False)
class SVMRecord(SupportRecord):
    """A fitted SVM. Every α is at least 0, and β = αy."""

    @property
    def beta(self) -> Floats:
        return self.alpha * self.y

    @property
    def width(self) -> float:
        """2/‖w‖: the full width of the street."""
        return 2 * self.margin

    @property
    def mistakes(self) -> int:
        """How many training points have y f(x) ≤ 0."""
        return int(misclassified(self.decision, self.y).sum())


@dataclass(frozen=True, eq=False)
class SVRRecord(SupportRecord):
    """A fitted regression. `alpha` is α − α*, and `slack` is the distance outside the tube."""

    epsilon: float

    @property
    def residuals(self) -> Floats:
        """y − f(x): positive above the fit."""
        return self.y - self.decision


class NotSeparable(LinclassError):
    """A hard margin, or a tube with no slack, does not exist for this data."""


def has_conflict(problem: Problem) -> bool:
    """Say whether two copies of one point have targets that no function can meet together."""
    places = np.unique(problem.X, axis=0, return_inverse=True)[1].ravel()
    low, high = np.full(len(places), np.inf), np.full(len(places), -np.inf)
    np.minimum.at(low, places, problem.y)
    np.maximum.at(high, places, problem.y)
    return bool((high - low > 2 * (problem.epsilon or 0) * (1 + 1e-12)).any())


def no_hard_solution(problem: Problem) -> NotSeparable:
    """Explain why a problem with C = ∞ has no solution."""
    if problem.epsilon is not None:
        return NotSeparable(
            f"No tube with --epsilon {problem.epsilon:g} holds every point, so -C inf has no "
            "solution.",
            "Use a finite -C, such as -C 1, or a larger --epsilon.",
            "C",
        )
    why = f" with the {problem.kernel.name} kernel"
    if has_conflict(problem):
        why = ": one point appears in both classes"
    return NotSeparable(
        f"The classes are not separable{why}, so no hard margin exists.",
        "Use a soft margin: a finite -C, such as -C 1.",
        "C",
    )


def solve(problem: Problem, solver: Solver) -> Any:
    """Return the record of a problem: an `SVRRecord` if it has an ε, or else an `SVMRecord`."""
    problem.kernel.check_definite(problem.X)
    if math.inf == problem.C and problem.kernel.radial and has_conflict(problem):
        raise no_hard_solution(problem)
    try:
        with threads_for(len(problem.y)):
            solution = solver(problem)
    except Infeasible:
        raise no_hard_solution(problem) from None
    found = vars(solution) | {name: getattr(problem, name) for name in ("X", "y", "kernel", "C")}
    found["w"] = found["function"].coefficients if problem.kernel.name == "linear" else None
    if problem.epsilon is None:
        return SVMRecord(**found)
    return SVRRecord(epsilon=problem.epsilon, **found)


def pose(
    X: ArrayLike, y: ArrayLike, C: float, kernel: Kernel | str, epsilon: float | None = None
) -> Problem:
    """Check the parts of a problem, which is regression if there is an ε."""
    X, y = labelled(X, y) if epsilon is None else examples(X, y)
    epsilon = None if epsilon is None else parse_setting("epsilon", epsilon)
    return Problem(X, y, as_kernel(kernel), parse_setting("C", C), epsilon)


def fit_svm(
    X: ArrayLike, y: ArrayLike, *, C: float = 1.0, kernel: Kernel | str = LINEAR
) -> SVMRecord:
    """Fit an SVM to labels ±1. `C = inf` is the hard margin, and may raise `NotSeparable`."""
    return solve(pose(X, y, C, kernel), Solver())


def fit_svr(
    X: ArrayLike,
    y: ArrayLike,
    *,
    C: float = 1.0,
    epsilon: float = 0.1,
    kernel: Kernel | str = LINEAR,
) -> SVRRecord:
    """Fit ε-support vector regression to real targets."""
    return solve(pose(X, y, C, kernel, parse_setting("epsilon", epsilon)), Solver())

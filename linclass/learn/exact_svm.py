"""Small SVMs, solved and checked in fractions. No float takes part."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from numpy.typing import ArrayLike

from linclass.learn.kernels import LINEAR, Kernel
from linclass.learn.rationals import (
    ONE,
    ZERO,
    Matrix,
    NoExactForm,
    Root,
    Vector,
    dot,
    rational,
    rationals,
    solve_equations,
)
from linclass.learn.svm import no_hard_solution, pose

MOST_POINTS = 100
MOST_SUPPORT_DIGITS = 1_000
"""The most digits in the numerators and denominators of all the multipliers, at any step."""
Limits = tuple[Fraction | None, Fraction | None]
"""The least and the greatest value of a variable. None is no limit."""


@dataclass(frozen=True)
class ExactKernel:
    """(γ a·b + coef0)^degree. The linear kernel has the defaults."""

    name: str = "linear"
    gamma: Fraction = ONE
    degree: int = 1
    coef0: Fraction = ZERO

    def __call__(self, a: Vector, b: Vector) -> Fraction:
        return (self.gamma * dot(a, b) + self.coef0) ** self.degree


@dataclass(frozen=True)
class ExactSVM:
    """An SVM in fractions. A `C` of None is the hard margin.

    If α is not unique, `other_alpha` is another that is optimal too.
    """

    X: Matrix
    y: tuple[int, ...]
    kernel: ExactKernel
    C: Fraction | None
    alpha: Vector
    b_interval: Vector
    other_alpha: Vector | None = None

    @property
    def beta(self) -> Vector:
        return tuple(alpha * y for alpha, y in zip(self.alpha, self.y, strict=True))

    @property
    def b(self) -> Fraction:
        """The bias or, if many are optimal, the middle one."""
        return sum(self.b_interval, ZERO) / 2

    @property
    def w(self) -> Vector | None:
        """The weights, if the kernel is linear."""
        columns = zip(*self.X, strict=True)
        return tuple(dot(self.beta, c) for c in columns) if self.kernel.name == "linear" else None

    def decide(self, point: Vector) -> Fraction:
        """Return the score f of one point."""
        terms = (self.alpha[i] * self.y[i] * self.kernel(self.X[i], point) for i in self.support)
        return sum(terms, self.b)

    @cached_property
    def decision(self) -> Vector:
        return tuple(map(self.decide, self.X))

    @cached_property
    def functional_margins(self) -> Vector:
        return tuple(y * score for y, score in zip(self.y, self.decision, strict=True))

    @property
    def slack(self) -> Vector:
        return tuple(max(1 - each, ZERO) for each in self.functional_margins)

    @cached_property
    def support(self) -> tuple[int, ...]:
        return tuple(i for i, alpha in enumerate(self.alpha) if alpha)

    @property
    def bound(self) -> tuple[int, ...]:
        """The rows with α = C."""
        return tuple(i for i, alpha in enumerate(self.alpha) if alpha == self.C)

    @property
    def on_margin(self) -> tuple[int, ...]:
        return tuple(i for i, each in enumerate(self.functional_margins) if each == 1)

    @property
    def alpha_unique(self) -> bool:
        return self.other_alpha is None

    @property
    def b_unique(self) -> bool:
        return self.b_interval[0] == self.b_interval[1]

    @property
    def norm_squared(self) -> Fraction:
        return dot(self.beta, (score - self.b for score in self.decision))

    @property
    def norm(self) -> Root:
        return Root.of(self.norm_squared)

    @property
    def margin(self) -> Root | None:
        """1/‖w‖, or None if w = 0."""
        return Root.of(1 / self.norm_squared) if self.norm_squared else None

    @property
    def width(self) -> Root | None:
        return Root.of(4 / self.norm_squared) if self.norm_squared else None

    @property
    def primal(self) -> Fraction:
        return self.norm_squared / 2 + (self.C or 0) * sum(self.slack)

    @property
    def dual(self) -> Fraction:
        return sum(self.alpha) - self.norm_squared / 2

    @property
    def optimal(self) -> bool:
        """Whether every KKT condition holds. Stationarity in w does, since f is made from α."""
        return sum(self.beta) == 0 and all(
            alpha >= 0
            and (self.C is None or alpha <= self.C)
            and (margin >= 1 or alpha == self.C)
            and (margin <= 1 or alpha == 0)
            for alpha, margin in zip(self.alpha, self.functional_margins, strict=True)
        )


def _movable(beta: Sequence[Fraction], limits: Sequence[Limits]) -> tuple[list[int], list[int]]:
    """Return the variables that can fall, and those that can rise."""
    falling, rising = (
        [i for i, each in enumerate(beta) if each != limits[i][end]] for end in (0, 1)
    )
    return falling, rising


def _room(beta: Sequence[Fraction], way: Vector, limits: Sequence[Limits]) -> list[Fraction]:
    """Return how far β can go in a direction until each variable meets its limit."""
    ends = ((i, limits[i][step > 0]) for i, step in enumerate(way) if step)
    return [(end - beta[i]) / way[i] for i, end in ends if end is not None]


def _moved(beta: Vector, way: Vector, length: Fraction) -> Vector:
    return tuple(each + length * step for each, step in zip(beta, way, strict=True))


def _maximize(K: Matrix, targets: Sequence[int], limits: Sequence[Limits]) -> tuple[Vector, bool]:
    """Maximize targets·β − ½βᵀKβ, with Σβ = 0 and within the limits, by an active-set method.

    Return the best β and True or, if there is no maximum, a direction of endless gain and False.
    Every step gains, so no set of free variables is solved twice.
    """
    beta = (ZERO,) * len(K)
    while True:
        slopes = [target - dot(row, beta) for target, row in zip(targets, K, strict=True)]
        falling, rising = _movable(beta, limits)
        if not falling or not rising:
            return beta, True
        down, up = min(falling, key=slopes.__getitem__), max(rising, key=slopes.__getitem__)
        if slopes[up] <= slopes[down]:
            return beta, True
        moving = sorted({*falling} & {*rising})
        if not moving:
            moving = [down, up]
        elif len({slopes[i] for i in moving}) == 1:
            moving.append(max(down, up, key=lambda i: abs(slopes[i] - slopes[moving[0]])))
        rows = [[*(K[i][j] for j in moving), ONE, slopes[i]] for i in moving]
        best, flat = solve_equations([*rows, [*[ONE] * len(moving), ZERO, ZERO]])
        steps = dict(zip(moving, best or flat[0], strict=False))
        way = tuple(steps.get(i, ZERO) for i in range(len(K)))
        if dot(way, slopes) < 0:
            way = tuple(-step for step in way)
        if not (lengths := _room(beta, way, limits) + [ONE] * bool(best)):
            return way, False
        beta = _moved(beta, way, min(lengths))
        bits = sum((each.numerator * each.denominator).bit_length() for each in beta)
        if bits * math.log10(2) > MOST_SUPPORT_DIGITS:
            raise NoExactForm(
                f"Written as fractions, the multipliers need over {MOST_SUPPORT_DIGITS:,} digits.",
                "Use fewer points or rounder numbers, or leave out --fractions.",
            )


def _other_alpha(svm: ExactSVM, K: Matrix, limits: Sequence[Limits]) -> Vector | None:
    """Look for a way to share α differently among the points on the margin, with the same f."""
    rows, beta = svm.on_margin, svm.beta
    falling, rising = _movable(beta, limits)
    found, bounded = _maximize(
        tuple(tuple(K[i][j] for j in rows) for i in rows),
        [(i in rising) - (i in falling) for i in rows],
        [(None if i in falling else ZERO, None if i in rising else ZERO) for i in rows],
    )
    if bounded:
        return None
    way = tuple(found[rows.index(i)] if i in rows else ZERO for i in range(len(K)))
    return tuple(map(abs, _moved(beta, way, min(_room(beta, way, limits)))))


def _exact_kernel(kernel: Kernel) -> ExactKernel:
    if kernel.radial:
        raise NoExactForm(
            f"The values of the {kernel.name} kernel are powers of e, and not fractions.",
            "Use --kernel linear or poly.",
            "kernel",
        )
    if kernel.name == "linear":
        return ExactKernel()
    gamma, coef0 = rational(kernel.gamma, "gamma"), rational(kernel.coef0, "coef0")
    return ExactKernel("poly", gamma, kernel.degree, coef0)


def exact_svm(
    X: ArrayLike, y: ArrayLike, *, C: float = 1.0, kernel: Kernel | str = LINEAR
) -> ExactSVM:
    """Fit an SVM in fractions. `C = inf` is the hard margin, and may raise `NotSeparable`."""
    problem = pose(X, y, C, kernel)
    function = _exact_kernel(problem.kernel)
    if (n := len(problem.y)) > MOST_POINTS:
        raise NoExactForm(
            f"An SVM is solved in fractions for up to {MOST_POINTS} points, and there are {n:,}.",
            "Use fewer rows, or leave out --fractions.",
            "data",
        )
    problem.kernel.check_definite(problem.X)
    points, labels = tuple(map(rationals, problem.X)), tuple(map(int, problem.y))
    price = None if math.isinf(problem.C) else rational(problem.C, "C")
    limits = [(ZERO, price) if label > 0 else (price and -price, ZERO) for label in labels]
    K = tuple(tuple(function(a, b) for b in points) for a in points)
    beta, bounded = _maximize(K, labels, limits)
    if not bounded:
        raise no_hard_solution(problem)
    biases = [label - dot(row, beta) for label, row in zip(labels, K, strict=True)]
    falling, rising = _movable(beta, limits)
    interval = max(biases[i] for i in rising), min(biases[i] for i in falling)
    svm = ExactSVM(points, labels, function, price, tuple(map(abs, beta)), interval)
    other = _other_alpha(svm, K, limits)
    if not (svm.optimal and replace(svm, alpha=other or svm.alpha).optimal):
        raise ArithmeticError("The exact solution fails the KKT conditions.")
    return replace(svm, other_alpha=other)

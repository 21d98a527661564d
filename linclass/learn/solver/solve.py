"""Solving a problem with as many digits as it turns out to need."""

import logging
import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from linclass.errors import LinclassError
from linclass.learn.data import Floats
from linclass.learn.solver.active_set import ActiveSet, Dual, Unbounded
from linclass.learn.solver.arithmetic import DOUBLE, EXTENDED, Arithmetic, Multiple
from linclass.learn.solver.audit import Audit
from linclass.learn.solver.gram import Dense, Gram, OutOfEffort, is_factored, make_gram
from linclass.learn.solver.problem import Optimum, Problem
from linclass.learn.solver.start import interior_point, plain_start
from linclass.learn.solver.working_set import high_rank_start

MOST_POINTS = 100_000
MOST_KERNEL_POINTS = 10_000
MOST_RANK = 300
MOST_PLAIN = 200
"""Up to so many points, or as many as there are features, cvxopt gets the dual as it is."""
# Work is counted in rough nanoseconds, so that an answer never depends on a clock.
FIRST_EFFORT = 6e10
NEEDED_EFFORT = 1.5e10
POLISH_EFFORT = 1e9

log = logging.getLogger(__name__)


class Infeasible(LinclassError):
    """No function meets every constraint of a problem with C = ∞."""


class BeyondPrecision(LinclassError):
    """No answer could be found that passes the checks."""


def _bits(problem: Problem) -> int:
    """Return enough binary digits for the range of sizes in a problem."""
    X, kernel = problem.X, problem.kernel
    spread = np.ptp(X, axis=0)
    sizes = np.log2(np.concatenate([spread[spread > 0], [np.abs(X).max() or 1.0, 1.0]]))
    degree = kernel.degree if kernel.name == "poly" else 1
    others = (problem.price, problem.scale, problem.epsilon, kernel.gamma, abs(kernel.coef0))
    span = 2 * degree * np.ptp(sizes) + sum(abs(math.log2(value)) for value in others if value)
    return 64 * math.ceil((170 + 2 * span) / 64)


def _precisions(problem: Problem) -> Iterator[Arithmetic]:
    yield DOUBLE
    if EXTENDED.bits > DOUBLE.bits and len(problem.y) > 100:
        yield EXTENDED
    bits = _bits(problem)
    for each in (bits, 4 * bits):
        yield Multiple(each, cost=150 + each / 4)


def _cold_start(problem: Problem, dual: Dual) -> Floats:
    """Return β in units of the problem's price, from the first form that cvxopt can solve.

    The finish reaches the optimum from any start, so if there is none, β = 0 only costs time.
    """
    gram = dual.gram
    if isinstance(gram, Dense) and gram.numbers is DOUBLE and problem.X.shape[1] > 6:
        gram.slots(np.arange(gram.n))  # With many features, rows cost far less in bulk.
    L, left = gram.factor(MOST_RANK, 1e-7 * problem.scale / problem.C)
    if problem.epsilon is None and gram.n <= max(MOST_PLAIN, L.shape[1]):
        try:
            return plain_start(L, problem.y, problem.C) / problem.price
        except (ArithmeticError, ValueError) as error:
            log.debug("cvxopt gave no start on the plain dual (%s), so it is rescaled.", error)
    top = float(np.vecdot(L, L).max())
    if isinstance(gram, Dense) and gram.numbers is DOUBLE and left > 1e-4 * top:
        return high_rank_start(dual, gram, problem.scale) / problem.price
    try:
        return _factored_start(problem, dual, L, top)
    except (ArithmeticError, ValueError) as error:
        log.debug("cvxopt gave no start when rescaled (%s), so the finish starts at 0.", error)
        return np.zeros(gram.n)


def _factored_start(problem: Problem, dual: Dual, L: Floats, top: float) -> Floats:
    """Solve for the kernel LLᵀ, whose largest value is `top`. A high C stands in for ∞."""
    hard = math.isinf(problem.C)
    C = 1e6 * problem.scale / (top or 1.0) if hard else problem.C
    if not 0 < C < math.inf:
        raise OverflowError("no float can stand in for an infinite C")
    shares = interior_point(L, dual.targets.astype(float), C, problem.epsilon)
    if hard and np.abs(shares).max() >= 1:
        raise ArithmeticError("a multiplier reached the C that stands in for infinity")
    return shares * C if hard else shares


@dataclass
class Solver:
    """Solves problems, each from where the last one ended.

    Unless `thorough`, more digits are used only if decision values need them, not to settle a tie
    or the last digits of α.
    """

    thorough: bool = True
    start: Floats | None = None
    grams: dict[Arithmetic, Gram] = field(default_factory=dict)

    def __call__(self, problem: Problem) -> Optimum:
        _check_size(problem)
        best: Optimum | None = None
        for numbers in _precisions(problem):
            precise = isinstance(numbers, Multiple)
            try:
                with numbers.active():
                    effort = POLISH_EFFORT if best else NEEDED_EFFORT
                    audit = self._attempt(problem, numbers, effort)
                    best = (solution := audit.solution()) or best
                    if solution and (precise or not self.thorough or _settled(audit)):
                        break
                    too_rough = not audit.error < 1e-3  # NaN counts.
                    if too_rough and len(problem.y) > 100 and not problem.kernel.radial:
                        self.start = None
            except OutOfEffort:
                if precise or (problem.kernel.radial and len(problem.y) > 500):
                    break  # More digits would only cost more.
            except Unbounded as ray:
                if (ray.certain or precise) and math.inf == problem.C and not problem.kernel.radial:
                    self.start = None
                    raise Infeasible from None
        if best is None or not _representable(best):
            self.start = None
            raise BeyondPrecision(
                "This problem is too ill-conditioned to solve to six digits, so there is no answer "
                "to trust.",
                "Try --standardize, a smaller -C or another --gamma.",
            )
        return best

    def _gram(self, problem: Problem, numbers: Arithmetic) -> Gram:
        known = self.grams.get(numbers)
        if known is None or known.X is not problem.X or known.kernel != problem.kernel:
            self.grams.pop(numbers, None)
            known = self.grams[numbers] = make_gram(problem.X, problem.kernel, numbers)
        return known

    def _attempt(self, problem: Problem, numbers: Arithmetic, effort: float) -> Audit:
        if numbers is not DOUBLE and problem.X.size * numbers.cost * 30 > effort:
            raise OutOfEffort
        gram = self._gram(problem, numbers)
        gram.allowance = FIRST_EFFORT if numbers is DOUBLE else effort
        dual = problem.dual(gram)
        start = _cold_start(problem, dual) if self.start is None else self.start
        state = ActiveSet(dual, numbers.array(start) * numbers.number(problem.price))
        try:
            state.solve(20 * gram.n + 200)
        finally:
            reached = (state.beta / numbers.number(problem.price)).astype(float)
            self.start = reached if np.isfinite(reached).all() else None
        return Audit(problem, state)


def _settled(audit: Audit) -> bool:
    """Say whether more digits are needless, or are too dear to spend on α alone."""
    return audit.sharp or len(audit.state.basis.free) > 200


def _representable(solution: Optimum) -> bool:
    sizes = [solution.b, solution.primal, solution.norm, np.abs(solution.alpha).max()]
    return bool(np.isfinite(sizes).all())


def _check_size(problem: Problem) -> None:
    most = MOST_POINTS if is_factored(problem.X.shape, problem.kernel) else MOST_KERNEL_POINTS
    if (n := len(problem.y)) > most:
        raise LinclassError(
            f"{n:,} points is over the limit of {most:,} for the {problem.kernel.name} kernel.",
            "Use a sample of the rows.",
            "data",
        )

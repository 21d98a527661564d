"""A first solution for a kernel matrix of high rank.

Pairwise steps find which points are in doubt, and cvxopt then solves for those alone.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from linclass.learn.data import Floats
from linclass.learn.solver.active_set import Dual
from linclass.learn.solver.gram import Dense, Gram
from linclass.learn.solver.start import OPTIONS, snapped, view

MOST_WORKING = 2_000


class PairMove(NamedTuple):
    """βᵢ rose by `length`, and βⱼ fell by as much. A length δ gains slope·δ − ½ curvature·δ²."""

    i: int
    j: int
    slope: float
    curvature: float
    length: float


class Pairs:
    """Sequential minimal optimization, which moves weight between two points at a time."""

    def __init__(self, dual: Dual, gram: Gram, beta: Floats) -> None:
        self.dual, self.gram, self.beta = dual, gram, beta.copy()
        support, epsilon = np.flatnonzero(beta), float(dual.epsilon)
        self.residual = dual.targets - gram.times(support, beta[support])
        # Added to the residuals, these give each slope, or rule out a multiplier at its bound.
        self.rising = np.where(beta < dual.high, np.where(beta < 0, epsilon, -epsilon), -np.inf)
        self.falling = np.where(beta > dual.low, np.where(beta > 0, -epsilon, epsilon), np.inf)

    def steps(self, tolerance: float) -> Iterator[PairMove]:
        """Take steps, and yield each when it is taken, until no slope is above tolerance.

        i has the steepest slope upward. Its partner j promises the most gain, slope²/curvature.
        Of points that differ only by rounding, the first is taken.
        """
        gram, residual, rising, falling = self.gram, self.residual, self.rising, self.falling
        diagonal, least = gram.diagonal(), 2e-12 * (float(gram.size.max()) or 1) ** 2
        while True:
            upward = residual + rising
            i = int((upward >= upward.max() - 1e-3 * tolerance).argmax())
            slopes = upward[i] - (residual + falling)
            if not slopes.max() > tolerance:
                return
            row = gram.row(i)
            curvatures = np.maximum(diagonal[i] + diagonal - 2 * row, least)
            gains = slopes * np.abs(slopes) / curvatures
            j = int((gains >= (1 - 1e-7) * gains.max()).argmax())
            slope, curvature = float(slopes[j]), float(curvatures[j])
            length = self._move(i, j, slope / curvature)
            residual -= length * (row - gram.row(j))
            yield PairMove(i, j, slope, curvature, length)

    def _move(self, i: int, j: int, peak: float) -> float:
        """Go to the parabola's peak, or stop exactly on a bound. Return how far that is."""
        beta, low, high, epsilon = self.beta, self.dual.low, self.dual.high, self.dual.epsilon
        top, bottom = (0.0 if beta[i] < 0 else high[i]), (0.0 if beta[j] > 0 else low[j])
        length = min(peak, top - beta[i], beta[j] - bottom)
        reach = length * (1 + 1e-11)
        beta[i] = top if reach >= top - beta[i] else beta[i] + length
        beta[j] = bottom if reach >= beta[j] - bottom else beta[j] - length
        for k in (i, j):
            self.rising[k] = -np.inf if beta[k] >= high[k] else epsilon if beta[k] < 0 else -epsilon
            self.falling[k] = np.inf if beta[k] <= low[k] else -epsilon if beta[k] > 0 else epsilon
        return float(length)

    def run(self, tolerance: float, most_steps: int) -> bool:
        """Step until no slope is above tolerance, and say whether that was reached."""
        return sum(1 for _ in islice(self.steps(tolerance), most_steps)) < most_steps

    def doubts(self) -> tuple[Floats, Floats, Floats]:
        """Return each point's best slope (infinite if it is free), its side, and its residual."""
        beta, dual = self.beta, self.dual
        free = (beta != 0) & (beta > dual.low) & (beta < dual.high)
        b = np.median((self.residual + self.rising)[free] if free.any() else self.residual)
        up, down = self.residual + self.rising - b, b - self.residual - self.falling
        side = np.where(beta != 0, np.sign(beta), np.where(up > down, 1.0, -1.0))
        return np.where(free, np.inf, np.maximum(up, down)), side, self.residual - b


class BoxedQP:
    """Minimize ½aᵀQa + q·a, subject to 0 ≤ a ≤ 1 and side·a = total. Operators for cvxopt."""

    def __init__(self, Q: Floats, side: Floats) -> None:
        self.Q, self.side = Q, side

    def P(self, x: Any, y: Any, alpha: float = 1.0, beta: float = 0.0) -> None:
        view(y)[:] = beta * view(y) + alpha * (self.Q @ view(x))

    def G(self, x: Any, y: Any, alpha: float = 1.0, beta: float = 0.0, trans: str = "N") -> None:
        given, m = view(x), len(self.Q)
        product = np.concatenate([-given, given]) if trans == "N" else given[m:] - given[:m]
        view(y)[:] = beta * view(y) + alpha * product

    def kkt(self, W: dict[str, Any]) -> Callable[[Any, Any, Any], None]:
        from scipy.linalg.lapack import dpotrf, dpotrs

        inverse, m = view(W["di"]).copy(), len(self.Q)
        H = self.Q.copy()
        H[np.diag_indices(m)] += inverse[:m] ** 2 + inverse[m:] ** 2 + 1e-12 * H.diagonal()
        factor, failed = dpotrf(H.T, lower=1, clean=0, overwrite_a=1)
        if failed:
            raise ArithmeticError
        across = dpotrs(factor, self.side, lower=1)[0]

        def solve(x: Any, y: Any, z: Any) -> None:
            weighted = inverse**2 * view(z)
            a = dpotrs(factor, view(x) + weighted[m:] - weighted[:m], lower=1)[0]
            y[0] = float((self.side @ a - y[0]) / (self.side @ across))
            view(x)[:] = a = a - y[0] * across
            view(z)[:] = inverse * (np.concatenate([-a, a]) - view(z))

        return solve

    def minimize(self, q: Floats, total: float) -> Floats:
        from cvxopt import matrix, solvers

        h, A = matrix(np.repeat([0.0, 1.0], len(q))), matrix(self.side[None])
        answer = solvers.coneqp(
            self.P, matrix(q), self.G, h, A=A, b=matrix(total), kktsolver=self.kkt, options=OPTIONS
        )
        (room, slack), (share, rest) = (view(answer[key]).reshape(2, -1) for key in "zs")
        return snapped(share, rest, room, slack)


def _solve_doubtful(pairs: Pairs, scale: float) -> Floats | None:
    """Solve for the points nearest their margins. Return None if that would not be worthwhile."""
    slopes, side, residual = pairs.doubts()
    unsettled, free = np.count_nonzero(slopes > 0), np.count_nonzero(slopes == np.inf)
    if unsettled - free < 10 or (size := int(unsettled * 1.25) + 100) > MOST_WORKING:
        return None
    working, beta = np.argsort(-slopes, kind="stable")[:size], pairs.beta.copy()
    side, C = side[working], min(float(pairs.dual.high.max()), 1e3 * np.abs(beta).max())
    Q = pairs.gram.block(working, working)
    # Since side·a is fixed, adding a constant to K changes nothing but makes it definite.
    Q = (Q + pairs.gram.kernel.radial) * (side[:, None] * side * (C / scale))
    shares = np.abs(beta[working]) / C
    q = (pairs.dual.epsilon - side * residual[working]) / scale - Q @ shares
    try:
        beta[working] = side * C * BoxedQP(Q, side).minimize(q, float(side @ shares))
    except (ArithmeticError, ValueError):
        return None
    return beta


def high_rank_start(dual: Dual, gram: Dense, scale: float) -> Floats:
    """Return a β that is near the optimum."""
    pairs, tolerance = Pairs(dual, gram, np.zeros(gram.n)), 1e-6 * scale
    if pairs.run(tolerance, 3 * gram.n):
        return pairs.beta
    for attempt in range(6):
        if (beta := _solve_doubtful(pairs, scale)) is not None:
            pairs = Pairs(dual, gram, beta)
        elif (attempt and np.count_nonzero(pairs.doubts()[0] > 0) < MOST_WORKING / 2) or pairs.run(
            tolerance, 2 * gram.n
        ):
            break
    return pairs.beta

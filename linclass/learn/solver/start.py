"""A first solution from cvxopt, close enough for the active-set method to finish quickly.

A small SVM goes to `solve_dual`. A large one, or a regression, is posed in a factor of K, so that
no n × n matrix is needed. If cvxopt fails, these raise `ArithmeticError` or `ValueError`.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from linclass.learn.data import Floats
from linclass.learn.dual import solve_dual

OPTIONS = {"show_progress": False, "maxiters": 60, "abstol": 1e-9, "reltol": 1e-10, "feastol": 1e-7}
NEAR = 1e-5


def view(vector: Any) -> Floats:
    return np.asarray(vector)[:, 0]


def snapped(share: Floats, rest: Floats, room: Floats, slack: Floats) -> Floats:
    """Make a multiplier exactly 0 or 1 where its partner in complementarity is the larger."""
    share = np.where(share < room * share.max(), 0, np.where(rest < slack, 1, share))
    return np.clip(np.nan_to_num(share), 0, 1)


def plain_start(L: Floats, y: Floats, C: float) -> Floats:
    """Return β from the dual as it is written, for the kernel LLᵀ. α near 0 or C is put there."""
    L = L - L.mean(axis=0)  # Since Σ αᵢyᵢ = 0, a shift changes nothing.
    K = L @ L.T
    size = float(K.max()) or 1.0
    alpha = solve_dual(K / size, y, C * size) / size
    return y * np.select([alpha > (1 - NEAR) * C, alpha > NEAR * alpha.max()], [C, alpha])


class Hinges:
    """Minimize ½Σ λₖvₖ² + Σξ over (v, ξ), subject to Bv + ξ ≥ levels and ξ ≥ 0.

    The methods are cvxopt's operators. They eliminate ξ, so that a step costs O(n·rank²).
    """

    def __init__(self, B: Floats, penalty: Floats) -> None:
        self.B, self.penalty = B, penalty
        self.n, self.width = B.shape

    def P(self, x: Any, y: Any, alpha: float = 1.0, beta: float = 0.0) -> None:
        out = view(y)
        out *= beta
        out[: self.width] += alpha * self.penalty * view(x)[: self.width]

    def G(self, x: Any, y: Any, alpha: float = 1.0, beta: float = 0.0, trans: str = "N") -> None:
        given, out = view(x), view(y)
        if trans == "N":
            slack = given[self.width :]
            product = [self.B @ given[: self.width] + slack, slack]
        else:
            product = [given[: self.n] @ self.B, given[: self.n] + given[self.n :]]
        out[:] = beta * out - alpha * np.concatenate(product)

    def kkt(self, W: dict[str, Any]) -> Callable[[Any, Any, Any], None]:
        inverse = view(W["di"]).copy()
        hinge, floor = inverse[: self.n] ** 2, inverse[self.n :] ** 2
        both = hinge + floor
        scaled = self.B * np.sqrt(hinge * floor / both)[:, None]
        H = scaled.T @ scaled
        H[np.diag_indices_from(H)] += self.penalty + 1e-14 * H.diagonal() + 1e-30
        try:
            root = np.linalg.inv(np.linalg.cholesky(H))
        except np.linalg.LinAlgError as error:
            raise ArithmeticError from error

        def solve(x: Any, y: Any, z: Any) -> None:
            xs, zs = view(x), view(z)
            weighted = hinge * zs[: self.n]
            for_slack = xs[self.width :] - weighted - floor * zs[self.n :]
            for_v = xs[: self.width] - (weighted + hinge * for_slack / both) @ self.B
            v = (root @ for_v) @ root
            values = self.B @ v
            slack = (for_slack - hinge * values) / both
            xs[:] = np.concatenate([v, slack])
            zs[:] = -inverse * (np.concatenate([values + slack, slack]) + zs)

        return solve

    def multipliers(self, levels: Floats) -> Floats:
        """Return each hinge's multiplier, in [0, 1]. It is exactly 0 or 1 where that is clear."""
        from cvxopt import matrix, solvers

        q = matrix(np.concatenate([np.zeros(self.width), np.ones(self.n)]))
        h = matrix(np.concatenate([-levels, np.zeros(self.n)]))
        answer = solvers.coneqp(self.P, q, self.G, h, kktsolver=self.kkt, options=OPTIONS)
        (share, rest), (room, slack) = (view(answer[key]).reshape(2, -1) for key in "zs")
        return snapped(share, rest, room, slack)


def interior_point(L: Floats, targets: Floats, C: float, epsilon: float | None) -> Floats:
    """Return β / C for the kernel LLᵀ. Regression has an ε, and two hinges for each point."""
    n = len(targets)
    if epsilon is None:
        rows, signs, levels, scale = np.arange(n), targets, np.ones(n), 1.0
    else:
        rows, signs = np.tile(np.arange(n), 2), np.repeat([1.0, -1.0], n)
        scale = float(np.abs(targets).max()) or 1.0
        levels = (signs * targets[rows] - epsilon) / scale
    L = L - L.mean(axis=0)
    spread = np.maximum(np.abs(L).max(axis=0), np.sqrt(scale / C))
    B = np.column_stack([L / spread, np.ones(n)])[rows] * signs[:, None]
    penalty = np.append(scale / C / spread**2, 0)
    if not (np.isfinite(B).all() and np.isfinite(penalty).all()):
        raise OverflowError("the rescaled problem is beyond the range of floats")
    shares = Hinges(B, penalty).multipliers(levels)
    return np.bincount(rows, signs * shares).astype(float)

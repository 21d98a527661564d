"""The SVM's dual, as the lectures write it, handed to cvxopt."""

import math

import numpy as np

from linclass.learn.data import Floats

OPTIONS = {"show_progress": False, "maxiters": 40, "abstol": 1e-10, "reltol": 1e-9}


def solve_dual(K: Floats, y: Floats, C: float = math.inf) -> Floats:
    """Return the multipliers α for a kernel matrix K and labels ±1. C = ∞ is the hard margin.

        maximize    Σᵢ αᵢ − ½ Σᵢ Σⱼ αᵢ αⱼ yᵢ yⱼ K(xᵢ, xⱼ)
        subject to  0 ≤ αᵢ ≤ C  and  Σᵢ αᵢ yᵢ = 0

    cvxopt minimizes ½ αᵀPα + qᵀα, subject to Gα ≤ h and Aα = b. Its α comes close to 0 and to C,
    but never reaches them: `solver` makes it exact, and certifies it. If cvxopt finds no optimum,
    this raises `ArithmeticError` or `ValueError`, as cvxopt itself does.
    """
    from cvxopt import matrix, solvers, sparse

    n = len(y)
    P, q = np.outer(y, y) * K, -np.ones(n)
    G, h = -np.eye(n), np.zeros(n)  # −α ≤ 0
    if math.isfinite(C):
        G, h = np.vstack([G, np.eye(n)]), np.append(h, np.full(n, C))  # α ≤ C
    A, b = np.array([y], dtype=float), np.zeros(1)  # y·α = 0

    P, q, G, h, A, b = map(matrix, (P, q, G, h, A, b))
    answer = solvers.qp(P, q, sparse(G), h, A, b, options=OPTIONS)
    if answer["status"] != "optimal":
        raise ArithmeticError("cvxopt found no optimum of the dual")
    return np.ravel(answer["x"])

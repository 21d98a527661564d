"""Fitted decision functions, kept in forms that stay accurate far from the origin."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from linclass.learn.data import Floats, Frozen
from linclass.learn.kernels import Kernel, chunks, squared_distances
from linclass.learn.solver.arithmetic import DOUBLE, Arithmetic, Array, Multiple, shifted


@cache
def terms(d: int, degree: int) -> tuple[tuple[int, ...], ...]:
    """List the monomials of degree 1 and more, each as the columns that it multiplies."""
    orders = range(1, degree + 1)
    return tuple(term for k in orders for term in combinations_with_replacement(range(d), k))


def monomials(X: Array, degree: int) -> Array:
    """Return the value of each of the `terms` at each point."""
    if degree == 1:
        return X
    columns: dict[tuple[int, ...], Array] = {}
    for term in terms(X.shape[1], degree):
        columns[term] = X[:, term[-1]] * columns.get(term[:-1], 1)
    return np.column_stack(list(columns.values()))


def kernel_values(kernel: Kernel, A: Array, B: Array, numbers: Arithmetic) -> Array:
    """Return K(a, b), less 1 if it is radial. That keeps the digits of a wide kernel, and changes
    nothing in a sum whose weights add up to 0."""
    gamma = numbers.number(kernel.gamma)
    if kernel.radial:
        apart = squared_distances(A, B)
        return numbers.expm1((apart if kernel.name == "rbf" else numbers.sqrt(apart)) * -gamma)
    return ((A @ B.T) * gamma + numbers.number(kernel.coef0)) ** kernel.degree


@dataclass(frozen=True, eq=False)
class Polynomial(Frozen):
    """A polynomial in x − center. `coefficients` follow the order of `terms`."""

    center: Floats
    degree: int
    coefficients: Floats
    constant: float

    def __call__(self, X: Floats) -> Floats:
        near, values = shifted(X, self.center), np.empty(len(X))
        for part in chunks(len(X), len(self.coefficients) // 8):
            values[part] = monomials(near[part], self.degree) @ self.coefficients
        return values + self.constant


@dataclass(frozen=True, eq=False)
class Expansion(Frozen):
    """Σ weightᵢ K(x, pointᵢ) + constant, summed with `bits` binary digits.

    The weights and the constant are decimal text, since they may need more digits than a float's.
    """

    kernel: Kernel
    center: Floats
    points: Floats
    weights: tuple[str, ...]
    constant: str
    bits: int

    def __call__(self, X: Floats) -> Floats:
        numbers = DOUBLE if self.bits == DOUBLE.bits else Multiple(self.bits)
        values = np.full(len(X), float(self.constant))
        if not self.weights:
            return values
        with numbers.active():
            points, near = (numbers.centered(each, self.center) for each in (self.points, X))
            weights, constant = numbers.parse(self.weights), numbers.parse([self.constant])
            for part in chunks(len(X), len(points)):
                K = kernel_values(self.kernel, near[part], points, numbers)
                values[part] = K @ weights + constant
        return values

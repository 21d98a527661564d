"""Kernel matrices. Each may differ from the true one by terms that cancel when Σβ = 0."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from functools import cached_property

import numpy as np

from linclass.learn.data import Floats, Ints
from linclass.learn.kernels import Kernel, chunks
from linclass.learn.solver.arithmetic import DOUBLE, Arithmetic, Array, Number, middle
from linclass.learn.solver.functions import (
    Expansion,
    Polynomial,
    kernel_values,
    monomials,
    terms,
)


class OutOfEffort(Exception):
    """The calculation has used up the work allowed to it."""


class Gram(ABC):
    """A kernel matrix in some arithmetic. It counts the work done with it, up to `allowance`."""

    dimension: float  # The rank cannot be more than this.
    size: Array  # Of each point, in feature space.
    allowance: float = math.inf

    def __init__(self, X: Floats, kernel: Kernel, numbers: Arithmetic) -> None:
        self.X, self.kernel, self.numbers, self.n = X, kernel, numbers, len(X)

    def spend(self, operations: float) -> None:
        self.allowance -= operations * self.numbers.cost
        if self.allowance < 0:
            raise OutOfEffort

    @abstractmethod
    def block(self, rows: Ints, columns: Ints) -> Array:
        """Return K[rows, columns]."""

    @abstractmethod
    def times(self, index: Ints, weights: Array) -> Array:
        """Return K[:, index] @ weights."""

    def row(self, i: int) -> Array:
        return self.times(np.array([i]), self.numbers.array([1.0]))

    @abstractmethod
    def bulk(self, index: Ints, weights: Array, rows: Ints | slice = slice(None)) -> Array:
        """Bound the sizes of the terms in `times`, added up. Rounding errors scale with it."""

    @abstractmethod
    def diagonal(self) -> Array:
        """Return K[i, i]."""

    @abstractmethod
    def norm(self, index: Ints, weights: Array, values: Array) -> Number:
        """Return βᵀKβ, given the values Kβ."""

    @abstractmethod
    def norm_bulk(self, index: Ints, weights: Array) -> Number:
        """Return the size that the rounding error of `norm` scales with."""

    def at_origin(self, index: Ints, weights: Array) -> Number:
        """Return what must be added to this matrix's intercept to give the true kernel's b."""
        return 0

    def origin_bulk(self, index: Ints, weights: Array) -> Number:
        """Return the size that the rounding error of `at_origin` scales with."""
        return 0

    @abstractmethod
    def function(
        self, index: Ints, weights: Array, intercept: Number, tolerance: float
    ) -> Polynomial | Expansion:
        """Return the decision function, in a form whose rounding error is within tolerance."""

    def factor(self, most: int, negligible: float) -> tuple[Floats, float]:
        """Return L with K ≈ LLᵀ, by pivoted Cholesky, and the mean of the diagonal left over."""
        everything, one = np.arange(self.n), self.numbers.array([1.0])
        first = self.times(everything[:1], one)
        left = self.diagonal() - 2 * first + first[0]
        floor = max(left.max() * self.numbers.unit * 1e3, min(negligible, left.max() * 1e-6))
        L = self.numbers.zeros((int(min(most, self.n, self.dimension)), self.n))
        rank = 0
        while rank < len(L) and left[pivot := int(left.argmax())] > floor:
            self.spend(rank * self.n)
            column = self.times(everything[[pivot]], one) - first
            column = column - column[0] - L[:rank, pivot] @ L[:rank]
            L[rank] = column / self.numbers.sqrt(left[pivot])
            left = left - L[rank] ** 2
            rank += 1
        return L[:rank].T.astype(float), float(left.mean())


class Factored(Gram):
    """A linear or polynomial kernel as K = AUᵀ, where U holds the monomials of x − center."""

    def __init__(self, X: Floats, kernel: Kernel, numbers: Arithmetic) -> None:
        super().__init__(X, kernel, numbers)
        self.degree = 1 if kernel.name == "linear" else kernel.degree
        self.center = middle(X)
        self.U = monomials(numbers.centered(X, self.center), self.degree)
        self.origin = monomials(-numbers.array(self.center[None]), self.degree)[0]
        if self.degree == 1:
            self.A = self.U if kernel.name == "linear" else self.U * numbers.number(kernel.gamma)
            self.sizes = (abs(self.U),) * 2 if self.A is self.U else (abs(self.A), abs(self.U))
        else:
            slopes = self._slopes(np.vstack([X, self.center]))
            self.A = slopes[:-1] - slopes[-1]
            self.sizes = (abs(slopes[:-1]) + abs(slopes[-1])) * self.degree, abs(self.U)
        varying = int(np.count_nonzero(np.ptp(X, axis=0)))
        self.dimension = math.comb(varying + self.degree, varying) - 1
        if self.degree > 1 and not kernel.coef0:
            self.dimension = min(
                self.dimension, math.comb(X.shape[1] + self.degree - 1, self.degree)
            )

    @cached_property
    def size(self) -> Array:  # type: ignore[override]
        return self.numbers.sqrt(abs(self.diagonal()))

    def _slopes(self, points: Floats) -> Array:
        """Return the coefficients of K(point, x) as a polynomial in x − center."""
        numbers, degree = self.numbers, self.degree
        scaled = numbers.array(points) * numbers.number(self.kernel.gamma)
        base = scaled @ numbers.array(self.center) + numbers.number(self.kernel.coef0)
        powers = [base**power for power in range(degree)]
        slopes = monomials(scaled, degree)
        for column, term in enumerate(terms(points.shape[1], degree)):
            repeats = math.prod(map(math.factorial, Counter(term).values()))
            ways = math.perm(degree, len(term)) // repeats
            slopes[:, column] *= ways * powers[degree - len(term)]
        return slopes

    def coefficients(self, index: Ints, weights: Array) -> Array:
        self.spend(len(index) * self.A.shape[1])
        return weights @ self.A[index]

    def block(self, rows: Ints, columns: Ints) -> Array:
        self.spend(len(rows) * len(columns) * self.A.shape[1] / 8)
        return self.U[rows] @ self.A[columns].T

    def times(self, index: Ints, weights: Array) -> Array:
        self.spend(self.U.size)
        return self.U @ self.coefficients(index, weights)

    def bulk(self, index: Ints, weights: Array, rows: Ints | slice = slice(None)) -> Array:
        return self.sizes[1][rows] @ (abs(weights) @ self.sizes[0][index])

    def diagonal(self) -> Array:
        return (self.A * self.U).sum(axis=1)

    def norm(self, index: Ints, weights: Array, values: Array) -> Number:
        return self.coefficients(index, weights) @ (weights @ self.U[index])

    def norm_bulk(self, index: Ints, weights: Array) -> Number:
        return (abs(weights) @ self.sizes[0][index]) @ abs(weights @ self.U[index]) + (
            abs(weights) @ self.sizes[1][index]
        ) @ abs(self.coefficients(index, weights))

    def at_origin(self, index: Ints, weights: Array) -> Number:
        return self.origin @ self.coefficients(index, weights)

    def origin_bulk(self, index: Ints, weights: Array) -> Number:
        return abs(self.origin) @ (abs(weights) @ self.sizes[0][index])

    def function(
        self, index: Ints, weights: Array, intercept: Number, tolerance: float
    ) -> Polynomial:
        coefficients = self.coefficients(index, weights)
        rounding = abs(weights) @ self.sizes[0][index] * self.numbers.unit
        coefficients = np.where(abs(coefficients) <= rounding, 0, coefficients).astype(float)
        return Polynomial(self.center, self.degree, coefficients, float(intercept))

    def factor(self, most: int, negligible: float) -> tuple[Floats, float]:
        if self.kernel.name == "linear":
            return self.U.astype(float), 0.0
        return super().factor(most, negligible)


class Dense(Gram):
    """A kernel matrix whose rows are worked out when they are first needed."""

    dimension = math.inf

    def __init__(self, X: Floats, kernel: Kernel, numbers: Arithmetic) -> None:
        super().__init__(X, kernel, numbers)
        self.center = middle(X) if kernel.radial else np.zeros(X.shape[1])
        self.points = numbers.centered(X, self.center)
        self.slot, self.owner = np.full((2, self.n), -1)
        self.stored = 0
        self.store = np.empty((self.n if numbers.dtype is not object else 0, self.n), numbers.dtype)
        if kernel.radial:
            corners = np.stack([self.points.min(axis=0), self.points.max(axis=0)])
            largest = -kernel_values(kernel, corners[:1], corners[1:], numbers)[0, 0]
            self.size = numbers.zeros(self.n) + numbers.sqrt(largest)
        else:
            self.size = numbers.sqrt(self._powers(abs(kernel.coef0)) * kernel.degree)

    def _powers(self, coef0: float) -> Array:
        lengths = (self.points**2).sum(axis=1) * self.numbers.number(self.kernel.gamma)
        return (lengths + self.numbers.number(coef0)) ** self.kernel.degree

    def slots(self, index: Ints) -> Ints:
        """Return where these rows are in `store`, after working out any that are missing."""
        slots = self.slot[index]
        if slots.min(initial=0) >= 0:
            return slots
        missing = index[slots < 0]
        self.spend(
            len(missing) * self.n * (15 + self.X.shape[1] / (16 if self.numbers is DOUBLE else 1))
        )
        if (needed := self.stored + len(missing)) > len(self.store):
            self.store = np.resize(self.store, (min(2 * needed, self.n), self.n))
        fresh = self.store[self.stored : needed]
        for part in chunks(len(missing), self.n // max(1, self.X.shape[1] // 4)):
            rows = self.points[missing[part]]
            fresh[part] = kernel_values(self.kernel, rows, self.points, self.numbers)
        self.slot[missing] = np.arange(self.stored, needed)
        self.owner[self.stored : needed] = missing
        self.stored = needed
        return self.slot[index]

    def row(self, i: int) -> Array:
        slot = self.slot[i] if self.slot[i] >= 0 else self.slots(np.array([i]))[0]
        return self.store[slot]

    def block(self, rows: Ints, columns: Ints) -> Array:
        slots = self.slots(rows)
        return self.store[slots[:, None], columns]

    def times(self, index: Ints, weights: Array) -> Array:
        slots, m = self.slots(index), len(index)
        self.spend(m * self.n)
        if m * self.n < 50_000 or m < 8:
            return np.dot(weights, self.store[slots]) + self.numbers.zeros(self.n)
        self._bring_forward(slots)
        return np.dot(weights[self.slot[index].argsort(kind="stable")], self.store[:m])

    def _bring_forward(self, slots: Ints) -> None:
        """Swap rows to the front of the store. One call wants nearly the rows of the last."""
        taken = np.zeros(len(slots), dtype=bool)
        taken[slots[slots < len(slots)]] = True
        for near, far in zip(np.flatnonzero(~taken), slots[slots >= len(slots)], strict=True):
            pair = [near, far]
            self.store[pair], self.owner[pair] = self.store[pair[::-1]], self.owner[pair[::-1]]
            self.slot[self.owner[pair]] = pair

    def bulk(self, index: Ints, weights: Array, rows: Ints | slice = slice(None)) -> Array:
        return self.size[rows] * (abs(weights) @ self.size[index])

    def diagonal(self) -> Array:
        return self.numbers.zeros(self.n) if self.kernel.radial else self._powers(self.kernel.coef0)

    def norm(self, index: Ints, weights: Array, values: Array) -> Number:
        return weights @ values[index]

    def norm_bulk(self, index: Ints, weights: Array) -> Number:
        sizes = abs(weights) * self.size[index]
        return sizes.sum() * self.numbers.sqrt(sizes @ sizes) / 4

    def function(
        self, index: Ints, weights: Array, intercept: Number, tolerance: float
    ) -> Expansion:
        lost = float(self.bulk(index, weights).max() / tolerance)
        bits = DOUBLE.bits
        if self.numbers is not DOUBLE and lost > 2.0**bits:
            bits = self.numbers.bits
        texts = tuple(map(str, weights))
        return Expansion(self.kernel, self.center, self.X[index], texts, str(intercept), bits)


def is_factored(shape: tuple[int, ...], kernel: Kernel) -> bool:
    """Say whether the kernel has few enough features to list them."""
    n, d = shape
    if kernel.radial or kernel.name == "linear" or kernel.degree == 1:
        return not kernel.radial
    width = math.comb(d + kernel.degree, d)
    return width <= 300 and n * width <= 10_000_000


def make_gram(X: Floats, kernel: Kernel, numbers: Arithmetic) -> Gram:
    return (Factored if is_factored(X.shape, kernel) else Dense)(X, kernel, numbers)

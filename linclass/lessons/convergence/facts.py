"""The quantities in Novikoff's proof, for a perceptron in the plane with no bias."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linclass.errors import LinclassError
from linclass.learn.data import Dataset, Floats, Ints, Scaling
from linclass.learn.geometry import foot, rotated
from linclass.learn.perceptron import Line, PerceptronRecord, fit_perceptron
from linclass.learn.separability import Novikoff, is_separable
from linclass.learn.ties import first_max, first_min

FOLLOWED = 16
"""The most updates that are followed one by one."""
ORDERS = 12
"""So many shuffled runs are averaged at each margin."""
ADDED = 400
"""So many points join the data, to show that the bound does not count them."""
OVERRUN = 1.15
"""The wall is followed to this multiple of the bound."""
_MOST_POINTS = 40


def few(count: int) -> Ints:
    """Return the indices of so many points, or of an even sample if they would fill a plot."""
    return np.arange(0, count, -(-count // _MOST_POINTS))


def whole_updates(bound: float) -> int:
    """Return how many updates a bound allows, even if it was rounded to just under that."""
    return math.floor(bound * (1 + 1e-9))


def shown_bound(bound: float) -> float:
    """Round a bound to one decimal, but never up to a number of updates that it does not allow."""
    return min(round(bound, 1), whole_updates(bound) + 0.9)


def origin_in_gap(data: Dataset, line: Line) -> Dataset:
    """Shift the data so that a separating line passes through the origin."""
    origin = foot(line, data.X.mean(axis=0))
    old = data.scaling or Scaling(np.zeros(data.d), np.ones(data.d))
    return replace(data, X=data.X - origin, scaling=Scaling(old.undo(origin), old.scale))


def binding_points(folded: Floats, u: Floats) -> Ints:
    """Return the two points yx whose constraints bound the wedge of solutions."""
    angles = np.arctan2(folded @ rotated(u, 90), folded @ u)
    return np.array([first_max(angles), first_min(angles)])


def cap(u: Floats, near: float, radius: float, corners: int = 64) -> Floats:
    """Return the outline of the places within `radius` of zero, and at least `near` along u."""
    if near > radius or not radius:
        return np.zeros((0, 2))
    angles = np.arccos(near / radius) * np.linspace(-1, 1, corners)[:, None]
    return radius * (np.cos(angles) * u + np.sin(angles) * rotated(u, 90))


def room(terms: Novikoff, t: float) -> Floats:
    """Return the outline of the places where w can be after t updates."""
    return cap(terms.u, t * terms.gamma, terms.R * np.sqrt(t))


def fastest_growth(first: Floats, count: int) -> Floats:
    """Return weights that grow from 0 by steps as long as the first, each at a right angle to w."""
    weights, step = [0 * first, first], np.linalg.norm(first)
    for _ in range(count - 1):
        w = weights[-1]
        weights.append(w + rotated(w, 90) * step / np.linalg.norm(w))
    return np.array(weights)


@dataclass(frozen=True)
class Squeeze:
    """The classes moved together along u, until their margin is any `gamma`.

    `counts` holds the updates needed at each of the `gammas`, averaged over some orders.
    """

    data: Dataset
    terms: Novikoff

    @property
    def gammas(self) -> Floats:
        """The margins to try, from wide to narrow."""
        return self.terms.R * np.geomspace(0.3, 0.01, 13)

    @cached_property
    def lengths(self) -> Ints:
        return np.array([[len(run.indices) for run in self.runs(g)] for g in self.gammas])

    @property
    def counts(self) -> Floats:
        return self.lengths.mean(axis=1)

    @cached_property
    def typical(self) -> PerceptronRecord:
        """The run of middling length at the narrowest margin."""
        return self.runs(self.gammas[-1])[ORDERS // 2]

    @property
    def harder(self) -> bool:
        """Whether the narrowest margin takes more updates than the widest, beyond all doubt.

        The mean must be half as large again, and the rise over twice its standard error.
        """
        wide, narrow = self.lengths[[0, -1]]
        error = math.sqrt((wide.var(ddof=1) + narrow.var(ddof=1)) / ORDERS)
        return bool(narrow.mean() - wide.mean() > max(wide.mean() / 2, 2 * error))

    @property
    def widest(self) -> Dataset:
        return replace(self.data, X=self.points(self.gammas[0]))

    def points(self, gamma: float) -> Floats:
        return self.data.X + (gamma - self.terms.gamma) * self.data.y[:, None] * self.terms.u

    def bound(self, gamma: float) -> float:
        return float((np.linalg.norm(self.points(gamma), axis=1).max() / gamma) ** 2)

    def runs(self, gamma: float) -> list[PerceptronRecord]:
        """Return several shuffled runs, each to its end, from the shortest to the longest."""
        X, most = self.points(gamma), int(self.bound(gamma)) + 2
        runs = (
            fit_perceptron(X, self.data.y, bias=False, shuffle=True, seed=seed, max_epochs=most)
            for seed in range(ORDERS)
        )
        return sorted(runs, key=lambda run: len(run.indices))


@dataclass(frozen=True)
class Facts:
    """A `run` to its end on `data` that a line through the origin separates, and its `terms`.

    The origin has been `shifted` into the gap if it did not lie there.
    """

    data: Dataset
    run: PerceptronRecord
    terms: Novikoff
    shifted: bool

    @classmethod
    def of(cls, data: Dataset, separator: Line, shuffle: bool = False, seed: int = 0) -> "Facts":
        if shifted := not is_separable(data.X, data.y, bias=False):
            data = origin_in_gap(data, separator)
        run = fit_perceptron(
            data.X, data.y, bias=False, shuffle=shuffle, seed=seed, max_epochs=50_000
        )
        if not run.converged or run.novikoff is None:
            raise LinclassError(
                "The gap between these classes is so narrow that the perceptron needs over 50,000 "
                "epochs.",
                "Try a sample of the rows, or the lecture bayes-risk.",
            )
        return cls(data, run, run.novikoff, shifted)

    @property
    def total(self) -> int:
        return len(self.run.indices)

    @property
    def opening(self) -> int:
        """The update that the lecture opens on: the first or, in a very short run, none yet."""
        return int(self.total > 2)

    @property
    def followed(self) -> int:
        return min(self.total, FOLLOWED)

    @property
    def most(self) -> int:
        """The mistake bound."""
        return whole_updates(self.terms.bound)

    @cached_property
    def folded(self) -> Floats:
        """Each point times its label: the steps that w can take."""
        return self.data.X * self.data.y[:, None]

    @property
    def nearest(self) -> int:
        return first_min(self.folded @ self.terms.u)

    @property
    def farthest(self) -> int:
        return first_max(np.linalg.norm(self.data.X, axis=1))

    @property
    def closeness(self) -> float:
        """How far the view must move in for the margin to be plain."""
        return float(np.clip(0.35 * self.terms.R / self.terms.gamma, 1, 25))

    @cached_property
    def binding(self) -> Ints:
        return binding_points(self.folded, self.terms.u)

    @cached_property
    def added(self) -> Dataset:
        """More points, inside the circle and outside the gap, which change neither R nor γ."""
        random, terms = np.random.default_rng(0), self.terms
        y, along = (
            np.resize([1, -1], ADDED),
            random.uniform(terms.gamma, max(terms.R, terms.gamma), ADDED),
        )
        aside = random.uniform(-1, 1, ADDED) * np.sqrt(np.maximum(terms.R**2 - along**2, 0))
        return Dataset(np.outer(y * along, terms.u) + np.outer(aside, rotated(terms.u, 90)), y)

    @property
    def intruder(self) -> Floats:
        """A positive point that halves the margin, as no line through zero gives it more room."""
        return self.terms.gamma / 2 * self.terms.u

    @cached_property
    def squeeze(self) -> Squeeze:
        return Squeeze(self.data, self.terms)

"""The quantities in Novikoff's proof, for a perceptron in the plane with no bias."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linclass.learn.data import Dataset, Floats, Ints, Scaling
from linclass.learn.geometry import foot, rotated
from linclass.learn.perceptron import Line, PerceptronRecord, fit_perceptron
from linclass.learn.separability import Novikoff
from linclass.learn.ties import first_max, first_min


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

    `counts` holds the updates needed at each of the `gammas`, averaged over so many `orders`.
    """

    data: Dataset
    terms: Novikoff
    orders: int

    @property
    def gammas(self) -> Floats:
        """The margins to try, from wide to narrow."""
        return self.terms.R * np.geomspace(0.3, 0.01, 13)

    @cached_property
    def counts(self) -> Floats:
        return np.mean([[len(run.indices) for run in self.runs(g)] for g in self.gammas], axis=1)

    @cached_property
    def typical(self) -> PerceptronRecord:
        """The run of middling length at the narrowest margin."""
        return self.runs(self.gammas[-1])[self.orders // 2]

    def points(self, gamma: float) -> Floats:
        return self.data.X + (gamma - self.terms.gamma) * self.data.y[:, None] * self.terms.u

    def bound(self, gamma: float) -> float:
        return float((np.linalg.norm(self.points(gamma), axis=1).max() / gamma) ** 2)

    def runs(self, gamma: float) -> list[PerceptronRecord]:
        """Return several shuffled runs, each to its end, from the shortest to the longest."""
        X, most = self.points(gamma), int(self.bound(gamma)) + 2
        runs = (
            fit_perceptron(X, self.data.y, bias=False, shuffle=True, seed=seed, max_epochs=most)
            for seed in range(self.orders)
        )
        return sorted(runs, key=lambda run: len(run.indices))

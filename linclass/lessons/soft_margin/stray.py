"""An experiment: one stray point walks out of its own class, and into the other."""

import math
from functools import cached_property

import numpy as np

from linclass.errors import LinclassError
from linclass.learn.data import Dataset, Floats, Ints
from linclass.learn.expansion import span
from linclass.learn.geometry import line_of, rotated, widest_street
from linclass.learn.rounding import rounded
from linclass.learn.svm import SVMRecord, fit_svm
from linclass.learn.sweeps import Sweep, sweep_point
from linclass.learn.ties import first_max

CRUSHED = 0.02
"""A street is crushed at this share of its width. In points that lie along one line, a thinner
one may fit between their rounding errors."""
FEW = 0.15
"""Points that are set aside are exceptions only if they are at most this share of the data."""


def calm_rows(data: Dataset) -> np.ndarray:
    """Return a mask of as many rows of both classes as leave room for a street that can be seen."""
    size = span(data.X)
    if (street := widest_street(data)) and street.width > 0.08 * size:
        return np.ones(data.n, bool)
    ways = [rotated((1, 0), degrees) for degrees in range(0, 360, 10)]
    for gap in size * np.array([0.22, 0.1, 0.02]):
        best, kept = 0, np.zeros(data.n, bool)
        for along in (data.X @ way for way in ways):
            above, below = (np.sort(along[data.y == label]) for label in (1, -1))
            pairs = np.arange(len(above), 0, -1) * np.searchsorted(below, above - gap)
            if pairs.max() > best:
                best, edge = pairs.max(), above[pairs.argmax()]
                kept = np.where(data.y > 0, along >= edge, along < edge - gap)
        if best:
            return kept
    raise LinclassError(
        "All the points are in one place, so there is no street to show. Choose other --features."
    )


def _roomy_place(X: Floats) -> Floats:
    """Return a place among some points that is not on top of one, if that can be helped."""
    places = np.vstack([X.mean(axis=0), 0.6 * X.mean(axis=0) + 0.4 * X[:60]])
    return places[first_max(np.linalg.norm(places[:, None] - X, axis=2).min(axis=1))]


class Walk:
    """A new positive point goes from among its own class, at 0, to among the other, at 1.

    It joins the `calm` part of the data, as the last row of `joined`. `first` is the widest street
    without it. It reaches that street's edge at `touch`, has crushed it at `limit`, and from
    `blocked` onward no street is left.
    """

    def __init__(self, data: Dataset) -> None:
        self.kept = calm_rows(data)
        self.calm = calm = data.subset(self.kept)
        self.aside = data.n - calm.n
        self.start, self.end = (_roomy_place(calm.X[calm.y == label]) for label in (1, -1))
        self.joined = calm.with_point(self.start, 1)
        self.first = fit_svm(self.joined.X, self.joined.y, C=math.inf)
        self.line = line_of(self.first)
        near, far = self.line.decide(np.array([self.start, self.end]))
        self.touch = max(0.0, float((near - 1) / (near - far)))

    @property
    def few_aside(self) -> bool:
        """Whether the points that are set aside are exceptions, and no large part of the data."""
        return self.aside <= FEW * len(self.kept)

    def support(self, svm: SVMRecord) -> Ints:
        """Return a solution's support vectors, but for the stray, as rows of the whole data."""
        return np.flatnonzero(self.kept)[svm.alpha[:-1] > 0]

    def place(self, walked: float) -> Floats:
        return self.start * (1 - walked) + self.end * walked

    def _narrowing_to(self, width: float) -> tuple[float, float]:
        """Return two near distances, between which the street comes down to a width."""
        low, high = self.touch, 1.0
        for _ in range(9):
            middle = (low + high) / 2
            street = widest_street(self.joined.moved(-1, self.place(middle)))
            low, high = (middle, high) if street and street.width > width else (low, middle)
        return low, high

    @cached_property
    def limit(self) -> float:
        return self._narrowing_to(CRUSHED * self.first.width)[0]

    @cached_property
    def blocked(self) -> float:
        return self._narrowing_to(0)[1]

    def _sweep(self, start: SVMRecord, end: float) -> Sweep[SVMRecord]:
        return Sweep(sweep_point(start, self.calm.n).along(self.place), (0, end))

    @cached_property
    def hard(self) -> Sweep[SVMRecord]:
        """The widest street, as far as the limit."""
        return self._sweep(self.first, self.limit)

    def solved_place(self, walked: float) -> Floats:
        """Return the stray's place in the street that `hard` gives or, past the limit, its own."""
        return self.place(walked if walked > self.limit else self.hard.at(walked).value)

    def soft(self, C: float) -> Sweep[SVMRecord]:
        """The soft margin all the way: at this C, or at one that lets the point's force grow."""
        needed = float(self.first.alpha.max())
        C = C if 0.5 * needed <= C <= 20 * needed else rounded(2 * needed, 1)
        return self._sweep(fit_svm(self.joined.X, self.joined.y, C=C), 1)


def force(svm: SVMRecord) -> float:
    """Return the stray's multiplier."""
    return float(svm.alpha[-1])


def breakthrough(sweep: Sweep[SVMRecord]) -> float | None:
    """Return how far the stray walks before its α is at the cap for good, having been below it."""
    below = np.flatnonzero([stop.alpha[-1] < stop.C for stop in sweep.records])
    if not len(below) or below[-1] == len(sweep.records) - 1 or sweep.records[-1].slack[-1] < 1e-6:
        return None
    return float(sweep.values[below[-1] + 1])

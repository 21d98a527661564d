"""The numbers and claims of the lecture on duality."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from linclass.learn import Line, SVMRecord
from linclass.learn.data import Floats, Ints
from linclass.learn.expansion import span
from linclass.learn.geometry import foot, line_of
from linclass.learn.ties import descending

_TABLE_ROWS, _MANY = 6, 200
_PLAINLY = 0.5  # of the margin


@dataclass(frozen=True)
class Bid:
    """A street, and a multiplier for one point alone. `edge` is the foot of its `shortfall`."""

    line: Line
    edge: Floats
    shortfall: float
    alpha: float

    def lagrangian(self, alpha: ArrayLike) -> Floats:
        """Return its value with this multiplier for the point, or with each of several."""
        return self.line.w @ self.line.w / 2 + np.multiply(alpha, self.shortfall)


@dataclass(frozen=True)
class Facts:
    """A hard-margin `svm`, and the slice through its Lagrangian that can be drawn.

    In the slice, w and b are `length` times the best ones, and the multipliers `price` times.
    For such multipliers, the lowest Lagrangian over all w and b lies where `length` equals
    `price`. So `floor` is the true dual function.
    """

    svm: SVMRecord

    @cached_property
    def best(self) -> Line:
        return line_of(self.svm)

    def rescaled(self, length: float) -> Line:
        return Line(length * self.best.w, length * self.best.b)

    def shifted(self, offset: float) -> Line:
        return Line(self.best.w, self.best.b + offset)

    def lagrangian(self, length: ArrayLike, price: ArrayLike) -> Floats:
        """With no price, this is the primal objective."""
        s = np.asarray(length, dtype=float)
        return s**2 * self.svm.norm**2 / 2 + np.asarray(price) * self.svm.alpha.sum() * (1 - s)

    def floor(self, price: ArrayLike) -> Floats:
        return self.lagrangian(price, price)

    @cached_property
    def shortfalls(self) -> Floats:
        """1 − y(w·x + b) for each point: 0 on an edge, and below 0 clear of the street."""
        gaps = 1 - self.svm.y * self.svm.decision
        gaps[self.svm.on_margin] = 0
        return gaps

    @cached_property
    def support(self) -> Ints:
        """The support vectors, from the largest multiplier down."""
        return self.svm.support[descending(self.svm.alpha[self.svm.support])]

    @property
    def chief(self) -> int:
        return int(self.support[0])

    def bid(self, length: float, price: float) -> Bid:
        """Return the state of a game in which only the chief support vector has a multiplier.

        That is `price` times the optimum's value, so the game looks the same on any data.
        """
        line, x, y = self.rescaled(length), self.svm.X[self.chief], self.svm.y[self.chief]
        return Bid(line, foot(line, x, y), 1 - length, price * self.svm.primal)

    @cached_property
    def clear(self) -> Ints:
        """The points that do not touch the street, from the nearest on: plainly so, if any are."""
        plainly = self.shortfalls < -_PLAINLY
        rows = np.flatnonzero(plainly if plainly.any() else self.shortfalls < 0)
        return rows[descending(self.shortfalls[rows])]

    @cached_property
    def listed(self) -> Ints:
        """The rows of the table: support vectors, and then clear points: of many, just one."""
        pushing = self.support[: _TABLE_ROWS - bool(len(self.clear))]
        idle = self.clear[:1] if len(self.svm.X) > _MANY else self.clear
        return np.append(pushing, idle)[:_TABLE_ROWS]

    @property
    def closeness(self) -> float:
        """How far to move in, for the street to take a quarter of the view."""
        return max(1.0, span(self.svm.X) / (4 * self.svm.width))

    def force(self, label: int) -> float:
        """Return the sum of one class's multipliers."""
        return float(self.svm.alpha[self.svm.y == label].sum())

    @cached_property
    def decimals(self) -> int:
        """Enough for three digits of α, or up to two more if each class then adds up as printed."""
        alpha, y = self.svm.alpha, self.svm.y
        least = int(np.clip(2 - np.floor(np.log10(alpha.max())), 0, 6))
        for places in range(least, least + 3):
            printed = np.round(alpha * 10**places)
            if printed[y > 0].sum() == printed[y < 0].sum() == round(self.force(1) * 10**places):
                return places
        return least

    @property
    def pulls(self) -> Floats:
        """αyx for each row of `chained`. They add up to w."""
        return self.svm.beta[self.chained, None] * self.svm.X[self.chained]

    @property
    def chained(self) -> Ints:
        """The support vectors, with the positive class first."""
        return self.svm.support[descending(self.svm.beta[self.svm.support])]

    @property
    def rays(self) -> Floats:
        """The origin, and each support vector both as it is and times its label."""
        X, y = self.svm.X[self.support], self.svm.y[self.support, None]
        return np.vstack([np.zeros(2), X, y * X])

    @property
    def kkt(self) -> tuple[float, float, float, float]:
        """The least y(w·x + b) and α; the errors of stationarity and complementary slackness."""
        svm, margins = self.svm, self.svm.y * self.best.decide(self.svm.X)
        unbalanced = np.append(self.pulls.sum(axis=0) - self.best.w, svm.beta.sum())
        products = svm.alpha * (1 - margins)
        return margins.min(), svm.alpha.min(), np.abs(unbalanced).max(), np.abs(products).max()

"""The numbers and claims of the lecture on the maximum margin."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linclass.learn import Dataset, Line, SVMRecord, fit_svm, sweep_point
from linclass.learn.data import Floats, Ints
from linclass.learn.expansion import span
from linclass.learn.geometry import (
    between,
    canonical,
    clearances,
    crossing_place,
    foot,
    line_of,
    rival_lines,
    rotated,
)
from linclass.learn.rounding import rounded
from linclass.learn.ties import first_max, first_min

_TOUCHING = 1e-6


@dataclass(frozen=True)
class Move:
    """One `row` on its way to another `place`. `solve` gives the SVM with the point anywhere."""

    row: int
    start: Floats
    place: Floats
    solve: Callable[[Floats], SVMRecord]


@dataclass(frozen=True)
class Crossing:
    """A walk across the street: from its `middle` to the `near` edge and the `far` one.

    w is drawn from `aside` to `tip`, at `zoom` times its length. All of it lies among `corners`.
    """

    middle: Floats
    near: Floats
    far: Floats
    aside: Floats
    tip: Floats
    zoom: float
    corners: Floats


@dataclass(frozen=True)
class Facts:
    """The hard-margin `svm` of some separable `data`, and other lines that separate it."""

    data: Dataset
    svm: SVMRecord
    seed: int

    @cached_property
    def best(self) -> Line:
        return line_of(self.svm)

    @cached_property
    def _rivals(self) -> tuple[list[Line], bool]:
        return rival_lines(self.data, self.best, self.seed)

    @property
    def rivals(self) -> list[Line]:
        """Lines that make no mistake, from the one with the least room to that with the most."""
        return self._rivals[0]

    @property
    def learnt(self) -> bool:
        """Whether the rivals are perceptrons, and not the best line nudged."""
        return self._rivals[1]

    @property
    def grazed(self) -> int:
        """The point that is nearest to the first rival."""
        return first_min(clearances(self.data, self.rivals[0]))

    @property
    def newcomer(self) -> Floats:
        """A place by the grazed point, but on the wrong side of the first rival."""
        line, row = self.rivals[0], self.grazed
        beyond = -self.data.y[row] * np.linalg.norm(line.w) * span(self.data.X) / 40
        return foot(line, self.data.X[row], beyond)

    @property
    def tried(self) -> dict[int, Line]:
        """A few of the rivals by their index, each scaled so that its street touches a point."""
        places = (len(self.rivals) * sixths // 6 for sixths in (2, 3, 4))
        return {index: canonical(self.data, self.rivals[index]) for index in places}

    def improved(self, share: float) -> Line:
        """Return the street that lies part of the way from the last one tried to the best."""
        return canonical(self.data, between([*self.tried.values()][-1], self.best, share))

    @property
    def last_gap(self) -> tuple[Floats, Floats]:
        """The ends of the last tried line's margin: its nearest point, and that point's foot."""
        line = self.improved(0)
        point = self.data.X[first_min(clearances(self.data, line))]
        return point, foot(line, point)

    def rescaled(self, factor: float) -> Line:
        return Line(factor * self.best.w, factor * self.best.b)

    def touching(self, line: Line) -> np.ndarray:
        return self.data.y * line.decide(self.data.X) < 1 + _TOUCHING

    def inside(self, line: Line) -> np.ndarray:
        return self.data.y * line.decide(self.data.X) < 1 - _TOUCHING

    @property
    def nearest(self) -> int:
        """The support vector with the largest multiplier."""
        return first_max(self.svm.alpha)

    @property
    def closeness(self) -> float:
        """How far to move in, for the street to take a third of the view."""
        return max(1.0, span(self.data.X) / (3 * self.svm.width))

    def zoom_onto(self, line: Line) -> float:
        """Return how far to move in, for a line's street to take at least an eighth of the view."""
        return max(1.0, span(self.data.X) / (8 * width_of(line)))

    @cached_property
    def crossing(self) -> Crossing:
        best, svm, X = self.best, self.svm, self.data.X
        square = (X.min(axis=0) + X.max(axis=0)) / 2 + np.outer((-0.4, 0.4), [span(X)] * 2)
        middle, zoom = crossing_place(self.data, best, square), rounded(1.4 / svm.norm**2, 2)
        along = rotated(best.w, 90) / svm.norm**2
        corners = [
            foot(best, middle + k * along, level) for k in (-1.2, 1.4) for level in (-1.3, 1.5)
        ]
        near, far, aside = foot(best, middle, 1), foot(best, middle, -1), middle + 1.1 * along
        return Crossing(middle, near, far, aside, aside + zoom * best.w, zoom, np.array(corners))

    @cached_property
    def allowed(self) -> Line:
        """A line that keeps every constraint, with longer weights than it needs."""
        return short_of(self.best, canonical(self.data, self.rivals[-1]))

    def descended(self, share: float) -> Line:
        """Return the line part of the way from the allowed one to the best."""
        return _part_way(self.allowed, self.best, share)

    @property
    def spare(self) -> Ints:
        """The points that touch an edge, though their multiplier is 0."""
        return np.setdiff1d(self.svm.on_margin, self.svm.support)

    @cached_property
    def harmless(self) -> Move | None:
        """The farthest point, moved toward its class's support vectors. None if all touch."""
        data, support = self.data, self.svm.support
        if len(self.svm.on_margin) == data.n:
            return None
        row = first_max(data.y * self.svm.decision)
        theirs = data.X[support[data.y[support] == data.y[row]]].mean(axis=0)
        return self._move(row, 0.28 * data.X[row] + 0.72 * theirs)

    @cached_property
    def push(self) -> Move:
        """The chief support vector, moved to the middle of the street."""
        return self._move(self.nearest, foot(self.best, self.data.X[self.nearest]))

    def _move(self, row: int, place: Floats) -> Move:
        return Move(row, self.data.X[row], place, sweep_point(self.svm, row))

    @property
    def from_support_alone(self) -> Line | None:
        """The solution without the other points, or None if there are none."""
        rest = self.data.subset(self.svm.support)
        return None if rest.n == self.data.n else line_of(fit_svm(rest.X, rest.y, C=np.inf))


def width_of(line: Line) -> float:
    return 2 / length_of(line)


def length_of(line: Line) -> float:
    return float(np.linalg.norm(line.w))


def short_of(best: Line, other: Line, reach: float = 0.7) -> Line:
    """Return a line on the way from the best to another, with w within `reach` of its length.

    If both keep every point off their streets, so does it.
    """
    apart, length = np.linalg.norm(other.w - best.w), np.linalg.norm(best.w)
    return _part_way(best, other, float(reach * length / max(apart, reach * length)))


def _part_way(first: Line, last: Line, share: float) -> Line:
    return Line(first.w + share * (last.w - first.w), first.b + share * (last.b - first.b))

"""Novikoff's proof in the plane of weights: a wall that advances, inside a circle that slows."""

from dataclasses import replace
from typing import Self

import numpy as np

from linclass.draw import outline
from linclass.draw.motion import Tween
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.learner import ORIGIN
from linclass.draw.plot.linear import Arrow, Span, level_line, right_angle
from linclass.draw.plot.points import Points
from linclass.draw.shape import Shape, View
from linclass.draw.style import BODY, Box, Layer
from linclass.draw.text.formula import Formula
from linclass.learn import PerceptronRecord
from linclass.learn.geometry import rotated
from linclass.learn.separability import Novikoff
from linclass.learn.ties import first_max
from linclass.lessons.convergence.facts import cap, room
from linclass.lessons.shared.weight_space import RING, Trail, few, weight_plot

U, GAMMA = "@bayes[u]@", "@margin[gamma]@"
"""The sources of u, and of the margin in its own colour, which is not that of a kernel's γ."""

OVERRUN = 1.15
"""The wall is followed to this multiple of the bound."""

_MARKS_APART = 0.1
"""Marks of the wall that would be closer than this, on screen, are left out."""


def _patch(plot: Plot, corners: np.ndarray) -> np.ndarray:
    return plot.region(corners) if len(corners) else outline.NOTHING


class Steps(View):
    """Every step y·x that w can take from some place: the `dots`, and the `region` they lie in.

    Its `plot` has room for them after each of the first `taken` updates, whose `trail` it follows.
    Of many points, a few are drawn, and among them those that the trail needs.
    """

    def __init__(self, box: Box, run: PerceptronRecord, terms: Novikoff, taken: int) -> None:
        rows = np.union1d(few(len(run.y)), run.indices[: taken + 1])
        self.steps, weights = (run.X * run.y[:, None])[rows], run.weights[: taken + 1]
        self.corners = cap(terms.u, terms.gamma, terms.R)
        self.plot = weight_plot(box, weights, *(w + self.corners for w in weights))
        self.dots = Points(self.plot, self.steps, run.y[rows], radius=0.075)
        self.trail = Trail(self.plot, weights)
        self.trail.arrow.clear_of(self.dots)
        self.region = Shape(opacity=0.1, layer=Layer.BAND)
        super().__init__(self.region, self.dots)
        self.show(0)

    def show(self, t: float) -> Self:
        self.w = self.trail.at(t)
        self.dots.show(self.w + self.steps)
        self.region.points = _patch(self.plot, self.w + self.corners)
        self.trail.show(t)
        return self

    def sift(self) -> Tween:
        """The steps that the weights here get right shrink away."""
        right = self.steps @ self.w > 0
        return Tween(lambda t: self.dots.show(self.dots.X, 1 - 0.65 * t * right), self.dots)

    def mistakes(self) -> Shape:
        """Return rings round the steps that the weights here get wrong."""
        return self.dots.rings(self.steps @ self.w <= 0, "mistake")


class Wall(View):
    """The `line` at t·γ along u, with a mark where it stood before, and shade behind it."""

    def __init__(self, plot: Plot, terms: Novikoff, t: float = 0) -> None:
        self.plot, self.terms = plot, terms
        self.line = Shape(color="margin", stroke=5)
        self.marks = Shape(color="margin", stroke=1.2, opacity=0.3, layer=Layer.BAND)
        self.behind = Shape(color="margin", opacity=0.13, layer=Layer.SHADE)
        super().__init__(self.behind, self.marks, self.line)
        self.show(t)

    def show(self, t: float) -> Self:
        plot, u, gamma = self.plot, self.terms.u, self.terms.gamma
        self.line.points = plot.path(level_line(plot, u, -t * gamma))
        self.behind.points = _patch(plot, outline.clip_polygon(plot.limits.corners, -u, t * gamma))
        count = int(t) + 1 if gamma * plot.unit > _MARKS_APART else 0
        middles = plot.to_frame(gamma * np.arange(count)[:, None] * u)
        along = (plot.area.width + plot.area.height) * outline.in_space(rotated(u, 90))
        ends = outline.clip_segments(middles - along, middles + along, plot.area)
        self.marks.points = outline.segments(*ends)
        return self


class Circle(Shape):
    """The circle round the origin whose radius is R√t."""

    def __init__(self, plot: Plot, R: float, t: float = 1, stroke: float = 4) -> None:
        super().__init__(stroke=stroke)
        self.trace = lambda t: plot.path(R * np.sqrt(t) * RING)
        self.show(t)

    def show(self, t: float) -> Self:
        self.points = self.trace(t)
        return self


class Trap(View):
    """The `wall`, the `circle`, and the `room` between them, on a `plot` that sees them meet.

    If a run with these weights ends long before that, the plot starts close up and draws back.
    """

    def __init__(self, box: Box, terms: Novikoff, weights: np.ndarray) -> None:
        rooms = (room(terms, t) for t in np.linspace(0, terms.bound, 12))
        self.plot = weight_plot(box, weights, *rooms, OVERRUN * terms.bound * terms.gamma * terms.u)
        self.plot.grid.points = outline.NOTHING
        self.terms, self.total = terms, len(weights) - 1
        self.widest = self.plot.x, self.plot.y
        self.wall, self.circle = Wall(self.plot, terms), Circle(self.plot, terms.R)
        self.room = Shape(color="weight", opacity=0.28, layer=Layer.BAND)
        super().__init__(self.wall, self.circle, self.room)
        self.show(0)

    def show(self, t: float) -> Self:
        self._zoom(min(1, 2 * np.sqrt(max(t, self.total) / self.terms.bound)))
        self.wall.show(t)
        self.circle.show(t)
        self.room.points = _patch(self.plot, room(self.terms, t))
        return self

    def _zoom(self, share: float) -> None:
        plot = self.plot
        plot.x, plot.y = (replace(a, low=share * a.low, high=share * a.high) for a in self.widest)

    def close(self, seconds: float) -> Tween:
        """The wall sets out, and all but catches the circle."""
        return Tween(lambda t: self.show(0.9 * t * self.terms.bound), self, run_time=seconds)


def margin_mark(plot: Plot, u: np.ndarray, point: np.ndarray, *others: View) -> View:
    """Return the distance from the line of u to a point, and its name, clear of other names."""
    base, along = point - (point @ u) * u, rotated(u, 90) * np.linspace(-1, 1, 21)[:, None]
    lines = np.vstack([place + along / plot.unit for place in (base, point, 2 * base - point)])
    name = Formula(GAMMA, size=BODY + 6, halo=True)
    plot.beside(name, point, gap=0.2, avoid=plot.to_frame(lines), clear_of=others)
    return View(Span(plot, base, point, "margin").set_stroke(width=6), name)


def direction(plot: Plot, u: np.ndarray) -> Arrow:
    """Return a thin arrow along u, from the origin to the edge of the plot, named near its tip."""
    ends = level_line(plot, rotated(u, 90), 0)
    tip = ends[first_max(ends @ u)]
    arrow = Arrow(plot, ORIGIN, tip, "bayes", U, thickness=0.025)
    place = tip + (0.3 * rotated(u, 90) - 0.3 * u) / plot.unit
    arrow.tag.move_to(plot.to_frame(np.clip(place, *_inside(plot))))
    return arrow


def _inside(plot: Plot) -> np.ndarray:
    return plot.limits.grown(-0.25 / plot.unit).corners[[0, 2]]


class Swing(View):
    """A `step` of length R from the tip of w, and the longer or shorter w that it would make."""

    def __init__(self, plot: Plot, w: np.ndarray, R: float, u: np.ndarray) -> None:
        self.plot, self.w, self.ahead = plot, w, R * w / np.linalg.norm(w)
        self.side = 1 if rotated(w, 90) @ u >= 0 else -1
        self.step = Arrow(plot, w, w, "ink", "R", thickness=0.045).tagged(-self.side)
        self.face = Shape(color="weight", opacity=0.2, layer=Layer.BAND)
        self.result = Shape(color="weight", stroke=4)
        self.corner = right_angle(plot, w, rotated(w, 90) if self.side > 0 else -w)
        super().__init__(self.face, self.result, self.step)
        self.show(0)

    def show(self, t: float) -> Self:
        """Turn the step from nearly straight back, at 0, to a right angle, at 1."""
        tip = self.w + rotated(self.ahead, self.side * (160 - 70 * t))
        self.step.show(self.w, tip)
        self.face.points = self.plot.region([ORIGIN, self.w, tip])
        self.result.points = self.plot.path([ORIGIN, tip], dashed=True)
        return self


class Spiral(View):
    """The right triangles of the fastest growth, as far as some update."""

    def __init__(self, plot: Plot, weights: np.ndarray) -> None:
        self.plot, self.weights = plot, weights
        self.face = Shape(opacity=0.1, layer=Layer.BAND)
        self.ribs, self.rim = Shape(color="muted", stroke=1.6), Shape(stroke=4)
        self.corners = Shape(color="muted", stroke=1.6)
        self.squares = [right_angle(plot, w, rotated(w, 90)).points for w in weights[1:]]
        self.spokes = [plot.path([ORIGIN, w]) for w in weights[1:]]
        super().__init__(self.face, self.ribs, self.corners, self.rim)
        self.show(1)

    def show(self, t: float) -> Self:
        done = int(t)
        tip = [np.interp(t, np.arange(len(self.weights)), each) for each in self.weights.T]
        rim = np.vstack([self.weights[: done + 1], tip])
        self.rim.points, self.face.points = self.plot.path(rim), self.plot.region(rim)
        self.ribs.points = outline.joined([*self.spokes[:done], self.plot.path(rim[[0, -1]])])
        self.corners.points = outline.joined(self.squares[: int(np.ceil(t)) - 1])
        return self

    def mark(self, t: int, source: str) -> Arrow:
        """Return w after t updates, with its length written beyond the tip."""
        return Arrow(self.plot, ORIGIN, self.weights[t], "ink", source, thickness=0.045)

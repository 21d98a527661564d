"""Novikoff's proof in the plane of weights: a wall that advances, inside a circle that slows."""

from typing import Self

import numpy as np

from linclass.draw import (
    BODY,
    ORIGIN,
    PLOT,
    SMALL,
    Arrow,
    Boundary,
    Box,
    Formula,
    Layer,
    Learner,
    Parameter,
    Plot,
    Points,
    Shape,
    Span,
    Tween,
    View,
    Words,
    blend,
    outline,
    right_angle,
)
from linclass.draw.motion import ease
from linclass.draw.plot.linear import level_line
from linclass.learn.geometry import rotated
from linclass.learn.separability import Novikoff
from linclass.learn.ties import first_max
from linclass.lessons.convergence.facts import (
    FOLLOWED,
    OVERRUN,
    Facts,
    cap,
    fastest_growth,
    few,
    room,
)
from linclass.lessons.shared.weight_space import RING, weight_plot

U, GAMMA = "@bayes[u]@", "@margin[gamma]@"
"""The sources of u, and of the margin in its own colour, which is not that of a kernel's γ."""

_MARKS_APART = 0.2
"""Marks of the wall that would be closer than this, on screen, are left out."""
_MOST_STEPS = 300


class UpdateCount(Parameter):
    """A number of updates, which is a fraction in mid-step."""

    def step_to(self, end: int, run_time: float) -> Tween:
        """Count on, and rest for a moment on each whole number."""
        steps = max(round(end - self.value), 1)
        return self.to(end, run_time, lambda t: (int(t * steps) + ease(t * steps % 1)) / steps)


class AtUpdate(View):
    """A picture of the state after `t` updates, which follows the view of its plot."""

    def __init__(self, plot: Plot, *shapes: Shape | View) -> None:
        super().__init__(*shapes)
        self.plot = plot
        plot.attach(self)
        self.show(0)

    def show(self, t: float) -> Self:
        self.t = t
        self.redraw()
        return self

    def redraw(self) -> None:
        raise NotImplementedError


def _patch(plot: Plot, corners: np.ndarray) -> np.ndarray:
    return plot.region(corners) if len(corners) else outline.NOTHING


class Trail(AtUpdate):
    """The `path` of the tip of w up to some update, and the `arrow` w at that moment."""

    def __init__(self, plot: Plot, weights: np.ndarray) -> None:
        self.weights = weights
        self.steps = np.unique(np.linspace(0, len(weights) - 1, _MOST_STEPS).round()).astype(int)
        self.path = Shape(color="weight", stroke=2.5, opacity=0.6)
        self.arrow = Arrow(plot, ORIGIN, ORIGIN, "weight", "w")
        self.stops = Shape(color="weight", layer=Layer.POINT)
        super().__init__(plot, self.path, self.stops, self.arrow)

    def at(self, t: float) -> np.ndarray:
        """Return w after t updates. Past the last one, it stays where it is."""
        whole = min(int(t), len(self.weights) - 2)
        return blend(self.weights[whole], self.weights[whole + 1], min(t - whole, 1))

    def redraw(self) -> None:
        self.w, passed = self.at(self.t), self.weights[self.steps[self.steps <= self.t]]
        self.path.points = self.plot.path([*passed, self.w])
        radius = 0.045 if len(self.steps) < 40 else 0.015
        self.stops.points = outline.stamped(outline.CIRCLE, self.plot.to_frame(passed), radius)
        self.arrow.show(ORIGIN, self.w)


class Steps(AtUpdate):
    """Every step y·x that w can take from some place: the `dots`, and the `region` they lie in.

    Its `plot` has room for them after each of the first `taken` updates, whose `trail` it follows.
    Of many points, a few are drawn, and among them those that the trail needs.
    """

    def __init__(self, facts: Facts, taken: int) -> None:
        run, terms = facts.run, facts.terms
        rows = np.union1d(few(len(run.y)), run.indices[: taken + 1])
        self.steps, weights = facts.folded[rows], run.weights[: taken + 1]
        self.corners = cap(terms.u, terms.gamma, terms.R)
        plot = weight_plot(PLOT, weights, *(w + self.corners for w in weights))
        self.dots = Points(plot, self.steps, run.y[rows], radius=0.075, counted=False)
        self.trail = Trail(plot, weights)
        self.trail.arrow.clear_of(self.dots)
        self.region = Shape(opacity=0.1, layer=Layer.BAND)
        super().__init__(plot, self.region, self.dots)

    def redraw(self) -> None:
        self.w = self.trail.at(self.t)
        self.dots.show(self.w + self.steps)
        self.region.points = _patch(self.plot, self.w + self.corners)

    @property
    def forward(self) -> np.ndarray:
        """Which steps come from points that the weights here get right."""
        return self.steps @ self.w > 0

    def sift(self) -> Tween:
        """Those steps shrink away."""
        return Tween(lambda t: self.dots.show(self.dots.X, 1 - 0.65 * t * self.forward), self.dots)

    def divide(self) -> Boundary:
        """Return the line between the steps that go forward and those that go back."""
        line = Boundary(self.plot, self.w, -self.w @ self.w, color="muted", stroke=2.5, dashed=True)
        line.negative.paint("mistake")
        return line


class Wall(AtUpdate):
    """The `line` at t·γ along u, with a mark where it stood before, and shade behind it."""

    def __init__(self, plot: Plot, terms: Novikoff) -> None:
        self.terms = terms
        self.line = Shape(color="margin", stroke=5)
        self.marks = Shape(color="margin", stroke=1.2, opacity=0.3, layer=Layer.BAND)
        self.behind = Shape(color="margin", opacity=0.13, layer=Layer.SHADE)
        super().__init__(plot, self.behind, self.marks, self.line)

    def redraw(self) -> None:
        plot, t, u, gamma = self.plot, self.t, self.terms.u, self.terms.gamma
        self.line.points = plot.path(level_line(plot, u, -t * gamma))
        self.behind.points = _patch(plot, outline.clip_polygon(plot.limits.corners, -u, t * gamma))
        count = int(t) + 1 if gamma * plot.unit > _MARKS_APART else 0
        middles = plot.to_frame(gamma * np.arange(count)[:, None] * u)
        along = (plot.area.width + plot.area.height) * outline.in_space(rotated(u, 90))
        ends = outline.clip_segments(middles - along, middles + along, plot.area)
        self.marks.points = outline.segments(*ends)


class Circle(AtUpdate):
    """The circle round the origin whose radius is R√t."""

    def __init__(self, plot: Plot, R: float) -> None:
        self.R, self.line = R, Shape(stroke=3.5)
        super().__init__(plot, self.line)

    def redraw(self) -> None:
        self.line.points = self.plot.path(self.R * np.sqrt(self.t) * RING)


class NovikoffBounds(AtUpdate):
    """The `wall`, the `circle`, and the `room` between them, on a `plot` that sees them meet.

    It starts `close` up, on the room that is left when the run ends. `plot.overview` draws back.
    """

    def __init__(self, facts: Facts, box: Box = PLOT, *, close: bool = True) -> None:
        self.terms, weights = facts.terms, facts.run.weights
        terms, end = self.terms, OVERRUN * self.terms.bound
        rooms = (room(terms, t) for t in np.linspace(0, terms.bound, 12))
        plot = weight_plot(box, weights, *rooms, end * terms.gamma * terms.u)
        if close:
            move = plot.move(window=Box.around(np.vstack([weights, room(terms, facts.total)])))
            move.begin()
            move.finish()
        self.wall, self.circle = Wall(plot, terms), Circle(plot, terms.R)
        self.room = Shape(color="weight", opacity=0.28, layer=Layer.BAND)
        super().__init__(plot, self.wall, self.circle, self.room)

    def redraw(self) -> None:
        self.wall.show(self.t)
        self.circle.show(self.t)
        self.room.points = _patch(self.plot, room(self.terms, self.t))


class Direction(View):
    """A dashed ray along u to the plot's edge, with a `tag`. An arrow so long would not be u."""

    def __init__(self, plot: Plot, u: np.ndarray, name: str) -> None:
        self.plot, self.u, self.ray = plot, u, Shape(color="bayes", stroke=2)
        self.tag = Words(name, SMALL, "bayes", limit=2, halo=True)
        super().__init__(self.ray, self.tag)
        plot.attach(self).redraw()

    def redraw(self) -> None:
        plot, left = self.plot, rotated(self.u, 90)
        ends = level_line(plot, left, 0)
        end = ends[first_max(ends @ self.u)]
        self.ray.points = plot.path([ORIGIN, end], dashed=True)
        way, half = outline.in_space(left), np.array([self.tag.width, self.tag.height, 0]) / 2
        place = plot.to_frame(end) + way * (0.15 + np.abs(way) @ half)
        low, high = outline.in_space(plot.area.grown(-0.1).corners[[0, 2]])
        self.tag.move_to(np.clip(place, low + half, high - half))


def margin_mark(plot: Plot, u: np.ndarray, point: np.ndarray, *others: View) -> View:
    """Return the distance from the line of u to a point, and its name, clear of other names."""
    base, along = point - (point @ u) * u, rotated(u, 90) * np.linspace(-1, 1, 21)[:, None]
    lines = np.vstack([place + along / plot.unit for place in (base, point, 2 * base - point)])
    name = Formula(GAMMA, size=BODY + 6, halo=True)
    plot.beside(name, (base + point) / 2, gap=0.2, avoid=plot.to_frame(lines), clear_of=others)
    return View(Span(plot, base, point, "margin").set_stroke(width=6), name)


def whole_circle(plot: Plot, terms: Novikoff) -> Tween:
    """The view moves to hold the circle round the data."""
    return plot.move(window=Box.around(terms.R * RING))


def spokes(plot: Plot, points: np.ndarray) -> Shape:
    """Return a thin stroke from the origin to each of a few points."""
    strokes = (plot.path([ORIGIN, tip]) for tip in points[few(len(points))])
    return Shape(outline.joined(strokes), "muted", stroke=1.6, opacity=0.8)


def small_run(facts: Facts, box: Box, t: int) -> tuple[View, Learner]:
    """Return the data and its boundary after t updates, to stand beside the plane of weights."""
    plot = Plot(facts.data, box.inset(0.8, 0.8, 0, 0), include=[ORIGIN], bare=True)
    learner = Learner(plot, facts.run, t)
    return View(plot, plot.dots, learner.boundary, learner.wrong), learner


class Swing(View):
    """A `step` of length R from the tip of w, and the longer or shorter w that it would make."""

    def __init__(self, plot: Plot, w: np.ndarray, terms: Novikoff) -> None:
        self.plot, self.w, self.ahead = plot, w, terms.R * w / np.linalg.norm(w)
        self.side = 1 if rotated(w, 90) @ terms.u >= 0 else -1
        self.step = Arrow(plot, w, w, "ink", "R", thickness=0.045).tagged(-self.side)
        self.face = Shape(color="weight", opacity=0.2, layer=Layer.BAND)
        self.result = Shape(color="weight", stroke=4)
        self.corner = right_angle(plot, w, rotated(w, 90) if self.side > 0 else -w)
        super().__init__(self.face, self.result, self.step)
        plot.attach(self, lambda: self.show(self.degrees))

    def close_up(self) -> Tween:
        """The view moves in on w, and on where the step can reach."""
        tips = (self.w + rotated(self.ahead, self.side * degrees) for degrees in (90, 125, 160))
        return self.plot.move(window=Box.around(1.08 * np.array([ORIGIN, self.w, *tips])))

    def show(self, degrees: float) -> Self:
        """Turn the step to some angle from the direction of w."""
        self.degrees, tip = degrees, self.w + rotated(self.ahead, self.side * degrees)
        self.step.show(self.w, tip)
        self.face.points = self.plot.region([ORIGIN, self.w, tip])
        self.result.points = self.plot.path([ORIGIN, tip], dashed=True)
        return self


class Spiral(View):
    """The right triangles of the fastest growth, as far as some update, on a `plot` of its own."""

    def __init__(self, terms: Novikoff) -> None:
        self.weights = weights = fastest_growth(terms.R * terms.u, FOLLOWED)
        self.plot = plot = weight_plot(PLOT, FOLLOWED**0.5 * terms.R * RING)
        self.face = Shape(opacity=0.1, layer=Layer.BAND)
        self.ribs, self.rim = Shape(color="muted", stroke=1.6), Shape(stroke=4)
        self.corners = Shape(color="muted", stroke=1.6)
        self.squares = [right_angle(plot, w, rotated(w, 90)).points for w in weights[1:]]
        self.spokes = [plot.path([ORIGIN, w]) for w in weights[1:]]
        super().__init__(self.face, self.ribs, self.corners, self.rim)

    def show(self, t: float) -> Self:
        done = int(t)
        tip = [np.interp(t, np.arange(len(self.weights)), each) for each in self.weights.T]
        rim = np.vstack([self.weights[: done + 1], tip])
        self.rim.points, self.face.points = self.plot.path(rim), self.plot.region(rim)
        self.ribs.points = outline.joined([*self.spokes[:done], self.plot.path(rim[[0, -1]])])
        self.corners.points = outline.joined(self.squares[: int(np.ceil(t)) - 1])
        return self

    def mark(self, radii: int) -> Arrow:
        """Return w when it is so many radii long, with that length written beyond the tip."""
        tip = self.weights[radii**2]
        return Arrow(self.plot, ORIGIN, tip, "ink", f"{radii} R", thickness=0.045)

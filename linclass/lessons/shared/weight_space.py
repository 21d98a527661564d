"""The plane of weight vectors: the path of a run, and the constraints that points impose."""

from typing import Self

import numpy as np
from manim import Mobject, linear
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.motion import Step, Tween, blend, ease
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.learner import ORIGIN
from linclass.draw.plot.linear import Arrow, Span, level_line
from linclass.draw.shape import Shape, View
from linclass.draw.style import Box, Layer
from linclass.learn import Dataset

_TURN = np.linspace(0, 2 * np.pi, 97)
RING = np.c_[np.cos(_TURN), np.sin(_TURN)]
"""Points round the unit circle, as a closed path."""
_MOST_STEPS = 300
_MOST_POINTS = 40


def weight_plot(box: Box, *places: ArrayLike, bare: bool = True) -> Plot:
    """Return empty axes of equal scale that hold these weights."""
    held = np.vstack([ORIGIN, *places])
    corners = Box.around(held).corners
    return Plot(Dataset(corners, np.ones(len(corners)), ("w1", "w2")), box, bare=bare)


class Trail(View):
    """The `path` of the tip of w up to some update, and the `arrow` w at that moment."""

    def __init__(self, plot: Plot, weights: np.ndarray, t: float = 0) -> None:
        self.plot, self.weights = plot, weights
        self.steps = np.unique(np.linspace(0, len(weights) - 1, _MOST_STEPS).round()).astype(int)
        self.path = Shape(color="weight", stroke=2.5, opacity=0.6)
        self.arrow = Arrow(plot, ORIGIN, ORIGIN, "weight", "w")
        self.stops = Shape(color="weight", layer=Layer.POINT)
        super().__init__(self.path, self.stops, self.arrow)
        self.show(t)

    def at(self, t: float) -> np.ndarray:
        """Return w after t updates. Past the last one, it stays where it is."""
        whole = min(int(t), len(self.weights) - 2)
        return blend(self.weights[whole], self.weights[whole + 1], min(t - whole, 1))

    def show(self, t: float) -> Self:
        self.t, self.w = t, self.at(t)
        passed = self.weights[self.steps[self.steps <= t]]
        self.path.points = self.plot.path([*passed, self.w])
        radius = 0.045 if len(self.steps) < 40 else 0.015
        self.stops.points = outline.stamped(outline.CIRCLE, self.plot.to_frame(passed), radius)
        self.arrow.show(ORIGIN, self.w)
        return self


class Shadow(View):
    """The shadow that a vector casts on the direction of a unit vector."""

    def __init__(self, plot: Plot, u: np.ndarray) -> None:
        self.plot, self.u = plot, u
        self.span = Span(plot, ORIGIN, ORIGIN, "bayes").set_stroke(width=7)
        self.drop = Shape(color="bayes", stroke=2)
        super().__init__(self.drop, self.span)
        plot.attach(self.drop, self._drop)
        self.show(ORIGIN)

    def show(self, w: np.ndarray) -> Self:
        self.ends = w, (w @ self.u) * self.u
        self.span.show(ORIGIN, self.ends[1])
        self._drop()
        return self

    def _drop(self) -> None:
        self.drop.points = self.plot.path(self.ends, dashed=True)

    def paint(self, color: str) -> None:
        self.span.paint(color)
        self.drop.paint(color)


def stepping(show: Step, start: float, end: float, seconds: float, *mobjects: Mobject) -> Tween:
    """Pass from one count of updates to another, and rest for a moment on each whole number."""

    def step(t: float) -> None:
        whole, part = divmod(start + (end - start) * t, 1)
        show(whole + ease(part))

    return Tween(step, *mobjects, run_time=seconds, rate_func=linear)


def few(count: int) -> np.ndarray:
    """Return the indices of so many points, or of an even sample if they would fill a plot."""
    return np.arange(0, count, -(-count // _MOST_POINTS))


def spokes(plot: Plot, points: np.ndarray) -> Shape:
    """Return a thin stroke from the origin to each of a few points."""
    strokes = (plot.path([ORIGIN, tip]) for tip in points[few(len(points))])
    return Shape(outline.joined(strokes), "muted", stroke=1.6, opacity=0.8)


def allowed(plot: Plot, points: np.ndarray) -> np.ndarray:
    """Return the outline of the weights that get these folded points right."""
    corners = plot.limits.corners
    for point in points:
        corners = outline.clip_polygon(corners, point, 0)
    return plot.region(corners)


def forbidden_side(plot: Plot, point: np.ndarray) -> View:
    """Return the weights that get one folded point wrong, shaded, with the cut that bounds them."""
    return View(
        Shape(allowed(plot, -point[None]), "mistake", opacity=0.13, layer=Layer.SHADE),
        Shape(plot.path(level_line(plot, point, 0)), "mistake", stroke=3),
    )


def cuts(plot: Plot, points: np.ndarray) -> Shape:
    """Return the line that each of a few folded points cuts through the weights."""
    lines = (plot.path(level_line(plot, point, 0)) for point in points[few(len(points))])
    return Shape(outline.joined(lines), "mistake", stroke=1.3, opacity=0.45)


def solutions(plot: Plot, binding: np.ndarray) -> View:
    """Return the weights that get these folded points right, shaded and outlined."""
    region = allowed(plot, binding)
    return View(
        Shape(region, "weight", opacity=0.2, layer=Layer.BAND), Shape(region, "weight", stroke=2)
    )

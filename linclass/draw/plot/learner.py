"""A perceptron's run on a plot: its weights, boundary and mistakes after any number of updates."""

import math
from typing import Self

import numpy as np
from manim import Mobject, linear

from linclass.draw.motion import Tween, blend, ease
from linclass.draw.plot.axes import inner_area
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.linear import Arrow, Boundary
from linclass.draw.plot.points import Mistakes
from linclass.draw.shape import Shape, View
from linclass.draw.signals import Signal
from linclass.draw.style import PLOT, STAGE, Box
from linclass.learn import KernelPerceptronRecord, Line, PerceptronRecord
from linclass.learn.mistakes import misclassified

ORIGIN = np.zeros(2)


def arrow_scale(plot: Plot, tips: np.ndarray) -> float:
    """Return 1, or the largest round fraction that keeps arrows from the origin in the plot.

    They fit its whole view, whether or not it has made room for the panel.
    """
    area = inner_area(PLOT if plot.box == STAGE else plot.box, plot.bare, plot.room)
    x, y = plot.ranges(area, plot.home)
    room = Box(x.low, x.high, y.low, y.high).grown(-0.25 * (y.high - y.low) / area.height)
    low, high = np.abs(room.corners[[0, 2]])
    needed = (np.abs(tips) / np.where(tips > 0, high, low)).max(initial=1)
    power = 10.0 ** math.floor(math.log10(needed))
    return next(1 / (power * m) for m in (1, 2, 4, 5, 10) if power * m >= needed)


class Replay(View):
    """Shows a run after `t` updates, which is a fraction in mid-step, and counts its `mistakes`.

    `progress` is a signal of `t`, for readouts and charts to follow.
    """

    run: PerceptronRecord | KernelPerceptronRecord
    mistakes: int
    stops_a_second = 5.0

    def __init__(self, *members: Mobject) -> None:
        super().__init__(*members)
        self.t = 0.0
        self.progress = Signal(self.t)

    def show(self, t: int, toward: int | None = None, part: float = 0) -> Self:
        """Show the state after t updates, or one part of the way from there to another."""
        toward = t if toward is None else toward
        self.t = float(blend(t, toward, part))
        self.redraw(t, toward, part)
        self.progress.set(self.t)
        return self

    def redraw(self, t: int, toward: int, part: float) -> None:
        raise NotImplementedError

    def advance(self, to: int, run_time: float = 1.2, start: int | None = None) -> Tween:
        """Go on to the state after `to` updates, from where it is or from `start`.

        It passes through each state on the way or, if there are too many to see, an even sample.
        """
        start = round(self.t) if start is None else start
        count = max(1, min(to - start, round(run_time * self.stops_a_second)))
        return self.through(np.linspace(start, to, count + 1).round().astype(int), run_time)

    def through(self, stops: np.ndarray, run_time: float) -> Tween:
        """Pass through the states after these numbers of updates."""
        count = len(stops) - 1

        def step(t: float) -> None:
            leg = min(int(t * count), count - 1)
            self.show(stops[leg], stops[leg + 1], ease(t * count - leg))

        followers = self.progress.followers
        return Tween(step, self, run_time=run_time, rate_func=linear, followers=followers)


class LinearReplay(Replay):
    """Any picture of a `boundary`, of w as an `arrow` (times `zoom`), and of the `wrong` points."""

    run: PerceptronRecord
    boundary: View
    arrow: View
    wrong: View | Shape
    zoom: float = 1

    def redraw(self, t: int, toward: int, part: float) -> None:
        if t == toward or part in (0, 1):
            state = toward if part else t
            self.line, wrong = self.run.line(state), self.run.wrong(state)
        else:
            *w, b = blend(self.run.states[t], self.run.states[toward], part)
            self.line = Line(np.array(w), b)
            wrong = np.flatnonzero(misclassified(self.line.decide(self.run.X), self.run.y))
        self.mistakes = len(wrong)
        self.boundary.show(self.line.w, self.line.b)
        self.arrow.show(ORIGIN, self.zoom * self.line.w)
        self.wrong.show(wrong)


class Learner(LinearReplay):
    """A perceptron's run on a flat plot."""

    def __init__(self, plot: Plot, run: PerceptronRecord, t: int = 0, zoom: float = 1) -> None:
        self.plot, self.run, self.zoom = plot, run, zoom
        self.boundary: Boundary = Boundary(plot, ORIGIN)
        self.arrow: Arrow = Arrow(plot, ORIGIN, ORIGIN, "weight", "w")
        self.wrong: Mistakes = plot.dots.mistakes(run.line(t))
        super().__init__(self.boundary, self.wrong, self.arrow)
        self.show(t)

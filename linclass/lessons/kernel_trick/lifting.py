"""Flat pictures of a lift: a line that bends into a parabola, pairs of points, and twins."""

from collections.abc import Callable, Sequence
from typing import Self

import numpy as np
from manim import linear
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.field import Field
from linclass.draw.motion import Tween, blend
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.learner import ORIGIN
from linclass.draw.plot.linear import Arrow, Boundary
from linclass.draw.shape import Shape, View, set_visibility
from linclass.draw.style import BODY, Box, Layer
from linclass.draw.text.formula import Formula, Readout, number
from linclass.draw.text.table import Table
from linclass.draw.text.words import Words, stack
from linclass.learn import Dataset, Line, SVMRecord
from linclass.learn.geometry import rotated
from linclass.learn.mistakes import misclassified
from linclass.lessons.kernel_trick.facts import parabola_cuts


class Parabola:
    """Points on a number line, the `floor`, which bends with them to (x, x²) and back.

    The line starts halfway up the plot, to be seen without axes.
    """

    def __init__(self, xs: np.ndarray, y: np.ndarray) -> None:
        self.lifted, self.y = np.c_[xs, xs * xs], y
        self.plot = Plot(Dataset(self.lifted * (1, 0), y, ("𝑥", "𝑥²")), include=self.lifted)
        self.plot.dots.base_radius *= 1.3
        self.along = np.linspace(self.plot.limits.left, self.plot.limits.right, 81)
        self.floor = Shape(color="muted", stroke=3)
        self.marks = Shape(color="weight", stroke=7, layer=Layer.MARK)
        self.cut, self.wrong = Boundary(self.plot, (1, 0)), self.plot.dots.rings(color="mistake")
        self.knife = View(self.cut, self.wrong)
        self.roots, self.level = np.zeros(0), self.plot.limits.center[1]
        self.show(0)

    def show(self, height: float) -> Self:
        self.plot.dots.show(self.lifted * (1, height) + (0, self.level))
        self.floor.points = self.plot.path(np.c_[self.along, self.level + height * self.along**2])
        places = self.plot.to_frame(np.c_[self.roots, height * self.roots**2])
        bars = 0.2 * outline.in_space(np.c_[-2 * height * self.roots, np.ones_like(self.roots)])
        bars /= np.hypot(1, 2 * height * self.roots)[:, None]
        self.marks.points = outline.segments(places - bars, places + bars)
        return self

    def lower(self) -> Tween:
        """The line sinks to height 0."""
        start = self.level

        def step(t: float) -> None:
            self.level = start * (1 - t)
            self.show(0)

        return Tween(step, self.plot.dots, self.floor, self.marks, run_time=1.2)

    def bend(self, start: float, end: float, run_time: float = 3) -> Tween:
        moving = (self.plot.dots, self.floor, self.marks)
        return Tween(lambda t: self.show(blend(start, end, t)), *moving, run_time=run_time)

    def cuts(self, line: Line) -> Shape:
        """Return marks where a line crosses the parabola. They ride on the floor."""
        self.roots = parabola_cuts(line)
        return self.show(0).marks

    def try_cuts(self, run_time: float = 3.5) -> Tween:
        """The `knife` slides along the row, and rings the points that each cut gets wrong."""
        xs = self.lifted[:, 0]

        def step(t: float) -> None:
            place = blend(xs[1], xs[-2], t) - 0.15
            self.cut.show((1, 0), -place)
            self.wrong.show(self.y * (xs - place) <= 0)
            set_visibility(self.knife, min(1, 20 * t))

        tween = Tween(step, self.knife, run_time=run_time)
        tween.entering = [self.knife]
        return tween


class Equation(View):
    """A plane of the lifted space, one term to a line: its `weights`, and the basis `terms`."""

    def __init__(self, box: Box, plane: Line, basis: Sequence[str]) -> None:
        colors = ["weight"] * len(basis) + ["bias"]
        self.weights = [
            Formula(f"@{color}[{'-' if value < 0 else '+'} {number(abs(value))}]@", size=BODY)
            for value, color in zip((*plane.w, plane.b), colors, strict=True)
        ]
        self.terms = [Formula(term, size=BODY) for term in basis]
        sides = [Formula("0 =", size=BODY), *(Words(" ") for _ in basis)]
        cells = list(zip(sides, self.weights, [*self.terms, Words(" ")], strict=True))
        Table(box, cells, align=(1, 1, 0), pitch=0.85, gap=0.25)
        super().__init__(sides[0], *self.weights, *self.terms)


class Drift:
    """A plot's points slide away from the origin, and a field shows each of a row of real fits.

    The `marks` are a cross on the origin, and rings on the points that are `wrong`.
    `count` follows their number.
    """

    def __init__(self, plot: Plot, field: Field, fits: Sequence[SVMRecord], count: Readout) -> None:
        self.plot, self.field, self.fits, self.count = plot, field, fits, count
        count.show(fits[0].mistakes)
        self.wrong = plot.dots.rings(misclassified(fits[0].decision, fits[0].y), "mistake")
        spot, arms = plot.to_frame(ORIGIN), 0.16 * np.eye(3)[:2]
        cross = Shape(
            outline.segments(spot - arms, spot + arms), stroke=4, halo=4, layer=Layer.ARROW
        )
        self.marks = View(cross, self.wrong)

    def run(self) -> Tween:
        def step(t: float) -> None:
            svm = self.fits[round(t * (len(self.fits) - 1))]
            self.plot.dots.show(svm.X)
            self.field.show(svm.decide)
            self.wrong.show(misclassified(svm.decision, svm.y))
            self.count.show(svm.mistakes)

        return Tween(
            step, self.plot.dots, self.field, self.wrong, self.count, run_time=4, rate_func=linear
        )


class Links(View):
    """Thin lines that join pairs of points, and a `probe` for a new point."""

    def __init__(self, plot: Plot) -> None:
        self.lines = Shape(stroke=1.6, opacity=0.5, layer=Layer.BAND)
        self.probe = Shape(halo=3, layer=Layer.ARROW)
        super().__init__(self.lines, self.probe)
        self.plot = plot

    def show(self, pairs: ArrayLike) -> Self:
        ends = self.plot.to_frame(pairs)
        self.lines.points = outline.segments(ends[:, 0], ends[:, 1])
        return self

    def tour(self, others: np.ndarray) -> Tween:
        """The probe goes round the plot, joined to some points."""
        limits = self.plot.limits
        arm = (0.3 * min(limits.width, limits.height), 0)

        def step(t: float) -> None:
            place = limits.center[:2] + rotated(arm, 40 + 250 * t)
            self.probe.points = outline.stamped(outline.CIRCLE, self.plot.to_frame(place), 0.09)
            set_visibility(self.show([(place, each) for each in others]), min(1, 40 * t))

        tween = Tween(step, self, run_time=4)
        tween.entering = [self]
        return tween


class Twins(View):
    """Arrows to x and to −x, and the score of each in a box of the frame."""

    def __init__(self, plot: Plot, decide: Callable[[np.ndarray], np.ndarray], box: Box) -> None:
        self.plot, self.decide = plot, decide
        self.arrows = [Arrow(plot, ORIGIN, ORIGIN, "ink", n, thickness=0.04) for n in ("x", "-x")]
        longest = -np.abs(decide(plot.limits.corners)).max()
        self.scores = [Readout(f"f({n}) =", longest, form="{:+z.2f}") for n in ("x", "-x")]
        super().__init__(*self.arrows, stack(box, *self.scores, gap=0.3, align=0.5))
        self.show(0)

    def show(self, t: float) -> Self:
        room = min(self.plot.limits.width, self.plot.limits.height)
        x = rotated((room * (0.27 + 0.1 * np.cos(2 * np.pi * t)), 0), 30 + 110 * t)
        for arrow, score, place in zip(self.arrows, self.scores, (x, -x), strict=True):
            arrow.show(ORIGIN, place)
            score.show(self.decide(place[None])[0])
        return self

    def circle(self) -> Tween:
        return Tween(self.show, self, run_time=4)

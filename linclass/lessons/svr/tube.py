"""Regression on one feature: its plot, the tube round a fit, and the pulls on that tube."""

from collections.abc import Callable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.motion import Show, Tween, blend
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.crowd import Crowd
from linclass.draw.plot.data_plot import DataAxes, feature_axis, readable
from linclass.draw.plot.linear import Span
from linclass.draw.shape import Shape, View, set_visibility
from linclass.draw.style import BODY, PLOT, SMALL, Box, Layer
from linclass.draw.text.formula import Formula
from linclass.learn import Dataset, SVRRecord
from linclass.learn.ties import first_max
from linclass.lessons.shared.loss_chart import LossChart
from linclass.lessons.shared.soft_street import Loads
from linclass.lessons.svr.facts import overshoots

Function = Callable[[np.ndarray], np.ndarray]


class TargetPlot(DataAxes):
    """The target against the one feature, with room for the heights in `include`.

    The two have unlike units, so each axis has its own scale, and only upright distances count.
    """

    dots: Crowd

    def __init__(
        self, data: Dataset, include: ArrayLike = (), box: Box = PLOT, *, bare: bool = False
    ) -> None:
        x, heights = data.X[:, 0], np.r_[data.y, include]
        across = feature_axis(data, 0, (x.min() + x.max()) / 2, 0.56 * (np.ptp(x) or 2))
        if data.generated:
            name = Formula("x", size=SMALL + 4, color="muted")
            across = Axis(across.low, across.high, name, shift=across.shift, unit=across.unit)
        room = 0.08 * (np.ptp(heights) or 10)
        target = (
            Formula("y", size=SMALL + 4, color="muted")
            if data.label == "y"
            else readable(data.label)
        )
        up = Axis(heights.min() - room, heights.max() + room, target)
        super().__init__(box, across, up, bare=bare)
        self.data, self.dots = data, Crowd(self, np.c_[x, data.y], None)

    def appear(self) -> Show:
        return Show(self, self.dots, run_time=0.8)

    def keep(self, chosen: np.ndarray, size: float = 0, *, back: bool = False) -> Tween:
        """All but the chosen points shrink to a share of their size, or grow `back` from it."""

        def step(t: float) -> None:
            self.dots.show(self.dots.X, np.where(chosen, 1, blend(1, size, 1 - t if back else t)))

        return Tween(step, self.dots)

    def uprights(self, x: ArrayLike, start: ArrayLike, end: ArrayLike) -> np.ndarray:
        """Return the outline of upright segments, clipped to the plot."""
        starts, ends = (self.to_frame(np.c_[x, height]) for height in (start, end))
        return outline.segments(*outline.clip_segments(starts, ends, self.area))

    def across(self, f: Function) -> np.ndarray:
        """Return the outline of a straight function, from side to side."""
        xs = np.array([[self.x.low], [self.x.high]])
        return self.path(np.c_[xs, f(xs)])

    def emptiest(self, height: Function | None = None) -> float:
        """Return a value of the feature, away from the sides, with no large point near it.

        In a crowd, it also shuns the places where the rest are thick at some `height`.
        """
        places = self.x.low + np.linspace(0.3, 0.7, 41) * (self.x.high - self.x.low)
        dots = self.dots
        room = np.abs(places[:, None] - dots.X[dots.sample, 0]).min(axis=1)
        if height:
            spots = self.to_frame(np.c_[places, height(places[:, None])])
            apart = np.linalg.norm(spots[:, None] - self.to_frame(dots.X[~dots.sample]), axis=2)
            room /= 1 + (apart < 0.45).sum(axis=1)
        return float(places[first_max(room)])


class Tube(View):
    """A fitted `line`, the `band` within ε of it, its `edges`, and the `slack` and `loads`."""

    def __init__(self, plot: TargetPlot, svr: SVRRecord) -> None:
        self.plot = plot
        self.band = Shape(color="margin", opacity=0.2, layer=Layer.BAND)
        self.edges, self.line = Shape(color="margin", stroke=3), Shape(color="weight", stroke=4.5)
        self.line.set_z_index(Layer.LINE if plot.dots.sample.sum() < 150 else Layer.ARROW)
        thick = min(4, 50 * plot.dots.radius)
        self.above, self.below = (
            Shape(color="slack", stroke=thick, layer=Layer.LINE + 0.5) for _ in range(2)
        )
        self.slack, self.loads = View(self.above, self.below), Loads(plot.dots)
        self.walls = View(self.band, self.edges)
        self.body = View(self.walls, self.line, self.slack)
        super().__init__(self.body, self.loads)
        self.show(svr)

    def show(self, svr: SVRRecord) -> Self:
        self.loads.show(svr)
        return self.around(svr, svr.epsilon)

    def around(self, svr: SVRRecord, epsilon: float, gate: float = 0) -> Self:
        """Show any width round a solution's line. Slack starts a `gate` short of each point."""
        return self.lay(svr.decide, epsilon, gate, svr.decision, curved=svr.w is None)

    def lay(
        self,
        f: Function,
        epsilon: float,
        gate: float = 0,
        fitted: np.ndarray | None = None,
        *,
        curved: bool = False,
    ) -> Self:
        """Show the tube round any function. `fitted` is its value at the points, if known."""
        plot, (x, y) = self.plot, self.plot.dots.X.T
        xs = np.linspace(plot.x.low, plot.x.high, 161 if curved else 2)
        middle = f(xs[:, None])
        upper, lower = np.c_[xs, middle + epsilon], np.c_[xs, middle - epsilon]
        self.line.points = plot.path(np.c_[xs, middle])
        self.edges.points = outline.joined(plot.path(e, dashed=True) for e in (upper, lower))
        rim = np.vstack([upper, lower[::-1]])
        if curved:
            rim[:, 1] = rim[:, 1].clip(plot.y.low, plot.y.high)
        self.band.points = plot.region(rim)
        over = overshoots(y, f(x[:, None]) if fitted is None else fitted, epsilon + gate)
        start = y - gate * np.sign(over)
        marked = plot.dots.among(over != 0)
        for shape, way in ((self.above, 1), (self.below, -1)):
            rows = marked[way * over[marked] > 0]
            shape.points = plot.uprights(x[rows], start[rows], (start - over)[rows])
        return self

    def half_height(self, svr: SVRRecord) -> View:
        """Return a measure from the line up to the tube's edge, with its name over it."""
        plot, x = self.plot, self.plot.emptiest(lambda X: svr.decide(X) + svr.epsilon)
        low = float(svr.decide([[x]])[0])
        top = (x, min(low + svr.epsilon, plot.y.high))
        name = Formula("epsilon", size=BODY + 6, halo=True)
        across, up, _ = plot.to_frame(top)
        return View(
            Span(plot, (x, low), top), name.at((across, min(up + 0.3, plot.area.top - 0.35)))
        )

    def widen(self, svr: SVRRecord, run_time: float = 1.5) -> Tween:
        """The band opens out from the line, and the segments shrink to what is left outside."""

        def step(t: float) -> None:
            self.around(svr, t * svr.epsilon)
            set_visibility(self.walls, min(1, 5 * t))

        tween = Tween(step, self.body, run_time=run_time)
        tween.entering = [self.walls]
        return tween


class Probe(View):
    """A point that moves up and down through the tube, and its twin on the chart of the loss."""

    def __init__(self, plot: TargetPlot, chart: LossChart, x: float, middle: float) -> None:
        self.plot, self.chart_of, self.x, self.middle = plot, lambda: chart, x, middle
        self.dots = Shape(halo=3, layer=Layer.MARK)
        self.reaches = Shape(color="slack", stroke=7, layer=Layer.LINE + 0.5)
        super().__init__(self.reaches, self.dots)
        self.show(0)

    def show(self, error: float) -> Self:
        chart, y = self.chart_of(), self.middle + error
        places = [self.plot.to_frame((self.x, y)), chart.axes.to_frame(chart.spots(error))]
        edge = self.middle + np.clip(error, *chart.ends)
        feet = [self.plot.to_frame((self.x, edge)), chart.axes.to_frame((error, 0))]
        self.dots.points = outline.stamped(outline.CIRCLE, places, 0.12)
        self.reaches.points = outline.segments(places, feet)
        return self


class Pulls(Shape):
    """An arrow from each chosen support vector, up or down, as long as its pull is strong."""

    def __init__(self, plot: TargetPlot, svr: SVRRecord, rows: np.ndarray) -> None:
        super().__init__(color="multiplier", layer=Layer.ARROW)
        rows = plot.dots.among(rows)
        self.size = plot.dots.radius
        self.tails = plot.to_frame(plot.dots.X[rows])
        self.lengths = 5 * self.size * svr.alpha[rows] / (np.abs(svr.alpha).max() or 1)
        self.tails[:, 1] += np.sign(self.lengths) * self.size

    def grow(self, run_time: float = 1) -> Tween:
        def step(t: float) -> None:
            self.points = outline.joined(
                outline.arrow(tail, tail + np.array([0, t * length, 0]), 0.45 * self.size)
                for tail, length in zip(self.tails, self.lengths, strict=True)
            )

        tween = Tween(step, self, run_time=run_time)
        tween.entering = [self]
        return tween


def flat_edges(y: np.ndarray, epsilon: float) -> tuple[float, float]:
    """Return the edges of a flat tube midway between the lowest target and the highest."""
    middle = float(y.min() + y.max()) / 2
    return middle - epsilon, middle + epsilon


def padded(y: np.ndarray, room: float) -> tuple[float, float]:
    """Return heights that leave so much room below and above the targets."""
    return float(y.min() - room), float(y.max() + room)


def room_for_pulls(svr: SVRRecord) -> tuple[float, float]:
    """Return heights that a plot must hold, for the longest `Pulls` to stay inside it."""
    return padded(svr.y, 0.1 * float(np.ptp(svr.y)))

"""The pictures of the lecture on regression."""

from itertools import product
from typing import ClassVar, Self

import numpy as np
from manim import Mobject

from linclass.draw import (
    BODY,
    SMALL,
    STAGE,
    Axis,
    Fade,
    Formula,
    Layer,
    Legend,
    Points,
    SettingMeter,
    Shape,
    Signal,
    Slider,
    Span,
    TargetPlot,
    Tube,
    Tween,
    View,
    Words,
    bounds,
    outline,
    phase,
    row,
    set_visibility,
    stack,
)
from linclass.draw.charts.slider import RAIL
from linclass.draw.plot.crowd import Crowd
from linclass.draw.style import HEADING
from linclass.learn import SVRRecord
from linclass.learn.ties import first_max
from linclass.lessons.shared.loss_chart import LossChart
from linclass.lessons.svr.facts import Facts, bumps, flat_edges, least_squares, outside


class CrowdTargetPlot(TargetPlot):
    """A plot of targets whose points are a `Crowd`."""

    dots: Crowd
    points_type: ClassVar[type[Points]] = Crowd

    def emptiest(self, svr: SVRRecord, rise: float = 0) -> tuple[float, float]:
        """Return a place on a fit, away from the sides, with no large point above or below it.

        In a crowd, it also shuns the places where the rest are thick at some `rise` over the fit.
        """
        xs = self.x.low + np.linspace(0.3, 0.7, 41) * (self.x.high - self.x.low)
        dots, ys = self.dots, svr.decide(xs[:, None])
        spots, rest = self.to_frame(np.c_[xs, ys + rise]), self.to_frame(dots.X[~dots.sample])
        near = (np.linalg.norm(spots[:, None] - rest, axis=2) < 0.45).sum(axis=1)
        best = first_max(np.abs(xs[:, None] - dots.X[dots.sample, 0]).min(axis=1) / (1 + near))
        return float(xs[best]), float(ys[best])


def in_heading(*items: Mobject) -> View:
    """Set formulas side by side in the heading's place, over a plot that fills the stage."""
    return stack(HEADING, row(*items, gap=0.7), align=0)


def half_height(plot: CrowdTargetPlot, svr: SVRRecord) -> View:
    """Return a measure from the line up to the tube's edge, with its name.

    The name stands beside it or, if the tube is too thin for that, clear of the edge.
    """
    x, y = plot.emptiest(svr, svr.epsilon)
    top, name = (x, y + svr.epsilon), Formula("@ink[epsilon]@", size=BODY + 6, halo=True)
    low, high, ahead = plot.to_frame([(x, y), top, (x + 1, svr.decide([[x + 1]])[0])])
    along = (ahead - low) / np.linalg.norm(ahead - low)
    if (high - low)[1] * along[0] > 0.36:
        place = (low + high) / 2 + 0.3 * along / along[0]
    else:
        place = high + 0.32 * np.array([-along[1], along[0], 0])
    name.shift(place - bounds(name).center)
    return View(Span(plot, (x, y), top), plot.pin(name, top))


class Gates(View):
    """`posts` through the points, with `tops` and `feet`, and the two `sides` of a tube's line.

    `missed` marks the tops and feet that are on the wrong side of that line.
    """

    def __init__(self, plot: CrowdTargetPlot, svr: SVRRecord) -> None:
        self.plot, self.svr, dots = plot, svr, plot.dots
        self.posts = Shape(color="margin", stroke=min(4, 45 * dots.radius), layer=Layer.BAND)
        self.rows = np.union1d(dots.among(dots.sample), dots.among(outside(svr)))
        self.tops, self.feet = (
            Points(plot, dots.X[self.rows], np.full(len(self.rows), label), dots.base_radius)
            for label in (1, -1)
        )
        self._rings = [ends.rings(color="mistake") for ends in (self.tops, self.feet)]
        self.missed = View(*self._rings)
        self.sides = View(self._side("positive", 1), self._side("negative", -1))
        super().__init__(self.posts, self.tops, self.feet, self.missed)
        plot.attach(self.posts, self._draw_posts)
        self.show(svr.epsilon)

    def _side(self, color: str, way: int) -> Shape:
        def trace() -> np.ndarray:
            plot, middle = self.plot, self.plot.graph(self.svr)
            middle[:, 1] = middle[:, 1].clip(plot.y.low, plot.y.high)
            return plot.between(middle, plot.limits.corners[[3, 2] if way > 0 else [0, 1]])

        return self.plot.shape(trace, color, opacity=0.13, layer=Layer.SHADE)

    def show(self, reach: float, scale: float = 1) -> Self:
        """Reach so far above and below each point. `scale` sizes the markers."""
        self.reach, X = reach, self.plot.dots.X[self.rows]
        beyond = self.plot.dots.mask(outside(self.svr))[self.rows]
        for ends, rings, way in zip((self.tops, self.feet), self._rings, (1, -1), strict=True):
            ends.show(np.add(X, (0, way * reach)), scale)
            rings.show(beyond & (way * self.svr.residuals[self.rows] + reach < 0), scale)
        self._draw_posts()
        return self

    def _draw_posts(self) -> None:
        x, y = self.plot.dots.X[self.rows].T
        self.posts.points = self.plot.uprights(x, y - self.reach, y + self.reach)

    def trade(self, tube: Tube, *, back: bool = False) -> Tween:
        """The gates close as a tube opens, or `back` again. No slack changes its length."""
        epsilon, dots = self.svr.epsilon, self.plot.dots

        def step(t: float) -> None:
            given = 1 - t if back else t
            self.show((1 - given) * epsilon, min(1, 4 * (1 - given)))
            tube.lay(self.svr, given * epsilon, (1 - given) * epsilon)
            set_visibility(dots, 0.3 + 0.7 * given)
            set_visibility(tube.walls, min(1, 5 * given))
            set_visibility(self, min(1, 5 * (1 - given)))

        return Tween(step, tube.body, dots, run_time=3, entering=[self, tube.walls])


class Residual(View):
    """A `point` that moves up and down through the tube, and its `twin` on the loss's chart.

    `gap` runs from the line to the point.
    """

    def __init__(self, plot: CrowdTargetPlot, chart: LossChart, svr: SVRRecord) -> None:
        self.plot, self.chart_of = plot, lambda: chart
        self.x, self.middle = plot.emptiest(svr)
        self.gap = Shape(stroke=2.5, layer=Layer.LINE + 0.4)
        self.point, self.twin = (
            View(
                Shape(color="slack", stroke=7, layer=Layer.LINE + 0.5),
                Shape(halo=3, layer=Layer.MARK),
            )
            for _ in range(2)
        )
        super().__init__(self.gap, self.point, self.twin)
        plot.attach(self)

    def place(self, residual: float) -> tuple[float, float]:
        return self.x, self.middle + residual

    def show(self, residual: float) -> Self:
        self.residual = residual
        self.redraw()
        return self

    def redraw(self) -> None:
        chart, residual = self.chart_of(), self.residual
        edge = float(np.clip(residual, *chart.ends))
        self.gap.points = self.plot.path([self.place(0), self.place(residual)])
        on_plot = self.plot.to_frame([self.place(residual), self.place(edge)])
        on_chart = chart.axes.to_frame(chart.spots(residual) * [(1, 1), (1, 0)])
        for (slack, dot), (place, foot) in ((self.point, on_plot), (self.twin, on_chart)):
            dot.points = outline.stamped(outline.CIRCLE, place, 0.12)
            slack.points = outline.segments(place, foot)


class Pulls(Shape):
    """An arrow from each chosen support vector, up or down, as long as its pull is strong."""

    def __init__(self, plot: TargetPlot, svr: SVRRecord, which: np.ndarray) -> None:
        super().__init__(color="multiplier", layer=Layer.ARROW)
        self.plot, self.rows = plot, plot.dots.among(which)
        self.shares = svr.alpha[self.rows] / (np.abs(svr.alpha).max() or 1)

    def show(self, grown: float) -> Self:
        size, ups = self.plot.dots.radius, np.outer(self.shares, (0, 1, 0))
        tails = self.plot.to_frame(self.plot.dots.X[self.rows]) + size * np.sign(ups)
        pairs = zip(tails, tails + 5 * size * grown * ups, strict=True)
        self.points = outline.joined(outline.arrow(*pair, 0.45 * size) for pair in pairs)
        return self

    def grow(self) -> Tween:
        return Tween(self.show, self, entering=[self])


class LeastSquares(View):
    """The `line` of least squares, with its `key` in the corner furthest from the points."""

    def __init__(self, plot: TargetPlot, name: str, outlier: tuple[float, float]) -> None:
        self.plot, self.line = plot, Shape(stroke=3.5, halo=2, layer=Layer.LINE + 0.7)
        words = Words(name, SMALL, limit=2.2, halo=True)
        key = row(Shape(outline.segments((0, 0), (0.5, 0)), stroke=3.5, layer=Layer.MARK), words)
        room, taken = plot.area.grown(-0.2), plot.to_frame(np.vstack([plot.dots.X, outlier]))

        def clearance(corner: tuple[int, ...]) -> float:
            middle = room.inset(1.3, 1.3, 0.2, 0.2).at(*corner)
            return float(np.linalg.norm((taken - middle) * [0.4, 1, 0], axis=1).min())

        across, down = max(product((0, 1), repeat=2), key=clearance)
        self.key = stack(room, key, align=across, down=down)
        super().__init__(self.line, self.key)

    def show(self, svr: SVRRecord) -> Self:
        self.line.points = self.plot.path(self.plot.graph(least_squares(svr)))
        return self


def points_of(svr: SVRRecord) -> np.ndarray:
    """Return a solution's points, as a plot of targets has them."""
    return np.c_[svr.X, svr.y]


class BumpSum(View):
    """A `curve` that starts at b, and gains one support vector's `bump` at a time."""

    def __init__(self, plot: TargetPlot, svr: SVRRecord) -> None:
        self.plot, self.b, self.xs = plot, svr.b, plot.graph(svr)[:, 0]
        self.rows, self.terms = bumps(svr, self.xs)
        self.curve = Shape(color="weight", stroke=4.5)
        self.bump = Shape(color="multiplier", opacity=0.3, layer=Layer.BAND)
        self.light = plot.dots.rings(color="ink", size=1.5)
        super().__init__(self.bump, self.curve, self.light)

    def show(self, done: float) -> Self:
        """Add so many bumps. The newest fills the room between the curve before it and after."""
        plot, i = self.plot, min(int(done), len(self.rows) - 1)
        before = self.b + self.terms[:i].sum(axis=0)
        after = np.c_[self.xs, before + phase(done - i, 0, 0.7) * self.terms[i]]
        self.curve.points = plot.path(after)
        self.bump.points = plot.between(np.c_[self.xs, before], after)
        self.bump.set_visibility(1 - phase(done - i, 0.75, 1))
        self.light.show([self.rows[i]], float(0 < done < len(self.rows)))
        return self


class ThreeTubes(View):
    """Three small plots, each with a straight tube of its own ε, under one `slider` for C."""

    def __init__(self, facts: Facts, note: str) -> None:
        data, widths, self.sweeps = facts.data, facts.three_widths, facts.pricings
        top, rest = STAGE.rows(RAIL, 4.8, gap=0.15)
        self.slider = Slider(top.columns(1, 1.2, 1)[1], Axis(*self.sweeps[0].ends, log=True), "C")
        self.tubes, self.cards, names = [], [], []
        boxes = rest.columns(3, gap=0.25)
        for box, sweep, epsilon in zip(boxes, self.sweeps, widths, strict=True):
            picture, foot = box.rows(4.2, 0.6)
            plot = CrowdTargetPlot(data, picture, include=flat_edges(data.y, widths[-1]), bare=True)
            self.tubes.append(tube := Tube(plot, sweep.records[0]))
            names.append(stack(foot, SettingMeter("epsilon", epsilon), down=0.8))
            self.cards.append(View(plot, plot.dots, tube))
        legend = Legend(data, note if data.scaling else "")
        super().__init__(self.slider, *self.cards, *names, legend)

    def follow(self, C: Signal[float]) -> Self:
        """Have the slider and the tubes, but not their plots, follow a price.

        A tube with no support vector is the solution at every price, so it is not solved again.
        """
        for tube, sweep in zip(self.tubes, self.sweeps, strict=True):
            if len(sweep.records[0].support):
                tube.following(C.map(sweep.at), lambda stop: stop.record)
        self.slider.following(C.map(self.sweeps[0].at), lambda stop: stop.value)
        return self

    def focus(self, *chosen: int) -> list[Fade]:
        """Dim all but some of the plots."""
        return [Fade(card, to=1 if i in chosen else 0.3) for i, card in enumerate(self.cards)]

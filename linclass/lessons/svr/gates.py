"""Regression as classification: each target is a gate, from a triangle up to a circle."""

from typing import Self

import numpy as np

from linclass.draw.charts.meters import SettingMeter
from linclass.draw.motion import Tween, blend
from linclass.draw.plot.points import Points
from linclass.draw.plot.zoom import Zoom
from linclass.draw.shape import Shape, View, set_visibility
from linclass.draw.style import Layer
from linclass.learn import SVRRecord
from linclass.lessons.svr.facts import clearance, outside
from linclass.lessons.svr.tube import TargetPlot, Tube, padded


class Gates(View):
    """`posts` through the points, with `tops` and `feet`, and the two `sides` of a solution.

    `size` gives their reach in figures, once it has been put in its place. At the `roomy` reach,
    the solution's line passes through them all.
    """

    def __init__(self, tube: Tube, svr: SVRRecord) -> None:
        self.plot = plot = tube.plot
        self.tube_of, self.svr, dots = lambda: tube, svr, plot.dots
        self.posts = Shape(color="margin", stroke=min(4, 45 * dots.radius), layer=Layer.BAND)
        self.rows = np.union1d(dots.among(dots.sample), dots.among(outside(svr) != 0))
        X = dots.X[self.rows]
        self.tops, self.feet = (
            Points(plot, X, np.full(len(X), label), dots.radius) for label in (1, -1)
        )
        self.size, self.roomy = SettingMeter("epsilon", svr.epsilon), clearance(svr)
        self.zoom = Zoom(plot, TargetPlot(plot.data, padded(plot.data.y, self.roomy), plot.box))
        self.sides = View(
            *(
                Shape(color=side, opacity=0.13, layer=Layer.SHADE)
                for side in ("positive", "negative")
            )
        )
        super().__init__(self.posts, self.tops, self.feet)
        self._shade()

    def _shade(self) -> None:
        plot = self.plot
        xs = np.linspace(plot.x.low, plot.x.high, 161 if self.svr.w is None else 41)
        middle = np.c_[xs, self.svr.decide(xs[:, None]).clip(plot.y.low, plot.y.high)]
        for side, wall in zip(self.sides, (plot.y.high, plot.y.low), strict=True):
            side.points = plot.region([*middle, (xs[-1], wall), (xs[0], wall)])

    def show(self, reach: float, scale: float = 1) -> Self:
        """Reach so far above and below each point. `scale` sizes the markers."""
        X = self.plot.dots.X[self.rows]
        x, y = X.T
        self.posts.points = self.plot.uprights(x, y - reach, y + reach)
        self.tops.show(X + np.array([0, reach]), scale)
        self.feet.show(X - np.array([0, reach]), scale)
        return self

    def resize(self, start: float, end: float) -> Tween:
        """The gates change their reach, and the plot keeps them in view."""
        tube, dots, zoom, least = self.tube_of(), self.plot.dots, self.zoom, self.svr.epsilon

        def step(t: float) -> None:
            reach = float(blend(start, end, t))
            zoom.show(max(0, reach - least) / ((self.roomy - least) or 1))
            dots.show(dots.X)
            self.size.read(reach)
            self.show(reach)._shade()
            tube.around(self.svr, 0, reach)

        tween = Tween(step, self, self.sides, tube.body, dots, zoom, self.size, run_time=2)
        tween.entering = [self.posts, zoom.far, self.size]
        return tween

    def trade(self, *, back: bool = False) -> Tween:
        """The gates close as the tube opens, or `back` again. No slack changes its length."""
        tube, epsilon = self.tube_of(), self.svr.epsilon

        def step(t: float) -> None:
            given = 1 - t if back else t
            self.show((1 - given) * epsilon, min(1, 4 * (1 - given)))
            tube.around(self.svr, given * epsilon, (1 - given) * epsilon)
            set_visibility(self.plot.dots, 0.3 + 0.7 * given)
            set_visibility(tube.walls, min(1, 5 * given))
            set_visibility(self.posts, min(1, 5 * (1 - given)))

        tween = Tween(step, self, tube.body, self.plot.dots, run_time=3)
        tween.entering = [self, tube.walls]
        return tween

"""Regression as classification: each target is a gate, from a triangle up to a circle."""

from dataclasses import replace
from typing import Self

import numpy as np

from linclass.draw.gauges import Parameter
from linclass.draw.motion import Tween, blend, phase
from linclass.draw.points import Points
from linclass.draw.shape import Shape, View, bounds, set_visibility
from linclass.draw.style import Layer
from linclass.draw.tube import TargetPlot, Tube, padded
from linclass.learn import SVRRecord

_MOST_POSTS = 120


class Zoom(View):
    """The scale of a plot that holds gates of one reach, as it draws back to hold taller ones."""

    def __init__(self, plot: TargetPlot, reach: float, most: float) -> None:
        self.plot, self.reaches = plot, (reach, most)
        wider = TargetPlot(plot.data, padded(plot.data.y, most), plot.box)
        self.scales = plot.y, wider.y
        self.near, self.far = (
            View(
                each.grid,
                *(t for t in (*each.ticks, *each.names) if bounds(t).right < each.area.left),
            )
            for each in (plot, wider)
        )
        super().__init__(self.near, self.far)

    def show(self, reach: float) -> None:
        (least, most), (near, far) = self.reaches, self.scales
        t = max(0, reach - least) / ((most - least) or 1)
        low, high = blend((near.low, near.high), (far.low, far.high), t)
        self.plot.y = replace(near, low=low, high=high)
        set_visibility(self.near, 1 - phase(t, 0, 0.2))
        set_visibility(self.far, phase(t, 0.8, 1))


class Gates(View):
    """`posts` through the points, with `tops` and `feet`, and the two `sides` of a solution.

    `size` gives their reach in figures, once it has been put in its place.
    """

    def __init__(self, tube: Tube, svr: SVRRecord) -> None:
        self.plot = plot = tube.plot
        self.tube_of, self.svr, dots = lambda: tube, svr, plot.dots
        self.posts = Shape(color="margin", stroke=min(4, 45 * dots.radius), layer=Layer.BAND)
        self.tops, self.feet = (
            Points(plot, dots.X, np.full(len(dots.X), label), dots.radius) for label in (1, -1)
        )
        self.size = Parameter("epsilon", svr.epsilon)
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
        X = self.plot.dots.X
        x, y = X[:: 1 + len(X) // _MOST_POSTS].T
        self.posts.points = self.plot.uprights(x, y - reach, y + reach)
        self.tops.show(X + np.array([0, reach]), scale)
        self.feet.show(X - np.array([0, reach]), scale)
        return self

    def resize(self, start: float, end: float, zoom: Zoom) -> Tween:
        """The gates change their reach, and the plot keeps them in view."""
        tube, dots = self.tube_of(), self.plot.dots

        def step(t: float) -> None:
            zoom.show(reach := float(blend(start, end, t)))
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

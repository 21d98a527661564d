"""Regression on one feature: its plot, and the tube round a fit."""

from dataclasses import replace
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.motion import Tween
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.data_plot import STANDARDIZED, DataAxes, feature_axis, readable
from linclass.draw.plot.legend import Legend
from linclass.draw.plot.points import Points, Rule
from linclass.draw.plot.solution import SupportRings, some_segments
from linclass.draw.shape import Shape, View, set_visibility
from linclass.draw.style import PLOT, SMALL, Box, Layer
from linclass.draw.text.formula import Formula
from linclass.learn.data import Dataset
from linclass.learn.mistakes import overshoots
from linclass.learn.svm import SVRRecord

_CURVE_POINTS = 161


class TargetPlot(DataAxes):
    """The target against the first feature, with room for any further heights in `include`.

    The two have unlike units, so each axis has its own scale, and only upright distances count.
    A standardized feature keeps its original units on the ticks, and the legend has a `note`.
    """

    points_type: ClassVar[type[Points]] = Points

    def __init__(
        self,
        data: Dataset,
        box: Box = PLOT,
        *,
        include: ArrayLike = (),
        bare: bool = False,
        note: str = STANDARDIZED,
    ) -> None:
        self.data, x, heights = data, data.X[:, 0], np.r_[data.y, np.ravel(include)]
        home = Box(x.min(), x.max(), heights.min(), heights.max())
        self.start(box, home, bare=bare, compact=data.generated)
        self._home_width = self.limits.width
        self.dots = self.points_type(self, np.c_[x, data.y], None)
        self.legend = Legend(data, note if data.scaling else "", self)

    @property
    def magnification(self) -> float:
        return self._home_width / self.limits.width

    def ranges(self, area: Box, window: Box) -> tuple[Axis, Axis]:
        data, (x, y, _) = self.data, window.center
        across, half = feature_axis(data, 0, x, 0.55 * (window.width or 2)), 0.58 * window.height
        if data.generated:
            across = replace(across, name=_symbol("x"))
        name = _symbol("y") if data.label == "y" else readable(data.label)
        return across, Axis(y - (half or 1), y + (half or 1), name)

    def holding(self, heights: ArrayLike, run_time: float = 1.2) -> Tween:
        """Move to the whole of the data, with room for some further heights."""
        home, more = self.home, np.ravel(heights)
        window = replace(home, bottom=min(home.bottom, *more), top=max(home.top, *more))
        return self.move(window=window, run_time=run_time)

    def uprights(self, x: ArrayLike, start: ArrayLike, end: ArrayLike) -> np.ndarray:
        """Return the outline of upright segments, clipped to the plot."""
        starts, ends = (self.to_frame(np.c_[x, height]) for height in (start, end))
        return outline.segments(*outline.clip_segments(starts, ends, self.area))

    def graph(self, rule: Rule) -> np.ndarray:
        """Return points along the prediction of a line or a record, from side to side."""
        straight = getattr(rule, "w", None) is not None
        xs = np.linspace(self.x.low, self.x.high, 2 if straight else _CURVE_POINTS)
        return np.c_[xs, rule.decide(xs[:, None])]

    def between(self, upper: np.ndarray, lower: np.ndarray) -> np.ndarray:
        """Return the outline of the region between two graphs, clipped to the plot."""
        return self.region(np.vstack([upper, lower[::-1]]))


def _symbol(letter: str) -> Formula:
    return Formula(letter, size=SMALL + 4, color="muted")


class Tube(View):
    """A fitted `line`, the `band` within ε of it with its `edges`, the `slack` and the `rings`.

    The band and edges are its `walls`, and all but the rings is its `body`. On a plot of other
    than the record's own feature, give the `rule` that the fit is there.
    """

    def __init__(self, plot: TargetPlot, svr: SVRRecord, rule: Rule | None = None) -> None:
        self.plot, dots = plot, plot.dots
        self.band = Shape(color="margin", opacity=0.2, layer=Layer.BAND)
        self.edges = Shape(color="margin", stroke=3)
        layer = Layer.LINE if len(dots.X) < 150 else Layer.ARROW  # many points would bury it
        self.line = Shape(color="weight", stroke=4.5, layer=layer)
        self.slack = Shape(color="slack", stroke=min(4, 50 * dots.radius), layer=Layer.LINE + 0.5)
        self.rings = SupportRings(dots, svr)
        self.walls = View(self.band, self.edges)
        self.body = View(self.walls, self.line, self.slack)
        super().__init__(self.body, self.rings)
        plot.attach(self.body, self.redraw)
        self.lay(rule or svr, svr.epsilon)

    def show(self, svr: SVRRecord) -> Self:
        self.rings.show(svr)
        return self.lay(svr, svr.epsilon)

    def lay(self, rule: Rule, epsilon: float, reach: float = 0) -> Self:
        """Show any tube round a line or a record. Slack ends a `reach` short of its point."""
        self.rule, self.epsilon, self.reach = rule, epsilon, reach
        X = self.plot.dots.X[:, :1]
        trained = isinstance(rule, SVRRecord) and np.array_equal(rule.X, X)
        self._fitted = rule.decision if isinstance(rule, SVRRecord) and trained else rule.decide(X)
        self.redraw()
        return self

    def redraw(self) -> None:
        plot, middle, rise = self.plot, self.plot.graph(self.rule), np.array([0, self.epsilon])
        upper, lower = middle + rise, middle - rise
        self.line.points = plot.path(middle)
        self.edges.points = outline.joined(plot.path(edge, dashed=True) for edge in (upper, lower))
        self.band.points = plot.between(upper, lower)
        x, y = plot.dots.X.T
        over = overshoots(y, self._fitted, self.epsilon + self.reach)
        start, rows = y - self.reach * np.sign(over), some_segments(plot.dots, over != 0)
        self.slack.points = plot.uprights(x[rows], start[rows], (start - over)[rows])

    def widen(self, run_time: float = 1.5) -> Tween:
        """The band opens out from the line, and the slack shrinks to what is left outside."""
        rule, epsilon = self.rule, self.epsilon

        def step(t: float) -> None:
            self.lay(rule, t * epsilon)
            set_visibility(self.walls, min(1, 5 * t))

        return Tween(step, self.walls, run_time=run_time, entering=[self.walls], followers=[self])

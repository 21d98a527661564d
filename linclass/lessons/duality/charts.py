"""The charts of the Lagrangian: against one multiplier, against w, and at its lowest."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw import (
    BODY,
    SMALL,
    STAGE,
    Axes,
    Axis,
    Box,
    Formula,
    Layer,
    Marker,
    Shape,
    Span,
    View,
    Words,
)
from linclass.lessons.duality.facts import Bid, Facts

OVER_CHARTS, CHARTS = STAGE.rows(1, 5.1, gap=0.15)
LEFT = CHARTS.columns(6, 7, gap=0)[0]
"""The data's place, until the dual function takes it."""
FLOOR, MAX_MIN, SIGN, MIN_MAX, OPTIMUM = (
    box.at(0.5, 0.35) for box in OVER_CHARTS.columns(3.2, 2.9, 0.8, 2.9, 3.4, gap=0)
)
"""Places over the charts: the two orders of play, between their values."""

_LONGEST, _HIGHEST = 2.0, 2.5
"""The ends of the axes, as multiples of the optimum's length of w, and of its value."""
_LENGTHS = np.linspace(0, _LONGEST, 101)


class BidChart(View):
    """The Lagrangian against one point's multiplier: a line, whose slope is the shortfall."""

    def __init__(self, box: Box, optimum: float) -> None:
        across = Axis(0, 5 * optimum, Formula("alpha", size=BODY))
        up = Axis(0, 2.7 * optimum, Formula("L", size=BODY))
        self.axes = Axes(box, across, up, compact=True)
        self.line = Shape(color="slack", stroke=4.5)
        self.dot = Marker(self.axes, 0, 0, "multiplier", 0.12)
        super().__init__(self.axes, self.line, self.dot)

    def show(self, bid: Bid) -> Self:
        ends = np.array([0, self.axes.x.high])
        self.line.points = self.axes.path(np.c_[ends, bid.lagrangian(ends)])
        self.dot.show(bid.alpha, float(bid.lagrangian(bid.alpha)))
        return self


class LagrangianChart(View):
    """Against the length of w: the `objective`, the `lagrangian`, and the `floor` under that.

    Its parts come in one by one. `show` sets the price.
    """

    def __init__(self, box: Box, facts: Facts, wall: str, floor: str) -> None:
        svm, self.facts = facts.svm, facts
        self.units = np.array([svm.norm, svm.primal])
        length = Axis(0, _LONGEST * svm.norm, Formula("norm(w)", size=SMALL + 4))
        axes = self.axes = Axes(box, length, Axis(0, _HIGHEST * svm.primal, ticks=()), compact=True)
        self.bowl = Shape(axes.path(self._curve(_LENGTHS, 0)), "weight", stroke=4.5)
        bowl_name = Formula("1/2 norm(w)^2", size=SMALL + 4).at(self._place(1.22, 2.15))
        forbidden = Box(0, 1, 0, _HIGHEST).corners * self.units
        # The steepest Lagrangian that is drawn passes to the left of these words.
        start, end = self._place(0.46, 2.36), self._place(0.97, 2.36)
        warning = Words(wall, SMALL, "slack", limit=end[0] - start[0], halo=True)
        self.wall = View(
            axes.patch(forbidden, "slack", 0.1),
            Shape(axes.path(forbidden[1:3]), "slack", stroke=2.5),
            warning.at(end, align=1),
        )
        self.optimum = Marker(axes, svm.norm, svm.primal, "weight", 0.14)
        self.curve, self.curve_name = Shape(stroke=4.5), Formula("L", size=BODY)
        self.discount = Shape(opacity=0.25, layer=Layer.BAND)
        self.low = Marker(axes, 0, 0, "multiplier", 0.09).set_z_index(Layer.ARROW)
        self.level = Shape(color="multiplier", stroke=3)
        self.level_name = Words(floor, SMALL, "multiplier", limit=1.5)
        self.floor = View(self.level, self.level_name)
        self.objective = View(axes, self.bowl, bowl_name, self.optimum)
        self.lagrangian = View(self.curve, self.curve_name)
        super().__init__(self.lagrangian, self.discount, self.low, self.floor)
        self.show(0)

    def _place(self, length: float, value: float) -> np.ndarray:
        return self.axes.to_frame(np.array([length, value]) * self.units)

    def _curve(self, lengths: ArrayLike, price: float) -> np.ndarray:
        return np.c_[np.multiply(lengths, self.units[0]), self.facts.lagrangian(lengths, price)]

    def on_bowl(self, length: float) -> tuple[float, float]:
        return length * self.units[0], length**2 * self.units[1]

    def show(self, price: float) -> Self:
        """Tilt the curve by a multiple of the best multipliers."""
        axes, low = self.axes, float(self.facts.floor(price))
        self.curve.points = axes.path(self._curve(_LENGTHS, price))
        (named,) = axes.to_frame(self._curve([max(0.1, price - 1.1)], price))
        self.curve_name.at(named + np.array([0.15, 0.3, 0]))
        allowed = _LENGTHS[_LENGTHS >= 1]
        between = [self._curve(allowed, 0), self._curve(allowed[::-1], price)]
        self.discount.points = axes.region(np.vstack(between))
        self.low.show(price * self.units[0], low)
        self.level.points = axes.path([(0, low), (axes.x.high, low)], dashed=True)
        self.level_name.at(axes.to_frame((axes.x.high, low)) + np.array([-0.12, -0.24, 0]), align=1)
        return self


class DualChart(View):
    """The floor against the multipliers: a `hill` under the optimum, and a separate `title`.

    It stands level with a `LagrangianChart`, whose floor runs across to it. `show` sets the
    price, and the hill is drawn that far, or as far as has been `reached`.
    """

    def __init__(self, box: Box, facts: Facts, beside: Axes, title: str, optimum: str) -> None:
        self.facts, self.total, self.reached = facts, facts.svm.alpha.sum(), 0.0
        across = Axis(0, _LONGEST * self.total, Formula("inline(sum alpha_i)", size=SMALL + 4))
        axes = self.axes = Axes(box, across, Axis(0, beside.y.high), compact=True)
        area, best = axes.area, facts.svm.primal
        both = Box(area.left, beside.area.left, area.bottom, area.top)
        self.bridge = Axes(both, Axis(0, axes.x.high * both.width / area.width), axes.y, bare=True)
        ceiling = axes.curve([0, axes.x.high], [best, best], "weight", stroke=3)
        name = Words(optimum, SMALL, "weight", limit=2)
        name.at(axes.to_frame((0, best)) + np.array([0.15, 0.24, 0]), align=0)
        self.hill = Shape(color="multiplier", stroke=5)
        self.level = Shape(color="multiplier", stroke=3)
        self.dot, self.gap = Marker(axes, 0, 0, "multiplier", 0.11), Span(axes, (0, 0), (0, 0))
        self.title = Words(title, BODY, "multiplier", limit=2.9)
        self.title.at(axes.to_frame((self.total, 0.25 * best)))
        super().__init__(axes, ceiling, name, self.hill, self.level, self.gap, self.dot)

    def show(self, price: float) -> Self:
        x, low = price * self.total, float(self.facts.floor(price))
        prices = np.linspace(0, max(price, self.reached), 60)
        self.hill.points = self.axes.path(np.c_[prices * self.total, self.facts.floor(prices)])
        self.level.points = self.bridge.path([(self.bridge.x.high, low), (x, low)], dashed=True)
        self.dot.show(x, low)
        self.gap.show((x, low), (x, self.facts.svm.primal))
        return self


def side_by_side(
    box: Box, facts: Facts, wall: str, floor: str, dual: str, optimum: str
) -> tuple[DualChart, LagrangianChart]:
    """Return the charts of the rival's choice and of ours, in the order of max and min."""
    left, right = box.columns(6, 7, gap=0)
    chart = LagrangianChart(right.inset(-0.3, 0, 0, 0), facts, wall, floor)
    return DualChart(left, facts, chart.axes, dual, optimum), chart

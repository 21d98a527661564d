"""The pictures of the lecture on duality."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from manim import Mobject, linear

from linclass.draw import (
    BODY,
    ORIGIN,
    PANEL,
    SMALL,
    STAGE,
    Arrow,
    Axes,
    Axis,
    Boundary,
    Box,
    Formula,
    Highlight,
    Layer,
    Marker,
    Plot,
    Points,
    Shape,
    Show,
    Slack,
    Table,
    Tween,
    View,
    Words,
    blend,
    class_color,
    number,
    outline,
    phase,
    quoted,
    right_angle,
    set_visibility,
)
from linclass.learn import Dataset, Line, SVMRecord
from linclass.learn.geometry import rotated
from linclass.lessons.duality.facts import Facts

_LEFT, WIDE_CHART = STAGE.columns(5, 8, gap=0.4)
OVER_PLOT, SMALL_PLOT, UNDER_PLOT = _LEFT.rows(1.05, 4, 1.05, gap=0.1)
"""The frame when the saddle's chart is the subject."""
STEP, REASONS = STAGE.rows(2.6, 3.5)
UNDER_STEP = STAGE.inset(2, 2.6, 0, 2.9)
"""The frame of the derivation."""

_LONGEST, _HIGHEST = 2.0, 3.2
"""The ends of the saddle's axes, as multiples of the optimum's length and value."""
_LENGTHS = np.linspace(0, _LONGEST, 101)


class Room(Slack):
    """A faint segment to the street from each point that is clear of it."""

    side = -1

    def __init__(self, points: Points, line: Line) -> None:
        super().__init__(points, line)
        self.paint("muted").stroke_width = 2


class Forces(View):
    """An arrow from each support vector into the street, as long as its multiplier is large."""

    def __init__(self, plot: Plot, svm: SVMRecord) -> None:
        assert svm.w is not None
        X, beta = svm.X[svm.support], svm.beta[svm.support]
        longest = np.clip(1.25 * svm.margin * plot.unit, 0.9, 1.5) / plot.unit
        tips = X - (longest * beta / np.abs(beta).max())[:, None] * svm.w / svm.norm
        self.arrows = [
            Arrow(plot, x, tip, "multiplier", thickness=0.06)
            for x, tip in zip(X, tips, strict=True)
        ]
        super().__init__(*self.arrows)

    def grow(self, run_time: float = 1) -> list[Tween]:
        return [arrow.grow(run_time) for arrow in self.arrows]


class SaddleChart(View):
    """The Lagrangian against the length of w: the primal `bowl`, a tilted `curve`, its `floor`.

    Its parts come in one by one. `show` sets the price, and the floor leaves a `trail`.
    """

    def __init__(self, box: Box, facts: Facts, wall: str, floor: str, dual: str) -> None:
        svm, self.facts, self.reached = facts.svm, facts, 0.0
        self.units = np.array([svm.norm, svm.primal])
        length = Axis(0, _LONGEST * svm.norm, Formula("norm(w)", size=SMALL + 4))
        axes = self.axes = Axes(box, length, Axis(0, _HIGHEST * svm.primal), compact=True)
        self.bowl = Shape(axes.path(self._curve(_LENGTHS, 0)), "weight", stroke=4.5)
        self.bowl_name = Formula("1/2 norm(w)^2", size=SMALL + 4).at(self._place(1.32, 2.75))
        forbidden = Box(0, 1, 0, _HIGHEST).corners * self.units
        self.wall = View(
            axes.patch(forbidden, "slack", 0.1),
            Shape(axes.path(forbidden[1:3]), "slack", stroke=2.5),
            Words(wall, SMALL, "slack", limit=2).at(self._place(0.55, 2.95)),
        )
        self.optimum = Marker(axes, svm.norm, svm.primal, "weight", 0.13)
        self.curve, self.curve_name = Shape(stroke=3.5), Formula("L", size=BODY)
        self.discount = Shape(opacity=0.18, layer=Layer.BAND)
        self.low = Marker(axes, 0, 0, "multiplier", 0.075).set_z_index(Layer.ARROW)
        self.level = Shape(color="multiplier", stroke=2.5)
        self.level_name = Words(floor, SMALL, "multiplier", limit=1.5)
        self.floor = View(self.level, self.level_name)
        self.trail = Shape(color="multiplier", stroke=4.5)
        self.trail_name = Words(dual, SMALL, "multiplier", limit=2.3).at(self._place(1.4, 0.22))
        super().__init__(
            self.curve, self.curve_name, self.discount, self.low, self.floor, self.trail
        )
        self.show(0)

    def _place(self, length: float, value: float) -> np.ndarray:
        return self.axes.to_frame(np.array([length, value]) * self.units)

    def _curve(self, lengths: np.ndarray, price: np.ndarray | float) -> np.ndarray:
        return np.c_[lengths * self.units[0], self.facts.lagrangian(lengths, price)]

    def on_bowl(self, length: float) -> tuple[float, float]:
        return length * self.units[0], length**2 * self.units[1]

    def show(self, price: float) -> Self:
        """Tilt the curve by a multiple of the best multipliers. The trail runs to `reached`."""
        axes, low = self.axes, float(self.facts.floor(price))
        self.curve.points = axes.path(self._curve(_LENGTHS, price))
        named = float(self.facts.lagrangian(0.1, price)) / self.units[1]
        self.curve_name.at(self._place(0.22, min(named + 0.3, _HIGHEST - 0.2)))
        allowed = _LENGTHS[_LENGTHS >= 1]
        between = [self._curve(allowed, 0), self._curve(allowed[::-1], price)]
        self.discount.points = axes.region(np.vstack(between))
        self.low.show(price * self.units[0], low)
        self.level.points = axes.path([(0, low), (axes.x.high, low)], dashed=True)
        self.level_name.at(axes.to_frame((axes.x.high, low)) + np.array([-0.12, -0.24, 0]), align=1)
        prices = np.linspace(0, max(price, self.reached), 60)
        self.trail.points = axes.path(self._curve(prices, prices))
        return self


class VectorSum(View):
    """The `links` αyx laid tip to tail on axes of their own, and their `total`, w.

    Each link starts as one of the `rays` to the support vectors, on the data's plot.
    """

    def __init__(self, box: Box, data_plot: Plot, facts: Facts) -> None:
        corners = np.cumsum([ORIGIN, *facts.pulls], axis=0)
        room = Box.around(corners)
        margin = room.grown(0.08 * max(room.width, room.height)).corners
        self.plot = Plot(Dataset(corners, np.ones(len(corners))), box, include=margin)
        self.labels, self.links, self.rays = facts.svm.y[facts.chained], [], []
        for row, tail, tip in zip(facts.chained, corners, corners[1:], strict=False):
            color = class_color(facts.svm.y[row])
            self.links.append(Arrow(self.plot, tail, tip, color, thickness=0.045))
            self.rays.append(Arrow(data_plot, ORIGIN, facts.svm.X[row], color, thickness=0.035))
        self.total = Arrow(self.plot, ORIGIN, corners[-1], "weight", "w", thickness=0.065)
        self.total.tagged(-1 if corners.sum(axis=0) @ rotated(corners[-1], 90) > 0 else 1)
        super().__init__(self.plot, *self.links, self.total)

    def take(self, index: int) -> Tween:
        """A ray flips if its label is −1, and flies over to become a link."""
        link, ray, flip = self.links[index], self.rays[index], 0.4 * (self.labels[index] < 0)
        tail, tip = ray.plot.to_frame([ray.tail, ray.tip])
        goal = self.plot.to_frame([link.tail, link.tip])

        def step(t: float) -> None:
            factor = blend(1, -1, phase(t, 0, flip)) if flip else 1
            ends = blend([tail, blend(tail, tip, factor)], goal, phase(t, flip, 1))
            link.body.points = outline.arrow(ends[0], ends[1], link.thickness)
            set_visibility(link, 1)
            set_visibility(ray, 0)

        seconds = 4.5 / len(self.links)
        return Tween(step, ray, run_time=seconds, rate_func=linear, entering=[link], leaving=[ray])

    def square(self) -> View:
        """Return the line through the total's tail at a right angle to it, and the angle's mark."""
        way = self.total.tip
        across = Boundary(self.plot, way, color="margin", stroke=3, dashed=True, sides=False)
        arm = way if self.total.side > 0 else rotated(way, -90)
        return View(across.line, right_angle(self.plot, ORIGIN, arm))


class MultiplierTable(Table):
    """Numbered points, with their shortfalls and multipliers: those `pushing`, then the `idle`."""

    def __init__(self, box: Box, facts: Facts, point: str, shortfall: str) -> None:
        alpha, gaps = facts.svm.alpha[facts.listed], facts.shortfalls[facts.listed]
        head = [Words(point, BODY, "muted", limit=1.5), Words(shortfall, BODY, "slack", limit=2)]
        rows = [
            [
                Words(str(row + 1), BODY, class_color(facts.svm.y[row])),
                Formula(number(gap) if gap else "0", size=BODY, color="slack"),
                Formula(number(a, facts.decimals) if a else "0", size=BODY, color="multiplier"),
            ]
            for row, gap, a in zip(facts.listed, gaps, alpha, strict=True)
        ]
        super().__init__(box, [[*head, Formula("alpha", size=BODY)], *rows], pitch=0.58)
        count = np.count_nonzero(alpha)
        self.pushing, self.idle = self.rows[:count], self.rows[count:]
        self.zeros = [Highlight(row[1]) for row in self.pushing]
        self.zeros += [Highlight(row[2]) for row in self.idle]


def bias_sum(facts: Facts, row: int) -> Formula:
    """Return y − w·x for a support vector, in the two decimals that the voice gives to b."""
    y, b = facts.svm.y[row], round(facts.best.b, 2)
    label = f"@{class_color(y)}[{y:+.0f}]@"
    product = f"({number(round(y - b, 2))})"
    return Formula(
        f"y_({row + 1}) - w dot x_({row + 1}) =",
        label,
        "-",
        product,
        "=",
        number(b, color="bias"),
        size=BODY - 4,
    )


class Conditions(View):
    """The four KKT conditions under a `head`: their `names`, their `laws`, and what is `found`."""

    LAWS = (
        "y_i (w dot x_i + b) >= 1",
        "alpha_i >= 0",
        "inline(sum alpha_i y_i = 0\\, quad w = sum alpha_i y_i x_i)",
        "alpha_i (1 - y_i (w dot x_i + b)) = 0",
    )

    def __init__(self, facts: Facts, head: Sequence[str], names: Sequence[str], error: str) -> None:
        top, *boxes = PANEL.rows(0.75, *[1.3] * 4)
        self.head = View(
            Words(head[0], SMALL, "muted", limit=3.4).at(top.at(0, 0.35), 0),
            Words(head[1], SMALL, "muted", limit=2.1).at(top.at(1, 0.35), 1),
            Shape(outline.segments(top.at(0, 0.85), top.at(1, 0.85)), "muted", stroke=1.5),
        )
        self.names, self.laws, self.found = [], [], []
        measures = ("min", "min", quoted(error), quoted(error))
        for box, name, law, measure, value in zip(
            boxes, names, self.LAWS, measures, facts.kkt, strict=True
        ):
            self.names.append(Words(name, SMALL, bold=True, limit=3.8).at(box.at(0, 0.18), 0))
            self.laws.append(Formula(law, size=BODY).fit(box.width - 0.3).at(box.at(0.04, 0.6), 0))
            found = Formula(f"{measure} = {number(round(value, 6))}", size=SMALL, color="weight")
            self.found.append(found.fit(1.95).at(box.at(1, 0.18), 1))
        super().__init__(self.head, *self.names, *self.laws, *self.found)

    def check(self, row: int) -> Tween:
        return Show(self.laws[row], self.found[row], lag=1, run_time=1.2)


def patches(color: str, *terms: Mobject) -> View:
    return View(*(Highlight(each, color=color) for each in terms))

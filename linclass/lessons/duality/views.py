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
    Boundary,
    Box,
    Formula,
    Highlight,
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

STEP, REASONS = STAGE.rows(2.6, 3.5)
UNDER_STEP = STAGE.inset(0.6, 1, 0, 2.7)
"""The frame of the derivation."""


class SpareRoom(Slack):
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
        self.pushes = -(longest * beta / np.abs(beta).max())[:, None] * svm.w / svm.norm
        self.arrows = [Arrow(plot, x, x, "multiplier", thickness=0.06) for x in X]
        super().__init__(*self.arrows)
        self.show(1)

    def show(self, price: float) -> Self:
        """Show a multiple of the best multipliers."""
        for arrow, push in zip(self.arrows, self.pushes, strict=True):
            arrow.show(arrow.tail, arrow.tail + price * push)
        return self

    def grow(self, run_time: float = 1) -> list[Tween]:
        return [arrow.grow(run_time) for arrow in self.arrows]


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
        across = Boundary(self.plot, way, stroke=3, sides=False)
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

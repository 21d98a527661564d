"""The pictures of the lecture on the soft margin."""

from collections.abc import Callable, Sequence
from typing import Self

import numpy as np

from linclass.draw import (
    BODY,
    PANEL,
    SMALL,
    Axes,
    Axis,
    BoundaryNotice,
    Box,
    Formula,
    Gauges,
    Layer,
    Measure,
    Meter,
    Parameter,
    Plot,
    Points,
    Series,
    Shape,
    Slack,
    Street,
    Table,
    Tween,
    View,
    Words,
    number,
    outline,
    row,
    stack,
)
from linclass.draw.plot.crowd import Crowd, CrowdPlot
from linclass.draw.plot.linear import Weighted, weights_of
from linclass.draw.plot.points import marker_radius
from linclass.draw.text.words import Lettering
from linclass.learn import Dataset, Line, SVMRecord
from linclass.learn.sweeps import Sweep
from linclass.lessons.shared.loss_chart import LossChart, margin_range
from linclass.lessons.soft_margin.facts import Closeup, Facts, PriceChoice, violators
from linclass.lessons.soft_margin.stray import Walk, force

MOST_MARKED = 400
"""Up to so many points, all take their marks, since the view moves in on the street."""
MOST_VALIDATION = 1000
"""So many of the validation points are drawn."""


def plot_kind(data: Dataset) -> type[Plot]:
    return CrowdPlot if data.n > MOST_MARKED else Plot


def enlarged(dots: Points, *rows: int) -> Points:
    """Make sure that some rows are drawn large, even in a crowd."""
    if isinstance(dots, Crowd):
        dots.admit(*rows)
    return dots


def move_in(plot: Plot, view: Closeup) -> list[Tween]:
    """Return the move to a closeup, or none if the whole of the data is to stay in view."""
    if view.zoom > 1:
        return [plot.focus(*view)]
    return [] if plot.window == plot.home else [plot.overview()]


class SoftStreet(View):
    """A `street`, the `slack` and `mistakes` of some points, and a `notice` if it has no boundary.

    `words` are those to show when w is 0, and when the boundary misses the plot.
    """

    def __init__(self, dots: Points, rule: Weighted, words: tuple[str, str]) -> None:
        self.street, self.slack = Street(dots.plot), Slack(dots, rule)
        self.mistakes = dots.mistakes(rule)
        self.notice = BoundaryNotice(dots.plot, rule, flat=words[0], away=words[1])
        super().__init__(self.street, self.slack, self.mistakes, self.notice)
        self.show(rule)

    def show(self, rule: Weighted) -> Self:
        line = Line(*weights_of(rule))
        self.street.show(line.w, line.b * line.w.any())  # with w = 0 it has no edges
        for view in (self.slack, self.mistakes, self.notice):
            view.show(line)
        return self


class Ruler(View):
    """The `marks` across the example's street, in margins from its edge, and a `point` on them."""

    def __init__(self, plot: Plot, facts: Facts) -> None:
        self.plot, self.place, self.line = plot, facts.across, facts.example
        self.rail = Shape(stroke=3, layer=Layer.MARK)
        self.discs = Shape(color="background", layer=Layer.MARK)
        self.numbers = [Words(str(i), SMALL + 4, "slack") for i in range(3)]
        self.marks = View(self.rail, self.discs, *self.numbers)
        self.dot = Points(plot, [self.place(0)], [1], 0.12)
        self.reach = Shape(color="slack", stroke=7, layer=Layer.LINE + 0.5)
        self.wrong = self.dot.rings(color="mistake")
        self.point = View(self.reach, self.dot, self.wrong)
        super().__init__(self.marks, self.point)
        plot.attach(self)

    def show(self, shortfall: float) -> Self:
        """Put the point so many margins past its edge, or short of it if negative."""
        self.shortfall = shortfall
        self.dot.show([self.place(shortfall)])
        self.wrong.show([shortfall > 1])
        self.redraw()
        return self

    def redraw(self) -> None:
        (x, y), marks = self.line.w, self.plot.to_frame([self.place(i) for i in range(3)])
        side = outline.in_space([-y, x]) / np.hypot(x, y) * (1 if x >= 0 else -1)
        rail = outline.segments(marks[0] + 0.3 * side, marks[2] + 0.3 * side)
        notches = outline.segments(marks + 0.2 * side, marks + 0.4 * side)
        self.rail.points = outline.joined([rail, notches])
        self.discs.points = outline.stamped(outline.CIRCLE, marks + 0.64 * side, 0.21)
        for figure, mark in zip(self.numbers, marks, strict=True):
            figure.at(mark + 0.64 * side)
        ends = [self.place(0), self.place(self.shortfall)]
        self.reach.points = self.plot.path(ends) if self.shortfall > 0 else outline.NOTHING


def slack_table(heads: Sequence[str], meanings: Sequence[str]) -> Table:
    """Return what it means for slack to be 0, between 0 and 1, and over 1."""
    rows = [
        [Formula(case, size=SMALL + 4), Words(meaning, SMALL, limit=3)]
        for case, meaning in zip(("xi = 0", "0 < xi < 1", "xi > 1"), meanings, strict=True)
    ]
    return Table(PANEL, [[Words(name, SMALL, "muted", limit=2) for name in heads], *rows])


class HingeChart(LossChart):
    """The hinge loss, beside the `step` that counts a mistake, and a spot on its `hinge`."""

    def __init__(
        self, box: Box, dots: Points, margins: np.ndarray, names: tuple[str, str], step: str
    ) -> None:
        ends = margin_range(margins)
        super().__init__(box, dots, ends, (1, np.inf), names)
        self.step = self.axes.curve([ends[0], 0, 0, 1], [1, 1, 0, 0], "mistake", dashed=True)
        self.hinge = self.axes.curve([0.5, 0.55], [0.5, 0.45], "slack")
        name = Words(step, SMALL, "mistake", limit=2.4)
        x, y, _ = self.axes.to_frame((0, 1))
        self.step_name = name.at((min(x + 0.2, self.axes.area.right - 2.5), y + 0.25), align=0)


class WalkChart(Axes):
    """Something against the distance that a stray point has walked, from 0 to 1."""

    def __init__(self, box: Box, across: str, up: str | Lettering, most: float) -> None:
        super().__init__(box, Axis(0, 1, across, ticks=()), Axis(0, 1.2 * most, up))

    def series(
        self, sweep: Sweep[SVMRecord], read: Callable[[SVMRecord], float], color: str
    ) -> Series:
        return Series(self, sweep.values, [read(svm) for svm in sweep.records], color).show(0)

    def tag(self, name: str, color: str, series: Series) -> Words:
        """Return a name for a series: under its end, or beside it where it leaves the chart."""
        inside = series.rows[series.rows[:, 1] <= self.y.high]
        x, y, _ = self.to_frame(inside[-1, :2])
        words = Words(name, SMALL, color, limit=1.2, halo=True)
        if len(inside) == len(series.rows) and inside[-1, 0] == 1:
            return words.at((x - 0.15, max(y - 0.3, self.area.bottom + 0.3)), align=1)
        left = x > self.area.center[0]
        return words.at((x + (-0.25 if left else 0.3), self.area.top - 0.35), align=float(left))

    def level(self, height: float) -> Shape:
        return self.curve([0, 1], [height, height], "parameter", dashed=True, stroke=3)

    def zone(self, start: float) -> Shape:
        """Return a tint over the rest of the walk."""
        return self.patch(Box(start, 1, 0, self.y.high).corners, "mistake")


class WanderingStray(View):
    """The stray's `dot` and `light`. They, the hard `solution` and its `gap` follow `walked`."""

    def __init__(self, plot: Plot, walk: Walk, name: str) -> None:
        self.walked = Parameter()
        self.solution = self.walked.map(lambda now: walk.hard.at(now).record)
        self.gap = Meter(name, walk.first.width, "margin")
        self.solution.watch(lambda now: self.gap.read(now.width), self.gap)
        place = self.walked.map(walk.solved_place)
        self.dot = Points(plot, [walk.start], [1], 0.095).following(place, lambda point: [point])
        self.light = self.dot.spotlight(0).following(place)
        super().__init__(self.dot, self.light)


class PushingStray(View):
    """The `dots` of a walk, their `street`, and the `push` of the stray: 1 long at the cap.

    Its force and the street's width, under a `name`, are separate `figures`.
    """

    def __init__(
        self, plot: Plot, walk: Walk, cap: float, words: tuple[str, str], name: str
    ) -> None:
        self.force = Meter("alpha", 0.111, "multiplier", symbol=True)
        self.gap = Meter(name, walk.first.width, "margin")
        self.figures = row(self.force, self.gap, gap=0.8)
        self.plot, self.cap = plot, cap
        self.dots = enlarged(plot.points_type(plot, walk.joined.X, walk.joined.y), -1)
        self.street, self.light = SoftStreet(self.dots, walk.line, words), self.dots.spotlight(-1)
        self.push = Shape(color="multiplier", halo=2, layer=Layer.ARROW)
        super().__init__(self.dots, self.street, self.light, self.push)
        plot.attach(self.push, self._draw_push)
        self.show(walk.first)

    def show(self, svm: SVMRecord) -> Self:
        self.svm = svm
        self.dots.show(svm.X)
        self.street.show(svm)
        self.light.show(svm.X[-1])
        self._draw_push()
        return self

    def walk(self, sweep: Sweep[SVMRecord], trace: Series) -> Parameter:
        """Start a walk, and return its distance, which this and a trace then follow."""
        walked = Parameter()
        stop = walked.map(sweep.at)
        self.following(stop, lambda now: now.record)
        trace.following(stop, lambda now: now.value)
        stop.watch(lambda now: self.force.read(force(now.record)), self.force)
        stop.watch(lambda now: self.gap.read(now.record.width), self.gap)
        return walked

    def _draw_push(self) -> None:
        w = weights_of(self.svm)[0]
        way = -outline.in_space(w) / (np.linalg.norm(w) or 1)
        tail = self.plot.to_frame(self.svm.X[-1]) + self.dots.radius * way
        ends = outline.clip_segments(tail, tail + force(self.svm) / self.cap * way, self.plot.area)
        arrows = (outline.arrow(*pair, 0.06) for pair in zip(*ends, strict=True))
        self.push.points = outline.joined(arrows)


def bias_trial(facts: Facts, row: int, name: str) -> View:
    """Return y − w·x in one point's figures, and what that is in symbols, under a name."""
    exact = row in facts.svm.free
    truth = "b" if exact else "b + xi_i" if facts.data.y[row] > 0 else "b - xi_i"
    label, bias = int(facts.data.y[row]), round(facts.implied_bias(row), 2)
    product = number(round(label - bias, 2))
    difference = f"{label} - ({product})" if label < bias else f"{label} - {product}"
    value = number(bias, color="bias" if exact else "mistake")
    worked = Formula(difference, "=", value, "=", truth, size=BODY - 2)
    return stack(PANEL, Words(name, SMALL, "muted", limit=PANEL.width), worked, gap=0.15)


def known_bias(svm: SVMRecord) -> Formula:
    """Return the bias, or the range in which it lies."""
    low, high = (number(end, color="bias") for end in svm.b_interval)
    return Formula(f"b = {low}" if svm.b_unique else f"{low} <= b <= {high}", size=BODY)


def price_gauges(choice: PriceChoice, width: str, violations: str, error: str) -> Gauges:
    """Return a slider for C, over charts with these three names."""
    return Gauges(
        PANEL,
        "C",
        [(stop.value, stop) for stop in choice.curve.stops],
        Measure(width, "margin", lambda stop: stop.svm.width, "ratio"),
        Measure(violations, "slack", lambda stop: len(violators(stop.svm)), "count"),
        Measure(error, "mistake", choice.error, "share"),
    )


def validation_points(plot: Plot, choice: PriceChoice) -> Points:
    """Return the points on which the error is measured, or the first thousand."""
    points = (choice.curve.validation or choice.train).subset(slice(MOST_VALIDATION))
    return Points(plot, points.X, points.y, min(marker_radius(points.n), plot.dots.base_radius))

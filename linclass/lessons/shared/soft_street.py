"""A street that points may enter: their slack, their multipliers, and a ruler across it."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.charts.series import Series
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.crowd import Crowd, CrowdPlot
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.linear import Street
from linclass.draw.plot.points import Points
from linclass.draw.shape import Shape, View, bounds, parts
from linclass.draw.style import SMALL, Box, Layer
from linclass.draw.text.formula import Formula
from linclass.draw.text.table import Table
from linclass.draw.text.words import Lettering, Words
from linclass.learn import Line, SVMRecord
from linclass.learn.geometry import foot, line_of
from linclass.learn.svm import SupportRecord
from linclass.lessons.shared.loss_chart import Copies
from linclass.lessons.shared.pressure import Reaches


class Loads(View):
    """Rings on the support vectors, larger for a larger |α|, and filled where it is at the cap.

    A ringed point from the faint part of a crowd is drawn large.
    """

    def __init__(self, dots: Crowd) -> None:
        self.dots_of, stroke = lambda: dots, min(3, 30 * dots.radius)
        self.rings = [Shape(color="multiplier", stroke=stroke, layer=Layer.MARK) for _ in range(2)]
        self.guests = [Copies(dots.plot, dots, []) for _ in range(2)]
        self.fill = Shape(color="multiplier", opacity=0.3, layer=Layer.LINE + 0.2)
        self.free, self.bound = map(View, self.rings, self.guests)
        super().__init__(self.free, self.bound.add(self.fill))

    def show(self, record: SupportRecord) -> Self:
        dots, force = self.dots_of(), np.abs(record.alpha)
        radii = dots.radius * (1.4 + 0.75 * force / (force.max() or 1))
        kinds = map(dots.among, (record.free, record.bound))
        for rings, guests, rows in zip(self.rings, self.guests, kinds, strict=True):
            places = dots.plot.to_frame(dots.X[rows])
            rings.points = outline.stamped(outline.CIRCLE, places, radii[rows])
            if not dots.sample.all():
                guests.rows = rows[~dots.sample[rows]]
                guests.show(dots.X)
        self.fill.points = self.rings[1].points.copy()
        return self


def slack_table(box: Box, heads: Sequence[str], meanings: Sequence[str]) -> Table:
    """Return what it means for slack to be 0, between 0 and 1, and over 1."""
    rows = [
        [Formula(case, size=SMALL + 4), Words(meaning, SMALL, limit=3)]
        for case, meaning in zip(("xi = 0", "0 < xi < 1", "xi > 1"), meanings, strict=True)
    ]
    return Table(box, [[Words(name, SMALL, "muted", limit=2) for name in heads], *rows])


class Notice(View):
    """Words on a patch of background, which can be switched on and off from frame to frame."""

    def __init__(self, words: Words) -> None:
        patch = Shape(outline.rounded(bounds(words).grown(0.08)), "background", layer=Layer.ARROW)
        super().__init__(patch, words)
        self.outlines = [(part, part.points) for part in parts(self)]

    def show(self, shown: bool) -> Self:
        for part, points in self.outlines:
            part.points = points if shown else outline.NOTHING
        return self


class SoftStreet(View):
    """A `street` with the `slack` of each point, and the `loads` of a solution.

    `notices` are the words to show when w is 0, and when the boundary misses the plot.
    """

    def __init__(self, plot: CrowdPlot, line: Line, notices: tuple[str, str]) -> None:
        self.plot = plot
        self.street, self.slack = Street(plot, line.w, line.b), Reaches(plot)
        self.loads = Loads(plot.dots)
        top, room = plot.area.at(0.5, 0.06), plot.area.width - 0.4
        self.flat, self.away = (Notice(Words(n, SMALL, limit=room).at(top)) for n in notices)
        self.notices = View(self.flat, self.away)
        self.body = View(self.street, self.slack, self.notices)
        super().__init__(self.body, self.loads)
        self.lay(line)

    def lay(self, line: Line, part: float = 1) -> Self:
        """Show any street, whether or not it is the best, and a `part` of each point's slack."""
        self.street.show(line.w, line.b)
        needy = self.plot.data.y * line.decide(self.plot.dots.X) < 1 - 1e-6
        self.slack.show(line.w, line.b, needy, part)
        flat = not line.w.any()
        if flat:
            self.street.band.points = outline.polygon(self.plot.area.corners)
        self.flat.show(flat)
        self.away.show(not flat and not self.street.in_view)
        return self

    def show(self, svm: SVMRecord) -> Self:
        self.loads.show(svm)
        return self.lay(line_of(svm))


class Ruler(View):
    """A scale across a street, in margins from the positive edge, and a `probe` that runs on it."""

    def __init__(self, plot: Plot, line: Line, place: np.ndarray) -> None:
        self.plot, self.line, self.place = plot, line, place
        marks = plot.to_frame([foot(line, place, 1 - slack) for slack in (0, 1, 2)])
        side = outline.in_space([-line.w[1], line.w[0]]) / np.linalg.norm(line.w)
        side *= 1 if side[1] >= 0 else -1
        rail = outline.segments(marks[0] + 0.3 * side, marks[2] + 0.3 * side)
        notches = outline.segments(marks + 0.2 * side, marks + 0.4 * side)
        self.rail = Shape(outline.joined([rail, notches]), stroke=3, layer=Layer.MARK)
        self.numbers = [
            Words(str(i), SMALL + 4, "slack").at(mark + 0.64 * side) for i, mark in enumerate(marks)
        ]
        discs = outline.stamped(outline.CIRCLE, marks + 0.64 * side, 0.21)
        self.scale_marks = View(
            self.rail, Shape(discs, "background", layer=Layer.MARK), *self.numbers
        )
        self.dot = Points(plot, [place], [1], 0.12)
        self.reach = Shape(color="slack", stroke=7, layer=Layer.LINE + 0.5)
        self.wrong = self.dot.rings(color="mistake")
        self.probe = View(self.reach, self.dot, self.wrong)
        super().__init__(self.scale_marks, self.probe)

    def show(self, shortfall: float) -> Self:
        """Put the probe so many margins past its edge, or short of it if negative."""
        point, edge = (foot(self.line, self.place, level) for level in (1 - shortfall, 1))
        self.dot.show([point])
        self.wrong.show([shortfall > 1 + 1e-9])
        self.reach.points = self.plot.path([point, edge]) if shortfall > 0 else outline.NOTHING
        return self


class Push(Shape):
    """The force of a plot's last point: an arrow 1 long at the cap, and cut short by the frame."""

    def __init__(self, plot: Plot, cap: float) -> None:
        super().__init__(color="multiplier", halo=2, layer=Layer.ARROW)
        self.plot_of, self.cap = lambda: plot, cap

    def show(self, svm: SVMRecord) -> Self:
        plot, w = self.plot_of(), line_of(svm).w
        way = -outline.in_space(w) / (np.linalg.norm(w) or 1)
        tail = plot.to_frame(svm.X[-1]) + plot.dots.radius * way
        ends = outline.clip_segments(tail, tail + svm.alpha[-1] / self.cap * way, plot.area)
        self.points = outline.joined(outline.arrow(*pair, 0.06) for pair in zip(*ends, strict=True))
        return self


class WalkChart(Axes):
    """Something against the distance that a stray point has walked, from 0 to 1."""

    def __init__(self, box: Box, across: str, up: str | Lettering, most: float) -> None:
        super().__init__(box, Axis(0, 1, across, ticks=()), Axis(0, most, up))

    def series(self, walked: np.ndarray, values: ArrayLike, color: str) -> Series:
        return Series(self, walked, values, color).show(0)

    def tag(self, name: str, color: str, series: Series) -> Words:
        """Return a name for a series: under its end, or beside it where it leaves the chart."""
        inside = series.rows[series.rows[:, 1] <= self.y.high]
        x, y, _ = self.to_frame(inside[-1, :2])
        words = Words(name, SMALL, color, limit=1.2, halo=True)
        if len(inside) == len(series.rows) and inside[-1, 0] == 1:
            return words.at((x - 0.15, max(y - 0.3, self.area.bottom + 0.3)), align=1)
        left = x > self.area.center[0]
        return words.at((x + (-0.25 if left else 0.3), self.area.top - 0.35), align=float(left))

    def level(self, height: float, color: str) -> Shape:
        return self.curve([0, 1], [height, height], color, dashed=True, stroke=3)

    def zone(self, start: float, color: str) -> Shape:
        """Return a tint over the rest of the walk."""
        corners = Box(start, 1, 0, self.y.high).corners
        return Shape(self.region(corners), color, opacity=0.2, layer=Layer.SHADE)

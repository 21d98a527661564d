"""Two Gaussian classes on one axis, and rules that move across them, with their exact risk."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from linclass.draw import outline
from linclass.draw.densities import CLASSES, Clouds, Densities, density_axes
from linclass.draw.motion import Tween, blend, phase
from linclass.draw.outline import CIRCLE, segments, stamped
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.linear import Boundary, Span
from linclass.draw.plot.points import MARKERS, Points
from linclass.draw.shape import Shape, View
from linclass.draw.style import BODY, SMALL, STAGE, TINY, Box, Layer, rgb
from linclass.draw.text.formula import Formula, Outline, Readout
from linclass.draw.text.table import Table
from linclass.draw.text.typeset import quoted
from linclass.draw.text.words import Number, Words, stack
from linclass.learn import Dataset, Gaussian
from linclass.lessons.bayes_risk.facts import error_areas, piles, printed_sum, sum_decimals, tilted

_RISK = Axis(0, 0.55, percent=True, ticks=(0, 0.25, 0.5))


def first_axis(low: float, high: float) -> Axis:
    return Axis(low, high, Formula("x_1", size=SMALL + 4, color="muted"))


def level(chart: Axes, height: float, color: str = "bayes") -> Shape:
    """Return a horizontal line across a chart. That of the Bayes risk is dashed."""
    ends = (chart.x.low, chart.x.high)
    return chart.curve(ends, (height, height), color, dashed=color == "bayes", stroke=3)


def halves(bells: Densities) -> list[Formula]:
    """Return ½ for the area of each bell: inside it, or beside it where they all but coincide."""
    aside = 0.1 if bells.mean > 1.7 else 2.1
    return [
        Formula("1/2", size=BODY, color=color, halo=True).at(bells.plot.to_frame((x, 0.06)))
        for x, color in zip((-aside, bells.mean + aside), CLASSES, strict=True)
    ]


class Threshold(View):
    """A threshold among the `bells`, a `trace` of its risk below them, and a `table` of the sum.

    `names` are those of the density, the threshold, the two error areas and the risk.
    The threshold runs between two `ends`, and `beyond` lies well past the best place,
    whose `foot` a term can point at.
    """

    def __init__(self, mean: float, names: Sequence[str]) -> None:
        density, threshold, *rows = names
        charts, panel = STAGE.columns(2.4, 1, gap=0.4)
        self.upper, lower = charts.rows(1.3, 1, gap=-0.55)
        sums, self.corner = panel.rows(1.15, 1)
        self.axes = density_axes(charts, Axis(-3.5, mean + 3.5, ticks=()), density)
        self.chart = Axes(lower, Axis(-3.5, mean + 3.5, threshold), replace(_RISK, name=rows[-1]))
        self.bells, self.ends = Densities(self.axes, mean, 0), (-1.8, mean + 1.8)
        self.first, self.beyond = mean / 2 - 0.7, 0.75 * mean + 0.6
        self.foot = (mean / 2, 0.06)
        places = np.linspace(*self.ends, 141)
        self.trace = self.chart.curve(
            places, [sum(error_areas(mean, x)) for x in places], "mistake"
        )
        self.dot = Shape(color="mistake", layer=Layer.MARK)
        self.cursor = Shape(color="weight", stroke=2, opacity=0.7)
        form = f"{{:.{sum_decimals(mean)}%}}"
        cells = [
            (
                Words(name, SMALL + 4, color, limit=1.9),
                Number(0.5, form=form, size=SMALL + 4, color=color),
            )
            for name, color in zip(rows, (*CLASSES, "mistake"), strict=True)
        ]
        self.table = Table(sums, cells, align=(1, 0), rule=2, pitch=0.75, gap=0.3)
        super().__init__(self.bells, self.dot, self.cursor, self.table)
        self.show(self.first)
        self.axes.attach(self)

    def make_room(self) -> Tween:
        """The bells move up, to leave room for the `chart` of the risk."""
        return self.axes.reframe(self.upper)

    def redraw(self) -> None:
        self.bells.redraw()
        self.show(self.bells.threshold)

    def show(self, threshold: float) -> Self:
        areas = error_areas(self.bells.mean, threshold)
        self.bells.show(self.bells.mean, threshold)
        place = self.chart.to_frame((threshold, sum(areas)))
        self.dot.points = stamped(CIRCLE, place, 0.08)
        self.cursor.points = segments(place, self.axes.to_frame((threshold, 0)))
        values = printed_sum(self.bells.mean, threshold)
        for (_, figure), value in zip(self.table.cells, values, strict=True):
            figure.show(value)
        return self

    def card(self, name: str, risk: float) -> View:
        """Return a framed result, for the corner under the table."""
        lines = Words(name, BODY + 6, "bayes", limit=3), Words(f"{risk:.1%}", BODY + 16, "bayes")
        words = stack(self.corner, *lines, gap=0.3, down=0.35)
        return View(words, Outline(words, color="bayes"))


class Tails(View):
    """The `bells` at the best threshold, under the Bayes risk as `both` tails, and as `one`.

    `rest` stands in for the second tail, `value` works the formula out, and `half` measures m/2.
    The mean may go as far as `widest`.
    """

    def __init__(self, mean: float, density: str, name: str) -> None:
        self.widest = max(mean + 1.5, 4)
        top, bottom = STAGE.rows(1, 2.25, gap=0.1)
        axis = first_axis(-3.5, self.widest + 3.2)
        self.axes = axes = density_axes(bottom.inset(0, 0.8, 0, 0), axis, density)
        self.bells = Densities(axes, mean, mean / 2, "bayes")
        name, tail = f"@bayes[{quoted(name)}]@", "Phi(-m slash 2)"
        negative, positive = ((f"@{color}[1/2]@", f"@{color}[{tail}]@") for color in CLASSES)
        self.both, self.one = (
            Formula(name, "=", *positive, "+", *negative),
            Formula(name, "=", tail),
        )
        left, right = top.columns(1.15, 1, gap=0.25)
        stack(top, self.both)
        self.rest = Formula("dots.c").move_to(self.both[4]).shift(np.array([0.75, 0, 0]))
        self.one.fit(left.width).at(left.at(1, 0.5), align=1)
        self.value = Readout("=", -1, 0.5, form="Φ({:z.2f}) = {:.1%}", size=self.one.size)
        self.value.at(right.at(0, 0.5), align=0)
        self.half = View(
            Span(axes, (mean / 2, 0.215), (mean, 0.215)),
            Formula("m slash 2", size=SMALL + 4).at(axes.to_frame((mean + 0.2, 0.218)), align=0),
        )
        super().__init__(self.bells, self.value)
        self.show(mean)

    def show(self, mean: float) -> Self:
        self.bells.show(mean, mean / 2)
        self.value.show(-mean / 2, Gaussian(2, mean).bayes_risk)
        return self


class TiltChart(View):
    """A `rule` across the `clouds`, and a `chart` of the risk of lines through the origin.

    The `curve` gives that risk for each tilt. The `dot` and the `figure` follow the rule.
    """

    def __init__(self, clouds: Clouds, source: Gaussian, box: Box, tilt: str, risk: str) -> None:
        self.source, self.clouds, plot = source, clouds, clouds.plot
        self.rule = Boundary(plot, sides=False)
        self.pin = plot.shape(
            lambda: stamped(CIRCLE, plot.to_frame((0, 0)), 0.08), "ink", layer=Layer.ARROW
        )
        across = Axis(-90, 90, tilt, ticks=(-90, -45, 0, 45, 90))
        self.chart = Axes(box, across, replace(_RISK, name=risk))
        tilts = np.linspace(-90, 90, 91)
        risks = [source.linear_risk(tilted(degrees).w) for degrees in tilts]
        self.curve = self.chart.curve(tilts, risks, "mistake")
        self.dot = Shape(color="mistake", layer=Layer.MARK)
        self.figure = Number(0.5, form="{:.1%}", size=SMALL + 2, color="mistake")
        super().__init__(self.rule, *clouds.wrong, self.dot, self.figure)

    def show(self, tilt: float, offset: float) -> Self:
        """Tilt the line by some degrees from upright, at a distance from the origin."""
        line = tilted(tilt, offset)
        risk = self.source.linear_risk(line.w, line.b)
        self.rule.show(line)
        self.clouds.cut(line.w, line.b)
        place = self.chart.to_frame((tilt, risk))
        self.figure.show(risk).at((place[0] - tilt / 100, place[1] + 0.27))
        self.dot.points = stamped(CIRCLE, place, 0.08)
        return self

    def floor(self, name: str) -> View:
        """Return the level of the Bayes risk, with its name."""
        risk = self.source.bayes_risk
        place = self.chart.to_frame((-86, risk + (0.03 if risk < 0.1 else -0.03)))
        return View(level(self.chart, risk), Words(name, TINY, "bayes", limit=1.6).at(place, 0))


def mirror(bells: Densities) -> Tween:
    """A copy of the positive error area turns over the threshold, and becomes the negative one."""
    target, left = bells.errors[0], bells.plot.area.left
    hinge, home = bells.plot.to_frame((bells.threshold, 0))[0], target.points

    def step(t: float) -> None:
        target.points = home.copy()
        target.points[:, 0] = np.clip(blend(2 * hinge - home[:, 0], home[:, 0], t), left, None)
        target.paint(tuple(blend(rgb("positive"), rgb("negative"), t))).set_visibility(1)

    return Tween(step, target, run_time=2, entering=[target])


class Rain(View):
    """Points that `fall` onto their plot's first axis and then `pile` up as two histograms.

    The piles stand on `axes` of their own, which fill the stage.
    """

    def __init__(self, dots: Points, mean: float, name: str) -> None:
        plot, data, self.radius = dots.plot, Dataset(dots.X, dots.y), dots.radius
        x = first_axis(
            min(dots.X[:, 0].min() - 0.3, -3.5), max(dots.X[:, 0].max() + 0.3, mean + 3.5)
        )
        places = piles(data, (x.high - x.low) / 31)
        self.axes = axes = density_axes(STAGE, x, name, 1.04 * places[:, 1].max())
        self.members = [data.y < 0, data.y > 0]
        self.aloft = plot.to_frame(data.X)
        self.fallen = plot.to_frame(data.X * (1, 0) + (0, plot.y.low))
        self.spread, self.piled = axes.to_frame(data.X * (1, 0)), axes.to_frame(places)
        self.turns = np.argsort(np.argsort(data.X[:, 1], kind="stable"), kind="stable") / data.n
        super().__init__(*(Shape(color=c, opacity=0.75, layer=Layer.POINT) for c in CLASSES))
        self._place(self.aloft)

    def _place(self, places: np.ndarray) -> None:
        for shape, color, members in zip(self, CLASSES, self.members, strict=True):
            shape.points = outline.stamped(MARKERS[color], places[members], self.radius)

    def fall(self, run_time: float = 2.5) -> Tween:
        def step(t: float) -> None:
            dropped = np.clip((t - 0.55 * self.turns) / 0.45, 0, 1) ** 2
            self._place(blend(self.aloft, self.fallen, dropped[:, None]))

        return Tween(step, self, run_time=run_time)

    def pile(self, run_time: float = 2) -> Tween:
        def step(t: float) -> None:
            spread = blend(self.fallen, self.spread, phase(t, 0, 0.4))
            self._place(blend(spread, self.piled, phase(t, 0.35, 1)))

        return Tween(step, self, run_time=run_time)

"""Rules that move across two Gaussian classes, beside charts of their exact risk."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from linclass.draw.densities import Clouds, Densities, density_axes
from linclass.draw.motion import Tween, blend
from linclass.draw.outline import CIRCLE, segments, stamped
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.linear import Boundary
from linclass.draw.shape import Shape, View
from linclass.draw.style import SMALL, STAGE, Box, Layer
from linclass.draw.text.table import Table
from linclass.draw.text.words import Number, Words
from linclass.learn import Dataset, Gaussian
from linclass.learn.geometry import rotated
from linclass.learn.overlap import error_areas

_RISK = Axis(0, 0.55, percent=True, ticks=(0, 0.25, 0.5))


def level(chart: Axes, height: float, color: str = "bayes") -> Shape:
    """Return a horizontal line across a chart. That of the Bayes risk is dashed."""
    ends = (chart.x.low, chart.x.high)
    return chart.curve(ends, (height, height), color, dashed=color == "bayes", stroke=3)


class Sliding(View):
    """A threshold among the `bells`, a `trace` of its risk below them, and a `table` of the sum.

    `names` are those of the density, the threshold, the two error areas and the risk.
    `corner` is the box that is left free below the table.
    """

    def __init__(self, mean: float, names: Sequence[str]) -> None:
        density, threshold, *rows = names
        charts, panel = STAGE.columns(2.4, 1, gap=0.4)
        upper, lower = charts.rows(1.15, 1, gap=-0.55)
        sums, self.corner = panel.rows(1.15, 1)
        self.axes = density_axes(upper, Axis(-3.5, mean + 3.5, ticks=()), density)
        risk = replace(_RISK, name=rows[-1])
        self.chart = Axes(lower, Axis(-3.5, mean + 3.5, threshold), risk)
        self.bells, self.ends = Densities(self.axes, mean, 0), (-1.8, mean + 1.8)
        places = np.linspace(*self.ends, 141)
        self.risks = np.column_stack([places, [sum(error_areas(mean, x)) for x in places]])
        self.trace = Shape(color="mistake", stroke=4.5)
        self.dot = Shape(color="mistake", layer=Layer.MARK)
        self.cursor = Shape(color="weight", stroke=2, opacity=0.7)
        colors, forms = ("negative", "positive", "mistake"), ("{:.2%}", "{:.2%}", "{:.1%}")
        cells = [
            (Words(name, SMALL + 4, c, limit=1.9), Number(0.5, form=f, size=SMALL + 4, color=c))
            for name, c, f in zip(rows, colors, forms, strict=True)
        ]
        self.table = Table(sums, cells, align=(1, 0), rule=2, pitch=0.75, gap=0.3)
        super().__init__(self.bells, self.trace, self.dot, self.cursor, self.table)
        self.show(mean / 2 - 0.7, self.ends[0])

    def show(self, threshold: float, reached: float) -> Self:
        """Put the threshold somewhere, and draw the trace as far as `reached`."""
        mean, self.reached = self.bells.mean, reached
        areas = error_areas(mean, threshold)
        self.bells.show(mean, threshold)
        tip = (reached, sum(error_areas(mean, reached)))
        self.trace.points = self.chart.path([*self.risks[self.risks[:, 0] < reached], tip])
        place = self.chart.to_frame((threshold, sum(areas)))
        self.dot.points = stamped(CIRCLE, place, 0.08)
        self.cursor.points = segments(place, self.axes.to_frame((threshold, 0)))
        for (_, figure), value in zip(self.table.cells, (*areas, sum(areas)), strict=True):
            figure.show(value)
        return self

    def slide(self, to: float, *, tracing: bool = False) -> Tween:
        start, reached = self.bells.threshold, self.reached

        def step(t: float) -> None:
            threshold = float(blend(start, to, t))
            self.show(threshold, threshold if tracing else reached)

        return Tween(step, self, run_time=2)


class Pivoting(View):
    """A `rule` across the `clouds`, and a `chart` of the risk of lines through the origin.

    The `curve` gives that risk for each tilt. The `dot` and the `figure` follow the rule.
    """

    def __init__(self, source: Gaussian, box: Box, tilt: str, risk: str) -> None:
        self.source = source
        self.plot = plot = Plot(Dataset(Clouds.extent(source.mean), np.array([-1, 1])))
        self.clouds, self.rule = Clouds(plot, source.mean), Boundary(plot, (1, 0), sides=False)
        self.pin = Shape(stamped(CIRCLE, plot.to_frame((0, 0)), 0.08), layer=Layer.ARROW)
        self.chart = Axes(
            box, Axis(-90, 90, tilt, ticks=(-90, -45, 0, 45, 90)), replace(_RISK, name=risk)
        )
        tilts = np.linspace(-90, 90, 91)
        risks = [source.linear_risk(rotated((1, 0), degrees)) for degrees in tilts]
        self.curve = self.chart.curve(tilts, risks, "mistake")
        self.dot = Shape(color="mistake", layer=Layer.MARK)
        self.figure = Number(0.5, form="{:.1%}", size=SMALL + 2, color="mistake")
        super().__init__(self.rule, *self.clouds.wrong, self.dot, self.figure)
        self.show(-35, 0)

    def show(self, tilt: float, offset: float) -> Self:
        """Tilt the line by some degrees from upright, at a distance from the origin."""
        self.state, w = (tilt, offset), rotated((1, 0), tilt)
        risk = self.source.linear_risk(w, -offset)
        self.rule.show(w, -offset)
        self.clouds.cut(w, -offset)
        place = self.chart.to_frame((tilt, risk))
        self.figure.show(risk).at((place[0] - tilt / 100, place[1] + 0.27))
        self.dot.points = stamped(CIRCLE, place, 0.08)
        return self

    def move(self, tilt: float, offset: float = 0) -> Tween:
        start = self.state
        return Tween(lambda t: self.show(*blend(start, (tilt, offset), t)), self, run_time=2.5)

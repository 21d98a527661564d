"""Two Gaussians with one centre and unequal spreads: their sample, best boundary and densities."""

import numpy as np

from linclass.draw.field import Field
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.points import Points
from linclass.draw.shape import View
from linclass.draw.style import SMALL, TINY, Box, Layer, class_color
from linclass.draw.text.formula import Formula
from linclass.draw.text.words import Words
from linclass.learn import Dataset, Unequal
from linclass.lessons.kernel_perceptron.facts import unequal_density

_VIEW = Box(-3.9, 3.9, -3.9, 3.9)


def clouds(sample: Dataset) -> tuple[Plot, Field]:
    """Return a plot of all but the far tails of a sample, and the Bayes rule on it."""
    plot = Plot(sample.subset(_VIEW.holds(sample.X)), include=_VIEW.corners)
    plot.dots = Points(plot, sample.X, sample.y)
    best = Field(plot, Unequal().bayes_decision, color="bayes", dashed=True, reach=2)
    best.line.set_z_index(Layer.MARK)
    return plot, best


class Densities:
    """A `chart` of each class's density along the first axis, as `bells` with `names` by label.

    `cuts` mark where the two cross.
    """

    def __init__(self, box: Box, name: str) -> None:
        across = Axis(-5, 5, Formula("x_1", size=SMALL + 4, color="muted"))
        self.chart = chart = Axes(box, across, Axis(0, 0.175, name, ticks=()))
        xs, radius = np.linspace(-5, 5, 201), Unequal().radius
        self.bells = {y: chart.curve(xs, unequal_density(xs, y), class_color(y)) for y in (-1, 1)}
        self.names = {
            y: Formula(source, size=SMALL, color=class_color(y)).at(chart.to_frame(place), align=0)
            for y, source, place in ((-1, "N(0, I)", (1, 0.14)), (1, "N(0, 4I)", (2.2, 0.04)))
        }
        cuts = ([x, x] for x in (-radius, radius))
        self.cuts = View(*(chart.curve(x, [0, 0.11], "bayes", dashed=True, stroke=3) for x in cuts))


def risk_level(chart: Axes, risk: float, name: str, color: str) -> View:
    """Return a dashed line across a chart of risk, with its name beneath its right end."""
    tag = Words(name, TINY, color, limit=2, halo=True)
    tag.at(chart.to_frame((0.98 * chart.x.high, risk - 0.03)), align=1)
    return View(chart.curve([0, chart.x.high], [risk, risk], color, dashed=True, stroke=2.5), tag)

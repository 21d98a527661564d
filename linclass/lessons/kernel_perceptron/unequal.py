"""Two Gaussians with one center and unequal spreads: their sample, densities and risks."""

from collections.abc import Mapping

import numpy as np

from linclass.draw import (
    PANEL,
    SMALL,
    TINY,
    Axes,
    Axis,
    Box,
    Formula,
    Layer,
    Plot,
    Points,
    Readout,
    Series,
    View,
    Words,
    class_color,
    quoted,
    stack,
)
from linclass.draw.field import Field
from linclass.draw.shape import set_presence
from linclass.learn import Dataset
from linclass.lessons.kernel_perceptron.facts import (
    BEST_OFFSET,
    UNEQUAL,
    BayesRule,
    NoisyRun,
    averaged,
    latest,
    unequal_density,
    unequal_line_risk,
)
from linclass.lessons.kernel_perceptron.views import KernelLearner

_VIEW = Box(-3.9, 3.9, -3.9, 3.9)


def clouds(sample: Dataset) -> tuple[Plot, Field]:
    """Return a plot of all but the far tails of a sample, and the Bayes rule on it."""
    plot = Plot(sample.subset(_VIEW.holds(sample.X)), include=_VIEW.corners)
    plot.dots = Points(plot, sample.X, sample.y)
    best = Field(plot, BayesRule(), color="bayes", dashed=True, reach=2)
    best.line.set_z_index(Layer.MARK + 0.15)
    return plot, best


class DensityChart:
    """A `chart` of each class's density along the first axis, as `bells`.

    They, their `areas` and their `names` are by label. `cuts` mark where the two cross.
    """

    def __init__(self, box: Box, name: str) -> None:
        across = Axis(-5, 5, Formula("x_1", size=SMALL + 4, color="muted"))
        self.chart = chart = Axes(
            box.inset(-0.6, 0, 0, 0), across, Axis(0, 0.175, ticks=()), compact=True
        )
        chart.add(
            stack(chart.area.grown(-0.2), Words(name, SMALL, "muted", limit=1.8), align=0, down=0)
        )
        xs, radius = np.linspace(-5, 5, 201), UNEQUAL.radius
        self.bells, self.areas = {}, {}
        for y in (-1, 1):
            heights, color = unequal_density(xs, y), class_color(y)
            self.bells[y] = chart.curve(xs, heights, color)
            self.areas[y] = chart.patch([(-5, 0), *zip(xs, heights, strict=True), (5, 0)], color)
        self.names = {
            y: Formula(source, size=SMALL, color=class_color(y)).at(chart.to_frame(place), align=0)
            for y, source, place in ((-1, "N(0, I)", (1, 0.14)), (1, "N(0, 4I)", (2.2, 0.04)))
        }
        cuts = ([x, x] for x in (-radius, radius))
        self.cuts = View(*(chart.curve(x, [0, 0.11], "bayes", dashed=True, stroke=3) for x in cuts))


class RuleView(View):
    """One rule of the run: its `learner` on the plot, its `curve` of risk, and that `figure`."""

    def __init__(self, plot: Plot, axes: Axes, noisy: NoisyRun, kind: str, name: str) -> None:
        rule, color = (latest, "weight") if kind == "latest" else (averaged, "averaged")
        stops, risks = noisy.stops, noisy.missed(rule, noisy.stops).mean(axis=0)
        self.learner = learner = KernelLearner(plot, noisy.run, 1, rule, color)
        learner.field.line.set_z_index(Layer.MARK + 0.2)
        set_presence(learner.wrong, 0.6)  # they are so many that they would bury the boundary
        self.curve = Series(axes, stops, risks, color).following(learner.progress)
        source = f"@{color}[{quoted(name)}]@"
        self.figure = Readout(source, form="{:.1%}", color=color, size=SMALL + 4)
        self.figure.following(learner.progress, lambda t: risks[np.abs(stops - t).argmin()])
        self.boundary = View(learner.field, learner.wrong)
        super().__init__(self.boundary, self.curve, self.figure)


class RiskChart(View):
    """Axes for the risk of the `last` rule and the `mean` one, with the levels to compare them to.

    `words` has the names of the axes, the levels, the rules and the `badge`.
    """

    def __init__(self, plot: Plot, noisy: NoisyRun, words: Mapping[str, str]) -> None:
        head, rest = PANEL.rows(1.1, PANEL.height - 1.25, gap=0.15)
        across = Axis(0, 1.35 * noisy.stops[-1], words["updates"], whole=True)
        axes = Axes(rest, across, Axis(0.19, 0.62, words["risk"], percent=True))
        self.badge = Words(words["time-lapse"], TINY, "muted", limit=2, halo=True)
        self.badge.at(axes.area.at(0.97, 0.07), align=1)
        self.last, self.mean = (
            RuleView(plot, axes, noisy, k, words[k]) for k in ("latest", "mean")
        )
        stack(head, self.last.figure, self.mean.figure, align=1, gap=0.16)
        self.bayes = _level(axes, UNEQUAL.bayes_risk, words["bayes"], "bayes")
        line = _level(axes, unequal_line_risk(BEST_OFFSET), words["line"], "ink")
        super().__init__(axes, line, self.bayes)


def _level(chart: Axes, risk: float, name: str, color: str) -> View:
    """Return a dashed line across a chart of risk, with its name beneath its right end."""
    tag = Words(name, TINY, color, limit=2, halo=True)
    tag.at(chart.to_frame((0.98 * chart.x.high, risk - 0.03)), align=1)
    return View(chart.curve([0, chart.x.high], [risk, risk], color, dashed=True, stroke=2.5), tag)

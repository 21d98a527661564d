"""A perceptron that may never settle: the test that tells, and the lines worth keeping."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from manim import linear

from linclass.draw.charts.series import Bars, Series
from linclass.draw.densities import Clouds
from linclass.draw.motion import Tween
from linclass.draw.outline import CIRCLE, NOTHING, joined, rounded, segments, stamped
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.linear import Boundary, Span, level_line
from linclass.draw.shape import Shape, View, bounds
from linclass.draw.style import BODY, SMALL, Box, Layer, class_color
from linclass.draw.text.formula import Formula
from linclass.draw.text.words import Words, stack
from linclass.learn import Line
from linclass.lessons.bayes_risk.facts import Facts

COLORS = ("weight", "pocket", "averaged")
"""Those of the last, the pocket and the averaged line."""


def separation(clouds: Clouds, mean: float) -> View:
    """Return a measure from one cloud's center to the other's, with its name."""
    plot, name = clouds.plot, Formula(f"m = {mean:g}", size=BODY, halo=True)
    name.at(plot.to_frame((mean / 2, 0)) + np.array([0, 0.42, 0]))
    return View(Span(plot, *clouds.centers), plot.pin(name, (mean / 2, 0)))


class Hulls(View):
    """The convex hull of each class: its `bands`, and its `insides`."""

    def __init__(self, plot: Plot, facts: Facts) -> None:
        self.bands, self.insides = View(), View()
        for label, corners in facts.hulls.items():
            loop = np.vstack([corners, corners[:1]])
            self.bands.add(plot.curve(loop[:, 0], loop[:, 1], class_color(label), stroke=3.5))
            self.insides.add(plot.patch(corners, class_color(label), 0.25))
        super().__init__(self.bands, self.insides)


class DottedBoundary(Boundary):
    """A boundary drawn as a row of dots, which tells it from others without its color."""

    def __init__(self, plot: Plot, color: str) -> None:
        super().__init__(plot, color=color, stroke=0, sides=False)

    def redraw(self) -> None:
        ends = self.plot.to_frame(level_line(self.plot, self.w, self.b))
        length = float(np.linalg.norm(np.diff(ends, axis=0)))
        places = np.linspace(ends[0], ends[1], 2 + int(length / 0.15))[1:-1] if len(ends) else ends
        self.line.points = stamped(CIRCLE, places, 0.045)


def kept_lines(plot: Plot) -> list[Boundary]:
    """Return boundaries for the last, the pocket and the averaged line: thin, thick and dotted."""
    return [
        Boundary(plot, stroke=3, sides=False),
        Boundary(plot, color="pocket", stroke=10, sides=False),
        DottedBoundary(plot, "averaged"),
    ]


class Flag(View):
    """A line's name on a card, with a thread to the line, in a `row` of the plot that is its own.

    Rows count from the top, or from the bottom if negative. `side` is −1 for the left of the line
    and +1 for the right. A line that misses the plot has no card.
    """

    def __init__(self, plot: Plot, name: str, color: str, row: int, side: int) -> None:
        self.plot, self.side, self.words = plot, side, Words(name, SMALL - 4, color, limit=1.8)
        self.level = (plot.area.top if row >= 0 else plot.area.bottom) - 0.5 * (row + 0.5)
        self.level += 0.06 if row < 0 else -0.06
        self.letters = self.words[0].points - bounds(self.words).center
        self.card = Shape(color="background", opacity=0.92, layer=Layer.ARROW)
        self.rim = Shape(color=color, stroke=2, layer=Layer.ARROW)
        super().__init__(self.card, self.rim, self.words)

    def show(self, line: Line) -> Self:
        ends, area = self.plot.to_frame(level_line(self.plot, line.w, line.b)), self.plot.area
        if not len(ends):
            self.card.points = self.rim.points = self.words[0].points = NOTHING
            return self
        ends = ends[ends[:, 1].argsort(kind="stable")]
        anchor = np.array([np.interp(self.level, ends[:, 1], ends[:, i]) for i in range(3)])
        half = np.ptp(self.letters[:, 0]) / 2 + 0.12
        x = anchor[0] + self.side * (half + 0.45)
        x = np.clip(x, area.left + half + 0.06, area.right - half - 0.06)
        box = Box(x - half, x + half, self.level - 0.21, self.level + 0.21)
        thread = segments(np.clip(anchor[:2], *box.corners[[0, 2]]), anchor)
        self.card.points = rounded(box)
        self.rim.points = joined([self.card.points, thread, stamped(CIRCLE, anchor, 0.06)])
        self.words[0].points = self.letters + box.center
        return self


def flags(plot: Plot, names: Sequence[str]) -> list[Flag]:
    """Return flags for the last, pocket and averaged lines, and for the best if it is named."""
    kinds = (("weight", 1, 1), ("pocket", -2, 1), ("averaged", -1, -1), ("bayes", 0, -1))
    return [Flag(plot, name, *kind) for name, kind in zip(names, kinds, strict=False)]


def risk_bars(box: Box, title: str, names: Sequence[str], most: float) -> tuple[View, Bars]:
    """Return a title, over bars for the risks of the three lines and of the Bayes classifier."""
    top, rest = box.inset(0, 0, 0.8, 0.6).rows(1, 4)
    bars = Bars(rest, names, most, [*COLORS, "bayes"], "{:.1%}")
    return stack(top, Words(title, limit=top.width)), bars


class KeptLines(View):
    """The last, pocket and averaged `lines` of a run, with `flags`, and `bars` of their mistakes.

    On the `chart`, `curve` counts those of the last line, and `record` those of the pocket.
    `wrong` has the mistake marks of each line. `axes` names the two axes of the chart.
    """

    def __init__(
        self, plot: Plot, facts: Facts, box: Box, names: Sequence[str], axes: Sequence[str]
    ) -> None:
        self.plot, self.facts, run = plot, facts, facts.run
        top, bottom = box.rows(1.9, 4, gap=0.15)
        steps = np.arange(len(run.mistakes))
        across = Axis(0, max(steps[-1], 1) * 1.03, axes[0], whole=True)
        up = Axis(0, max(run.mistakes[1:].max(initial=1), 1) * 1.3, axes[1], whole=True)
        self.chart = Axes(bottom, across, up)
        self.curve = Series(self.chart, steps, run.mistakes, "weight")
        self.record = Series(self.chart, steps, run.mistakes[run.pocket_steps], "pocket")
        self.record.line.stroke_width = 7
        self.bars = Bars(top, names, len(run.y), COLORS, "{:,.0f}")
        self.lines, self.flags = kept_lines(plot), flags(plot, names)
        self.wrong = [plot.dots.mistakes(line) for line in facts.lines]
        self.named = [View(*pair) for pair in zip(self.lines, self.flags, strict=True)]
        super().__init__(*self.named, *self.wrong, self.curve, self.record, self.bars)
        self.show(facts.total)

    def show(self, t: int) -> Self:
        run = self.facts.run
        now = (run.line(t), run.pocket_at(t), run.averaged_at(t))
        for i, (line, count) in enumerate(zip(now, self.facts.counts_at(t), strict=True)):
            for each in (self.lines[i], self.flags[i], self.wrong[i]):
                each.show(line)
            self.bars.show(i, count)
        self.curve.show(t)
        self.record.show(t)
        return self

    def replay(self, run_time: float) -> Tween:
        """Go through the run from its first update, by a few real states a second."""
        stops = np.linspace(min(1, self.facts.total), self.facts.total, round(4 * run_time))

        def step(t: float) -> None:
            self.show(round(stops[min(int(t * len(stops)), len(stops) - 1)]))

        return Tween(step, self, run_time=run_time, rate_func=linear)

    def badge(self, text: str) -> Words:
        """Return a note for the chart's top corner."""
        return Words(text, SMALL, "muted", limit=2).at(self.chart.area.grown(-0.25).at(1, 0), 1)

    def share(self, name: str) -> Words:
        """Return the pocket's share of mistakes, for the top of the chart."""
        area = self.chart.area.grown(-0.25)
        words = Words(f"{name}: {self.facts.pocket_share}", SMALL + 2, "pocket", halo=True)
        return words.fit(area.width).at(area.at(0.5, 0))

    def history(self, count: int = 40) -> View:
        """Return thin lines for an even sample of the run's states."""
        plot, run = self.plot, self.facts.run
        past = map(run.line, np.unique(np.linspace(0, len(run.indices), count, dtype=int)))
        return View(
            *(
                Boundary(plot, each.w, each.b, color="muted", stroke=1.5, sides=False).line
                for each in past
            )
        )

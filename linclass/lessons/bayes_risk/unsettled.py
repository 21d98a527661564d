"""A perceptron that may never settle: the test that tells, and two lines worth keeping."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from linclass.draw.charts.series import Bars, Series
from linclass.draw.motion import Tween
from linclass.draw.outline import CIRCLE, NOTHING, joined, polygon, rounded, segments, stamped
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.learner import ORIGIN, Learner
from linclass.draw.plot.linear import Boundary, level_line
from linclass.draw.shape import Shape, View, bounds
from linclass.draw.style import SMALL, TINY, Box, Layer, class_color
from linclass.draw.text.words import Words
from linclass.learn import Line
from linclass.learn.overlap import hull
from linclass.lessons.shared.bands import spread_out


class Hulls(View):
    """The convex hull of each class: its `bands`, and its `insides`."""

    def __init__(self, plot: Plot) -> None:
        self.bands, self.insides = View(), View()
        for label in (-1, 1):
            corners, color = (
                plot.to_frame(hull(plot.data.X[plot.data.y == label])),
                class_color(label),
            )
            self.bands.add(Shape(segments(corners, np.roll(corners, -1, 0)), color, stroke=3.5))
            self.insides.add(Shape(polygon(corners), color, opacity=0.25, layer=Layer.BAND))
        super().__init__(self.bands, self.insides)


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


class Keepers(View):
    """The `pocket` and `averaged` lines of a learner, with `bars` that count each line's mistakes.

    On the `chart`, `curve` counts those of the latest line, and `record` those of the pocket.
    `flags` name the three lines on the plot, and `tags` the two curves on the chart.
    `names` has a name for each of the three lines, and `axes` one for each axis of the chart.
    """

    def __init__(
        self, learner: Learner, box: Box, names: Sequence[str], axes: Sequence[str]
    ) -> None:
        self.learner, run = learner, learner.run
        top, bottom = box.rows(1.9, 4, gap=0.15)
        steps = np.arange(len(run.mistakes))
        across = Axis(0, max(steps[-1], 1) * 1.03, axes[0], whole=True)
        most = max(run.mistakes[1:].max(initial=1), 1)
        up = Axis(0, most * 1.3, axes[1], whole=True)
        self.chart = Axes(bottom.inset(0, 1, 0, 0), across, up)
        self.curve = Series(self.chart, steps, run.mistakes, "weight")
        self.record = Series(self.chart, steps, run.mistakes[run.pocket_steps], "pocket")
        self.record.line.stroke_width = 5
        self.bars = Bars(top, names, len(run.y), ["weight", "pocket", "averaged"], "{:,.0f}")
        self.pocket, self.averaged = (
            Boundary(learner.plot, ORIGIN, color=color, stroke=6, sides=False)
            for color in ("pocket", "averaged")
        )
        self.flags = flags(learner.plot, names)
        self.flags[0].show(run.line())
        area, ends = self.chart.area, [each.rows[-1, :2] for each in (self.curve, self.record)]
        heights = spread_out(self.chart.to_frame(ends)[:, 1], 0.32, area.bottom, area.top)
        self.tags = [
            Words(name, TINY, color, limit=0.95).at((area.right + 0.1, y), align=0)
            for name, color, y in zip(names, ("weight", "pocket"), heights, strict=False)
        ]
        lines = (self.pocket, self.averaged, *self.flags[1:])
        super().__init__(*lines, self.curve, self.record, self.bars)
        self.following(learner.progress)

    def show(self, t: float) -> None:
        run = self.learner.run
        best, mean = run.pocket_at(int(t)), run.averaged_at(int(t))
        self.pocket.show(best.w, best.b)
        self.averaged.show(mean.w, mean.b)
        self.flags[1].show(best)
        self.flags[2].show(mean)
        self.curve.show(t)
        self.record.show(t)
        kept, wrong = run.mistakes[run.pocket_steps[int(t)]], run.y * mean.decide(run.X) <= 0
        self.counts = (self.learner.mistakes, int(kept), int(wrong.sum()))
        for i, count in enumerate(self.counts):
            self.bars.show(i, count)

    def rewind(self, run_time: float = 0.8) -> Tween:
        """Step back to the start of the run, through a few of its states."""
        learner, end = self.learner, int(self.learner.t)
        return Tween(
            lambda t: learner.show(end * round(4 - 4 * t) // 4), learner, self, run_time=run_time
        )

    def history(self, count: int = 40) -> View:
        """Return thin lines for an even sample of the run's states."""
        plot, run = self.learner.plot, self.learner.run
        past = map(run.line, np.unique(np.linspace(0, len(run.indices), count, dtype=int)))
        return View(
            *(
                Boundary(plot, each.w, each.b, color="muted", stroke=1.5, sides=False).line
                for each in past
            )
        )

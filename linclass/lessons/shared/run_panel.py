"""What stands beside a perceptron's run and follows it: its weights, and a chart of mistakes."""

import numpy as np

from linclass.draw.charts.series import Series
from linclass.draw.outline import joined
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.learner import LinearReplay, Replay
from linclass.draw.shape import Shape, View
from linclass.draw.style import PANEL, SMALL, TINY, Box, Layer
from linclass.draw.text.formula import Readout
from linclass.draw.text.typeset import quoted
from linclass.draw.text.words import Words, stack
from linclass.learn.perceptron import Cycle
from linclass.learn.ties import descending


def weight_figures(
    learner: LinearReplay, scale: str = "", box: Box = PANEL, color: str = "weight"
) -> View:
    """Return w and any b in figures, as one row for the panel.

    `scale` is a note, shown if the arrows are not to scale.
    """
    run = learner.run
    largest = np.abs(run.states).max()
    spec = "{:z.2f}" if 0.1 <= largest < 100 or not largest else "{:z.3g}"
    form = f"({', '.join([spec] * len(run.w))})"
    w = Readout("w =", *[-largest] * len(run.w), form=form, color=color, size=SMALL + 2)
    b = Readout("b =", -largest, form=spec, color="bias", size=SMALL + 2)
    note = [Words(scale, TINY, "muted", limit=box.width)] * bool(scale and learner.zoom != 1)
    figures = stack(box, w, *[b] * run.bias, *note, gap=0.2)
    w.following(learner.progress, lambda _: tuple(learner.line.w))
    b.following(learner.progress, lambda _: learner.line.b)
    return figures


class MistakeChart(View):
    """The mistakes after each update, under a count of both. The words name these two things.

    Its box may be what `panel.above` or `panel.below` leaves.
    """

    def __init__(self, learner: Replay, box: Box, updates: str, mistakes: str) -> None:
        run, (top, rest) = learner.run, box.rows(0.55, box.height - 0.55)
        total, most = len(run.indices), run.mistakes.max()
        self.axes = Axes(
            rest,
            Axis(0, max(total, 1) * 1.03, updates, whole=True),
            Axis(0, max(most, 1) * 1.08, mistakes, whole=True),
        )
        curve = Series(self.axes, np.arange(total + 1), run.mistakes, "mistake", dots=total < 30)
        count, wrong = (
            Readout(quoted(f"{name}:"), value, form="{:,}", color=color, size=SMALL)
            for name, value, color in ((updates, total, "ink"), (mistakes, most, "mistake"))
        )
        for readout, place in zip((count, wrong), top.columns(1, 1, gap=0.15), strict=True):
            stack(place, readout, down=0)
        self.curve = curve
        super().__init__(self.axes, curve, count, wrong)
        curve.following(learner.progress)
        count.following(learner.progress, int)
        wrong.following(learner.progress, lambda _: learner.mistakes)

    def rises(self, mistakes: np.ndarray) -> Shape:
        """Return a mark on the updates that added mistakes: the worst few, if there are many."""
        gains = np.diff(mistakes)
        worst = (t for t in np.sort(descending(gains)[:6]) if gains[t] > 0)
        paths = (self.axes.path([(t, mistakes[t]), (t + 1, mistakes[t + 1])]) for t in worst)
        return Shape(joined(paths), stroke=6, layer=Layer.MARK)

    def loops(self, cycle: Cycle) -> Shape:
        """Return a tint on every other turn of a cycle, unless there are too many to see."""
        axes, end = self.axes, self.curve.rows[-1, 0]
        starts = np.arange(cycle.start, end, 2 * cycle.length)
        turns = (Box(t, min(t + cycle.length, end), 0, axes.y.high) for t in starts)
        tints = joined(axes.region(turn.corners) for turn in turns if len(starts) <= 12)
        return Shape(tints, opacity=0.12, layer=Layer.BAND)

    def badge(self, words: str) -> Words:
        """Return a note for the chart's top corner, such as "time-lapse"."""
        note = Words(words, SMALL, "muted", limit=2, halo=True)
        return note.at(self.axes.area.grown(-0.25).at(1, 0), align=1)

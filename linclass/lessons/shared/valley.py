"""The objective with slack: its formula, and the valley that its two terms make together."""

from collections.abc import Callable, Sequence
from typing import Self

import numpy as np

from linclass.draw import outline
from linclass.draw.charts.meters import Meter, SettingMeter, abreast
from linclass.draw.motion import Tween, blend
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.zoom import Zoom
from linclass.draw.shape import Shape, View
from linclass.draw.style import BODY, PANEL, SMALL, Layer
from linclass.draw.text.formula import Formula, Note
from linclass.draw.text.words import stack
from linclass.learn import Line
from linclass.lessons.shared.objective_path import Valley

BOWL = "1/2 norm(w)^2"
_COLORS = ("weight", "slack")


class Objective(View):
    """The two terms of a `goal`, stacked on a chart against the length of w.

    Show `first`, then play `charge`, then show `price`. `names` are those of the two terms and
    the total. `lay` draws a line on the plot, and changes nothing but `body`.
    If the slack will dwarf the first term, the chart starts close up, and draws back to hold both.
    """

    def __init__(
        self,
        valley: Valley,
        slack: str,
        names: Sequence[str],
        body: View,
        lay: Callable[[Line], object],
    ) -> None:
        self.valley, self.body_of, self.lay = valley, lambda: body, lambda line: lay(line)
        top, middle, bottom = PANEL.inset(0, 0.06, 0, 0).rows(2.1, 0.65, 3.2)
        self.goal = goal = Formula("min", "space", BOWL, "+", "C", slack, size=BODY + 7)
        stack(top, goal, down=0)
        notes = Note(goal[2], names[0], "weight"), Note(goal[4:], names[1], "slack")
        self.price, self.total = SettingMeter("C", valley.C), Meter(names[2], 0.111, "ink")
        abreast(middle.inset(0.7, 0, 0, 0), self.price, self.total)
        length = Formula("norm(w)", size=SMALL + 2)
        spare = 0.04 * np.ptp(valley.lengths)
        across = Axis(valley.lengths[0] - spare, valley.lengths[-1] + spare, length)
        self.chart = whole = Axes(bottom, across, Axis(0, valley.ceiling))
        self.zooms = []
        if (close := 1.2 * valley.terms[-1, 0]) < 0.15 * valley.ceiling:
            self.chart = Axes(bottom, across, Axis(0, close))
            self.zooms = [Zoom(self.chart, whole)]
        self.areas = [Shape(color=color, opacity=0.25, layer=Layer.BAND) for color in _COLORS]
        self.bars = [Shape(color=color, stroke=9) for color in _COLORS]
        self.rim, self.head = Shape(stroke=4), Shape(halo=3, layer=Layer.MARK)
        self.marker = View(*self.bars, self.head, self.total)
        self.first = View(goal[:3], notes[0], self.chart, *self.areas, self.rim, self.marker)
        self.second = View(goal[3:], notes[1], self.price)
        super().__init__(self.first, self.second)
        self.place = 1.0
        self._pile(0)

    def _pile(self, share: float) -> None:
        """Lay a share of the slack's cost on top of the first term."""
        self.share, xs, (bowl, bill) = share, self.valley.lengths, self.valley.terms.T
        levels = [np.c_[xs, ys] for ys in (0 * xs, bowl, bowl + share * bill)]
        for area, low, high in zip(self.areas, levels, levels[1:], strict=False):
            edge = np.minimum(np.vstack([low, high[::-1]]), [np.inf, self.chart.y.high])
            area.points = self.chart.region(edge)
        self.rim.points = self.chart.path(levels[2])
        self.show(self.place)

    def show(self, place: float) -> Self:
        self.place, line = place, self.valley.line(place)
        self.lay(line)
        x, (bowl, bill) = float(np.linalg.norm(line.w)), self.valley.costs(line)
        total = bowl + self.share * bill
        for bar, low, high in zip(self.bars, (0, bowl), (bowl, total), strict=True):
            bar.points = self.chart.path([(x, low), (x, high)]) if high > low else outline.NOTHING
        tips = [self.chart.to_frame((x, total))] * bool(total <= self.chart.y.high)
        self.head.points = outline.stamped(outline.CIRCLE, np.reshape(tips, (-1, 3)), 0.1)
        self.total.read(total)
        return self

    def move(self, to: float) -> Tween:
        """Go to another place in the valley, on the chart and on the plot."""
        start = self.place
        return Tween(
            lambda t: self.show(float(blend(start, to, t))), self.marker, self.body_of(), run_time=2
        )

    def charge(self) -> Tween:
        """The cost of slack rises on top of the first term."""

        def step(t: float) -> None:
            for zoom in self.zooms:
                zoom.show(t)
            self._pile(t)

        moved = *self.areas, self.rim, self.marker, self.body_of(), *self.zooms
        tween = Tween(step, *moved, run_time=2.5)
        tween.entering = [zoom.far for zoom in self.zooms]
        return tween

    def floor(self) -> Shape:
        """Return a level line through the lowest total."""
        ends = [self.chart.x.low, self.chart.x.high]
        return self.chart.curve(ends, [self.valley.least] * 2, "ink", dashed=True, stroke=2.5)

"""The objective with slack: its formula, and the valley that its two terms make together."""

import numpy as np

from linclass.draw import (
    BODY,
    PANEL,
    SMALL,
    Axes,
    Axis,
    Formula,
    Layer,
    Meter,
    Note,
    Parameter,
    SettingMeter,
    Shape,
    Tween,
    View,
    outline,
    stack,
)
from linclass.draw.charts.meters import abreast
from linclass.lecture import Lecture
from linclass.lessons.shared.objective_path import Valley

HALF_SQUARE = "1/2 norm(w)^2"
_COLORS = ("weight", "slack")


def cost_names(lecture: Lecture, first: str) -> tuple[str, str, str]:
    """Return the names of the objective's two terms, given the first, and of their sum."""
    return first, lecture.label("slack", "slack bill"), lecture.label("total", "total")


class Objective(View):
    """The two terms of a `goal`, stacked on a chart against the length of w. It fills the panel.

    Show `first`, then `second`, and play `charge`. The `line` follows a `place` in the valley.
    If the slack will dwarf the first term, the chart starts close up, and draws back to hold both.
    """

    def __init__(self, valley: Valley, slack: str, names: tuple[str, str, str]) -> None:
        top, middle, bottom = PANEL.inset(0, 0.06, 0, 0).rows(2.1, 0.65, 3.2)
        self.valley = valley
        self.goal = goal = Formula("min", "space", HALF_SQUARE, "+", "C", slack, size=BODY + 7)
        stack(top, goal, down=0)
        notes = Note(goal[2], names[0], "weight"), Note(goal[4:], names[1], "slack")
        self.notes = View(*notes)
        self.price, self.total = SettingMeter("C", valley.C), Meter(names[2], 0.111, "ink")
        abreast(middle.inset(0.7, 0, 0, 0), self.price, self.total)
        spare, length = 0.04 * np.ptp(valley.lengths), Formula("norm(w)", size=SMALL + 2)
        across = Axis(valley.lengths[0] - spare, valley.lengths[-1] + spare, length)
        close = 1.2 * valley.terms[-1, 0]
        tallest = close if close < 0.15 * valley.ceiling else valley.ceiling
        self.chart = Axes(bottom, across, Axis(0, tallest))
        self.areas = [Shape(color=color, opacity=0.25, layer=Layer.BAND) for color in _COLORS]
        self.bars = [Shape(color=color, stroke=9) for color in _COLORS]
        self.rim, self.head = Shape(stroke=4), Shape(halo=3, layer=Layer.MARK)
        marker, pile = View(*self.bars, self.head, self.total), View(*self.areas, self.rim)
        self.first = View(goal[:3], notes[0], self.chart, pile, marker)
        self.second = View(goal[3:], notes[1], self.price)
        super().__init__(self.first, self.second)
        self.place, self._charged = Parameter(valley.lowest), Parameter(0)
        self.line = self.place.map(valley.line)
        self.line.watch(lambda _: self._mark(), marker)
        self._charged.watch(lambda _: self._pile(), pile, marker)
        self.chart.attach(View(pile, marker), self._pile)

    def _pile(self) -> None:
        """Lay as much of the slack's cost as is charged on top of the first term."""
        xs, (first, bill) = self.valley.lengths, self.valley.terms.T
        levels = [np.c_[xs, ys] for ys in (0 * xs, first, first + self._charged.value * bill)]
        for area, low, high in zip(self.areas, levels, levels[1:], strict=False):
            edge = np.minimum(np.vstack([low, high[::-1]]), [np.inf, self.chart.y.high])
            area.points = self.chart.region(edge)
        self.rim.points = self.chart.path(levels[2])
        self._mark()

    def _mark(self) -> None:
        line = self.line.value
        x, (first, bill) = float(np.linalg.norm(line.w)), self.valley.costs(line)
        total = first + self._charged.value * bill
        for bar, low, high in zip(self.bars, (0, first), (first, total), strict=True):
            bar.points = self.chart.path([(x, low), (x, high)]) if high > low else outline.NOTHING
        tips = [self.chart.to_frame((x, total))] * bool(total <= self.chart.y.high)
        self.head.points = outline.stamped(outline.CIRCLE, np.reshape(tips, (-1, 3)), 0.1)
        self.total.read(total)

    def charge(self) -> list[Tween]:
        """The cost of slack rises on top of the first term."""
        whole = Axis(0, self.valley.ceiling)
        back = [self.chart.reframe(y=whole)] if self.chart.y != whole else []
        return [*back, self._charged.to(1, 2.5)]

    def floor(self) -> Shape:
        """Return a level line through the lowest total."""
        ends = [self.chart.x.low, self.chart.x.high]
        return self.chart.curve(ends, [self.valley.least] * 2, "ink", dashed=True, stroke=2.5)

"""The three kinds of point, on a chart of each point's force against where it lies."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from manim import Animation

from linclass.draw import outline
from linclass.draw.motion import Draw, Show
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.points import Points, Spotlight
from linclass.draw.shape import Shape, View
from linclass.draw.style import PANEL, SMALL
from linclass.draw.text.formula import Formula
from linclass.draw.text.table import Table
from linclass.draw.text.words import Words
from linclass.learn.svm import SupportRecord, SVRRecord
from linclass.lessons.shared.loss_chart import Copies, margin_range

_FORCES = ("alpha = 0", "0 < alpha < C", "alpha = C")
_COLORS = ("margin", "multiplier", "slack")


def standing(record: SupportRecord) -> np.ndarray:
    """Return each point's error, or else its label times its score, and its force in caps."""
    across = record.residuals if isinstance(record, SVRRecord) else record.y * record.decision
    return np.c_[across, record.alpha / record.C]


class Kinds(View):
    """A `chart` with a staircase on which every point lies, under three `rows` that name its parts.

    `places` says where each kind lies, and `names` names the axes. The chart reaches to `far`.
    """

    def __init__(
        self,
        dots: Points,
        record: SupportRecord,
        places: Sequence[str],
        names: tuple[str, str],
        far: float = 0,
    ) -> None:
        top, self.box = PANEL.inset(0, 0.06, 0, 0).rows(1.75, 4.1, gap=0.15)
        cells = [
            [Formula(force, size=SMALL + 4), Words(place, SMALL + 2, color, limit=3)]
            for force, place, color in zip(_FORCES, places, _COLORS, strict=True)
        ]
        Table(top.inset(0.6, 0, 0, 0), cells, align=(0.5, 0))
        self.rows = [View(*line) for line in cells]
        self.spots = standing(record)
        (low, high), stairs = _stairs(record, np.r_[self.spots[:, 0], far])
        levels = {"C": 1, "0": 0, "-C": -1} if isinstance(record, SVRRecord) else {"C": 1, "0": 0}
        spare = 0.2 * (len(levels) - 1)
        up = Axis(min(levels.values()) - spare, 1 + spare, ticks=())
        self.axes = axes = Axes(self.box, Axis(low, high, names[0]), up)
        ticks = [
            Formula(text, size=SMALL).at(axes.to_frame((low, level)) - [0.12, 0, 0], align=1)
            for text, level in levels.items()
        ]
        name = Words(names[1], SMALL, "muted", limit=axes.area.height).rotate(np.pi / 2)
        self.chart = View(axes, *ticks, name.move_to((self.box.left + 0.1, axes.area.center[1], 0)))
        self.steps = [
            Shape(outline.joined(axes.path(piece) for piece in pieces), color, stroke=5)
            for pieces, color in zip(stairs, _COLORS, strict=True)
        ]
        self.members = [np.flatnonzero(record.alpha == 0), record.free, record.bound]
        self.copies = [Copies(axes, dots, rows) for rows in self.members]
        self.marks = View(*self.copies)
        self.show(record)
        self.picture = View(self.chart, *self.steps, self.marks)
        super().__init__(*self.rows, self.picture)

    def reveal(self, kind: int) -> list[Animation]:
        """One kind's row and step appear, and its points fly there from the plot."""
        return [
            Show(self.rows[kind]),
            Draw(self.steps[kind]),
            self.copies[kind].gather(self.spots),
        ]

    def show(self, record: SupportRecord) -> Self:
        """Put the points where another solution has them."""
        for copies in self.copies:
            copies.show(standing(record))
        return self

    def spotlight(self, row: int) -> Spotlight:
        return Points(self.axes, self.spots, None, 0.03).spotlight(row)

    def spring(self) -> Shape:
        """Return the law of least squares, on no particular scale: force grows with error."""
        reach = 0.95 * min(self.axes.x.high, -self.axes.x.low)
        ys = [self.axes.y.low, self.axes.y.high]
        return self.axes.curve([-reach, reach], ys, "ink", stroke=2.5)


def _stairs(record: SupportRecord, values: np.ndarray) -> tuple[tuple[float, float], list[list]]:
    """Return the range of the chart, and the pieces of the staircase for each kind."""
    if not isinstance(record, SVRRecord):
        low, high = margin_range(values)
        return (low, high), [[[(1, 0), (high, 0)]], [[(1, 0), (1, 1)]], [[(1, 1), (low, 1)]]]
    edge = record.epsilon
    reach = 1.1 * max(float(np.abs(record.residuals).max()), 1.5 * edge) or 1.0
    low, high = min(-reach, 1.1 * values.min()), max(reach, 1.1 * values.max())
    return (low, high), [
        [[(-edge, 0), (edge, 0)]],
        [[(way * edge, 0), (way * edge, way)] for way in (1, -1)],
        [[(edge, 1), (high, 1)], [(-edge, -1), (low, -1)]],
    ]

"""A perceptron's counts as piles of markers, one pile for each point that has been a mistake."""

from typing import Self

import numpy as np

from linclass.draw import outline
from linclass.draw.motion import blend
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.points import MARKERS
from linclass.draw.shape import Shape, View
from linclass.draw.style import SMALL, Box, Layer, class_color
from linclass.draw.text.formula import Formula
from linclass.learn import PerceptronRecord

_WIDEST_NAME = 0.36
_DIGIT = 0.12


def point_name(index: int) -> str:
    """Return the source of a point's name. Points are counted from 1."""
    return f"x_({index + 1})"


class Abacus(View):
    """At each update, a copy of the point flies from the plot onto its own pile, in a box.

    If there is no room for every pile, those that start first are kept, and dots stand for more.
    """

    def __init__(self, box: Box, plot: Plot, run: PerceptronRecord) -> None:
        counted = list(dict.fromkeys(run.indices.tolist()))
        room = int(box.width / (_WIDEST_NAME + _DIGIT * len(str(len(run.y)))))
        rows = counted if len(counted) <= room else counted[: room - 1]
        slots = len(rows) + (len(rows) < len(counted))
        across = box.center[0] + min(box.width / slots, 0.9) * (np.arange(slots) - (slots - 1) / 2)
        floor = box.bottom + 0.5
        pitch = min(0.36, (box.top - floor) / run.counts[rows].max())
        self.updates = np.flatnonzero(np.isin(run.indices, rows))
        points = run.indices[self.updates]
        levels = np.array([(points[:k] == row).sum() for k, row in enumerate(points)])
        self.radius, self.labels = 0.33 * pitch, run.y[points]
        self.starts = plot.to_frame(run.X[points])
        self.ends = outline.in_space(
            np.c_[across[[rows.index(row) for row in points]], floor + pitch * (levels + 0.55)]
        )
        names = [*map(point_name, rows), "dots"]
        self.names = [
            Formula(name, size=SMALL - 2).at((x, box.bottom + 0.25))
            for name, x in zip(names, across, strict=False)
        ]
        self.firsts = [int(np.argmax(run.indices == row)) for row in counted[:slots]]
        self.chips = {y: Shape(color=class_color(y), halo=3, layer=Layer.ARROW) for y in (1, -1)}
        rule = Shape(outline.segments((box.left, floor), (box.right, floor)), "muted", stroke=1.5)
        super().__init__(rule, *self.names, *self.chips.values())
        self.glyphs = [[part.points for part in name[0]] for name in self.names]
        self.show(0)

    def show(self, t: float) -> Self:
        """Show the piles after t updates. A fraction is a marker in flight."""
        flown = np.clip(t - self.updates, 0, 1)
        places = blend(self.starts, self.ends, flown[:, None])
        for y, chips in self.chips.items():
            chosen = (self.labels == y) & (flown > 0)
            chips.points = outline.stamped(MARKERS[class_color(y)], places[chosen], self.radius)
        for name, glyphs, first in zip(self.names, self.glyphs, self.firsts, strict=True):
            for part, points in zip(name[0], glyphs, strict=True):
                part.points = points if t > first else outline.NOTHING
        return self

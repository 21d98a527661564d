"""A perceptron's w as a chain of its mistakes, and their counts as piles of markers."""

from typing import Self

import numpy as np

from linclass.draw import (
    BODY,
    ORIGIN,
    SMALL,
    Arrow,
    Box,
    Formula,
    Hide,
    Layer,
    Learner,
    Plot,
    Shape,
    Show,
    View,
    blend,
    class_color,
    outline,
)
from linclass.draw.plot.points import MARKERS
from linclass.learn import PerceptronRecord
from linclass.lecture import Lecture

_WIDEST_NAME = 0.36
_DIGIT = 0.12


def point_name(index: int) -> str:
    """Return the source of a point's name. Points are counted from 1."""
    return f"x_({index + 1})"


def chain_of(run: PerceptronRecord, steps: int) -> Formula:
    """Return w as the sum of its first so many updates."""
    terms = (
        f"@{class_color(run.y[i])}[{'+' if run.y[i] > 0 else '-'} {point_name(i)}]@"
        for i in run.indices[:steps]
    )
    return Formula("w", "=", "0", *terms, size=BODY + 6)


def add_link(lecture: Lecture, learner: Learner, t: int, term: View) -> Arrow:
    """The mistake that follows t updates becomes an arrow, which goes on the end of w."""
    plot, index, tip = learner.plot, learner.run.indices[t], learner.arrow.tip
    x, y, light = learner.run.X[index], learner.run.y[index], plot.dots.spotlight(index)
    link = Arrow(plot, ORIGIN, x, class_color(y), thickness=0.04)
    tag = Formula(point_name(index), size=BODY, halo=True)
    plot.beside(tag, x, gap=0.34, clear_of=[learner.arrow.tag])
    lecture.play(light.close_in(), link.grow(), Show(term, tag))
    lecture.play(link.go_to(tip, tip + learner.zoom * y * x, 0.9))
    lecture.play(learner.advance(t + 1, 0.7), Hide(light, tag))
    return link


class Piles(View):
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
        self.markers = {y: Shape(color=class_color(y), halo=3, layer=Layer.ARROW) for y in (1, -1)}
        rule = Shape(outline.segments((box.left, floor), (box.right, floor)), "muted", stroke=1.5)
        super().__init__(rule, *self.names, *self.markers.values())
        self.glyphs = [[part.points for part in name[0]] for name in self.names]
        self.show(0)

    def show(self, t: float) -> Self:
        """Show the piles after t updates. A fraction is a marker in flight."""
        flown = np.clip(t - self.updates, 0, 1)
        places = blend(self.starts, self.ends, flown[:, None])
        for y, markers in self.markers.items():
            chosen = (self.labels == y) & (flown > 0)
            markers.points = outline.stamped(MARKERS[class_color(y)], places[chosen], self.radius)
        for name, glyphs, first in zip(self.names, self.glyphs, self.firsts, strict=True):
            for part, points in zip(name[0], glyphs, strict=True):
                part.points = points if t > first else outline.NOTHING
        return self

"""The plane of weight vectors, and the shadow that one vector casts on another."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.learner import ORIGIN
from linclass.draw.plot.linear import Span
from linclass.draw.shape import Shape, View
from linclass.draw.style import Box
from linclass.learn import Dataset

_TURN = np.linspace(0, 2 * np.pi, 97)
RING = np.c_[np.cos(_TURN), np.sin(_TURN)]
"""Points round the unit circle, as a closed path."""


def weight_plot(box: Box, *places: ArrayLike, bare: bool = True) -> Plot:
    """Return empty axes of equal scale that hold these weights."""
    held = np.vstack([ORIGIN, *places])
    corners = Box.around(held).corners
    return Plot(Dataset(corners, np.ones(len(corners)), ("w1", "w2")), box, bare=bare)


class Shadow(View):
    """The shadow that a vector casts on the direction of a unit vector."""

    def __init__(self, plot: Plot, u: np.ndarray) -> None:
        self.plot, self.u = plot, u
        self.span = Span(plot, ORIGIN, ORIGIN, "bayes").set_stroke(width=7)
        self.drop = Shape(color="bayes", stroke=2)
        super().__init__(self.drop, self.span)
        plot.attach(self.drop, self._drop)
        self.show(ORIGIN)

    def show(self, w: np.ndarray) -> Self:
        self.ends = w, (w @ self.u) * self.u
        self.span.show(ORIGIN, self.ends[1])
        self._drop()
        return self

    def _drop(self) -> None:
        self.drop.points = self.plot.path(self.ends, dashed=True)

    def paint(self, color: str) -> None:
        self.span.paint(color)
        self.drop.paint(color)

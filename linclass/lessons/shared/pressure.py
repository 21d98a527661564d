"""The distances from points to the edges of a street."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.plot.crowd import CrowdPlot
from linclass.draw.shape import Shape
from linclass.draw.style import Layer


class Reaches(Shape):
    """A segment from each chosen point, square on, to its own class's edge of the street."""

    def __init__(self, plot: CrowdPlot, color: str = "slack", stroke: float = 4) -> None:
        thin = min(1.0, plot.dots.radius / 0.08)
        super().__init__(color=color, stroke=stroke * thin, layer=Layer.LINE + 0.5)
        self.plot_of = lambda: plot

    def show(self, w: np.ndarray, b: float, which: ArrayLike, part: float = 1) -> Self:
        """`which` is a mask or indices. `part` draws only so much of each segment."""
        plot = self.plot_of()
        chosen = plot.dots.among(which)
        self.points = outline.NOTHING
        if chosen.size and w.any():
            X, y = plot.dots.X[chosen], plot.data.y[chosen]
            ends = X + part * ((y - X @ w - b) / (w @ w))[:, None] * w
            clipped = outline.clip_segments(plot.to_frame(X), plot.to_frame(ends), plot.area)
            self.points = outline.segments(*clipped)
        return self

"""How points bear on a street: their distances to its edges, and their multipliers as forces."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.motion import blend
from linclass.draw.plot.crowd import CrowdPlot
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.linear import Arrow
from linclass.draw.shape import Shape, View
from linclass.draw.style import SMALL, Layer
from linclass.draw.text.formula import Formula, number
from linclass.learn import SVMRecord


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


class Forces(View):
    """An arrow from each support vector into the street, as long as its multiplier is large.

    `arrows` and `values` follow the order of the record's `support`.
    """

    def __init__(self, plot: Plot, svm: SVMRecord) -> None:
        assert svm.w is not None
        X, beta = svm.X[svm.support], svm.beta[svm.support]
        longest = np.clip(1.25 * svm.margin * plot.unit, 0.9, 1.5) / plot.unit
        tips = X - (longest * beta / np.abs(beta).max())[:, None] * svm.w / svm.norm
        self.arrows = [
            Arrow(plot, x, tip, "multiplier", thickness=0.06)
            for x, tip in zip(X, tips, strict=True)
        ]
        self.values = View()
        taken = plot.to_frame(blend(X, tips, np.linspace(0, 1, 7)[:, None, None])).reshape(-1, 3)
        for x, size in zip(X, np.abs(beta), strict=True):
            value = Formula(number(size), size=SMALL + 4, color="multiplier", halo=True)
            plot.beside(value, x, gap=0.26, avoid=taken, clear_of=self.values)
            self.values.add(value)
        super().__init__(*self.arrows, self.values)

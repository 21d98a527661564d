"""Where on a plot a rule gives each of several classes."""

from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
from contourpy import FillType, contour_generator

from linclass.draw import outline
from linclass.draw.plot.data_plot import DataAxes
from linclass.draw.plot.markers import class_colors
from linclass.draw.plot.points import Classifier
from linclass.draw.shape import Shape, View
from linclass.draw.style import Layer

_HALVINGS = 7
Chooser = Classifier | Callable[[np.ndarray], np.ndarray]


class Regions(View):
    """A tint in `tints` for each class's region, and the `borders` between them.

    The rule is a many-class record, or a function from points shaped (m, 2) to their classes.
    `colors` are by default those of the plot's classes; an answer that has none is left bare.
    In each view of the plot the rule is sampled at points `cell` apart in the frame, and each
    border is then found between them by bisection, so that a vote has edges as clean as a score's.
    """

    def __init__(
        self,
        plot: DataAxes,
        rule: Chooser,
        colors: Sequence[str] = (),
        *,
        opacity: float = 0.17,
        stroke: float = 3,
        cell: float = 0.06,
    ) -> None:
        self.plot, self.cell = plot, cell
        colors = colors or class_colors(plot.data)
        self.tints = View(*(Shape(color=c, opacity=opacity, layer=Layer.SHADE) for c in colors))
        self.borders = Shape(color="weight", stroke=stroke)
        super().__init__(self.tints, *[self.borders] * bool(stroke))
        plot.attach(self)
        self.show(rule)

    def show(self, rule: Chooser) -> Self:
        self.choose = rule.predict if isinstance(rule, Classifier) else rule
        self.redraw()
        return self

    def redraw(self) -> None:
        area = self.plot.area
        self._last = np.maximum(np.round(np.array([area.width, area.height]) / self.cell), 3)
        grid = np.stack(np.meshgrid(*map(np.arange, self._last + 1)), axis=-1)
        answers = self.choose(self._point(grid.reshape(-1, 2))).reshape(grid.shape[:2])
        borders = []
        for answer, tint in enumerate(self.tints):
            tint.points, border = self._trace(answers == answer, answer)
            borders.append(border)
        self.borders.points = outline.joined(borders)

    def _point(self, steps: np.ndarray) -> np.ndarray:
        """Return the points that lie so many cells across and up."""
        limits = self.plot.limits
        return limits.corners[0] + steps / self._last * (limits.width, limits.height)

    def _trace(self, inside: np.ndarray, answer: int) -> tuple[np.ndarray, np.ndarray]:
        """Return the outline of one region, and the part of that which is not the plot's wall."""
        tracer: Any = contour_generator(z=inside * 1.0, fill_type=FillType.ChunkCombinedOffset)
        (steps,), (starts,) = tracer.filled(0.5, 2)
        if steps is None:
            return outline.NOTHING, outline.NOTHING
        low, high = np.floor(steps + 0.25), np.ceil(steps - 0.25)
        starts_in = inside[tuple(low.T[::-1].astype(int))][:, None]
        near, far = np.where(starts_in, low, high), np.where(starts_in, high, low)
        for _ in range(_HALVINGS):
            middle = (near + far) / 2
            within = (self.choose(self._point(middle)) == answer)[:, None]
            near, far = np.where(within, middle, near), np.where(within, far, middle)
        places = self.plot.to_frame(self._point((near + far) / 2))
        joined = np.ones(len(steps) - 1, bool)
        joined[starts[1:-1] - 1] = False
        walls = np.c_[low + high == 0, low + high == 2 * self._last]
        border = joined & ~(walls[1:] & walls[:-1]).any(axis=1)
        whole, part = (outline.segments(places[:-1][k], places[1:][k]) for k in (joined, border))
        return whole, part

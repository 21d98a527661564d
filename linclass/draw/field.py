"""What any decision function looks like on a plot: its shading, its boundary and its margins."""

import math
from functools import cache
from typing import Any, Self

import numpy as np
from contourpy import FillType, LineType, contour_generator

from linclass.draw import outline
from linclass.draw.plot.axes import Axes
from linclass.draw.shape import Shape, View
from linclass.draw.style import Layer
from linclass.learn.expansion import Scorer, grid_cost, half_width, scores_on_grid

DEPTHS = (0.0, 0.2, 0.4, 0.6, 0.8, 1.0, 1.35)
"""The scores, in units of a field's `reach`, past which the shading deepens by one step."""
_TRACE = 0.04
"""The longest side, in the frame, of a cell in which lines are traced."""
_SHADE = 0.07
"""The shading is too faint to show corners: it skips every other sample, or more up to this."""
_MOST_WORK = 2e6
"""How many values of a kernel one picture may take, before its cells are made coarser."""


class Field(View):
    """The `line` f = 0 over two tinted `sides`, which deepen with the score up to about ±`reach`.

    f is a fitted record, anything else with `decide`, or a function of points shaped (m, 2).
    With `margins`, the thin `edges` are f = ±1. They are solid, since dashes would jump whenever
    a curve splits or joins; `dashed` is for a `line` that stays still, with one dash in each length
    of `dash`. f is sampled afresh in each view of the plot, at points `cell` apart in the frame
    (by default, to suit its kernel), and is interpolated smoothly between those `values`.
    """

    def __init__(
        self,
        plot: Axes,
        scores: Scorer | None = None,
        *,
        margins: bool = False,
        sides: bool = True,
        color: str = "weight",
        stroke: float = 4.5,
        dashed: bool = False,
        dash: float = 0.16,
        reach: float = 1.0,
        cell: float | None = None,
    ) -> None:
        self.plot, self.reach, self.cell, self.dash = plot, reach, cell, dash
        self.margins, self.tinted, self.dashed = margins, sides, dashed
        self.positive, self.negative = _tints("positive"), _tints("negative")
        self.upper, self.lower = (Shape(color="margin", stroke=0.5 * stroke) for _ in range(2))
        self.sides, self.edges = View(self.positive, self.negative), View(self.upper, self.lower)
        self.line = Shape(color=color, stroke=stroke)
        super().__init__(self.sides, self.edges, self.line)
        plot.attach(self)
        self.show((lambda X: np.zeros(len(X))) if scores is None else scores)

    def show(self, scores: Scorer) -> Self:
        """Draw another function. One that is 0 everywhere has no boundary and no shading."""
        self.scores = scores
        self.redraw()
        return self

    def redraw(self) -> None:
        area, limits, cell = self.plot.area, self.plot.limits, self.cell or self._suitable_cell()
        xs = np.linspace(limits.left, limits.right, max(4, round(area.width / cell) + 1))
        ys = np.linspace(limits.bottom, limits.top, max(4, round(area.height / cell) + 1))
        self.values = scores_on_grid(self.scores, xs, ys)
        finer = max(1, round(cell / _TRACE))
        refined = _refined(_refined(self.values.T, finer).T, finer)
        self._fine = self._contours(refined, *map(np.arange, refined.shape))
        self.line.points = self.level(0, self.dashed)
        if self.margins:
            self.upper.points, self.lower.points = self.level(1), self.level(-1)
        if self.tinted:
            steps = [_every(max(2, round(_SHADE / cell)), count) for count in self.values.shape]
            sparse = self.values[np.ix_(*steps)]
            for sign, tints in ((1, self.positive), (-1, self.negative)):
                coarse = self._contours(sign * sparse, *steps)
                for tint, level in zip(tints, DEPTHS, strict=True):
                    tint.points = _above(coarse, level * self.reach)

    def _suitable_cell(self) -> float:
        """Return a cell that is fine enough to show a kernel's bumps, and quick enough to draw."""
        area, kernel = self.plot.area, getattr(self.scores, "kernel", None)
        if kernel is None:
            return 0.08
        width = half_width(kernel) * area.height / self.plot.limits.height
        fine = min(0.45 * width, 0.05) if kernel.name == "exponential" else min(0.3 * width, 0.08)
        quick = math.sqrt(area.width * area.height * grid_cost(self.scores) / _MOST_WORK)
        return max(fine, min(quick, 0.12, 0.9 * width), 0.025)

    @property
    def in_view(self) -> bool:
        """Whether the boundary exists and crosses the plot."""
        return len(self.line.points) > 0

    def _contours(self, values: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> Any:
        """Prepare to trace values at these steps up and across, the last of which is the wall."""
        area = self.plot.area
        return contour_generator(
            area.left + area.width * (columns / columns[-1]),
            area.bottom + area.height * (rows / rows[-1]),
            values,
            line_type=LineType.ChunkCombinedOffset,
            fill_type=FillType.ChunkCombinedOffset,
        )

    def level(self, level: float, dashed: bool = False) -> np.ndarray:
        """Return the outline of f = level. Where f only rests at that level, there is none."""
        if not self.values.min() < level - 1e-9 < level + 1e-9 < self.values.max():
            return outline.NOTHING
        (corners,), (starts,) = self._fine.lines(level)
        if dashed and corners is not None:
            pieces = np.split(corners, starts[1:-1])
            return outline.joined(outline.dashes(piece, self.dash) for piece in pieces)
        return _paths(corners, starts)

    def between(self, low: float, high: float) -> np.ndarray:
        """Return the outline of the region where f lies between two levels."""
        (corners,), (starts,) = self._fine.filled(low, high)
        return _paths(corners, starts)


def _every(step: int, count: int) -> np.ndarray:
    return np.append(np.arange(0, count - 1, step), count - 1)


def _tints(color: str) -> View:
    """Nested translucent sheets. The first is the strongest, so that a side is seen at once."""
    opacities = [0.06, *[0.028] * (len(DEPTHS) - 1)]
    return View(*(Shape(color=color, opacity=each, layer=Layer.SHADE) for each in opacities))


def _above(contours: Any, level: float) -> np.ndarray:
    """Return the outline of the region f > level, with no needless corners along the walls."""
    (corners,), (starts,) = contours.filled(level, np.inf)
    if corners is None:
        return outline.NOTHING
    level_with_next = corners[1:] == corners[:-1]
    level_with_next[level_with_next.all(axis=1)] = False  # a repeated corner may be a true one
    needed = np.ones(len(corners), bool)
    needed[1:-1] = ~(level_with_next[1:] & level_with_next[:-1]).any(axis=1)
    needed[starts[:-1]] = needed[starts[1:] - 1] = True
    return _paths(corners[needed], np.append(0, needed.cumsum())[starts])


def _paths(corners: np.ndarray | None, starts: np.ndarray) -> np.ndarray:
    """Return the outline of several polylines, whose corners begin at `starts`."""
    if corners is None:
        return outline.NOTHING
    joined = np.ones(len(corners) - 1, bool)
    joined[starts[1:-1] - 1] = False
    curves = np.zeros((len(joined), 4, 3))
    curves[:, :2, :2], curves[:, 2:, :2] = corners[:-1, None], corners[1:, None]
    return curves[joined].reshape(-1, 3)


def _refined(rows: np.ndarray, finer: int) -> np.ndarray:
    """Return so many times more rows, on cubics through the given ones.

    A cubic overshoots where a bump dies away. It must not invent a change of sign there.
    """
    if finer == 1:
        return rows
    before, nodes, weights = _stencil(len(rows), finer)
    cubic, positive = (weights[:, None] @ rows[nodes])[:, 0], rows > 0
    low = positive[before]
    new, column = np.nonzero((low == positive[before + 1]) & (low != (cubic > 0)))
    cubic[new, column] = (rows[before[new], column] + rows[before[new] + 1, column]) / 2
    return cubic


@cache
def _stencil(count: int, finer: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return, for each new sample, the given one before it, the four nearest and their weights."""
    places = np.arange((count - 1) * finer + 1) / finer
    before = np.minimum(places.astype(int), count - 2)
    nodes = np.clip(before - 1, 0, count - 4)[:, None] + np.arange(4)
    weights = np.vander(places - nodes[:, 0], 4) @ np.linalg.inv(np.vander(np.arange(4), 4))
    return before, nodes, weights

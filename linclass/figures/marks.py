"""Markers that are finer than a lecture's, and still tell their meaning in black and white."""

import math
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.hairline import Hairline
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.points import Points, marker_radius
from linclass.draw.shape import Shape
from linclass.draw.style import Layer

_HOLE = 0.52
_DIAGONALS = np.array([[1, 1, 0], [1, -1, 0]]) / math.sqrt(2)
_RING, CROSS = 1.7, 2.9  # in radii of a marker
_USUAL_AREA = 45  # of the axes for which the kit's markers are sized


def holes(triangles: np.ndarray) -> np.ndarray:
    """Return the outline of a smaller triangle inside each of these."""
    each = triangles.reshape(-1, len(outline.TRIANGLE), 3)
    centers = each.mean(axis=1, keepdims=True)
    return (centers + _HOLE * (each - centers)).reshape(-1, 3)


def crosses(places: np.ndarray, radii: ArrayLike) -> np.ndarray:
    """Return the outline of a cross on each place, to be stroked."""
    centers, arms = places.reshape(-1, 1, 3), np.reshape(radii, (-1, 1, 1)) * _DIAGONALS
    return outline.segments(centers - arms, centers + arms)


class FigurePoints(Points):
    """Points that suit the size of their axes, with thin rings however many there are.

    Triangles are hollow, since the two classes' colors print as one gray.
    """

    def __init__(self, plot: Axes, X: ArrayLike, y: ArrayLike | None) -> None:
        self.holes = Shape(color="background", layer=Layer.POINT)
        room = min(1, math.sqrt(plot.area.width * plot.area.height / _USUAL_AREA))
        count = len(np.unique(np.asarray(X), axis=0))
        radius = marker_radius(count) * (1 if count <= 20 else max(room, 0.6))
        super().__init__(plot, X, y, max(radius, 0.02), opacity=1)
        self.insert(self.submobjects.index(self.shapes["negative"]) + 1, self.holes)

    @property
    def stroke(self) -> float:
        """The width of a line that marks a point."""
        return 24 * self.radius

    def redraw(self) -> None:
        super().redraw()
        self.holes.points = holes(self.shapes["negative"].points)

    def marked(self, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the place and radius of each marker that has a size, times that size."""
        places = self.plot.to_frame(self.X)
        sizes = sizes * self.in_view(places)
        places, sizes = self.stacks.arrange_marks(self.X, places, sizes, self.radius)
        return places[sizes > 0], self.radius * sizes[sizes > 0]

    def marks(self, sizes: np.ndarray, size: float = 1, *, filled: bool = False) -> np.ndarray:
        places, radii = self.marked(_RING * size * sizes)
        if filled:
            return outline.stamped(outline.CIRCLE, places, radii)
        return outline.rings(places, radii, self.stroke)


class Crosses(Hairline):
    """A cross behind each misclassified point. In gray, a ring would pass for a support vector."""

    def __init__(self, points: FigurePoints) -> None:
        super().__init__("mistake", 2 * points.stroke, layer=Layer.POINT - 0.1)
        self.dots = lambda: points

    def show(self, wrong: np.ndarray) -> Self:  # type: ignore[override]
        self.points = crosses(*self.dots().marked(CROSS * wrong))
        return self

"""Two Gaussian classes: as clouds in the plane, and as densities with shaded error areas."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.motion import blend
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.shape import Shape, View
from linclass.draw.style import SMALL, Box, Layer
from linclass.draw.text.formula import Formula

CLASSES = ("negative", "positive")
RADII = (0.5, 1, 1.5, 2, 2.5)
"""The contours of a cloud, in standard deviations."""
_ARC = np.linspace(-1, 1, 49)
_STEPS = np.linspace(0, 1, 121)


class Clouds(View):
    """Each class's density in the plane, as nested discs. `wrong` marks what a line misses."""

    def __init__(self, plot: Axes, mean: float) -> None:
        self.plot, self.centers = plot, np.array([[0, 0], [mean, 0]])
        self.negative, self.positive = (
            View(*(self._disc(center, radius, color) for radius in RADII))
            for center, color in zip(self.centers, CLASSES, strict=True)
        )
        self.wrong = [
            View(*(Shape(color="mistake", opacity=0.2, layer=Layer.BAND) for _ in RADII))
            for _ in CLASSES
        ]
        super().__init__(self.negative, self.positive)
        self.rule: tuple[ArrayLike, float] | None = None
        for shape in self.wrong:
            plot.attach(shape, lambda: self.rule and self.cut(*self.rule))

    @staticmethod
    def extent(mean: float) -> np.ndarray:
        """Return points that a plot must include to hold both clouds."""
        return np.array([[-RADII[-1], -RADII[-1]], [mean + RADII[-1], RADII[-1]]])

    def _disc(self, center: np.ndarray, radius: float, color: str) -> Shape:
        def trace() -> np.ndarray:
            return self._cap(center, radius, 0, np.pi)

        return self.plot.shape(trace, color, opacity=0.09, layer=Layer.SHADE)

    def _cap(self, center: np.ndarray, radius: float, facing: float, spread: float) -> np.ndarray:
        angles = facing + spread * _ARC
        rim = center + radius * np.column_stack([np.cos(angles), np.sin(angles)])
        return self.plot.region(rim) if spread else outline.NOTHING

    def cut(self, w: ArrayLike, b: float = 0) -> Self:
        """Mark the part of each cloud that lies on the wrong side of w·x + b = 0."""
        self.rule, w = (w, b), np.asarray(w, dtype=float)
        for center, label, wrong in zip(self.centers, (-1, 1), self.wrong, strict=True):
            clearance = label * (w @ center + b) / np.linalg.norm(w)
            facing = np.arctan2(*(-label * w)[::-1])
            for shape, radius in zip(wrong, RADII, strict=True):
                spread = np.arccos(np.clip(clearance / radius, -1, 1))
                shape.points = self._cap(center, radius, facing, spread)
        return self


def density_axes(box: Box, x: Axis, name: str, top: float = 0) -> Axes:
    """Return axes with room for the two densities, and for a threshold's tags above them."""
    return Axes(box, x, Axis(0, max(top, 0.265), name, ticks=()))


class Densities(View):
    """The `curves` of N(0, 1) and N(mean, 1), each of area ½, and a threshold between the classes.

    `bodies` and `errors` have an area for each class, negative first. `waste` is the part of the
    errors that the best threshold avoids. `cut` is the threshold, and `tags` name its two sides.
    """

    def __init__(self, plot: Axes, mean: float, threshold: float, color: str = "weight") -> None:
        self.plot, self.dashed = plot, color == "bayes"
        self.curves = View(*(Shape(color=each, stroke=4.5) for each in CLASSES))
        self.bodies = View(*(Shape(color=c, opacity=0.1, layer=Layer.SHADE) for c in CLASSES))
        self.errors = View(*(Shape(color=c, opacity=0.6, layer=Layer.BAND) for c in CLASSES))
        self.waste = Shape(color="mistake", opacity=0.95, layer=Layer.BAND + 0.5)
        self.cut = Shape(color=color, stroke=4.5, layer=Layer.MARK)
        self.tags = View(
            Formula("-1 thin <-", size=SMALL, color="negative"),
            Formula("-> thin +1", size=SMALL, color="positive"),
        )
        super().__init__(self.bodies, self.errors, self.waste, self.curves, self.cut, self.tags)
        self.mean = np.nan
        self.show(mean, threshold)

    def _bell(self, center: float, start: float, end: float) -> np.ndarray:
        xs = blend(start, end, _STEPS)
        return np.column_stack([xs, np.exp(-((xs - center) ** 2) / 2) / (2 * np.sqrt(2 * np.pi))])

    def under(self, center: float, start: float, end: float) -> np.ndarray:
        """Return the outline of the area under one class's curve, between two places."""
        corners = np.vstack([(start, 0), self._bell(center, start, end), (end, 0)])
        return outline.polygon(self.plot.to_frame(corners))

    def redraw(self) -> None:
        mean, self.mean = self.mean, np.nan
        self.show(mean, self.threshold)

    def show(self, mean: float, threshold: float) -> Self:
        plot, low, high = self.plot, self.plot.x.low, self.plot.x.high
        if mean != self.mean:
            for center, curve, body in zip((0, mean), self.curves, self.bodies, strict=True):
                curve.points = outline.polyline(plot.to_frame(self._bell(center, low, high)))
                body.points = self.under(center, low, high)
        self.mean, self.threshold = mean, threshold
        self.errors[0].points = self.under(0, threshold, high)
        self.errors[1].points = self.under(mean, low, threshold)
        sides = [self._bell(0, threshold, mean / 2), self._bell(mean, mean / 2, threshold)]
        self.waste.points = outline.polygon(plot.to_frame(np.vstack(sides)))
        self.cut.points = plot.path([(threshold, 0), (threshold, plot.y.high)], dashed=self.dashed)
        x, y = plot.to_frame((threshold, 0))[0], plot.area.top - 0.27
        self.tags[0].at((x - 0.12, y), align=1)
        self.tags[1].at((x + 0.12, y), align=0)
        return self

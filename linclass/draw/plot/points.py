"""The data points of a plot, the rings that mark some of them, and the legend."""

from functools import partial
from typing import Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw.motion import Tween, blend, phase
from linclass.draw.outline import CIRCLE, TRIANGLE, rings, stamped
from linclass.draw.plot.axes import Axes
from linclass.draw.shape import Shape, View, bounds, set_visibility
from linclass.draw.style import HEADING, SMALL, Layer
from linclass.draw.text.words import Words, row
from linclass.learn.data import Dataset

MARKERS = {"positive": CIRCLE, "negative": TRIANGLE, "ink": CIRCLE}
FEW_RINGS, MANY_RINGS = 16, 60
"""Between these two counts, rings go from their boldest to their thinnest."""
_RIM = 0.017  # of background round a marker; filled, since a halo takes five times as long to draw


def marker_radius(count: int) -> float:
    """Return a size at which so many points stay apart."""
    return float(np.clip(0.095 * (40 / count) ** 0.3, 0.022, 0.095))


def ring_look(marker: float, size: float, count: float) -> tuple[float, float]:
    """Return the radius and stroke of so many rings, round markers of some radius.

    The more there are, the thinner and tighter they are drawn, so that the points still show.
    """
    bold = size * (1.6 * marker + 0.045), 3.2
    thin = max(1.6 * size, 1.45) * marker, max(1.2, 20 * marker)
    radius, stroke = blend(bold, thin, np.interp(count, (FEW_RINGS, MANY_RINGS), (0, 1)))
    return float(radius), float(stroke)


class Points(View):
    """Circles for the positive class and triangles for the negative; plain dots if `y` is None."""

    def __init__(
        self, plot: Axes, X: ArrayLike, y: ArrayLike | None, radius: float = 0, opacity: float = 1
    ) -> None:
        self.plot, self.X = plot, np.asarray(X, dtype=float)
        count = len(self.X)
        self.radius = radius or marker_radius(count)
        signs = np.zeros(count) if y is None else np.sign(y)
        self.members = {"positive": signs > 0, "negative": signs < 0, "ink": signs == 0}
        self.rimmed = count <= 400
        shape = partial(Shape, opacity=opacity * (1 if self.rimmed else 0.75), layer=Layer.POINT)
        # The rarer class is drawn last, so that it is not buried.
        order = sorted(MARKERS, key=lambda color: -int(self.members[color].sum()))
        self.rims = {color: shape(color="background") for color in order}
        self.shapes = {color: shape(color=color) for color in order}
        super().__init__(*(each[color] for color in order for each in (self.rims, self.shapes)))
        self.show(self.X)

    def show(self, X: ArrayLike, scale: ArrayLike = 1.0) -> Self:
        """Put the points at `X`. `scale` multiplies each one's size, and 0 hides it."""
        self.X = np.asarray(X, dtype=float)
        places = self.plot.to_frame(self.X)
        radii = self.radius * np.broadcast_to(scale, len(places))
        seen = self.plot.area.holds(places) & (radii > 0)
        for color, shape in self.shapes.items():
            chosen = self.members[color] & seen
            stamp, centers, sizes = MARKERS[color], places[chosen], radii[chosen]
            shape.points = stamped(stamp, centers, sizes)
            if self.rimmed:
                self.rims[color].points = stamped(stamp, centers, sizes + _RIM)
        return self

    def appear(self, run_time: float = 1.5) -> Tween:
        """The points pop up, from left to right."""
        order = np.argsort(np.argsort(self.X[:, 0], kind="stable"), kind="stable") / len(self.X)

        def step(t: float) -> None:
            set_visibility(self, 1)
            self.show(self.X, np.clip((t - 0.75 * order) / 0.25, 0, 1))

        tween = Tween(step, self, run_time=run_time)
        tween.entering = [self]
        return tween

    def swell(self, which: ArrayLike, run_time: float = 0.9) -> Tween:
        """Some points, given by indices or a mask, swell and settle."""
        chosen = np.zeros(len(self.X))
        chosen[np.asarray(which)] = 1
        return Tween(
            lambda t: self.show(self.X, 1 + 2.2 * t * (1 - t) * chosen), self, run_time=run_time
        )

    def rings(self, which: ArrayLike = (), color: str = "multiplier", size: float = 1) -> "Rings":
        """Return rings round some points, given by indices or a mask."""
        return Rings(self, which, color, size)

    def spotlight(self, index: SupportsIndex) -> "Spotlight":
        return Spotlight(self, index)


class Rings(Shape):
    """Rings round chosen points: "mistake" for misclassified, "multiplier" for support vectors.

    A crowd of them is drawn thin and tight. `radius` is that of a few.
    """

    def __init__(self, points: Points, which: ArrayLike, color: str, size: float = 1) -> None:
        super().__init__(color=color, layer=Layer.MARK)
        self.marked = lambda: points
        self.size = size
        self.radius = ring_look(points.radius, size, 1)[0]
        self.show(which)

    def _sizes(self, which: ArrayLike, scale: ArrayLike) -> np.ndarray:
        sizes, chosen = np.zeros(len(self.marked().X)), np.asarray(which)
        if chosen.size:
            sizes[chosen] = scale
        return sizes

    def show(self, which: ArrayLike, scale: ArrayLike = 1.0) -> Self:
        """Ring these points now. `scale` is one factor, or one for each chosen point."""
        return self._draw(self._sizes(which, scale))

    def _draw(self, sizes: np.ndarray) -> Self:
        self.sizes, points = sizes, self.marked()
        places = points.plot.to_frame(points.X)
        seen = (sizes > 0) & points.plot.area.holds(places)
        radius, stroke = ring_look(points.radius, self.size, np.minimum(sizes, 1).sum())
        self.points = rings(places[seen], radius * sizes[seen], stroke)
        return self

    def change(self, which: ArrayLike, scale: ArrayLike = 1.0, run_time: float = 0.6) -> Tween:
        """Rings grow on the points that gain one, and shrink away from the others."""
        start, end = self.sizes, self._sizes(which, scale)

        def step(t: float) -> None:
            self.set_visibility(1)._draw(blend(start, end, t))

        tween = Tween(step, self, run_time=run_time)
        tween.entering = [self]
        return tween


class Spotlight(View):
    """A pool of light on one point. Bring it in with `close_in`, and end it with `Hide`."""

    def __init__(self, points: Points, index: SupportsIndex) -> None:
        self.plot, self.radius = points.plot, 1.6 * points.radius + 0.15
        self.pool = Shape(opacity=0.2, layer=Layer.BAND)
        self.rim = Shape(stroke=3.5, layer=Layer.MARK)
        super().__init__(self.pool, self.rim)
        self.show(points.X[index])

    def show(self, point: ArrayLike, scale: float = 1) -> Self:
        self.point = point
        self.rim.points = stamped(CIRCLE, self.plot.to_frame(point), self.radius * scale)
        self.pool.points = self.rim.points.copy()
        return self

    def close_in(self, run_time: float = 0.7) -> Tween:
        walls = self.plot.area.corners[[0, 2]] - self.plot.to_frame(self.point)[:2]
        widest = np.clip(np.abs(walls).min() / self.radius, 1.3, 2.6)

        def step(t: float) -> None:
            set_visibility(self.show(self.point, blend(widest, 1, t)), phase(t, 0, 0.7))

        tween = Tween(step, self, run_time=run_time)
        tween.entering = [self]
        return tween


class Legend(View):
    """The two classes' markers and names, at the top right of the frame."""

    def __init__(self, data: Dataset) -> None:
        negative, positive = data.classes or ("", "")
        self.positive = _key("positive", positive, "+1")
        self.negative = _key("negative", negative, "−1")
        super().__init__(*row(self.positive, self.negative, gap=0.45))
        self.shift(HEADING.at(1, 0.5) - [bounds(self).right, 0, 0])


def _key(color: str, name: str, sign: str) -> View:
    marker = Shape(stamped(MARKERS[color], (0, 0), 0.095), color, layer=Layer.POINT)
    if name.replace("-", "−") in (sign, sign.lstrip("+")):
        return row(marker, Words(f"𝑦 = {sign}", SMALL, color), gap=0.14)
    return row(
        marker, Words(name, SMALL, color, limit=2), Words(f"({sign})", SMALL, color), gap=0.14
    )

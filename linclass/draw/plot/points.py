"""The data points of a plot, and the rings that mark some of them."""

from functools import partial
from typing import Protocol, Self, SupportsIndex, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw.motion import Tween, blend, phase
from linclass.draw.outline import CIRCLE, NOTHING, TRIANGLE, joined, rings, stamped
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.markers import CLASS_MARKERS
from linclass.draw.plot.stacks import Stacks
from linclass.draw.shape import Shape, View, set_visibility
from linclass.draw.style import Layer
from linclass.learn.mistakes import misclassified

MARKERS = {"positive": CIRCLE, "negative": TRIANGLE, "ink": CIRCLE}
_STAMPS = MARKERS | CLASS_MARKERS
FEW_RINGS, MANY_RINGS = 16, 60
"""Between these two counts, rings go from their boldest to their thinnest."""
_RIM = 0.017  # of background round a marker; filled, since a halo takes five times as long to draw


class Rule(Protocol):
    """Anything that gives points a score: a line, or a fitted record."""

    def decide(self, X: ArrayLike, /) -> np.ndarray: ...


@runtime_checkable
class Classifier(Protocol):
    """Anything that gives each point a class, counted from 0, as a many-class record does."""

    def predict(self, X: ArrayLike, /) -> np.ndarray: ...


def _classes(given: np.ndarray) -> tuple[np.ndarray, dict[float, str]]:
    """Return a number for each point's class, and the color of each number."""
    if given.dtype.kind != "U":
        return np.sign(given), {1: "positive", -1: "negative", 0: "ink"}
    colors = list(CLASS_MARKERS)
    return (given[:, None] == colors).argmax(axis=1), dict(enumerate(colors))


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
    """Circles for the positive class and triangles for the negative; plain dots if `y` is None.

    With up to ten classes, `y` is from `point_labels`, and each class has its own shape and color.
    Up to a few hundred are `rimmed` with the background, so that they stay apart where they touch.
    Points that coincide are drawn as one marker for each class, with their count.
    """

    def __init__(
        self,
        plot: Axes,
        X: ArrayLike,
        y: ArrayLike | None,
        radius: float = 0,
        opacity: float = 0,
        *,
        rimmed: bool | None = None,
        counted: bool = True,
    ) -> None:
        self.plot = plot
        self.X = self.given = np.asarray(X, dtype=float)
        count = len(self.X)
        self.labels = np.zeros(count) if y is None else np.asarray(y)
        self.y, colors = _classes(self.labels)
        self.members = {color: self.y == label for label, color in colors.items()}
        self.stacks = Stacks(self.X, self.y, colors, counted)
        places = count - self.stacks.merged
        self.base_radius = radius or marker_radius(places)
        self.rimmed = places <= 400 if rimmed is None else rimmed
        shape = partial(Shape, opacity=opacity or (1 if self.rimmed else 0.75), layer=Layer.POINT)
        # The rarer class is drawn last, so that it is not buried.
        order = sorted(self.members, key=lambda color: -int(self.members[color].sum()))
        self.rims = {color: shape(color="background") for color in order}
        self.shapes = {color: shape(color=color) for color in order}
        layers = (each[color] for color in order for each in (self.rims, self.shapes))
        super().__init__(*layers, self.stacks)
        plot.attach(self)
        self.show(self.X)

    @property
    def radius(self) -> float:
        """The size of a marker, which grows a little as the view moves in."""
        grown = self.base_radius * max(self.plot.magnification, 1) ** 0.4
        return min(grown, max(self.base_radius, 0.135))

    def show(self, X: ArrayLike, scale: ArrayLike = 1.0) -> Self:
        """Put the points at `X`. `scale` multiplies each one's size, and 0 hides it."""
        self.X, self.scales = np.asarray(X, dtype=float), scale
        self.redraw()
        return self

    def redraw(self) -> None:
        self._draw(self.scales)

    def _draw(self, scales: ArrayLike) -> None:
        places = self.plot.to_frame(self.X)
        radii = self.radius * np.asarray(scales) * self.in_view(places)
        places, radii = self.stacks.arrange(self.X, places, radii, self.radius, self.plot.area)
        for color, shape in self.shapes.items():
            chosen = self.members[color] & (radii > 0)
            stamp, centers, sizes = _STAMPS[color], places[chosen], radii[chosen]
            shape.points = stamped(stamp, centers, sizes)
            if self.rimmed:
                self.rims[color].points = stamped(stamp, centers, sizes + _RIM)

    def in_view(self, places: np.ndarray) -> np.ndarray:
        """Return 1 for places well inside the plot, falling to 0 just beyond its edge."""
        return np.clip(0.5 + self.plot.area.depth(places) / (2 * self.radius), 0, 1)

    def mask(self, which: ArrayLike) -> np.ndarray:
        """Return some points, given by indices or a mask, as a mask."""
        chosen = np.zeros(len(self.X), bool)
        if np.size(which):
            chosen[np.asarray(which)] = True
        return chosen

    def among(self, which: ArrayLike) -> np.ndarray:
        """Return the rows to mark, of those given by indices or a mask: all of them."""
        return np.flatnonzero(self.mask(which))

    def marks(self, sizes: np.ndarray, size: float = 1, *, filled: bool = False) -> np.ndarray:
        """Return the outline of a ring, or a disc, on each point: so many times its usual size."""
        places = self.plot.to_frame(self.X)
        sizes = sizes * self.in_view(places)
        count = np.minimum(sizes, 1).sum()
        if not self.rimmed and count > MANY_RINGS:
            return NOTHING if filled else self.markers(places, self.radius * np.minimum(sizes, 1))
        places, sizes = self.stacks.arrange_marks(self.X, places, sizes, self.radius)
        radius, stroke = ring_look(self.radius, size, count)
        places, radii = places[sizes > 0], radius * sizes[sizes > 0]
        return stamped(CIRCLE, places, radii) if filled else rings(places, radii, stroke)

    def markers(self, places: np.ndarray, radii: np.ndarray) -> np.ndarray:
        """Return the outline of each point's own marker, at these places and sizes."""
        chosen = {color: members & (radii > 0) for color, members in self.members.items()}
        return joined(stamped(_STAMPS[c], places[rows], radii[rows]) for c, rows in chosen.items())

    def appear(self, run_time: float = 1.5) -> Tween:
        """The points pop up, from left to right."""
        order = np.searchsorted(np.sort(self.X[:, 0]), self.X[:, 0]) / len(self.X)

        def step(t: float) -> None:
            set_visibility(self, 1)
            self.show(self.X, np.clip((t - 0.75 * order) / 0.25, 0, 1))

        return Tween(step, self, run_time=run_time, entering=[self])

    def swell(self, which: ArrayLike, run_time: float = 0.9) -> Tween:
        """Some points, given by indices or a mask, swell and settle."""
        start, chosen = np.asarray(self.scales), self.mask(which)
        return Tween(
            lambda t: self.show(self.X, start * (1 + 2.2 * t * (1 - t) * chosen)),
            self,
            run_time=run_time,
        )

    def keep_only(self, which: ArrayLike, run_time: float = 1.2) -> Tween:
        """The other points shrink to nothing. Give all the points to bring them back."""
        start, end = self.scales, self.mask(which)
        return Tween(lambda t: self.show(self.X, blend(start, end, t)), self, run_time=run_time)

    def rings(self, which: ArrayLike = (), color: str = "multiplier", size: float = 1) -> "Rings":
        """Return rings round some points, given by indices or a mask."""
        return Rings(self, which, color, size)

    def mistakes(self, rule: Rule | Classifier) -> "Mistakes":
        """Return the mistake mark on each point that a line or a record gets wrong."""
        return Mistakes(self, rule)

    def spotlight(self, index: SupportsIndex) -> "Spotlight":
        return Spotlight(self, index)


class Rings(Shape):
    """Rings round chosen points: "mistake" for misclassified, "multiplier" for support vectors.

    The more there are, the thinner and tighter they are drawn. Among thousands of points, where
    even those would blot the plot, the markers themselves take the colour.
    """

    def __init__(self, points: Points, which: ArrayLike, color: str, size: float = 1) -> None:
        super().__init__(color=color, layer=Layer.MARK)
        self.plot, self.marked, self.size = points.plot, lambda: points, size
        self.plot.attach(self)
        Rings.show(self, which)

    @property
    def radius(self) -> float:
        """That of each of a few rings."""
        return ring_look(self.marked().radius, self.size, 1)[0]

    def _sizes(self, which: ArrayLike, scale: ArrayLike) -> np.ndarray:
        sizes = np.zeros(len(self.marked().X))
        if np.size(which):
            sizes[np.asarray(which)] = scale
        return sizes

    def show(self, which: ArrayLike, scale: ArrayLike = 1.0) -> Self:
        """Ring these points now. `scale` is one factor, or one for each chosen point."""
        self.sizes = self._sizes(which, scale)
        self.redraw()
        return self

    def redraw(self) -> None:
        self.points = self.marked().marks(self.sizes, self.size)

    def change(self, which: ArrayLike, scale: ArrayLike = 1.0, run_time: float = 0.6) -> Tween:
        """Rings grow on the points that gain one, and shrink away from the others."""
        return self._resize(self.sizes, self._sizes(which, scale), run_time)

    def grow(self, run_time: float = 0.6) -> Tween:
        """The rings grow out of their points."""
        return self._resize(0 * self.sizes, self.sizes, run_time)

    def _resize(self, start: np.ndarray, end: np.ndarray, run_time: float) -> Tween:
        def step(t: float) -> None:
            self.sizes = blend(start, end, t)
            self.set_visibility(1).redraw()

        return Tween(step, self, run_time=run_time, entering=[self])


class Mistakes(Rings):
    """The mistake mark, on the points that a line or a record gets wrong, and their `count`."""

    def __init__(self, points: Points, rule: Rule | Classifier) -> None:
        super().__init__(points, (), "mistake")
        self.set_z_index(Layer.MARK + 0.1)
        self.show(rule)

    def show(self, rule: Rule | Classifier | np.ndarray) -> Self:
        """Mark a rule's mistakes, or the rows that a record has found to be wrong."""
        points = self.marked()
        if isinstance(rule, np.ndarray):
            wrong = points.mask(rule)
        elif isinstance(rule, Classifier):
            wrong = rule.predict(points.X) != points.y
        else:
            wrong = misclassified(rule.decide(points.X), points.y)
        self.count = int(wrong.sum())
        return super().show(wrong)


class Spotlight(View):
    """A pool of light on one point. Bring it in with `close_in`, and end it with `Hide`."""

    def __init__(self, points: Points, index: SupportsIndex) -> None:
        self.plot, self.marked = points.plot, lambda: points
        self.pool = Shape(opacity=0.2, layer=Layer.BAND)
        self.rim = Shape(stroke=3.5, layer=Layer.MARK)
        super().__init__(self.pool, self.rim)
        self.plot.attach(self)
        self.show(points.X[index])

    @property
    def radius(self) -> float:
        return 1.6 * self.marked().radius + 0.15

    def show(self, point: ArrayLike, scale: float = 1) -> Self:
        self.point, self.factor = point, scale
        self.redraw()
        return self

    def redraw(self) -> None:
        place = self.plot.to_frame(self.point)[None]
        radius = self.radius * self.factor * self.marked().in_view(place)
        self.rim.points = stamped(CIRCLE, place[radius > 0], radius[radius > 0])
        self.pool.points = self.rim.points.copy()

    def close_in(self, run_time: float = 0.7) -> Tween:
        room = self.plot.area.depth(self.plot.to_frame(self.point))
        widest = np.clip(room / self.radius, 1.3, 2.6)

        def step(t: float) -> None:
            set_visibility(self.show(self.point, blend(widest, 1, t)), phase(t, 0, 0.7))

        return Tween(step, self, run_time=run_time, entering=[self])

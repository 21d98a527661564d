"""What a linear rule w·x + b looks like on a plot: its boundary, its street, and vectors."""

from collections.abc import Callable
from typing import Protocol, Self

import numpy as np
from manim import Mobject
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.motion import Tween, blend
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.points import Points
from linclass.draw.shape import Shape, View, bounds, set_presence, set_visibility
from linclass.draw.style import BODY, Layer
from linclass.draw.text.formula import Formula
from linclass.learn.geometry import line_of
from linclass.learn.perceptron import Line
from linclass.learn.svm import SupportRecord

Weighted = Line | SupportRecord
_MOST_AVOIDED = 150
"""Among more points than this, a name finds no free place."""


def level_line(plot: Axes, w: ArrayLike, b: float, level: float = 0) -> np.ndarray:
    """Return the two ends of w·x + b = level in the plot, or no points if it is not in view."""
    return outline.clip_line(w, b - level, plot.limits)


def _strip(
    plot: Axes, w: np.ndarray, b: float, low: float | None, high: float | None
) -> np.ndarray:
    corners = plot.limits.corners
    if low is not None:
        corners = outline.clip_polygon(corners, w, b - low)
    if high is not None:
        corners = outline.clip_polygon(corners, -w, high - b)
    return outline.polygon(plot.to_frame(corners))


def weights_of(w: Weighted | ArrayLike, b: float = 0) -> tuple[np.ndarray, float]:
    """Return w and b, given as they are, or as a line or a linear record."""
    if isinstance(w, SupportRecord):
        w = line_of(w)
    return (w.w, float(w.b)) if isinstance(w, Line) else (np.asarray(w, dtype=float), float(b))


class LinearView(View):
    """Something drawn from w and b, which may also be given as a line or a linear record."""

    def __init__(self, plot: Axes, w: Weighted | ArrayLike, b: float, *shapes: Mobject) -> None:
        super().__init__(*shapes)
        self.plot = plot
        plot.attach(self)
        self.show(w, b)

    def show(self, w: Weighted | ArrayLike, b: float = 0) -> Self:
        self.w, self.b = weights_of(w, b)
        self.redraw()
        return self

    def redraw(self) -> None:
        raise NotImplementedError

    def turn_to(self, w: Weighted | ArrayLike, b: float = 0, run_time: float = 1.2) -> Tween:
        """Move w and b straight to new values, as adding a point bit by bit would."""
        (w0, b0), (w, b) = (self.w, self.b), weights_of(w, b)
        return Tween(lambda t: self.show(blend(w0, w, t), blend(b0, b, t)), self, run_time=run_time)

    @property
    def in_view(self) -> bool:
        """Whether the boundary exists and crosses the plot."""
        return len(level_line(self.plot, self.w, self.b)) > 0


class Boundary(LinearView):
    """The `line` w·x + b = 0, and its two `sides`, each tinted like the class that it predicts."""

    def __init__(
        self,
        plot: Axes,
        w: Weighted | ArrayLike = (0, 0),
        b: float = 0,
        *,
        color: str = "weight",
        stroke: float = 4.5,
        dashed: bool = False,
        sides: bool = True,
    ) -> None:
        self.dashed, self.tinted = dashed, sides
        self.line = Shape(color=color, stroke=stroke)
        self.positive = Shape(color="positive", opacity=0.13, layer=Layer.SHADE)
        self.negative = Shape(color="negative", opacity=0.13, layer=Layer.SHADE)
        self.sides = View(self.positive, self.negative)
        super().__init__(plot, w, b, self.sides, self.line)

    def redraw(self) -> None:
        plot, w, b = self.plot, self.w, self.b
        self.line.points = plot.path(level_line(plot, w, b), dashed=self.dashed)
        if self.tinted:
            decided = w.any() or b != 0
            self.positive.points = _strip(plot, w, b, 0, None) if decided else outline.NOTHING
            self.negative.points = _strip(plot, w, b, None, 0) if decided else outline.NOTHING


class Street(LinearView):
    """The `band` where |w·x + b| ≤ 1, with its dashed `edges` and the boundary as its `line`."""

    def __init__(self, plot: Axes, w: Weighted | ArrayLike = (0, 0), b: float = 0) -> None:
        self.reach = 1.0
        self.band = Shape(color="margin", opacity=0.2, layer=Layer.BAND)
        self.upper, self.lower = (Shape(color="margin", stroke=3) for _ in range(2))
        self.edges = View(self.upper, self.lower)
        self.line = Shape(color="weight", stroke=4.5)
        super().__init__(plot, w, b, self.band, self.edges, self.line)

    def redraw(self) -> None:
        plot, w, b, reach = self.plot, self.w, self.b, self.reach
        self.line.points = plot.path(level_line(plot, w, b))
        self.band.points = _strip(plot, w, b, -reach, reach) if reach else outline.NOTHING
        for edge, level in ((self.upper, reach), (self.lower, -reach)):
            ends = level_line(plot, w, b, level)
            edge.points = plot.path(ends, dashed=True) if reach else outline.NOTHING

    def widen(self, run_time: float = 1.5) -> Tween:
        """The street opens out from its center line."""

        def step(t: float) -> None:
            self.reach = t
            set_visibility(self.show(self.w, self.b), 1)

        return Tween(step, self, run_time=run_time, entering=[self])


class Tagged(Protocol):
    """Anything that carries its name as a `tag`."""

    @property
    def tag(self) -> Mobject: ...


class Arrow(View):
    """A vector on a plot, cut short at the plot's edge, with a name that follows its tip."""

    def __init__(
        self,
        plot: Axes,
        tail: ArrayLike,
        tip: ArrayLike,
        color: str = "weight",
        name: str = "",
        *,
        thickness: float = 0.055,
    ) -> None:
        self.plot, self.thickness = plot, thickness
        self.body = Shape(color=color, halo=2, layer=Layer.ARROW)
        self.tag = Formula(name, size=BODY + 2, color=color, halo=True) if name else View()
        self.side = 0.0
        """Where the name sits: 0 beyond the tip, 1 on the arrow's left, −1 on its right."""
        self._priority: Callable[[], Mobject] | None = None
        self._crowd: Callable[[], np.ndarray] | None = None
        super().__init__(self.body, self.tag)
        plot.attach(self)
        self.show(tail, tip)

    def show(self, tail: ArrayLike, tip: ArrayLike) -> Self:
        self.tail, self.tip = np.asarray(tail, dtype=float), np.asarray(tip, dtype=float)
        self.redraw()
        return self

    def redraw(self) -> None:
        start, end = self.plot.to_frame([self.tail, self.tip])
        rooted = self.plot.area.grown(1e-9).holds(start)
        starts, ends = outline.clip_segments(start, end, self.plot.area)
        if len(starts):
            start, end = outline.in_space([starts[0], ends[0]])
        drawn = outline.arrow(start, end, self.thickness)
        root = outline.stamped(outline.CIRCLE, start, self.thickness * 0.85)
        seen = len(starts) or self.plot.area.holds(start)
        self.body.points = (
            np.vstack([drawn, root] if rooted else [drawn]) if seen else outline.NOTHING
        )
        self._place_tag(start, end, bool(seen))

    def tagged(self, side: float) -> Self:
        self.side = side
        return self.show(self.tail, self.tip)

    def giving_way_to(self, other: Tagged) -> Self:
        """Let the name fade wherever it would run into another arrow's name."""
        self._priority = lambda: other.tag
        return self.show(self.tail, self.tip)

    def clear_of(self, dots: Points) -> Self:
        """Let the name drift away from any of these points that it would lie on."""
        if len(dots.X) <= _MOST_AVOIDED:
            self._crowd = lambda: dots.plot.to_frame(dots.X)
        return self.show(self.tail, self.tip)

    def _place_tag(self, start: np.ndarray, end: np.ndarray, seen: bool) -> None:
        size, length = bounds(self.tag), np.linalg.norm(end - start)
        ahead = (end - start) / length if length > 1e-6 else np.array([0.7, 0.7, 0])
        way = self.side * np.array([-ahead[1], ahead[0], 0]) if self.side else ahead
        half = np.array([size.width, size.height, 0]) / 2
        place = ((start + end) / 2 if self.side else end) + way * (0.14 + np.abs(way) @ half)
        if self._crowd:
            place = _drifted(place, way, half[:2] + 0.27, self._crowd())
        low, high = outline.in_space(self.plot.area.grown(-0.06).corners[[0, 2]])
        self.tag.shift(np.clip(place, low + half, high - half) - size.center)
        room = -bounds(self.tag).overlap(bounds(self._priority())) / 0.1 if self._priority else 1
        set_presence(self.tag, float(np.clip(room, 0, 1)) * seen)

    def go_to(self, tail: ArrayLike, tip: ArrayLike, run_time: float = 1.2) -> Tween:
        a, b = self.tail, self.tip
        return Tween(
            lambda t: self.show(blend(a, tail, t), blend(b, tip, t)), self, run_time=run_time
        )

    def grow(self, run_time: float = 0.8, *, named: bool = True) -> Tween:
        """The arrow comes out of its tail. Unless `named`, its `tag` waits to be shown."""
        tail, tip = self.tail, self.tip

        def step(t: float) -> None:
            set_visibility(self.show(tail, blend(tail, tip, t)), min(1, 3 * t))
            set_visibility(self.tag, t * named)

        return Tween(step, self, run_time=run_time, entering=[self])


def _drifted(
    place: np.ndarray, way: np.ndarray, reach: np.ndarray, crowd: np.ndarray
) -> np.ndarray:
    """Return a place pushed out of a crowd's `reach`, never back against `way`.

    The push changes smoothly with its inputs, so a name that moves does not jump.
    """
    drift = np.zeros(3)
    for _ in range(6):
        apart = place + drift - crowd
        nearness = np.exp(-(((apart[:, :2] / reach) ** 2).sum(axis=1) ** 2))
        drift += 0.35 * nearness @ (apart + 0.1 * way)
        drift -= min(drift @ way, 0) * way
        drift /= max(1.0, float(np.linalg.norm(drift)) / 0.4)
    return place + drift


def right_angle(plot: Axes, corner: ArrayLike, way: ArrayLike) -> Shape:
    """Return the small square that marks a right angle, on the left of a direction."""
    ahead = 0.2 * outline.in_space(way) / np.linalg.norm(way)
    left = np.array([-ahead[1], ahead[0], 0])

    def trace() -> np.ndarray:
        corners = plot.to_frame(corner) + np.array([ahead, ahead + left, left])
        return outline.segments(*outline.clip_segments(corners[:-1], corners[1:], plot.area))

    return plot.shape(trace, "ink", stroke=2.5)


class Span(Shape):
    """A measured distance: a line between two points of a plot, with a bar at each end."""

    def __init__(self, plot: Axes, start: ArrayLike, end: ArrayLike, color: str = "ink") -> None:
        super().__init__(color=color, stroke=3.5, layer=Layer.ARROW)
        self.plot = plot
        plot.attach(self)
        self.show(start, end)

    def show(self, start: ArrayLike, end: ArrayLike) -> Self:
        self.ends = np.array([start, end])
        self.redraw()
        return self

    def redraw(self) -> None:
        a, b = self.plot.to_frame(self.ends)
        along = (b - a) / max(float(np.linalg.norm(b - a)), 1e-9)
        bar = 0.08 * np.array([-along[1], along[0], 0])
        pieces = np.array([a - bar, a, b - bar]), np.array([a + bar, b, b + bar])
        self.points = outline.segments(*outline.clip_segments(*pieces, self.plot.area.grown(0.08)))

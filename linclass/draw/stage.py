"""A box of space, projected onto plain shapes, with a translucent plane that divides it.

Everything in the box is drawn in two parts: what the plane hides from the eye, and the rest.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Self

import numpy as np
from manim import Mobject, linear
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.hairline import Hairline
from linclass.draw.motion import Tween, blend, ease
from linclass.draw.plot.linear import Weighted, weights_of
from linclass.draw.shape import Shape, View, bounds, parts
from linclass.draw.signals import Signal
from linclass.draw.space.camera import SIGNS, Eye, clipped, edge_on, plane_axes, section
from linclass.draw.style import PLOT, Box, Layer, rgb
from linclass.draw.text.words import Lettering, Words

SIDES = (float(Layer.BAND), float(Layer.POINT))
"""The first layer of what lies behind the plane, and of what lies before it. Each spans under 1."""
MARGIN = 0.42
"""The room round the box for the names of its axes."""

_NORMALS = np.vstack([-np.eye(3), np.eye(3)])
_EDGES = np.array([(a, b) for k in range(3) for a in range(8) for b in [a | 4 >> k] if a != b])
_FACES_OF = (SIGNS[_EDGES] @ _NORMALS.T > 0).all(axis=1)


def faded(color: str, strength: float) -> tuple[float, ...]:
    """Return a colour mixed with the background: all background at 0, and itself at 1."""
    return tuple(blend(rgb("background"), rgb(color), strength))


class Stage(View):
    """The box from `low` to `high` on axes of equal scale, seen by `eye` in a box of the frame.

    The stage is the `room`; its `names` and `plane` are separate mobjects, as is all else in it.
    """

    padding = (0.0, 0.0, 0.0, 0.0)
    """The room that is kept clear at the left, right, bottom and top of its box."""

    def __init__(
        self, low: ArrayLike, high: ArrayLike, names: Sequence[Lettering | None], box: Box = PLOT
    ) -> None:
        super().__init__()
        self._take(box)
        self.middle, self.halves = blend(low, high, 0.5), np.subtract(high, low) / 2
        self.radius = float(np.linalg.norm(self.halves))
        self.corners = self.middle + SIGNS * self.halves
        self.contents = View()
        self._holding, self._hider = True, (np.zeros(3), 0.0)
        self.room, self.names, self.plane = Room(self), Names(self, names), Plane(self)
        self.add(self.room)
        self._holding = False
        self.home = self.look(self.orbit(30)).eye

    def _take(self, box: Box) -> None:
        self.box, self.inner = box, box.inset(*self.padding)
        self.area = self.inner.grown(-MARGIN)

    @property
    def frame(self) -> Shape:
        return self.room.far

    @property
    def window(self) -> Eye:
        """The present view. It is at `home` when a chapter opens."""
        return self.eye

    def orbit(self, azimuth: float, elevation: float = 20) -> Eye:
        """Return a view in perspective, at a size that suits every azimuth."""
        eyes = [Eye(each, elevation) for each in range(0, 91, 5)]
        seen = np.vstack([eye.project(self._local(self.corners)) for eye in eyes])
        return self._framed(Eye(azimuth, elevation), seen, self.inner.height - 0.2)

    def snug(self, eye: Eye, *, named: bool = True) -> Eye:
        """Return the same view, as large as the frame allows: with room for names, if `named`."""
        height = self.area.height if named else self.inner.height
        return self._framed(eye, eye.project(self._local(self.corners)), height)

    def facing(self, axis: int = 2) -> Eye:
        """Return the flat view along an axis, in which the other two run across and up."""
        return self.snug((Eye(90, depth=0), Eye(0, depth=0), Eye(0, 90, depth=0))[axis])

    def edge_on(self, spin: float = 0) -> Eye:
        """Return the view along the plane with w to the right, at a size that suits every spin."""
        eye = edge_on(self.plane.w, spin)
        across, *others = np.abs(eye.project(self._local(self.corners))).T
        zoom = 0.49 * self.inner.height / np.hypot(*others).max()
        return replace(eye, zoom=zoom, span=across.max())

    def _framed(self, eye: Eye, seen: np.ndarray, height: float) -> Eye:
        extent = Box.around(seen)
        zoom = height / extent.height
        return replace(eye, zoom=zoom, rise=-zoom * extent.center[1], span=np.abs(seen[:, 0]).max())

    def _local(self, points: ArrayLike) -> np.ndarray:
        return (np.asarray(points) - self.middle) / self.radius

    def look(self, eye: Eye) -> Self:
        """Take a view. If the box would leave its place in the frame, the view is made smaller."""
        seen = eye.project(self._local(self.corners))
        zoom = min(eye.zoom, self.area.width / 2 / max(eye.span, 1e-9))
        across, up, rise = self.inner.width / 2, self.inner.height / 2, eye.rise * zoom / eye.zoom
        fits = (across / np.abs(seen[:, 0]).max(), (up - rise) / seen[:, 1].max())
        self.eye = eye
        self._zoom = min(zoom, *fits, (up + rise) / -seen[:, 1].min())
        self._origin = self.inner.center + np.array([0, rise, 0])
        self.refresh()
        return self

    def sight(self, points: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """Return where points lie in the frame, and their nearness, from −1 to 1."""
        seen = self.eye.project(self._local(points))
        return seen * (self._zoom, self._zoom, 0) + self._origin, seen[..., 2]

    def to_frame(self, points: ArrayLike) -> np.ndarray:
        return self.sight(points)[0]

    def before(self, points: ArrayLike) -> np.ndarray:
        """Return how far points lie on the eye's side of the plane. Those on it are not behind."""
        w, b = self._hider
        return np.asarray(points) @ w + b + 1e-7 * self.radius

    def inside(self, pieces: ArrayLike) -> np.ndarray:
        """Return the parts of straight pieces, shaped (n, 2, 3), that lie in the box."""
        return self.middle + clipped(np.asarray(pieces) - self.middle, self.halves)

    def strokes(self, pieces: np.ndarray) -> np.ndarray:
        """Return the outline of straight pieces, shaped (n, 2, 3)."""
        places = self.to_frame(pieces)
        return outline.segments(places[:, 0], places[:, 1])

    def refresh(self, *changed: "Solid") -> None:
        """Draw some of the contents again, or all of them."""
        if self._holding:
            return
        if not changed:
            w, b = self.plane.w, self.plane.b
            sign = -1 if self.eye.side(w * self.radius, w @ self.middle + b) < 0 else 1
            length = float(np.linalg.norm(w)) or np.inf
            self._hider = (sign * w / length, sign * b / length)
        for solid in changed or self.contents:
            solid.redraw()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Make several changes, and draw only once."""
        outer, self._holding = self._holding, True
        yield
        self._holding = outer
        self.refresh()

    def fly(self, eye: Eye, *tweens: Tween, run_time: float = 2) -> Tween:
        """Move the eye to another view, while any tweens of the stage's contents run."""
        return Flight(self, None, eye, tweens, run_time)

    def move(
        self, box: Box | None = None, window: Eye | None = None, run_time: float = 1.2
    ) -> Tween:
        """Take another box of the frame, or another view, with all the contents."""
        return Flight(self, box, window, (), run_time)

    def moving(self, *others: Mobject) -> list[Mobject]:
        """Return what a tween must name, as its `followers`, if it moves the eye or the plane."""
        return [self.contents, *others]

    def moved_by(self, signal: Signal[Any]) -> None:
        """Note that a signal moves the eye or the plane, so that all the contents change."""
        signal.watch(lambda _: None, self.contents)


class Flight(Tween):
    """Takes a stage to a box and a view, and draws once a frame for that and for some tweens."""

    def __init__(
        self,
        stage: Stage,
        box: Box | None,
        eye: Eye | None,
        tweens: Sequence[Tween],
        run_time: float,
    ) -> None:
        super().__init__(
            self._fly,
            run_time=run_time,
            rate_func=linear,
            entering=[mobject for tween in tweens for mobject in tween.entering],
            followers=stage.moving(*(tween.changing for tween in tweens)),
        )
        self.stage, self.box, self.eye, self.tweens = stage, box, eye, tweens
        self.start = stage.box, stage.eye

    def begin(self) -> None:
        self.start = self.stage.box, self.stage.eye
        for tween in self.tweens:
            tween.begin()
        super().begin()

    def _fly(self, t: float) -> None:
        stage, (box, eye) = self.stage, self.start
        with stage.held():
            if self.box:
                stage._take(box.toward(self.box, ease(t)))
            stage.look(eye.toward(self.eye, ease(t)) if self.eye else stage.eye)
            for tween in self.tweens:
                tween.interpolate(t)


class Solid(View):
    """Something on a stage. It is drawn again whenever the eye or the plane moves."""

    def __init__(self, stage: Stage, *shapes: Mobject) -> None:
        super().__init__(*shapes)
        self.plot = self.stage = stage
        stage.contents.submobjects.append(self)

    def redraw(self) -> None:
        raise NotImplementedError

    def entrance(self, step: Tween) -> Tween:
        """Return the tween, which now also brings this onto the scene."""
        step.entering = [self]
        return step


class Overlay(Solid):
    """Something that belongs to a stage, and not to the panel, but keeps its place in the frame."""

    def redraw(self) -> None:
        pass


class Room(Solid):
    """The walls that the eye looks at from inside, a grid on the floor, and the box's edges."""

    def __init__(self, stage: Stage) -> None:
        tones = (0.3, 0.17, 0.5) * 2
        self.walls = [Shape(layer=Layer.SHADE).paint(faded("grid", tone)) for tone in tones]
        self.grid = Hairline("grid", 1.4, layer=Layer.GRID)
        self.far = Hairline("muted", 1.5, 0.45, Layer.GRID)
        self.near = Hairline("muted", 1.5, 0.3, Layer.ARROW)
        super().__init__(stage, *self.walls, self.grid, self.far, self.near)
        self.faces = np.array([np.flatnonzero(SIGNS @ n > 0)[[0, 1, 3, 2]] for n in _NORMALS])
        lines = np.array([[(s, -1, -1), (s, 1, -1)] for s in (-2 / 3, -1 / 3, 0, 1 / 3, 2 / 3)])
        self.lines = stage.middle + np.vstack([lines, lines[..., [1, 0, 2]]]) * stage.halves

    def redraw(self) -> None:
        stage = self.stage
        places = stage.to_frame(stage.corners)
        far = stage.eye.side(_NORMALS, -np.tile(stage.halves, 2) / stage.radius) < -1e-9
        rims = places[self.faces]
        rims = outline.segments(rims, rims[:, [1, 2, 3, 0]]).reshape(6, -1, 3)
        for wall, rim, seen in zip(self.walls, rims, far, strict=True):
            wall.points = rim if seen else outline.NOTHING
        self.grid.points = stage.strokes(self.lines) if far[2] else outline.NOTHING
        behind = (_FACES_OF & far).any(axis=1)
        for shape, edges in ((self.far, _EDGES[behind]), (self.near, _EDGES[~behind])):
            shape.points = outline.segments(places[edges[:, 0]], places[edges[:, 1]])


class Names(Solid):
    """A name for each axis, by an outer edge. It fades when that edge is too short, or changes."""

    def __init__(self, stage: Stage, names: Sequence[Lettering | None]) -> None:
        self.names = {axis: name for axis, name in enumerate(names) if name is not None}
        super().__init__(stage, *self.names.values())
        self.sizes = {axis: bounds(name) for axis, name in self.names.items()}
        self.glyphs = {
            axis: [
                (part, part.points - self.sizes[axis].center)
                for part in parts(name)
                if isinstance(part, Shape)
            ]
            for axis, name in self.names.items()
        }

    def redraw(self) -> None:
        edges = self.stage.to_frame(self.stage.corners)[_EDGES, :2].reshape(3, 4, 2, 2)
        for axis in self.names:
            self._place(axis, edges[axis].mean(axis=1), edges[axis, :, 1] - edges[axis, :, 0])

    def _place(self, axis: int, middles: np.ndarray, ways: np.ndarray) -> None:
        """Choose the lowest of four parallel edges or, for the upright axis, the leftmost."""
        size, liked = self.sizes[axis], np.array([-1, -0.12] if axis == 2 else [-0.12, -1])
        lengths = np.hypot(*ways.T) + 1e-9
        normals = ways[:, ::-1] * (1, -1) / lengths[:, None]
        normals *= 1 if (lean := normals.mean(axis=0) @ liked) > 0 else -1
        reach = ((middles - self.stage.inner.center[:2]) * normals).sum(axis=1)
        shares = np.exp(14 * (reach - reach.max()))
        shares /= shares.sum()
        out = shares @ normals
        turn, half = np.eye(3), np.array([size.width, size.height]) / 2
        if isinstance(self.names[axis], Words):
            x, y = out / (np.hypot(*out) or 1) * (-1 if axis == 2 else 1)
            turn[:2, :2] = [[-y, x], [-x, -y]]
        place = shares @ middles + out * (0.13 + np.abs(turn[:2, :2] @ out) @ half)
        extent, (low, high) = half @ np.abs(turn[:2, :2]), self.stage.inner.corners[[0, 2]]
        place = outline.in_space(np.clip(place, low + extent, high - extent))
        strength = np.clip(
            min(abs(lean) / 0.1, (shares @ lengths - 0.8 * size.width - 0.15) / 0.15), 0, 1
        )
        for part, points in self.glyphs[axis]:
            part.points = points @ turn + place if strength else outline.NOTHING
            if part.opacity != strength:
                part.opacity = strength
                part.set_visibility(part.visibility)


class Plane(Solid):
    """The part of w·x + b = 0 that is in the box, as ruled glass. With w = 0 there is none."""

    def __init__(self, stage: Stage) -> None:
        self.glass = Shape(opacity=0.46, layer=Layer.LINE).paint(faded("weight", 0.36))
        self.ruling = Hairline("weight", 1.2, 0.3)
        self.rim = Shape(color="weight", stroke=3.5, layer=Layer.LINE)
        super().__init__(stage, self.glass, self.ruling, self.rim)
        self.show(np.zeros(3))

    def following(self, signal: Signal[Any], state: Callable[[Any], Any] | None = None) -> Self:
        self.stage.moved_by(signal)
        return super().following(signal, state)

    def show(self, w: Weighted | ArrayLike, b: float = 0) -> Self:
        """Show w and b, which may also be given as a line or a linear record."""
        stage, (self.w, self.b) = self.stage, weights_of(w, b)
        offset = self.w @ stage.middle + self.b
        self.corners = stage.middle + section(self.w, offset, stage.halves)
        self.lines = np.zeros((0, 2, 3))
        if self.in_view:
            lines = np.array([[(s, -1), (s, 1)] for s in np.linspace(-0.8, 0.8, 9)]) * stage.radius
            lines = np.vstack([lines, lines[..., ::-1]]) @ plane_axes(self.w)
            self.lines = stage.inside(stage.middle + lines - offset * self.w / (self.w @ self.w))
        stage.refresh()
        return self

    @property
    def in_view(self) -> bool:
        """Whether the plane exists and crosses the box."""
        return len(self.corners) > 2

    def redraw(self) -> None:
        self.rim.points = outline.polygon(self.stage.to_frame(self.corners))
        self.glass.points = self.rim.points.copy()
        self.ruling.points = self.stage.strokes(self.lines)

"""What stands on a 3-D stage: points, rings, a spotlight, arrows and wires."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.hairline import Hairline
from linclass.draw.motion import Tween, blend, phase
from linclass.draw.plot.points import MANY_RINGS, MARKERS, Rule, marker_radius, ring_look
from linclass.draw.shape import Shape, View, bounds, set_visibility
from linclass.draw.space.camera import split
from linclass.draw.stage import SIDES, Solid, Stage, faded
from linclass.draw.style import BODY
from linclass.draw.text.formula import Formula
from linclass.learn.geometry import rotated
from linclass.learn.mistakes import misclassified

SLICES = 8
"""Points are sorted into so many slices of depth. The farther a slice, the dimmer."""
_CROWD = 400
"""Among more points than this, many rings would blot the picture."""
_WIRE, _POOL, _POINT, _RING, _ARROW = 0.0, 0.1, 0.2, 0.7, 0.8


def spatial(point: ArrayLike) -> np.ndarray:
    """Return a point of space. A point of the plane lies at height 0."""
    given = np.asarray(point, dtype=float)
    return given if given.shape[-1] == 3 else outline.in_space(given)


class Cloud(Solid):
    """Circles for the positive class and triangles for the negative, smaller and dimmer afar."""

    def __init__(self, stage: Stage, X: ArrayLike, y: np.ndarray, radius: float = 0) -> None:
        self.given, self.y = np.asarray(X, dtype=float), y
        self.radius = radius or marker_radius(len(y))
        members = {"positive": np.flatnonzero(y > 0), "negative": np.flatnonzero(y < 0)}
        self.members = dict(sorted(members.items(), key=lambda pair: -len(pair[1])))
        halo = 2.5 * (len(y) <= 200)
        self.slices = {
            color: [
                Shape(halo=halo, layer=side + _POINT + k / 20).paint(faded(color, strength))
                for side in SIDES
                for k, strength in enumerate(np.minimum(np.linspace(0.72, 1.2, SLICES), 1))
            ]
            for color in self.members
        }
        super().__init__(stage, *(shape for shapes in self.slices.values() for shape in shapes))
        self.show(X)

    def show(self, X: ArrayLike, scale: ArrayLike = 1.0) -> Self:
        """Put the points at `X`. `scale` multiplies each one's size, and 0 hides it."""
        self.X = np.asarray(X, dtype=float)
        self.scales = np.broadcast_to(scale, len(self.X))
        self.stage.refresh(self)
        return self

    def seen(self, which: np.ndarray | slice) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return some points' places in the frame, their sizes, and their slices from the back."""
        places, nearness = self.stage.sight(self.X[which])
        depth = self.stage.eye.depth
        slices = np.clip(((0.5 + 0.7 * depth * nearness) * SLICES).astype(int), 0, SLICES - 1)
        slices += SLICES * (self.stage.before(self.X[which]) >= 0)
        return places, self.stage.eye.magnification(nearness) ** 2, slices

    def redraw(self) -> None:
        places, sizes, slices = self.seen(slice(None))
        radii = self.radius * sizes * self.scales
        for color, members in self.members.items():
            shown = members[radii[members] > 0]
            order, stamp = shown[np.argsort(slices[shown], kind="stable")], MARKERS[color]
            points = outline.stamped(stamp, places[order], radii[order])
            cuts = (len(stamp) * np.searchsorted(slices[order], range(2 * SLICES + 1))).tolist()
            for shape, start, end in zip(self.slices[color], cuts, cuts[1:], strict=False):
                shape.points = points[start:end]

    def appear(self, run_time: float = 1.5) -> Tween:
        """The points pop up, one after another."""
        order = np.arange(len(self.X)) / len(self.X)
        return Tween(
            lambda t: self.show(self.X, np.clip(4 * t - 3 * order, 0, 1)),
            self,
            run_time=run_time,
            entering=[self],
        )

    def swell(self, which: ArrayLike, run_time: float = 0.9) -> Tween:
        """Some points, given by indices or a mask, swell and settle."""
        gains = 2.2 * self.marks(which)
        return Tween(lambda t: self.show(self.X, 1 + t * (1 - t) * gains), self, run_time=run_time)

    def marks(self, which: ArrayLike) -> np.ndarray:
        """Return 1 for each point that is given, by indices or a mask, and 0 for the others."""
        marks = np.zeros(len(self.X))
        if np.size(which):
            marks[np.asarray(which)] = 1
        return marks

    def rings(self, which: ArrayLike = (), color: str = "multiplier") -> "CloudRings":
        """Return rings round some points, given by indices or a mask."""
        return CloudRings(self, which, color)

    def mistakes(self, rule: Rule) -> "CloudMistakes":
        """Return the mistake mark on each point that a line or a record gets wrong."""
        return CloudMistakes(self, rule)

    def spotlight(self, which: ArrayLike) -> "CloudSpotlight":
        return CloudSpotlight(self, which)


class CloudRings(Solid):
    """Rings round chosen points of a cloud, each on its point's side of the plane.

    As on a flat plot, the more there are, the thinner they are drawn. Among thousands of points,
    where even those would blot the picture, the markers themselves take the colour.
    """

    gap = 0.0
    """How much wider they are than the rings of a flat plot."""

    def __init__(self, cloud: Cloud, which: ArrayLike, color: str) -> None:
        self.rims = [Shape(color=color, layer=z + _RING) for z in SIDES]
        super().__init__(cloud.stage, *self.rims)
        self.cloud, self.factor = cloud, 1.0
        CloudRings.show(self, which)

    def show(self, which: ArrayLike) -> Self:
        self.rows = np.flatnonzero(self.cloud.marks(which))
        self.stage.refresh(self)
        return self

    def redraw(self) -> None:
        places, sizes, slices = self.cloud.seen(self.rows)
        for rim, side in zip(self.rims, (slices < SLICES, slices >= SLICES), strict=True):
            rim.points = self._marks(self.rows[side], places[side], self.factor * sizes[side])

    def _marks(self, rows: np.ndarray, places: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        cloud, count = self.cloud, len(self.rows)
        if len(cloud.X) > _CROWD and count > MANY_RINGS:
            classes = {"positive": cloud.y[rows] > 0, "negative": cloud.y[rows] < 0}
            return outline.joined(
                outline.stamped(MARKERS[color], places[chosen], cloud.radius * sizes[chosen])
                for color, chosen in classes.items()
            )
        radius, stroke = ring_look(cloud.radius, 1, count)
        return outline.rings(places, (radius + self.gap) * sizes, stroke)

    def close_in(self, run_time: float = 0.7) -> Tween:
        """The rings shrink onto their points."""

        def step(t: float) -> None:
            self.factor = blend(2.4, 1, t)
            set_visibility(self, phase(t, 0, 0.7))
            self.stage.refresh(self)

        return self.entrance(Tween(step, self, run_time=run_time))


class CloudMistakes(CloudRings):
    """The mistake mark, on the points that a line or a record gets wrong, and their `count`."""

    def __init__(self, cloud: Cloud, rule: Rule) -> None:
        super().__init__(cloud, (), "mistake")
        self.show(rule)

    def show(self, rule: Rule) -> Self:
        wrong = misclassified(rule.decide(self.cloud.X), self.cloud.y)
        self.count = int(wrong.sum())
        return super().show(wrong)


class CloudSpotlight(CloudRings):
    """A pool of light on some points. Bring it in with `close_in`, and end it with `Hide`."""

    gap = 0.1

    def __init__(self, cloud: Cloud, which: ArrayLike) -> None:
        self.pools = [Shape(opacity=0.2, layer=z + _POOL) for z in SIDES]
        super().__init__(cloud, which, "ink")
        self.add(*self.pools)

    def redraw(self) -> None:
        super().redraw()
        places, sizes, slices = self.cloud.seen(self.rows)
        radii = (ring_look(self.cloud.radius, 1, len(places))[0] + self.gap) * self.factor * sizes
        for pool, side in zip(self.pools, (slices < SLICES, slices >= SLICES), strict=True):
            pool.points = outline.stamped(outline.CIRCLE, places[side], radii[side])


class Wire(Solid):
    """Straight pieces, shaped (n, 2, 3), each cut in two where it passes through the plane."""

    def __init__(
        self, stage: Stage, pieces: ArrayLike, color: str, stroke: float = 2, opacity: float = 1
    ) -> None:
        kind = Hairline if stroke <= 2 else Shape
        self.halves = [
            kind(color=color, stroke=stroke, opacity=opacity, layer=z + _WIRE) for z in SIDES
        ]
        super().__init__(stage, *self.halves)
        self.show(pieces)

    def show(self, pieces: ArrayLike) -> Self:
        self.pieces = np.reshape(pieces, (-1, 2, 3))
        self.stage.refresh(self)
        return self

    def redraw(self) -> None:
        halves = split(self.pieces, self.stage.before(self.pieces))
        for shape, pieces in zip(self.halves, halves, strict=True):
            shape.points = self.stage.strokes(pieces)

    def grow(self, run_time: float = 1.2) -> Tween:
        """Every piece comes out of its start."""
        whole = self.pieces

        def step(t: float) -> None:
            set_visibility(self.show(blend(whole[:, :1], whole, t)), min(1, 5 * t))

        return self.entrance(Tween(step, self, run_time=run_time))


def right_angle(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return the two pieces that mark the corner between two arrows from the origin."""
    return 0.2 * np.array([[a, a + b], [a + b, b]])


class Vector(Solid):
    """An arrow in space, cut short at the walls. Its name stays in front of everything."""

    def __init__(
        self, stage: Stage, tip: ArrayLike, color: str, name: str = "", thickness: float = 0.06
    ) -> None:
        self.halves = [Shape(color=color, halo=2.5, layer=z + _ARROW) for z in SIDES]
        self.tag = Formula(name, size=BODY + 2, color=color, halo=True) if name else View()
        self.thickness, self.beside = thickness, False
        """With `beside`, the name is by the middle of the arrow, and not beyond its tip."""
        self.turn = 0.0
        """The name lies so many degrees round the tip from straight ahead."""
        super().__init__(stage, *self.halves, self.tag)
        self.size = bounds(self.tag)
        self.glyphs = [(part, part.points - self.size.center) for term in self.tag for part in term]
        self.show(np.zeros(3), tip)

    def show(self, tail: ArrayLike, tip: ArrayLike) -> Self:
        self.tail, self.tip = spatial(tail), spatial(tip)
        inside = self.stage.inside([[self.tail, self.tip]])
        self.ends = inside[0] if len(inside) else None
        self.stage.refresh(self)
        return self

    def redraw(self) -> None:
        for shape in (*self.halves, *(part for part, _ in self.glyphs)):
            shape.points = outline.NOTHING
        if self.ends is None:
            return
        start, end = self.stage.to_frame(self.ends)
        a, b = self.stage.before(self.ends)
        body = outline.arrow(start, end, self.thickness)
        root = outline.stamped(outline.CIRCLE, start, 0.85 * self.thickness)
        if (a < 0) != (b < 0) and len(body):
            cut, way = (
                self.stage.to_frame(blend(self.ends[0], self.ends[1], a / (a - b))),
                end - start,
            )
            body, head = (
                outline.polygon(outline.clip_polygon(body[::4], ahead, -ahead @ cut))
                for ahead in (-way, way)
            )
            self.halves[int(b >= 0)].points = head
        self.halves[int(a >= 0)].points = np.vstack([body, root])
        self._place_tag(start, end)

    def _place_tag(self, start: np.ndarray, end: np.ndarray) -> None:
        way = end - start + (1e-4, 1e-4, 0)
        way /= np.linalg.norm(way)
        if self.beside:
            way, end = np.array([way[1], -way[0], 0]), (start + end) / 2
        way = outline.in_space(rotated(way[:2], self.turn)) if self.turn else way
        half = np.array([self.size.width, self.size.height, 0]) / 2
        low, high = outline.in_space(self.stage.inner.corners[[0, 2]])
        place = np.clip(end + way * (0.14 + np.abs(way) @ half), low + half, high - half)
        for part, points in self.glyphs:
            part.points = points + place

    def clear_of(self, cloud: Cloud) -> Self:
        """Put the name on the side of the tip with most room in this view, and keep it there."""
        places = self.stage.to_frame(cloud.X)

        def room(turn: float) -> float:
            self.turn = turn
            self.redraw()
            return min(np.linalg.norm(places - bounds(self.tag).center, axis=1).min(), 0.5)

        self.turn = max((0, 35, -35, 70, -70, 105, -105), key=room)
        self.redraw()
        return self

    def go_to(self, tail: ArrayLike, tip: ArrayLike, run_time: float = 1.2) -> Tween:
        start, end = np.array([self.tail, self.tip]), np.array([tail, tip])
        return Tween(lambda t: self.show(*blend(start, end, t)), self, run_time=run_time)

    def grow(self, run_time: float = 0.8) -> Tween:
        """The arrow comes out of its tail."""
        tail, tip = self.tail, self.tip

        def step(t: float) -> None:
            set_visibility(self.show(tail, blend(tail, tip, t)), min(1, 3 * t))

        return self.entrance(Tween(step, self, run_time=run_time))

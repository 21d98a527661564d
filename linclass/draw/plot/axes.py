"""A pair of axes with ticks and names. What is drawn on them is clipped, and follows their view."""

import math
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import numpy as np
from manim import Group, Mobject
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.motion import Tween, phase
from linclass.draw.placing import free_place
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.ticks import Tick, TickLabel, choose_ticks, grid_lines
from linclass.draw.shape import (
    Shape,
    View,
    bounds,
    parts,
    set_presence,
    set_visibility,
    visibility_of,
)
from linclass.draw.style import SMALL, Box, Layer
from linclass.draw.text.words import Lettering, Words

Drawn = TypeVar("Drawn", bound=Mobject)
Range = Axis | tuple[float, float] | tuple[float, float, str]

NAMED = (1.05, 0.78)
"""The room on the left and below for ticks and the axes' names."""
COMPACT = (0.8, 0.42)
"""The same, where the names are single symbols that stand at the ends of the ticks."""


def inner_area(box: Box, bare: bool = False, room: tuple[float, float] = NAMED) -> Box:
    """Return the part of a box that is left when ticks and axis names have their room."""
    return box if bare else box.inset(room[0], 0, room[1], 0)


class _Contents(dict[Mobject, Callable[[], object]]):
    """What stands on some axes, each with the function that draws it again."""

    def __deepcopy__(self, memo: object) -> "_Contents":
        return _Contents()


class Axes(View):
    """A frame with a grid, ticks and names, which fills a box. `area` is the part inside.

    `x` and `y` are each `(low, high)`, `(low, high, name)`, or an `Axis` for more choices.
    With `bare`, there are no ticks or names and the frame takes the whole box.
    """

    def __init__(
        self, box: Box, x: Range, y: Range, *, bare: bool = False, compact: bool = False
    ) -> None:
        self.bare, self.room = bare, COMPACT if compact else NAMED
        self.contents = _Contents()
        self.motion: Reframe | None = None
        self._labels: dict[Tick, TickLabel] = {}
        self._take(box, *(each if isinstance(each, Axis) else Axis(*each) for each in (x, y)))
        self.grid, self._old_grid, self._new_grid = (
            Shape(color="grid", stroke=1.2, opacity=0.8, layer=Layer.GRID) for _ in range(3)
        )
        self.frame = Shape(color="muted", stroke=1.5, opacity=0.55, layer=Layer.GRID)
        self._names = {} if bare else self._lettered_names()
        self.ticks, self.names = View(), View(*self._names.values())
        grids = self.grid, self._old_grid, self._new_grid
        super().__init__(*grids, self.frame, self.ticks, self.names)
        self._marks = self._marks_for(box, self.x, self.y)
        self._label(self._marks)
        self._draw(self._marks, self._marks, 1)

    def _take(self, box: Box, x: Axis, y: Axis) -> None:
        self.box, self.x, self.y = box, x, y
        self.area = inner_area(box, self.bare, self.room)

    @property
    def limits(self) -> Box:
        """What is in view, in the axes' coordinates."""
        return Box(self.x.low, self.x.high, self.y.low, self.y.high)

    def _lettered_names(self) -> dict[int, Lettering]:
        names = {}
        for i, (axis, room) in enumerate(((self.x, self.area.width), (self.y, self.area.height))):
            room = min(room, 6)
            if isinstance(axis.name, Lettering):
                names[i] = axis.name.fit(room)
            elif axis.name:
                names[i] = Words(axis.name, SMALL, "muted", limit=room)
        if 1 in names and self.room == NAMED:
            names[1].rotate(math.pi / 2)
        return names

    def _marks_for(self, box: Box, x: Axis, y: Axis) -> list[Tick]:
        return choose_ticks(inner_area(box, self.bare, self.room), x, y, 0.7)

    def _label(self, ticks: Iterable[Tick]) -> None:
        """Have a label for each of these ticks, and no others."""
        known, wanted = self._labels, () if self.bare else ticks
        self._labels = {tick: known.get(tick) or TickLabel(tick) for tick in wanted}
        self.ticks.submobjects = list(self._labels.values())
        set_visibility(self.ticks, visibility_of(self.frame))

    def _draw(self, old: list[Tick], new: list[Tick], t: float) -> None:
        """Draw the axes as they now are, with their ticks part of the way from old to new."""
        area, x, y = self.area, self.x, self.y
        self.frame.points = outline.polygon(area.corners)
        going, coming = [k for k in old if k not in new], [k for k in new if k not in old]
        self.grid.points = grid_lines(area, x, y, [k for k in old if k in new])
        for grid, ticks, presence in ((self._old_grid, going, 1 - t), (self._new_grid, coming, t)):
            grid.points = grid_lines(area, x, y, ticks)
            set_presence(grid, presence)
        taken = self._place_names()
        fading = dict.fromkeys(going, 1 - phase(t, 0, 0.4))
        fading |= dict.fromkeys(coming, phase(t, 0.6, 1))
        for tick, label in self._labels.items():
            label.place(area, x, y, taken, fading.get(tick, 1))

    def _place_names(self) -> list[Box]:
        """Put the names in their places, and return those that ticks must keep out of."""
        area, box = self.area, self.box
        across, up = self._names.get(0), self._names.get(1)
        if self.room == COMPACT:
            if across:
                across.at((area.right, area.bottom - 0.22), align=1)
            if up:
                up.at((area.left - 0.1, area.top - 0.15), align=1)
            return [bounds(name) for name in self.names]
        if across:
            across.at((area.center[0], box.bottom + 0.14))
        if up:
            up.move_to((box.left + 0.07, area.center[1], 0))
        return []

    def reframe(
        self, box: Box | None = None, x: Axis | None = None, y: Axis | None = None
    ) -> Tween:
        """Move to another box of the frame, or to other ranges, with all that is attached."""
        return Reframe(self, lambda: (box or self.box, x or self.x, y or self.y))

    def attach(self, mobject: Drawn, redraw: Callable[[], object] | None = None) -> Drawn:
        """Have a mobject drawn again when the view moves: by `redraw`, or by its own."""
        self.contents[mobject] = redraw or mobject.redraw
        return mobject

    def to_frame(self, points: ArrayLike) -> np.ndarray:
        """Return where points, in the axes' coordinates, lie in the frame."""
        given = np.asarray(points, dtype=float)
        placed = np.zeros((*given.shape[:-1], 3))
        placed[..., 0] = self.area.left + self.x.fraction(given[..., 0]) * self.area.width
        placed[..., 1] = self.area.bottom + self.y.fraction(given[..., 1]) * self.area.height
        return placed

    def from_frame(self, place: np.ndarray) -> np.ndarray:
        """Return the point, in the axes' coordinates, that lies at a place of the frame."""
        across, up = (place[:2] - self.area.corners[0]) / (self.area.width, self.area.height)
        return np.array([self.x.value_at(across), self.y.value_at(up)])

    def path(self, points: ArrayLike, *, dashed: bool = False) -> np.ndarray:
        """Return the outline of a line through points, clipped to the axes."""
        placed = self.to_frame(np.reshape(points, (-1, 2)))
        starts, ends = outline.clip_segments(placed[:-1], placed[1:], self.area)
        if not dashed:
            return outline.segments(starts, ends)
        breaks = np.flatnonzero(np.any(starts[1:] != ends[:-1], axis=1)) + 1
        runs = zip(np.split(starts, breaks), np.split(ends, breaks), strict=True)
        return outline.joined(outline.dashes(np.vstack([a, b[-1:]])) for a, b in runs)

    def region(self, corners: ArrayLike) -> np.ndarray:
        """Return the outline of a polygon, clipped to the axes."""
        placed, area = self.to_frame(np.reshape(corners, (-1, 2)))[:, :2], self.area
        if not area.grown(1e-9).holds(placed).all():
            walls = [
                (1, 0, -area.left),
                (-1, 0, area.right),
                (0, 1, -area.bottom),
                (0, -1, area.top),
            ]
            for *normal, offset in walls:
                placed = outline.clip_polygon(placed, normal, offset)
        return outline.polygon(placed)

    def shape(self, trace: Callable[[], np.ndarray], color: str, **style: Any) -> Shape:
        """Return a shape whose outline is `trace()`, in this view and in any later one."""
        shape = Shape(trace(), color, **style)
        return self.attach(shape, lambda: setattr(shape, "points", trace()))

    def curve(
        self, xs: ArrayLike, ys: ArrayLike, color: str, *, dashed: bool = False, stroke: float = 4
    ) -> Shape:
        """Return a line through points."""
        points = np.column_stack([xs, ys])
        return self.shape(lambda: self.path(points, dashed=dashed), color, stroke=stroke)

    def patch(self, corners: ArrayLike, color: str, opacity: float = 0.2) -> Shape:
        """Return a tinted polygon."""
        return self.shape(lambda: self.region(corners), color, opacity=opacity, layer=Layer.BAND)

    def pin(self, label: Drawn, point: ArrayLike) -> Drawn:
        """Keep a label where it now is beside a point, and inside the axes, as the view moves.

        It fades while its point is out of view.
        """
        offset = bounds(label).center - self.to_frame(point)

        def redraw() -> None:
            size, anchor = bounds(label), self.to_frame(point)
            half = np.array([size.width, size.height, 0]) / 2
            low, high = outline.in_space(self.area.grown(-0.08).corners[[0, 2]])
            label.shift(np.clip(anchor + offset, low + half, high - half) - size.center)
            set_presence(label, float(np.clip(1 + self.area.depth(anchor) / 0.2, 0, 1)))

        return self.attach(label, redraw)

    def beside(
        self,
        label: Drawn,
        point: ArrayLike,
        *,
        gap: float = 0.3,
        avoid: ArrayLike = (),
        clear_of: Iterable[Mobject] = (),
    ) -> Drawn:
        """Pin a label next to a point, on the side with the most room, and inside the axes.

        It keeps clear of the data, and of any further places of the frame in `avoid`.
        It never overlaps the labels in `clear_of`, if a place further out can help that.
        """
        size, anchor = bounds(label), Box.around(self.to_frame(point))
        crowd = np.vstack([self.crowd(), np.reshape(avoid, (-1, 3))])
        place, _ = free_place(size, anchor, self.area, crowd, map(bounds, clear_of), gap)
        return self.pin(label.shift(place - size.center), point)

    @property
    def magnification(self) -> float:
        """How far the view has moved in."""
        return 1.0

    def crowd(self) -> np.ndarray:
        """Return the places of the frame that labels should not cover."""
        return outline.NOTHING


class Reframe(Tween):
    """Moves some axes to the box and the two ranges that `goal()` gives as it begins.

    Of several in one play, the last takes over, so their goals can build on each other.
    """

    order = -2

    def __init__(
        self, axes: Axes, goal: Callable[[], tuple[Box, Axis, Axis]], run_time: float = 1.2
    ) -> None:
        super().__init__(self._move, run_time=run_time, followers=[axes])
        self.axes, self.goal = axes, goal

    def begin(self) -> None:
        axes = self.axes
        axes.motion, self.start, self.end = self, (axes.box, axes.x, axes.y), self.goal()
        self.old, self.new = axes._marks, axes._marks_for(*self.end)
        axes._label(dict.fromkeys([*self.old, *self.new]))
        self.changing = Group(axes, *axes.contents)
        self.still = _extent(*self.start) == _extent(*self.end)
        self._seen: list[Mobject] | None = None
        axes._draw(self.old, self.new, 0)

    def _move(self, t: float) -> None:
        axes = self.axes
        if axes.motion is not self or t == 0 or (self.still and t < 1):
            return
        if t == 1:
            axes._take(*self.end)
            axes._marks, axes.motion = self.new, None
            axes._draw(self.old, self.new, 1)
            axes._label(self.new)
            axes._draw(self.new, self.new, 1)
        else:
            (box, x, y), (to_box, to_x, to_y) = self.start, self.end
            first, last = (inner_area(each, axes.bare, axes.room) for each in (box, to_box))
            axes._take(
                box.toward(to_box, t),
                x.toward(to_x, t, (first.width, last.width)),
                y.toward(to_y, t, (first.height, last.height)),
            )
            axes._draw(self.old, self.new, t)
        for mobject in axes.contents if t == 1 else self._on_screen():
            axes.contents[mobject]()

    def _on_screen(self) -> list[Mobject]:
        if self._seen is None:
            present = set(parts(*self.scene.mobjects)) if self.scene else None
            self._seen = [
                each
                for each in self.axes.contents
                if present is None or not present.isdisjoint(parts(each))
            ]
        return self._seen


def _extent(box: Box, x: Axis, y: Axis) -> tuple[Box, float, float, float, float]:
    return box, x.low, x.high, y.low, y.high

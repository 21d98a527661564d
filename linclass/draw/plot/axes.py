"""A pair of axes with ticks and names, on which everything drawn is clipped."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.shape import Shape, View, bounds
from linclass.draw.style import SMALL, TINY, Box, Layer
from linclass.draw.text.words import Lettering, Words, figure


@dataclass(frozen=True)
class Axis:
    """A range and its name. Ticks are chosen unless given, and show `shift + unit * value`."""

    low: float
    high: float
    name: str | Lettering = ""
    log: bool = False
    whole: bool = False
    percent: bool = False
    ticks: Sequence[float] | None = None
    shift: float = 0.0
    unit: float = 1.0

    def fraction(self, values: ArrayLike) -> np.ndarray:
        """Return how far along the axis the values lie, from 0 to 1."""
        warp = np.log if self.log else np.asarray
        return (warp(values) - warp(self.low)) / (warp(self.high) - warp(self.low))

    def marks(self, most: int) -> list[tuple[float, str]]:
        """Return at most about so many ticks, each as its value and its text."""
        if self.ticks is not None:
            shown = np.array(self.ticks, dtype=float)
        elif self.log:
            powers = np.arange(math.ceil(math.log10(self.low) - 1e-9), math.log10(self.high) + 1e-9)
            shown = 10.0 ** powers[:: max(1, math.ceil(len(powers) / most))]
        else:
            low, high = (self.shift + self.unit * end for end in (self.low, self.high))
            step = max(round_step((high - low) / most), 1 if self.whole else 0)
            shown = step * np.arange(math.ceil(low / step - 1e-9), high / step + 1e-9)
        values = (shown - self.shift) / self.unit
        return list(zip(values, self._texts(shown), strict=True))

    def _texts(self, shown: np.ndarray) -> list[str]:
        if self.percent:
            return [f"{100 * value:zg}%" for value in shown]
        if self.log or self.ticks is not None:
            return [figure(v, _decimals([v])).replace(".0e", "e") for v in shown]
        if 0 < np.abs(shown).max(initial=0) < 1e-3 or np.abs(shown).max(initial=0) >= 1e6:
            return [f"{v:z.10g}".replace("-", "−") for v in shown]
        return [figure(value, _decimals(shown)).replace(",", "") for value in shown]


def round_step(least: float) -> float:
    """Return the smallest 1, 2 or 5 times a power of ten that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * m for m in (1, 2, 5, 10) if power * m >= least * (1 - 1e-9))


def _decimals(values: ArrayLike) -> int:
    exact = np.asarray(values)
    return next((n for n in range(7) if np.allclose(exact.round(n), exact, 0, 1e-9)), 6)


def inner_area(box: Box, bare: bool = False) -> Box:
    """Return the part of a box that is left when ticks and axis names have their room."""
    return box if bare else box.inset(1.05, 0, 0.78, 0)


class Axes(View):
    """A frame with a grid, ticks and names, which fills a box. `area` is the part inside.

    With `bare`, there are no ticks or names and the frame takes the whole box.
    """

    def __init__(self, box: Box, x: Axis, y: Axis, *, bare: bool = False) -> None:
        self.box, self.x, self.y, self.area = box, x, y, inner_area(box, bare)
        self.limits = Box(x.low, x.high, y.low, y.high)
        across, up = self._across(), y.marks(max(2, round(self.area.height / 0.8)))
        self.grid = Shape(self._grid(across, up), "grid", stroke=1.2, opacity=0.8, layer=Layer.GRID)
        border = outline.polygon(self.area.corners)
        self.frame = Shape(border, "muted", stroke=1.5, opacity=0.55, layer=Layer.GRID)
        self.ticks, self.names = View(), View()
        if not bare:
            self._add_ticks(across, up)
            self._add_names()
        super().__init__(self.grid, self.frame, self.ticks, self.names)

    def _across(self) -> list[tuple[float, str]]:
        """Return as many ticks as there is room to label."""
        for most in range(max(2, round(self.area.width / 0.8)), 0, -1):
            marks = self.x.marks(most)
            gaps = np.diff(self.x.fraction([value for value, _ in marks])) * self.area.width
            if gaps.min(initial=9) > 0.2 + 0.125 * max((len(text) for _, text in marks), default=0):
                break
        return marks

    def _grid(self, across: list[tuple[float, str]], up: list[tuple[float, str]]) -> np.ndarray:
        lines = [[(x, self.y.low), (x, self.y.high)] for x, _ in across]
        lines += [[(self.x.low, y), (self.x.high, y)] for y, _ in up]
        return outline.joined(outline.polyline(self.to_frame(line)) for line in lines)

    def _add_ticks(self, across: list[tuple[float, str]], up: list[tuple[float, str]]) -> None:
        for value, text in across:
            x = self.to_frame((value, self.y.low))[0]
            tick = Words(text, TINY, "muted").at((x, self.area.bottom - 0.25))
            if bounds(tick).right < self.box.right + 0.3:
                self.ticks.add(tick)
        labels = [Words(text, TINY, "muted") for _, text in up]
        upright = all(bounds(label).width < 0.72 for label in labels)
        taken = self.area.bottom - 0.1
        for (value, _), tick in zip(up, labels, strict=True):
            y = self.to_frame((self.x.low, value))[1]
            if upright:
                tick.at((self.area.left - 0.1, y), align=1)
            else:
                tick.rotate(math.pi / 2).move_to((self.area.left - 0.25, y, 0))
            if bounds(tick).bottom > taken and bounds(tick).top < self.box.top + 0.15:
                taken = bounds(tick).top + 0.1
                self.ticks.add(tick)

    def _add_names(self) -> None:
        if name := _lettered(self.x.name, self.area.width):
            self.names.add(name.at((self.area.center[0], self.box.bottom + 0.14)))
        if name := _lettered(self.y.name, self.area.height):
            widest = min(bounds(self.ticks).left, self.area.left - 0.3)
            name.rotate(math.pi / 2)
            x = max(widest - 0.3, self.box.left + 0.02)
            self.names.add(name.move_to((x, self.area.center[1], 0)))

    def to_frame(self, points: ArrayLike) -> np.ndarray:
        """Return where points, in the axes' coordinates, lie in the frame."""
        given = np.asarray(points, dtype=float)
        placed = np.zeros((*given.shape[:-1], 3))
        placed[..., 0] = self.area.left + self.x.fraction(given[..., 0]) * self.area.width
        placed[..., 1] = self.area.bottom + self.y.fraction(given[..., 1]) * self.area.height
        return placed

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

    def curve(
        self, xs: ArrayLike, ys: ArrayLike, color: str, *, dashed: bool = False, stroke: float = 4
    ) -> Shape:
        """Return a line through points, as a new shape."""
        return Shape(self.path(np.column_stack([xs, ys]), dashed=dashed), color, stroke=stroke)


def _lettered(name: str | Lettering, room: float) -> Lettering | None:
    if isinstance(name, Lettering):
        return name.fit(room)
    return Words(name, SMALL, "muted", limit=room) if name else None

"""A data set on axes of equal scale, so that angles and distances are true."""

import re
from collections.abc import Iterable

import numpy as np
from manim import Animation, AnimationGroup, Mobject
from numpy.typing import ArrayLike

from linclass.draw.motion import Show
from linclass.draw.outline import in_space
from linclass.draw.plot.axes import Axes, Axis, inner_area
from linclass.draw.plot.points import Legend, Points
from linclass.draw.shape import bounds
from linclass.draw.style import PLOT, SMALL, Box
from linclass.draw.text.formula import Formula
from linclass.draw.text.words import Lettering
from linclass.learn.data import Dataset
from linclass.learn.ties import first_min

_UNIT = re.compile(r"(?<=\w\w)_(mm|cm|km|mg|g|kg|ml|lbs?|ms)$")


class DataAxes(Axes):
    """Axes that show a data set as `dots`."""

    data: Dataset
    dots: Points


class Plot(DataAxes):
    """Axes that hold the first two features of the data, and any further points in `include`.

    Its `dots` and `legend` are separate mobjects, so that they can come and go on their own.
    Standardized data keeps its original units on the ticks. `unit` is the length of 1 on screen.
    """

    def __init__(
        self, data: Dataset, box: Box = PLOT, *, include: ArrayLike = (), bare: bool = False
    ) -> None:
        area = inner_area(box, bare)
        span = Box.around(np.vstack([data.X[:, :2], np.reshape(include, (-1, 2))]))
        room = area.grown(-min(0.42, 0.09 * area.height))
        self.unit = 1 / (max(span.width / room.width, span.height / room.height) or 0.5)
        halves = np.array([area.width, area.height]) / 2 / self.unit
        x, y = (feature_axis(data, i, span.center[i], halves[i]) for i in (0, 1))
        super().__init__(box, x, y, bare=bare)
        self.data = data
        self.dots = Points(self, data.X[:, :2], None if data.regression else data.y)
        self.legend = Legend(data)

    def appear(self, run_time: float = 0.8) -> Animation:
        """The axes, points and legend fade in together."""
        return AnimationGroup(Show(self, self.dots, self.legend), run_time=run_time)

    def beside(
        self,
        label: Lettering,
        point: ArrayLike,
        *,
        gap: float = 0.3,
        avoid: ArrayLike = (),
        clear_of: Iterable[Mobject] = (),
    ) -> Lettering:
        """Put a label next to a point, on the side with the most room, and inside the plot.

        It keeps clear of the data, and of any further places of the frame in `avoid`.
        It never overlaps the labels in `clear_of`, if a place further out can help that.
        """
        size, anchor = bounds(label), self.to_frame(point)
        half = np.array([size.width, size.height, 0]) / 2
        turns = np.linspace(0, 2 * np.pi, 16, endpoint=False) + np.pi / 4
        ways = in_space(np.c_[np.cos(turns), np.sin(turns)])
        further = np.repeat([0, 0.45, 0.9], len(ways))
        ways = np.tile(ways, (3, 1))
        places = anchor + ways * (gap + further[:, None]) + np.clip(1.5 * ways, -1, 1) * half
        low, high = in_space(self.area.grown(-0.08).corners[[0, 2]])
        inside = np.clip(places, low + half, high - half)
        others = np.vstack([self.to_frame(self.dots.X), np.reshape(avoid, (-1, 3)), anchor])
        apart = np.maximum(np.abs(inside[:, None] - others) - half, 0)
        crowding = np.exp(-((np.linalg.norm(apart, axis=2) / 0.2) ** 2)).sum(axis=1)
        cost = np.minimum(crowding.round(2), 4) + 10 * further
        cost += 3 * np.linalg.norm(inside - places, axis=1)
        for other in map(bounds, clear_of):
            reach = half[:2] + np.array([other.width, other.height]) / 2 + 0.06
            cost += 100 * (np.abs(inside - other.center)[:, :2] < reach).all(axis=1)
        best = first_min(cost)
        return label.shift(inside[best] - size.center)


def feature_axis(data: Dataset, column: int, middle: float, half: float) -> Axis:
    """Return the axis of one feature, in its original units. A nameless feature has no ticks."""
    name = data.features[column]
    if not name:
        return Axis(middle - half, middle + half, ticks=())
    plain = name in (f"x{column + 1}", f"w{column + 1}")
    title = Formula("_".join(name), size=SMALL + 4, color="muted") if plain else readable(name)
    if data.scaling is None:
        return Axis(middle - half, middle + half, title)
    shift, unit = data.scaling.mean[column], data.scaling.scale[column]
    return Axis(middle - half, middle + half, title, shift=shift, unit=unit)


def readable(column: str) -> str:
    """Return a column's name as it is written on an axis or in a caption."""
    return _UNIT.sub(r" (\1)", column).replace("_", " ").strip() or column

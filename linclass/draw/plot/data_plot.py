"""A data set on axes of equal scale, so that angles and distances are true."""

import re
from typing import ClassVar

import numpy as np
from manim import Animation
from numpy.typing import ArrayLike

from linclass.draw.motion import Show, Tween
from linclass.draw.plot.axes import COMPACT, NAMED, Axes, Reframe, inner_area
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.legend import Legend
from linclass.draw.plot.markers import point_labels
from linclass.draw.plot.points import Points
from linclass.draw.style import PLOT, SMALL, STAGE, Box
from linclass.draw.text.formula import Formula
from linclass.learn.data import Dataset

_UNIT = re.compile(r"(?<=\w\w)_(mm|cm|km|mg|g|kg|ml|lbs?|ms)$")
STANDARDIZED = "the model sees standardized features"


class DataAxes(Axes):
    """Axes that show a data set as `dots`, with a `legend`. Both are separate mobjects.

    `home` is what the view holds unless it has moved in, in the axes' coordinates. A subclass
    says how the two ranges follow from such a window.
    """

    data: Dataset
    dots: Points
    legend: Legend
    home: Box

    def start(self, box: Box, home: Box, *, bare: bool = False, compact: bool = False) -> None:
        """Set up the axes, with the view at home."""
        self.home = self.window = home
        self._goal = box
        area = inner_area(box, bare, COMPACT if compact else NAMED)
        Axes.__init__(self, box, *self.ranges(area, home), bare=bare, compact=compact)

    def ranges(self, area: Box, window: Box) -> tuple[Axis, Axis]:
        """Return the axes that show a window in an area of the frame."""
        raise NotImplementedError

    def move(
        self, box: Box | None = None, window: Box | None = None, run_time: float = 1.2
    ) -> Tween:
        """Take another box of the frame, or show another window, with all that is attached."""

        def goal() -> tuple[Box, Axis, Axis]:
            self._goal, self.window = box or self._goal, window or self.window
            area = inner_area(self._goal, self.bare, self.room)
            return self._goal, *self.ranges(area, self.window)

        return Reframe(self, goal, run_time)

    def focus(self, where: ArrayLike, zoom: float = 3, run_time: float = 1.4) -> Tween:
        """Move in on some points, or on rows of the data, but enlarge at most `zoom` times."""
        given = np.asarray(where)
        rows = given.dtype.kind in "biu" and given.ndim < 2
        span = Box.around(np.reshape(self.dots.X[given] if rows else given, (-1, 2)))
        least, home = 0.6 * _sides(span), _sides(self.home) / 2
        halves = np.maximum(least, home / zoom)
        # The less the view moves in, the less it leaves the data to center on its subject.
        leeway = np.maximum(home - halves, 0) * (1 + halves / np.where(home, home, 1))
        middle = self.home.center[:2]
        center = np.clip(span.center[:2], middle - leeway, middle + leeway)
        center = np.clip(center, *(span.center[:2] + np.outer((-1, 1), halves - least)))
        window = Box.around(center + np.outer((-1, 1), halves))
        return self.move(window=window, run_time=run_time)

    def overview(self, run_time: float = 1.2) -> Tween:
        """Move back out, to the whole of the data."""
        return self.move(window=self.home, run_time=run_time)

    def appear(self, run_time: float = 0.8) -> Animation:
        """The axes, points and legend fade in together."""
        return Show(self, self.dots, self.legend, run_time=run_time)

    def crowd(self) -> np.ndarray:
        return self.to_frame(self.dots.X)


class Plot(DataAxes):
    """Axes that hold the first two features of the data, and any further points in `include`.

    Standardized data keeps its original units on the ticks, and the legend has a `note` of that.
    """

    points_type: ClassVar[type[Points]] = Points

    def __init__(
        self,
        data: Dataset,
        box: Box = PLOT,
        *,
        include: ArrayLike = (),
        bare: bool = False,
        note: str = STANDARDIZED,
    ) -> None:
        self.data = data
        home = Box.around(np.vstack([data.X[:, :2], np.reshape(include, (-1, 2))]))
        compact = all(_is_symbol(data, i) or not data.features[i] for i in (0, 1))
        self.start(box, home, bare=bare, compact=compact)
        usual = inner_area(PLOT if box == STAGE else box, bare, self.room)
        up = self.ranges(usual, home)[1]
        self._home_unit = usual.height / (up.high - up.low)
        self.dots = self.points_type(self, data.X[:, :2], point_labels(data))
        self.legend = Legend(data, note if data.scaling else "", self)

    @property
    def unit(self) -> float:
        """The length of 1 in the frame."""
        return self.area.height / (self.y.high - self.y.low)

    @property
    def magnification(self) -> float:
        return self.unit / self._home_unit

    def ranges(self, area: Box, window: Box) -> tuple[Axis, Axis]:
        room = area.grown(-min(0.42, 0.09 * area.height))
        unit = 1 / (max(window.width / room.width, window.height / room.height) or 0.5)
        halves = np.array([area.width, area.height]) / 2 / unit
        x, y = (feature_axis(self.data, i, window.center[i], halves[i]) for i in (0, 1))
        return x, y


def _sides(box: Box) -> np.ndarray:
    return np.array([box.width, box.height])


def _is_symbol(data: Dataset, column: int) -> bool:
    return data.features[column] in (f"x{column + 1}", f"w{column + 1}")


def feature_axis(data: Dataset, column: int, middle: float, half: float) -> Axis:
    """Return the axis of one feature, in its original units. A nameless feature has no ticks."""
    name = data.features[column]
    if not name:
        return Axis(middle - half, middle + half, ticks=())
    symbol = _is_symbol(data, column)
    title = Formula("_".join(name), size=SMALL + 4, color="muted") if symbol else readable(name)
    if data.scaling is None:
        return Axis(middle - half, middle + half, title)
    shift, unit = data.scaling.mean[column], data.scaling.scale[column]
    return Axis(middle - half, middle + half, title, shift=shift, unit=unit)


def readable(column: str) -> str:
    """Return a column's name as it is written on an axis or in a caption."""
    return _UNIT.sub(r" (\1)", column).replace("_", " ").strip() or column

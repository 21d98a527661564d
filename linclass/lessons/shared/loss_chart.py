"""A loss as a curve, with the points of a plot lying on it."""

from collections.abc import Callable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.motion import Tween, blend
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.crowd import Crowd
from linclass.draw.plot.points import MARKERS
from linclass.draw.shape import Shape, View, set_visibility
from linclass.draw.style import SMALL, Box, Layer
from linclass.draw.text.words import Words


class Copies(View):
    """Copies of some `rows` of a plot's points, on a chart."""

    def __init__(self, axes: Axes, dots: Crowd, rows: ArrayLike) -> None:
        self.plot, self.rows = axes, dots.among(rows)
        self.dots_of: Callable[[], Crowd] = lambda: dots
        self.shapes = {color: Shape(color=color, layer=Layer.POINT) for color in MARKERS}
        super().__init__(*self.shapes.values())

    def show(self, spots: np.ndarray, flown: float = 1) -> Self:
        """Put each point at its spot on the chart, or a fraction of the way there from the plot."""
        dots, ends = self.dots_of(), self.plot.to_frame(spots[self.rows])
        places = blend(dots.plot.to_frame(dots.X[self.rows]), ends, flown)
        seen = self.plot.area.holds(ends)
        for color, shape in self.shapes.items():
            chosen = places[dots.members[color][self.rows] & seen]
            shape.points = outline.stamped(MARKERS[color], chosen, 0.85 * dots.radius)
        return self

    def gather(self, spots: np.ndarray, run_time: float = 2) -> Tween:
        """The copies fly from the plot to the chart."""
        tween = Tween(lambda t: set_visibility(self.show(spots, t), 1), self, run_time=run_time)
        tween.entering = [self]
        return tween


class LossChart(View):
    """`axes`, the `free` and `sloping` parts of a loss, and `marks` for the points of a plot.

    The loss is 0 between the two ends of `free`, and rises with slope 1 outside them.
    """

    def __init__(
        self,
        box: Box,
        dots: Crowd,
        span: tuple[float, float],
        free: tuple[float, float],
        names: tuple[str, str],
    ) -> None:
        self.ends, (low, high) = free, span
        top = float(self.loss(span).max()) or high
        hinge = np.isinf(free[1]) and high - low < 10
        across = Axis(low, high, names[0], ticks=range(int(low), int(high) + 1) if hinge else None)
        self.axes = Axes(box.inset(0, 0.06, 0, 0), across, Axis(-0.1 * top, 1.05 * top, names[1]))
        left, right = np.clip(free, low, high)
        self.free = self.axes.curve([left, right], [0, 0], "margin", stroke=5)
        ramps = (self.axes.path(np.c_[xs, self.loss(xs)]) for xs in ([left, low], [right, high]))
        self.ramps = [Shape(ramp, "slack", stroke=5) for ramp in ramps]
        self.sloping = View(*self.ramps)
        self.marks = Copies(self.axes, dots, dots.sample)
        super().__init__(self.axes, self.free, self.sloping, self.marks)

    def key(self, *names: tuple[str, str], across: float = 0.7) -> View:
        """Return names of curves, each in its colour, in the clear space at the top."""
        x, y, _ = self.axes.area.at(across, 0.12)
        words = (Words(name, SMALL, color, limit=2.4) for name, color in names)
        return View(*(each.at((x, y - 0.5 * i)) for i, each in enumerate(words)))

    def loss(self, values: ArrayLike) -> np.ndarray:
        return np.abs(np.asarray(values) - np.clip(values, *self.ends))

    def spots(self, values: ArrayLike) -> np.ndarray:
        """Return where values lie on the curve."""
        return np.stack([values, self.loss(values)], axis=-1)

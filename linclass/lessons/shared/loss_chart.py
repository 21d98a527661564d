"""A loss as a curve, with the points of a plot lying on it."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw import Axes, Axis, Box, Layer, Points, Shape, Tween, View, blend, outline
from linclass.draw.plot.points import MARKERS
from linclass.draw.shape import set_visibility


def margin_range(margins: np.ndarray) -> tuple[float, float]:
    """Return a range of label × score in which the hinge is plain. Safe points may lie beyond."""
    low = min(float(margins.min()), -1)
    return low - 0.4, float(np.clip(margins.max(), 2, 6 - low)) + 0.4


class Copies(View):
    """Copies of some `rows` of a plot's points, on a chart."""

    def __init__(self, axes: Axes, dots: Points, rows: ArrayLike) -> None:
        self.plot, self.rows, self.marked = axes, dots.among(rows), lambda: dots
        self.shapes = {color: Shape(color=color, layer=Layer.POINT) for color in MARKERS}
        super().__init__(*self.shapes.values())

    def show(self, spots: np.ndarray, flown: float = 1) -> Self:
        """Put each point at its spot on the chart, or a fraction of the way there from the plot."""
        dots, ends = self.marked(), self.plot.to_frame(spots[self.rows])
        starts = dots.plot.to_frame(dots.X[self.rows])
        places = blend(np.clip(starts, *outline.in_space(dots.plot.area.corners[::2])), ends, flown)
        seen = self.plot.area.holds(ends)
        for color, shape in self.shapes.items():
            chosen = places[dots.members[color][self.rows] & seen]
            shape.points = outline.stamped(MARKERS[color], chosen, 0.85 * dots.base_radius)
        return self

    def gather(self, spots: np.ndarray, run_time: float = 2) -> Tween:
        """The copies fly from the plot to the chart."""

        def step(t: float) -> None:
            set_visibility(self.show(spots, t), 1)

        return Tween(step, self, run_time=run_time, entering=[self])


class LossChart(View):
    """`axes`, the `free` and `sloping` parts of a loss, and `marks` for the points of a plot.

    The loss is 0 between the two ends of `free`, and rises with slope 1 outside them.
    """

    def __init__(
        self,
        box: Box,
        dots: Points,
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
        ramps = ([left, low], [right, high])
        self.ramps = [self.axes.curve(xs, self.loss(xs), "slack", stroke=5) for xs in ramps]
        self.sloping = View(*self.ramps)
        self.marks = Copies(self.axes, dots, range(len(dots.X)))
        super().__init__(self.axes, self.free, self.sloping, self.marks)

    def loss(self, values: ArrayLike) -> np.ndarray:
        return np.abs(np.asarray(values) - np.clip(values, *self.ends))

    def spots(self, values: ArrayLike) -> np.ndarray:
        """Return where values lie on the curve."""
        return np.stack([values, self.loss(values)], axis=-1)

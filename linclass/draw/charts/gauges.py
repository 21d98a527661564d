"""A slider over charts of what follows from its parameter."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from linclass.draw import outline
from linclass.draw.charts.meters import digits
from linclass.draw.charts.slider import RAIL, Slider, railed
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.shape import Shape, View
from linclass.draw.style import SMALL, TINY, Box, Layer
from linclass.draw.text.words import Number, Words

Stops = Sequence[tuple[float, Any]]
"""Rising values of a parameter, each with its solution."""


@dataclass(frozen=True)
class Measure:
    """Something to chart: `read` takes it from a solution.

    `kind` is "number", "ratio" (on a log scale), "count" or "share".
    """

    name: str
    color: str
    read: Callable[[Any], float]
    kind: str = "number"

    def text(self, value: float) -> str:
        if self.kind == "share":
            return f"{value:.1%}"
        return f"{round(value):,}" if self.kind == "count" else digits(value)


class Trace(View):
    """A low chart of one measure, with its extremes marked and its present value above."""

    def __init__(self, box: Box, axis: Axis, stops: Stops, measure: Measure) -> None:
        self.measure, color = measure, measure.color
        values, heights = np.array([(value, measure.read(stop)) for value, stop in stops]).T
        self.rows, known = np.c_[values, np.minimum(heights, 1e30)], heights[np.isfinite(heights)]
        low, high = (known.min(), known.max()) if len(known) else (1.0, 1.0)
        extremes = {measure.text(value): value for value in (low, high) if len(known)}
        room = 0.17 * (high - low) if len(extremes) > 1 else abs(high) or 1.0
        up = Axis(low - room, high + room, ticks=list(extremes.values()))
        if measure.kind == "ratio":
            factor = (high / low) ** 0.17 if len(extremes) > 1 else 2
            up = Axis(low / factor, high * factor, log=True, ticks=up.ticks)
        self.chart = Axes(box.inset(0, 0, 0, 0.46), axis, up, bare=True)
        ticks = [
            Words(text, TINY, "muted").at((box.left - 0.13, self._at(axis.low, value)[1]), align=1)
            for text, value in extremes.items()
        ]
        self.title = Words(measure.name, SMALL, color, limit=box.width - 1.4)
        self.title.at((box.left, box.top - 0.22), align=0)
        self.number = Number(0, form="{}", size=SMALL + 2, color=color)
        self.corner = (box.right, box.top - 0.22)
        self.line, self.head = Shape(color=color, stroke=4), Shape(color=color, layer=Layer.MARK)
        super().__init__(self.chart, *ticks, self.title, self.number, self.line, self.head)

    def _at(self, value: float, height: float) -> np.ndarray:
        return self.chart.to_frame((value, min(height, 1e30)))

    def show(self, value: float, height: float, reached: float) -> Self:
        rows = self.rows[self.rows[:, 0] <= reached]
        if value >= reached:
            rows = np.vstack([rows, [value, min(height, 1e30)]])
        self.line.points = self.chart.path(rows)
        place = self._at(value, height)
        seen = self.chart.area.grown(1e-6).holds(place)
        self.head.points = (
            outline.stamped(outline.CIRCLE, place, 0.075) if seen else outline.NOTHING
        )
        self.number.show(self.measure.text(height)).at(self.corner, align=1)
        return self


class Gauges(View):
    """A `slider` that runs over some stops, above `traces` that share its scale.

    It follows a signal of stops: `gauges.following(C.map(sweep.at))`, for a `Parameter` C.
    """

    def __init__(self, box: Box, symbol: str, stops: Stops, *measures: Measure) -> None:
        self.reached = -np.inf
        axis = Axis(stops[0][0], stops[-1][0], log=stops[0][0] > 0)
        top, rest = railed(box).rows(RAIL, box.height - RAIL)
        rows = rest.inset(0, 0, 0, 0.08).rows(*[1] * len(measures), gap=0.08)
        self.slider = Slider(top, axis, symbol)
        self.traces = [
            Trace(row, axis, stops, each) for row, each in zip(rows, measures, strict=True)
        ]
        super().__init__(self.slider, *self.traces)
        self.show(*stops[0])

    def show(self, value: float | tuple[float, Any], solution: Any = None) -> Self:
        """Stand at a stop, or at a value with its solution, and draw the curves that far."""
        self.value, solution = value if isinstance(value, tuple) else (value, solution)
        self.slider.show(self.value)
        for trace in self.traces:
            trace.show(self.value, trace.measure.read(solution), max(self.value, self.reached))
        return self

    def keep_curves(self) -> None:
        """Let the curves stay as far as they are now drawn, when the slider goes back."""
        self.reached = max(self.reached, self.value)

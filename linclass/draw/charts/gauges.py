"""Figures of any size, a slider for a parameter, and the charts of what follows from it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from linclass.draw import outline
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.shape import Shape, View
from linclass.draw.style import BODY, SMALL, TINY, Box, Layer
from linclass.draw.text.formula import Readout
from linclass.draw.text.symbols import SYMBOLS
from linclass.draw.text.typeset import quoted
from linclass.draw.text.words import Number, Words, figure
from linclass.learn.rounding import rounded

Stops = Sequence[tuple[float, Any]]
"""Rising values of a parameter, each with its solution."""

RAIL = 1.17
"""The height of a slider, with its value and its ticks."""
_NOTCH = np.array([0, 0.07])


def _decimals(value: float) -> int:
    size = abs(rounded(value))
    return int(np.clip(2 - math.floor(math.log10(size)), 0, 5)) if 0 < size < math.inf else 0


def digits(value: float) -> str:
    """Write a number with three significant digits."""
    return figure(rounded(value), _decimals(value))


def brief(value: float) -> str:
    """Write a number with at most three significant digits, and no zeros to spare."""
    text = digits(value)
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text


class Meter(Readout):
    """A name, or a `symbol` of a formula, with a number to three significant digits."""

    write = staticmethod(digits)

    def __init__(
        self, name: str, value: float, color: str, *, symbol: bool = False, size: float = BODY
    ) -> None:
        source = name if symbol else f"@{color}[{quoted(name)}]@"
        super().__init__(f"{source} =", 0, form="{}", color=color, size=size)
        self.read(value)

    def read(self, value: float) -> Self:
        return self.show(f"{value:,}" if isinstance(value, int) else self.write(value))


class SettingMeter(Meter):
    """A setting such as C, in the colour of its symbol, and with no zeros to spare."""

    write = staticmethod(brief)

    def __init__(self, symbol: str, value: float) -> None:
        super().__init__(symbol, value, SYMBOLS[symbol], symbol=True)


def abreast(box: Box, *meters: Meter) -> View:
    """Set figures side by side on one baseline, each with room to grow."""
    for meter, column in zip(meters, box.columns(*[1] * len(meters)), strict=True):
        meter.at(column.at(0.06 if len(meters) > 1 else 0.3, 0.5), align=0)
    return View(*meters)


def railed(box: Box) -> Box:
    """Return the part of a box that a slider spans, and the charts that share its scale."""
    return box.inset(0.9, 0.25, 0, 0)


class Slider(View):
    """A rail with ticks and a knob, under the value that it stands at."""

    def __init__(self, box: Box, axis: Axis, symbol: str) -> None:
        self.box, self.axis, self.level = box, axis, box.bottom + 0.47
        self.value = SettingMeter(symbol, 0.111)
        self.value.at((box.left, box.top - 0.2), align=0)
        marks = axis.marks(5 if axis.log else 4)
        places = np.array([self._place(value) for value, _ in marks])
        notches = outline.segments(places - _NOTCH, places + _NOTCH)
        rail = outline.segments(self._place(axis.low), self._place(axis.high))
        self.rail = Shape(outline.joined([rail, notches]), "muted", stroke=2.5)
        ticks = [
            Words(brief(value), TINY, "muted").at((x, box.bottom + 0.15))
            for (value, _), (x, _) in zip(marks, places, strict=True)
        ]
        self.knob = Shape(color=SYMBOLS[symbol], layer=Layer.MARK)
        super().__init__(self.value, self.rail, *ticks, self.knob)

    def _place(self, value: float) -> np.ndarray:
        return np.array([self.box.left + self.axis.fraction(value) * self.box.width, self.level])

    def beside(self, other: Readout) -> None:
        """Put another figure, as wide as it will get, level with the slider's own."""
        other.fit(self.box.width - 1.75).at((self.box.right, self.box.top - 0.2), align=1)

    def show(self, value: float) -> Self:
        self.value.read(value)
        self.knob.points = outline.stamped(outline.CIRCLE, self._place(value), 0.11)
        return self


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
    """A `slider` that runs over some stops, above `traces` that share its scale."""

    def __init__(self, box: Box, symbol: str, stops: Stops, *measures: Measure) -> None:
        axis = Axis(stops[0][0], stops[-1][0], log=stops[0][0] > 0)
        top, rest = railed(box).rows(RAIL, box.height - RAIL)
        rows = rest.inset(0, 0, 0, 0.08).rows(*[1] * len(measures), gap=0.08)
        self.slider = Slider(top, axis, symbol)
        self.traces = [
            Trace(row, axis, stops, each) for row, each in zip(rows, measures, strict=True)
        ]
        super().__init__(self.slider, *self.traces)
        self.show(*stops[0])

    def show(self, value: float, solution: Any, reached: float = 0) -> Self:
        """Stand at a value. The curves are drawn that far, or as far as was `reached` before."""
        self.slider.show(value)
        for trace in self.traces:
            trace.show(value, trace.measure.read(solution), max(value, reached))
        return self

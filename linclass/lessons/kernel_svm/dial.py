"""A kernel SVM and the chart of its errors, as one parameter is turned."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Self

import numpy as np

from linclass.draw import outline
from linclass.draw.charts.gauges import RAIL, Slider, railed
from linclass.draw.charts.series import Series
from linclass.draw.motion import Tween
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.data_plot import Plot
from linclass.draw.shape import Shape, View
from linclass.draw.style import PANEL, SMALL, TINY, Layer
from linclass.draw.text.formula import Readout
from linclass.draw.text.typeset import quoted
from linclass.draw.text.words import Words, stack
from linclass.learn.expansion import central, half_width
from linclass.learn.validation import Candidate, ValidationCurve
from linclass.lessons.shared.machine import Machine

_COLORS = {"training": "muted", "validation": "mistake"}
_TURNS = np.exp(1j * np.linspace(0, 2 * np.pi, 97))


class Dial(View):
    """A `machine` that follows a tuning, with a `slider`, `figures` and a `chart` of errors.

    `words` names "training", "validation" and "support". `circle` shows where a bump is halved,
    and the `tags` name the `curves` at their right ends.
    """

    def __init__(
        self, plot: Plot, tuning: ValidationCurve, symbol: str, words: Mapping[str, str]
    ) -> None:
        self.plot, self.tuning = plot, tuning
        self.machine = Machine(plot, tuning.stops[-1].svm)
        self.kinds = ["training", "validation"] if tuning.validation else ["training"]
        errors = {kind: np.array([getattr(s, kind) for s in tuning.stops]) for kind in self.kinds}
        top = max(0.1, *(each.max() for each in errors.values()))
        head, rest, foot = PANEL.rows(RAIL, 3.6, 1, gap=0.1)
        ticks = np.arange(0, 1.2 * top, 0.2 if top > 0.45 else 0.1 if top > 0.17 else 0.05)
        across = Axis(tuning.values[0], tuning.values[-1], log=True)
        self.slider = Slider(railed(head), across, symbol)
        self.chart = Axes(
            railed(rest).inset(-1.05, 0, -0.78, 0),
            replace(across, ticks=[]),
            Axis(-0.19 * top, 1.22 * top, percent=True, ticks=list(ticks)),
        )
        self.value = self.slider.value
        self.count = _figure(words["support"], len(plot.dots.X), "{:,}", "multiplier")
        self.errors = [_figure(words[kind], 0.5, "{:.1%}", _COLORS[kind]) for kind in self.kinds]
        self.slider.beside(self.count)
        below = stack(railed(foot), *self.errors, align=0, gap=0.16, down=1)
        self.figures = View(self.slider, self.count, below)
        self.series = [Series(self.chart, tuning.values, errors[k], _COLORS[k]) for k in self.kinds]
        self.curves = View(*self.series)
        self.tags = self._tags(errors, words)
        self.cursor = Shape(color="parameter", stroke=2, opacity=0.7, layer=Layer.BAND)
        self.heads = View(*(Shape(color=_COLORS[k], layer=Layer.MARK) for k in self.kinds))
        self.marks = View(self.cursor, self.heads)
        self.circle = Shape(stroke=3, layer=Layer.MARK)
        self.centre = plot.dots.X[central(plot.dots.X, True)]
        super().__init__(self.machine, self.figures, self.curves, self.marks, self.circle)
        self.setting = self.reached = float(tuning.values[0])
        self.now: Candidate | None = None
        self.show(self.setting)

    def _tags(self, errors: dict[str, np.ndarray], words: Mapping[str, str]) -> View:
        """Name the curve that ends higher above it, and the other below."""
        chart, tags = self.chart, View()
        for rank, kind in enumerate(sorted(errors, key=lambda kind: errors[kind][-1])):
            tail = errors[kind][-len(errors[kind]) // 2 :]
            height = chart.to_frame((chart.x.high, tail.max() if rank else tail.min()))[1]
            tag = Words(words[kind], TINY, _COLORS[kind], limit=2.1)
            tags.add(tag.at((chart.area.right - 0.22, height + (0.23 if rank else -0.23)), align=1))
        return tags

    def show(self, value: float, reached: float = 0) -> Self:
        """Show the solution at a value, and the curves as far as `reached`."""
        self.setting, self.reached = value, max(reached, self.tuning.values[0])
        now = self.tuning.at(value)
        for curve in self.series:
            curve.show(self.reached)
            curve.head.points = outline.NOTHING
        if now is self.now:
            return self
        self.now, chart = now, self.chart
        self.machine.show(now.svm)
        self.slider.show(now.value)
        self.count.show(len(now.svm.support))
        self.cursor.points = chart.path([(now.value, chart.y.low), (now.value, chart.y.high)])
        for kind, figure, head in zip(self.kinds, self.errors, self.heads, strict=True):
            figure.show(error := getattr(now, kind))
            head.points = outline.stamped(outline.CIRCLE, chart.to_frame((now.value, error)), 0.07)
        if now.svm.kernel.radial:
            rim = half_width(now.svm.kernel) * np.c_[_TURNS.real, _TURNS.imag]
            self.circle.points = self.plot.path(self.centre + rim)
        return self

    def radius(self) -> Shape:
        """Return a line from the point at the middle of the `circle` to its rim."""
        rim = np.add(self.centre, (half_width(self.tuning.at(self.setting).svm.kernel), 0))
        return Shape(self.plot.path([self.centre, rim]), stroke=3, layer=Layer.MARK)

    def turn(self, to: float, run_time: float = 4, *, chart: bool = True) -> Tween:
        """Move to another value. Unless `chart` is off, the curves grow to keep up."""
        start, reached = self.setting, self.reached

        def step(t: float) -> None:
            value = float(start * (to / start) ** t)
            self.show(value, max(reached, value * chart))

        return Tween(step, self, run_time=run_time)


def _figure(name: str, value: float, form: str, color: str) -> Readout:
    source = f"@{color}[{quoted(name + ':')}]@"
    return Readout(source, value, form=form, color=color, size=SMALL + 2)

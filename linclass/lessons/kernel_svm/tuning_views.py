"""The pictures of a kernel SVM as γ or C is varied: its errors, and the width of its bumps."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Self

import numpy as np

from linclass.draw import (
    PANEL,
    SMALL,
    TINY,
    Axes,
    Axis,
    Box,
    Fade,
    Formula,
    Hide,
    Layer,
    Parameter,
    Plot,
    Points,
    Pulse,
    Readout,
    Series,
    Shape,
    Show,
    Tween,
    View,
    Words,
    outline,
    quoted,
    stack,
)
from linclass.draw.charts.gauges import RAIL, Slider, railed
from linclass.draw.plot.remarks import card_clear_of
from linclass.learn import Dataset
from linclass.learn.expansion import half_width, span
from linclass.learn.validation import Candidate, ValidationCurve
from linclass.lecture import END, Lecture
from linclass.lessons.kernel_svm.facts import Facts, central
from linclass.lessons.shared.kernel_views import rounded
from linclass.lessons.shared.machine import SVMField

_COLORS = {"training": "muted", "validation": "mistake"}
_TURNS = np.exp(1j * np.linspace(0, 2 * np.pi, 97))


class ValidationChart(View):
    """The errors along a validation curve: `lines` with their `tags`, and `figures` for now.

    `words` names "training" and "validation".
    """

    def __init__(
        self, box: Box, axis: Axis, curve: ValidationCurve, words: Mapping[str, str]
    ) -> None:
        kinds = list(_COLORS) if curve.validation else ["training"]
        errors = {kind: np.array([getattr(stop, kind) for stop in curve.stops]) for kind in kinds}
        top = max(0.1, *(each.max() for each in errors.values()))
        ticks = np.arange(0, 1.2 * top, 0.2 if top > 0.45 else 0.1 if top > 0.17 else 0.05)
        up = Axis(-0.19 * top, 1.22 * top, percent=True, ticks=list(ticks))
        middle, foot = railed(box).rows(box.height - 1.1, 1, gap=0.1)
        self.axes = Axes(middle.inset(-1.05, 0, -0.78, 0), replace(axis, ticks=[]), up)
        self.figures = {kind: _figure(words[kind], 0.5, "{:.1%}", _COLORS[kind]) for kind in kinds}
        self.lines = [Series(self.axes, curve.values, errors[k], _COLORS[k]) for k in kinds]
        self.heads = {kind: Shape(color=_COLORS[kind], layer=Layer.MARK) for kind in kinds}
        self.cursor = Shape(color="parameter", stroke=2, opacity=0.7, layer=Layer.BAND)
        self.tags = self._tags(errors, words)
        figures = stack(foot, *self.figures.values(), align=0, gap=0.16, down=1)
        lines = (each.line for each in self.lines)
        super().__init__(self.axes, figures, *lines, self.cursor, *self.heads.values())

    def _tags(self, errors: dict[str, np.ndarray], words: Mapping[str, str]) -> View:
        """Name the line that ends higher above it, and the other below."""
        axes, tags = self.axes, View()
        for rank, kind in enumerate(sorted(errors, key=lambda kind: errors[kind][-1])):
            tail = errors[kind][-len(errors[kind]) // 2 :]
            height = axes.to_frame((axes.x.high, tail.max() if rank else tail.min()))[1]
            tag = Words(words[kind], TINY, _COLORS[kind], limit=2.1)
            tags.add(tag.at((axes.area.right - 0.22, height + (0.23 if rank else -0.23)), align=1))
        return tags

    def show(self, now: Candidate) -> Self:
        axes = self.axes
        self.cursor.points = axes.path([(now.value, axes.y.low), (now.value, axes.y.high)])
        for kind, figure in self.figures.items():
            figure.show(error := getattr(now, kind))
            place = axes.to_frame((now.value, error))
            self.heads[kind].points = outline.stamped(outline.CIRCLE, place, 0.07)
        return self


class Tuning:
    """All that follows one `setting` along a validation `curve`, of which `now` is the solution.

    The `fit` is on the plot. The panel has the `slider`, and the `chart` in the `box` below it.
    `words` names "support", and the chart's errors.
    """

    def __init__(
        self, dots: Points, curve: ValidationCurve, symbol: str, words: Mapping[str, str]
    ) -> None:
        self.dots, self.curve, first = dots, curve, curve.stops[0]
        self.setting, self.reached = (Parameter(first.value, log=True) for _ in range(2))
        self.now = now = self.setting.map(curve.at)
        self.fit = SVMField(dots, first.svm).following(now, lambda each: each.svm)
        head, self.box = PANEL.rows(RAIL, PANEL.height - RAIL - 0.1, gap=0.1)
        axis = Axis(first.value, curve.values[-1], log=True)
        rail = Slider(railed(head), axis, symbol).following(now, lambda each: each.value)
        rail.beside(count := _figure(words["support"], len(dots.X), "{:,}", "multiplier"))
        self.slider = View(rail, count.following(now, lambda each: len(each.svm.support)))
        self.chart = ValidationChart(self.box, axis, curve, words).following(now)
        for line in self.chart.lines:
            line.following(self.reached)

    def fixed_gamma(self) -> View:
        """Return the γ that a sweep of C keeps, if its kernel has one, for the panel's corner."""
        kernel = self.curve.stops[0].svm.kernel
        if kernel.name == "linear":
            return View()
        gamma = Formula(f"gamma = {rounded(kernel.gamma)}", size=SMALL + 2).fit(1.5)
        return stack(self.box.inset(0, 0.1, 0, 0), gamma, align=1, down=1)

    def explore(self, value: float, run_time: float = 4) -> list[Tween]:
        """Go on to a higher value, and draw the chart's lines that far."""
        return [each.to(value, run_time) for each in (self.setting, self.reached)]


class BumpWidth(View):
    """How wide a radial kernel is: a `circle` where it is halved, and its `profile` in a box."""

    def __init__(self, plot: Plot, box: Box, name: str) -> None:
        X = plot.dots.X
        self.plot, self.middle = plot, X[central(X, True)]
        self.distances = span(X) * np.linspace(0, 1, 121) ** 2
        height = Axis(0, 1.1, Formula("K(x, x_i)", size=SMALL, color="muted"), ticks=[0, 0.5, 1])
        self.axes = Axes(box.inset(0, 0.25, 0, 0.2), Axis(0, span(X), name, ticks=[0]), height)
        self.circle, self.radius, self.half = (Shape(stroke=3, layer=Layer.MARK) for _ in range(3))
        self.curve = Shape(color="parameter", stroke=4)
        self.profile = View(self.axes, self.curve)
        super().__init__(self.circle, self.radius, self.half, self.profile)
        plot.attach(View(self.circle, self.radius), lambda: self.show(self.now))

    def show(self, now: Candidate) -> Self:
        self.now, kernel = now, now.svm.kernel
        width = half_width(kernel)
        rim = self.middle + width * np.c_[_TURNS.real, _TURNS.imag]
        self.circle.points = self.plot.path(rim)
        self.radius.points = self.plot.path([self.middle, rim[0]])
        heights = kernel([0.0], self.distances[:, None])
        self.curve.points = self.axes.path(np.c_[self.distances, heights])
        self.half.points = self.axes.path([(0, 0.5), (width, 0.5), (width, 0)])
        return self


def open_tuning(lecture: Lecture, facts: Facts, curve: ValidationCurve, symbol: str) -> Tuning:
    """Put a tuning on screen. If it was solved on a sample, that sample's marks are held back."""
    plot, swept = lecture.plot, facts.split.swept
    sampled = swept.n < facts.split.train.n
    words = {
        "training": lecture.label("training", "training error"),
        "validation": lecture.label("test", "validation error"),
        "support": lecture.label("support", "support vectors"),
    }
    tuning = Tuning(Points(plot, swept.X, swept.y) if sampled else plot.dots, curve, symbol, words)
    lecture.add(tuning.fit.field if sampled else tuning.fit, tuning.slider)
    return tuning


def show_misses(lecture: Lecture, tuning: Tuning) -> None:
    """Point out the last training error and, at the cue [test], the validation mistakes."""
    curve, chart, fit = tuning.curve, tuning.chart, tuning.fit
    lecture.play(Show(chart.tags), Pulse(chart.figures["training"], size=1.1))
    if curve.validation:
        name = lecture.label("missed", "validation points that it gets wrong")
        missed = _missed_points(tuning.dots, curve.stops[-1], curve.validation, name)
        behind = tuning.dots, fit.field.edges, fit.rings, fit.wrong
        lecture.play(Fade(*behind, to=0.25), Show(missed), at="test")
        lecture.play(Pulse(chart.figures["validation"], size=1.1))
        lecture.play(Hide(missed), Fade(*behind, to=1), at=END)


def _missed_points(dots: Points, stop: Candidate, validation: Dataset, name: str) -> View:
    """Return the validation points that a fit gets wrong, in the color of mistakes, and a tag."""
    plot, X, y = dots.plot, validation.X[stop.missed], validation.y[stop.missed]
    places = plot.to_frame(np.vstack([X, dots.X]))
    missed = View(card_clear_of(places, plot.area, name, "mistake"))
    if len(y):
        missed.add(marks := Points(plot, X, y, min(0.05, dots.radius), opacity=1, counted=False))
        for shape in marks.shapes.values():
            shape.paint("mistake")
    return missed


def _figure(name: str, value: float, form: str, color: str) -> Readout:
    source = f"@{color}[{quoted(name + ':')}]@"
    return Readout(source, value, form=form, color=color, size=SMALL + 2)

"""The chart of errors, with a section for each experiment."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np
from manim import Animation, AnimationGroup
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.charts.series import Series
from linclass.draw.motion import Slide, Tween, blend
from linclass.draw.plot.axes import Axes, inner_area
from linclass.draw.plot.axis import Axis, round_step
from linclass.draw.plot.linear import Span
from linclass.draw.shape import Shape, View, bounds, set_presence, set_visibility
from linclass.draw.signals import Parameter
from linclass.draw.style import SMALL, STAGE, TINY, Box, Layer
from linclass.draw.text.formula import Formula
from linclass.draw.text.typeset import quoted
from linclass.draw.text.words import Lettering, Number, Words, row, stack
from linclass.learn.claims import Estimate
from linclass.lessons.experiments.facts import REPEATS, Results

_BOX = Box(0.7, STAGE.right, STAGE.bottom, STAGE.top - 0.6)
_WHOLE = replace(_BOX, left=STAGE.left)
_AREA = inner_area(_BOX)
_NARROW, _GAP, _DOT = 2.8, 0.06, 0.075
_THICK = 9
_WIDE = (3.3, 4.0)
"""Between these widths, a section's short name gives way to its ticks and notes."""


def model_color(model: str) -> str:
    return {"perceptron": "weight", "hard-svm": "margin", "svm": "slack"}.get(model, model)


def scale(highest: float, floor: float = 0) -> Axis:
    """Return an axis of error rates from just under a floor, with room over the highest."""
    span = max(highest - floor, 0.02)
    top = floor + 1.18 * span
    low = max(floor - 0.3 * span, -0.04 * top)
    ticks = np.arange(0, top, round_step((top - low) / 7))
    return Axis(low, top, percent=True, ticks=list(ticks[ticks >= low]))


def _head(box: Box) -> Box:
    """Return the place over a chart."""
    return replace(inner_area(box), bottom=box.top + 0.05, top=STAGE.top)


class Section(View):
    """One experiment's steps, at 0, 1, 2… across its `axes`, over the Bayes risk as a `floor`.

    While it is wide, its `footer` has the ticks and the `name`. Otherwise that has the `short` one.
    """

    has_training = True
    floor_from = -0.44
    """Where a level floor begins."""

    def __init__(
        self, y: Axis, floor: Sequence[float], ticks: Sequence[str], name: str, short: str
    ) -> None:
        self.last = len(floor) - 1
        self.axes = axes = Axes(_AREA, Axis(-0.44, self.last + 0.44, ticks=()), y, bare=True)
        set_presence(axes.frame, 0)
        edge = axes.shape(lambda: outline.polyline(axes.area.corners[[0, 3]]), "grid", stroke=2)
        xs, ys = np.arange(len(floor), dtype=float), np.array(floor)
        if not np.ptp(ys):
            xs, ys = np.array([self.floor_from, axes.x.high]), ys[:2]
        under = np.c_[np.r_[xs[0], xs, xs[-1]], np.r_[0, ys, 0]]
        self.dashes = axes.curve(xs, ys, "bayes", dashed=True)
        self.floor = View(axes.patch(under, "bayes", 0.1), self.dashes)
        room = max(1.33, 0.85 * _AREA.width / len(floor))
        self.footer = View(
            *(
                self.note(Words(tick, TINY, "muted", limit=room), (x, y.low), -0.22)
                for x, tick in enumerate(ticks)
                if tick
            )
        )
        middle = (self.last / 2, y.low)
        if name:
            self.footer.add(self.note(Words(name, SMALL, "muted", limit=4.8), middle, -0.62))
        if short:
            brief = Words(short, SMALL, "ink", limit=_NARROW)
            self.footer.add(self.note(brief, middle, -0.32, wide=False))
        super().__init__(axes, edge, self.floor, self.footer)

    def note(self, words: Lettering, point: ArrayLike, up: float, *, wide: bool = True) -> View:
        """Keep words so far above a point. They are seen only while the section is wide, or not."""

        def redraw() -> None:
            words.at(self.axes.to_frame(point) + np.array([0, up, 0]))
            share = float(np.interp(self.axes.area.width, _WIDE, (-1, 1)))
            set_presence(words, max(share if wide else -share, 0))

        redraw()
        return self.axes.attach(words, redraw)

    def dots(self, points: ArrayLike, color: str, *, ring: bool = False) -> Shape:
        """Return dots for test errors, or rings for training errors."""
        return self.axes.shape(
            lambda: outline.stamped(outline.CIRCLE, self.axes.to_frame(points), _DOT),
            color,
            stroke=3 * ring,
            layer=Layer.POINT,
        )

    def excess(self, left: float, right: float, floor: float, risk: float) -> Shape:
        """Return the red patch between the Bayes risk and a risk that is above it."""
        return self.axes.patch(Box(left, right, floor, max(risk, floor)).corners, "mistake", 0.45)


class Curve(View):
    """A learner's risk at each step of a section, with its `excess` over the Bayes risk in red.

    It is drawn as far as its `step`. `ends` is where the last training and test errors lie.
    """

    def __init__(self, section: Section, results: Results, *, training: bool = False) -> None:
        self.plot, xs = section.axes, np.arange(len(results.rows))
        self.floor = [row.bayes_risk for row in results.rows]
        self.tint = model_color(results.rows[0].model)
        kinds = [(results.risks, self.tint), (results.training, "muted")][: 1 + training]
        self.series = []
        for values, color in kinds:
            means, errors = np.array([(each.mean, each.error) for each in values]).T
            self.series.append(Series(self.plot, xs, means, color, error=errors, dots=True))
        for each in self.series[1:]:
            each.head.stroke_width = 3
            each.head.paint("muted")
        self.ends = [(xs[-1], each[-1].mean) for each in (results.training, results.risks)]
        self.excess = Shape(color="mistake", opacity=0.4, layer=Layer.SHADE)
        super().__init__(self.excess, *self.series)
        self.plot.attach(self.excess, lambda: self.show(self.step))
        self.show(xs[-1])

    def show(self, step: float) -> Self:
        self.step, (xs, risks, *_) = step, self.series[0].rows.T
        for each in self.series:
            each.show(step)
        reached = np.r_[xs[xs < step], step]
        low, high = (np.interp(reached, xs, ys) for ys in (self.floor, risks))
        edge = np.vstack([np.c_[reached, np.maximum(low, high)], np.c_[reached, low][::-1]])
        self.excess.points = self.plot.region(edge)
        return self

    def chord(self) -> Span:
        """Return a line from the first risk to the last: the two that a trend compares."""
        return Span(self.plot, *self.series[0].rows[[0, -1], :2])

    def gap(self) -> Span:
        """Return a measure from the last training error to the last test error."""
        return Span(self.plot, *np.add(self.ends, (0.2, 0)))


class SweepSection(Section):
    """A section with `curves` over a setting. Over the dimension, they show training error too."""

    def __init__(self, y: Axis, setting: str, names: tuple[str, str], *results: Results) -> None:
        rows = results[0].rows
        ticks = [f"{getattr(row, setting):g}" for row in rows]
        super().__init__(y, [row.bayes_risk for row in rows], ticks, *names)
        self.has_training = setting == "d"
        self.curves = [Curve(self, each, training=self.has_training) for each in results]
        self.add(*self.curves)

    def name_training(self, name: str) -> View:
        """Return a name for the end of the curve of training errors."""
        (x, height), floor = self.curves[0].ends[0], self.curves[0].floor[0]
        if self.axes.y.fraction(floor) - self.axes.y.fraction(height) < 0.14:
            height = max(height, floor)
        return self.note(Words(name, SMALL, "muted", limit=2.2, halo=True), (x - 0.9, height), 0.4)

    def name_end(self, name: str) -> View:
        """Return words for the end of the last curve, to be seen while the section is narrow."""
        x, height = self.curves[-1].ends[1]
        words = Words(name, SMALL, self.curves[-1].tint, limit=1.9, halo=True)
        up = 0.35 if self.has_training else -0.45
        return self.note(words, (0.72 * x, max(height, 0.12 * self.axes.y.high)), up, wide=False)

    def name_curves(self, upper: str, lower: str) -> None:
        """Name two curves: the first from above, the second from under the floor if it has room."""
        y, middle, floor = self.axes.y, self.last / 2, self.curves[0].floor[0]
        highest = max(each.series[0].rows[:, -1].max() for each in self.curves)
        if y.fraction(floor) > 0.14:
            places = [((middle, highest), 0.25), ((middle, floor), -0.27)]
        else:
            places = [((middle, min(highest, 0.78 * y.high)), up) for up in (0.7, 0.3)]
        for curve, name, place in zip(self.curves, (upper, lower), places, strict=True):
            curve.add(self.note(Words(name, SMALL, curve.tint, limit=2.5, halo=True), *place))


class Column(View):
    """One error as a bar, with its figure. The `excess` over the Bayes risk is separate."""

    def __init__(
        self, section: Section, x: int, value: Estimate, color: str, floor: float | None
    ) -> None:
        axes, top = section.axes, value.mean
        self.top = (x, top)
        self.bar = axes.patch(Box(x - 0.22, x + 0.22, 0, top).corners, color, 0.22)
        self.excess = section.excess(x - 0.22, x + 0.22, top if floor is None else floor, top)
        self.figure = Number(top, form="{:.1%}", size=SMALL, color=color)
        self.marks = View(
            axes.curve([x, x], [top - value.error, top + value.error], color),
            section.dots(self.top, color, ring=floor is None),
            section.note(self.figure, (x, top + value.error), 0.3),
        )
        super().__init__(self.bar, self.marks)

    def grow(self, run_time: float = 1.2) -> Tween:
        whole = self.bar.points
        foot = whole[:, 1].min(initial=_AREA.top)

        def step(t: float) -> None:
            self.bar.points = whole + np.outer((t - 1) * (whole[:, 1] - foot), (0, 1, 0))
            set_visibility(self.bar, 1)
            set_visibility(self.marks, max(4 * t - 3, 0))

        return Tween(step, self, run_time=run_time, entering=[self])


class FirstTrial(Section):
    """One trial's `training` error beside its `test` error, which alone has the floor."""

    floor_from = 0.5

    def __init__(self, y: Axis, results: Results, trial: int, names: Sequence[str]) -> None:
        row = results.rows[0]
        super().__init__(y, [row.bayes_risk] * 2, names, "", "")
        self.training = Column(self, 0, Estimate(row.train_errors[trial], 0), "muted", None)
        self.test = Column(self, 1, Estimate(row.risks[trial], 0), "weight", row.bayes_risk)


class Learners(Section):
    """`columns` of learners' risks. One that lacks a line in some trial gets its excuse instead."""

    has_training = False

    def __init__(
        self,
        y: Axis,
        results: Results,
        ticks: Sequence[str],
        names: Sequence[str],
        excuses: Sequence[str],
    ) -> None:
        floor = results.rows[0].bayes_risk
        super().__init__(y, [floor] * len(ticks), ticks, *names)
        self.columns: list[View] = []
        for x, (each, risk) in enumerate(zip(results.rows, results.risks, strict=True)):
            if each.not_separable:
                excuse = Words(excuses[x], SMALL, "mistake", wrap=1.8)
                up = 0.8 if y.fraction(floor) < 0.7 else -0.8
                self.columns.append(View(self.note(excuse, (x, floor), up)))
            else:
                column = Column(self, x, risk, model_color(each.model), floor)
                self.columns.append(View(column, column.excess))
        for x, inward in ((0, 0.25), (self.last, -0.25)):
            risk, color = results.risks[x], model_color(results.rows[x].model)
            name = Words(ticks[x], TINY, color, limit=1.45, halo=True)
            self.add(self.note(name, (x + inward, risk.mean + risk.error), 0.3, wide=False))


class Trials(Section):
    """Each trial's two errors as one of the `pairs`, in some order, and the `means` of both.

    `rising` has the stems of the trials whose test error is the higher. The `bands` reach one
    standard error to either side of the means, and `red` lies between the floor and the risk.
    """

    def __init__(self, y: Axis, results: Results, order: Sequence[int], name: str) -> None:
        (row,), xs = results.rows, np.arange(REPEATS)
        ticks = [str(k) if k == 1 or k % 5 == 0 else "" for k in xs + 1]
        super().__init__(y, [row.bayes_risk] * REPEATS, ticks, name, name)
        training, test = row.train_errors[order], row.risks[order]
        self.ends = np.stack([np.c_[xs, training], np.c_[xs, test]], axis=1)
        self.pairs = View(*map(self._pair, self.ends))
        higher = self.ends[test > training]
        self.rising = View(*(self.axes.curve(each[:, 0], each[:, 1], "ink") for each in higher))
        self.averages = {"muted": results.training[0], "weight": results.risks[0]}
        self.bands = View(*(Shape(color=c, opacity=0.3, layer=Layer.BAND) for c in self.averages))
        self.axes.attach(self.bands, lambda: self.show(self.count))
        self.show(REPEATS)
        across = (self.axes.x.low, self.axes.x.high)
        self.red = self.excess(*across, row.bayes_risk, results.risks[0].mean)
        self.means = View(
            *(self.axes.curve(across, [each.mean] * 2, c) for c, each in self.averages.items())
        )

    def _pair(self, ends: np.ndarray) -> View:
        stem = self.axes.shape(lambda: self.axes.path(ends), "muted", stroke=1.5)
        return View(stem, self.dots(ends[0], "muted", ring=True), self.dots(ends[1], "weight"))

    def show(self, count: float) -> Self:
        """Give the bands the standard error of an average of so many trials."""
        self.count, x = count, self.axes.x
        for band, each in zip(self.bands, self.averages.values(), strict=True):
            reach = each.error * np.sqrt(REPEATS / count)
            box = Box(x.low, x.high, each.mean - reach, each.mean + reach)
            band.points = self.axes.region(box.corners)
        return self

    def take_from(self, first: FirstTrial) -> Tween:
        """The first pair comes from the tops of two columns."""
        tops = first.axes.to_frame([first.training.top, first.test.top])
        start, pair = [self.axes.from_frame(top)[0] for top in tops], self.pairs[0]

        def step(t: float) -> None:
            self.ends[0, :, 0] = blend(start, 0, t)
            for part in pair:
                self.axes.contents[part]()
            set_visibility(pair[0], t)

        return Tween(step, pair, run_time=1.6, entering=[pair])

    def follow(self, trial: Parameter) -> None:
        """Show each pair once a parameter, which counts trials from 0, has reached it."""

        def update(reached: float) -> None:
            for k, pair in enumerate(self.pairs):
                set_presence(pair, float(np.clip(2 * (reached - k) + 1, 0, 1)))

        trial.watch(update, self.pairs)

    def gap(self) -> Span:
        low, high = ((REPEATS - 1.5, each.mean) for each in self.averages.values())
        return Span(self.axes, low, high)

    def least_clear_gap(self) -> Span:
        """Return a measure beside the `gap`, as long as that must be to count as clear."""
        low, high = sorted(self.averages.values(), key=lambda each: each.mean)
        foot, top = ((REPEATS - 2.2, low.mean + rise) for rise in (0, low.doubt(high)))
        return Span(self.axes, foot, top, "muted").set_stroke(width=_THICK)

    def between(self) -> Shape:
        """Return the band from the mean training error to the mean test error."""
        x, means = self.axes.x, sorted(each.mean for each in self.averages.values())
        return self.axes.patch(Box(x.low, x.high, *means).corners, "ink", 0.22)


class FindingsChart(View):
    """Some `sections` on one scale, under a `key`. One stands by a picture; more fill the stage.

    `names` are those of the axis, the training error, the test error and the Bayes risk.
    """

    def __init__(self, names: Sequence[str], *sections: Section) -> None:
        self.sections = sections
        self.axes = Axes(_BOX, Axis(0, 1, ticks=()), replace(sections[0].axes.y, name=names[0]))
        self.axes.remove(self.axes.grid)
        dot = outline.stamped(outline.CIRCLE, (0, 0), _DOT)
        marks = (
            Shape(dot, "muted", stroke=3),
            Shape(dot),
            Shape(outline.dashes([(0, 0), (0.45, 0)]), "bayes", stroke=4),
        )
        entries = [
            row(mark, Words(name, TINY + 1, color, limit=1.45), gap=0.12)
            for mark, name, color in zip(marks, names[1:], ("muted", "ink", "bayes"), strict=True)
        ]
        shown = entries if sections[0].has_training else entries[1:]
        self.key = stack(_head(_BOX), row(*shown, gap=0.3))[0]
        super().__init__(self.axes, self.key, *sections)
        if len(sections) > 1:
            for move in self._widening():
                move.skip()

    def _widening(self) -> list[Tween]:
        contents = (member for each in self.sections for member in (each, *each.axes.contents))
        self.axes.attach(View(*contents), self._place_sections)
        place = _head(_WHOLE).center[0], *bounds(self.key).center[1:]
        return [self.axes.reframe(_WHOLE), Slide(self.key, to=place, run_time=1.2)]

    def _place_sections(self) -> None:
        boxes = self.axes.area.columns(len(self.sections), gap=_GAP)
        for section, box in zip(self.sections, boxes, strict=True):
            section.axes.reframe(box).skip()

    def widen(self) -> Animation:
        """Take the whole stage."""
        return AnimationGroup(*self._widening())

    def gap_key(self, gap: str, least: str) -> View:
        """Return the names of the two measures of `Trials`, in the key's place."""
        bar = outline.segments((0, 0), (0, 0.3))
        entries = (
            row(Shape(bar, color, stroke=stroke), Words(name, SMALL, color, limit=4.8))
            for name, color, stroke in ((gap, "ink", 3.5), (least, "muted", _THICK))
        )
        return stack(_head(self.axes.box), row(*entries, gap=0.7))

    def standard_error(self, name: str, spread: str) -> View:
        """Return the formula of the standard error, in the key's place."""
        source = f"{quoted(name)} = {quoted(spread)} slash sqrt({REPEATS})"
        return stack(_head(self.axes.box), Formula(source, size=SMALL + 6))

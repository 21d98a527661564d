"""Pictures of real trials, under a caption. Each fills the stage, or stands beside the chart."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Generic, Self, TypeVar

import numpy as np
from manim import Animation, AnimationGroup, Mobject, linear

from linclass.draw import outline
from linclass.draw.motion import Show, Slide, Tween, blend, ease
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.linear import Boundary, Street, level_line
from linclass.draw.plot.points import MARKERS, Points
from linclass.draw.plot.solution import Slack
from linclass.draw.shape import Shape, View, set_presence, set_visibility
from linclass.draw.style import SMALL, STAGE, TINY, Box, Layer, class_color
from linclass.draw.text.words import Words, stack
from linclass.learn import Dataset, ExperimentRow, Line
from linclass.learn.geometry import rotated
from linclass.learn.mistakes import misclassified
from linclass.lessons.experiments.chart import model_color
from linclass.lessons.experiments.evidence import best_line, distances_of, sample_of
from linclass.lessons.experiments.facts import Facts, Results

WHOLE = Box(STAGE.left, STAGE.right, STAGE.bottom + 0.05, STAGE.top - 0.6)
PICTURE = replace(WHOLE, right=0.3)
_FRESH, _SPECKS = 60, 3000
_DISSOLVE = 0.4
"""The share of its time on screen that a slide takes to dissolve into the next."""


class ClassPlot(Plot):
    """A bare plot whose view depends on the classes, and not on the sample drawn from them."""

    def __init__(self, data: Dataset, row: ExperimentRow, box: Box = PICTURE) -> None:
        reach = 1 if row.data == "separable" else 2.3
        self.extent = Box(-reach, (row.mean or 0) + reach, -reach, reach)
        super().__init__(data, box, bare=True)

    def start(self, box: Box, home: Box, *, bare: bool = False, compact: bool = False) -> None:
        super().start(box, self.extent, bare=bare, compact=compact)

    def ranges(self, area: Box, window: Box) -> tuple[Axis, Axis]:
        x, y = super().ranges(area, window)
        return replace(x, ticks=()), replace(y, ticks=())

    def close_up(self) -> Self:
        """Start from a view of the sample alone. `overview` draws back."""
        self.move(window=Box.around(self.data.X), run_time=1).skip()
        return self


def _over(box: Box) -> Box:
    return replace(box, bottom=box.top + 0.05, top=STAGE.top + 0.1)


def caption(text: str, box: Box = WHOLE) -> View:
    """Return words for the place over a picture."""
    words = Words(text, SMALL).fit(box.width)
    return stack(_over(box), words if words.size > TINY else Words(text, 31, wrap=box.width))


class Picture(View):
    """What stands in a box of the frame, under a `caption`."""

    plot: Axes

    def __init__(self, text: str, *members: Mobject, box: Box = PICTURE) -> None:
        self.caption = caption(text, box)
        super().__init__(*members, self.caption)

    def _reframe(self, box: Box) -> list[Tween]:
        assert isinstance(self.plot, Plot)
        return [self.plot.move(box)]

    def _moves(self, box: Box) -> list[Tween]:
        return [*self._reframe(box), Slide(self.caption, to=_over(box).center, run_time=1.2)]

    def wide(self) -> Self:
        """Take the whole stage at once."""
        for move in self._moves(WHOLE):
            move.skip()
        return self

    def make_room(self, chart: Mobject) -> Animation:
        """Move aside, and then let a chart appear."""
        set_visibility(chart, 0)
        return AnimationGroup(AnimationGroup(*self._moves(PICTURE)), Show(chart), lag_ratio=1)


class TrialPicture(Picture):
    """One trial's sample, its `own` line and mistakes, a `fan` of lines, and the `best` boundary.

    The view is that of the row `within`, if one is given. The fan may have only some trials.
    """

    plot: ClassPlot

    def __init__(
        self,
        text: str,
        row: ExperimentRow,
        lines: Sequence[Line],
        trial: int = 0,
        within: ExperimentRow | None = None,
        fanned: Sequence[int] | None = None,
    ) -> None:
        self.plot = plot = ClassPlot(sample_of(row, trial), within or row)
        color = model_color(row.model)
        fan = lines if fanned is None else [lines[k] for k in fanned]

        def trace() -> np.ndarray:
            ends = [pair for each in fan if len(pair := level_line(plot, each.w, each.b))]
            return outline.segments(*plot.to_frame(np.reshape(ends, (-1, 2, 2))).swapaxes(0, 1))

        self.fan = plot.shape(trace, color, stroke=2, opacity=0.55)
        self.best = Boundary(plot, best_line(row), color="bayes", dashed=True, sides=False)
        self.best.set_z_index(Layer.MARK + 0.2)
        self.own = View()
        if not row.not_separable:
            self.line = Boundary(plot, lines[trial], color=color, stroke=6, sides=False)
            self.wrong = plot.dots.mistakes(lines[trial])
            self.own.add(self.line, self.wrong)
        super().__init__(text, plot.frame, plot.dots, self.fan, self.own, self.best)

    def replay(self, lines: Sequence[Line]) -> Tween:
        """The trial's own line goes through some states, and rests for a moment on each."""
        states = np.array([[*each.w, each.b] for each in (lines[-1], *lines)])

        def step(t: float) -> None:
            k = min(int(t * len(lines)), len(lines) - 1)
            *w, b = blend(states[k], states[k + 1], ease(min(2 * (t * len(lines) - k), 1)))
            self.line.show(line := Line(np.array(w), b))
            self.wrong.show(line)

        return Tween(step, self.own, run_time=5, rate_func=linear)

    def turn_upright(self) -> Tween:
        """The plane turns until the line is upright in the middle: across is distance from it."""
        dots, w, b = self.plot.dots, self.line.w, self.line.b
        middle, degrees = self.plot.home.center[:2], -np.degrees(np.arctan2(w[1], w[0]))
        foot = middle - w * (w @ middle + b) / (w @ w or 1)

        def step(t: float) -> None:
            turn = np.array([rotated(each, t * degrees) for each in np.eye(2)])
            pivot = blend(foot, middle, t)
            dots.show((dots.given - foot) @ turn + pivot)
            self.line.show(w @ turn, -w @ turn @ pivot)
            self.wrong.redraw()

        return Tween(step, dots, self.own, run_time=2)


Shown = TypeVar("Shown", bound=Picture)


class Slides(View, Generic[Shown]):
    """Pictures of the steps of an experiment. Between two steps, one dissolves into the next."""

    def __init__(self, pictures: Sequence[Shown]) -> None:
        super().__init__(*pictures)
        self.pictures = pictures
        self.show(0)

    @staticmethod
    def of(results: Results, captions: Sequence[str]) -> "Slides[TrialPicture]":
        """Each step has the first trial's sample, and the lines of all its trials."""
        steps = zip(captions, results.rows, results.lines, strict=True)
        return Slides([TrialPicture(*step, within=results.rows[-1]) for step in steps])

    def show(self, step: float) -> Self:
        for k, picture in enumerate(self.pictures):
            share = float(np.clip((0.5 - abs(step - k)) / _DISSOLVE + 0.5, 0, 1))
            for member in picture:
                set_presence(member, max(2 * share - 1, 0) if member is picture.caption else share)
        return self


class DistanceStrips(Picture):
    """The first trial's points across by their distance from its line, in any dimension.

    Of the two `strips`, the upper has its training points, and the lower some fresh ones.
    """

    def __init__(self, text: str, row: ExperimentRow, names: Sequence[str]) -> None:
        pairs = distances_of(row, _FRESH)
        least = 1 if row.data == "separable" else 3
        reach = 1.1 * max(least, *(np.abs(along).max() for along, _ in pairs))
        self.strips, self.plots = [], []
        for box, name, (along, y) in zip(self._rows(PICTURE), names, pairs, strict=True):
            x, up = Axis(-reach, reach, ticks=()), Axis(-0.1, 1.1, ticks=())
            axes = Axes(box, x, up, bare=True)
            dots = Points(axes, np.c_[along, np.linspace(1, 0, len(y))], y)
            words = Words(name, SMALL, "muted", limit=box.width)
            wrong = dots.rings(misclassified(along, y), "mistake")
            self.strips.append(
                View(axes.frame, Boundary(axes, (1, 0)), dots, wrong, _under(axes, words))
            )
            self.plots.append(axes)
        super().__init__(text, *self.strips)

    @staticmethod
    def _rows(box: Box) -> list[Box]:
        return [each.inset(0, 0, 0.45, 0) for each in box.rows(2, gap=0.1)]

    def _reframe(self, box: Box) -> list[Tween]:
        return [axes.reframe(row) for axes, row in zip(self.plots, self._rows(box), strict=True)]


def _under(axes: Axes, words: Words) -> Words:
    def place() -> Words:
        return words.at(axes.area.at(0.5, 1) - (0, 0.24, 0))

    return axes.attach(place(), place)


class StreetPicture(Picture):
    """A sample, to which an SVM's `street`, its `slack` and its `wrong` points can be added."""

    def __init__(self, text: str, row: ExperimentRow, sample: Dataset, line: Line) -> None:
        plot = ClassPlot(sample, row, WHOLE).close_up()
        self.street, self.slack = Street(plot, line), Slack(plot.dots, line)
        self.wrong = plot.dots.mistakes(line)
        super().__init__(text, plot.frame, plot.dots, box=WHOLE)

    @property
    def whole(self) -> View:
        return View(self, self.street, self.slack, self.wrong)


def _marks(plot: Axes, data: Dataset, chosen: np.ndarray, radius: float) -> np.ndarray:
    """Return the outline of the chosen points' markers, as far as they are in the plot."""
    places = plot.to_frame(data.X)
    seen = chosen & plot.area.holds(places)
    return outline.joined(
        outline.stamped(MARKERS[class_color(label)], places[seen & (data.y == label)], radius)
        for label in (-1, 1)
    )


class SampleGrid(Picture):
    """A small plot for each sample, with its street, or one of the `crosses` if it has none."""

    def __init__(
        self, text: str, row: ExperimentRow, trials: Sequence[tuple[Dataset, Line | None]]
    ) -> None:
        boxes = [box for each in WHOLE.rows(4, gap=0.08) for box in each.columns(5, gap=0.08)]
        frames, bands, lines, crosses, negative, positive = ([outline.NOTHING] for _ in range(6))
        for box, (sample, line) in zip(boxes, trials, strict=True):
            middle = (row.mean or 0) / 2
            half = max(2.2, (middle + 2.4) / 2) * np.array([box.width / box.height, 1])
            x = Axis(middle - half[0], middle + half[0], ticks=())
            axes = Axes(box, x, Axis(-half[1], half[1], ticks=()), bare=True)
            radius = 0.07 * (5 / sample.n) ** 0.3
            frames.append(axes.frame.points)
            negative.append(_marks(axes, sample, sample.y < 0, radius))
            positive.append(_marks(axes, sample, sample.y > 0, radius))
            if line is None:
                corners = Box.around(box.center + np.outer((-1, 1), (0.5, 0.5, 0))).corners
                crosses.append(outline.segments(corners[:2], corners[2:]))
            else:
                street = Street(axes, line)
                bands.append(street.band.points)
                lines.append(street.line.points)
        self.samples = View(
            Shape(outline.joined(frames), "muted", stroke=1.5, opacity=0.5),
            Shape(outline.joined(negative), "negative", layer=Layer.POINT),
            Shape(outline.joined(positive), "positive", layer=Layer.POINT),
        )
        self.streets = View(
            Shape(outline.joined(bands), "margin", opacity=0.35, layer=Layer.BAND),
            Shape(outline.joined(lines), "weight", stroke=3),
        )
        self.crosses = Shape(outline.joined(crosses), "mistake", stroke=4, layer=Layer.MARK)
        super().__init__(text, self.samples, self.streets, self.crosses, box=WHOLE)


def _specks(plot: Plot, data: Dataset, chosen: np.ndarray) -> np.ndarray:
    return _marks(plot, data, chosen, max(0.02 * min(plot.unit, 1.2), 0.014))


class Exam(View):
    """The example's `plot` and `rule`, the `best` boundary, and thousands of `fresh` points.

    Those come in batches. The rule gets some `wrong`, and the best boundary the `unavoidable` ones.
    """

    def __init__(self, facts: Facts, box: Box) -> None:
        self.plot = plot = ClassPlot(facts.sample, facts.row, box)
        data, best = facts.fresh, best_line(facts.row)
        self.rule = Boundary(plot, facts.line, stroke=6)
        self.best = Boundary(plot, best, color="bayes", dashed=True, sides=False)

        def specks(chosen: np.ndarray, color: str, opacity: float, lift: float) -> Shape:
            style = {"opacity": opacity, "layer": Layer.BAND + lift}
            return plot.shape(lambda: _specks(plot, data, chosen), color, **style)

        batch = np.digitize(np.arange(data.n), data.n * np.array([0.02, 0.08, 0.25, 0.55]))
        self.fresh = View()
        for k in range(batch.max() + 1):
            classes = {class_color(y): (batch == k) & (data.y == y) for y in (-1, 1)}
            self.fresh.add(View(*(specks(rows, c, 0.6, k / 10) for c, rows in classes.items())))
        self.wrong, self.unavoidable = (
            specks(misclassified(line.decide(data.X), data.y), "mistake", 1, 0.8)
            for line in (facts.line, best)
        )
        super().__init__(plot.frame, self.fresh, self.wrong, self.rule.line, self.best)


class PartingClouds(Picture):
    """Points of both clouds, which slide apart, with the best boundary's mistakes in red."""

    plot: ClassPlot

    def __init__(self, text: str, facts: Facts) -> None:
        rows, fresh = facts.means.rows, facts.fresh
        self.means, self.y = [row.mean or 0 for row in rows], fresh.y[:_SPECKS]
        self.noise = fresh.X[:_SPECKS] - np.outer(self.y > 0, (facts.row.mean or 0, 0))
        self.plot = plot = ClassPlot(facts.sample, rows[-1])
        self.best = Boundary(plot, best_line(rows[-1]), color="bayes", dashed=True, sides=False)
        self.specks = View(
            *(Shape(color=class_color(y), opacity=0.7, layer=Layer.BAND) for y in (-1, 1)),
            Shape(color="mistake", layer=Layer.BAND + 0.5),
        )
        super().__init__(text, plot.frame, self.specks, self.best)
        plot.attach(self.specks, lambda: self.show(self.step))
        self.show(0)

    def show(self, step: float) -> Self:
        """Put the clouds at a step of the experiment, evenly about the boundary."""
        self.step, middle = step, self.means[-1] / 2
        apart = np.interp(step, range(len(self.means)), self.means)
        data = Dataset(self.noise + np.outer(middle + self.y * apart / 2, (1, 0)), self.y)
        wrong = misclassified(data.X[:, 0] - middle, self.y)
        groups = (self.y < 0) & ~wrong, (self.y > 0) & ~wrong, wrong
        for shape, chosen in zip(self.specks, groups, strict=True):
            shape.points = _marks(self.plot, data, chosen, 0.028)
        return self


def feature_names(plot: Plot, names: Sequence[str]) -> list[Words]:
    """Return the names of the two features, inside the plot and along their axes."""
    across, up = (Words(name, SMALL, halo=True, limit=3) for name in names)
    up.rotate(np.pi / 2).move_to(plot.area.at(0.065, 0.25))
    return [across.at(plot.area.at(0.88, 0.89)), up]

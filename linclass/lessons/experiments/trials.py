"""An experiment's trials on a plot: their samples, their lines, and a crowd of test points."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from manim import linear
from numpy.typing import ArrayLike

from linclass.draw import outline
from linclass.draw.motion import Tween
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.linear import Boundary, level_line
from linclass.draw.plot.points import MARKERS, marker_radius
from linclass.draw.shape import Shape, View
from linclass.draw.style import SMALL, TINY, Box, Layer, class_color
from linclass.draw.text.formula import Highlight
from linclass.draw.text.words import Number, Words, row, stack
from linclass.learn import Dataset, ExperimentRow, Line
from linclass.learn.mistakes import misclassified
from linclass.lessons.shared.evidence import best_line, distances_of, lines_of, sample_of

LABELS = (-1, 1)
_FRESH = 100
_DISSOLVE = 0.4
"""The share of its time on screen that a stage takes to dissolve into the next."""


def model_color(model: str) -> str:
    return {"perceptron": "weight", "hard-svm": "margin", "svm": "slack"}.get(model, model)


def fan(plot: Axes, lines: Sequence[Line]) -> np.ndarray:
    """Return the outline of many boundaries."""
    ends = [pair for each in lines if len(pair := level_line(plot, each.w, each.b))]
    return outline.segments(*plot.to_frame(np.reshape(ends, (-1, 2, 2))).swapaxes(0, 1))


def marks(plot: Axes, data: Dataset, chosen: ArrayLike, label: int, radius: float) -> np.ndarray:
    """Return the outline of the chosen points of one class, as far as they are in the plot."""
    places = plot.to_frame(data.X[np.asarray(chosen) & (data.y == label)])
    marker = MARKERS["positive" if label > 0 else "negative"]
    return outline.stamped(marker, places[plot.area.holds(places)], radius)


def class_shapes(opacity: float = 1) -> View:
    """Return an empty shape for the points of each label in `LABELS`."""
    return View(*(Shape(color=class_color(y), opacity=opacity, layer=Layer.POINT) for y in LABELS))


class Slides(View):
    """Shapes that show one stage of a sweep at a time, under a `caption` at the top of a box.

    `outlines` has, for each stage, an outline for each shape.
    """

    def __init__(
        self,
        box: Box,
        shapes: Sequence[Shape],
        outlines: Sequence[Sequence[np.ndarray]],
        captions: Sequence[str],
    ) -> None:
        self.shapes, self.outlines, self.captions = shapes, outlines, captions
        self.caption = Number(0, form="{}", size=SMALL + 2).show(max(captions, key=len))
        self.caption.fit(box.width).at((box.left, box.top - 0.2), align=0)
        self.fading = [shape.copy() for shape in shapes]
        super().__init__(*self.fading, *shapes, self.caption)
        self.stage = -1
        self.show(0)

    def show(self, stage: int) -> Self:
        if stage != self.stage:
            self.stage = stage
            for shape, points in zip(self.shapes, self.outlines[stage], strict=True):
                shape.points = points.copy()
            self.caption.show(self.captions[stage])
        return self

    def follow(self, stops: ArrayLike, run_time: float = 5) -> Tween:
        """Dissolve from stage to stage. `stops` are their places along a chart that grows too."""
        at = np.asarray(stops)
        at = (at - at[0]) / (at[-1] - at[0])

        def step(t: float) -> None:
            stage, part = divmod(float(np.interp(t, at, range(len(at)))), 1)
            self._dissolve(int(stage), float(np.clip((part - 0.5) / _DISSOLVE + 0.5, 0, 1)))

        tween = Tween(step, self, run_time=run_time, rate_func=linear)
        tween.entering = self.fading
        return tween

    def _dissolve(self, stage: int, part: float) -> None:
        """Show a stage, and the next one over it by some part. Both are real: nothing morphs."""
        self.show(stage + (part > 0))
        self.caption.show(self.captions[stage + (part > 0.5)])
        for shape, old, points in zip(self.shapes, self.fading, self.outlines[stage], strict=True):
            old.points = points.copy() if 0 < part < 1 else outline.NOTHING
            old.set_visibility(1 - part)
            shape.set_visibility(part or 1)


class Stages(Slides):
    """At each stage, one sample as `dots` on a `plot`, some `lines`, and the `best` boundary."""

    def __init__(
        self,
        box: Box,
        stages: Sequence[tuple[Dataset, Sequence[Line], Line]],
        captions: Sequence[str],
        color: str = "weight",
        *,
        foot: float = 0.78,
    ) -> None:
        everything = np.vstack([sample.X for sample, _, _ in stages])
        inner = box.inset(0, 0, foot, 0.5)
        self.plot = plot = Plot(stages[0][0], inner, include=everything, bare=True)
        self.lines = Shape(color=color, stroke=2.2, opacity=0.75)
        self.best = Shape(color="bayes", stroke=4.5, layer=Layer.MARK)
        self.dots = class_shapes()
        size = 0.85 * min(1, plot.area.height / 4.5)
        outlines = [
            (
                fan(plot, lines),
                plot.path(level_line(plot, best.w, best.b), dashed=True),
                *(marks(plot, sample, True, y, size * marker_radius(sample.n)) for y in LABELS),
            )
            for sample, lines, best in stages
        ]
        super().__init__(box, (self.lines, self.best, *self.dots), outlines, captions)

    @classmethod
    def of(
        cls,
        box: Box,
        rows: Sequence[ExperimentRow],
        captions: Sequence[str],
        *,
        foot: float = 0.78,
    ) -> Self:
        """A stage for each row: the first trial's sample, and the lines of all its trials."""
        stages = zip(map(sample_of, rows), lines_of(rows), map(best_line, rows), strict=True)
        return cls(box, list(stages), captions, model_color(rows[0].model), foot=foot)


class Strips(Slides):
    """Points across by their distance from a boundary, in any number of dimensions.

    Each row is a stage. Its first trial's training points are above, and fresh points below.
    `frames` has the two strips, with their `names`. Points on the wrong side are marked.
    """

    def __init__(
        self, box: Box, rows: Sequence[ExperimentRow], captions: Sequence[str], names: Sequence[str]
    ) -> None:
        stages = [distances_of(each, _FRESH) for each in rows]
        reach = 1.08 * max(np.abs(along).max() for pair in stages for along, _ in pair) or 1
        self.frames, plots = [], []
        for part, name in zip(box.inset(0, 0, 0.28, 0.5).rows(1, 1, gap=0.1), names, strict=True):
            x, y = Axis(-reach, reach, ticks=()), Axis(-0.1, 1.1, ticks=())
            plots.append(plot := Axes(part.inset(0, 0, 0.45, 0), x, y, bare=True))
            words = Words(name, SMALL, "muted", limit=box.width).at(part.at(0.5, 0.92))
            self.frames.append(View(plot, Boundary(plot, (1, 0)), words))
        self.strips = [
            View(*class_shapes(), Shape(color="mistake", stroke=stroke, layer=Layer.MARK))
            for stroke in (3, 2)
        ]
        outlines = [
            [part for plot, each in zip(plots, pair, strict=True) for part in _strip(plot, *each)]
            for pair in stages
        ]
        super().__init__(box, (*self.strips[0], *self.strips[1]), outlines, captions)


def _strip(plot: Axes, along: np.ndarray, y: np.ndarray) -> list[np.ndarray]:
    data = Dataset(np.c_[along, np.linspace(1, 0, len(y))], y)
    radius = 0.8 * marker_radius(data.n)
    wrong = plot.to_frame(data.X[misclassified(along, y)])
    rings = outline.stamped(outline.CIRCLE, wrong, 1.75 * radius)
    return [*(marks(plot, data, True, label, radius) for label in LABELS), rings]


def crowd(
    plot: Plot, data: Dataset, chosen: np.ndarray, color: str = "", opacity: float = 0.7
) -> View:
    """Return some of thousands of points, as specks in their class's color or in a given one."""
    layer = Layer.BAND + bool(color) / 2
    return View(
        *(
            Shape(
                marks(plot, data, chosen, label, 0.016), color or own, opacity=opacity, layer=layer
            )
            for label, own in ((-1, "negative"), (1, "positive"))
        )
    )


def crowd_in_batches(plot: Plot, data: Dataset, count: int = 8) -> list[View]:
    """Return all the points of a crowd, dealt into batches."""
    return [crowd(plot, data, np.arange(data.n) % count == k) for k in range(count)]


class Tally(View):
    """A row's trials one by one: the `stages`, their `newest` line, and `pairs` on a chart.

    The chart has trials across. A stem joins each training error, a ring, to its test error, a dot.
    `rising` has the stems of the trials whose test error is the higher.
    """

    def __init__(
        self, box: Box, chart: Axes, results: ExperimentRow, captions: Sequence[str]
    ) -> None:
        self.found, trials = lines_of([results])[0], range(results.repeats)
        stages = [(sample_of(results, k), self.found[: k + 1], best_line(results)) for k in trials]
        self.stages = Stages(box, stages, captions)
        self.stages.remove(self.stages.best).lines.opacity = 0.4
        self.newest = Boundary(self.stages.plot, (0, 0), stroke=5)
        self.tests, self.trainings = (
            chart.to_frame(np.c_[np.add(trials, 1), rates])
            for rates in (results.risks, results.train_errors)
        )
        self.pairs = View(Shape(color="muted", stroke=1.5, opacity=0.7), *_ring_and_dot())
        higher = results.risks > results.train_errors
        stems = outline.segments(self.trainings[higher], self.tests[higher])
        self.rising = Shape(stems, "mistake", stroke=4.5)
        super().__init__(self.stages, self.newest, self.pairs)
        self.show(0)

    def show(self, trial: int) -> Self:
        self.stages.show(trial)
        self.newest.show(self.found[trial].w, self.found[trial].b)
        ends, (stems, *shapes) = (self.trainings[: trial + 1], self.tests[: trial + 1]), self.pairs
        stems.points = outline.segments(*ends)
        for shape, places in zip(shapes, ends, strict=True):
            shape.points = outline.stamped(outline.CIRCLE, places, 0.075)
        return self

    def recall(self, trial: int) -> Tween:
        """Go back to an earlier trial's sample and line, and leave the chart as it is."""

        def step(t: float) -> None:
            self.stages.show(trial)
            self.stages.lines.points = self.stages.outlines[-1][0].copy()
            self.newest.show(self.found[trial].w, self.found[trial].b)

        return Tween(step, self.stages, self.newest, run_time=0.6)

    def single_out(self, trial: int) -> Highlight:
        """Return a highlight of one trial's pair."""
        stem = Shape(outline.segments(self.trainings[trial], self.tests[trial]))
        return Highlight(stem, margin=0.14)

    @staticmethod
    def key(box: Box, *names: str) -> View:
        """Return the ring and the dot with their names, at the right of a box."""
        entries = []
        for shape, name, color in zip(_ring_and_dot(), names, ("muted", "mistake"), strict=True):
            shape.points = outline.stamped(outline.CIRCLE, (0, 0), 0.075)
            entries.append(row(shape, Words(name, TINY + 3, color, limit=2.2), gap=0.14))
        return stack(box, row(*entries, gap=0.4), align=1)

    def repeat(self, upto: int, run_time: float = 2) -> Tween:
        """Go through the next trials at an even pace, until so many are done."""
        first = self.stages.stage + 1

        def step(t: float) -> None:
            self.show(min(int(first + t * (upto - first)), upto - 1))

        return Tween(step, self, run_time=run_time, rate_func=linear)


def _ring_and_dot() -> tuple[Shape, Shape]:
    ring = Shape(color="muted", stroke=3, layer=Layer.POINT)
    return ring, Shape(color="mistake", layer=Layer.POINT)

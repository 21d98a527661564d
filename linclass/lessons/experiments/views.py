"""The pictures beside the chart. Each shows real trials, in the same frame, under a caption."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Generic, Self, TypeVar

import numpy as np
from manim import Mobject

from linclass.draw import outline
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.linear import Boundary, Street, level_line
from linclass.draw.plot.points import MARKERS, Points
from linclass.draw.plot.solution import Slack
from linclass.draw.shape import Shape, View, set_presence
from linclass.draw.style import SMALL, STAGE, TINY, Box, Layer, class_color
from linclass.draw.text.words import Words, stack
from linclass.learn import Dataset, ExperimentRow, Line
from linclass.learn.mistakes import misclassified
from linclass.lessons.experiments.chart import model_color
from linclass.lessons.experiments.evidence import best_line, distances_of, sample_of
from linclass.lessons.experiments.facts import Results

PICTURE = Box(STAGE.left, -1.5, STAGE.bottom + 0.05, STAGE.top - 0.6)
_CAPTION = Box(PICTURE.left, PICTURE.right, PICTURE.top + 0.05, STAGE.top + 0.1)
_FRESH = 60
_DISSOLVE = 0.4
"""The share of its time on screen that a slide takes to dissolve into the next."""


class ClassPlot(Plot):
    """A bare plot whose view depends on the classes, and not on the sample drawn from them."""

    def __init__(self, data: Dataset, row: ExperimentRow, box: Box = PICTURE) -> None:
        reach = 1 if row.data == "separable" else 2.3
        self.extent = Box(-reach, (row.mean or 0) + reach, -reach, reach)
        super().__init__(data, box, bare=True)

    def ranges(self, area: Box, window: Box) -> tuple[Axis, Axis]:
        x, y = super().ranges(area, self.extent)
        return replace(x, ticks=()), replace(y, ticks=())


def caption(text: str) -> View:
    """Return words for the place over the picture."""
    words = Words(text, SMALL).fit(_CAPTION.width)
    return stack(_CAPTION, words if words.size > TINY else Words(text, 31, wrap=_CAPTION.width))


class Picture(View):
    """What fills the frame, under a `caption`."""

    def __init__(self, text: str, *members: Mobject) -> None:
        self.caption = caption(text)
        super().__init__(*members, self.caption)


class TrialPicture(Picture):
    """One trial's sample, its `own` line and mistakes, a `fan` of lines, and the `best` boundary.

    The view is that of the row `within`, if one is given.
    """

    def __init__(
        self,
        text: str,
        row: ExperimentRow,
        lines: Sequence[Line],
        trial: int = 0,
        within: ExperimentRow | None = None,
    ) -> None:
        self.plot = plot = ClassPlot(sample_of(row, trial), within or row)
        color = model_color(row.model)
        ends = [pair for each in lines if len(pair := level_line(plot, each.w, each.b))]
        paths = outline.segments(*plot.to_frame(np.reshape(ends, (-1, 2, 2))).swapaxes(0, 1))
        self.fan = Shape(paths, color, stroke=2, opacity=0.55)
        self.best = Boundary(plot, best_line(row), color="bayes", dashed=True, sides=False).line
        self.best.set_z_index(Layer.MARK + 0.2)
        self.own = View()
        if not row.not_separable:
            line = Boundary(plot, lines[trial], color=color, stroke=5, sides=False)
            self.own.add(line, plot.dots.mistakes(lines[trial]))
        super().__init__(text, plot.frame, plot.dots, self.fan, self.own, self.best)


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


class Strips(Picture):
    """The first trial's points across by their distance from its line, in any dimension.

    Of the two `strips`, the upper has its training points, and the lower some fresh ones.
    """

    def __init__(self, text: str, row: ExperimentRow, names: Sequence[str]) -> None:
        pairs = distances_of(row, _FRESH)
        least = 1 if row.data == "separable" else 3
        reach = 1.1 * max(least, *(np.abs(along).max() for along, _ in pairs))
        self.strips = []
        for box, name, (along, y) in zip(PICTURE.rows(2, gap=0.1), names, pairs, strict=True):
            x, up = Axis(-reach, reach, ticks=()), Axis(-0.1, 1.1, ticks=())
            axes = Axes(box.inset(0, 0, 0.45, 0), x, up, bare=True)
            dots = Points(axes, np.c_[along, np.linspace(1, 0, len(y))], y)
            line = Boundary(axes, (1, 0))
            words = Words(name, SMALL, "muted", limit=box.width).at(box.at(0.5, 0.92))
            wrong = dots.rings(misclassified(along, y), "mistake")
            self.strips.append(View(axes.frame, line, dots, wrong, words))
        super().__init__(text, *self.strips)


class StreetPicture(Picture):
    """A sample, to which an SVM's `street`, its `slack` and its `wrong` points can be added."""

    def __init__(self, text: str, row: ExperimentRow, sample: Dataset, line: Line) -> None:
        plot = ClassPlot(sample, row)
        self.street, self.slack = Street(plot, line), Slack(plot.dots, line)
        self.wrong = plot.dots.mistakes(line)
        super().__init__(text, plot.frame, plot.dots)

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


class Gallery(Picture):
    """A small plot for each sample, with its street, or one of the `crosses` if it has none."""

    def __init__(
        self, text: str, row: ExperimentRow, trials: Sequence[tuple[Dataset, Line | None]]
    ) -> None:
        boxes = [box for each in PICTURE.rows(5, gap=0.06) for box in each.columns(4, gap=0.06)]
        frames, bands, lines, crosses, negative, positive = ([outline.NOTHING] for _ in range(6))
        for box, (sample, line) in zip(boxes, trials, strict=True):
            middle = (row.mean or 0) / 2
            half = (middle + 2.4) * np.array([1, box.height / box.width])
            x = Axis(middle - half[0], middle + half[0], ticks=())
            axes = Axes(box, x, Axis(-half[1], half[1], ticks=()), bare=True)
            radius = 0.055 * (5 / sample.n) ** 0.3
            frames.append(axes.frame.points)
            negative.append(_marks(axes, sample, sample.y < 0, radius))
            positive.append(_marks(axes, sample, sample.y > 0, radius))
            if line is None:
                corners = box.grown(-0.1).corners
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
        self.crosses = Shape(outline.joined(crosses), "mistake", stroke=3, layer=Layer.MARK)
        super().__init__(text, self.samples, self.streets, self.crosses)


class FreshPoints(View):
    """Thousands of test points as specks, in `batches`, and those that a line gets `wrong`."""

    def __init__(self, plot: Plot, data: Dataset, line: Line) -> None:
        def specks(chosen: np.ndarray, color: str, opacity: float, layer: float) -> Shape:
            def trace() -> np.ndarray:
                return _marks(plot, data, chosen, max(0.02 * plot.unit, 0.014))

            return plot.shape(trace, color, opacity=opacity, layer=layer)

        batch = np.digitize(np.arange(data.n), data.n * np.array([0.02, 0.08, 0.25, 0.55]))
        self.batches = [
            View(
                *(
                    specks((batch == k) & (data.y == y), class_color(y), 0.6, Layer.BAND + k / 10)
                    for y in (-1, 1)
                )
            )
            for k in range(batch.max() + 1)
        ]
        self.wrong = specks(
            misclassified(line.decide(data.X), data.y), "mistake", 1, Layer.BAND + 0.8
        )
        super().__init__(*self.batches)


def feature_names(plot: Plot, names: Sequence[str]) -> list[Words]:
    """Return the names of the two features, inside the plot and along their axes."""
    across, up = (Words(name, SMALL, halo=True, limit=3) for name in names)
    up.rotate(np.pi / 2).move_to(plot.area.at(0.1, 0.5))
    return [across.at(plot.area.at(0.5, 0.89)), up]

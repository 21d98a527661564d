"""The streets of an experiment's samples: one at full size, or all of them side by side."""

from collections.abc import Sequence

import numpy as np

from linclass.draw import outline
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.linear import Street
from linclass.draw.shape import Shape, View
from linclass.draw.style import Box, Layer
from linclass.draw.text.words import Words, stack
from linclass.learn import Dataset, Line
from linclass.learn.geometry import foot
from linclass.lessons.experiments.trials import LABELS, Slides, class_shapes, marks
from linclass.lessons.shared.evidence import margin_line

_ROWS = 4


class Preview(View):
    """A sample on a bare `plot` under a `title`, with an SVM's `street` and its `slacks`."""

    def __init__(self, box: Box, data: Dataset, C: float | None, title: str, color: str) -> None:
        top, rest = box.inset(0.3, 0.3, 0.1, 0).rows(0.7, 5)
        self.plot, line = Plot(data, rest, bare=True), margin_line(data, C)
        assert line, "a hard margin is previewed on separable classes only"
        self.title = stack(top, Words(title, color=color, limit=top.width))
        self.street = Street(self.plot, line.w, line.b)
        strays = np.flatnonzero(data.y * line.decide(data.X) < 1 - 1e-6) if line.w.any() else ()
        paths = (self.plot.path([data.X[i], foot(line, data.X[i], data.y[i])]) for i in strays)
        self.slacks = Shape(outline.joined(paths), "slack", stroke=4)
        super().__init__(self.plot, self.plot.dots)


class Gallery(Slides):
    """A small plot for each sample of a stage, with its street, or a cross if it has none.

    Each stage is a list of samples, and a line or None for each. `frames` are the plots' borders.
    """

    def __init__(
        self,
        box: Box,
        stages: Sequence[tuple[Sequence[Dataset], Sequence[Line | None]]],
        captions: Sequence[str],
    ) -> None:
        points = np.vstack([sample.X for samples, _ in stages for sample in samples])
        view = Box.around(np.quantile(points, [0.002, 0.998], axis=0))
        across = [1] * -(-len(stages[0][0]) // _ROWS)
        rows = box.inset(0, 0, 0, 0.5).rows(*[1] * _ROWS, gap=0.08)
        tiles = [_tile(cell, view) for each in rows for cell in each.columns(*across, gap=0.08)]
        self.frames = Shape(
            outline.joined(tile.plot.frame.points for tile in tiles),
            "muted",
            stroke=1.5,
            opacity=0.5,
        )
        self.streets = View(
            Shape(color="margin", opacity=0.35, layer=Layer.BAND), Shape(color="weight", stroke=3)
        )
        self.crosses = Shape(color="mistake", stroke=3, opacity=0.8, layer=Layer.MARK)
        self.dots = class_shapes()
        outlines = [
            [outline.joined(parts) for parts in zip(*map(_pictured, tiles, *stage), strict=True)]
            for stage in stages
        ]
        super().__init__(box, (*self.streets, self.crosses, *self.dots), outlines, captions)


def _tile(box: Box, view: Box) -> Street:
    """Return a street on axes of equal scale that fill a box, and hold a view of the plane."""
    unit = min(box.width / view.width, box.height / view.height)
    halves = np.array([box.width, box.height]) / 2 / unit
    x, y = (
        Axis(c - half, c + half, ticks=()) for c, half in zip(view.center, halves, strict=False)
    )
    return Street(Axes(box, x, y, bare=True), (0, 0))


def _pictured(street: Street, sample: Dataset, line: Line | None) -> list[np.ndarray]:
    plot, nothing = street.plot, outline.NOTHING
    dots = [marks(plot, sample, True, y, 0.062 * (5 / sample.n) ** 0.27) for y in LABELS]
    if line is None:
        corners = plot.area.grown(-0.12).corners
        return [nothing, nothing, outline.segments(corners[:2], corners[2:]), *dots]
    street.show(line.w, line.b)
    return [street.band.points, street.line.points, nothing, *dots]

"""The look of a worked exercise: a figure of numbered points, and a sheet of working beside it."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from linclass.draw import (
    BODY,
    SMALL,
    STAGE,
    TINY,
    Axes,
    Box,
    Formula,
    Legend,
    Number,
    Plot,
    PointNumbers,
    Points,
    Shape,
    Table,
    View,
    Words,
    bounds,
    class_color,
)
from linclass.draw.outline import rounded
from linclass.draw.placing import free_place
from linclass.draw.plot.linear import level_line
from linclass.draw.shape import parts
from linclass.draw.space.data_space import Space
from linclass.draw.style import PIXEL, SMALLEST, Layer
from linclass.draw.text.words import Lettering
from linclass.learn import Dataset
from linclass.learn.rationals import Matrix, Vector
from linclass.lessons.shared.arithmetic import Working, plain, signed

FIGURE = Box(STAGE.left, -1.3, STAGE.bottom, STAGE.top)
SHEET = Box(-0.9, STAGE.right, STAGE.bottom + 0.05, STAGE.top - 0.05)
Figure = Plot | Space
Boundaries = Sequence[tuple[Vector, Fraction]]


class _UncountedPoints(Points):
    """A count beside points that coincide would be taken for a point's number."""

    def __init__(self, plot: Axes, X: ArrayLike, y: ArrayLike | None) -> None:
        super().__init__(plot, X, y, counted=False)


class _NumberedPlot(Plot):
    points_type = _UncountedPoints


def figure_of(data: Dataset) -> Figure:
    """Return a plot or, for three features, a space, with room round the points for numbers."""
    if data.d == 3:
        return Space(data, FIGURE)
    room = np.array([0.1, 0.22]) * np.ptp(data.X, axis=0).max()
    corners = [data.X.min(axis=0) - room / 2, data.X.max(axis=0) + room]
    plot = _NumberedPlot(data, FIGURE, include=corners)
    plot.legend = Legend(data)  # above the sheet, since the figure has no corner to spare
    return plot


def drawn(plot: Figure, vector: Vector) -> np.ndarray:
    """Return a vector in floats. With a single feature, the plot has a second one of zeros."""
    return np.pad(np.array(vector, dtype=float), (0, plot.data.d - len(vector)))


def card_for(plot: Plot, tag: Lettering) -> Shape:
    """Return a card for a point's tag, which hides any line that passes behind it, but no point."""
    return plot.shape(
        lambda: rounded(bounds(tag).grown(0.08), 0.1), "background", layer=Layer.POINT - 0.1
    )


def numbers_on(plot: Figure, boundaries: Boundaries = ()) -> View:
    """Return the number of each point, beside it and, in a plane, clear of some boundaries."""
    if isinstance(plot, Plot):
        lines = (level_line(plot, drawn(plot, w), float(b)) for w, b in boundaries)
        numbers = PointNumbers(plot.dots, gap=0.42, avoid=[Shape(plot.path(e)) for e in lines])
        return View(
            *(
                View(card_for(plot, each), each) if isinstance(each, Words) else each
                for each in numbers
            )
        )
    X, tags = plot.data.X, View()
    names = [part for part in parts(plot.rulers) if part.z_index >= Layer.TEXT]
    for point in np.unique(X, axis=0):
        rows = np.flatnonzero((point == X).all(axis=1)) + 1
        tag = Words(", ".join(map(str, rows)), SMALL, limit=2, halo=True)
        anchor, taken = Box.around(plot.to_frame(point)), map(bounds, parts(*tags, *names))
        crowd = plot.to_frame(X)
        place, _ = free_place(bounds(tag), anchor, plot.area, crowd, taken, 0.26)
        tags.add(tag.shift(place - bounds(tag).center))
    return tags


class Written(Formula):
    """A line of working. If it is too long for a width even in small type, it is broken.

    `start` is the name with the arithmetic, and `result` is all from the last equals sign on.
    """

    def __init__(self, working: Working, width: float = SHEET.width, size: float = BODY - 4):
        terms = [working.name] * bool(working.name) + list(working.terms)
        super().__init__(*terms, size=size)
        self.working = working
        self.fit(max(width, bounds(self).width * (SMALLEST + 1) / size))
        left = bounds(self).left
        for place, term in enumerate(self):
            if bounds(term).right > left + width + 1e-6:
                back = left + 0.5 - bounds(term).left
                self[place:].shift(np.array([back, -2.4 * self.size * PIXEL, 0]))
        last = max((i for i, term in enumerate(terms) if term.startswith("=")), default=0)
        self.start, self.result = self[:last], self[last:]


def cell(text: str, color: str = "ink", size: float = SMALL) -> Lettering:
    return Number(text, form="{}", size=size, color=color)


def point_table(X: Matrix, y: Sequence[int], point: str) -> Table:
    """Return the exercise's table: each point's number, features and label."""
    size = BODY if len(X) <= 7 else SMALL if len(X) <= 11 else TINY
    head = [Words(point, size, "muted"), Formula("x", size=size), Formula("y", size=size)]
    rows = [
        [
            cell(str(i + 1), size=size),
            cell(plain(x), size=size),
            cell(signed(y[i]), class_color(y[i]), size),
        ]
        for i, x in enumerate(X)
    ]
    return Table(SHEET, [head, *rows], pitch=0.75, gap=1)

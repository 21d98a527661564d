"""Lines in their classes' colors, a point to classify, and what each scheme fits."""

from collections.abc import Callable, Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.core.theme import CLASS_COLORS
from linclass.draw import (
    LARGE,
    SMALL,
    Boundary,
    Box,
    Formula,
    Layer,
    Number,
    Parameter,
    Plot,
    Shape,
    View,
    Words,
    blend,
    bounds,
    outline,
)
from linclass.draw.plot.linear import LinearView, level_line
from linclass.draw.plot.markers import CLASS_MARKERS
from linclass.draw.plot.regions import Regions
from linclass.draw.style import rgb
from linclass.learn import Line, MulticlassRecord
from linclass.learn.multiclass import pairs_of
from linclass.lessons.multiclass.facts import lines_needed, lines_of

_STRIPES = 0.33  # from one to the next, in the frame


def graying(plot: Plot, count: int) -> Parameter:
    """Return a parameter with a number for each class: at 1, its points are gray."""
    dots, amounts = plot.dots, Parameter(np.zeros(count))
    gray = blend(rgb("background"), rgb("muted"), 0.62)

    def paint(values: np.ndarray) -> None:
        for own, (color, amount) in enumerate(zip(CLASS_COLORS, values, strict=False)):
            for shape in (dots.shapes[color], dots.stacks.figures.get(own, Shape())):
                shape.paint(tuple(blend(rgb(color), gray, amount)))

    amounts.watch(paint, dots)
    return amounts


def own_lines(plot: Plot, record: MulticlassRecord) -> list[Boundary]:
    """Return each class's line against the rest, with only its `positive` side tinted."""
    lines = []
    for line, color in zip(lines_of(record), CLASS_COLORS, strict=False):
        lines.append(boundary := Boundary(plot, line, color=color, stroke=4))
        boundary.positive.paint(color)
        boundary.sides.remove(boundary.negative)
    return lines


class PairLine(LinearView):
    """The line between two classes, edged on each side with the color of the class that wins it."""

    def __init__(self, plot: Plot, line: Line, pair: tuple[int, int], among: int) -> None:
        stroke, opacity = (
            float(np.interp(among, (3, 28), ends)) for ends in ((4.5, 1.8), (1, 0.6))
        )
        self.edges = [
            Shape(color=CLASS_COLORS[own], stroke=stroke, opacity=opacity) for own in pair
        ]
        self.apart = 0.005 * stroke
        super().__init__(plot, line, 0, *self.edges)

    def redraw(self) -> None:
        step = self.apart * np.linalg.norm(self.w) * self.plot.limits.height / self.plot.area.height
        for edge, level in zip(self.edges, (step, -step), strict=True):
            edge.points = self.plot.path(level_line(self.plot, self.w, self.b, level))


def pair_lines(
    plot: Plot, record: MulticlassRecord, pairs: Sequence[tuple[int, int]]
) -> list[PairLine]:
    return [PairLine(plot, *each, len(pairs)) for each in zip(lines_of(record), pairs, strict=True)]


def hatching(plot: Plot, region: Callable[[np.ndarray], np.ndarray]) -> Regions:
    """Return stripes over a region, which no class's tint could be taken for."""

    def striped(X: np.ndarray) -> np.ndarray:
        across, up, _ = plot.to_frame(X).T
        return (region(X) & ((across + up) % _STRIPES < _STRIPES / 2)) - 1

    return Regions(plot, striped, ["ink"], opacity=0.2, stroke=0, cell=0.04)


def tag(plot: Plot, text: str, point: ArrayLike) -> Words:
    return plot.pin(Words(text, SMALL, bold=True, halo=True).at(plot.to_frame(point)), point)


class PointToClassify(View):
    """A point to be classified: a `ring`, and inside it the marker of the rule's `answer`."""

    def __init__(self, plot: Plot, rule: MulticlassRecord) -> None:
        self.plot, self.rule = plot, rule
        self.disc = Shape(color="background", layer=Layer.ARROW)
        self.rim = Shape(stroke=4, layer=Layer.ARROW)
        self.ring, self.answer = View(self.disc, self.rim), Shape(layer=Layer.ARROW + 0.1)
        super().__init__(self.ring, self.answer)
        plot.attach(self)

    def show(self, point: ArrayLike) -> Self:
        self.point = point
        self.redraw()
        return self

    def redraw(self) -> None:
        place, color = (
            self.plot.to_frame(self.point),
            CLASS_COLORS[self.rule.predict(self.point)[0]],
        )
        size = float(self.plot.area.holds(place))
        place = place if size else self.plot.area.center
        self.disc.points = outline.stamped(outline.CIRCLE, place, 0.21 * size)
        self.rim.points = self.disc.points.copy()
        self.answer.paint(color).points = outline.stamped(CLASS_MARKERS[color], place, 0.11 * size)


class Workload(View):
    """A column for each line of a scheme, with a marker for each class whose points it learns from.

    `show` takes a number of classes. Between whole numbers, the next one's markers grow.
    """

    def __init__(self, box: Box, scheme: str, name: str, noun: str) -> None:
        self.box, self.scheme = box, scheme
        self.title = Words(name, SMALL + 4, limit=max(box.width, 3.2)).at(box.at(0, 0.04), align=0)
        self.figure, self.noun = Number(0, form="{}", size=LARGE), Words(noun, SMALL, "muted")
        self.count = View(self.figure, self.noun)
        self.columns = Shape(color="muted", opacity=0.14, layer=Layer.BAND)
        self.markers = [Shape(color=color, layer=Layer.POINT) for color in CLASS_COLORS]
        self.rest = Shape(color="muted", opacity=0.4, layer=Layer.POINT)
        self.first = Shape()
        """The outline of the first column, which is not drawn."""
        self.picture = View(self.columns, self.rest, *self.markers)
        super().__init__(self.title, self.count, self.picture)

    def for_count(self, formula: Formula) -> Formula:
        """Put a formula where the count is."""
        return formula.fit(self.box.width).at((self.box.left, self.box.top - 0.95), align=0)

    def after_count(self, formula: Formula) -> Formula:
        return formula.at((self.box.right, self.box.top - 0.95), align=1)

    def show(self, classes: float) -> Self:
        box = self.box
        pairs = sorted(pairs_of(int(np.ceil(classes)), self.scheme), key=lambda pair: pair[0])
        width = classes if self.scheme == "ovr" else classes * (classes - 1) / 2
        across = min(1.35, box.width / width)
        down = min(1.45, (box.height - 1.5) / classes)
        top, radius = box.top - 1.45, 0.36 * min(across, down)
        grown = np.clip(width - np.arange(len(pairs)), 0, 1)
        xs = box.left + across * (np.arange(len(pairs)) + grown / 2)
        self.columns.points = outline.joined(
            outline.rounded(Box(x - half, x + half, top - down * classes, top), 0.06)
            for x, half in zip(xs, 0.45 * across * grown, strict=True)
        )
        self.first.points = outline.polygon(
            Box(box.left, box.left + across, top - down * classes, top).corners
        )
        rest = []
        for own, (shape, stamp) in enumerate(
            zip(self.markers, CLASS_MARKERS.values(), strict=True)
        ):
            there = float(np.clip(classes - own, 0, 1))
            places = np.c_[xs, np.full(len(xs), top - down * (own + there / 2))]
            sizes, chosen = radius * grown * there, np.array([own in pair for pair in pairs])
            shape.points = outline.stamped(stamp, places[chosen], sizes[chosen])
            if self.scheme == "ovr" and there:
                rest.append(outline.stamped(stamp, places[~chosen], sizes[~chosen]))
        self.rest.points = outline.joined(rest)
        whole = int(classes)
        count = whole if self.scheme == "ovr" else lines_needed(whole)
        self.figure.show(count).at((box.left, box.top - 0.95), align=0)
        self.noun.at((bounds(self.figure).right + 0.15, box.top - 1.02), align=0)
        return self

"""The pictures of the lecture on the maximum margin."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from linclass.draw import (
    BODY,
    ORIGIN,
    SMALL,
    Arrow,
    Axes,
    Axis,
    Box,
    Formula,
    Layer,
    Series,
    Shape,
    Span,
    Street,
    Table,
    View,
    Weights,
    Words,
    blend,
    outline,
)
from linclass.learn import Dataset, Line
from linclass.learn.geometry import clearances, rotated
from linclass.lessons.shared.weight_space import RING, weight_plot

_MOST_CUTS = 200


def rival_table(
    box: Box, data: Dataset, head: Sequence[str], lines: Sequence[tuple[str, Line]]
) -> Table:
    """Return each named line's count of mistakes, and its distance to the nearest point."""
    rooms = [(name, clearances(data, line)) for name, line in lines]
    rows = [(name, f"{(room <= 0).sum()}", f"{room.min():#.2g}") for name, room in rooms]
    colors = ("muted", "ink", "margin")
    cells = [
        [Words(text, BODY, color, limit=1.8) for text, color in zip(row, colors, strict=True)]
        for row in (head, *rows)
    ]
    return Table(box, cells, pitch=0.75)


def doubling_scale(line: Line, weights: Weights) -> float:
    """Return a scale near 1.6 for a line, at which its figures, as they are printed, double too."""

    def disagreements(scale: float) -> int:
        once, twice = (weights.printed(k * line.w, k * line.b) for k in (scale, 2 * scale))
        return int(np.count_nonzero(2 * once != twice))

    hundredths = sorted(range(120, 250), key=lambda each: abs(each - 160))
    nudges = 0, 0.0007, -0.0013, 0.0019  # too small to show in the scale itself, even doubled
    return min((each / 100 + nudge for nudge in nudges for each in hundredths), key=disagreements)


class CrossSection(Axes):
    """A street cut straight across: the score, against the distance from its middle.

    The score's `rise` and `fall` to each edge, and the `span` between them, are separate mobjects.
    """

    def __init__(self, box: Box, margin: float, distance: str, score: str) -> None:
        across = Axis(-1.5 * margin, 1.5 * margin, distance)
        super().__init__(box, across, Axis(-1.4, 1.4, score, ticks=(-1, 0, 1)))
        street = Street(self, (1 / margin, 0))
        self.add(street.band, street.edges)
        self.rise = Series(self, (0, margin), (0, 1), "ink")
        self.fall = self.curve((0, -margin), (0, -1), "ink")
        self.span = Span(self, (-margin, 0), (margin, 0), "margin")


def allowed_weights(data: Dataset, corners: np.ndarray) -> np.ndarray:
    """Return the part of a convex polygon where some bias gives every point y(w·x + b) ≥ 1."""
    plus, minus = data.X[data.y > 0], data.X[data.y < 0]
    for _ in range(_MOST_CUTS):
        apart = plus[(plus @ corners.T).argmin(axis=0)] - minus[(minus @ corners.T).argmax(axis=0)]
        gaps = (apart * corners).sum(axis=1)
        if gaps.min(initial=2) > 2 - 1e-9:
            break
        corners = outline.clip_polygon(corners, apart[gaps.argmin()], -2)
    return corners


def _weight_axes(plot: Axes) -> View:
    """Return the two axes through the origin, and then their names, each at the farther end."""
    area, (x, y, _) = plot.area, plot.to_frame(ORIGIN)
    starts, ends = [(area.left, y), (x, area.bottom)], [(area.right, y), (x, area.top)]
    lines = Shape(outline.segments(starts, ends), "muted", stroke=1.8, layer=Layer.GRID)
    inward = np.where(np.array([x, y]) <= area.center[:2], 1, -1)
    far = area.center[:2] + inward * (area.width / 2 - 0.35, area.height / 2 - 0.25)
    places = (far[0], y + 0.22 * inward[1]), (x + 0.32 * inward[0], far[1])
    names = (Formula(name, size=SMALL + 2, halo=True) for name in ("w_1", "w_2"))
    return View(lines, *map(Formula.at, names, places))


class Bowl(View):
    """Faint `levels` of the length of w, the `allowed` region, and a `choice` of w on its level.

    A separate `chord` joins two places in the region.
    """

    def __init__(
        self, box: Box, data: Dataset, best: np.ndarray, start: np.ndarray, name: str
    ) -> None:
        plot = self.plot = weight_plot(box, 2.2 * best, 1.15 * start)
        plot.grid.points = outline.NOTHING
        radii = np.linalg.norm(best) * np.arange(1, 9) / 3
        rings = outline.joined(plot.path(radius * RING) for radius in radii)
        self.levels = View(plot, Shape(rings, "muted", stroke=1.3, opacity=0.4, layer=Layer.GRID))
        self.levels.add(axes := _weight_axes(plot))
        corners = allowed_weights(data, plot.limits.corners)
        region = plot.region(corners)
        ends = corners[np.argsort(corners @ rotated(best, 90), kind="stable")[[0, -1]]]
        self.chord = Span(plot, *blend(ends, corners.mean(axis=0), 0.35))
        word = Words(name, SMALL, "margin", limit=1.6, halo=True)
        tips = plot.to_frame(np.vstack([np.linspace(best, start, 6), np.linalg.norm(start) * RING]))
        self.allowed = View(
            Shape(region, "margin", opacity=0.2, layer=Layer.BAND),
            Shape(region, "margin", stroke=2.5),
            plot.beside(word, 2 * best, gap=0, avoid=tips, clear_of=axes[1:]),
        )
        self.level = Shape(color="weight", stroke=3)
        self.arrow = Arrow(plot, ORIGIN, start, name="w").tagged(1)
        self.choice = View(self.level, self.arrow)
        super().__init__(self.levels, self.allowed, self.choice)
        self.show(Line(start, 0))

    def show(self, line: Line) -> Self:
        w = line.w
        self.level.points = self.plot.path(np.linalg.norm(w) * RING)
        self.arrow.show(ORIGIN, w)
        return self

"""The pictures of how SMO chooses its next pair: the points' errors, and the partners' gains."""

from collections.abc import Mapping, Sequence

import numpy as np

from linclass.draw import (
    SMALL,
    Axes,
    Axis,
    Box,
    Formula,
    Marker,
    Points,
    Shape,
    Tween,
    View,
    Words,
    blend,
    set_visibility,
)
from linclass.draw.placing import ink_of
from linclass.learn.data import Floats, Ints
from linclass.lessons.smo.facts import Facts, Parabola

_GOLDEN = 0.618  # successive multiples of it, modulo 1, lie far apart
_PARTED = 1.7  # times the δ of its peak: where a parabola is well clear of the others


class ErrorRow(Points):
    """Some `rows` of the data's `dots`, placed by their errors in a band above a `floor`."""

    def __init__(self, axes: Axes, dots: Points, rows: Ints, errors: Floats, floor: float) -> None:
        self.rows = rows[np.argsort(errors[rows].round(6), kind="stable")]
        self.places = np.c_[
            errors[self.rows], floor + 0.12 + 0.58 * ((0.5 + _GOLDEN * np.arange(len(rows))) % 1)
        ]
        self.sources = dots.plot.to_frame(dots.X[self.rows])
        super().__init__(axes, self.places, dots.y[self.rows], 0.08, counted=False)

    def in_view(self, places: np.ndarray) -> np.ndarray:
        """They are drawn outside the chart too, as they come over from the plot."""
        return np.ones(len(places))

    def arrive(self) -> Tween:
        """Copies of the plot's points move to their places on the chart."""
        start = np.array([self.plot.from_frame(place) for place in self.sources])

        def step(t: float) -> None:
            set_visibility(self.show(blend(start, self.places, t)), min(1, 8 * t))

        return Tween(step, self, run_time=2.2, entering=[self])


class ViolationChart(View):
    """Each point's error before a step, in two `rows`: where αy can rise, and where it can fall.

    Each row has a `title`, and a `shade` where the KKT conditions fail. The `chosen` point is the
    first of the step's pair, and its partner must lie beyond the `threshold`.
    """

    def __init__(self, box: Box, dots: Points, facts: Facts, names: Sequence[str]) -> None:
        first, (errors, rising, falling) = facts.second.pair[0], facts.errors(facts.second.index)
        upper = np.union1d(dots.among(rising), first)
        lower = np.union1d(dots.among(falling), list(facts.partners))
        reach = 1.15 * np.abs(errors[np.r_[upper, lower]]).max()
        x = Axis(-reach, reach, Formula("E", size=SMALL + 2))
        axes = self.axes = Axes(box.inset(-0.7, 0, 0, 0), x, Axis(-1, 1, ticks=()), compact=True)
        axes.add(Shape(axes.path([(-reach, 0), (reach, 0)]), "muted", stroke=1.5))
        self.rows, self.shades, self.titles = [], [], []
        for side, rows, name in zip((1, -1), (upper, lower), names, strict=True):
            floor, title = min(side, 0), Words(name, SMALL, limit=axes.area.width - 0.4, halo=True)
            self.rows.append(ErrorRow(axes, dots, rows, errors, floor))
            self.titles.append(title.at(axes.to_frame((0, floor + 0.87))))
            wrong = Box.around([(0, 0), (-side * reach, side)]).corners
            self.shades.append(axes.patch(wrong, "slack", 0.16))
        self.chosen = self.rows[0].spotlight(np.argmax(self.rows[0].rows == first))
        self.threshold = axes.curve([errors[first]] * 2, (-0.25, -1), "ink", dashed=True, stroke=3)
        super().__init__(axes, *self.rows, *self.shades, *self.titles, self.chosen, self.threshold)


class PartnerChart(View):
    """For each partner, one of the `curves` of gain and one of the `tags`. The first is `best`."""

    def __init__(self, box: Box, partners: Mapping[int, Parabola], gain: str) -> None:
        far = 2 * max(each.peak for each in partners.values())
        top = max(each.height for each in partners.values())
        x = Axis(0, 1.04 * far, Formula("delta", size=SMALL + 2))
        axes = self.axes = Axes(box, x, Axis(0, 1.25 * top, gain, ticks=()))
        self.curves, self.tags = [], list[View]()
        for each in partners.values():
            deltas = np.linspace(0, 2 * each.peak, 61)
            self.curves.append(axes.curve(deltas, each.gain(deltas), "muted", stroke=3.5))
        for row, each in partners.items():
            tag = Words(str(row + 1), SMALL, halo=True)
            flank = _PARTED * each.peak, float(each.gain(_PARTED * each.peak))
            axes.beside(tag, flank, gap=0.12, avoid=ink_of(self.curves), clear_of=self.tags)
            self.tags.append(View(tag, Marker(axes, each.peak, each.height, "ink", 0.07)))
        self.best = Shape(self.curves[0].points, "multiplier", stroke=5)
        super().__init__(axes, *self.curves, self.best, *self.tags)

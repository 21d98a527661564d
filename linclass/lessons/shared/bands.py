"""Charts of error rates: curves with error bands, each named at its right end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from manim import Animation, AnimationGroup
from numpy.typing import ArrayLike

from linclass.draw.charts.series import Series
from linclass.draw.motion import Tween, phase
from linclass.draw.outline import CIRCLE, segments, stamped
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis, round_step
from linclass.draw.plot.linear import Span
from linclass.draw.shape import Shape, View, bounds, set_visibility
from linclass.draw.style import SMALL, TINY, Box, Layer
from linclass.draw.text.words import Words
from linclass.learn.claims import Estimate
from linclass.learn.ties import ascending, first_max

_TAG_WIDTH, _TAG_PITCH, _HEAD = 1.5, 0.3, 0.5
_WAYS = np.array([(0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1), (1, 0)])


@dataclass(frozen=True)
class Curve:
    """One estimate for each place along a chart. A curve in the color "bayes" is a floor."""

    name: str
    color: str
    values: Sequence[Estimate]

    @classmethod
    def exact(cls, name: str, color: str, values: Sequence[float]) -> Self:
        return cls(name, color, [Estimate(value, 0) for value in values])

    @property
    def top(self) -> float:
        return max(each.mean + each.error for each in self.values)


def spread_out(wanted: ArrayLike, pitch: float, low: float, high: float) -> np.ndarray:
    """Return heights near those wanted, in the same order, between two limits and a pitch apart."""
    order = ascending(wanted)
    steps = pitch * np.arange(len(order))
    bases = np.asarray(wanted)[order] - steps
    even = (np.maximum.accumulate(bases) + np.minimum.accumulate(bases[::-1])[::-1]) / 2
    return (np.clip(even, low, high - steps[-1]) + steps)[ascending(order)]


class Floor(Series):
    """The Bayes risk: a dashed line, shaded beneath."""

    def __init__(self, plot: Axes, xs: ArrayLike, ys: ArrayLike) -> None:
        super().__init__(plot, xs, np.asarray(ys), "bayes", dashed=True)
        self.band.opacity = 0.09
        self.remove(self.head)

    def show(self, upto: float) -> Self:
        super().show(upto)
        xs, ys, _ = self.rows.T
        reached = np.r_[xs[xs < self.upto], self.upto]
        along = self.plot.x.fraction
        top = np.c_[reached, np.interp(along(reached), along(xs), ys)]
        self.band.points = self.plot.region(np.vstack([(xs[0], 0), top, (self.upto, 0)]))
        return self


class BandChart(Axes):
    """Axes with a title, for `curves` over the places `xs`. Bring each in with `grow`.

    The bands reach one standard error to each side. The axis reaches at least to `top`.
    Without `dots` the curves are plain levels, and nothing is shaded beneath the Bayes risk.
    """

    def __init__(
        self,
        box: Box,
        x: Axis,
        xs: Sequence[float],
        curves: Mapping[str, Curve],
        title: str,
        *,
        top: float = 0.01,
        dots: bool = True,
    ) -> None:
        top = 1.16 * max(top, *(curve.top for curve in curves.values()))
        ticks = list(np.arange(0, top, round_step(top / 6)))
        y = Axis(-0.04 * top, top, percent=True, ticks=ticks)
        super().__init__(box.inset(-0.4, _TAG_WIDTH + 0.25, 0, _HEAD), x, y)
        self.xs, self.curves = xs, curves
        self.grown: set[str] = set()
        self.head = Box(self.area.left, box.right, self.area.top + 0.1, box.top)
        self.title = Words(title, SMALL + 2, limit=self.head.width)
        self.add(self.title.at(self.head.at(0, 0.5), align=0))
        self.series = {key: self._series(curve, dots) for key, curve in curves.items()}
        ends = [self.place(key, -1)[1] for key in curves]
        heights = spread_out(ends, _TAG_PITCH, self.area.bottom + 0.1, self.area.top - 0.1)
        self.tags = {key: self._tag(key, y) for key, y in zip(curves, heights, strict=True)}

    def _series(self, curve: Curve, dots: bool) -> Series:
        means, errors = np.array([(each.mean, each.error) for each in curve.values]).T
        if (ideal := curve.color == "bayes") and dots:
            return Floor(self, self.xs, means)
        series = Series(self, self.xs, means, curve.color, error=errors, dots=dots, dashed=ideal)
        return series if dots else series.remove(series.head)

    def _tag(self, key: str, height: float) -> View:
        curve, edge = self.curves[key], self.area.right
        name = Words(curve.name, TINY, curve.color, limit=_TAG_WIDTH).at((edge + 0.25, height), 0)
        lead = segments((edge + 0.03, self.place(key, -1)[1]), (edge + 0.19, height))
        return View(name, Shape(lead, curve.color, stroke=1.5))

    def place(self, key: str, index: int) -> np.ndarray:
        """Return where one value of a curve lies in the frame."""
        return self.to_frame((self.xs[index], self.curves[key].values[index].mean))

    def grow(self, *keys: str, run_time: float = 2) -> Animation:
        """Some curves grow from left to right, and their names fade in."""
        self.grown.update(keys)
        tags = View(*(self.tags[key] for key in keys))
        naming = Tween(lambda t: set_visibility(tags, phase(t, 0, 0.3)), tags, run_time=run_time)
        naming.entering = [tags]
        return AnimationGroup(naming, *(self.series[key].grow(run_time) for key in keys))

    def pick(self, key: str, index: int) -> View:
        """Return a ring round one value of a curve, with its figure where no curve runs."""
        curve, place = self.curves[key], self.place(key, index)
        ring = Shape(stamped(CIRCLE, place, 0.14), curve.color, stroke=3, layer=Layer.MARK)
        figure = Words(f"{curve.values[index].mean:.1%}", SMALL, curve.color, halo=True)
        half = np.array([bounds(figure).width / 2, 0.15])
        low, high = self.area.grown(-0.08).corners[[0, 2]]
        spots = np.clip(place[:2] + _WAYS * (half + 0.2), low + half, high - half)
        traces = [
            np.linspace(self.place(other, i), self.place(other, i + 1), 60)
            for other in {key, *self.grown}
            for i in range(len(self.xs) - 1)
        ]
        apart = np.abs(spots[:, None] - np.vstack(traces)[:, :2]) - half
        return View(ring, figure.at(spots[first_max(np.minimum(apart.max(2).min(1), 0.06))]))

    def between(self, first: str, second: str, index: int) -> Span:
        """Return a measure of how far one curve lies from another."""
        ends = ((self.xs[index], self.curves[key].values[index].mean) for key in (first, second))
        return Span(self, next(ends), next(ends), "mistake")


def swept_axis(values: Sequence[float], name: str, *, log: bool = True) -> Axis:
    """Return an axis with a tick at each value, and a little room at both ends."""
    first, last = values[0], values[-1]
    if log:
        room = (last / first) ** 0.08
        return Axis(first / room, last * room, name, log=True, ticks=values)
    room = 0.06 * (last - first)
    return Axis(first - room, last + room, name, ticks=values)

"""Charts: series that grow across a pair of axes, and bars."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from manim import linear
from numpy.typing import ArrayLike

from linclass.draw.motion import Tween, blend
from linclass.draw.outline import CIRCLE, NOTHING, polygon, stamped
from linclass.draw.plot.axes import Axes
from linclass.draw.shape import Shape, View, bounds, set_visibility
from linclass.draw.style import SMALL, Box, Layer
from linclass.draw.text.words import Number, Words

_MOST_CORNERS = 600
_PEN, _MOST_INK, _BANDS = 0.02, 0.3, 30  # a line's width; the share of its box that it may cover


class Series(View):
    """A line through (x, y) values, drawn as far as some x, with a dot at its head.

    `error` adds a band that far above and below. `dots` marks each value that has been reached.
    The `rows` that are drawn hold x, y, and the band's low and high edge.
    """

    def __init__(
        self,
        plot: Axes,
        xs: ArrayLike,
        ys: ArrayLike,
        color: str,
        *,
        error: ArrayLike | None = None,
        dots: bool = False,
        dashed: bool = False,
    ) -> None:
        self.plot, self.dotted, self.dashed = plot, dots, dashed
        spread = np.broadcast_to(0.0 if error is None else error, np.shape(ys))
        self.exact = np.column_stack([xs, ys, ys - spread, ys + spread]).astype(float)
        self.rows = _legible(plot, self.exact)
        self.band = Shape(color=color, opacity=0.22, layer=Layer.BAND)
        self.line = Shape(color=color, stroke=4 if len(self.rows) < 150 else 2)
        self.head = Shape(color=color, layer=Layer.POINT)
        super().__init__(self.band, self.line, self.head)
        plot.attach(self, lambda: self.show(self.upto))
        self.show(self.rows[-1, 0])

    def show(self, upto: float) -> Self:
        self.upto = float(np.clip(upto, self.rows[0, 0], self.rows[-1, 0]))
        rows = np.vstack([self.rows[self.rows[:, 0] < self.upto], self._reached(self.rows)])
        self.tip = self._reached(self.exact)[:2]
        xs, _, low, high = rows.T
        self.line.points = self.plot.path(rows[:, :2], dashed=self.dashed)
        edge = np.vstack([np.c_[xs, high], np.c_[xs, low][::-1]])
        self.band.points = self.plot.region(edge) if (low < high).any() else NOTHING
        places = self.plot.to_frame(np.vstack([rows[: -1 if self.dotted else 0, :2], self.tip]))
        self.head.points = stamped(CIRCLE, places[self.plot.area.grown(1e-6).holds(places)], 0.055)
        return self

    def _reached(self, rows: np.ndarray) -> np.ndarray:
        """Return the row at `upto`, which may lie between two of these."""
        after = np.searchsorted(rows[:, 0], self.upto)
        near, along = rows[max(after - 1, 0) : after + 1], self.plot.x.fraction
        values = [np.interp(along(self.upto), along(near[:, 0]), c) for c in near.T[1:]]
        return np.array([self.upto, *values])

    def grow(self, run_time: float = 2) -> Tween:
        """Draw the series from its first value to its last, at an even pace across the axes."""
        first, last = self.rows[[0, -1], 0]

        def step(t: float) -> None:
            upto = first * (last / first) ** t if self.plot.x.log else blend(first, last, t)
            set_visibility(self.show(upto if t < 1 else last), min(1, 20 * t))

        return Tween(step, self, run_time=run_time, rate_func=linear, entering=[self])


def _legible(plot: Axes, rows: np.ndarray) -> np.ndarray:
    """Return rows to draw. Swings too close to tell apart become their median and range."""
    thinned = _thinned(rows)
    places = plot.to_frame(thinned[:, :2])
    ink, box = np.abs(np.diff(places[:, 1])).sum() * _PEN, Box.around(places)
    if len(rows) < 2 * _BANDS or ink < _MOST_INK * box.width * box.height:
        return thinned
    columns = np.array_split(rows, _BANDS)
    xs = np.r_[rows[0, 0], [each[:, 0].mean() for each in columns[1:-1]], rows[-1, 0]]
    return np.c_[xs, [np.quantile(each[:, 1], (0.5, 0, 1)) for each in columns]]


def _thinned(rows: np.ndarray) -> np.ndarray:
    """Keep the ends, and the lowest and highest value of each narrow column: it looks the same."""
    if len(rows) <= _MOST_CORNERS:
        return rows
    kept = {0, len(rows) - 1}
    for column in np.array_split(np.arange(len(rows)), _MOST_CORNERS // 2):
        kept |= {column[rows[column, 1].argmin()], column[rows[column, 1].argmax()]}
    return rows[sorted(kept)]


class Bars(View):
    """Named horizontal bars from 0 to `most`, each with its value. Show `rows` one at a time."""

    def __init__(
        self,
        box: Box,
        names: Sequence[str],
        most: float,
        colors: str | Sequence[str],
        form: str = "{:#.3g}",
    ) -> None:
        tints = [colors] * len(names) if isinstance(colors, str) else colors
        self.tags = [Words(name, SMALL + 2, "muted", limit=0.36 * box.width) for name in names]
        self.values = [Number(most, form=form, size=SMALL + 2, color=tint) for tint in tints]
        self.bars = [Shape(color=tint, opacity=0.75) for tint in tints]
        self.start = box.left + max(bounds(tag).width for tag in self.tags) + 0.25
        self.unit = (box.right - bounds(self.values[0]).width - 0.4 - self.start) / most
        self.heights = box.center[1] + min(0.85, box.height / len(names)) * (
            (len(names) - 1) / 2 - np.arange(len(names))
        )
        self.rows = [View(*row) for row in zip(self.tags, self.bars, self.values, strict=True)]
        super().__init__(*self.rows)
        for i, tag in enumerate(self.tags):
            tag.at((self.start - 0.25, self.heights[i]), align=1)
            self.show(i, 0)

    def show(self, i: int, value: float) -> Self:
        end, y = self.start + max(value * self.unit, 0.02), self.heights[i]
        self.bars[i].points = polygon(Box(self.start, end, y - 0.19, y + 0.19).corners)
        self.values[i].show(value).at((end + 0.18, y), align=0)
        return self

    def grow(self, i: int, value: float, run_time: float = 1) -> Tween:
        return Tween(lambda t: self.show(i, t * value), self.rows[i], run_time=run_time)

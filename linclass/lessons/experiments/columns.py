"""Error rates as upright bars on one scale, with their standard errors and the Bayes risk."""

from collections.abc import Sequence
from dataclasses import dataclass

from linclass.draw import outline
from linclass.draw.motion import Tween, phase
from linclass.draw.shape import Shape, View, set_visibility
from linclass.draw.style import SMALL, TINY, Box, Layer
from linclass.draw.text.words import Number, Words
from linclass.learn.claims import Estimate

FLOOR_NAME = 1.55
"""The width that the name of the Bayes risk takes, at the right of the box."""


@dataclass(frozen=True)
class Column:
    """A bar in the middle of its `slot`, of which only the width and the place across count."""

    slot: Box
    name: str
    color: str
    value: Estimate


class Columns(View):
    """A baseline for `bars`, which come in with `grow`, and for the Bayes risk as a `floor`.

    Below each bar are its figure and its name. `floor` holds a dashed line and its name.
    """

    def __init__(self, box: Box, columns: Sequence[Column], bayes: float, name: str) -> None:
        self.columns = columns
        self.base = box.bottom + (0.95 if any(each.name for each in columns) else 0.5)
        most = max(bayes, 0.001, *(each.value.mean + each.value.error for each in columns))
        self.unit = (box.top - 0.15 - self.base) / most
        right, height = box.right - FLOOR_NAME, self.base + bayes * self.unit
        ground = outline.segments((box.left, self.base), (right, self.base))
        super().__init__(Shape(ground, "muted", stroke=1.5))
        dashes = outline.dashes([(box.left, height), (right, height)])
        self.floor = View(
            Shape(dashes, "bayes", stroke=4, layer=Layer.MARK),
            Words(name, TINY, "bayes", limit=FLOOR_NAME - 0.15).at((right + 0.15, height), align=0),
        )
        self.figures = [
            Number(each.value.mean, form="{:.1%}", size=SMALL + 2, color=each.color)
            for each in columns
        ]
        self.bars = list(map(self._bar, columns, self.figures))

    def _bar(self, column: Column, figure: Number) -> View:
        x, value, room = column.slot.center[0], column.value, column.slot.width - 0.1
        low, high = (self.base + (value.mean + way * value.error) * self.unit for way in (-1, 1))
        starts, ends = (
            [(x + side, low), (x + side, high), (x, y)] for side, y in ((-0.1, low), (0.1, high))
        )
        whisker = outline.segments(starts, ends) if value.error else outline.NOTHING
        bar = View(
            Shape(color=column.color, opacity=0.7, layer=Layer.BAND),
            Shape(whisker, stroke=2.5, layer=Layer.MARK),
            figure.at((x, self.base - 0.3)),
        )
        if column.name:
            bar.add(Words(column.name, SMALL - 4, "muted", limit=room).at((x, self.base - 0.73)))
        return bar

    def grow(self, index: int, run_time: float = 1.2) -> Tween:
        bar, column = self.bars[index], self.columns[index]
        x, half = column.slot.center[0], min(0.6, 0.36 * column.slot.width)

        def step(t: float) -> None:
            top = self.base + max(t * column.value.mean * self.unit, 0.03)
            bar[0].points = outline.polygon(Box(x - half, x + half, self.base, top).corners)
            self.figures[index].show(t * column.value.mean)
            set_visibility(bar, min(1, 5 * t))
            set_visibility(bar[1], phase(t, 0.9, 1))

        tween = Tween(step, bar, run_time=run_time)
        tween.entering = [bar]
        return tween

"""The slider that shows where a parameter stands."""

from typing import Self

import numpy as np

from linclass.draw import outline
from linclass.draw.charts.meters import SettingMeter, brief
from linclass.draw.plot.axis import Axis
from linclass.draw.shape import Shape, View
from linclass.draw.style import TINY, Box, Layer
from linclass.draw.text.formula import Readout
from linclass.draw.text.symbols import SYMBOLS
from linclass.draw.text.words import Words

RAIL = 1.17
"""The height of a slider, with its value and its ticks."""
_NOTCH = np.array([0, 0.07])


def railed(box: Box) -> Box:
    """Return the part of a box that a slider spans, and the charts that share its scale."""
    return box.inset(0.9, 0.25, 0, 0)


class Slider(View):
    """A rail with ticks and a knob, under the value that it stands at."""

    def __init__(self, box: Box, axis: Axis, symbol: str) -> None:
        self.box, self.axis, self.level = box, axis, box.bottom + 0.47
        self.value = SettingMeter(symbol, 0.111)
        self.value.at((box.left, box.top - 0.2), align=0)
        marks = axis.marks(5 if axis.log else 4)
        places = np.array([self._place(value) for value, _ in marks])
        notches = outline.segments(places - _NOTCH, places + _NOTCH)
        rail = outline.segments(self._place(axis.low), self._place(axis.high))
        self.rail = Shape(outline.joined([rail, notches]), "muted", stroke=2.5)
        ticks = [
            Words(brief(value), TINY, "muted").at((x, box.bottom + 0.15))
            for (value, _), (x, _) in zip(marks, places, strict=True)
        ]
        self.knob = Shape(color=SYMBOLS[symbol], layer=Layer.MARK)
        super().__init__(self.value, self.rail, *ticks, self.knob)

    def _place(self, value: float) -> np.ndarray:
        return np.array([self.box.left + self.axis.fraction(value) * self.box.width, self.level])

    def beside(self, other: Readout) -> None:
        """Put another figure, as wide as it will get, level with the slider's own."""
        other.fit(self.box.width - 1.75).at((self.box.right, self.box.top - 0.2), align=1)

    def show(self, value: float) -> Self:
        self.value.read(value)
        self.knob.points = outline.stamped(outline.CIRCLE, self._place(value), 0.11)
        return self

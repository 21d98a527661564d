"""The line of figures above a loop."""

from collections.abc import Sequence
from typing import Self

from linclass.core.prose import in_notation
from linclass.draw.shape import View, bounds
from linclass.draw.style import BODY, PIXEL, Box, notation
from linclass.draw.text.words import Number, Words
from linclass.figures.stories import CounterReading

_SPACE, _GAP = 0.3, 1.1  # in ems: after a name, and after its figure


class Counter(View):
    """Names, each with room for the longest figure among some `samples`, so that none moves."""

    def __init__(self, box: Box, samples: Sequence[Sequence[CounterReading]]) -> None:
        super().__init__()
        names = [
            in_notation(each.name, notation()) if each.symbols else each.name for each in samples[0]
        ]
        longest = [max(len(each.text) for each in column) for column in zip(*samples, strict=True)]
        widths = [
            bounds(Words(name)).width
            + (_SPACE + 0.5 * digits + _GAP * (1 if digits else 0.3)) * BODY * PIXEL
            for name, digits in zip(names, longest, strict=True)
        ]
        total = sum(widths) - _GAP * BODY * PIXEL
        scale = min(1, box.width / total)
        size, pen, height = scale * BODY, box.center[0] - scale * total / 2, box.center[1]
        self.figures = [Number("0", form="{}", size=size, color=each.color) for each in samples[0]]
        for name, figure, width in zip(names, self.figures, widths, strict=True):
            words = Words(name, size).at((pen, height), align=0)
            self.add(
                words, figure.at((bounds(words).right + _SPACE * size * PIXEL, height), align=0)
            )
            pen += scale * width

    def show(self, readings: Sequence[CounterReading]) -> Self:  # type: ignore[override]
        for figure, reading in zip(self.figures, readings, strict=True):
            figure.show(reading.text)
        return self

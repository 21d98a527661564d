"""Square grids. With one step on both axes, a slope can be read off by counting cells."""

import math

from linclass.draw.plot.axis import Axis, round_step
from linclass.draw.plot.ticks import Tick, TickLabel
from linclass.draw.shape import bounds
from linclass.draw.style import Box

_LEAST_CELL, _GAP = 0.5, 0.2  # in the frame: a cell's side, and the room between two numbers
_ROOM = 0.7  # on the left, beyond which the numbers are turned


def square_ticks(area: Box, x: Axis, y: Axis) -> list[Tick]:
    """Return ticks for two axes of one scale, at the finest step that has room for its numbers."""
    length = area.width / (x.unit * (x.high - x.low))
    step = round_step(_LEAST_CELL / length)
    while True:
        across, up = _ticks(0, x, step), _ticks(1, y, step)
        turned = _width(up) > _ROOM
        if _width(across + up * turned) + _GAP < step * length:
            return across + _ticks(1, y, step, turned)
        step = round_step(1.5 * step)


def _ticks(which: int, axis: Axis, step: float, turned: bool = False) -> list[Tick]:
    marks = axis.marks(math.ceil(axis.unit * (axis.high - axis.low) / step))
    return [Tick(which, float(value), text, turned) for value, text in marks]


def _width(ticks: list[Tick]) -> float:
    return max((bounds(TickLabel(tick)).width for tick in ticks), default=0)

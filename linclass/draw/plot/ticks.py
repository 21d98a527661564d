"""The numbers along a pair of axes, and the grid lines that run from them."""

import math
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from linclass.draw import outline
from linclass.draw.plot.axis import Axis
from linclass.draw.shape import bounds, set_presence
from linclass.draw.style import PIXEL, TINY, Box
from linclass.draw.text.typeset import set_text
from linclass.draw.text.words import Words

_SPACING = 0.8  # the least distance between ticks, in the frame


@dataclass(frozen=True)
class Tick:
    """A number at a `value` of the x axis (0) or the y axis (1), `turned` if it is too wide."""

    axis: int
    value: float
    text: str
    turned: bool = False


class TickLabel(Words):
    def __init__(self, tick: Tick) -> None:
        super().__init__(tick.text, TINY, "muted")
        self.tick = tick
        if tick.turned:
            self.rotate(math.pi / 2)

    def place(self, area: Box, x: Axis, y: Axis, taken: Collection[Box], presence: float) -> None:
        """Stand beside the area. It is hidden beyond the axis's ends, and in a place taken."""
        tick = self.tick
        share = float((x, y)[tick.axis].fraction(tick.value))
        along = float(np.clip(share, 0, 1))
        if tick.axis == 0:
            self.at((area.left + along * area.width, area.bottom - 0.25))
        elif tick.turned:
            self.move_to((area.left - 0.25, area.bottom + along * area.height, 0))
        else:
            self.at((area.left - 0.1, area.bottom + along * area.height), align=1)
        box = bounds(self)
        fits = box.right < area.right + 0.25 and box.top < area.top + 0.15
        fits &= not tick.turned or box.bottom > area.bottom - 0.1  # clear of the other axis's
        free = fits and abs(share - along) < 1e-6 and all(box.overlap(b) < -0.1 for b in taken)
        set_presence(self, presence * free)


def choose_ticks(area: Box, x: Axis, y: Axis, room: float) -> list[Tick]:
    """Return as many ticks as can be labelled. The y axis has `room` for numbers on its left."""
    for most in range(max(2, round(area.width / _SPACING)), 0, -1):
        across = x.marks(most)
        gaps = np.diff(x.fraction([value for value, _ in across])) * area.width
        if gaps.min(initial=9) > 0.2 + _width(across):
            break
    for most in range(max(2, round(area.height / _SPACING)), 0, -1):
        up = y.marks(most)
        turned = _width(up) > room
        gaps = np.diff(y.fraction([value for value, _ in up])) * area.height
        if gaps.min(initial=9) > 0.1 + (_width(up) if turned else 0.15):
            break
    return [
        *(Tick(0, float(f"{value:.12g}"), text) for value, text in across),
        *(Tick(1, float(f"{value:.12g}"), text, turned) for value, text in up),
    ]


def _width(marks: list[tuple[float, str]]) -> float:
    """Return the width of the widest label, without typesetting those that may not be chosen."""
    ems = (sum(set_text(character).advance for character in text) for _, text in marks)
    return max(ems, default=0) * TINY * PIXEL


def grid_lines(area: Box, x: Axis, y: Axis, ticks: Collection[Tick]) -> np.ndarray:
    """Return the outline of a line across the area at each of these ticks that is in view."""
    lines = []
    for tick in ticks:
        share = float((x, y)[tick.axis].fraction(tick.value))
        if -1e-6 <= share <= 1 + 1e-6:
            ends = [(share, 0), (share, 1)] if tick.axis == 0 else [(0, 1 - share), (1, 1 - share)]
            lines.append(outline.segments(*(area.at(*end) for end in ends)))
    return outline.joined(lines)

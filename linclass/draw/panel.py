"""The column beside the plot, for what is to be read. It lays out whatever it is given."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from manim import Animation, AnimationGroup, Mobject

from linclass.draw.motion import Hide, Show, Swap, Tween
from linclass.draw.shape import View, bounds
from linclass.draw.style import PANEL, Box
from linclass.draw.text.words import Lettering

Row = Mobject | Sequence[Mobject]
"""One thing, or a list of things that take turns in one place, such as steps of a derivation."""

_GAP, _LEAST_GAP = 0.55, 0.15
_SHORTEST_CHART = 2.6


def arrange(box: Box, rows: Sequence[Row], down: float = 0.5, gap: float = _GAP) -> Box:
    """Center rows one under another in a box, and return the part of it that they take.

    `down` is 0 for the top and 1 for the bottom. Lettering that is too wide shrinks, and the
    gaps close up if the box is too short.
    """
    places = [[row] if isinstance(row, Mobject) else list(row) for row in rows]
    for item in (item for place in places for item in place):
        if isinstance(item, Lettering):
            item.fit(box.width)
    heights = np.array([max(bounds(item).height for item in place) for place in places])
    gap = min(gap, max((box.height - heights.sum()) / max(len(rows) - 1, 1), _LEAST_GAP))
    whole = heights.sum() + gap * (len(rows) - 1)
    top = box.top - down * (box.height - whole)
    middles = top - np.cumsum(heights + gap) + gap + heights / 2
    for place, middle in zip(places, middles, strict=True):
        for item in place:
            item.shift(np.array([box.center[0], middle, 0]) - bounds(item).center)
    return Box(box.left, box.right, top - whole, top)


class Panel:
    """A lecture's `self.panel`. The plot makes room for it as soon as something is shown here.

    `shown()` gives what it now holds, and `closing()` the motions that give its room back.
    """

    box = PANEL

    def __init__(
        self, shown: Callable[[], list[Mobject]], closing: Callable[[], list[Tween]]
    ) -> None:
        self._shown, self._closing = shown, closing

    def arrange(self, *rows: Row) -> None:
        """Put rows in their places, centered one under another, to be shown later."""
        arrange(self.box, rows, down=0.45)

    def below(self, *rows: Row) -> Box:
        """Put rows at the top, and return the room that is left under them, as for a chart."""
        taken = arrange(self.box.inset(0, 0, _SHORTEST_CHART, 0.1), rows, down=0, gap=0.35)
        return Box(self.box.left, self.box.right, self.box.bottom, taken.bottom - 0.35)

    def above(self, *rows: Row) -> Box:
        """Put rows at the bottom, and return the room that is left over them."""
        taken = arrange(self.box.inset(0, 0, 0.1, _SHORTEST_CHART), rows, down=1, gap=0.35)
        return Box(self.box.left, self.box.right, taken.top + 0.35, self.box.top)

    def between(self, top: Sequence[Row], bottom: Sequence[Row]) -> Box:
        """Put rows at the top and at the bottom, and return the room that is left between them."""
        return replace(self.below(*top), bottom=self.above(*bottom).bottom)

    def show(self, *rows: Mobject) -> Tween:
        """Arrange rows and fade them in, in place of all that the panel holds."""
        self.arrange(*rows)
        return self.replace(*rows)

    def replace(self, *mobjects: Mobject) -> Tween:
        """Fade in what has its place already, in place of all that the panel holds."""
        shown = self._shown()
        return Swap(View(*shown), View(*mobjects)) if shown else Show(*mobjects)

    def clear(self) -> Animation:
        """Fade out all that the panel holds, and give the plot the whole stage again."""
        return AnimationGroup(Hide(*self._shown()), *self._closing(), lag_ratio=0.7)

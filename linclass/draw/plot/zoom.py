"""Axes that draw back, to hold something taller."""

from dataclasses import replace

from linclass.draw.motion import blend, phase
from linclass.draw.plot.axes import Axes
from linclass.draw.shape import View, bounds, set_visibility


class Zoom(View):
    """The upright scale of a plot, `near` as it was made, and `far` as on some `wider` axes."""

    def __init__(self, plot: Axes, wider: Axes) -> None:
        self.plot, self.scales = plot, (plot.y, wider.y)
        self.near, self.far = (
            View(
                each.grid,
                *(t for t in (*each.ticks, *each.names) if bounds(t).right < each.area.left),
            )
            for each in (plot, wider)
        )
        super().__init__(self.near, self.far)

    def show(self, t: float) -> None:
        """Go a fraction of the way from near to far. The ticks are hidden in between."""
        near, far = self.scales
        low, high = blend((near.low, near.high), (far.low, far.high), t)
        self.plot.y = replace(near, low=low, high=high)
        set_visibility(self.near, 1 - phase(t, 0, 0.2))
        set_visibility(self.far, phase(t, 0.8, 1))

"""A dot on a chart."""

from typing import Self

from linclass.draw.outline import CIRCLE, stamped
from linclass.draw.plot.axes import Axes
from linclass.draw.shape import Shape
from linclass.draw.style import Layer


class Marker(Shape):
    """A dot at a point of some axes. It is not drawn while the point is out of view."""

    def __init__(self, plot: Axes, x: float, y: float, color: str, radius: float = 0.1) -> None:
        super().__init__(color=color, halo=3, layer=Layer.MARK)
        self.plot, self.radius = plot, radius
        plot.attach(self)
        self.show(x, y)

    def show(self, x: float, y: float) -> Self:
        self.point = x, y
        self.redraw()
        return self

    def redraw(self) -> None:
        places = self.plot.to_frame([self.point])
        self.points = stamped(CIRCLE, places[self.plot.area.grown(1e-6).holds(places)], self.radius)

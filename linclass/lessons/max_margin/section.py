"""A street cut straight across: the score, against the distance from its middle."""

from linclass.draw.charts.series import Series
from linclass.draw.plot.axes import Axes, Axis
from linclass.draw.plot.linear import Span, Street
from linclass.draw.style import Box


class CrossSection(Axes):
    """Axes that hold the street. The score's `rise` and `fall` to each edge, and the `span`
    between the edges, are separate mobjects.
    """

    def __init__(self, box: Box, margin: float, distance: str, score: str) -> None:
        across = Axis(-1.5 * margin, 1.5 * margin, distance)
        super().__init__(box, across, Axis(-1.4, 1.4, score, ticks=(-1, 0, 1)))
        street = Street(self, (1 / margin, 0))
        self.add(street.band, street.edges)
        self.rise = Series(self, (0, margin), (0, 1), "ink")
        self.fall = self.curve((0, -margin), (0, -1), "ink")
        self.span = Span(self, (-margin, 0), (margin, 0), "margin")

"""Words on a plot, for when a linear rule has no boundary to show."""

from numpy.typing import ArrayLike

from linclass.core.prose import in_notation
from linclass.draw.outline import rounded
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.linear import LinearView, Weighted
from linclass.draw.shape import Shape, View, bounds, set_presence
from linclass.draw.style import PLOT, SMALL, Layer, notation
from linclass.draw.text.words import Words

NO_BOUNDARY = "𝒘 = 0: there is no boundary"
OUTSIDE = "the boundary is outside the plot"


class BoundaryNotice(LinearView):
    """Shows the words `flat` while w = 0, `away` while the boundary misses the view, or nothing."""

    def __init__(
        self,
        plot: Axes,
        w: Weighted | ArrayLike,
        b: float = 0,
        *,
        flat: str = "",
        away: str = OUTSIDE,
    ) -> None:
        room = min(plot.area.width, PLOT.width - 1.05) - 0.4
        flat = flat or in_notation(NO_BOUNDARY, notation())
        self.flat, self.away = _card(flat, room), _card(away, room)
        super().__init__(plot, w, b, self.flat, self.away)

    def redraw(self) -> None:
        flat = not self.w.any()
        for card, shown in ((self.flat, flat), (self.away, not flat and not self.in_view)):
            card.shift(self.plot.area.at(0.5, 0) - bounds(card).grown(0.1).at(0.5, 0))
            set_presence(card, float(shown))


def _card(text: str, room: float) -> View:
    words = Words(text, SMALL, limit=room)
    return View(Shape(rounded(bounds(words).grown(0.08)), "background", layer=Layer.ARROW), words)

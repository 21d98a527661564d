"""Which marker is which class."""

import numpy as np

from linclass.draw.outline import rounded, stamped
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.points import MARKERS
from linclass.draw.shape import Shape, View, bounds
from linclass.draw.style import HEADING, PLOT, SMALL, STAGE, TINY, Layer
from linclass.draw.text.formula import Formula
from linclass.draw.text.words import Words, row, stack
from linclass.learn.data import Dataset


class Legend(View):
    """The classes' markers and names, over any `note` and the data's credit, at the top right.

    That of a `plot` which stands elsewhere than in the usual place lies in the plot's own corner.
    """

    def __init__(self, data: Dataset, note: str = "", plot: Axes | None = None) -> None:
        negative, positive = data.classes or ("", "")
        self.positive = _key("positive", positive, "+1") if data.classes else View()
        self.negative = _key("negative", negative, "−1") if data.classes else View()
        credit = data.credit and f"data: {data.credit}"
        note = " · ".join(filter(None, (note, credit)))
        limit = HEADING.width * (0.62 if credit else 0.5) - 0.2
        self.note = Words(note, TINY, "muted", limit=limit) if note else View()
        super().__init__(self.positive, self.negative)
        if plot is None or plot.box in (PLOT, STAGE):
            self._in_heading(bool(note))
        else:
            self._in_corner(plot, credit)

    def _in_heading(self, noted: bool) -> None:
        keys = row(self.positive, self.negative, gap=0.45)
        keys.shift(HEADING.at(1, 0.17 if noted else 0.5) - [bounds(keys).right, 0, 0])
        if noted:
            self.add(self.note.at(HEADING.at(1, 0.85), align=1))

    def _in_corner(self, plot: Axes, credit: str) -> None:
        below = [Words(credit, TINY, "muted")] if credit else []
        keys = stack(plot.area, self.positive, self.negative, *below, align=0, gap=0.12)
        self.add(*below)
        card = rounded(bounds(keys).grown(0.1))
        self.add(Shape(card, "background", opacity=0.85, layer=Layer.ARROW))
        keys.set_z_index(Layer.TEXT)

        def redraw() -> None:
            self.shift(plot.area.at(1, 0) - bounds(self).at(1, 0) - np.array([0.06, 0.06, 0]))

        plot.attach(self, redraw)
        redraw()


def _key(color: str, name: str, sign: str) -> View:
    marker = Shape(stamped(MARKERS[color], (0, 0), 0.095), color, layer=Layer.POINT)
    if name.replace("-", "−") in (sign, sign.lstrip("+")):
        return row(marker, Formula(f"y = {sign}", size=SMALL, color=color), gap=0.14)
    return row(
        marker, Words(name, SMALL, color, limit=2), Words(f"({sign})", SMALL, color), gap=0.14
    )

"""The Lagrangian against the length of w: the primal bowl, a tilted curve, and its floor."""

from typing import Self

import numpy as np

from linclass.draw.outline import CIRCLE, stamped
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.shape import Shape, View
from linclass.draw.style import BODY, SMALL, Box, Layer
from linclass.draw.text.formula import Formula
from linclass.draw.text.words import Words
from linclass.lessons.shared.lagrangian import Slice

_LONGEST, _HIGHEST = 2.0, 3.2
"""The ends of the axes, as multiples of the optimum's length and value."""
_LENGTHS = np.linspace(0, _LONGEST, 101)


class SaddleChart(View):
    """Shows a `Slice`. Its parts come in one by one, and `show` sets the price."""

    def __init__(self, box: Box, cut: Slice, wall: str, floor: str, dual: str) -> None:
        self.cut, self.units = cut, np.array([cut.svm.norm, cut.svm.primal])
        length = Axis(0, _LONGEST * cut.svm.norm, Formula("norm(w)", size=SMALL + 4))
        self.axes = Axes(box, length, Axis(0, _HIGHEST * cut.svm.primal))
        self.bowl = Shape(self._path(_LENGTHS, cut.value(_LENGTHS, 0)), "weight", stroke=4.5)
        self.bowl_name = Formula("1/2 norm(w)^2", size=SMALL + 4).at(self._place(1.42, 2.78))
        shaded = self.axes.region(Box(0, 1, 0, _HIGHEST).corners * self.units)
        edge = self.axes.path(np.array([[1, 0], [1, _HIGHEST]]) * self.units)
        self.wall = View(
            Shape(shaded, "slack", opacity=0.1, layer=Layer.SHADE),
            Shape(edge, "slack", stroke=2.5),
            Words(wall, SMALL, "slack", limit=2).at(self._place(0.65, 2.95)),
        )
        self.optimum = Shape(color="weight", halo=4, layer=Layer.MARK)
        self.curve = Shape(color="ink", stroke=3.5)
        self.curve_name = Formula("L", size=BODY)
        self.discount = Shape(color="ink", opacity=0.18, layer=Layer.BAND)
        self.low = Shape(color="multiplier", halo=3, layer=Layer.ARROW)
        self.level = Shape(color="multiplier", stroke=2.5)
        self.level_name = Words(floor, SMALL, "multiplier", limit=1.5)
        self.floor = View(self.level, self.level_name)
        self.trail = Shape(color="multiplier", stroke=4.5)
        self.trail_name = Words(dual, SMALL, "multiplier", limit=2.3).at(self._place(1.4, 0.22))
        super().__init__(
            self.curve, self.curve_name, self.discount, self.low, self.floor, self.trail
        )
        self.show(0)

    def _place(self, length: float, value: float) -> np.ndarray:
        return self.axes.to_frame(np.array([length, value]) * self.units)

    def _path(self, lengths: np.ndarray, values: np.ndarray, dashed: bool = False) -> np.ndarray:
        return self.axes.path(np.c_[lengths * self.units[0], values], dashed=dashed)

    def mark(self, length: float) -> None:
        """Put the `optimum` dot on the bowl, at a multiple of the best length."""
        self.optimum.points = stamped(CIRCLE, self._place(length, length**2), 0.12)

    def show(self, price: float, reached: float = 0) -> Self:
        """Tilt the curve by a multiple of the best multipliers. The trail runs to `reached`."""
        values, low = self.cut.value(_LENGTHS, price), float(self.cut.floor(price))
        self.curve.points = self._path(_LENGTHS, values)
        named = float(self.cut.value(0.1, price)) / self.units[1]
        self.curve_name.at(self._place(0.2, min(named + 0.2, _HIGHEST - 0.2)))
        allowed = _LENGTHS[_LENGTHS >= 1]
        upper, lower = (
            np.c_[allowed * self.units[0], self.cut.value(allowed, p)] for p in (0, price)
        )
        self.discount.points = self.axes.region(np.vstack([upper, lower[::-1]]))
        self.low.points = stamped(CIRCLE, self._place(price, low / self.units[1]), 0.075)
        self.level.points = self._path(_LENGTHS[[0, -1]], np.array([low, low]), dashed=True)
        self.level_name.at(self._place(0.04, low / self.units[1]) - [0, 0.24, 0], align=0)
        prices = np.linspace(0, max(price, reached), 60)
        self.trail.points = self._path(prices, self.cut.floor(prices))
        return self

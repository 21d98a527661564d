"""The validation error of a kernel SVM over a grid of C and γ, as squares that redden with it."""

import numpy as np

from linclass.draw import outline
from linclass.draw.plot.axes import Axes
from linclass.draw.plot.axis import Axis
from linclass.draw.shape import Shape, View
from linclass.draw.style import SMALL, Box, Layer
from linclass.draw.text.formula import Formula, Readout
from linclass.draw.text.typeset import quoted
from linclass.draw.text.words import stack
from linclass.learn.validation import GridSearch

_SHADES = 10


class ErrorMap(View):
    """`axes`, a key and `shades` of squares, best first. The `winner` marks the best square.

    `name` is the word for the error.
    """

    def __init__(self, box: Box, search: GridSearch, name: str) -> None:
        head, rest = box.rows(0.6, 5.2)
        (x, across), (y, up) = _ruled(search.prices, "C"), _ruled(search.gammas, "gamma")
        self.axes = axes = Axes(rest, x, y)

        def square(row: int, column: int) -> np.ndarray:
            corners = Box(*across[column : column + 2], *up[row : row + 2]).corners
            return outline.polygon(axes.to_frame(corners))

        errors = np.log(search.errors + 0.005)
        levels = np.round((_SHADES - 1) * (errors - errors.min()) / (np.ptp(errors) or 1))
        self.shades = [
            Shape(
                outline.joined(square(*cell) for cell in np.argwhere(levels == level)),
                "mistake",
                opacity=0.04 + 0.08 * level,
                layer=Layer.BAND,
            )
            for level in range(_SHADES)
        ]
        span = (search.errors.min(), search.errors.max())
        key = Readout(
            quoted(f"{name}:"), *span, form="{:.1%} – {:.1%}", color="mistake", size=SMALL
        )
        self.key = stack(head.inset(1.05, 0, 0, 0), key, down=0)
        self.winner = Shape(square(*search.best), stroke=4, layer=Layer.MARK)
        axes.remove(axes.grid).names[1].rotate(-np.pi / 2)
        super().__init__(axes, self.key, *self.shades, self.winner)


def _ruled(values: np.ndarray, symbol: str) -> tuple[Axis, np.ndarray]:
    """Return an axis for values in equal ratios, and the borders between their squares."""
    ratio = values[1] / values[0]
    borders = np.append(values, values[-1] * ratio) / np.sqrt(ratio)
    return Axis(borders[0], borders[-1], Formula(symbol, size=SMALL + 6), log=True), borders

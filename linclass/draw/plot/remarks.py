"""Passing remarks on a plot of the user's data: shadows on an axis, the spread, and a notice."""

from itertools import product
from typing import Any, Protocol

import numpy as np
from manim import linear
from numpy.typing import ArrayLike

from linclass.draw.motion import Tween, blend, phase
from linclass.draw.outline import rounded
from linclass.draw.plot.data_plot import DataAxes
from linclass.draw.plot.linear import Span
from linclass.draw.plot.points import Points
from linclass.draw.shape import Shape, View, bounds, set_visibility
from linclass.draw.style import SMALL, Box, Layer
from linclass.draw.text.formula import Highlight
from linclass.draw.text.words import Words

_MOST_SHADOWS = 150


class Scatter(Protocol):
    """The data's `dots` on a plot or a stage."""

    @property
    def dots(self) -> Any: ...
    def to_frame(self, points: ArrayLike, /) -> np.ndarray: ...


def cast_shadows(plot: DataAxes, axis: int, dots: Points | None = None) -> Tween:
    """An axis's name lights up, while copies of the points slide onto that axis and fade."""
    dots = plot.dots if dots is None else dots
    some = slice(None, None, 1 + len(dots.X) // _MOST_SHADOWS)
    start, end = dots.X[some], dots.X[some].copy()
    other = (plot.y, plot.x)[axis]
    end[:, 1 - axis] = blend(other.low, other.high, 0.02)
    shadows = Points(plot, start, dots.labels[some], 0.8 * dots.radius, opacity=0.8, counted=False)
    view = View(shadows, *(Highlight(name) for name in plot.names[axis : axis + 1]))

    def step(t: float) -> None:
        shadows.show(blend(start, end, phase(t, 0, 0.55)))
        set_visibility(view, phase(t, 0, 0.1) - phase(t, 0.85, 1))

    plot.attach(view, lambda: None)
    return Tween(step, view, run_time=1.6, rate_func=linear, entering=[view], leaving=[view])


def spread(plot: DataAxes) -> View:
    """Return a bar along each standardized axis, one standard deviation to each side of 0."""
    scaled = np.array([(axis.shift, axis.unit) != (0, 1) for axis in (plot.x, plot.y)])
    scaled &= np.ptp(plot.dots.X, axis=0) > 0
    middle = np.where(scaled, 0, plot.limits.center[:2])
    return View(*(Span(plot, middle - way, middle + way) for way in np.eye(2)[scaled]))


def notice(plot: Scatter, area: Box, text: str) -> View:
    """Return a line of text on a card, where it hides least of the data."""
    return card_clear_of(plot.to_frame(plot.dots.X), area, text)


def card_clear_of(places: np.ndarray, area: Box, text: str, color: str = "ink") -> View:
    """Return a line of text on a card, at an area's top or bottom, hiding the fewest `places`."""
    words = Words(text, SMALL, color, limit=area.width - 0.7)

    def card_at(across: float, down: float) -> Box:
        return bounds(words.at(area.grown(-0.35).at(across, down), align=across)).grown(0.15)

    # On the right, it would be taken for something in the panel, and the plot would make room.
    choices = product((0.5, 0), (0, 1))
    best = min(choices, key=lambda at: card_at(*at).grown(0.08).holds(places).sum())
    card = rounded(card_at(*best))
    return View(
        Shape(card, "background", opacity=0.9, layer=Layer.ARROW),
        Shape(card, "muted", stroke=2, layer=Layer.ARROW),
        words,
    )

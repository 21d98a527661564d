"""Passing remarks on a plot of the user's data: shadows on an axis, the spread, and a notice."""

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
    """Return a line of text on a card, at the top or the bottom of an area: where it hides less."""
    words = Words(text, SMALL, limit=area.width - 0.7)
    places = plot.to_frame(plot.dots.X)

    def card_at(down: float) -> Box:
        return bounds(words.at(area.grown(-0.45).at(0.5, down))).grown(0.15)

    card = rounded(card_at(min((0, 1), key=lambda down: card_at(down).holds(places).sum())))
    return View(
        Shape(card, "background", opacity=0.9, layer=Layer.ARROW),
        Shape(card, "muted", stroke=2, layer=Layer.ARROW),
        words,
    )

"""One fit on one pair of axes, in layers."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from linclass.core.prose import in_notation
from linclass.draw import outline
from linclass.draw.plot.axes import inner_area
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.data_plot import DataAxes, Plot, feature_axis
from linclass.draw.plot.numbering import PointNumbers
from linclass.draw.plot.ticks import Tick
from linclass.draw.shape import View, parts, set_presence, set_visibility
from linclass.draw.style import TINY, Box, Layer, notation
from linclass.figures.grid import square_ticks
from linclass.figures.marks import FigurePoints
from linclass.figures.projection import ScoreView
from linclass.figures.states import State
from linclass.figures.subplots import Subplot
from linclass.learn.data import Dataset

_MOST_RIMS = 400  # more would blot the points, so those at C then have only their pale discs


def _padded(places: np.ndarray, count: int) -> np.ndarray:
    """Leave more room round a few points, whose markers are large and may be numbered."""
    room = 0.06 * np.ptp(places, axis=0) * (count <= 20)
    return np.vstack([places - room, places + room])


class FigurePlot(Plot):
    """A plot of equal scale, unless it is `stretched` because that would leave only a sliver."""

    dots: FigurePoints
    points_type = FigurePoints

    def __init__(self, data: Dataset, box: Box, include: np.ndarray, stretched: bool) -> None:
        self.stretched = stretched
        super().__init__(data, box, include=_padded(include, data.n), note="")

    def ranges(self, area: Box, window: Box) -> tuple[Axis, Axis]:
        if not self.stretched:
            return super().ranges(area, window)
        sides = (window.width, area.width), (window.height, area.height)
        x, y = (
            feature_axis(self.data, i, window.center[i], (span or 2) / 2 * room / (room - 0.7))
            for i, (span, room) in enumerate(sides)
        )
        return x, y

    def _marks_for(self, box: Box, x: Axis, y: Axis) -> list[Tick]:
        if self.stretched or x.unit != y.unit:  # standardized features keep their own units
            return super()._marks_for(box, x, y)
        return square_ticks(inner_area(box, room=self.room), x, y)


class FitPanel(View):
    """Axes with the chosen `layers`, which hold all of a subplot's states and show the last.

    `given` is what it shows before there is any rule. `available` has every other layer that suits
    the states, chosen or not.
    """

    plot: DataAxes

    def __init__(self, subplot: Subplot, box: Box, layers: Collection[str]) -> None:
        super().__init__()
        self.subplot, self.layers = subplot, layers
        self.view = view = subplot.view
        states = subplot.states
        names = (in_notation(name, notation()) for name in view.flat.features)
        named = replace(view.flat, features=tuple(names))
        self.plot = self.make_plot(named if isinstance(view, ScoreView) else view.flat, box, states)
        self.given = View(self.plot, *[self.plot.dots] * ("points" in layers))
        self.available: dict[str, Any] = {}
        set_presence(self.plot.grid, "grid" in layers)
        if states:
            self.available = self.make_layers(states)
            self.show(states[-1])
            if not self.plot.dots.rimmed:
                self._raise_lines()
        self.add(self.given, *(each for name, each in self.available.items() if name in layers))

    def _raise_lines(self) -> None:
        """Draw the lines over a crowd of points, which would bury them."""
        lines = (self.available[name] for name in ("margins", "boundary") if name in self.available)
        for part in parts(*lines):
            if part.z_index == Layer.LINE:
                part.set_z_index(Layer.MARK + 0.5)

    def make_plot(self, data: Dataset, box: Box, states: Sequence[State]) -> DataAxes:
        raise NotImplementedError

    def make_layers(self, states: Sequence[State]) -> dict[str, Any]:
        raise NotImplementedError

    def show(self, state: State) -> Self:  # type: ignore[override]
        """Move the points to their places, which in the view of the score depend on the rule."""
        if isinstance(self.view, ScoreView):
            self.plot.dots.show(self.view.places(state))
        return self

    def number(self, rows: np.ndarray) -> None:
        """Write the numbers of these rows. They stand in the same places whatever is shown."""
        self.given.add(
            PointNumbers(self.plot.dots, rows, size=TINY, gap=2.8 * self.plot.dots.radius)
        )


def show_support(rings: Any, state: State) -> None:
    set_visibility(rings.show(state.svm), state.arrived)
    if len(state.svm.bound) > _MOST_RIMS:
        rings.rim.points = outline.NOTHING

"""One fit on one pair of axes, in layers."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any, Self

import numpy as np
from manim import Mobject

from linclass.core.prose import in_notation
from linclass.draw import outline
from linclass.draw.field import Field
from linclass.draw.hairline import Hairline
from linclass.draw.plot.axis import Axis
from linclass.draw.plot.data_plot import DataAxes, Plot, feature_axis
from linclass.draw.plot.learner import ORIGIN, arrow_scale
from linclass.draw.plot.linear import Arrow, Boundary, Street
from linclass.draw.plot.notices import BoundaryNotice
from linclass.draw.plot.numbering import PointNumbers
from linclass.draw.plot.regression import TargetPlot, Tube
from linclass.draw.plot.solution import Slack, SupportRings
from linclass.draw.shape import Shape, View, parts, set_presence, set_visibility
from linclass.draw.style import TINY, Box, Layer, class_color, notation
from linclass.figures.marks import Crosses, FigurePoints
from linclass.figures.projection import Projection, ScoreView
from linclass.figures.states import State
from linclass.learn.data import Dataset
from linclass.learn.perceptron import Line

_MOST_RIMS = 400  # more would blot the points, so those at C then have only their pale discs
_TINT = 0.6  # of the lectures' shading, which would be murky in print


class FigurePlot(Plot):
    """A plot of equal scale, unless it is `stretched` because that would leave only a sliver."""

    dots: FigurePoints
    points_type = FigurePoints

    def __init__(self, data: Dataset, box: Box, include: np.ndarray, stretched: bool) -> None:
        self.stretched = stretched
        super().__init__(data, box, include=include, note="")

    def ranges(self, area: Box, window: Box) -> tuple[Axis, Axis]:
        if not self.stretched:
            return super().ranges(area, window)
        sides = (window.width, area.width), (window.height, area.height)
        x, y = (
            feature_axis(self.data, i, window.center[i], (span or 2) / 2 * room / (room - 0.7))
            for i, (span, room) in enumerate(sides)
        )
        return x, y


class FigureTargetPlot(TargetPlot):
    dots: FigurePoints
    points_type = FigurePoints


class Panel(View):
    """Axes with the chosen `layers`, which hold all of some `states` and show the last.

    `given` is what it shows before there is any rule. `available` has every other layer that suits
    the states, chosen or not. Curved margins are `dashed` unless they are to change shape, when
    dashes would jump.
    """

    plot: DataAxes

    def __init__(
        self,
        view: Projection,
        box: Box,
        layers: Collection[str],
        states: Sequence[State],
        dashed: bool,
    ) -> None:
        super().__init__()
        self.view, self.layers, self.dashed = view, layers, dashed
        names = (in_notation(name, notation()) for name in view.flat.features)
        named = replace(view.flat, features=tuple(names))
        self.plot = self.make_plot(named if isinstance(view, ScoreView) else view.flat, box, states)
        self.given = View(self.plot, *[self.plot.dots] * ("points" in layers))
        self.available: dict[str, Mobject] = {}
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

    def make_layers(self, states: Sequence[State]) -> dict[str, Mobject]:
        raise NotImplementedError

    def show(self, state: State) -> Self:
        """Move the points to their places, which in the view of the score depend on the rule."""
        if isinstance(self.view, ScoreView):
            self.plot.dots.show(self.view.places(state))
        return self

    def number(self, rows: np.ndarray) -> None:
        """Write the numbers of these rows. They stand in the same places whatever is shown."""
        self.given.add(
            PointNumbers(self.plot.dots, rows, size=TINY, gap=2.2 * self.plot.dots.radius)
        )


class ClassPanel(Panel):
    """Two classes, with a straight or a curved boundary."""

    plot: FigurePlot

    def make_plot(self, data: Dataset, box: Box, states: Sequence[State]) -> FigurePlot:
        held, scored = [data.X], isinstance(self.view, ScoreView)
        if scored:
            held += [Box.around(self.view.places(state)).corners for state in states]
            held.append(np.array([[0, data.X[0, 1]]]))
        elif "weights" in self.layers:
            held.append(ORIGIN[None])
        if data.n <= 20:  # their markers are large, and may be numbered
            held += [data.X + sign * 0.06 * np.ptp(data.X, axis=0) for sign in (-1, 1)]
        return FigurePlot(data, box, np.vstack(held), self.view.stretched)

    def make_layers(self, states: Sequence[State]) -> dict[str, Mobject]:
        plot, last = self.plot, states[-1]
        self.straight = isinstance(self.view.rule(last), Line)
        self.crosses = Crosses(plot.dots)
        self.spotlights = [plot.dots.spotlight(0) for _ in range(2)]
        self.add(*self.spotlights)
        layers = self._straight(states) if self.straight else self._curved(states)
        set_visibility(layers["regions"], _TINT)
        if last.svm is not None:
            layers["support"] = SupportRings(plot.dots, last.svm)
        return layers | {"mistakes": self.crosses}

    def _straight(self, states: Sequence[State]) -> dict[str, Mobject]:
        plot, line = self.plot, self.view.rule(states[-1])
        self.boundary, self.notice = Boundary(plot), BoundaryNotice(plot, line)
        layers: dict[str, Mobject] = {
            "regions": self.boundary.sides,
            "boundary": View(self.boundary.line, self.notice),
        }
        if states[-1].svm is not None:
            self.street = Street(plot)
            set_visibility(self.street.band, _TINT)
            layers["margins"] = View(self.street.band, self.street.edges)
            layers["slack"] = Slack(plot.dots, line).set_stroke(width=plot.dots.stroke)
        if "weights" in self.layers and not isinstance(self.view, ScoreView):
            self.zoom = arrow_scale(plot, np.array([self.view.rule(each).w for each in states]))
            name = "w" if self.zoom == 1 else f"w slash {1 / self.zoom:.0f}"
            layers["weights"] = Arrow(plot, ORIGIN, ORIGIN, "weight", name).clear_of(plot.dots)
        return layers

    def _curved(self, states: Sequence[State]) -> dict[str, Mobject]:
        self.field, self._rule = Field(self.plot, sides=False), None
        sides = (Shape(color=class_color(y), opacity=0.13, layer=Layer.SHADE) for y in (1, -1))
        layers: dict[str, Mobject] = {"regions": View(*sides), "boundary": self.field.line}
        if states[-1].svm is not None:
            self.band = Shape(color="margin", opacity=0.12, layer=Layer.BAND)
            self.edges = Hairline("margin", 2.5 if self.dashed else 1.6)
            layers["margins"] = View(self.band, self.edges)
        return layers

    def show(self, state: State) -> Self:
        super().show(state)
        if self.straight:
            self._show_line(self.view.rule(state), state)
        else:
            self._show_curve(state)
        if state.svm is not None:
            _show_support(self.available["support"], state)
        self.crosses.show(state.wrong)
        for light, row in zip_longest(self.spotlights, state.spots):
            light.show(self.plot.dots.X[row or 0], row is not None)
        return self

    def _show_line(self, line: Line, state: State) -> None:
        self.boundary.show(line)
        self.notice.show(line)
        if "weights" in self.available:
            self.available["weights"].show(ORIGIN, self.zoom * line.w)
        if state.svm is not None:
            self.street.reach = state.reach
            self.street.show(line)
            self.available["slack"].show(line, part=state.arrived)
            set_presence(self.available["slack"], state.arrived > 0)

    def _show_curve(self, state: State) -> None:
        field, reach = self.field, state.reach
        if state.rule is not self._rule:
            self._rule = state.rule
            field.show(self.view.rule(state))
            positive, negative = self.available["regions"]
            decided = field.values.any()
            positive.points = field.between(0, np.inf) if decided else outline.NOTHING
            negative.points = field.between(-np.inf, 0) if decided else outline.NOTHING
        if state.svm is not None:
            levels = (-reach, reach) if reach else ()
            self.edges.points = outline.joined(field.level(each, self.dashed) for each in levels)
            self.band.points = field.between(*levels) if reach else outline.NOTHING


class TubePanel(Panel):
    """A regression, with its tube."""

    plot: FigureTargetPlot

    def make_plot(self, data: Dataset, box: Box, states: Sequence[State]) -> FigureTargetPlot:
        widths = [state.svm.epsilon if state.svm else 0 for state in states]
        reach = [
            [s.scores.min() - e, s.scores.max() + e] for s, e in zip(states, widths, strict=True)
        ]
        plot = FigureTargetPlot(data, box, include=reach, note="")
        if isinstance(self.view, ScoreView):
            window = replace(plot.home, left=np.min(reach), right=np.max(reach))
            plot.move(window=window).skip()
        return plot

    def make_layers(self, states: Sequence[State]) -> dict[str, Mobject]:
        last, rule = states[-1], self.view.rule(states[-1])
        if last.svm is None:
            return {"boundary": self.plot.curve(*self.plot.graph(rule).T, "weight", stroke=4.5)}
        tube = self.tube = Tube(self.plot, last.svm, rule)
        tube.slack.set_stroke(width=1.4 * self.plot.dots.stroke)
        tube.line.set_z_index(Layer.LINE)
        layers = {"boundary": tube.line, "margins": tube.walls, "slack": tube.slack}
        return {**layers, "support": tube.rings}

    def show(self, state: State) -> Self:
        super().show(state)
        if state.svm is not None:
            self.tube.lay(self.view.rule(state), state.reach * state.svm.epsilon)
            _show_support(self.tube.rings, state)
        return self


def _show_support(rings: Any, state: State) -> None:
    set_visibility(rings.show(state.svm), state.arrived)
    if len(state.svm.bound) > _MOST_RIMS:
        rings.rim.points = outline.NOTHING


def make_panel(
    view: Projection,
    box: Box,
    layers: Collection[str],
    states: Sequence[State],
    dashed: bool = True,
) -> Panel:
    return (TubePanel if view.data.regression else ClassPanel)(view, box, layers, states, dashed)

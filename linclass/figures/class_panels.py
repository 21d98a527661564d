"""A classifier on one pair of axes: of two classes, or of many."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, Self

import numpy as np

from linclass.draw import outline
from linclass.draw.field import Field
from linclass.draw.hairline import Hairline
from linclass.draw.plot.learner import ORIGIN, arrow_scale
from linclass.draw.plot.linear import Arrow, Boundary, Street
from linclass.draw.plot.markers import class_colors
from linclass.draw.plot.notices import BoundaryNotice
from linclass.draw.plot.regions import Regions
from linclass.draw.plot.solution import Slack, SupportRings
from linclass.draw.shape import Shape, View, set_presence, set_visibility
from linclass.draw.style import Box, Layer, class_color
from linclass.figures.marks import Crosses, FigurePoints
from linclass.figures.panel import FigurePlot, FitPanel, show_support
from linclass.figures.projection import Projection, ScoreView, SpreadView
from linclass.figures.request import ROOM_FOR_WEIGHTS
from linclass.figures.states import State
from linclass.learn.data import Dataset
from linclass.learn.perceptron import Line

_TINT = 0.6  # of the lectures' shading, which would be murky in print


class ClassPanel(FitPanel):
    """Two classes, with a straight or a curved boundary."""

    plot: FigurePlot

    def make_plot(self, data: Dataset, box: Box, states: Sequence[State]) -> FigurePlot:
        held, scored = [data.X], isinstance(self.view, ScoreView)
        if scored:
            held += [Box.around(self.view.places(state)).corners for state in states]
            held.append(np.array([[0, data.X[0, 1]]]))
        elif ROOM_FOR_WEIGHTS in self.layers:
            held.append(ORIGIN[None])
        problem, view = self.subplot.problem, self.view
        if problem and not scored:  # so that every problem has the axes of the whole data
            view = Projection(problem.whole)
            held.append(view.flat.X)
        plot = FigurePlot(data, box, np.vstack(held), view.stretched)
        self.colors = [class_color(+1), class_color(-1)]
        if problem:
            colors = class_colors(problem.whole)
            plot.dots = FigurePoints(plot, data.X, np.array(colors)[problem.codes])
            plot.dots.y = data.y  # each keeps its own marker, but its slack is this problem's
            rest = "background" if problem.negative is None else colors[problem.negative]
            self.colors = [colors[problem.positive], rest]
        return plot

    def make_layers(self, states: Sequence[State]) -> dict[str, Any]:
        plot, last = self.plot, states[-1]
        self.straight, self.dashed = self.subplot.straight, not self.subplot.bending
        self.crosses = Crosses(plot.dots)
        self.spotlights = [plot.dots.spotlight(0) for _ in range(2)]
        self.add(*self.spotlights)
        layers = self._straight(states) if self.straight else self._curved(states)
        for side, color in zip(layers["regions"], self.colors, strict=True):
            side.paint(color).set_visibility(_TINT)
        if last.svm is not None:
            layers["support"] = SupportRings(plot.dots, last.svm).set_z_index(Layer.LINE + 0.6)
        return layers | {"mistakes": self.crosses}

    def _straight(self, states: Sequence[State]) -> dict[str, Any]:
        plot, line = self.plot, self.view.rule(states[-1])
        self.boundary, self.notice = Boundary(plot), BoundaryNotice(plot, line)
        layers: dict[str, Any] = {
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

    def _curved(self, states: Sequence[State]) -> dict[str, Any]:
        self.field, self._rule = Field(self.plot, sides=False), None
        sides = (Shape(opacity=0.13, layer=Layer.SHADE) for _ in range(2))
        layers: dict[str, Any] = {"regions": View(*sides), "boundary": self.field.line}
        if states[-1].svm is not None:
            self.band = Shape(color="margin", opacity=0.12, layer=Layer.BAND)
            self.edges = Hairline("margin", 2.5 if self.dashed else 1.6)
            layers["margins"] = View(self.band, self.edges)
        return layers

    def show(self, state: State) -> Self:  # type: ignore[override]
        super().show(state)
        if self.straight:
            self._show_line(self.view.rule(state), state)
        else:
            self._show_curve(state)
        if state.svm is not None:
            show_support(self.available["support"], state)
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


class ManyClassPanel(FitPanel):
    """Three or more classes, with the region of each wherever the features themselves are drawn."""

    plot: FigurePlot

    def make_plot(self, data: Dataset, box: Box, states: Sequence[State]) -> FigurePlot:
        return FigurePlot(data, box, data.X, self.view.stretched)

    def make_layers(self, states: Sequence[State]) -> dict[str, Any]:
        dots, last = self.plot.dots, states[-1]
        layers: dict[str, Any] = {"mistakes": Crosses(dots).show(last.wrong)}
        if not isinstance(self.view, SpreadView):
            regions = Regions(self.plot, self.view.rule(last), opacity=0.1)
            layers |= {"regions": regions.tints, "boundary": regions.borders}
        return layers

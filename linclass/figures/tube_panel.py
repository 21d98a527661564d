"""A regression on one pair of axes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from linclass.draw.plot.regression import TargetPlot, Tube
from linclass.draw.style import Box, Layer
from linclass.figures.marks import FigurePoints
from linclass.figures.panel import FitPanel, show_support
from linclass.figures.projection import ScoreView
from linclass.figures.states import State
from linclass.learn.data import Dataset


class FigureTargetPlot(TargetPlot):
    dots: FigurePoints
    points_type = FigurePoints


class TubePanel(FitPanel):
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

    def make_layers(self, states: Sequence[State]) -> dict[str, Any]:
        last, rule = states[-1], self.view.rule(states[-1])
        if last.svm is None:
            xs, ys = self.plot.graph(rule).T
            return {"boundary": self.plot.curve(xs, ys, "weight", stroke=4.5)}
        tube = self.tube = Tube(self.plot, last.svm, rule)
        tube.slack.set_stroke(width=1.4 * self.plot.dots.stroke)
        tube.line.set_z_index(Layer.LINE)
        layers = {"boundary": tube.line, "margins": tube.walls, "slack": tube.slack}
        return {**layers, "support": tube.rings}

    def show(self, state: State) -> Self:  # type: ignore[override]
        super().show(state)
        if state.svm is not None:
            self.tube.lay(self.view.rule(state), state.reach * state.svm.epsilon)
            show_support(self.tube.rings, state)
        return self

"""Where points and rules lie in the plane of a figure, however many features there are."""

from dataclasses import replace
from typing import Any

import numpy as np

from linclass.figures.states import State
from linclass.learn.data import Dataset, Floats, Scaling
from linclass.learn.perceptron import Line
from linclass.learn.projections import main_directions, remaining_direction

DISTANCE, SCORE = "score ÷ ‖𝒘‖ (signed distance)", "score 𝑓(𝒙)"
REMAINING, PREDICTION = "main remaining direction", "prediction 𝑓(𝒙)"
_SLIVER = 4  # how much longer than wide a cloud of points may be, and still be drawn to scale


class Projection:
    """The features themselves: two for classes, or one with the target.

    `flat` is the data as it is drawn. Classes with one feature lie along a line.
    """

    note = ""

    def __init__(self, data: Dataset) -> None:
        self.data = self.flat = data
        if data.d == 1 and not data.regression:
            old, X = data.scaling, np.pad(data.X, [(0, 0), (0, 1)])
            scaling = old and Scaling(np.r_[old.mean, 0], np.r_[old.scale, 1])
            self.flat = replace(data, X=X, features=(*data.features, ""), scaling=scaling)

    @property
    def stretched(self) -> bool:
        """Whether each axis needs a scale of its own. An exercise's few points seldom do."""
        if self.data.regression:
            return True
        narrow, wide = sorted(np.ptp(self.flat.X, axis=0))
        return bool(wide > _SLIVER * (5 if self.data.n <= 20 else 1) * narrow > 0)

    @property
    def aspect(self) -> float:
        """The height that suits the picture, as a share of its width."""
        if self.stretched:
            return 0.7
        across, up = np.ptp(self.flat.X, axis=0)
        return float(np.clip(up / (across or 1) + 0.1, 0.55 if up else 0.25, 0.85))

    def places(self, state: State) -> Floats:
        """Return where each point is drawn."""
        return np.c_[self.data.X, self.data.y] if self.data.regression else self.flat.X

    def rule(self, state: State) -> Any:
        """Return the rule that gives each drawn point its score."""
        if self.data.d > 1 or self.data.regression:
            return state.rule
        if isinstance(state.rule, Line):
            return Line(np.r_[state.rule.w, 0], state.rule.b)
        decide = state.rule.decide if state.scores.ndim == 1 else state.rule.predict
        return lambda places: decide(places[:, :1])


class ScoreView(Projection):
    """The score across, so that each point is on its true side of the boundary and the margins.

    A linear score is divided by ‖w‖, which makes it a distance. Up is the target or, for classes,
    the direction of most variance that is left once the score of `last` has been taken out.
    """

    def __init__(self, data: Dataset, last: State) -> None:
        self.data, self.note = data, f"fitted on all {data.d:,} features"
        self.distances = not data.regression and isinstance(last.rule, Line) and last.rule.w.any()
        names: tuple[str, ...]
        if data.regression:
            self.up, names = data.y, (PREDICTION,)
        else:
            self.up = remaining_direction(
                data.X, last.scores, last.rule.w if self.distances else None
            )
            names = (DISTANCE if self.distances else SCORE, REMAINING)
        X = self.places(last)[:, : len(names)]
        self.flat = replace(data, X=X, features=names, scaling=None, generated=False)

    @property
    def stretched(self) -> bool:
        """Only distances across mean anything to the rule, so the other axis may be squeezed."""
        return not self.distances or bool(np.ptp(self.up) > np.ptp(self.flat.X[:, 0]))

    def _length(self, state: State) -> float:
        return float(np.linalg.norm(state.rule.w)) if self.distances else 1.0

    def places(self, state: State) -> Floats:
        return np.c_[state.scores / (self._length(state) or np.inf), self.up]

    def rule(self, state: State) -> Line:
        return Line(np.array([self._length(state), 0])[: self.flat.d], 0)


class SpreadView(Projection):
    """Many features and no single score: the main directions of the features, or of all scores."""

    def __init__(self, data: Dataset, last: State | None) -> None:
        spread, self.subject = (last.scores, "scores") if last else (data.X, "features")
        names = tuple(f"component {k} of the {self.subject}" for k in (1, 2)[: 2 - data.regression])
        X = main_directions(spread - spread.mean(axis=0), len(names))
        self.data = data
        self.note = f"{'fitted on' if last else 'a view of'} all {data.d:,} features"
        self.flat = replace(data, X=X, features=names, scaling=None, generated=False)


class SpaceView(Projection):
    """Three features as they are, for a picture that turns."""

    aspect = 0.85


def project(data: Dataset, last: State | None) -> Projection:
    """Return the plainest view that is exact."""
    if data.d <= 2 - data.regression:
        return Projection(data)
    return ScoreView(data, last) if last and last.scores.ndim == 1 else SpreadView(data, last)

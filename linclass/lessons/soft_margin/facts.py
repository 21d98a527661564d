"""The numbers and claims of the lecture on the soft margin."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from linclass.learn import claims
from linclass.learn.data import Dataset, Floats, Ints
from linclass.learn.expansion import span
from linclass.learn.generators import Distribution
from linclass.learn.geometry import foot, line_of, widest_street
from linclass.learn.kernels import LINEAR
from linclass.learn.perceptron import Line
from linclass.learn.rounding import power_of_ten
from linclass.learn.splits import train_and_validation
from linclass.learn.svm import SVMRecord, fit_svm
from linclass.learn.ties import first_max
from linclass.learn.validation import Candidate, ValidationCurve, tune_C
from linclass.lessons.shared.objective_path import Valley
from linclass.lessons.soft_margin.stray import Walk

TOUCHING = 1e-6
"""Slack below this many margins is rounding error."""
PLAIN = 0.35
"""A street is plain to see when it is this share of the view wide."""
LEAST_ZOOM, MOST_ZOOM = 1.3, 5


class Closeup(NamedTuple):
    """Points to hold in view, and how far to move in on them."""

    points: Floats
    zoom: float


def closeup(data: Dataset, line: Line, points: ArrayLike) -> Closeup:
    """Return a view of some points in which a line's street is plain: all the data, if that is."""
    zoom = min(PLAIN * span(data.X) * float(np.linalg.norm(line.w)) / 2, MOST_ZOOM)
    return Closeup(np.reshape(points, (-1, 2)), zoom if zoom >= LEAST_ZOOM else 1)


def street_closeup(data: Dataset, svm: SVMRecord) -> Closeup:
    """Return a view of a solution's street, amid its support vectors."""
    line, middle = line_of(svm), svm.X[svm.support].mean(axis=0)
    return closeup(data, line, foot(line, middle) if line.w.any() else middle)


def slacks(data: Dataset, line: Line) -> Floats:
    """Return each point's hinge loss: how many margins it is short of its own edge."""
    short = 1 - data.y * line.decide(data.X)
    return np.where(short > TOUCHING, short, 0)


def scaled(line: Line, factor: float) -> Line:
    """Return the same boundary, with a street so many times narrower."""
    return Line(line.w * factor, line.b * factor)


def violators(svm: SVMRecord) -> Ints:
    """Return the rows that have slack."""
    return np.flatnonzero(svm.slack > TOUCHING)


@dataclass(frozen=True, eq=False)
class PriceChoice:
    """The solutions on some `train` rows as C rises, and their validation `curve`."""

    train: Dataset
    curve: ValidationCurve

    @property
    def low(self) -> Candidate:
        return self.curve.stops[0]

    @property
    def high(self) -> Candidate:
        return self.curve.stops[-1]

    @property
    def narrows(self) -> bool:
        """Whether the street loses a tenth of its width, or more, as C rises."""
        return self.high.svm.width < 0.9 * self.low.svm.width

    @property
    def differs(self) -> bool:
        """Whether there are validation points, and the prices do not all tie on them."""
        return len({int(stop.missed.sum()) for stop in self.curve.stops}) > 1

    @property
    def poor(self) -> bool:
        """Whether even the best price clearly errs on a quarter of the validation points."""
        missed = self.curve.best.missed
        return bool(len(missed)) and claims.clearly_below(~missed, 1 - claims.POOR)

    def error(self, candidate: Candidate) -> float:
        """Return the validation error or, with no points to measure that on, the training error."""
        return candidate.validation if self.curve.validation else candidate.training


@dataclass(frozen=True, eq=False)
class Facts:
    """The `svm` of some data at the chosen C, and a stray point's `walk` through that data.

    `source` is the generator that drew the data, if one did.
    """

    data: Dataset
    svm: SVMRecord
    walk: Walk
    source: Distribution | None = None
    seed: int = 0

    @property
    def best(self) -> Line:
        return line_of(self.svm)

    @cached_property
    def hard(self) -> SVMRecord | None:
        """The hard margin of all the data, if there is one."""
        return widest_street(self.data)

    @property
    def street_view(self) -> Closeup:
        return street_closeup(self.data, self.svm)

    def view_of(self, row: int | None) -> Closeup:
        """Return the view of the street, moved along it to a row if one is given."""
        view = self.street_view
        if row is None or view.zoom == 1:
            return view
        return Closeup(foot(self.best, self.data.X[row])[None], view.zoom)

    @property
    def walk_view(self) -> Closeup:
        return closeup(self.data, self.walk.line, [self.walk.start, self.walk.end])

    @cached_property
    def example(self) -> Line:
        """A street that is too wide: the points near it need slack, and a ruler fits across."""
        line = self.walk.line
        return scaled(line, min(0.75, 2 / (PLAIN * span(self.data.X) * np.hypot(*line.w))))

    @property
    def example_slack(self) -> Floats:
        return slacks(self.data, self.example)

    def across(self, shortfall: float) -> Floats:
        """Return the place, amid the data, that is so many margins short of the example's edge."""
        middle = (self.data.X.min(axis=0) + self.data.X.max(axis=0)) / 2
        return foot(self.example, middle, 1 - shortfall)

    @cached_property
    def valley(self) -> Valley:
        """The solution's street, wider and narrower. If w is 0, it turns into the walk's street."""
        best = self.best
        ends = scaled(best, 0.4), scaled(best, 3)
        short, long = ends if best.w.any() else (best, scaled(self.walk.line, 2))
        return Valley(short, best, long, self.svm.C, partial(slacks, self.data))

    def functional_margins(self, factor: float = 1) -> Floats:
        """Return each label times its score, when the solution's w and b are scaled."""
        return factor * self.data.y * self.svm.decision

    @property
    def on_edge(self) -> int | None:
        """The free support vector that is nearest to the middle of the street's view, if any."""
        if not len(free := self.svm.free):
            return None
        apart = np.linalg.norm(self.data.X[free] - self.street_view.points, axis=1)
        return int(free[first_max(-apart)])

    @property
    def worst(self) -> int | None:
        """The row with the most slack, if that makes a difference to b as it is printed."""
        row = first_max(self.svm.slack)
        return row if self.svm.b_unique and self.svm.slack[row] > 0.02 else None

    def implied_bias(self, row: int) -> float:
        """Return y − w·x, which is b only if the point is on its edge."""
        return float(self.data.y[row] - self.data.X[row] @ self.best.w)

    @property
    def featured(self) -> list[int]:
        """The rows that the lecture points at."""
        singled = (row for row in (self.on_edge, self.worst) if row is not None)
        return [*singled, *self.walk.support(self.walk.first).tolist()]

    @cached_property
    def choice(self) -> PriceChoice:
        """C over up to five powers of ten, validated on fresh points or on rows that are held out.

        With unequal classes, the smallest C gives all points one label. If the next power of
        ten or the one after does not, the sweep starts there.
        """
        train, validation = train_and_validation(self.data, self.source, self.seed)
        low = power_of_ten(0.6 / (train.n * (float(train.X.var(axis=0).sum()) or 1.0)))
        skipped = next((k for k in range(3) if _predicts_both(train, low * 10**k)), 0)
        ends, count = (low * 10**skipped, 1e5 * low), 51 - 10 * skipped
        return PriceChoice(train, tune_C(train, validation, LINEAR, ends, count=count))


def _predicts_both(data: Dataset, C: float) -> bool:
    scores = fit_svm(data.X, data.y, C=C).decision
    return bool(scores.min() < 0 < scores.max())

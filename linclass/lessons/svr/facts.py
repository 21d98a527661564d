"""The numbers and claims of the lecture on regression. ε and C are in the units of the data."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from linclass.core.settings import Settings
from linclass.errors import LinclassError
from linclass.learn.data import Dataset, Floats, Ints
from linclass.learn.geometry import line_of
from linclass.learn.mistakes import overshoots
from linclass.learn.perceptron import Line
from linclass.learn.rounding import power_of_ten, rounded
from linclass.learn.solver.problem import Problem
from linclass.learn.svm import SVRRecord, fit_svr
from linclass.learn.sweeps import MOST_LIVE, Refit, Sweep, sweep_C, sweep_epsilon, sweep_gamma
from linclass.learn.ties import first_max
from linclass.lessons.shared.objective_path import Valley
from linclass.lessons.shared.split import Split

MOST_BUMPS = 30
"""A curve is built up bump by bump, if it has at most so many."""
MANY = 100
"""Among more points than this, one outlier hardly moves least squares."""


def spread(values: Floats) -> float:
    """Return the standard deviation, or 1 if all the values are the same."""
    return float(values.std()) if np.ptp(values) else 1.0


def padded(values: Floats, room: float) -> tuple[float, float]:
    """Return heights that leave so much room below and above some values."""
    return float(values.min() - room), float(values.max() + room)


def flat_edges(y: Floats, epsilon: float) -> tuple[float, float]:
    """Return the edges of a flat tube midway between the lowest target and the highest."""
    return padded(np.array([y.min() + y.max()]) / 2, epsilon)


def outside(svr: SVRRecord) -> Ints:
    """Return the rows that lie outside the tube."""
    return np.flatnonzero(overshoots(svr.y, svr.decision, svr.epsilon))


def total_slack(svr: SVRRecord) -> float:
    return float(np.abs(overshoots(svr.y, svr.decision, svr.epsilon)).sum())


def is_flat(svr: SVRRecord) -> bool:
    return not np.ptp(svr.decision) > 1e-9 * spread(svr.y)


def steepest(svr: SVRRecord) -> float:
    """Return the size of a fit's greatest slope, over the range of the data."""
    xs = np.linspace(svr.X.min(), svr.X.max(), 200)
    return 0.0 if is_flat(svr) else float(np.abs(np.gradient(svr.decide(xs[:, None]), xs)).max())


def least_squares(svr: SVRRecord) -> Line:
    """Return the line with the least sum of squared residuals, on a solution's points."""
    x, y = svr.X[:, 0], svr.y
    w = float(np.mean((x - x.mean()) * (y - y.mean()))) / spread(x) ** 2
    return Line(np.array([w]), float(y.mean() - w * x.mean()))


def bumps(svr: SVRRecord, xs: Floats) -> tuple[Ints, Floats]:
    """Return the support vectors from left to right, and each one's term of f as a row."""
    rows = svr.support[np.argsort(svr.X[svr.support, 0], kind="stable")]
    return rows, svr.alpha[rows, None] * svr.kernel(svr.X[rows], xs[:, None])


@dataclass(frozen=True, eq=False)
class Outlier:
    """The solutions as one `row` is dragged away, in a `sweep` of its target."""

    row: int
    sweep: Sweep[SVRRecord]

    @property
    def harmless(self) -> bool:
        """Whether the point began outside the tube, and the fit ends as it began."""
        first, last = self.sweep.records[0], self.sweep.records[-1]
        change = np.abs(last.decision - first.decision).max()
        return self.row in outside(first) and bool(change < 1e-6 * spread(first.y))


@dataclass(frozen=True, eq=False)
class Facts:
    """The `straight` tube of some `data`, and the one that is `bent` by a kernel."""

    data: Dataset
    straight: SVRRecord
    bent: SVRRecord

    @classmethod
    def of(cls, whole: Dataset, settings: Settings) -> Self:
        """Fit the data, or a sample if it is large. An ε or C that was not given suits it."""
        split = Split.of(whole, settings)
        data, kernel, size = split.train, split.kernel, spread(split.train.y)
        if not np.ptp(data.X):
            raise LinclassError(
                f"Every row has the same {data.features[0]}, so there is no slope to fit.",
                "Choose other --features.",
                setting="features",
            )
        epsilon = rounded(0.5 * size, 1) if settings.epsilon is None else settings.epsilon
        # At about this price, the slope and the slack both have a visible share of the objective.
        C = settings.C or rounded(7.5 * size / (data.n * spread(data.X) ** 2), 1)
        straight = fit_svr(data.X, data.y, C=C, epsilon=epsilon)
        if kernel.name == "linear":
            return cls(data, straight, straight)
        C = settings.C or power_of_ten(3 * size)
        return cls(data, straight, fit_svr(data.X, data.y, C=C, epsilon=epsilon, kernel=kernel))

    @property
    def epsilon(self) -> float:
        return self.straight.epsilon

    @property
    def heights(self) -> tuple[float, float]:
        """What a plot must hold: a gate or an arrow on each point, and both tubes."""
        y = self.data.y
        every = np.r_[y, self.straight.decision, self.bent.decision]
        return padded(every, max(self.epsilon, 0.1 * float(np.ptp(y))))

    @property
    def curved(self) -> bool:
        """Whether the kernel's tube is neither straight nor flat."""
        return self.bent.w is None and not is_flat(self.bent)

    @property
    def clearance(self) -> float:
        """An ε, no less than our own, at which the straight line clears every point."""
        if not len(outside(self.straight)):
            return self.epsilon
        return rounded(1.2 * float(np.abs(self.straight.residuals).max()), 2)

    @property
    def far(self) -> float:
        """A residual that is well outside the tube."""
        return self.epsilon + 0.9 * spread(self.data.y)

    @cached_property
    def valley(self) -> Valley:
        """The straight tube, turned about the middle of the data from flat to too steep."""
        svr, best = self.straight, line_of(self.straight)
        steep = best.w + np.copysign(0.75 * spread(svr.y) / spread(svr.X), best.w)
        flat, far = (
            Line(w, best.b + float((best.w - w)[0] * svr.X.mean())) for w in (0 * steep, steep)
        )

        def slack(line: Line) -> Floats:
            return np.abs(overshoots(svr.y, line.decide(svr.X), svr.epsilon))

        return Valley(flat, best, far, svr.C, slack)

    @cached_property
    def bending(self) -> Sweep[SVRRecord] | None:
        """A radial kernel's bumps, narrowed down to its own. None if that would be slow."""
        if not self.bent.kernel.radial or self.data.n > MOST_LIVE:
            return None
        gamma = self.bent.kernel.gamma
        return Sweep(sweep_gamma(self.bent), (gamma / 100, gamma), log=True)

    @property
    def few_bumps(self) -> bool:
        return self.bent.kernel.radial and 0 < len(self.bent.support) <= MOST_BUMPS

    @cached_property
    def widening(self) -> Sweep[SVRRecord]:
        """From no tube to a flat one that holds every point. It is bent, unless that is slow."""
        svr = self.bent if self.data.n <= MOST_LIVE else self.straight
        widest = rounded(0.56 * (float(np.ptp(svr.y)) or 1.0), 2)
        return Sweep(sweep_epsilon(svr), (0, widest))

    @cached_property
    def outlier(self) -> Outlier:
        """A point far to one side, outside the straight tube if any is."""
        svr = self.straight
        x, y, away = svr.X[:, 0], svr.y, np.where(svr.residuals < 0, -1, 1)
        fitness = np.abs(x - x.mean()) / spread(x) + away * (y.mean() - y) / spread(y)
        fitness[outside(svr)] += 1e3
        row = first_max(fitness)

        def move(base: Problem, target: float) -> Problem:
            return replace(base, y=np.where(np.arange(len(x)) == row, target, base.y))

        start, end = float(y[row]), padded(y, 1.5 * spread(y))[int(away[row] > 0)]
        return Outlier(row, Sweep(Refit(svr, move, start), (start, end)))

    @property
    def three_widths(self) -> tuple[float, float, float]:
        """A narrow ε, one that holds every point if the tube tilts, and one that need not."""
        svr, reach = self.straight, float(np.ptp(self.data.y)) / 2 or 1.0
        needed = min(reach, float(np.ptp(svr.y - least_squares(svr).decide(svr.X))) / 2)
        roomy = rounded(max(1.06 * needed, 0.85 * needed + 0.15 * reach), 2)
        return rounded(roomy / 5, 1), roomy, rounded(1.2 * reach, 2)

    @cached_property
    def pricings(self) -> list[Sweep[SVRRecord]]:
        """For each of those, from a C that leaves it nearly flat to one where only slack counts."""
        X, y = self.data.X, self.data.y
        usual = spread(y) / spread(X) ** 2
        ends = power_of_ten(0.1 * usual / len(y)), power_of_ten(3 * usual)
        firsts = (fit_svr(X, y, C=ends[0], epsilon=each) for each in self.three_widths)
        return [Sweep(sweep_C(first), ends, log=True) for first in firsts]

    @property
    def narrow_saves(self) -> bool:
        """Whether the narrow tube has clearly less slack at the highest price."""
        records = self.pricings[0].records
        return total_slack(records[-1]) < 0.99 * total_slack(records[0])

    @property
    def wider_settles(self) -> bool:
        """Whether the middle tube ends tilted, with no point at the cap."""
        last = self.pricings[1].records[-1]
        return not is_flat(last) and not len(last.bound)

    @cached_property
    def from_support_alone(self) -> SVRRecord | None:
        """The fit to the support vectors. None if they are all or none, or if b then moves."""
        svr, rows = self.bent, self.bent.support
        if not 0 < len(rows) < len(svr.y):
            return None
        again = fit_svr(svr.X[rows], svr.y[rows], C=svr.C, epsilon=svr.epsilon, kernel=svr.kernel)
        same = np.abs(again.decide(svr.X) - svr.decision).max() < 1e-5 * spread(svr.y)
        return again if same else None

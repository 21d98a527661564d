"""The numbers and claims of the lecture on sequential minimal optimization."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linclass.learn import Dataset, Kernel, SMORecord
from linclass.learn.data import Floats, Ints
from linclass.learn.expansion import span
from linclass.learn.rounding import rounded
from linclass.learn.splits import sample_rows
from linclass.learn.ties import first_min

MOST_ROWS, MOST_KERNEL_ROWS = 5000, 1500
_SOON = 8  # steps, within which one that is clipped is worth waiting for
_RIVAL_HEIGHTS = (0.6, 0.3)  # as shares of the highest peak


def solved_rows(data: Dataset, kernel: Kernel, seed: int) -> Dataset:
    """Return the data, or a sample that is small enough to follow step by step."""
    return sample_rows(data, MOST_ROWS if kernel.name == "linear" else MOST_KERNEL_ROWS, seed)


@dataclass(frozen=True)
class Parabola:
    """What the dual gains as a pair moves by δ along its line, if there are no walls."""

    slope: float
    curvature: float

    @property
    def peak(self) -> float:
        return self.slope / self.curvature

    @property
    def height(self) -> float:
        return self.slope * self.peak / 2

    def gain(self, delta: Floats | float) -> Floats | float:
        return self.slope * delta - self.curvature * delta**2 / 2


@dataclass(frozen=True)
class PairStep:
    """Step `index` of a run, as a move of length δ along a line, and up a parabola."""

    run: SMORecord
    index: int

    @property
    def pair(self) -> Ints:
        return self.run.pairs[self.index]

    @cached_property
    def start(self) -> Floats:
        return self.run.alpha_at(self.index)[self.pair]

    @property
    def way(self) -> Floats:
        """How the two multipliers change for each unit of δ."""
        return self.run.svm.y[self.pair] * (1, -1)

    @property
    def same_class(self) -> bool:
        return bool(self.way[0] != self.way[1])

    @cached_property
    def parabola(self) -> Parabola:
        return Parabola(float(self.run.slopes[self.index]), float(self.run.curvatures[self.index]))

    @property
    def length(self) -> float:
        return float(self.run.lengths[self.index])

    @property
    def clipped(self) -> bool:
        return bool(self.run.clipped[self.index])

    @property
    def touches(self) -> bool:
        """Whether the step leaves both multipliers free, and so both points on their margins."""
        return self.length < (1 - 1e-9) * self.room

    @property
    def flat(self) -> bool:
        """Whether the kernel cannot tell the two points apart, so that there is no peak."""
        points = self.run.svm.X[self.pair]
        K = self.run.svm.kernel(points, points)
        return self.clipped and bool(np.ptp(K) <= 1e-12 * np.abs(K).max())

    @property
    def closeness(self) -> float:
        """How far to move in, for the two points to lie well apart."""
        X = self.run.svm.X
        apart = float(np.linalg.norm(np.subtract(*X[self.pair])))
        return float(np.clip(span(X) / (6 * apart), 1, 6)) if apart else 1

    @property
    def ratio(self) -> tuple[float, float]:
        """The slope and the curvature, in the fewest digits that give the peak as it is printed."""
        exact = self.parabola
        for digits in range(3, 9):
            slope, curvature = rounded(exact.slope, digits), rounded(exact.curvature, digits)
            if rounded(slope / curvature) == rounded(exact.peak):
                break
        return slope, curvature

    @property
    def room(self) -> float:
        """The longest move that stays in the box."""
        return float(np.where(self.way > 0, self.run.svm.C - self.start, self.start).min())

    def moved(self, t: float) -> float:
        """Return δ at a time of the run."""
        return self.length * min(max(t - self.index, 0), 1)

    def multipliers(self, delta: float) -> Floats:
        return self.start + delta * self.way

    def dual(self, delta: float) -> float:
        return float(self.run.duals[self.index] + self.parabola.gain(delta))


@dataclass(frozen=True)
class Facts:
    run: SMORecord

    @cached_property
    def first(self) -> PairStep:
        return PairStep(self.run, 0)

    @cached_property
    def second(self) -> PairStep:
        """An early step that is clipped, or else the one after the first, if there is one."""
        early = [PairStep(self.run, t) for t in range(1, min(self.run.steps, _SOON))]
        ranked = sorted(early, key=lambda step: (not step.clipped, step.flat))
        return ranked[0] if ranked else self.first

    @property
    def capped(self) -> bool:
        return math.isfinite(self.run.svm.C)

    def errors(self, t: int) -> tuple[Floats, np.ndarray, np.ndarray]:
        """Return f(x) − y after t steps, and the masks of the points whose αy can rise, or fall."""
        state, y = self.run.at(t), self.run.svm.y
        below, above = state.alpha < state.C, state.alpha > 0
        return state.decision - y, np.where(y > 0, below, above), np.where(y > 0, above, below)

    def violators(self, t: int) -> np.ndarray:
        errors, rising, falling = self.errors(t)
        least = self.run.tolerance / 4
        return (rising & (errors < -least)) | (falling & (errors > least))

    @property
    def violator(self) -> int:
        """A point of the second step's pair that breaks the KKT conditions. One always does."""
        pair = self.second.pair
        return int(pair[np.argmax(self.violators(self.second.index)[pair])])

    @cached_property
    def partner_slopes(self) -> Floats:
        """The slope that each point would give as the second step's partner, or 0 if none."""
        errors, _, falling = self.errors(self.second.index)
        slopes = errors - errors[self.second.pair[0]]
        return np.where(falling & (slopes > self.run.tolerance), slopes, 0)

    @cached_property
    def _rivals(self) -> dict[int, Parabola]:
        """The partners that the second step passes over, by their rows, if it has a peak."""
        step, slopes = self.second, self.partner_slopes
        curvatures = self.run.curvatures_with(step.pair[0])
        return {
            int(row): Parabola(slopes[row], curvatures[row])
            for row in np.flatnonzero((slopes > 0) & (curvatures > 0))
            if row != step.pair[1] and not step.flat
        }

    @cached_property
    def partners(self) -> dict[int, Parabola]:
        """The second step's partner, and then some rivals whose peaks are easy to tell apart."""
        best, rivals = self.second.parabola, dict(self._rivals)
        shown = {int(self.second.pair[1]): best}
        for share in _RIVAL_HEIGHTS[: len(rivals)]:
            shares = np.array([each.height for each in rivals.values()]) / best.height
            row = list(rivals)[first_min(np.abs(shares - share))]
            shown[row] = rivals.pop(row)
        return shown

    @property
    def partners_tie(self) -> bool:
        """Whether a rival's peak is as high as that of the partner."""
        best = self.second.parabola
        return any(each.height >= (1 - 1e-6) * best.height for each in self._rivals.values())

    @property
    def decimals(self) -> int:
        """Enough for four digits of the optimum."""
        return int(np.clip(3 - math.floor(math.log10(self.run.svm.dual)), 0, 6))

    def objectives(self, t: float) -> tuple[float, float, float]:
        """Return the primal, the dual and the gap after the last whole step, as printed."""
        primal, dual = np.round([self.run.primals[int(t)], self.run.duals[int(t)]], self.decimals)
        return primal, dual, primal - dual

    @property
    def ceiling(self) -> float:
        """The top of a chart of the objectives. The first primals may be far above it."""
        best, primals = self.run.svm.dual, self.run.primals
        return 1.15 * float(primals[primals < 3 * best].max(initial=1.4 * best))

    @property
    def midway(self) -> int:
        """A step before the last at which, if possible, the primal is on the chart."""
        charted = np.flatnonzero(self.run.primals[3:] < self.ceiling) + 3
        return int(charted.min(initial=self.run.steps - 1))

    @property
    def settled(self) -> int:
        """The step after which the gap stays under 1%, so that little more can be seen to move."""
        wide = np.flatnonzero(self.run.gaps[:-1] > 0.01 * self.run.svm.dual)
        return int(wide.max(initial=0)) + 1

    @property
    def primal_rises(self) -> bool:
        """Whether some step makes the primal worse, by enough to see."""
        primals = self.run.primals
        return bool(np.any(primals[1:] > primals[:-1] + 0.02 * self.run.svm.dual))

    @property
    def closed(self) -> bool:
        return self.run.converged and bool(self.run.gaps[-1] <= 1e-3 * self.run.svm.dual)

    @property
    def disagreement(self) -> float:
        """The largest difference between the last scores and the certified ones, as printed."""
        last = self.run.at(self.run.steps).decision
        return round(float(np.abs(last - self.run.svm.decision).max()), 2)

    def touched(self, t: float) -> Ints:
        """Return the points that have been in a working set by some time."""
        return np.unique(self.run.pairs[: math.ceil(t)])

    def pair_at(self, t: float) -> Ints:
        """Return the working set of the step that is under way, or has just ended."""
        return self.run.pairs[max(math.ceil(t) - 1, 0)]

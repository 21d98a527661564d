"""A perceptron's run on two Gaussian classes, and the exact risks of the lines that it leaves."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linclass.learn.data import Dataset, Floats
from linclass.learn.generators import Gaussian
from linclass.learn.geometry import rotated
from linclass.learn.perceptron import Line, PerceptronRecord

FRESH = 800


@dataclass(frozen=True)
class Facts:
    source: Gaussian
    run: PerceptronRecord
    seed: int

    @property
    def total(self) -> int:
        """The number of updates."""
        return len(self.run.indices)

    @property
    def settles(self) -> bool:
        """Whether the run ends on a line with no mistakes, which no later pass would change."""
        return not self.run.mistakes[-1]

    @property
    def never_settles(self) -> bool:
        """Whether the exact test finds that no line separates the sample. A cap proves nothing."""
        return self.run.separable is False

    @property
    def lines(self) -> list[Line]:
        """The last line, the pocket's, and the averaged one."""
        return [self.run.line(), self.run.pocket, self.run.averaged]

    def counts_at(self, t: int) -> tuple[int, int, int]:
        """Return the mistakes of the three `lines` after t updates."""
        run = self.run
        averaged = run.y * run.averaged_at(t).decide(run.X) <= 0
        return int(run.mistakes[t]), int(run.mistakes[run.pocket_steps[t]]), int(averaged.sum())

    @property
    def pocket_share(self) -> str:
        """The pocket line's empirical risk, worked out: 7/50 = 14%."""
        wrong, n = self.counts_at(self.total)[1], len(self.run.y)
        sign = "≈" if 1000 * wrong % n else "="
        return f"{wrong:,}/{n:,} {sign} {round(100 * wrong / n, 1):g}%"

    @property
    def risks(self) -> list[float]:
        return [self.source.linear_risk(line.w, line.b) for line in self.lines]

    @property
    def sample_misleads(self) -> bool:
        """Whether the pocket beats the averaged line on the sample, but not in printed risk."""
        _, pocket, averaged = self.counts_at(self.total)
        return pocket < averaged and round(self.risks[1], 3) > round(self.risks[2], 3)

    @property
    def best(self) -> Line:
        """The Bayes classifier."""
        return tilted(0, self.source.mean / 2)

    @cached_property
    def fresh(self) -> Dataset:
        return self.source.test_sample(FRESH, self.seed)

    @property
    def hulls(self) -> dict[int, Floats]:
        """The corners of each class's convex hull, in order."""
        from scipy.spatial import ConvexHull

        classes = {label: self.run.X[self.run.y == label] for label in (-1, 1)}
        return {y: X if len(X) < 3 else X[ConvexHull(X).vertices] for y, X in classes.items()}


def tilted(degrees: float, offset: float = 0) -> Line:
    """Return the line that is so far from upright, at a distance from the origin."""
    return Line(rotated((1, 0), degrees), -offset)


def error_areas(mean: float, threshold: float) -> tuple[float, float]:
    """Return the shares of all points that are wrong in class −1 and in class +1.

    The rule predicts +1 where x₁ is above the threshold. The two shares add up to its risk.
    """
    negative, positive = Gaussian(1, mean).linear_errors([1], -threshold)
    return negative / 2, positive / 2


def sum_decimals(mean: float) -> int:
    """Return the fewest decimals of a percent, up to three, at which the Bayes risk adds up."""
    half = 100 * error_areas(mean, mean / 2)[0]
    return next((k for k in (1, 2) if 2 * round(half, k) == round(2 * half, k)), 3)


def printed_sum(mean: float, threshold: float) -> tuple[float, float, float]:
    """Return the two error areas as they are printed, and the sum of those figures."""
    first, second = (round(area, sum_decimals(mean) + 2) for area in error_areas(mean, threshold))
    return first, second, first + second


def piles(data: Dataset, width: float) -> Floats:
    """Return each point's place in its class's histogram of x₁, on the scale of a density.

    The bins of one class lie half a bin from those of the other, so that no pile hides another.
    """
    offsets = (data.y > 0) / 2
    columns = np.round(data.X[:, 0] / width - offsets) + offsets
    order = np.lexsort((data.X[:, 1], columns))
    below = np.empty(data.n)
    below[order] = np.arange(data.n) - np.searchsorted(columns[order], columns[order])
    return np.column_stack([columns * width, (below + 0.5) / (data.n * width)])

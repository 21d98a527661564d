"""The numbers and claims of the lecture on the kernel perceptron."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from linclass.core.settings import Settings
from linclass.learn import (
    Dataset,
    Kernel,
    KernelPerceptronRecord,
    Line,
    PerceptronRecord,
    SVMRecord,
    Unequal,
    claims,
    fit_kernel_perceptron,
    fit_perceptron,
    fit_svm,
)
from linclass.learn.data import Floats, Ints
from linclass.learn.expansion import Bumps
from linclass.learn.generators import normal_cdf
from linclass.learn.geometry import rotated
from linclass.learn.kernels import chunks
from linclass.learn.mistakes import Mask, misclassified
from linclass.lessons.shared.split import Split

EXPLAINED = 4
"""So many updates are shown in full, before the lecture speeds up."""
MOST_COMPARED = 4000
"""With more training points than this, the SVM is fitted to a sample of them."""
JOLTS = 3
"""So many last updates of the run on the Gaussians are shown one by one."""
CLOSE = 0.04
"""A risk within this much of the Bayes risk is called close to it."""
UNEQUAL = Unequal()
BEST_OFFSET = Unequal(d=1).radius
"""The best line lies where the two classes' densities along its normal are equal."""
XOR = Dataset(np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1, 1, 1, -1]))

RuleAt = Callable[[KernelPerceptronRecord, int], Bumps]


def latest(run: KernelPerceptronRecord, t: int) -> Bumps:
    """Return the rule after t updates."""
    return Bumps(run.kernel, run.X, run.counts_at(t) * run.y, float(run.biases[t]))


def averaged(run: KernelPerceptronRecord, t: int) -> Bumps:
    """Return the mean of the rule after every visit to a point, up to update t + 1."""
    end = run.visits[t] if t < len(run.visits) else run.epochs * len(run.y)
    shares = (end - run.visits[:t]) / max(end, 1)
    heights = np.bincount(run.indices[:t], shares, len(run.y)) * run.y
    return Bumps(run.kernel, run.X, heights, float(heights.sum()) * run.bias)


def fit_run(split: Split, settings: Settings) -> KernelPerceptronRecord:
    """Run the kernel perceptron on the training points, as the settings ask."""
    train, kernel = split.train, split.kernel
    return fit_kernel_perceptron(
        train.X,
        train.y,
        kernel=kernel,
        bias=not kernel.radial if settings.bias is None else settings.bias,
        max_epochs=settings.max_epochs or (50 if train.n <= 1000 else 5),
        # Files are often sorted by class, and then each pass ends biased toward the last class.
        shuffle=split.held_out if settings.shuffle is None else settings.shuffle,
        seed=settings.seed or 0,
    )


@dataclass(frozen=True)
class Facts:
    """A kernel perceptron's `run` on a split's training points, and what it is compared with."""

    split: Split
    run: KernelPerceptronRecord

    def _plain(self, bias: bool) -> PerceptronRecord:
        run = self.run
        return fit_perceptron(
            run.X, run.y, bias=bias, max_epochs=5, shuffle=run.shuffle, seed=run.seed
        )

    @cached_property
    def straight(self) -> PerceptronRecord:
        """The plain perceptron, free to draw any line."""
        return self._plain(True)

    @property
    def decent_stop(self) -> int:
        """After how many updates, about ten, `straight` has fewest mistakes."""
        first = min(7, len(self.straight.indices))
        return first + int(self.straight.mistakes[first:13].argmin())

    @cached_property
    def counted(self) -> PerceptronRecord:
        """The plain perceptron whose updates are counted. It has a bias if the `run` does."""
        return self._plain(self.run.bias)

    @property
    def near_weights(self) -> Floats:
        """Those of its weights for which the plot makes room, the origin among them."""
        weights = self.counted.weights
        return 1.03 * weights[np.abs(weights).max(axis=1) <= 1.3 * np.abs(self.run.X).max()]

    @property
    def chained(self) -> int:
        """How many of its updates are drawn as a chain of arrows."""
        return min(3, len(self.counted.indices))

    def chain_places(self, scale: float) -> Floats:
        """Return the points of those updates, and the joints of the chain when drawn at a scale."""
        run = self.counted
        return np.vstack(
            [run.X[run.indices[: self.chained]], scale * run.weights[: self.chained + 1]]
        )

    def from_counts(self, t: float) -> Floats:
        """Return Σ αᵢ yᵢ xᵢ after t of its updates."""
        return (self.counted.counts_at(int(t)) * self.run.y) @ self.run.X

    def first_term(self, kernel: Kernel) -> Bumps:
        """Return what the first mistake of the `run` adds to the score, under some kernel."""
        first = self.run.indices[:1]
        return Bumps(kernel, self.run.X[first], self.run.y[first])

    @property
    def explained(self) -> int:
        return min(EXPLAINED, len(self.run.indices))

    def fixes(self, t: int) -> bool:
        """Say whether the update that follows t others puts its own point right."""
        return self.run.indices[t] not in self.run.wrong(t + 1)

    def spoiled(self, t: int) -> Ints:
        """Return the rows that update t turned into mistakes."""
        return np.setdiff1d(self.run.wrong(t), self.run.wrong(t - 1))

    @property
    def kept_mistakes(self) -> Ints:
        """The rows that have a count, and are still wrong at the end."""
        return np.intersect1d(self.run.wrong(), self.run.support)

    @cached_property
    def rival(self) -> SVMRecord:
        """An SVM with the same kernel. Its margin is close to hard if the perceptron settled."""
        data = self.split.train if self.split.train.n <= MOST_COMPARED else self.split.swept
        price = 1 if self.run.mistakes[-1] else 100
        return fit_svm(data.X, data.y, C=price, kernel=self.run.kernel)


def xor_run() -> KernelPerceptronRecord:
    return fit_kernel_perceptron(XOR.X, XOR.y, kernel=Kernel("rbf", 3), bias=False)


def xor_line(degrees: float) -> Line:
    """Return a line at some angle that passes near the middle of the four points."""
    w = rotated((1, 0), degrees)
    return Line(w, 0.3 - w @ XOR.X.mean(axis=0))


@dataclass(frozen=True)
class NoisyRun:
    """A run on a `sample` of the unequal Gaussians, whose risk is measured on `fresh` points."""

    seed: int

    @cached_property
    def sample(self) -> Dataset:
        return UNEQUAL.sample(400, self.seed)

    @cached_property
    def fresh(self) -> Dataset:
        return UNEQUAL.test_sample(10_000, self.seed)

    @cached_property
    def run(self) -> KernelPerceptronRecord:
        """Its kernel is about as wide as the Gaussians are."""
        X, y = self.sample.X, self.sample.y
        return fit_kernel_perceptron(X, y, kernel=Kernel("rbf", 0.1), bias=False, max_epochs=3)

    @cached_property
    def stops(self) -> Ints:
        """The numbers of updates at which the risk is measured: a spread, then the last few."""
        slow = len(self.run.indices) - JOLTS
        return np.r_[np.linspace(1, slow, 19).round().astype(int), slow + 1 : slow + JOLTS + 1]

    def missed(self, rule: RuleAt, stops: Ints) -> Mask:
        """Return which fresh points a rule gets wrong, with a column for each stop."""
        run, fresh = self.run, self.fresh
        heights = np.column_stack([rule(run, t).heights[run.support] for t in stops])
        parts = chunks(fresh.n, len(heights))
        scores = [run.kernel(fresh.X[part], run.X[run.support]) @ heights for part in parts]
        return misclassified(np.vstack(scores), fresh.y[:, None])

    @cached_property
    def _finally_missed(self) -> Mask:
        return self.missed(averaged, self.stops[-1:])[:, 0]

    @property
    def risk(self) -> float:
        """That of the averaged rule, at the end."""
        return float(self._finally_missed.mean())

    @property
    def close_to_best(self) -> bool:
        """Whether that rule clearly beats every line, and comes `CLOSE` to the Bayes risk."""
        beats_lines = claims.clearly_below(self._finally_missed, unequal_line_risk(BEST_OFFSET))
        return beats_lines and self.risk < UNEQUAL.bayes_risk + CLOSE


class BayesRule:
    """The best rule for the unequal Gaussians."""

    def decide(self, X: ArrayLike) -> Floats:
        return UNEQUAL.bayes_decision(np.asarray(X))


def unequal_density(x: ArrayLike, label: int) -> Floats:
    """Return a class's density in the plane, at a distance |x| from the center."""
    variance = 4 if label > 0 else 1
    return np.exp(-np.square(x) / (2 * variance)) / (2 * np.pi * variance)


def unequal_line(degrees: float, offset: float) -> Line:
    """Return the line that predicts +1 beyond an offset from the center, in some direction."""
    return Line(rotated((1, 0), degrees), -offset)


def unequal_line_risk(offset: float) -> float:
    """Return the risk of such a line. Both classes are round, so its direction does not matter."""
    return (normal_cdf(-offset) + normal_cdf(offset / 2)) / 2

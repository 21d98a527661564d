"""Training and test error of a kernel SVM, as γ or C is turned from low to high."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from linclass.learn.data import Dataset, Floats, Ints
from linclass.learn.expansion import gamma_for, span
from linclass.learn.generators import error_rate
from linclass.learn.kernels import Kernel
from linclass.learn.svm import SVMRecord, fit_svm
from linclass.learn.sweeps import Sweep, sweep_C, sweep_gamma

LEAST_TO_SPLIT = 20
MOST_SOLVED_LIVE = 300
"""With more points than this, a sweep holds each of a few solutions."""
MOST_SWEPT = 800
PRICES = (0.01, 1000.0)
"""The lowest and highest C that are tried."""


def share_of_each_class(data: Dataset, share: float, seed: int) -> np.ndarray:
    """Return a mask of rows chosen at random: this share of each class, rounded down."""
    random, chosen = np.random.default_rng([seed, 0, 7]), np.zeros(data.n, bool)
    for label in (-1, 1):
        rows = random.permutation(np.flatnonzero(data.y == label))
        chosen[rows[: int(share * len(rows))]] = True
    return chosen


def hold_out(data: Dataset, seed: int) -> tuple[Dataset, Dataset | None]:
    """Split off a quarter of each class for testing, unless there are too few rows.

    Standardized data is standardized afresh from the training rows, so the test has no say in it.
    """
    if data.n < LEAST_TO_SPLIT:
        return data, None
    held = share_of_each_class(data, 0.25, seed)
    train, test = data.subset(~held), data.subset(held)
    if data.scaling is not None:
        train = replace(train, X=train.original, scaling=None).standardized()
        assert train.scaling is not None
        test = replace(test, X=train.scaling.apply(test.original), scaling=train.scaling)
    return train, test


def sample_to_sweep(data: Dataset, seed: int) -> Dataset:
    """Return the data or, if solving it again and again would be slow, a sample of each class."""
    if data.n <= MOST_SWEPT:
        return data
    return data.subset(~share_of_each_class(data, 1 - MOST_SWEPT / data.n, seed))


def near_best(errors: Floats, n: int) -> Ints:
    """Return which errors on n points are within a standard error, or a point, of the least."""
    least = errors.min()
    return np.flatnonzero(errors <= least + max(np.sqrt(least * (1 - least) / n), 1.5 / n))


@dataclass(frozen=True)
class Setting:
    """One value of a parameter, its solution, and its errors. `test` is NaN with no test set."""

    value: float
    svm: SVMRecord
    training: float
    test: float


class Tuning:
    """The solutions at `values`, which rise in equal ratios, and at any place between them.

    `best` is the stop with the least test error: the middle one of a tie, or with no test set.
    """

    def __init__(self, sweep: Sweep[SVMRecord], values: Floats, test: Dataset | None) -> None:
        self._sweep, self.values, self.test = sweep, values, test
        self.ratio = float(values[1] / values[0])
        self.stops = [self._solve(value) for value in values]
        self.live = len(self.stops[0].svm.y) <= MOST_SOLVED_LIVE
        errors = np.nan_to_num([stop.test for stop in self.stops])
        tied = np.flatnonzero(errors == errors.min())
        self.best, self.last = int(tied[len(tied) // 2]), len(values) - 1

    def __deepcopy__(self, memo: object) -> "Tuning":
        return self

    def _solve(self, value: float) -> Setting:
        svm, test = self._sweep(value), self.test
        on_test = error_rate(svm.decide(test.X), test.y) if test else np.nan
        return Setting(float(value), svm, error_rate(svm.decision, svm.y), on_test)

    def at(self, place: float) -> Setting:
        """Return the solution at a place counted in stops. Unless `live`, at the nearest stop."""
        if not self.live or abs(place - round(place)) < 1e-9:
            return self.stops[round(place)]
        return self._solve(self.values[0] * self.ratio**place)

    def _worse(self, stop: Setting) -> bool:
        """Say whether a stop is worse on the test than the best, by more than a stray point."""
        excess = stop.test - self.stops[self.best].test
        return self.test is not None and excess > max(0.01, 1.5 / self.test.n)

    @property
    def underfits(self) -> bool:
        """Whether the lowest value does worse than the best, on training and test points alike."""
        low = self.stops[0]
        return self._worse(low) and low.training > self.stops[self.best].training

    @property
    def overfits(self) -> bool:
        """Whether the highest value trains as well as the best, yet does worse on the test."""
        high = self.stops[-1]
        return self._worse(high) and high.training <= self.stops[self.best].training


def _tune(
    vary: Callable[[SVMRecord], Sweep[SVMRecord]],
    start: SVMRecord,
    ends: tuple[float, float],
    test: Dataset | None,
) -> Tuning:
    stops = 41 if len(start.y) <= MOST_SOLVED_LIVE else 21
    return Tuning(vary(start), np.geomspace(*ends, stops), test)


def _gamma_range(train: Dataset, name: str) -> tuple[float, float]:
    low, high = (float(f"{gamma_for(name, span(train.X) * k):.0e}") for k in (1.6, 1 / 42))
    return low, high


def tune_gamma(train: Dataset, test: Dataset | None, name: str, C: float) -> Tuning:
    """Narrow a radial kernel's bumps, from wider than the data to a fortieth of it."""
    low, high = _gamma_range(train, name)
    start = fit_svm(train.X, train.y, C=C, kernel=Kernel(name, low))
    return _tune(sweep_gamma, start, (low, high), test)


def tune_C(train: Dataset, test: Dataset | None, kernel: Kernel) -> Tuning:
    """Raise the price of slack from 0.01 to 1,000."""
    return _tune(sweep_C, fit_svm(train.X, train.y, C=PRICES[0], kernel=kernel), PRICES, test)


class GridSearch:
    """A radial kernel's test `errors`, with a row for each of `gammas` and a column for each C.

    `best` is the row and column of the least error, the middle one of a tie, and `svm` is its fit.
    """

    def __init__(self, train: Dataset, test: Dataset, name: str) -> None:
        count = 11 if train.n <= 100 else 6
        self.gammas = np.geomspace(*_gamma_range(train, name), count)
        self.prices = np.geomspace(*PRICES, count)
        sweeps = (
            sweep_C(fit_svm(train.X, train.y, C=PRICES[0], kernel=Kernel(name, gamma)))
            for gamma in self.gammas
        )
        fits = [[sweep(C) for C in self.prices] for sweep in sweeps]
        self.errors = np.array(
            [[error_rate(svm.decide(test.X), test.y) for svm in row] for row in fits]
        )
        tied = np.argwhere(self.errors == self.errors.min())
        row, column = self.best = tied[len(tied) // 2]
        self.svm = fits[row][column]

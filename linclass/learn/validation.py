"""Choosing γ and C: an SVM's errors on its training points and on validation points."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linclass.learn import claims
from linclass.learn.data import Dataset
from linclass.learn.expansion import gamma_for, span
from linclass.learn.kernels import Kernel
from linclass.learn.mistakes import Mask, error_rate, misclassified
from linclass.learn.rounding import rounded
from linclass.learn.svm import SVMRecord, fit_svm
from linclass.learn.sweeps import Sweep, sweep_C, sweep_gamma

PRICES = (0.01, 1000.0)
"""The lowest and highest C that are tried."""


def _missed(svm: SVMRecord, points: Dataset | None) -> Mask:
    return misclassified(svm.decide(points.X), points.y) if points else np.zeros(0, bool)


@dataclass(frozen=True, eq=False)
class Candidate:
    """One value of a parameter, its solution, and the validation points that it has `missed`."""

    value: float
    svm: SVMRecord
    missed: Mask

    @property
    def training(self) -> float:
        """The training error."""
        return error_rate(self.svm.decision, self.svm.y)

    @property
    def validation(self) -> float:
        """The validation error, or NaN if there are no points to measure it on."""
        return float(self.missed.mean()) if len(self.missed) else math.nan

    @property
    def mistakes(self) -> claims.FitErrors:
        return claims.FitErrors(misclassified(self.svm.decision, self.svm.y), self.missed)


class ValidationCurve:
    """The errors along a `sweep` that runs from the simplest setting to the most flexible.

    Without `validation` points it makes no claim, and `best` is merely the middle stop.
    """

    def __init__(self, sweep: Sweep[SVMRecord], validation: Dataset | None) -> None:
        self.sweep, self.values, self.validation = sweep, sweep.values, validation
        self.stops = [Candidate(value, svm, _missed(svm, validation)) for value, svm in sweep.stops]
        self._known = {stop.value: stop for stop in self.stops}
        self._latest = self.stops[0]

    def __deepcopy__(self, memo: object) -> "ValidationCurve":
        return self

    def at(self, value: float) -> Candidate:
        """Return the sweep's solution at a value, with its errors."""
        value, svm = self.sweep.at(value)
        if value != self._latest.value:
            known = self._known.get(value)
            self._latest = known or Candidate(value, svm, _missed(svm, self.validation))
        return self._latest

    @cached_property
    def best(self) -> Candidate:
        """The stop with the least validation error: the middle one of a tie."""
        return self.stops[claims.best_of([stop.missed for stop in self.stops])]

    @cached_property
    def as_good_as_best(self) -> list[Candidate]:
        """The stops that are not clearly worse than the best."""
        missed = [stop.missed for stop in self.stops]
        return [self.stops[index] for index in claims.as_good_as_best(missed)]

    @cached_property
    def choice_matters(self) -> bool:
        """Whether the worst stop is clearly worse than the best."""
        return claims.choice_matters([stop.missed for stop in self.stops])

    @cached_property
    def underfits(self) -> bool:
        """Whether the first stop underfits."""
        first, *richer = (stop.mistakes for stop in self.stops)
        return self.validation is not None and claims.underfits(first, richer)

    @cached_property
    def overfits(self) -> bool:
        """Whether the last stop overfits."""
        *simpler, last = (stop.mistakes for stop in self.stops)
        svm = self.stops[-1].svm
        varying = max(1, int(np.count_nonzero(np.ptp(svm.X, axis=0))))
        parameters = claims.parameter_count(svm.kernel, varying)
        return self.validation is not None and claims.overfits(last, simpler, parameters)


def _gamma_range(train: Dataset, name: str) -> tuple[float, float]:
    low, high = (rounded(gamma_for(name, span(train.X) * k), 1) for k in (1.6, 1 / 42))
    return low, high


def tune_gamma(train: Dataset, validation: Dataset | None, name: str, C: float) -> ValidationCurve:
    """Narrow a radial kernel's bumps, from wider than the data to a fortieth of it."""
    ends = _gamma_range(train, name)
    first = fit_svm(train.X, train.y, C=C, kernel=Kernel(name, ends[0]))
    return ValidationCurve(Sweep(sweep_gamma(first), ends, log=True), validation)


def tune_C(
    train: Dataset,
    validation: Dataset | None,
    kernel: Kernel,
    ends: tuple[float, float] = PRICES,
    count: int | None = None,
) -> ValidationCurve:
    """Raise the price of slack from one end to the other, with `count` stops if that is given."""
    first = fit_svm(train.X, train.y, C=ends[0], kernel=kernel)
    return ValidationCurve(Sweep(sweep_C(first), ends, log=True, count=count), validation)


def _shifted(ends: tuple[float, float], count: int, value: float) -> tuple[float, float]:
    """Return the ends of so many stops in equal ratios, moved a little so that one is `value`."""
    stops = np.geomspace(*ends, count)
    factor = value / stops[np.abs(np.log(stops / value)).argmin()]
    return ends[0] * factor, ends[1] * factor


class GridSearch:
    """A radial kernel's validation `errors`: a row for each of `gammas`, a column for each C.

    The grid passes `through` the setting of a fit, so its best is no worse than that fit.
    `best` is the row and column of the least error, the middle one of a tie, and `svm` is its fit.
    """

    def __init__(self, train: Dataset, validation: Dataset, through: SVMRecord) -> None:
        count, name = 11 if train.n <= 100 else 6, through.kernel.name
        widths = _shifted(_gamma_range(train, name), count, through.kernel.gamma)
        self.gammas = np.geomspace(*widths, count)
        ends = _shifted(PRICES, count, through.C)
        curves = [tune_C(train, validation, Kernel(name, γ), ends, count) for γ in self.gammas]
        self.prices = curves[0].values
        self.errors = np.array([[stop.validation for stop in curve.stops] for curve in curves])
        cells = [stop for curve in curves for stop in curve.stops]
        best = claims.best_of([cell.missed for cell in cells])
        self.best, self.svm = divmod(best, count), cells[best].svm

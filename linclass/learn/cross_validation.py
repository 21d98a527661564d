"""Choosing C and γ by cross-validation, and testing the choice once on rows that had no say."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linclass.core.settings import parse_setting
from linclass.errors import LinclassError
from linclass.learn import claims
from linclass.learn.data import Dataset, Floats, Frozen, Ints
from linclass.learn.kernels import Kernel
from linclass.learn.mistakes import Mask, misclassified
from linclass.learn.solver.solve import Solver
from linclass.learn.splits import scaled_by_training, stratified_folds
from linclass.learn.svm import SVMRecord, fit_svm, pose, solve

MOST_ROWS = 5000
"""A grid solves hundreds of problems, so larger data must be sampled first."""
_MANY = 0.1


@dataclass(frozen=True, eq=False)
class CrossValidation(Frozen):
    """The `scores` that each setting gives each row of the data, while that row's fold is held out.

    They are shaped (kernels, prices, rows). `folds` numbers the fold of each row, from 0.
    """

    data: Dataset
    folds: Ints
    kernels: tuple[Kernel, ...]
    prices: Floats
    scores: Floats
    standardize: bool

    @cached_property
    def missed(self) -> Mask:
        return misclassified(self.scores, self.data.y)

    @property
    def errors(self) -> Floats:
        """The share of all rows that each setting gets wrong, shaped (kernels, prices)."""
        return self.missed.mean(axis=2)

    @property
    def fold_errors(self) -> Floats:
        """The same within each fold, shaped (kernels, prices, folds)."""
        within = [self.missed[..., self.folds == fold] for fold in np.unique(self.folds)]
        return np.stack([each.mean(axis=2) for each in within], axis=2)

    @property
    def best(self) -> tuple[int, int]:
        """The kernel and price with the least error, by their indices: the middle one of a tie."""
        return divmod(claims.best_of(list(self.missed.reshape(-1, self.data.n))), len(self.prices))

    def refit(self, test: Dataset) -> tuple[SVMRecord, Floats]:
        """Fit the best setting to all of the data, and return it with its scores on a test set."""
        train, test = scaled_by_training(self.data, test, self.standardize)
        kernel, price = self.best
        svm = fit_svm(train.X, train.y, C=self.prices[price], kernel=self.kernels[kernel])
        return svm, svm.decide(test.X)


def cross_validate(
    data: Dataset,
    kernels: Sequence[Kernel],
    prices: Sequence[float] | Floats,
    *,
    folds: int = 5,
    seed: int = 0,
    standardize: bool = True,
) -> CrossValidation:
    """Try each kernel with each C. Any standardizing is fitted afresh without each fold."""
    if data.n > MOST_ROWS:
        raise LinclassError(
            f"Cross-validation takes {MOST_ROWS:,} rows, and {data.source} has {data.n:,}.",
            "Use a sample of the rows.",
            "data",
        )
    places = stratified_folds(data, folds, seed)
    scores = np.empty((len(kernels), len(prices), data.n))
    shares = np.zeros(scores.shape)  # each row's latest yα / C
    for fold in np.unique(places):
        held = places == fold
        train, validation = scaled_by_training(data.subset(~held), data.subset(held), standardize)
        for row, kernel in enumerate(kernels):
            hints = shares[row if fold else max(row - 1, 0)][:, ~held]
            for column, svm in enumerate(_path(train, kernel, prices, hints, bool(fold))):
                scores[row, column, held] = svm.decide(validation.X)
                shares[row, column, ~held] = svm.beta / svm.C
    return CrossValidation(data, places, tuple(kernels), np.array(prices), scores, standardize)


def _path(
    train: Dataset, kernel: Kernel, prices: Sequence[float] | Floats, hints: Floats, close: bool
) -> Iterator[SVMRecord]:
    """Yield the solution for each C, each from a warm start.

    `hints` are yα / C for each C in a like problem: `close` ones are from the last fold. They are
    the better start where many multipliers leave their bounds between one C and the next.
    """
    problem, solver = pose(train.X, train.y, prices[0], kernel), Solver(thorough=False)
    bounds = np.where(np.abs(hints) < 1, 0.5 * (hints != 0), 1)
    changes = (np.diff(bounds, axis=0, prepend=np.nan) != 0).mean(axis=1)
    svm = None
    for C, hint, change in zip(prices, hints, changes, strict=True):
        if svm is None or len(svm.bound) or C < svm.C:  # with none at the cap, more C is no use
            if hint.any() and (svm is None or (close and change > _MANY)):
                solver.start = hint
            svm = solve(replace(problem, C=parse_setting("C", C)), solver)
        yield svm

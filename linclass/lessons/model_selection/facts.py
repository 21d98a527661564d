"""The numbers and claims of the lecture on model selection."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linclass.core.datasets import DATASETS
from linclass.errors import LinclassError
from linclass.learn import claims
from linclass.learn.cross_validation import CrossValidation, cross_validate
from linclass.learn.data import Dataset, Floats, Ints
from linclass.learn.kernels import Kernel
from linclass.learn.mistakes import Mask, misclassified
from linclass.learn.projections import remaining_direction
from linclass.learn.splits import LEAST_TO_SPLIT, sample_rows, scaled_by_training, stratified_folds
from linclass.learn.svm import fit_svm
from linclass.lessons.shared.stored import stored

MOST_ROWS = 800
"""Each row is drawn, and the grid fits hundreds of models, so larger data is sampled."""
FOLDS, QUARTERS = 5, 4
PRICES: Floats = np.array([0.01, 0.1, 1, 10, 100, 1e3, 1e4])

Cell = tuple[int, int]
"""A setting's place in the grid: that of its γ, and that of its C."""
STIFFEST, USUAL, LOOSEST = (0, 0), (3, 2), (6, 6)


def sampled(whole: Dataset, seed: int) -> Dataset:
    """Return the rows to use, in their own units, or refuse data that cannot be split thrice."""
    data, _ = scaled_by_training(sample_rows(whole, MOST_ROWS, seed), whole.subset([0]), False)
    rarest = int(min((data.y > 0).sum(), (data.y < 0).sum()))
    if data.n < LEAST_TO_SPLIT or rarest < QUARTERS:
        name = data.source if data.n == whole.n else f"a sample of {data.source}"
        raise LinclassError(
            f"Training, validating and testing need {LEAST_TO_SPLIT} rows, with {QUARTERS} of each "
            f"class, and {name} has {data.n}, with {rarest} of the rarer class.",
            "Add rows, above all of that class, or use --data breast-cancer.",
            "data",
        )
    if not np.ptp(data.X, axis=0).any():
        raise LinclassError(f"No feature of {data.source} varies.", "Choose others.", "features")
    return data


def is_breast_cancer(data: Dataset) -> bool:
    """Say whether these are the well-known tumors, each with its own diagnosis."""
    known = DATASETS["breast-cancer"]
    return (data.credit, data.label) == (known.credit, known.label)


def kernels_for(d: int) -> tuple[Kernel, ...]:
    """Return seven RBF kernels, whose γ are the powers of ten round 1/d."""
    middle = math.floor(-math.log10(d))
    return tuple(Kernel("rbf", 10.0 ** (middle + step)) for step in range(-3, 4))


def _search(data: Dataset, seed: int) -> dict[str, np.ndarray]:
    """Cross-validate the grid, and the usual setting on raw columns, with γ scaled to suit them."""
    kernels, variances = kernels_for(data.d), data.X.var(axis=0)
    grid = cross_validate(data, kernels, PRICES, folds=FOLDS, seed=seed)
    gamma = kernels[USUAL[0]].gamma / (variances[variances > 0].mean() if variances.any() else 1)
    raw = cross_validate(
        data, [Kernel("rbf", gamma)], [PRICES[USUAL[1]]], folds=FOLDS, seed=seed, standardize=False
    )
    return {"folds": grid.folds, "scores": grid.scores, "raw": raw.missed[0, 0]}


@dataclass(frozen=True, eq=False)
class Outcome:
    """The labels `y` of some rows, and which of them a rule gets `wrong`."""

    y: Floats
    wrong: Mask

    @property
    def predicted(self) -> Floats:
        return np.where(self.wrong, -self.y, self.y)

    @property
    def mistakes(self) -> int:
        return int(self.wrong.sum())

    @property
    def accuracy(self) -> float:
        return 1 - self.mistakes / len(self.y)

    def count(self, label: float, predicted: float) -> int:
        """Return one cell of the confusion matrix."""
        return int(((self.y == label) & (self.predicted == predicted)).sum())

    def members(self, label: float) -> int:
        return int((self.y == label).sum())

    def recall(self, label: float) -> float:
        return self.count(label, label) / self.members(label)

    @property
    def interval(self) -> tuple[float, float]:
        """The exact (Clopper and Pearson) 95% confidence interval of the error rate."""
        from scipy.special import betaincinv

        wrong, right = self.mistakes, len(self.y) - self.mistakes
        low = betaincinv(wrong, right + 1, 0.025) if wrong else 0
        return float(low), float(betaincinv(wrong + 1, right, 0.975) if right else 1)


@dataclass(frozen=True, eq=False)
class Facts:
    """A quarter of the data is the `test` set. Every choice rests on the `working` rows alone."""

    data: Dataset
    seed: int
    reuse: bool = True

    @cached_property
    def in_test(self) -> Mask:
        return stratified_folds(self.data, QUARTERS, self.seed) == QUARTERS - 1

    @cached_property
    def working(self) -> Dataset:
        return self.data.subset(~self.in_test)

    @cached_property
    def test(self) -> Dataset:
        return self.data.subset(self.in_test)

    @cached_property
    def _found(self) -> dict[str, np.ndarray]:
        return stored(_search, self.working, self.seed, reuse=self.reuse)

    @cached_property
    def grid(self) -> CrossValidation:
        found, kernels = self._found, kernels_for(self.data.d)
        return CrossValidation(self.working, found["folds"], kernels, PRICES, found["scores"], True)

    @property
    def folds(self) -> int:
        return int(self.grid.folds.max()) + 1

    def setting(self, cell: Cell) -> dict[str, float]:
        return {"gamma": self.grid.kernels[cell[0]].gamma, "C": float(PRICES[cell[1]])}

    def error(self, cell: Cell) -> float:
        return float(self.grid.errors[cell])

    def held_out(self, fold: int, cell: Cell = USUAL) -> Outcome:
        """Return how a setting does on one fold, when trained on the others."""
        held = self.grid.folds == fold
        return Outcome(self.working.y[held], self.grid.missed[cell][held])

    def _training_mistakes(self, cell: Cell, rows: Dataset) -> Mask:
        train, kernel = rows.standardized(), self.grid.kernels[cell[0]]
        svm = fit_svm(train.X, train.y, C=PRICES[cell[1]], kernel=kernel)
        return misclassified(svm.decision, train.y)

    @cached_property
    def first_try(self) -> claims.FitErrors:
        """What the loosest setting gets wrong, with the first fold to validate on."""
        training = self._training_mistakes(LOOSEST, self.working.subset(self.grid.folds > 0))
        return claims.FitErrors(training, self.held_out(0, LOOSEST).wrong)

    @cached_property
    def by_spread(self) -> Ints:
        """The columns, from the largest standard deviation to the smallest."""
        return np.argsort(-self.working.X.std(axis=0), kind="stable")

    def shares(self, scaled: float) -> Floats:
        """Return each column's share of the mean squared distance between rows.

        Each is first divided by its standard deviation to the power `scaled`, from 0 to 1.
        """
        variances = self.deviations(scaled).var(axis=0)
        return variances / (variances.sum() or 1)

    def deviations(self, scaled: float) -> Floats:
        """Return the working rows less their mean, scaled as for `shares`."""
        standard = self._standard
        assert standard.scaling is not None
        return standard.X * standard.scaling.scale ** (1 - scaled)

    @cached_property
    def _standard(self) -> Dataset:
        return self.working.standardized()

    @property
    def top_share(self) -> float:
        return float(self.shares(0).max())

    @property
    def lopsided(self) -> bool:
        """Whether the widest column counts for ten times as much as the narrowest that varies."""
        shares = self.shares(0)
        return bool(shares.max() > 10 * shares[shares > 0].min(initial=1))

    def training_mean(self, fold: int) -> float:
        """Return the mean of the widest column, without one fold."""
        return float(self.working.X[self.grid.folds != fold, self.by_spread[0]].mean())

    @property
    def raw_missed(self) -> Mask:
        return self._found["raw"]

    @property
    def scaling_helps(self) -> bool:
        return claims.clearly_worse(self.raw_missed, self.grid.missed[USUAL])

    @cached_property
    def contenders(self) -> list[Cell]:
        """The settings that are not clearly worse than the best, which is one of them."""
        places = claims.as_good_as_best(list(self.grid.missed.reshape(-1, self.working.n)))
        return [divmod(place, len(PRICES)) for place in places]

    def _trains_worse(self, cell: Cell) -> bool:
        own, best = (self._training_mistakes(each, self.working) for each in (cell, self.grid.best))
        return bool(own.sum() > best.sum())

    @cached_property
    def underfits(self) -> bool:
        """Whether the stiffest setting validates clearly worse than the best, and trains worse."""
        return STIFFEST not in self.contenders and self._trains_worse(STIFFEST)

    @cached_property
    def overfits(self) -> bool:
        """Whether the loosest validates clearly worse than the best, though it trains as well."""
        beaten = LOOSEST not in self.contenders
        return beaten and self.first_try.clear_gap and not self._trains_worse(LOOSEST)

    @cached_property
    def plateau(self) -> list[Cell]:
        """The settings that give every held-out row the label of the larger class."""
        lazy = (self.grid.missed == (self.working.y == self.rare)).all(axis=-1)
        return [cell for cell, is_lazy in np.ndenumerate(lazy) if is_lazy]

    @property
    def on_edge(self) -> bool:
        """Whether the best setting is on the rim of the grid, and still makes mistakes."""
        return bool({0, len(PRICES) - 1} & set(self.grid.best)) and self.error(self.grid.best) > 0

    @cached_property
    def test_scores(self) -> Floats:
        """The one look at the test set."""
        return self.grid.refit(self.test)[1]

    @cached_property
    def outcome(self) -> Outcome:
        return Outcome(self.test.y, misclassified(self.test_scores, self.test.y))

    @property
    def summary(self) -> dict[str, object]:
        """The grid's errors, by γ and then by C, the best setting, and how it does in the test."""
        return {
            "gamma": [kernel.gamma for kernel in self.grid.kernels],
            "C": PRICES.tolist(),
            "validation_errors": self.grid.errors.tolist(),
            "best": self.setting(self.grid.best),
            "test": {"rows": self.test.n, "mistakes": self.outcome.mistakes},
        }

    @cached_property
    def test_view(self) -> Floats:
        """Each test row's score, and its rank, from −1 to 1, in the main direction that remains."""
        _, test = scaled_by_training(self.working, self.test, True)
        order = np.argsort(remaining_direction(test.X, self.test_scores), kind="stable")
        return np.c_[self.test_scores, np.linspace(-1, 1, test.n)[np.argsort(order, kind="stable")]]

    @property
    def rare(self) -> float:
        """The label of the smaller class: +1 if they are level."""
        return 1.0 if self.data.y.sum() <= 0 else -1.0

    @property
    def one_in_a_hundred(self) -> Outcome:
        """Imagined rows, of which one is of the rare class, and a rule that never names that."""
        odd = np.arange(100) == 0
        return Outcome(np.where(odd, self.rare, -self.rare), odd)

"""The test behind each word that interprets a result: worse, best, overfits and underfits.

A test that fails says only that the evidence is too thin, and never that the opposite is true.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from linclass.learn.data import Floats
from linclass.learn.kernels import Kernel
from linclass.learn.mistakes import Mask

LEVEL = 0.05
"""The highest chance of making a claim about error rates when there is nothing to find."""
CLEAR = 2
"""A difference of means is clear if it is more than this many times its standard error."""
VISIBLE = 0.001
"""No difference is clear below this, since rates are shown to a tenth of a percent."""
ROWS_PER_PARAMETER = 10
"""With this many training rows for each parameter, a model has no room to overfit."""
POOR = 0.25
"""A line or polynomial that errs this often at its best is too stiff to be said to overfit."""


def _upper_tail(count: int, trials: int, chance: float) -> float:
    """Return the binomial probability of `count` successes or more."""
    from scipy.special import bdtrc

    return float(bdtrc(count - 1, trials, chance)) if count else 1.0


def mcnemar(wrong: Mask, other: Mask) -> float:
    """Return the exact, one-sided p-value that a rule errs more than another on the same points."""
    lost, won = int((wrong & ~other).sum()), int((other & ~wrong).sum())
    return _upper_tail(lost, lost + won, 0.5)


def fisher(wrong: Mask, other: Mask) -> float:
    """Return the exact, one-sided p-value that errors are commoner here than on other points."""
    from scipy.special import gammaln

    def log_ways(n: int, k: ArrayLike) -> Floats:
        return gammaln(n + 1) - gammaln(np.add(k, 1)) - gammaln(np.subtract(n + 1, k))

    total = int(wrong.sum() + other.sum())
    here = np.arange(wrong.sum(), min(total, len(wrong)) + 1)
    ways = log_ways(len(wrong), here) + log_ways(len(other), total - here)
    return float(np.exp(ways - log_ways(len(wrong) + len(other), total)).sum())


def clearly_worse(wrong: Mask, other: Mask, among: int = 1) -> bool:
    """Say whether one rule errs clearly more than another, given their mistakes on the same points.

    If the other was picked as the best `among` several, the level is divided by their number.
    """
    return bool(wrong.mean() - other.mean() > VISIBLE) and mcnemar(wrong, other) < LEVEL / among


def clearly_below(wrong: Mask, risk: float) -> bool:
    """Say whether a rule's mistakes on fresh points put it clearly below a risk known exactly."""
    right = int((~wrong).sum())
    return bool(risk - wrong.mean() > VISIBLE) and _upper_tail(right, len(wrong), 1 - risk) < LEVEL


def best_of(wrongs: Sequence[Mask]) -> int:
    """Return which rule makes the fewest mistakes on the same points: the middle one of a tie."""
    counts = np.sum(wrongs, axis=1)
    tied = np.flatnonzero(counts == counts.min())
    return int(tied[len(tied) // 2])


def _beaten(wrong: Mask, rivals: Sequence[Mask]) -> bool:
    """Say whether the best rival is clearly better. Rivals with the same mistakes count as one."""
    distinct = {rival.tobytes() for rival in rivals} - {wrong.tobytes()}
    return bool(distinct) and clearly_worse(wrong, rivals[best_of(rivals)], len(distinct))


def as_good_as_best(wrongs: Sequence[Mask]) -> list[int]:
    """Return the rules that are not clearly worse than the best. If that is one, it is the best."""
    return [index for index, wrong in enumerate(wrongs) if not _beaten(wrong, wrongs)]


def choice_matters(wrongs: Sequence[Mask]) -> bool:
    """Say whether the worst rule is clearly worse than the best, though both were picked."""
    count, worst = len({wrong.tobytes() for wrong in wrongs}), best_of([~w for w in wrongs])
    return count > 1 and clearly_worse(wrongs[worst], wrongs[best_of(wrongs)], count * (count - 1))


@dataclass(frozen=True, eq=False)
class FitErrors:
    """The masks of what one fit gets wrong, on its training points and on validation points."""

    training: Mask
    validation: Mask

    @property
    def clear_gap(self) -> bool:
        """Whether the validation error is clearly above the training error."""
        gap = self.validation.mean() - self.training.mean()
        return bool(gap > VISIBLE) and fisher(self.validation, self.training) < LEVEL


def parameter_count(kernel: Kernel, d: int) -> float:
    """Return how many numbers fix a boundary in d features, the bias included."""
    if kernel.radial:
        return math.inf
    if kernel.name == "linear":
        return d + 1
    if kernel.coef0:
        return math.comb(d + kernel.degree, d)
    return math.comb(d + kernel.degree - 1, kernel.degree) + 1


def overfits(fit: FitErrors, simpler: Sequence[FitErrors], parameters: float) -> bool:
    """Say whether a fit follows its training points at a clear cost, beside simpler settings."""
    if not simpler:
        return False
    rivals = [each.validation for each in simpler]
    best = simpler[best_of(rivals)]
    has_room = len(fit.training) < ROWS_PER_PARAMETER * parameters
    suits_data = math.isinf(parameters) or best.validation.mean() < POOR
    trains_as_well = fit.training.sum() <= best.training.sum()
    able = bool(has_room and suits_data and trains_as_well)
    return able and fit.clear_gap and _beaten(fit.validation, rivals)


def underfits(fit: FitErrors, richer: Sequence[FitErrors]) -> bool:
    """Say whether the best richer setting trains better, and validates clearly better."""
    if not richer:
        return False
    rivals = [each.validation for each in richer]
    trains_worse = fit.training.sum() > richer[best_of(rivals)].training.sum()
    return bool(trains_worse) and _beaten(fit.validation, rivals)


@dataclass(frozen=True)
class Estimate:
    """The mean of some trials, and its standard error."""

    mean: float
    error: float

    @classmethod
    def of(cls, values: Floats) -> Self:
        return cls(float(values.mean()), float(values.std(ddof=1)) / math.sqrt(len(values)))

    def doubt(self, other: "Estimate") -> float:
        """Return twice the standard error of the difference from another estimate."""
        return CLEAR * math.hypot(self.error, other.error)

    def below(self, other: "Estimate") -> bool:
        """Say whether this is clearly the lower. If neither is, the trials cannot tell.

        The two count as independent, which errs on the side of caution for shared samples.
        """
        return other.mean - self.mean > max(self.doubt(other), VISIBLE)


def trend(first: Estimate, last: Estimate) -> int:
    """Return +1 for a clear rise, −1 for a clear fall, and 0 if the trials cannot tell."""
    return first.below(last) - last.below(first)

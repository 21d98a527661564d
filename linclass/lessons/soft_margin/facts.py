"""The soft margin's slack and costs for any street, and its solutions over a range of C."""

from functools import partial

import numpy as np

from linclass.learn.data import Dataset, Floats
from linclass.learn.expansion import span
from linclass.learn.generators import Distribution
from linclass.learn.geometry import line_of
from linclass.learn.kernels import LINEAR
from linclass.learn.perceptron import Line
from linclass.learn.rounding import power_of_ten
from linclass.learn.splits import train_and_validation
from linclass.learn.svm import SVMRecord
from linclass.learn.validation import ValidationCurve, tune_C
from linclass.lessons.shared.objective_path import Valley

TOUCHING = 1e-6
"""Slack below this many margins is rounding error."""


def slacks(data: Dataset, line: Line) -> Floats:
    """Return each point's hinge loss: how many margins it is short of its own edge."""
    short = 1 - data.y * line.decide(data.X)
    return np.where(short > TOUCHING, short, 0)


def scaled(line: Line, factor: float) -> Line:
    """Return the same boundary, with a street so many times narrower."""
    return Line(line.w * factor, line.b * factor)


def street_valley(data: Dataset, svm: SVMRecord, other: Line) -> Valley:
    """Widen and narrow a solution's street. If its w is 0, turn it into an `other` street."""
    best = line_of(svm)
    short, long = (scaled(best, 0.4), scaled(best, 3)) if best.w.any() else (best, scaled(other, 2))
    return Valley(short, best, long, svm.C, partial(slacks, data))


def roomy(data: Dataset, line: Line) -> Line:
    """Return a line's street, made wider: its edge points need slack, and a ruler fits across."""
    return scaled(line, min(0.75, 1 / float(0.17 * span(data.X) * np.linalg.norm(line.w))))


def violations(svm: SVMRecord) -> int:
    """Return how many points have slack."""
    return int(np.count_nonzero(svm.slack > TOUCHING))


def implied_bias(svm: SVMRecord, row: int) -> float:
    """Return y − w·x, which is b only if the point is on its edge."""
    return float(svm.y[row] - svm.X[row] @ line_of(svm).w)


def tune_price(
    data: Dataset, source: Distribution | None, seed: int
) -> tuple[Dataset, ValidationCurve]:
    """Return the training rows, and their solutions as C rises through five powers of ten.

    They are validated on fresh points of a source or, without one, on rows that are held out.
    """
    train, validation = train_and_validation(data, source, seed)
    low = power_of_ten(0.6 / (train.n * (float(train.X.var(axis=0).sum()) or 1.0)))
    return train, tune_C(train, validation, LINEAR, (low, 1e5 * low), count=51)

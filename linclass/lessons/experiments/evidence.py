"""The samples and lines behind an experiment's trials."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linclass.learn.data import Dataset, Floats
from linclass.learn.experiments import ExperimentRow, training_set
from linclass.learn.generators import distribution
from linclass.learn.lockstep import PERCEPTRONS, train_together
from linclass.learn.perceptron import Line
from linclass.learn.projections import signed_distances
from linclass.learn.svm import NotSeparable, fit_svm


def sample_of(row: ExperimentRow, trial: int = 0) -> Dataset:
    """Return the training points of one trial."""
    source = distribution(row.data, row.d, row.gap, row.mean)
    X, y = training_set(source, row.n, row.seed, trial)
    return Dataset(X, y, source=row.data, generated=True)


def best_line(row: ExperimentRow) -> Line:
    """Return the Bayes boundary of separable or Gaussian classes in the plane."""
    return Line(np.array([1.0, 0.0]), -(row.mean or 0) / 2)


def margin_line(sample: Dataset, C: float | None = None) -> Line | None:
    """Return an SVM's line. Without C the margin is hard, and there may be none."""
    try:
        record = fit_svm(sample.X, sample.y, C=C or math.inf)
    except NotSeparable:
        return None
    return Line(record.beta @ sample.X, record.b)


def lines_of(rows: Sequence[ExperimentRow]) -> list[list[Line]]:
    """Return each row's lines, one for each trial that has one. The rows share a model, and d."""
    first = rows[0]
    samples = [sample_of(row, trial) for row in rows for trial in range(row.repeats)]
    found: Sequence[Line | None]
    if first.model in PERCEPTRONS:
        pairs = [(sample.X, sample.y) for sample in samples]
        found = train_together(pairs, [first.model], first.bias, first.max_epochs or 1)[first.model]
    else:
        found = [margin_line(sample, first.C) for sample in samples]
    lines = iter(found)
    return [[line for _ in range(row.repeats) if (line := next(lines))] for row in rows]


def distances_of(row: ExperimentRow, fresh: int) -> list[tuple[Floats, Floats]]:
    """Return the signed distances from the first trial's boundary, with the labels.

    The first pair is for its training points, and the second for so many of its test points.
    """
    line = lines_of([replace(row, risks=row.risks[:1])])[0][0]
    training, (X, y) = row.trial(0)
    return [(signed_distances(line, X), y) for X, y in (training, (X[:fresh], y[:fresh]))]

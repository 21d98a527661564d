import numpy as np
import pytest

from linclass.learn import error_rate, run_experiment
from linclass.lessons.experiments.evidence import distances_of, lines_of, sample_of


@pytest.mark.parametrize("model", ["perceptron", "pocket", "averaged"])
def test_the_lines_and_samples_are_those_that_were_scored(model):
    rows = run_experiment(model, n=(3, 25), mean=(0, 3), seed=5, repeats=4, max_epochs=9).rows
    for row, lines in zip(rows, lines_of(rows), strict=True):
        for trial, line in enumerate(lines):
            sample, (X, y) = sample_of(row, trial), row.trial(trial)[1]
            assert error_rate(line.decide(sample.X), sample.y) == row.train_errors[trial]
            assert error_rate(line.decide(X), y) == row.risks[trial]


@pytest.mark.parametrize(("model", "C"), [("hard-svm", None), ("svm", 1), ("svm", 0.001)])
def test_the_margins_that_are_drawn_are_those_that_were_scored(model, C):
    rows = run_experiment(model, n=(5, 12), C=C, repeats=8).rows
    for row, lines in zip(rows, lines_of(rows), strict=True):
        for trial, line in zip(np.flatnonzero(~np.isnan(row.risks)), lines, strict=True):
            X, y = row.trial(trial)[1]
            assert error_rate(line.decide(X), y) == pytest.approx(row.risks[trial], abs=2e-4)


def test_distances_put_the_mistakes_on_the_wrong_side():
    (row,) = run_experiment("perceptron", n=40, d=7, repeats=3, test_points=500).rows
    training, test = distances_of(row, 500)
    assert (error_rate(*training), error_rate(*test)) == (row.train_errors[0], row.risks[0])

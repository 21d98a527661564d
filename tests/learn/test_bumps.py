import numpy as np
import pytest
from sklearn.svm import SVC

from linclass.learn import Dataset, Kernel, fit_svm, generate
from linclass.learn.expansion import (
    bumps_of,
    half_width,
    scores_on_grid,
    usual_kernel,
)
from linclass.learn.splits import hold_out
from linclass.learn.validation import tune_gamma


@pytest.mark.parametrize("name", ["linear", "poly", "rbf", "exponential"])
def test_the_bumps_add_up_to_the_svm(name):
    data = generate("moons", 40, seed=3)
    svm = fit_svm(data.X, data.y, kernel=usual_kernel(name, data.X))
    assert bumps_of(svm)(data.X) == pytest.approx(svm.decision)
    xs, ys = np.array([-1, 0.5, 2]), np.array([0.1, 1])
    expected = np.array([[svm.decide([(x, y)])[0] for x in xs] for y in ys])
    assert scores_on_grid(svm, xs, ys) == pytest.approx(expected)


@pytest.mark.parametrize("name", ["rbf", "exponential"])
def test_half_width(name):
    kernel = Kernel(name, 3)
    assert kernel([0, 0], [half_width(kernel), 0]) == pytest.approx(0.5)


def test_held_out_rows_have_no_say_in_training():
    X = np.random.default_rng(0).normal(50, 9, (80, 2))
    data = Dataset(X, np.repeat([-1, 1], [72, 8])).standardized()
    train, test = hold_out(data, 1)
    assert (test.n, (test.y > 0).sum()) == (20, 2)
    assert np.sort(np.vstack([train.original, test.original]), 0) == pytest.approx(np.sort(X, 0))
    assert (*train.X.mean(axis=0), *train.X.std(axis=0)) == pytest.approx((0, 0, 1, 1))
    assert hold_out(data.subset(slice(65, 80)), 1)[1] is None


def test_a_place_between_stops_is_solved_afresh():
    train, test = generate("moons", 40), generate("moons", 200, seed=1)
    tuning = tune_gamma(train, test, "rbf", 3)
    now = tuning.at(7.7)
    assert now.value == 7.7
    oracle = SVC(C=3, gamma=now.value, tol=1e-9).fit(train.X, train.y)
    assert now.svm.decision == pytest.approx(oracle.decision_function(train.X), abs=1e-5)
    assert now.validation == pytest.approx(1 - oracle.score(test.X, test.y))

import re

import numpy as np
import pytest
from lecture_checks import OVERLAPPING, SEPARABLE, blobs, perform
from sklearn.svm import SVC

from linclass.errors import LinclassError
from linclass.learn.validation import GridSearch

AWKWARD = {**SEPARABLE, **OVERLAPPING}


def percents(text):
    return [float(found) / 100 for found in re.findall(r"([\d.]+)%", text)]


def check_claims(show):
    lecture, said = show.lecture, show.said
    svm, test = lecture.svm, lecture.test
    free = (svm.alpha > 0) & (svm.alpha < svm.C)
    assert ("street.free" in said) == free.any() != ("street.no-free" in said)
    assert np.allclose(np.abs(svm.decide(svm.X[free])) if free.any() else 1, 1, atol=1e-5)
    assert ("street.zero" in said) == (svm.alpha == 0).any()
    if len(set(np.sign(svm.decision.round(6))) - {0}) == 2:
        assert "bumps.coast" in said
    assert ("kernels.untested" in said) == (test is None)
    assert (
        ("bump.held-out" in said) == ("kernels.held" in said) == (lecture.train.n < lecture.data.n)
    )
    for chapter in ("gamma", "cost"):
        if overfit := said.get(f"{chapter}.overfit"):
            best = said.get(f"{chapter}.best") or said[f"{chapter}.rough"]
            assert percents(overfit)[1] > percents(best)[0]
    assert 240 <= show.seconds <= 360


def test_the_default_lecture_goes_from_underfit_to_overfit():
    show = perform("kernel-svm")
    check_claims(show)
    train, test, said = show.lecture.train, show.lecture.test, show.said
    assert {"gamma.underfit", "gamma.overfit", "cost.underfit", "cost.overfit"} <= set(said)
    for key, gamma, C in (("gamma.overfit", 100, 3), ("cost.overfit", 2, 1000)):
        oracle = SVC(C=C, gamma=gamma, tol=1e-8).fit(train.X, train.y)
        errors = [1 - oracle.score(data.X, data.y) for data in (train, test)]
        assert percents(said[key]) == pytest.approx(errors, abs=0.0011)
    assert "not the margin" in said["bump.gamma"]
    assert "Gaussian and exponential" in said["kernels.pair"]
    grid = GridSearch(train, test, "rbf")
    for row, column in (grid.best, (2, 9), (9, 4)):
        oracle = SVC(C=grid.prices[column], gamma=grid.gammas[row], tol=1e-8).fit(train.X, train.y)
        assert grid.errors[row, column] == pytest.approx(1 - oracle.score(test.X, test.y), abs=1e-3)
    assert np.mean(grid.svm.decide(test.X) * test.y <= 0) == grid.errors.min()
    oracle = SVC(C=3, gamma=2, tol=1e-8).fit(train.X, train.y)
    assert f"makes {len(oracle.support_)} in all" in said["bumps.rest"]
    assert f"{oracle.intercept_[0]:.2f}".replace("-", "−") in said["bumps.bias"]


@pytest.mark.parametrize(
    "settings",
    [
        {"seed": 1, "kernel": "exponential", "C": np.inf},
        {"data": "circles", "kernel": "poly", "n": 30},
        {"data": "gaussian", "kernel": "linear", "C": 0.001},
    ],
    ids=str,
)
def test_other_kernels(settings):
    show = perform("kernel-svm", **settings)
    check_claims(show)
    assert ("bump.height" in show.said) == (settings["kernel"] == "exponential")


@pytest.mark.parametrize(
    "name", ["two points", "one point in both", "one feature, mixed", "95 to 5, mixed"]
)
def test_awkward_data(name):
    check_claims(perform("kernel-svm", data=AWKWARD[name]))


def test_a_sweep_of_many_points_says_that_it_takes_a_sample():
    said = perform("kernel-svm", data=blobs(5000, 2.2), chapter="bump,cost").said
    assert "1,250 rows" in said["bump.held-out"] and "3,750" in said["bump.held-out"]
    assert re.search("sample of 80[0-2] points", said["cost.sample"])


def test_no_boundary_is_said_to_be_none():
    show = perform("kernel-svm", data=AWKWARD["95 to 5, mixed"], C=0.01, chapter="bumps")
    assert (show.lecture.svm.decision < 0).all()
    assert "bumps.no-coast" in show.said


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"epsilon": 0.1}, "cannot use --epsilon"),
        ({"degree": 3}, "--degree does not apply to --kernel rbf"),
        ({"gamma": 1e6}, "too narrow to draw"),
        ({"kernel": "linear", "C": np.inf}, "not separable"),
    ],
)
def test_refusals(settings, cause):
    with pytest.raises(LinclassError, match=cause):
        perform("kernel-svm", **settings)

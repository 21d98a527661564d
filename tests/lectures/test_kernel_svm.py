import re
from pathlib import Path

import numpy as np
import pytest
from lecture_checks import OVERLAPPING, SEPARABLE, check_teaching, perform
from scipy.stats import binomtest
from sklearn.svm import SVC

from linclass.core import catalog
from linclass.core.settings import Settings
from linclass.draw import PANEL, Plot
from linclass.errors import LinclassError
from linclass.lessons.kernel_svm.facts import MOST_VOTERS
from linclass.lessons.kernel_svm.views import Vote

INPUTS = Path(__file__).parents[1] / "inputs"
TERMS = ("radial basis function", "RBF", "validation")


def facts_of(**settings):
    lecture = catalog.find("kernel-svm")(Settings(**settings))
    lecture.prepare()
    return lecture.facts


def percents(text):
    return [float(found) / 100 for found in re.findall(r"([\d.]+)%", text)]


def check_claims(show):
    facts, said = show.lecture.facts, show.said
    svm, split = facts.svm, facts.split
    check_teaching(show, *TERMS)
    free = (svm.alpha > 0) & (svm.alpha < svm.C)
    assert ("street.free" in said) == free.any() != ("street.no-free" in said)
    assert np.allclose(np.abs(svm.decide(svm.X[free])) if free.any() else 1, 1, atol=1e-5)
    assert ("street.zero" in said) == (svm.alpha == 0).any() != ("street.no-zero" in said)
    assert ("kernels.untested" in said) == (split.validation is None)
    assert ("bump.held-out" in said) == ("kernels.held" in said) == split.held_out
    assert {key for key, text in said.items() if "test" in text} <= {"cost.grid", "cost.choose"}


def test_the_default_lecture_goes_from_underfit_to_overfit():
    show = perform("kernel-svm")
    check_claims(show)
    facts, said = show.lecture.facts, show.said
    train, fresh, grid = facts.split.train, facts.split.validation, facts.grid
    assert {"gamma.underfit", "gamma.overfit", "cost.underfit", "cost.overfit"} <= set(said)
    for key, gamma, C in (("gamma.overfit", 100, 3), ("cost.overfit", 2, 1000)):
        oracle = SVC(C=C, gamma=gamma, tol=1e-8).fit(train.X, train.y)
        errors = [1 - oracle.score(data.X, data.y) for data in (train, fresh)]
        assert percents(said[key]) == pytest.approx(errors, abs=0.0011)
    assert grid.errors.min() <= facts.by_price.best.validation
    assert facts.first_gamma == 2 and "γ at 2," in said["cost.cap"]
    assert "all 60 points are support vectors" in said["cost.underfit"]
    assert "RBF and exponential" in said["kernels.pair"]
    assert said["gamma.further"].startswith("It rises")
    for row, column in (grid.best, (2, 9), (9, 4)):
        oracle = SVC(C=grid.prices[column], gamma=grid.gammas[row], tol=1e-8).fit(train.X, train.y)
        error = 1 - oracle.score(fresh.X, fresh.y)
        assert grid.errors[row, column] == pytest.approx(error, abs=1e-3)
    oracle = SVC(C=3, gamma=2, tol=1e-8).fit(train.X, train.y)
    assert f"{len(oracle.support_)} in all" in said["bumps.rest"]
    assert f"{oracle.intercept_[0]:.2f}".replace("-", "−") in said["bumps.bias"]


@pytest.mark.parametrize(
    "settings",
    [{"kernel": "linear"}, {"data": str(INPUTS / "likert.csv"), "notation": "bishop"}],
    ids=["linear", "likert"],
)
def test_no_overfitting_is_claimed_without_evidence(settings):
    show = perform("kernel-svm", **settings)
    check_claims(show)
    assert not [text for text in show.said.values() if "overfit" in text]


@pytest.mark.parametrize(
    "settings",
    [
        {"data": SEPARABLE["two points"], "kernel": "exponential", "C": np.inf},
        {"data": OVERLAPPING["one point in both"], "kernel": "poly"},
    ],
    ids=["two points", "one point in both"],
)
def test_awkward_data(settings):
    check_claims(perform("kernel-svm", **settings))


def test_many_points_give_a_lecture_on_a_stated_sample():
    said = perform("kernel-svm", n=20_000, kernel="linear", chapter="bump,cost").said
    assert "5,000 of the 20,000" in said["bump.subset"]
    assert "sample of 800 points" in said["cost.sample"]


def test_no_boundary_is_said_to_be_none():
    show = perform("kernel-svm", data=OVERLAPPING["95 to 5, mixed"], C=0.01, chapter="bumps")
    assert (show.lecture.facts.svm.decision < 0).all()
    assert "bumps.no-coast" in show.said


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "exponential"])
def test_the_bumps_are_added_in_turns_and_make_the_svm(kernel):
    facts = facts_of(kernel=kernel, n=40, seed=3)
    svm, order = facts.svm, facts.order
    assert sorted(order) == list(svm.support) and list(svm.y[order[:2]]) == [1, -1]
    assert facts.partial_sum(len(order), 0)(svm.X) + svm.b == pytest.approx(svm.decision)
    assert not svm.alpha[facts.deepest].any()


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_crowd_draws_few_links_but_counts_every_vote(kernel):
    facts = facts_of(kernel=kernel, data="gaussian", n=300, seed=1)
    svm, voters = facts.svm, facts.voters
    assert len(set(voters)) == len(voters) <= MOST_VOTERS < len(svm.support)
    assert svm.alpha[voters].all() and set(svm.y[voters]) == {1, -1}
    vote = Vote(Plot(facts.split.train), PANEL, facts, ("circles", "triangles"))
    for place in facts.crossing:
        assert sum(vote.totals(place)) + svm.b == pytest.approx(svm.decide(place[None])[0])


@pytest.mark.parametrize("seed", range(4))
def test_a_claimed_rise_in_validation_error_is_significant(seed):
    facts = facts_of(data=("moons", "circles")[seed % 2], n=30, seed=seed)
    train, fresh, curve = facts.split.train, facts.split.validation, facts.by_gamma
    best, last = (
        SVC(C=3, gamma=gamma, tol=1e-8).fit(train.X, train.y).predict(fresh.X) != fresh.y
        for gamma in (curve.best.value, curve.values[-1])
    )
    lost, won = int((last & ~best).sum()), int((best & ~last).sum())
    chance = binomtest(lost, lost + won, alternative="greater").pvalue if lost else 1
    assert chance < 0.05 if facts.narrowing_hurts else chance > 0.05 / len(curve.stops)
    assert facts.narrowing_hurts or not facts.gamma_overfits
    assert facts.grid.errors.min() <= min(curve.best.validation, facts.by_price.best.validation)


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

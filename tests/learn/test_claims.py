"""The tests behind the lectures' claims, against scipy.stats and scikit-learn."""

import math

import numpy as np
import pytest
from scipy import stats
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

from linclass.learn import Kernel, claims, distribution, error_rate, generate, misclassified
from linclass.learn.claims import Estimate, FitErrors
from linclass.learn.validation import tune_C, tune_gamma


def first(count, n):
    return np.arange(n) < count


def mcnemar(wrong, other):
    lost, differ = (wrong & ~other).sum(), (wrong != other).sum()
    return stats.binomtest(lost, differ, alternative="greater").pvalue if differ else 1


def fisher(wrong, other):
    table = [[each.sum(), (~each).sum()] for each in (wrong, other)]
    return stats.fisher_exact(table, alternative="greater").pvalue


def test_a_score_of_zero_is_a_mistake_in_both_classes():
    scores, y = np.array([0, -0.0, 5e-324, 2, -1]), np.array([1, -1, 1, -1, -1])
    assert misclassified(scores, y).tolist() == [True, True, False, True, False]
    assert error_rate(scores, y) == error_rate(-scores, -y) == 0.6


@pytest.mark.parametrize("n", [1, 7, 19, 200, 10_000])
def test_the_p_values_are_those_of_scipy(n):
    random = np.random.default_rng(n)
    for rate in (0, 0.02, 0.1, 0.3, 0.5, 1):
        wrong, other, few = (random.random(size) < rate for size in (n, n, 30))
        assert claims.mcnemar(wrong, other) == pytest.approx(mcnemar(wrong, other))
        assert claims.fisher(wrong, few) == pytest.approx(fisher(wrong, few))
        below = stats.binomtest(wrong.sum(), n, 0.32, alternative="less").pvalue < 0.05
        assert claims.clearly_below(wrong, 0.32) == below


@pytest.mark.parametrize(("n", "rules"), [(19, 4), (200, 2), (200, 4), (1000, 30)])
def test_equal_rules_are_seldom_told_apart(n, rules):
    worlds = np.random.default_rng(0).random((300, rules, n)) < 0.2
    rare = claims.LEVEL + 2 * math.sqrt(claims.LEVEL / len(worlds))
    fits = [[FitErrors(first(0, 100), wrong) for wrong in world] for world in worlds]
    assert np.mean([claims.clearly_worse(w[0], w[1]) for w in worlds]) < rare
    assert np.mean([claims.choice_matters(w) for w in worlds]) < rare
    assert np.mean([claims.overfits(f[0], f[1:], math.inf) for f in fits]) < rare
    stiff = [FitErrors(first(9, 100), world[0]) for world in worlds]
    assert np.mean([claims.underfits(s, f[1:]) for s, f in zip(stiff, fits, strict=True)]) < rare
    assert np.mean([0 not in claims.as_good_as_best(w[:4]) for w in worlds]) < rare


def test_a_real_difference_is_found():
    rates = np.array([[0.2], [0.1], [0.2], [0.25]])
    for world in np.random.default_rng(0).random((20, 4, 1000)) < rates:
        assert claims.as_good_as_best(world) == [1] and claims.choice_matters(world)


def test_a_tie_goes_to_the_middle_and_has_no_winner():
    wrongs = [first(9, 20), *[first(1, 20)] * 3]
    assert (claims.best_of(wrongs), claims.as_good_as_best(wrongs)) == (2, [1, 2, 3])
    assert not claims.choice_matters(wrongs[1:])


@pytest.mark.parametrize(
    ("training", "validation", "simpler", "parameters", "claimed"),
    [
        ((0, 60), (300, 2000), 100, math.inf, True),
        ((0, 24), (300, 2000), 100, 3, True),
        ((0, 1030), (300, 2000), 100, 3, False),
        ((7, 60), (264, 2000), 100, math.inf, False),
        ((0, 61), (2, 19), 0, math.inf, False),
        ((2, 24), (900, 2000), 700, 3, False),
        ((9, 600), (300, 2000), 100, math.inf, False),
    ],
)
def test_overfitting_needs_every_sign(training, validation, simpler, parameters, claimed):
    fit = FitErrors(first(*training), first(*validation))
    rival = FitErrors(first(8, training[1]), first(simpler, validation[1]))
    assert claims.overfits(fit, [rival], parameters) is claimed


@pytest.mark.parametrize(("d", "degree"), [(1, 4), (2, 2), (5, 3)])
def test_parameters_are_counted_as_monomials(d, degree):
    for coef0, lowest in (1, 0), (0, degree):
        monomials = PolynomialFeatures((lowest, degree)).fit(np.ones((1, d))).n_output_features_
        assert claims.parameter_count(Kernel("poly", degree=degree, coef0=coef0), d) == monomials


@pytest.mark.parametrize("n", [8, 16, 28, 100])
def test_a_line_never_overfits_rings(n):
    fresh = distribution("circles").test_sample(2000)
    for seed in range(4):
        assert not tune_C(generate("circles", n, seed=seed), fresh, Kernel(), count=11).overfits


@pytest.mark.parametrize(("n", "claimed"), [(19, False), (500, True)])
def test_a_curve_claims_what_scikit_learn_and_scipy_find(n, claimed):
    train, held = generate("gaussian", 60, seed=2), distribution("gaussian").test_sample(n)
    curve = tune_gamma(train, held, "rbf", 3)
    models = [SVC(C=3, gamma=gamma, tol=1e-8).fit(train.X, train.y) for gamma in curve.values]
    *simpler, last = wrongs = [model.predict(held.X) != held.y for model in models]
    assert [stop.validation for stop in curve.stops] == pytest.approx(np.mean(wrongs, axis=1))
    assert curve.best.validation == np.mean(wrongs, axis=1).min()
    worse = mcnemar(last, min(simpler, key=sum)) < 0.05 / len(np.unique(simpler, axis=0))
    gap = fisher(last, models[-1].predict(train.X) != train.y) < 0.05
    assert curve.overfits == (worse and gap) == claimed


def test_wide_bumps_underfit_moons_but_nothing_is_claimed_without_validation():
    train = generate("moons", 60, seed=236)
    curve = tune_gamma(train, distribution("moons").test_sample(2000), "rbf", 3)
    assert curve.underfits and curve.choice_matters
    assert curve.best in curve.as_good_as_best and curve.stops[0] not in curve.as_good_as_best
    blind = tune_gamma(train, None, "rbf", 3)
    assert not (blind.overfits or blind.underfits or blind.choice_matters)


def test_chance_is_seldom_taken_for_a_difference_of_means():
    pairs = np.random.default_rng(0).normal(0.2, 0.04, (500, 2, 20))
    assert Estimate.of(pairs[0, 0]).error == pytest.approx(stats.sem(pairs[0, 0]))
    assert np.mean([Estimate.of(a).below(Estimate.of(b)) for a, b in pairs]) < 0.05
    assert np.mean([Estimate.of(a).below(Estimate.of(b + 0.06)) for a, b in pairs]) > 0.95


def test_a_difference_that_rounds_away_is_not_clear():
    assert not Estimate(0, 0).below(Estimate(0.0004, 0.0001))
    assert not claims.clearly_worse(first(9, 10_000), first(0, 10_000))

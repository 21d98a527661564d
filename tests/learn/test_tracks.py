"""The solutions behind the moving pictures of the soft margin and of regression."""

import numpy as np
import pytest
from sklearn.svm import SVC

from linclass.core.settings import Settings
from linclass.learn import Dataset, fit_svm, fit_svr, generate, is_separable
from linclass.learn.generators import Gaussian
from linclass.learn.geometry import line_of
from linclass.lessons.soft_margin.facts import Facts, slacks
from linclass.lessons.soft_margin.stray import Walk, breakthrough
from linclass.lessons.svr import facts as tubes


def soft_facts(data, source=None, C=1):
    return Facts(data, fit_svm(data.X, data.y, C=C), Walk(data), source)


@pytest.mark.parametrize(("name", "seed"), [("gaussian", 0), ("separable", 1), ("xor", 2)])
def test_a_stray_crushes_the_hard_street_but_not_the_soft_one(name, seed):
    walk = Walk(generate(name, 30, seed=seed))
    widths = np.array([stop.width for stop in walk.hard.records])
    assert widths[walk.hard.values <= walk.touch] == pytest.approx(walk.first.width)
    assert (np.diff(widths) < 1e-9).all() and widths[-1] < 0.05 * widths[0]
    beyond = walk.joined.moved(-1, walk.place(walk.blocked))
    assert not is_separable(beyond.X, beyond.y)
    soft = walk.soft(1)
    for place in np.linspace(breakthrough(soft), 1, 7):
        svm = soft.at(place).record
        assert svm.X[-1] == pytest.approx(walk.place(place))
        assert svm.alpha[-1] == svm.C


@pytest.mark.parametrize("decimals", [1, 2, 15])
@pytest.mark.parametrize("seed", range(3))
def test_no_boundary_runs_along_points_that_lie_in_one_line(decimals, seed):
    celsius = np.random.default_rng(seed).uniform(-5, 35, 24).round(1)
    X = np.c_[celsius, (1.8 * celsius + 32).round(decimals)]
    facts = soft_facts(Dataset(X, np.where(celsius > 15, 1, -1)).standardized())
    walk = facts.walk
    for svm in (facts.svm, *walk.hard.records):
        assert svm.w.sum() / np.sqrt(2) > 0.8 * svm.norm


def check_valley(valley, record):
    totals = valley.terms.sum(axis=1)
    assert totals.min() == pytest.approx(record.primal) == valley.least
    assert valley.lengths[totals.argmin()] == pytest.approx(record.norm)
    assert valley.terms[:, 0] == pytest.approx(valley.lengths**2 / 2)
    lowest, best = valley.line(valley.lowest), line_of(record)
    assert (*lowest.w, lowest.b) == pytest.approx((*best.w, best.b))
    assert valley.least < valley.ceiling


@pytest.mark.parametrize("seed", range(4))
def test_no_street_costs_less_than_the_solution(seed):
    facts = soft_facts(generate("gaussian", 30, seed=seed), C=2)
    check_valley(facts.valley, facts.svm)
    assert (facts.example_slack > 0).sum() > (slacks(facts.data, facts.walk.line) > 0).sum()
    assert facts.implied_bias(facts.on_edge) == pytest.approx(facts.svm.b)


def test_the_validation_rows_are_never_trained_on():
    data = generate("gaussian", 80, seed=3)
    choice = soft_facts(data).choice
    rows = [set(map(tuple, X)) for X in (choice.low.svm.X, choice.curve.validation.X)]
    assert not rows[0] & rows[1] and choice.train.n + choice.curve.validation.n == data.n


def test_fresh_points_are_standardized_like_the_sample():
    source = Gaussian(mean=8)
    assert soft_facts(source.sample(40).standardized(), source).choice.high.validation < 0.01


@pytest.mark.parametrize(("name", "n"), [("gaussian", 200), ("circles", 200), ("separable", 60)])
def test_what_is_said_of_the_prices_holds_for_another_solver(name, n):
    choice = soft_facts(generate(name, n, seed=1)).choice
    train, held = choice.train, choice.curve.validation
    low, best, high = (
        SVC(kernel="linear", C=stop.value, tol=1e-7).fit(train.X, train.y)
        for stop in (choice.low, choice.curve.best, choice.high)
    )
    assert choice.narrows == (np.linalg.norm(low.coef_) < 0.9 * np.linalg.norm(high.coef_))
    assert choice.curve.best.validation == pytest.approx(1 - best.score(held.X, held.y), abs=0.03)
    assert not choice.curve.overfits and (name == "circles" or not choice.poor)


def test_half_of_the_data_is_not_a_few_awkward_points():
    assert not Walk(generate("gaussian", 400, seed=0)).few_aside
    assert Walk(Gaussian(mean=3).sample(24, seed=23433)).few_aside


@pytest.mark.parametrize("seed", range(3))
def test_the_tube_is_the_cheapest_and_rests_on_its_support_vectors(seed):
    data = generate("wave", 25, seed=seed)
    facts = tubes.Facts.of(data, Settings())
    check_valley(facts.valley, facts.straight)
    assert np.abs(facts.straight.residuals).max() < facts.clearance
    again = facts.from_support_alone
    assert len(again.y) == len(facts.bent.support) < data.n
    assert again.decide(data.X) == pytest.approx(facts.bent.decision, abs=1e-6)
    narrow, roomy, widest = (sweep.records[-1] for sweep in facts.pricings)
    assert tubes.total_slack(narrow) > 0 == tubes.total_slack(roomy)
    assert tubes.steepest(roomy) == pytest.approx(roomy.norm) and tubes.is_flat(widest)
    assert facts.narrow_saves and facts.wider_settles


@pytest.mark.parametrize("n", [30, 700])
def test_every_place_on_a_sweep_is_a_real_solution(n):
    data = generate("wave", n, seed=n)
    facts = tubes.Facts.of(data, Settings())
    for sweep in (facts.widening, facts.pricings[0]):
        for place in np.random.default_rng(0).uniform(size=3):
            svr = sweep.at(sweep.value_at(place)).record
            again = fit_svr(data.X, data.y, C=svr.C, epsilon=svr.epsilon, kernel=svr.kernel)
            assert svr.decision == pytest.approx(again.decision, abs=1e-6)
    flat = facts.widening.records[-1]
    assert tubes.is_flat(flat) and not len(flat.support)


def test_an_outlier_moves_least_squares_but_not_the_tube():
    data = generate("wave", 24, seed=8032)
    facts = tubes.Facts.of(data, Settings())
    x, dragged, bent = data.X[:, 0], facts.outlier.sweep.records[-1], facts.bent
    assert np.flatnonzero(dragged.y != data.y).tolist() == [facts.outlier.row]
    assert facts.outlier.harmless and dragged.w == pytest.approx(facts.straight.w)
    line = tubes.least_squares(dragged)
    assert (*line.w, line.b) == pytest.approx(np.polyfit(x, dragged.y, 1))
    assert tubes.bumps(bent, x)[1].sum(axis=0) + bent.b == pytest.approx(bent.decision)

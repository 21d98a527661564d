"""The solutions behind the moving pictures of the soft margin and of regression."""

import numpy as np
import pytest

from linclass.core.settings import Settings
from linclass.learn import fit_svm, fit_svr, generate, is_separable
from linclass.learn.generators import Gaussian
from linclass.learn.geometry import line_of
from linclass.lessons.soft_margin.facts import roomy, slacks, street_valley, tune_price
from linclass.lessons.soft_margin.stray import Walk, breakthrough
from linclass.lessons.svr import facts as tubes


@pytest.mark.parametrize(("name", "seed"), [("gaussian", 0), ("separable", 1), ("xor", 2)])
def test_a_stray_crushes_the_hard_street_but_not_the_soft_one(name, seed):
    walk = Walk(generate(name, 30, seed=seed))
    widths = np.array([stop.width for stop in walk.hard.records])
    assert widths[walk.hard.values <= walk.touch] == pytest.approx(walk.first.width)
    assert (np.diff(widths) < 1e-9).all() and widths[-1] < 0.05 * widths[0]
    beyond = walk.joined.moved(-1, walk.place(min(1, walk.limit + 0.01)))
    assert not is_separable(beyond.X, beyond.y)
    soft = walk.soft(1)
    through = breakthrough(soft)
    for place in np.linspace(through, 1, 7):
        svm = soft.at(place)[1]
        assert svm.X[-1] == pytest.approx(walk.place(place))
        assert svm.alpha[-1] == svm.C


def check_valley(valley, record):
    totals = valley.terms.sum(axis=1)
    assert totals.min() == pytest.approx(record.primal) == valley.least
    assert valley.lengths[totals.argmin()] == pytest.approx(record.norm)
    assert valley.terms[:, 0] == pytest.approx(valley.lengths**2 / 2)
    lowest, best = valley.line(valley.lowest), line_of(record)
    assert (*lowest.w, lowest.b) == pytest.approx((*best.w, best.b))
    assert valley.least < valley.ceiling


@pytest.mark.parametrize("seed", range(4))
def test_the_tube_is_the_cheapest_and_rests_on_its_support_vectors(seed):
    data = generate("wave", 25, seed=seed)
    svr, bent = tubes.fit_tubes(data, Settings())
    check_valley(tubes.tube_valley(svr), svr)
    assert np.abs(svr.residuals).max() < tubes.clearance(svr)
    again = tubes.from_support_alone(bent)
    assert len(again.y) == len(bent.support) < data.n
    assert again.decide(data.X) == pytest.approx(bent.decision, abs=1e-6)
    narrow, roomy, widest = (tubes.price_track(svr, e).records[-1] for e in tubes.three_widths(svr))
    assert tubes.total_slack(narrow) > 0 == tubes.total_slack(roomy)
    assert tubes.slope(roomy) > 0 == tubes.slope(widest)


@pytest.mark.parametrize("seed", range(4))
def test_no_street_costs_less_than_the_solution(seed):
    data = generate("gaussian", 30, seed=seed)
    svm, line = fit_svm(data.X, data.y, C=2), Walk(data).line
    check_valley(street_valley(data, svm, line), svm)
    assert np.count_nonzero(slacks(data, roomy(data, line))) > np.count_nonzero(slacks(data, line))


def test_the_validation_rows_are_never_trained_on():
    data = generate("gaussian", 80, seed=3)
    train, tuning = tune_price(data, None, 0)
    rows = [set(map(tuple, X)) for X in (tuning.stops[0].svm.X, tuning.validation.X)]
    assert not rows[0] & rows[1] and train.n + tuning.validation.n == data.n


def test_fresh_points_are_standardized_like_the_sample():
    source = Gaussian(mean=8)
    tuning = tune_price(source.sample(40).standardized(), source, 0)[1]
    assert tuning.stops[-1].validation < 0.01


@pytest.mark.parametrize("n", [30, 700])
def test_every_place_on_a_track_is_a_real_solution(n):
    data = generate("wave", n, seed=n)
    svr = tubes.fit_tubes(data, Settings(kernel="linear"))[0]
    widths, prices = tubes.epsilon_track(svr), tubes.price_track(svr, 0.2)
    for place in np.random.default_rng(0).uniform(size=4):
        (epsilon, wide), (C, priced) = (s.at(s.value_at(place)) for s in (widths, prices))
        assert wide.decision == pytest.approx(
            fit_svr(data.X, data.y, C=svr.C, epsilon=epsilon).decision, abs=1e-6
        )
        assert priced.decision == pytest.approx(
            fit_svr(data.X, data.y, C=C, epsilon=0.2).decision, abs=1e-6
        )
    flat = widths.records[-1]
    assert tubes.slope(flat) == 0 and not len(flat.support)


def test_an_outlier_moves_least_squares_but_not_the_tube():
    data = generate("wave", 24, seed=8032)
    svr, bent = tubes.fit_tubes(data, Settings())
    row, drag = tubes.outlier_track(svr)
    x, y = data.X[:, 0], drag.records[-1].y
    assert np.flatnonzero(y != data.y).tolist() == [row] and tubes.unmoved(drag)
    line = tubes.least_squares(x, y)
    assert (*line.w, line.b) == pytest.approx(np.polyfit(x, y, 1))
    assert tubes.terms(bent, x)[1].sum(axis=0) + bent.b == pytest.approx(bent.decision)

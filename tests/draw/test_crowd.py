import numpy as np
import pytest

from linclass.draw.outline import CIRCLE
from linclass.draw.plot.crowd import CROWD, FEWEST, SAMPLE, CrowdPlot
from linclass.draw.plot.solution import SupportRings
from linclass.learn import Dataset, fit_svm, generate
from linclass.lessons.shared.valley import Objective
from linclass.lessons.soft_margin.facts import Facts
from linclass.lessons.soft_margin.stray import Walk


def rings_on(plot, shape):
    centers = shape.points.reshape(-1, len(CIRCLE), 3).mean(axis=1)
    apart = np.linalg.norm(centers[:, None] - plot.to_frame(plot.data.X), axis=2)
    assert (apart.min(axis=1) < 1e-9).all()
    return set(apart.argmin(axis=1))


@pytest.mark.parametrize("n", [30, CROWD, CROWD + 1, 2000])
def test_marks_are_true_and_no_large_point_lacks_its_own(n):
    data = generate("gaussian", n, seed=n)
    svm, plot = fit_svm(data.X, data.y, C=1), CrowdPlot(data)
    view = SupportRings(plot.dots, svm)
    large = set(np.flatnonzero(plot.dots.sample))
    assert len(large) == (SAMPLE if n > CROWD else n)
    for shape, kind in zip((view.free, view.rim), (set(svm.free), set(svm.bound)), strict=True):
        ringed = rings_on(plot, shape)
        assert kind & large <= ringed <= kind
        assert min(FEWEST, len(kind)) <= len(ringed) <= len(large)


def test_every_point_is_drawn_once_and_a_swell_leaves_the_rest_alone():
    data = generate("gaussian", 500, seed=0)
    dots = CrowdPlot(data).dots
    dots.admit(int(np.flatnonzero(~dots.sample & (data.y > 0))[0]))
    rest, before = dots.rest.shapes["positive"].points.copy(), dots.shapes["positive"].points.copy()
    assert len(rest) + len(before) == len(CIRCLE) * (data.y > 0).sum()
    swell = dots.swell(data.y > 0)
    swell.step(0.5)
    assert np.array_equal(dots.rest.shapes["positive"].points, rest)
    assert not np.array_equal(dots.shapes["positive"].points, before)
    swell.step(1)
    assert np.array_equal(dots.shapes["positive"].points, before)


def test_a_crowd_in_two_places_still_has_a_whole_sample():
    y = np.repeat([1, -1], 200)
    assert CrowdPlot(Dataset(np.c_[y, 0 * y], y)).dots.sample.sum() == SAMPLE


def test_the_first_term_fills_the_chart_until_a_large_slack_bill_arrives():
    data = generate("gaussian", 1000, seed=0)
    svm = fit_svm(data.X, data.y, C=1)
    valley = Facts(data, svm, Walk(data)).valley
    cost = Objective(valley, "xi", ("a", "b", "c"))
    assert np.ptp(cost.areas[0].points[:, 1]) > 0.7 * cost.chart.area.height
    for motion in cost.charge():
        motion.skip()
    assert cost.chart.y.high == pytest.approx(valley.ceiling)

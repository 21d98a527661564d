import numpy as np
import pytest
from lecture_checks import SEPARABLE, blobs

from linclass.draw.plot.data_plot import Plot
from linclass.draw.plot.remarks import card_clear_of, cast_shadows, notice, spread
from linclass.draw.shape import bounds
from linclass.draw.style import PLOT, STAGE


@pytest.mark.parametrize("axis", [0, 1])
def test_a_shadow_keeps_the_named_feature_and_leaves_the_points_alone(axis):
    plot = Plot(data := blobs(40, 2.5))
    tween = cast_shadows(plot, axis)
    tween.interpolate(0.7)
    shadows = tween.mobjects[0][0].X
    assert shadows[:, axis] == pytest.approx(data.X[:, axis])
    assert np.ptp(shadows[:, 1 - axis]) == pytest.approx(0)
    assert np.array_equal(plot.dots.X, data.X)


def test_the_bars_reach_one_standard_deviation_from_the_mean():
    plot = Plot(data := SEPARABLE["markup and units"].standardized())
    ends = plot.to_frame(data.X.mean(axis=0) + np.outer([-1, 1], data.X.std(axis=0)))
    assert bounds(spread(plot)).corners[[0, 2]] == pytest.approx(ends[:, :2], abs=0.02)


def test_a_long_notice_stays_in_the_plot_and_off_the_crowd():
    data = blobs(200, 2.5)
    for far in (-9, 9):
        plot = Plot(data, include=[(0, far)])
        card = bounds(notice(plot, plot.area, "left out: " + "a feature, " * 40))
        assert plot.area.holds(card.corners).all()
        assert not card.holds(plot.to_frame(data.X)).any()


@pytest.mark.parametrize("seed", range(8))
def test_a_notice_on_a_wide_plot_is_not_taken_for_the_panels(seed):
    places = np.random.default_rng(seed).uniform((-6, -3, 0), (3 - seed, 3, 0), (400, 3))
    card = bounds(card_clear_of(places, STAGE, "a remark"))
    assert STAGE.contains(card) and card.left < PLOT.right

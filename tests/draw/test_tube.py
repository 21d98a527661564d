import numpy as np
import pytest

from linclass.draw import (
    PANEL,
    STAGE,
    BoundaryNotice,
    Gauges,
    Measure,
    Parameter,
    Plot,
    TargetPlot,
    Tube,
)
from linclass.draw.faults import layout_faults
from linclass.draw.shape import is_seen, parts
from linclass.learn import fit_svr, generate
from linclass.learn.sweeps import Sweep, sweep_epsilon

WAVE = generate("wave", 20, seed=3)


def seen(view):
    return any(map(is_seen, parts(view)))


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_tube_and_its_slack_follow_the_view(kernel):
    data = WAVE.standardized()
    svr, plot = fit_svr(data.X, data.y, epsilon=0.1, kernel=kernel), TargetPlot(data)
    tube = Tube(plot, svr)
    for move in (plot.move(STAGE), plot.holding([-9, 9])):
        move.skip()
        ends = tube.slack.points[:, 1].reshape(-1, 4)
        drawn = np.ptp(ends, axis=1) * plot.limits.height / plot.area.height
        assert drawn == pytest.approx(svr.slack[svr.slack > 1e-7])
        x, y = np.array([plot.from_frame(place) for place in tube.line.points[::4]]).T
        assert y == pytest.approx(svr.decide(x[:, None]))
    plot.focus([3]).skip()
    assert seen(plot.legend.note) and not list(layout_faults([plot, plot.dots, plot.legend, tube]))


def test_a_notice_stands_in_for_a_boundary_that_cannot_be_seen():
    plot = Plot(generate("gaussian", 20, seed=0))
    notice = BoundaryNotice(plot, (0, 0))
    for w, b, shown in [((0, 0), 1, (1, 0)), ((1, 0), 99, (0, 1)), ((1, 0), 0, (0, 0))]:
        notice.show(w, b)
        assert (seen(notice.flat), seen(notice.away)) == shown


def test_gauges_follow_a_parameter_and_can_keep_their_curves():
    sweep, epsilon = Sweep(sweep_epsilon(fit_svr(WAVE.X, WAVE.y)), (0, 1), count=5), Parameter()
    gauges = Gauges(PANEL, "epsilon", sweep.stops, Measure("b", "bias", lambda svr: svr.b))
    line = gauges.following(epsilon.map(sweep.at)).traces[0].line
    epsilon.to(1).skip()
    whole = line.points.copy()
    gauges.keep_curves()
    epsilon.to(0.5).skip()
    assert gauges.slider.value.number.content == "0.5"
    assert line.points[-1] == pytest.approx(whole[-1])

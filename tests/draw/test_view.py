"""A plot's view moves in and out, and all that lies on it stays true."""

from dataclasses import replace

import numpy as np
import pytest
from lecture_checks import blobs

from linclass.draw import (
    PANEL,
    STAGE,
    Arrow,
    Axes,
    Parameter,
    Plot,
    Readout,
    Series,
    Span,
    Street,
    Words,
    bounds,
    derived,
)
from linclass.draw.faults import layout_faults
from linclass.draw.outline import CIRCLE
from linclass.draw.shape import is_seen
from linclass.draw.style import PLOT
from linclass.learn import Dataset, Line


def moments(*animations):
    for each in animations:
        each.begin()
    for t in (0.2, 0.5, 0.8, 1):
        for each in animations:
            each.interpolate(t)
        yield t


@pytest.mark.parametrize("seed", range(4))
def test_geometry_stays_true_while_the_view_and_the_box_move(seed):
    random = np.random.default_rng(seed)
    plot, row = Plot(blobs(30, 2.4, seed=seed), STAGE), random.integers(30)
    w = random.normal(size=2)
    line = Line(w, -w @ plot.data.X[row])
    street, ring = Street(plot, line), plot.dots.rings([row])
    others = Arrow(plot, (0, 0), (9, 9), name="w"), Span(plot, (-9, 0), (9, 0))
    label = plot.beside(Words("here", 40), plot.data.X[row])
    for _ in moments(plot.focus([row], zoom=5), plot.move(PLOT)):
        across, up = plot.to_frame(np.eye(2)) - plot.to_frame((0, 0))
        assert across[0] == pytest.approx(up[1])
        ends = [plot.from_frame(place) for place in street.line.points]
        assert line.decide(ends) == pytest.approx(0, abs=1e-9)
        assert bounds(ring).center == pytest.approx(plot.to_frame(plot.data.X[row]))
        for mobject in (street, *others, label):
            drawn = bounds(mobject)
            assert not drawn.width or plot.area.grown(0.1).contains(drawn)
        assert not list(layout_faults([plot]))
    assert plot.box == PLOT and 4 < plot.magnification < 6


def test_ticks_tell_the_truth_after_a_move_and_come_back_as_they_were():
    plot = Plot(blobs(30, 2.4, stretch=(1, 900), shift=(17, 4200)).standardized())
    before = [(label.content, bounds(label)) for label in plot.ticks]
    list(moments(plot.focus([3], zoom=8)))
    seen = [label for label in plot.ticks if label.tick.axis == 0 and is_seen(label[0])]
    assert len(seen) >= 3
    for label in seen:
        original = plot.data.scaling.undo(plot.from_frame(bounds(label).center))
        assert original[0] == pytest.approx(float(label.content))
    list(moments(plot.overview()))
    assert [label.content for label in plot.ticks] == [text for text, _ in before]
    for label, (_, box) in zip(plot.ticks, before, strict=True):
        assert bounds(label).corners == pytest.approx(box.corners)


def test_views_follow_a_parameter_and_what_is_derived_from_it():
    first, second, calls = Parameter(1, log=True), Parameter(0), []
    total = derived(lambda a, b: calls.append(a) or a + b, first, second)
    readouts = [Readout("loss").following(total) for _ in range(2)]
    change = first.to(100)
    assert change.followers == readouts
    change.begin()
    change.interpolate(0.5)
    assert [each.number.content for each in readouts] == ["10.00"] * 2 and len(calls) == 2
    change.finish()
    second.set(0.5)
    assert readouts[0].number.content == "100.50"


def test_coinciding_points_show_both_classes_and_their_counts():
    data = Dataset(np.array([[0.0, 0]] * 4 + [[1, 1]]), np.array([-1, -1, -1, 1, 1]))
    dots = Plot(data).dots
    circles = dots.shapes["positive"].points.reshape(-1, len(CIRCLE), 3)
    assert len(circles) == 2
    assert bounds(dots.shapes["negative"]).right < circles[0, :, 0].min()
    assert list(dots.stacks.figures) == [-1]
    assert len(dots.stacks.figures[-1].points) == len(Words("3", bold=True)[0].points)


def test_stacks_on_a_tight_grid_stay_apart_and_are_counted_up_close():
    grid = np.mgrid[1:6, 1:6].reshape(2, -1).T.astype(float)
    data = Dataset(np.tile(grid, (4, 1)), np.repeat([1, 1, -1, -1], 25))
    far, near = (Plot(data, include=places).dots for places in ([(-5, -5)], ()))
    circles = far.shapes["positive"].points.reshape(25, -1, 3)
    assert np.ptp(circles[0, :, 0]) < far.plot.unit / 2.3
    assert not len(far.stacks.figures[1].points)
    assert len(near.stacks.figures[1].points) == 25 * len(Words("2", bold=True)[0].points)


def test_a_series_that_swings_too_fast_becomes_a_band():
    axes = Axes(PANEL, (0, 800, "updates"), (0, 5))
    xs, ys = np.arange(800), np.tile([1, 4], 400)
    assert list(layout_faults([axes.curve(xs, ys, "mistake")])) == [
        "a line is so dense that it is a solid block"
    ]
    series = Series(axes, xs, ys, "mistake")
    assert not list(layout_faults([series]))
    assert bounds(series.band).top == pytest.approx(axes.to_frame((0, 4))[1])


def test_a_band_keeps_to_the_usual_value_and_its_head_to_the_true_one():
    axes, ys = Axes(PANEL, (0, 900), (0, 10)), np.tile([1, 2, 9], 300)
    series = Series(axes, np.arange(900), ys, "mistake")
    assert bounds(series.line).top == pytest.approx(axes.to_frame((0, 2))[1])
    for x in (0, 400, 899):
        assert bounds(series.show(x).head).center == pytest.approx(axes.to_frame((x, ys[x])))


@pytest.mark.parametrize("classes", [("0", "1"), ("-1", "yes"), ("1", "2")])
def test_both_classes_are_named_in_a_legend_if_either_is(classes):
    legend = Plot(replace(blobs(10, 3), classes=classes)).legend
    assert [key[1].content for key in legend.keys] == list(classes)


def test_two_plots_keep_their_legends_apart():
    plots = [Plot(blobs(10, 3), box) for box in STAGE.columns(2, gap=0.3)]
    assert plots[0].box.width == pytest.approx(plots[1].box.width)
    assert not list(layout_faults([*plots, *(plot.legend for plot in plots)]))
